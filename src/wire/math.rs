//! Reads vectors and quaternions, each from a list or from an object.

use serde::Deserialize;
use serde::de::{self, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use std::fmt;

use crate::base::{Quat, Result, Vec3};

impl<'de> Deserialize<'de> for Vec3 {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_struct("Vec3", &AXES[..3], Components(3)).map(|[x, y, z, _]| Self { x, y, z })
    }
}

impl<'de> Deserialize<'de> for Quat {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_struct("Quat", &AXES, Components(4)).map(Self::from)
    }
}

static AXES: [&str; 4] = ["x", "y", "z", "w"];

/// Reads this many components from a list, or from an object that may have other fields too.
struct Components(usize);

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum Axis {
    X,
    Y,
    Z,
    W,
    #[serde(other)]
    Other,
}

impl<'de> Visitor<'de> for Components {
    type Value = [f64; 4];

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0 == 3 { "{x, y, z} or [x, y, z]" } else { "{x, y, z, w} or [x, y, z, w]" })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let (mut values, mut count) = ([0.0; 4], 0);
        while let Some(value) = list.next_element()? {
            values[count.min(3)] = value;
            count += 1;
        }
        if count == self.0 { Ok(values) } else { Err(de::Error::invalid_length(count, &self)) }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut values = [None; 4];
        while let Some(axis) = object.next_key::<Axis>()? {
            match values[..self.0].get_mut(axis as usize) {
                Some(value) => *value = Some(object.next_value()?),
                None => drop(object.next_value::<IgnoredAny>()?),
            }
        }
        match values[..self.0].iter().position(Option::is_none) {
            Some(missing) => Err(de::Error::missing_field(AXES[missing])),
            None => Ok(values.map(Option::unwrap_or_default)),
        }
    }
}
