//! Bodies, colliders, joints and character tuning.

use super::arena::Arena;
use super::boundary::export;
use super::convert::{Lower, mirror, plain};
use super::field::twinstep_field;
use super::geometry::twinstep_shape;
use super::pointers::{init, init_to, prefixed};
use super::status::twinstep_status;
use super::values::{twinstep_bool, twinstep_id, twinstep_names, twinstep_quat, twinstep_vec3};
use crate::scene::Component;
use crate::{
    CharacterMovement, CharacterMovementPatch, Collider, ColliderPatch, Joint, JointLimits, JointPatch, Motor,
    RigidBody, RigidBodyPatch,
};

/// Makes an entity a body of the rigid lane.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_rigid_body {
    pub struct_size: usize,
    /// A `TWINSTEP_BODY_` value; dynamic by default.
    pub body_type: twinstep_field<u32>,
    pub mass: twinstep_field<f64>,
    pub gravity_scale: twinstep_field<f64>,
    pub linear_damping: twinstep_field<f64>,
    pub angular_damping: twinstep_field<f64>,
    /// `TWINSTEP_LOCK_` bits.
    pub lock_translations: twinstep_field<u32>,
    /// `TWINSTEP_LOCK_` bits.
    pub lock_rotations: twinstep_field<u32>,
    pub linear_velocity: twinstep_field<twinstep_vec3>,
    pub angular_velocity: twinstep_field<twinstep_vec3>,
    /// By default, true for a dynamic body alone.
    pub ccd_enabled: twinstep_field<twinstep_bool>,
}
prefixed!(twinstep_rigid_body);
mirror!(twinstep_rigid_body, RigidBodyPatch => RigidBody [] {
    body_type, mass, gravity_scale, linear_damping, angular_damping, lock_translations, lock_rotations,
    linear_velocity, angular_velocity, ccd_enabled,
});

/// An entity's geometry and material.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_collider {
    pub struct_size: usize,
    /// Required.
    pub shape: twinstep_field<*const twinstep_shape>,
    /// The full extents of a shape that gives none of its own.
    pub size: twinstep_field<twinstep_vec3>,
    /// A `TWINSTEP_COLLISION_` value; solid by default.
    pub collision: twinstep_field<u32>,
    /// An empty list means all.
    pub layers: twinstep_field<twinstep_names>,
    /// `layers` by default.
    pub collides_with: twinstep_field<twinstep_names>,
    pub friction: twinstep_field<f64>,
    pub restitution: twinstep_field<f64>,
    /// A `TWINSTEP_CHARACTER_SHAPE_` value; bounds by default.
    pub character_shape: twinstep_field<u32>,
}
prefixed!(twinstep_collider);
mirror!(twinstep_collider, ColliderPatch => Collider [shape "shape"] {
    size, collision, layers, collides_with, friction, restitution, character_shape,
});

/// The range of a revolute joint, in radians, or of a prismatic one, in metres.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_limits {
    pub min: f64,
    pub max: f64,
}
plain!(twinstep_limits, JointLimits, |l| JointLimits { min: l.min, max: l.max }, |l| Self { min: l.min, max: l.max });

/// What drives a revolute or prismatic joint.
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
}
prefixed!(twinstep_joint);
mirror!(twinstep_joint, JointPatch => Joint [joint_type "type", body_b "bodyB"] {
    body_a, anchor_a, anchor_b, axis, limits, motor, rest_length, stiffness, damping, max_distance, rest_rotation,
    contacts_enabled,
});

/// Makes an entity a mover and, with `enable_kcc`, a character that the controller steps.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_character_movement {
    pub struct_size: usize,
    pub enable_kcc: twinstep_field<twinstep_bool>,
    pub max_speed: twinstep_field<f64>,
    pub acceleration: twinstep_field<f64>,
    /// Downwards. At the default of 0 the character does not fall.
    pub gravity: twinstep_field<f64>,
    pub jump_speed: twinstep_field<f64>,
    /// From the collider by default.
    pub radius: twinstep_field<f64>,
    /// From the collider by default.
    pub half_height: twinstep_field<f64>,
    pub max_slope_degrees: twinstep_field<f64>,
    pub floor_probe_distance: twinstep_field<f64>,
    /// State, which the kernel writes.
    pub on_floor: twinstep_field<twinstep_bool>,
    pub step_height: twinstep_field<f64>,
    pub block_steep_slopes: twinstep_field<twinstep_bool>,
    pub stick_to_ground: twinstep_field<twinstep_bool>,
    pub keep_air_momentum: twinstep_field<twinstep_bool>,
    pub ride_platforms: twinstep_field<twinstep_bool>,
    pub blocked_by_characters: twinstep_field<twinstep_bool>,
    pub step_without_intent: twinstep_field<twinstep_bool>,
    /// When set, the kernel skips intents whose sequence is not above it, and raises it as it applies them.
    pub last_sequence: twinstep_field<u64>,
}
prefixed!(twinstep_character_movement);
mirror!(twinstep_character_movement, CharacterMovementPatch => CharacterMovement [] {
    enable_kcc, max_speed, acceleration, gravity, jump_speed, radius, half_height, max_slope_degrees,
    floor_probe_distance, on_floor, step_height, block_steep_slopes, stick_to_ground, keep_air_momentum,
    ride_platforms, blocked_by_characters, step_without_intent, last_sequence,
});

#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_rigid_body_init(body: *mut twinstep_rigid_body, size: usize) -> twinstep_status {
    unsafe { init(body, size) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_collider_init(collider: *mut twinstep_collider, size: usize) -> twinstep_status {
    unsafe { init(collider, size) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_motor_init(motor: *mut twinstep_motor, size: usize) -> twinstep_status {
    unsafe { init(motor, size) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_joint_init(joint: *mut twinstep_joint, size: usize) -> twinstep_status {
    unsafe { init(joint, size) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_character_movement_init(
    movement: *mut twinstep_character_movement,
    size: usize,
) -> twinstep_status {
    unsafe { init(movement, size) }
}

/// Initialises the struct to a person on foot, who falls, jumps, climbs stairs, keeps to the ground, rides platforms
/// and waits for late input. It sets only the fields that differ from the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_character_movement_init_walker(
    movement: *mut twinstep_character_movement,
    size: usize,
) -> twinstep_status {
    // SAFETY: the caller keeps the header's rules. The struct holds no pointer, so it outlives the arena.
    export(|| unsafe { init_to(movement, size, Lower::lower(&walker(), &mut Arena::default())?) })
}

/// Without the defaults, so that a patch made from it leaves `on_floor` and the host's own tuning alone.
pub(super) fn walker() -> CharacterMovementPatch {
    CharacterMovement::new().diff(&CharacterMovement::walker())
}
