//! What an entity collides as.

use crate::base::{Result, Vec3, check};
use crate::scene::component::{choice, component};
use crate::scene::shape::{Primitive, Shape};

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

component! {
    /// An entity's geometry and material. Without a rigid body it is static, unless the entity is a mover.
    Collider / ColliderPatch {
        required {
            /// The geometry: a name that takes its extents from `size`, or an object with its own.
            shape "shape": Shape = Primitive::Box,
        }
        defaults {
            /// The full extents of a named shape. Round ones take x as their diameter, and y as their whole height.
            size "size": Vec3 = Vec3::ONE,
            /// Whether it blocks, senses or does neither.
            collision "collision": Collision = Collision::Solid,
            /// The layers that it is on. An empty list means all.
            layers "layers": Vec<String> = Vec::new(),
            /// Clamped to 0 to 1. A pair uses the mean of its two.
            friction "friction": f64 = 0.5,
            /// Clamped to 0 to 1. A pair uses the mean of its two.
            restitution "restitution": f64 = 0.0,
            /// What characters sweep.
            character_shape "characterShape": CharacterShape = CharacterShape::Bounds,
        }
        optional {
            /// The layers that it meets; `layers` when absent. An empty list means all.
            collides_with "collidesWith": Vec<String>,
        }
    }
}

impl Collider {
    /// The layers that this collider meets.
    pub(crate) fn meets(&self) -> &[String] {
        self.collides_with.as_deref().unwrap_or(&self.layers)
    }

    pub(crate) fn check(&mut self) -> Result<()> {
        self.shape.check().map_err(|e| e.within("shape"))?;
        check::extents(&mut self.size, "size")?;
        check::layers(&self.layers, "layers")?;
        check::layers(self.meets(), "collidesWith")?;
        for (value, path) in [(&mut self.friction, "friction"), (&mut self.restitution, "restitution")] {
            check::finite(value, path)?;
            *value = value.clamp(0.0, 1.0);
        }
        Ok(())
    }
}
