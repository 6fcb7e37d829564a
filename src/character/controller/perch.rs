//! A capsule on stairs.
//!
//! A capsule meets the edge of a stair with its curve, so the normal there is steep, as it is at the top of a wall. Probes
//! tell the two apart: a stair has a floor in front of it, and another at most `stepHeight` higher behind it. A capsule may
//! rest on such an edge, and so rolls over it at its own pace.

use super::slide::Controller;
use super::tolerances::CONTACT_SKIN;
use crate::base::{Vec3, greater, lesser};
use crate::character::sweep::{SweepHit, TOUCH};
use crate::character::vector::{direction, horizontal, remove_along, vertical};

/// How far from the point of contact the nearest probes are, in metres.
const BESIDE: f64 = 3.0 * CONTACT_SKIN;
/// A face whose normal has more than this part against the way onto a stair is the next riser, and no wall beside it.
const AHEAD: f64 = 0.7;

/// The heights are in the world.
struct Stair {
    /// The horizontal unit vector that leads onto it.
    inward: Vec3,
    top: f64,
    /// The highest that a stair may be here.
    limit: f64,
}

impl Controller<'_> {
    /// Whether a capsule at `position` may rest on what it touches there, although the normal is too steep.
    pub fn is_perch(&self, position: Vec3, hit: &SweepHit) -> bool {
        self.query.figure.is_capsule && hit.normal.y > 0.0 && self.stair_at(position, hit).is_some()
    }

    /// Takes a capsule that touches a stair up and along `remaining`. Gives where it then rests, and the fraction of that
    /// motion which it made.
    pub fn roll_up(&self, position: Vec3, hit: &SweepHit, remaining: Vec3) -> Option<(Vec3, f64)> {
        let share = lesser(self.query.figure.half.x / horizontal(remaining).length(), 1.0);
        let forward = horizontal(remaining) * share;
        let stair = (forward.dot(hit.normal) < 0.0).then(|| self.stair_at(position, hit))??;
        let onto = |stair: &Stair, height: f64| self.cross(position, forward, stair, height);
        // On steep stairs a capsule can touch two edges at once, and must then rise to the second.
        let onto_next = || {
            let raised = position + vertical(self.rise_to(position, stair.top));
            let edge = self.query.sweep(raised, forward)?;
            self.stair_at(raised + forward * edge.time, &edge).and_then(|next| onto(&next, next.top))
        };
        // The least rise comes first, since a doorway may have no room for more.
        let (rest, made) = onto(&stair, stair.top).or_else(|| onto(&stair, stair.limit)).or_else(onto_next)?;
        Some((rest, share * made))
    }

    /// How far it can rise towards having its feet just over `height`.
    fn rise_to(&self, position: Vec3, height: f64) -> f64 {
        self.headroom(position, greater(height - (position.y - self.query.figure.half.y), 0.0) + 2.0 * CONTACT_SKIN)
    }

    /// Rises to `height`, moves by `forward` and drops. `None` unless that gains ground and ends on a floor or a stair.
    fn cross(&self, position: Vec3, forward: Vec3, stair: &Stair, height: f64) -> Option<(Vec3, f64)> {
        let rise = self.rise_to(position, height);
        let (above, made) = self.pass_over(position + vertical(rise), forward, stair.inward);
        let rest = match self.query.sweep(above, vertical(-rise)) {
            Some(below) => {
                let landed = above - vertical(rise * below.time);
                let is_in_reach = self.contact(landed, &below).y <= stair.limit + CONTACT_SKIN;
                let bears = if self.is_floor(below.normal) { is_in_reach } else { self.is_perch(landed, &below) };
                bears.then(|| self.rest(above, rise * below.time))?
            }
            None => above - vertical(rise),
        };
        ((rest - position).dot(stair.inward) > TOUCH).then_some((rest, made))
    }

    /// Moves level by `motion` as far as the next riser, and along any wall beside the stair.
    fn pass_over(&self, mut position: Vec3, mut motion: Vec3, inward: Vec3) -> (Vec3, f64) {
        let mut left = 1.0;
        for _ in 0..2 {
            let Some(hit) = self.query.sweep(position, motion) else { return (position + motion, 1.0) };
            (position, left) = (position + motion * hit.time, left * (1.0 - hit.time));
            let Some(wall) = direction(horizontal(hit.normal)).filter(|wall| wall.dot(inward) > -AHEAD) else { break };
            position += self.query.fit(position, wall * CONTACT_SKIN);
            motion = remove_along(motion * (1.0 - hit.time), wall);
        }
        (position, 1.0 - left)
    }

    /// Where the lower cap touches.
    fn contact(&self, position: Vec3, hit: &SweepHit) -> Vec3 {
        position - vertical(self.query.figure.half_axis()) - hit.normal * self.query.figure.half.x
    }

    fn stair_at(&self, position: Vec3, hit: &SweepHit) -> Option<Stair> {
        let (height, radius) = (self.params.step_height, self.query.figure.half.x);
        if height == 0.0 || hit.is_loose || self.is_floor(hit.normal) || hit.normal.y < -1e-3 {
            return None;
        }
        let (inward, contact) = (-direction(horizontal(hit.normal))?, self.contact(position, hit));
        let floor_below = |from: Vec3| {
            let reach = height + 3.0 * CONTACT_SKIN;
            let floor = self.query.cast_probe(from, vertical(-reach))?;
            (floor.time > 0.0 && self.is_floor(floor.normal)).then_some(from.y - reach * floor.time)
        };
        // A riser that leans or is rounded has its foot further out, and its top further in.
        let to_axis = (contact - position).dot(inward);
        let front = contact - inward * BESIDE + vertical(CONTACT_SKIN);
        let base = [0.0, 0.5, 1.0].into_iter().find_map(|share| floor_below(front - inward * (to_axis * share)))?;
        let limit = base + height;
        let over = Vec3 { y: limit + CONTACT_SKIN, ..contact };
        let blocked = self.query.cast_probe(over - inward * BESIDE, inward * (BESIDE + radius));
        let free = blocked.map_or(radius, |wall| (BESIDE + radius) * wall.time - BESIDE - CONTACT_SKIN);
        let depths = [BESIDE, radius / 3.0, 2.0 * radius / 3.0, radius].map(|depth| lesser(depth, free));
        let top =
            depths.into_iter().filter(|&depth| depth > 0.0).find_map(|depth| floor_below(over + inward * depth))?;
        Some(Stair { inward, top: greater(top, contact.y), limit })
    }
}
