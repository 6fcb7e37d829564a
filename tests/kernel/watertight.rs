//! Rays and casts at edges, vertices and cell borders, on every kind of ground, at any scale and pose.

use nalgebra::{UnitQuaternion, Vector3};
use serde_json::{Value, json};
use twinstep::{Filter, Hit, Kernel, Primitive, QueryShape, Ray, Vec3};

use crate::common::play::{Dice, seeds};
use crate::common::*;

const KINDS: [&str; 8] = ["mesh", "mesh with T joints", "grid", "free set", "boxes", "meshes", "grids", "box"];
/// A level's floor reaches this many tiles each way.
const HALF: i32 = 3;

/// Where a level is: a tile's side, a pose, and how many tiles its middle is from its entity on each axis.
#[derive(Clone, Copy, Debug)]
struct Site {
    tile: f64,
    position: [f64; 3],
    rotation: [f64; 4],
    offset: i32,
}

impl Site {
    const PLAIN: Self = Self { tile: 1.0, position: [0.0; 3], rotation: [0.0, 0.0, 0.0, 1.0], offset: 0 };

    fn random(dice: &mut Dice, tiles: &[f64]) -> Self {
        let (reach, turned) = (dice.pick(&[0.0, 30.0, 9e5]), dice.vector(1.0));
        let rotation = dice.pick(&[Self::PLAIN.rotation, turned, turned]);
        Self { tile: dice.pick(tiles), position: dice.vector(reach), rotation, offset: dice.pick(&[0, 0, 37]) }
    }

    fn direction(&self, local: [f64; 3]) -> Vec3 {
        let turned = UnitQuaternion::new_normalize(self.rotation.into()) * Vector3::from(local);
        Vec3::new(turned.x, turned.y, turned.z)
    }

    /// A point that is given in tiles from the middle of the floor.
    fn point(&self, local: [f64; 3]) -> Vec3 {
        Vec3::from(self.position) + self.direction(self.metres(local))
    }

    fn metres(&self, local: [f64; 3]) -> [f64; 3] {
        local.map(|c| (c + f64::from(self.offset)) * self.tile)
    }

    /// A floor with its top at y = 0, and a wall two tiles high that begins at x = `HALF`.
    fn level(&self, kind: &str) -> Kernel {
        let row = |x: i32, y: i32| (-HALF..HALF).map(move |z| [x, y, z]);
        let tiles: Vec<_> = (-HALF..HALF).flat_map(|x| row(x, -1)).chain(row(HALF, 0)).chain(row(HALF, 1)).collect();
        let at = |id: usize, position: Vec3, parts: Value| {
            with(json!({"id": id, "transform": {"position": position, "rotation": self.rotation}}), parts)
        };
        let whole = |id: usize, parts: Value| at(id, self.position.into(), parts);
        let middle = |tile: &[i32; 3]| tile.map(|c| f64::from(c) + 0.5);
        let cuboid = |id: usize, middle: [f64; 3], size: [f64; 3]| {
            at(id, self.point(middle), json!({"collider": {"shape": "box", "size": size.map(|c| c * self.tile)}}))
        };
        let grid = |tiles: &[[i32; 3]]| {
            let cells: Vec<_> = tiles.as_flattened().iter().map(|c| c + self.offset).collect();
            json!({"instanceSet": {"layout": "grid", "cellSize": vec![self.tile; 3], "cells": cells}})
        };
        let mesh = |tiles: &[[i32; 3]], pieces: &dyn Fn(&[i32; 3]) -> i32| {
            let corners = tiles.iter().flat_map(|tile| open_face(*tile, pieces(tile)));
            let vertices: Vec<_> = corners.flat_map(|corner| self.metres(corner)).collect();
            json!({"collider": {"shape": {"type": "mesh", "vertices": vertices}}})
        };
        let instance = |tile| json!({"position": self.metres(middle(tile)), "scale": vec![self.tile; 3]});
        let side = f64::from(2 * HALF);
        room(match kind {
            "mesh" => vec![whole(0, mesh(&tiles, &|_| 1))],
            "mesh with T joints" => vec![whole(0, mesh(&tiles, &|[x, _, z]| 1 + 2 * ((x + z) & 1)))],
            "meshes" => tiles.chunks(3).enumerate().map(|(id, some)| whole(id, mesh(some, &|_| 1))).collect(),
            "grid" => vec![whole(0, grid(&tiles))],
            "grids" => tiles.chunks(3).enumerate().map(|(id, some)| whole(id, grid(some))).collect(),
            "free set" => {
                let instances: Vec<_> = tiles.iter().map(instance).collect();
                vec![whole(0, json!({"instanceSet": {"layout": "free", "instances": instances}}))]
            }
            "boxes" => tiles.iter().enumerate().map(|(id, tile)| cuboid(id, middle(tile), [1.0; 3])).collect(),
            _ => vec![
                cuboid(0, [0.0, -0.5, 0.0], [side, 1.0, side]),
                cuboid(1, [side / 2.0 + 0.5, 1.0, 0.0], [1.0, 2.0, side]),
            ],
        })
    }

