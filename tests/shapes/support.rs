//! Shapes and rooms as JSON, and what the tests read from them.

use std::f64::consts::TAU;

use serde::Serialize;
use serde_json::{Value, json};
use twinstep::{Filter, Hit, Id, Kernel, Quat, Ray, Vec3};

use crate::common::{placed, room_with, with};

pub const G: f64 = 9.81;

/// A room whose bodies take their inertia from their shapes.
#[track_caller]
pub fn shaped(entities: impl Serialize) -> Kernel {
    room_with(json!({"inertia": "shape"}), entities)
}

#[track_caller]
pub fn shaped_weightless(entities: impl Serialize) -> Kernel {
    room_with(json!({"inertia": "shape", "gravity": [0, 0, 0]}), entities)
}

pub fn fixed(id: impl Serialize, position: [f64; 3], collider: Value) -> Value {
    with(placed(id, position), json!({"collider": collider}))
}

pub fn body(id: impl Serialize, position: [f64; 3], rigid_body: Value, collider: Value) -> Value {
    with(fixed(id, position, collider), json!({"rigidBody": rigid_body}))
}

pub fn turned(entity: Value, rotation: [f64; 4]) -> Value {
    with(entity, json!({"transform": {"rotation": rotation}}))
}

pub fn scaled(entity: Value, scale: [f64; 3]) -> Value {
    with(entity, json!({"transform": {"scale": scale}}))
}

/// A turn about a unit axis.
pub fn turn([x, y, z]: [f64; 3], angle: f64) -> [f64; 4] {
    let sine = libm::sin(angle / 2.0);
    [x * sine, y * sine, z * sine, libm::cos(angle / 2.0)]
}

pub fn rotate(q: Quat, v: impl Into<Vec3>) -> Vec3 {
    let (axis, v) = (Vec3::new(q.x, q.y, q.z), v.into());
    v + axis.cross(axis.cross(v) + v * q.w) * 2.0
}

pub fn rotation(kernel: &Kernel, id: impl Into<Id>) -> Quat {
    kernel.get(id).unwrap().transform.rotation
}

pub fn cuboid(size: [f64; 3]) -> Value {
    json!({"shape": "box", "size": size})
}

pub fn ball(radius: f64) -> Value {
    json!({"shape": {"type": "sphere", "radius": radius}})
}

pub fn hull(points: impl IntoIterator<Item = [f64; 3]>) -> Value {
    json!({"shape": {"type": "convex", "vertices": Vec::from_iter(points.into_iter().flatten())}})
}

/// The corners of a box.
pub fn corners(size: [f64; 3]) -> Vec<[f64; 3]> {
    (0..8).map(|i| [0, 1, 2].map(|axis| size[axis] * (f64::from(i >> axis & 1) - 0.5))).collect()
}

/// An upright prism whose corners lie on a circle.
pub fn prism(sides: u32, radius: f64, height: f64) -> Value {
    let corner = |i: u32| {
        let angle = TAU * f64::from(i / 2) / f64::from(sides);
        [radius * libm::cos(angle), height * (f64::from(i % 2) - 0.5), radius * libm::sin(angle)]
    };
    hull((0..2 * sides).map(corner))
}

/// A ramp that rises by `height` from x = 0 to x = `length`, and is 4 m wide.
pub fn wedge(length: f64, height: f64) -> Value {
    hull([-2.0, 2.0].into_iter().flat_map(|z| [[0.0, 0.0, z], [length, 0.0, z], [length, height, z]]))
}

pub fn part(collider: Value, position: [f64; 3]) -> Value {
    with(collider, json!({"position": position}))
}

pub fn compound(parts: impl Serialize) -> Value {
    json!({"shape": {"type": "compound", "parts": parts}})
}

/// Its top, part 0, is 2 m by 1 m and ends at y = 0.05. Its four legs end at y = -0.85.
pub fn table() -> Value {
    let legs = [[-0.9, -0.4], [-0.9, 0.4], [0.9, -0.4], [0.9, 0.4]];
    let legs = legs.map(|[x, z]| part(cuboid([0.1, 0.8, 0.1]), [x, -0.45, z]));
    compound([&[cuboid([2.0, 0.1, 1.0])][..], &legs].concat())
}

/// A square heightfield with a sample on each whole metre.
pub fn field(side: u32, height: impl Fn(f64, f64) -> f64) -> Value {
    let along = |index: u32| f64::from(index) - f64::from(side - 1) / 2.0;
    let heights = Vec::from_iter((0..side * side).map(|i| height(along(i % side), along(i / side))));
    json!({"shape": {"type": "heightfield", "rows": side, "columns": side, "spacing": 1, "heights": heights}})
}

/// A level square of two triangles that face up.
pub fn sheet(half: f64, moving: bool) -> Value {
    let vertices = [-half, 0.0, -half, -half, 0.0, half, half, 0.0, half, half, 0.0, -half];
    json!({"shape": {"type": "mesh", "vertices": vertices, "indices": [0, 1, 2, 0, 2, 3], "moving": moving}})
}

/// A static body without a collider, to hang things from.
pub fn post() -> Value {
    json!({"id": "post", "rigidBody": {"bodyType": "static"}})
}

pub fn down(x: f64, z: f64) -> Ray {
    Ray::new([x, 50.0, z], [0.0, -1.0, 0.0])
}

/// What lies highest over a point of the map.
pub fn top(kernel: &Kernel, x: f64, z: f64) -> Option<Hit> {
    kernel.raycast(&down(x, z), &Filter::new()).unwrap()
}

#[track_caller]
pub fn assert_asleep(kernel: &mut Kernel) {
    let moved = kernel.step(&Default::default()).unwrap().moved;
    assert!(moved.ids.is_empty(), "{moved:?}");
}
