//! One cast of a ray or a convex shape, against one collider at a time.

use rapier3d::math::{Pose as Isometry, Vector};
use rapier3d::parry::shape::Ball;

use super::cast::{self, MovingShape, RigidMotion, TOLERANCE, TimeOfImpact};
use super::convert::{narrow, narrow_pose, widen, widen_pose};
use super::geometry::Geometry;
use super::nearest;
use super::placed::Placed;
use super::rays::{self, LocalRay};
use super::seams::Landing;
use super::slide::Slide;
use super::touches::{self, Touch};
use super::tree::PaddedBounds;
use crate::base::{Pose, Vec3};
use crate::scene::Element;

/// The end of a ray, as a shape.
const POINT: Ball = Ball { radius: 0.0 };
/// How near a shape counts as touching, in metres: a cast stops within one tolerance of what it hits.
const TOUCHING: f64 = 2.0 * TOLERANCE as f64;
/// A gap across which nearest points can be trusted, in metres.
const CLEAR: f32 = 0.01;

/// Where a ray or a moving shape first meets a shape.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SurfaceHit {
    pub distance: f64,
    pub point: Vec3,
    /// Out of the shape that was hit.
    pub normal: Vec3,
    pub element: Element,
    /// Whether the normal may be of a face that a neighbour covers; see [`Probe::face_normal`].
    pub may_be_on_seam: bool,
}

/// A ray, or a convex shape that moves in a straight line.
pub(crate) struct Probe<'a> {
    start: Placed<'a>,
    /// A unit vector.
    pub direction: Vec3,
    /// Absent for a ray.
    shape: Option<(&'a Geometry, Slide)>,
}

impl<'a> Probe<'a> {
    pub fn ray(origin: Vec3, direction: Vec3) -> Self {
        let start = Placed { shape: &POINT, pose: Pose { position: origin, ..Pose::default() } };
        Self { start, direction, shape: None }
    }

    /// A shape that starts clear of everything, until [`Self::start_on`] says otherwise.
    pub fn shape(geometry: &'a Geometry, pose: Pose, direction: Vec3) -> Self {
        let start = Placed { shape: &*geometry.shape, pose };
        Self { start, direction, shape: Some((geometry, Slide::new(&start, direction, &[]))) }
    }

    /// Takes note of what it touches at its start, so that it is free to leave that or to slide along it.
    pub fn start_on(&mut self, touches: &[Touch]) {
        if let Some((_, slide)) = &mut self.shape {
            *slide = Slide::new(&self.start, self.direction, touches);
        }
    }

