//! Deriving a character's parameters, and what a step asks of them.

use super::sweep::Figure;
use crate::base::limits::{MAX_CHARACTER_SIZE, MIN_SIZE};
use crate::base::{PhysicsError, Result, Vec3, check, lesser};
pub use crate::scene::MovementParams;
use crate::scene::{Entity, MovementShape};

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

    /// For the calls that take a bare `CharacterState`, which would lose the rest of such a character's state.
    pub(super) fn check_needs_no_player_state(&self) -> Result<()> {
        let path = match (self.crouch_half_height, self.coyote_seconds) {
            (None, None) => return Ok(()),
            (Some(_), _) => "params.crouchHalfHeight",
            (None, Some(_)) => "params.coyoteSeconds",
        };
        Err(PhysicsError::invalid(path, "this needs the call that takes a player state, which has room for it"))
    }

    /// What the controller sweeps. A crouch never makes it taller.
    #[inline]
    pub(crate) fn figure(&self, crouched: bool) -> Figure {
        let most = if crouched { self.crouch_half_height.unwrap_or(f64::INFINITY) } else { f64::INFINITY };
        let half_height = lesser(most, self.half_height);
        Figure {
            half: Vec3::new(self.radius, self.radius + half_height, self.radius),
            is_capsule: self.shape == Some(MovementShape::Capsule),
        }
    }

    /// Whether `other` is in this character's way.
    pub(crate) fn is_blocked_by(&self, other: &Self) -> bool {
        (self.blocked_by_characters || self.mass.and(other.mass).is_some()) && self.meets(other)
    }

    /// Whether the layers of two characters let them meet.
    fn meets(&self, other: &Self) -> bool {
        self.meets_layers(&other.layers, &other.collides_with)
    }

    #[inline]
    pub(crate) fn meets_layers(&self, layers: &[String], collides_with: &[String]) -> bool {
        let share = |a: &[String], b: &[String]| a.is_empty() || b.is_empty() || a.iter().any(|name| b.contains(name));
        share(&self.layers, collides_with) && share(layers, &self.collides_with)
    }
}
