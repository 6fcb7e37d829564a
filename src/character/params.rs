//! Deriving a character's parameters, and what a step asks of them.

use crate::base::limits::{MAX_CHARACTER_SIZE, MIN_SIZE};
use crate::base::{Result, Vec3, check};
use crate::scene::Entity;
pub use crate::scene::MovementParams;

/// An entity's parameters, from its `characterMovement` and its collider. Server and client both derive them so.
///
/// # Errors
/// When the entity is invalid, or too large to be a character.
pub fn derive_movement_params(entity: &Entity) -> Result<MovementParams> {
    let mut entity = entity.clone();
    entity.check()?;
    let movement = entity.character_movement.clone().unwrap_or_default();
    let mut params = MovementParams::tuned(&movement, entity.character_size());
    if let Some(collider) = &entity.collider {
        (params.layers, params.collides_with) = (collider.layers.clone(), collider.meets().to_vec());
    }
    params.check().map_err(|e| e.within("characterMovement"))?;
    Ok(params)
}

impl MovementParams {
    /// Errors have paths from the parameters.
    #[inline]
    pub(super) fn check(&self) -> Result<()> {
        self.check_tuning()?;
        check::range(&mut { self.radius }, MIN_SIZE, MAX_CHARACTER_SIZE, "radius")?;
        check::range(&mut { self.half_height }, 0.0, MAX_CHARACTER_SIZE, "halfHeight")?;
        if self.layers.is_empty() && self.collides_with.is_empty() {
            return Ok(());
        }
        check::layers(&self.layers, "layers").and(check::layers(&self.collides_with, "collidesWith"))
    }

    /// The box that stands in for the capsule.
    #[inline]
    pub(crate) fn half_extents(&self) -> Vec3 {
        Vec3::new(self.radius, self.radius + self.half_height, self.radius)
    }

    /// Whether the layers of two characters let them meet.
    pub(crate) fn meets(&self, other: &Self) -> bool {
        self.meets_layers(&other.layers, &other.collides_with)
    }

    #[inline]
    pub(super) fn meets_layers(&self, layers: &[String], collides_with: &[String]) -> bool {
        let share = |a: &[String], b: &[String]| a.is_empty() || b.is_empty() || a.iter().any(|name| b.contains(name));
        share(&self.layers, collides_with) && share(layers, &self.collides_with)
    }
}
