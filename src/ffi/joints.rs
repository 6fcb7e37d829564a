//! Joints.

use super::arena::Arena;
use super::convert::{Lift, Lower, mirror, plain};
use super::field::twinstep_field;
use super::pointers::{init, prefixed};
use super::status::twinstep_status;
use super::values::{twinstep_bool, twinstep_id, twinstep_quat, twinstep_vec3};
use crate::{Joint, JointAxes, JointAxis, JointLimits, JointPatch, Motor, Result};

/// The range of a turn, in radians, or of a slide, in metres.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_limits {
    pub min: f64,
    pub max: f64,
}
plain!(twinstep_limits, JointLimits, |l| JointLimits { min: l.min, max: l.max }, |l| Self { min: l.min, max: l.max });

/// What drives a turn or a slide.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_motor {
    pub struct_size: usize,
    pub target_velocity: twinstep_field<f64>,
    pub target_position: twinstep_field<f64>,
    pub stiffness: twinstep_field<f64>,
    pub damping: twinstep_field<f64>,
    pub max_force: twinstep_field<f64>,
}
prefixed!(twinstep_motor);
mirror!(twinstep_motor, Motor { target_velocity, target_position, stiffness, damping, max_force });

/// An axis of a generic joint that is not locked. With neither field it is free.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_joint_axis {
    pub struct_size: usize,
    pub limits: twinstep_field<twinstep_limits>,
    pub motor: twinstep_field<*const twinstep_motor>,
}
prefixed!(twinstep_joint_axis);
mirror!(twinstep_joint_axis, JointAxis { limits, motor });

impl Lift<Box<JointAxis>> for twinstep_joint_axis {
    unsafe fn lift(self) -> Result<Box<JointAxis>> {
        unsafe { Lift::<JointAxis>::lift(self) }.map(Box::new)
    }
}

impl Lower<Box<JointAxis>> for twinstep_joint_axis {
    fn lower(axis: &Box<JointAxis>, arena: &mut Arena) -> Result<Self> {
        Self::lower(&**axis, arena)
    }
}

/// The slides and turns that a generic joint allows. One that is not set is locked.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_joint_axes {
    pub struct_size: usize,
    pub x: twinstep_field<*const twinstep_joint_axis>,
    pub y: twinstep_field<*const twinstep_joint_axis>,
    pub z: twinstep_field<*const twinstep_joint_axis>,
    pub turn_x: twinstep_field<*const twinstep_joint_axis>,
    pub turn_y: twinstep_field<*const twinstep_joint_axis>,
    pub turn_z: twinstep_field<*const twinstep_joint_axis>,
}
prefixed!(twinstep_joint_axes);
mirror!(twinstep_joint_axes, JointAxes { x, y, z, turn_x, turn_y, turn_z });

/// Joins two bodies.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_joint {
    pub struct_size: usize,
    /// A `TWINSTEP_JOINT_` value. Required.
    pub joint_type: twinstep_field<u32>,
    /// This entity by default.
    pub body_a: twinstep_field<twinstep_id>,
    /// Required.
    pub body_b: twinstep_field<twinstep_id>,
    /// In A's frame.
    pub anchor_a: twinstep_field<twinstep_vec3>,
    /// In B's frame.
    pub anchor_b: twinstep_field<twinstep_vec3>,
    /// In A's frame.
    pub axis: twinstep_field<twinstep_vec3>,
    pub limits: twinstep_field<twinstep_limits>,
    pub motor: twinstep_field<*const twinstep_motor>,
    /// For a spring.
    pub rest_length: twinstep_field<f64>,
    /// For a spring.
    pub stiffness: twinstep_field<f64>,
    /// For a spring.
    pub damping: twinstep_field<f64>,
    /// Required for a rope.
    pub max_distance: twinstep_field<f64>,
    /// B relative to A at angle 0. By default, what the kernel finds as the joint takes hold.
    pub rest_rotation: twinstep_field<twinstep_quat>,
    pub contacts_enabled: twinstep_field<twinstep_bool>,
    /// Required for a cone: how far B may lean away from the axis, in radians.
    pub swing_angle: twinstep_field<f64>,
    /// For a cone; free by default.
    pub twist: twinstep_field<twinstep_limits>,
    /// The x, y and z of a generic joint, in A's frame.
    pub frame: twinstep_field<twinstep_quat>,
    /// For a generic joint.
    pub axes: twinstep_field<*const twinstep_joint_axes>,
    /// Past this force or this torque the joint goes, with a `TWINSTEP_EVENT_JOINT_BREAK`.
    pub break_force: twinstep_field<f64>,
    pub break_torque: twinstep_field<f64>,
}
prefixed!(twinstep_joint, grew at swing_angle);
mirror!(twinstep_joint, JointPatch => Joint [joint_type "type", body_b "bodyB"] {
    body_a, anchor_a, anchor_b, axis, limits, motor, rest_length, stiffness, damping, max_distance, rest_rotation,
    contacts_enabled, swing_angle, twist, frame, axes, break_force, break_torque,
});

#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_motor_init(motor: *mut twinstep_motor, size: usize) -> twinstep_status {
    unsafe { init(motor, size) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_joint_init(joint: *mut twinstep_joint, size: usize) -> twinstep_status {
    unsafe { init(joint, size) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_joint_axis_init(axis: *mut twinstep_joint_axis, size: usize) -> twinstep_status {
    unsafe { init(axis, size) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_joint_axes_init(axes: *mut twinstep_joint_axes, size: usize) -> twinstep_status {
    unsafe { init(axes, size) }
}
