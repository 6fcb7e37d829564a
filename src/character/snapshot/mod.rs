//! The solids that characters collide with, as of one tick.

mod bytes;
mod convex;
mod geometry;
mod plan;
mod queries;
mod solid;
mod solids;
mod surface_tree;

pub use solids::{CollisionSnapshot, derive_collision_snapshot};

pub(crate) use solid::Solid;
pub(crate) use solids::MovedSolid;
