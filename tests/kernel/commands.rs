//! Forces, impulses, launches, teleports and resets.

use serde_json::{Value, json};
use twinstep::Kernel;

use crate::common::*;

/// A weightless plank of 2 kg at (0, 10, 0), some ticks after these commands.
fn after(commands: Value) -> Kernel {
    let plank = json!({"rigidBody": {"mass": 2}, "collider": {"size": [8, 0.1, 1]}});
    let commands: Vec<_> = commands.as_array().unwrap().iter().map(|c| with(c.clone(), json!({"entity": 1}))).collect();
    let mut kernel = weightless([(); 0]);
    kernel.go(json!({"set": [with(cube(1, [0.0, 10.0, 0.0]), plank)], "commands": commands}));
    kernel.run(3);
    kernel
}

#[track_caller]
fn gives(commands: Value, linear: [f64; 3], angular: [f64; 3]) {
    let kernel = after(commands);
    close(kernel.linear(1), linear, 1e-3);
    close(kernel.angular(1), angular, 1e-3);
}

#[test]
fn mass_and_inertia_are_one_scalar_from_the_tick_of_creation() {
    gives(json!([{"impulse": [2, 4, 6]}]), [1.0, 2.0, 3.0], [0.0; 3]);
    gives(json!([{"torqueImpulse": [2, 4, 6]}]), [0.0; 3], [1.0, 2.0, 3.0]);
    gives(json!([{"torque": [40, 80, 120]}]), [0.0; 3], [1.0, 2.0, 3.0]);
}

#[test]
fn a_force_acts_for_all_of_its_tick_and_no_longer() {
    gives(json!([{"force": [40, 0, 0]}, {"force": [40, 40, 0]}]), [2.0, 1.0, 0.0], [0.0; 3]);
    gives(json!([{"force": [0, 0, 40], "applyAtPoint": [3, 10, 0]}]), [0.0, 0.0, 1.0], [0.0, -3.0, 0.0]);
}

#[test]
fn a_point_belongs_to_its_own_command_and_counts_from_after_a_teleport() {
    let off_centre = json!({"impulse": [0, 0, 2], "applyAtPoint": [1, 10, 0]});
    gives(json!([off_centre, {"impulse": [0, 0, 2]}]), [0.0, 0.0, 2.0], [0.0, -1.0, 0.0]);
    gives(json!([with(off_centre, json!({"teleport": {"position": [3, 10, 0]}}))]), [0.0, 0.0, 1.0], [0.0, 2.0, 0.0]);
}

#[test]
fn one_command_resets_then_launches_then_pushes_and_several_go_in_order() {
    let all = json!({"impulse": [2, 0, 0], "force": [40, 0, 0], "torque": [40, 0, 0], "torqueImpulse": [2, 0, 0]});
    gives(json!([all, {"reset": true}]), [0.0; 3], [0.0; 3]);
    gives(
        json!([all, with(all.clone(), json!({"reset": true, "launch": [0, 7, 0]}))]),
        [2.0, 7.0, 0.0],
        [2.0, 0.0, 0.0],
    );
    gives(json!([all, {"launch": [0, 7, 0]}]), [1.0, 7.0, 0.0], [2.0, 0.0, 0.0]);
}

#[test]
fn a_teleport_keeps_the_velocity_and_whatever_it_does_not_name() {
    let kernel = after(json!([{"launch": [5, 0, 0]}, {"teleport": {"rotation": [0, 2, 0, 0]}}]));
    close(kernel.position(1), [1.0, 10.0, 0.0], 1e-5);
    assert_eq!(kernel.get(1).unwrap().transform.rotation.to_array(), [0.0, 1.0, 0.0, 0.0]);
}

#[test]
fn a_teleport_moves_anything_and_sweeps_nothing() {
    let start = [0.0; 3];
    for entity in [placed(1, start), block(1, start, [1.0; 3]), kinematic(cube(1, start)), cube(1, start)] {
        let mut kernel = weightless([entity, cube(2, [2.0, 0.0, 0.0])]);
        kernel.run(1);
        let output = kernel.go(json!({"commands": [{"entity": 1, "teleport": {"position": [4.1, 0, 0]}}]}));
        assert_eq!((output.moved.ids, output.moved.positions), (vec![1.into()], vec![4.1, 0.0, 0.0]));
        assert_eq!((output.moved.linear_velocities, output.events), (vec![0.0; 3], vec![]));
    }
}