    /// Checks that a hit is on the floor (y) or the wall (x), whichever `on` allows.
    #[track_caller]
    fn expect(&self, hit: Option<Hit>, distance: f64, tolerance: f64, on: &[[f64; 3]], what: &dyn Fn() -> String) {
        let hit = hit.unwrap_or_else(|| panic!("a miss: {}, {self:?}", what()));
        let faces = on.iter().any(|&normal| (hit.normal - self.direction(normal)).length() < 1e-3);
        assert!(faces && (hit.distance - distance).abs() <= tolerance, "{hit:?}, not {distance}: {}, {self:?}", what());
    }
}

const FLOOR: [f64; 3] = [0.0, 1.0, 0.0];
const WALL: [f64; 3] = [-1.0, 0.0, 0.0];

/// The triangles of a tile's face towards the room, cut into `pieces` each way.
fn open_face(tile: [i32; 3], pieces: i32) -> impl Iterator<Item = [f64; 3]> {
    let [x, y, z] = tile.map(f64::from);
    (0..pieces * pieces).flat_map(move |i| {
        [[0, 0], [0, 1], [1, 1], [0, 0], [1, 1], [1, 0]].map(|[u, v]| {
            let [u, v] = [i % pieces + u, i / pieces + v].map(|c| f64::from(c) / f64::from(pieces));
            if tile[1] < 0 { [x + u, 0.0, z + v] } else { [x, y + u, z + v] }
        })
    })
}

/// A vertex, a point of an edge, or one of a diagonal, inside the floor.
fn on_a_seam(dice: &mut Dice) -> [f64; 3] {
    let ([x, z], along) = ([(); 2].map(|()| f64::from(dice.below(3)) - 1.0), dice.between(0.0, 0.9));
    dice.pick(&[[x, 0.0, z], [x - along, 0.0, z], [x, 0.0, z + along], [x - along, 0.0, z - along]])
}

/// A way back from the floor that stays clear of the wall: straight up, along a seam, shallow, or any.
fn upwards(dice: &mut Dice) -> [f64; 3] {
    let (x, z) = (dice.between(-4.0, 0.0), dice.between(-4.0, 4.0));
    dice.pick(&[[0.0, 1.0, 0.0], [x, 1.0, 0.0], [0.0, 1.0, z], [-1.0, 1.0, 1.0], [x, 1.0, z], [-4.0, 0.2, z]])
}

fn sum(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    (Vec3::from(a) + b.into()).to_array()
}

#[test]
fn a_ray_at_a_seam_hits_the_face() {
    for (seed, kind) in seeds(12).flat_map(|seed| KINDS.map(|kind| (seed, kind))) {
        let mut dice = Dice::new(seed);
        let site = Site::random(&mut dice, &[1e-4, 0.003, 0.1, 0.35, 1.0, 700.0]);
        let kernel = site.level(kind);
        for round in 0..60 {
            let (mut target, mut back, mut faces) = (on_a_seam(&mut dice), upwards(&mut dice), vec![FLOOR]);
            if round % 4 == 0 {
                // Into the corner between the floor and the wall.
                (target[0], back[0], faces) = (HALF.into(), back[0] - 0.5, vec![FLOOR, WALL]);
            }
            let (direction, origin) = (-site.direction(back), site.point(sum(target, back)));
            let hit = kernel.raycast(&Ray::new(origin, direction), &Filter::new()).unwrap();
            let what = || format!("seed {seed}, {kind}, at {target:?} from {back:?}");
            site.expect(hit, direction.length() * site.tile, 1e-3 * site.tile, &faces, &what);
        }
    }
}

#[test]
fn a_ray_finds_the_border_of_two_cells_a_million_cells_out() {
    let cells = [999_990, 0, 0, 999_991, 0, 0];
    let kernel =
        room([json!({"id": 1, "instanceSet": {"layout": "grid", "cellSize": [0.1, 0.1, 0.1], "cells": cells}})]);
    let cast = |x: f64, lean: f64| {
        kernel
            .raycast(&Ray::new([x - lean, 1.1, 0.05], [lean, -1.0, 0.0]), &Filter::new())
            .unwrap()
            .map(|hit| hit.normal)
    };
    assert_eq!([0.0, 3.0, -3.0].map(|lean| cast(99_999.1, lean)), [Some(FLOOR.into()); 3]);
    assert_eq!([99_998.999_99, 99_999.200_01].map(|x| cast(x, 0.0)), [None; 2]);
}

