//! Moving solids carry the characters that stand on them, and push those in their way.

use super::escape::push_out;
use super::planes::Planes;
use super::query::LocalQuery;
use super::shove::shove;
use super::tolerances::{CONTACT_SKIN, MAX_FOOT_GAP, MAX_SLIDE_ITERATIONS};
use crate::base::{Bounds, Result, Vec3};
use crate::character::params::MovementParams;
use crate::character::snapshot::{CollisionSnapshot, MovedSolid};
use crate::character::state::{CharacterState, PlayerState};
use crate::character::sweep::Figure;
use crate::character::vector::vertical;

/// Moves a character with the solids that moved since the snapshot before. Call it once a tick, before the tick's
/// steps. It changes only the position, and nothing without `ride_platforms`.
///
/// A character is never carried or pushed into a solid that stood still, nor pushed into the one that it rides. One
/// that is crushed stays against that solid, overlapping the moving one, until it walks out or the moving one has
/// passed.
///
/// # Errors
/// When a number is not finite or is out of range, or the parameters need a [`PlayerState`].
pub fn carry_character(
    state: &CharacterState,
    params: &MovementParams,
    snapshot: &CollisionSnapshot,
) -> Result<CharacterState> {
    params.check_needs_no_player_state()?;
    carry_player(&(*state).into(), params, snapshot).map(|carried| (&carried).into())
}

/// [`carry_character`] for any character.
///
/// # Errors
/// When a number is not finite or is out of range.
pub fn carry_player(state: &PlayerState, params: &MovementParams, snapshot: &CollisionSnapshot) -> Result<PlayerState> {
    let state = PlayerState { ground: state.ground.clone(), ..state.checked(params, "state")? };
    params.check().map_err(|e| e.within("params"))?;
    if !(params.ride_platforms && snapshot.has_motion()) {
        return Ok(state);
    }
    let (start, figure) = (state.position, params.figure(state.is_crouched()));
    let all = LocalQuery::new(snapshot, params, figure, &[]);
    let level = all.unmoved(None);

    let platform = state.on_floor.then(|| platform_under(start, &level)).flatten();
    let mut position = platform.map_or(start, |platform| shove(&level, start, platform.ride(start, &level), false));
    let mut touched = position != start;
    let region = Bounds::spanning(start, position).grown(figure.half + Vec3::ONE * MAX_FOOT_GAP);
    snapshot.motions.visit(&region, &mut |motion| {
        // The tree holds the true shapes too, which a box does not meet.
        let is_near = figure.is_capsule || motion.before.bounds.union(&motion.after.bounds).meets(&region);
        if is_near && motion.after.blocks(params) {
            touched = true;
            let underfoot =
                platform.filter(|platform| platform.after.id != motion.after.id).map(|platform| &*platform.after);
            position = shove(&all.unmoved(underfoot), position, motion.push(start, position, &level), true);
        }
    });
    if touched {
        position = push_out(&all, position);
    }
    Ok(PlayerState { position, ..state }.bounded())
}

/// The moving solid that a character stood on, if any. With its feet on several solids, a box rides the one under its
/// centre.
fn platform_under<'a>(position: Vec3, level: &LocalQuery<'a>) -> Option<&'a MovedSolid> {
    let (feet, centre, down) = (level.figure, level.figure.middle(), vertical(-MAX_FOOT_GAP));
    // A solid that slides along just under the floor is not stood on.
    let floor = level.sweep(position, down).filter(|hit| hit.normal.y > 0.0);
    let lowest = floor.map_or(1.0, |floor| floor.time + CONTACT_SKIN / MAX_FOOT_GAP);
    let nearest = |figure: &Figure| {
        let mut nearest: Option<(f64, &MovedSolid)> = None;
        level.snapshot.motions.visit(&figure.swept_bounds(position, down), &mut |motion| {
            if let Some(hit) = level.sweep_solid(&motion.before, figure, position, down)
                && hit.normal.y > 0.0
                && hit.time <= lowest
                && nearest.is_none_or(|(time, _)| hit.time < time)
            {
                nearest = Some((hit.time, motion));
            }
        });
        nearest.map(|(_, motion)| motion)
    };
    let under_feet = nearest(&feet)?;
    nearest(&centre).or_else(|| {
        let mut is_on_level = false;
        level.visit_solids(&centre.swept_bounds(position, down), &mut |solid| {
            is_on_level |= level.sweep_solid(solid, &centre, position, down).is_some();
        });
        (!is_on_level).then_some(under_feet)
    })
}

impl MovedSolid {
    fn shift(&self) -> Vec3 {
        self.after.pose.position - self.before.pose.position
    }

    fn turns(&self) -> bool {
        self.after.pose.rotation != self.before.pose.rotation
    }

    /// Whether such a character meets the solid with its rotation.
    fn turns_for(&self, figure: &Figure) -> bool {
        figure.is_capsule || self.after.geometry.turns()
    }

    /// How far a point that is fixed to the solid moved.
    pub(super) fn displacement(&self, point: Vec3) -> Vec3 {
        if !self.turns() {
            return self.shift();
        }
        let arm = point - self.before.pose.position;
        self.shift() + (self.after.pose.rotation.after(self.before.pose.rotation.inverse()).rotate(arm) - arm)
    }

    /// How far the solid carries a character that stands on it.
    fn ride(&self, position: Vec3, level: &LocalQuery) -> Vec3 {
        let half = level.figure.half;
        let mut ride = self.displacement(position - vertical(half.y));
        if !self.turns() {
            return ride;
        }
        if !self.turns_for(&level.figure) {
            ride.y = self.shift().y;
            return ride;
        }
        // The character does not turn, so on a tilted platform it comes to rest at another height.
        let (above, drop) = (position + ride + vertical(half.x), vertical(-2.0 * half.x));
        if let Some(hit) = level.sweep_solid(&self.after, &level.figure, above, drop).filter(|hit| hit.time > 0.0) {
            ride.y += half.x + drop.y * hit.time + CONTACT_SKIN;
        }
        ride
    }

    /// How far the solid pushes a character that went from `start` to `end` meanwhile. Swept in the solid's own
    /// frame, so that no speed takes it past the character.
    fn push(&self, start: Vec3, end: Vec3, level: &LocalQuery) -> Vec3 {
        let turned = self.turns_for(&level.figure);
        let mut from = start + if turned { self.displacement(start) } else { self.shift() };
        let (mut motion, mut push, mut planes) = (end - from, Vec3::ZERO, Planes::default());
        for _ in 0..MAX_SLIDE_ITERATIONS {
            let Some(hit) = level.sweep_solid(&self.after, &level.figure, from, motion) else { return push };
            let (skin, blocked) = (hit.normal * CONTACT_SKIN, motion * (1.0 - hit.time));
            planes.add(hit.normal);
            (from, motion) = (from + motion * hit.time + skin, planes.project(blocked));
            push += skin + (motion - blocked);
        }
        push - motion
    }
}
