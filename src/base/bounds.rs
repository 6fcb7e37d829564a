//! Axis-aligned boxes.

use super::pose::Pose;
use super::vec3::Vec3;

/// A closed box, by its corners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    /// Holds nothing, and leaves any box unchanged in a union.
    pub const EMPTY: Self = Self { min: splat(f64::INFINITY), max: splat(f64::NEG_INFINITY) };
    /// Meets every box.
    pub const ALL: Self = Self { min: Self::EMPTY.max, max: Self::EMPTY.min };

    #[inline]
    pub fn around(centre: Vec3, half: Vec3) -> Self {
        Self { min: centre - half, max: centre + half }
    }

    #[inline]
    pub fn spanning(a: Vec3, b: Vec3) -> Self {
        Self { min: each(a, b, lesser), max: each(a, b, greater) }
    }

    pub fn of_points(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, point| all.union(&Self { min: point, max: point }))
    }

    /// Holds this box of the frame `pose`, in the world, whatever the rounding.
    pub fn placed(&self, pose: Pose) -> Self {
        let (centre, half) = (pose.transform_point(self.centre()), (self.max - self.min) * 0.5);
        let reach = Vec3::AXES.map(|axis| pose.rotation.rotate(axis.scaled(half)).abs());
        let rounding = 1e-12 * (pose.position.max_abs() + self.min.max_abs() + self.max.max_abs());
        Self::around(centre, reach[0] + reach[1] + reach[2] + splat(rounding))
    }

    /// Holds this box of the world, in the frame `pose`.
    pub fn seen_from(&self, pose: Pose) -> Self {
        let offsets = Self { min: self.min - pose.position, max: self.max - pose.position };
        offsets.placed(Pose { position: Vec3::ZERO, rotation: pose.rotation.inverse() })
    }

    /// The product axis by axis. A negative factor mirrors.
    pub fn scaled(&self, by: Vec3) -> Self {
        Self::spanning(self.min.scaled(by), self.max.scaled(by))
    }

    /// The largest coordinate on each axis, either way.
    pub fn reach(&self) -> Vec3 {
        each(self.min.abs(), self.max.abs(), greater)
    }

    pub fn distance(&self, point: Vec3) -> f64 {
        each(each(self.min - point, point - self.max, greater), Vec3::ZERO, greater).length()
    }

    /// How far a point goes from `start` along the unit vector `heading` to reach the box, if no further than `limit`.
    pub fn entry(&self, start: Vec3, heading: Vec3, limit: f64) -> Option<f64> {
        // A huge factor in place of an infinite one keeps NaN out of the products.
        let inverse = heading.map(|c| 1.0 / greater(c.abs(), 1e-100).copysign(c));
        let [low, high] = [self.min, self.max].map(|corner| (corner - start).scaled(inverse));
        let enters = each(low, high, lesser).to_array().into_iter().fold(0.0, greater);
        (enters <= each(low, high, greater).to_array().into_iter().fold(limit, lesser)).then_some(enters)
    }

    #[inline]
    pub fn union(&self, other: &Self) -> Self {
        Self { min: each(self.min, other.min, lesser), max: each(self.max, other.max, greater) }
    }

    #[inline]
    pub fn grown(&self, by: Vec3) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    #[inline]
    pub fn centre(&self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    /// Whether the boxes overlap or touch. Without branches, since the answer is hard to predict.
    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        in_order(self.min, other.max) & in_order(other.min, self.max)
    }

    #[inline]
    pub fn contains(&self, other: &Self) -> bool {
        in_order(self.min, other.min) & in_order(other.max, self.max)
    }
}

const fn splat(value: f64) -> Vec3 {
    Vec3::new(value, value, value)
}

#[inline]
fn each(a: Vec3, b: Vec3, pick: impl Fn(f64, f64) -> f64) -> Vec3 {
    Vec3::new(pick(a.x, b.x), pick(a.y, b.y), pick(a.z, b.z))
}

#[inline]
fn in_order(a: Vec3, b: Vec3) -> bool {
    (a.x <= b.x) & (a.y <= b.y) & (a.z <= b.z)
}

/// `f64::min` may return either zero for `0.0` and `-0.0`, depending on the target; this does not.
#[inline]
pub(crate) fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// The counterpart of [`lesser`].
#[inline]
pub(crate) fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
