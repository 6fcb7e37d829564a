//! Whether one fast body really ran into something, as opposed to sliding or tumbling along it.

use rapier3d::math::{Rotation, Vector};
use rapier3d::parry::shape::{Ball, Capsule, Cuboid, Cylinder, Shape, TypedShape};

use super::cast::{self, Meeting, Motion, Mover};

/// The gap that a stopped body keeps, in metres. Across a gap the solver's contact is rigid; without one it is soft.
pub(super) const GAP: f32 = 0.005;
/// How deep a body may go into something before that is a hit, in metres. Resting contact is shallower, so the ground
/// ahead of a sliding body is no obstacle.
const GRAZE: f32 = 0.02;
/// The radius of a body's core, as a share of half its thinnest extent.
const CORE: f32 = 0.8;

/// A convex body on its way.
pub(super) struct Traveller<'a> {
    pub shape: &'a dyn Shape,
    pub motion: &'a Motion,
    /// Half its thinnest extent.
    pub thickness: f32,
    /// How it was turned on arrival, if that differs by more than a graze. The sweep keeps its first rotation.
    pub turned_to: Option<Rotation>,
}

#[derive(Clone, Copy)]
pub(super) struct Crash {
    pub meeting: Meeting,
    /// Whether the two were in contact already. Then the solver has failed to hold them, and cannot be left to try again.
    pub broke_contact: bool,
}

impl Traveller<'_> {
    pub fn graze(thickness: f32) -> f32 {
        GRAZE.min(thickness / 2.0)
    }

    /// Its first crash into `target`.
    pub fn crash_into(&self, target: Mover) -> Option<Crash> {
        let test = |part: Mover| self.shrunk(|inner| self.crash_into_part(part, inner));
        cast::earliest(target, (self.shape, self.motion), |crash: &Crash| crash.meeting.time, test)
    }

    fn crash_into_part(&self, part: Mover, inner: &dyn Shape) -> Option<Crash> {
        let deep = cast::advance(part, (inner, self.motion), 0.0)?;
        let also_when_turned = |rotation: Rotation| {
            let mut turned = *self.motion;
            turned.from.rotation = rotation;
            cast::advance(part, (inner, &turned), 0.0).is_some_and(|meeting| meeting.time > 0.0)
        };
        let fresh = (deep.time > 0.0 && self.turned_to.is_none_or(also_when_turned))
            .then(|| cast::advance(part, (self.shape, self.motion), GAP))
            .flatten();
        let closing = (self.motion.travel - part.1.travel).length() + part.1.sway;
        match fresh.filter(|meeting| meeting.time * closing > GAP) {
            Some(meeting) => Some(Crash { meeting, broke_contact: false }),
            None => self.sweep_core(part).map(|meeting| Crash { meeting, broke_contact: true }),
        }
    }

    /// Sweeps a ball inside the body, which is clear of whatever the body merely touches.
    fn sweep_core(&self, part: Mover) -> Option<Meeting> {
        let full = Ball::new(CORE * self.thickness);
        let clearance = cast::separation(part, (&full, self.motion), 0.0)?.distance + full.radius;
        // A body that has sunk in already gets a smaller core, and may not sink any further.
        let sunk = clearance < (self.thickness + full.radius) / 2.0;
        let core = if sunk { Ball::new(clearance / 2.0) } else { full };
        let meeting = (clearance > 0.0).then(|| cast::advance(part, (&core, self.motion), 0.0)).flatten()?;
        let meeting = Meeting { time: if sunk { 0.0 } else { meeting.time }, ..meeting };
        ((self.motion.travel - part.1.travel).dot(meeting.normal) < part.1.sway).then_some(meeting)
    }

    /// Calls `with` on the shape less a graze all round.
    fn shrunk<T>(&self, with: impl FnOnce(&dyn Shape) -> T) -> T {
        let by = Self::graze(self.thickness);
        match self.shape.as_typed_shape() {
            TypedShape::Ball(ball) => with(&Ball::new(ball.radius - by)),
            TypedShape::Cuboid(cuboid) => with(&Cuboid::new(cuboid.half_extents - Vector::splat(by))),
            TypedShape::Capsule(capsule) => with(&Capsule { radius: capsule.radius - by, ..*capsule }),
            TypedShape::Cylinder(disc) => with(&Cylinder::new(disc.half_height - by, disc.radius - by)),
            _ => with(self.shape),
        }
    }
}
