//! Generic joints with two free turns.

use serde_json::{Value, json};
use twinstep::Vec3;

use crate::common::*;
use crate::support::*;

fn joined(entity: Value, joint: Value) -> [Value; 2] {
    let generic = json!({"type": "generic", "bodyA": "post", "bodyB": "it", "restRotation": [0, 0, 0, 1]});
    [post(), with(entity, json!({"joint": with(generic, joint)}))]
}

#[test]
fn a_steered_wheel_keeps_its_axle_and_its_spin() {
    let axle = Vec3::new(libm::cos(0.5), 0.0, -libm::sin(0.5));
    let motor = json!({"motor": {"targetPosition": 0.5, "stiffness": 500, "damping": 50}});
    for steering in [motor, json!({"limits": {"min": 0.49, "max": 0.51}}), json!("free")] {
        for spin in [6.0, 40.0] {
            let motion = json!({"mass": 6, "angularVelocity": axle * spin, "angularDamping": 0});
            let wheel = turned(body("it", [0.0; 3], motion, cuboid([1.0; 3])), turn([0.0, 1.0, 0.0], 0.5));
            let mut kernel = shaped_weightless(joined(wheel, json!({"axes": {"turnY": steering, "turnX": "free"}})));
            for _ in 0..60 {
                kernel.run(1);
                close(rotate(rotation(&kernel, "it"), [1.0, 0.0, 0.0]), axle, 0.015);
            }
            near(kernel.angular("it").dot(axle), spin, 0.01 * spin);
        }
    }
}

#[test]
fn a_sprung_wheel_is_steered_while_it_is_driven() {
    let axes = json!({"y": {"limits": {"min": -0.2, "max": 0.2}}, "turnX": {"motor": {"targetVelocity": 20}},
        "turnY": {"motor": {"targetPosition": -0.6}}});
    let mut kernel = shaped(joined(body("it", [0.0; 3], json!({}), cuboid([0.2, 0.6, 0.6])), json!({"axes": axes})));
    kernel.run(60);
    let axle = Vec3::new(libm::cos(0.6), 0.0, libm::sin(0.6));
    close(rotate(rotation(&kernel, "it"), [1.0, 0.0, 0.0]), axle, 0.01);
    close(kernel.angular("it"), axle * 20.0, 0.3);
    close(kernel.position("it"), [0.0, -0.2, 0.0], 0.005);
}

#[test]
fn each_pair_of_turns_runs_to_its_own_limits() {
    let [x, y, z] = [("turnX", [1.0, 0.0, 0.0]), ("turnY", [0.0, 1.0, 0.0]), ("turnZ", [0.0, 0.0, 1.0])];
    let driven = |speed: f64, min: f64, max: f64| json!({"limits": {"min": min, "max": max}, "motor": {"targetVelocity": speed, "maxForce": 5}});
    for (outer, inner) in [(y, x), (y, z), (z, x)] {
        let axes = json!({outer.0: driven(1.0, -0.2, 2.0), inner.0: driven(-1.0, -1.2, 0.4)});
        let cube = body("it", [0.0; 3], json!({"mass": 6}), cuboid([1.0; 3]));
        let mut kernel = shaped_weightless(joined(cube, json!({"axes": axes})));
        kernel.run(80);
        for hand in [outer.1, inner.1] {
            let expected = rotate(turn(outer.1, 2.0).into(), rotate(turn(inner.1, -1.2).into(), hand));
            close(rotate(rotation(&kernel, "it"), hand), expected, 0.01);
        }
    }
}

#[test]
fn the_locked_turn_bears_a_weight_on_a_long_arm_and_counts_towards_breaking() {
    for (strength, holds) in [(1.25, true), (0.9, false)] {
        let axes = json!({"turnX": "free", "turnY": "free"});
        let joint = json!({"anchorB": [-1, 0, 0], "axes": axes, "breakTorque": 5.0 * G * strength});
        let mut kernel = shaped(joined(body("it", [1.0, 0.0, 0.0], json!({"mass": 5}), cuboid([0.2; 3])), joint));
        kernel.run(40);
        assert_eq!(kernel.get("it").unwrap().joint.is_some(), holds);
        assert_eq!(kernel.position("it").y.abs() < 0.01, holds);
    }
}
