//! What the library allocates for C: handles and results. Each sits behind a hidden header, so one function frees any.

use std::any::{Any, TypeId};
use std::ffi::{c_char, c_void};
use std::ptr;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::boundary::{export, invalid, twinstep_status};
use super::convert::Lower;
use super::pointers::{Prefixed, seal, usable};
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

/// Keeps alive what a result points to.
#[derive(Default)]
pub(super) struct Arena(Vec<Box<dyn Any>>);

impl Arena {
    pub(super) fn keep(&mut self, value: impl Any) {
        self.0.push(Box::new(value));
    }

    /// Null when there are no items.
    pub(super) fn array<T: 'static>(&mut self, items: Vec<T>) -> *const T {
        if items.is_empty() {
            return ptr::null();
        }
        let first = items.as_ptr();
        self.keep(items);
        first
    }

    pub(super) fn list<T: 'static>(&mut self, items: Vec<T>) -> twinstep_list {
        twinstep_list { count: items.len(), stride: size_of::<T>(), items: self.array(items).cast() }
    }

    pub(super) fn prefixed_list<T: Prefixed + 'static>(&mut self, mut items: Vec<T>) -> twinstep_list {
        items.iter_mut().for_each(seal);
        self.list(items)
    }

    pub(super) fn bytes(&mut self, bytes: Vec<u8>) -> twinstep_bytes {
        twinstep_bytes { size: bytes.len(), data: self.terminated(bytes) }
    }

    fn terminated(&mut self, mut bytes: Vec<u8>) -> *const c_char {
        bytes.reserve_exact(1);
        bytes.push(0);
        self.array(bytes).cast()
    }

    /// Text for people, in which a zero byte shows as `\0`.
    pub(super) fn message(&mut self, text: &str) -> *const c_char {
        self.terminated(text.replace('\0', "\\0").into())
    }

    /// Text that must come back unchanged.
    pub(super) fn name(&mut self, text: &str) -> Result<*const c_char> {
        if text.contains('\0') {
            let detail = "a C string cannot hold this name, which has a zero byte; read the scene as JSON";
            return Err(PhysicsError::new(ErrorCode::Unsupported, "", detail));
        }
        Ok(self.terminated(text.into()))
    }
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

/// An array in a result. Its items may grow in later releases, so index it with `TWINSTEP_AT`.
#[repr(C)]
pub struct twinstep_list {
    /// The first item; NULL when there is none.
    pub items: *const c_void,
    pub count: usize,
    /// The bytes from one item to the next.
    pub stride: usize,
}

/// Stored bytes or JSON text, as a result.
#[repr(C)]
pub struct twinstep_bytes {
    /// A zero follows the last byte, so that text is a C string too.
    pub data: *const c_char,
    pub size: usize,
}
