//! Serde over a tape. Paths are put together only as an error travels out, so good input pays nothing for them.

use serde::de::value::StrDeserializer;
use serde::de::{
    DeserializeOwned, DeserializeSeed, Deserializer, Error, Expected, MapAccess, SeqAccess, Unexpected, Visitor,
};

use super::errors::OneOf;
use super::tape::{Tape, tag};
use super::untrusted::UNTRUSTED;
use crate::base::limits::MAX_SAFE_INTEGER;
use crate::base::{ErrorCode, PhysicsError, Result};

impl Tape<'_> {
    /// Reads the next value, and moves past it.
    pub fn read<T: DeserializeOwned>(&mut self) -> Result<T> {
        T::deserialize(&mut TapeReader { tape: self, bare: false })
    }
}

struct TapeReader<'r, 'a> {
    tape: &'r mut Tape<'a>,
    /// Whether the next value is a number without its tag.
    bare: bool,
}

enum Token<'a> {
    Null,
    Bool(bool),
    Number(f64),
    Text(&'a str),
    List { count: usize, bare: bool },
    Object { count: usize },
    Other(&'a str),
}

impl Token<'_> {
    #[cold]
    fn refuse(&self, expected: &dyn Expected) -> PhysicsError {
        let found = match *self {
            Self::Null => Unexpected::Unit,
            Self::Bool(value) => Unexpected::Bool(value),
            Self::Number(value) => Unexpected::Float(value),
            Self::Text(text) => Unexpected::Str(text),
            Self::List { .. } => Unexpected::Seq,
            Self::Object { .. } => Unexpected::Map,
            Self::Other(description) => Unexpected::Other(description),
        };
        PhysicsError::invalid_type(found, expected)
    }
}

#[cold]
fn malformed() -> PhysicsError {
    PhysicsError::new(ErrorCode::CorruptData, "", "the encoded input is malformed")
}

impl<'a> TapeReader<'_, 'a> {
    fn word(&mut self) -> Result<f64> {
        self.tape.words.split_off_first().copied().ok_or_else(malformed)
    }

    fn string(&mut self) -> Result<&'a str> {
        let index = self.word()? as usize;
        self.tape.strings.get(index).copied().ok_or_else(malformed)
    }

    /// A count of items, each of which takes at least a word.
    fn count(&mut self) -> Result<usize> {
        let count = self.word()? as usize;
        if count <= self.tape.words.len() { Ok(count) } else { Err(malformed()) }
    }

    fn token(&mut self) -> Result<Token<'a>> {
        if self.bare {
            return self.word().map(Token::Number);
        }
        Ok(match self.word()? as u8 {
            tag::NULL => Token::Null,
            tag::FALSE => Token::Bool(false),
            tag::TRUE => Token::Bool(true),
            tag::NUMBER => Token::Number(self.word()?),
            tag::STRING => Token::Text(self.string()?),
            tag::LIST => Token::List { count: self.count()?, bare: false },
            tag::NUMBERS => Token::List { count: self.count()?, bare: true },
            tag::OBJECT => Token::Object { count: self.count()? },
            tag::OTHER => Token::Other(self.string()?),
            _ => return Err(malformed()),
        })
    }

    /// Passes over one value without recursion, however deep it is.
    fn skip(&mut self) -> Result<()> {
        let mut open: Vec<(usize, bool)> = Vec::new();
        loop {
            match self.token()? {
                Token::List { count, bare: true } => self.tape.words = &self.tape.words[count..],
                Token::List { count, bare: false } => open.push((count, false)),
                Token::Object { count } => open.push((count, true)),
                _ => {}
            }
            while open.pop_if(|(left, _)| *left == 0).is_some() {}
            let Some((left, keyed)) = open.last_mut() else { return Ok(()) };
            *left -= 1;
            if *keyed {
                self.word()?;
            }
        }
    }

    fn whole(&mut self, min: i64, max: i64) -> Result<i64> {
        match self.token()? {
            Token::Number(value) if (value as i64) as f64 == value && (min..=max).contains(&(value as i64)) => {
                Ok(value as i64)
            }
            other => Err(other.refuse(&format!("a whole number from {min} to {max}").as_str())),
        }
    }

    fn list<'de, V: Visitor<'de>>(&mut self, count: usize, bare: bool, visitor: V) -> Result<V::Value> {
        let mut items = Items { reader: TapeReader { tape: self.tape, bare }, count, next: 0, key: "" };
        let value = visitor.visit_seq(&mut items)?;
        if items.next < count {
            return Err(PhysicsError::invalid_length(count, &format!("a list of {}", items.next).as_str()));
        }
        Ok(value)
    }

    fn object<'de, V: Visitor<'de>>(&mut self, count: usize, visitor: V) -> Result<V::Value> {
        visitor.visit_map(Items { reader: TapeReader { tape: self.tape, bare: false }, count, next: 0, key: "" })
    }
}

