//! Faults inside the library: how they become errors, and how tests cause them.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::state::{Record, Table};
use crate::base::{ErrorCode, PhysicsError, Result};

/// What a caught panic says.
pub(crate) fn cause_of(panic: &(dyn Any + Send)) -> &str {
    let owned = panic.downcast_ref::<String>().map(String::as_str);
    owned.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no cause is known")
}

/// Turns a panic in `work` into an error about `what`.
pub(crate) fn contained<T>(what: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        Err(PhysicsError::new(ErrorCode::Internal, "", format!("{what} failed: {}", cause_of(&*panic))))
    })
}

/// The last guard of a tick: whichever lane wrote it, no number that is not finite is ever committed.
pub(crate) fn check_finite(record: &Record) -> Result<()> {
    let (body, velocity) = (&record.motion.body, record.motion.velocity);
    let sum = body.pose.position + body.linear + body.angular + velocity;
    if (sum.x + sum.y + sum.z + body.pose.rotation.length_squared()).is_finite() {
        return Ok(());
    }
    let detail = format!("the tick was aborted: it gave entity {} a state that is not finite", record.id());
    Err(PhysicsError::new(ErrorCode::Internal, "", detail))
}

/// A place where a test may cause a fault. A release build has nothing here.
#[inline(always)]
pub(crate) fn checkpoint(_stage: &'static str, _table: Option<&mut Table>) {
    #[cfg(debug_assertions)]
    injection::strike(_stage, _table);
}

#[cfg(debug_assertions)]
pub mod injection {
    //! Plans one fault for the calling thread.

    use std::cell::Cell;

    use super::Table;

    /// What goes wrong.
    #[derive(Clone, Copy, Debug)]
    pub enum Fault {
        /// A panic whose message is the stage's name.
        Panic,
        /// The entity with this key gets NaN as its x.
        NanIn(u64),
    }

    thread_local!(static PLAN: Cell<Option<(Fault, u32)>> = const { Cell::new(None) });

    /// Lets this thread pass so many checkpoints, and strikes at the next.
    pub fn plan(fault: Fault, checkpoints: u32) {
        PLAN.set(Some((fault, checkpoints)));
    }

    /// Ends the plan, and tells whether it struck.
    pub fn has_struck() -> bool {
        PLAN.take().is_none()
    }

    pub(crate) fn strike(stage: &'static str, table: Option<&mut Table>) {
        match PLAN.take() {
            Some((Fault::Panic, 0)) => panic!("injected at {stage}"),
            Some((Fault::NanIn(key), 0)) => {
                if let Some((_, record)) = table.and_then(|table| table.edit_existing(key)) {
                    record.motion.body.pose.position.x = f64::NAN;
                }
            }
            Some((fault, left)) => PLAN.set(Some((fault, left - 1))),
            None => {}
        }
    }
}
