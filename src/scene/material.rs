//! How a collider, or a part of one, takes part: all of it but its geometry.

use super::component::choice;
use crate::base::limits::{MAX_LAUNCH_SPEED, MAX_SPEED, MAX_TRACTION};
use crate::base::{Result, Vec3, check};

choice! {
    /// How a collider takes part.
    Collision {
        /// It blocks, and reports contacts.
        Solid "solid",
        /// It blocks nothing, and reports what enters and leaves it.
        Trigger "trigger",
        /// It takes no part at all.
        None "none",
    }
}

choice! {
    /// What characters sweep in place of a rotated box or a round shape.
    CharacterShape {
        /// An axis-aligned box: a box without its rotation, or a round shape's world bounds.
        Bounds "bounds",
        /// The shape itself, as triangles.
        Exact "exact",
    }
}

choice! {
    /// How two colliders' coefficients become their pair's. Of two rules, the later in this list holds.
    CombineRule {
        /// The mean.
        Average "average",
        /// The smaller.
        Min "min",
        /// The product.
        Multiply "multiply",
        /// The larger.
        Max "max",
    }
}

/// A collider's or a part's fields, with what it leaves out filled in.
#[derive(Clone, Copy)]
pub(crate) struct Settings<'a> {
    pub layers: &'a [String],
    /// The layers that it meets.
    pub meets: &'a [String],
    pub character_shape: CharacterShape,
    pub material: Material,
}

/// What a surface does to what touches it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "public only as a field of what `internal` exports")]
pub struct Material {
    pub friction: (f64, CombineRule),
    pub restitution: (f64, CombineRule),
    /// In the frame of the collider or the part.
    pub surface_velocity: Vec3,
    pub traction: f64,
    pub impact_speed: Option<f64>,
}

/// The fields of a material, as a collider or a part has them.
pub(super) struct MaterialFields<'a> {
    /// The friction and the restitution.
    pub coefficients: [Option<&'a mut f64>; 2],
    pub surface_velocity: &'a mut Option<Vec3>,
    pub traction: &'a mut Option<f64>,
    pub impact_speed: &'a mut Option<f64>,
}

impl MaterialFields<'_> {
    pub fn check(self) -> Result<()> {
        for (value, path) in self.coefficients.into_iter().zip(["friction", "restitution"]) {
            if let Some(value) = value {
                check::finite(value, path)?;
                *value = value.clamp(0.0, 1.0);
            }
        }
        self.surface_velocity.as_mut().map_or(Ok(()), |v| check::vector(v, MAX_LAUNCH_SPEED, "surfaceVelocity"))?;
        check::optional(self.traction, 0.0, MAX_TRACTION, "traction")?;
        check::optional(self.impact_speed, 0.0, MAX_SPEED, "impactSpeed")
    }
}
