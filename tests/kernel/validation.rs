//! Bad input is refused with its path and its limit, and changes nothing.

use serde_json::{Value, json};
use twinstep::ErrorCode::{BudgetExceeded, InvalidArgument, Unsupported};
use twinstep::{Entity, ErrorCode, Kernel, RigidBody, TickInput};

use crate::common::*;

#[track_caller]
fn says(result: twinstep::Result<impl std::fmt::Debug>, code: ErrorCode, path: &str, words: &str) {
    let error = refused(result, code, path);
    assert!(error.detail().contains(words), "{error}");
}

/// An entity with these parts must be refused alike in a scene and in a tick.
#[track_caller]
fn bad_entity(parts: Value, code: ErrorCode, path: &str, words: &str) {
    let entities = json!([{"id": 1}, with(json!({"id": 2}), parts)]);
    says(read(json!({"entities": entities})).and_then(Kernel::new), code, &format!("entities[1].{path}"), words);
    let mut kernel = room([floor()]);
    let before = kernel.scene();
    says(kernel.attempt(json!({"set": entities, "remove": ["floor"]})), code, &format!("set[1].{path}"), words);
    assert_eq!(kernel.pending_scene(), before);
}

#[test]
fn an_unknown_name_suggests_the_nearest() {
    let cases = [
        (json!({"rigidbody": {}}), "rigidbody", "rigidBody"),
        (json!({"transform": {"postion": [0, 0, 0]}}), "transform.postion", "position"),
        (json!({"rigidBody": {"linear_damping": 1}}), "rigidBody.linear_damping", "linearDamping"),
        (json!({"rigidBody": {"bodyType": "Kinematic"}}), "rigidBody.bodyType", "kinematic"),
        (json!({"collider": {"shape": "capsul"}}), "collider.shape", "capsule"),
        (json!({"collider": {"shape": {"type": "sphere", "raduis": 1}}}), "collider.shape.raduis", "radius"),
        (json!({"joint": {"motor": {"maxforce": 1}}}), "joint.motor.maxforce", "maxForce"),
        (json!({"characterMovement": {"enableKCC": true}}), "characterMovement.enableKCC", "enableKcc"),
        (json!({"instanceSet": {"cellsize": [1, 1, 1]}}), "instanceSet.cellsize", "cellSize"),
    ];
    for (parts, path, name) in cases {
        bad_entity(parts, InvalidArgument, path, &format!("did you mean \"{name}\"?"));
    }
    let cases = [
        (json!({"comands": []}), "comands", "commands"),
        (json!({"config": {"tickRate": 60}}), "config.tickRate", "tickRateHz"),
        (json!({"commands": [{"entity": 1, "impluse": [0, 0, 0]}]}), "commands[0].impluse", "impulse"),
        (json!({"intents": [{"entity": 1, "sequenc": 1}]}), "intents[0].sequenc", "sequence"),
    ];
    for (tick, path, name) in cases {
        says(read::<TickInput>(tick), InvalidArgument, path, &format!("did you mean \"{name}\"?"));
    }
    bad_entity(json!({"zzz": 1}), InvalidArgument, "zzz", "expected one of: id, ");
}

