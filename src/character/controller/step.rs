//! One step of the controller.

use super::carry::shove;
use super::escape::push_out;
use super::footing::Footing;
use super::planes::Planes;
use super::query::{LocalQuery, Obstacle, PartCache};
use super::slide::Controller;
use super::tolerances::{CONTACT_SKIN, MIN_ASCENT_SPEED};
use crate::base::limits::MAX_TICK_RATE_HZ;
use crate::base::{Bounds, Result, Vec3, check, greater};
use crate::character::params::MovementParams;
use crate::character::snapshot::CollisionSnapshot;
use crate::character::state::{CharacterState, Intent};
use crate::character::vector::{Vector, horizontal, vertical};

/// An input direction no longer than this counts as no input.
const EPSILON: f64 = 1e-6;
/// The shortest and longest step, in seconds. Every tick interval lies between them.
const STEP_SECONDS: (f64, f64) = (1e-3 / MAX_TICK_RATE_HZ, 1.0);

/// Integrates one intent into the next state. Pure: equal arguments give equal bits on every target.
///
/// A belt carries the character here, but a moving solid does not: with `ride_platforms`, call
/// [`carry_character`](crate::carry_character) once a tick first.
///
/// ```
/// use twinstep::{CharacterState, CollisionSnapshot, Intent, MovementParams, step_character};
///
/// let (params, nothing) = (MovementParams::default(), CollisionSnapshot::default());
/// let east = Intent::default().moving(1.0, 0.0);
/// let state = step_character(&CharacterState::default(), &east, &params, &nothing, 1.0 / 20.0)?;
/// assert_eq!(state.velocity.x, 2.5);
/// # Ok::<(), twinstep::PhysicsError>(())
/// ```
///
/// # Errors
/// When a number is not finite or is out of range. `dt_seconds` is from a microsecond to 1.
pub fn step_character(
    state: &CharacterState,
    intent: &Intent,
    params: &MovementParams,
    snapshot: &CollisionSnapshot,
    dt_seconds: f64,
) -> Result<CharacterState> {
    step_among(state, intent, params, snapshot, dt_seconds, &[])
}

/// [`step_character`], with other characters in the way.
pub(crate) fn step_among(
    state: &CharacterState,
    intent: &Intent,
    params: &MovementParams,
    snapshot: &CollisionSnapshot,
    mut dt: f64,
    others: &[Obstacle],
) -> Result<CharacterState> {
    let mut state = state.checked("state")?;
    intent.check().map_err(|e| e.within("intent"))?;
    params.check().map_err(|e| e.within("params"))?;
    check::range(&mut dt, STEP_SECONDS.0, STEP_SECONDS.1, "dt")?;

    let Footing { drift, traction } = Footing::under(&state, params, snapshot);
    if drift != Vec3::ZERO {
        state.position = shove(&LocalQuery::new(snapshot, params, others), state.position, drift * dt, false);
    }
    let (heading, acceleration) = (heading(intent), params.acceleration * traction);
    let velocity = horizontal_velocity(&state, heading, params, acceleration * dt)
        + vertical(vertical_velocity(&state, intent, params, dt));

    let mut parts = PartCache::new();
    let centres = likely_centres(state.position, velocity * dt, params);
    let query = LocalQuery::new(snapshot, params, others).gathered(&centres, &mut parts);
    let controller = Controller::new(&query, params);
    let wish = heading.unwrap_or(Vec3::ZERO) * acceleration;

    // The first sweep tells whether the character starts inside a solid, which is rare enough to be worth a second try.
    let mut next = advance(&controller, &state, intent, wish, velocity, dt);
    if !query.all_started_free() {
        let position = push_out(&query, state.position);
        if position != state.position {
            next = advance(&controller, &CharacterState { position, ..state }, intent, wish, velocity, dt);
        }
    }
    Ok(next.bounded())
}

/// Whether a character that is put at `position` has a floor within reach of its probe.
pub(crate) fn has_floor(position: Vec3, params: &MovementParams, snapshot: &CollisionSnapshot) -> bool {
    // A character rests one skin above its floor, whatever its probe's length.
    let reach = greater(params.floor_probe_distance, 2.0 * CONTACT_SKIN);
    let query = LocalQuery::new(snapshot, params, &[]);
    Controller::new(&query, params).floor_within(push_out(&query, position), reach).is_some()
}

