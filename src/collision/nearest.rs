//! The nearest points of two convex shapes.
//!
//! Shapes that are apart are left to [`Core::gap_to`]. For those that overlap, Parry 0.31 finds the depth by an
//! iteration (query/epa) whose error grows with the size of the shapes, to centimetres on a floor. So it is given only
//! the part of a large shape that can matter.

use arrayvec::ArrayVec;
use rapier3d::math::{Pose as Isometry, Vector};
use rapier3d::parry::query::details::contact_support_map_support_map;
use rapier3d::parry::query::{self, Contact, PointQuery};
use rapier3d::parry::shape::{Cuboid, Shape, SupportMap, Triangle};

use super::gap::{Core, PosedShape, Separation};
use super::view::ShapeView;

/// The half extent from which a shape is cut down, in metres.
pub(super) const LARGE: f32 = 2.0;
/// How much more of it is kept than can matter, in metres.
const MARGIN: f32 = 0.5;

/// Whether a shape is too large for Parry's iterations.
pub(super) fn is_large(shape: &dyn Shape) -> bool {
    shape.compute_local_aabb().half_extents().max_element() >= LARGE
}

/// `None` only where the shapes all but touch.
pub(crate) fn separation(first: PosedShape, second: PosedShape) -> Option<Separation> {
    separation_within(first, second, f32::MAX)
}

/// As [`separation`], but of a distance over `most` it may tell only that it is.
pub(super) fn separation_within(first: PosedShape, second: PosedShape, most: f32) -> Option<Separation> {
    let checked = |Contact { dist, point1, normal1, .. }: Contact| {
        let found = Separation { distance: dist, point: point1, normal: normal1 };
        (dist.is_finite() && point1.is_finite() && normal1.is_finite()).then_some(found)
    };
    let whole = || checked(query::contact(&first.1, first.0, &second.1, second.0, f32::MAX).ok()??);
    // A ball's centre is projected onto the other shape, which is exact.
    if ShapeView::of(first.0).is_ball() || ShapeView::of(second.0).is_ball() {
        return whole();
    }
    if let Some(found) = Core::of(first)?.gap_to(&Core::of(second)?, most) {
        return Some(found);
    }
    let (a, b) = (Proxy::of(first, second)?, Proxy::of(second, first)?);
    let between = contact_support_map_support_map(&a.at.inv_mul(&b.at), a.outline(), b.outline(), f32::MAX);
    // An axis that is inside the other shape has no depth of its own, and a long way out may lead through a cut.
    let deepest = if a.skin + b.skin > 0.0 { 0.0 } else { -0.9 * MARGIN };
    let Some(found) = between.and_then(checked).filter(|found| found.distance > deepest) else { return whole() };
    let normal = a.at.rotation * found.normal;
    Some(Separation { distance: found.distance - a.skin - b.skin, point: a.at * found.point + normal * a.skin, normal })
}

/// Whether two shapes touch. It never asks how deep, which would allocate.
pub(crate) fn overlap(first: PosedShape, second: PosedShape) -> bool {
    let cores = Core::of(first).zip(Core::of(second));
    cores.is_some_and(|(a, b)| a.gap_to(&b, 0.0).is_none_or(|found| found.distance <= 0.0))
}

/// What stands for a shape near another.
struct Proxy<'a> {
    part: ProxyShape<'a>,
    at: Isometry,
    /// How far the shape reaches beyond the part.
    skin: f32,
}

enum ProxyShape<'a> {
    Whole(&'a dyn SupportMap),
    Block(Cuboid),
    Flat(Polygon),
}

impl<'a> Proxy<'a> {
    fn of((shape, at): PosedShape<'a>, other: PosedShape) -> Option<Self> {
        let view = ShapeView::of(shape);
        let whole = Self { part: ProxyShape::Whole(view.convex()?), at, skin: 0.0 };
        let seen = || other.0.compute_aabb(&at.inv_mul(&other.1));
        let shifted = |part, by| Self { part, at: at * Isometry::from_translation(by), skin: 0.0 };
        let clipped = |half: Vector| {
            let seen = seen();
            [(seen.mins.clamp(-half, half) - MARGIN).max(-half), (seen.maxs.clamp(-half, half) + MARGIN).min(half)]
        };
        let block =
            |[low, high]: [Vector; 2]| shifted(ProxyShape::Block(Cuboid::new((high - low) / 2.0)), (low + high) / 2.0);
        Some(match view {
            ShapeView::Capsule(capsule) => Self { part: ProxyShape::Whole(&capsule.segment), at, skin: capsule.radius },
            ShapeView::Cuboid(cuboid) if cuboid.half_extents.max_element() >= LARGE => {
                block(clipped(cuboid.half_extents))
            }
            ShapeView::Cylinder(disc) if disc.radius >= LARGE => {
                let ends = clipped(Vector::new(disc.radius, disc.half_height, disc.radius));
                let outermost = ends[0].abs().max(ends[1].abs()).with_y(0.0);
                if outermost.length() < disc.radius { block(ends) } else { whole }
            }
            ShapeView::Triangle(triangle) if triangle.local_aabb().half_extents().max_element() >= LARGE => {
                // Two points are no nearer to each other than their projections onto a convex shape.
                let seen = seen();
                let middle = triangle.project_local_point(seen.center(), true).point;
                let near = Polygon::around(triangle, middle, seen.half_extents().length() + MARGIN);
                near.map_or(whole, |polygon| shifted(ProxyShape::Flat(polygon), middle))
            }
            ShapeView::Ball(_) | ShapeView::Cuboid(_) | ShapeView::Cylinder(_) | ShapeView::Triangle(_) => whole,
            ShapeView::Hull(_) => whole,
            ShapeView::TriMesh(_) | ShapeView::Grid(_) | ShapeView::FreeSet(_) | ShapeView::Terrain(_) => return None,
        })
    }

    fn outline(&self) -> &dyn SupportMap {
        match &self.part {
            ProxyShape::Whole(shape) => *shape,
            ProxyShape::Block(cuboid) => cuboid,
            ProxyShape::Flat(polygon) => polygon,
        }
    }
}

/// A flat, convex outline. Each of a cube's six faces can add one corner to a triangle.
struct Polygon(ArrayVec<Vector, 9>);

impl Polygon {
    /// What a cube of half extent `reach` about `middle` holds of a triangle, measured from `middle`.
    fn around(triangle: &Triangle, middle: Vector, reach: f32) -> Option<Self> {
        let mut corners: ArrayVec<Vector, 9> = triangle.vertices().iter().map(|&corner| corner - middle).collect();
        for outward in [Vector::X, Vector::Y, Vector::Z, Vector::NEG_X, Vector::NEG_Y, Vector::NEG_Z] {
            let (mut kept, mut from) = (ArrayVec::new(), *corners.last()?);
            for to in corners {
                let (left, arrives) = (from.dot(outward) - reach, to.dot(outward) - reach);
                if (left > 0.0) != (arrives > 0.0) {
                    kept.try_push(from + (to - from) * (left / (left - arrives))).ok()?;
                }
                if arrives <= 0.0 {
                    kept.try_push(to).ok()?;
                }
                from = to;
            }
            corners = kept;
        }
        (!corners.is_empty()).then_some(Self(corners))
    }
}

impl SupportMap for Polygon {
    fn local_support_point(&self, direction: Vector) -> Vector {
        let further =
            |best: Vector, &next: &Vector| if next.dot(direction) > best.dot(direction) { next } else { best };
        self.0[1..].iter().fold(self.0[0], further)
    }
}