#[test]
fn a_bad_value_is_named_with_its_limit() {
    let mesh = |vertices: Value, indices: Value| json!({"collider": {"shape": {"type": "mesh", "vertices": vertices, "indices": indices}}});
    let joint = |more| json!({"joint": with(json!({"type": "revolute", "bodyB": 1}), more)});
    let grid = |cells: Value| json!({"instanceSet": {"layout": "grid", "cellSize": [1, 1, 1], "cells": cells}});
    let cases = [
        (json!({"id": -1}), "id", "got -1"),
        (json!({"id": 1.5}), "id", "got 1.5"),
        (json!({"id": 1_u64 << 53}), "id", "9007199254740991"),
        (json!({"id": "x".repeat(1025)}), "id", "limit of 1024"),
        (json!({"id": 1}), "id", "listed twice"),
        (json!({"transform": {"position": [0, 1000001, 0]}}), "transform.position.y", "to 1000000, got 1000001"),
        (json!({"transform": {"position": [0, 0]}}), "transform.position", "a list of 2"),
        (json!({"transform": {"position": {"x": 0, "y": 0}}}), "transform.position.z", "required"),
        (json!({"transform": {"rotation": [0, 0, 0, 0]}}), "transform.rotation", "[0, 0, 0, 1]"),
        (json!({"transform": {"scale": [1, 0, 1]}}), "transform.scale.y", "got 0"),
        (json!({"rigidBody": {"mass": 0}}), "rigidBody.mass", "from 1e-6 to 1000000000000, got 0"),
        (json!({"rigidBody": {"mass": "2"}}), "rigidBody.mass", "the string \"2\""),
        (json!({"rigidBody": {"linearDamping": -1}}), "rigidBody.linearDamping", "got -1"),
        (json!({"rigidBody": {"lockRotations": [true]}}), "rigidBody.lockRotations", "3 booleans"),
        (json!({"collider": {}}), "collider.shape", "required"),
        (json!({"collider": {"shape": "mesh"}}), "collider.shape", "object form"),
        (json!({"collider": {"shape": "box", "size": [1, -1, 1]}}), "collider.size.y", "got -1"),
        (json!({"collider": {"shape": "box", "layers": "a"}}), "collider.layers", "the string"),
        (json!({"collider": {"shape": "sphere"}, "transform": {"scale": [1, 2, 1]}}), "transform.scale", "oval"),
        (mesh(json!([0, 0, 0, 1]), json!(null)), "collider.shape.vertices", "4"),
        (mesh(json!([0, 0, 0, 1, 0, 0, 0, 0, 1]), json!([0, 1, 3])), "collider.shape.indices[2]", "3"),
        (grid(json!([0, 0.5, 0])), "instanceSet.cells[1]", "0.5"),
        (grid(json!([0, 0])), "instanceSet.cells", "2"),
        (joint(json!({"bodyB": 2})), "joint.bodyB", "two bodies"),
        (joint(json!({"axis": [0, 0, 0]})), "joint.axis", "length 0"),
        (joint(json!({"limits": {"min": 1, "max": 0}})), "joint.limits.max", "from 1"),
        (joint(json!({"type": "rope"})), "joint.maxDistance", "required"),
        (json!({"characterMovement": {"maxSlopeDegrees": 91}}), "characterMovement.maxSlopeDegrees", "to 90"),
    ];
    for (parts, path, words) in cases {
        bad_entity(parts, InvalidArgument, path, words);
    }
}

#[test]
fn motors_and_limits_fail_closed_on_other_joints() {
    for kind in ["fixed", "spherical", "spring", "rope"] {
        for (field, value) in [("motor", json!({})), ("limits", json!({"min": 0, "max": 1}))] {
            let joint = json!({"joint": {"type": kind, "bodyB": 1, "maxDistance": 1, field: value}});
            bad_entity(joint, Unsupported, &format!("joint.{field}"), kind);
        }
    }
    bad_entity(json!({"joint": {"type": "gear", "bodyB": 1}}), InvalidArgument, "joint.type", "unknown value");
}

#[test]
fn numbers_that_json_cannot_hold_are_refused_too() {
    for (bad, shown) in [(f64::NAN, "NaN"), (f64::NEG_INFINITY, "-Infinity")] {
        let cases = [
            (Entity::new(1).position([0.0, 0.0, bad]), "set[0].transform.position.z"),
            (Entity::new(1).rotation([0.0, 0.0, 0.0, bad]), "set[0].transform.rotation.w"),
            (Entity::new(1).velocity([bad; 3]), "set[0].velocity.x"),
            (Entity::new(1).rigid_body(RigidBody::new().gravity_scale(bad)), "set[0].rigidBody.gravityScale"),
        ];
        for (entity, path) in cases {
            says(room([floor()]).step(&TickInput::new().set(entity)), InvalidArgument, path, shown);
        }
    }
}

#[test]
fn a_bad_config_is_refused_in_a_scene_and_in_a_tick() {
    let cases = [
        (json!({"tickRateHz": 1001}), InvalidArgument, "tickRateHz"),
        (json!({"gravity": [0, -2e6, 0]}), InvalidArgument, "gravity.y"),
        (json!({"solverIterations": 1.5}), InvalidArgument, "solverIterations"),
        (json!({"maxColliders": -1}), InvalidArgument, "maxColliders"),
        (json!({"historyTicks": 10001}), InvalidArgument, "historyTicks"),
        (json!({"tickRateHz": 1, "solverIterations": 256, "pgsIterations": 256}), BudgetExceeded, "solverIterations"),
    ];
    for (config, code, field) in cases {
        let (value, path) = (json!({"config": config}), format!("config.{field}"));
        refused(read(value.clone()).and_then(Kernel::new), code, &path);
        refused(room([floor()]).attempt(value), code, &path);
    }
}

