//! The host's names for its entities.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde::de::{self, Deserializer, Unexpected, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use super::check;
use super::error::{PhysicsError, Result};
use super::limits::MAX_SAFE_INTEGER;

const STRING_BIT: u64 = 1 << 63;

/// An entity's id: a string, or a number below 2^53. `7` and `"7"` differ.
///
/// Ids compare and sort by [`key`](Self::key), and the kernel works in that order. The key of a string can stand in
/// for it: such an id has no name, and is written as `#` and 16 hex digits.
#[derive(Clone)]
pub struct Id {
    key: u64,
    name: Option<Arc<str>>,
}

impl Id {
    /// The id as C sees it: the number, or the first 8 bytes of the string's blake3 hash (little-endian) with the top
    /// bit set.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// The string that this id was made from, if any.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub(crate) fn check(&self, path: &str) -> Result<()> {
        match &self.name {
            Some(name) => check::name(name, path),
            None if self.key & STRING_BIT == 0 => check::safe_integer(self.key, path),
            None => Ok(()),
        }
    }

    /// Refuses a different string with the same key.
    pub(crate) fn check_same(&self, known: &Id, path: &str) -> Result<()> {
        match (&self.name, &known.name) {
            (Some(a), Some(b)) if a != b => {
                Err(PhysicsError::invalid(path, format!("{self} has the same hash as {known}; rename one of them")))
            }
            _ => Ok(()),
        }
    }
}

impl PhysicsError {
    #[cold]
    pub(crate) fn repeated(id: &Id) -> Self {
        Self::invalid("id", format!("{id} is listed twice, or shares its hash with another id in the list"))
    }
}

impl From<u64> for Id {
    /// A numeric id, or the id with this [`key`](Id::key).
    fn from(key: u64) -> Self {
        Self { key, name: None }
    }
}

impl From<&str> for Id {
    fn from(name: &str) -> Self {
        let hex = name.strip_prefix('#').filter(|hex| hex.len() == 16 && !hex.contains(char::is_uppercase));
        if let Some(key) = hex.and_then(|hex| u64::from_str_radix(hex, 16).ok()).filter(|key| key & STRING_BIT != 0) {
            return key.into();
        }
        let hash = blake3::hash(name.as_bytes());
        let key = u64::from_le_bytes(std::array::from_fn(|i| hash.as_bytes()[i]));
        Self { key: key | STRING_BIT, name: Some(name.into()) }
    }
}

impl From<String> for Id {
    fn from(name: String) -> Self {
        name.as_str().into()
    }
}

impl From<&Id> for Id {
    fn from(id: &Id) -> Self {
        id.clone()
    }
}

impl PartialEq for Id {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Id {}

impl PartialOrd for Id {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Id {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key.cmp(&other.key)
    }
}

impl Hash for Id {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => write!(f, "\"{name}\""),
            None if self.key & STRING_BIT != 0 => write!(f, "\"#{:x}\"", self.key),
            None => write!(f, "{}", self.key),
        }
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match &self.name {
            Some(name) => to.serialize_str(name),
            None if self.key & STRING_BIT != 0 => to.serialize_str(&format!("#{:x}", self.key)),
            None => to.serialize_u64(self.key),
        }
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(IdVisitor)
    }
}

struct IdVisitor;

impl Visitor<'_> for IdVisitor {
    type Value = Id;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a string, or a whole number from 0 to {MAX_SAFE_INTEGER}")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Id, E> {
        Ok(name.into())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Id, E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Id, E> {
        check::as_safe_integer(number).map(Id::from).ok_or_else(|| E::invalid_value(Unexpected::Float(number), &self))
    }
}
