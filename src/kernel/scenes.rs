//! From a scene to a kernel, and back.

use std::sync::Arc;

use super::faults;
use super::room::Kernel;
use super::state::{
    Counts, Epoch, Index, Layers, Pair, PairChange, Record, Relation, RoomState, Table, Teleports, Touching, pair,
};
use super::tick::{edits, joints, layers, rigid, snapshot};
use crate::backend::Registry;
use crate::base::limits::MAX_ENTITIES;
use crate::base::{Arrange, Id, Result, check};
use crate::scene::{SCENE_VERSION, Scene, check_version};

impl Kernel {
    /// A room that starts from `scene`. What it has to correct in the scene, it reports with the first tick.
    pub fn new(scene: Scene) -> Result<Self> {
        Self::with_registry(scene, Registry::default())
    }

    /// The same, with other backends installed. No part of the API.
    #[doc(hidden)]
    pub fn with_registry(scene: Scene, registry: Registry) -> Result<Self> {
        faults::contained("building the room", || Self::build(scene, registry))
    }

    fn build(scene: Scene, registry: Registry) -> Result<Self> {
        let Scene { version, mut config, tick, epoch_index, layers, mut entities, touching, sensing } = scene;
        check_version(version)?;
        config.check().map_err(|e| e.within("config"))?;
        registry.find(&config.backend.backend_id)?;
        check::safe_integer(tick, "tick").and(check::safe_integer(epoch_index, "epochIndex"))?;
        check::count(entities.len(), MAX_ENTITIES, "entities", "entities")?;
        for (i, entity) in entities.iter_mut().enumerate() {
            entity.check().map_err(|e| e.within_item("entities", i))?;
        }
        edits::refuse_repeats(entities.iter().map(|entity| &entity.id), "entities")?;
        let index_of = |id: &Id| entities.iter().position(|entity| entity.id == *id);
        let counts = Counts::default().admit(&Table::default(), &entities, &config, "entities", &index_of)?;
        entities.arrange_by_key(|entity| entity.id.key());

        let mut room = RoomState {
            tick,
            epoch: Arc::new(Epoch { key: config.epoch_key(), index: epoch_index }),
            config: Arc::new(config),
            layers: Layers::restore(layers)?,
            counts,
            geometry_bytes: 0,
            characters: Default::default(),
            vehicles: Default::default(),
            snapshot: Default::default(),
            solids_before: Vec::new(),
            recent_blows: Vec::new(),
        };
        let (mut table, mut teleports, mut corrections) = (Table::default(), Teleports::default(), Vec::new());
        layers::open(&mut room.layers, &entities);
        edits::stage(&mut table, &room, entities, &mut teleports, &mut corrections)?;
        room.follow(&table);
        faults::checkpoint("building", None);
        snapshot::advance(&mut room, &table, &teleports)?;
        let attachments = joints::Attachments::default();
        let all_joints = attachments.affected(&table, true);
        joints::settle(&mut table, &all_joints, &teleports, &room.layers, &mut corrections)?;
        table.for_each_changed(|_, record| rigid::warn_if_imprecise(None, record, &mut corrections));

        let mut kernel = Self {
            registry,
            committed: room,
            pending: None,
            is_committing: false,
            world: None,
            fallback: None,
            touching: restore_touching(&table, &touching, &sensing),
            attachments,
            actors: Default::default(),
            moving_kinematics: Vec::new(),
            opening_corrections: corrections,
            history: Default::default(),
            index: Index::of(&table),
            table,
            hasher: Default::default(),
            loaded_exactly: false,
            journals: Vec::new(),
            threads: Default::default(),
            scratch: Default::default(),
        };
        kernel.commit_table();
        Ok(kernel)
    }

    /// The committed state: all that a cold rebuild starts from.
    pub fn scene(&self) -> Scene {
        self.scene_of(&self.committed, false, &[])
    }

    /// The state that a commit would leave, or the committed one if no tick is pending.
    pub fn pending_scene(&self) -> Scene {
        self.scene_of(self.newest(), true, self.pending.as_ref().map_or(&[], |pending| &pending.pairs))
    }

    fn scene_of(&self, room: &RoomState, pending: bool, changes: &[PairChange]) -> Scene {
        let (mut touching, mut sensing) = (self.touching.pairs(), self.touching.sensing().clone());
        for change in changes {
            let pairs = if change.is_of_sensing() { &mut sensing } else { &mut touching };
            _ = if change.after.is_some() { pairs.insert(change.pair) } else { pairs.remove(&change.pair) };
        }
        Scene {
            version: SCENE_VERSION,
            config: (*room.config).clone(),
            tick: room.tick,
            epoch_index: room.epoch.index,
            layers: room.layers.names().to_vec(),
            entities: self.table.records(pending).into_iter().map(Record::entity).collect(),
            touching: touching.into_iter().filter_map(|pair| self.ids_of(pair, pending)).collect(),
            sensing: sensing.into_iter().filter_map(|pair| self.ids_of(pair, pending)).collect(),
        }
    }

    pub(super) fn ids_of(&self, pair: Pair, pending: bool) -> Option<(Id, Id)> {
        let [a, b] = pair.map(|key| if pending { self.table.current(key) } else { self.table.committed(key) });
        Some((a?.id().clone(), b?.id().clone()))
    }
}

/// Leaves out pairs that cannot touch, so that a host may delete entities from a scene without minding this list.
fn restore_touching(table: &Table, pairs: &[(Id, Id)], sensing: &[(Id, Id)]) -> Touching {
    let mut touching = Touching::default();
    for pair in pairs.iter().filter(|(a, b)| a != b).map(|(a, b)| pair(a.key(), b.key())) {
        if let (Some(a), Some(b), false) = (table.current(pair[0]), table.current(pair[1]), touching.contains(pair)) {
            touching.apply(PairChange { pair, before: None, after: Relation::between(&a.def, &b.def) });
        }
    }
    for pair in sensing.iter().filter(|(a, b)| a != b).map(|(a, b)| [a.key(), b.key()]) {
        if let [Some(a), Some(b)] = pair.map(|key| table.current(key))
            && Relation::can_sense(&a.def, &b.def)
            && !touching.sensing().contains(&pair)
        {
            touching.apply(PairChange { pair, before: None, after: Some(Relation::Sensing) });
        }
    }
    touching
}
