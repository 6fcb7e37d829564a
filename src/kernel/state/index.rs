//! Where the colliders are, as of the pending tick. Each tree is brought up to date only when somebody looks at it.

use std::sync::{PoisonError, RwLock, RwLockWriteGuard};

use super::collidable::Class;
use super::table::{DirtySlots, Table};
use crate::collision::Tree;

/// A tree for each [`Class`], whose leaves are slots. The locks let queries run on several threads at once.
#[derive(Default)]
pub(crate) struct Index([RwLock<LazyTree>; 3]);

#[derive(Clone, Default)]
struct LazyTree {
    tree: Tree,
    /// The slots whose leaves are out of date.
    dirty: DirtySlots,
}

impl LazyTree {
    fn of(table: &Table) -> [Self; 3] {
        let mut trees: [Self; 3] = Default::default();
        for slot in 0..table.slot_count() as u32 {
            for class in table.at(slot).into_iter().flat_map(|record| record.def.trees()) {
                trees[class as usize].dirty.mark(slot);
            }
        }
        trees
    }
}

impl Index {
    /// An index of the whole table.
    pub fn of(table: &Table) -> Self {
        Self(LazyTree::of(table).map(RwLock::new))
    }

    /// Drops the trees, which a fault may have left half written.
    pub fn reset(&self, table: &Table) {
        for (lock, fresh) in self.0.iter().zip(LazyTree::of(table)) {
            *lock.write().unwrap_or_else(PoisonError::into_inner) = fresh;
            lock.clear_poison();
        }
    }

    /// An independent copy, or a fresh index if another thread's query has just failed in a tree.
    pub fn fork(&self, table: &Table) -> Self {
        match self.0.each_ref().map(|lock| lock.read().map(|lazy| lazy.clone())) {
            [Ok(a), Ok(b), Ok(c)] => Self([a, b, c].map(RwLock::new)),
            _ => Self::of(table),
        }
    }

    /// Marks what the pending tick moved, before its trees are read and again when it is undone.
    pub fn mark(&mut self, table: &Table) {
        let trees = self.0.each_mut().map(|lock| lock.get_mut().unwrap_or_else(PoisonError::into_inner));
        for (change, now) in table.changes() {
            let before = change.before.as_ref();
            if !before.zip(now).is_some_and(|(before, now)| before.is_placed_like(now)) {
                for class in [before, now].into_iter().flatten().flat_map(|record| record.def.trees()) {
                    trees[class as usize].dirty.mark(change.slot);
                }
            }
        }
    }

    /// Hands `read` the tree of a class, brought up to date.
    pub fn read<T>(&self, class: Class, table: &Table, read: impl FnOnce(&Tree) -> T) -> T {
        const POISONED: &str = "a query on another thread failed in this tree";
        let lock = &self.0[class as usize];
        let mut lazy = lock.read().expect(POISONED);
        if !lazy.dirty.slots().is_empty() {
            drop(lazy);
            let mut stale = lock.write().expect(POISONED);
            let LazyTree { tree, dirty } = &mut *stale;
            tree.update(dirty.slots().iter().map(|&slot| {
                let record = table.at(slot).filter(|record| record.def.is_in(class));
                (slot, record.and_then(|record| record.def.bounds(record.pose())))
            }));
            dirty.clear();
            lazy = RwLockWriteGuard::downgrade(stale);
        }
        read(&lazy.tree)
    }
}
