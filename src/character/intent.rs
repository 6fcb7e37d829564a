//! What a character is asked to do in one step.

use serde::{Deserialize, Serialize};

use crate::base::limits::{MAX_ACCELERATION, MAX_LAUNCH_SPEED};
use crate::base::{Result, Vec3, check};
use crate::wire::{fields, nullable, packed};

packed! {
    /// What a player asks for in one step.
    ///
    /// In JSON: `{"move": {"x": 0, "z": 1}, "lift": true, "buoyancy": 0}`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(test, derive(schemars::JsonSchema))]
    #[serde(from = "IntentFields", into = "IntentFields")]
    #[non_exhaustive]
    pub struct Intent {
        /// The x of the direction to walk in. Its length counts only with `analog_move`.
        move_x "move.x": f64,
        /// The z of the direction to walk in.
        move_z "move.z": f64,
        /// Jumps, if the character is on a floor.
        lift "lift": bool,
        /// An upward acceleration against gravity, in metres a second squared.
        buoyancy "buoyancy": f64,
        /// Goes at the character's `sprint_speed`.
        sprint "sprint": bool,
        /// Crouches, if the character has a `crouch_half_height`.
        crouch "crouch": bool,
    }
    optional {
        /// A vertical speed in gravity's place, as on a ladder. It is the host's to give, and not a client's.
        climb "climb": f64,
        /// Is added to the velocity, as by a dash or a blast. It is the host's to give, and not a client's.
        add_velocity "addVelocity": Vec3,
    }
}

impl Intent {
    /// Walks in this direction.
    #[must_use]
    pub fn moving(self, x: f64, z: f64) -> Self {
        Self { move_x: x, move_z: z, ..self }
    }

    /// Jumps, if the character is on a floor.
    #[must_use]
    pub fn lift(self, lift: bool) -> Self {
        Self { lift, ..self }
    }

    /// Accelerates upwards, in metres a second squared.
    #[must_use]
    pub fn buoyancy(self, buoyancy: f64) -> Self {
        Self { buoyancy, ..self }
    }

    /// Goes at the character's `sprint_speed`.
    #[must_use]
    pub fn sprint(self, sprint: bool) -> Self {
        Self { sprint, ..self }
    }

    /// Crouches, if the character has a `crouch_half_height`.
    #[must_use]
    pub fn crouch(self, crouch: bool) -> Self {
        Self { crouch, ..self }
    }

    /// Rises at this speed in gravity's place, in metres a second.
    #[must_use]
    pub fn climb(self, speed: f64) -> Self {
        Self { climb: Some(speed), ..self }
    }

    /// Adds to the velocity.
    #[must_use]
    pub fn add_velocity(self, velocity: impl Into<Vec3>) -> Self {
        Self { add_velocity: Some(velocity.into()), ..self }
    }

    /// Errors have paths from the intent.
    #[inline]
    pub(crate) fn check(&self) -> Result<()> {
        check::finite(&mut { self.move_x }, "move.x")?;
        check::finite(&mut { self.move_z }, "move.z")?;
        check::range(&mut { self.buoyancy }, -MAX_ACCELERATION, MAX_ACCELERATION, "buoyancy")?;
        check::optional(&mut { self.climb }, -MAX_LAUNCH_SPEED, MAX_LAUNCH_SPEED, "climb")?;
        self.add_velocity.map_or(Ok(()), |mut velocity| check::vector(&mut velocity, MAX_LAUNCH_SPEED, "addVelocity"))
    }
}

/// An intent as JSON has it. What came after the first release is written only where it is used.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
struct IntentFields {
    /// The direction to walk in. Its length counts only with `analogMove`.
    r#move: Move,
    /// Jumps, if the character is on a floor.
    lift: bool,
    /// An upward acceleration against gravity, in metres a second squared.
    buoyancy: f64,
    /// Goes at the character's `sprintSpeed`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    sprint: bool,
    /// Crouches, if the character has a `crouchHalfHeight`. It rises again once there is room.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    crouch: bool,
    /// A vertical speed in gravity's place, as on a ladder. Never take it from a client.
    #[serde(skip_serializing_if = "Option::is_none")]
    climb: Option<f64>,
    /// Is added to the velocity, as by a dash or a blast. Never take it from a client.
    #[serde(skip_serializing_if = "Option::is_none")]
    add_velocity: Option<Vec3>,
}

fields! {
    IntentFields: "an intent" = Self::default();
    required {}
    optional {
        r#move "move" by nullable,
        lift "lift" by nullable,
        buoyancy "buoyancy" by nullable,
        sprint "sprint" by nullable,
        crouch "crouch" by nullable,
        climb "climb",
        add_velocity "addVelocity",
    }
}

/// Like any vector, it may carry other fields.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(expecting = "{x, z}")]
struct Move {
    x: f64,
    z: f64,
}

impl From<IntentFields> for Intent {
    fn from(IntentFields { r#move, lift, buoyancy, sprint, crouch, climb, add_velocity }: IntentFields) -> Self {
        Self { move_x: r#move.x, move_z: r#move.z, lift, buoyancy, sprint, crouch, climb, add_velocity }
    }
}

impl From<Intent> for IntentFields {
    fn from(Intent { move_x, move_z, lift, buoyancy, sprint, crouch, climb, add_velocity }: Intent) -> Self {
        Self { r#move: Move { x: move_x, z: move_z }, lift, buoyancy, sprint, crouch, climb, add_velocity }
    }
}
