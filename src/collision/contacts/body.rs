//! A convex shape as the contacts with triangles see it: a core, and a skin around that.
//!
//! Every point here is measured from the shape's centre, along the axes of the solid that it meets.

use arrayvec::ArrayVec;
use rapier3d::math::{Matrix, Rotation, Vector};
use rapier3d::parry::shape::{
    Cuboid, Cylinder, PackedFeatureId, PolygonalFeature, PolygonalFeatureMap, Segment, Shape, SupportMap,
};
use wide::f32x4;

use super::lanes::{Vector4x, splat};
use crate::collision::hull::ConvexHull;
use crate::collision::view::ShapeView;

/// A side whose corners differ in height by less than this lies flat, in metres.
const FLAT: f32 = 2e-4;

#[derive(Clone, Copy)]
enum Core<'a> {
    Point,
    Segment(&'a Segment),
    Cuboid(&'a Cuboid),
    Disc(&'a Cylinder),
    Hull(&'a ConvexHull),
}

pub(super) struct Body<'a> {
    core: Core<'a>,
    pub skin: f32,
    /// From its own frame to the solid's axes, and back.
    turn: Matrix,
    pub back: Matrix,
}

/// A point of the core. A corner has an id that stays its own.
#[derive(Clone, Copy)]
pub(super) struct CorePoint {
    pub at: Vector,
    pub id: PackedFeatureId,
}

impl CorePoint {
    /// All of a ball's core.
    pub const CENTRE: Self = Self { at: Vector::ZERO, id: PackedFeatureId(1 << 30) };

    pub fn unnamed(at: Vector) -> Self {
        Self { at, id: PackedFeatureId::UNKNOWN }
    }
}

/// The corners of a side in order: one point, the ends of a line, or a polygon.
pub(super) type Side = ArrayVec<CorePoint, 4>;

impl<'a> Body<'a> {
    /// `None` for a shape that no dynamic body has.
    pub fn new(shape: &'a dyn Shape, rotation: Rotation) -> Option<Self> {
        let (core, skin) = match ShapeView::of(shape) {
            ShapeView::Ball(ball) => (Core::Point, ball.radius),
            ShapeView::Capsule(capsule) => (Core::Segment(&capsule.segment), capsule.radius),
            ShapeView::Cuboid(cuboid) => (Core::Cuboid(cuboid), 0.0),
            ShapeView::Cylinder(disc) => (Core::Disc(disc), 0.0),
            ShapeView::Hull(hull) => (Core::Hull(hull), 0.0),
            ShapeView::Triangle(_) | ShapeView::TriMesh(_) => return None,
            ShapeView::Grid(_) | ShapeView::FreeSet(_) | ShapeView::Terrain(_) => return None,
        };
        let turn = Matrix::from_quat(rotation);
        Some(Self { core, skin, turn, back: turn.transpose() })
    }

    pub fn is_ball(&self) -> bool {
        matches!(self.core, Core::Point)
    }

    /// The point of the core that is furthest along `direction`.
    #[inline(always)]
    pub fn furthest(&self, direction: Vector) -> Vector {
        let own = self.back * direction;
        self.turn
            * match self.core {
                Core::Point => return Vector::ZERO,
                Core::Segment(segment) => segment.local_support_point(own),
                Core::Cuboid(cuboid) => cuboid.half_extents.copysign(own),
                Core::Disc(disc) => {
                    let across = (own.x * own.x + own.z * own.z).sqrt();
                    let scale = if across > 0.0 { disc.radius / across } else { 0.0 };
                    Vector::new(own.x * scale, disc.half_height.copysign(own.y), own.z * scale)
                }
                Core::Hull(hull) => hull.local_support_point(own),
            }
    }

    /// [`Self::furthest`] for the first `count` of four directions. The other lanes have no meaning.
    #[inline]
    pub fn furthest_4x(&self, directions: Vector4x, count: usize) -> Vector4x {
        let (own, mut tips) = (directions.transformed(&self.back), Vector4x::splat(Vector::ZERO));
        match self.core {
            Core::Point => return tips,
            Core::Cuboid(cuboid) => {
                let Vector4x { x, y, z } = Vector4x::splat(cuboid.half_extents);
                tips = Vector4x { x: x.copysign(own.x), y: y.copysign(own.y), z: z.copysign(own.z) };
            }
            Core::Disc(disc) => {
                let across = (own.x * own.x + own.z * own.z).sqrt();
                let scale = across.simd_gt(f32x4::ZERO) & (splat(disc.radius) / across);
                tips = Vector4x { y: splat(disc.half_height).copysign(own.y), ..own * scale };
            }
            Core::Segment(line) => (0..count).for_each(|i| tips.set_lane(i, line.local_support_point(own.lane(i)))),
            Core::Hull(hull) => (0..count).for_each(|i| tips.set_lane(i, hull.local_support_point(own.lane(i)))),
        }
        tips.transformed(&self.turn)
    }

    /// The side that faces `direction`, in which `tip` is furthest. Four corners stand for a cap or a larger face, and
    /// come first from the tip. On a side that lies flat the tip jumps about, so there they start from `earlier`, which
    /// was the first corner before and is in the body's own frame.
    pub fn side(&self, direction: Vector, tip: Vector, earlier: impl FnOnce() -> Option<Vector>) -> Side {
        let (own, own_tip, mut feature) = (self.back * direction, self.back * tip, PolygonalFeature::default());
        let mut first = 0;
        match self.core {
            Core::Point => return Side::from_iter([CorePoint::CENTRE]),
            Core::Segment(segment) => segment.local_support_feature(own, &mut feature),
            Core::Cuboid(cuboid) => cuboid.local_support_feature(own, &mut feature),
            Core::Disc(disc) => {
                let is_flat = own.y.abs() > 0.5 && 2.0 * disc.radius * own.with_y(0.0).length() < FLAT;
                let hint = if is_flat { earlier().unwrap_or(Vector::X) } else { own_tip };
                disc.local_support_feature_toward(own, hint, &mut feature);
            }
            Core::Hull(hull) => {
                let hint = earlier().filter(|&corner| (own_tip - corner).dot(own) < FLAT).unwrap_or(own_tip);
                hull.local_support_feature_toward(own, hint, &mut feature);
                let distance = |i: usize| feature.vertices[i].distance_squared(hint);
                first =
                    (0..feature.num_vertices).fold(0, |best, i| if distance(i) < distance(best) { i } else { best });
            }
        }
        let order = (first..feature.num_vertices).chain(0..first);
        order.map(|i| CorePoint { at: self.turn * feature.vertices[i], id: feature.vids[i] }).collect()
    }
}
