//! Scenes, ids, the state hash and the order of lists.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use twinstep::{ErrorCode, Id, Kernel};

use crate::common::play::{Dice, seeds};
use crate::common::*;

#[test]
fn scenes_survive_json_exactly() {
    for seed in seeds(15) {
        let mut dice = Dice::new(seed);
        let mut kernel = room(dice.entities());
        for _ in 0..30 {
            kernel.go(dice.tick(&kernel));
            let rebuilt = Kernel::new(stored(&kernel.scene())).unwrap();
            let text = serde_json::to_string(&kernel.scene()).unwrap();
            assert_eq!(serde_json::to_string(&rebuilt.scene()).unwrap(), text, "seed {seed}");
            assert_eq!(rebuilt.state_hash(), kernel.state_hash(), "seed {seed}");
            assert!(!["-0.0,", "-0.0}", "-0.0]"].iter().any(|zero| text.contains(zero)), "seed {seed}");
        }
    }
}

#[test]
fn poses_that_the_host_set_stay_in_f64() {
    let at = [0.1, 1_234.567_890_123, -0.0];
    let mut kernel = weightless([block(1, at, [1.0; 3]), kinematic(placed(2, at)), cube(3, [0.1, 0.2, 0.3])]);
    kernel.run(5);
    assert_eq!([1, 2, 3].map(|id| kernel.position(id).to_array()), [at, at, [0.1, 0.2, 0.3]]);
}

#[test]
fn derived_defaults_stay_absent_and_keep_following() {
    let mut kernel = room([cube(1, [0.0; 3]), hero(2, [9.0; 3])]);
    kernel.run(1);
    let text = json!(kernel.scene()).to_string();
    for derived in ["ccdEnabled", "collidesWith", "radius", "halfHeight", "historyTicks", "sleep"] {
        assert!(!text.contains(derived), "{derived}");
    }
    kernel.go(json!({"set": [{"id": 2, "collider": {"shape": "capsule", "size": [2, 5, 2]}}]}));
    let params = twinstep::derive_movement_params(&kernel.get(2).unwrap()).unwrap();
    assert_eq!((params.radius, params.half_height), (1.0, 1.5));
}

/// The JSON pointer of every number, string and boolean in `value`.
fn leaves(value: &Value, path: &str) -> Vec<String> {
    match value {
        Value::Object(fields) => fields.iter().flat_map(|(name, v)| leaves(v, &format!("{path}/{name}"))).collect(),
        Value::Array(items) => items.iter().zip(0..).flat_map(|(v, i)| leaves(v, &format!("{path}/{i}"))).collect(),
        _ => vec![path.into()],
    }
}

#[test]
fn the_hash_covers_every_value_in_the_scene() {
    let motor = json!({"targetVelocity": 1, "targetPosition": 1, "stiffness": 1, "damping": 1, "maxForce": 1});
    let joint = json!({
        "type": "revolute", "bodyA": 0, "bodyB": 1, "limits": {"min": 0, "max": 2}, "motor": motor,
        "restLength": 1, "stiffness": 1, "damping": 1, "maxDistance": 1,
    });
    let shaped = |id: u32, shape: Value| json!({"id": id * 10, "collider": {"shape": shape}});
    let more = [
        json!({"id": "hinge", "joint": joint, "rigidBody": {"ccdEnabled": true, "lockRotations": [true, false, false]}}),
        with(
            hero("hero", [9.0, STAND, 0.0]),
            json!({"characterMovement": {"lastSequence": 4, "radius": 1, "halfHeight": 1}}),
        ),
        json!({"id": "drone", "velocity": [1, 2, 3], "collider": {"shape": "box", "layers": ["a"], "collidesWith": ["b"]}}),
        json!({"id": "grid", "instanceSet": {"layout": "grid", "cellSize": [1, 1, 1], "cells": [70, 0, 0]}}),
        json!({"id": "free", "instanceSet": {"layout": "free", "instances": [{"position": [80, 0, 0]}]}}),
        shaped(1, json!({"type": "mesh", "vertices": [0, 0, 0, 4, 0, 0, 0, 0, 4, 9, 9, 9], "indices": [0, 1, 2]})),
        shaped(2, json!({"type": "box", "halfExtents": [1, 1, 1]})),
        shaped(3, json!({"type": "capsule", "radius": 1, "halfHeight": 1})),
    ];
    let mut kernel = room_with(json!({"historyTicks": 4}), [&pile(2)[..], &more].concat());
    kernel.run(4);
    let scene = json!(kernel.scene());
    let (mut scenes, mut hashes) = (BTreeSet::from([scene.to_string()]), BTreeSet::from([kernel.state_hash()]));
    let words = ["other", "sphere", "kinematic", "trigger", "exact", "all", "prismatic", "disc"];
    for path in leaves(&scene, "") {
        let others = match scene.pointer(&path).unwrap() {
            Value::Bool(flag) => vec![json!(!flag)],
            Value::Number(n) => vec![n.as_u64().map_or_else(|| json!(n.as_f64().unwrap() + 1e-9), |n| json!(n + 1))],
            _ => words.map(Value::from).to_vec(),
        };
        for other in others {
            let mut changed = scene.clone();
            *changed.pointer_mut(&path).unwrap() = other;
            if let Ok(kernel) = read(changed).and_then(Kernel::new) {
                assert_eq!(
                    scenes.insert(json!(kernel.scene()).to_string()),
                    hashes.insert(kernel.state_hash()),
                    "{path}"
                );
            }
        }
    }
    assert!(hashes.len() > 350, "{}", hashes.len());
}

