//! Light bodies under heavy ones.

use serde_json::{Value, json};
use twinstep::{Kernel, LoadMode};

use crate::support::*;

/// Links of 1 kg, `step` apart, that end in the body "end". A rope joins their centres, and any other joint their ends.
fn chain(joint_type: &str, links: u32, step: [f64; 3], end_mass: f64) -> Value {
    let name = |i: u32| if i == links { "end".into() } else { i.to_string() };
    let post = json!({"id": "0", "rigidBody": {"bodyType": "static"}});
    let link = |i: u32| {
        let mass = if i == links { end_mass } else { 1.0 };
        let mut link = body(&name(i), step.map(|c| c * f64::from(i)), json!({"mass": mass}), Value::Null);
        link["joint"] = if joint_type == "rope" {
            json!({"type": "rope", "bodyB": name(i - 1), "maxDistance": twinstep::Vec3::from(step).length()})
        } else {
            json!({"type": joint_type, "bodyB": name(i - 1), "axis": [0, 0, 1], "anchorA": step.map(|c| -c)})
        };
        link
    };
    (1..=links).map(link).chain([post]).collect()
}

/// The furthest that the end of a chain gets from its post.
fn longest_reach(room: &mut Room, ticks: usize) -> f64 {
    let reach = |_| {
        room.run(1);
        room.at("end").length()
    };
    (0..ticks).map(reach).fold(0.0, f64::max)
}

fn is_at_rest(room: &mut Room) -> bool {
    room.run(1)[0].moved.ids.is_empty()
}

/// Cubes on one another, of which the top one, "top", falls from `gap` above its place.
fn stack(masses: &[f64], side: f64, gap: f64) -> Vec<Value> {
    let cube = |(i, mass): (usize, &f64)| {
        let (id, lift) = if i + 1 == masses.len() { ("top".into(), gap) } else { (format!("under{i}"), 0.0) };
        body(&id, [0.0, (i as f64 + 0.5) * side + lift, 0.0], json!({"mass": mass}), cuboid([side; 3]))
    };
    masses.iter().enumerate().map(cube).collect()
}

fn on(ground: Value, mut bodies: Vec<Value>) -> Value {
    bodies.push(ground);
    bodies.into()
}

#[test]
fn a_hanging_chain_keeps_its_length_and_rests() {
    for joint_type in ["rope", "spherical", "revolute", "fixed"] {
        for mass in [8.0, 30.0, 100.0] {
            let mut room = room(chain(joint_type, 10, [0.0, -0.5, 0.0], mass));
            near(longest_reach(&mut room, 40), 5.0, 0.02);
            assert!(is_at_rest(&mut room), "{mass} kg on {joint_type} joints");
        }
    }
}

#[test]
fn a_swinging_chain_keeps_its_length() {
    for joint_type in ["rope", "spherical", "revolute"] {
        for link in [0.1, 0.5] {
            let mut room = room(chain(joint_type, 10, [link, 0.0, 0.0], 100.0));
            near(longest_reach(&mut room, 50) / (10.0 * link), 1.0, 0.03);
        }
    }
}

#[test]
fn a_rope_holds_in_any_configuration() {
    let configs = [
        json!({"tickRateHz": 128}),
        json!({"maxSubstepDtSeconds": 0.05}),
        json!({"solverIterations": 1}),
        json!({"solverIterations": 16}),
        json!({"gravity": [0, -50, 0]}),
    ];
    for config in configs {
        let mut room = try_room(config, chain("rope", 10, [0.0, -0.5, 0.0], 100.0)).unwrap();
        near(longest_reach(&mut room, 40), 5.0, 0.05);
    }
}

#[test]
fn a_long_rope_bears_its_own_weight() {
    let mut room = room(chain("rope", 100, [0.0, -0.2, 0.0], 1.0));
    room.run(40);
    near(room.at("end").y, -20.0, 0.1);
}

#[test]
fn a_rope_holds_an_end_that_becomes_heavy() {
    let mut room = room(chain("rope", 10, [0.0, -0.5, 0.0], 1.0));
    room.run(40);
    room.step(json!({"set": [{"id": "end", "rigidBody": {"mass": 100}}]}));
    near(longest_reach(&mut room, 40), 5.0, 0.05);
}

#[test]
fn a_heavy_cube_that_falls_on_light_ones_stays_on_them_and_rests() {
    let stacks: [&[f64]; 6] =
        [&[1.0, 3.0], &[1.0, 20.0], &[1.0, 100.0], &[0.01, 1.0], &[1.0, 1.0, 1.0, 100.0], &[1.0, 5.0, 25.0, 100.0]];
    for ground in [floor(), fixed("floor", [0.0; 3], sheet(6, |u, v| [u, 0.0, v]))] {
        for masses in stacks {
            for side in [0.3, 1.0] {
                let mut room = room(on(ground.clone(), stack(masses, side, 1.0)));
                room.run(80);
                near(room.at("top").y, (masses.len() as f64 - 0.5) * side, 0.025);
                assert!(is_at_rest(&mut room), "{masses:?} kg, {side} m");
            }
        }
    }
}

#[test]
fn a_heavy_cube_does_not_push_a_light_one_into_a_wall() {
    let wall = fixed("wall", [2.0, 1.0, 0.0], cuboid([1.0, 2.0, 4.0]));
    let light = unit_crate("light", [1.0, 0.5, 0.0], json!({}));
    let mut room = room(json!([floor(), wall, light, unit_crate("heavy", [0.0, 0.5, 0.0], json!({"mass": 100}))]));
    for _ in 0..40 {
        room.step(json!({"commands": [{"entity": "heavy", "force": [2000, 0, 0]}]}));
        near(room.at("heavy").x, 0.0, 0.02);
    }
    near(room.velocity("heavy").length(), 0.0, 0.01);
}

#[test]
fn a_load_on_a_lift_does_not_disturb_its_other_riders() {
    let mut bodies = stack(&[1.0, 100.0], 1.0, 0.0);
    bodies.push(unit_crate("rider", [3.0, 0.5, 0.0], json!({})));
    let mut room = room(on(kinematic("lift", [0.0, -0.5, 0.0], cuboid([10.0, 1.0, 4.0])), bodies));
    let mut height = 0.0;
    for tick in 0..40 {
        height += f64::from(tick.min(10)) / 100.0;
        room.step(moved_to("lift", [0.0, height - 0.5, 0.0]));
        near(room.at("rider").y - height, 0.5, 0.005);
        near(room.at("top").y - height, 1.5, 0.02);
    }
}

#[test]
fn a_save_under_load_is_exact() {
    let mut entities = chain("rope", 10, [0.5, 0.0, 0.0], 100.0).as_array().unwrap().clone();
    entities.extend(stack(&[1.0, 50.0], 1.0, 0.5));
    entities.push(fixed("table", [0.0, -0.5, 0.0], cuboid([3.0, 1.0, 3.0])));
    let mut room = room(entities.into());
    for _ in 0..8 {
        let mut loaded = Room(Kernel::load(&room.0.save().unwrap(), LoadMode::Exact).unwrap());
        room.run(7);
        loaded.run(7);
        assert_eq!(loaded.0.state_hash(), room.0.state_hash());
    }
}
