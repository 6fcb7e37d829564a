//! What goes into a step, and what comes out.

use serde::{Deserialize, Serialize};

use crate::base::limits::{MAX_ACCELERATION, MAX_COORDINATE, MAX_SPEED};
use crate::base::{Result, Vec3, check};
use crate::wire::{null_as_default, packed};

packed! {
    /// All that a character carries from one step to the next.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(test, derive(schemars::JsonSchema))]
    #[serde(rename_all = "camelCase", expecting = "a character state")]
    pub struct CharacterState {
        /// The centre of the character.
        position "position": Vec3,
        /// In metres a second.
        velocity "velocity": Vec3,
        /// Whether it stands on a floor, and so may jump.
        on_floor "onFloor": bool,
    }
}

impl CharacterState {
    /// The state without negative zeros, or why it is refused.
    #[inline]
    pub(super) fn checked(mut self, path: &str) -> Result<Self> {
        let position = check::point(&mut self.position, "position");
        position.and(check::vector(&mut self.velocity, MAX_SPEED, "velocity")).map_err(|e| e.within(path))?;
        Ok(self)
    }

    /// The nearest state that is valid input again.
    #[inline]
    pub(super) fn bounded(self) -> Self {
        Self {
            position: self.position.map(|c| c.clamp(-MAX_COORDINATE, MAX_COORDINATE)).canonical(),
            velocity: self.velocity.map(|c| c.clamp(-MAX_SPEED, MAX_SPEED)).canonical(),
            on_floor: self.on_floor,
        }
    }
}

packed! {
    /// What a player asks for in one step.
    ///
    /// In JSON: `{"move": {"x": 0, "z": 1}, "lift": true, "buoyancy": 0}`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(test, derive(schemars::JsonSchema))]
    #[serde(from = "IntentFields", into = "IntentFields")]
    #[non_exhaustive]
    pub struct Intent {
        /// The x of the direction to walk in. Only the direction counts, not the length.
        move_x "move.x": f64,
        /// The z of the direction to walk in.
        move_z "move.z": f64,
        /// Jumps, if the character is on a floor.
        lift "lift": bool,
        /// An upward acceleration against gravity, in metres a second squared.
        buoyancy "buoyancy": f64,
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

    /// Errors have paths from the intent.
    #[inline]
    pub(crate) fn check(&self) -> Result<()> {
        check::finite(&mut { self.move_x }, "move.x")?;
        check::finite(&mut { self.move_z }, "move.z")?;
        check::range(&mut { self.buoyancy }, -MAX_ACCELERATION, MAX_ACCELERATION, "buoyancy")
    }
}

#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "an intent")]
struct IntentFields {
    /// The direction to walk in. Its length does not count.
    #[serde(deserialize_with = "null_as_default")]
    r#move: Move,
    /// Jumps, if the character is on a floor.
    #[serde(deserialize_with = "null_as_default")]
    lift: bool,
    /// An upward acceleration against gravity, in metres a second squared.
    #[serde(deserialize_with = "null_as_default")]
    buoyancy: f64,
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
    fn from(IntentFields { r#move, lift, buoyancy }: IntentFields) -> Self {
        Self { move_x: r#move.x, move_z: r#move.z, lift, buoyancy }
    }
}

impl From<Intent> for IntentFields {
    fn from(Intent { move_x, move_z, lift, buoyancy }: Intent) -> Self {
        Self { r#move: Move { x: move_x, z: move_z }, lift, buoyancy }
    }
}
