//! What a tick changes beside its entities. It is small and cheap to clone, so the pending tick has its own.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::counts::Counts;
use super::layers::Layers;
use super::record::Record;
use super::table::Table;
use crate::character::CollisionSnapshot;
use crate::scene::Config;

/// A stretch of ticks with one backend and one configuration.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Epoch {
    /// The blake3 hash, in hex, of the backend, tick rate, gravity, substep bound, CCD substeps, iteration counts and inertia.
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
    /// The memory of all meshes and instance sets. Entities that share one each count it.
    pub geometry_bytes: u64,
    /// The keys of the governed characters, sorted.
    pub characters: Arc<Vec<u64>>,
    /// The keys of the vehicles, sorted.
    pub vehicles: Arc<Vec<u64>>,
    /// Kept up while there are characters, or once somebody has asked; else derived on demand.
    pub snapshot: OnceLock<CollisionSnapshot>,
    /// While there is no snapshot: the earlier records of the solids that this tick changed, for their motion.
    pub solids_before: Vec<Record>,
    /// The blows that may go on in the next tick, sorted by pair.
    pub recent_blows: Vec<RecentBlow>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct RecentBlow {
    /// Two keys, the lower first.
    pub pair: [u64; 2],
    /// Out of the second body.
    pub normal: [f64; 3],
    /// When the two last closed in on each other, in seconds from the start of the next tick.
    pub time: f64,
}

impl RoomState {
    /// Brings the lists of characters and vehicles, and the memory of the geometry, up to the table's changes.
    pub fn follow(&mut self, table: &Table) {
        for (change, now) in table.changes() {
            let [old, new] =
                [change.before.as_ref(), now].map(|record| record.map_or(0, |r| r.def.geometry_bytes() as u64));
            self.geometry_bytes = self.geometry_bytes + new - old;
            let records = [change.before.as_ref(), now];
            enlist(&mut self.characters, change.key, records.map(|it| it.is_some_and(|r| r.def.summary.is_character)));
            enlist(&mut self.vehicles, change.key, records.map(|it| it.is_some_and(|r| r.gear.is_some())));
        }
    }
}

/// Keeps a sorted list of keys, given whether this one belonged in it, and whether it does now.
fn enlist(keys: &mut Arc<Vec<u64>>, key: u64, [was, is]: [bool; 2]) {
    if was != is {
        let keys = Arc::make_mut(keys);
        match keys.binary_search(&key) {
            Ok(at) => drop(keys.remove(at)),
            Err(at) => keys.insert(at, key),
        }
    }
}
