//! Entities, components, config, defaults and validation: plain data.

// The character-only build leaves the kernel's helpers unused; the full build still reports dead code.
#![cfg_attr(not(feature = "rapier"), allow(dead_code, unused_imports))]

mod component;
mod components;
mod config;
mod document;
mod entity;
mod patch;
mod shape;
mod transform;

pub use component::Field;
pub use components::{
    AxisLocks, BodyType, CharacterMovement, CharacterMovementPatch, CharacterShape, Collider, ColliderPatch, Collision,
    InstanceSet, InstanceSetPatch, Joint, JointLimits, JointPatch, JointType, Layout, Motor, MovementParams, RigidBody,
    RigidBodyPatch,
};
pub use config::{BackendSelection, Config, ConfigPatch, HistoryQueries, Timestep};
pub use document::{Scene, SceneChanges, apply_changes};
pub use entity::Entity;
pub use patch::EntityPatch;
pub use shape::{Cells, Mesh, Primitive, Shape};
pub use transform::{Transform, TransformPatch};

pub(crate) use component::{Component, component, setter};
pub(crate) use document::{SCENE_VERSION, check_version};
pub(crate) use shape::{
    Cell, CellBox, GeometryCost, InstanceList, InstanceTree, Pen, ScaledShape, Triangles, place_point,
};
