use serde_json::json;

use crate::support::*;

fn deck_with_crate(x: f64) -> Room {
    let mut room = room(json!([
        kinematic("deck", [0.0, -0.5, 0.0], cuboid([12.0, 1.0, 12.0])),
        unit_crate("a", [x, 0.5, 0.0], json!({}))
    ]));
    room.run(30);
    room
}

#[test]
fn a_deck_carries_its_rider_at_its_own_speed() {
    for speed in [0.02, 2.0] {
        let mut room = deck_with_crate(0.0);
        (1..=60).for_each(|tick| _ = room.step(moved_to("deck", [f64::from(tick) * speed / 20.0, -0.5, 0.0])));
        near(room.velocity("a").x, speed, 0.01 * speed);
        near(room.velocity("deck").x, speed, 1e-9);
        near(room.at("a").x, 3.0 * speed - speed * speed / (2.0 * 0.5 * 9.81), 0.05 * speed);
    }
}

#[test]
fn a_lift_does_not_throw_its_load() {
    let mut room = deck_with_crate(0.0);
    for tick in 1..=40 {
        room.step(moved_to("deck", [0.0, f64::from(tick) * 0.1 - 0.5, 0.0]));
        near(room.at("a").y - room.at("deck").y, 1.0, 0.02);
    }
}

#[test]
fn a_turntable_turns_evenly() {
    let mut room = deck_with_crate(2.0);
    (1..=40).for_each(|tick| {
        _ = room.step(json!({"set": [{"id": "deck", "transform": {"rotation": yawed(f64::from(tick) * 0.025)}}]}))
    });
    near(room.spin("deck").y, 0.5, 1e-9);
    near(room.spin("a").y, 0.5, 0.02);
    near(room.velocity("a").length(), 1.0, 0.02);
}

#[test]
fn a_body_that_is_not_moved_again_stops_and_says_so() {
    let mut room = deck_with_crate(0.0);
    room.step(moved_to("deck", [0.1, -0.5, 0.0]));
    assert!(room.step(json!({})).moved.ids.contains(&"deck".into()));
    assert_eq!((room.at("deck").x, room.velocity("deck").x), (0.1, 0.0));
}

#[test]
fn a_teleport_sweeps_nothing_and_gives_no_velocity() {
    let mut room =
        weightless(json!([kinematic("k", [-1.5, 0.0, 0.0], cuboid([1.0; 3])), unit_crate("a", [0.0; 3], json!({}))]));
    room.run(1);
    room.step(json!({"commands": [{"entity": "k", "teleport": {"position": [1.5, 0, 0]}}]}));
    assert_eq!((room.at("a").x, room.velocity("k").x), (0.0, 0.0));
}

#[test]
fn a_held_body_is_thrown_with_the_motion_of_its_last_tick() {
    let mut room = weightless(json!([unit_crate("a", [0.0; 3], json!({}))]));
    let held = json!({"id": "a", "rigidBody": {"bodyType": "kinematic"}, "transform": {"position": [0.4, 0.1, 0], "rotation": yawed(0.2)}});
    room.step(json!({"set": [held]}));
    room.rebuild();
    room.step(json!({"set": [{"id": "a", "rigidBody": {"bodyType": "dynamic"}}]}));
    near(room.velocity("a").x, 8.0, 1e-5);
    near(room.spin("a").y, 4.0, 1e-5);
    near(room.at("a").y, 0.2, 1e-5);
}

#[test]
fn a_crate_rides_inside_a_fast_wagon() {
    let rear = |x: f64| kinematic("rear", [x - 0.55, 0.5, 0.0], cuboid([0.1, 2.0, 2.0]));
    let bed = |x: f64| kinematic("bed", [x, -0.5, 0.0], cuboid([4.0, 1.0, 2.0]));
    let mut room =
        room(json!([rear(0.0), bed(0.0), unit_crate("a", [0.0, 0.5, 0.0], json!({"linearVelocity": [80, 0, 0]}))]));
    (1..=20).map(|tick| f64::from(tick) * 4.0).for_each(|x| _ = room.step(json!({"set": [rear(x), bed(x)]})));
    near(room.at("a").x, 80.0, 0.1);
    near(room.at("a").y, 0.5, 0.05);
}

#[test]
fn a_movers_collider_follows_it_and_its_velocity_is_not_integrated() {
    let mover =
        json!({"id": "m", "velocity": [9, 0, 0], "collider": {"shape": "box"}, "transform": {"position": [-1, 0, 0]}});
    let mut room = weightless(json!([mover, unit_crate("a", [0.1, 0.0, 0.0], json!({}))]));
    room.run(5);
    assert_eq!(room.at("m").x, -1.0);
    (1..=5).for_each(|tick| _ = room.step(moved_to("m", [-1.0 + 0.1 * f64::from(tick), 0.0, 0.0])));
    near(room.velocity("a").x, 2.0, 0.2);
}
