//! One step of a character: its velocity, collide and slide, the floor, and moving platforms.

mod carry;
mod corner;
mod crouch;
mod escape;
mod footing;
mod ground;
mod perch;
mod planes;
mod query;
mod shove;
mod slide;
mod step;
mod tolerances;
mod velocity;

pub use carry::{carry_character, carry_player};
pub use step::{step_character, step_player};

pub(crate) use escape::free_place;
pub(crate) use footing::ground_under;
pub(crate) use query::LocalQuery;
pub(crate) use shove::shove;
pub(crate) use step::{has_floor, step_among};
pub(crate) use tolerances::CONTACT_SKIN;
#[cfg(feature = "rapier")]
pub(crate) use velocity::gait_velocity;
