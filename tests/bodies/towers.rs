//! Tall stacks of equal bodies.

use serde_json::{Value, json};

use crate::support::*;

fn tower(config: &Value, settings: &Value, cubes: u32, side: f64) -> Room {
    let cube = |i| body(&format!("{i}"), [0.0, side * (f64::from(i) + 0.5), 0.0], settings.clone(), cuboid([side; 3]));
    try_room(config.clone(), (0..cubes).map(cube).chain([floor()]).collect()).unwrap()
}

#[test]
fn a_tower_of_equal_cubes_stands_and_soon_sleeps() {
    let flat = json!({"lockTranslations": [false, false, true], "lockRotations": [true, true, false]});
    for (rate, gravity) in [(20, 9.81), (20, 20.0), (50, 9.81), (144, 9.81)] {
        let config = json!({"tickRateHz": rate, "gravity": [0, -gravity, 0]});
        for settings in [&json!({}), &flat] {
            for (side, cubes) in [0.3, 0.4, 0.5, 0.75, 1.0].into_iter().flat_map(|s| (4..=10).map(move |n| (s, n))) {
                let mut room = tower(&config, settings, cubes, side);
                let sleeps = (0..2 * rate).any(|_| room.step(json!({})).moved.ids.is_empty());
                assert!(sleeps, "{cubes} cubes of {side} m with {settings} in {config}");
                let top = room.at(&(cubes - 1).to_string());
                near(top.y, side * (f64::from(cubes) - 0.5), 0.02);
                near(libm::hypot(top.x, top.z), 0.0, 0.02);
            }
        }
    }
}

#[test]
fn a_tower_that_is_nudged_sleeps_again() {
    let mut room = tower(&json!({}), &json!({}), 8, 0.5);
    room.run(60);
    room.step(json!({"commands": [{"entity": "7", "impulse": [0.1, 0, 0]}]}));
    room.run_until_asleep(3.0);
    near(room.at("7").y, 3.75, 0.02);
}