/// Moves a character that is outside every solid, and keeps it from shaking in a corner.
fn advance(
    controller: &Controller,
    state: &CharacterState,
    intent: &Intent,
    wish: Vec3,
    velocity: Vec3,
    dt: f64,
) -> CharacterState {
    let rising = intent.buoyancy - controller.params.gravity;
    let planes = &mut Planes::default();
    let next = collide(controller, state, intent, velocity, dt, planes);
    if velocity.y <= 0.0 && controller.hops_and_falls_back(state, &next, planes, -rising * dt) {
        let (controller, planes) = (Controller { blocks_steep: true, ..*controller }, &mut Planes::default());
        let next = collide(&controller, state, intent, velocity, dt, planes);
        if controller.is_cornered(next.position, planes.clone(), wish) {
            return controller.steadied(state, &next, planes, wish, rising).unwrap_or(next);
        }
    }
    controller.steadied(state, &next, planes, wish, rising).unwrap_or(next)
}

/// Collide and slide, then the floor probe.
fn collide(
    controller: &Controller,
    state: &CharacterState,
    intent: &Intent,
    velocity: Vec3,
    dt: f64,
    planes: &mut Planes,
) -> CharacterState {
    let mut next;
    if controller.params.stick_to_ground && state.on_floor && velocity.y <= 0.0 {
        next = controller.walk(state.position, velocity, dt, planes);
    } else {
        next = controller.slide(state.position, velocity, dt, state.on_floor && !intent.lift, planes);
        let ascending = next.velocity.y > if velocity.y > 0.0 { 0.0 } else { MIN_ASCENT_SPEED };
        if !(next.on_floor || ascending)
            && let Some(rest) = controller.probe(next.position)
        {
            (next.position, next.velocity.y, next.on_floor) = (rest, 0.0, true);
        }
    }
    if next.on_floor && next.velocity.y < 0.0 {
        next.velocity.y = 0.0;
    }
    next
}

/// The unit direction of the move, if there is one.
fn heading(intent: &Intent) -> Option<Vec3> {
    let wish = Vec3::new(intent.move_x, 0.0, intent.move_z);
    match wish.length() {
        ..=EPSILON => None,
        f64::INFINITY => wish.direction(),
        length => Some(wish.over(length)),
    }
}

fn horizontal_velocity(
    state: &CharacterState,
    heading: Option<Vec3>,
    params: &MovementParams,
    most_change: f64,
) -> Vec3 {
    let current = horizontal(state.velocity);
    match heading {
        Some(heading) => approach(current, heading * params.max_speed, most_change),
        None if params.keep_air_momentum && (!state.on_floor || state.velocity.y > 0.0) => current,
        None => Vec3::ZERO,
    }
}

fn approach(current: Vec3, target: Vec3, most: f64) -> Vec3 {
    let change = target - current;
    let length = change.length();
    if length <= most { target } else { current + change.over(length) * most }
}

fn vertical_velocity(state: &CharacterState, intent: &Intent, params: &MovementParams, dt: f64) -> f64 {
    if state.on_floor && intent.lift {
        params.jump_speed
    } else if state.on_floor && state.velocity.y <= 0.0 && intent.buoyancy <= 0.0 {
        0.0
    } else {
        state.velocity.y + (intent.buoyancy - params.gravity) * dt
    }
}

/// The bounds that the centre stays within in nearly every step. One plane deflects a move by at most half its length.
fn likely_centres(position: Vec3, motion: Vec3, params: &MovementParams) -> Bounds {
    let length = motion.length();
    let aside = 0.5 * length + 8.0 * CONTACT_SKIN;
    let mut centres = Bounds::spanning(position, position + motion).grown(Vec3::ONE * aside);
    let stair = if params.stick_to_ground { greater(params.step_height, params.radius) + length } else { 0.0 };
    centres.min.y -= greater(params.floor_probe_distance, stair);
    centres.max.y += params.step_height;
    centres
}
