//! The memory that a result points into.

use super::pointers::{Prefixed, seal};
use crate::{ErrorCode, PhysicsError, Result};
use std::any::Any;
use std::ffi::{c_char, c_void};
use std::ptr;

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
