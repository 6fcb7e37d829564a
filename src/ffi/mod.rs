//! The C ABI, and all of the crate's `unsafe` but one prefetch in the backend. `include/twinstep.h` is generated from
//! this module, so the doc comments of public items are written for C, and `cbindgen.toml` holds the rules that every
//! call shares.
//!
//! Every `unsafe fn` here has one contract: a pointer is null, or is valid for its type and its count until the call
//! returns. Everything else about an argument is checked. An `unsafe` block that only passes that contract on has no
//! comment; one with a reason of its own gives it.

#![allow(unsafe_code, non_camel_case_types)]
#![allow(clippy::undocumented_unsafe_blocks, reason = "the one contract is stated above")]

// What every export is built from.
mod arena;
mod boundary;
mod convert;
/// cbindgen:ignore
mod float_mode;
/// cbindgen:ignore
mod kernel_lock;
mod owned;
mod pointers;
mod status;

// The data.
mod choices;
mod components;
mod config;
mod entity;
mod field;
mod instances;
mod joints;
mod output;
mod recovery;
mod shapes;
mod values;
mod vehicles;

// The calls.
mod allocator;
mod character;
mod feed;
mod input;
mod kernel;
mod library;
mod persist;
mod player;
mod predictor;
mod query;
mod snapshot;
mod state;

/// cbindgen:ignore
#[cfg(test)]
mod tests;

/// The version of the ABI, which the shared library's name carries. Releases that share it only add to the header.
#[allow(dead_code, reason = "for the header")]
pub const TWINSTEP_ABI_VERSION: u32 = 1;
