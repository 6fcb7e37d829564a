//! Applies stored changes to a scene, at the cost of the changes and not of the scene.

use std::collections::{BTreeMap, BTreeSet};

use super::document::{SCENE_VERSION, Scene, SceneChanges, check_version};
use super::entity::Entity;
use super::motion_patch::MotionPatch;
use crate::base::{ErrorCode, Id, PhysicsError, Result};

/// The scene after one tick's changes. Changes that the scene already holds leave it as it is, so a write that was
/// retried does no harm; changes for any other tick are `tick_order`.
pub fn apply_changes(scene: &Scene, changes: &SceneChanges) -> Result<Scene> {
    check_version(scene.version).map_err(|e| e.within("scene"))?;
    check_version(changes.version).map_err(|e| e.within("changes"))?;
    if scene.tick == changes.tick {
        return Ok(scene.clone());
    }
    check_order(scene.tick, changes).map_err(|e| e.within("changes"))?;
    let mut editor = SceneEditor::new(scene.clone()).map_err(|e| e.within("scene"))?;
    let patched = editor.patched(changes, &[]).map_err(|e| e.within("changes"))?;
    editor.advance(changes, patched);
    let mut scene = editor.into_scene();
    for (i, entity) in scene.entities.iter_mut().enumerate() {
        entity.check().map_err(|e| e.within_item("entities", i))?;
    }
    scene.config.check().map_err(|e| e.within("config"))?;
    Ok(scene)
}

pub(crate) fn check_order(tick: u64, changes: &SceneChanges) -> Result<()> {
    if tick == changes.from_tick {
        return Ok(());
    }
    let detail = format!("these changes follow tick {}, but the scene is at {tick}", changes.from_tick);
    Err(PhysicsError::new(ErrorCode::TickOrder, "fromTick", detail))
}

/// Entities by the keys of their ids.
pub(crate) type EntityMap = BTreeMap<u64, Entity>;

/// A scene whose lists can be edited by id. A tick takes two calls, so that a refusal changes nothing.
#[derive(Clone)]
pub(crate) struct SceneEditor {
    /// All but the three lists, which are empty here.
    rest: Scene,
    entities: EntityMap,
    touching: BTreeSet<(Id, Id)>,
    sensing: BTreeSet<(Id, Id)>,
}

fn ordered((a, b): &(Id, Id)) -> (Id, Id) {
    (a.min(b).clone(), a.max(b).clone())
}

impl SceneEditor {
    pub fn new(mut scene: Scene) -> Result<Self> {
        let mut editor = Self {
            rest: Scene::new(),
            entities: EntityMap::new(),
            touching: BTreeSet::new(),
            sensing: BTreeSet::new(),
        };
        for (i, entity) in scene.entities.drain(..).enumerate() {
            let id = entity.id.clone();
            if editor.entities.insert(id.key(), entity).is_some() {
                return Err(PhysicsError::repeated(&id).within_item("entities", i));
            }
        }
        editor.touching.extend(scene.touching.drain(..).map(|pair| ordered(&pair)));
        editor.sensing.extend(scene.sensing.drain(..));
        editor.rest = scene;
        Ok(editor)
    }

    pub fn tick(&self) -> u64 {
        self.rest.tick
    }

    /// The entities that these changes make or alter, not yet checked.
    pub fn patched(&self, changes: &SceneChanges, motions: &[(u64, MotionPatch)]) -> Result<EntityMap> {
        let mut removed = BTreeSet::new();
        removed.extend(changes.remove.iter().map(Id::key));
        let kept = |key: u64| self.entities.get(&key).filter(|_| !removed.contains(&key));
        let mut patched = EntityMap::new();
        for (i, patch) in changes.set.iter().enumerate() {
            let (key, new) = (patch.id.key(), Entity::new(&patch.id));
            let current = patched.get(&key).or_else(|| kept(key)).unwrap_or(&new);
            patched.insert(key, patch.apply(current).map_err(|e| e.within_item("set", i))?);
        }
        for &(key, motion) in motions {
            let unknown = || {
                let detail = format!("these changes move entity {}, which the scene lacks", Id::from(key));
                PhysicsError::invalid("", detail + "; are they another room's?")
            };
            patched.insert(key, motion.apply(kept(key).ok_or_else(unknown)?)?);
        }
        Ok(patched)
    }

    /// Moves on to the tick of `changes`, given what [`Self::patched`] made of them.
    pub fn advance(&mut self, changes: &SceneChanges, patched: EntityMap) {
        changes.remove.iter().for_each(|id| drop(self.entities.remove(&id.key())));
        self.entities.extend(patched);
        changes.remove_touching.iter().for_each(|pair| _ = self.touching.remove(&ordered(pair)));
        self.touching.extend(changes.add_touching.iter().map(ordered));
        changes.remove_sensing.iter().for_each(|pair| _ = self.sensing.remove(pair));
        self.sensing.extend(changes.add_sensing.iter().cloned());

        let rest = &mut self.rest;
        (rest.tick, rest.epoch_index) = (changes.tick, changes.epoch_index.unwrap_or(rest.epoch_index));
        changes.config.iter().for_each(|config| rest.config.clone_from(config));
        changes.layers.iter().for_each(|layers| rest.layers.clone_from(layers));
    }

    pub fn into_scene(self) -> Scene {
        // An entity that was replaced may have gained or lost its name.
        let spelt = |id: Id| self.entities.get(&id.key()).map_or(id, |entity| entity.id.clone());
        let [touching, sensing] =
            [self.touching, self.sensing].map(|pairs| pairs.into_iter().map(|(a, b)| (spelt(a), spelt(b))).collect());
        Scene {
            version: SCENE_VERSION,
            entities: self.entities.into_values().collect(),
            touching,
            sensing,
            ..self.rest
        }
    }
}
