//! What the kernel keeps of a player: its crouch, its coyote time, its size and its level.

use serde_json::{Value, json};
use twinstep::{ErrorCode, Filter, Kernel, LoadMode, Ray, Recovery};

use crate::common::*;

const START: [f64; 3] = [0.0, STAND, 0.0];

fn asks(intent: Value) -> Value {
    json!({"intents": [with(json!({"entity": "hero"}), intent)]})
}

fn patch(movement: Value) -> Value {
    json!({"set": [{"id": "hero", "characterMovement": movement}]})
}

#[test]
fn a_character_without_the_new_fields_has_none_in_its_scene() {
    let mut kernel = room([floor(), hero("hero", START)]);
    let output = kernel.go(asks(json!({"crouch": true, "sprint": true})));
    let text = json!([json!(kernel.get("hero")), json!(output.characters)]).to_string();
    assert!(["crouch", "airSeconds", "ground", "shape", "mass"].iter().all(|name| !text.contains(name)), "{text}");
}

#[test]
fn a_crouch_lowers_what_rays_meet_now_and_in_the_history() {
    let head = json!({"shape": {"type": "sphere", "radius": 0.2}, "position": [0, 0.7, 0], "collision": "trigger"});
    let hitboxes = json!({"collider": {"shape": {"type": "compound", "parts": [head]}}});
    for more in [json!({}), json!({"collider": {"shape": "capsule", "size": [0.7, 1.8, 0.7]}}), hitboxes] {
        let mut kernel = room([floor(), with(player("hero", START), more)]);
        for crouch in [false, true, true, false] {
            kernel.go(asks(json!({"crouch": crouch})));
        }
        for (tick, height) in [(1.0, 1.801), (2.0, 1.101), (3.0, 1.101), (4.0, 1.801)] {
            let filter = Filter::new().at_tick(tick).include_triggers(true);
            near(
                kernel.raycast(&Ray::new([0.0, 5.0, 0.0], [0.0, -1.0, 0.0]), &filter).unwrap().unwrap().point.y,
                height,
                1e-5,
            );
        }
    }
}

#[test]
fn a_ball_flies_over_one_who_crouches_and_bounces_off_one_who_stands() {
    for crouch in [true, false] {
        let mut kernel = weightless([floor(), player("hero", START), shot("ball", [-3.0, 1.4, 0.0], [6.0, 0.0, 0.0])]);
        (0..20).for_each(|_| drop(kernel.go(asks(json!({"crouch": crouch})))));
        assert_eq!(kernel.position("ball").x > 2.9, crouch);
    }
}

#[test]
fn saves_scenes_and_both_kinds_of_log_keep_a_crouch_and_the_coyote_time() {
    let mut kernel = room([
        block("ledge", [0.0, -0.5, 0.0], [1.0; 3]),
        with(player("hero", START), json!({"characterMovement": {"coyoteSeconds": 0.3}})),
    ]);
    let [mut from_json, mut from_bytes] = [(); 2].map(|()| Recovery::new(kernel.scene()).unwrap());
    let mut hashes = std::collections::BTreeSet::new();
    for tick in 1..=16 {
        let teleport = json!({"commands": [{"entity": "hero", "teleport": {"position": START}, "reset": true}]});
        kernel.begin(with(
            asks(json!({"move": {"x": 1, "z": 0}, "crouch": tick % 5 > 1})),
            if tick == 14 { teleport } else { json!({}) },
        ));
        from_json.apply(&stored(&kernel.pending_changes().unwrap())).unwrap();
        from_bytes.apply_bytes(&kernel.pending_changes_bytes().unwrap()).unwrap();
        kernel.commit().unwrap();
        let loaded = Kernel::load(&kernel.save().unwrap(), LoadMode::Exact);
        for copy in [from_json.to_kernel(), from_bytes.to_kernel(), Kernel::new(stored(&kernel.scene())), loaded] {
            assert_eq!(copy.unwrap().state_hash(), kernel.state_hash(), "tick {tick}");
        }
        hashes.insert(json!(kernel.get("hero"))["characterMovement"]["airSeconds"].to_string());
    }
    assert!(hashes.len() > 3 && hashes.contains("null"), "{hashes:?}");
}

#[test]
fn a_patch_grows_a_character_where_there_is_room_and_is_corrected_where_there_is_none() {
    for shape in ["box", "capsule"] {
        let hero = with(player("hero", START), json!({"characterMovement": {"shape": shape}}));
        let mut open = room([floor(), hero.clone()]);
        assert_eq!(corrections(&open.go(patch(json!({"halfHeight": 0.9})))), [""; 0]);
        near(open.position("hero").y, 1.251, 1e-6);

        let mut low = room([floor(), block("roof", [0.0, 2.0, 0.0], [90.0, 0.2, 90.0]), hero]);
        assert_eq!(corrections(&low.go(patch(json!({"halfHeight": 0.9})))), ["character_has_no_room hero"]);
        low.go(asks(json!({"move": {"x": 1, "z": 0}})));
        close(low.position("hero"), [0.125, STAND, 0.0], 1e-9);
    }
}

#[test]
fn a_wrong_value_in_a_new_field_of_an_intent_is_a_correction() {
    let mut kernel = room([floor(), player("hero", START)]);
    let wrong = [
        ("sprint", json!(1)),
        ("crouch", json!("yes")),
        ("climb", json!(1e9)),
        ("addVelocity", json!([1, 2])),
        ("addVelocity", json!([0, 2e3, 0])),
    ];
    for (field, value) in wrong {
        let output = kernel.go(asks(json!({field: value})));
        assert_eq!(corrections(&output), ["intent_invalid hero"]);
        assert!(output.corrections[0].message.contains(field), "{output:?}");
    }
    kernel.go(asks(json!({"addVelocity": {"x": 2, "y": 0, "z": 0}})));
    near(kernel.position("hero").x, 0.1, 1e-9);
}

#[test]
fn a_level_past_the_limit_is_refused_by_its_path_until_the_config_raises_it() {
    let level = json!({"id": "level", "collider": {"shape": {"type": "mesh", "vertices": [0, 0, 0, 1, 0, 0, 0, 0, 1], "indices": ([0, 1, 2].repeat(9))}}});
    let mut kernel = room_with(json!({"maxSnapshotTriangles": 8}), [player("hero", START)]);
    let set = json!({"set": [{"id": "gone", "create": false}, level]});
    let error = refused(kernel.attempt(set.clone()), ErrorCode::BudgetExceeded, "set[1]");
    assert!(error.detail().contains("config.maxSnapshotTriangles"), "{error}");
    kernel.go(with(set, json!({"config": {"maxSnapshotTriangles": 9}})));
    let lower = json!({"config": {"maxSnapshotTriangles": 8}});
    let error = refused(kernel.attempt(lower), ErrorCode::BudgetExceeded, "");
    assert!(error.detail().contains("config.maxSnapshotTriangles"), "{error}");
}
