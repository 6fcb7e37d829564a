//! Nothing takes the host down: random use, faults inside, every limit, and leaks.

#![cfg(feature = "rapier")]

#[cfg(debug_assertions)]
mod faults;
mod found;
mod leaks;
mod limits;
mod model;
mod mutate;
mod parsers;
mod support;
mod worst;

/// The fuzz targets look for their scene file here.
const SEED: &str = include_str!("../../fuzz/seed.json");
