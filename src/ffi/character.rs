//! The pure character step, and what it reads.

use super::boundary::export;
use super::convert::{lift, mirror};
use super::entity::twinstep_entity;
use super::owned::struct_result;
use super::pointers::{Out, init, prefixed, read};
use super::snapshot::{snapshot_at, twinstep_snapshot};
use super::status::twinstep_status;
use super::values::{twinstep_bool, twinstep_names, twinstep_vec3};
use crate::{CharacterState, Intent, MovementParams, carry_character, derive_movement_params, step_character};

/// All that a character carries from one step to the next.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct twinstep_character_state {
    /// The centre of the character.
    pub position: twinstep_vec3,
    pub velocity: twinstep_vec3,
    pub on_floor: twinstep_bool,
}

impl From<twinstep_character_state> for CharacterState {
    fn from(state: twinstep_character_state) -> Self {
        Self { position: state.position.into(), velocity: state.velocity.into(), on_floor: state.on_floor != 0 }
    }
}

impl From<CharacterState> for twinstep_character_state {
    fn from(CharacterState { position, velocity, on_floor }: CharacterState) -> Self {
        Self { position: position.into(), velocity: velocity.into(), on_floor: on_floor.into() }
    }
}

/// What a player asks for in one step.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_intent {
    pub struct_size: usize,
    /// With `move_z`, the direction to walk in. Its length does not count.
    pub move_x: f64,
    pub move_z: f64,
    /// Jumps, if the character is on a floor.
    pub lift: twinstep_bool,
    /// An upward acceleration against gravity.
    pub buoyancy: f64,
}
prefixed!(twinstep_intent);
mirror!(twinstep_intent, Intent { move_x, move_z, lift, buoyancy });

/// A character's tuning, size and layers, all filled in. Its defaults are not zero, so it needs its init function.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct twinstep_movement_params {
    pub struct_size: usize,
    pub max_speed: f64,
    pub acceleration: f64,
    pub gravity: f64,
    pub jump_speed: f64,
    pub radius: f64,
    pub half_height: f64,
    pub max_slope_degrees: f64,
    pub floor_probe_distance: f64,
    pub step_height: f64,
    pub block_steep_slopes: twinstep_bool,
    pub stick_to_ground: twinstep_bool,
    pub keep_air_momentum: twinstep_bool,
    pub ride_platforms: twinstep_bool,
    pub blocked_by_characters: twinstep_bool,
    pub step_without_intent: twinstep_bool,
    /// An empty list means all.
    pub layers: twinstep_names,
    /// An empty list means all.
    pub collides_with: twinstep_names,
}
prefixed!(twinstep_movement_params);
mirror!(
    twinstep_movement_params,
    MovementParams {
        max_speed,
        acceleration,
        gravity,
        jump_speed,
        radius,
        half_height,
        max_slope_degrees,
        floor_probe_distance,
        step_height,
        block_steep_slopes,
        stick_to_ground,
        keep_air_momentum,
        ride_platforms,
        blocked_by_characters,
        step_without_intent,
        layers,
        collides_with,
    }
);

impl Default for twinstep_movement_params {
    fn default() -> Self {
        super::convert::Lower::lower(&MovementParams::default(), &mut super::arena::Arena::default())
            .expect("the defaults have no names, so nothing can fail or point into the arena")
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_intent_init(intent: *mut twinstep_intent, size: usize) -> twinstep_status {
    unsafe { init(intent, size) }
}

/// Fills in the parameters of an entity with no components.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_movement_params_init(
    params: *mut twinstep_movement_params,
    size: usize,
) -> twinstep_status {
    unsafe { init(params, size) }
}

/// An entity's parameters, from its character movement and its collider, as the server derives them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_entity_movement_params(
    entity: *const twinstep_entity,
    params: *mut *const twinstep_movement_params,
) -> twinstep_status {
    export(|| unsafe {
        Out::new(params, "params")?.put(struct_result(&derive_movement_params(&lift(entity, "entity")?)?)?)
    })
}

/// Takes one step: the pure function that the kernel and the predictor run. `next` may be `state`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_character_step(
    state: *const twinstep_character_state,
    intent: *const twinstep_intent,
    params: *const twinstep_movement_params,
    snapshot: *const twinstep_snapshot,
    dt_seconds: f64,
    next: *mut twinstep_character_state,
) -> twinstep_status {
    export(|| unsafe {
        let (state, intent, params) = (read(state, "state")?.into(), lift(intent, "intent")?, lift(params, "params")?);
        let stepped = step_character(&state, &intent, &params, snapshot_at(snapshot)?, dt_seconds)?;
        Out::new(next, "next")?.put(stepped.into())
    })
}

/// Carries and pushes a character by the motion of the snapshot's solids. Call it once a tick, before that tick's
/// steps. `next` may be `state`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_character_carry(
    state: *const twinstep_character_state,
    params: *const twinstep_movement_params,
    snapshot: *const twinstep_snapshot,
    next: *mut twinstep_character_state,
) -> twinstep_status {
    export(|| unsafe {
        let carried = carry_character(&read(state, "state")?.into(), &lift(params, "params")?, snapshot_at(snapshot)?)?;
        Out::new(next, "next")?.put(carried.into())
    })
}
