//! Prepare, commit and abort, and the way back from a fault.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::PoisonError;

use super::faults;
use super::input::TickInput;
use super::journal::Journal;
use super::output::TickOutput;
use super::room::{Kernel, Pending};
use super::state::{Index, SharedWorld};
use super::tick::rigid;
use crate::base::{ErrorCode, PhysicsError, Result, check};

impl Kernel {
    /// Runs a tick without committing it. `tick` must be above [`tick`](Self::tick); one interval passes whatever
    /// the gap.
    ///
    /// An error changes nothing, except that after `internal` or `backend_output_invalid` the kernel is as after
    /// [`abort`](Self::abort).
    pub fn prepare(&mut self, tick: u64, input: &TickInput) -> Result<TickOutput> {
        self.refuse_if_pending()?;
        check::safe_integer(tick, "tick")?;
        if tick <= self.tick() {
            let detail = format!("expected a tick above the committed {}, got {tick}", self.tick());
            return Err(PhysicsError::new(ErrorCode::TickOrder, "tick", detail));
        }
        let mut is_world_untouched = true;
        let prepared = catch_unwind(AssertUnwindSafe(|| {
            let staged = self.stage(tick, input)?;
            if staged.room.config.exact_abort || self.committed.config.exact_abort {
                self.fallback = self.world.as_ref().map(SharedWorld::share);
            }
            is_world_untouched = false;
            self.simulate(staged)
        }));
        match prepared.unwrap_or_else(|panic| Err(self.describe_panic(tick, &*panic))) {
            Ok((pending, output)) => {
                self.pending = Some(pending);
                self.tell_journals(|journal| journal.prepared(tick, input));
                Ok(output)
            }
            Err(error) if matches!(error.code(), ErrorCode::BackendOutputInvalid | ErrorCode::Internal) => {
                if is_world_untouched && self.committed.config.exact_abort {
                    self.fallback = self.world.take();
                }
                self.recover();
                Err(error)
            }
            Err(error) => {
                // The character lane may have read the index as of this tick.
                self.index.mark(&self.table);
                self.table.settle(false);
                Err(error)
            }
        }
    }

    /// Makes the pending tick the room's state. Call it once the host has stored the tick.
    pub fn commit(&mut self) -> Result<()> {
        let Pending { room, mut pairs, frame } = self.pending.take().ok_or_else(nothing_pending)?;
        self.is_committing = true;
        pairs.drain(..).for_each(|change| self.touching.apply(change));
        self.scratch.pairs = pairs;
        self.scratch.frame = self.history.push(frame, room.config.retained_ticks());
        self.committed = room;
        self.fallback = None;
        self.opening_corrections.clear();
        self.commit_table();
        if let Some(hash) = (!self.journals.is_empty()).then(|| self.state_hash()) {
            self.tell_journals(|journal| journal.committed(&hash));
        }
        self.is_committing = false;
        Ok(())
    }

    /// Drops the pending tick and its input, if there is one.
    ///
    /// The next tick rebuilds the world cold from the committed scene, so its results differ slightly from those of
    /// a room that was never aborted. With `exactAbort` they do not.
    pub fn abort(&mut self) {
        if self.pending.take().is_some() {
            self.index.mark(&self.table);
            self.table.settle(false);
            self.world = self.fallback.take();
            let is_cold = self.world.is_none();
            self.tell_journals(|journal| journal.aborted(is_cold));
        }
    }

    /// Prepares the next tick and commits it.
    pub fn step(&mut self, input: &TickInput) -> Result<TickOutput> {
        let output = self.prepare(self.tick() + 1, input)?;
        self.commit().map(|()| output)
    }

    pub(crate) fn refuse_if_pending(&self) -> Result<()> {
        self.pending_tick().map_or(Ok(()), |tick| {
            Err(PhysicsError::new(
                ErrorCode::TickOrder,
                "",
                format!("tick {tick} is pending; commit or abort it first"),
            ))
        })
    }

    pub(crate) fn commit_table(&mut self) {
        self.attachments.commit(&self.table);
        self.actors.commit(&self.table);
        self.moving_kinematics.clear();
        let hasher = self.hasher.get_mut().unwrap_or_else(PoisonError::into_inner);
        for (change, now) in self.table.changes() {
            hasher.dirty.mark(change.slot);
            self.moving_kinematics.extend(now.filter(|record| rigid::is_moving_kinematic(record)).map(|_| change.key));
        }
        self.table.settle(true);
    }

    /// Goes back to the committed state after a fault in mid-tick, trusting nothing that the tick could write.
    fn recover(&mut self) {
        self.table.settle(false);
        self.index = Index::of(&self.table);
        self.scratch = Default::default();
        self.world = self.fallback.take();
        if self.world.is_none() {
            self.tell_journals(|journal| journal.went_cold());
        }
    }

    fn describe_panic(&self, tick: u64, panic: &(dyn Any + Send)) -> PhysicsError {
        let touched = self.table.changes().filter_map(|(_, now)| now).take(8);
        let ids: Vec<_> = touched.map(|record| record.id().to_string()).collect();
        let among = if ids.is_empty() { String::new() } else { format!(" (it was changing {})", ids.join(", ")) };
        let detail = format!("tick {tick} failed and was aborted{among}: {}", faults::cause_of(panic));
        PhysicsError::new(ErrorCode::Internal, "", detail)
    }

    fn tell_journals(&mut self, tell: impl Fn(&mut dyn Journal)) {
        self.journals.retain(|journal| !journal.is_closed());
        self.journals.iter_mut().for_each(|journal| tell(&mut **journal));
    }

    /// Drops the world between ticks, so that the next tick builds it from the scene.
    pub(crate) fn go_cold(&mut self) {
        self.world = None;
    }
}

/// Takes a kernel back to its committed state after any of its calls was cut short, by a panic that somebody else
/// caught or by a WebAssembly trap. What may be half written is leaked, not dropped.
///
/// Returns whether the kernel can be used again. Half of a commit is neither tick, so such a kernel is lost.
#[must_use]
pub fn recover(kernel: &mut Kernel) -> bool {
    use std::mem::{forget, take};
    if kernel.is_committing {
        return false;
    }
    forget((kernel.world.take(), take(&mut kernel.scratch), take(&mut kernel.index), take(&mut kernel.hasher)));
    if kernel.pending.take().is_some() {
        kernel.tell_journals(|journal| journal.aborted(false));
    }
    (0..kernel.table.slot_count() as u32).for_each(|slot| kernel.hasher().dirty.mark(slot));
    kernel.recover();
    true
}

pub(crate) fn nothing_pending() -> PhysicsError {
    PhysicsError::new(ErrorCode::TickOrder, "", "no tick is pending; prepare one first")
}
