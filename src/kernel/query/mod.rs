//! What can be asked of a room's geometry.

mod arguments;
mod debug;
mod search;

pub use arguments::{Filter, Hit, QueryShape, Ray};
