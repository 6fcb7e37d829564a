//! One triangle near a body, measured from the body's centre.

use arrayvec::ArrayVec;
use rapier3d::math::Vector;
use rapier3d::parry::query::PointQuery;
use rapier3d::parry::shape::Triangle;
use smallvec::SmallVec;
use wide::f32x4;

use super::body::{Body, CorePoint, Side};
use super::lanes::{Vector4x, splat};

pub(super) struct Facet {
    /// Anticlockwise about `normal`. The fourth lane repeats the first, so a test of all lanes is one of all corners.
    corners: Vector4x,
    /// On the side of the body's centre, since a triangle holds from both.
    pub normal: Vector,
    /// How far the centre is above the plane.
    height: f32,
    /// The lowest point of the core, and the gap between the plane and the skin there.
    pub tip: Vector,
    pub gap: f32,
}

pub(super) type Facets = SmallVec<[Facet; 64]>;

/// Up to four triangles, which become facets together.
pub(super) struct TriangleBatch {
    corners: [Vector4x; 3],
    count: usize,
}

impl TriangleBatch {
    pub fn new() -> Self {
        Self { corners: [Vector4x::splat(Vector::ZERO); 3], count: 0 }
    }

    /// Returns whether the batch is now full.
    #[inline]
    pub fn push(&mut self, triangle: &Triangle) -> bool {
        let lane = self.count % 4;
        self.corners.iter_mut().zip(triangle.vertices()).for_each(|(lanes, &corner)| lanes.set_lane(lane, corner));
        self.count += 1;
        self.count == 4
    }

    /// Empties the batch into `facets`, less the triangles whose planes the whole body is more than `prediction` above.
    pub fn flush(&mut self, centre: Vector, body: &Body, prediction: f32, facets: &mut Facets) {
        let ([a, b, c], count) = (self.corners, std::mem::take(&mut self.count).min(4));
        if count == 0 {
            return;
        }
        let (across, centre, minus) = ((b - a).cross(c - a), Vector4x::splat(centre), splat(-1.0));
        let (scale, has_area) = across.length_recip();
        let (front, a, b, c) = (across * scale, a - centre, b - centre, c - centre);
        let depth = front.dot(a);
        let (is_in_front, height) = (depth.simd_le(f32x4::ZERO), depth.abs());
        let normal = front * is_in_front.select(f32x4::ONE, minus);
        let tip = body.furthest_4x(normal * minus, count);
        let gap = height + tip.dot(normal) - splat(body.skin);
        let mut near = (has_area & gap.simd_le(splat(prediction))).to_bitmask() & ((1 << count) - 1);
        while near != 0 {
            let lane = near.trailing_zeros() as usize % 4;
            near &= near - 1;
            let (second, third) = if is_in_front.to_bitmask() >> lane & 1 == 1 { (&b, &c) } else { (&c, &b) };
            facets.push(Facet {
                corners: Vector4x::new([a.lane(lane), second.lane(lane), third.lane(lane), a.lane(lane)]),
                normal: normal.lane(lane),
                height: height.as_array()[lane],
                tip: tip.lane(lane),
                gap: gap.as_array()[lane],
            });
        }
    }
}

impl Facet {
    pub fn triangle(&self) -> Triangle {
        Triangle::new(self.corners.lane(0), self.corners.lane(1), self.corners.lane(2))
    }

    #[inline]
    pub fn height_of(&self, point: Vector) -> f32 {
        self.height + point.dot(self.normal)
    }

    #[inline]
    fn heights_of(&self, points: Vector4x) -> f32x4 {
        splat(self.height) + points.dot(Vector4x::splat(self.normal))
    }

    /// For the edge that starts at each corner, the way into the triangle, which is as long as the edge.
    #[inline]
    fn inward(&self) -> Vector4x {
        let next = |lanes: f32x4| {
            let [a, b, c, _] = lanes.to_array();
            f32x4::from([b, c, a, b])
        };
        let Vector4x { x, y, z } = self.corners;
        Vector4x::splat(self.normal).cross(Vector4x { x: next(x), y: next(y), z: next(z) } - self.corners)
    }

    /// Whether `point` is over the triangle, and at least `room` from its edges.
    #[inline]
    pub fn is_under(&self, point: Vector, room: f32) -> bool {
        let inward = self.inward();
        let inside = inward.dot(Vector4x::splat(point) - self.corners);
        inside.simd_ge(f32x4::ZERO).all()
            && (room == 0.0 || (inside * inside).simd_ge(splat(room * room) * inward.dot(inward)).all())
    }

