//! Sweeps a character against convex pieces: its box against boxes and triangles, and its capsule against true shapes.

mod bvh;
mod convex;
mod figure;
mod gap;
mod part;
mod slabs;
mod true_part;

pub(crate) use bvh::Bvh;
pub(crate) use convex::{Convex, Core, TOUCHING};
pub(crate) use figure::Figure;
pub(crate) use gap::Gap;
pub(crate) use part::{ConvexPart, Overlap, Sweep, SweepHit, SweepOutcome};
pub(crate) use slabs::{BoxSlabs, Slabs, TOUCH, TriangleSlabs, slabs_of};
pub(crate) use true_part::TruePart;
