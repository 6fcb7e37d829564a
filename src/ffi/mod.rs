//! The C ABI, and the only `unsafe` in the crate. `include/twinstep.h` is generated from this module, so the doc
//! comments of public items are written for C, and `cbindgen.toml` holds the rules that every call shares.
//!
//! Each `unsafe fn` here has the same contract, "the header's rules": a pointer is null, or is valid for its type and
//! its count until the call returns. Everything else about an argument is checked.

#![allow(unsafe_code, non_camel_case_types)]

// What every export is built from.
mod boundary;
mod convert;
/// cbindgen:ignore
mod float_mode;
mod owned;
mod pointers;

// The data.
mod choices;
mod components;
mod config;
mod entity;
mod geometry;
mod output;
mod values;

// The calls.
mod character;
mod input;
mod kernel;
mod persist;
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
