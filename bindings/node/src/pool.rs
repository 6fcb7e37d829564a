//! Preparing rooms off the event loop.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, JoinHandle};

use napi::{Env, Result, Task};
use rayon_core::{ThreadPool, ThreadPoolBuilder};
use twinstep_bridge::{Room, Session};

/// The stack of Node's main thread, so that what prepares there prepares here.
const STACK_BYTES: usize = 8 << 20;

/// One thread for each core, started by the first batch that needs more than one.
#[derive(Clone, Default)]
pub struct Pool(Arc<OnceLock<Option<Threads>>>);

struct Threads {
    pool: ThreadPool,
    /// Dropped after the pool, which tells them to end: Node may unload the addon once a worker has exited.
    _joined: Joined,
}

struct Joined(Vec<JoinHandle<()>>);

impl Drop for Joined {
    fn drop(&mut self) {
        self.0.drain(..).for_each(|thread| drop(thread.join()));
    }
}

impl Pool {
    /// None where the system refuses more threads.
    fn get(&self) -> Option<&ThreadPool> {
        let threads = self.0.get_or_init(|| {
            let mut joined = Joined(Vec::new());
            let builder = ThreadPoolBuilder::new().spawn_handler(|worker| {
                let thread = thread::Builder::new().name("twinstep".into()).stack_size(STACK_BYTES);
                thread.spawn(|| worker.run()).map(|handle| joined.0.push(handle))
            });
            builder.build().ok().map(|pool| Threads { pool, _joined: joined })
        });
        threads.as_ref().map(|threads| &threads.pool)
    }
}

type Lent = Vec<(usize, Box<Room>)>;

/// Rooms with a tick waiting, away from their session until each has prepared it.
pub struct Batch {
    rooms: Lent,
    threads: usize,
    pool: Pool,
    home: Home,
}

struct Home(Rc<RefCell<Session>>);

// SAFETY: a task is made, resolved and dropped on its JavaScript thread. Only `compute` runs on another, and it does
// not touch this field.
unsafe impl Send for Home {}

impl Batch {
    pub fn new(session: &Rc<RefCell<Session>>, handles: &[u32], threads: usize, pool: &Pool) -> Self {
        let lend = |&handle: &u32| Some((handle as usize, session.borrow_mut().lend(handle as usize)?));
        Self {
            rooms: handles.iter().filter_map(lend).collect(),
            threads,
            pool: pool.clone(),
            home: Home(session.clone()),
        }
    }
}

impl Task for Batch {
    type Output = ();
    type JsValue = ();

    fn compute(&mut self) -> Result<()> {
        let lanes = self.threads.min(self.rooms.len());
        let queue = Mutex::new(self.rooms.iter_mut());
        let next = || queue.lock().ok()?.next();
        let lane = || std::iter::from_fn(next).for_each(|(_, room)| room.work());
        match (lanes > 1).then(|| self.pool.get()).flatten() {
            Some(pool) => pool.in_place_scope(|scope| {
                (1..lanes.min(pool.current_num_threads())).for_each(|_| scope.spawn(|_| lane()));
                lane();
            }),
            None => lane(),
        }
        Ok(())
    }

    fn resolve(&mut self, _: Env, (): ()) -> Result<()> {
        let mut session = self.home.0.borrow_mut();
        self.rooms.drain(..).for_each(|(handle, room)| session.restore(handle, room));
        Ok(())
    }
}
