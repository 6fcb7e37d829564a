//! Config, removals and patches, applied to the table.

use std::sync::Arc;

use crate::backend::Registry;
use crate::base::limits::{MAX_ENTITIES, MAX_RIGID_LAYERS, MAX_SAFE_INTEGER};
use crate::base::{Arrange, Id, PhysicsError, Result, check};
use crate::character::CollisionSnapshot;
use crate::kernel::output::{Correction, CorrectionCode};
use crate::kernel::state::{Epoch, Record, RoomState, Table, Teleports};
use crate::scene::{BodyType, Component, Config, ConfigPatch, Entity, EntityPatch, Field};

/// Merges a patch into the config, and tells whether that restarts the epoch.
pub(crate) fn configure(room: &mut RoomState, patch: &ConfigPatch, registry: &Registry) -> Result<bool> {
    let mut config = Config::merge(Some(&room.config), patch).map_err(PhysicsError::missing)?;
    config.check().map_err(|e| e.within("config"))?;
    registry.find(&config.backend.backend_id)?;
    let key = config.epoch_key();
    let restarts = key != room.epoch.key;
    if restarts {
        room.epoch = Arc::new(Epoch { key, index: (room.epoch.index + 1).min(MAX_SAFE_INTEGER) });
    }
    room.config = Arc::new(config);
    Ok(restarts)
}

pub(crate) fn remove(table: &mut Table, ids: &[Id]) -> Result<()> {
    check::count(ids.len(), MAX_ENTITIES, "removals", "remove")?;
    for (i, id) in ids.iter().enumerate() {
        let known = table.current(id.key());
        (id.check("").and(known.map_or(Ok(()), |record| id.check_same(record.id(), ""))))
            .map_err(|e| e.within_item("remove", i))?;
        if known.is_some() {
            let (change, record) = table.edit(id.key());
            (change.replaced, *record) = (true, None);
        }
    }
    Ok(())
}

/// The checked entities that `patches` make.
pub(crate) fn merge(table: &Table, patches: &[EntityPatch], corrections: &mut Vec<Correction>) -> Result<Vec<Entity>> {
    check::count(patches.len(), MAX_ENTITIES, "patches", "set")?;
    refuse_repeats(patches.iter().map(|patch| &patch.id), "set")?;
    let mut entities = Vec::with_capacity(patches.len());
    for (i, patch) in patches.iter().enumerate() {
        let current = table.current(patch.id.key()).map(Record::entity);
        if current.is_none() && !patch.create {
            patch.id.check("id").map_err(|e| e.within_item("set", i))?;
            corrections
                .push(CorrectionCode::EntityMissing.about(&patch.id, "it does not exist, so its patch is dropped"));
            continue;
        }
        let current = current.unwrap_or_else(|| Entity::new(&patch.id));
        entities.push(merge_one(&current, patch).map_err(|e| e.within_item("set", i))?);
    }
    Ok(entities)
}

fn merge_one(current: &Entity, patch: &EntityPatch) -> Result<Entity> {
    let mut entity = patch.apply(current)?;
    // The rest rotation that the kernel recorded is meaningless for another pair of bodies or another type of joint.
    if let (Some(old), Some(new), Field::Set(joint)) = (&current.joint, &mut entity.joint, &patch.joint)
        && joint.rest_rotation.is_keep()
        && (old.joint_type, old.bodies(&current.id)) != (new.joint_type, new.bodies(&current.id))
    {
        new.rest_rotation = None;
    }
    entity.check().map(|()| entity).map_err(|error| blame_additions(error, current, patch))
}

/// A set is checked as a whole. If it is sound without what the patch adds, the fault is in the field that adds.
#[cold]
fn blame_additions(error: PhysicsError, current: &Entity, patch: &EntityPatch) -> PhysicsError {
    let path = match error.path() {
        "instanceSet.cells" => "instanceSet.addCells",
        "instanceSet.instances" => "instanceSet.addInstances",
        _ => return error,
    };
    let mut without = patch.clone();
    let Field::Set(set) = &mut without.instance_set else { return error };
    let adds = !(std::mem::take(&mut set.add_cells).is_empty() && std::mem::take(&mut set.add_instances).is_empty());
    if adds && without.apply(current).and_then(|mut entity| entity.check()).is_ok() {
        return PhysicsError::new(error.code(), path, error.detail());
    }
    error
}

pub(crate) fn refuse_repeats<'a>(ids: impl ExactSizeIterator<Item = &'a Id>, list: &str) -> Result<()> {
    if ids.len() < 2 {
        return Ok(());
    }
    let mut ids: Vec<_> = ids.zip(0..).collect();
    ids.arrange();
    match ids.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        Some(&[_, (id, index)]) => Err(PhysicsError::repeated(id).within_item(list, index)),
        _ => Ok(()),
    }
}

/// Puts checked entities into the table.
pub(crate) fn stage(
    table: &mut Table,
    room: &RoomState,
    entities: Vec<Entity>,
    teleports: &mut Teleports,
    corrections: &mut Vec<Correction>,
) -> Result<()> {
    for entity in entities {
        let (change, record) = table.edit(entity.id.key());
        warn(&entity, record.as_ref().map(Record::entity).as_ref(), room, corrections);
        let new = Record::new(entity, record.as_ref(), &room.layers)?;
        let travels =
            record.is_some() && new.def.body_type() == Some(BodyType::Kinematic) && new.def.character.is_none();
        if !travels {
            teleports.add(change, new.pose(), false);
        }
        *record = Some(new);
    }
    Ok(())
}

/// Adds a correction for each part of the entity that a lane will ignore, unless it was already ignored before.
fn warn(entity: &Entity, before: Option<&Entity>, room: &RoomState, corrections: &mut Vec<Correction>) {
    let newly = |holds: &dyn Fn(&Entity) -> bool| holds(entity) && !before.is_some_and(holds);
    let mut correct = |code: CorrectionCode, what: &str| corrections.push(code.about(&entity.id, what));
    if newly(&Entity::skips_geometry) {
        let what = "a mesh, a heightfield or an instance set needs a static body, so this one is skipped; \
            a mesh with moving: true may have a kinematic one";
        correct(CorrectionCode::MeshColliderRequiresStaticBody, what);
    }
    let has_only_capsules = room.counts.capsules > 0 && room.counts.capsules == room.counts.characters;
    if !has_only_capsules && newly(&CollisionSnapshot::ignores_rotation) {
        let what = "box characters sweep this box without its rotation; set characterShape to \"exact\" to keep it";
        correct(CorrectionCode::BoxRotationIgnored, what);
    }
    let dropped = room.layers.dropped(entity.collider.as_ref());
    if !dropped.is_empty() && dropped != room.layers.dropped(before.and_then(|before| before.collider.as_ref())) {
        let what = format!("the rigid lane's {MAX_RIGID_LAYERS} layers are taken, so it drops {dropped:?}");
        correct(CorrectionCode::CollisionLayerBudgetExceeded, &what);
    }
}
