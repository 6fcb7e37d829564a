//! Static bodies that the host moves a little.

use serde_json::json;

use crate::grounds::{grounds, shapes};
use crate::support::{body, cuboid, fixed, moved_to, near, room, unit_crate};

#[test]
fn a_load_follows_any_ground_that_is_raised_or_lowered() {
    for (kind, ground) in grounds() {
        for (shape, collider) in shapes(0.5) {
            let level = ground["transform"]["position"][1].as_f64().unwrap();
            let mut room = room(json!([ground, body("b", [0.3, 0.25, 0.4], json!({"lockRotations": true}), collider)]));
            // It is asleep before the first three moves, and awake before the last.
            for (ticks, height) in [(30, 0.045), (30, 0.04), (30, 0.0), (6, -0.015)] {
                room.run(ticks - 6);
                room.step(moved_to("ground", [0.0, level + height, 0.0]));
                room.run(6);
                let off = room.at("b").y - 0.25 - height;
                assert!(off.abs() < 0.002, "a {shape} is {off} m off a {kind} at {height}");
            }
        }
    }
}

#[test]
fn a_crate_leans_with_a_table_that_is_tilted_a_little() {
    let table = fixed("table", [0.0, -0.1, 0.0], cuboid([1.2, 0.2, 1.2]));
    let mut room = room(json!([table, unit_crate("b", [0.0, 0.5, 0.0], json!({}))]));
    room.run(30);
    room.step(json!({"set": [{"id": "table", "transform": {"rotation": [0, 0, libm::sin(0.015), libm::cos(0.015)]}}]}));
    room.run(60);
    near(room.rotation("b").z, 0.015, 0.001);
}

#[test]
fn a_small_cube_falls_off_a_shelf_that_is_drawn_back() {
    let shelf = fixed("shelf", [-0.5, -0.1, 0.0], cuboid([1.0, 0.2, 1.0]));
    let mut room = room(json!([shelf, body("b", [-0.01, 0.01, 0.0], json!({}), cuboid([0.02; 3]))]));
    room.run(30);
    room.step(moved_to("shelf", [-0.54, -0.1, 0.0]));
    room.run(19);
    near(room.at("b").y, -9.81 / 2.0, 0.1);
}
