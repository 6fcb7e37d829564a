//! Vectors and rotations in `f64`, with only the operations that give the same bits on every target.

use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

use serde::de::{self, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};

/// A point or a direction. Y is up, and the axes are right-handed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Vec3 {
    /// To the right.
    pub x: f64,
    /// Up.
    pub y: f64,
    /// Towards the viewer.
    pub z: f64,
}

impl Vec3 {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);
    /// One on every axis.
    pub const ONE: Self = Self::new(1.0, 1.0, 1.0);

    /// A vector from its components.
    pub const fn new(x: f64, y: f64, z: f64) -> Self {
        Self { x, y, z }
    }

    /// The components, x first.
    pub const fn to_array(self) -> [f64; 3] {
        [self.x, self.y, self.z]
    }

    /// The Euclidean length.
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub(crate) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    pub(crate) fn cross(self, o: Self) -> Self {
        Self::new(self.y * o.z - self.z * o.y, self.z * o.x - self.x * o.z, self.x * o.y - self.y * o.x)
    }

    pub(crate) fn map(self, f: impl Fn(f64) -> f64) -> Self {
        Self::new(f(self.x), f(self.y), f(self.z))
    }

    /// The product axis by axis.
    pub(crate) fn scaled(self, by: Self) -> Self {
        Self::new(self.x * by.x, self.y * by.y, self.z * by.z)
    }

    /// The largest component, ignoring signs and NaN.
    pub(crate) fn max_abs(self) -> f64 {
        self.x.abs().max(self.y.abs()).max(self.z.abs())
    }

    pub(crate) fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite() && self.z.is_finite()
    }

    /// The same vector without negative zeros, which JSON does not keep.
    pub(crate) fn canonical(self) -> Self {
        self + Self::ZERO
    }

    /// The direction of a finite vector of any length but zero.
    pub(crate) fn direction(self) -> Option<Self> {
        let largest = self.max_abs();
        (largest > 0.0).then(|| {
            let tame = self.map(|c| c / largest);
            let length = tame.length();
            tame.map(|c| c / length)
        })
    }
}

impl From<[f64; 3]> for Vec3 {
    fn from([x, y, z]: [f64; 3]) -> Self {
        Self { x, y, z }
    }
}

impl Add for Vec3 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Vec3 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Mul<f64> for Vec3 {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        self.map(|c| c * factor)
    }
}

impl Neg for Vec3 {
    type Output = Self;
    fn neg(self) -> Self {
        self.map(|c| -c)
    }
}

/// A rotation. Any length but zero is accepted, and normalised on entry.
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
    pub(crate) fn normalised(self) -> Self {
        let squared = self.length_squared();
        let length = if (squared - 1.0).abs() <= 1e-14 { 1.0 } else { squared.sqrt() };
        self.to_array().map(|c| c / length + 0.0).into()
    }

    pub(crate) fn inverse(self) -> Self {
        Self::new(-self.x, -self.y, -self.z, self.w)
    }

    /// The rotation that is `first` and then `self`.
    pub(crate) fn after(self, first: Self) -> Self {
        let (a, b) = (self.vector(), first.vector());
        let v = b * self.w + a * first.w + a.cross(b);
        Self::new(v.x, v.y, v.z, self.w * first.w - a.dot(b))
    }

    pub(crate) fn rotate(self, v: Vec3) -> Vec3 {
        let twist = self.vector().cross(v) * 2.0;
        v + twist * self.w + self.vector().cross(twist)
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

impl<'de> Deserialize<'de> for Vec3 {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_struct("Vec3", &AXES[..3], Components(3)).map(|[x, y, z, _]| Self { x, y, z })
    }
}

impl<'de> Deserialize<'de> for Quat {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_struct("Quat", &AXES, Components(4)).map(Self::from)
    }
}

static AXES: [&str; 4] = ["x", "y", "z", "w"];

/// Reads this many components from a list, or from an object that may have other fields too.
struct Components(usize);

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum Axis {
    X,
    Y,
    Z,
    W,
    #[serde(other)]
    Other,
}

impl<'de> Visitor<'de> for Components {
    type Value = [f64; 4];

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0 == 3 { "{x, y, z} or [x, y, z]" } else { "{x, y, z, w} or [x, y, z, w]" })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let (mut values, mut count) = ([0.0; 4], 0);
        while let Some(value) = list.next_element()? {
            values[count.min(3)] = value;
            count += 1;
        }
        if count == self.0 { Ok(values) } else { Err(de::Error::invalid_length(count, &self)) }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut values = [None; 4];
        while let Some(axis) = object.next_key::<Axis>()? {
            match values[..self.0].get_mut(axis as usize) {
                Some(value) => *value = Some(object.next_value()?),
                None => drop(object.next_value::<IgnoredAny>()?),
            }
        }
        match values[..self.0].iter().position(Option::is_none) {
            Some(missing) => Err(de::Error::missing_field(AXES[missing])),
            None => Ok(values.map(Option::unwrap_or_default)),
        }
    }
}
