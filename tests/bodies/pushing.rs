use serde_json::{Value, json};

use crate::support::*;

fn walker(position: [f64; 3], max_speed: f64) -> Value {
    let mut movement = twinstep::CharacterMovement::walker();
    (movement.max_speed, movement.step_without_intent) = (max_speed, false);
    json!({"id": "hero", "transform": {"position": position}, "characterMovement": movement})
}

fn walk(steps: usize, x: f64) -> Value {
    json!({"intents": vec![json!({"entity": "hero", "move": {"x": x, "z": 0}}); steps]})
}

/// The crate's top speed and height while `input` runs.
fn extremes(room: &mut Room, ticks: usize, input: impl Fn(usize) -> Value) -> (f64, f64) {
    (0..ticks).fold((0.0, 0.0), |(speed, height), tick| {
        room.step(input(tick));
        (room.velocity("a").length().max(speed), room.at("a").y.max(height))
    })
}

#[test]
fn a_character_pushes_a_crate_along_at_its_own_pace() {
    for (hz, speed, mass) in [(20, 5.0, 1.0), (20, 1.0, 200.0), (60, 5.0, 20.0), (10, 5.0, 1.0), (20, 12.0, 1.0)] {
        let entities =
            json!([floor(), walker([0.0, 0.901, 0.0], speed), unit_crate("a", [2.0, 0.5, 0.0], json!({"mass": mass}))]);
        let mut room = try_room(json!({"tickRateHz": hz}), entities).unwrap();
        let (fastest, highest) = extremes(&mut room, 3 * hz, |_| walk(1, 1.0));
        let lead = room.at("a").x - room.at("hero").x;
        assert!(
            fastest < 1.2 * speed && highest < 0.75 && (0.7..2.0).contains(&lead),
            "{hz} Hz, {speed} m/s: {fastest}, {highest}, {lead}"
        );
    }
}

#[test]
fn catching_up_on_late_input_launches_nothing() {
    for bunch in [2, 4, 8] {
        for x in [2.0, 2.4, 2.8, 3.2] {
            let mut room =
                room(json!([floor(), walker([0.0, 0.901, 0.0], 5.0), unit_crate("a", [x, 0.5, 0.0], json!({}))]));
            let (fastest, highest) =
                extremes(&mut room, 64, |tick| walk(if tick % bunch == 0 { bunch } else { 0 }, 1.0));
            assert!(fastest < 6.5 && highest < 0.9, "{bunch} at a time from {x}: {fastest}, {highest}");
        }
    }
}

#[test]
fn small_things_are_not_squeezed_out_from_underfoot() {
    for (collider, y) in
        [(ball(0.05), 0.05), (ball(0.15), 0.15), (cuboid([0.2; 3]), 0.1), (cuboid([1.0, 0.1, 1.0]), 0.05)]
    {
        let mut room = room(json!([
            floor(),
            walker([0.0, 0.901, 0.0], 5.0),
            body("a", [2.0, y, 0.03], json!({}), collider.clone())
        ]));
        let (fastest, highest) = extremes(&mut room, 40, |_| walk(1, 1.0));
        assert!(fastest < 7.5 && highest < 0.5 && room.at("a").y > 0.0, "{collider}: {fastest}, {highest}");
    }
}

#[test]
fn landing_on_a_crate_neither_buries_nor_launches_it() {
    for x in [0.0, 0.3, 0.6, 0.7, 0.8] {
        let mut room = room(json!([floor(), walker([x, 9.0, 0.0], 5.0), unit_crate("a", [0.0, 0.5, 0.0], json!({}))]));
        let (fastest, highest) = extremes(&mut room, 50, |_| walk(1, 0.0));
        assert!(fastest < 6.0 && highest < 0.9 && room.at("a").y > 0.45, "from {x}: {fastest}, {highest}");
    }
}

#[test]
fn a_crate_jammed_against_a_wall_stays_on_its_side_of_it() {
    for (size, speed) in [(1.0, 5.0), (0.4, 5.0), (1.0, 1.0), (0.6, 12.0)] {
        let wall = fixed("wall", [5.0, 0.0, 0.0], sheet(2, |u, v| [0.0, 9.0 * u, 9.0 * v]));
        let cargo = body("a", [2.0, size / 2.0, 0.0], json!({}), cuboid([size; 3]));
        let mut room = room(json!([floor(), wall, walker([0.0, 0.901, 0.0], speed), cargo]));
        let (fastest, highest) = extremes(&mut room, 140, |_| walk(1, 1.0));
        let x = room.at("a").x;
        assert!(
            fastest < 1.3 * speed + 1.0 && highest < size && x < 5.02 - size / 2.0,
            "{size} m at {speed}: {fastest}, {highest}, {x}"
        );
    }
}

#[test]
fn a_teleport_hits_nothing_on_the_way() {
    let mut room = room(json!([floor(), walker([0.0, 0.901, 0.0], 5.0), unit_crate("a", [2.0, 0.5, 0.0], json!({}))]));
    room.run(20);
    room.step(moved_to("hero", [3.0, 0.901, 0.0]));
    near(room.at("a").x, 2.0, 1e-4);
}

#[test]
fn a_character_stops_a_bullet() {
    let bullet = body("a", [-9.0, 1.0, 0.0], json!({"linearVelocity": [900, 0, 0]}), ball(0.02));
    let mut room = room(json!([floor(), walker([0.0, 0.901, 0.0], 5.0), bullet]));
    let hit = room.step(json!({})).events.iter().any(|event| [&event.a, &event.b].contains(&&"a".into()));
    assert!(hit && room.at("a").x < 0.0);
}
