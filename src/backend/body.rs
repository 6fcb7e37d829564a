//! What a backend is told about a body.

use super::mass::MassProperties;
use crate::base::{Pose, Vec3};
use crate::collision::Geometry;
use crate::scene::{BodyType, RigidBody};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BodyState {
    pub pose: Pose,
    pub linear: Vec3,
    pub angular: Vec3,
}

#[derive(Clone, Debug)]
pub struct BodyDesc {
    pub body_type: BodyType,
    pub mass: MassProperties,
    /// The gravity scale, damping and locks. Its other fields are not read.
    pub settings: RigidBody,
    pub ccd: bool,
    pub is_character: bool,
    pub solid: Option<SolidDesc>,
}

#[derive(Clone, Debug)]
pub struct SolidDesc {
    pub geometry: Geometry,
    pub groups: Groups,
    pub friction: f64,
    pub restitution: f64,
}

/// A collider's layers, as bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Groups {
    pub on: u32,
    pub meets: u32,
}

impl Groups {
    pub(crate) fn interact(self, other: Self) -> bool {
        self.on & other.meets != 0 && other.on & self.meets != 0
    }
}
