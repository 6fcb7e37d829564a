//! How a character is tuned.

use super::tuning::tuning;
use crate::base::limits::{MAX_ACCELERATION, MAX_CHARACTER_SIZE, MAX_LAUNCH_SPEED, MIN_SIZE};
use crate::base::{Result, check};

/// The radius of a character with no `radius` and no collider.
pub(crate) const DEFAULT_RADIUS: f64 = 0.35;
/// The half height of a character with no `halfHeight` and no collider.
pub(crate) const DEFAULT_HALF_HEIGHT: f64 = 0.55;

// The component, its patch, the parameters, their checks, their packing and their TypeScript all come from this list.
// Its order is part of the state hash, so a new field goes at the end of `added`.
tuning! {
    basic {
        /// The walking speed, in metres a second.
        max_speed "maxSpeed": f64 = 5.0, from 0.0 to MAX_LAUNCH_SPEED;
        /// How fast the walking speed is approached, in metres a second squared.
        acceleration "acceleration": f64 = 50.0, from 0.0 to MAX_ACCELERATION;
        /// Downwards, in metres a second squared. At 0 the character does not fall.
        gravity "gravity": f64 = 0.0, from 0.0 to MAX_ACCELERATION;
        /// The upward speed at take-off, in metres a second.
        jump_speed "jumpSpeed": f64 = 5.0, from 0.0 to MAX_LAUNCH_SPEED;
        /// The steepest slope that counts as floor.
        max_slope_degrees "maxSlopeDegrees": f64 = 45.0, from 0.0 to 90.0;
        /// How far down a resting or falling character looks for its floor, in metres.
        floor_probe_distance "floorProbeDistance": f64 = 0.1, from 0.0 to MAX_CHARACTER_SIZE;
    }
    opt_in {
        /// The tallest step that it walks up, in metres.
        step_height "stepHeight": f64 = 0.0, from 0.0 to MAX_CHARACTER_SIZE;
        /// Makes a slope past the limit a wall.
        block_steep_slopes "blockSteepSlopes": bool = false;
        /// Keeps it grounded down slopes and stairs, and over crests.
        stick_to_ground "stickToGround": bool = false;
        /// Keeps its horizontal speed in the air while it has no input, so that launches carry.
        keep_air_momentum "keepAirMomentum": bool = false;
        /// Lets moving solids carry and push it.
        ride_platforms "ridePlatforms": bool = false;
        /// Lets other characters block it. Only the server knows them, so clients learn of it by reconciling.
        blocked_by_characters "blockedByCharacters": bool = false;
        /// Whether the kernel gives it one empty step in a tick without input. When false it waits for late input.
        step_without_intent "stepWithoutIntent": bool = true;
    }
    added {}
}

impl Default for MovementParams {
    fn default() -> Self {
        Self::tuned(&CharacterMovement::new(), (DEFAULT_RADIUS, DEFAULT_HALF_HEIGHT))
    }
}

impl CharacterMovement {
    /// A person on foot: it falls, jumps, climbs stairs, keeps to the ground, rides platforms and waits for late input.
    pub fn walker() -> Self {
        Self {
            enable_kcc: true,
            gravity: 20.0,
            jump_speed: 7.0,
            step_height: 0.35,
            block_steep_slopes: true,
            stick_to_ground: true,
            keep_air_momentum: true,
            ride_platforms: true,
            step_without_intent: false,
            ..Self::new()
        }
    }

    pub(crate) fn check(&mut self) -> Result<()> {
        self.check_tuning()?;
        check::optional(&mut self.radius, MIN_SIZE, MAX_CHARACTER_SIZE, "radius")?;
        check::optional(&mut self.half_height, 0.0, MAX_CHARACTER_SIZE, "halfHeight")?;
        check::safe_integer(self.last_sequence.unwrap_or(0), "lastSequence")
    }
}
