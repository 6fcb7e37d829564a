//! Scenes and tick inputs as MessagePack, with the names of their JSON forms. Unlike JSON it keeps an intent that is
//! not finite. Reading goes by the tape, so stored input meets the same checks as any other.

use rmp::Marker;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::bytes::{ByteReader, corrupt};
use crate::base::limits::{MAX_DOCUMENT_BYTES, MAX_ENTITIES, MAX_NESTING};
use crate::base::{Result, check};
use crate::wire::{Tape, tag};

pub(super) fn write(value: &impl Serialize, to: &mut Vec<u8>) {
    rmp_serde::encode::write_named(to, value).expect("plain data always encodes into memory");
}

pub(super) fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    check::count(bytes.len(), MAX_DOCUMENT_BYTES, "bytes", "")?;
    let mut unpacker = Unpacker { from: ByteReader(bytes), words: Vec::new(), strings: Vec::new() };
    unpacker.value(0)?;
    unpacker.from.end()?;
    Tape { words: &unpacker.words, strings: &unpacker.strings }.read()
}

/// The tape grows only by what was read, whatever a count claims.
struct Unpacker<'a> {
    from: ByteReader<'a>,
    words: Vec<f64>,
    strings: Vec<&'a str>,
}

enum PackItem<'a> {
    Bare(u8),
    Number(f64),
    Text(&'a [u8]),
    List(u32),
    Object(u32),
}

impl<'a> Unpacker<'a> {
    fn big_endian(&mut self, width: usize) -> Result<u64> {
        Ok(self.from.take(width)?.iter().fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    fn item(&mut self) -> Result<PackItem<'a>> {
        let marker = Marker::from_u8(self.big_endian(1)? as u8);
        let bits = self.big_endian(match marker {
            Marker::U8 | Marker::I8 | Marker::Str8 => 1,
            Marker::U16 | Marker::I16 | Marker::Str16 | Marker::Array16 | Marker::Map16 => 2,
            Marker::U32 | Marker::I32 | Marker::F32 | Marker::Str32 | Marker::Array32 | Marker::Map32 => 4,
            Marker::U64 | Marker::I64 | Marker::F64 => 8,
            _ => 0,
        })?;
        Ok(match marker {
            Marker::Null => PackItem::Bare(tag::NULL),
            Marker::False => PackItem::Bare(tag::FALSE),
            Marker::True => PackItem::Bare(tag::TRUE),
            Marker::FixPos(number) => PackItem::Number(number.into()),
            Marker::FixNeg(number) => PackItem::Number(number.into()),
            Marker::U8 | Marker::U16 | Marker::U32 | Marker::U64 => PackItem::Number(bits as f64),
            Marker::I8 => PackItem::Number((bits as i8).into()),
            Marker::I16 => PackItem::Number((bits as i16).into()),
            Marker::I32 => PackItem::Number((bits as i32).into()),
            Marker::I64 => PackItem::Number(bits as i64 as f64),
            Marker::F32 => PackItem::Number(f32::from_bits(bits as u32).into()),
            Marker::F64 => PackItem::Number(f64::from_bits(bits)),
            Marker::FixStr(length) => PackItem::Text(self.from.take(length.into())?),
            Marker::Str8 | Marker::Str16 | Marker::Str32 => PackItem::Text(self.from.take(bits as usize)?),
            Marker::FixArray(count) => PackItem::List(count.into()),
            Marker::Array16 | Marker::Array32 => PackItem::List(bits as u32),
            Marker::FixMap(count) => PackItem::Object(count.into()),
            Marker::Map16 | Marker::Map32 => PackItem::Object(bits as u32),
            _ => return Err(corrupt("the data holds a MessagePack type that no field has")),
        })
    }

    fn string(&mut self, text: &'a [u8]) -> Result<()> {
        self.words.push(self.strings.len() as f64);
        self.strings.push(str::from_utf8(text).map_err(|_| corrupt("the data holds a string that is not UTF-8"))?);
        Ok(())
    }

    /// Puts one value on the tape, and says whether it was an object.
    fn value(&mut self, depth: usize) -> Result<bool> {
        check::count(depth, MAX_NESTING, "levels of nesting", "")?;
        match self.item()? {
            PackItem::Bare(tag) => self.words.push(tag.into()),
            PackItem::Number(number) => self.words.extend([tag::NUMBER.into(), number]),
            PackItem::Text(text) => {
                self.words.push(tag::STRING.into());
                self.string(text)?;
            }
            PackItem::List(count) => {
                self.words.extend([tag::LIST.into(), f64::from(count)]);
                for _ in 0..count {
                    // Objects are counted, because one of a few bytes can become an entity of several hundred.
                    if self.value(depth + 1)? {
                        check::count(count as usize, MAX_ENTITIES, "objects in one list", "")?;
                    }
                }
            }
            PackItem::Object(count) => {
                self.words.extend([tag::OBJECT.into(), f64::from(count)]);
                for _ in 0..count {
                    let PackItem::Text(key) = self.item()? else {
                        return Err(corrupt("a field's name is not a string"));
                    };
                    self.string(key)?;
                    self.value(depth + 1)?;
                }
                return Ok(true);
            }
        }
        Ok(false)
    }
}
