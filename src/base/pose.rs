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

    /// Where a point of the world is in this frame.
    pub(crate) fn inverse_transform_point(&self, point: Vec3) -> Vec3 {
        self.rotation.inverse().rotate(point - self.position)
    }

    /// Where a pose of this frame is in the world.
    pub(crate) fn transform_pose(&self, local: Self) -> Self {
        Self { position: self.transform_point(local.position), rotation: self.rotation.after(local.rotation) }
    }

    /// Where a pose of the world is in this frame.
    pub(crate) fn inverse_transform_pose(&self, pose: Self) -> Self {
        let rotation = self.rotation.inverse().after(pose.rotation);
        Self { position: self.inverse_transform_point(pose.position), rotation }
    }

    /// The same frame with its origin at one of its own points.
    pub(crate) fn shifted(self, local: Vec3) -> Self {
        if local == Vec3::ZERO { self } else { Self { position: self.transform_point(local), ..self } }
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
