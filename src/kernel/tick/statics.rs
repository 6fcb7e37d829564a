//! The static bodies of a room that has many. The world fetches those that it needs, so the rest cost a tick nothing.

use std::collections::BTreeSet;

use super::neighbours::is_fast_body;
use crate::backend::{BodyDesc, Statics};
use crate::base::{Pose, Vec3};
use crate::collision::PaddedBounds;
use crate::kernel::state::{Class, Index, Record, RoomState, Table};
use crate::scene::BodyType;

/// Up to this many static bodies, it costs less to put them all into the world than to look for the near ones.
const FEW: u64 = 64;

pub(crate) fn are_many(room: &RoomState) -> bool {
    room.counts.statics > FEW
}

#[derive(Clone, Default)]
pub(crate) struct Actors {
    /// The keys of the committed entities that a cold world always needs: those that can move, and those with a joint.
    all: BTreeSet<u64>,
    /// Those of the [fast](is_fast_body) bodies. A body that moves is in every tick's changes.
    pub fast: Vec<u64>,
}

impl Actors {
    pub fn commit(&mut self, table: &Table) {
        let acts = |record: &Record| {
            record.def.summary.has_joint || record.def.body_type().is_some_and(|body| body != BodyType::Static)
        };
        self.fast.clear();
        for (change, now) in table.changes() {
            self.fast.extend(now.is_some_and(is_fast_body).then_some(change.key));
            match [change.before.as_ref(), now].map(|record| record.is_some_and(acts)) {
                [false, true] => _ = self.all.insert(change.key),
                [true, false] => _ = self.all.remove(&change.key),
                _ => {}
            }
        }
    }

    /// Opens them for change.
    pub fn open(&self, table: &mut Table) {
        self.all.iter().for_each(|&key| _ = table.edit_existing(key));
    }
}

/// The static solids as of the pending tick.
pub(crate) struct IndexedStatics<'a> {
    table: &'a Table,
    index: &'a Index,
}

impl<'a> IndexedStatics<'a> {
    pub fn new(table: &'a Table, index: &'a mut Index, room: &RoomState) -> Self {
        if table.changes().any(|(_, now)| now.is_some_and(|now| now.def.body_type() == Some(BodyType::Static))) {
            index.mark(table);
        }
        if are_many(room) {
            // The tick that brings a level pays for its tree, and not the one that brings the first body.
            index.read(Class::Placed, table, |_| ());
        }
        Self { table, index }
    }
}

impl Statics for IndexedStatics<'_> {
    fn within(&self, low: Vec3, high: Vec3, visit: &mut dyn FnMut(u64)) {
        let bounds = PaddedBounds::between(low, high);
        let consider = |slot| {
            // A leaf's box can be left larger than its solid's, and no result may depend on that.
            if let Some(record) = self.table.at(slot)
                && record.def.body_type() == Some(BodyType::Static)
                && record.def.class() == Some(Class::Placed)
                && record.def.bounds(record.pose()).is_some_and(|own| own.meets(bounds))
            {
                visit(record.id().key());
            }
        };
        self.index.read(Class::Placed, self.table, |tree| tree.overlapping(bounds, consider));
    }

    fn body(&self, key: u64) -> (&BodyDesc, Pose) {
        let body = self.table.current(key).and_then(|record| Some((record.def.body.as_ref()?, record.pose())));
        body.expect("a world asks only for the bodies that it was told of")
    }
}
