//! Bodies, colliders and character tuning.

use super::arena::Arena;
use super::boundary::export;
use super::choices::{TWINSTEP_INERTIA_MASS, TWINSTEP_INERTIA_MOMENTS, TWINSTEP_INERTIA_SHAPE};
use super::convert::{Lift, Lower, mirror, unknown_choice};
use super::field::twinstep_field;
use super::pointers::{init, init_to, prefixed};
use super::shapes::twinstep_shape;
use super::status::twinstep_status;
use super::values::{twinstep_bool, twinstep_names, twinstep_quat, twinstep_vec3};
use crate::scene::Component;
use crate::{
    CharacterMovement, CharacterMovementPatch, Collider, ColliderPatch, Inertia, Result, RigidBody, RigidBodyPatch,
};

/// How hard a body is to turn. This struct never grows.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_inertia {
    /// A `TWINSTEP_INERTIA_` value.
    pub kind: u32,
    /// The principal moments, for `TWINSTEP_INERTIA_MOMENTS`.
    pub moments: twinstep_vec3,
}

impl Lift<Inertia> for twinstep_inertia {
    unsafe fn lift(self) -> Result<Inertia> {
        const KINDS: [(&str, u32); 3] = [
            ("TWINSTEP_INERTIA_MASS", TWINSTEP_INERTIA_MASS),
            ("TWINSTEP_INERTIA_SHAPE", TWINSTEP_INERTIA_SHAPE),
            ("TWINSTEP_INERTIA_MOMENTS", TWINSTEP_INERTIA_MOMENTS),
        ];
        match self.kind {
            TWINSTEP_INERTIA_MASS => Ok(Inertia::Mass),
            TWINSTEP_INERTIA_SHAPE => Ok(Inertia::Shape),
            TWINSTEP_INERTIA_MOMENTS => Ok(Inertia::Moments(self.moments.into())),
            other => Err(unknown_choice(other, &KINDS).within("kind")),
        }
    }
}

impl Lower<Inertia> for twinstep_inertia {
    fn lower(inertia: &Inertia, _: &mut Arena) -> Result<Self> {
        Ok(match *inertia {
            Inertia::Mass => Self { kind: TWINSTEP_INERTIA_MASS, ..Self::default() },
            Inertia::Shape => Self { kind: TWINSTEP_INERTIA_SHAPE, ..Self::default() },
            Inertia::Moments(moments) => Self { kind: TWINSTEP_INERTIA_MOMENTS, moments: moments.into() },
        })
    }
}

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
    /// The room's by default.
    pub inertia: twinstep_field<twinstep_inertia>,
    /// The axes of principal moments that are given, in the body's frame.
    pub inertia_rotation: twinstep_field<twinstep_quat>,
    /// In the body's frame. By default, the solid's centroid where the inertia is the shape's, and else the origin.
    pub center_of_mass: twinstep_field<twinstep_vec3>,
}
prefixed!(twinstep_rigid_body, grew at inertia);
mirror!(twinstep_rigid_body, RigidBodyPatch => RigidBody [] {
    body_type, mass, gravity_scale, linear_damping, angular_damping, lock_translations, lock_rotations,
    linear_velocity, angular_velocity, ccd_enabled, inertia, inertia_rotation, center_of_mass,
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
    /// A `TWINSTEP_COMBINE_` value; the average by default.
    pub friction_combine: twinstep_field<u32>,
    /// A `TWINSTEP_COMBINE_` value; the average by default.
    pub restitution_combine: twinstep_field<u32>,
    /// Makes it a belt. In its own frame.
    pub surface_velocity: twinstep_field<twinstep_vec3>,
    /// Multiplies the acceleration of a character that stands on it.
    pub traction: twinstep_field<f64>,
    /// Reports each blow on it at this closing speed or more.
    pub impact_speed: twinstep_field<f64>,
}
prefixed!(twinstep_collider, grew at friction_combine);
mirror!(twinstep_collider, ColliderPatch => Collider [shape "shape"] {
    size, collision, layers, collides_with, friction, restitution, character_shape, friction_combine,
    restitution_combine, surface_velocity, traction, impact_speed,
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
    /// A `TWINSTEP_MOVEMENT_SHAPE_` value; a box by default.
    pub shape: twinstep_field<u32>,
    pub analog_move: twinstep_field<twinstep_bool>,
    pub sprint_speed: twinstep_field<f64>,
    /// When absent it cannot crouch.
    pub crouch_half_height: twinstep_field<f64>,
    pub crouch_speed: twinstep_field<f64>,
    /// When absent, no input stops it at once.
    pub deceleration: twinstep_field<f64>,
    pub air_acceleration: twinstep_field<f64>,
    pub coyote_seconds: twinstep_field<f64>,
    pub inherit_platform_velocity: twinstep_field<twinstep_bool>,
    pub report_ground: twinstep_field<twinstep_bool>,
    /// With it, dynamic bodies and other such characters act on it, and it acts on them.
    pub mass: twinstep_field<f64>,
    pub max_push_force: twinstep_field<f64>,
    /// State, which the kernel writes.
    pub crouched: twinstep_field<twinstep_bool>,
    /// State, which the kernel writes.
    pub air_seconds: twinstep_field<f64>,
}
prefixed!(twinstep_character_movement, grew at shape);
mirror!(twinstep_character_movement, CharacterMovementPatch => CharacterMovement [] {
    enable_kcc, max_speed, acceleration, gravity, jump_speed, radius, half_height, max_slope_degrees,
    floor_probe_distance, on_floor, step_height, block_steep_slopes, stick_to_ground, keep_air_momentum,
    ride_platforms, blocked_by_characters, step_without_intent, last_sequence, shape, analog_move, sprint_speed,
    crouch_half_height, crouch_speed, deceleration, air_acceleration, coyote_seconds, inherit_platform_velocity,
    report_ground, mass, max_push_force, crouched, air_seconds,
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
    unsafe { init_preset(movement, size, &CharacterMovement::walker()) }
}

/// The same for a player to steer: a walker that is a capsule of 80 kg, follows a stick, sprints, crouches, slides to a
/// stop, and pushes and is pushed. Its state is a `twinstep_player_state`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_character_movement_init_player(
    movement: *mut twinstep_character_movement,
    size: usize,
) -> twinstep_status {
    unsafe { init_preset(movement, size, &CharacterMovement::player()) }
}

unsafe fn init_preset(
    movement: *mut twinstep_character_movement,
    size: usize,
    preset: &CharacterMovement,
) -> twinstep_status {
    // SAFETY: the caller keeps the header's rules. The struct holds no pointer, so it outlives the arena.
    export(|| unsafe { init_to(movement, size, Lower::lower(&as_patch(preset), &mut Arena::default())?) })
}

/// Without the defaults, so that a patch made from it leaves `on_floor` and the host's own tuning alone.
pub(super) fn as_patch(preset: &CharacterMovement) -> CharacterMovementPatch {
    CharacterMovement::new().diff(preset)
}