#[test]
fn a_ray_passes_through_a_real_gap() {
    let sheet = |x: f64| [x, 0.0, -1.0, x, 0.0, 1.0, x.signum(), 0.0, 0.0];
    let mesh =
        json!({"id": 1, "collider": {"shape": {"type": "mesh", "vertices": ([sheet(-1e-6), sheet(1e-6)].concat())}}});
    let boxes = vec![block(1, [-0.500_001, 0.0, 0.0], [1.0; 3]), block(2, [0.500_001, 0.0, 0.0], [1.0; 3])];
    for kernel in [room([mesh]), room(boxes)] {
        let hits =
            |x: f64| kernel.raycast(&Ray::new([x, 3.0, 0.1], [0.0, -1.0, 0.0]), &Filter::new()).unwrap().is_some();
        assert_eq!([-2e-6, 0.0, 2e-6].map(hits), [true, false, true]);
    }
}

#[test]
fn a_ray_may_leave_the_surface_of_a_solid_but_not_its_inside() {
    let round = |shape| room([with(placed(1, [0.0, -0.5, 0.0]), json!({"collider": {"shape": shape}}))]);
    let levels = ["grid", "boxes", "box"].map(|kind| Site::PLAIN.level(kind));
    for kernel in levels.into_iter().chain(["sphere", "disc", "capsule"].map(round)) {
        let distance = |y: f64, way: f64| {
            kernel.raycast(&Ray::new([0.0, y, 0.0], [0.0, way, 0.0]), &Filter::new()).unwrap().map(|hit| hit.distance)
        };
        assert_eq!([distance(0.0, 1.0), distance(0.0, -1.0), distance(-0.01, 1.0)], [None, Some(0.0), Some(0.0)]);
    }
}

/// A shape one tile wide, with its lowest point at `foot`.
fn standing(site: &Site, dice: &mut Dice, foot: [f64; 3]) -> QueryShape {
    let (shape, height) = dice.pick(&[(Primitive::Box, 1.0), (Primitive::Sphere, 1.0), (Primitive::Capsule, 1.6)]);
    let position = site.point(sum(foot, [0.0, height / 2.0, 0.0]));
    QueryShape::new(shape, position).size([1.0, height, 1.0].map(|c| c * site.tile)).rotation(site.rotation)
}

#[test]
fn a_cast_that_lands_on_a_seam_gives_the_normal_of_the_face() {
    // In the last, the nearest points of two large boxes are found too early.
    for (seed, kind) in seeds(4).chain([78]).flat_map(|seed| KINDS.map(|kind| (seed, kind))) {
        let mut dice = Dice::new(seed);
        let site = Site::random(&mut dice, &[0.1, 0.35, 1.0, 5.0]);
        let kernel = site.level(kind);
        for _ in 0..30 {
            // Half a tile aside, a box lands with its edge on the seam.
            let aside = dice.pick(&[[0.0; 3], [-0.5, 0.0, 0.0], [-0.5, 0.0, -0.5], [0.0, 0.0, 0.5]]);
            let (target, back) = (sum(on_a_seam(&mut dice), aside), upwards(&mut dice));
            let (shape, direction) = (standing(&site, &mut dice, sum(target, back)), -site.direction(back));
            let hit = kernel.shapecast(&shape, direction, 1e3, &Filter::new()).unwrap();
            let (distance, what) =
                (direction.length(), || format!("seed {seed}, {kind}, {shape:?} at {target:?} from {back:?}"));
            site.expect(hit, distance * site.tile, 2e-4 * distance / back[1], &[FLOOR], &what);
        }
    }
}

