//! The contacts of a convex shape with a flat face, a grid, a free set or a heightfield. They depend on the solid's
//! content alone.

mod face_contacts;
mod faces;
mod flush_contacts;
mod grid_contacts;
mod pair;
mod triangle_contacts;

pub(crate) use face_contacts::FacePair;
pub(crate) use flush_contacts::correct_false_depth;
pub(crate) use pair::ContactPair;
