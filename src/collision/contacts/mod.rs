//! The contacts of a convex shape with a flat face, a grid, or the triangles of any other solid. They depend on the
//! solid's content alone.

mod body;
mod face_contacts;
mod faces;
mod facet;
mod flush_contacts;
mod grid_contacts;
mod lanes;
mod pair;
mod plane_contacts;
mod surface_contacts;

pub(crate) use face_contacts::FacePair;
pub(crate) use flush_contacts::correct_false_depth;
pub(crate) use pair::{ContactPair, flush_tolerance};
