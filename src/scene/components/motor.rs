//! What bounds and what drives one axis of a joint.

use std::f64::consts::TAU;

use serde::Serialize;

use crate::base::check::Shown;
use crate::base::limits::{MAX_COEFFICIENT, MAX_COORDINATE, MAX_SPEED};
use crate::base::{Digest, Feed, PhysicsError, Result, check};
use crate::scene::component::setter;
use crate::wire::fields;

/// The range of a slide, or of a turn, which spans at most a full one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "{min, max}")]
pub struct JointLimits {
    /// The least angle or offset.
    pub min: f64,
    /// The greatest angle or offset.
    pub max: f64,
}

/// What drives a joint. With neither `stiffness` nor `damping` it follows its target closely whatever the mass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Motor {
    /// In radians or metres a second.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target_velocity: Option<f64>,
    /// In radians or metres.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target_position: Option<f64>,
    /// Force or torque for each unit away from the target position.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stiffness: Option<f64>,
    /// Force or torque for each unit away from the target velocity.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damping: Option<f64>,
    /// The most force or torque that it exerts; unlimited when absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_force: Option<f64>,
}

fields! {
    Motor: "an object" = Self::new();
    required {}
    optional {
        target_velocity "targetVelocity",
        target_position "targetPosition",
        stiffness "stiffness",
        damping "damping",
        max_force "maxForce",
    }
}

impl Motor {
    /// A motor that is off.
    pub fn new() -> Self {
        Self::default()
    }

    setter!(#[doc = "In radians or metres a second."] target_velocity: f64 => Some);
    setter!(#[doc = "In radians or metres."] target_position: f64 => Some);
    setter!(#[doc = "Force or torque for each unit away from the target position."] stiffness: f64 => Some);
    setter!(#[doc = "Force or torque for each unit away from the target velocity."] damping: f64 => Some);
    setter!(#[doc = "The most force or torque that it exerts."] max_force: f64 => Some);

    pub(super) fn check(&mut self) -> Result<()> {
        check::optional(&mut self.target_velocity, -MAX_SPEED, MAX_SPEED, "targetVelocity")?;
        check::optional(&mut self.target_position, -MAX_COORDINATE, MAX_COORDINATE, "targetPosition")?;
        check::optional(&mut self.stiffness, 0.0, MAX_COEFFICIENT, "stiffness")?;
        check::optional(&mut self.damping, 0.0, MAX_COEFFICIENT, "damping")?;
        check::optional(&mut self.max_force, 0.0, MAX_COEFFICIENT, "maxForce")
    }
}

impl JointLimits {
    pub(super) fn check(&mut self, is_turn: bool) -> Result<()> {
        check::range(&mut self.min, -MAX_COORDINATE, MAX_COORDINATE, "min")?;
        check::range(&mut self.max, self.min, MAX_COORDINATE, "max")?;
        let span = self.max - self.min;
        if is_turn && span > TAU + 1e-3 {
            let detail = format!("a span of {} radians is over the limit of one turn ({})", Shown(span), Shown(TAU));
            return Err(PhysicsError::invalid("", detail));
        }
        Ok(())
    }
}

impl Feed for JointLimits {
    fn feed(&self, to: &mut Digest) {
        to.put(&self.min).put(&self.max);
    }
}

impl Feed for Motor {
    fn feed(&self, to: &mut Digest) {
        to.put(&[self.target_velocity, self.target_position, self.stiffness, self.damping, self.max_force][..]);
    }
}
