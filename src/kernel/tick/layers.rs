//! Hands out the layer bits as colliders come and go.

use rustc_hash::FxHashSet;

use crate::kernel::output::{Correction, CorrectionCode};
use crate::kernel::state::{Layers, Record, Table};
use crate::scene::Entity;

/// Counts the colliders of a new room, and gives bits to their names. The names that its scene lists keep theirs until
/// the first tick, so that a room starts as the very scene that was stored.
pub(crate) fn open(layers: &mut Layers, entities: &[Entity]) {
    let colliders = entities.iter().filter_map(|entity| entity.collider.as_ref());
    colliders.clone().for_each(|collider| layers.count(collider, 1));
    layers.admit(colliders, false);
}

/// Brings the bits up to a tick's removals, which the table holds, and to its patched `entities`, which it does not hold
/// yet. The entities that were waiting for a bit are added to those, so that their definitions are made again.
pub(crate) fn advance(layers: &mut Layers, table: &Table, entities: &mut Vec<Entity>) {
    for collider in table.superseded(entities).filter_map(|record| record.def.entity.collider.as_ref()) {
        layers.count(collider, -1);
    }
    let others_wait = layers.drops_any();
    entities.iter().filter_map(|entity| entity.collider.as_ref()).for_each(|collider| layers.count(collider, 1));
    if !layers.drops_any() || layers.free_bits(true).next().is_none() {
        return;
    }
    if others_wait {
        let patched: FxHashSet<_> = entities.iter().map(|entity| entity.id.key()).collect();
        let waits = |record: &&Record| {
            !patched.contains(&record.id().key()) && !layers.dropped(record.def.entity.collider.as_ref()).is_empty()
        };
        entities.extend(table.records(true).into_iter().filter(waits).map(Record::entity));
    }
    layers.admit(entities.iter().filter_map(|entity| entity.collider.as_ref()), true);
}

/// Takes back the warnings of a new room about names that its first tick has found a bit for.
pub(crate) fn withdraw_warnings(layers: &Layers, table: &Table, corrections: &mut Vec<Correction>) {
    corrections.retain(|Correction { code, entity, .. }| {
        let collider = || table.current(entity.key())?.def.entity.collider.as_ref();
        *code != CorrectionCode::CollisionLayerBudgetExceeded || !layers.dropped(collider()).is_empty()
    });
}
