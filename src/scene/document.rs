//! A whole room as plain data, and one tick's changes to it.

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
