//! The codes that calls return.

use crate::ErrorCode;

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
/// A fault inside the library. A pending tick was aborted, and the committed state is whole. Only a fault inside a commit
/// loses the kernel: every later call but `twinstep_free` then gives this status.
pub const TWINSTEP_ERROR_INTERNAL: i32 = 11;

pub(super) fn status_of(code: ErrorCode) -> twinstep_status {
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
