//! Nothing takes the host down: random use, faults inside, every limit, and leaks.

#![cfg(feature = "rapier")]

#[cfg(debug_assertions)]
mod faults;
mod leaks;
mod limits;
mod model;
mod support;
mod worst;
