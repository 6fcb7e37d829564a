//! An overlap test that shares neither code nor method with the sweep: it clips each triangle by a box's six faces,
//! and searches a capsule's axis by thirds for its nearest point.

use std::collections::BTreeMap;

use crate::support::{Point, Random, Triangle};

const CELL: f64 = 2.0;

#[derive(Clone, Copy)]
pub struct Body {
    pub half: Point,
    pub is_capsule: bool,
}

#[derive(Default)]
pub struct Oracle {
    triangles: Vec<Triangle>,
    /// The triangles over each square of the ground plan.
    columns: BTreeMap<(i64, i64), Vec<usize>>,
}

fn extent(points: &[Point], k: usize) -> (f64, f64) {
    points.iter().fold((f64::MAX, f64::MIN), |(low, high), p| (low.min(p[k]), high.max(p[k])))
}

fn squares(points: &[Point], margin: f64) -> impl Iterator<Item = (i64, i64)> + use<> {
    let [xs, zs] = [0, 2].map(|k| {
        let (low, high) = extent(points, k);
        ((low - margin) / CELL).floor() as i64..=((high + margin) / CELL).floor() as i64
    });
    xs.flat_map(move |x| zs.clone().map(move |z| (x, z)))
}

fn mix(a: Point, b: Point, share: f64) -> Point {
    std::array::from_fn(|k| a[k] + (b[k] - a[k]) * share)
}

fn minus(a: Point, b: Point) -> Point {
    std::array::from_fn(|k| a[k] - b[k])
}

fn cuts(triangle: &Triangle, centre: Point, half: Point) -> bool {
    if (0..3)
        .map(|k| (k, extent(triangle, k)))
        .any(|(k, (low, high))| low > centre[k] + half[k] || high < centre[k] - half[k])
    {
        return false;
    }
    let mut polygon = triangle.map(|corner| minus(corner, centre)).to_vec();
    for (k, side) in [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0), (2, 1.0), (2, -1.0)] {
        let inside = |p: Point| half[k] - side * p[k];
        let mut kept = Vec::new();
        for (i, &a) in polygon.iter().enumerate() {
            let b = polygon[(i + 1) % polygon.len()];
            if inside(a) >= 0.0 {
                kept.push(a);
            }
            if (inside(a) >= 0.0) != (inside(b) >= 0.0) {
                kept.push(mix(a, b, inside(a) / (inside(a) - inside(b))));
            }
        }
        polygon = kept;
    }
    !polygon.is_empty()
}

fn dot(a: Point, b: Point) -> f64 {
    (0..3).map(|k| a[k] * b[k]).sum()
}

/// The nearest point of the plane by its normal equations, if that is in the triangle, or else of an edge.
fn distance_to(&[a, b, c]: &Triangle, point: Point) -> f64 {
    let (u, v, w) = (minus(b, a), minus(c, a), minus(point, a));
    let determinant = dot(u, u) * dot(v, v) - dot(u, v) * dot(u, v);
    let s = (dot(v, v) * dot(u, w) - dot(u, v) * dot(v, w)) / determinant;
    let t = (dot(u, u) * dot(v, w) - dot(u, v) * dot(u, w)) / determinant;
    let inside = (s >= 0.0 && t >= 0.0 && s + t <= 1.0).then(|| std::array::from_fn(|k| a[k] + s * u[k] + t * v[k]));
    let on_edge = |(from, to): (Point, Point)| {
        mix(
            from,
            to,
            (dot(minus(point, from), minus(to, from)) / dot(minus(to, from), minus(to, from))).clamp(0.0, 1.0),
        )
    };
    let places = [(a, b), (b, c), (c, a)].map(on_edge).into_iter().chain(inside);
    places.map(|place| dot(minus(place, point), minus(place, point)).sqrt()).fold(f64::MAX, f64::min)
}

fn cuts_capsule(triangle: &Triangle, centre: Point, [radius, half_y, _]: Point) -> bool {
    let triangle = triangle.map(|corner| minus(corner, centre));
    let (mut low, mut high) = (radius - half_y, half_y - radius);
    loop {
        let [lower, upper] = [1.0, 2.0].map(|thirds| low + (high - low) * thirds / 3.0);
        let [a, b] = [lower, upper].map(|y| distance_to(&triangle, [0.0, y, 0.0]));
        // The distance changes no faster than the height does.
        if a.min(b) < radius || a.min(b) - (high - low) >= radius || high - low < 1e-9 {
            return a.min(b) < radius;
        }
        (low, high) = if a < b { (low, upper) } else { (lower, high) };
    }
}

/// Six times the signed volume of a tetrahedron.
fn volume(a: Point, b: Point, c: Point, d: Point) -> f64 {
    let (u, v, w) = (minus(b, a), minus(c, a), minus(d, a));
    (0..3).map(|k| u[k] * (v[(k + 1) % 3] * w[(k + 2) % 3] - v[(k + 2) % 3] * w[(k + 1) % 3])).sum()
}

fn pierces(&[a, b, c]: &Triangle, from: Point, to: Point) -> bool {
    let sides = [volume(from, to, a, b), volume(from, to, b, c), volume(from, to, c, a)];
    volume(a, b, c, from) * volume(a, b, c, to) < 0.0
        && (sides.iter().all(|side| *side >= 0.0) || sides.iter().all(|side| *side <= 0.0))
}

impl Oracle {
    pub fn new(triangles: Vec<Triangle>) -> Self {
        let mut columns = BTreeMap::<_, Vec<_>>::new();
        for (i, triangle) in triangles.iter().enumerate() {
            squares(triangle, 0.0).for_each(|square| columns.entry(square).or_default().push(i));
        }
        Self { triangles, columns }
    }

    fn around(&self, points: &[Point], margin: f64) -> impl Iterator<Item = &Triangle> + use<'_> {
        squares(points, margin).filter_map(|square| self.columns.get(&square)).flatten().map(|&i| &self.triangles[i])
    }

    /// Whether a body, shrunk by a tenth of a micrometre, cuts any triangle.
    pub fn overlaps(&self, centre: Point, Body { half, is_capsule }: Body) -> bool {
        let half = half.map(|h| h - 1e-7);
        self.around(&[centre], half[0])
            .any(|it| cuts(it, centre, half) && (!is_capsule || cuts_capsule(it, centre, half)))
    }

    fn blocks(&self, from: Point, to: Point) -> bool {
        self.around(&[from, to], 0.0).any(|triangle| pierces(triangle, from, to))
    }

    /// Whether a step that could travel `reach` went through a surface. A slide may bend around one, so where the
    /// straight line is blocked, this looks for a bend that is no longer than `reach` and has room for the character.
    pub fn passed_through(&self, from: Point, to: Point, body: Body, reach: f64) -> bool {
        if !self.blocks(from, to) {
            return false;
        }
        let distance = |a, b| minus(a, b).iter().map(|c| c * c).sum::<f64>().sqrt();
        let mut random = Random(1);
        !(0..200_000).any(|_| {
            let bend = minus(mix(from, to, 0.5), random.point(reach / 2.0));
            distance(from, bend) + distance(bend, to) <= reach
                && !(self.blocks(from, bend)
                    || self.blocks(bend, to)
                    || self.overlaps(bend, Body { half: body.half.map(|h| h / 2.0), ..body }))
        })
    }
}