#[test]
fn commands_wake_a_sleeper() {
    let mut asleep = room([floor(), cube(1, [0.0, 0.5, 0.0])]);
    assert!(asleep.run(60)[59].moved.ids.is_empty());
    let commands =
        json!({"force": [0, 99, 0], "impulse": [0, 5, 0], "launch": [0, 5, 0], "teleport": {"position": [0, 3, 0]}});
    for (field, value) in commands.as_object().unwrap() {
        let mut kernel = asleep.fork();
        kernel.go(json!({"commands": [{"entity": 1, field: value}]}));
        assert!(kernel.position(1).y > 0.55 && kernel.linear(1).y != 0.0, "{field}");
    }
}

#[test]
fn a_launch_goes_to_the_velocity_lane_where_there_is_one() {
    let drone = json!({"id": 2, "velocity": [0, 0, 0]});
    let mut kernel = room([floor(), hero(1, [0.0, STAND, 0.0]), drone, cube(3, [9.0; 3])]);
    kernel.run(2);
    let output = kernel.go(json!({"commands": ([3, 2, 1].map(|id| json!({"entity": id, "launch": [0, 9, 0]})))}));
    let effect =
        |id| json!({"type": "RuntimeCharacterLaunched", "entity": id, "velocity": {"x": 0.0, "y": 9.0, "z": 0.0}});
    assert_eq!(json!(output.effects), json!([effect(1), effect(2)]));
    near(kernel.position(1).y, STAND + (9.0 - 1.0) * 0.05, 1e-9);
    assert_eq!((kernel.get(2).unwrap().velocity.unwrap().y, kernel.position(2).y), (9.0, 0.0));
    near(kernel.linear(3).y, 9.0 - 9.81 * 0.05, 1e-4);
    let output = kernel.go(json!({"commands": [{"entity": 2, "reset": true}]}));
    assert_eq!((kernel.get(2).unwrap().velocity.unwrap().y, output.effects), (0.0, vec![]));
}

#[test]
fn a_command_that_has_nothing_to_push_is_a_correction() {
    let mut kernel =
        weightless([block(1, [0.0; 3], [1.0; 3]), hero(2, [5.0; 3]), cube(3, [9.0; 3]), cube(4, [-9.0; 3])]);
    let commands = [9, 4, 3, 2, 1].map(|id| json!({"entity": id, "impulse": [1, 0, 0]}));
    let output = kernel.go(json!({"remove": [3], "commands": commands}));
    let expected =
        ["command_requires_dynamic_body 1", "command_requires_dynamic_body 2", "entity_missing 3", "entity_missing 9"];
    assert_eq!(corrections(&output), expected);
    assert_eq!(kernel.linear(4).x, 1.0);
}

#[test]
fn a_body_that_would_leave_the_range_is_stopped_and_the_scene_stays_valid() {
    let mote = with(cube(1, [0.0; 3]), json!({"rigidBody": {"mass": 1e-6}}));
    let cases = [
        (mote.clone(), json!({"entity": 1, "impulse": [1e5, 0, 0]})),
        (mote.clone(), json!({"entity": 1, "force": [1e6, 0, 0]})),
        (mote, json!({"entity": 1, "torque": [1e6, 0, 0]})),
        (cube(1, [999_990.0, 0.0, 0.0]), json!({"entity": 1, "launch": [1000, 0, 0]})),
    ];
    for (entity, command) in cases {
        let mut kernel = weightless([entity, shot(2, [0.0, 9.0, 0.0], [0.0, 1.0, 0.0])]);
        kernel.run(1);
        assert_eq!(corrections(&kernel.go(json!({"commands": [command]}))), ["body_out_of_range 1"], "{command}");
        kernel.run(2);
        assert_eq!([kernel.linear(1).length(), kernel.angular(1).length(), kernel.linear(2).y], [0.0, 0.0, 1.0]);
        assert_eq!(Kernel::new(stored(&kernel.scene())).unwrap().state_hash(), kernel.state_hash());
    }
}
