//! Bodies on the convex edges of a mesh, and on a mesh that moves.

use serde_json::{Value, json};

use crate::grounds::{disc, with};
use crate::support::*;

/// A ridge along z at x = 0, whose crest is 0.4 m high.
fn ridge(half_width: f64) -> Value {
    fixed("ridge", [0.0; 3], sheet(20, |x, z| [x * half_width, if x == 0.0 { 0.4 } else { 0.0 }, z]))
}

fn plank(x: f64) -> Value {
    body("plank", [x, 0.45, 0.3], json!({"inertia": "shape"}), cuboid([2.0, 0.04, 0.2]))
}

#[test]
fn a_plank_that_is_dropped_on_a_ridge_lies_on_its_crest() {
    for half_width in [0.1, 0.3, 0.7, 2.0] {
        let mut room = room(json!([ridge(half_width), plank(0.0)]));
        room.run(10);
        near(room.at("plank").y, 0.42, 0.001);
    }
}

#[test]
fn a_plank_off_the_middle_tips_smoothly_and_sleeps() {
    for half_width in [0.1, 0.3, 0.7, 2.0] {
        let mut room = room(json!([ridge(half_width), plank(0.2)]));
        for _ in 0..40 {
            let before = room.at("plank");
            room.run(1);
            // Falling freely from the crest would take it 0.14 m in a tick.
            assert!(room.at("plank").distance(before) < 0.14, "{half_width}");
        }
        room.run_until_asleep(5.0);
    }
}

#[test]
fn a_mesh_that_starts_to_rise_takes_thin_bodies_along() {
    let lift = kinematic("lift", [0.0; 3], sheet(4, |x, z| [x, 0.0, z]));
    let lift = with(lift.clone(), "collider", "shape", {
        let mut shape = lift["collider"]["shape"].clone();
        shape["moving"] = json!(true);
        shape
    });
    for (collider, height) in
        [(cuboid([0.09, 0.002, 0.06]), 0.001), (disc(0.03, 0.002), 0.001), (cuboid([0.02; 3]), 0.01)]
    {
        for speed in [0.1, 0.3, 0.5, 1.0, 2.0] {
            let mut room =
                room(json!([lift, body("load", [0.3, height, 0.1], json!({"inertia": "shape"}), collider.clone())]));
            room.run(20);
            (1..=30).for_each(|tick| drop(room.step(moved_to("lift", [0.0, f64::from(tick) * speed / 20.0, 0.0]))));
            near(room.at("load").y, 1.5 * speed + height, 0.005);
        }
    }
}
