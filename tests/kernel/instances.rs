//! Edits of a free set's list.

use serde_json::{Value, json};
use twinstep::{Kernel, apply_changes};

use crate::common::*;

fn at(x: u32) -> Value {
    json!({"position": [2 * x, 0, 0], "rotation": [0, x % 3, 0, 1]})
}

fn set_of(places: &[u32]) -> Value {
    json!({"id": "set", "instanceSet": {"layout": "free", "instances": Vec::from_iter(places.iter().copied().map(at))}})
}

fn edit(instance_set: Value) -> Value {
    json!({"set": [{"id": "set", "instanceSet": instance_set}]})
}

fn room_of(places: &[u32]) -> Kernel {
    Kernel::new(scene(json!({}), [set_of(places)])).unwrap()
}

#[test]
fn the_list_applies_first_then_removals_by_index_then_additions() {
    let mut kernel = room_of(&[0, 1, 2, 3, 4]);
    kernel.go(edit(json!({"removeInstances": [3, 0, 3], "addInstances": [at(7), at(1)]})));
    assert_eq!(kernel.get("set"), room_of(&[1, 2, 4, 7, 1]).get("set"));
    kernel.go(edit(json!({"instances": [at(5), at(6)], "removeInstances": [0], "addInstances": [at(8)]})));
    assert_eq!(kernel.get("set"), room_of(&[6, 8]).get("set"));
}

#[test]
fn a_bad_edit_names_its_field_and_changes_nothing() {
    let mut kernel = room_of(&[0, 1]);
    let before = kernel.state_hash();
    let cases = [
        (json!({"removeInstances": [0, 2]}), "removeInstances[1]"),
        (json!({"addInstances": [{}, {"scale": [1, 0, 1]}]}), "addInstances[1].scale"),
        (json!({"instances": [at(0), {"scale": [1, 0, 1]}]}), "instances[1].scale"),
        (json!({"addInstances": [{"scale": [2e6, 2e6, 2e6], "position": [1e6, 0, 0]}]}), "addInstances"),
        (json!({"layout": "grid", "cellSize": [1, 1, 1], "addInstances": [{}]}), "addInstances"),
    ];
    for (patch, path) in cases {
        let error = kernel.step(&input(edit(patch))).unwrap_err();
        assert!(error.path().starts_with(&format!("set[0].instanceSet.{path}")), "{error}");
    }
    assert_eq!(kernel.state_hash(), before);
}

#[test]
fn the_hash_and_the_stored_changes_follow_any_edit_of_the_list() {
    let (mut places, mut state) = (Vec::from_iter(0..30), 7_u32);
    let mut below = |bound: usize| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 8) as usize % bound
    };
    let mut kernel = room_of(&places);
    for round in 0..150 {
        for _ in 0..below(4) {
            let (from, length) = (below(places.len() + 1), [0, 1, 1, 12][below(4)]);
            let added = Vec::from_iter((0..[0, 1, 1, 12][below(4)]).map(|_| below(60) as u32));
            places.splice(from..places.len().min(from + length), added);
        }
        if round % 50 == 49 {
            places.clear();
        }
        kernel.prepare(kernel.tick() + 1, &input(json!({"set": [set_of(&places)]}))).unwrap();
        let stored = apply_changes(&kernel.scene(), &kernel.pending_changes().unwrap()).unwrap();
        kernel.commit().unwrap();
        assert_eq!(stored, kernel.scene());
        // Through text, so that nothing is left of the edits.
        let fresh = Kernel::new(twinstep::internal::wire::from_json(&json!(stored).to_string()).unwrap()).unwrap();
        assert_eq!(kernel.state_hash(), fresh.state_hash(), "round {round}");
    }
    let hashes = [[1, 2, 3], [1, 3, 2], [3, 2, 1], [2, 3, 1]].map(|places| room_of(&places).state_hash());
    assert!(hashes[1..].iter().all(|hash| *hash != hashes[0]), "the order of the list is part of the hash");
}

#[test]
fn the_stored_change_of_one_instance_holds_no_other() {
    let mut kernel = room_of(&[0, 1, 2, 3]);
    kernel.prepare(1, &input(json!({"set": [set_of(&[0, 2, 3, 6])]}))).unwrap();
    let stored = json!(kernel.pending_changes().unwrap().set[0].instance_set);
    assert_eq!((&stored["removeInstances"], &stored["instances"]), (&json!([1]), &Value::Null));
    assert_eq!(stored["addInstances"].as_array().map(Vec::len), Some(1));
}
