//! An entity as the pending tick leaves it, or as an earlier tick did.

use crate::base::{Id, Result, check};
use crate::kernel::room::Kernel;
use crate::kernel::state::{Frame, Record};
use crate::scene::Entity;

impl Kernel {
    /// An entity as a commit would leave it, or the committed one if no tick is pending.
    pub fn get_pending(&self, id: impl Into<Id>) -> Option<Entity> {
        let id = id.into();
        self.table.current(id.key()).filter(|record| record.is_called(&id)).map(Record::entity)
    }

    /// An entity as it was at a committed tick. Between two ticks its pose is between theirs, and all else is as at the
    /// earlier.
    ///
    /// # Errors
    /// `TickNotRetained` for a tick outside the history.
    pub fn get_at(&self, id: impl Into<Id>, mut tick: f64) -> Result<Option<Entity>> {
        check::finite(&mut tick, "atTick")?;
        let (id, mut frames) = (id.into(), self.frames_after(tick)?.peekable());
        let (base, fraction) =
            frames.peek().map_or((self.tick(), 0.0), |first| (first.from_tick, first.fraction(tick)));
        let changed =
            frames.find_map(|frame| frame.record(id.key(), if frame.from_tick == base { fraction } else { 0.0 }));
        let record = changed.or_else(|| self.table.committed(id.key()).cloned());
        Ok(record.filter(|record| record.since <= base && record.is_called(&id)).map(|record| record.entity()))
    }

    /// The frames that end after a committed tick, oldest first, and the pending one.
    pub(super) fn frames_after(&self, tick: f64) -> Result<impl Iterator<Item = &Frame>> {
        Ok(self.history.after(tick, self.tick())?.chain(self.pending.as_ref().map(|pending| &*pending.frame)))
    }
}
