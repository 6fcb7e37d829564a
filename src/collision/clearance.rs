//! How far a point is from a shape, and when a moving point comes too near it.
//!
//! Only projections of points are used. They need no iteration, so they hold for the thinnest body on the largest floor.

use rapier3d::math::{Pose as Isometry, Vector};
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::shape::{Ball, FeatureId, Shape};

use super::cast::{self, RigidMotion};
use super::view::ShapeView;

/// The most advances towards one convex part. A flat side takes one.
const MAX_ADVANCES: u32 = 16;
/// How much further than the wanted distance counts as there.
const NEAR_ENOUGH: f32 = 1.05;

/// A shape of any kind that stands still.
#[derive(Clone, Copy)]
pub(crate) struct Obstacle<'a> {
    pub shape: &'a dyn Shape,
    pub pose: Isometry,
}

/// Where a moving point is stopped.
#[derive(Clone, Copy)]
pub(crate) struct Approach {
    /// From 0 to 1.
    pub time: f32,
    /// Out of the obstacle.
    pub normal: Vector,
}

impl Obstacle<'_> {
    pub fn bounds(self) -> Aabb {
        self.shape.compute_aabb(&self.pose)
    }

    /// Visits the convex parts that may be within `reach` of `point`.
    pub fn for_each_part_near(self, point: Vector, reach: Vector, mut visit: impl FnMut(Obstacle)) {
        let view = ShapeView::of(self.shape);
        if view.convex().is_some() {
            return visit(self);
        }
        let bounds = Aabb::from_half_extents(point, reach).transform_by(&self.pose.inverse());
        view.for_each_part(&bounds, |shape, centre, _| {
            visit(Obstacle { shape, pose: self.pose * Isometry::from_translation(centre) });
        });
    }

    /// The distance to `point`, but no more than `most`. It is 0 inside.
    pub fn clearance(self, point: Vector, most: f32) -> f32 {
        let mut least = most;
        self.for_each_part_near(point, Vector::splat(most), |part| {
            let away = way_out(part.shape, part.pose.inverse_transform_point(point));
            least = least.min(away.map_or(0.0, |(_, distance)| distance));
        });
        least
    }

    /// How far `point` must go along `axis`, one of the obstacle's own, to leave the bounds of the convex part that it
    /// is in. `None` if it is in none. Triangles have no inside.
    pub fn depth_along(self, point: Vector, axis: Vector) -> Option<f32> {
        let mut depth = None::<f32>;
        self.for_each_part_near(point, Vector::splat(rounding_at(point)), |part| {
            let local = part.pose.inverse_transform_point(point);
            if ShapeView::of(part.shape).thickness() > 0.0 && part.shape.contains_local_point(local) {
                let Aabb { mins, maxs } = part.shape.compute_local_aabb();
                let own = (mins - local).dot(axis).max((maxs - local).dot(axis));
                depth = Some(depth.map_or(own, |depth| depth.max(own)));
            }
        });
        depth
    }

    pub fn contains(self, point: Vector) -> bool {
        self.depth_along(point, Vector::Y).is_some()
    }

    /// Visits the tips of the convex `body` that are more than `depth` through a part, each with the way from the
    /// body's centre to a point just inside the tip. That way comes within `radius` of the part.
    pub fn for_each_tip_through(self, body: Obstacle, depth: f32, radius: f32, mut visit: impl FnMut(Vector, Vector)) {
        let view = ShapeView::of(body.shape);
        let Some(convex) = view.convex() else { return };
        let inset = Vector::splat(view.thickness() / 2.0);
        self.for_each_part_near(body.pose.translation, body.shape.compute_aabb(&body.pose).half_extents(), |part| {
            let pose = part.pose.inv_mul(&body.pose);
            let Some((normal, distance)) = way_out(part.shape, pose.translation) else { return };
            let inward = pose.rotation.inverse() * -normal;
            let tip = convex.local_support_point(inward);
            let inner = tip - tip.clamp(-inset, inset);
            if tip.dot(inward) - distance > depth
                && approach(part.shape, pose.translation, pose.rotation * inner, radius).is_some()
            {
                visit(body.pose * tip, body.pose.rotation * inner);
            }
        });
    }

    /// When a point that moves from `start` by `travel` first closes in to within `radius`. A convex part that it
    /// starts inside does not stop it.
    pub fn first_approach(self, start: Vector, travel: Vector, radius: f32) -> Option<Approach> {
        let still = RigidMotion::straight(self.pose, Vector::ZERO);
        let path = RigidMotion::straight(Isometry::from_translation(start), travel);
        cast::earliest(
            (self.shape, &still),
            (&Ball::new(radius), &path),
            |approach: &Approach| approach.time,
            |(part, RigidMotion { from: pose, .. })| {
                let found =
                    approach(part, pose.inverse_transform_point(start), pose.rotation.inverse() * travel, radius)?;
                Some(Approach { normal: pose.rotation * found.normal, ..found })
            },
        )
    }
}

/// A few times the rounding error of coordinates near `point`.
pub(crate) fn rounding_at(point: Vector) -> f32 {
    4.0 * f32::EPSILON * point.abs().max_element().max(1.0)
}

/// The distance from a convex shape is convex along a line, so following its slope never steps past the shape.
fn approach(part: &dyn Shape, start: Vector, travel: Vector, radius: f32) -> Option<Approach> {
    let mut last = None;
    let mut time = 0.0;
    for _ in 0..MAX_ADVANCES {
        let Some((normal, distance)) = way_out(part, start + travel * time) else { break };
        let closing = -travel.dot(normal);
        if closing <= 0.0 || distance - closing * (1.0 - time) >= radius {
            return None;
        }
        last = Some(Approach { time, normal });
        if distance <= NEAR_ENOUGH * radius {
            break;
        }
        time += (distance - radius) / closing;
    }
    last
}

/// The direction and the distance from a convex shape to a point, or `None` if the point is not outside.
fn way_out(part: &dyn Shape, point: Vector) -> Option<(Vector, f32)> {
    let away = match part.as_triangle() {
        // The projection onto a large triangle is rounded along its plane, which would tilt a short way out.
        Some(triangle) => match (part.project_local_point_and_get_feature(point), triangle.normal()) {
            ((_, FeatureId::Face(_)), Some(normal)) => normal * (point - triangle.a).dot(normal),
            ((projection, _), _) => point - projection.point,
        },
        None => point - part.project_local_point(point, true).point,
    };
    Some(away.normalize_and_length()).filter(|&(_, distance)| distance > 0.0)
}
