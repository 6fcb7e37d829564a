//! The contacts of a convex shape with a grid, a free set or a heightfield. They depend on the solid's content alone.

mod grid_contacts;
mod pair;
mod triangle_contacts;

pub(crate) use pair::ContactPair;
