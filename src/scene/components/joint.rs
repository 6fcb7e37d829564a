//! Constraints between two bodies.

use std::f64::consts::PI;

use serde::de::{Deserialize, IgnoredAny, MapAccess};

use super::joint_axes::JointAxes;
use super::motor::{JointLimits, Motor};
use crate::base::limits::{MAX_COEFFICIENT, MAX_SIZE, MIN_SIZE};
use crate::base::{ErrorCode, Id, PhysicsError, Quat, Result, Vec3, check};
use crate::scene::component::{choice, component};
use crate::wire::fields::plain;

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
        /// Swing within a cone about the axis and twist about it, like a shoulder or a neck.
        Cone "cone",
        /// What `axes` frees, and nothing else.
        Generic "generic",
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
            /// The axis of a revolute, prismatic or cone joint, in A's frame. Any length but zero.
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
            /// B's rotation relative to A at angle 0. When absent, the kernel writes the one it finds as a joint that
            /// holds any rotation takes hold.
            rest_rotation "restRotation": Quat,
            /// How far a cone lets B lean away from the axis, in radians up to π. A cone needs it.
            swing_angle "swingAngle": f64,
            /// How far a cone lets B turn about the axis, in radians; freely when absent.
            twist "twist": JointLimits,
            /// The x, y and z of a generic joint, in A's frame; A's own when absent.
            frame "frame": Quat,
            /// The slides and turns that a generic joint allows. The rest are locked.
            axes "axes": JointAxes,
            /// The joint breaks when it carries more force than this, in newtons.
            break_force "breakForce": f64,
            /// The joint breaks when it carries more torque than this about its anchor, in newton metres.
            break_torque "breakTorque": f64,
        }
    }
}

impl Joint {
    /// The two bodies of this joint on the entity `owner`.
    pub(crate) fn bodies<'a>(&'a self, owner: &'a Id) -> [&'a Id; 2] {
        [self.body_a.as_ref().unwrap_or(owner), &self.body_b]
    }

    /// Whether it measures B's rotation against A's, and so needs a `rest_rotation`.
    pub(crate) fn holds_rotation(&self) -> bool {
        match self.joint_type {
            JointType::Fixed | JointType::Revolute | JointType::Prismatic | JointType::Cone | JointType::Generic => {
                true
            }
            JointType::Spherical | JointType::Spring | JointType::Rope => false,
        }
    }

    pub(crate) fn check(&mut self, owner: &Id) -> Result<()> {
        let [a, b] = self.bodies(owner);
        a.check("bodyA").and(b.check("bodyB"))?;
        if a == b {
            return Err(PhysicsError::invalid("bodyB", format!("a joint needs two bodies, but both are {b}")));
        }
        let is_any = |types: &[JointType]| types.contains(&self.joint_type);
        let driven = (is_any(&[JointType::Revolute, JointType::Prismatic]), "revolute and prismatic");
        let (cone, generic) = ((is_any(&[JointType::Cone]), "cone"), (is_any(&[JointType::Generic]), "generic"));
        let own_fields = [
            ("motor", self.motor.is_some(), driven),
            ("limits", self.limits.is_some(), driven),
            ("swingAngle", self.swing_angle.is_some(), cone),
            ("twist", self.twist.is_some(), cone),
            ("frame", self.frame.is_some(), generic),
            ("axes", self.axes.is_some(), generic),
        ];
        if let Some((name, _, (_, takers))) = own_fields.into_iter().find(|&(_, given, (takes, _))| given && !takes) {
            let detail = format!("only {takers} joints take {name}, not a {}", self.joint_type.as_str());
            return Err(PhysicsError::new(ErrorCode::Unsupported, name, detail));
        }
        check::point(&mut self.anchor_a, "anchorA")?;
        check::point(&mut self.anchor_b, "anchorB")?;
        check::point(&mut self.axis, "axis")?;
        check::direction(self.axis, "axis")?;
        let is_hinge = self.joint_type == JointType::Revolute;
        self.limits.as_mut().map_or(Ok(()), |limits| limits.check(is_hinge)).map_err(|e| e.within("limits"))?;
        self.twist.as_mut().map_or(Ok(()), |twist| twist.check(true)).map_err(|e| e.within("twist"))?;
        check::optional(&mut self.swing_angle, 0.0, PI, "swingAngle")?;
        if self.joint_type == JointType::Cone && self.swing_angle.is_none() {
            return Err(PhysicsError::missing("swingAngle"));
        }
        self.frame.as_mut().map_or(Ok(()), |frame| check::rotation(frame, "frame"))?;
        self.axes.as_mut().map_or(Ok(()), JointAxes::check).map_err(|e| e.within("axes"))?;
        check::optional(&mut self.break_force, 0.0, MAX_COEFFICIENT, "breakForce")?;
        check::optional(&mut self.break_torque, 0.0, MAX_COEFFICIENT, "breakTorque")?;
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

/// Whether this is the build of `twinstep/character`. Nothing in it looks at a joint, so it passes over them, and browsers
/// are spared the code that reads, merges and checks one.
pub(crate) const SKIPS_JOINTS: bool = cfg!(all(feature = "skip-joints", not(feature = "rapier")));

/// Reads an entity's or a patch's joint.
pub(crate) fn read_joint<'de, T: Deserialize<'de>, A: MapAccess<'de>>(
    field: &mut T,
    from: &mut A,
) -> Result<(), A::Error> {
    if SKIPS_JOINTS { from.next_value::<IgnoredAny>().map(drop) } else { plain(field, from) }
}