    /// Whether the way out along the normal is surely the shortest.
    #[inline]
    pub fn is_met_on_its_face(&self) -> bool {
        self.is_under(self.tip, (-self.height_of(self.tip)).max(0.0))
    }

    /// Whether the whole body is more than `prediction` beyond one of the edges.
    pub fn is_beside(&self, body: &Body, prediction: f32) -> bool {
        let (inward, least) = (self.inward(), prediction + body.skin);
        self.is_outside(inward, body.furthest_4x(inward, 3), least * least)
    }

    /// Whether the plane and one edge show that the body's centre is more than `reach` from the triangle.
    pub fn is_out_of_reach(&self, reach: f32) -> bool {
        self.is_outside(self.inward(), Vector4x::splat(Vector::ZERO), reach * reach - self.height * self.height)
    }

    /// Whether, for some edge, its own one of `points` lies outside it by a distance whose square is over `least`.
    #[inline]
    fn is_outside(&self, inward: Vector4x, points: Vector4x, least: f32) -> bool {
        let beyond = inward.dot(self.corners - points);
        let is_far = (beyond * beyond).simd_gt(splat(least) * inward.dot(inward));
        (beyond.simd_gt(f32x4::ZERO) & is_far).to_bitmask() & 0b111 != 0
    }

    /// Whether a few likely planes show that the body is more than `prediction` from the triangle.
    pub fn is_clear_of(&self, body: &Body, prediction: f32) -> bool {
        let mut on_core = Vector::ZERO;
        let mut is_parted = |_| {
            let way = self.nearest_to(on_core) - on_core;
            on_core = body.furthest(way);
            let gaps = (self.corners - Vector4x::splat(on_core)).dot(Vector4x::splat(way));
            gaps.simd_gt(splat((prediction + body.skin) * way.length())).all()
        };
        self.is_beside(body, prediction) || (0..2).any(&mut is_parted)
    }

    pub fn nearest_to(&self, point: Vector) -> Vector {
        self.triangle().project_local_point(point, true).point
    }

    /// Whether no corner is more than `tolerance` above the plane of `other`.
    #[inline]
    pub fn is_behind(&self, other: &Self, tolerance: f32) -> bool {
        other.heights_of(self.corners).simd_le(splat(tolerance)).all()
    }

    #[inline]
    pub fn is_level_with(&self, other: &Self, tolerance: f32) -> bool {
        self.normal.dot(other.normal) > 0.9 && other.heights_of(self.corners).abs().simd_le(splat(tolerance)).all()
    }

    pub fn passes_through(&self, point: Vector, tolerance: f32) -> bool {
        self.height_of(point).abs() <= tolerance && self.nearest_to(point).distance(point) <= tolerance
    }

    /// The sine of the steepest rise along `up` from `point` to a corner, or 0 if none is higher.
    pub fn rise_from(&self, point: Vector, up: Vector, tolerance: f32) -> f32 {
        let rise = |corner: &Vector| (*corner - point).dot(up) / (corner.distance(point) + 100.0 * tolerance);
        self.triangle().vertices().iter().map(rise).fold(0.0, f32::max)
    }

    /// The outline of what lies over the triangle of a side. Each edge can add a corner.
    pub fn clip(&self, side: &Side) -> ArrayVec<CorePoint, 8> {
        let mut outline: ArrayVec<CorePoint, 8> = side.iter().copied().collect();
        let inward = self.inward();
        for edge in 0..3 {
            let (corner, inward) = (self.corners.lane(edge), inward.lane(edge));
            let Some(&(mut from)) = outline.last() else { break };
            let mut kept = ArrayVec::new();
            for &to in &outline {
                let (before, after) = (inward.dot(from.at - corner), inward.dot(to.at - corner));
                // Only rounding can overfill it, and then the points that are lost repeat others.
                if (before >= 0.0) != (after >= 0.0) {
                    _ = kept.try_push(CorePoint::unnamed(from.at.lerp(to.at, before / (before - after))));
                }
                if after >= 0.0 {
                    _ = kept.try_push(to);
                }
                from = to;
            }
            outline = kept;
        }
        outline
    }
}
