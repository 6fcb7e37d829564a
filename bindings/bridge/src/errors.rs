//! The errors that are the package's own fault, and never the caller's.

use std::any::Any;

use twinstep::{ErrorCode, PhysicsError};

/// The error for a request that our own JavaScript would never write.
#[cold]
pub(crate) fn malformed() -> PhysicsError {
    PhysicsError::new(ErrorCode::Internal, "", "the package's JavaScript and its binary disagree; rebuild or reinstall")
}

/// What a caught panic says.
pub(crate) fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let owned = panic.downcast_ref::<String>().map(String::as_str);
    owned.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("a panic")
}
