//! Moving solids carry the characters that stand on them, and push those in their way.

use super::escape::{MIN_PROGRESS, push_out};
use super::planes::Planes;
use super::query::{LocalQuery, sweep_part};
use super::tolerances::{CONTACT_SKIN, MAX_SLIDE_ITERATIONS};
use crate::base::{Bounds, Result, Vec3};
use crate::character::params::MovementParams;
use crate::character::snapshot::{CollisionSnapshot, MovedSolid, Solid};
use crate::character::state::CharacterState;
use crate::character::sweep::{Sweep, SweepHit};
use crate::character::vector::{Vector, vertical};

/// How far below its feet a solid may be for a character to stand on it.
pub(super) const MAX_FOOT_GAP: f64 = 10.0 * CONTACT_SKIN;

/// Moves a character with the solids that moved since the snapshot before. Call it once a tick, before the tick's
/// steps. It changes only the position, and nothing without `ride_platforms`.
///
/// A character is never carried or pushed into a solid that stood still, nor pushed into the one that it rides. One
/// that is crushed stays against that solid, overlapping the moving one, until it walks out or the moving one has
/// passed.
///
/// # Errors
/// When a number is not finite or is out of range.
pub fn carry_character(
    state: &CharacterState,
    params: &MovementParams,
    snapshot: &CollisionSnapshot,
) -> Result<CharacterState> {
    let state = state.checked("state")?;
    params.check().map_err(|e| e.within("params"))?;
    if !(params.ride_platforms && snapshot.has_motion()) {
        return Ok(state);
    }
    let (start, half) = (state.position, params.half_extents());
    let level = LocalQuery::unmoved(snapshot, params, None);

    let platform = state.on_floor.then(|| platform_under(start, params, snapshot, &level)).flatten();
    let mut position = platform.map_or(start, |platform| shove(&level, start, platform.ride(start, params), false));
    let mut touched = position != start;
    let region = Bounds::spanning(start, position).grown(half + Vec3::ONE * MAX_FOOT_GAP);
    snapshot.motions.visit(&region, &mut |motion| {
        if motion.after.blocks(params) {
            touched = true;
            let underfoot =
                platform.filter(|platform| platform.after.id != motion.after.id).map(|platform| &*platform.after);
            position = shove(
                &LocalQuery::unmoved(snapshot, params, underfoot),
                position,
                motion.push(start, position, params),
                true,
            );
        }
    });
    if touched {
        position = push_out(&LocalQuery::new(snapshot, params, &[]), position);
    }
    Ok(CharacterState { position, ..state }.bounded())
}

/// The moving solid that a character stood on, if any. With its feet on several solids, it rides the one under its
/// centre.
fn platform_under<'a>(
    position: Vec3,
    params: &MovementParams,
    snapshot: &'a CollisionSnapshot,
    level: &LocalQuery,
) -> Option<&'a MovedSolid> {
    let feet = Sweep::new(position, vertical(-MAX_FOOT_GAP), params.half_extents());
    let centre = Sweep::new(position, feet.motion, Vec3::new(CONTACT_SKIN, feet.half.y, CONTACT_SKIN));
    // A solid that slides along just under the floor is not stood on.
    let floor = level.sweep(position, feet.motion).filter(|hit| hit.normal.y > 0.0);
    let lowest = floor.map_or(1.0, |floor| floor.time + CONTACT_SKIN / MAX_FOOT_GAP);
    let nearest = |sweep: &Sweep| {
        let mut nearest: Option<(f64, &MovedSolid)> = None;
        snapshot.motions.visit(&sweep.bounds(), &mut |motion| {
            if let Some(hit) =
                sweep_solid(&motion.before, sweep, params).filter(|hit| hit.normal.y > 0.0 && hit.time <= lowest)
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
        snapshot.visit(&centre.bounds(), params, true, |solid| {
            is_on_level |= sweep_solid(solid, &centre, params).is_some()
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

    /// How far a point that is fixed to the solid moved.
    fn displacement(&self, point: Vec3) -> Vec3 {
        if !self.turns() {
            return self.shift();
        }
        let arm = point - self.before.pose.position;
        self.shift() + (self.after.pose.rotation.after(self.before.pose.rotation.inverse()).rotate(arm) - arm)
    }

    /// How far the solid carries a character that stands on it.
    fn ride(&self, position: Vec3, params: &MovementParams) -> Vec3 {
        let half = params.half_extents();
        let mut ride = self.displacement(position - vertical(half.y));
        if !self.turns() {
            return ride;
        }
        if !self.after.geometry.turns() {
            ride.y = self.shift().y;
            return ride;
        }
        // The character's box does not turn, so on a tilted platform it comes to rest at another height.
        let seat = Sweep::new(position + ride + vertical(half.x), vertical(-2.0 * half.x), half);
        if let Some(hit) = sweep_solid(&self.after, &seat, params).filter(|hit| hit.time > 0.0) {
            ride.y += half.x + seat.motion.y * hit.time + CONTACT_SKIN;
        }
        ride
    }

    /// How far the solid pushes a character that went from `start` to `end` meanwhile. Swept in the solid's own
    /// frame, so that no speed takes it past the character.
    fn push(&self, start: Vec3, end: Vec3, params: &MovementParams) -> Vec3 {
        let (turned, half) = (self.after.geometry.turns(), params.half_extents());
        let mut from = start + if turned { self.displacement(start) } else { self.shift() };
        let (mut motion, mut push, mut planes) = (end - from, Vec3::ZERO, Planes::default());
        for _ in 0..MAX_SLIDE_ITERATIONS {
            let Some(hit) = sweep_solid(&self.after, &Sweep::new(from, motion, half), params) else { return push };
            let (skin, blocked) = (hit.normal * CONTACT_SKIN, motion * (1.0 - hit.time));
            planes.add(hit.normal);
            (from, motion) = (from + motion * hit.time + skin, planes.project(blocked));
            push += skin + (motion - blocked);
        }
        push - motion
    }
}

pub(super) fn sweep_solid(solid: &Solid, sweep: &Sweep, params: &MovementParams) -> Option<SweepHit> {
    let (mut first, bounds) = (None, sweep.bounds());
    for leaf in solid.blocking(&bounds, params) {
        leaf.visit(&bounds, &mut |part| _ = sweep_part(&part, sweep, &mut first));
    }
    first
}

/// Moves a character by `motion`, sliding along the level. With `insists` the slide is lengthened until it covers all
/// of `motion`, up a ramp or along a slanting wall, unless the level almost blocks it.
pub(super) fn shove(level: &LocalQuery, mut position: Vec3, mut motion: Vec3, insists: bool) -> Vec3 {
    let (mut planes, mut due) = (Planes::default(), motion);
    for _ in 0..MAX_SLIDE_ITERATIONS {
        if motion == Vec3::ZERO {
            break;
        }
        let Some(hit) = level.sweep(position, motion) else { return position + motion };
        position += motion * hit.time;
        position = position + level.fit(position, hit.normal * CONTACT_SKIN);
        planes.add(hit.normal);
        due = due * (1.0 - hit.time);
        motion = planes.project(due);
        if insists && motion.squared() > MIN_PROGRESS * due.squared() {
            motion = motion * (due.squared() / motion.squared());
        }
    }
    position
}