#[test]
fn what_other_engines_users_write_is_taken() {
    let position = json!({"x": 1, "y": 2, "z": 3, "isVector3": true});
    let kernel =
        room([json!({"id": 1, "transform": {"position": position}, "rigidBody": {"bodyType": "static", "mass": 0}})]);
    assert_eq!(kernel.position(1).to_array(), [1.0, 2.0, 3.0]);
}

#[test]
fn bodies_and_colliders_have_budgets_of_a_thousand() {
    let kinds = [(json!({"rigidBody": {}}), "maxRigidBodies"), (json!({"collider": {"shape": "box"}}), "maxColliders")];
    for (parts, budget) in kinds {
        let entity = |id: u32| with(placed(id, [f64::from(id) * 2.0, 0.0, 0.0]), parts.clone());
        let many = |count| (0..count).map(entity).collect::<Vec<_>>();
        let words = format!("({budget}) are over the limit of 1000");
        says(Kernel::new(scene(json!({}), many(1001))), BudgetExceeded, "entities", &words);
        let mut kernel = room(many(1000));
        says(kernel.attempt(json!({"set": [entity(1000)]})), BudgetExceeded, "set", &words);
        says(kernel.attempt(json!({"config": {budget: 999}})), BudgetExceeded, "config", "limit of 999");
        // What counts is the room after the tick, under that tick's config.
        kernel.go(json!({"set": [entity(1000)], "remove": [0]}));
        kernel.go(json!({"set": [entity(1001)], "config": {budget: 1001}}));
        assert_eq!(kernel.scene().entities.len(), 1001);
    }
}

#[test]
fn a_character_is_a_body_and_an_instance_set_is_one_collider() {
    let grid = json!({"id": 1, "instanceSet": {"layout": "grid", "cellSize": [1, 1, 1], "cells": [0, 0, 0, 5, 0, 0]}});
    let hollow = json!({"id": 2, "collider": {"shape": "box", "collision": "none"}});
    let mut kernel = room_with(json!({"maxRigidBodies": 0, "maxColliders": 1}), [grid, hollow]);
    says(kernel.attempt(json!({"set": [hero(3, [9.0; 3])]})), BudgetExceeded, "set", "maxRigidBodies");
    says(kernel.attempt(json!({"set": [trigger(3, [9.0; 3], [1.0; 3])]})), BudgetExceeded, "set", "maxColliders");
}

#[test]
fn a_bad_edit_of_a_set_names_the_field_that_was_sent() {
    let mut kernel = room([
        json!({"id": "grid", "instanceSet": {"layout": "grid", "cellSize": [100, 1, 1], "cells": [0, 0, 0]}}),
        json!({"id": "free", "instanceSet": {"layout": "free", "instances": [{}]}}),
    ]);
    let huge = json!([{"position": [1e6, 1e6, 1e6], "scale": [2e6, 2e6, 2e6]}]);
    let cases = [
        ("grid", json!({"addCells": [0.5, 0, 0]}), "addCells[0]", "from -1000000 to 1000000, got 0.5"),
        ("grid", json!({"removeCells": [0, 3e9, 0]}), "removeCells[1]", "from -1000000 to 1000000"),
        ("grid", json!({"addCells": [1_000_001, 0, 0]}), "addCells", "within 1000000"),
        ("grid", json!({"addCells": [30_000, 0, 0]}), "addCells", "reaches"),
        ("grid", json!({"cells": [30_000, 0, 0], "addCells": [1, 0, 0]}), "cells", "reaches"),
        ("free", json!({"addInstances": huge}), "addInstances", "reaches"),
        ("free", json!({"instances": huge, "addInstances": [{}]}), "instances", "reaches"),
    ];
    for (id, edit, field, words) in cases {
        let refusal = kernel.attempt(json!({"set": [{"id": id, "instanceSet": edit}]}));
        says(refusal, InvalidArgument, &format!("set[0].instanceSet.{field}"), words);
    }
}
