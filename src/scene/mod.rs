//! Entities, components, config, defaults, limits and validation: plain data that depends on nothing else here.

// The character-only build leaves the kernel's helpers unused; the full build still reports dead code.
#![cfg_attr(not(feature = "rapier"), allow(dead_code, unused_imports))]

mod body;
mod cells;
pub(crate) mod check;
mod collider;
mod component;
mod config;
mod digest;
mod document;
mod entity;
mod error;
pub(crate) mod fields;
mod id;
mod instances;
mod joint;
pub mod limits;
mod math;
mod mesh;
pub(crate) mod movement;
mod patch;
mod scaled;
mod shape;
mod triangles;
pub mod wire;

pub use body::{AxisLocks, BodyType, RigidBody, RigidBodyPatch, Transform, TransformPatch};
pub use cells::Cells;
pub use collider::{CharacterShape, Collider, ColliderPatch, Collision};
pub use component::Field;
pub use config::{BackendSelection, Config, ConfigPatch, HistoryQueries, Timestep};
pub use document::{Scene, SceneChanges, apply_changes};
pub use entity::Entity;
pub use error::{ErrorCode, PhysicsError, Result};
pub use id::Id;
pub use instances::{InstanceSet, InstanceSetPatch, Layout};
pub use joint::{Joint, JointLimits, JointPatch, JointType, Motor};
pub use math::{Quat, Vec3};
pub use mesh::Mesh;
pub use movement::{CharacterMovement, CharacterMovementPatch};
pub use patch::EntityPatch;
pub use shape::{Primitive, Shape};

pub(crate) use component::{Component, choice, component, setter};
pub(crate) use digest::{Digest, Feed, SetSum};
pub(crate) use document::{SCENE_VERSION, check_version};
pub(crate) use entity::null_as_default;
pub(crate) use scaled::ScaledShape;
pub(crate) use triangles::Triangles;
