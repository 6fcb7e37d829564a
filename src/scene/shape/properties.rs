//! What the rest of the library asks of a shape. No match here has a catch-all arm, so a new shape does not compile
//! until it has answered every question.

use super::authored::{Part, Primitive, Shape};
use super::instance_list::InstanceList;
use super::mesh::Mesh;
use super::scaled::{ScaledPart, ScaledShape};
use crate::base::Vec3;

/// The pattern of the four shapes that are a few numbers, authored or scaled.
macro_rules! primitives {
    () => {
        Self::Box { .. } | Self::Sphere { .. } | Self::Disc { .. } | Self::Capsule { .. }
    };
}

/// What geometry counts towards the limits of a room.
#[derive(Clone, Copy, Default)]
pub(crate) struct GeometryCost {
    pub triangles: u64,
    pub cells: u64,
    pub blocks: u64,
    pub samples: u64,
    pub parts: u64,
}

impl Shape {
    /// Whether a body that is not static may have it: a dynamic one, or else a kinematic one.
    pub(crate) fn can_move(&self, is_dynamic: bool) -> bool {
        match self {
            Self::Named(_) | primitives!() | Self::Convex(_) => true,
            Self::Mesh(mesh) => mesh.is_moving() && !is_dynamic,
            Self::Heightfield(_) => false,
            Self::Compound { parts } => parts.iter().all(|part| part.shape.can_move(is_dynamic)),
        }
    }

    /// Whether a query may cast it, or overlap with it.
    pub(crate) fn suits_queries(&self) -> bool {
        match self {
            Self::Named(Primitive::Box | Primitive::Sphere | Primitive::Capsule) => true,
            Self::Box { .. } | Self::Sphere { .. } | Self::Capsule { .. } => true,
            Self::Named(Primitive::Disc) | Self::Disc { .. } | Self::Mesh(_) => false,
            Self::Convex(_) | Self::Compound { .. } | Self::Heightfield(_) => false,
        }
    }

    /// Whether its extents come from the `size` beside it.
    pub(crate) fn uses_size(&self) -> bool {
        match self {
            Self::Named(_) => true,
            primitives!() | Self::Mesh(_) | Self::Convex(_) | Self::Compound { .. } | Self::Heightfield(_) => false,
        }
    }

    /// The parts of a compound. Any other shape has none.
    pub(crate) fn parts(&self) -> &[Part] {
        match self {
            Self::Compound { parts } => parts,
            Self::Named(_) | primitives!() | Self::Mesh(_) | Self::Convex(_) | Self::Heightfield(_) => &[],
        }
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        match self {
            Self::Named(_) | primitives!() => 0,
            Self::Mesh(mesh) => mesh.memory_bytes(),
            Self::Convex(hull) => size_of_val(hull.vertices()) + hull.surface().memory_bytes(),
            Self::Heightfield(field) => field.memory_bytes(),
            Self::Compound { parts } => parts.iter().map(|part| size_of_val(part) + part.shape.memory_bytes()).sum(),
        }
    }

    /// Lists the meshes in it, each of which a file stores once however many shapes share it.
    pub(crate) fn list_meshes<'a>(&'a mut self, meshes: &mut Vec<&'a mut Mesh>) {
        match self {
            Self::Named(_) | primitives!() | Self::Convex(_) | Self::Heightfield(_) => {}
            Self::Mesh(mesh) => meshes.push(mesh),
            Self::Compound { parts } => parts.iter_mut().for_each(|part| part.shape.list_meshes(meshes)),
        }
    }
}

impl ScaledShape {
    /// Whether its own origin may lie outside it although it is convex.
    pub fn may_be_off_centre(&self) -> bool {
        match self {
            Self::Hull { .. } => true,
            Self::Box { .. } | Self::Sphere { .. } | Self::Disc { .. } | Self::Capsule { .. } => false,
            Self::Mesh { .. } | Self::Heightfield { .. } | Self::Grid { .. } | Self::Instances { .. } => false,
            Self::Compound(_) => false,
        }
    }

