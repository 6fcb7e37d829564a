//! Where the solver runs in a build without the `threads` feature: on the thread that calls it.

use crate::base::{ErrorCode, PhysicsError, Result};

#[derive(Clone, Default)]
pub struct Threads(());

impl Threads {
    pub(crate) fn new(count: usize) -> Result<Self> {
        let detail =
            "this build runs a room on one thread; a native one can be built with threads (docs/performance.md)";
        if count == 1 { Ok(Self(())) } else { Err(PhysicsError::new(ErrorCode::Unsupported, "threads", detail)) }
    }

    #[inline]
    pub(crate) fn run(&self, work: impl FnOnce() + Send) {
        work();
    }
}
