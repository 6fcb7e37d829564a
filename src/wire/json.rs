//! JSON text onto a tape.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::tape::{Tape, tag};
use crate::base::{PhysicsError, Result};

/// Reads any of the library's input types from JSON text, with the errors that TypeScript would get for that value.
pub fn from_json<T: DeserializeOwned>(text: &str) -> Result<T> {
    let mut writer = TapeWriter::default();
    let mut parser = serde_json::Deserializer::from_str(text);
    (&mut writer)
        .deserialize(&mut parser)
        .and_then(|()| parser.end())
        .map_err(|cause| PhysicsError::invalid("", format!("not valid JSON: {cause}")))?;
    let mut strings = vec![""; writer.strings.len()];
    for (text, &index) in &writer.strings {
        strings[index] = text;
    }
    Tape { words: &writer.words, strings: &strings }.read()
}

#[derive(Default)]
struct TapeWriter {
    words: Vec<f64>,
    strings: BTreeMap<String, usize>,
}

impl TapeWriter {
    fn push<E>(&mut self, tag: u8, payload: Option<f64>) -> Result<(), E> {
        self.words.push(tag.into());
        self.words.extend(payload);
        Ok(())
    }

    fn index_of(&mut self, text: String) -> f64 {
        let next = self.strings.len();
        *self.strings.entry(text).or_insert(next) as f64
    }
}

impl<'de> DeserializeSeed<'de> for &mut TapeWriter {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut TapeWriter {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.push(tag::NULL, None)
    }

    fn visit_bool<E>(self, value: bool) -> Result<(), E> {
        self.push(if value { tag::TRUE } else { tag::FALSE }, None)
    }

    fn visit_i64<E>(self, value: i64) -> Result<(), E> {
        self.push(tag::NUMBER, Some(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<(), E> {
        self.push(tag::NUMBER, Some(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Result<(), E> {
        self.push(tag::NUMBER, Some(value))
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        let index = self.index_of(text.into());
        self.push(tag::STRING, Some(index))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        self.push(tag::LIST, Some(0.0))?;
        let count_at = self.words.len() - 1;
        while list.next_element_seed(&mut *self)?.is_some() {
            self.words[count_at] += 1.0;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        self.push(tag::OBJECT, Some(0.0))?;
        let count_at = self.words.len() - 1;
        while let Some(key) = object.next_key()? {
            let index = self.index_of(key);
            self.words.push(index);
            object.next_value_seed(&mut *self)?;
            self.words[count_at] += 1.0;
        }
        Ok(())
    }
}
