//! The kernel's collision snapshot, against the one that a client keeps.

use serde_json::json;
use twinstep::{ErrorCode, Kernel, derive_collision_snapshot};

use crate::common::play::{Dice, seeds};
use crate::common::*;

#[test]
fn a_clients_chain_has_the_kernels_hash_however_late_it_is_asked_for() {
    for seed in seeds(20) {
        let mut dice = Dice::new(seed);
        let mut kernel = room(dice.entities());
        let mut client = derive_collision_snapshot(&kernel.scene().entities).unwrap();
        for _ in 0..40 {
            if dice.below(6) == 0 {
                kernel.begin(dice.tick(&kernel));
                assert_eq!(kernel.fork().collision_snapshot().unwrap().hash(), client.hash(), "seed {seed}");
                kernel.abort();
            }
            let mut tick = input(dice.tick(&kernel));
            // Without characters, and until it is asked, a kernel keeps no snapshot.
            if seed % 2 == 0 {
                let governed = kernel.scene().entities.into_iter().filter(|entity| entity.owns_kcc_governance());
                tick.remove.extend(governed.map(|entity| entity.id));
                tick.set
                    .retain(|patch| json!(patch)["characterMovement"].is_null() && !tick.remove.contains(&patch.id));
                kernel = Kernel::new(kernel.scene()).unwrap();
            }
            kernel.prepare(kernel.tick() + 1, &tick).unwrap();
            let changes = kernel.pending_changes().unwrap();
            kernel.commit().unwrap();
            let changed: Vec<_> = changes.set.iter().map(|patch| kernel.get(&patch.id).unwrap()).collect();
            let teleported = tick.commands.iter().filter(|command| command.teleport.is_some());
            let gone =
                Vec::from_iter(changes.remove.into_iter().chain(teleported.map(|command| command.entity.clone())));
            client = client.with(&changed, &gone).unwrap();
            assert_eq!(kernel.fork().collision_snapshot().unwrap().hash(), client.hash(), "seed {seed}");
        }
        kernel.run(1);
        let fresh = derive_collision_snapshot(&kernel.scene().entities).unwrap();
        assert_eq!(kernel.collision_snapshot().unwrap().hash(), fresh.hash(), "seed {seed}");
    }
}

#[test]
fn the_triangle_bound_applies_once_there_is_a_character_or_somebody_asks() {
    let strip = |id: u32, triangles: u32| {
        let vertices: Vec<_> = (0..triangles + 2).flat_map(|i| [i / 2, id, i % 2]).collect();
        let indices: Vec<_> = (0..triangles).flat_map(|i| [i, i + 1, i + 2]).collect();
        json!({"id": id, "collider": {"shape": {"type": "mesh", "vertices": vertices, "indices": indices}}})
    };
    let mut kernel = room([strip(1, 50_000)]);
    let at_the_bound = kernel.collision_snapshot().unwrap().hash();
    kernel.go(json!({"set": [strip(2, 1)]}));
    refused(kernel.collision_snapshot(), ErrorCode::BudgetExceeded, "");
    refused(kernel.attempt(json!({"set": [hero(3, [9.0; 3])]})), ErrorCode::BudgetExceeded, "");
    kernel.go(json!({"set": [hero(3, [9.0; 3])], "remove": [2]}));
    let error = refused(kernel.attempt(json!({"set": [strip(2, 1)]})), ErrorCode::BudgetExceeded, "set[0]");
    assert!(error.detail().contains("50001") && error.detail().contains("50000"), "{error}");
    assert_eq!(kernel.collision_snapshot().unwrap().hash(), at_the_bound);
}
