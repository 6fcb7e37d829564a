//! Constraints between two bodies.

use std::f64::consts::TAU;

use serde::{Deserialize, Serialize};

use crate::base::check::Shown;
use crate::base::limits::{MAX_COEFFICIENT, MAX_COORDINATE, MAX_SIZE, MAX_SPEED, MIN_SIZE};
use crate::base::{Digest, ErrorCode, Feed, Id, PhysicsError, Quat, Result, Vec3, check};
use crate::scene::component::{choice, component, setter};
use crate::wire::fields;

choice! {
    /// What a joint lets its bodies do.
    JointType {
        /// Nothing: they move as one.
        Fixed "fixed",
        /// Turn about the axis, like a hinge.
        Revolute "revolute",
        /// Slide along the axis.
        Prismatic "prismatic",
        /// Turn freely about the anchors.
        Spherical "spherical",
        /// Anything, while a spring pulls the anchors to its rest length.
        Spring "spring",
        /// Anything that keeps the anchors within a distance.
        Rope "rope",
    }
}

component! {
    /// Joins two bodies. While either is missing the joint waits, and takes hold again when both exist.
    Joint / JointPatch {
        required {
            /// What the joint allows.
            joint_type "type": JointType = JointType::Fixed,
            /// The second body.
            body_b "bodyB": Id = 0,
        }
        defaults {
            /// Where the joint holds body A, in A's frame.
            anchor_a "anchorA": Vec3 = Vec3::ZERO,
            /// Where the joint holds body B, in B's frame.
            anchor_b "anchorB": Vec3 = Vec3::ZERO,
            /// The axis of a revolute or prismatic joint, in A's frame. Any length but zero.
            axis "axis": Vec3 = Vec3::new(1.0, 0.0, 0.0),
            /// Whether the two bodies collide with each other.
            contacts_enabled "contactsEnabled": bool = false,
        }
        optional {
            /// The first body; this entity when absent.
            body_a "bodyA": Id,
            /// How far a revolute joint turns, in radians, or a prismatic one slides, in metres.
            limits "limits": JointLimits,
            /// Drives a revolute or prismatic joint.
            motor "motor": Motor,
            /// A spring's length at rest; 0 when absent.
            rest_length "restLength": f64,
            /// A spring's force for each metre of stretch; 0 when absent.
            stiffness "stiffness": f64,
            /// A spring's force for each metre a second; 0 when absent.
            damping "damping": f64,
            /// A rope's length. A rope needs it.
            max_distance "maxDistance": f64,
            /// B's rotation relative to A at angle 0. When absent, the kernel writes the one it finds as a fixed,
            /// revolute or prismatic joint takes hold.
            rest_rotation "restRotation": Quat,
        }
    }
}

/// The range of a revolute or prismatic joint. A revolute one spans at most a full turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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

    fn check(&mut self) -> Result<()> {
        check::optional(&mut self.target_velocity, -MAX_SPEED, MAX_SPEED, "targetVelocity")?;
        check::optional(&mut self.target_position, -MAX_COORDINATE, MAX_COORDINATE, "targetPosition")?;
        check::optional(&mut self.stiffness, 0.0, MAX_COEFFICIENT, "stiffness")?;
        check::optional(&mut self.damping, 0.0, MAX_COEFFICIENT, "damping")?;
        check::optional(&mut self.max_force, 0.0, MAX_COEFFICIENT, "maxForce")
    }
}

impl Joint {
    /// The two bodies of this joint on the entity `owner`.
    pub(crate) fn bodies<'a>(&'a self, owner: &'a Id) -> [&'a Id; 2] {
        [self.body_a.as_ref().unwrap_or(owner), &self.body_b]
    }

    pub(crate) fn check(&mut self, owner: &Id) -> Result<()> {
        let [a, b] = self.bodies(owner);
        a.check("bodyA").and(b.check("bodyB"))?;
        if a == b {
            return Err(PhysicsError::invalid("bodyB", format!("a joint needs two bodies, but both are {b}")));
        }
        let driven = [("motor", self.motor.is_some()), ("limits", self.limits.is_some())];
        if !matches!(self.joint_type, JointType::Revolute | JointType::Prismatic)
            && let Some((name, _)) = driven.into_iter().find(|&(_, given)| given)
        {
            let detail = format!("only revolute and prismatic joints take {name}, not a {}", self.joint_type.as_str());
            return Err(PhysicsError::new(ErrorCode::Unsupported, name, detail));
        }
        check::point(&mut self.anchor_a, "anchorA")?;
        check::point(&mut self.anchor_b, "anchorB")?;
        check::point(&mut self.axis, "axis")?;
        check::direction(self.axis, "axis")?;
        if let Some(limits) = &mut self.limits {
            check::range(&mut limits.min, -MAX_COORDINATE, MAX_COORDINATE, "limits.min")?;
            check::range(&mut limits.max, limits.min, MAX_COORDINATE, "limits.max")?;
            let span = limits.max - limits.min;
            if self.joint_type == JointType::Revolute && span > TAU + 1e-3 {
                let detail =
                    format!("a span of {} radians is over the limit of one turn ({})", Shown(span), Shown(TAU));
                return Err(PhysicsError::invalid("limits", detail));
            }
        }
        self.motor.as_mut().map_or(Ok(()), Motor::check).map_err(|e| e.within("motor"))?;
        check::optional(&mut self.rest_length, 0.0, MAX_SIZE, "restLength")?;
        check::optional(&mut self.stiffness, 0.0, MAX_COEFFICIENT, "stiffness")?;
        check::optional(&mut self.damping, 0.0, MAX_COEFFICIENT, "damping")?;
        check::optional(&mut self.max_distance, MIN_SIZE, MAX_SIZE, "maxDistance")?;
        if self.joint_type == JointType::Rope && self.max_distance.is_none() {
            return Err(PhysicsError::missing("maxDistance"));
        }
        self.rest_rotation.as_mut().map_or(Ok(()), |rotation| check::rotation(rotation, "restRotation"))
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
