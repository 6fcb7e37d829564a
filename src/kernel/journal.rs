//! How a recording listens to a kernel, which itself knows nothing of recordings.

use std::any::Any;

use super::{Kernel, TickInput};

/// Hears of everything that decides a kernel's future. Refused input decides nothing.
pub(crate) trait Journal: Any + Send {
    fn prepared(&mut self, tick: u64, input: &TickInput);

    fn committed(&mut self, kernel: &Kernel);

    fn aborted(&mut self);

    /// A tick failed inside and took the world with it. [`Kernel::go_cold`] has the same effect.
    fn went_cold(&mut self);
}

impl Kernel {
    pub(crate) fn journal_mut(&mut self) -> &mut Option<Box<dyn Journal>> {
        &mut self.journal
    }

    pub(super) fn tell_journal(&mut self, tell: impl FnOnce(&mut dyn Journal, &Self)) {
        if let Some(mut journal) = self.journal.take() {
            tell(&mut *journal, self);
            self.journal = Some(journal);
        }
    }

    /// Drops the world between ticks, so that the next tick builds it from the scene.
    pub(crate) fn go_cold(&mut self) {
        self.world = None;
    }
}