#[test]
fn a_cast_from_rest_is_free_to_go_up_or_along() {
    // In the last, the nearest points of two boxes that all but touch are far off.
    for (seed, kind) in seeds(4).chain([62]).flat_map(|seed| KINDS.map(|kind| (seed, kind))) {
        let mut dice = Dice::new(seed);
        let site = Site::random(&mut dice, &[0.1, 0.35, 1.0, 5.0]);
        let kernel = site.level(kind);
        for gap in [1.5e-4, 5e-5, 0.0, 0.0, -1e-4, -1e-3, -5e-3] {
            let aside = dice.pick(&[[0.0; 3], [-0.5, 0.0, 0.0], [-0.51, 0.0, 0.0]]);
            let foot = sum(sum(on_a_seam(&mut dice), aside), [0.0, gap / site.tile, 0.0]);
            let shape = standing(&site, &mut dice, foot);
            let cast = |way: [f64; 3]| kernel.shapecast(&shape, site.direction(way), 1e3, &Filter::new()).unwrap();
            let what = || format!("seed {seed}, {kind}, {shape:?} at {foot:?}");
            for way in [FLOOR, [-1.0, 0.01, 0.3], [-1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [-0.3, 0.0, -1.0]] {
                assert_eq!(cast(way), None, "along {way:?}: {}, {site:?}", what());
            }
            site.expect(cast([0.0, -1.0, 0.0]), gap.max(0.0), 2e-4, &[FLOOR], &what);
            site.expect(cast([1.0, -1.0, 0.0]), gap.max(0.0), 4e-4, &[FLOOR], &what);
            let to_wall = (f64::from(HALF) - 0.5 - foot[0]) * site.tile;
            site.expect(cast([1.0, 0.0, 0.0]), to_wall, 2e-4, &[WALL], &what);
        }
    }
}

#[test]
fn a_body_that_has_come_to_rest_can_be_cast_from_its_pose() {
    for (kind, shape) in KINDS.into_iter().flat_map(|kind| [(kind, Primitive::Box), (kind, Primitive::Sphere)]) {
        let mut kernel = Site::PLAIN.level(kind);
        kernel.go(json!({"set": [with(cube("body", [-0.7, 3.0, 0.2]), json!({"collider": {"shape": shape}}))]}));
        kernel.run(60);
        let pose = kernel.get("body").unwrap().transform;
        let (shape, others) =
            (QueryShape::new(shape, pose.position).rotation(pose.rotation), Filter::new().exclude(["body"]));
        let cast = |way: [f64; 3]| {
            kernel.shapecast(&shape, way.into(), 9.0, &others).unwrap().map(|hit| hit.normal.to_array())
        };
        assert_eq!(
            [FLOOR, WALL, [0.0, -1.0, 0.0], [1.0, 0.0, 0.0]].map(cast),
            [None, None, Some(FLOOR), Some(WALL)],
            "{kind}"
        );
    }
}

#[test]
fn a_low_kerb_stops_a_slide_and_a_buried_shape_is_not_at_rest() {
    let kernel = room([floor(), block("kerb", [3.5, 0.0, 0.0], [1.0, 0.004, 9.0])]);
    let cast = |y: f64, way: [f64; 3]| {
        let hit = kernel.shapecast(&QueryShape::new(Primitive::Box, [0.0, y, 0.0]), way.into(), 9.0, &Filter::new());
        hit.unwrap().map(|hit| (hit.entity, (hit.distance * 1e3).round()))
    };
    assert_eq!(cast(0.5, [1.0, 0.0, 0.0]), Some(("kerb".into(), 2500.0)));
    assert_eq!(cast(0.493, FLOOR), Some(("floor".into(), 0.0)));
}

#[test]
fn a_box_drops_down_a_shaft_of_its_own_width() {
    let cells = [1, 0, 0, -1, 0, 0, 0, 0, 1, 0, 0, -1, 0, -3, 0];
    let kernel = room([json!({"id": 1, "instanceSet": {"layout": "grid", "cellSize": [1, 1, 1], "cells": cells}})]);
    let hit = kernel.shapecast(
        &QueryShape::new(Primitive::Box, [0.5, 4.5, 0.5]),
        [0.0, -1.0, 0.0].into(),
        9.0,
        &Filter::new(),
    );
    Site::PLAIN.expect(hit.unwrap(), 6.0, 2e-4, &[FLOOR], &String::new);
}

#[test]
fn a_geometry_of_tiny_triangles_holds_a_body() {
    let side = 60;
    let vertices: Vec<_> =
        (0..side * side).flat_map(|i| open_face([i % side - 30, -1, i / side - 30], 1)).flatten().collect();
    let mesh = json!({"shape": {"type": "mesh", "vertices": vertices}});
    for shape in ["sphere", "box"] {
        let ground = json!({"id": 1, "transform": {"scale": [3e-4, 3e-4, 3e-4]}, "collider": mesh});
        let body = json!({"collider": {"shape": shape, "size": [0.1, 0.1, 0.1]}, "rigidBody": {"lockRotations": [true, true, true]}});
        let mut kernel = room([ground, with(cube(2, [0.0, 0.06, 0.0]), body)]);
        kernel.run(6);
        close(kernel.position(2), [0.0, 0.05, 0.0], 6e-3);
    }
}
