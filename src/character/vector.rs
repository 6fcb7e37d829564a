//! Small pieces of vector arithmetic.

use crate::base::Vec3;

pub(super) const UP: Vec3 = Vec3::new(0.0, 1.0, 0.0);
/// A motion runs along a plane when the sine of the angle between them is below this.
pub(super) const ALONG: f64 = 1e-9;

pub(super) trait Vector {
    /// The squared length.
    fn squared(self) -> f64;
    /// Each component divided.
    fn over(self, divisor: f64) -> Self;
}

impl Vector for Vec3 {
    #[inline]
    fn squared(self) -> f64 {
        self.dot(self)
    }

    #[inline]
    fn over(self, divisor: f64) -> Self {
        self.map(|c| c / divisor)
    }
}

/// `vector` without its part along a unit normal.
#[inline]
pub(super) fn remove_along(vector: Vec3, normal: Vec3) -> Vec3 {
    vector - normal * vector.dot(normal)
}

#[inline]
pub(crate) fn horizontal(vector: Vec3) -> Vec3 {
    Vec3::new(vector.x, 0.0, vector.z)
}

#[inline]
pub(crate) fn vertical(y: f64) -> Vec3 {
    Vec3::new(0.0, y, 0.0)
}

/// The unit vector, unless `vector` is too short to have a direction worth trusting.
#[inline]
pub(super) fn direction(vector: Vec3) -> Option<Vec3> {
    let length = vector.length();
    (length > ALONG).then(|| vector.over(length))
}
