//! Characters that have a mass, among bodies and each other.

use serde_json::{Value, json};
use twinstep::{Kernel, TickOutput};

use crate::common::*;

const START: [f64; 3] = [0.0, STAND, 0.0];
const GRAVITY: f64 = 9.81;

/// Each tick rate with each shape, as a room with a floor, a player at `start` and these entities.
fn rooms(start: [f64; 3], entities: &[Value]) -> impl Iterator<Item = Kernel> {
    [(20, "capsule"), (60, "capsule"), (20, "box"), (60, "box")].into_iter().map(move |(hz, shape)| {
        println!("{hz} Hz, {shape}");
        let hero = with(player("hero", start), json!({"characterMovement": {"shape": shape}}));
        room_with(json!({"tickRateHz": hz, "inertia": "shape"}), [&[floor(), hero], entities].concat())
    })
}

/// Holds the stick along x for a time.
fn walk(kernel: &mut Kernel, x: f64, seconds: f64) -> Vec<TickOutput> {
    let input = json!({"intents": [{"entity": "hero", "move": {"x": x, "z": 0}}]});
    (0..(seconds * kernel.config().tick_rate_hz).round() as u32).map(|_| kernel.go(input.clone())).collect()
}

fn weighing(body: Value, mass: f64) -> Value {
    with(body, json!({"rigidBody": {"mass": mass}}))
}

fn ball(position: [f64; 3], radius: f64, mass: f64, speed: f64) -> Value {
    with(weighing(shot("ball", position, [speed, 0.0, 0.0]), mass), json!({"collider": {"shape": {"radius": radius}}}))
}

#[test]
fn it_stands_still_on_a_crate_of_any_mass_and_names_it() {
    for mass in [0.2, 20.0, 5000.0] {
        for mut kernel in rooms([0.2, 2.5, 0.1], &[weighing(cube("crate", [0.0, 0.5, 0.0]), mass)]) {
            let last = walk(&mut kernel, 0.0, 4.0).pop().unwrap();
            assert_eq!(last.characters[0].ground.as_ref().unwrap().entity, "crate".into());
            close(kernel.position("hero"), [0.2, 1.0 + STAND, 0.1], 0.02);
            close(kernel.position("crate"), [0.0, 0.5, 0.0], 0.02);
        }
    }
}

#[test]
fn it_accelerates_a_crate_by_its_force_less_friction_and_touches_it_throughout() {
    for mass in [20.0, 90.0, 130.0, 1e4] {
        for mut kernel in rooms(START, &[weighing(cube("crate", [0.851, 0.5, 0.0]), mass)]) {
            let outputs = walk(&mut kernel, 1.0, 2.0);
            let expected = (2.0 * (600.0 / mass - 0.5 * GRAVITY)).clamp(0.0, 5.0);
            near(kernel.linear("crate").x, expected, 0.01 + 0.1 * expected);
            near(kernel.position("crate").x - kernel.position("hero").x, 0.851, 0.02);
            let with_crate =
                events(&outputs).into_iter().filter(|event| event.contains("crate") && event.contains("hero"));
            assert_eq!(with_crate.count(), 1);
        }
    }
}

#[test]
fn it_squeezes_nothing_through_a_wall() {
    let wall = block("wall", [3.05, 1.0, 0.0], [0.1, 2.0, 9.0]);
    for body in [
        weighing(cube("ball", [1.5, 0.5, 0.0]), 0.5),
        weighing(cube("ball", [1.5, 0.5, 0.0]), 30.0),
        ball([1.5, 0.5, 0.0], 0.5, 1.0, 0.0),
    ] {
        for mut kernel in rooms(START, &[wall.clone(), body]) {
            let outputs = walk(&mut kernel, 1.0, 3.0);
            let fastest = outputs
                .iter()
                .flat_map(|it| it.moved.rows())
                .map(|row| row.linear_velocity.length())
                .fold(0.0, f64::max);
            assert!(fastest < 6.0 && kernel.position("ball").x < 2.52, "{fastest} {:?}", kernel.position("ball"));
        }
    }
}

#[test]
fn a_blow_shares_momentum_by_mass_and_is_reported_once() {
    for (mass, start) in [(4.0, -2.03), (80.0, -2.0), (80.0, -2.11), (80.0, -2.27), (5000.0, -2.2)] {
        let flying = with(
            ball([start, 0.9, 0.0], 0.4, mass, 10.0),
            json!({"rigidBody": {"gravityScale": 0}, "collider": {"impactSpeed": 1}}),
        );
        for mut kernel in rooms(START, &[flying]) {
            kernel.go(json!({"set": [{"id": "hero", "characterMovement": {"deceleration": 0}}]}));
            let outputs = walk(&mut kernel, 0.0, 0.6);
            let common = 10.0 * mass / (mass + 80.0);
            near(outputs[outputs.len() - 1].characters[0].state.velocity.x, common, 0.05 * common);
            near(kernel.linear("ball").x, common, 0.05 * common);
            let impacts = Vec::from_iter(outputs.iter().flat_map(|output| &output.impacts));
            assert_eq!(impacts.len(), 1, "{impacts:?}");
            near(impacts[0].speed, 10.0, 0.5);
        }
    }
}

#[test]
fn a_boulder_pins_it_to_a_wall_and_never_through_it_nor_strikes_through_one() {
    for (wall, end) in [(1.05, 0.65), (-0.55, 0.0)] {
        for mut kernel in
            rooms(START, &[block("wall", [wall, 1.5, 0.0], [0.1, 3.0, 9.0]), ball([-6.0, 1.0, 0.0], 1.0, 5000.0, 20.0)])
        {
            let outputs = walk(&mut kernel, 0.0, 2.0);
            assert!(outputs.iter().all(|output| output.characters[0].state.position.x < end + 1e-9));
            close(kernel.position("hero"), [end, STAND, 0.0], 0.02);
        }
    }
}

