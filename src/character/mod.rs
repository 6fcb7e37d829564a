//! The character lane: one pure controller, which the server and its clients both run over the same snapshot.
//!
//! Start at `controller/step.rs`, which reads like the equations in `docs/characters.md`.

// The character-only build leaves the kernel's helpers unused; the full build still reports dead code.
#![cfg_attr(not(feature = "rapier"), allow(dead_code, unused_imports))]

mod controller;
mod intent;
mod obstacle;
mod params;
mod predictor;
mod snapshot;
mod state;
mod sweep;
mod vector;

pub use controller::{carry_character, carry_player, step_character, step_player};
pub use intent::Intent;
pub use params::{MovementParams, derive_movement_params};
pub use predictor::{CharacterPredictor, Reconciliation};
pub use snapshot::{CollisionSnapshot, derive_collision_snapshot, derive_large_collision_snapshot};
pub use state::{CharacterState, Ground, PlayerState};

#[cfg(feature = "rapier")]
pub(crate) use controller::gait_velocity;
pub(crate) use controller::{CONTACT_SKIN, LocalQuery, free_place, ground_under, has_floor, shove, step_among};
pub(crate) use obstacle::{LOOSE_SHARE, Obstacle, ObstacleKind};
pub(crate) use snapshot::check_triangles;
pub(crate) use sweep::{Figure, Gap, SweepOutcome};
pub(crate) use vector::{horizontal, vertical};
