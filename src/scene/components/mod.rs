//! The parts of an entity, each with its patch and its checks.

mod body;
mod collider;
mod instances;
mod joint;
mod movement;
mod tuning;

pub use body::{AxisLocks, BodyType, RigidBody, RigidBodyPatch};
pub use collider::{CharacterShape, Collider, ColliderPatch, Collision};
pub use instances::{InstanceSet, InstanceSetPatch, Layout};
pub use joint::{Joint, JointLimits, JointPatch, JointType, Motor};
pub use movement::{CharacterMovement, CharacterMovementPatch, MovementParams};

pub(crate) use movement::{DEFAULT_HALF_HEIGHT, DEFAULT_RADIUS};
