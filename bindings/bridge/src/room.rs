//! A kernel, with the tick that it prepares off the event loop.

use std::mem;
use std::panic::{AssertUnwindSafe, catch_unwind};

use twinstep::{ErrorCode, Kernel, PhysicsError, Result, TickInput, TickOutput};

use crate::errors::{malformed, panic_message};

/// The most ticks between two measurements of a kernel's memory, each of which may walk all of it.
const MEASURE_EVERY: u32 = 1024;

/// A kernel that can be lent to another thread.
pub struct Room {
    pub(crate) kernel: Kernel,
    job: Job,
    ticks: u32,
}

#[derive(Default)]
enum Job {
    #[default]
    None,
    Waiting(u64, Box<TickInput>),
    Done(Result<Box<TickOutput>>),
}

impl Room {
    pub(crate) fn new(kernel: Kernel) -> Self {
        Self { kernel, job: Job::None, ticks: 0 }
    }

    pub(crate) fn enqueue(&mut self, tick: u64, input: TickInput) {
        self.job = Job::Waiting(tick, input.into());
    }

    /// Prepares the tick that is waiting, if there is one. It does not panic.
    pub fn work(&mut self) {
        if let Job::Waiting(tick, input) = &self.job {
            let outcome = catch_unwind(AssertUnwindSafe(|| self.kernel.prepare(*tick, input).map(Box::new)));
            let fault = |panic: Box<_>| Err(PhysicsError::new(ErrorCode::Internal, "", panic_message(&*panic)));
            self.job = Job::Done(outcome.unwrap_or_else(fault));
        }
    }

    /// The outcome of the queued tick. It is prepared here if no other thread has done it.
    pub(crate) fn collect(&mut self) -> Result<Box<TickOutput>> {
        self.work();
        match mem::take(&mut self.job) {
            Job::Done(outcome) => outcome,
            Job::None | Job::Waiting(..) => Err(malformed()),
        }
    }

    /// Counts a tick, and now and then returns the kernel's memory. It does so more often early on, when a room grows.
    pub(crate) fn measure(&mut self) -> Option<usize> {
        self.ticks = self.ticks.wrapping_add(1);
        (self.ticks.is_power_of_two() || self.ticks.is_multiple_of(MEASURE_EVERY)).then(|| self.kernel.memory_bytes())
    }
}
