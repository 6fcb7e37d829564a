//! Collider geometry, as it is authored.

use super::mesh::Mesh;
use crate::base::limits::MAX_SIZE;
use crate::base::{Digest, Feed, Result, Vec3, check};
use crate::scene::component::choice;

choice! {
    /// A shape by name, with its extents in a `size` beside it.
    Primitive {
        /// A box.
        Box "box",
        /// A ball.
        Sphere "sphere",
        /// A cylinder standing on Y.
        Disc "disc",
        /// A capsule standing on Y.
        Capsule "capsule",
    }
}

/// A collider's geometry, centred on its entity.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(
    test,
    schemars(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase", deny_unknown_fields)
)]
#[non_exhaustive]
pub enum Shape {
    /// A box.
    Box {
        /// From the centre to each face.
        half_extents: Vec3,
    },
    /// A ball.
    Sphere {
        /// In metres.
        radius: f64,
    },
    /// A cylinder standing on Y.
    Disc {
        /// In metres.
        radius: f64,
        /// From the centre to either face.
        half_height: f64,
    },
    /// A capsule standing on Y.
    Capsule {
        /// In metres.
        radius: f64,
        /// From the centre to where either cap begins.
        half_height: f64,
    },
    /// Two-sided triangles, for static bodies only.
    Mesh(Mesh),
    /// A shape whose extents are in `size`.
    #[cfg_attr(test, schemars(untagged))]
    Named(Primitive),
}

impl Shape {
    pub(crate) fn check(&mut self) -> Result<()> {
        match self {
            Self::Named(_) => Ok(()),
            Self::Box { half_extents } => check::extents(half_extents, "halfExtents"),
            Self::Sphere { radius } => check::size(radius, "radius"),
            Self::Disc { radius, half_height } => {
                check::size(radius, "radius").and(check::size(half_height, "halfHeight"))
            }
            Self::Capsule { radius, half_height } => {
                check::size(radius, "radius").and(check::range(half_height, 0.0, MAX_SIZE, "halfHeight"))
            }
            Self::Mesh(mesh) => mesh.check(),
        }
    }

    pub(super) fn type_name(&self) -> &'static str {
        match self {
            Self::Named(primitive) => primitive.as_str(),
            Self::Box { .. } => "box",
            Self::Sphere { .. } => "sphere",
            Self::Disc { .. } => "disc",
            Self::Capsule { .. } => "capsule",
            Self::Mesh(_) => "mesh",
        }
    }
}

impl From<Primitive> for Shape {
    fn from(primitive: Primitive) -> Self {
        Self::Named(primitive)
    }
}

impl From<Mesh> for Shape {
    fn from(mesh: Mesh) -> Self {
        Self::Mesh(mesh)
    }
}

impl Feed for Shape {
    fn feed(&self, to: &mut Digest) {
        to.put(self.type_name()).put(&self.uses_size());
        match self {
            Self::Named(_) => to,
            Self::Box { half_extents } => to.put(half_extents),
            Self::Sphere { radius } => to.put(radius),
            Self::Disc { radius, half_height } | Self::Capsule { radius, half_height } => {
                to.put(radius).put(half_height)
            }
            Self::Mesh(mesh) => to.put(mesh),
        };
    }
}
