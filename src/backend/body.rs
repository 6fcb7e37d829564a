//! What a backend is told about a body.

use super::mass::Masses;
use crate::base::{Pose, Vec3};
use crate::collision::Geometry;
use crate::scene::{BodyType, Material, RigidBody};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BodyState {
    pub pose: Pose,
    /// Of the centre of mass.
    pub linear: Vec3,
    pub angular: Vec3,
}

#[derive(Clone, Debug)]
pub struct BodyDesc {
    pub body_type: BodyType,
    pub masses: Masses,
    /// The gravity scale, damping and locks. Its other fields are not read.
    pub settings: RigidBody,
    pub ccd: bool,
    pub is_character: bool,
    /// For a character that the kernel pushes heavier bodies for: the mass up to which the solver may, in kilograms.
    pub max_pushed_mass: Option<f64>,
    /// One for each solid part, the thickest first.
    pub solids: Vec<SolidDesc>,
}

#[derive(Clone, Debug)]
pub struct SolidDesc {
    pub geometry: Geometry,
    /// Where the geometry is in the body's frame.
    pub offset: Pose,
    /// Its index in a compound.
    pub part: Option<u32>,
    pub groups: Groups,
    pub material: Material,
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
