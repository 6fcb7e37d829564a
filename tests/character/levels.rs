//! Random closed rooms, and levels from OBJ files.

#![allow(dead_code, reason = "shared by several test binaries and a benchmark")]

use twinstep::{Entity, InstanceSet};

use crate::support::{Point, Random, Triangle, cuboid, mesh, quad, sin_cos, tan, twelve_triangles, yawed};

/// Half the width of a random room. Its floor is at 0.
pub const ROOM: f64 = 9.0;
pub const ROOM_HEIGHT: f64 = 7.0;

#[derive(Default)]
pub struct Level {
    pub solids: Vec<Entity>,
    /// The surface of every solid.
    pub triangles: Vec<Triangle>,
    /// The solids that have an inside, as centre and size.
    pub boxes: Vec<(Point, Point)>,
}

fn plus(a: Point, b: Point) -> Point {
    std::array::from_fn(|k| a[k] + b[k])
}

impl Level {
    fn add_mesh(&mut self, triangles: &[Triangle], at: Point) {
        self.solids.push(mesh(self.solids.len() as u64, triangles).position(at));
        self.triangles.extend(triangles.iter().map(|triangle| triangle.map(|corner| plus(corner, at))));
    }

    fn note_box(&mut self, centre: Point, size: Point) {
        self.triangles.extend(twelve_triangles(centre, size));
        self.boxes.push((centre, size));
    }

    fn add_box(&mut self, centre: Point, size: Point) {
        self.solids.push(cuboid(self.solids.len() as u64, centre, size));
        self.note_box(centre, size);
    }

    /// `path` may end with `@` and the metres in one of the file's units.
    pub fn from_obj(path: &str, origin: Point) -> Self {
        let (path, scale) = path.rsplit_once('@').map_or((path, 1.0), |(path, scale)| (path, scale.parse().unwrap()));
        let text = std::fs::read_to_string(path).unwrap_or_else(|e| panic!("{path}: {e}"));
        let (mut points, mut triangles) = (Vec::<Point>::new(), Vec::new());
        for line in text.lines() {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["v", x, y, z, ..] => points.push([x, y, z].map(|word| word.parse::<f64>().unwrap() * scale)),
                ["f", ref words @ ..] => {
                    let corner = |word: &str| points[word.split('/').next().unwrap().parse::<usize>().unwrap() - 1];
                    triangles.extend(words[1..].windows(2).map(|pair| [words[0], pair[0], pair[1]].map(corner)));
                }
                _ => {}
            }
        }
        let mut level = Self::default();
        level.add_mesh(&triangles, origin);
        level
    }

    /// Walls without thickness around what traps controllers: shards, sharp corners, troughs, pits, low roofs, tight
    /// gaps, stairs and voxels.
    pub fn room(random: &mut Random, origin: Point) -> Self {
        let mut level = Self::default();
        let size = [2.0 * ROOM, ROOM_HEIGHT, 2.0 * ROOM];
        level.add_mesh(&twelve_triangles([0.0, ROOM_HEIGHT / 2.0, 0.0], size), origin);
        for _ in 0..random.range(6.0, 22.0) as u32 {
            let at = plus(origin, [random.range(-ROOM, ROOM), 0.0, random.range(-ROOM, ROOM)]);
            match random.range(0.0, 10.0) as u32 {
                0 => {
                    let size = [(); 3].map(|()| random.range(0.02, 3.0));
                    level.add_box(plus(at, [0.0, random.range(-0.5, 3.0), 0.0]), size);
                }
                1 => {
                    let apart = 0.35 + 0.25 + random.pick(&[0.0, 2e-4, 6e-4, 2e-3]);
                    [-apart, apart].into_iter().for_each(|x| level.add_box(plus(at, [x, 1.0, 0.0]), [0.5, 2.0, 3.0]));
                    level.add_box(plus(at, [0.0, 1.9 + random.pick(&[0.0, 5e-4, 1e-3, 0.1]), 0.0]), [4.0, 0.2, 4.0]);
                }
                2 => {
                    let (rise, tread) = (random.range(0.05, 0.45), random.range(0.15, 0.6));
                    for i in (0..6).map(f64::from) {
                        level.add_box(plus(at, [i * tread, (i + 0.5) * rise, 0.0]), [2.0, rise, 2.0]);
                    }
                }
                3 => level.add_voxels(random, at),
                _ => {
                    let shape = trap(random);
                    level.add_mesh(&yawed(&shape, random.range(0.0, 360.0) * random.pick(&[0.0, 1.0, 1.0])), at);
                }
            }
        }
        level
    }

    fn add_voxels(&mut self, random: &mut Random, at: Point) {
        let size = [(); 3].map(|()| random.range(0.1, 0.9));
        let cells: Vec<[i32; 3]> = (0..30).map(|_| random.point(3.0).map(|c| c.floor() as i32)).collect();
        for cell in &cells {
            self.note_box(std::array::from_fn(|k| at[k] + (f64::from(cell[k]) + 0.5) * size[k]), size);
        }
        self.solids
            .push(Entity::new(self.solids.len() as u64).position(at).instance_set(InstanceSet::grid(size, cells)));
    }

    /// A place somewhat above a random triangle, which may or may not be free.
    pub fn somewhere(&self, random: &mut Random) -> Point {
        let [a, b, c] = random.pick(&self.triangles);
        std::array::from_fn(|k| (a[k] + b[k] + c[k]) / 3.0 + if k == 1 { 1.5 } else { 0.0 })
    }
}

