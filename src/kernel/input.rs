//! A tick's input, which is the only way to change a room.

use serde::{Deserialize, Serialize};

use super::control::Control;
use super::intent::CharacterIntent;
use crate::base::check::Shown;
use crate::base::limits::{MAX_FORCE, MAX_IMPULSE, MAX_LAUNCH_SPEED, MAX_TORQUE};
use crate::base::{ErrorCode, Id, PhysicsError, Quat, Result, Vec3, check};
use crate::scene::{ConfigPatch, EntityPatch, setter};
use crate::wire::null_as_default;

/// One tick's input. `config` counts first, then `remove`, `set` and `commands`. Platforms then carry their riders,
/// the `intents` step the characters, and the solver runs last, with the `controls`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a tick's input")]
#[non_exhaustive]
pub struct TickInput {
    /// Merges into the room's config. A change to a hashed field restarts the epoch.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub config: Option<ConfigPatch>,
    /// Entities to remove. One that is already gone is passed over; one that is also in `set` is replaced.
    #[serde(deserialize_with = "null_as_default", skip_serializing_if = "Vec::is_empty")]
    pub remove: Vec<Id>,
    /// Entities to create or change, each at most once.
    #[serde(deserialize_with = "null_as_default", skip_serializing_if = "Vec::is_empty")]
    pub set: Vec<EntityPatch>,
    /// Forces, impulses, launches and teleports. Those of one entity apply in the order given.
    #[serde(deserialize_with = "null_as_default", skip_serializing_if = "Vec::is_empty")]
    pub commands: Vec<Command>,
    /// Steps for governed characters. Those of one character apply in the order given.
    #[serde(deserialize_with = "null_as_default", skip_serializing_if = "Vec::is_empty")]
    pub intents: Vec<CharacterIntent>,
    /// How vehicles are driven in this tick. One without controls coasts; of several for one, the last counts.
    #[serde(deserialize_with = "null_as_default", skip_serializing_if = "Vec::is_empty")]
    pub controls: Vec<Control>,
}

impl TickInput {
    /// An input that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    setter!(#[doc = "Merges into the room's config."] config: ConfigPatch => Some);

    /// Adds an entity to remove.
    #[must_use]
    pub fn remove(mut self, id: impl Into<Id>) -> Self {
        self.remove.push(id.into());
        self
    }

    /// Adds an entity to create or change.
    #[must_use]
    pub fn set(mut self, patch: impl Into<EntityPatch>) -> Self {
        self.set.push(patch.into());
        self
    }

    /// Adds a command.
    #[must_use]
    pub fn command(mut self, command: Command) -> Self {
        self.commands.push(command);
        self
    }

    /// Adds a character's step.
    #[must_use]
    pub fn intent(mut self, intent: CharacterIntent) -> Self {
        self.intents.push(intent);
        self
    }

    /// Adds a vehicle's controls.
    #[must_use]
    pub fn control(mut self, control: Control) -> Self {
        self.controls.push(control);
        self
    }
}

/// Acts on one entity, with any of its fields together: teleport, reset, launch, then impulses and forces.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "a command")]
#[non_exhaustive]
pub struct Command {
    /// The entity to act on.
    pub entity: Id,
    /// Puts it somewhere else, without sweeping the way there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub teleport: Option<Teleport>,
    /// Zeroes its velocities, and this tick's forces so far.
    #[serde(default, deserialize_with = "null_as_default", skip_serializing_if = "std::ops::Not::not")]
    pub reset: bool,
    /// Sets its `velocity`, with an effect, if it has one; else its body's linear velocity. At most 1e3 long.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub launch: Option<Vec3>,
    /// In newton seconds. At most 1e5 long.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub impulse: Option<Vec3>,
    /// In newton metre seconds. At most 1e5 long.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub torque_impulse: Option<Vec3>,
    /// In newtons, for all substeps of this tick and no longer. At most 1e6 long.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub force: Option<Vec3>,
    /// In newton metres, for all substeps of this tick and no longer. At most 1e6 long.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub torque: Option<Vec3>,
    /// The world point at which this command's force and impulse act; the body's centre when absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub apply_at_point: Option<Vec3>,
}

/// Where a teleport puts its entity. What is absent stays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "{position, rotation}")]
#[non_exhaustive]
pub struct Teleport {
    /// The new centre.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<Vec3>,
    /// The new rotation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rotation: Option<Quat>,
}

impl Teleport {
    /// A teleport to where the entity already is.
    pub fn new() -> Self {
        Self::default()
    }

    setter!(#[doc = "The new centre."] position: Vec3 => Some);
    setter!(#[doc = "The new rotation."] rotation: Quat => Some);
}

impl Command {
    /// A command that does nothing yet.
    pub fn new(entity: impl Into<Id>) -> Self {
        Self {
            entity: entity.into(),
            teleport: None,
            reset: false,
            launch: None,
            impulse: None,
            torque_impulse: None,
            force: None,
            torque: None,
            apply_at_point: None,
        }
    }

    setter!(#[doc = "Puts it somewhere else."] teleport: Teleport => Some);
    setter!(#[doc = "Zeroes its velocities, and this tick's forces so far."] reset: bool => std::convert::identity);
    setter!(#[doc = "Sets its velocity."] launch: Vec3 => Some);
    setter!(#[doc = "In newton seconds."] impulse: Vec3 => Some);
    setter!(#[doc = "In newton metre seconds."] torque_impulse: Vec3 => Some);
    setter!(#[doc = "In newtons, throughout this tick."] force: Vec3 => Some);
    setter!(#[doc = "In newton metres, throughout this tick."] torque: Vec3 => Some);
    setter!(#[doc = "The world point at which the force and impulse act."] apply_at_point: Vec3 => Some);

    pub(crate) fn check(&self) -> Result<()> {
        self.entity.check("entity")?;
        let ceilings = [
            (self.force, MAX_FORCE, "force"),
            (self.impulse, MAX_IMPULSE, "impulse"),
            (self.torque, MAX_TORQUE, "torque"),
            (self.torque_impulse, MAX_IMPULSE, "torqueImpulse"),
            (self.launch, MAX_LAUNCH_SPEED, "launch"),
        ];
        for (vector, ceiling, path) in ceilings {
            let Some(mut vector) = vector else { continue };
            check::vector(&mut vector, f64::MAX, path)?;
            // A unit vector times the ceiling may round to just over it.
            if vector.length() > ceiling * (1.0 + 1e-12) {
                let length = vector.direction().map_or(0.0, |unit| unit.dot(vector));
                let detail = format!("a length of {} is over the ceiling of {}", Shown(length), Shown(ceiling));
                return Err(PhysicsError::new(ErrorCode::MagnitudeExceeded, path, detail));
            }
        }
        self.apply_at_point.map_or(Ok(()), |mut point| check::point(&mut point, "applyAtPoint"))?;
        let Teleport { position, rotation } = self.teleport.unwrap_or_default();
        position.map_or(Ok(()), |mut position| check::point(&mut position, "teleport.position"))?;
        rotation.map_or(Ok(()), |mut rotation| check::rotation(&mut rotation, "teleport.rotation"))
    }
}
