//! Reads a value that a game's client wrote. Whatever it is, reading it succeeds, and its user judges it.

use std::fmt;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

/// The name by which [`Untrusted`] asks a tape to let even a function or a symbol pass.
pub(super) const UNTRUSTED: &str = "Untrusted";

/// The kinds of value that an intent has.
pub(crate) enum Untrusted {
    Bool(bool),
    Number(f64),
    /// An object with these two numbers, and any other fields.
    Heading {
        x: f64,
        z: f64,
    },
    Other,
}

impl<'de> Deserialize<'de> for Untrusted {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        AnyValue { is_nested: false }.deserialize(from)
    }
}

/// An object inside an object is skipped unread, which bounds the recursion.
struct AnyValue {
    is_nested: bool,
}

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum HeadingField {
    X,
    Z,
    #[serde(other)]
    Other,
}

impl<'de> DeserializeSeed<'de> for AnyValue {
    type Value = Untrusted;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Untrusted, D::Error> {
        from.deserialize_newtype_struct(UNTRUSTED, self)
    }
}

impl<'de> Visitor<'de> for AnyValue {
    type Value = Untrusted;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, from: D) -> Result<Untrusted, D::Error> {
        from.deserialize_any(self)
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<Untrusted, E> {
        Ok(Untrusted::Bool(value))
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Untrusted, E> {
        Ok(Untrusted::Number(value))
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Untrusted, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Untrusted, E> {
        self.visit_f64(value as f64)
    }

    fn visit_unit<E: Error>(self) -> Result<Untrusted, E> {
        Ok(Untrusted::Other)
    }

    fn visit_str<E: Error>(self, _: &str) -> Result<Untrusted, E> {
        Ok(Untrusted::Other)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Untrusted, A::Error> {
        IgnoredAny.visit_seq(list).map(|_| Untrusted::Other)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Untrusted, A::Error> {
        if self.is_nested {
            return IgnoredAny.visit_map(object).map(|_| Untrusted::Other);
        }
        let mut values = [const { Untrusted::Other }; 3];
        while let Some(field) = object.next_key::<HeadingField>()? {
            values[field as usize] = object.next_value_seed(AnyValue { is_nested: true })?;
        }
        Ok(match values {
            [Untrusted::Number(x), Untrusted::Number(z), _] => Untrusted::Heading { x, z },
            _ => Untrusted::Other,
        })
    }
}
