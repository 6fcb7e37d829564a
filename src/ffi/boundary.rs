//! The one wrapper around every export, and how failures reach C.

use std::cell::RefCell;
use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::float_mode;
use super::owned::result;
use super::pointers::Out;
use crate::{ErrorCode, PhysicsError, Result, SIMULATION_VERSION};

/// What every call returns: `TWINSTEP_OK`, or one of the `TWINSTEP_ERROR_` codes. Later releases may add codes.
pub type twinstep_status = i32;
/// The call succeeded.
pub const TWINSTEP_OK: i32 = 0;
/// A value is null, out of range, or contradicts another.
pub const TWINSTEP_ERROR_INVALID_ARGUMENT: i32 = 1;
/// There is more of something than a budget or a limit allows.
pub const TWINSTEP_ERROR_BUDGET_EXCEEDED: i32 = 2;
/// A force, torque, impulse or launch is past its ceiling.
pub const TWINSTEP_ERROR_MAGNITUDE_EXCEEDED: i32 = 3;
/// The request is well formed, but this release does not do it.
pub const TWINSTEP_ERROR_UNSUPPORTED: i32 = 4;
/// The call does not fit the prepare, commit, abort sequence.
pub const TWINSTEP_ERROR_TICK_ORDER: i32 = 5;
/// A query asked for a tick that the history does not hold.
pub const TWINSTEP_ERROR_TICK_NOT_RETAINED: i32 = 6;
/// The config names a backend that is not installed.
pub const TWINSTEP_ERROR_UNKNOWN_BACKEND: i32 = 7;
/// The backend produced something impossible. The tick was aborted.
pub const TWINSTEP_ERROR_BACKEND_OUTPUT_INVALID: i32 = 8;
/// Stored bytes are damaged or cut short.
pub const TWINSTEP_ERROR_CORRUPT_DATA: i32 = 9;
/// TypeScript's code for a released object. C cannot detect that, and never returns it.
pub const TWINSTEP_ERROR_DISPOSED: i32 = 10;
/// A fault inside the library. A pending tick was aborted, and the committed state is whole.
pub const TWINSTEP_ERROR_INTERNAL: i32 = 11;

fn status_of(code: ErrorCode) -> twinstep_status {
    match code {
        ErrorCode::InvalidArgument => TWINSTEP_ERROR_INVALID_ARGUMENT,
        ErrorCode::BudgetExceeded => TWINSTEP_ERROR_BUDGET_EXCEEDED,
        ErrorCode::MagnitudeExceeded => TWINSTEP_ERROR_MAGNITUDE_EXCEEDED,
        ErrorCode::Unsupported => TWINSTEP_ERROR_UNSUPPORTED,
        ErrorCode::TickOrder => TWINSTEP_ERROR_TICK_ORDER,
        ErrorCode::TickNotRetained => TWINSTEP_ERROR_TICK_NOT_RETAINED,
        ErrorCode::UnknownBackend => TWINSTEP_ERROR_UNKNOWN_BACKEND,
        ErrorCode::BackendOutputInvalid => TWINSTEP_ERROR_BACKEND_OUTPUT_INVALID,
        ErrorCode::CorruptData => TWINSTEP_ERROR_CORRUPT_DATA,
        ErrorCode::Disposed => TWINSTEP_ERROR_DISPOSED,
        ErrorCode::Internal => TWINSTEP_ERROR_INTERNAL,
    }
}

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

/// Why a call failed, in the words that TypeScript gets. Later releases may append fields.
#[repr(C)]
pub struct twinstep_error {
    /// What the call returned.
    pub status: twinstep_status,
    /// The status as text, such as "invalid_argument".
    pub code: *const c_char,
    /// The field at fault, such as "commands[3].impulse"; empty when no one field is.
    pub path: *const c_char,
    /// The path, the value, and the limit that it broke.
    pub message: *const c_char,
}

/// Describes the latest call that failed on this thread. Before any has, the status is `TWINSTEP_OK` and the texts
/// are empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_last_error(error: *mut *const twinstep_error) -> twinstep_status {
    // SAFETY: the caller keeps the header's rules.
    export(|| unsafe {
        let last = LAST_ERROR.try_with(|last| last.borrow().clone()).unwrap_or_default();
        let last = last.as_ref();
        Out::new(error, "error")?.put(result(|arena| twinstep_error {
            status: last.map_or(TWINSTEP_OK, |e| status_of(e.code())),
            code: arena.message(last.map_or("", |e| e.code().as_str())),
            path: arena.message(last.map_or("", PhysicsError::path)),
            message: arena.message(&last.map(PhysicsError::to_string).unwrap_or_default()),
        }))
    })
}

/// Equal simulation versions give equal bits for equal input, on every target. A client compares its own with the
/// server's on joining.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_simulation_version(version: *mut u32) -> twinstep_status {
    // SAFETY: the caller keeps the header's rules.
    export(|| unsafe { Out::new(version, "version")?.put(SIMULATION_VERSION) })
}