impl<'de> Deserializer<'de> for &mut TapeReader<'_, '_> {
    type Error = PhysicsError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.token()? {
            Token::Null => visitor.visit_unit(),
            Token::Bool(value) => visitor.visit_bool(value),
            Token::Number(value) => visitor.visit_f64(value),
            Token::Text(text) => visitor.visit_str(text),
            Token::List { count, bare } => self.list(count, bare, visitor),
            Token::Object { count } => self.object(count, visitor),
            other @ Token::Other(_) => Err(other.refuse(&visitor)),
        }
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.token()? {
            Token::Number(value) => visitor.visit_f64(value),
            other => Err(other.refuse(&"a number")),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.token()? {
            Token::Bool(value) => visitor.visit_bool(value),
            other => Err(other.refuse(&"true or false")),
        }
    }

    fn deserialize_i32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_i32(self.whole(i32::MIN.into(), i32::MAX.into())? as i32)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_u32(self.whole(0, u32::MAX.into())? as u32)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_u64(self.whole(0, MAX_SAFE_INTEGER as i64)? as u64)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.token()? {
            Token::Text(text) => visitor.visit_str(text),
            other => Err(other.refuse(&"a string")),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.bare || self.tape.words.first() != Some(&tag::NULL.into()) {
            return visitor.visit_some(self);
        }
        self.word().and_then(|_| visitor.visit_none())
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.token()? {
            Token::List { count, bare } => self.list(count, bare, visitor),
            other => Err(other.refuse(&"a list")),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        match self.token()? {
            Token::List { count, bare } if count == length => self.list(count, bare, visitor),
            other => Err(other.refuse(&format!("a list of {length}").as_str())),
        }
    }

    /// Only vectors and quaternions may be lists: serde would read any struct from one, field by field.
    fn deserialize_struct<V: Visitor<'de>>(self, name: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        match self.token()? {
            Token::Object { count } => self.object(count, visitor),
            Token::List { count, bare } if matches!(name, "Vec3" | "Quat") => self.list(count, bare, visitor),
            other => Err(other.refuse(&visitor)),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, names: &[&str], visitor: V) -> Result<V::Value> {
        match self.token()? {
            Token::Text(text) => visitor.visit_enum(StrDeserializer::new(text)),
            other => Err(other.refuse(&OneOf(names).to_string().as_str())),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &str, visitor: V) -> Result<V::Value> {
        if name == UNTRUSTED && !self.bare && self.tape.words.first() == Some(&tag::OTHER.into()) {
            return self.skip().and_then(|()| visitor.visit_unit());
        }
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.skip().and_then(|()| visitor.visit_unit())
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i64 u8 u16 f32 char str bytes byte_buf unit unit_struct tuple_struct map identifier
    }
}

/// The items of a list, or the entries of an object.
struct Items<'r, 'a> {
    reader: TapeReader<'r, 'a>,
    count: usize,
    next: usize,
    key: &'a str,
}

impl<'de> SeqAccess<'de> for Items<'_, '_> {
    type Error = PhysicsError;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>> {
        if self.next == self.count {
            return Ok(None);
        }
        self.next += 1;
        seed.deserialize(&mut self.reader).map(Some).map_err(|e| e.within_item("", self.next - 1))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.count - self.next)
    }
}

impl<'de> MapAccess<'de> for Items<'_, '_> {
    type Error = PhysicsError;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        if self.next == self.count {
            return Ok(None);
        }
        self.next += 1;
        self.key = self.reader.string()?;
        seed.deserialize(StrDeserializer::new(self.key)).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value> {
        seed.deserialize(&mut self.reader).map_err(|e| e.within(self.key))
    }
}
