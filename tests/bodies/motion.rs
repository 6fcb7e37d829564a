use serde_json::{Value, json};
use twinstep::CorrectionCode;

use crate::support::*;

fn lone(rigid_body: Value) -> Room {
    weightless(json!([unit_crate("a", [0.0; 3], rigid_body)]))
}

#[test]
fn speed_and_spin_are_not_capped() {
    let mut room = lone(json!({"linearVelocity": [1000, 0, 0], "angularVelocity": [0, 200, 0]}));
    room.run(4);
    near(room.at("a").x, 200.0, 0.01);
    near(room.velocity("a").x, 1000.0, 1e-3);
    near(room.spin("a").y, 200.0, 1e-3);
}

#[test]
fn mass_and_inertia_are_one_scalar_from_the_first_tick_and_after_a_change() {
    for collider in [cuboid([8.0, 0.1, 1.0]), ball(3.0), Value::Null] {
        let mut room = weightless(json!([]));
        let push = json!([{"entity": "a", "force": [40, 0, 0], "torque": [0, 0, 80], "impulse": [0, 6, 0]}]);
        room.step(json!({"set": [body("a", [0.0; 3], json!({"mass": 2}), collider)], "commands": push}));
        room.step(json!({"set": [{"id": "a", "rigidBody": {"mass": 4}}], "commands": push}));
        near(room.velocity("a").x, 1.0 + 0.5, 1e-4);
        near(room.velocity("a").y, 3.0 + 1.5, 1e-4);
        near(room.spin("a").z, 2.0 + 1.0, 1e-4);
    }
}

#[test]
fn locks_hold_against_velocities_launches_impulses_and_forces() {
    let mut room = lone(json!({
        "lockTranslations": [true, false, false], "lockRotations": true,
        "linearVelocity": [5, 1, 0], "angularVelocity": [1, 2, 3],
    }));
    room.step(json!({"commands": [{"entity": "a", "launch": [9, 1, 0], "impulse": [3, 0, 0], "force": [7, 0, 0], "torqueImpulse": [0, 5, 0]}]}));
    room.run(19);
    assert_eq!((room.at("a").x, room.rotation("a").w), (0.0, 1.0));
    near(room.at("a").y, 1.0, 1e-4);
    room.step(json!({"set": [{"id": "a", "rigidBody": {"lockTranslations": true}}]}));
    near(room.at("a").y, 1.0, 1e-4);
}

#[test]
fn a_force_at_a_point_leaves_no_torque_behind() {
    let mut room = lone(json!({}));
    room.step(json!({"commands": [{"entity": "a", "force": [0, 0, 30], "applyAtPoint": [1, 0, 0]}]}));
    room.run(20);
    near(room.velocity("a").z, 1.5, 1e-4);
    near(room.spin("a").y, -1.5, 1e-4);
}

#[test]
fn damping_and_gravity_scale_follow_their_equations() {
    let mut damped = lone(
        json!({"linearVelocity": [10, 0, 0], "angularVelocity": [0, 5, 0], "linearDamping": 1, "angularDamping": 2}),
    );
    damped.run(20);
    near(damped.velocity("a").x, 10.0 * libm::exp(-1.0), 0.05);
    near(damped.spin("a").y, 5.0 * libm::exp(-2.0), 0.03);
    let mut rising = room(json!([unit_crate("a", [0.0; 3], json!({"gravityScale": -0.5}))]));
    rising.run(20);
    near(rising.velocity("a").y, 4.905, 1e-3);
}

#[test]
fn a_slow_drift_does_not_fall_asleep() {
    for hz in [1, 20, 120] {
        let drifter = unit_crate("a", [0.0; 3], json!({"linearVelocity": [0.02, 0, 0]}));
        let mut room = try_room(json!({"gravity": [0, 0, 0], "tickRateHz": hz}), json!([drifter])).unwrap();
        room.run(5 * hz);
        near(room.at("a").x, 0.1, 1e-3);
    }
}

#[test]
fn a_resting_body_reports_a_zero_velocity_and_then_nothing() {
    let mut room = room(json!([floor(), unit_crate("a", [0.0, 1.0, 0.0], json!({}))]));
    let outputs = room.run(60);
    let last = outputs.iter().rfind(|output| !output.moved.ids.is_empty()).unwrap();
    assert!(last.tick < 50);
    assert_eq!(last.moved.linear_velocities, [0.0; 3]);
    let resent = room.step(json!({"set": [room.0.get("a"), room.0.get("floor")]}));
    assert!(resent.moved.ids.is_empty() && room.run(3).iter().all(|output| output.moved.ids.is_empty()));
}

