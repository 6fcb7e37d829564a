use serde_json::{Value, json};
use twinstep::{CorrectionCode, ErrorCode};

use crate::support::*;

/// A static post at the origin, a unit crate `b`, and a joint between them.
fn rig(mut joint: Value, position: [f64; 3], rigid_body: Value) -> Value {
    (joint["bodyA"], joint["bodyB"]) = (json!("post"), json!("b"));
    json!([fixed("post", [0.0; 3], cuboid([1.0; 3])), unit_crate("b", position, rigid_body), {"id": "joint", "joint": joint}])
}

fn hinge(mut more: Value) -> Value {
    (more["type"], more["axis"]) = (json!("revolute"), json!([0, 3, 0]));
    rig(more, [0.0; 3], json!({}))
}

#[test]
fn a_fixed_joint_keeps_the_rotation_that_it_found_through_rebuilds_and_recreation() {
    let mut entities = rig(json!({"type": "fixed", "anchorA": [2, 0, 0]}), [2.0, 0.0, 0.0], json!({}));
    entities[1]["transform"]["rotation"] = json!(yawed(0.7));
    let mut room = room(entities);
    let joint = room.0.get("joint").unwrap();
    for change in [
        json!({}),
        json!({"rigidBody": {"bodyType": "kinematic"}}),
        json!({"rigidBody": {"bodyType": "dynamic"}}),
        json!({"collider": {"shape": "sphere"}}),
    ] {
        let mut patch = change;
        patch["id"] = json!("b");
        room.step(json!({"set": [patch]}));
        for _ in 0..2 {
            room.run(15);
            near(room.yaw("b"), 0.7, 1e-3);
            near(room.at("b").y, 0.0, 1e-3);
            room.rebuild();
        }
    }
    assert_eq!(room.0.get("joint").unwrap(), joint);
}

#[test]
fn a_hinge_turns_about_any_axis_and_no_other() {
    for axis in [[1.0, 1.0, 0.0], [-1.0, 0.0, 0.0], [-2.0, 0.5, 1.0], [0.0, 0.0, -1e-3]] {
        let joint = json!({"type": "revolute", "axis": axis, "motor": {"targetVelocity": 2}});
        let mut room = room(rig(joint, [0.0; 3], json!({"angularVelocity": [1, 2, 3]})));
        room.run(20);
        let axis = twinstep::Vec3::from(axis);
        near((room.spin("b") - axis * (2.0 / axis.length())).length(), 0.0, 0.01);
    }
}

#[test]
fn jointed_bodies_pass_through_each_other_unless_asked_not_to() {
    for contacts in [false, true] {
        let slide = json!({"type": "prismatic", "contactsEnabled": contacts});
        for speed in [3.0, 300.0] {
            let mut room = weightless(rig(slide.clone(), [-2.0, 0.0, 0.0], json!({"linearVelocity": [speed, 0, 0]})));
            room.run(20);
            let x = room.at("b").x;
            assert!(if contacts { x < -0.98 } else { (x - speed + 2.0).abs() < 0.02 }, "{x} at {speed}");
        }
    }
}

#[test]
fn a_joint_added_to_a_resting_pair_ends_their_contact() {
    let mut room = room(json!([
        floor(),
        unit_crate("a", [0.0, 0.5, 0.0], json!({})),
        unit_crate("b", [0.0, 1.5, 0.0], json!({}))
    ]));
    room.run(40);
    room.step(json!({"set": [{"id": "a", "joint": {"type": "prismatic", "bodyB": "b", "axis": [0, 1, 0]}}]}));
    room.run(30);
    near(room.at("b").y, 0.5, 0.02);
}

#[test]
fn limits_hold_on_both_sides_wherever_their_middle_is() {
    for (min, max) in [(-0.5, 0.5), (0.0, 1.0), (-2.5, 0.25), (-0.1, 3.0)] {
        for (speed, stop) in [(3.0, max), (-3.0, min)] {
            let mut room =
                weightless(hinge(json!({"limits": {"min": min, "max": max}, "motor": {"targetVelocity": speed}})));
            room.run(40);
            near(room.yaw("b"), stop, 0.02);
        }
    }
    let mut room = room(rig(
        json!({"type": "prismatic", "axis": [0, 1, 0], "limits": {"min": -2, "max": 1}}),
        [0.0; 3],
        json!({}),
    ));
    room.run(40);
    near(room.at("b").y, -2.0, 0.02);
}

#[test]
fn a_position_motor_reaches_its_target_inside_uneven_limits() {
    let mut room = weightless(hinge(json!({"limits": {"min": -0.2, "max": 2.5}, "motor": {"targetPosition": 0.6}})));
    room.run(20);
    near(room.yaw("b"), 0.6, 0.005);
    room.step(json!({"set": [{"id": "joint", "joint": {"motor": {"targetPosition": 2.2}}}]}));
    room.run(20);
    near(room.yaw("b"), 2.2, 0.005);
}

#[test]
fn a_slow_motor_never_sleeps() {
    let mut room =
        weightless(rig(json!({"type": "prismatic", "motor": {"targetVelocity": 0.03}}), [0.0; 3], json!({})));
    room.run(200);
    near(room.at("b").x, 0.3, 0.003);
}

#[test]
fn a_motor_without_gains_holds_its_speed_against_gravity_whatever_the_mass() {
    for mass in [0.01, 5000.0] {
        let mut room = room(rig(
            json!({"type": "prismatic", "axis": [0, 1, 0], "motor": {"targetVelocity": 1}}),
            [0.0; 3],
            json!({"mass": mass}),
        ));
        room.run(20);
        near(room.at("b").y, 1.0, 0.01);
    }
}

