//! Entities. One struct is both a whole entity and a patch to one.

use std::ffi::c_char;

use super::arena::Arena;
use super::boundary::{export, invalid};
use super::components::{twinstep_character_movement, twinstep_collider, twinstep_rigid_body};
use super::convert::{Lift, Lower, Whole, given, lift};
use super::field::twinstep_field;
use super::instances::twinstep_instance_set;
use super::joints::twinstep_joint;
use super::pointers::{Limit, Out, init, name, prefixed};
use super::status::twinstep_status;
use super::values::{twinstep_bool, twinstep_hash, twinstep_id, twinstep_quat, twinstep_vec3};
use super::vehicles::twinstep_vehicle;
use crate::limits::MAX_ENTITIES;
use crate::{Entity, EntityPatch, Field, Id, Result, TransformPatch};

pub(super) const ENTITIES: Limit = Limit(MAX_ENTITIES, "entities");

/// One thing in a room or, in a tick's input, changes to it. One that was read back sets or resets every field.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_entity {
    pub struct_size: usize,
    /// May be left 0 when there is a name.
    pub id: twinstep_id,
    /// The string that the id is made from, or NULL. The kernel keeps the one that the entity is created with.
    pub name: *const c_char,
    /// In a patch: whether a missing entity is created, as by default, or is a correction.
    pub create: twinstep_field<twinstep_bool>,
    /// The centre of the shape. This and the next two are `transform` in JSON and in error paths.
    pub position: twinstep_field<twinstep_vec3>,
    pub rotation: twinstep_field<twinstep_quat>,
    pub scale: twinstep_field<twinstep_vec3>,
    pub rigid_body: twinstep_field<*const twinstep_rigid_body>,
    pub collider: twinstep_field<*const twinstep_collider>,
    pub instance_set: twinstep_field<*const twinstep_instance_set>,
    pub joint: twinstep_field<*const twinstep_joint>,
    /// The velocity of a character or a host-moved entity.
    pub velocity: twinstep_field<twinstep_vec3>,
    pub character_movement: twinstep_field<*const twinstep_character_movement>,
    pub vehicle: twinstep_field<*const twinstep_vehicle>,
}
prefixed!(twinstep_entity, grew at vehicle);

impl twinstep_entity {
    unsafe fn named_id(&self) -> Result<Id> {
        if self.name.is_null() {
            return Ok(self.id.into());
        }
        let id = Id::from(unsafe { name(self.name, "name") }?);
        if self.id == 0 || self.id == id.key() {
            return Ok(id);
        }
        Err(invalid("id", format!("expected 0 or {}, the id of the name {id}, got {}", id.key(), self.id)))
    }
}

impl Lift<EntityPatch> for twinstep_entity {
    unsafe fn lift(self) -> Result<EntityPatch> {
        unsafe {
            let mut patch = EntityPatch::new(self.named_id()?);
            patch.create = lift::<Option<bool>>(self.create, "create")?.unwrap_or(patch.create);
            let mut transform = TransformPatch::new();
            transform.position = lift(self.position, "transform.position")?;
            transform.rotation = lift(self.rotation, "transform.rotation")?;
            transform.scale = lift(self.scale, "transform.scale")?;
            if transform != TransformPatch::new() {
                patch.transform = Field::Set(transform);
            }
            patch.rigid_body = lift(self.rigid_body, "rigidBody")?;
            patch.collider = lift(self.collider, "collider")?;
            patch.instance_set = lift(self.instance_set, "instanceSet")?;
            patch.joint = lift(self.joint, "joint")?;
            patch.velocity = lift(self.velocity, "velocity")?;
            patch.character_movement = lift(self.character_movement, "characterMovement")?;
            patch.vehicle = lift(self.vehicle, "vehicle")?;
            Ok(patch)
        }
    }
}

impl Lift<Entity> for twinstep_entity {
    unsafe fn lift(self) -> Result<Entity> {
        fn component<P: Whole>(patch: Field<P>, path: &str) -> Result<Option<P::Value>> {
            given(patch).map(P::whole).transpose().map_err(|e| e.within(path))
        }
        let patch: EntityPatch = unsafe { self.lift() }?;
        let (mut entity, moved) = (Entity::new(patch.id), given(patch.transform).unwrap_or_default());
        let transform = &mut entity.transform;
        transform.position = given(moved.position).unwrap_or(transform.position);
        transform.rotation = given(moved.rotation).unwrap_or(transform.rotation);
        transform.scale = given(moved.scale).unwrap_or(transform.scale);
        entity.rigid_body = component(patch.rigid_body, "rigidBody")?;
        entity.collider = component(patch.collider, "collider")?;
        entity.instance_set = component(patch.instance_set, "instanceSet")?;
        entity.joint = component(patch.joint, "joint")?;
        entity.velocity = given(patch.velocity);
        entity.character_movement = component(patch.character_movement, "characterMovement")?;
        entity.vehicle = component(patch.vehicle, "vehicle")?;
        Ok(entity)
    }
}

impl Lower<Entity> for twinstep_entity {
    fn lower(entity: &Entity, arena: &mut Arena) -> Result<Self> {
        let patch = EntityPatch::from(entity.clone());
        Ok(Self {
            struct_size: 0,
            id: entity.id.key(),
            // The id stands in for a name that a C string cannot hold.
            name: entity.id.name().and_then(|name| arena.name(name).ok()).unwrap_or_default(),
            create: None.into(),
            position: Some(entity.transform.position.into()).into(),
            rotation: Some(entity.transform.rotation.into()).into(),
            scale: Some(entity.transform.scale.into()).into(),
            rigid_body: Lower::lower(&patch.rigid_body, arena)?,
            collider: Lower::lower(&patch.collider, arena).map_err(|e| e.within("collider"))?,
            instance_set: Lower::lower(&patch.instance_set, arena)?,
            joint: Lower::lower(&patch.joint, arena)?,
            velocity: Lower::lower(&patch.velocity, arena)?,
            character_movement: Lower::lower(&patch.character_movement, arena)?,
            vehicle: Lower::lower(&patch.vehicle, arena)?,
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_entity_init(entity: *mut twinstep_entity, size: usize) -> twinstep_status {
    unsafe { init(entity, size) }
}

/// A hash that changes exactly when the kernel recreates the entity's body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_entity_body_fingerprint(
    entity: *const twinstep_entity,
    fingerprint: *mut twinstep_hash,
) -> twinstep_status {
    export(|| unsafe {
        let hex = lift::<Entity>(entity, "entity")?.body_fingerprint()?;
        Out::new(fingerprint, "fingerprint")?.put(hex.as_str().into())
    })
}

/// Whether the character controller steps the entity. Server and client both decide by this alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_entity_owns_kcc_governance(
    entity: *const twinstep_entity,
    governed: *mut twinstep_bool,
) -> twinstep_status {
    export(|| unsafe {
        Out::new(governed, "governed")?.put(lift::<Entity>(entity, "entity")?.owns_kcc_governance().into())
    })
}
