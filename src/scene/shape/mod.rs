//! Geometry as it is authored and as it is scaled, and all that the rest of the library may ask of it.

mod authored;
mod cells;
mod json;
mod mesh;
mod scaled;
mod triangles;

pub use authored::{Primitive, Shape};
pub use cells::Cells;
pub use mesh::Mesh;

pub(crate) use cells::triples;
pub(crate) use scaled::ScaledShape;
pub(crate) use triangles::Triangles;
