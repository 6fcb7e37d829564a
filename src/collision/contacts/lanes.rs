//! Four vectors that are worked on at once.
//!
//! Each operation rounds in the same order as that of a single vector, so a lane has the same bits on every target.

use std::ops::{Add, Mul, Sub};

use rapier3d::math::{Matrix, Vector};
use wide::f32x4;

/// A number in every lane. In a build for size, `f32x4::splat` is a call that fills them in a loop.
#[inline(always)]
pub(super) fn splat(value: f32) -> f32x4 {
    f32x4::from_array([value, value, value, value])
}

#[derive(Clone, Copy)]
pub(super) struct Vector4x {
    pub x: f32x4,
    pub y: f32x4,
    pub z: f32x4,
}

impl Vector4x {
    #[inline]
    pub fn new([a, b, c, d]: [Vector; 4]) -> Self {
        Self { x: [a.x, b.x, c.x, d.x].into(), y: [a.y, b.y, c.y, d.y].into(), z: [a.z, b.z, c.z, d.z].into() }
    }

    #[inline]
    pub fn splat(vector: Vector) -> Self {
        Self { x: splat(vector.x), y: splat(vector.y), z: splat(vector.z) }
    }

    #[inline]
    pub fn lane(&self, lane: usize) -> Vector {
        Vector::new(self.x.as_array()[lane], self.y.as_array()[lane], self.z.as_array()[lane])
    }

    #[inline]
    pub fn set_lane(&mut self, lane: usize, to: Vector) {
        (self.x.as_mut_array()[lane], self.y.as_mut_array()[lane], self.z.as_mut_array()[lane]) = to.into();
    }

    #[inline]
    pub fn dot(self, other: Self) -> f32x4 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline]
    pub fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - other.y * self.z,
            y: self.z * other.x - other.z * self.x,
            z: self.x * other.y - other.x * self.y,
        }
    }

    /// One over each length, and the mask of the lanes in which that can normalise the vector.
    #[inline]
    pub fn length_recip(self) -> (f32x4, f32x4) {
        let recip = f32x4::ONE / self.dot(self).sqrt();
        (recip, recip.simd_gt(f32x4::ZERO) & recip.simd_lt(splat(f32::INFINITY)))
    }

    #[inline]
    pub fn transformed(self, by: &Matrix) -> Self {
        Self::splat(by.x_axis) * self.x + Self::splat(by.y_axis) * self.y + Self::splat(by.z_axis) * self.z
    }
}

impl Add for Vector4x {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl Sub for Vector4x {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl Mul<f32x4> for Vector4x {
    type Output = Self;

    #[inline]
    fn mul(self, by: f32x4) -> Self {
        Self { x: self.x * by, y: self.y * by, z: self.z * by }
    }
}
