//! Rays against every kind of shape, in `f64` and watertight.
//!
//! Parry 0.31 tests each triangle and each cell by itself in `f32`, so a ray along a border can miss both sides of it
//! (query/ray/ray_triangle.rs, ray_voxels.rs). Here each part counts as wider by what rounding can have taken from it.

use std::array::from_fn;
use std::cell::Cell;

use rapier3d::parry::partitioning::BvhNode;
use rapier3d::parry::shape::Triangle;

use super::convert::{widen, widen_bounds};
use super::geometry::Geometry;
use super::grid::Grid;
use super::hull::ConvexHull;
use super::round_rays::cast_upright;
use super::view::ShapeView;
use crate::base::{Bounds, Vec3, greater, lesser};
use crate::scene::Element;

/// More than storing a point in `f32` can move it, as a share of its largest coordinate.
pub(super) const ROUNDING: f64 = f32::EPSILON as f64;
/// A hit this near to a part's border may be on a face that another part covers, in metres.
const NEAR_BORDER: f64 = 1e-4;

/// A ray in a shape's frame.
pub(super) struct LocalRay {
    pub start: Vec3,
    /// A unit vector.
    pub heading: Vec3,
    pub limit: f64,
    /// How far rounding in `f64` can have moved it, in metres.
    pub error: f64,
}

#[derive(Clone, Copy)]
pub(super) struct RayHit {
    pub distance: f64,
    /// Of any length.
    pub normal: Vec3,
    pub is_near_border: bool,
    pub element: Element,
}

impl RayHit {
    fn new(distance: f64, normal: Vec3, is_near_border: bool) -> Self {
        Self { distance, normal, is_near_border, element: Element::default() }
    }
}

/// The first hit on a shape. A ray that starts in a solid hits it at once,
/// unless it starts on the surface and leaves.
pub(super) fn cast(geometry: &Geometry, ray: &LocalRay) -> Option<RayHit> {
    let reach = geometry.reach();
    let round = |radius: f32, half_height: f32, has_caps| {
        let skin = ROUNDING * reach + ray.error;
        let hit = cast_upright(ray.start, ray.heading, [radius, half_height].map(f64::from), has_caps, skin);
        hit.map(|(distance, normal)| RayHit::new(distance, normal, false))
    };
    let hit = match geometry.view() {
        ShapeView::Ball(ball) => round(ball.radius, 0.0, true),
        ShapeView::Capsule(capsule) => round(capsule.radius, capsule.segment.b.y, true),
        ShapeView::Cylinder(disc) => round(disc.radius, disc.half_height, false),
        ShapeView::Cuboid(cuboid) => {
            let half = widen(cuboid.half_extents);
            let slabs = Slabs::new(ray, half * ROUNDING);
            slabs.hit(&Bounds::around(Vec3::ZERO, half), |_, _| false)
        }
        ShapeView::Triangle(triangle) => Sight::new(ray).hit(triangle),
        ShapeView::TriMesh(mesh) => {
            let (search, sight) = (Search::new(ray, ROUNDING * reach), Sight::new(ray));
            let cost = |node: &BvhNode, _| search.distance(&widen_bounds(&node.aabb())).map_or(f32::MAX, |d| d as f32);
            mesh.bvh().find_best(f32::MAX, cost, |index, _| {
                search.offer(sight.hit(&mesh.triangle(index)), || geometry.mesh_element(index));
                None::<f32>
            });
            search.best.get()
        }
        ShapeView::FreeSet(set) => {
            let (search, sight) = (Search::new(ray, ROUNDING * reach), Sight::new(ray));
            set.search(&|bounds| search.distance(bounds), &mut |own, triangle| {
                search.offer(sight.hit(&triangle), || set.element(own));
            });
            search.best.get()
        }
        ShapeView::Terrain(terrain) => {
            let (search, sight) = (Search::new(ray, ROUNDING * reach), Sight::new(ray));
            terrain.search(&|bounds| search.distance(bounds), &mut |index, triangle| {
                search.offer(sight.hit(&triangle), || Element::triangle(index));
            });
            search.best.get()
        }
        ShapeView::Hull(hull) => cast_at_hull(hull, ray, ROUNDING * reach + ray.error),
        ShapeView::Grid(grid) => cast_at_grid(grid, ray),
    };
    hit.filter(|hit| hit.distance <= ray.limit)
}

