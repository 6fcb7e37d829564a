//! Keeps a character from jittering in a corner.
//!
//! After each hit the character is pushed one skin off that plane. Between two planes each push undoes part of the
//! other, so a character that keeps walking into the corner never comes to rest. A step that makes no progress there is
//! therefore discarded. Every step that is kept makes some, so the character cannot go round in a cycle.

use super::planes::Planes;
use super::slide::Controller;
use super::tolerances::{CONTACT_SKIN, MIN_ASCENT_SPEED};
use crate::base::Vec3;
use crate::character::state::CharacterState;
use crate::character::vector::{direction, horizontal, vertical};

/// A step that advances less than this along the input, in metres, counts as no progress.
const MIN_GAIN: f64 = 1e-7;
/// A plane this near, along its normal, is part of the corner.
const CORNER_GAP: f64 = 3.0 * CONTACT_SKIN;
/// How far to sweep along a wall for the corner's other plane, in metres. In a very blunt corner a plane that is close
/// is still hit only far ahead.
const LOOK_AHEAD: f64 = 0.25;
/// Treat the character as stuck when sliding keeps less than this fraction of its input.
const MIN_SLIDE_FRACTION: f64 = 1e-4;
/// A character that moves against its input faster than this, in metres a second, is turning round and not jittering.
const BRAKING: f64 = 0.25;

impl Controller<'_> {
    /// The state to use in place of `after`, if the step from `before` was only jitter. `wish` is the horizontal
    /// acceleration of the input, `rising` the vertical acceleration, and `planes` are those that the step hit.
    pub fn steadied(
        &self,
        before: &CharacterState,
        after: &CharacterState,
        planes: &mut Planes,
        wish: Vec3,
        rising: f64,
    ) -> Option<CharacterState> {
        let settled =
            before.on_floor == after.on_floor && (before.on_floor || before.velocity.y.abs() <= MIN_ASCENT_SPEED);
        if !settled || planes.normals().iter().all(|normal| self.is_floor(*normal)) {
            return None;
        }
        let push = direction(if before.on_floor { wish } else { wish + vertical(rising) })?;
        let moved = after.position - before.position;
        // After a step uphill the next one applies a whole step of gravity, which the slope turns into a slide back
        // down.
        let slid_back = before.on_floor && before.velocity.y > 0.0 && moved.dot(before.velocity) < 0.0;
        if moved.dot(push) > MIN_GAIN && !slid_back {
            return None;
        }
        let can_slide_on = self.can_slide_on(after.position, planes, push, CORNER_GAP);
        let mut slanting = planes.normals().iter().filter(|normal| normal.y.abs() != 1.0);
        let single_wall = slanting.next().is_none_or(|wall| wall.y == 0.0) && slanting.next().is_none();
        if single_wall {
            None
        } else if slid_back || !can_slide_on {
            Some(CharacterState { velocity: Vec3::ZERO, ..*before })
        } else {
            // It can slide on, so it keeps its new speed: that builds up until a step advances further than the skin
            // pushes back.
            let turning_round = before.velocity.dot(push) < -BRAKING;
            (before.on_floor && !turning_round)
                .then_some(CharacterState { velocity: horizontal(after.velocity), ..*before })
        }
    }

    /// Whether a steep face lifted a resting character so little that it lands again in the next step. `fall` is the
    /// speed that gravity adds in one step.
    pub fn hops_and_falls_back(
        &self,
        before: &CharacterState,
        after: &CharacterState,
        planes: &Planes,
        fall: f64,
    ) -> bool {
        let in_vain = |face: &Vec3| self.is_steep(*face) && after.velocity.y <= fall * (1.0 - face.y * face.y);
        before.on_floor
            && !self.blocks_steep
            && after.velocity.y > MIN_ASCENT_SPEED
            && planes.normals().iter().any(in_vain)
    }

    /// Whether two or more walls, touching the character or just ahead, block every way to slide along its input.
    pub fn is_cornered(&self, position: Vec3, mut planes: Planes, wish: Vec3) -> bool {
        direction(wish).is_some_and(|push| !self.can_slide_on(position, &mut planes, push, LOOK_AHEAD))
            && planes.normals().iter().filter(|normal| !self.is_floor(**normal)).count() > 1
    }

    /// Whether the character can slide along `push`. The planes ahead that are within `gap` are added to `planes`
    /// first.
    fn can_slide_on(&self, position: Vec3, planes: &mut Planes, push: Vec3, gap: f64) -> bool {
        for _ in 0..4 {
            let path = self.guided(planes, push).map_or_else(|| planes.project(push), |deflection| deflection.path);
            if path.length() <= MIN_SLIDE_FRACTION {
                return false;
            }
            let ahead = path * (LOOK_AHEAD / path.length());
            match self.query.sweep(position, ahead).filter(|hit| -ahead.dot(hit.normal) * hit.time <= gap) {
                Some(hit) => planes.add(hit.normal),
                None => break,
            }
        }
        true
    }
}