    fn after(&self, distance: f64) -> Placed<'a> {
        let position = self.start.pose.position + self.direction * distance;
        Placed { pose: Pose { position, ..self.start.pose }, ..self.start }
    }

    /// Holds it, and all that it touches, once it has gone `distance`.
    pub fn bounds(&self, distance: f64) -> PaddedBounds {
        let pose = self.after(distance).pose;
        self.shape.as_ref().map_or_else(|| PaddedBounds::around(pose.position, 0.0), |shape| shape.0.bounds(pose))
    }

    /// Visits the parts of `target` that it touches once it has gone `distance`.
    pub fn for_each_touch(&self, distance: f64, target: &Geometry, pose: Pose, visit: &mut dyn FnMut(Touch)) {
        let margin = if self.shape.is_some() { TOUCHING } else { self.error(target, pose) };
        touches::for_each((&*target.shape, pose), self.after(distance), margin, visit);
    }

    /// The normal of the surface at a hit, given all that is touched there, and whether each is of what was hit.
    pub fn face_normal(&self, hit: &SurfaceHit, mut touches: Vec<(Touch, bool)>) -> Vec3 {
        let (moving, mut depth) = (self.after(hit.distance), 0.0);
        if let Some((_, slide)) = &self.shape {
            touches.retain(|(touch, _)| !slide.passes(&touch.part(), &moving, touch.normal, hit.distance == 0.0));
            depth = if hit.distance == 0.0 { slide.resting_depth } else { 0.0 };
        }
        let landing = Landing { moving, direction: self.direction, point: hit.point, normal: hit.normal, depth };
        landing.face_normal(&touches).map_or(hit.normal, Vec3::canonical)
    }

    pub fn cast(&self, target: &Geometry, pose: Pose, max_distance: f64) -> Option<SurfaceHit> {
        match &self.shape {
            None => self.cast_ray(target, pose, max_distance),
            Some((geometry, slide)) => self.cast_shape((geometry, slide), target, pose, max_distance),
        }
    }

    /// A bound on what rounding in `f64` does to a point of the ray in the target's frame, in metres.
    fn error(&self, target: &Geometry, pose: Pose) -> f64 {
        16.0 * f64::EPSILON * (self.start.pose.position.max_abs() + pose.position.max_abs() + target.reach())
    }

    fn cast_ray(&self, target: &Geometry, pose: Pose, limit: f64) -> Option<SurfaceHit> {
        let (origin, to_local) = (self.start.pose.position, pose.rotation.inverse());
        let (start, heading) = (to_local.rotate(origin - pose.position), to_local.rotate(self.direction));
        let ray = LocalRay { start, heading, limit, error: self.error(target, pose) };
        let hit = rays::cast(target, &ray)?;
        let normal = (hit.distance > 0.0).then(|| pose.rotation.rotate(hit.normal));
        let may_be_on_seam = hit.is_near_border && normal.is_some();
        let found = self.hit(hit.distance, origin + self.direction * hit.distance, normal, may_be_on_seam)?;
        Some(SurfaceHit { element: hit.element, ..found })
    }

    fn cast_shape(
        &self,
        (geometry, slide): (&Geometry, &Slide),
        target: &Geometry,
        pose: Pose,
        max_distance: f64,
    ) -> Option<SurfaceHit> {
        // Positions are subtracted in `f64` first, and the cast skips to where the target can first be, so that it is
        // as exact far out as near.
        let (offset, reach) = (self.start.pose.position - pose.position, target.reach() + geometry.reach());
        let skipped = (-offset.dot(self.direction) - 2.0 * reach).max(0.0);
        // A little further than asked, so that a hit at the very end is found; the caller's limit still decides.
        let length = (max_distance - skipped).min(4.0 * reach) + 1e-3;
        if length < 0.0 {
            return None;
        }
        let start = Pose { position: offset + self.direction * skipped, ..self.start.pose };
        let still = RigidMotion::straight(narrow_pose(Pose { position: Vec3::ZERO, ..pose }), Vector::ZERO);
        let motion = RigidMotion::straight(narrow_pose(start), narrow(self.direction * length));
        let moving: MovingShape = (self.start.shape, &motion);
        let placed = |time: f32| {
            let position = start.position + self.direction * (f64::from(time) * length);
            Placed { pose: Pose { position, ..start }, ..self.start }
        };
        let test = |part: MovingShape| {
            let position = widen_pose(&part.1.from).position;
            let solid = Placed { shape: part.0, pose: Pose { position, ..pose } };
            if slide.stays_above(&solid, &placed(0.0)) {
                return None;
            }
            // Parry's nearest points of flat faces that all but touch can be far off, and would turn a hit into a miss.
            let toi = match solid.separating_axes(&self.start) {
                Some(axes) => {
                    let meeting = solid.first_meeting(&placed(0.0), self.direction, axes);
                    let (distance, normal) = meeting.filter(|meeting| meeting.0 <= length)?;
                    let (time, normal) = ((distance / length) as f32, narrow(normal));
                    TimeOfImpact { time, point: point_under(part, moving, time, normal), normal }
                }
                None => cast::advance(part, moving, 0.0)?,
            };
            let at_start = skipped == 0.0 && toi.time == 0.0;
            (!slide.passes(&solid, &placed(toi.time), widen(toi.normal).direction(), at_start)).then_some(toi)
        };
        let toi = cast::earliest((&*target.shape, &still), moving, |toi: &TimeOfImpact| toi.time, test)?;
        let distance = skipped + f64::from(toi.time) * length;
        let found = self.hit(distance, pose.position + widen(toi.point), Some(widen(toi.normal)), true)?;
        (distance <= max_distance).then(|| SurfaceHit { element: target.element_at(pose, found.point), ..found })
    }

    fn hit(&self, distance: f64, point: Vec3, normal: Option<Vec3>, may_be_on_seam: bool) -> Option<SurfaceHit> {
        let normal = normal.filter(|normal| normal.is_finite()).and_then(Vec3::direction).unwrap_or(-self.direction);
        let (point, normal) = (point.canonical(), normal.canonical());
        distance.is_finite().then_some(SurfaceHit {
            distance: distance + 0.0,
            point,
            normal,
            element: Element::default(),
            may_be_on_seam,
        })
    }
}

/// The point of `part` that `moving` touches at `time`, found from a little way back along their normal.
fn point_under(part: MovingShape, moving: MovingShape, time: f32, normal: Vector) -> Vector {
    let there = moving.1.at(time);
    let lifted = Isometry::from_parts(there.translation + normal * CLEAR, there.rotation);
    let nearest = nearest::separation((part.0, part.1.from), (moving.0, lifted));
    nearest.map_or_else(|| part.0.project_point(&part.1.from, there.translation, true).point, |found| found.point)
}
