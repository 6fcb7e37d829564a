//! Governance: the character controller steps exactly the entities that set `enableKcc`, on server and client alike.

#![cfg(feature = "rapier")]

mod common;

use common::*;
use serde_json::{Value, json};
use twinstep::{Entity, ErrorCode, derive_movement_params};

/// Entities with every mix of the parts that a heuristic might take for a character, and whether each has the flag.
fn candidates() -> Vec<(Value, bool)> {
    let movements = [json!(null), json!({}), json!({"enableKcc": false, "gravity": 9}), json!({"enableKcc": true})];
    let others = [json!({"velocity": [1, 0, 0]}), json!({"collider": {"shape": "capsule"}}), kinematic(json!({}))];
    let mixes = movements.iter().flat_map(|movement| (0..8).map(move |mix| (movement, mix)));
    let candidate = |(movement, mix): (&Value, u32)| {
        let chosen = others.iter().zip(0..).filter(|(_, bit)| mix >> bit & 1 == 1).map(|(part, _)| part.clone());
        (chosen.fold(json!({"id": 1, "characterMovement": movement}), with), movement["enableKcc"] == true)
    };
    mixes.map(candidate).collect()
}

/// Holds a client's idea of who is governed to what the server does.
fn prove(client_governs: impl Fn(&Entity) -> bool) -> Verdict {
    for (entity, flagged) in candidates() {
        let mut kernel = room([&entity]);
        let output = kernel.go(json!({"intents": [{"entity": 1, "move": {"x": 0, "z": 1}}]}));
        let stepped = kernel.position(1).length() > 0.0;
        require(stepped == flagged, "the server does not go by the flag")?;
        require(output.characters.len() == usize::from(flagged), "the output does not go by the flag")?;
        require((corrections(&output) == ["intent_requires_character 1"]) != flagged, "no correction was given")?;
        require(client_governs(&read(entity).unwrap()) == stepped, "client and server govern different entities")?;
    }
    Ok(())
}

#[test]
fn only_the_flag_governs() {
    assert_eq!(prove(Entity::owns_kcc_governance), Ok(()));
}

#[test]
fn the_proof_catches_a_heuristic() {
    let caught = Err("client and server govern different entities");
    assert_eq!(prove(|entity| entity.character_movement.is_some()), caught);
    assert_eq!(prove(|entity| entity.owns_kcc_governance() && entity.velocity.is_some()), caught);
}

#[test]
fn the_flag_takes_and_gives_up_an_entity_within_its_tick() {
    let mut kernel = room([hero("hero", [0.0, 50.0, 0.0])]);
    let flag = |value: Value| json!({"set": [{"id": "hero", "characterMovement": {"enableKcc": value}}]});
    kernel.run(2);
    let height = kernel.position("hero").y;
    assert!(kernel.go(flag(Value::Null)).characters.is_empty());
    kernel.run(3);
    assert_eq!(kernel.position("hero").y, height);
    assert_eq!(kernel.go(flag(json!(true))).characters.len(), 1);
    near(kernel.position("hero").y, height - 3.0 * 0.05, 1e-12);
}

#[test]
fn a_character_without_authored_gravity_does_not_fall() {
    let mut kernel = room([json!({"id": 1, "characterMovement": {"enableKcc": true}})]);
    kernel.run(10);
    assert_eq!(kernel.position(1).y, 0.0);
    assert_eq!(derive_movement_params(&kernel.get(1).unwrap()).unwrap().gravity, 0.0);
    let negative = kernel.attempt(json!({"set": [{"id": 1, "characterMovement": {"gravity": -9.81}}]}));
    refused(negative, ErrorCode::InvalidArgument, "set[0].characterMovement.gravity");
}

#[test]
fn no_entity_has_two_owners() {
    let mut kernel = room([cube("crate", [0.0; 3]), hero("hero", [5.0, 0.0, 0.0])]);
    let cases = [
        (json!({"id": "crate", "characterMovement": {"enableKcc": true}}), "set[0].characterMovement.enableKcc"),
        (json!({"id": "hero", "rigidBody": {}}), "set[0].characterMovement.enableKcc"),
        (json!({"id": "crate", "velocity": [0, 0, 0]}), "set[0].velocity"),
    ];
    for (patch, path) in cases {
        refused(kernel.attempt(json!({"set": [patch]})), ErrorCode::InvalidArgument, path);
    }
}
