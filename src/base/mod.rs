//! What every floor uses: maths, a persistent tree, ids, errors, limits, digests and the checks of single values.

// The character-only build leaves the kernel's helpers unused; the full build still reports dead code.
#![cfg_attr(not(feature = "rapier"), allow(dead_code, unused_imports))]

mod bounds;
pub(crate) mod check;
mod digest;
mod error;
mod id;
mod interop;
pub mod limits;
mod pose;
mod quat;
mod sorting;
mod trie;
mod vec3;
mod version;

pub use error::{ErrorCode, PhysicsError, Result};
pub use id::Id;
pub use pose::Pose;
pub use quat::Quat;
pub use vec3::Vec3;
pub use version::SIMULATION_VERSION;

pub(crate) use bounds::{Bounds, greater, lesser};
pub(crate) use digest::{Digest, Feed, SetSum};
pub(crate) use sorting::Arrange;
pub(crate) use trie::{Distance, Trie, place_key};
