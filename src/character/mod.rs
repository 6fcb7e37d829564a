//! The character lane: one pure controller, which the server and its clients both run over the same snapshot.
//!
//! Start at `step.rs`, which reads like the equations in `docs/characters.md`.

mod bounds;
mod bvh;
mod bytes;
mod carry;
mod corner;
mod escape;
mod geometry;
mod ground;
mod params;
mod part;
mod planes;
mod predictor;
mod query;
mod slabs;
mod slide;
mod snapshot;
mod solid;
mod state;
mod step;
mod trie;
mod vector;

pub use carry::carry_character;
pub use params::{MovementParams, derive_movement_params};
pub use predictor::{CharacterPredictor, Reconciliation};
pub use snapshot::{CollisionSnapshot, derive_collision_snapshot};
pub use state::{CharacterState, Intent};
pub use step::step_character;

#[allow(unused_imports, reason = "for the kernel, which the character-only build leaves out")]
pub(crate) use {query::Obstacle, step::step_among};
