//! The entities, with an undo log of the pending tick. All of a tick's cost follows that log, not the table.

use rustc_hash::FxHashMap;
use std::sync::Arc;

use super::record::Record;
use crate::base::Arrange;
use crate::scene::Entity;

const UNCHANGED: u32 = u32::MAX;

/// Slot numbers depend on history, so no result may depend on them: work goes in the order of keys.
#[derive(Clone, Default)]
pub(crate) struct Table {
    slots: Vec<Slot>,
    by_key: FxHashMap<u64, u32>,
    free: Vec<u32>,
    changes: Vec<Change>,
    /// Keys and indices into `changes`, sorted by [`Table::sort_changes`].
    order: Vec<(u64, u32)>,
}

#[derive(Clone)]
struct Slot {
    /// As of the pending tick.
    record: Option<Record>,
    change: u32,
}

/// An entry of the undo log: an entity that the pending tick has touched.
#[derive(Clone)]
pub(crate) struct Change {
    pub key: u64,
    pub slot: u32,
    /// The committed record.
    pub before: Option<Record>,

    /// Whether it was removed, so that any record it has now is another entity's.
    pub replaced: bool,
}

impl Change {
    /// The committed record of this very entity.
    pub fn earlier(&self) -> Option<&Record> {
        self.before.as_ref().filter(|_| !self.replaced)
    }

    /// Whether the world loses or makes this entity's body in the tick, so that it touches nothing at first. `now` is its
    /// pending record, and a `cold` world makes every body.
    pub fn replaces_body(&self, now: Option<&Record>, cold: bool) -> bool {
        let same = |(a, b): (&Record, &Record)| Arc::ptr_eq(&a.def, &b.def) || a.def.fingerprint == b.def.fingerprint;
        cold || !self.earlier().zip(now).is_some_and(same)
    }
}

impl Table {
    pub fn slot_of(&self, key: u64) -> Option<u32> {
        self.by_key.get(&key).copied()
    }

    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }

    /// The record in a slot, as of the pending tick.
    pub fn at(&self, slot: u32) -> Option<&Record> {
        self.slots[slot as usize].record.as_ref()
    }

    pub fn change_at(&self, slot: u32) -> Option<&Change> {
        self.changes.get(self.slots[slot as usize].change as usize)
    }

    pub fn committed_at(&self, slot: u32) -> Option<&Record> {
        self.change_at(slot).map_or(self.at(slot), |change| change.before.as_ref())
    }

    pub fn current(&self, key: u64) -> Option<&Record> {
        self.at(self.slot_of(key)?)
    }

    pub fn committed(&self, key: u64) -> Option<&Record> {
        self.committed_at(self.slot_of(key)?)
    }

    /// The records that go if `entities` are put in, while the table's only changes are removals.
    pub fn superseded(&self, entities: &[Entity]) -> impl Iterator<Item = &Record> {
        let removed = self.changes().filter_map(|(change, _)| change.before.as_ref());
        removed.chain(entities.iter().filter_map(|entity| self.current(entity.id.key())))
    }

    /// Every record, in the order of the keys.
    pub fn records(&self, pending: bool) -> Vec<&Record> {
        let view = |slot| if pending { self.at(slot) } else { self.committed_at(slot) };
        let mut records: Vec<_> = (0..self.slots.len() as u32).filter_map(view).collect();
        records.arrange_by_key(|record| record.id().key());
        records
    }

    /// Opens the entity with this key for change, whether or not it exists.
    pub fn edit(&mut self, key: u64) -> (&mut Change, &mut Option<Record>) {
        let slot = *self.by_key.entry(key).or_insert_with(|| {
            self.free.pop().unwrap_or_else(|| {
                self.slots.push(Slot { record: None, change: UNCHANGED });
                self.slots.len() as u32 - 1
            })
        });
        let Slot { record, change } = &mut self.slots[slot as usize];
        if *change == UNCHANGED {
            *change = self.changes.len() as u32;
            self.order.push((key, *change));
            self.changes.push(Change { key, slot, before: record.clone(), replaced: false });
        }
        (&mut self.changes[*change as usize], record)
    }

    /// Opens the entity with this key for change, if it exists.
    pub fn edit_existing(&mut self, key: u64) -> Option<(&mut Change, &mut Record)> {
        self.current(key)?;
        let (change, record) = self.edit(key);
        Some((change, record.as_mut()?))
    }

    /// Opens every entity for change.
    pub fn edit_all(&mut self) {
        for slot in 0..self.slots.len() as u32 {
            if let Some(key) = self.at(slot).map(|record| record.id().key()) {
                self.edit(key);
            }
        }
    }

    pub fn sort_changes(&mut self) {
        self.order.sort_unstable();
    }

    /// The touched entities and their pending records: by key, as far as they were last sorted.
    pub fn changes(&self) -> impl ExactSizeIterator<Item = (&Change, Option<&Record>)> + Clone {
        self.order.iter().map(|&(_, index)| &self.changes[index as usize]).map(|change| (change, self.at(change.slot)))
    }

    /// Visits the touched entities that still exist, in no particular order.
    pub fn for_each_changed(&mut self, mut visit: impl FnMut(&mut Change, &mut Record)) {
        for change in &mut self.changes {
            if let Some(record) = &mut self.slots[change.slot as usize].record {
                visit(change, record);
            }
        }
    }

    /// Ends the pending tick, keeping its changes or undoing them.
    pub fn settle(&mut self, keep: bool) {
        self.order.clear();
        for change in self.changes.drain(..) {
            let slot = &mut self.slots[change.slot as usize];
            slot.change = UNCHANGED;
            if !keep {
                slot.record = change.before;
            }
            if slot.record.is_none() {
                self.by_key.remove(&change.key);
                self.free.push(change.slot);
            }
        }
    }

    pub fn memory_bytes(&self) -> usize {
        self.slots.capacity() * size_of::<Slot>() + self.changes.capacity() * size_of::<Change>()
    }
}

/// Slots whose derived data is out of date. It never outgrows the table, however long nobody asks.
#[derive(Clone, Default)]
pub(crate) struct DirtySlots {
    slots: Vec<u32>,
    flags: Vec<bool>,
}

impl DirtySlots {
    pub fn mark(&mut self, slot: u32) {
        if slot as usize >= self.flags.len() {
            self.flags.resize(slot as usize + 1, false);
        }
        if !std::mem::replace(&mut self.flags[slot as usize], true) {
            self.slots.push(slot);
        }
    }

    pub fn slots(&self) -> &[u32] {
        &self.slots
    }

    pub fn clear(&mut self) {
        self.slots.drain(..).for_each(|slot| self.flags[slot as usize] = false);
    }
}
