//! Holding a character still where the equations would shake it.
//!
//! Each skin push is along one normal, so between two planes it undoes part of the other's, and a character that
//! keeps pushing never comes to rest. The cure is to refuse a step that loses ground there. Every step that is taken
//! then gains some, which rules out any cycle.

use super::planes::Planes;
use super::slide::Controller;
use super::tolerances::{CONTACT_SKIN, MIN_ASCENT_SPEED};
use crate::base::Vec3;
use crate::character::state::CharacterState;
use crate::character::vector::{direction, horizontal, vertical};

/// A gain below this, in metres, is none.
const MIN_GAIN: f64 = 1e-7;
/// A plane this near, along its normal, is part of the corner.
const CORNER_GAP: f64 = 3.0 * CONTACT_SKIN;
/// How far along a wall to look for such a plane. In a very blunt corner it is met far ahead.
const LOOK_AHEAD: f64 = 0.25;
/// A way on that keeps less than this share of the push is none.
const MIN_SLIDE_FRACTION: f64 = 1e-4;
/// A character that moves against its push faster than this, in metres a second, is braking and not shaking.
const BRAKING: f64 = 0.25;

impl Controller<'_> {
    /// The state that replaces `after`, if the step from `before` only shook the character. `wish` is its horizontal
    /// acceleration, `rising` its vertical one, and `planes` are those that it met.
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
        // The step after one that went uphill has a whole step's fall in it, which the slope turns into a slide back.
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
            // It keeps gathering speed along the way on, until a step gains more than the skin takes.
            let turning_round = before.velocity.dot(push) < -BRAKING;
            (before.on_floor && !turning_round)
                .then_some(CharacterState { velocity: horizontal(after.velocity), ..*before })
        }
    }

    /// Whether a face that leans back lifted a resting character so little that `fall`, the speed that gravity adds in a
    /// step, will put it straight back.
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

    /// Whether two faces or more, here or a little further on, leave no way on.
    pub fn is_cornered(&self, position: Vec3, mut planes: Planes, wish: Vec3) -> bool {
        direction(wish).is_some_and(|push| !self.can_slide_on(position, &mut planes, push, LOOK_AHEAD))
            && planes.normals().iter().filter(|normal| !self.is_floor(**normal)).count() > 1
    }

    /// Whether `push` leads anywhere, once the planes ahead that are within `gap` have joined those that were met.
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
