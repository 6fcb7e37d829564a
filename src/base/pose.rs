//! A position and a rotation together.

use super::quat::Quat;
use super::vec3::Vec3;

/// Where something is, and how it is turned.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// In metres.
    pub position: Vec3,
    /// A unit quaternion.
    pub rotation: Quat,
}

impl Pose {
    /// Where a point of this frame is in the world.
    pub fn transform_point(&self, local: Vec3) -> Vec3 {
        self.position + self.rotation.rotate(local)
    }

    /// The pose `fraction` of the way to `to`, at constant linear and angular speed.
    pub fn towards(self, to: Self, fraction: f64) -> Self {
        Self {
            position: self.position.lerp(to.position, fraction),
            rotation: self.rotation.slerp(to.rotation, fraction),
        }
    }

    /// The shortest turn to `to`'s rotation: its axis, times its angle.
    pub(crate) fn turn_to(self, to: Self) -> Vec3 {
        if self.rotation == to.rotation { Vec3::ZERO } else { to.rotation.after(self.rotation.inverse()).to_turn() }
    }
}
