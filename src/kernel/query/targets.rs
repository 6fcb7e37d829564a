//! The colliders that a filter sees, now or at an earlier tick. They are in trees of their own, never the solver's.

use crate::base::{ErrorCode, Id, Pose, Result, check};
use crate::collision::{Geometry, SurfaceHit, Tree};
use crate::kernel::faults;
use crate::kernel::room::Kernel;
use crate::kernel::state::{Class, Definition};
use crate::scene::{Filter, Hit};

/// One part of a collider, where it is.
#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    pub id: &'a Id,
    pub part: Option<u32>,
    pub geometry: &'a Geometry,
    pub pose: Pose,
}

/// Visits the targets of one leaf of a tree.
pub(super) type Lookup<'l, 'a> = &'l dyn Fn(u32, &mut dyn FnMut(Target<'a>));

impl Target<'_> {
    pub fn hit(&self, at: &SurfaceHit) -> Hit {
        at.element.hit((self.id, self.part), at.distance, at.point, at.normal)
    }

    /// Of two at one distance, the one with the lower rank comes first.
    pub fn rank(&self) -> (u64, Option<u32>) {
        (self.id.key(), self.part)
    }
}

impl Kernel {
    /// Hands `visit` each tree that the filter's tick needs, with a way to look up what the filter sees of its leaves.
    pub(super) fn search<'a>(&'a self, filter: &Filter, visit: impl FnMut(&Tree, Lookup<'_, 'a>)) -> Result<()> {
        faults::contained("the query", || self.visit_trees(filter, visit)).inspect_err(|error| {
            if error.code() == ErrorCode::Internal {
                self.index.reset(&self.table);
            }
        })
    }

    fn visit_trees<'a>(&'a self, filter: &Filter, mut visit: impl FnMut(&Tree, Lookup<'_, 'a>)) -> Result<()> {
        filter.check()?;
        // Names are compared, since a layer's bit may have had another name in the past.
        let has_layers = !(filter.layers.is_empty() && filter.only_layers.is_empty());
        let see = |def: &'a Definition, pose: Pose, visit: &mut dyn FnMut(Target<'a>)| {
            for part in def.parts().iter().filter(|part| filter.include_triggers || !part.is_trigger) {
                if !(filter.exclude.contains(def.id())
                    || has_layers && !filter.sees_layers(def.entity.settings(part.index).layers))
                {
                    visit(Target {
                        id: def.id(),
                        part: part.index,
                        geometry: &part.geometry,
                        pose: part.pose_at(pose),
                    });
                }
            }
        };
        // To see a collider as it was at tick `base`, take it from the first later frame that changed it. If none did,
        // take it from the table.
        let mut base = u64::MAX;
        if let Some(mut at) = filter.at_tick {
            check::finite(&mut at, "atTick")?;
            for frame in self.frames_after(at)? {
                let (tree, fraction) = if base == u64::MAX {
                    base = frame.from_tick;
                    (frame.all(), frame.fraction(at))
                } else {
                    (frame.settled(), 0.0)
                };
                visit(tree, &|leaf, each| {
                    if let Some(entry) = Some(&frame.entries[leaf as usize]).filter(|entry| entry.since <= base) {
                        see(&entry.def, frame.pose(entry, fraction), each);
                    }
                });
            }
        }
        for class in
            [Class::Placed, Class::Dynamic].into_iter().chain(filter.include_triggers.then_some(Class::Trigger))
        {
            faults::checkpoint("query", None);
            let lookup = |slot, each: &mut dyn FnMut(Target<'a>)| {
                // A solid with trigger parts is in two trees.
                if let Some(record) = self.table.at(slot).filter(|it| it.since <= base && it.def.class() == Some(class))
                {
                    see(&record.def, record.pose(), each);
                }
            };
            self.index.read(class, &self.table, |tree| visit(tree, &lookup));
        }
        Ok(())
    }
}
