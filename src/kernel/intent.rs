//! A character's step in a tick's input. A client writes its values, so none of them may fail the room's tick.

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};

use crate::base::{Id, PhysicsError, Result, Vec3, check};
use crate::character::Intent;
use crate::scene::setter;
use crate::wire::Untrusted;

/// One step, of one tick interval, for a governed character.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(from = "SentIntent")]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(!from, with = "FlatIntent"))]
#[non_exhaustive]
pub struct CharacterIntent {
    /// The character.
    pub entity: Id,
    /// What it is asked to do.
    pub intent: Intent,
    /// The number that the client's predictor gave this step. It comes back in the tick's output.
    pub sequence: Option<u64>,
    wrong_type: Option<WrongType>,
}

/// A field that was read with a value of the wrong type.
#[derive(Clone, Copy, Debug, PartialEq)]
struct WrongType {
    field: &'static str,
    expected: &'static str,
}

const WRONG_SEQUENCE: WrongType = WrongType { field: "sequence", expected: "a whole number below 2^53" };

impl WrongType {
    fn error(self) -> PhysicsError {
        PhysicsError::invalid(self.field, format!("expected {}", self.expected))
    }
}

impl CharacterIntent {
    /// A step without a sequence.
    pub fn new(entity: impl Into<Id>, intent: Intent) -> Self {
        Self { entity: entity.into(), intent, sequence: None, wrong_type: None }
    }

    setter!(#[doc = "The number that the client's predictor gave this step."] sequence: u64 => Some);

    /// Checks what a client writes, which is all but the entity.
    pub(crate) fn check(&self) -> Result<()> {
        self.wrong_type.map_or(Ok(()), |wrong| Err(wrong.error()))?;
        self.intent.check()?;
        check::safe_integer(self.sequence.unwrap_or(0), "").map_err(|_| WRONG_SEQUENCE.error())
    }
}

/// An intent as it is read.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "an intent")]
struct SentIntent {
    entity: Id,
    r#move: Option<Untrusted>,
    lift: Option<Untrusted>,
    buoyancy: Option<Untrusted>,
    sequence: Option<Untrusted>,
    sprint: Option<Untrusted>,
    crouch: Option<Untrusted>,
    climb: Option<Untrusted>,
    add_velocity: Option<Untrusted>,
}

/// The first field of an intent that had the wrong type, if any.
struct TypeCheck(Option<WrongType>);

impl TypeCheck {
    fn read<T>(
        &mut self,
        sent: Option<Untrusted>,
        read: fn(Untrusted) -> Option<T>,
        [field, expected]: [&'static str; 2],
    ) -> Option<T> {
        let value = read(sent?);
        self.0 = self.0.or(value.is_none().then_some(WrongType { field, expected }));
        value
    }
}

impl From<SentIntent> for CharacterIntent {
    fn from(sent: SentIntent) -> Self {
        const FLAG: &str = "true or false";
        let mut types = TypeCheck(None);
        let heading = types.read(sent.r#move, Untrusted::heading, ["move", "{x, z}, with a number for each"]);
        let (move_x, move_z) = heading.unwrap_or_default();
        let intent = Intent {
            move_x,
            move_z,
            lift: types.read(sent.lift, Untrusted::flag, ["lift", FLAG]).unwrap_or_default(),
            buoyancy: types.read(sent.buoyancy, Untrusted::number, ["buoyancy", "a number"]).unwrap_or_default(),
            sprint: types.read(sent.sprint, Untrusted::flag, ["sprint", FLAG]).unwrap_or_default(),
            crouch: types.read(sent.crouch, Untrusted::flag, ["crouch", FLAG]).unwrap_or_default(),
            climb: types.read(sent.climb, Untrusted::number, ["climb", "a number"]),
            add_velocity: types.read(sent.add_velocity, Untrusted::vector, ["addVelocity", "{x, y, z} or [x, y, z]"]),
        };
        let sequence = types.read(sent.sequence, Untrusted::number, [WRONG_SEQUENCE.field, WRONG_SEQUENCE.expected]);
        let sequence = sequence.map(|number| check::as_safe_integer(number).unwrap_or(u64::MAX));
        match types.0 {
            None => Self { entity: sent.entity, intent, sequence, wrong_type: None },
            // The other values are of no use, and without them the intent is the same after it was written and read again.
            wrong_type => Self { wrong_type, ..Self::new(sent.entity, Intent::default()) },
        }
    }
}

/// A step for a governed character.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct FlatIntent {
    /// The character.
    entity: Id,
    /// The direction to walk in. Its length counts only with `analogMove`.
    #[serde(default)]
    r#move: Heading,
    /// Whether to jump.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    lift: bool,
    /// An upward acceleration, in metres a second squared.
    #[serde(default)]
    buoyancy: f64,
    /// The number that the client's predictor gave this step.
    #[serde(skip_serializing_if = "Option::is_none")]
    sequence: Option<f64>,
    /// Whether to go at the character's `sprintSpeed`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    sprint: bool,
    /// Whether to crouch, if the character has a `crouchHalfHeight`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    crouch: bool,
    /// A vertical speed in gravity's place, as on a ladder. Never take it from a client.
    #[serde(skip_serializing_if = "Option::is_none")]
    climb: Option<f64>,
    /// Is added to the velocity, as by a dash or a blast. Never take it from a client.
    #[serde(skip_serializing_if = "Option::is_none")]
    add_velocity: Option<Vec3>,
}

/// A horizontal direction.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Heading {
    x: f64,
    z: f64,
}

impl Serialize for CharacterIntent {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self { entity, intent, sequence, wrong_type } = self.clone();
        if let Some(WrongType { field, .. }) = wrong_type {
            // No field takes a string, so a recording of this replays with the same correction.
            let mut object = to.serialize_map(Some(2))?;
            object.serialize_entry("entity", &entity)?;
            object.serialize_entry(field, "invalid")?;
            return object.end();
        }
        let Intent { move_x: x, move_z: z, lift, buoyancy, sprint, crouch, climb, add_velocity } = intent;
        let (r#move, sequence) = (Heading { x, z }, sequence.map(|n| n as f64));
        FlatIntent { entity, r#move, lift, buoyancy, sequence, sprint, crouch, climb, add_velocity }.serialize(to)
    }
}
