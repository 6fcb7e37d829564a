//! Geometry as it is authored and as it is scaled, and all that the rest of the library may ask of it.

#![warn(clippy::wildcard_enum_match_arm)]

mod authored;
mod block;
mod cell_boxes;
mod cells;
mod instance_list;
mod instance_tree;
mod json;
mod mesh;
mod outline;
mod properties;
mod scaled;
mod splices;
mod triangles;

pub use authored::{Primitive, Shape};
pub use cells::Cells;
pub use mesh::Mesh;

pub(crate) use block::Cell;
pub(crate) use cell_boxes::CellBox;
pub(crate) use cells::triples;
pub(crate) use instance_list::{InstanceList, LastChecked};
pub(crate) use instance_tree::{InstanceTree, place_point};
pub(crate) use outline::Pen;
pub(crate) use properties::GeometryCost;
pub(crate) use scaled::ScaledShape;
pub(crate) use splices::splices;
pub(crate) use triangles::Triangles;
