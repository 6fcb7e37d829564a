//! Rotations in `f64`, with only the operations that give the same bits on every target.

use std::ops::Mul;

use serde::Serialize;

use super::vec3::Vec3;

/// A rotation. A kernel accepts any length but zero, and normalises it on entry. The methods here take unit length.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Quat {
    /// The axis's x, times the sine of half the angle.
    pub x: f64,
    /// The axis's y, times the sine of half the angle.
    pub y: f64,
    /// The axis's z, times the sine of half the angle.
    pub z: f64,
    /// The cosine of half the angle.
    pub w: f64,
}

impl Quat {
    /// No rotation.
    pub const IDENTITY: Self = Self::new(0.0, 0.0, 0.0, 1.0);

    /// A quaternion from its components.
    pub const fn new(x: f64, y: f64, z: f64, w: f64) -> Self {
        Self { x, y, z, w }
    }

    /// The right-handed rotation about `axis`, of any length. It is no rotation if `axis` is zero.
    pub fn from_axis_angle(axis: Vec3, radians: f64) -> Self {
        Self::from_turn(axis.direction().unwrap_or_default() * radians)
    }

    /// The components, w last.
    pub const fn to_array(self) -> [f64; 4] {
        [self.x, self.y, self.z, self.w]
    }

    fn vector(self) -> Vec3 {
        Vec3::new(self.x, self.y, self.z)
    }

    pub(crate) fn length_squared(self) -> f64 {
        self.vector().dot(self.vector()) + self.w * self.w
    }

    /// The unit quaternion, without negative zeros. Its own results pass through it unchanged, so a scene that was
    /// written and read again keeps its bits.
    pub fn normalised(self) -> Self {
        let squared = self.length_squared();
        let length = if (squared - 1.0).abs() <= 1e-14 { 1.0 } else { squared.sqrt() };
        self.to_array().map(|c| c / length + 0.0).into()
    }

    /// The opposite rotation.
    pub fn inverse(self) -> Self {
        Self::new(-self.x, -self.y, -self.z, self.w)
    }

    /// The rotation that is `first` and then `self`.
    pub(crate) fn after(self, first: Self) -> Self {
        let (a, b) = (self.vector(), first.vector());
        let v = b * self.w + a * first.w + a.cross(b);
        Self::new(v.x, v.y, v.z, self.w * first.w - a.dot(b))
    }

    /// The vector, rotated.
    pub fn rotate(self, v: Vec3) -> Vec3 {
        let twist = self.vector().cross(v) * 2.0;
        v + twist * self.w + self.vector().cross(twist)
    }

    /// The rotation `fraction` of the way to `to`, by the shortest arc and at constant speed.
    pub fn slerp(self, to: Self, fraction: f64) -> Self {
        if self == to { self } else { Self::from_turn(to.after(self.inverse()).to_turn() * fraction).after(self) }
    }

    /// The shortest turn to this rotation: its axis, times its angle.
    pub(crate) fn to_turn(self) -> Vec3 {
        let sine = self.vector().length();
        if sine == 0.0 {
            return Vec3::ZERO;
        }
        self.vector() * (2.0 * libm::atan2(sine, self.w.abs()) / sine).copysign(self.w)
    }

    /// The rotation about `turn` by its length.
    pub(crate) fn from_turn(turn: Vec3) -> Self {
        let angle = turn.length();
        if angle == 0.0 {
            return Self::IDENTITY;
        }
        let v = turn * (libm::sin(angle / 2.0) / angle);
        Self::new(v.x, v.y, v.z, libm::cos(angle / 2.0))
    }
}

impl Mul for Quat {
    type Output = Self;
    /// The rotation that is `first` and then `self`.
    fn mul(self, first: Self) -> Self {
        self.after(first)
    }
}

impl Default for Quat {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl From<[f64; 4]> for Quat {
    fn from([x, y, z, w]: [f64; 4]) -> Self {
        Self { x, y, z, w }
    }
}
