//! Contacts, forces and joints over the whole range of masses.

use serde_json::json;

use crate::grounds::{grounds, with};
use crate::support::{ball, body, floor, near, room, unit_crate, weightless};

const MASSES: [f64; 6] = [1e-6, 1e-3, 1.0, 1e10, 1e11, 1e12];

#[test]
fn a_crate_of_any_mass_slides_as_far_as_its_friction_allows() {
    for ((_, ground), mass) in grounds().into_iter().flat_map(|ground| MASSES.map(|mass| (ground.clone(), mass))) {
        for lock in [false, true] {
            let settings = json!({"mass": mass, "linearVelocity": [5, 0, 0], "lockRotations": lock});
            let mut room = room(json!([ground, unit_crate("b", [0.0, 0.5, 0.3], settings)]));
            room.run(30);
            // v² / 2μg
            near(room.at("b").x, 25.0 / 9.81, 0.1);
        }
    }
}

#[test]
fn a_sliding_ball_of_any_mass_ends_up_rolling() {
    for mass in MASSES {
        let settings = json!({"mass": mass, "linearVelocity": [5, 0, 0]});
        let mut room = room(json!([floor(), body("b", [0.0, 0.5, 0.0], settings, ball(0.5))]));
        room.run(30);
        // Its angular momentum about the floor is kept: v r² / (1 + r²).
        near(room.velocity("b").x, 1.0, 0.03);
    }
}

#[test]
fn a_spring_has_the_period_of_its_load_at_any_mass() {
    for mass in MASSES {
        let mut load = body("b", [2.0, 0.0, 0.0], json!({"mass": mass}), ball(0.1));
        load["joint"] = json!({"type": "spring", "bodyA": "post", "bodyB": "b", "restLength": 1.5});
        let load = with(load, "joint", "stiffness", mass * std::f64::consts::PI * std::f64::consts::PI);
        let mut room = weightless(json!([{"id": "post", "rigidBody": {"bodyType": "static"}}, load]));
        room.run(20);
        near(room.at("b").x, 1.0, 0.02);
    }
}
