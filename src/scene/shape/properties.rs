//! What the rest of the library asks of a shape. No match here has a catch-all arm, so a new shape does not compile
//! until it has answered every question.

use super::authored::{Primitive, Shape};
use super::instance_list::InstanceList;
use super::mesh::Mesh;
use super::scaled::ScaledShape;
use crate::base::Vec3;

/// What geometry counts towards the limits of a room.
#[derive(Clone, Copy, Default)]
pub(crate) struct GeometryCost {
    pub triangles: u64,
    pub cells: u64,
    pub blocks: u64,
}

impl Shape {
    /// Whether only a static body may have it.
    pub(crate) fn must_be_static(&self) -> bool {
        match self {
            Self::Named(_) | Self::Box { .. } | Self::Sphere { .. } | Self::Disc { .. } | Self::Capsule { .. } => false,
            Self::Mesh(_) => true,
        }
    }

    /// Whether a query may cast it, or overlap with it.
    pub(crate) fn suits_queries(&self) -> bool {
        match self {
            Self::Named(Primitive::Box | Primitive::Sphere | Primitive::Capsule) => true,
            Self::Box { .. } | Self::Sphere { .. } | Self::Capsule { .. } => true,
            Self::Named(Primitive::Disc) | Self::Disc { .. } | Self::Mesh(_) => false,
        }
    }

    /// Whether its extents come from the `size` beside it.
    pub(crate) fn uses_size(&self) -> bool {
        match self {
            Self::Named(_) => true,
            Self::Box { .. } | Self::Sphere { .. } | Self::Disc { .. } | Self::Capsule { .. } | Self::Mesh(_) => false,
        }
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        match self {
            Self::Named(_) | Self::Box { .. } | Self::Sphere { .. } | Self::Disc { .. } | Self::Capsule { .. } => 0,
            Self::Mesh(mesh) => size_of_val(mesh.vertices()) + mesh.indices().map_or(0, size_of_val),
        }
    }

    /// The mesh in it, which a file stores once however many shapes share it.
    pub(crate) fn mesh_mut(&mut self) -> Option<&mut Mesh> {
        match self {
            Self::Named(_) | Self::Box { .. } | Self::Sphere { .. } | Self::Disc { .. } | Self::Capsule { .. } => None,
            Self::Mesh(mesh) => Some(mesh),
        }
    }
}

impl ScaledShape {
    pub fn is_convex(&self) -> bool {
        match self {
            Self::Box { .. } | Self::Sphere { .. } | Self::Disc { .. } | Self::Capsule { .. } => true,
            Self::Mesh { .. } | Self::Grid { .. } | Self::Instances { .. } => false,
        }
    }

    pub fn cost(&self) -> GeometryCost {
        let free = GeometryCost::default();
        match self {
            Self::Box { .. } | Self::Sphere { .. } | Self::Disc { .. } | Self::Capsule { .. } => free,
            Self::Mesh { .. } | Self::Instances { .. } => {
                GeometryCost { triangles: self.triangle_count() as u64, ..free }
            }
            Self::Grid { cells, .. } => {
                GeometryCost { cells: cells.len() as u64, blocks: cells.block_count() as u64, ..free }
            }
        }
    }

    /// The shape, the instances and the scale of a free set.
    pub fn as_instances(&self) -> Option<(&Self, &InstanceList, Vec3)> {
        match self {
            Self::Instances { unit, instances, scale } => Some((unit, instances, *scale)),
            Self::Box { .. } | Self::Sphere { .. } | Self::Disc { .. } | Self::Capsule { .. } => None,
            Self::Mesh { .. } | Self::Grid { .. } => None,
        }
    }

    /// The radius and half height of the upright capsule that fits it, for a character that gives no size of its own.
    pub fn fitted_capsule(&self) -> Option<(f64, f64)> {
        let fitted = |radius: f64, half_total: f64| Some((radius, (half_total - radius).max(0.0)));
        match *self {
            Self::Capsule { radius, half_height } => Some((radius, half_height)),
            Self::Sphere { radius } => Some((radius, 0.0)),
            Self::Disc { radius, half_height } => fitted(radius, half_height),
            Self::Box { half_extents: half } => fitted(half.x.max(half.z), half.y),
            Self::Mesh { .. } | Self::Grid { .. } | Self::Instances { .. } => None,
        }
    }

    /// Whether characters meet it without its rotation, unless its collider asks for the exact shape.
    pub fn is_swept_unrotated(&self) -> bool {
        match self {
            Self::Box { .. } | Self::Grid { .. } => true,
            Self::Sphere { .. } | Self::Disc { .. } | Self::Capsule { .. } => false,
            Self::Mesh { .. } | Self::Instances { .. } => false,
        }
    }
}