#[test]
fn it_rides_a_sliding_raft_and_keeps_its_speed_in_a_jump() {
    let raft = json!({"rigidBody": {"mass": 500, "linearVelocity": [3, 0, 0]}, "collider": {"friction": 0, "frictionCombine": "min"}});
    for mut kernel in rooms([0.0, 0.4 + STAND, 0.0], &[with(block("raft", [0.0, 0.2, 0.0], [3.0, 0.4, 3.0]), raft)]) {
        walk(&mut kernel, 0.0, 1.0);
        kernel.go(json!({"intents": [{"entity": "hero", "lift": true}]}));
        walk(&mut kernel, 0.0, 2.0);
        assert!(kernel.position("raft").x > 8.5);
        close(kernel.position("hero") - kernel.position("raft"), [0.0, 0.2 + STAND, 0.0], 0.16);
    }
}

#[test]
fn a_see_saw_goes_down_on_the_heavier_side() {
    let hinge = json!({"type": "revolute", "bodyA": "floor", "bodyB": "plank", "anchorA": [0, 0.9, 0], "axis": [0, 0, 1], "contactsEnabled": true});
    let plank = with(weighing(block("plank", [0.0, 0.4, 0.0], [6.0, 0.2, 2.0]), 40.0), json!({"joint": hinge}));
    for (mass, side) in [(60.0, -1.0), (100.0, 1.0)] {
        for mut kernel in
            rooms([2.0, 0.5 + STAND, 0.0], &[plank.clone(), weighing(cube("crate", [-2.0, 1.0, 0.0]), mass)])
        {
            let outputs = walk(&mut kernel, 0.0, 4.0);
            assert!(outputs.iter().all(|output| output.characters[0].state.on_floor));
            near(kernel.position("hero").y, 0.5 + STAND + side * 0.2, 0.05);
        }
    }
}

#[test]
fn it_kicks_a_football_and_steps_onto_a_pallet() {
    for mut kernel in rooms(START, &[ball([1.5, 0.11, 0.0], 0.11, 0.45, 0.0)]) {
        let outputs = walk(&mut kernel, 1.0, 1.0);
        assert!(outputs.iter().all(|output| output.characters[0].state.position.y < STAND + 0.01));
        assert!(kernel.position("hero").x > 4.0 && kernel.linear("ball").length() < 8.0);
    }
    for mut kernel in rooms(START, &[weighing(block("pallet", [3.0, 0.1, 0.0], [3.0, 0.2, 2.0]), 25.0)]) {
        walk(&mut kernel, 1.0, 0.65);
        let ahead = 2.5 / kernel.config().tick_rate_hz;
        close(kernel.position("hero"), [3.0 + ahead, 0.2 + STAND, 0.0], 0.1);
        near(kernel.position("pallet").x, 3.0, 0.05);
    }
}

#[test]
fn it_shoves_another_by_their_masses_and_not_into_a_wall() {
    let other = |mass: f64| with(player("other", [0.701, STAND, 0.0]), json!({"characterMovement": {"mass": mass}}));
    for (mass, speed) in [(80.0, 1.875), (800.0, 0.1875)] {
        for mut kernel in rooms(START, &[other(mass), block("wall", [4.05, 1.0, 0.0], [0.1, 2.0, 9.0])]) {
            walk(&mut kernel, 1.0, 1.0);
            let moved = kernel.position("other").x - 0.701;
            assert!(0.9 * speed < moved && moved < 1.001 * speed, "{moved}");
            walk(&mut kernel, 1.0, 2.0);
            assert!(
                kernel.position("other").x < 3.65 && kernel.position("other").x - kernel.position("hero").x > 0.699
            );
        }
    }
}

#[test]
fn a_light_ball_carries_nobody_off() {
    for mut kernel in rooms([0.0, 2.3, 0.0], &[ball([0.05, 0.11, 0.0], 0.11, 0.43, 0.0)]) {
        walk(&mut kernel, 0.0, 3.0);
        assert!(kernel.position("hero").x.abs() < 0.5, "{:?}", kernel.position("hero"));
    }
    let wall = block("wall", [3.05, 2.0, 0.0], [0.1, 4.0, 20.0]);
    for mut kernel in rooms(START, &[wall, ball([2.2, 0.35, 0.0], 0.35, 1.0, 0.0)]) {
        walk(&mut kernel, 1.0, 3.0);
        assert!(kernel.position("hero").x > 1.8, "{:?}", kernel.position("hero"));
    }
}

#[test]
fn bunched_input_pushes_as_far() {
    for bunch in [2, 3] {
        for mut kernel in rooms(START, &[weighing(cube("crate", [0.851, 0.5, 0.0]), 70.0)]) {
            let intents = vec![json!({"entity": "hero", "move": {"x": 1, "z": 0}}); bunch];
            for tick in 0..(1.2 * kernel.config().tick_rate_hz) as usize {
                kernel.go(json!({"intents": intents[..if tick % bunch == 0 { bunch } else { 0 }]}));
            }
            let expected = 0.5 * (600.0 / 70.0 - 0.5 * GRAVITY) * 1.2 * 1.2;
            near(kernel.position("crate").x - 0.851, expected, 0.4 * expected);
        }
    }
}
