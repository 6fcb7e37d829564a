//! The change to an entity that did nothing but move. Nearly all of a tick's changes are of this kind.

use super::entity::Entity;
use crate::base::{PhysicsError, Quat, Result, Vec3};

/// The new value of each field that changed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct MotionPatch {
    pub position: Option<Vec3>,
    pub rotation: Option<Quat>,
    pub linear_velocity: Option<Vec3>,
    pub angular_velocity: Option<Vec3>,
    pub velocity: Option<Vec3>,
    pub on_floor: Option<bool>,
    pub last_sequence: Option<u64>,
    pub air_seconds: Option<f64>,
}

impl MotionPatch {
    /// The entity that this patch makes of `current`, not yet checked.
    pub fn apply(&self, current: &Entity) -> Result<Entity> {
        let lacks =
            |component| PhysicsError::invalid("", format!("entity {} has no {component} to change", current.id));
        let mut entity = current.clone();
        let transform = &mut entity.transform;
        transform.position = self.position.unwrap_or(transform.position);
        transform.rotation = self.rotation.unwrap_or(transform.rotation);
        entity.velocity = self.velocity.or(entity.velocity);
        if self.linear_velocity.or(self.angular_velocity).is_some() {
            let body = entity.rigid_body.as_mut().ok_or_else(|| lacks("rigidBody"))?;
            body.linear_velocity = self.linear_velocity.unwrap_or(body.linear_velocity);
            body.angular_velocity = self.angular_velocity.unwrap_or(body.angular_velocity);
        }
        if self.on_floor.is_some() || self.last_sequence.is_some() || self.air_seconds.is_some() {
            let movement = entity.character_movement.as_mut().ok_or_else(|| lacks("characterMovement"))?;
            movement.on_floor = self.on_floor.unwrap_or(movement.on_floor);
            movement.last_sequence = self.last_sequence.or(movement.last_sequence);
            movement.air_seconds = self.air_seconds.or(movement.air_seconds).filter(|seconds| *seconds != 0.0);
        }
        Ok(entity)
    }
}
