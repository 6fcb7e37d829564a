//! The calls that are about the library as a whole.

use super::boundary::{export, last_error};
use super::owned::result;
use super::pointers::Out;
use super::status::{TWINSTEP_OK, status_of, twinstep_status};
use crate::{PhysicsError, SIMULATION_VERSION};
use std::ffi::c_char;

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
    export(|| unsafe {
        let last = last_error();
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
    export(|| unsafe { Out::new(version, "version")?.put(SIMULATION_VERSION) })
}