fn trap(random: &mut Random) -> Vec<Triangle> {
    match random.range(0.0, 6.0) as u32 {
        0 => (0..4).map(|_| [(); 3].map(|()| plus(random.point(3.0), [0.0, 1.5, 0.0]))).collect(),
        1 => corner(random.range(5.0, 175.0), 5.0, random.range(-2.0, 2.0) * random.pick(&[0.0, 1.0])),
        2 => trough(random.range(46.0, 88.0), random.range(46.0, 88.0), random.range(-30.0, 30.0), 3.0),
        3 => pit(random.range(3.0, 9.0) as u32, random.range(46.0, 80.0), 2.0),
        4 => {
            let (near, far) = (random.range(0.0, 3.0), random.range(0.0, 3.0));
            quad([-3.0, near, -2.0], [-3.0, near, 2.0], [3.0, far, 2.0], [3.0, far, -2.0]).to_vec()
        }
        _ => {
            let heights: Vec<f64> = (0..64).map(|_| random.range(0.0, 1.2)).collect();
            let at = |x: usize, z: usize| [x as f64 * 0.8, heights[x * 8 + z], z as f64 * 0.8];
            let square = |(x, z)| quad(at(x, z), at(x + 1, z), at(x + 1, z + 1), at(x, z + 1));
            (0..49).map(|i| (i / 7, i % 7)).flat_map(square).collect()
        }
    }
}

/// Two walls that meet on the Y axis and open towards -x. Their tops are `lean` further along x than their feet.
pub fn corner(degrees: f64, length: f64, lean: f64) -> Vec<Triangle> {
    let (sin, cos) = sin_cos(degrees / 2.0);
    let (x, z) = (-length * cos, length * sin);
    [z, -z]
        .into_iter()
        .flat_map(|z| quad([0.0, -1.0, 0.0], [x, -1.0, z], [x + lean, 6.0, z], [lean, 6.0, 0.0]))
        .collect()
}

/// Two faces that meet in a crease through the origin, which rises along z.
pub fn trough(left_degrees: f64, right_degrees: f64, crease_degrees: f64, size: f64) -> Vec<Triangle> {
    let rise = size * tan(crease_degrees);
    let face = |x: f64| quad([0.0, -rise, -size], [0.0, rise, size], [x, size + rise, size], [x, size - rise, -size]);
    [-size / tan(left_degrees), size / tan(right_degrees)].into_iter().flat_map(face).collect()
}

/// A funnel with its point at the origin.
pub fn pit(sides: u32, degrees: f64, radius: f64) -> Vec<Triangle> {
    let rim = |i: u32| {
        let (sin, cos) = sin_cos(360.0 * f64::from(i % sides) / f64::from(sides));
        [radius * cos, radius * tan(degrees), radius * sin]
    };
    (0..sides).map(|i| [[0.0; 3], rim(i), rim(i + 1)]).collect()
}
