//! What a character carries from one step to the next.

use serde::{Deserialize, Serialize};

use super::params::MovementParams;
use crate::base::limits::{MAX_COORDINATE, MAX_COYOTE_SECONDS, MAX_SPEED};
use crate::base::{Id, Result, Vec3, check};
use crate::wire::packed;

/// The whole state of a character that neither crouches nor has coyote time. Any other needs a [`PlayerState`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", expecting = "a character state")]
pub struct CharacterState {
    /// The centre of the character.
    pub position: Vec3,
    /// In metres a second.
    pub velocity: Vec3,
    /// Whether it stands on a floor, and so may jump.
    pub on_floor: bool,
}

packed! {
    /// All that a character carries from one step to the next.
    ///
    /// A step reads and gives each optional field only under the parameter that needs it.
    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(test, derive(schemars::JsonSchema))]
    #[serde(rename_all = "camelCase", expecting = "a character state")]
    #[non_exhaustive]
    pub struct PlayerState {
        /// The centre of the character.
        position "position": Vec3,
        /// In metres a second.
        velocity "velocity": Vec3,
        /// Whether it stands on a floor, and so may jump.
        on_floor "onFloor": bool,
    }
    optional {
        /// With `crouchHalfHeight`: whether it crouches.
        crouched "crouched": bool,
        /// With `coyoteSeconds`: how much of them is used up, by time in the air or by a jump.
        air_seconds "airSeconds": f64,
    }
    unpacked {
        /// With `reportGround`: what it stands on. No step reads it.
        #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
        pub ground: Option<Ground>,
    }
}

/// What a character stands on.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Ground {
    /// A solid, a dynamic body or another character.
    pub entity: Id,
    /// Out of it, where they touch. It leans where a capsule stands on an edge.
    pub normal: Vec3,
    /// The index of the triangle, in a mesh or a heightfield.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub triangle: Option<u32>,
    /// The index of the part, in a compound.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<u32>,
}

impl From<CharacterState> for PlayerState {
    fn from(CharacterState { position, velocity, on_floor }: CharacterState) -> Self {
        Self { position, velocity, on_floor, crouched: None, air_seconds: None, ground: None }
    }
}

impl From<&PlayerState> for CharacterState {
    fn from(&PlayerState { position, velocity, on_floor, .. }: &PlayerState) -> Self {
        Self { position, velocity, on_floor }
    }
}

impl PlayerState {
    /// The state as these parameters have it, without its ground and without negative zeros, or why it is refused.
    #[inline]
    pub(crate) fn checked(&self, params: &MovementParams, path: &str) -> Result<Self> {
        let mut state = self.under(params);
        let position = check::point(&mut state.position, "position");
        let motion = position.and(check::vector(&mut state.velocity, MAX_SPEED, "velocity"));
        let stance = check::optional(&mut state.air_seconds, 0.0, MAX_COYOTE_SECONDS, "airSeconds");
        motion.and(stance).map(|()| state).map_err(|e| e.within(path))
    }

    /// With just the optional fields that these parameters need, and no ground.
    #[inline]
    pub(crate) fn under(&self, params: &MovementParams) -> Self {
        Self {
            crouched: params.crouch_half_height.map(|_| self.is_crouched()),
            air_seconds: params.coyote_seconds.map(|_| self.air_seconds.unwrap_or(0.0)),
            ..CharacterState::from(self).into()
        }
    }

    #[inline]
    pub(crate) fn is_crouched(&self) -> bool {
        self.crouched == Some(true)
    }

    /// The nearest state that is valid input again.
    #[inline]
    pub(crate) fn bounded(self) -> Self {
        Self {
            position: self.position.map(|c| c.clamp(-MAX_COORDINATE, MAX_COORDINATE)).canonical(),
            velocity: self.velocity.map(|c| c.clamp(-MAX_SPEED, MAX_SPEED)).canonical(),
            ..self
        }
    }
}
