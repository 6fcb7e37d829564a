//! Enums. They cross as integers, since a value out of range would be undefined behaviour in a Rust enum.

use super::arena::Arena;
use super::convert::{Lift, Lower, unknown_choice};
use crate::{
    AxisLocks, BodyType, CharacterShape, Collision, CombineRule, DefaultInertia, HistoryQueries, JointType, Layout,
    MovementShape, Result,
};

/// Converts an enum both ways. A variant that is missing from the list does not compile.
macro_rules! choices {
    ($rust:ident { $($constant:ident => $variant:ident),* $(,)? }) => {
        impl $crate::ffi::convert::Lift<$rust> for u32 {
            unsafe fn lift(self) -> Result<$rust> {
                match self {
                    $($constant => Ok($rust::$variant),)*
                    _ => Err($crate::ffi::convert::unknown_choice(self, &[$((stringify!($constant), $constant)),*])),
                }
            }
        }

        impl $crate::ffi::convert::Lower<$rust> for u32 {
            fn lower(value: &$rust, _: &mut $crate::ffi::arena::Arena) -> Result<Self> {
                Ok(match value {
                    $($rust::$variant => $constant,)*
                })
            }
        }
    };
}
pub(super) use choices;

/// Nobody moves the body; a new pose teleports it.
pub const TWINSTEP_BODY_STATIC: u32 = 1;
/// The host moves the body: it travels to each new pose over the tick.
pub const TWINSTEP_BODY_KINEMATIC: u32 = 2;
/// The solver moves the body.
pub const TWINSTEP_BODY_DYNAMIC: u32 = 3;
choices!(BodyType {
    TWINSTEP_BODY_STATIC => Static,
    TWINSTEP_BODY_KINEMATIC => Kinematic,
    TWINSTEP_BODY_DYNAMIC => Dynamic,
});

/// The collider blocks, and reports contacts.
pub const TWINSTEP_COLLISION_SOLID: u32 = 1;
/// The collider blocks nothing, and reports what enters and leaves it.
pub const TWINSTEP_COLLISION_TRIGGER: u32 = 2;
/// The collider takes no part.
pub const TWINSTEP_COLLISION_NONE: u32 = 3;
choices!(Collision {
    TWINSTEP_COLLISION_SOLID => Solid,
    TWINSTEP_COLLISION_TRIGGER => Trigger,
    TWINSTEP_COLLISION_NONE => None,
});

/// Characters sweep an axis-aligned box in place of a rotated or round shape.
pub const TWINSTEP_CHARACTER_SHAPE_BOUNDS: u32 = 1;
/// Characters sweep the shape itself, as triangles.
pub const TWINSTEP_CHARACTER_SHAPE_EXACT: u32 = 2;
choices!(CharacterShape { TWINSTEP_CHARACTER_SHAPE_BOUNDS => Bounds, TWINSTEP_CHARACTER_SHAPE_EXACT => Exact });

/// The controller sweeps a box on the world's axes.
pub const TWINSTEP_MOVEMENT_SHAPE_BOX: u32 = 1;
/// The controller sweeps an upright capsule, which meets each solid's true shape.
pub const TWINSTEP_MOVEMENT_SHAPE_CAPSULE: u32 = 2;
choices!(MovementShape { TWINSTEP_MOVEMENT_SHAPE_BOX => Box, TWINSTEP_MOVEMENT_SHAPE_CAPSULE => Capsule });

/// Instances fill the cells of a grid.
pub const TWINSTEP_LAYOUT_GRID: u32 = 1;
/// Each instance has its own transform.
pub const TWINSTEP_LAYOUT_FREE: u32 = 2;
choices!(Layout { TWINSTEP_LAYOUT_GRID => Grid, TWINSTEP_LAYOUT_FREE => Free });

