//! Poses by key, for drawing a predicted room.

use crate::base::Pose;
use crate::kernel::room::Kernel;

impl Kernel {
    /// Where every committed entity is, in no particular order.
    pub(crate) fn poses(&self) -> impl Iterator<Item = (u64, Pose)> {
        let records = (0..self.table.slot_count() as u32).filter_map(|slot| self.table.committed_at(slot));
        records.map(|record| (record.id().key(), record.pose()))
    }

    /// Where each entity that the pending tick touched began its motion: after a teleport, where it arrived.
    pub(crate) fn pending_starts(&self) -> impl Iterator<Item = (u64, Pose)> {
        let kept = self.table.changes().filter(|(change, now)| change.earlier().is_some() && now.is_some());
        kept.map(|(change, _)| (change.key, self.scratch.teleports.start(change)))
    }
}