#[test]
fn gains_and_the_force_limit_are_forces() {
    let slider = |motor: Value| {
        let mut room = weightless(rig(json!({"type": "prismatic", "motor": motor}), [0.0; 3], json!({"mass": 10})));
        room.run(20);
        room.velocity("b").x
    };
    near(slider(json!({"targetVelocity": 100, "maxForce": 5})), 0.5, 0.01);
    near(slider(json!({"targetVelocity": 1, "damping": 10})), 1.0 - libm::exp(-1.0), 0.01);
}

#[test]
fn gains_of_zero_are_off_and_not_rigid() {
    let off = [
        json!({"type": "prismatic", "motor": {"targetVelocity": 0, "damping": 0}}),
        json!({"type": "prismatic", "motor": {"targetPosition": 0, "maxForce": 0}}),
        json!({"type": "prismatic", "motor": {}}),
        json!({"type": "spring", "restLength": 1}),
    ];
    for joint in off {
        let mut room = weightless(rig(joint, [1.0, 0.0, 0.0], json!({"linearVelocity": [2, 0, 0]})));
        room.run(20);
        near(room.at("b").x, 3.0, 1e-3);
    }
}

#[test]
fn a_spring_stretches_by_weight_over_stiffness() {
    let spring = json!({"type": "spring", "restLength": 2, "stiffness": 100, "damping": 30});
    let mut room = room(rig(spring, [0.0, -2.0, 0.0], json!({"mass": 5})));
    room.run(100);
    near(room.at("b").y, -2.0 - 5.0 * 9.81 / 100.0, 0.02);
}

#[test]
fn a_rope_is_slack_until_it_is_taut() {
    let mut room = room(rig(json!({"type": "rope", "maxDistance": 4}), [0.0, -1.0, 0.0], json!({})));
    room.run(10);
    near(room.velocity("b").y, -4.905, 1e-3);
    room.run(50);
    near(room.at("b").y, -4.0, 0.02);
}

#[test]
fn a_spherical_joint_swings_with_the_period_of_its_inertia() {
    let (length, angle) = (2.0, 0.1);
    let start = [length * libm::sin(angle), -length * libm::cos(angle), 0.0];
    let mut room = room(rig(json!({"type": "spherical", "anchorB": [-start[0], -start[1], 0]}), start, json!({})));
    let half_period = std::f64::consts::PI * ((1.0 + length * length) / (9.81 * length)).sqrt();
    room.run((half_period * 20.0).round() as usize);
    near(room.at("b").x, -start[0], 0.005);
}

#[test]
fn bad_joints_are_refused() {
    let cases = [
        (json!({"type": "revolute", "axis": [0, 0, 0]}), ErrorCode::InvalidArgument, "axis"),
        (json!({"type": "prismatic", "limits": {"min": 1, "max": -1}}), ErrorCode::InvalidArgument, "limits.max"),
        (json!({"type": "revolute", "limits": {"min": -4, "max": 4}}), ErrorCode::InvalidArgument, "limits"),
        (json!({"type": "rope"}), ErrorCode::InvalidArgument, "maxDistance"),
        (json!({"type": "fixed", "motor": {}}), ErrorCode::Unsupported, "motor"),
        (json!({"type": "spring", "motor": {}}), ErrorCode::Unsupported, "motor"),
        (json!({"type": "spherical", "limits": {"min": 0, "max": 1}}), ErrorCode::Unsupported, "limits"),
    ];
    for (joint, code, field) in cases {
        let error = try_room(json!({}), rig(joint, [0.0; 3], json!({}))).err().unwrap();
        assert_eq!((error.code(), error.path()), (code, &*format!("entities[2].joint.{field}")));
    }
    let error = try_room(json!({}), json!([{"id": "a", "joint": {"type": "fixed", "bodyB": "a"}}])).err().unwrap();
    assert_eq!(error.path(), "entities[0].joint.bodyB");
}

#[test]
fn a_joint_waits_while_a_body_is_gone() {
    let mut room = room(rig(json!({"type": "rope", "maxDistance": 2}), [0.0, -2.0, 0.0], json!({})));
    room.run(40);
    assert_eq!(codes(&room.step(json!({"remove": ["post"]}))), [CorrectionCode::JointBodyMissing]);
    assert!(room.run(9).iter().all(|output| output.corrections.is_empty()));
    near(room.velocity("b").y, -4.905, 0.01);
    room.step(json!({"set": [fixed("post", [0.0, -3.0, 0.0], cuboid([1.0; 3]))]}));
    room.run(60);
    near(room.at("b").y, -5.0, 0.02);
    room.step(json!({"remove": ["joint"]}));
    room.run(9);
    near(room.velocity("b").y, -4.905, 0.02);
}

#[test]
fn a_motor_goes_the_long_way_round_when_a_limit_bars_the_short_one() {
    let mut room = room(hinge(json!({"limits": {"min": -2.8, "max": 2.8}, "motor": {"targetPosition": 0}})));
    for (target, reached) in [(2.5, 2.5), (-2.5, -2.5), (2.7, 2.7), (-9.0, -2.8), (4.0, 2.8)] {
        room.step(json!({"set": [{"id": "joint", "joint": {"motor": {"targetPosition": target, "maxForce": 20}}}]}));
        room.run(150);
        near(room.yaw("b"), reached, 0.02);
    }
}

#[test]
fn a_hinge_that_becomes_a_weld_keeps_its_angle() {
    let mut room = room(hinge(json!({"motor": {"targetPosition": 1}})));
    room.run(20);
    room.step(json!({"set": [{"id": "joint", "joint": {"type": "fixed", "motor": null}}]}));
    room.run(20);
    near(room.yaw("b"), 1.0, 0.01);
}
