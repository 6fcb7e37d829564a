//! Every read from the caller's memory and every write to it.

use std::ffi::{CStr, c_char, c_void};
use std::{ptr, slice};

use super::boundary::{export, invalid};
use super::status::twinstep_status;
use crate::{ErrorCode, PhysicsError, Result};

/// Refuses a pointer that cannot be followed.
pub(super) fn usable<T>(pointer: *const T, path: &str) -> Result<()> {
    if pointer.is_null() {
        Err(invalid(path, "expected a pointer, got NULL"))
    } else if !pointer.is_aligned() {
        Err(invalid(path, format!("expected a pointer aligned to {} bytes", align_of::<T>())))
    } else {
        Ok(())
    }
}

pub(super) unsafe fn read<T: Copy>(pointer: *const T, path: &str) -> Result<T> {
    usable(pointer, path)?;
    // SAFETY: it is neither null nor misaligned, and the caller vouches for the rest.
    Ok(unsafe { pointer.read() })
}

/// The most items that an array may have, and what a message calls them.
#[derive(Clone, Copy)]
pub(super) struct Limit(pub usize, pub &'static str);

impl Limit {
    pub(super) fn check(self, count: usize, path: &str) -> Result<()> {
        let Self(limit, things) = self;
        if count <= limit {
            return Ok(());
        }
        let detail = format!("{count} {things} are over the limit of {limit}");
        Err(PhysicsError::new(ErrorCode::BudgetExceeded, path, detail))
    }
}

/// An array, which may be null when it is empty. A count past the limit is refused before anything is read.
pub(super) unsafe fn array<'a, T>(items: *const T, count: usize, limit: Limit, path: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    limit.check(count, path)?;
    usable(items, path)?;
    // SAFETY: the limit keeps the length in range, and the caller vouches for `count` items.
    Ok(unsafe { slice::from_raw_parts(items, count) })
}

pub(super) unsafe fn bytes<'a>(data: *const c_void, size: usize, path: &str) -> Result<&'a [u8]> {
    unsafe { array(data.cast(), size, Limit(isize::MAX as usize, "bytes"), path) }
}

fn utf8<'a>(bytes: &'a [u8], path: &str) -> Result<&'a str> {
    str::from_utf8(bytes).map_err(|e| invalid(path, format!("expected UTF-8, but byte {} is not", e.valid_up_to())))
}

/// Text that ends in a zero byte.
pub(super) unsafe fn name<'a>(text: *const c_char, path: &str) -> Result<&'a str> {
    usable(text, path)?;
    // SAFETY: it is not null, and the caller vouches for the zero.
    utf8(unsafe { CStr::from_ptr(text) }.to_bytes(), path)
}

/// Any input type from JSON text. `path` names the argument; errors in the content have paths from its root.
pub(super) unsafe fn json<T: serde::de::DeserializeOwned>(text: *const c_char, size: usize, path: &str) -> Result<T> {
    crate::wire::from_json(utf8(unsafe { bytes(text.cast(), size, path) }?, path)?)
}

/// A checked place for a result. Exports take it first, so that a bad one is refused before anything changes.
pub(super) struct Out<T>(*mut T);

impl<T> Out<T> {
    pub(super) unsafe fn new(pointer: *mut T, path: &str) -> Result<Self> {
        usable(pointer, path).map(|()| Self(pointer))
    }

    /// `None` when the caller does not want the result.
    pub(super) unsafe fn optional(pointer: *mut T, path: &str) -> Result<Option<Self>> {
        (!pointer.is_null()).then(|| unsafe { Self::new(pointer, path) }).transpose()
    }

    /// Always succeeds, so that it can end an export.
    pub(super) fn put(self, value: T) -> Result<()> {
        // SAFETY: `new` checked the pointer, and its caller vouched for the rest.
        unsafe { self.0.write(value) };
        Ok(())
    }
}

/// A struct that starts with its size, so that later releases can append to it.
///
/// # Safety
/// It is `repr(C)`, its first field is a `usize`, and any bits are a valid value of it.
pub(super) unsafe trait Prefixed: Copy + Default {
    const NAME: &'static str;
    /// The sizes that it had in earlier releases. Fields past a caller's size keep their defaults.
    const EARLIER_SIZES: &'static [usize];
}

/// Implements [`Prefixed`]. When a released struct grows, list the field that each shorter version stopped before.
macro_rules! prefixed {
    ($name:ident $(, grew at $($field:ident),+)?) => {
        const _: () = assert!(std::mem::offset_of!($name, struct_size) == 0);
        // SAFETY: the size comes first, as asserted, and the other fields are numbers and raw pointers.
        unsafe impl $crate::ffi::pointers::Prefixed for $name {
            const NAME: &'static str = stringify!($name);
            const EARLIER_SIZES: &'static [usize] = &[$($(std::mem::offset_of!($name, $field)),+)?];
        }
    };
}
pub(super) use prefixed;

