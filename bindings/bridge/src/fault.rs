//! Repairing the subject of a call that stopped halfway, by a panic or a WebAssembly trap.

use std::mem::{self, ManuallyDrop};
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::call::Access;
use crate::objects::{Object, Objects};

/// Rolls the subject back or marks it as lost, and returns which, for the error's message. Objects share only
/// immutable data, so no other object can have been harmed.
pub(crate) fn repair(objects: &mut Objects, subject: usize, access: Access) -> &'static str {
    const UNCHANGED: &str = "nothing was changed";
    match access {
        Access::Reads | Access::Swaps => return UNCHANGED,
        Access::Writes => {}
    }
    let Ok(slot) = objects.get_mut(subject) else { return UNCHANGED };
    // A trap runs no destructor, so the object may not even be safe to drop.
    let mut object = ManuallyDrop::new(mem::replace(slot, Object::Lost));
    if catch_unwind(AssertUnwindSafe(|| roll_back(&mut object))).unwrap_or(false) {
        *slot = ManuallyDrop::into_inner(object);
        return "the kernel is back at its committed tick, as after an abort";
    }
    "this object is lost, and all others are whole"
}

/// Returns whether the object can be used again. Only a kernel has a committed state to go back to.
fn roll_back(object: &mut Object) -> bool {
    match object {
        #[cfg(feature = "kernel")]
        Object::Room(room) => twinstep::internal::recover(&mut room.kernel),
        _ => false,
    }
}
