//! A character's weight and its push on dynamic bodies, and how it keeps up with them.

use super::lane::{Lane, Pusher, Stride};
use crate::base::{Id, Pose, Vec3};
use crate::character::{Obstacle, ObstacleKind, ground_under, vertical};
use crate::kernel::input::Command;

/// A character's weight presses nothing down faster than this, in metres a second. The full weight of one would shoot a
/// light body out from under it.
const SINKING_SPEED: f64 = 3.0;

/// A character on a body.
pub(super) struct Ride {
    pub rider: u64,
    pub body: Id,
    /// Where the body was, and where the feet were on it.
    pose: Pose,
    feet: Vec3,
    is_carried: bool,
}

/// A character that a body has held up.
pub(super) struct Push {
    pusher: u64,
    body: u64,
    pose: Pose,
    point: Vec3,
    way: Vec3,
    /// How fast it wanted to go that way, and how much further than it did.
    speed: f64,
    shortfall: f64,
}

/// Puts a character's weight, and the blow of its landing, on the body that it stands on.
pub(super) fn weigh(lane: &mut Lane, own: &Pusher, stride: &Stride) -> Option<Ride> {
    let query = lane.query(own.key).filter(|_| own.on_floor)?;
    let (ground, falls) = (ground_under(own.centre, &query)?, query.params.gravity > 0.0);
    let cap = own.centre - vertical(own.figure.half_axis());
    let feet = cap - if own.figure.is_capsule { ground.normal } else { Vec3::AXES[1] } * own.figure.half.x;
    let (body, gravity) = (ground.entity, lane.room.config.gravity);
    // A light ball is squeezed out from under the feet. If they gripped it, it would carry them off for ever.
    let is_loose = |other: &Obstacle| other.id == body && other.kind == ObstacleKind::LooseBody;
    let is_carried = !lane.neighbours.obstacles.iter().any(is_loose);
    let down = if is_carried { gravity.direction().unwrap_or(-Vec3::AXES[1]) } else { -ground.normal };
    let lever = lane.lever(body.key(), feet, down)?;
    if falls {
        let weight = (own.mass * gravity.length()).min(lever.mass * (SINKING_SPEED - lever.speed) / lane.seconds());
        let landing = lever.reduced_mass(own.mass) * (stride.fall - lever.speed).min(SINKING_SPEED);
        let landing = if stride.fall > 0.0 { landing.max(0.0) } else { 0.0 };
        lane.command(&Command::new(&body).force(down * weight.max(0.0)).impulse(down * landing).apply_at_point(feet));
    }
    Some(Ride { rider: own.key, pose: lane.table.current(body.key())?.pose(), body, feet, is_carried })
}

impl Ride {
    /// Carries the rider as far as the point under its feet went.
    pub fn follow(&self, lane: &mut Lane) -> Option<Vec3> {
        let pose =
            Some(lane.table.current(self.body.key())?.pose()).filter(|pose| self.is_carried && *pose != self.pose)?;
        let motion = pose.transform_point(self.pose.inverse_transform_point(self.feet)) - self.feet;
        Some(lane.displace(self.rider, motion, Some(&self.body)))
    }
}

/// Pushes the bodies that a character walks into, but for the one that it stands on. They share its force.
pub(super) fn push(lane: &mut Lane, own: &Pusher, stride: &Stride, ground: Option<&Id>, pushes: &mut Vec<Push>) {
    // Each step brings its own share of the push, so input that arrives bunched gives the same impulse.
    let (mut force_left, first) = (own.max_force * stride.seconds / lane.seconds(), pushes.len());
    for i in 0..lane.neighbours.obstacles.len() {
        let other = &lane.neighbours.obstacles[i];
        let is_done = Some(&other.id) == ground || pushes[first..].iter().any(|push| push.body == other.id.key());
        if is_done || other.is_character() {
            continue;
        }
        let (body, way) = (other.id.key(), own.way_into(other).filter(|way| stride.wanted.dot(*way) > 0.0));
        let (Some(way), Some(centre), Some(record)) = (way, lane.centre_of_mass(body), lane.table.current(body)) else {
            continue;
        };
        // Pushing level with the centre of mass slides a crate, where a higher push would tip it.
        let (point, speed, pose) = (own.side(way, centre.y), stride.urge(way), record.pose());
        let Some(lever) = lane.lever(body, point, way) else { continue };
        let force = force_left.min(lever.mass * (speed - lever.speed) / lane.seconds()).max(0.0);
        force_left -= force;
        lane.command(&Command::new(body).force(way * force).apply_at_point(point));
        let shortfall = speed * stride.seconds - stride.made.dot(way);
        pushes.push(Push { pusher: own.key, body, pose, point, way, speed, shortfall });
    }
}

impl Push {
    /// Lets the pusher walk on as far as the body has made way, at the body's speed.
    pub fn follow(&self, lane: &mut Lane) -> Option<()> {
        let pose = Some(lane.table.current(self.body)?.pose()).filter(|pose| *pose != self.pose)?;
        let point = pose.transform_point(self.pose.inverse_transform_point(self.point));
        let distance = self.shortfall.min((point - self.point).dot(self.way));
        lane.displace(self.pusher, self.way * distance.max(0.0), None);
        let speed = lane.lever(self.body, self.point + self.way * distance.max(0.0), self.way)?.speed;
        lane.speed_up(self.pusher, self.way, speed.min(self.speed).max(0.0));
        Some(())
    }
}