#[test]
fn a_sleeper_wakes_when_its_support_changes() {
    let changes = [
        json!({"remove": ["floor"]}),
        moved_to("floor", [0.0, -50.0, 0.0]),
        json!({"set": [{"id": "floor", "collider": {"collision": "trigger"}}]}),
        json!({"set": [{"id": "floor", "collider": {"layers": ["other"]}}]}),
        json!({"set": [{"id": "floor", "collider": null}]}),
        json!({"set": [{"id": "floor", "transform": {"scale": [0.001, 0.001, 0.001]}}]}),
    ];
    for change in changes {
        let mut room = room(json!([
            floor(),
            body("a", [3.0, 0.5, 0.0], json!({}), json!({"shape": "box", "layers": ["crates"]}))
        ]));
        room.run(40);
        let ended = room.step(change.clone()).events.iter().any(|event| event.kind == twinstep::EventKind::ContactEnd);
        room.run(19);
        assert!(ended && room.at("a").y < -3.0, "{change}: {:?}", room.at("a"));
    }
}

#[test]
fn iteration_counts_of_zero_are_floored() {
    let zeros = json!({"solverIterations": 0, "pgsIterations": 0, "stabilizationIterations": 0, "maxCcdSubsteps": 0});
    let bullet = body("b", [5.0, 4.0, 0.0], json!({"linearVelocity": [0, -300, 0]}), ball(0.1));
    let mut room = try_room(zeros, json!([floor(), unit_crate("a", [0.0, 2.0, 0.0], json!({})), bullet])).unwrap();
    room.run(60);
    near(room.at("a").y, 0.5, 0.02);
    near(room.at("b").y, 0.1, 0.02);
}

#[test]
fn the_lightest_and_heaviest_bodies_rest_side_by_side() {
    let mut room = room(json!([
        floor(),
        unit_crate("a", [0.0, 1.0, 0.0], json!({"mass": 1e-6})),
        unit_crate("b", [1.0, 1.0, 0.0], json!({"mass": 1e12}))
    ]));
    assert!(room.run(60).iter().all(|output| output.corrections.is_empty()));
    near(room.at("a").y, 0.5, 0.02);
    near(room.at("b").y, 0.5, 0.02);
    let error = room.try_step(json!({"set": [{"id": "a", "rigidBody": {"mass": 1e-30}}]})).unwrap_err();
    assert_eq!(error.path(), "set[0].rigidBody.mass");
}

#[test]
fn a_far_body_draws_one_warning() {
    let mut room = weightless(json!([unit_crate("a", [4000.0, 0.0, 0.0], json!({"linearVelocity": [200, 0, 0]}))]));
    let warnings: Vec<_> =
        room.run(30).iter().flat_map(|output| codes(output).into_iter().map(|code| (output.tick, code))).collect();
    assert_eq!(warnings, [(10, CorrectionCode::BeyondPreciseRange)]);
}

#[test]
fn a_body_that_leaves_the_range_is_stopped_and_the_room_goes_on() {
    let runaway = unit_crate("a", [999_990.0, 0.0, 0.0], json!({"linearVelocity": [1000, 0, 0]}));
    let mut room = weightless(json!([runaway, unit_crate("b", [0.0; 3], json!({"linearVelocity": [1, 0, 0]}))]));
    assert!(codes(&room.step(json!({}))).contains(&CorrectionCode::BodyOutOfRange));
    room.run(19);
    assert_eq!((room.at("a").x, room.velocity("a").x), (999_990.0, 0.0));
    near(room.at("b").x, 1.0, 1e-4);
}

#[test]
fn two_cold_rebuilds_agree_whatever_the_history_of_their_handles() {
    let mut random = noise(7);
    let crates: Vec<_> = (0..30)
        .map(|i| unit_crate(&format!("c{i}"), [random(), 1.0 + 1.1 * f64::from(i), random()], json!({})))
        .collect();
    let mut room = room(json!([floor()]));
    for chunk in crates.rchunks(6) {
        room.step(json!({"set": chunk}));
        room.step(json!({"remove": [chunk[0]["id"]]}));
    }
    room.run(20);
    let mut twin = Room(twinstep::Kernel::new(room.0.scene()).unwrap());
    room.rebuild();
    assert_eq!(room.run(80), twin.run(80));
}
