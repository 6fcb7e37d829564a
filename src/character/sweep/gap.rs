//! How far a character is from one convex shape, and in which direction.

use super::convex::{Convex, Core};
use super::figure::Figure;
use crate::base::{Vec3, greater, lesser};
use crate::character::vector::{ALONG, UP, Vector, horizontal, vertical};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    /// Negative where they overlap.
    pub distance: f64,
    /// Out of the shape.
    pub normal: Vec3,
}

impl Gap {
    /// From the shortest way between two cores, which `radius` thickens. `None` if the cores meet.
    #[inline]
    fn along(way: Vec3, radius: f64) -> Option<Self> {
        let length = way.length();
        (length > ALONG).then(|| Self { distance: length - radius, normal: way.over(length) })
    }

    /// Between a triangle and a capsule at the origin. `normal` is the triangle's, or zero for a sliver.
    pub(super) fn to_triangle(figure: &Figure, [a, b, c]: [Vec3; 3], normal: Vec3) -> Self {
        let (radius, half_axis, height) = (figure.half.x, figure.half_axis(), -normal.dot(a));
        let facing = if height < 0.0 { -normal } else { normal };
        let clearance = height.abs() - half_axis * normal.y.abs();
        let face = Self { distance: clearance - radius, normal: facing.canonical() };
        // The point of the axis that is nearest to the plane: an end, or where it crosses.
        let nearest = vertical(if clearance < 0.0 { -height / normal.y } else { -half_axis.copysign(facing.y) });
        let is_within = |from: Vec3, to: Vec3| (to - from).cross(nearest - from).dot(normal) > 0.0;
        if is_within(a, b) & is_within(b, c) & is_within(c, a) {
            return face;
        }
        let shorter = |one: Vec3, other: Vec3| if other.squared() < one.squared() { other } else { one };
        let way = shorter(shorter(from_edge(a, b, half_axis), from_edge(b, c, half_axis)), from_edge(c, a, half_axis));
        Self::along(way, radius).unwrap_or(if normal == Vec3::ZERO { Self { normal: UP, ..face } } else { face })
    }

    /// Between any convex shape and a character.
    pub(crate) fn to_convex(figure: &Figure, centre: Vec3, shape: &Convex) -> Self {
        // Measuring from the character keeps the precision, however far out it is.
        let (shape, own) = (shape.moved(-centre), figure.convex(Vec3::ZERO));
        let closed_form = figure.is_capsule.then(|| from_upright(&shape, figure.half_axis())).flatten();
        let way = closed_form.or_else(|| shape.separation(&own).map(|[_, way]| way));
        way.and_then(|way| Self::along(way, own.radius + shape.radius)).unwrap_or_else(|| Self::way_out(&own, &shape))
    }

    /// For cores that meet: the shallowest of a few likely directions.
    #[cold]
    fn way_out(own: &Convex, shape: &Convex) -> Self {
        let mut best = Self { distance: f64::NEG_INFINITY, normal: UP };
        let [x, y, z] = Vec3::AXES.map(|axis| shape.pose.rotation.rotate(axis));
        let outwards = horizontal(-shape.pose.position).direction().unwrap_or(UP);
        for normal in [UP, y, -y, x, -x, z, -z, outwards] {
            let distance = (own.support(-normal) - shape.support(normal)).dot(normal) - own.radius - shape.radius;
            if distance > best.distance {
                best = Self { distance, normal: normal.canonical() };
            }
        }
        best
    }
}

#[inline(always)]
fn clamped(value: f64, low: f64, high: f64) -> f64 {
    greater(lesser(value, high), low)
}

/// The shortest way from an edge to the upright axis through the origin.
#[inline(always)]
fn from_edge(start: Vec3, end: Vec3, half_axis: f64) -> Vec3 {
    let along = end - start;
    // An edge without a length gives NaN, which `clamped` turns into an end of the edge.
    let nearest_to = |offset: f64, squared: f64| start + along * clamped(offset / squared, 0.0, 1.0);
    let mut point = nearest_to(-horizontal(start).dot(along), horizontal(along).squared());
    if point.y.abs() > half_axis {
        point = nearest_to((vertical(half_axis.copysign(point.y)) - start).dot(along), along.squared());
    }
    vertical(clamped(point.y, -half_axis, half_axis)) - point
}

/// The same from the core of a ball, or of a box, a capsule or a disc that stands upright.
fn from_upright(shape: &Convex, half_axis: f64) -> Option<Vec3> {
    let (rotation, offset) = (shape.pose.rotation, -shape.pose.position);
    let is_upright = (rotation.x, rotation.z) == (0.0, 0.0);
    let beyond = |at: f64, reach: f64| at - clamped(at, -reach, reach);
    match shape.core {
        Core::Box(half) if half == Vec3::ZERO => Some(horizontal(offset) + vertical(beyond(offset.y, half_axis))),
        Core::Box(half) if is_upright => {
            let local = rotation.inverse().rotate(horizontal(offset));
            let across = rotation.rotate(Vec3::new(beyond(local.x, half.x), 0.0, beyond(local.z, half.z)));
            Some(across + vertical(beyond(offset.y, half.y + half_axis)))
        }
        Core::Disc { radius, half_height } if is_upright => {
            let across = horizontal(offset) * greater(1.0 - radius / horizontal(offset).length(), 0.0);
            Some(across + vertical(beyond(offset.y, half_height + half_axis)))
        }
        _ => None,
    }
}
