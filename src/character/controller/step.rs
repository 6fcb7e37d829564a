//! One step of the controller.

use super::crouch::crouch;
use super::escape::push_out;
use super::footing::{Footing, ground_under};
use super::planes::Planes;
use super::query::LocalQuery;
use super::shove::shove;
use super::slide::Controller;
use super::tolerances::{CONTACT_SKIN, MIN_ASCENT_SPEED};
use super::velocity::Steering;
use crate::base::limits::MAX_TICK_RATE_HZ;
use crate::base::{Bounds, Result, Vec3, check, greater};
use crate::character::intent::Intent;
use crate::character::obstacle::Obstacle;
use crate::character::params::MovementParams;
use crate::character::snapshot::CollisionSnapshot;
use crate::character::state::{CharacterState, PlayerState};
use crate::character::sweep::TOUCH;
use crate::character::vector::horizontal;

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
/// When a number is not finite or is out of range, or the parameters need a [`PlayerState`]. `dt_seconds` is from a
/// microsecond to 1.
pub fn step_character(
    state: &CharacterState,
    intent: &Intent,
    params: &MovementParams,
    snapshot: &CollisionSnapshot,
    dt_seconds: f64,
) -> Result<CharacterState> {
    params.check_needs_no_player_state()?;
    step_among(&(*state).into(), intent, params, snapshot, dt_seconds, &[]).map(|(next, _)| (&next).into())
}

/// [`step_character`] for any character: one that crouches, has coyote time or reports its ground too.
///
/// ```
/// use twinstep::{CharacterMovement, CollisionSnapshot, Entity, Intent, PlayerState, derive_movement_params, step_player};
///
/// let params = derive_movement_params(&Entity::new("hero").character_movement(CharacterMovement::player()))?;
/// let duck = Intent::default().crouch(true);
/// let state = step_player(&PlayerState::default(), &duck, &params, &CollisionSnapshot::default(), 1.0 / 20.0)?;
/// assert_eq!(state.crouched, Some(true));
/// # Ok::<(), twinstep::PhysicsError>(())
/// ```
///
/// # Errors
/// When a number is not finite or is out of range.
#[inline]
pub fn step_player(
    state: &PlayerState,
    intent: &Intent,
    params: &MovementParams,
    snapshot: &CollisionSnapshot,
    dt_seconds: f64,
) -> Result<PlayerState> {
    let (mut next, _) = step_among(state, intent, params, snapshot, dt_seconds, &[])?;
    next.find_ground(params, snapshot, &[]);
    Ok(next)
}

impl PlayerState {
    /// Fills in `ground`, if the parameters ask for it.
    #[inline]
    pub(crate) fn find_ground(&mut self, params: &MovementParams, snapshot: &CollisionSnapshot, others: &[Obstacle]) {
        if self.on_floor && params.report_ground == Some(true) {
            let query = LocalQuery::new(snapshot, params, params.figure(self.is_crouched()), others);
            self.ground = ground_under(self.position, &query);
        }
    }
}

/// One step, with other characters and bodies in the way. Gives the next state, without its ground, and the velocity that
/// the character would have had in the open.
pub(crate) fn step_among(
    state: &PlayerState,
    intent: &Intent,
    params: &MovementParams,
    snapshot: &CollisionSnapshot,
    mut dt: f64,
    others: &[Obstacle],
) -> Result<(PlayerState, Vec3)> {
    let mut player = state.checked(params, "state")?;
    intent.check().map_err(|e| e.within("intent"))?;
    params.check().map_err(|e| e.within("params"))?;
    check::range(&mut dt, STEP_SECONDS.0, STEP_SECONDS.1, "dt")?;

    let query_for =
        |player: &PlayerState| LocalQuery::new(snapshot, params, params.figure(player.is_crouched()), others);
    if player.crouched == Some(!intent.crouch) {
        let query = query_for(&player);
        crouch(&mut player, intent.crouch, &query);
    }
    let (query, mut state) = (query_for(&player), CharacterState::from(&player));
    let footing = Footing::under(&state, &query, dt);
    if footing.drift != Vec3::ZERO {
        state.position = shove(&query.clone(), state.position, footing.drift * dt, false);
    }
    let steering = Steering { state: &player, intent, params, traction: footing.traction, dt };
    let heading = steering.heading();
    let (velocity, wish) =
        (steering.velocity(heading), heading.unwrap_or(Vec3::ZERO) * (params.acceleration * footing.traction));
    if let Some(added) = intent.add_velocity {
        state.velocity += added;
    }

    let mut next = state;
    query.gather(&likely_centres(state.position, velocity * dt, params), &mut |query| {
        let controller = Controller::new(query);
        // The first sweep tells whether the character starts inside a solid, which is rare enough to be worth a second try.
        next = advance(&controller, &state, intent, wish, velocity, dt);
        if !query.all_started_free() {
            let position = push_out(query, state.position);
            if position != state.position {
                next = advance(&controller, &CharacterState { position, ..state }, intent, wish, velocity, dt);
            }
        }
    });

    // On a floor the velocity is relative to that floor. Taking its own off again on landing keeps hops from adding up.
    if state.on_floor && !next.on_floor {
        next.velocity += footing.inherited;
    } else if !state.on_floor && params.inherit_platform_velocity == Some(true) {
        next.velocity -= horizontal(Footing::under(&next, &query, dt).inherited);
    }
    let air_seconds = steering.air_seconds(next.on_floor);
    Ok((PlayerState { crouched: player.crouched, air_seconds, ..next.into() }.bounded(), velocity))
}

/// Whether a character that is put at `position` has a floor within reach of its probe.
pub(crate) fn has_floor(position: Vec3, query: &LocalQuery) -> bool {
    // A character rests one skin above its floor, whatever its probe's length.
    let reach = greater(query.params.floor_probe_distance, 2.0 * CONTACT_SKIN);
    Controller::new(query).floor_within(push_out(query, position), reach).is_some()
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
    let rising = intent.climb.unwrap_or(intent.buoyancy - controller.params.gravity);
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
    let is_stalled = !next.on_floor && velocity.y <= 0.0 && (next.position - state.position).length() <= TOUCH;
    next.on_floor |= controller.query.figure.is_capsule && is_stalled && controller.is_cradled(next.position);
    if next.on_floor && next.velocity.y < 0.0 {
        next.velocity.y = 0.0;
    }
    next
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