#[test]
fn the_hash_covers_nothing_else() {
    let mut kernel = room([floor(), cube(1, [0.0, 0.5, 0.0]), hero(2, [5.0, STAND, 0.0])]);
    kernel.go(json!({"intents": [{"entity": 2, "sequence": 77}], "set": [cube(3, [9.0; 3])]}));
    kernel.go(json!({"remove": [3]}));
    kernel.run(60);
    let fresh = Kernel::new(kernel.scene()).unwrap().state_hash();
    kernel.begin(json!({"remove": [1]}));
    assert_eq!((kernel.state_hash(), fresh.len()), (fresh, 64));
}

#[test]
fn the_order_of_any_list_changes_nothing() {
    for seed in seeds(15) {
        let mut dice = Dice::new(seed);
        let mut entities = dice.entities();
        let mut kernel = room(&entities);
        dice.shuffle(&mut entities);
        let mut shuffled = room(&entities);
        for _ in 0..40 {
            let mut tick = input(dice.tick(&kernel));
            let output = kernel.prepare(kernel.tick() + 1, &tick).unwrap();
            dice.shuffle(&mut tick.set);
            dice.shuffle(&mut tick.remove);
            // One entity's commands and intents keep their order, which has a meaning.
            let salt = u64::from(dice.below(u32::MAX));
            tick.commands.sort_by_key(|command| command.entity.key() ^ salt);
            tick.intents.sort_by_key(|intent| intent.entity.key() ^ salt);
            assert_eq!(shuffled.prepare(output.tick, &tick).unwrap(), output, "seed {seed}");
            assert_eq!(shuffled.pending_changes(), kernel.pending_changes(), "seed {seed}");
            kernel.commit().and(shuffled.commit()).unwrap();
            assert!(output.moved.ids.is_sorted() && output.characters.is_sorted_by_key(|c| c.entity.key()));
            assert!(output.corrections.is_sorted_by_key(|c| c.entity.key()));
        }
        assert_eq!(kernel.state_hash(), shuffled.state_hash(), "seed {seed}");
    }
}

#[test]
fn ids_are_the_hosts_own_and_sort_by_their_key() {
    let ids = json!([7, "7", "", 0, 9_007_199_254_740_991_u64, "żółw 🐢", "__proto__"]);
    let kernel = room(ids.as_array().unwrap().iter().map(|id| json!({"id": id})).collect::<Vec<_>>());
    let mut expected: Vec<Id> = read(ids).unwrap();
    expected.sort_by_key(Id::key);
    assert_eq!(json!(stored(&kernel.scene()).entities.iter().map(|e| &e.id).collect::<Vec<_>>()), json!(expected));
    // The first 8 bytes of blake3("") are af 13 49 b9 f5 f9 a1 a6.
    assert_eq!(Id::from("").key(), 0xa6a1_f9f5_b949_13af);
    assert_eq!(kernel.get(Id::from("7").key()).unwrap().id.name(), Some("7"));
    assert_eq!(kernel.get("8"), None);
}

#[test]
fn an_entity_made_by_its_key_answers_to_its_name_across_storage() {
    let mut kernel = room([floor()]);
    kernel.go(json!({"set": [cube(Id::from(Id::from("crate").key()), [0.0, 0.5, 0.0])]}));
    let store = stored(&kernel.scene());
    assert!(Kernel::new(store.clone()).unwrap().get("crate").is_some());
    kernel.begin(json!({"remove": ["crate"], "set": [cube("crate", [0.0, 0.5, 0.0])]}));
    let next = twinstep::apply_changes(&store, &stored(&kernel.pending_changes().unwrap())).unwrap();
    assert_eq!(json!(next), json!(kernel.pending_scene()));
}

#[test]
fn a_scene_gives_its_tick_and_may_list_pairs_that_are_gone() {
    let scene = json!({"tick": 41, "epochIndex": 2, "entities": pile(1), "touching": [[0, "gone"], [0, 0]]});
    let mut kernel = Kernel::new(read(scene).unwrap()).unwrap();
    assert_eq!((kernel.tick(), kernel.epoch().index, kernel.scene().touching), (41, 2, vec![]));
    assert_eq!(kernel.run(1)[0].tick, 42);
    refused(read(json!({"version": 2})).and_then(Kernel::new), ErrorCode::Unsupported, "version");
}

#[test]
fn substeps_follow_the_bound_with_its_floors() {
    let cases = [
        (json!({}), 0.05, 3),
        (json!({"tickRateHz": 50}), 0.02, 1),
        (json!({"tickRateHz": 25}), 0.04, 2),
        (json!({"tickRateHz": 10}), 0.1, 5),
        (json!({"tickRateHz": 0}), 1.0, 50),
        (json!({"tickRateHz": -3, "maxSubstepDtSeconds": 9}), 1.0, 1),
        (json!({"maxSubstepDtSeconds": 0}), 0.05, 50),
        (
            json!({"maxCcdSubsteps": 0, "solverIterations": 0, "pgsIterations": 0, "stabilizationIterations": 0}),
            0.05,
            3,
        ),
    ];
    for (config, interval, substeps) in cases {
        let mut kernel = room_with(config, [cube(1, [0.0; 3])]);
        let timestep = kernel.timestep();
        assert_eq!((timestep.tick_interval, timestep.substeps_per_tick), (interval, substeps));
        assert_eq!(timestep.dt, interval / f64::from(substeps));
        kernel.run(1);
        near(kernel.linear(1).y, -9.81 * interval, 1e-3);
    }
}
