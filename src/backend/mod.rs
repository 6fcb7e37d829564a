//! The rigid-body backend, behind a trait.
//!
//! A backend knows bodies by their id's key and nothing else. The kernel has checked everything that it passes in,
//! and calls in the order of the keys, because a solver's results depend on the order of its insertions.

#![allow(missing_docs, reason = "public only through `internal`, for the proofs' faulty backends")]

mod body;
mod interface;
mod mass;
#[cfg(not(feature = "threads"))]
mod one_thread;
mod rapier;
mod registry;
mod report;
#[cfg(feature = "threads")]
mod thread_pool;
mod vehicle;

pub use body::{BodyDesc, BodyState, Groups, SolidDesc};
pub use interface::{Backend, Statics, World};
pub use mass::Masses;
#[cfg(not(feature = "threads"))]
pub use one_thread::Threads;
pub use registry::Registry;
pub use report::{Blow, ContactChange, ContactPoint, Report, Waypoint};
#[cfg(feature = "threads")]
pub use thread_pool::Threads;
pub use vehicle::{Drive, WheelState};

pub(crate) use report::check_report;
