//! `pending_changes` and `apply_changes`.

use serde_json::{Value, json};
use twinstep::{ErrorCode, Kernel, SceneChanges, apply_changes};

use crate::common::play::{Dice, seeds};
use crate::common::*;

#[test]
fn stored_changes_rebuild_the_scene() {
    let mut everything = String::new();
    for seed in seeds(20) {
        let mut dice = Dice::new(seed);
        let mut kernel = room(dice.entities());
        let mut store = stored(&kernel.scene());
        for _ in 0..40 {
            kernel.prepare(kernel.tick() + dice.pick(&[1, 1, 7]), &input(dice.tick(&kernel))).unwrap();
            let changes = kernel.pending_changes().unwrap();
            let next = apply_changes(&store, &stored(&changes)).unwrap();
            assert_eq!(json!(next), json!(kernel.pending_scene()), "seed {seed}");
            if dice.below(8) == 0 {
                kernel.abort();
            } else {
                kernel.commit().unwrap();
                store = next;
            }
            assert_eq!(store, kernel.scene(), "seed {seed}");
            everything += &serde_json::to_string(&changes).unwrap();
        }
        assert_eq!(Kernel::new(stored(&store)).unwrap().state_hash(), kernel.state_hash(), "seed {seed}");
    }
    for part in ["addCells", "removeCells", r#"addTouching":[["#, r#"removeTouching":[["#, "epochIndex", ":null"] {
        assert!(everything.contains(part), "the play never stored {part}");
    }
}

/// The changes of this input, as JSON, in a room of `count` sleeping crates, a mesh and a grid of `count` cells.
fn changes_in(count: u32, tick: &Value) -> Value {
    let crates = (0..count).map(|i| cube(i, [f64::from(i % 20) * 2.0, 0.5, f64::from(i / 20) * 2.0]));
    let cells: Vec<_> = (0..count).flat_map(|i| [i, 50, 0]).collect();
    let vertices: Vec<_> = (0..3 * count).flat_map(|i| [i, 90 + i % 2, 0]).collect();
    let grid = json!({"id": "grid", "instanceSet": {"layout": "grid", "cellSize": [1, 1, 1], "cells": cells}});
    let mesh = json!({"id": "mesh", "collider": {"shape": {"type": "mesh", "vertices": vertices}}});
    let mut kernel = room(crates.chain([floor(), grid, mesh]).collect::<Vec<_>>());
    kernel.run(50);
    kernel.begin(tick.clone());
    json!(kernel.pending_changes().unwrap())
}

#[test]
fn their_size_follows_the_change_and_not_the_room() {
    let mut set = vec![
        json!({"id": "grid", "instanceSet": {"removeCells": [1, 50, 0], "addCells": [0, 51, 0]}}),
        json!({"id": "mesh", "collider": {"friction": 0.25}}),
    ];
    set.sort_by_key(|patch| read::<twinstep::Id>(patch["id"].clone()).unwrap());
    let quiet = json!({"version": 1, "fromTick": 50, "tick": 51, "remove": [], "set": [], "removeTouching": [], "addTouching": []});
    for count in [3, 300] {
        assert_eq!(changes_in(count, &json!({})), quiet);
        let tick = json!({"set": set, "remove": [2]});
        let expected = with(with(quiet.clone(), tick.clone()), json!({"removeTouching": [[2, "floor"]]}));
        assert_eq!(changes_in(count, &tick), expected);
    }
}

#[test]
fn a_grid_that_is_sent_whole_is_stored_as_its_difference() {
    let grid = json!({"id": "grid", "instanceSet": {"cells": [2, 50, 0, 0, 50, 0, 9, 9, 9]}});
    let difference = json!({"removeCells": [1, 50, 0], "addCells": [9, 9, 9]});
    assert_eq!(changes_in(3, &json!({"set": [grid]}))["set"], json!([{"id": "grid", "instanceSet": difference}]));
}

#[test]
fn a_retried_write_does_no_harm_and_a_lost_one_is_noticed() {
    let mut kernel = room(pile(3));
    let start = kernel.scene();
    let [first, second] = [(); 2].map(|()| {
        kernel.begin(json!({}));
        let changes = kernel.pending_changes().unwrap();
        kernel.commit().map(|()| changes).unwrap()
    });
    let once = apply_changes(&start, &first).unwrap();
    assert_eq!(apply_changes(&once, &first).unwrap(), once);
    refused(apply_changes(&start, &second), ErrorCode::TickOrder, "changes.fromTick");
    refused(apply_changes(&kernel.scene(), &first), ErrorCode::TickOrder, "changes.fromTick");
    let future: SceneChanges = read(with(json!(first), json!({"version": 2}))).unwrap();
    refused(apply_changes(&start, &future), ErrorCode::Unsupported, "changes.version");
}
