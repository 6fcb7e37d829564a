//! The nearest points of two convex shapes.
//!
//! Parry 0.31 finds them by an iteration (query/gjk/gjk.rs) whose error grows with the size of the shapes, to
//! millimetres on a floor, and which stops early on a curved surface. So it is given only the part of a large shape
//! that can matter, and only the axis of a capsule.

use arrayvec::ArrayVec;
use rapier3d::math::{Pose as Isometry, Vector};
use rapier3d::parry::query::details::{contact_support_map_support_map, distance_support_map_support_map};
use rapier3d::parry::query::{self, Contact, PointQuery};
use rapier3d::parry::shape::{Capsule, Cuboid, Cylinder, Shape, SupportMap, Triangle};

use super::view::ShapeView;

/// The half extent from which a shape is cut down, in metres.
const LARGE: f32 = 2.0;
/// How much more of it is kept than can matter, in metres.
const MARGIN: f32 = 0.5;

/// A convex shape, and where it is.
pub(crate) type PosedShape<'a> = (&'a dyn Shape, Isometry);

/// The way from one shape to another.
#[derive(Clone, Copy)]
pub(crate) struct Separation {
    /// Negative for an overlap.
    pub distance: f32,
    /// On the first shape.
    pub point: Vector,
    /// Out of the first shape.
    pub normal: Vector,
}

impl Separation {
    fn reversed(self) -> Self {
        Self { point: self.point + self.normal * self.distance, normal: -self.normal, ..self }
    }
}

/// `None` only where the shapes all but touch.
pub(crate) fn separation(first: PosedShape, second: PosedShape) -> Option<Separation> {
    let checked = |Contact { dist, point1, normal1, .. }: Contact| {
        let found = Separation { distance: dist, point: point1, normal: normal1 };
        (dist.is_finite() && point1.is_finite() && normal1.is_finite()).then_some(found)
    };
    let whole = || checked(query::contact(&first.1, first.0, &second.1, second.0, f32::MAX).ok()??);
    match (ShapeView::of(first.0), ShapeView::of(second.0)) {
        // A ball's centre is projected onto the other shape, which is exact.
        (ShapeView::Ball(_), _) | (_, ShapeView::Ball(_)) => return whole(),
        (ShapeView::Cylinder(disc), ShapeView::Capsule(capsule)) => {
            return disc_to_capsule((disc, first.1), (capsule, second.1)).or_else(whole);
        }
        (ShapeView::Capsule(capsule), ShapeView::Cylinder(disc)) => {
            return disc_to_capsule((disc, second.1), (capsule, first.1)).map(Separation::reversed).or_else(whole);
        }
        // The general routine suits any two convex shapes.
        _ => {}
    }
    let (a, b) = (Proxy::of(first, second)?, Proxy::of(second, first)?);
    let between = contact_support_map_support_map(&a.at.inv_mul(&b.at), a.outline(), b.outline(), f32::MAX);
    let Some(found) = between.and_then(checked).filter(|found| found.distance > 0.0 || a.skin + b.skin == 0.0) else {
        // An axis that is inside the other shape has no depth of its own.
        return whole();
    };
    let normal = a.at.rotation * found.normal;
    Some(Separation { distance: found.distance - a.skin - b.skin, point: a.at * found.point + normal * a.skin, normal })
}

/// Whether two shapes touch. It never asks how deep, which would allocate.
pub(crate) fn overlap(first: PosedShape, second: PosedShape) -> bool {
    Proxy::of(first, second).zip(Proxy::of(second, first)).is_some_and(|(a, b)| {
        distance_support_map_support_map(&a.at.inv_mul(&b.at), a.outline(), b.outline()) <= a.skin + b.skin
    })
}

/// The iteration stalls on a disc's rim. But the distance from the disc is convex along the capsule's axis, so halving
/// the axis finds its least. `None` if the axis enters the disc.
fn disc_to_capsule((disc, at): (&Cylinder, Isometry), (capsule, other): (&Capsule, Isometry)) -> Option<Separation> {
    let axis = capsule.segment.transformed(&at.inv_mul(&other));
    let (mut from, mut to, mut point, mut away) = (axis.a, axis.b, Vector::ZERO, Vector::ZERO);
    for _ in 0..f32::MANTISSA_DIGITS {
        let middle = from.midpoint(to);
        point = disc.project_local_point(middle, true).point;
        away = middle - point;
        *(if away.dot(axis.b - axis.a) > 0.0 { &mut to } else { &mut from }) = middle;
    }
    let (normal, length) = away.normalize_and_length();
    (length > 1e-5).then(|| Separation {
        distance: length - capsule.radius,
        point: at * point,
        normal: at.rotation * normal,
    })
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
