//! One triangle near a body, measured from the body's centre.

use arrayvec::ArrayVec;
use rapier3d::math::Vector;
use rapier3d::parry::query::PointQuery;
use rapier3d::parry::shape::Triangle;

use super::body::{Body, CorePoint, Side};

pub(super) struct Facet {
    /// Anticlockwise about `normal`.
    pub corners: [Vector; 3],
    /// On the side of the body's centre, since a triangle holds from both.
    pub normal: Vector,
    /// How far the centre is above the plane.
    height: f32,
    /// The lowest point of the core, and the gap between the plane and the skin there.
    pub tip: Vector,
    pub gap: f32,
}

impl Facet {
    /// `None` if the whole body is more than `prediction` above the plane.
    #[inline]
    pub fn new([a, b, c]: [Vector; 3], centre: Vector, body: &Body, prediction: f32) -> Option<Self> {
        let front = (b - a).cross(c - a).try_normalize()?;
        let [a, b, c] = [a - centre, b - centre, c - centre];
        let height = -front.dot(a);
        let (normal, corners) = if height >= 0.0 { (front, [a, b, c]) } else { (-front, [a, c, b]) };
        let tip = body.furthest(-normal);
        let gap = height.abs() + tip.dot(normal) - body.skin;
        (gap <= prediction).then_some(Self { corners, normal, height: height.abs(), tip, gap })
    }

    #[inline]
    pub fn height_of(&self, point: Vector) -> f32 {
        self.height + point.dot(self.normal)
    }

    /// For each edge: a corner on it, and the way into the triangle, which is as long as the edge.
    #[inline]
    fn edges(&self) -> [(Vector, Vector); 3] {
        let [a, b, c] = self.corners;
        [(a, self.normal.cross(b - a)), (b, self.normal.cross(c - b)), (c, self.normal.cross(a - c))]
    }

    /// Whether `point` is over the triangle, and at least `room` from its edges.
    #[inline]
    pub fn is_under(&self, point: Vector, room: f32) -> bool {
        self.edges().iter().all(|&(corner, inward)| {
            let inside = inward.dot(point - corner);
            inside >= 0.0 && inside * inside >= room * room * inward.length_squared()
        })
    }

    /// Whether the way out along the normal is surely the shortest.
    #[inline]
    pub fn is_met_on_its_face(&self) -> bool {
        self.is_under(self.tip, (-self.height_of(self.tip)).max(0.0))
    }

    /// Whether the whole body is more than `prediction` beyond one of the edges.
    pub fn is_beside(&self, body: &Body, prediction: f32) -> bool {
        self.edges().iter().any(|&(corner, inward)| {
            let (beyond, least) = (inward.dot(corner - body.furthest(inward)), prediction + body.skin);
            beyond > 0.0 && beyond * beyond > least * least * inward.length_squared()
        })
    }

    /// Whether a few likely planes show that the body is more than `prediction` from the triangle.
    pub fn is_clear_of(&self, body: &Body, prediction: f32) -> bool {
        let mut on_core = Vector::ZERO;
        let mut is_parted = |_| {
            let way = self.nearest_to(on_core) - on_core;
            on_core = body.furthest(way);
            let gap = self.corners.iter().fold(f32::INFINITY, |least, &corner| least.min((corner - on_core).dot(way)));
            gap > (prediction + body.skin) * way.length()
        };
        self.is_beside(body, prediction) || (0..2).any(&mut is_parted)
    }

    pub fn nearest_to(&self, point: Vector) -> Vector {
        Triangle::from(self.corners).project_local_point(point, true).point
    }

    /// Whether no corner is more than `tolerance` above the plane of `other`.
    #[inline]
    pub fn is_behind(&self, other: &Self, tolerance: f32) -> bool {
        self.corners.iter().all(|&corner| other.height_of(corner) <= tolerance)
    }

    #[inline]
    pub fn is_level_with(&self, other: &Self, tolerance: f32) -> bool {
        self.normal.dot(other.normal) > 0.9 && self.corners.iter().all(|&at| other.height_of(at).abs() <= tolerance)
    }

    pub fn passes_through(&self, point: Vector, tolerance: f32) -> bool {
        self.height_of(point).abs() <= tolerance && self.nearest_to(point).distance(point) <= tolerance
    }

    /// The sine of the steepest rise along `up` from `point` to a corner, or 0 if none is higher.
    pub fn rise_from(&self, point: Vector, up: Vector, tolerance: f32) -> f32 {
        let rise = |corner: &Vector| (*corner - point).dot(up) / (corner.distance(point) + 100.0 * tolerance);
        self.corners.iter().map(rise).fold(0.0, f32::max)
    }

    /// The outline of what lies over the triangle of a side. Each edge can add a corner.
    pub fn clip(&self, side: &Side) -> ArrayVec<CorePoint, 8> {
        let mut outline: ArrayVec<CorePoint, 8> = side.iter().copied().collect();
        for (corner, inward) in self.edges() {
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
