//! The one wrapper around every export, and how failures reach C.

use super::float_mode;
use super::status::{TWINSTEP_OK, status_of, twinstep_status};
use std::cell::RefCell;

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::{ErrorCode, PhysicsError, Result};

thread_local! {
    static LAST_ERROR: RefCell<Option<PhysicsError>> = const { RefCell::new(None) };
}

/// Runs the body of an export in the default floating-point mode, and turns its error or panic into a status.
pub(super) fn export(body: impl FnOnce() -> Result<()>) -> twinstep_status {
    float_mode::with_default(|| match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => TWINSTEP_OK,
        Ok(Err(error)) => fail(error),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            let detail = format!("a fault inside the library: {}", text.unwrap_or("no message"));
            fail(PhysicsError::new(ErrorCode::Internal, "", detail))
        }
    })
}

pub(super) fn last_error() -> Option<PhysicsError> {
    LAST_ERROR.try_with(|last| last.borrow().clone()).unwrap_or_default()
}

#[cold]
fn fail(error: PhysicsError) -> twinstep_status {
    let status = status_of(error.code());
    // A thread that is being torn down has no storage left; its caller still gets the status.
    let _ = LAST_ERROR.try_with(|last| last.replace(Some(error)));
    status
}

#[cold]
pub(super) fn invalid(path: &str, detail: impl Into<String>) -> PhysicsError {
    PhysicsError::new(ErrorCode::InvalidArgument, path, detail)
}
