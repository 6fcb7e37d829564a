//! A driver's part of a tick's input. A client writes its values, so none of them may fail the room's tick.

use serde::de::MapAccess;
use serde::{Serialize, Serializer};

use crate::base::{Id, PhysicsError, Result};
use crate::scene::setter;
use crate::wire::{Untrusted, fields};

/// A control counts in this many steps from 0 to 1, so that a feed carries any value in two bytes.
pub(crate) const CONTROL_STEPS: f64 = 16384.0;

/// Drives a vehicle for one tick. Each value is clamped to its range.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Control {
    /// The vehicle.
    pub entity: Id,
    /// From -1, full reverse, to 1.
    #[serde(default, serialize_with = "write_level")]
    pub throttle: f64,
    /// From -1, full left, to 1, full right.
    #[serde(default, serialize_with = "write_level")]
    pub steer: f64,
    /// From 0 to 1.
    #[serde(default, serialize_with = "write_level")]
    pub brake: f64,
}

fields! {
    Control: "a vehicle's controls" = Self::new(0);
    required {
        entity "entity",
    }
    optional {
        throttle "throttle" by read_level,
        steer "steer" by read_level,
        brake "brake" by read_level,
    }
}

impl Control {
    /// Coasts straight on.
    pub fn new(entity: impl Into<Id>) -> Self {
        Self { entity: entity.into(), throttle: 0.0, steer: 0.0, brake: 0.0 }
    }

    setter!(#[doc = "From -1, full reverse, to 1."] throttle: f64 => std::convert::identity);
    setter!(#[doc = "From -1, full left, to 1, full right."] steer: f64 => std::convert::identity);
    setter!(#[doc = "From 0 to 1."] brake: f64 => std::convert::identity);

    /// The throttle, the steering and the brake as they count: clamped, and rounded to a step.
    pub(crate) fn levels(&self) -> Result<[f64; 3]> {
        let level = |value: f64, least: f64, path: &str| match value.is_finite() {
            true => Ok((value.clamp(least, 1.0) * CONTROL_STEPS).round() / CONTROL_STEPS + 0.0),
            false => Err(PhysicsError::invalid(path, "expected a finite number")),
        };
        Ok([
            level(self.throttle, -1.0, "throttle")?,
            level(self.steer, -1.0, "steer")?,
            level(self.brake, 0.0, "brake")?,
        ])
    }
}

/// Reads anything but a finite number as infinity, which the tick then drops with a correction.
#[inline(never)]
fn read_level<'de, A: MapAccess<'de>>(level: &mut f64, from: &mut A) -> Result<(), A::Error> {
    *level = match from.next_value()? {
        None => 0.0,
        Some(Untrusted::Number(number)) if number.is_finite() => number,
        Some(_) => f64::INFINITY,
    };
    Ok(())
}

/// JSON would write infinity as `null`, which reads as 0. A string gives the same correction again.
fn write_level<S: Serializer>(level: &f64, to: S) -> Result<S::Ok, S::Error> {
    if level.is_finite() { to.serialize_f64(*level) } else { to.serialize_str("invalid") }
}
