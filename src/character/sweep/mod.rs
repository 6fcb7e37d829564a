//! Sweeps a character's box against boxes and triangles.

mod bvh;
mod part;
mod slabs;

pub(crate) use bvh::Bvh;
pub(crate) use part::{ConvexPart, Overlap, Sweep, SweepHit, SweepOutcome};
pub(crate) use slabs::{BoxSlabs, TOUCH};
