//! How hard a body is to turn.

use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Deserializer, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use crate::base::limits::{MAX_INERTIA, MIN_INERTIA};
use crate::base::{Digest, Feed, Result, Vec3, check};
use crate::scene::component::choice;

choice! {
    /// The inertia of the bodies that name none.
    DefaultInertia {
        /// The same number as the mass, about every axis.
        Mass "mass",
        /// That of the mass spread evenly through the solid.
        Shape "shape",
    }
}

/// A body's inertia. In JSON: `"mass"`, `"shape"`, or a vector.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Inertia {
    /// The same number as the mass, about every axis.
    Mass,
    /// That of the mass spread evenly through the solid.
    Shape,
    /// The principal moments, in kg·m².
    Moments(Vec3),
}

impl Inertia {
    pub(super) fn check(&mut self) -> Result<()> {
        let Self::Moments(moments) = self else { return Ok(()) };
        check::components(moments, MIN_INERTIA, MAX_INERTIA, "inertia")
    }
}

impl From<DefaultInertia> for Inertia {
    fn from(default: DefaultInertia) -> Self {
        match default {
            DefaultInertia::Mass => Self::Mass,
            DefaultInertia::Shape => Self::Shape,
        }
    }
}

impl From<Vec3> for Inertia {
    fn from(moments: Vec3) -> Self {
        Self::Moments(moments)
    }
}

impl From<[f64; 3]> for Inertia {
    fn from(moments: [f64; 3]) -> Self {
        Self::Moments(moments.into())
    }
}

impl Feed for Inertia {
    fn feed(&self, to: &mut Digest) {
        match self {
            Self::Mass => to.put(&DefaultInertia::Mass),
            Self::Shape => to.put(&DefaultInertia::Shape),
            Self::Moments(moments) => to.put("moments").put(moments),
        };
    }
}

impl Serialize for Inertia {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Mass => DefaultInertia::Mass.serialize(to),
            Self::Shape => DefaultInertia::Shape.serialize(to),
            Self::Moments(moments) => moments.serialize(to),
        }
    }
}

impl<'de> Deserialize<'de> for Inertia {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(InertiaVisitor)
    }
}

struct InertiaVisitor;

impl<'de> Visitor<'de> for InertiaVisitor {
    type Value = Inertia;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#""mass", "shape", or the three principal moments"#)
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Inertia, E> {
        DefaultInertia::deserialize(name.into_deserializer()).map(Into::into)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Inertia, A::Error> {
        Vec3::deserialize(SeqAccessDeserializer::new(list)).map(Inertia::Moments)
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<Inertia, A::Error> {
        Vec3::deserialize(MapAccessDeserializer::new(object)).map(Inertia::Moments)
    }
}
