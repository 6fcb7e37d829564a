//! Locked axes under commands and joints.

use serde_json::{Value, json};
use twinstep::Vec3;

use crate::support::*;

fn planar() -> Value {
    json!({"lockTranslations": [false, false, true], "lockRotations": [true, true, false]})
}

fn post() -> Value {
    json!({"id": "post", "rigidBody": {"bodyType": "static"}})
}

/// Five links along X from a post at the origin, each with `joint` to the one before.
fn chain(rigid_body: &Value, joint: &Value) -> Room {
    let links = (1..=5).map(|i| {
        let mut link = body(&i.to_string(), [f64::from(i), 0.0, 0.0], rigid_body.clone(), Value::Null);
        link["joint"] = joint.clone();
        link["joint"]["bodyB"] = json!(if i > 1 { (i - 1).to_string() } else { "post".into() });
        (link["joint"]["anchorA"], link["joint"]["anchorB"]) = (json!([-0.5, 0, 0]), json!([0.5, 0, 0]));
        link
    });
    room(links.chain([post()]).collect())
}

#[test]
fn what_acts_on_a_locked_axis_does_nothing_however_strong() {
    let mut settings = planar();
    (settings["mass"], settings["linearVelocity"]) = (json!(0.001), json!([3, 0, 0]));
    let commands = [
        json!({"torqueImpulse": [0, 2e4, 0]}),
        json!({"impulse": [0, 0, 2e4]}),
        json!({"impulse": [0, 0, 2e4], "applyAtPoint": [5, 5, 0]}),
        json!({"force": [0, 0, 1e6], "torque": [1e6, 0, 0]}),
    ];
    for mut command in commands {
        let mut room = weightless(json!([unit_crate("b", [0.0; 3], settings.clone())]));
        command["entity"] = json!("b");
        assert_eq!(codes(&room.step(json!({"commands": [command]}))), []);
        assert_eq!((room.velocity("b"), room.spin("b")), (Vec3::new(3.0, 0.0, 0.0), Vec3::ZERO));
    }
}

#[test]
fn the_free_part_of_an_impulse_still_acts() {
    let mut settings = planar();
    settings["mass"] = json!(0.01);
    let mut room = weightless(json!([unit_crate("b", [0.0; 3], settings)]));
    room.step(json!({"commands": [{"entity": "b", "impulse": [0.02, 0, 5e4], "torqueImpulse": [5e4, 0, 0.03]}]}));
    near(room.velocity("b").x, 2.0, 1e-5);
    near(room.spin("b").z, 3.0, 1e-5);
}

#[test]
fn locks_that_a_chain_does_not_need_leave_its_swing_alone() {
    let joints = [
        json!({"type": "revolute", "axis": [0, 0, 1]}),
        json!({"type": "revolute", "axis": [0, 0, -1], "limits": {"min": -0.5, "max": 0.5}}),
        json!({"type": "spherical"}),
        json!({"type": "fixed"}),
    ];
    let locks =
        [planar(), json!({"lockTranslations": [false, false, true]}), json!({"lockRotations": [true, true, false]})];
    for joint in joints {
        // Rounding decides in which iteration a limit catches.
        let tolerance = if joint["limits"].is_null() { 1e-3 } else { 0.1 };
        let mut free = chain(&json!({}), &joint);
        free.run(30);
        for rigid_body in &locks {
            let mut locked = chain(rigid_body, &joint);
            assert!(locked.run(30).iter().all(|output| output.corrections.is_empty()));
            near((locked.at("5") - free.at("5")).length(), 0.0, tolerance);
        }
    }
}

#[test]
fn a_joint_follows_locks_that_come_and_go() {
    let mut room = chain(&json!({}), &json!({"type": "revolute", "axis": [0, 0, 1]}));
    let set_all = |rigid_body: Value| {
        let patches: Vec<_> = (1..=5).map(|i| json!({"id": i.to_string(), "rigidBody": rigid_body})).collect();
        json!({"set": patches})
    };
    room.run(5);
    room.step(set_all(planar()));
    for _ in 0..100 {
        room.run(1);
        // All the energy of the five links' fall would give the last one 16 m/s.
        assert!(room.velocity("5").length() < 16.0);
    }
    room.step(set_all(json!({"lockTranslations": false, "lockRotations": false})));
    room.step(json!({"commands": [{"entity": "5", "impulse": [0, 0, 1]}]}));
    room.run(20);
    near(room.at("5").z, 0.0, 0.01);
}

#[test]
fn a_motor_cannot_turn_a_body_about_a_locked_axis() {
    let mut wheel = body("b", [0.0; 3], json!({"lockRotations": [false, true, false]}), Value::Null);
    wheel["joint"] = json!({"type": "revolute", "bodyB": "post", "axis": [0, 1, 0],
        "limits": {"min": 1, "max": 2}, "motor": {"targetVelocity": 2}});
    let mut room = room(json!([post(), wheel]));
    assert!(room.run(20).iter().all(|output| output.corrections.is_empty()));
    near(room.spin("b").length(), 0.0, 1e-3);
}

#[test]
fn no_mix_of_locks_and_joints_gives_a_chain_energy() {
    let mut next = noise(14);
    for case in 0..60 {
        let mut flags = || [next() < 0.0, next() < 0.0, next() < 0.0];
        let rigid_body = json!({"lockTranslations": flags(), "lockRotations": flags()});
        let axis = if case % 2 == 0 { [0.0, 0.0, 1.0] } else { [next(), next(), next()] };
        let joint =
            json!({"type": (["revolute", "spherical", "fixed", "prismatic", "revolute"][case % 5]), "axis": axis});
        let mut room = chain(&rigid_body, &joint);
        for _ in 0..4 {
            assert!(room.run(10).iter().all(|output| output.corrections.is_empty()), "{rigid_body} {joint}");
            let kinetic = |velocity: Vec3| velocity.length() * velocity.length() / 2.0;
            let energy = |id| kinetic(room.velocity(id)) + kinetic(room.spin(id)) + 9.81 * room.at(id).y;
            let total: f64 = ["1", "2", "3", "4", "5"].map(energy).iter().sum();
            assert!(total < 1.0, "{total} J with {rigid_body} {joint}");
        }
    }
}
