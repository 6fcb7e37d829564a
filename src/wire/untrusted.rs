//! Reads a value that a game's client wrote. Whatever it is, reading it succeeds, and its user judges it.

use std::fmt;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use crate::base::Vec3;

/// The name by which [`Untrusted`] asks a tape to let even a function or a symbol pass.
pub(super) const UNTRUSTED: &str = "Untrusted";

/// The kinds of value that an intent has.
pub(crate) enum Untrusted {
    Bool(bool),
    Number(f64),
    /// An object with the numbers `x` and `z`, and any other fields.
    Object {
        x: f64,
        y: Option<f64>,
        z: f64,
    },
    /// A list of three numbers.
    Triple([f64; 3]),
    Other,
}

impl<'de> Deserialize<'de> for Untrusted {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        AnyValue { is_nested: false }.deserialize(from)
    }
}

/// A list or an object inside another is skipped unread, which bounds the recursion.
struct AnyValue {
    is_nested: bool,
}

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum Axis {
    X,
    Y,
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

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Untrusted, A::Error> {
        if self.is_nested {
            return IgnoredAny.visit_seq(list).map(|_| Untrusted::Other);
        }
        let (mut numbers, mut count) = ([None; 3], 0);
        while let Some(item) = list.next_element_seed(AnyValue { is_nested: true })? {
            numbers[count % 3] = item.number();
            count += 1;
        }
        Ok(if let ([Some(x), Some(y), Some(z)], 3) = (numbers, count) {
            Untrusted::Triple([x, y, z])
        } else {
            Untrusted::Other
        })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Untrusted, A::Error> {
        if self.is_nested {
            return IgnoredAny.visit_map(object).map(|_| Untrusted::Other);
        }
        let mut values = [const { Untrusted::Other }; 4];
        while let Some(field) = object.next_key::<Axis>()? {
            values[field as usize] = object.next_value_seed(AnyValue { is_nested: true })?;
        }
        Ok(match values.map(Untrusted::number) {
            [Some(x), y, Some(z), _] => Untrusted::Object { x, y, z },
            _ => Untrusted::Other,
        })
    }
}

impl Untrusted {
    pub fn flag(self) -> Option<bool> {
        if let Self::Bool(flag) = self { Some(flag) } else { None }
    }

    pub fn number(self) -> Option<f64> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    /// Its x and z.
    pub fn heading(self) -> Option<(f64, f64)> {
        if let Self::Object { x, z, .. } = self { Some((x, z)) } else { None }
    }

    pub fn vector(self) -> Option<Vec3> {
        match self {
            Self::Object { x, y: Some(y), z } | Self::Triple([x, y, z]) => Some(Vec3::new(x, y, z)),
            _ => None,
        }
    }
}
