//! The kernel's collision snapshot, kept by the same `with` that a client uses.

use crate::base::{PhysicsError, Result};
use crate::character::{CollisionSnapshot, derive_large_collision_snapshot};
use crate::kernel::faults::check_finite;
use crate::kernel::state::{Change, Record, RoomState, Table, Teleports};
use crate::scene::Entity;

/// Moves the room's snapshot on by the pending tick. Its triangle bound fails the tick only if there are characters.
pub(crate) fn advance(room: &mut RoomState, table: &Table, teleports: &Teleports) -> Result<()> {
    let blocks = |record: &&Record| record.def.summary.blocks_characters;
    let changed =
        table.changes().filter(|(change, now)| match (change.before.as_ref().filter(blocks), now.filter(blocks)) {
            (None, None) => false,
            (Some(before), Some(now)) => change.replaced || !before.is_placed_like(now),
            _ => true,
        });
    changed.clone().filter_map(|(_, now)| now).try_for_each(check_finite)?;
    let appears = |change: &Change| change.replaced || teleports.by_command(change);
    room.solids_before.clear();
    if let Some(previous) = room.snapshot.take().filter(|it| it.triangle_limit() == room.config.snapshot_triangles()) {
        let (mut set, mut remove) = (Vec::new(), Vec::new());
        for (change, now) in changed.clone() {
            remove.extend(change.before.as_ref().filter(|_| appears(change)).map(|before| before.id().clone()));
            set.extend(now.map(Record::entity));
        }
        let unchanged = set.is_empty() && remove.is_empty() && !previous.has_motion();
        if let Ok(next) = if unchanged { Ok(previous) } else { previous.with(&set, &remove) } {
            room.snapshot = next.into();
            return Ok(());
        }
    }
    let travelled = changed.filter(|(change, _)| !appears(change));
    room.solids_before.extend(travelled.filter_map(|(change, _)| change.earlier().filter(blocks).cloned()));
    if room.characters.is_empty() { Ok(()) } else { of(room, table, true).map(drop) }
}

/// The snapshot of the pending or the committed tick, derived now if it was not kept up.
pub(crate) fn of<'a>(room: &'a RoomState, table: &Table, pending: bool) -> Result<&'a CollisionSnapshot> {
    if let Some(snapshot) = room.snapshot.get() {
        return Ok(snapshot);
    }
    let solids = table.records(pending).into_iter().filter(|record| record.def.summary.blocks_characters);
    let now: Vec<_> = solids.map(Record::entity).collect();
    // Derive the previous tick's snapshot and advance it, so that the result has the same motion and hash as a snapshot
    // that was updated every tick.
    let (mut earlier, mut moved) = (now.clone(), Vec::new());
    for before in &room.solids_before {
        if let Ok(at) = now.binary_search_by_key(&before.id(), |entity| &entity.id) {
            moved.push(std::mem::replace(&mut earlier[at], before.entity()));
        }
    }
    let derive = |entities: &[Entity]| derive_large_collision_snapshot(entities, room.config.snapshot_triangles());
    let snapshot = (!moved.is_empty())
        .then(|| derive(&earlier).and_then(|snapshot| snapshot.with(&moved, &[])).ok())
        .flatten()
        .map_or_else(|| derive(&now), Ok)
        .map_err(|e| PhysicsError::new(e.code(), "", e.detail()))?;
    Ok(room.snapshot.get_or_init(|| snapshot))
}
