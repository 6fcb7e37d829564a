//! The solids that characters collide with, as of one tick.

mod bytes;
mod geometry;
mod solid;
mod solids;
mod surface_tree;

pub use solids::{CollisionSnapshot, derive_collision_snapshot};

pub(crate) use geometry::SolidShape;
pub(crate) use solid::Solid;
pub(crate) use solids::MovedSolid;
