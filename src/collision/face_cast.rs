//! A shortcut for the commonest sweep: a convex shape that comes straight at a flat side, or stays clear of its plane.
//! One support point settles either, where [`cast::advance`] would search for the nearest points several times.

use rapier3d::math::Vector;
use rapier3d::parry::query::PointQuery;
use rapier3d::parry::shape::FeatureId;

use super::cast::{self, MovingShape, TimeOfImpact};
use super::view::ShapeView;

/// As [`cast::advance`], though the point may be any of those that meet at once.
pub(crate) fn advance_to_face(target: MovingShape, moving: MovingShape, gap: f32) -> Option<TimeOfImpact> {
    let (frame, view) = (target.1.from, ShapeView::of(target.0));
    let pose = frame.inv_mul(&moving.1.from);
    if target.1.angular_travel + moving.1.angular_travel == 0.0
        && let Some((normal, offset)) = plane_facing(view, pose.translation)
        && let Some(convex) = ShapeView::of(moving.0).convex()
    {
        let lowest = convex.support_point(&pose, -normal);
        let travel = frame.rotation.inverse() * (moving.1.travel - target.1.travel);
        let (left, closing) = (lowest.dot(normal) - offset - gap, -travel.dot(normal));
        if left > closing.max(0.0) {
            return None;
        }
        let time = left / closing;
        let point = lowest + travel * time - normal * gap;
        if left > 0.0 && is_on_face(view, point, normal) {
            return Some(TimeOfImpact { time, point: target.1.at(time) * point, normal: frame.rotation * normal });
        }
    }
    cast::advance(target, moving, gap)
}

/// The normal and the offset of the flat side that faces `point` most. All of the shape is behind it.
fn plane_facing(shape: ShapeView, point: Vector) -> Option<(Vector, f32)> {
    match shape {
        ShapeView::Cuboid(cuboid) => {
            let axis = (point.abs() - cuboid.half_extents).max_position();
            Some((Vector::AXES[axis] * point[axis].signum(), cuboid.half_extents[axis]))
        }
        ShapeView::Triangle(triangle) => {
            let normal = triangle.normal()?;
            let normal = normal * (point - triangle.a).dot(normal).signum();
            Some((normal, triangle.a.dot(normal)))
        }
        // The general routine suits any shape.
        _ => None,
    }
}

/// Whether a point of the plane of a flat side is on that side.
fn is_on_face(shape: ShapeView, point: Vector, normal: Vector) -> bool {
    match shape {
        ShapeView::Cuboid(cuboid) => (point.abs() * (Vector::ONE - normal.abs())).cmple(cuboid.half_extents).all(),
        ShapeView::Triangle(triangle) => {
            matches!(triangle.project_local_point_and_get_feature(point).1, FeatureId::Face(_))
        }
        _ => false,
    }
}
