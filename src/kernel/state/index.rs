//! Where the colliders are, as of the pending tick. Each tree is brought up to date only when somebody looks at it.

use std::cell::{Ref, RefCell};

use super::record::Class;
use super::table::{DirtySlots, Table};
use crate::collision::Tree;

/// A tree for each [`Class`], whose leaves are slots.
#[derive(Clone, Default)]
pub(crate) struct Index([RefCell<(Tree, DirtySlots)>; 3]);

impl Index {
    /// An index of the whole table.
    pub fn of(table: &Table) -> Self {
        let mut index = Self::default();
        for slot in 0..table.slot_count() as u32 {
            if let Some(class) = table.at(slot).and_then(|record| record.def.class()) {
                index.0[class as usize].get_mut().1.mark(slot);
            }
        }
        index
    }

    /// Drops the trees, which a fault may have left half written.
    pub fn reset(&self, table: &Table) {
        self.0.iter().zip(&Self::of(table).0).for_each(|(tree, fresh)| tree.swap(fresh));
    }

    /// Marks what the pending tick moved, before its trees are read and again when it is undone.
    pub fn mark(&mut self, table: &Table) {
        for (change, now) in table.changes() {
            let before = change.before.as_ref();
            if !before.zip(now).is_some_and(|(before, now)| before.is_placed_like(now)) {
                for class in [before, now].into_iter().filter_map(|record| record?.def.class()) {
                    self.0[class as usize].get_mut().1.mark(change.slot);
                }
            }
        }
    }

    pub fn tree(&self, class: Class, table: &Table) -> Ref<'_, Tree> {
        let cell = &self.0[class as usize];
        if !cell.borrow().1.slots().is_empty() {
            let (tree, dirty) = &mut *cell.borrow_mut();
            tree.update(dirty.slots().iter().map(|&slot| {
                let record = table.at(slot).filter(|record| record.def.class() == Some(class));
                (slot, record.and_then(|record| record.def.bounds(record.pose())))
            }));
            dirty.clear();
        }
        Ref::map(cell.borrow(), |(tree, _)| tree)
    }
}
