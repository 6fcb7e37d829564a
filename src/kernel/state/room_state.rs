//! What a tick changes beside its entities. It is small and cheap to clone, so the pending tick has its own.

use std::sync::{Arc, OnceLock};

use serde::Serialize;

use super::layers::Layers;
use super::record::{Class, Definition, Record};
use super::table::Table;
use crate::base::limits::{MAX_ENTITIES, MAX_JOINTS, MAX_ROOM_BLOCKS, MAX_ROOM_CELLS, MAX_ROOM_TRIANGLES};
use crate::base::{Result, check};
use crate::character::CollisionSnapshot;
use crate::scene::{BodyType, Config, Entity, GeometryCost};

/// A stretch of ticks with one backend and one configuration.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Epoch {
    /// The blake3 hash, in hex, of the backend, tick rate, gravity, substep bound, CCD substeps and iteration counts.
    pub key: String,
    /// How often the key has changed.
    pub index: u64,
}

#[derive(Clone)]
pub(crate) struct RoomState {
    pub tick: u64,
    pub config: Arc<Config>,
    pub epoch: Arc<Epoch>,
    pub layers: Layers,
    pub counts: Counts,
    /// The keys of the governed characters, sorted.
    pub characters: Arc<Vec<u64>>,
    /// Kept up while there are characters, or once somebody has asked; else derived on demand.
    pub snapshot: OnceLock<CollisionSnapshot>,
    /// While there is no snapshot: the earlier records of the solids that this tick changed, for their motion.
    pub solids_before: Vec<Record>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Counts {
    pub entities: usize,
    pub bodies: usize,
    pub colliders: usize,
    pub triggers: usize,
    pub joints: usize,
    /// The memory of all meshes and instance sets. Entities that share one each count it.
    pub geometry_bytes: u64,
    /// The triangles, cells and blocks of all meshes and instance sets.
    bulk: [u64; 3],
}

impl Counts {
    fn add(&mut self, def: &Definition, sign: isize) {
        let has_body = def.entity.rigid_body.is_some() || def.body_type() == Some(BodyType::Kinematic);
        let counters = [
            (&mut self.entities, true),
            (&mut self.bodies, has_body),
            (&mut self.colliders, def.collider.is_some()),
            (&mut self.triggers, def.class() == Some(Class::Trigger)),
            (&mut self.joints, def.entity.joint.is_some()),
        ];
        for (counter, counts) in counters {
            *counter = counter.wrapping_add_signed(sign * isize::from(counts));
        }
        self.geometry_bytes = self.geometry_bytes.wrapping_add_signed(sign as i64 * def.geometry_bytes() as i64);
    }
}

/// The triangles, cells and blocks of a checked entity.
fn geometry_cost_of(entity: &Entity) -> [u64; 3] {
    let GeometryCost { triangles, cells, blocks } =
        entity.scaled_shape().map(|scaled| scaled.cost()).unwrap_or_default();
    [triangles, cells, blocks]
}

impl RoomState {
    /// Holds the room's geometry to its limits before any is built, since a few bytes can ask for a great deal. So
    /// far the table's only changes are removals.
    pub fn count_geometry(&mut self, table: &Table, entities: &[Entity], path: &str) -> Result<()> {
        let bulk = &mut self.counts.bulk;
        for record in table.superseded(entities) {
            bulk.iter_mut().zip(geometry_cost_of(&record.def.entity)).for_each(|(total, part)| *total -= part);
        }
        for entity in entities {
            bulk.iter_mut().zip(geometry_cost_of(entity)).for_each(|(total, part)| *total += part);
        }
        let [triangles, cells, blocks] = bulk.map(|total| total.try_into().unwrap_or(usize::MAX));
        check::count(triangles, MAX_ROOM_TRIANGLES, "triangles in one room", path)?;
        check::count(cells, MAX_ROOM_CELLS, "cells in one room", path)?;
        check::count(blocks, MAX_ROOM_BLOCKS, "blocks of 8 × 8 × 8 cells in one room", path)
    }

    /// Brings the counts and the list of characters up to the table's changes, and holds them to the budgets.
    pub fn recount(&mut self, table: &Table, path: &str) -> Result<()> {
        for (change, now) in table.changes() {
            let [old, new] = [change.before.as_ref(), now].map(|record| record.map(|record| &*record.def));
            old.inspect(|def| self.counts.add(def, -1));
            new.inspect(|def| self.counts.add(def, 1));
            let [was, is] = [old, new].map(|def| def.is_some_and(|def| def.character.is_some()));
            if was != is {
                let characters = Arc::make_mut(&mut self.characters);
                match characters.binary_search(&change.key) {
                    Ok(at) => drop(characters.remove(at)),
                    Err(at) => characters.insert(at, change.key),
                }
            }
        }
        let (counts, config) = (self.counts, &self.config);
        check::count(counts.bodies, config.max_rigid_bodies as usize, "rigid bodies (maxRigidBodies)", path)?;
        check::count(counts.colliders, config.max_colliders as usize, "colliders (maxColliders)", path)?;
        check::count(counts.joints, MAX_JOINTS, "joints", path)?;
        check::count(counts.entities, MAX_ENTITIES, "entities", path)
    }
}
