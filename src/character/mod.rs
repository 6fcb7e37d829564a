//! The character lane: one pure controller, which the server and its clients both run over the same snapshot.
//!
//! Start at `controller/step.rs`, which reads like the equations in `docs/characters.md`.

// The character-only build leaves the kernel's helpers unused; the full build still reports dead code.
#![cfg_attr(not(feature = "rapier"), allow(dead_code, unused_imports))]

mod controller;
mod params;
mod predictor;
mod snapshot;
mod state;
mod sweep;
mod vector;

pub use controller::{carry_character, step_character};
pub use params::{MovementParams, derive_movement_params};
pub use predictor::{CharacterPredictor, Reconciliation};
pub use snapshot::{CollisionSnapshot, derive_collision_snapshot};
pub use state::{CharacterState, Intent};

pub(crate) use controller::{Obstacle, has_floor, step_among};