fn cast_at_hull(hull: &ConvexHull, ray: &LocalRay, skin: f64) -> Option<RayHit> {
    let [(enters, normal), (leaves, _)] = hull.crossing(ray.start, ray.heading, skin)?;
    let heights = |point: Vec3| hull.planes().map(move |(normal, offset)| (normal, normal.dot(point) - offset));
    let is_leaving = |(normal, height): (Vec3, f64)| height >= -skin && normal.dot(ray.heading) > ROUNDING;
    if leaves < 0.0 || heights(ray.start).any(is_leaving) {
        return None;
    } else if enters <= 0.0 {
        return Some(RayHit::new(0.0, Vec3::ZERO, false));
    }
    let distance = lesser(enters - skin / normal.dot(ray.heading), leaves);
    let near_faces = heights(ray.start + ray.heading * distance).filter(|&(_, height)| height > -NEAR_BORDER - skin);
    Some(RayHit::new(distance, normal, near_faces.count() > 1))
}

fn cast_at_grid(grid: &Grid, ray: &LocalRay) -> Option<RayHit> {
    let search = Search::new(ray, 0.0);
    grid.search(&|bounds| search.distance(bounds), &mut |cell| {
        let is_covered =
            |axis: usize, side: i32| grid.cells.contains(from_fn(|k| cell[k] + if k == axis { side } else { 0 }));
        search.offer(search.slabs.hit(&grid.bounds_of([cell; 2]), is_covered), || grid.element(cell));
    });
    search.best.get()
}

/// The nearest hit so far among the parts of a shape.
struct Search {
    slabs: Slabs,
    limit: Cell<f64>,
    best: Cell<Option<RayHit>>,
}

impl Search {
    fn new(ray: &LocalRay, widening: f64) -> Self {
        Self { slabs: Slabs::new(ray, Vec3::ONE * widening), limit: Cell::new(ray.limit), best: Cell::new(None) }
    }

    /// How far the ray goes to a box, if the box can hold a nearer hit.
    #[inline]
    fn distance(&self, bounds: &Bounds) -> Option<f64> {
        let ([a, b, c], leaves) = self.slabs.cross(bounds);
        let enters = greater(greater(a, b), greater(c, 0.0));
        (enters <= lesser(leaves, self.limit.get())).then_some(enters)
    }

    fn offer(&self, hit: Option<RayHit>, element: impl FnOnce() -> Element) {
        let is_nearer = |hit: &RayHit| self.best.get().is_none_or(|best| hit.distance < best.distance);
        if let Some(hit) = hit.filter(is_nearer) {
            self.limit.set(lesser(hit.distance, self.limit.get()));
            self.best.set(Some(RayHit { element: element(), ..hit }));
        }
    }
}

/// A ray, prepared for boxes on the axes.
struct Slabs {
    start: [f64; 3],
    heading: [f64; 3],
    inverse: [f64; 3],
    /// How much wider each box counts as, on either side.
    skin: [f64; 3],
}

impl Slabs {
    fn new(ray: &LocalRay, widening: Vec3) -> Self {
        // A huge factor in place of an infinite one keeps NaN out of the products.
        let inverse = ray.heading.map(|c| 1.0 / greater(c.abs(), 1e-100).copysign(c)).to_array();
        let skin = widening.map(|c| c + ray.error).to_array();
        Self { start: ray.start.to_array(), heading: ray.heading.to_array(), inverse, skin }
    }

    /// How far the ray goes to get between each pair of faces, and to leave the box.
    #[inline]
    fn cross(&self, bounds: &Bounds) -> ([f64; 3], f64) {
        let (min, max) = (bounds.min.to_array(), bounds.max.to_array());
        let low: [f64; 3] = from_fn(|k| (min[k] - self.start[k] - self.skin[k]) * self.inverse[k]);
        let high: [f64; 3] = from_fn(|k| (max[k] - self.start[k] + self.skin[k]) * self.inverse[k]);
        let [a, b, c] = from_fn(|k| greater(low[k], high[k]));
        (from_fn(|k| lesser(low[k], high[k])), lesser(lesser(a, b), c))
    }

