//! The parts of an entity, each with its patch and its checks.

mod body;
mod collider;
mod inertia;
mod instances;
mod joint;
mod joint_axes;
mod motor;
mod movement;
mod tuning;
#[cfg(feature = "rapier")]
mod vehicle;

pub use body::{AxisLocks, BodyType, RigidBody, RigidBodyPatch};
pub use collider::{Collider, ColliderPatch};
pub use inertia::{DefaultInertia, Inertia};
pub use instances::{InstanceSet, InstanceSetPatch, Layout};
pub use joint::{Joint, JointPatch, JointType};
pub use joint_axes::{JointAxes, JointAxis};
pub use motor::{JointLimits, Motor};
pub use movement::{CharacterMovement, CharacterMovementPatch, MovementParams, MovementShape};
#[cfg(feature = "rapier")]
pub use vehicle::{Vehicle, VehiclePatch, Wheel};

pub(crate) use joint::{SKIPS_JOINTS, read_joint};
pub(crate) use movement::{DEFAULT_HALF_HEIGHT, DEFAULT_RADIUS};
#[cfg(all(feature = "capi", not(target_family = "wasm")))]
pub(crate) use vehicle::WheelPatch;
