//! Entities, components, config, defaults and validation: plain data.

// The character-only build leaves the kernel's helpers unused; the full build still reports dead code.
#![cfg_attr(not(feature = "rapier"), allow(dead_code, unused_imports))]

mod component;
mod components;
mod config;
mod document;
mod editor;
mod entity;
mod material;
mod motion_patch;
mod patch;
mod query;
mod shape;
mod transform;

pub use component::Field;
pub use components::{
    AxisLocks, BodyType, CharacterMovement, CharacterMovementPatch, Collider, ColliderPatch, DefaultInertia, Inertia,
    InstanceSet, InstanceSetPatch, Joint, JointAxes, JointAxis, JointLimits, JointPatch, JointType, Layout, Motor,
    MovementParams, MovementShape, RigidBody, RigidBodyPatch,
};
#[cfg(feature = "rapier")]
pub use components::{Vehicle, VehiclePatch, Wheel};
pub use config::{BackendSelection, Config, ConfigPatch, HistoryQueries, Timestep};
pub use document::{Scene, SceneChanges};
pub use editor::apply_changes;
pub use entity::Entity;
pub use material::{CharacterShape, Collision, CombineRule, Material};
pub use patch::EntityPatch;
pub use query::{Filter, Hit, QueryShape, Ray};
pub use shape::{Cells, Heightfield, Hull, Mesh, Part, Primitive, Shape};
pub use transform::{Transform, TransformPatch};

pub(crate) use component::{Component, component, setter};
#[cfg(all(feature = "capi", not(target_family = "wasm")))]
pub(crate) use components::WheelPatch;
pub(crate) use document::{SCENE_VERSION, check_version};
pub(crate) use editor::{EntityMap, SceneEditor, check_order};
pub(crate) use material::Settings;
pub(crate) use motion_patch::MotionPatch;
pub(crate) use query::{Element, GRAZING_DEPTH, RESTING_DEPTH, check_path};
pub(crate) use shape::{
    Cell, CellBox, GeometryCost, InstanceList, InstanceTree, Mirror, Moments, Pen, ScaledPart, ScaledShape, Triangles,
    place_point, wound,
};
#[cfg(all(feature = "capi", not(target_family = "wasm")))]
pub(crate) use shape::{PartPatch, ShapeType};
