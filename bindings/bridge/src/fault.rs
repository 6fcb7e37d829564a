//! Carrying on after a request that stopped in the middle, by a panic or a WebAssembly trap.

use std::any::Any;
use std::mem::{self, ManuallyDrop};
use std::panic::{AssertUnwindSafe, catch_unwind};

use twinstep::{ErrorCode, PhysicsError};

use crate::objects::Object;
use crate::op::Op;
use crate::session::Session;

impl Session {
    /// Mends what the latest request left half done, and replies with the error. Objects share only immutable data,
    /// so none but the request's subject can be harmed. If this traps too, call it again.
    pub fn recover(&mut self, cause: &str) {
        let mut outcome = "nothing was changed";
        if let Some((op, subject)) = self.running
            && writes_to_subject(op)
            && let Ok(slot) = self.objects.get_mut(subject)
        {
            // A trap runs no destructor, so the object may not even be safe to drop.
            let mut object = ManuallyDrop::new(mem::replace(slot, Object::Lost));
            outcome = "this object is lost, and all others are whole";
            if catch_unwind(AssertUnwindSafe(|| mend(op, &mut object))).unwrap_or(false) {
                *slot = ManuallyDrop::into_inner(object);
                outcome = "the kernel is back at its committed tick, as after an abort";
            }
        }
        self.running = None;
        self.reply.fail(&PhysicsError::new(ErrorCode::Internal, "", format!("{cause}; {outcome}")));
    }
}

/// Whether a request changes its subject, be it only a cache.
fn writes_to_subject(op: Op) -> bool {
    match op {
        Op::PredictorSetParams | Op::Predict | Op::Reconcile => true,
        #[cfg(feature = "kernel")]
        Op::Prepare | Op::Step | Op::Collect | Op::Commit | Op::Abort | Op::StartRecording | Op::ReplayAdvance => true,
        #[cfg(feature = "kernel")]
        Op::StateHash | Op::Raycast | Op::RaycastMany | Op::Shapecast | Op::Overlap | Op::Fork | Op::Save => true,
        _ => false,
    }
}

/// Returns whether the object can be used again. Half of a commit is neither tick.
#[cfg(feature = "kernel")]
fn mend(op: Op, object: &mut Object) -> bool {
    let Object::Room(room) = object else { return false };
    (op != Op::Commit).then(|| twinstep::internal::recover(&mut room.kernel)).is_some()
}

#[cfg(not(feature = "kernel"))]
fn mend(_: Op, _: &mut Object) -> bool {
    false
}

/// What a caught panic says.
pub(crate) fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let owned = panic.downcast_ref::<String>().map(String::as_str);
    owned.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("a panic")
}
