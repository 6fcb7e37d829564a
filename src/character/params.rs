//! A character's tuning, size and layers, all filled in.

use serde::Serialize;

use crate::base::limits::{MAX_ACCELERATION, MAX_CHARACTER_SIZE, MAX_LAUNCH_SPEED, MIN_SIZE};
use crate::base::{Result, Vec3, check};
use crate::scene::{CharacterMovement, DEFAULT_HALF_HEIGHT, DEFAULT_RADIUS, Entity};
use crate::wire::fields;

/// Everything that a step reads about its character. [`CharacterMovement`] explains each field; the default is that
/// of an entity with no components.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct MovementParams {
    /// The walking speed, in metres a second.
    pub max_speed: f64,
    /// How fast the walking speed is approached, in metres a second squared.
    pub acceleration: f64,
    /// Downwards, in metres a second squared.
    pub gravity: f64,
    /// The upward speed at take-off, in metres a second.
    pub jump_speed: f64,
    /// Half the character's width.
    pub radius: f64,
    /// Half its height, less the radius.
    pub half_height: f64,
    /// The steepest slope that counts as floor.
    pub max_slope_degrees: f64,
    /// How far down a resting or falling character looks for its floor.
    pub floor_probe_distance: f64,
    /// The tallest step that it walks up.
    pub step_height: f64,
    /// Makes a slope past the limit a wall.
    pub block_steep_slopes: bool,
    /// Keeps it grounded down slopes and stairs, and over crests.
    pub stick_to_ground: bool,
    /// Makes no input in the air no stop.
    pub keep_air_momentum: bool,
    /// Lets moving solids carry and push it.
    pub ride_platforms: bool,
    /// Lets other characters block it. Only a kernel reads this.
    pub blocked_by_characters: bool,
    /// Whether it takes an empty step in a tick without input. Only a kernel reads this.
    pub step_without_intent: bool,
    /// The layers that it is on. An empty list means all.
    pub layers: Vec<String>,
    /// The layers that it meets. An empty list means all.
    pub collides_with: Vec<String>,
}

fields! {
    MovementParams: "movement parameters" = Self::default();
    required {
        max_speed "maxSpeed",
        acceleration "acceleration",
        gravity "gravity",
        jump_speed "jumpSpeed",
        radius "radius",
        half_height "halfHeight",
        max_slope_degrees "maxSlopeDegrees",
        floor_probe_distance "floorProbeDistance",
        step_height "stepHeight",
        block_steep_slopes "blockSteepSlopes",
        stick_to_ground "stickToGround",
        keep_air_momentum "keepAirMomentum",
        ride_platforms "ridePlatforms",
        blocked_by_characters "blockedByCharacters",
        step_without_intent "stepWithoutIntent",
        layers "layers",
        collides_with "collidesWith",
    }
    optional {}
}

/// An entity's parameters, from its `characterMovement` and its collider. Server and client both derive them so.
///
/// # Errors
/// When the entity is invalid, or too large to be a character.
pub fn derive_movement_params(entity: &Entity) -> Result<MovementParams> {
    let mut entity = entity.clone();
    entity.check()?;
    let mut params = MovementParams::tuned(&entity.character_movement.clone().unwrap_or_default());
    (params.radius, params.half_height) = entity.character_size();
    if let Some(collider) = &entity.collider {
        (params.layers, params.collides_with) = (collider.layers.clone(), collider.meets().to_vec());
    }
    params.check().map_err(|e| e.within("characterMovement"))?;
    Ok(params)
}

impl Default for MovementParams {
    fn default() -> Self {
        Self::tuned(&CharacterMovement::new())
    }
}

impl MovementParams {
    fn tuned(movement: &CharacterMovement) -> Self {
        Self {
            max_speed: movement.max_speed,
            acceleration: movement.acceleration,
            gravity: movement.gravity,
            jump_speed: movement.jump_speed,
            radius: DEFAULT_RADIUS,
            half_height: DEFAULT_HALF_HEIGHT,
            max_slope_degrees: movement.max_slope_degrees,
            floor_probe_distance: movement.floor_probe_distance,
            step_height: movement.step_height,
            block_steep_slopes: movement.block_steep_slopes,
            stick_to_ground: movement.stick_to_ground,
            keep_air_momentum: movement.keep_air_momentum,
            ride_platforms: movement.ride_platforms,
            blocked_by_characters: movement.blocked_by_characters,
            step_without_intent: movement.step_without_intent,
            layers: Vec::new(),
            collides_with: Vec::new(),
        }
    }

    /// Errors have paths from the parameters.
    #[inline]
    pub(super) fn check(&self) -> Result<()> {
        let range = |mut value: f64, min, max, path| check::range(&mut value, min, max, path);
        range(self.max_speed, 0.0, MAX_LAUNCH_SPEED, "maxSpeed")?;
        range(self.acceleration, 0.0, MAX_ACCELERATION, "acceleration")?;
        range(self.gravity, 0.0, MAX_ACCELERATION, "gravity")?;
        range(self.jump_speed, 0.0, MAX_LAUNCH_SPEED, "jumpSpeed")?;
        range(self.radius, MIN_SIZE, MAX_CHARACTER_SIZE, "radius")?;
        range(self.half_height, 0.0, MAX_CHARACTER_SIZE, "halfHeight")?;
        range(self.max_slope_degrees, 0.0, 90.0, "maxSlopeDegrees")?;
        range(self.floor_probe_distance, 0.0, MAX_CHARACTER_SIZE, "floorProbeDistance")?;
        range(self.step_height, 0.0, MAX_CHARACTER_SIZE, "stepHeight")?;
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
