//! Holding a character still where the equations would shake it.
//!
//! Each skin push is along one normal, so between two planes it undoes part of the other's, and a character that
//! keeps pushing never comes to rest. The cure is to refuse a step that loses ground there. Every step that is taken
//! then gains some, which rules out any cycle.

use super::planes::Planes;
use super::slide::Mover;
use super::state::CharacterState;
use super::step::{CONTACT_SKIN, STILL};
use super::vector::{direction, vertical};
use crate::scene::Vec3;

/// A gain below this, in metres, is none.
const LEAST_GAIN: f64 = 1e-7;
/// A plane this near, along its normal, is part of the corner.
const NEAR: f64 = 3.0 * CONTACT_SKIN;
/// How far along a wall to look for such a plane. In a very blunt corner it is met far ahead.
const LOOK_AHEAD: f64 = 0.25;
/// A way on that keeps less than this share of the push is none.
const LEAST_WAY: f64 = 1e-4;

impl Mover<'_> {
    /// Whether the step from `before` to `after` only shook the character. `wish` is its horizontal acceleration,
    /// `rising` its vertical one, and `planes` are those that it met.
    pub fn only_shook(
        &self,
        before: &CharacterState,
        after: &CharacterState,
        planes: &mut Planes,
        wish: Vec3,
        rising: f64,
    ) -> bool {
        let settled = before.on_floor == after.on_floor && (before.on_floor || before.velocity.y.abs() <= STILL);
        if !settled || planes.normals().iter().all(|normal| self.is_floor(*normal)) {
            return false;
        }
        let Some(push) = direction(if before.on_floor { wish } else { wish + vertical(rising) }) else { return false };
        let moved = after.position - before.position;
        // The step after one that went uphill has a whole step's fall in it, which the slope turns into a slide back.
        let slid_back = before.on_floor && before.velocity.y > 0.0 && moved.dot(before.velocity) < 0.0;
        if moved.dot(push) > LEAST_GAIN && !slid_back {
            return false;
        }
        let way = self.way_on(after.position, planes, push);
        let single_wall = match planes.normals() {
            [a, b] => (a.y, b.y) == (1.0, 0.0) || (a.y, b.y) == (0.0, 1.0),
            normals => normals.len() < 2,
        };
        !single_wall && (way.is_none() || slid_back)
    }

    /// The direction that `push` leads in, once the planes just ahead have joined those that were met.
    fn way_on(&self, position: Vec3, planes: &mut Planes, push: Vec3) -> Option<Vec3> {
        let way = |planes: &Planes| {
            let path = self.guided(planes, push).map_or_else(|| planes.project(push), |deflection| deflection.path);
            direction(path).filter(|_| path.length() > LEAST_WAY)
        };
        for _ in 0..3 {
            let ahead = way(planes)? * LOOK_AHEAD;
            match self.near.sweep(position, ahead).filter(|hit| -ahead.dot(hit.normal) * hit.time <= NEAR) {
                Some(hit) => planes.add(hit.normal),
                None => break,
            }
        }
        way(planes)
    }
}
