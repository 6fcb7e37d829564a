//! The smallest case of each fault that the model, the sync test or a fuzz target found.

use serde_json::{Value, json};
use twinstep::{CollisionSnapshot, EventKind, Filter, Kernel, Ray, TickInput, TickOutput, limits::MAX_CELL_INDEX};

use crate::support::read;

fn room(entities: Value) -> Kernel {
    Kernel::new(read(&json!({"entities": entities})).unwrap()).unwrap()
}

fn step(kernel: &mut Kernel, input: Value) -> TickOutput {
    kernel.step(&read(&input).unwrap()).unwrap()
}

#[test]
fn a_mirrored_grid_at_the_limit_survives_a_snapshots_bytes() {
    let last = MAX_CELL_INDEX;
    for (scale, cell) in [([-1, -1, -1], [last; 3]), ([-1, 1, -1], [-last; 3]), ([1, 1, 1], [-last; 3])] {
        let kernel = room(json!([{"id": 1, "transform": {"scale": scale},
            "instanceSet": {"layout": "grid", "cellSize": [0.5, 0.5, 0.5], "cells": cell}}]));
        let snapshot = kernel.collision_snapshot().unwrap();
        let sent = CollisionSnapshot::from_bytes(&snapshot.to_bytes()).unwrap();
        assert_eq!(sent.hash(), snapshot.hash());
        let centre: [f64; 3] = std::array::from_fn(|k| (f64::from(cell[k]) + 0.5) * 0.5 * f64::from(scale[k]));
        let hit = sent.raycast(&Ray::new(centre, [0.0, 1.0, 0.0]), &Filter::new()).unwrap();
        assert_eq!(hit.unwrap().cell, Some(cell));
    }
}

#[test]
fn a_hitbox_that_becomes_a_whole_trigger_is_left_before_it_is_entered() {
    let parts = json!([{"shape": "box", "position": [5, 0, 0]}, {"shape": "sphere", "collision": "trigger"}]);
    let mut kernel = room(json!([{"id": 1, "collider": {"shape": {"type": "compound", "parts": parts}}},
        {"id": 2, "rigidBody": {"bodyType": "kinematic"}, "collider": {"shape": "box"}}]));
    let mut kinds = |collision: &str| {
        let output = step(&mut kernel, json!({"set": [{"id": 1, "collider": {"collision": collision}}]}));
        Vec::from_iter(output.events.iter().map(|event| event.kind))
    };
    assert_eq!(kinds("solid"), [EventKind::TriggerEnter]);
    assert_eq!(kinds("trigger"), [EventKind::TriggerExit, EventKind::TriggerEnter]);
    assert_eq!(kinds("solid"), [EventKind::TriggerExit, EventKind::TriggerEnter]);
}

#[test]
fn an_aborted_room_reports_the_blows_that_one_built_from_its_scene_does() {
    let mut kernel = room(json!([{"id": 1, "collider": {"shape": "box", "size": [9, 1, 9], "impactSpeed": 1}},
        {"id": 2, "transform": {"position": [0, 1.1, 0]}, "collider": {"shape": "sphere"},
            "rigidBody": {"linearVelocity": [0, -3, 0]}}]));
    assert_eq!(step(&mut kernel, json!({})).impacts.len(), 1);
    kernel.prepare(2, &TickInput::new()).unwrap();
    kernel.abort();
    let (mut rebuilt, shove) =
        (Kernel::new(kernel.scene()).unwrap(), json!({"commands": [{"entity": 2, "impulse": [0, -3, 0]}]}));
    assert_eq!(step(&mut kernel, shove.clone()).impacts, step(&mut rebuilt, shove).impacts);
}

#[test]
fn a_turned_part_keeps_its_hash_through_a_snapshots_bytes() {
    let parts = json!([{"shape": "box", "rotation": [0, 1, 0, 0]}]);
    let kernel = room(json!([{"id": 1, "transform": {"rotation": [0, 0, 0, -1]},
        "collider": {"shape": {"type": "compound", "parts": parts}}}]));
    let snapshot = kernel.collision_snapshot().unwrap();
    assert_eq!(CollisionSnapshot::from_bytes(&snapshot.to_bytes()).unwrap().hash(), snapshot.hash());
}

#[test]
fn a_free_set_of_a_shape_without_triangles_is_empty() {
    let hole =
        json!({"type": "heightfield", "rows": 2, "columns": 2, "spacing": 1, "heights": [0, 0, 0, 0], "holes": [0, 0]});
    let mut kernel = room(json!([{"id": 1, "characterMovement": {"enableKcc": true}}]));
    step(
        &mut kernel,
        json!({"set": [{"id": 2, "collider": {"shape": hole}, "instanceSet": {"layout": "free", "instances": [{}]}}]}),
    );
    assert_eq!(kernel.closest_point([0.0; 3], 9.0, &Filter::new().exclude([1])).unwrap(), None);
}
