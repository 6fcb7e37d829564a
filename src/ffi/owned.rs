//! What the library allocates for C: handles and results. Each sits behind a hidden header, so one function frees any.

use std::any::TypeId;
use std::ffi::c_void;

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::arena::{Arena, twinstep_bytes, twinstep_list};
use super::boundary::{export, invalid};
use super::convert::Lower;
use super::pointers::{Prefixed, seal, usable};
use super::status::twinstep_status;
use crate::{ErrorCode, PhysicsError, Result};

/// Aligned so that any value follows it with no gap.
#[repr(C, align(32))]
struct AllocationHeader {
    kind: TypeId,
    free: unsafe fn(*mut AllocationHeader),
}

#[repr(C)]
struct Owned<T> {
    header: AllocationHeader,
    value: T,
}

/// Gives a value to C, until `twinstep_free`.
pub(super) fn hand_over<T: 'static>(value: T) -> *mut T {
    const { assert!(std::mem::offset_of!(Owned<T>, value) == size_of::<AllocationHeader>()) };
    unsafe fn free<T>(header: *mut AllocationHeader) {
        // SAFETY: this function was stored in the header of a boxed `Owned<T>`.
        drop(unsafe { Box::from_raw(header.cast::<Owned<T>>()) });
    }
    let owned =
        Box::into_raw(Box::new(Owned { header: AllocationHeader { kind: TypeId::of::<T>(), free: free::<T> }, value }));
    owned.wrapping_byte_add(size_of::<AllocationHeader>()).cast()
}

unsafe fn header_of<T>(object: *const T, path: &str) -> Result<*mut AllocationHeader> {
    let after = object.cast::<AllocationHeader>().cast_mut();
    usable(after, path).map(|()| after.wrapping_sub(1))
}

/// Follows a handle. Hosts that hold every handle as a bare pointer mix them up, so its kind is checked.
pub(super) unsafe fn handle<'a, T: Sync + 'static>(object: *const T, path: &str) -> Result<&'a T> {
    // SAFETY: the caller vouches that the library allocated it, so a header comes before it and says what it is.
    unsafe {
        if (*header_of(object, path)?).kind == TypeId::of::<T>() {
            return Ok(&*object);
        }
    }
    let wanted = std::any::type_name::<T>().rsplit("::").next().unwrap_or_default();
    Err(invalid(path, format!("expected a {wanted}, got another kind of object")))
}

/// Locks a value that is whole between any two of its calls, so that an earlier panic does not matter.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Frees any handle or result, with all that it points to. NULL is allowed.
/// cbindgen:prefix=TWINSTEP_API
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_free(object: *const c_void) -> twinstep_status {
    // SAFETY: the caller vouches that the library allocated it, and that nobody uses it again.
    export(|| unsafe {
        if !object.is_null() {
            let header = header_of(object, "object")?;
            ((*header).free)(header);
        }
        Ok(())
    })
}

/// A result comes first, so that C can point straight at it.
#[repr(C)]
struct Held<T>(T, Arena);

pub(super) fn result<T: 'static>(build: impl FnOnce(&mut Arena) -> T) -> *const T {
    let mut arena = Arena::default();
    let value = build(&mut arena);
    hand_over(Held(value, arena)).cast()
}

/// One struct as a result, which the caller can pass back in.
pub(super) fn struct_result<T: Prefixed + Lower<R> + 'static, R>(value: &R) -> Result<*const T> {
    let mut arena = Arena::default();
    let placed = hand_over(Held(T::lower(value, &mut arena)?, arena)).cast::<T>();
    // SAFETY: it was just allocated, and nobody else has it yet.
    seal(unsafe { &mut *placed });
    Ok(placed)
}

/// A list of structs as a result, which the caller can pass back in.
pub(super) fn structs_result<T: Prefixed + Lower<R> + 'static, R>(
    values: impl IntoIterator<Item = R>,
    path: &str,
) -> Result<*const twinstep_list> {
    let mut arena = Arena::default();
    let lowered = (0..).zip(values).map(|(i, value)| T::lower(&value, &mut arena).map_err(|e| e.within_item(path, i)));
    let items = lowered.collect::<Result<Vec<_>>>()?;
    Ok(hand_over(Held(arena.prefixed_list(items), arena)).cast())
}

pub(super) fn list_result<T: 'static>(items: Vec<T>) -> *const twinstep_list {
    result(|arena| arena.list(items))
}

pub(super) fn bytes_result(bytes: Vec<u8>) -> *const twinstep_bytes {
    result(|arena| arena.bytes(bytes))
}

pub(super) fn json_result(value: &impl serde::Serialize) -> Result<*const twinstep_bytes> {
    to_json(value).map(bytes_result)
}

pub(super) fn to_json(value: &impl serde::Serialize) -> Result<Vec<u8>> {
    serde_json::to_vec(value).map_err(|e| PhysicsError::new(ErrorCode::Internal, "", e.to_string()))
}
