//! How a character is tuned.

use crate::base::limits::{MAX_ACCELERATION, MAX_CHARACTER_SIZE, MAX_LAUNCH_SPEED, MIN_SIZE};
use crate::base::{Result, check};
use crate::scene::component::component;

/// The radius of a character that neither says nor has a collider.
pub(crate) const DEFAULT_RADIUS: f64 = 0.35;
/// The half height of a character that neither says nor has a collider.
pub(crate) const DEFAULT_HALF_HEIGHT: f64 = 0.55;

component! {
    /// Makes an entity a mover and, with `enableKcc`, a character that the controller steps.
    CharacterMovement / CharacterMovementPatch {
        required {}
        defaults {
            /// Whether the controller governs this entity. Nothing else decides it.
            enable_kcc "enableKcc": bool = false,
            /// The walking speed, in metres a second.
            max_speed "maxSpeed": f64 = 5.0,
            /// How fast the walking speed is approached, in metres a second squared.
            acceleration "acceleration": f64 = 50.0,
            /// Downwards, in metres a second squared. At 0 the character does not fall.
            gravity "gravity": f64 = 0.0,
            /// The upward speed at take-off, in metres a second.
            jump_speed "jumpSpeed": f64 = 5.0,
            /// The steepest slope that counts as floor.
            max_slope_degrees "maxSlopeDegrees": f64 = 45.0,
            /// How far down a resting or falling character looks for its floor, in metres.
            floor_probe_distance "floorProbeDistance": f64 = 0.1,
            /// Whether it stands on a floor. The kernel writes it, so that a rebuilt world continues exactly.
            on_floor "onFloor": bool = false,
            /// The tallest step that it walks up, in metres.
            step_height "stepHeight": f64 = 0.0,
            /// Makes a slope past the limit a wall.
            block_steep_slopes "blockSteepSlopes": bool = false,
            /// Keeps it grounded down slopes and stairs, and over crests.
            stick_to_ground "stickToGround": bool = false,
            /// Makes no input in the air no stop, so that launches carry.
            keep_air_momentum "keepAirMomentum": bool = false,
            /// Lets moving solids carry and push it.
            ride_platforms "ridePlatforms": bool = false,
            /// Lets other characters block it. Only the server knows them, so clients learn of it by reconciling.
            blocked_by_characters "blockedByCharacters": bool = false,
            /// Whether it takes one empty step in a tick without input. When false it waits for late input.
            step_without_intent "stepWithoutIntent": bool = true,
        }
        optional {
            /// Half its width; when absent, from its collider, else 0.35.
            radius "radius": f64,
            /// Half its height, less the radius; when absent, from its collider, else 0.55.
            half_height "halfHeight": f64,
            /// When present, the kernel skips intents whose sequence is not above it, and raises it as it applies
            /// them, so repeated input does no harm. Set it to 0 for each new predictor.
            last_sequence "lastSequence": u64,
        }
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
        check::range(&mut self.max_speed, 0.0, MAX_LAUNCH_SPEED, "maxSpeed")?;
        check::range(&mut self.acceleration, 0.0, MAX_ACCELERATION, "acceleration")?;
        check::range(&mut self.gravity, 0.0, MAX_ACCELERATION, "gravity")?;
        check::range(&mut self.jump_speed, 0.0, MAX_LAUNCH_SPEED, "jumpSpeed")?;
        check::range(&mut self.max_slope_degrees, 0.0, 90.0, "maxSlopeDegrees")?;
        check::range(&mut self.floor_probe_distance, 0.0, MAX_CHARACTER_SIZE, "floorProbeDistance")?;
        check::range(&mut self.step_height, 0.0, MAX_CHARACTER_SIZE, "stepHeight")?;
        check::optional(&mut self.radius, MIN_SIZE, MAX_CHARACTER_SIZE, "radius")?;
        check::optional(&mut self.half_height, 0.0, MAX_CHARACTER_SIZE, "halfHeight")?;
        check::safe_integer(self.last_sequence.unwrap_or(0), "lastSequence")
    }
}
