//! How a rigid body moves.

use std::fmt;

use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use super::inertia::Inertia;
use crate::base::limits::{MAX_COEFFICIENT, MAX_GRAVITY_SCALE, MAX_MASS, MAX_SPEED, MIN_MASS};
use crate::base::{Digest, Feed, Quat, Result, Vec3, check};
use crate::scene::component::{choice, component};

choice! {
    /// Who moves a body.
    BodyType {
        /// Nobody; a new transform teleports it.
        Static "static",
        /// The host: it travels to each new transform over the tick, pushing dynamic bodies aside.
        Kinematic "kinematic",
        /// The solver.
        Dynamic "dynamic",
    }
}

component! {
    /// Makes an entity a body of the rigid lane.
    RigidBody / RigidBodyPatch {
        required {}
        defaults {
            /// Who moves the body. Changing it recreates the body, which keeps its pose, velocity and joints.
            body_type "bodyType": BodyType = BodyType::Dynamic,
            /// In kilograms.
            mass "mass": f64 = 1.0,
            /// Multiplies the room's gravity.
            gravity_scale "gravityScale": f64 = 1.0,
            /// How fast the linear velocity decays, per second.
            linear_damping "linearDamping": f64 = 0.0,
            /// How fast the angular velocity decays, per second.
            angular_damping "angularDamping": f64 = 0.0,
            /// The world axes that the body cannot move along.
            lock_translations "lockTranslations": AxisLocks = AxisLocks::NONE,
            /// The world axes that the body cannot turn about.
            lock_rotations "lockRotations": AxisLocks = AxisLocks::NONE,
            /// Of the centre of mass, in metres a second. The kernel derives a kinematic body's from its last move.
            linear_velocity "linearVelocity": Vec3 = Vec3::ZERO,
            /// In radians a second about the world axes.
            angular_velocity "angularVelocity": Vec3 = Vec3::ZERO,
        }
        optional {
            /// Whether the body's motion is swept, so that it passes through nothing. When absent, only a dynamic
            /// body's is. A static body with it stops even the bodies that opted out.
            ccd_enabled "ccdEnabled": bool,
            /// How hard it is to turn: `"mass"`, `"shape"`, or its principal moments in kg·m². The room's when absent.
            inertia "inertia": Inertia,
            /// The axes of those principal moments, in the body's frame. It counts only beside them.
            inertia_rotation "inertiaRotation": Quat,
            /// In the body's frame, unscaled. When absent, the solid's centroid for the inertia `"shape"`, and else the
            /// origin.
            center_of_mass "centerOfMass": Vec3,
        }
    }
}

impl RigidBody {
    pub(crate) fn check(&mut self) -> Result<()> {
        let least_mass = if self.body_type == BodyType::Dynamic { MIN_MASS } else { 0.0 };
        check::range(&mut self.mass, least_mass, MAX_MASS, "mass")?;
        check::range(&mut self.gravity_scale, -MAX_GRAVITY_SCALE, MAX_GRAVITY_SCALE, "gravityScale")?;
        check::range(&mut self.linear_damping, 0.0, MAX_COEFFICIENT, "linearDamping")?;
        check::range(&mut self.angular_damping, 0.0, MAX_COEFFICIENT, "angularDamping")?;
        self.inertia.as_mut().map_or(Ok(()), Inertia::check)?;
        self.inertia_rotation.as_mut().map_or(Ok(()), |rotation| check::rotation(rotation, "inertiaRotation"))?;
        self.center_of_mass.as_mut().map_or(Ok(()), |centre| check::point(centre, "centerOfMass"))?;
        check::vector(&mut self.linear_velocity, MAX_SPEED, "linearVelocity")?;
        check::vector(&mut self.angular_velocity, MAX_SPEED, "angularVelocity")
    }
}

/// Which of the x, y and z axes are locked. In JSON: one boolean for all, or a list of three.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AxisLocks(pub [bool; 3]);

impl AxisLocks {
    /// Free on every axis.
    pub const NONE: Self = Self([false; 3]);
    /// Locked on every axis.
    pub const ALL: Self = Self([true; 3]);

    /// `v` without its locked components.
    pub(crate) fn mask(self, v: Vec3) -> Vec3 {
        let v = v.to_array();
        std::array::from_fn(|axis| if self.0[axis] { 0.0 } else { v[axis] }).into()
    }
}

impl From<bool> for AxisLocks {
    fn from(all: bool) -> Self {
        Self([all; 3])
    }
}

impl From<[bool; 3]> for AxisLocks {
    fn from(axes: [bool; 3]) -> Self {
        Self(axes)
    }
}

impl Feed for AxisLocks {
    fn feed(&self, to: &mut Digest) {
        to.put(&self.0[..]);
    }
}

impl Serialize for AxisLocks {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::NONE | Self::ALL => to.serialize_bool(self.0[0]),
            _ => self.0.serialize(to),
        }
    }
}

impl<'de> Deserialize<'de> for AxisLocks {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(LocksVisitor)
    }
}

struct LocksVisitor;

impl<'de> Visitor<'de> for LocksVisitor {
    type Value = AxisLocks;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a boolean, or a list of 3 booleans")
    }

    fn visit_bool<E>(self, all: bool) -> Result<AxisLocks, E> {
        Ok(all.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<AxisLocks, A::Error> {
        let (mut axes, mut count) = ([false; 3], 0);
        while let Some(locked) = list.next_element()? {
            axes[count.min(2)] = locked;
            count += 1;
        }
        if count == 3 { Ok(axes.into()) } else { Err(de::Error::invalid_length(count, &self)) }
    }
}
