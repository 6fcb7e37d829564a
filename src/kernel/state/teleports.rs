//! The entities that got somewhere in the pending tick without travelling there.
//!
//! Patches and commands write it. The later stages only read it, to know where each entity's motion begins.

use rustc_hash::FxHashMap;

use super::record::Record;
use super::table::{Change, Table};
use crate::base::Pose;

#[derive(Default)]
pub(crate) struct Teleports(FxHashMap<u64, Arrival>);

struct Arrival {
    pose: Pose,
    /// Whether the position changed. Turning on the spot is no jump.
    jumped: bool,
    by_command: bool,
}

impl Teleports {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn add(&mut self, change: &Change, pose: Pose, by_command: bool) {
        let from = self.start(change);
        if pose != from {
            let arrival = self.0.entry(change.key).or_insert(Arrival { pose, jumped: false, by_command: false });
            arrival.pose = pose;
            arrival.jumped |= pose.position != from.position;
            arrival.by_command |= by_command;
        }
    }

    /// Where the entity's continuous motion in this tick begins.
    pub fn start(&self, change: &Change) -> Pose {
        let committed = || change.before.as_ref().map(Record::pose).unwrap_or_default();
        self.0.get(&change.key).map_or_else(committed, |arrival| arrival.pose)
    }

    /// The same for any record of the table, touched or not.
    pub fn start_of(&self, record: &Record, table: &Table) -> Pose {
        let change = table.slot_of(record.id().key()).and_then(|slot| table.change_at(slot));
        change.map_or(record.pose(), |change| self.start(change))
    }

    /// Whether the history must not blend the entity's poses across this tick.
    pub fn jumped(&self, change: &Change) -> bool {
        change.replaced || self.0.get(&change.key).is_some_and(|arrival| arrival.jumped)
    }

    /// Whether a command moved it, so that characters are not carried or pushed along the way.
    pub fn by_command(&self, change: &Change) -> bool {
        self.0.get(&change.key).is_some_and(|arrival| arrival.by_command)
    }
}
