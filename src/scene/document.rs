//! A whole room as plain data, and one tick's changes to it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::component::setter;
use super::config::Config;
use super::entity::Entity;
use super::patch::EntityPatch;
use crate::base::{ErrorCode, Id, PhysicsError, Result};
use crate::wire::null_as_default;

/// The newest version of the scene format, which [`SceneChanges`] shares.
pub(crate) const SCENE_VERSION: u32 = 1;

/// All that a kernel is built, or rebuilt cold, from. As JSON it is the scene file, and survives it exactly.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase", deny_unknown_fields, expecting = "a scene")]
#[non_exhaustive]
pub struct Scene {
    /// The version of the format.
    pub version: u32,
    /// The room's settings.
    #[serde(deserialize_with = "null_as_default")]
    pub config: Config,
    /// The last committed tick.
    pub tick: u64,
    /// How often the epoch has restarted. Written by the kernel.
    pub epoch_index: u64,
    /// The layer names that hold the rigid lane's 16 bits, in order. Written by the kernel.
    #[serde(deserialize_with = "null_as_default")]
    pub layers: Vec<String>,
    /// The entities, in any order. The kernel writes them in the order of their ids.
    #[serde(deserialize_with = "null_as_default")]
    pub entities: Vec<Entity>,
    /// The pairs whose start event has not had its end. Written by the kernel.
    #[serde(deserialize_with = "null_as_default")]
    pub touching: Vec<(Id, Id)>,
    /// The same for the trigger parts of solid compounds: each such entity, and what is in its parts. Written by the
    /// kernel.
    #[serde(deserialize_with = "null_as_default", skip_serializing_if = "Vec::is_empty")]
    pub sensing: Vec<(Id, Id)>,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            version: SCENE_VERSION,
            config: Config::new(),
            tick: 0,
            epoch_index: 0,
            layers: Vec::new(),
            entities: Vec::new(),
            touching: Vec::new(),
            sensing: Vec::new(),
        }
    }
}

/// What one tick changed: as small as the change, and plain JSON, for storing between prepare and commit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "scene changes")]
#[non_exhaustive]
pub struct SceneChanges {
    /// The version of the format.
    pub version: u32,
    /// The tick of the scene that they apply to.
    pub from_tick: u64,
    /// The tick that they lead to.
    pub tick: u64,
    /// The whole new config, if it changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub config: Option<Config>,
    /// The new epoch index, if it changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub epoch_index: Option<u64>,
    /// The whole new layer table, if it changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub layers: Option<Vec<String>>,
    /// The entities that went.
    #[serde(default)]
    pub remove: Vec<Id>,
    /// The new entities, and the changed fields of the others.
    #[serde(default)]
    pub set: Vec<EntityPatch>,
    /// The pairs that stopped touching.
    #[serde(default)]
    pub remove_touching: Vec<(Id, Id)>,
    /// The pairs that began to touch.
    #[serde(default)]
    pub add_touching: Vec<(Id, Id)>,
    /// The pairs that left the scene's `sensing`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub remove_sensing: Vec<(Id, Id)>,
    /// The pairs that joined it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub add_sensing: Vec<(Id, Id)>,
}

pub(crate) fn check_version(version: u32) -> Result<()> {
    if (1..=SCENE_VERSION).contains(&version) {
        return Ok(());
    }
    let detail = format!("this is format version {version}, and this release reads versions 1 to {SCENE_VERSION}");
    Err(PhysicsError::new(ErrorCode::Unsupported, "version", detail))
}

impl Scene {
    /// An empty scene with the default config.
    pub fn new() -> Self {
        Self::default()
    }

    setter!(#[doc = "The room's settings."] config: Config => std::convert::identity);
    setter!(#[doc = "The last committed tick."] tick: u64 => std::convert::identity);
    setter!(#[doc = "The entities, in any order."] entities: Vec<Entity> => std::convert::identity);
}

/// The scene after one tick's changes. Changes that the scene already holds leave it as it is, so a write that was
/// retried does no harm; changes for any other tick are `tick_order`.
pub fn apply_changes(scene: &Scene, changes: &SceneChanges) -> Result<Scene> {
    check_version(scene.version).map_err(|e| e.within("scene"))?;
    check_version(changes.version).map_err(|e| e.within("changes"))?;
    if scene.tick == changes.tick {
        return Ok(scene.clone());
    }
    if scene.tick != changes.from_tick {
        let detail = format!("these changes follow tick {}, but the scene is at {}", changes.from_tick, scene.tick);
        return Err(PhysicsError::new(ErrorCode::TickOrder, "changes.fromTick", detail));
    }
    let mut entities = BTreeMap::new();
    for (i, entity) in scene.entities.iter().enumerate() {
        if entities.insert(entity.id.key(), entity.clone()).is_some() {
            return Err(PhysicsError::repeated(&entity.id).within_item("scene.entities", i));
        }
    }
    for id in &changes.remove {
        entities.remove(&id.key());
    }
    for (i, patch) in changes.set.iter().enumerate() {
        let entity = entities.entry(patch.id.key()).or_insert_with(|| Entity::new(&patch.id));
        *entity = patch.apply(entity).map_err(|e| e.within_item("changes.set", i))?;
    }
    for (i, entity) in entities.values_mut().enumerate() {
        entity.check().map_err(|e| e.within_item("entities", i))?;
    }
    // An entity that was replaced may have gained or lost its name.
    let spelt = |id: Id| entities.get(&id.key()).map_or(id, |entity| entity.id.clone());
    let edited = |[old, removed, added]: [&Vec<(Id, Id)>; 3], form: fn(&(Id, Id)) -> (Id, Id)| {
        let mut pairs: BTreeSet<_> = old.iter().map(form).collect();
        removed.iter().for_each(|pair| _ = pairs.remove(&form(pair)));
        pairs.extend(added.iter().map(form));
        pairs.into_iter().map(|(a, b)| (spelt(a), spelt(b))).collect()
    };
    let ordered = |(a, b): &(Id, Id)| (a.min(b).clone(), a.max(b).clone());
    let touching = edited([&scene.touching, &changes.remove_touching, &changes.add_touching], ordered);
    let sensing = edited([&scene.sensing, &changes.remove_sensing, &changes.add_sensing], Clone::clone);

    let mut config = changes.config.as_ref().unwrap_or(&scene.config).clone();
    config.check().map_err(|e| e.within("config"))?;
    Ok(Scene {
        version: SCENE_VERSION,
        config,
        tick: changes.tick,
        epoch_index: changes.epoch_index.unwrap_or(scene.epoch_index),
        layers: changes.layers.as_ref().unwrap_or(&scene.layers).clone(),
        entities: entities.into_values().collect(),
        touching,
        sensing,
    })
}
