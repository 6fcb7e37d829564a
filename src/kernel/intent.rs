//! A character's step in a tick's input. A client writes its values, so none of them may fail the room's tick.

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};

use crate::base::{Id, PhysicsError, Result, check};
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
#[serde(deny_unknown_fields, expecting = "an intent")]
struct SentIntent {
    entity: Id,
    r#move: Option<Untrusted>,
    lift: Option<Untrusted>,
    buoyancy: Option<Untrusted>,
    sequence: Option<Untrusted>,
}

impl From<SentIntent> for CharacterIntent {
    fn from(sent: SentIntent) -> Self {
        let mut read = Self::new(sent.entity, Intent::default());
        let mut refuse = |wrong: WrongType| read.wrong_type = read.wrong_type.or(Some(wrong));
        match sent.r#move {
            Some(Untrusted::Heading { x, z }) => read.intent = read.intent.moving(x, z),
            Some(_) => refuse(WrongType { field: "move", expected: "{x, z}, with a number for each" }),
            None => {}
        }
        match sent.lift {
            Some(Untrusted::Bool(lift)) => read.intent.lift = lift,
            Some(_) => refuse(WrongType { field: "lift", expected: "true or false" }),
            None => {}
        }
        match sent.buoyancy {
            Some(Untrusted::Number(buoyancy)) => read.intent.buoyancy = buoyancy,
            Some(_) => refuse(WrongType { field: "buoyancy", expected: "a number" }),
            None => {}
        }
        match sent.sequence {
            Some(Untrusted::Number(n)) => read.sequence = Some(check::as_safe_integer(n).unwrap_or(u64::MAX)),
            Some(_) => refuse(WRONG_SEQUENCE),
            None => {}
        }
        // The other values are of no use, and without them the intent is the same after it was written and read again.
        if read.wrong_type.is_some() { Self { intent: Intent::default(), sequence: None, ..read } } else { read }
    }
}

/// A step for a governed character.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct FlatIntent {
    /// The character.
    entity: Id,
    /// The direction to walk in. Only its direction counts.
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
        let (r#move, sequence) = (Heading { x: intent.move_x, z: intent.move_z }, sequence.map(|n| n as f64));
        FlatIntent { entity, r#move, lift: intent.lift, buoyancy: intent.buoyancy, sequence }.serialize(to)
    }
}
