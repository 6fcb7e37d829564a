//! Combine rules and belts.

use std::f64::consts::FRAC_PI_2;

use serde_json::{Value, json};

use crate::common::*;
use crate::support::*;

/// The rules of a floor at 0.8 and of a body at 0.4, and the coefficient of the pair.
const PAIRS: [(&str, &str, f64); 6] = [
    ("average", "average", 0.6),
    ("min", "average", 0.4),
    ("average", "multiply", 0.32),
    ("multiply", "min", 0.32),
    ("min", "max", 0.8),
    ("max", "multiply", 0.8),
];

fn made(entity: Value, collider: Value) -> Value {
    with(entity, json!({"collider": collider}))
}

#[test]
fn friction_follows_the_later_of_two_rules() {
    for (below, above, friction) in PAIRS {
        let puck = body(1, [0.0, 0.05, 0.0], json!({"linearVelocity": [6, 0, 0]}), cuboid([1.0, 0.1, 1.0]));
        let ground = made(floor(), json!({"friction": 0.8, "frictionCombine": below}));
        let mut kernel = shaped([ground, made(puck, json!({"friction": 0.4, "frictionCombine": above}))]);
        kernel.run(10);
        near(kernel.linear(1).x, 6.0 - friction * G * 0.5, 0.08);
    }
}

#[test]
fn restitution_follows_the_later_of_two_rules() {
    for (below, above, restitution) in PAIRS {
        let ground = made(floor(), json!({"restitution": 0.8, "restitutionCombine": below}));
        let thrown = shot(1, [0.0, 1.0, 0.0], [0.0, -5.0, 0.0]);
        let mut kernel = weightless([ground, made(thrown, json!({"restitution": 0.4, "restitutionCombine": above}))]);
        kernel.run(10);
        near(kernel.linear(1).y, 5.0 * restitution, 0.05);
    }
}

#[test]
fn a_belt_pulls_by_friction_along_its_own_frame() {
    for ground in [floor(), fixed("floor", [0.0; 3], sheet(50.0, false)), kinematic(floor())] {
        let belt = turned(made(ground, json!({"surfaceVelocity": [3, 0, 0]})), turn([0.0, 1.0, 0.0], FRAC_PI_2));
        // The solver orders a pair by age, so the load is made both before and after its belt.
        let loads = [(0, 5.0), (u32::MAX, 9.0)].map(|(id, x)| cube(id, [x, 0.5, 0.0]));
        let mut kernel = shaped([&loads[0], &belt]);
        kernel.go(json!({"set": [loads[1]]}));
        kernel.run(7);
        for id in [0, u64::from(u32::MAX)] {
            near(kernel.linear(id).z, -0.5 * G * 0.4, 0.15);
        }
        kernel.run(100);
        close(kernel.linear(0), [0.0, 0.0, -3.0], 0.01);
    }
}

#[test]
fn a_belt_that_starts_wakes_its_load_and_one_that_stops_lets_it_sleep() {
    let mut kernel = shaped([floor(), cube(1, [0.0, 0.5, 0.0])]);
    kernel.run(60);
    kernel.go(json!({"set": [{"id": "floor", "collider": {"surfaceVelocity": [0.02, 0, 0]}}]}));
    kernel.run(199);
    near(kernel.position(1).x, 0.2, 0.005);
    kernel.go(json!({"set": [{"id": "floor", "collider": {"surfaceVelocity": null}}]}));
    kernel.run(60);
    assert_asleep(&mut kernel);
}

#[test]
fn a_body_whose_underside_runs_drives_itself() {
    let track =
        made(body(1, [0.0, 0.1, 0.0], json!({}), cuboid([2.0, 0.2, 1.0])), json!({"surfaceVelocity": [-1, 0, 0]}));
    let mut kernel = shaped([floor(), track]);
    kernel.run(60);
    close(kernel.linear(1), [1.0, 0.0, 0.0], 0.01);
}
