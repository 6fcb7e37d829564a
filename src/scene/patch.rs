//! Changes to one entity.

use serde::Serialize;

use super::component::{Component, Field, setter};
use super::components::{
    CharacterMovement, CharacterMovementPatch, Collider, ColliderPatch, InstanceSet, InstanceSetPatch, Joint,
    JointPatch, RigidBody, RigidBodyPatch, SKIPS_JOINTS, read_joint,
};
#[cfg(feature = "rapier")]
use super::components::{Vehicle, VehiclePatch};
use super::entity::Entity;
use super::transform::{Transform, TransformPatch};
use crate::base::{Id, Quat, Result, Vec3};
use crate::wire::fields;

/// Creates an entity, or merges one level into each of its components. An [`Entity`] converts into the patch that
/// sets all of it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct EntityPatch {
    /// The entity to change.
    pub id: Id,
    /// Whether a missing entity is created. When false, a missing one is a correction.
    #[serde(default, skip_serializing_if = "Clone::clone")]
    #[cfg_attr(test, schemars(extend("default" = true)))]
    pub create: bool,
    /// Moves a kinematic body over the tick, and teleports any other.
    #[serde(default, skip_serializing_if = "Field::is_keep")]
    pub transform: Field<TransformPatch>,
    /// Its body in the rigid lane.
    #[serde(default, skip_serializing_if = "Field::is_keep")]
    pub rigid_body: Field<RigidBodyPatch>,
    /// Its geometry and material.
    #[serde(default, skip_serializing_if = "Field::is_keep")]
    pub collider: Field<ColliderPatch>,
    /// Its instance set, or some cells of its grid.
    #[serde(default, skip_serializing_if = "Field::is_keep")]
    pub instance_set: Field<InstanceSetPatch>,
    /// Its joint.
    #[serde(default, skip_serializing_if = "Field::is_keep")]
    pub joint: Field<JointPatch>,
    /// Its velocity as a mover.
    #[serde(default, skip_serializing_if = "Field::is_keep")]
    pub velocity: Field<Vec3>,
    /// Its tuning as a character.
    #[serde(default, skip_serializing_if = "Field::is_keep")]
    pub character_movement: Field<CharacterMovementPatch>,
    /// Its wheels.
    #[cfg(feature = "rapier")]
    #[serde(default, skip_serializing_if = "Field::is_keep")]
    pub vehicle: Field<VehiclePatch>,
    #[cfg(not(feature = "rapier"))]
    #[serde(skip)]
    vehicle: serde::de::IgnoredAny,
}

fields! {
    EntityPatch: "an entity" = Self::new(0);
    required {
        id "id",
    }
    optional {
        create "create",
        transform "transform",
        rigid_body "rigidBody",
        collider "collider",
        instance_set "instanceSet",
        joint "joint" by read_joint,
        velocity "velocity",
        character_movement "characterMovement",
        vehicle "vehicle",
    }
}

impl EntityPatch {
    /// A patch that changes nothing.
    pub fn new(id: impl Into<Id>) -> Self {
        Self {
            id: id.into(),
            create: true,
            transform: Field::Keep,
            rigid_body: Field::Keep,
            collider: Field::Keep,
            instance_set: Field::Keep,
            joint: Field::Keep,
            velocity: Field::Keep,
            character_movement: Field::Keep,
            vehicle: Default::default(),
        }
    }

    /// Where its centre is.
    #[must_use]
    pub fn position(self, position: impl Into<Vec3>) -> Self {
        let transform = self.transform.over(None).unwrap_or_default();
        self.transform(transform.position(position))
    }

    /// How it is turned.
    #[must_use]
    pub fn rotation(self, rotation: impl Into<Quat>) -> Self {
        let transform = self.transform.over(None).unwrap_or_default();
        self.transform(transform.rotation(rotation))
    }

