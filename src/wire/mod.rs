//! The one reader of untyped input. JavaScript values and JSON text both become a [`Tape`], so they are refused with
//! the same paths and the same words.

// The character-only build leaves the kernel's helpers unused; the full build still reports dead code.
#![cfg_attr(not(feature = "rapier"), allow(dead_code, unused_imports))]

mod errors;
pub mod fields;
mod json;
mod math;
mod packed;
mod reader;
mod tape;
mod untrusted;

pub use json::from_json;
pub use packed::Packed;
pub use tape::{Tape, tag};

pub(crate) use crate::read_fields as fields;
pub(crate) use fields::{null_as_default, nullable};
pub(crate) use packed::{PackedField, pack_optional, packed, unpack_optional};
pub(crate) use untrusted::Untrusted;
