//! What characters make of an entity, worked out before any triangle is made, so that the budget can be judged first.

use super::cost::Cost;
use super::free_set::FreeSet;
use super::geometry::{SolidShape, TrueShape};
use super::solid::{Solid, Traits};
use super::surface::Surface;
use crate::base::{Id, Pose, Quat, Vec3, greater};
use crate::character::vector::UP;
use crate::scene::{BodyType, CharacterShape, Collision, Entity, ScaledShape};

/// A checked entity or one of its parts.
pub(crate) struct Plan {
    pose: Pose,
    shape: PlannedShape,
    traits: Traits,
    parts: Vec<Plan>,
}

enum PlannedShape {
    Ready(SolidShape),
    Surface(ScaledShape),
}

impl Plan {
    /// `None` for an entity that does not block characters.
    pub fn of(entity: &Entity) -> Option<Self> {
        let pose = Pose { position: entity.transform.position, rotation: entity.transform.rotation };
        Some(Self::of_part(entity, None, may_block(entity).then(|| entity.scaled_shape())??, pose))
    }

    fn of_part(entity: &Entity, part: Option<u32>, scaled: ScaledShape, pose: Pose) -> Self {
        let settings = entity.settings(part);
        let (is_exact, is_turned) = (settings.character_shape == CharacterShape::Exact, is_turned(pose.rotation));
        let (mut parts, mut moves, axis) = (Vec::new(), false, || pose.rotation.rotate(UP));
        let block = |half_extents| PlannedShape::Ready(SolidShape::Box { half_extents });
        let shape = match scaled {
            // A compound that was turned as a whole would fall apart if its boxes were not.
            ScaledShape::Box { half_extents } if !(is_turned && (is_exact || part.is_some())) => block(half_extents),
            ScaledShape::Sphere { radius } if !is_exact => block(Vec3::ONE * radius),
            ScaledShape::Capsule { radius, half_height } if !is_exact => {
                block(axis().map(|c| c.abs() * half_height + radius))
            }
            ScaledShape::Disc { radius, half_height } if !is_exact => {
                block(axis().map(|c| c.abs() * half_height + radius * greater(1.0 - c * c, 0.0).sqrt()))
            }
            ScaledShape::Grid { ref cells, cell_size, mirror } => PlannedShape::Ready(SolidShape::Grid {
                cells: cells.clone(),
                cell_size,
                mirror,
                is_turned: is_exact && is_turned,
            }),
            ScaledShape::Heightfield { ref field, scale } => {
                PlannedShape::Ready(SolidShape::Terrain { field: field.clone(), scale })
            }
            ScaledShape::Compound(ref all) => {
                let solid = all.iter().filter(|part| !part.is_trigger);
                parts.extend(solid.map(|it| {
                    // Reading a snapshot's bytes makes each pose canonical, which must change nothing.
                    let Pose { position, rotation } = pose.transform_pose(it.pose);
                    let placed = Pose { position: position.canonical(), rotation: rotation.normalised() };
                    Self::of_part(entity, it.index, it.shape.clone(), placed)
                }));
                PlannedShape::Ready(SolidShape::Compound)
            }
            ScaledShape::Mesh { ref mesh, .. } => {
                moves = mesh.is_moving();
                PlannedShape::Surface(scaled.clone())
            }
            ScaledShape::Hull { .. } => {
                moves = entity.body_type() == Some(BodyType::Kinematic);
                PlannedShape::Surface(scaled.clone())
            }
            ScaledShape::Box { .. }
            | ScaledShape::Sphere { .. }
            | ScaledShape::Capsule { .. }
            | ScaledShape::Disc { .. }
            | ScaledShape::Instances { .. } => PlannedShape::Surface(scaled.clone()),
        };
        let traits = Traits {
            part,
            layers: as_set(settings.layers),
            collides_with: as_set(settings.meets),
            surface_velocity: settings.material.surface_velocity,
            traction: settings.material.traction,
            moves,
            true_shape: true_shape_of(scaled),
        };
        Self { pose, shape, traits, parts }
    }

