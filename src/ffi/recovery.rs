//! Durable ticks: their bytes, and a room from a log of them.

use std::ffi::{c_char, c_void};
use std::sync::{Mutex, MutexGuard};

use super::arena::twinstep_bytes;
use super::boundary::export;
use super::kernel::{kernel_at, kernel_handle, twinstep_kernel};
use super::owned::{bytes_result, hand_over, handle, lock};
use super::pointers::{self, Out};
use super::status::twinstep_status;
use crate::{Recovery, Result};

/// What the pending tick changed, as compact bytes with a version and a checksum: what to store before the commit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_kernel_pending_changes_bytes(
    kernel: *const twinstep_kernel,
    bytes: *mut *const twinstep_bytes,
) -> twinstep_status {
    export(|| unsafe { Out::new(bytes, "bytes")?.put(bytes_result(kernel_at(kernel)?.pending_changes_bytes()?)) })
}

/// A stored state, to which a log of ticks is being applied.
pub struct twinstep_recovery(Mutex<Recovery>);

unsafe fn recovery_at<'a>(recovery: *const twinstep_recovery) -> Result<MutexGuard<'a, Recovery>> {
    Ok(lock(&unsafe { handle(recovery, "recovery") }?.0))
}

fn recovery_handle(recovery: Recovery) -> *mut twinstep_recovery {
    hand_over(twinstep_recovery(recovery.into()))
}

/// Starts a recovery from the JSON of a scene.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_recovery_from_json(
    json: *const c_char,
    size: usize,
    recovery: *mut *mut twinstep_recovery,
) -> twinstep_status {
    export(|| unsafe {
        Out::new(recovery, "recovery")?.put(recovery_handle(Recovery::new(pointers::json(json, size, "json")?)?))
    })
}

/// Starts a recovery from the scene in a save.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_recovery_from_save(
    bytes: *const c_void,
    size: usize,
    recovery: *mut *mut twinstep_recovery,
) -> twinstep_status {
    export(|| unsafe {
        let bytes = pointers::bytes(bytes, size, "bytes")?;
        Out::new(recovery, "recovery")?.put(recovery_handle(Recovery::from_save(bytes)?))
    })
}

/// Applies the next tick, from `twinstep_kernel_pending_changes_bytes`. It skips one that the base already holds. A retry
/// of the last replaces it. After a failure the recovery is still at the tick before.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_recovery_apply_bytes(
    recovery: *mut twinstep_recovery,
    bytes: *const c_void,
    size: usize,
) -> twinstep_status {
    export(|| unsafe { recovery_at(recovery)?.apply_bytes(pointers::bytes(bytes, size, "bytes")?) })
}

/// The same for the JSON of `twinstep_kernel_pending_changes`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_recovery_apply_json(
    recovery: *mut twinstep_recovery,
    json: *const c_char,
    size: usize,
) -> twinstep_status {
    export(|| unsafe { recovery_at(recovery)?.apply(&pointers::json(json, size, "json")?) })
}

/// The room at the last tick that was applied, built cold.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_recovery_to_kernel(
    recovery: *const twinstep_recovery,
    kernel: *mut *mut twinstep_kernel,
) -> twinstep_status {
    export(|| unsafe { Out::new(kernel, "kernel")?.put(kernel_handle(recovery_at(recovery)?.to_kernel()?)) })
}
