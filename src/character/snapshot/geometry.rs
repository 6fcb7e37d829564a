//! What characters make of an entity's shape.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use crate::base::limits::MAX_SNAPSHOT_TRIANGLES;
use crate::base::{Digest, Feed, Quat, Vec3, greater};
use crate::character::vector::UP;
use crate::scene::{Cells, CharacterShape, Collision, Entity, ScaledShape, Triangles};

/// A solid's shape, around its entity's position.
#[derive(Clone)]
pub(crate) enum SolidShape {
    /// On the world axes, whatever the entity's rotation.
    Box { half_extents: Vec3 },
    /// On the world axes too. A step reads the cells around it from the set, so an edit has nothing to rebuild.
    Grid { cells: Cells, cell_size: Vec3 },
    /// Turned with the entity.
    Surface(Arc<Surface>),
}

/// Triangles in their entity's frame.
pub(crate) struct Surface {
    /// Empty for a free set, whose triangles are made from `source` when somebody asks for them all.
    triangles: Triangles,
    /// What they were made from, if known, so that an entity that is sent again is recognised without making them.
    source: Option<ScaledShape>,
    digest: OnceLock<[u8; 32]>,
}

/// A checked entity's geometry before any triangle is made, so that the budget can be judged first.
pub(crate) enum PlannedShape {
    Ready(SolidShape),
    Surface(ScaledShape),
}

impl PlannedShape {
    /// `None` for an entity that does not block characters.
    pub fn of(entity: &Entity) -> Option<Self> {
        let scaled = (may_block(entity)).then(|| entity.scaled_shape())??;
        let rotation = entity.transform.rotation;
        let axis = || rotation.rotate(UP);
        let half_extents = match scaled {
            ScaledShape::Box { half_extents } if !(is_exact(entity) && is_turned(rotation)) => half_extents,
            ScaledShape::Grid { cells, cell_size } if !(is_exact(entity) && is_turned(rotation)) => {
                return Some(Self::Ready(SolidShape::Grid { cells, cell_size }));
            }
            ScaledShape::Grid { cells, cell_size } => {
                return Some(Self::Ready(Surface::shared(open_faces(&cells, cell_size), None)));
            }
            ScaledShape::Sphere { radius } if !is_exact(entity) => Vec3::ONE * radius,
            ScaledShape::Capsule { radius, half_height } if !is_exact(entity) => {
                axis().map(|c| c.abs() * half_height + radius)
            }
            ScaledShape::Disc { radius, half_height } if !is_exact(entity) => {
                axis().map(|c| c.abs() * half_height + radius * greater(1.0 - c * c, 0.0).sqrt())
            }
            ScaledShape::Box { .. }
            | ScaledShape::Sphere { .. }
            | ScaledShape::Capsule { .. }
            | ScaledShape::Disc { .. }
            | ScaledShape::Mesh { .. }
            | ScaledShape::Instances { .. } => return Some(Self::Surface(scaled)),
        };
        Some(Self::Ready(SolidShape::Box { half_extents }))
    }

    pub fn triangle_count(&self) -> usize {
        match self {
            Self::Ready(geometry) => geometry.triangle_count(),
            Self::Surface(scaled) => scaled.triangle_count(),
        }
    }

    /// Takes over the triangles of `old` where it was made from the same form.
    pub fn build(self, old: Option<&SolidShape>) -> SolidShape {
        match (self, old) {
            (Self::Ready(geometry), _) => geometry,
            (Self::Surface(scaled), Some(same @ SolidShape::Surface(old))) if old.source.as_ref() == Some(&scaled) => {
                same.clone()
            }
            (Self::Surface(scaled), _) if scaled.as_instances().is_some() => {
                Surface::shared(Triangles::default(), Some(scaled))
            }
            (Self::Surface(scaled), _) => Surface::shared(scaled.triangles(), Some(scaled)),
        }
    }
}

pub(crate) fn may_block(entity: &Entity) -> bool {
    !entity.is_mover() && entity.collision() == Collision::Solid
}

pub(crate) fn is_exact(entity: &Entity) -> bool {
    entity.collider.as_ref().is_some_and(|collider| collider.character_shape == CharacterShape::Exact)
}

pub(crate) fn is_turned(rotation: Quat) -> bool {
    (rotation.x, rotation.y, rotation.z) != (0.0, 0.0, 0.0)
}

/// The faces of a grid that no neighbouring cell covers. It stops once they are over the budget.
fn open_faces(cells: &Cells, cell_size: Vec3) -> Triangles {
    let mut faces = Triangles::default();
    for cell in cells.to_vec() {
        for (axis, side) in [(0, 0), (0, 1), (1, 0), (1, 1), (2, 0), (2, 1)] {
            let mut neighbour = cell;
            neighbour[axis] += 2 * side - 1;
            if cells.contains(neighbour) {
                continue;
            }
            let first = faces.points.len() as u32;
            for offset in [[side, 0, 0], [side, 1, 0], [side, 1, 1], [side, 0, 1]] {
                let corner = std::array::from_fn(|k| f64::from(cell[k] + offset[(k + 3 - axis) % 3]));
                faces.points.push(cell_size.scaled(corner.into()));
            }
            faces.corners.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
        }
        if faces.corners.len() > MAX_SNAPSHOT_TRIANGLES {
            break;
        }
    }
    faces
}

impl Surface {
    pub fn shared(triangles: Triangles, source: Option<ScaledShape>) -> SolidShape {
        SolidShape::Surface(Arc::new(Self { triangles, source, digest: OnceLock::new() }))
    }

    pub fn source(&self) -> Option<&ScaledShape> {
        self.source.as_ref()
    }

    pub fn triangles(&self) -> Cow<'_, Triangles> {
        let free_set = self.source().filter(|source| source.as_instances().is_some());
        free_set.map_or(Cow::Borrowed(&self.triangles), |set| Cow::Owned(set.triangles()))
    }

    pub fn memory_bytes(&self) -> usize {
        self.triangles.memory_bytes()
    }

    /// Of the triangles themselves, however their points are shared.
    fn digest(&self) -> &[u8; 32] {
        self.digest.get_or_init(|| {
            let numbers: Vec<f64> =
                self.triangles().each().flatten().flat_map(|point| point.canonical().to_array()).collect();
            Digest::new("surface").bulk(&numbers, f64::to_le_bytes).finish()
        })
    }
}

impl SolidShape {
    pub fn triangle_count(&self) -> usize {
        match self {
            Self::Surface(surface) => {
                surface.source().map_or(surface.triangles.corners.len(), ScaledShape::triangle_count)
            }
            Self::Box { .. } | Self::Grid { .. } => 0,
        }
    }
}

impl Feed for SolidShape {
    fn feed(&self, to: &mut Digest) {
        match self {
            Self::Box { half_extents } => to.put("box").put(half_extents),
            Self::Grid { cells, cell_size } => to.put("grid").put(cells).put(cell_size),
            Self::Surface(surface) => to.put("surface").bytes(surface.digest()),
        };
    }
}
