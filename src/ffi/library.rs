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

/// The release of the library that is linked, in the form of `TWINSTEP_VERSION`. It must be at least that of the header.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_version(version: *mut u32) -> twinstep_status {
    const fn number(digits: &str) -> u32 {
        match u32::from_str_radix(digits, 10) {
            Ok(number) if number < 1000 => number,
            _ => panic!("each part of the version must be below 1000"),
        }
    }
    let release = const {
        number(env!("CARGO_PKG_VERSION_MAJOR")) * 1_000_000
            + number(env!("CARGO_PKG_VERSION_MINOR")) * 1000
            + number(env!("CARGO_PKG_VERSION_PATCH"))
    };
    export(|| unsafe { Out::new(version, "version")?.put(release) })
}

/// Equal simulation versions give equal bits for equal input, on every target. A client compares its own with the
/// server's on joining.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_simulation_version(version: *mut u32) -> twinstep_status {
    export(|| unsafe { Out::new(version, "version")?.put(SIMULATION_VERSION) })
}
