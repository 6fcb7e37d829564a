//! Reading a request: a header, the arguments as a tape, then the tape's strings as blobs.
//!
//! A blob is a length in bytes, then those bytes, padded to a whole word.

use serde::de::DeserializeOwned;
use twinstep::Result;
use twinstep::internal::wire::{Tape, tag};

use crate::errors::malformed;

/// The strings that every tape starts with, so that the common ticks and queries send none.
#[rustfmt::skip]
pub(crate) const COMMON_STRINGS: &[&str] = &[
    "x", "y", "z", "w", "id", "set", "remove", "transform", "position", "rotation", "velocity", "onFloor", "commands",
    "entity", "force", "impulse", "torque", "launch", "intents", "move", "lift", "buoyancy", "sequence", "origin",
    "direction", "maxDistance", "layers", "exclude", "includeTriggers", "atTick", "sprint", "crouch",
    "controls", "throttle", "steer", "brake",
];

pub(crate) struct RequestHeader {
    /// Which call of the manifest it is.
    pub code: u32,
    /// The handle of the object that the request is about.
    pub subject: usize,
    /// How many names from earlier replies JavaScript still has in its cache.
    pub known_names: usize,
}

/// A request in its parts: the header, the words of the tape, and the blobs of its strings.
pub(crate) fn split(words: &[f64]) -> Result<(RequestHeader, &[f64], &[f64])> {
    const HEADER_WORDS: usize = 5;
    let &[code, subject, known_names, tape_end, end] = words.first_chunk::<HEADER_WORDS>().ok_or_else(malformed)?;
    let tape = words.get(HEADER_WORDS..tape_end as usize).ok_or_else(malformed)?;
    let blobs = words.get(tape_end as usize..end as usize).ok_or_else(malformed)?;
    Ok((RequestHeader { code: code as u32, subject: subject as usize, known_names: known_names as usize }, tape, blobs))
}

/// The common strings, then the request's own.
pub(crate) fn strings(mut blobs: &[f64]) -> Result<Vec<&str>> {
    let mut strings = COMMON_STRINGS.to_vec();
    while !blobs.is_empty() {
        strings.push(str::from_utf8(take_blob(&mut blobs)?).map_err(|_| malformed())?);
    }
    Ok(strings)
}

fn take_blob<'a>(words: &mut &'a [f64]) -> Result<&'a [u8]> {
    let length = *words.split_off_first().ok_or_else(malformed)? as usize;
    let padded = words.split_off(..length.div_ceil(8)).ok_or_else(malformed)?;
    Ok(&bytemuck::cast_slice(padded)[..length])
}

/// The arguments of a request, read in order.
pub(crate) struct Args<'a>(pub Tape<'a>);

impl<'a> Args<'a> {
    /// Any JavaScript value. Errors have paths from `name`.
    pub fn value<T: DeserializeOwned>(&mut self, name: &str) -> Result<T> {
        self.0.read().map_err(|e| e.within(name))
    }

    /// Like [`value`](Self::value), with the default for `undefined` and `null`.
    pub fn value_or_default<T: DeserializeOwned + Default>(&mut self, name: &str) -> Result<T> {
        self.value::<Option<T>>(name).map(Option::unwrap_or_default)
    }

    /// [`value`](Self::value) for a number. A finite one skips the general reader.
    #[inline]
    pub fn number(&mut self, name: &str) -> Result<f64> {
        match *self.0.words {
            [kind, number, ref rest @ ..] if kind == f64::from(tag::NUMBER) && number.is_finite() => {
                self.0.words = rest;
                Ok(number)
            }
            _ => self.value(name),
        }
    }

    /// The next `count` words, which have no tags.
    #[inline(always)]
    pub fn words(&mut self, count: usize) -> Result<&'a [f64]> {
        let Some((first, rest)) = self.0.words.split_at_checked(count) else { return Err(malformed()) };
        self.0.words = rest;
        Ok(first)
    }

    #[inline(always)]
    pub fn flag(&mut self) -> Result<bool> {
        Ok(self.words(1)?[0] != 0.0)
    }

    pub fn handle(&mut self) -> Result<usize> {
        Ok(self.words(1)?[0] as usize)
    }

    pub fn blob(&mut self) -> Result<&'a [u8]> {
        take_blob(&mut self.0.words)
    }
}