/// What a struct inside a result holds in place of its size: a mark that is right at this address alone.
///
/// With the real size there, a program with an older header would copy a part of the struct, yet claim all of it.
/// With the mark, a copy is refused from the first release on, until the program gives it the size that it knows.
fn mark<T>(at: *const T) -> usize {
    !at.addr()
}

/// Marks a struct that has reached its place in a result.
pub(super) fn seal<T: Prefixed>(value: &mut T) {
    let at = ptr::from_mut(value);
    // SAFETY: the struct starts with a `usize`.
    unsafe { at.cast::<usize>().write(mark(at)) };
}

fn known_size<T: Prefixed>(size: usize) -> Result<usize> {
    if size == size_of::<T>() || T::EARLIER_SIZES.contains(&size) {
        return Ok(size);
    }
    let (name, wanted) = (T::NAME, size_of::<T>());
    let got = if size > 1 << 16 {
        "a value that was never set, or was copied from a result".into()
    } else {
        size.to_string()
    };
    Err(invalid("struct_size", format!("expected sizeof({name}), which is {wanted} in this release, got {got}")))
}

/// How much of a struct the caller has.
unsafe fn size_at<T: Prefixed>(pointer: *const T) -> Result<usize> {
    usable(pointer, "")?;
    // SAFETY: every version of the struct starts with a `usize`.
    let size = unsafe { pointer.cast::<usize>().read() };
    if size == mark(pointer) { Ok(size_of::<T>()) } else { known_size::<T>(size) }
}

pub(super) unsafe fn read_prefixed<T: Prefixed>(pointer: *const T) -> Result<T> {
    let mut value = T::default();
    // SAFETY: the size is at most ours, the caller vouches for that many bytes, and any bits are valid.
    unsafe {
        let size = size_at(pointer)?;
        ptr::copy_nonoverlapping(pointer.cast::<u8>(), (&raw mut value).cast(), size);
    }
    Ok(value)
}

/// Converts an array of structs. It steps by their own size, which may be that of an earlier release.
pub(super) unsafe fn each_prefixed<T: Prefixed, R>(
    first: *const T,
    count: usize,
    limit: Limit,
    path: &str,
    convert: impl Fn(T) -> Result<R>,
) -> Result<Vec<R>> {
    if count == 0 {
        return Ok(Vec::new());
    }
    limit.check(count, path)?;
    usable(first, path)?;
    // SAFETY: the caller vouches for `count` structs, one after another.
    unsafe {
        let stride = size_at(first).map_err(|e| e.within_item(path, 0))?;
        let item = |at: *const T| match size_at(at)? {
            size if size == stride => convert(read_prefixed(at)?),
            size => Err(invalid("struct_size", format!("expected {stride}, like the first item's, got {size}"))),
        };
        (0..count).map(|i| item(first.byte_add(i * stride)).map_err(|e| e.within_item(path, i))).collect()
    }
}

/// A caller's struct to fill, as far as the caller has it.
pub(super) struct PrefixedOut<T> {
    pointer: *mut T,
    size: usize,
}

impl<T: Prefixed> PrefixedOut<T> {
    pub(super) unsafe fn new(pointer: *mut T, path: &str) -> Result<Self> {
        Ok(Self { pointer, size: unsafe { size_at(pointer) }.map_err(|e| e.within(path))? })
    }

    /// Always succeeds, so that it can end an export.
    pub(super) fn put(self, mut value: T) -> Result<()> {
        // SAFETY: the struct starts with a `usize`; the size is at most ours, and the caller has that many bytes.
        unsafe {
            (&raw mut value).cast::<usize>().write(self.size);
            ptr::copy_nonoverlapping((&raw const value).cast::<u8>(), self.pointer.cast(), self.size);
        }
        Ok(())
    }
}

/// The whole of an init function.
pub(super) unsafe fn init<T: Prefixed>(pointer: *mut T, size: usize) -> twinstep_status {
    export(|| unsafe { init_to(pointer, size, T::default()) })
}

pub(super) unsafe fn init_to<T: Prefixed>(pointer: *mut T, size: usize, value: T) -> Result<()> {
    usable(pointer, T::NAME.trim_start_matches("twinstep_"))?;
    PrefixedOut { pointer, size: known_size::<T>(size)? }.put(value)
}