    setter!(#[doc = "Whether a missing entity is created."] create: bool => std::convert::identity);
    setter!(#[doc = "Where it is."] transform: TransformPatch => Field::Set);
    setter!(#[doc = "Its body in the rigid lane."] rigid_body: RigidBodyPatch => Field::Set);
    setter!(#[doc = "Its geometry and material."] collider: ColliderPatch => Field::Set);
    setter!(#[doc = "Its instance set, or some cells of its grid."] instance_set: InstanceSetPatch => Field::Set);
    setter!(#[doc = "Its joint."] joint: JointPatch => Field::Set);
    setter!(#[doc = "Its velocity as a mover."] velocity: Vec3 => Field::Set);
    setter!(#[doc = "Its tuning as a character."] character_movement: CharacterMovementPatch => Field::Set);
    #[cfg(feature = "rapier")]
    setter!(#[doc = "Its wheels."] vehicle: VehiclePatch => Field::Set);

    /// The entity that this patch makes of `current`, not yet checked.
    pub(crate) fn apply(&self, current: &Entity) -> Result<Entity> {
        self.id.check_same(&current.id, "id")?;
        if let Field::Set(patch) = &self.instance_set {
            patch.check(current.instance_set.as_ref()).map_err(|e| e.within("instanceSet"))?;
        }
        let movement = current.character_movement.as_ref();
        Ok(Entity {
            id: current.id.clone(),
            transform: Transform::patched(Some(&current.transform), &self.transform, "transform")?.unwrap_or_default(),
            rigid_body: RigidBody::patched(current.rigid_body.as_ref(), &self.rigid_body, "rigidBody")?,
            collider: Collider::patched(current.collider.as_ref(), &self.collider, "collider")?,
            instance_set: InstanceSet::patched(current.instance_set.as_ref(), &self.instance_set, "instanceSet")?,
            joint: if SKIPS_JOINTS { None } else { Joint::patched(current.joint.as_ref(), &self.joint, "joint")? },
            velocity: self.velocity.over(current.velocity.as_ref()),
            character_movement: CharacterMovement::patched(movement, &self.character_movement, "characterMovement")?,
            #[cfg(feature = "rapier")]
            vehicle: Vehicle::patched(current.vehicle.as_ref(), &self.vehicle, "vehicle")?,
            #[cfg(not(feature = "rapier"))]
            vehicle: self.vehicle,
            checked_instances: current.checked_instances.clone(),
            mirrored_cells: current.mirrored_cells.clone(),
        })
    }

    /// The smallest patch that turns `old` into `new`.
    pub(crate) fn between(old: &Entity, new: &Entity) -> Self {
        Self {
            transform: Component::between(Some(&old.transform), Some(&new.transform)),
            rigid_body: Component::between(old.rigid_body.as_ref(), new.rigid_body.as_ref()),
            collider: Component::between(old.collider.as_ref(), new.collider.as_ref()),
            instance_set: Component::between(old.instance_set.as_ref(), new.instance_set.as_ref()),
            joint: Component::between(old.joint.as_ref(), new.joint.as_ref()),
            velocity: Field::between(old.velocity.as_ref(), new.velocity.as_ref()),
            character_movement: Component::between(old.character_movement.as_ref(), new.character_movement.as_ref()),
            #[cfg(feature = "rapier")]
            vehicle: Component::between(old.vehicle.as_ref(), new.vehicle.as_ref()),
            ..Self::new(&new.id)
        }
    }
}

impl From<Entity> for EntityPatch {
    fn from(entity: Entity) -> Self {
        Self {
            transform: Field::Set(entity.transform.into()),
            rigid_body: entity.rigid_body.map(Into::into).into(),
            collider: entity.collider.map(Into::into).into(),
            instance_set: entity.instance_set.map(Into::into).into(),
            joint: entity.joint.map(Into::into).into(),
            velocity: entity.velocity.into(),
            character_movement: entity.character_movement.map(Into::into).into(),
            #[cfg(feature = "rapier")]
            vehicle: entity.vehicle.map(Into::into).into(),
            ..Self::new(entity.id)
        }
    }
}
