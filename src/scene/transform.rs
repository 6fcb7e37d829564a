//! An entity's place in the world.

use super::component::component;
use crate::base::{Quat, Result, Vec3, check};

component! {
    /// An entity's place in the world.
    Transform / TransformPatch {
        required {}
        defaults {
            /// The origin of its shape and its body, in metres.
            position "position": Vec3 = Vec3::ZERO,
            /// The rotation about that origin.
            rotation "rotation": Quat = Quat::IDENTITY,
            /// Multiplies the collider's size and a mesh's vertices. A negative one mirrors. It may not make a round shape oval.
            scale "scale": Vec3 = Vec3::ONE,
        }
        optional {}
    }
}

impl Transform {
    pub(crate) fn check(&mut self) -> Result<()> {
        check::point(&mut self.position, "position")?;
        check::rotation(&mut self.rotation, "rotation")?;
        check::scale(&mut self.scale, "scale")
    }
}