    pub fn cost(&self) -> Cost {
        let own = match &self.shape {
            PlannedShape::Ready(geometry) => geometry.cost(),
            PlannedShape::Surface(scaled) => {
                let instanced = scaled.as_instances().map_or(0, |_| scaled.triangle_count());
                Cost { triangles: stored_triangles(scaled), instanced, samples: 0 }
            }
        };
        self.parts.iter().map(Self::cost).fold(own, Cost::plus)
    }

    /// Takes over what `old` has built for the same shapes. `total` is the cost of the whole snapshot.
    pub fn build(self, id: &Id, total: &Cost, old: Option<&Solid>) -> Solid {
        let (old_surface, old_set) = match old.map(|old| &old.geometry) {
            Some(SolidShape::Surface(surface)) => (Some(surface), None),
            Some(SolidShape::FreeSet(set)) => (Some(&set.unit), Some(&**set)),
            _ => (None, None),
        };
        let geometry = match self.shape {
            PlannedShape::Ready(geometry) => geometry,
            PlannedShape::Surface(scaled) => match scaled.as_instances() {
                Some((unit, list, scale)) => {
                    SolidShape::FreeSet(FreeSet::new(Surface::of(unit, old_surface), list, scale, old_set))
                }
                None => SolidShape::Surface(Surface::of(&scaled, old_surface)),
            },
        };
        let build = |(i, part): (usize, Self)| part.build(id, total, old.and_then(|old| old.parts.get(i)));
        let parts = self.parts.into_iter().enumerate().map(build).collect();
        Solid::new(id.clone(), self.pose, (geometry, parts), self.traits, (total, old))
    }
}

/// A free set stores those of its shape once.
fn stored_triangles(shape: &ScaledShape) -> usize {
    shape.as_instances().map_or(shape, |(unit, ..)| unit).triangle_count()
}

fn true_shape_of(scaled: ScaledShape) -> TrueShape {
    match scaled {
        ScaledShape::Box { .. }
        | ScaledShape::Sphere { .. }
        | ScaledShape::Capsule { .. }
        | ScaledShape::Disc { .. } => TrueShape::Primitive(scaled),
        ScaledShape::Hull { .. } => TrueShape::Hull,
        ScaledShape::Mesh { .. } => TrueShape::Mesh,
        ScaledShape::Instances { unit, .. } => true_shape_of((*unit).clone()),
        ScaledShape::Grid { .. } | ScaledShape::Heightfield { .. } | ScaledShape::Compound(_) => TrueShape::AsSwept,
    }
}

/// How many triangles one part of a checked entity adds to a snapshot, however the entity is turned.
pub(crate) fn least_triangles(entity: &Entity, part: Option<u32>, shape: &ScaledShape) -> usize {
    match shape {
        ScaledShape::Box { .. } | ScaledShape::Grid { .. } | ScaledShape::Heightfield { .. } => 0,
        ScaledShape::Sphere { .. } | ScaledShape::Capsule { .. } | ScaledShape::Disc { .. } => {
            if entity.settings(part).character_shape == CharacterShape::Exact { shape.triangle_count() } else { 0 }
        }
        ScaledShape::Mesh { .. } | ScaledShape::Hull { .. } | ScaledShape::Instances { .. } => stored_triangles(shape),
        ScaledShape::Compound(parts) => parts
            .iter()
            .filter(|part| !part.is_trigger)
            .map(|part| least_triangles(entity, part.index, &part.shape))
            .sum(),
    }
}

pub(crate) fn may_block(entity: &Entity) -> bool {
    !entity.is_mover() && entity.collision() == Collision::Solid
}

pub(crate) fn is_turned(rotation: Quat) -> bool {
    (rotation.x, rotation.y, rotation.z) != (0.0, 0.0, 0.0)
}

/// Sorted and without repeats, so that equal solids hash alike. A call of `sort` would add to a browser's download.
fn as_set(names: &[String]) -> Vec<String> {
    let mut set = Vec::new();
    for name in names {
        if let Err(at) = set.binary_search(name) {
            set.insert(at, name.clone());
        }
    }
    set
}
