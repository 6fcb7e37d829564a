//! Distances and casts between convex shapes, by Gilbert, Johnson and Keerthi's method, in `f64`. The character lane is
//! built without Parry, and its queries need nothing more.

use arrayvec::ArrayVec;

use crate::base::{Bounds, Pose, Vec3, greater};
use crate::scene::ScaledShape;

/// Shapes that are this near each other touch, in metres.
pub(crate) const TOUCHING: f64 = 1e-7;
/// The most steps of either iteration. Flat shapes take a handful, and a disc's rim the most.
const MAX_STEPS: u32 = 64;

/// All points within `radius` of a core.
#[derive(Clone, Copy)]
pub(crate) struct Convex<'a> {
    pub core: Core<'a>,
    pub radius: f64,
    pub pose: Pose,
}

#[derive(Clone, Copy)]
pub(crate) enum Core<'a> {
    /// By its half extents, which may be 0: a point or a segment is a box too.
    Box(Vec3),
    Disc {
        radius: f64,
        half_height: f64,
    },
    /// The hull of at least one point.
    Points(&'a [Vec3]),
    /// The same, with a scale.
    Scaled(&'a [Vec3], Vec3),
}

/// Where a cast touches its target.
#[derive(Clone, Copy)]
pub(crate) struct Meeting {
    pub distance: f64,
    pub point: Vec3,
    /// Out of the target. There is none for a cast that starts inside.
    pub normal: Option<Vec3>,
}

impl<'a> Convex<'a> {
    pub fn new(core: Core<'a>, position: Vec3) -> Self {
        Self { core, radius: 0.0, pose: Pose { position, ..Pose::default() } }
    }

    /// A shape that is not convex counts as the box of its reach.
    pub fn of(shape: &'a ScaledShape, pose: Pose) -> Self {
        let (core, radius) = match *shape {
            ScaledShape::Sphere { radius } => (Core::Box(Vec3::ZERO), radius),
            ScaledShape::Capsule { radius, half_height } => (Core::Box(Vec3::AXES[1] * half_height), radius),
            ScaledShape::Disc { radius, half_height } => (Core::Disc { radius, half_height }, 0.0),
            ScaledShape::Hull { ref hull, scale } => (Core::Scaled(&hull.surface().points, scale), 0.0),
            _ => (Core::Box(shape.reach()), 0.0),
        };
        Self { core, radius, pose }
    }

    /// A box, a ball or a capsule, less `depth` all round, but by no more than a quarter of its width.
    pub fn shrunk(self, depth: f64) -> Self {
        match self.core {
            Core::Box(half) if self.radius == 0.0 => {
                let by = depth.min(half.x.min(half.y).min(half.z) / 2.0);
                Self { core: Core::Box(half - Vec3::ONE * by), ..self }
            }
            _ => Self { radius: self.radius - depth.min(self.radius / 2.0), ..self },
        }
    }

    pub fn moved(self, by: Vec3) -> Self {
        Self { pose: Pose { position: self.pose.position + by, ..self.pose }, ..self }
    }

    pub fn bounds(&self) -> Bounds {
        let extremes = Vec3::AXES.into_iter().flat_map(|axis| [self.support(axis), self.support(-axis)]);
        Bounds::of_points(extremes).grown(Vec3::ONE * self.radius)
    }

    /// The point of its core that is furthest along `direction`.
    pub(super) fn support(&self, direction: Vec3) -> Vec3 {
        let way = self.pose.rotation.inverse().rotate(direction);
        self.pose.transform_point(match self.core {
            Core::Box(half) => half.scaled(way.map(f64::signum)),
            Core::Disc { radius, half_height } => {
                let across = Vec3::new(way.x, 0.0, way.z).direction().unwrap_or_default();
                across * radius + Vec3::AXES[1] * half_height.copysign(way.y)
            }
            Core::Points(points) => furthest(points, way),
            Core::Scaled(points, scale) => furthest(points, way.scaled(scale)).scaled(scale),
        })
    }

    /// The nearest point of its core to `other`'s, and the way from there to that. `None` if the cores overlap.
    pub(super) fn separation(&self, other: &Self) -> Option<[Vec3; 2]> {
        let corner = |way: Vec3| {
            let own = self.support(way);
            [own, other.support(-way) - own]
        };
        let mut nearest = corner(other.pose.position - self.pose.position);
        let mut simplex = ArrayVec::<_, 4>::from_iter([nearest]);
        for _ in 0..MAX_STEPS {
            let (way, next) = (nearest[1], corner(nearest[1]));
            if way.dot(way - next[1]) <= 1e-14 * way.dot(way) {
                break;
            }
            simplex.push(next);
            let nearer = reduce(&mut simplex)?;
            if nearer[1].dot(nearer[1]) >= way.dot(way) {
                break;
            }
            nearest = nearer;
        }
        (nearest[1].length() > TOUCHING / 100.0).then_some(nearest)
    }

    pub fn touches(&self, other: &Self) -> bool {
        self.separation(other).is_none_or(|[_, way]| way.length() <= self.radius + other.radius + TOUCHING)
    }

    /// Where `moving` first touches it, within `limit` along the unit vector `direction`.
    pub fn cast(&self, moving: &Self, direction: Vec3, limit: f64) -> Option<Meeting> {
        let (mut distance, mut last) = (0.0, Meeting { distance: 0.0, point: moving.pose.position, normal: None });
        for _ in 0..MAX_STEPS {
            let there = moving.moved(direction * distance);
            let Some([point, way]) = self.separation(&there) else { return Some(Meeting { distance, ..last }) };
            // Across a very small gap, the plane that led here is a better normal than the nearest points are.
            let length = way.length();
            let normal = last.normal.filter(|_| length < 10.0 * TOUCHING).unwrap_or(way / length);
            let (radii, closing) = (self.radius + moving.radius, -normal.dot(direction));
            last = Meeting { distance, point: point + normal * self.radius, normal: Some(normal) };
            if length - radii <= TOUCHING {
                let left = if closing > 0.01 { greater(length - radii, 0.0) / closing } else { 0.0 };
                return Some(Meeting { distance: distance + left, ..last });
            }
            let gap = (there.support(-normal) - self.support(normal)).dot(normal) - radii;
            distance += greater(gap - TOUCHING / 2.0, TOUCHING / 4.0) / closing;
            if closing <= 0.0 || distance > limit {
                return None;
            }
        }
        None
    }
}

fn furthest(points: &[Vec3], way: Vec3) -> Vec3 {
    points.iter().fold(points[0], |best, &point| if point.dot(way) > best.dot(way) { point } else { best })
}

/// Keeps the fewest corners of a simplex that hold its point nearest to the origin, and gives that point. `None` if the
/// origin is inside. Each corner is a point of the first shape, and the way from there to one of the second.
fn reduce(simplex: &mut ArrayVec<[Vec3; 2], 4>) -> Option<[Vec3; 2]> {
    let (newest, mut best) = (1 << (simplex.len() - 1), (0, [Vec3::ONE * f64::INFINITY; 2]));
    let subset = |simplex: &[[Vec3; 2]], mask: usize| {
        ArrayVec::<_, 4>::from_iter((0..simplex.len()).filter(|i| mask >> i & 1 == 1).map(|i| simplex[i]))
    };
    for mask in newest..2 * newest {
        let corners = subset(simplex, mask);
        let weights = weights(&corners);
        let total: f64 = weights.iter().sum();
        if !weights.iter().all(|weight| weight / total >= 0.0) {
            continue;
        } else if corners.len() == 4 {
            return None;
        }
        let mean =
            |i: usize| corners.iter().zip(weights).fold(Vec3::ZERO, |sum, (at, weight)| sum + at[i] * (weight / total));
        // Along a face's normal the point is exact, where the mean of its large corners would be rounded sideways.
        let normal = if let [a, b, c] = corners[..] { (b[1] - a[1]).cross(c[1] - a[1]).direction() } else { None };
        let way = normal.map_or_else(|| mean(1), |normal| normal * normal.dot(corners[0][1]));
        if way.dot(way) < best.1[1].dot(best.1[1]) {
            best = (mask, [mean(0), way]);
        }
    }
    *simplex = subset(simplex, best.0);
    Some(best.1)
}

/// The barycentric weights of the point of a line, plane or space that is nearest to the origin, times some factor.
fn weights(corners: &[[Vec3; 2]]) -> [f64; 4] {
    let volume = |a: Vec3, b: Vec3, c: Vec3| a.dot(b.cross(c));
    match *corners {
        [[_, a], [_, b]] => [b.dot(b - a), -a.dot(b - a), 0.0, 0.0],
        [[_, a], [_, b], [_, c]] => {
            let normal = (b - a).cross(c - a);
            [volume(normal, b, c - b), volume(normal, c, a - c), volume(normal, a, b - a), 0.0]
        }
        [[_, a], [_, b], [_, c], [_, d]] => {
            // Rounding decides the signs of a flat tetrahedron, which has no inside.
            let is_flat =
                volume(b - a, c - a, d - a).abs() <= 1e-12 * (b - a).length() * (c - a).length() * (d - a).length();
            if is_flat { [0.0; 4] } else { [volume(b, c, d), -volume(a, c, d), volume(a, b, d), -volume(a, b, c)] }
        }
        _ => [1.0, 0.0, 0.0, 0.0],
    }
}
