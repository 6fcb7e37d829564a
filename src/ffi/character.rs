//! The pure character step, and what it reads.

use super::boundary::export;
use super::convert::{lift, mirror};
use super::entity::twinstep_entity;
use super::field::twinstep_field;
use super::owned::struct_result;
use super::pointers::{Out, init, prefixed, read};
use super::snapshot::{snapshot_at, twinstep_snapshot};
use super::status::twinstep_status;
use super::values::{twinstep_bool, twinstep_names, twinstep_vec3};
use crate::{CharacterState, Intent, MovementParams, carry_character, derive_movement_params, step_character};

/// The whole state of a character that neither crouches nor has coyote time. Any other needs a `twinstep_player_state`.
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
    /// With `move_z`, the direction to walk in. Its length counts only with `analog_move`.
    pub move_x: f64,
    pub move_z: f64,
    /// Jumps, if the character is on a floor.
    pub lift: twinstep_bool,
    /// An upward acceleration against gravity.
    pub buoyancy: f64,
    /// A vertical speed in gravity's place, as on a ladder. Never take it from a client.
    pub climb: twinstep_field<f64>,
    /// Is added to the velocity, as by a dash or a blast. Never take it from a client.
    pub add_velocity: twinstep_field<twinstep_vec3>,
    /// Goes at the character's `sprint_speed`.
    pub sprint: twinstep_bool,
    /// Crouches, if the character has a `crouch_half_height`.
    pub crouch: twinstep_bool,
}
prefixed!(twinstep_intent, grew at climb);
mirror!(twinstep_intent, Intent { move_x, move_z, lift, buoyancy, climb, add_velocity, sprint, crouch });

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
    /// A `TWINSTEP_MOVEMENT_SHAPE_` value; a box by default.
    pub shape: twinstep_field<u32>,
    pub analog_move: twinstep_field<twinstep_bool>,
    pub sprint_speed: twinstep_field<f64>,
    /// When absent it cannot crouch.
    pub crouch_half_height: twinstep_field<f64>,
    pub crouch_speed: twinstep_field<f64>,
    /// When absent, no input stops it at once.
    pub deceleration: twinstep_field<f64>,
    pub air_acceleration: twinstep_field<f64>,
    pub coyote_seconds: twinstep_field<f64>,
    pub inherit_platform_velocity: twinstep_field<twinstep_bool>,
    pub report_ground: twinstep_field<twinstep_bool>,
    /// With it, dynamic bodies and other such characters act on it, and it acts on them.
    pub mass: twinstep_field<f64>,
    pub max_push_force: twinstep_field<f64>,
}
prefixed!(twinstep_movement_params, grew at shape);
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
        shape,
        analog_move,
        sprint_speed,
        crouch_half_height,
        crouch_speed,
        deceleration,
        air_acceleration,
        coyote_seconds,
        inherit_platform_velocity,
        report_ground,
        mass,
        max_push_force,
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
