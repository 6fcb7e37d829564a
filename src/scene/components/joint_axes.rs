//! The six ways in which a generic joint's bodies can move against each other.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserializer, MapAccess, Unexpected, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use super::motor::{JointLimits, Motor};
use crate::base::{Digest, Feed, Result};
use crate::scene::component::setter;
use crate::wire::fields;

/// An axis that is not locked. In JSON: `"free"`, or an object with `limits`, a `motor` or both.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct JointAxis {
    /// How far it goes, in metres or radians.
    pub limits: Option<JointLimits>,
    /// What drives it.
    pub motor: Option<Motor>,
}

impl JointAxis {
    /// An axis without limits or a motor.
    pub fn free() -> Self {
        Self::default()
    }

    setter!(#[doc = "How far it goes, in metres or radians."] limits: JointLimits => Some);
    setter!(#[doc = "What drives it."] motor: Motor => Some);
}

/// The axes are boxed, since every entity has room for a joint.
macro_rules! axes {
    ($($field:ident $key:literal $doc:literal,)*) => {
        /// The slides and turns that a generic joint allows. One that is absent is locked.
        #[derive(Clone, Debug, Default, PartialEq, Serialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
        #[non_exhaustive]
        pub struct JointAxes {
            $(#[doc = $doc] #[serde(rename = $key, skip_serializing_if = "Option::is_none")]
            pub $field: Option<Box<JointAxis>>,)*
        }

        fields! {
            JointAxes: "an object" = Self::new();
            required {}
            optional { $($field $key,)* }
        }

        impl JointAxes {
            /// With every axis locked.
            pub fn new() -> Self {
                Self::default()
            }

            $(setter!(#[doc = $doc] $field: Box<JointAxis> => Some);)*

            /// The three slides, then the three turns.
            pub(crate) fn to_array(&self) -> [Option<JointAxis>; 6] {
                [$(self.$field.as_deref().copied()),*]
            }

            pub(super) fn check(&mut self) -> Result<()> {
                for (index, (axis, name)) in [$((&mut self.$field, $key)),*].into_iter().enumerate() {
                    axis.as_mut().map_or(Ok(()), |axis| axis.check(index >= 3)).map_err(|e| e.within(name))?;
                }
                Ok(())
            }
        }
    };
}

axes! {
    x "x" "The slide along x.",
    y "y" "The slide along y.",
    z "z" "The slide along z.",
    turn_x "turnX" "The turn about x.",
    turn_y "turnY" "The turn about y.",
    turn_z "turnZ" "The turn about z.",
}

impl JointAxis {
    fn check(&mut self, is_turn: bool) -> Result<()> {
        self.limits.as_mut().map_or(Ok(()), |limits| limits.check(is_turn)).map_err(|e| e.within("limits"))?;
        self.motor.as_mut().map_or(Ok(()), Motor::check).map_err(|e| e.within("motor"))
    }
}

impl Feed for JointAxes {
    fn feed(&self, to: &mut Digest) {
        to.put(&self.to_array()[..]);
    }
}

impl Feed for JointAxis {
    fn feed(&self, to: &mut Digest) {
        to.put(&self.limits).put(&self.motor);
    }
}

/// The object form of an axis.
#[derive(Default, Serialize)]
struct AxisFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    limits: Option<JointLimits>,
    #[serde(skip_serializing_if = "Option::is_none")]
    motor: Option<Motor>,
}

fields! {
    AxisFields: "an object" = Self::default();
    required {}
    optional {
        limits "limits",
        motor "motor",
    }
}

impl Serialize for JointAxis {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self { limits: None, motor: None } => to.serialize_str("free"),
            Self { limits, motor } => AxisFields { limits, motor }.serialize(to),
        }
    }
}

impl<'de> Deserialize<'de> for JointAxis {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(AxisVisitor)
    }
}

struct AxisVisitor;

impl<'de> Visitor<'de> for AxisVisitor {
    type Value = JointAxis;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#""free" or {limits, motor}; an axis that is left out is locked"#)
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<JointAxis, E> {
        if name == "free" { Ok(JointAxis::free()) } else { Err(E::invalid_value(Unexpected::Str(name), &self)) }
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<JointAxis, A::Error> {
        let AxisFields { limits, motor } = AxisFields::deserialize(MapAccessDeserializer::new(object))?;
        Ok(JointAxis { limits, motor })
    }
}
