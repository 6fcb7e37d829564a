//! The point of any shape that is nearest to a point.

use std::cell::Cell;

use rapier3d::math::Vector;
use rapier3d::parry::shape::Shape;

use super::convert::{narrow, widen};
use super::geometry::Geometry;
use super::probe::SurfaceHit;
use super::view::ShapeView;
use crate::base::{Bounds, Pose, Vec3};
use crate::scene::Element;

/// How much further than the best so far a box is still searched, so that rounding hides nothing in it, in metres.
const SLACK: f64 = 1e-3;

impl Geometry {
    /// Where it is nearest to `point` when it is at `pose`, if that is within `limit`. A point inside a solid is its
    /// own nearest, with the normal of the shortest way out.
    pub(crate) fn closest_point(&self, pose: Pose, point: Vec3, limit: f64) -> Option<SurfaceHit> {
        let (local, reach) = (pose.inverse_transform_point(point), Cell::new(limit));
        let mut best = None::<SurfaceHit>;
        let distance = |bounds: &Bounds| Some(bounds.distance(local)).filter(|&least| least <= reach.get() + SLACK);
        self.search(&distance, &mut |shape, centre, element| {
            let (on_shape, normal) = project(shape, local - centre);
            let distance = on_shape.distance(local - centre);
            let is_better = |element| best.is_none_or(|best| (distance, element) < (best.distance, best.element));
            if distance <= reach.get() && is_better(element()) {
                reach.set(distance);
                let on_shape = if distance == 0.0 { point } else { pose.transform_point(on_shape + centre) };
                let normal = pose.rotation.rotate(normal);
                best =
                    Some(SurfaceHit { distance, point: on_shape, normal, element: element(), may_be_on_seam: false });
            }
        });
        best
    }

    /// The element that holds a point of its surface.
    pub(crate) fn element_at(&self, pose: Pose, point: Vec3) -> Element {
        let is_whole = self.view().convex().is_some();
        let found = (!is_whole).then(|| self.closest_point(pose, point, f64::INFINITY)).flatten();
        found.map(|hit| hit.element).unwrap_or_default()
    }
}

/// The nearest point of a convex shape, and the direction out of the shape there.
fn project(shape: &dyn Shape, point: Vec3) -> (Vec3, Vec3) {
    let rounded = narrow(point);
    let found = shape.project_local_point(rounded, false);
    let away = (rounded - found.point) * if found.is_inside { -1.0 } else { 1.0 };
    let is_on_surface = away.length() <= 4.0 * f32::EPSILON * found.point.length();
    let normal = match ShapeView::of(shape) {
        _ if !is_on_surface => away,
        ShapeView::Triangle(triangle) => triangle.normal().unwrap_or(Vector::Y),
        // Any other convex shape holds its origin, so a step away from that leaves it.
        _ => rounded * 1.001 - shape.project_local_point(rounded * 1.001, true).point,
    };
    // Within rounding of a ball's centre, Parry divides by a length of zero.
    let normal = if normal.is_finite() { normal } else { Vector::Y };
    let normal = widen(normal).direction().unwrap_or(Vec3::AXES[1]);
    (if found.is_inside || is_on_surface { point } else { widen(found.point) }, normal)
}
