//! A heightfield as a solid. It reads the scene's own heights, so there is nothing to build or copy.

use rapier3d::math::Vector;
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::shape::Triangle;

use super::convert::{narrow, widen, widen_bounds};
use super::free_set::{has_area, padded};
use crate::base::{Bounds, Distance, Vec3};
use crate::scene::Heightfield;

#[derive(Clone, PartialEq)]
pub(crate) struct Terrain {
    pub field: Heightfield,
    pub scale: Vec3,
}

impl Terrain {
    pub fn bounds(&self) -> Bounds {
        self.field.bounds(self.scale)
    }

    /// Visits the triangles whose boxes `distance` accepts, roughly the nearest first, each with its index.
    pub fn search(&self, distance: Distance, visit: &mut dyn FnMut(u32, Triangle)) {
        self.field.search(self.scale, &|bounds| distance(&padded(*bounds)), &mut |index, corners| {
            // Adding zero removes negative zeros, so that corners in one place have the same bits.
            let corners = corners.map(|corner| narrow(corner) + Vector::ZERO);
            if has_area(corners) {
                visit(index, corners.into());
            }
        });
    }

    /// The height of the surface over or under `point`, unless that is off the field or in a hole.
    pub fn height_at(&self, point: Vector) -> Option<f32> {
        let (column, mut height) = (Aabb::new(point.with_y(f32::MIN), point.with_y(f32::MAX)), None);
        self.visit(&column, &mut |triangle| {
            let [a, b, c] = triangle.vertices().map(|corner| widen(corner) - widen(point.with_y(0.0)));
            // Neighbours get opposite weights from the edge that they share, so no point falls between them.
            let weights = [b.cross(c).y, c.cross(a).y, a.cross(b).y];
            let total: f64 = weights.iter().sum();
            if total != 0.0 && weights.iter().all(|weight| weight * total >= 0.0) {
                height = Some(((weights[0] * a.y + weights[1] * b.y + weights[2] * c.y) / total) as f32);
            }
        });
        height
    }

    /// Visits the triangles whose boxes meet `bounds`.
    pub fn visit(&self, bounds: &Aabb, visit: &mut dyn FnMut(Triangle)) {
        let region = widen_bounds(bounds);
        self.search(&|bounds| bounds.meets(&region).then_some(0.0), &mut |_, found| visit(found));
    }
}
