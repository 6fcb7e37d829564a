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

pub use body::{AxisLocks, BodyType, RigidBody, RigidBodyPatch};
pub use collider::{Collider, ColliderPatch};
pub use inertia::{DefaultInertia, Inertia};
pub use instances::{InstanceSet, InstanceSetPatch, Layout};
pub use joint::{Joint, JointPatch, JointType};
pub use joint_axes::{JointAxes, JointAxis};
pub use motor::{JointLimits, Motor};
pub use movement::{CharacterMovement, CharacterMovementPatch, MovementParams, MovementShape};

pub(crate) use movement::{DEFAULT_HALF_HEIGHT, DEFAULT_RADIUS};
