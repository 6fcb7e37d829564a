//! The contacts of a convex shape with a grid or a free set. They depend on the solid's content alone.

mod grid_contacts;
mod pair;
mod set_contacts;

pub(crate) use pair::ContactPair;
