//! When a moving convex shape first meets another shape, by conservative advancement.
//!
//! The casts of Parry 0.31 (query/shape_cast) are not used. In `f32` its ray-based one misses a few hits in a hundred,
//! and its walk through a grid can stop early. This needs only the nearest points of two shapes.

use rapier3d::math::{Pose as Isometry, Vector};
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::parry::shape::Shape;

use super::convert::{narrow_rotation, widen};
use super::gap::Separation;
use super::nearest;
use super::view::ShapeView;
use crate::base::Quat;

/// How near the wanted gap counts as there, in metres.
pub(super) const TOLERANCE: f32 = 1e-4;
/// The most advances for one pair of convex shapes. Without spin, a handful is enough.
const MAX_ADVANCES: u32 = 64;
/// The share of a step that may be wrong. From far away a normal is a little off, so a step can go too far.
const SLACK: f32 = 0.125;
/// The most stretches that a long cast searches a mesh or a grid in.
const MAX_STRETCHES: f32 = 64.0;

/// A rigid motion over the time from 0 to 1.
#[derive(Clone, Copy)]
pub(crate) struct RigidMotion {
    pub from: Isometry,
    pub travel: Vector,
    /// The axis, times the angle.
    pub spin: Vector,
    /// A bound on how far the spin moves the surface.
    pub angular_travel: f32,
    /// From the point that it spins about to its origin, at the start.
    pub arm: Vector,
}

impl RigidMotion {
    pub fn straight(from: Isometry, travel: Vector) -> Self {
        Self { from, travel, spin: Vector::ZERO, angular_travel: 0.0, arm: Vector::ZERO }
    }

    /// The motion of what is fixed at `offset` in this frame.
    pub fn of_part(&self, offset: &Isometry) -> Self {
        let from = self.from * *offset;
        Self { from, arm: self.arm + (from.translation - self.from.translation), ..*self }
    }

    pub fn at(&self, time: f32) -> Isometry {
        let mut pose = Isometry::from_parts(self.from.translation + self.travel * time, self.from.rotation);
        if self.angular_travel > 0.0 {
            let turn = narrow_rotation(Quat::from_turn(widen(self.spin * time)));
            pose = Isometry::from_parts(pose.translation + (turn * self.arm - self.arm), turn * pose.rotation);
        }
        pose
    }
}

#[derive(Clone, Copy)]
pub(crate) struct TimeOfImpact {
    pub time: f32,
    /// On the target, where it is at that time.
    pub point: Vector,
    /// Out of the target.
    pub normal: Vector,
}

/// A convex shape in motion.
pub(crate) type MovingShape<'a> = (&'a dyn Shape, &'a RigidMotion);

pub(crate) fn separation(target: MovingShape, moving: MovingShape, time: f32) -> Option<Separation> {
    nearest::separation((target.0, target.1.at(time)), (moving.0, moving.1.at(time)))
}

/// When two convex shapes first come within `gap`; at time 0 if they start so.
pub(crate) fn advance(target: MovingShape, moving: MovingShape, gap: f32) -> Option<TimeOfImpact> {
    let (approach, angular_travel) =
        (target.1.travel - moving.1.travel, target.1.angular_travel + moving.1.angular_travel);
    // The latest meeting that was short of the gap, and the earliest time that was past it.
    let (mut time, mut short, mut past) = (0.0, None::<TimeOfImpact>, f32::INFINITY);
    let towards = |from: f32, to: f32| from + (to - from) * (1.0 - SLACK);
    for _ in 0..MAX_ADVANCES {
        // Inside, the normal is that of least depth, which need not be the way in.
        let is_past = |found: &Separation| found.distance < gap - TOLERANCE || (gap >= 0.0 && found.distance <= 0.0);
        let found = separation(target, moving, time).filter(|found| short.is_none() || !is_past(found));
        let Some(Separation { distance, point, normal }) = found else {
            (past, time) = (time, towards(short?.time, time));
            if (past - short?.time) * (approach.length() + angular_travel) <= TOLERANCE {
                return short;
            }
            continue;
        };
        // The plane between the nearest points parts the shapes, and cannot close faster than this.
        let (left, closing) = (distance - gap, approach.dot(normal) + angular_travel);
        if left <= TOLERANCE {
            let time = if left > 0.0 && closing > left { (time + left / closing).min(1.0) } else { time };
            return Some(TimeOfImpact { time, point, normal });
        }
        let next = time + left / closing;
        if past > 1.0 && (closing <= 0.0 || towards(time, next) > 1.0) {
            return None;
        }
        // Landing a hair short keeps the next normal well defined.
        let next = (next - 0.5 * TOLERANCE / closing).min(1.0);
        let next = if closing > 0.0 && next < past { next } else { towards(time, past) };
        short = Some(TimeOfImpact { time, point, normal });
        if next <= time {
            return short;
        }
        time = next;
    }
    short.filter(|_| past <= 1.0)
}

/// The earliest of what `test` finds with the target's convex parts: its triangles, its cells, or itself.
pub(crate) fn earliest<T: Copy>(
    target: MovingShape,
    moving: MovingShape,
    time_of: impl Fn(&T) -> f32,
    test: impl Fn(MovingShape) -> Option<T>,
) -> Option<T> {
    let view = ShapeView::of(target.0);
    if view.convex().is_some() {
        return test(target);
    }
    let frame = target.1.from;
    let swing = moving.1.angular_travel + target.1.angular_travel;
    let start = moving.0.compute_aabb(&frame.inv_mul(&moving.1.from)).loosened(TOLERANCE + swing);
    let travel = frame.rotation.inverse() * (moving.1.travel - target.1.travel);
    let stretches = (travel.length() / start.extents().max_element().max(1.0)).ceil().clamp(1.0, MAX_STRETCHES);
    let mut best: Option<T> = None;
    for stretch in 0..stretches as u32 {
        let (from, to) = (stretch as f32 / stretches, (stretch + 1) as f32 / stretches);
        let bounds = start.translated(travel * from).merged(&start.translated(travel * to));
        view.for_each_part(&bounds, |part, centre, part_bounds| {
            let motion = target.1.of_part(&Isometry::from_translation(centre));
            if crosses(&start, travel, &part_bounds, best.as_ref().map_or(1.0, &time_of))
                && let Some(toi) = test((part, &motion))
                && best.is_none_or(|best| time_of(&toi) < time_of(&best))
            {
                best = Some(toi);
            }
        });
        if best.is_some_and(|best| time_of(&best) <= to) {
            break;
        }
    }
    best
}

/// Whether the box `start` meets `other` by the time `limit` as it moves by `travel`.
fn crosses(start: &Aabb, travel: Vector, other: &Aabb, limit: f32) -> bool {
    let inverse = travel.abs().max(Vector::splat(1e-20)).copysign(travel).recip();
    let (low, high) = ((other.mins - start.maxs) * inverse, (other.maxs - start.mins) * inverse);
    low.min(high).max_element().max(0.0) <= low.max(high).min_element().min(limit)
}
