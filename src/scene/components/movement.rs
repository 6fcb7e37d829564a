//! How a character is tuned.

use super::tuning::tuning;
use crate::base::limits::{
    MAX_ACCELERATION, MAX_CHARACTER_SIZE, MAX_COYOTE_SECONDS, MAX_FORCE, MAX_LAUNCH_SPEED, MAX_MASS, MIN_MASS, MIN_SIZE,
};
use crate::base::{Result, check};
use crate::scene::component::choice;
use crate::wire::PackedField;

/// The radius of a character with no `radius` and no collider.
pub(crate) const DEFAULT_RADIUS: f64 = 0.35;
/// The half height of a character with no `halfHeight` and no collider.
pub(crate) const DEFAULT_HALF_HEIGHT: f64 = 0.55;

choice! {
    /// What the controller sweeps.
    MovementShape {
        /// A box on the world's axes, which meets each solid's `characterShape`.
        Box "box",
        /// An upright capsule, which meets each solid's true shape.
        Capsule "capsule",
    }
}

impl PackedField for MovementShape {
    const WORDS: usize = 1;

    fn write(self, to: &mut [f64]) {
        (self == Self::Capsule).write(to);
    }

    fn read(from: &[f64]) -> Self {
        if bool::read(from) { Self::Capsule } else { Self::Box }
    }
}

// The component, its patch, the parameters, their checks, their packing and their TypeScript all come from this list.
// Its order is part of the state hash, so a new field goes at the end of `optional`.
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
    optional {
        /// What the controller sweeps; a box when absent.
        shape "shape": MovementShape;
        /// Lets the length of `move`, up to 1, scale the speed.
        analog_move "analogMove": bool;
        /// The speed while the intent has `sprint`, in metres a second.
        sprint_speed "sprintSpeed": f64, from 0.0 to MAX_LAUNCH_SPEED;
        /// The half height while it crouches. When absent it cannot crouch.
        crouch_half_height "crouchHalfHeight": f64, from 0.0 to MAX_CHARACTER_SIZE;
        /// The speed while it crouches, in metres a second; `maxSpeed` when absent.
        crouch_speed "crouchSpeed": f64, from 0.0 to MAX_LAUNCH_SPEED;
        /// How fast it loses the speed that its input does not ask for. When absent, no input stops it at once.
        deceleration "deceleration": f64, from 0.0 to MAX_ACCELERATION;
        /// How fast it steers in the air, where it then never brakes along `move`; `acceleration` when absent.
        air_acceleration "airAcceleration": f64, from 0.0 to MAX_ACCELERATION;
        /// For how long after walking off a floor it may still jump.
        coyote_seconds "coyoteSeconds": f64, from 0.0 to MAX_COYOTE_SECONDS;
        /// Lets it keep the velocity of a platform or a belt that it leaves.
        inherit_platform_velocity "inheritPlatformVelocity": bool;
        /// Adds `ground` to its state.
        report_ground "reportGround": bool;
        /// In kilograms. With it, dynamic bodies and other such characters act on it, and it acts on them.
        mass "mass": f64, from MIN_MASS to MAX_MASS;
        /// The most force with which it pushes, in newtons; 10 for each kilogram of its `mass` when absent.
        max_push_force "maxPushForce": f64, from 0.0 to MAX_FORCE;
    }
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

    /// A [`walker`](Self::walker) for a player to steer: a capsule of 80 kg that follows a stick, sprints, crouches,
    /// slides to a stop, and pushes and is pushed.
    pub fn player() -> Self {
        Self {
            shape: Some(MovementShape::Capsule),
            analog_move: Some(true),
            sprint_speed: Some(8.0),
            crouch_half_height: Some(0.2),
            crouch_speed: Some(2.5),
            deceleration: Some(30.0),
            air_acceleration: Some(15.0),
            coyote_seconds: Some(0.12),
            inherit_platform_velocity: Some(true),
            report_ground: Some(true),
            mass: Some(80.0),
            max_push_force: Some(600.0),
            ..Self::walker()
        }
    }

    /// Also drops the state that is at rest, or whose parameter is off, so that one state has one scene and one hash.
    pub(crate) fn check(&mut self) -> Result<()> {
        self.check_tuning()?;
        check::optional(&mut self.radius, MIN_SIZE, MAX_CHARACTER_SIZE, "radius")?;
        check::optional(&mut self.half_height, 0.0, MAX_CHARACTER_SIZE, "halfHeight")?;
        check::optional(&mut self.air_seconds, 0.0, MAX_COYOTE_SECONDS, "airSeconds")?;
        self.crouched.take_if(|crouched| !*crouched || self.crouch_half_height.is_none());
        self.air_seconds.take_if(|seconds| *seconds == 0.0 || self.coyote_seconds.is_none());
        check::safe_integer(self.last_sequence.unwrap_or(0), "lastSequence")
    }
}
