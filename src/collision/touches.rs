//! The convex parts that a query's shape, or a ray's end, touches at one place.

use rapier3d::math::Pose as Isometry;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::shape::Shape;

use super::convert::{narrow_pose, widen, widen_bounds};
use super::nearest;
use super::placed::Placed;
use super::rays::ROUNDING;
use super::view::ShapeView;
use crate::base::{Pose, Vec3};

/// How many roundings to `f32` a distance may have been through.
const ROUNDINGS: f64 = 8.0;

pub(crate) struct Touch {
    shape: Box<dyn Shape>,
    pose: Pose,
    /// The distance up to which this part counts as touched, in metres.
    pub tolerance: f64,
    /// Out of the part, if the nearest points tell.
    pub normal: Option<Vec3>,
}

impl Touch {
    pub fn part(&self) -> Placed<'_> {
        Placed { shape: &*self.shape, pose: self.pose }
    }
}

/// The largest coordinate of a shape in its own frame.
fn size_of(shape: &dyn Shape) -> f64 {
    let bounds = widen_bounds(&shape.compute_local_aabb());
    bounds.min.max_abs().max(bounds.max.max_abs())
}

/// Visits the parts of `target` that are within `margin` of `probe`, or within rounding of that.
pub(super) fn for_each(target: (&dyn Shape, Pose), probe: Placed, margin: f64, visit: &mut dyn FnMut(Touch)) {
    let seen_from = |pose: Pose| {
        let inverse = pose.rotation.inverse();
        let position = inverse.rotate(probe.pose.position - pose.position);
        narrow_pose(Pose { position, rotation: inverse.after(probe.pose.rotation) })
    };
    let margin = margin + ROUNDINGS * (f64::EPSILON * probe.pose.position.max_abs() + ROUNDING * size_of(probe.shape));
    let mut test = |shape: &dyn Shape, centre: Vec3| {
        let pose = Pose { position: target.1.transform_point(centre), ..target.1 };
        let tolerance = margin + ROUNDINGS * ROUNDING * size_of(shape);
        let found = nearest::separation((shape, Isometry::IDENTITY), (probe.shape, seen_from(pose)));
        if found.is_none_or(|found| f64::from(found.distance) <= tolerance) {
            let normal = found.and_then(|found| pose.rotation.rotate(widen(found.normal)).direction());
            visit(Touch { shape: shape.clone_dyn(), pose, tolerance, normal });
        }
    };
    let (view, reach) = (ShapeView::of(target.0), margin + ROUNDINGS * ROUNDING * size_of(target.0));
    let near = probe.shape.compute_aabb(&seen_from(target.1)).loosened(reach as f32);
    match view {
        // Far from a grid's origin, `f32` cannot place a cell.
        ShapeView::Grid(grid) => {
            let [min, max] = grid.range_of(&near);
            grid.cells.visit_range(min, max, |cell| test(&grid.cell_shape(), grid.bounds_of([cell; 2]).centre()));
        }
        ShapeView::TriMesh(_) | ShapeView::FreeSet(_) | ShapeView::Terrain(_) => {
            view.for_each_part(&near, |part, centre, _| test(part, widen(centre)));
        }
        ShapeView::Ball(_)
        | ShapeView::Cuboid(_)
        | ShapeView::Capsule(_)
        | ShapeView::Cylinder(_)
        | ShapeView::Hull(_)
        | ShapeView::Triangle(_) => test(target.0, Vec3::ZERO),
    }
}