    /// The hit on a solid box. `is_covered` tells whether another lies against its low (-1) or high (1) face on an
    /// axis: a ray that comes through that one has hit it no later.
    fn hit(&self, bounds: &Bounds, is_covered: impl Fn(usize, i32) -> bool) -> Option<RayHit> {
        let (enters, leaves) = self.cross(bounds);
        let axis = (1..3).fold(0, |last, k| if enters[k] > enters[last] { k } else { last });
        let faces = [bounds.min.to_array(), bounds.max.to_array()];
        let is_rising = |k: usize| self.inverse[k] > 0.0;
        let is_leaving = |k: usize| {
            self.heading[k].abs() > ROUNDING
                && (faces[usize::from(is_rising(k))][k] - self.start[k]).abs() <= self.skin[k]
        };
        if greater(enters[axis], 0.0) > leaves || (0..3).any(is_leaving) {
            return None;
        }
        let side = if is_rising(axis) { -1 } else { 1 };
        if enters[axis] <= 0.0 {
            return Some(RayHit::new(0.0, Vec3::ZERO, false));
        } else if is_covered(axis, side) {
            return None;
        }
        let face = faces[usize::from(side > 0)][axis];
        let distance = lesser((face - self.start[axis]) / self.heading[axis], leaves);
        let is_near_border = (0..3).filter(|&k| k != axis).any(|k| {
            let at = self.start[k] + self.heading[k] * distance;
            lesser(at - faces[0][k], faces[1][k] - at) <= NEAR_BORDER + self.skin[k]
        });
        let normal = from_fn(|k| if k == axis { f64::from(side) } else { 0.0 }).into();
        Some(RayHit::new(distance, normal, is_near_border))
    }
}

/// A ray, prepared for triangles. Seen along it, the ray is the point (0, 0), and z is the distance.
struct Sight<'a> {
    ray: &'a LocalRay,
    across: [Vec3; 2],
}

impl<'a> Sight<'a> {
    fn new(ray: &'a LocalRay) -> Self {
        let Vec3 { x, y, z } = ray.heading;
        let side = if x.abs() > z.abs() { Vec3::new(-y, x, 0.0) } else { Vec3::new(0.0, -z, y) };
        let side = side * (1.0 / side.length());
        Self { ray, across: [side, ray.heading.cross(side)] }
    }

    /// The hit on either side of a triangle.
    fn hit(&self, triangle: &Triangle) -> Option<RayHit> {
        let LocalRay { start, heading, error, .. } = *self.ray;
        let corners = triangle.vertices().map(widen);
        let skin = ROUNDING * corners.iter().fold(0.0, |most, corner| greater(most, corner.max_abs())) + error;
        let seen = corners.map(|corner| {
            let offset = corner - start;
            Vec3::new(offset.dot(self.across[0]), offset.dot(self.across[1]), offset.dot(heading))
        });
        let edges: [(Vec3, Vec3); 3] = from_fn(|k| (seen[k], seen[(k + 1) % 3] - seen[k]));
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
        let facing = normal.dot(heading);
        // For each edge, how far the ray is inside it, times the edge's length.
        let inside = edges.map(|(from, along)| (from.x * along.y - from.y * along.x) * facing.signum());
        let length_squared = |along: Vec3| along.x * along.x + along.y * along.y;
        let is_beyond = |k: usize, by: f64| inside[k] * inside[k] > by * by * length_squared(edges[k].1);
        // A triangle that is seen edge on is narrower than its neighbours' skins.
        let is_edge_on = || facing * facing <= ROUNDING * ROUNDING * normal.dot(normal);
        if (0..3).any(|k| inside[k] < 0.0 && is_beyond(k, skin)) || is_edge_on() {
            return None;
        }
        let distance = if inside.iter().all(|&inside| inside >= 0.0) {
            normal.dot(corners[0] - start) / facing
        } else {
            let nearest = edges.map(|(from, along)| {
                from + along * (-(from.x * along.x + from.y * along.y) / length_squared(along)).clamp(0.0, 1.0)
            });
            let near_enough = nearest.into_iter().filter(|&point| length_squared(point) <= skin * skin);
            near_enough.map(|point| point.z).min_by(f64::total_cmp)?
        };
        let is_near_border = (0..3).any(|k| !is_beyond(k, NEAR_BORDER + skin));
        (distance >= 0.0).then(|| RayHit::new(distance, normal * -facing.signum(), is_near_border))
    }
}