    pub fn is_convex(&self) -> bool {
        match self {
            primitives!() | Self::Hull { .. } => true,
            Self::Mesh { .. } | Self::Heightfield { .. } | Self::Compound(_) => false,
            Self::Grid { .. } | Self::Instances { .. } => false,
        }
    }

    /// Whether its triangles are those that the host listed, in that order.
    pub fn has_authored_triangles(&self) -> bool {
        match self {
            Self::Mesh { .. } => true,
            primitives!() | Self::Hull { .. } | Self::Heightfield { .. } | Self::Compound(_) => false,
            Self::Grid { .. } | Self::Instances { .. } => false,
        }
    }

    pub fn cost(&self) -> GeometryCost {
        let free = GeometryCost::default();
        match self {
            primitives!() => free,
            Self::Mesh { .. } | Self::Hull { .. } | Self::Instances { .. } => {
                GeometryCost { triangles: self.triangle_count() as u64, ..free }
            }
            Self::Heightfield { field, .. } => GeometryCost { samples: field.heights().len() as u64, ..free },
            Self::Compound(parts) => parts.iter().map(|part| part.shape.cost()).fold(free, |sum, part| GeometryCost {
                triangles: sum.triangles + part.triangles,
                samples: sum.samples + part.samples,
                parts: sum.parts + 1,
                ..free
            }),
            Self::Grid { cells, .. } => {
                GeometryCost { cells: cells.len() as u64, blocks: cells.block_count() as u64, ..free }
            }
        }
    }

    /// The shape, the instances and the scale of a free set.
    pub fn as_instances(&self) -> Option<(&Self, &InstanceList, Vec3)> {
        match self {
            Self::Instances { unit, instances, scale } => Some((unit, instances, *scale)),
            primitives!() | Self::Mesh { .. } | Self::Hull { .. } | Self::Heightfield { .. } => None,
            Self::Compound(_) | Self::Grid { .. } => None,
        }
    }

    /// A compound's parts, or else the shape as the one part of a solid or a trigger.
    pub fn into_parts(self, is_trigger: bool) -> Vec<ScaledPart> {
        match self {
            Self::Compound(parts) => parts.to_vec(),
            primitives!()
            | Self::Mesh { .. }
            | Self::Hull { .. }
            | Self::Heightfield { .. }
            | Self::Grid { .. }
            | Self::Instances { .. } => {
                vec![ScaledPart::whole(self, is_trigger)]
            }
        }
    }

    /// The radius and half height of the upright capsule that fits it, for a character that gives no size of its own.
    pub fn fitted_capsule(&self) -> Option<(f64, f64)> {
        let fitted = |radius: f64, half_total: f64| Some((radius, (half_total - radius).max(0.0)));
        match *self {
            Self::Capsule { radius, half_height } => Some((radius, half_height)),
            Self::Sphere { radius } => Some((radius, 0.0)),
            Self::Disc { radius, half_height } => fitted(radius, half_height),
            Self::Box { .. } | Self::Hull { .. } => {
                let half = self.reach();
                fitted(half.x.max(half.z), half.y)
            }
            Self::Mesh { .. } | Self::Heightfield { .. } | Self::Compound(_) => None,
            Self::Grid { .. } | Self::Instances { .. } => None,
        }
    }

    /// Whether characters meet it without its rotation, unless its collider asks for the exact shape.
    pub fn is_swept_unrotated(&self) -> bool {
        match self {
            Self::Box { .. } | Self::Grid { .. } => true,
            Self::Sphere { .. } | Self::Disc { .. } | Self::Capsule { .. } | Self::Hull { .. } => false,
            Self::Mesh { .. } | Self::Heightfield { .. } | Self::Compound(_) | Self::Instances { .. } => false,
        }
    }
}
