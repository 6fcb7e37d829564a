//! Whether one fast body really ran into something, as opposed to sliding or tumbling along it.

use rapier3d::math::{Pose as Isometry, Vector};
use rapier3d::parry::shape::{Ball, Capsule, Cuboid, Cylinder, Shape};

use crate::collision::{MovingShape, RigidMotion, ShapeView, TimeOfImpact, advance_to_face, cast};

/// The gap that a stopped body keeps, in metres. Across a gap the solver's contact is rigid; without one it is soft.
pub(crate) const GAP: f32 = 0.005;
/// How deep a body may go into something before that is a hit, in metres. Resting contact is shallower, so the ground
/// ahead of a sliding body is no obstacle.
const GRAZE: f32 = 0.02;
/// The radius of a body's core, as a share of half its thinnest extent.
const CORE: f32 = 0.8;

/// A convex solid on its way.
pub(crate) struct SweptBody<'a> {
    pub shape: &'a dyn Shape,
    pub motion: &'a RigidMotion,
    /// Half its thinnest extent.
    pub thickness: f32,
    /// Where it would have started with its body turned as on arrival, if that differs by more than a graze. The sweep
    /// keeps its first rotation.
    pub turned_start: Option<Isometry>,
}

#[derive(Clone, Copy)]
pub(crate) struct CcdHit {
    pub toi: TimeOfImpact,
    /// Whether the two were in contact already. Then the solver has failed to hold them, and cannot be left to try again.
    pub broke_contact: bool,
}

impl SweptBody<'_> {
    pub fn graze(thickness: f32) -> f32 {
        GRAZE.min(thickness / 2.0)
    }

    /// Its first crash into `target`.
    pub fn first_hit(&self, target: MovingShape) -> Option<CcdHit> {
        let test = |part: MovingShape| self.shrunk(|inner| self.first_hit_on_part(part, inner));
        cast::earliest(target, (self.shape, self.motion), |hit: &CcdHit| hit.toi.time, test)
    }

    fn first_hit_on_part(&self, part: MovingShape, inner: &dyn Shape) -> Option<CcdHit> {
        let deep = advance_to_face(part, (inner, self.motion), 0.0)?;
        let also_when_turned = |from: Isometry| {
            advance_to_face(part, (inner, &RigidMotion { from, ..*self.motion }), 0.0).is_some_and(|toi| toi.time > 0.0)
        };
        let fresh = (deep.time > 0.0 && self.turned_start.is_none_or(also_when_turned))
            .then(|| advance_to_face(part, (self.shape, self.motion), GAP))
            .flatten();
        let closing = (self.motion.travel - part.1.travel).length() + part.1.angular_travel;
        match fresh.filter(|toi| toi.time * closing > GAP) {
            Some(toi) => Some(CcdHit { toi, broke_contact: false }),
            None => self.sweep_core(part).map(|toi| CcdHit { toi, broke_contact: true }),
        }
    }

    /// Sweeps a ball inside the body, which is clear of whatever the body merely touches.
    fn sweep_core(&self, part: MovingShape) -> Option<TimeOfImpact> {
        let full = Ball::new(CORE * self.thickness);
        let clearance = cast::separation(part, (&full, self.motion), 0.0)?.distance + full.radius;
        // A body that has sunk in already gets a smaller core, and may not sink any further.
        let sunk = clearance < (self.thickness + full.radius) / 2.0;
        let core = if sunk { Ball::new(clearance / 2.0) } else { full };
        let toi = (clearance > 0.0).then(|| cast::advance(part, (&core, self.motion), 0.0)).flatten()?;
        let toi = TimeOfImpact { time: if sunk { 0.0 } else { toi.time }, ..toi };
        ((self.motion.travel - part.1.travel).dot(toi.normal) < part.1.angular_travel).then_some(toi)
    }

    /// Calls `with` on the shape less a graze all round.
    fn shrunk<T>(&self, with: impl FnOnce(&dyn Shape) -> T) -> T {
        let by = Self::graze(self.thickness);
        match ShapeView::of(self.shape) {
            ShapeView::Ball(ball) => with(&Ball::new(ball.radius - by)),
            ShapeView::Cuboid(cuboid) => with(&Cuboid::new(cuboid.half_extents - Vector::splat(by))),
            ShapeView::Capsule(capsule) => with(&Capsule { radius: capsule.radius - by, ..*capsule }),
            ShapeView::Cylinder(disc) => with(&Cylinder::new(disc.half_height - by, disc.radius - by)),
            ShapeView::Hull(hull) => with(&hull.shrunk(by)),
            ShapeView::Triangle(_)
            | ShapeView::TriMesh(_)
            | ShapeView::Grid(_)
            | ShapeView::FreeSet(_)
            | ShapeView::Terrain(_) => with(self.shape),
        }
    }
}
