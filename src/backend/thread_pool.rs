//! Where the solver runs in a build with the `threads` feature.
//!
//! Rapier then works on whatever Rayon pool it is called from, and outside of any on a global one as large as the
//! machine. So even a room on one thread needs a pool, and those of one calling thread share one.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use crate::base::{ErrorCode, PhysicsError, Result};

/// The stack of a main thread, so that what runs there runs here.
const STACK_BYTES: usize = 8 << 20;

/// The pool of a room that has several threads. Its forks share it.
#[derive(Clone, Default)]
pub struct Threads(Option<Arc<Pool>>);

struct Pool {
    pool: ThreadPool,
    /// Dropped after the pool, which tells them to end: a host may unload the library once its rooms are gone.
    _workers: Workers,
}

struct Workers(Vec<JoinHandle<()>>);

impl Drop for Workers {
    fn drop(&mut self) {
        self.0.drain(..).for_each(|worker| drop(worker.join()));
    }
}

impl Pool {
    fn new(count: usize) -> Result<Self> {
        let mut workers = Workers(Vec::new());
        let builder = ThreadPoolBuilder::new().num_threads(count).spawn_handler(|worker| {
            let thread = thread::Builder::new().name("twinstep solver".into()).stack_size(STACK_BYTES);
            thread.spawn(|| worker.run()).map(|handle| workers.0.push(handle))
        });
        let refused = |cause| {
            PhysicsError::new(ErrorCode::BudgetExceeded, "threads", format!("the system refused a thread: {cause}"))
        };
        let pool = builder.build().map_err(refused)?;
        Ok(Self { pool, _workers: workers })
    }
}

impl Threads {
    pub(crate) fn new(count: usize) -> Result<Self> {
        Ok(Self(if count > 1 { Some(Arc::new(Pool::new(count)?)) } else { None }))
    }

    pub(crate) fn run(&self, work: impl FnOnce() + Send) {
        thread_local!(static SINGLE: Pool = Pool::new(1).expect("the solver needs one thread"));
        match &self.0 {
            Some(own) => own.pool.install(work),
            None => SINGLE.with(|single| single.pool.install(work)),
        }
    }
}
