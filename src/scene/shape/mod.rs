//! Geometry as it is authored and as it is scaled, and all that the rest of the library may ask of it.

#![warn(clippy::wildcard_enum_match_arm)]

mod authored;
mod block;
mod cell_boxes;
mod cells;
mod compound;
mod crouch;
mod height_ranges;
mod heightfield;
mod hull;
mod instance_list;
mod instance_tree;
mod json;
mod mesh;
mod mirror;
mod moments;
mod outline;
mod properties;
mod quickhull;
mod scaled;
mod splices;
mod tessellation;
mod triangles;

pub use authored::{Part, Primitive, Shape};
pub use cells::Cells;
pub use heightfield::Heightfield;
pub use hull::Hull;
pub use mesh::Mesh;

#[cfg(all(feature = "capi", not(target_family = "wasm")))]
pub(crate) use authored::{PartPatch, ShapeType};
pub(crate) use block::Cell;
pub(crate) use cell_boxes::CellBox;
pub(crate) use cells::triples;
pub(crate) use instance_list::{InstanceList, LastChecked};
pub(crate) use instance_tree::{InstanceTree, place_point};
pub(crate) use mirror::{LastMirrored, Mirror};
pub(crate) use moments::Moments;
pub(crate) use outline::Pen;
pub(crate) use properties::GeometryCost;
pub(crate) use scaled::{ScaledPart, ScaledShape};
pub(crate) use splices::splices;
pub(crate) use triangles::{Triangles, wound};
