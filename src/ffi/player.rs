//! The whole state of a character, and the pure calls that take it.

use super::boundary::export;
use super::character::{twinstep_intent, twinstep_movement_params};
use super::convert::{Lift, lift};
use super::field::twinstep_field;
use super::pointers::{PrefixedOut, init, prefixed};
use super::snapshot::{snapshot_at, twinstep_snapshot};
use super::status::twinstep_status;
use super::values::{twinstep_bool, twinstep_id, twinstep_vec3};
use crate::{Ground, PlayerState, Result, carry_player, step_player};

/// What a character stands on. This struct never grows.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_ground {
    /// False in the air and without `report_ground`. The other fields are then zero.
    pub found: twinstep_bool,
    pub entity: twinstep_id,
    pub normal: twinstep_vec3,
    /// Its index in a mesh or a heightfield.
    pub triangle: twinstep_field<u32>,
    /// Its index in a compound.
    pub part: twinstep_field<u32>,
}

impl From<Option<&Ground>> for twinstep_ground {
    fn from(ground: Option<&Ground>) -> Self {
        ground.map_or_else(Self::default, |ground| Self {
            found: 1,
            entity: ground.entity.key(),
            normal: ground.normal.into(),
            triangle: ground.triangle.into(),
            part: ground.part.into(),
        })
    }
}

/// All that a character carries from one step to the next.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_player_state {
    pub struct_size: usize,
    /// The centre of the character.
    pub position: twinstep_vec3,
    pub velocity: twinstep_vec3,
    pub on_floor: twinstep_bool,
    /// Is read only with `crouch_half_height`.
    pub crouched: twinstep_bool,
    /// How much of its `coyote_seconds` is used up. Is read only with those.
    pub air_seconds: f64,
    /// Is never read.
    pub ground: twinstep_ground,
}
prefixed!(twinstep_player_state);

impl Lift<PlayerState> for twinstep_player_state {
    unsafe fn lift(self) -> Result<PlayerState> {
        Ok(PlayerState {
            position: self.position.into(),
            velocity: self.velocity.into(),
            on_floor: self.on_floor != 0,
            crouched: Some(self.crouched != 0),
            air_seconds: Some(self.air_seconds),
            ground: None,
        })
    }
}

impl From<PlayerState> for twinstep_player_state {
    fn from(state: PlayerState) -> Self {
        Self {
            struct_size: 0,
            position: state.position.into(),
            velocity: state.velocity.into(),
            on_floor: state.on_floor.into(),
            crouched: state.is_crouched().into(),
            air_seconds: state.air_seconds.unwrap_or(0.0),
            ground: state.ground.as_ref().into(),
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_player_state_init(state: *mut twinstep_player_state, size: usize) -> twinstep_status {
    unsafe { init(state, size) }
}

/// `twinstep_character_step` for any character. `next` must have its size set, and may be `state`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_player_step(
    state: *const twinstep_player_state,
    intent: *const twinstep_intent,
    params: *const twinstep_movement_params,
    snapshot: *const twinstep_snapshot,
    dt_seconds: f64,
    next: *mut twinstep_player_state,
) -> twinstep_status {
    export(|| unsafe {
        let (state, intent, params) = (lift(state, "state")?, lift(intent, "intent")?, lift(params, "params")?);
        let stepped = step_player(&state, &intent, &params, snapshot_at(snapshot)?, dt_seconds)?;
        PrefixedOut::new(next, "next")?.put(stepped.into())
    })
}

/// `twinstep_character_carry` for any character. `next` must have its size set, and may be `state`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_player_carry(
    state: *const twinstep_player_state,
    params: *const twinstep_movement_params,
    snapshot: *const twinstep_snapshot,
    next: *mut twinstep_player_state,
) -> twinstep_status {
    export(|| unsafe {
        let carried = carry_player(&lift(state, "state")?, &lift(params, "params")?, snapshot_at(snapshot)?)?;
        PrefixedOut::new(next, "next")?.put(carried.into())
    })
}
