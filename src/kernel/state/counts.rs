//! How much of everything a room holds, and the limits on it.
//!
//! A few bytes of input can ask for a great deal of work, so all is counted from the entities before anything is built.

use super::table::Table;
use crate::base::limits::{
    MAX_ENTITIES, MAX_HEIGHTFIELD_SAMPLES, MAX_JOINTS, MAX_ROOM_BLOCKS, MAX_ROOM_CELLS, MAX_ROOM_PARTS,
    MAX_ROOM_TRIANGLES,
};
use crate::base::{Id, Result, check};
use crate::character::{CollisionSnapshot, check_triangles};
use crate::scene::{BodyType, CharacterMovement, Collision, Config, Entity, GeometryCost, MovementShape, ScaledShape};

macro_rules! counts {
    ($($(#[$doc:meta])* $field:ident,)*) => {
        #[derive(Clone, Copy, Default)]
        pub(crate) struct Counts {
            $($(#[$doc])* pub $field: u64,)*
        }

        impl Counts {
            fn plus(self, other: Self) -> Self {
                Self { $($field: self.$field + other.$field,)* }
            }

            fn minus(self, other: Self) -> Self {
                Self { $($field: self.$field - other.$field,)* }
            }
        }
    };
}

counts! {
    entities,
    /// What `maxRigidBodies` counts: it leaves out static colliders that have no `rigidBody`.
    bodies,
    statics,
    colliders,
    /// Triggers, and solids with trigger parts.
    triggers,
    joints,
    characters,
    capsules,
    triangles,
    /// The triangles that characters meet, apart from those that depend on a pose.
    snapshot_triangles,
    cells,
    blocks,
    samples,
    parts,
}

/// Picks one of the counts.
type Measure = fn(&Counts) -> u64;

impl Counts {
    /// What one checked entity adds.
    fn of(entity: &Entity) -> Self {
        let shape = entity.rigid_shape();
        let is_capsule = |it: &CharacterMovement| it.enable_kcc && it.shape == Some(MovementShape::Capsule);
        let GeometryCost { triangles, cells, blocks, samples, parts } =
            shape.as_ref().map(ScaledShape::cost).unwrap_or_default();
        Self {
            entities: 1,
            bodies: (entity.rigid_body.is_some() || entity.body_type() == Some(BodyType::Kinematic)).into(),
            statics: (entity.body_type() == Some(BodyType::Static)).into(),
            colliders: shape.is_some().into(),
            triggers: shape
                .as_ref()
                .is_some_and(|it| entity.collision() == Collision::Trigger || it.has_trigger_part())
                .into(),
            joints: entity.joint.is_some().into(),
            characters: entity.owns_kcc_governance().into(),
            capsules: entity.character_movement.as_ref().is_some_and(is_capsule).into(),
            triangles,
            snapshot_triangles: shape.map_or(0, |shape| CollisionSnapshot::least_triangles(entity, &shape) as u64),
            cells,
            blocks,
            samples,
            parts,
        }
    }

    /// The counts once the checked `entities` are in the table, whose only changes so far are removals. Past a limit,
    /// the error names the first of them that does not fit. `index_of` says where an id is in the list at `path`.
    pub fn admit(
        self,
        table: &Table,
        entities: &[Entity],
        config: &Config,
        path: &str,
        index_of: &dyn Fn(&Id) -> Option<usize>,
    ) -> Result<Self> {
        let replaced = |entity: &Entity| {
            table.current(entity.id.key()).map(|record| Self::of(&record.def.entity)).unwrap_or_default()
        };
        let kept = table.superseded(entities).fold(self, |sum, record| sum.minus(Self::of(&record.def.entity)));
        let total = entities.iter().fold(kept, |sum, entity| sum.plus(Self::of(entity)));

        let first_past = |measure: Measure, limit: usize| {
            let growth = |entity| measure(&Self::of(entity)).saturating_sub(measure(&replaced(entity)));
            // From the end of the list, give back what each entity adds until the rest fit.
            let (mut left, mut first) = (measure(&total), None);
            for (entity, growth) in entities.iter().rev().map(|entity| (entity, growth(entity))) {
                if left <= limit as u64 {
                    break;
                } else if growth > 0 {
                    (left, first) = (left - growth, Some(&entity.id));
                }
            }
            first
        };
        let saturated = |count: u64| count.try_into().unwrap_or(usize::MAX);
        let limits: [(Measure, usize, &str); 9] = [
            (|counts| counts.samples, MAX_HEIGHTFIELD_SAMPLES, "samples of heightfields in one room"),
            (|counts| counts.parts, MAX_ROOM_PARTS, "parts in one room"),
            (|counts| counts.triangles, MAX_ROOM_TRIANGLES, "triangles in one room"),
            (|counts| counts.cells, MAX_ROOM_CELLS, "cells in one room"),
            (|counts| counts.blocks, MAX_ROOM_BLOCKS, "blocks of 8 × 8 × 8 cells in one room"),
            (|counts| counts.bodies, config.max_rigid_bodies as usize, "rigid bodies (maxRigidBodies)"),
            (|counts| counts.colliders, config.max_colliders as usize, "colliders (maxColliders)"),
            (|counts| counts.joints, MAX_JOINTS, "joints"),
            (|counts| counts.entities, MAX_ENTITIES, "entities"),
        ];
        for (measure, limit, things) in limits {
            check::count(saturated(measure(&total)), limit, things, path)
                .map_err(|error| first_past(measure, limit).into_iter().fold(error, |error, id| error.caused_by(id)))?;
        }
        // If a first character meets a level that is built already, the snapshot itself names the solid at fault.
        if total.characters > 0
            && let Err(error) = check_triangles(saturated(total.snapshot_triangles), config.snapshot_triangles())
            && let Some(id) = first_past(|counts| counts.snapshot_triangles, config.snapshot_triangles())
        {
            return Err(error.caused_by(id).within_item(path, index_of(id).unwrap_or(0)));
        }
        Ok(total)
    }
}