/// The bodies move as one.
pub const TWINSTEP_JOINT_FIXED: u32 = 1;
/// The bodies turn about the axis.
pub const TWINSTEP_JOINT_REVOLUTE: u32 = 2;
/// The bodies slide along the axis.
pub const TWINSTEP_JOINT_PRISMATIC: u32 = 3;
/// The bodies turn freely about the anchors.
pub const TWINSTEP_JOINT_SPHERICAL: u32 = 4;
/// A spring pulls the anchors to its rest length.
pub const TWINSTEP_JOINT_SPRING: u32 = 5;
/// The anchors stay within a distance.
pub const TWINSTEP_JOINT_ROPE: u32 = 6;
/// The second body swings within a cone about the axis, and twists about it.
pub const TWINSTEP_JOINT_CONE: u32 = 7;
/// The bodies do what `axes` frees, and nothing else.
pub const TWINSTEP_JOINT_GENERIC: u32 = 8;
choices!(JointType {
    TWINSTEP_JOINT_FIXED => Fixed,
    TWINSTEP_JOINT_REVOLUTE => Revolute,
    TWINSTEP_JOINT_PRISMATIC => Prismatic,
    TWINSTEP_JOINT_SPHERICAL => Spherical,
    TWINSTEP_JOINT_SPRING => Spring,
    TWINSTEP_JOINT_ROPE => Rope,
    TWINSTEP_JOINT_CONE => Cone,
    TWINSTEP_JOINT_GENERIC => Generic,
});

/// A pair's coefficient is the mean of its two. Of two rules, the greater value holds.
pub const TWINSTEP_COMBINE_AVERAGE: u32 = 1;
/// It is the smaller.
pub const TWINSTEP_COMBINE_MIN: u32 = 2;
/// It is the product.
pub const TWINSTEP_COMBINE_MULTIPLY: u32 = 3;
/// It is the larger.
pub const TWINSTEP_COMBINE_MAX: u32 = 4;
choices!(CombineRule {
    TWINSTEP_COMBINE_AVERAGE => Average,
    TWINSTEP_COMBINE_MIN => Min,
    TWINSTEP_COMBINE_MULTIPLY => Multiply,
    TWINSTEP_COMBINE_MAX => Max,
});

/// The inertia is the same number as the mass, about every axis.
pub const TWINSTEP_INERTIA_MASS: u32 = 1;
/// The inertia is that of the mass spread evenly through the solid.
pub const TWINSTEP_INERTIA_SHAPE: u32 = 2;
/// The inertia is given as `moments`. It is for a body, and not for a room.
pub const TWINSTEP_INERTIA_MOMENTS: u32 = 3;
choices!(DefaultInertia { TWINSTEP_INERTIA_MASS => Mass, TWINSTEP_INERTIA_SHAPE => Shape });

/// Only raycasts may rewind.
pub const TWINSTEP_HISTORY_RAYCAST: u32 = 1;
/// Shapecasts and overlaps may rewind too.
pub const TWINSTEP_HISTORY_ALL: u32 = 2;
choices!(HistoryQueries { TWINSTEP_HISTORY_RAYCAST => Raycast, TWINSTEP_HISTORY_ALL => All });

/// Locks the x axis. Locks combine with `|`.
pub const TWINSTEP_LOCK_X: u32 = 1;
/// Locks the y axis.
pub const TWINSTEP_LOCK_Y: u32 = 2;
/// Locks the z axis.
pub const TWINSTEP_LOCK_Z: u32 = 4;
/// Locks every axis.
pub const TWINSTEP_LOCK_ALL: u32 = 7;

const AXES: [(&str, u32); 3] =
    [("TWINSTEP_LOCK_X", TWINSTEP_LOCK_X), ("TWINSTEP_LOCK_Y", TWINSTEP_LOCK_Y), ("TWINSTEP_LOCK_Z", TWINSTEP_LOCK_Z)];

impl Lift<AxisLocks> for u32 {
    unsafe fn lift(self) -> Result<AxisLocks> {
        if self > TWINSTEP_LOCK_ALL {
            return Err(unknown_choice(self, &AXES));
        }
        Ok(AxisLocks(AXES.map(|(_, bit)| self & bit != 0)))
    }
}

impl Lower<AxisLocks> for u32 {
    fn lower(locks: &AxisLocks, _: &mut Arena) -> Result<Self> {
        Ok(AXES.iter().zip(locks.0).filter_map(|((_, bit), locked)| locked.then_some(bit)).sum())
    }
}
