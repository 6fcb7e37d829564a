//! Every kind of ground and every kind of body, for the tests that must hold on all of them.

use serde_json::{Value, json};

use crate::support::{Room, ball, cuboid, fixed, sheet};

/// A box, a mesh, a grid and a free set. Each is called "ground", is 16 m square, and has its top at y = 0.
pub fn grounds() -> [(&'static str, Value); 4] {
    let cells: Vec<i32> = (0..16 * 16).flat_map(|n| [n / 16 - 8, -1, n % 16 - 8]).collect();
    let set = |collider: Value, set: Value| json!({"id": "ground", "transform": {"position": [0, 0, 0]}, "collider": collider, "instanceSet": set});
    [
        ("box", fixed("ground", [0.0, -0.5, 0.0], cuboid([16.0, 1.0, 16.0]))),
        ("mesh", fixed("ground", [0.0; 3], sheet(16, |x, z| [x, 0.0, z]))),
        ("grid", set(cuboid([1.0; 3]), json!({"layout": "grid", "cellSize": [1, 1, 1], "cells": cells}))),
        ("set", set(cuboid([16.0, 1.0, 16.0]), json!({"layout": "free", "instances": [{"position": [0, -0.5, 0]}]}))),
    ]
}

pub fn disc(diameter: f64, height: f64) -> Value {
    json!({"shape": "disc", "size": [diameter, height, diameter]})
}

pub fn capsule(diameter: f64, height: f64) -> Value {
    json!({"shape": {"type": "capsule", "radius": diameter / 2.0, "halfHeight": (height - diameter) / 2.0}})
}

/// A collider of each kind that is `height` high.
pub fn shapes(height: f64) -> [(&'static str, Value); 4] {
    [
        ("cube", cuboid([height; 3])),
        ("ball", ball(height / 2.0)),
        ("disc", disc(height, height)),
        ("capsule", capsule(height / 2.0, height)),
    ]
}

/// `entity` with one field of one component set.
pub fn with(mut entity: Value, component: &str, field: &str, value: impl Into<Value>) -> Value {
    entity[component][field] = value.into();
    entity
}

/// `entity` turned by `angle` about Z.
pub fn tilted(entity: Value, angle: f64) -> Value {
    with(entity, "transform", "rotation", json!([0, 0, libm::sin(angle / 2.0), libm::cos(angle / 2.0)]))
}

impl Room {
    /// Steps until a tick moves nothing, and gives the seconds that took at 20 Hz.
    #[track_caller]
    pub fn run_until_asleep(&mut self, most_seconds: f64) -> f64 {
        let ticks = (most_seconds * 20.0) as usize;
        let Some(tick) = (0..ticks).find(|_| self.step(json!({})).moved.ids.is_empty()) else {
            panic!("still awake after {most_seconds} s");
        };
        tick as f64 / 20.0
    }

    /// The angle between a body's own Y and the world's.
    pub fn tilt(&self, id: &str) -> f64 {
        let q = self.rotation(id);
        2.0 * libm::asin(libm::hypot(q.x, q.z).min(1.0))
    }
}
