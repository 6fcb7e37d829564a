//! Grids, free sets and heightfields as one shape of Parry's. Parry's own must be copied whole for each edit or for each
//! lane, and the contacts of its voxels depend on the order in which they were filled (shape/voxels, Parry 0.31).

use std::cell::Cell;

use rapier3d::math::Vector;
use rapier3d::parry::bounding_volume::{Aabb, BoundingSphere, BoundingVolume};
use rapier3d::parry::query::{PointProjection, PointQuery, Ray, RayCast, RayIntersection};
use rapier3d::parry::shape::{FeatureId, Shape};

use super::convert::narrow_bounds;
use super::custom::custom_shape;
use super::free_set::FreeSet;
use super::grid::Grid;
use super::terrain::Terrain;
use crate::base::Bounds;

/// How much a search widens each box, so that rounding hides no part, in metres.
const SEARCH_MARGIN: f32 = 1e-3;

/// A static solid of many convex parts. A copy with an edit shares nearly all of its memory with the original.
#[derive(Clone)]
pub(crate) enum Editable {
    Grid(Grid),
    FreeSet(FreeSet),
    Terrain(Terrain),
}

impl Editable {
    pub fn free_set(&self) -> Option<&FreeSet> {
        match self {
            Self::Grid(_) | Self::Terrain(_) => None,
            Self::FreeSet(set) => Some(set),
        }
    }

    /// The boxes outside of which the two are the same, or `None` if one is no edit of the other.
    pub fn changes(&self, new: &Self) -> Option<Vec<Bounds>> {
        match (self, new) {
            (Self::Grid(old), Self::Grid(new)) => old.changes(new),
            (Self::FreeSet(old), Self::FreeSet(new)) => old.changes(new),
            (Self::Terrain(old), Self::Terrain(new)) => (old == new).then(Vec::new),
            (Self::Grid(_) | Self::FreeSet(_) | Self::Terrain(_), _) => None,
        }
    }

    /// The nearest of what `test` finds with a part and its centre. `least` is a bound on that for all within a box.
    fn nearest<T>(
        &self,
        least: impl Fn(Aabb) -> Option<f32>,
        test: impl Fn(&dyn Shape, Vector) -> Option<(f32, T)>,
    ) -> Option<T> {
        let (limit, mut best) = (Cell::new(f32::INFINITY), None);
        let distance = |bounds: &Bounds| {
            least(narrow_bounds(bounds).loosened(SEARCH_MARGIN)).filter(|&least| least < limit.get()).map(f64::from)
        };
        let mut visit = |part: &dyn Shape, centre| {
            if let Some((distance, found)) = test(part, centre).filter(|found| found.0 < limit.get()) {
                limit.set(distance);
                best = Some(found);
            }
        };
        match self {
            Self::Grid(grid) => grid.search(&distance, &mut |cell| visit(&grid.cell_shape(), grid.centre_of(cell))),
            Self::FreeSet(set) => set.search(&distance, &mut |_, triangle| visit(&triangle, Vector::ZERO)),
            Self::Terrain(terrain) => terrain.search(&distance, &mut |_, triangle| visit(&triangle, Vector::ZERO)),
        }
        best
    }
}

impl RayCast for Editable {
    fn cast_local_ray_and_get_normal(&self, ray: &Ray, limit: f32, solid: bool) -> Option<RayIntersection> {
        self.nearest(
            |bounds| bounds.cast_local_ray(ray, limit, true),
            |part, centre| {
                let hit = part.cast_local_ray_and_get_normal(&ray.translate_by(-centre), limit, solid)?;
                Some((hit.time_of_impact, hit))
            },
        )
    }
}

impl PointQuery for Editable {
    fn project_local_point(&self, point: Vector, solid: bool) -> PointProjection {
        let nearest = self.nearest(
            |bounds| Some(bounds.distance_to_local_point(point, true)),
            |part, centre| {
                let found = part.project_local_point(point - centre, solid);
                Some((point.distance(found.point + centre), PointProjection { point: found.point + centre, ..found }))
            },
        );
        nearest.unwrap_or(PointProjection::new(false, Vector::INFINITY))
    }

    fn project_local_point_and_get_feature(&self, point: Vector) -> (PointProjection, FeatureId) {
        (self.project_local_point(point, false), FeatureId::Unknown)
    }
}

impl Shape for Editable {
    custom_shape!();

    fn compute_local_aabb(&self) -> Aabb {
        narrow_bounds(&match self {
            Self::Grid(grid) => grid.bounds(),
            Self::FreeSet(set) => set.bounds(),
            Self::Terrain(terrain) => terrain.bounds(),
        })
    }

    fn compute_local_bounding_sphere(&self) -> BoundingSphere {
        self.compute_local_aabb().bounding_sphere()
    }

    fn ccd_thickness(&self) -> f32 {
        match self {
            Self::Grid(grid) => 2.0 * grid.cell_shape().half_extents.min_element(),
            Self::FreeSet(_) | Self::Terrain(_) => 0.0,
        }
    }
}
