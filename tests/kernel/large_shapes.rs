//! Small query shapes against very large colliders, and from far away.

use nalgebra::{UnitQuaternion, Vector3};
use serde_json::{Value, json};
use twinstep::{Filter, Primitive, QueryShape, Vec3};

use crate::common::play::Dice;
use crate::common::*;

fn turned(rotation: [f64; 4], local: Vec3) -> Vec3 {
    let turned = UnitQuaternion::new_normalize(rotation.into()) * Vector3::from(local.to_array());
    Vec3::new(turned.x, turned.y, turned.z)
}

/// Thin floors with their tops at y = 0.
fn thin_floors(size: f64) -> [Value; 3] {
    let h = size / 2.0;
    let vertices = [-h, 0.0, -h, -h, 0.0, h, h, 0.0, h, -h, 0.0, -h, h, 0.0, h, h, 0.0, -h];
    let slab = block("floor", [0.0, -0.05, 0.0], [size, 0.1, size]);
    let quad = json!({"id": "floor", "collider": {"shape": {"type": "mesh", "vertices": vertices}}});
    [with(slab.clone(), json!({"collider": {"shape": "disc"}})), slab, quad]
}

#[test]
fn a_long_cast_stops_at_a_large_thin_floor() {
    let mut dice = Dice::new(2);
    for floor in [60.0, 400.0, 4000.0].into_iter().flat_map(thin_floors) {
        let kernel = room([&floor]);
        for _ in 0..1000 {
            let (width, distance) = (dice.pick(&[0.01, 0.1, 0.6]), dice.pick(&[5.0, 40.0, 100.0, 900.0]));
            let (rotation, [x, z]) = (dice.vector::<4>(1.0), dice.vector(15.0));
            let rises = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(|axis| turned(rotation, axis.into()).y);
            let [across, along, ahead] = rises.map(|rise| rise.abs() * width / 2.0);
            let (shape, height) =
                dice.pick(&[(Primitive::Capsule, along + width / 2.0), (Primitive::Box, across + 2.0 * along + ahead)]);
            let direction = Vec3::new(dice.between(-2.0, 2.0), -dice.pick(&[1.0, 0.1]), dice.between(-2.0, 2.0));
            let direction = direction.direction().unwrap();
            let start = Vec3::new(x, height, z) - direction * distance;
            let query = QueryShape::new(shape, start).size([width, 2.0 * width, width]).rotation(rotation);
            let hit = kernel.shapecast(&query, direction, 1000.0, &Filter::new()).unwrap();
            let is_right = hit.as_ref().is_some_and(|hit| ((hit.distance - distance) * direction.y).abs() < 1e-3);
            assert!(is_right, "{query:?} along {direction:?} gave {hit:?}, not {distance}, on {floor}");
        }
    }
}

#[test]
fn a_long_cast_stops_at_the_edge_of_a_long_beam() {
    let (kernel, mut dice) = (room([block("beam", [0.0, -0.025, -0.025], [400.0, 0.05, 0.05])]), Dice::new(5));
    for _ in 0..1000 {
        // The capsule's lower end comes straight at the edge along X, as seen from the beam's end.
        let (angle, distance) = (dice.between(0.1, 1.4), dice.pick(&[10.0, 100.0]));
        let normal = Vec3::new(0.0, libm::sin(angle), libm::cos(angle));
        let direction = (Vec3::new(dice.between(-3.0, 3.0), 0.0, 0.0) - normal).direction().unwrap();
        let start = Vec3::new(dice.between(-50.0, 50.0), 0.05, 0.0) + normal * 0.05 - direction * distance;
        let query = QueryShape::new(Primitive::Capsule, start).size([0.1, 0.2, 0.1]);
        let hit = kernel.shapecast(&query, direction, 1000.0, &Filter::new()).unwrap().expect("a hit");
        near(hit.distance, distance, 1e-3);
    }
}

#[test]
fn a_long_cast_ends_where_the_shape_begins_to_overlap() {
    let mut dice = Dice::new(2);
    let targets = [
        ("capsule", [0.3, 80.0, 0.3]),
        ("disc", [1.0, 0.1, 1.0]),
        ("disc", [100.0, 0.5, 100.0]),
        ("box", [60.0, 0.2, 20.0]),
    ];
    for (kind, size) in targets {
        let (transform, collider) = (json!({"rotation": dice.vector::<4>(1.0)}), json!({"shape": kind, "size": size}));
        let kernel = room([json!({"id": "target", "transform": transform, "collider": collider})]);
        for _ in 0..2000 {
            let (shape, width) = (dice.pick(&[Primitive::Box, Primitive::Capsule]), dice.pick(&[0.05, 0.6]));
            let (direction, rotation) = (Vec3::from(dice.vector(1.0)).direction().unwrap(), dice.vector::<4>(1.0));
            let start = direction * -dice.pick(&[60.0, 100.0, 400.0]);
            let query = |along: f64, grown: f64| {
                let size = [width + grown, 3.0 * width + grown, width + grown];
                QueryShape::new(shape, start + direction * along).size(size).rotation(rotation)
            };
            let hit = kernel.shapecast(&query(0.0, 0.0), direction, 1000.0, &Filter::new()).unwrap().expect("a hit");
            let overlaps = |grown| !kernel.overlap(&query(hit.distance, grown), &Filter::new()).unwrap().is_empty();
            assert!(overlaps(0.004) && !overlaps(-0.004), "{:?} at a {kind} of {size:?}: {hit:?}", query(0.0, 0.0));
        }
    }
}

#[test]
fn overlaps_with_a_long_pipe_are_right_to_a_millimetre() {
    let mut dice = Dice::new(4);
    for (length, width) in [(80.0, 0.05), (80.0, 0.3), (800.0, 0.05), (800.0, 0.3)] {
        let lie = dice.vector::<4>(1.0);
        let collider = json!({"shape": "capsule", "size": [0.3, length, 0.3]});
        let kernel = room([json!({"id": "pipe", "transform": {"rotation": lie}, "collider": collider})]);
        let (axis, size) = (turned(lie, Vec3::new(0.0, 1.0, 0.0)), [width, 3.0 * width, width]);
        for _ in 0..2000 {
            let (centre, [x, y, z, w]) = (Vec3::from(dice.vector(0.15 + width)), dice.vector(1.0));
            let [origin, heading] = [-centre, axis].map(|v| turned([-x, -y, -z, w], v));
            let from_box = |along: f64| {
                let local = (origin + heading * along).to_array();
                Vec3::from([0, 1, 2].map(|k| (local[k].abs() - size[k] / 2.0).max(0.0))).length()
            };
            // The distance is convex along the axis.
            let (mut low, mut high) = (-2.0, 2.0);
            for _ in 0..40 {
                let (a, b) = (low + (high - low) / 3.0, high - (high - low) / 3.0);
                (low, high) = if from_box(a) < from_box(b) { (low, b) } else { (a, high) };
            }
            let gap = from_box(low) - 0.15;
            let query = QueryShape::new(Primitive::Box, centre).size(size).rotation([x, y, z, w]);
            let overlaps = !kernel.overlap(&query, &Filter::new()).unwrap().is_empty();
            assert!(gap.abs() < 1e-3 || overlaps == (gap < 0.0), "{length} m, a gap of {gap}: {query:?}");
        }
    }
}
