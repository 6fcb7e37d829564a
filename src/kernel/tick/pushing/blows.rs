//! Bodies that strike a character.
//!
//! The blow is foreseen, and the character gives way at the speed that it will get. The solver then slows the body against
//! a character that is already moving, and not against a wall.

use super::lane::{LEVEL, Lane, Pusher};
use crate::backend::{Blow, ContactPoint, Report};
use crate::base::{Id, Vec3};
use crate::character::{Obstacle, SweepOutcome, horizontal};
use crate::kernel::input::Command;
use crate::scene::CombineRule;

/// A body that comes slower than this, in metres a second, only leans on a character.
const LEAST_SPEED: f64 = 0.05;

pub(super) struct Knock {
    pub character: u64,
    pub body: Id,
    part: Option<u32>,
    point: Vec3,
    /// The way that the character is knocked.
    pub way: Vec3,
    /// How far through the tick it comes.
    fraction: f64,
    closing: f64,
    impulse: f64,
    /// How fast the character goes that way afterwards, and the body's point.
    pub speeds: [f64; 2],
}

/// The first blow that a character will get from its neighbours, but for the one that it stands on.
pub(super) fn foresee(lane: &Lane, own: &Pusher, ground: Option<&Id>) -> Option<Knock> {
    let is_body = |other: &&Obstacle| !other.is_character() && Some(&other.id) != ground;
    let knocks = lane.neighbours.obstacles.iter().filter(is_body).filter_map(|other| knock_by(lane, own, other));
    knocks.min_by(|a, b| a.fraction.total_cmp(&b.fraction))
}

fn knock_by(lane: &Lane, own: &Pusher, other: &Obstacle) -> Option<Knock> {
    let (key, part) = (other.id.key(), other.true_part());
    let (state, centre) = (lane.table.current(key)?.motion.body, lane.centre_of_mass(key)?);
    if (state.linear, state.angular) == (Vec3::ZERO, Vec3::ZERO) {
        return None;
    }
    // A turn brings only the nearest point nearer, and only along its normal. A ball that rolls by is no threat.
    let gap = own.gap_to(other);
    let arm = own.side(-gap.normal, centre.y) - gap.normal * gap.distance - centre;
    let motion = (state.linear + gap.normal * state.angular.cross(arm).dot(gap.normal)) * lane.seconds();
    let (fraction, normal) = match part.sweep(&own.figure, own.centre, -motion, 1.0) {
        SweepOutcome::Clear => return None,
        SweepOutcome::Hit(hit) => (hit.time, hit.normal),
        SweepOutcome::StartedInside(overlap) => (0.0, overlap.normal),
    };
    // What comes from below is a floor, and the floor bears what comes from above. Neither throws anybody.
    if normal.y > LEVEL || own.on_floor && normal.y < -LEVEL {
        return None;
    }
    let way = if own.on_floor { horizontal(normal).direction()? } else { normal };
    let point = own.side(-way, centre.y + motion.y * fraction);
    let from = point - motion * fraction;
    let lever = lane.lever(key, from, way)?;
    let closing = lever.speed - own.velocity.dot(way);
    if lever.speed.min(closing) < LEAST_SPEED || lane.is_shielded(own, key, from) {
        return None;
    }
    let impulse = (1.0 + restitution(lane, own.key, other)?) * lever.reduced_mass(own.mass) * closing;
    let speeds = [own.velocity.dot(way) + impulse / own.mass, lever.speed - impulse / lever.mass];
    Some(Knock {
        character: own.key,
        body: other.id.clone(),
        part: other.part,
        point,
        way,
        fraction,
        closing,
        impulse,
        speeds,
    })
}

fn restitution(lane: &Lane, character: u64, other: &Obstacle) -> Option<f64> {
    let of = |key: u64, part| Some(lane.table.current(key)?.def.entity.settings(part).material.restitution);
    let ((a, a_rule), (b, b_rule)) = (of(character, None)?, of(other.id.key(), other.part)?);
    Some(match if a_rule as u8 > b_rule as u8 { a_rule } else { b_rule } {
        CombineRule::Average => (a + b) / 2.0,
        CombineRule::Min => a.min(b),
        CombineRule::Multiply => a * b,
        CombineRule::Max => a.max(b),
    })
}

impl Knock {
    /// Moves the character on from the moment of the blow. Where a wall stops it, the solver stops the body.
    pub fn give_way(&mut self, lane: &mut Lane) {
        let distance = self.speeds[0].max(0.0) * (1.0 - self.fraction) * lane.seconds();
        let made = lane.displace(self.character, self.way * distance, Some(&self.body)).dot(self.way);
        if distance > 0.0 {
            self.speeds[0] *= (made / distance).clamp(0.0, 1.0);
        }
        lane.speed_up(self.character, self.way, self.speeds[0]);
    }

    /// Slows the body, if the tick ended before the solver did, and tells of the blow if either side asks for that.
    pub fn finish(&self, lane: &mut Lane, report: &mut Report) -> Option<()> {
        let (body, own) = (self.body.key(), lane.pusher(self.character)?);
        let point = own.side(-self.way, self.point.y);
        let lever = lane.lever(body, point, self.way)?;
        let excess = (lever.mass * (lever.speed - self.speeds[1])).min(self.impulse);
        if excess > 0.0 {
            lane.command(&Command::new(body).impulse(self.way * -excess).apply_at_point(point));
        }
        let (keys, point, normal) = ([own.key, body], self.point.to_array(), self.way.to_array());
        let contact = ContactPoint { keys, point, normal, impulse: self.impulse };
        for (contact, parts) in [(contact, [None, self.part]), (contact.reversed(), [self.part, None])] {
            let least = lane.table.current(contact.keys[0])?.def.entity.settings(parts[0]).material.impact_speed;
            if least.is_some_and(|least| self.closing >= least) {
                report.blows.push(Blow { contact, parts, speed: self.closing, fraction: self.fraction });
            }
        }
        Some(())
    }
}
