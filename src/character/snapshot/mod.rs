//! The solids that characters collide with, as of one tick.

mod bytes;
mod cost;
mod edits;
mod free_set;
mod geometry;
mod parts;
mod plan;
mod prepared;
mod queries;
mod solid;
mod solids;
mod surface;

pub use edits::{derive_collision_snapshot, derive_large_collision_snapshot};
pub use solids::CollisionSnapshot;

pub(crate) use cost::check_triangles;
pub(crate) use solid::Solid;
pub(crate) use solids::MovedSolid;
