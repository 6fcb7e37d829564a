//! One step of a character: its velocity, collide and slide, the floor, and moving platforms.

mod carry;
mod corner;
mod escape;
mod footing;
mod ground;
mod planes;
mod query;
mod slide;
mod step;
mod tolerances;

pub use carry::carry_character;
pub use step::step_character;

pub(crate) use query::Obstacle;
pub(crate) use step::{has_floor, step_among};
