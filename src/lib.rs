//! Deterministic physics for server-authoritative multiplayer games.
//!
//! A [`Kernel`] is one room. Build it from a [`Scene`] of [`Entity`] values, and run each [`TickInput`] as a
//! transaction: [`prepare`](Kernel::prepare), store, [`commit`](Kernel::commit). [`Kernel`] has an example.
//!
//! A client predicts its own character with a [`CharacterPredictor`] over a [`CollisionSnapshot`]. Both sides run
//! [`step_character`], so they get the same bits. Without the default features the crate is this lane alone.
//! A [`RoomPredictor`] predicts the whole room instead, from what the server's [`RoomFeed`] sends.
//!
//! Every failure is a [`PhysicsError`], and input that is refused changes nothing. [`limits`] has every bound.

#[cfg(feature = "rapier")]
mod backend;
mod base;
mod character;
#[cfg(all(test, feature = "rapier"))]
mod codegen;
#[cfg(feature = "rapier")]
mod collision;
#[cfg(all(feature = "capi", not(target_family = "wasm")))]
mod ffi;
#[cfg(feature = "rapier")]
mod kernel;
#[cfg(feature = "rapier")]
mod persist;
mod scene;
mod wire;

pub use base::{ErrorCode, Id, PhysicsError, Pose, Quat, Result, SIMULATION_VERSION, Vec3, limits};
pub use character::{
    CharacterPredictor, CharacterState, CollisionSnapshot, Ground, Intent, MovementParams, PlayerState, Reconciliation,
    carry_character, carry_player, derive_collision_snapshot, derive_large_collision_snapshot, derive_movement_params,
    step_character, step_player,
};
#[cfg(feature = "rapier")]
pub use kernel::{
    CharacterIntent, CharacterReport, Command, Contact, Correction, CorrectionCode, Effect, EffectKind, Epoch, Event,
    EventKind, Impact, Kernel, Moved, MovedRow, Teleport, TickInput, TickOutput,
};
#[cfg(feature = "rapier")]
pub use kernel::{Control, VehicleReport, WheelReport};
#[cfg(feature = "rapier")]
pub use persist::{Confirmation, RoomFeed, RoomPredictor, mesh_hashes};
#[cfg(feature = "rapier")]
pub use persist::{LoadMode, Recovery, Replay, SceneFile, SceneRun, ScriptedTick};
pub use scene::{
    AxisLocks, BackendSelection, BodyType, Cells, CharacterMovement, CharacterMovementPatch, CharacterShape, Collider,
    ColliderPatch, Collision, CombineRule, Config, ConfigPatch, DefaultInertia, Entity, EntityPatch, Field, Filter,
    Heightfield, HistoryQueries, Hit, Hull, Inertia, InstanceSet, InstanceSetPatch, Joint, JointAxes, JointAxis,
    JointLimits, JointPatch, JointType, Layout, Mesh, Motor, MovementShape, Part, Primitive, QueryShape, Ray,
    RigidBody, RigidBodyPatch, Scene, SceneChanges, Shape, Timestep, Transform, TransformPatch, apply_changes,
};
#[cfg(feature = "rapier")]
pub use scene::{Vehicle, VehiclePatch, Wheel};

/// What the project's own bindings and proofs need. No part of the API: it may change in any release.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "rapier")]
    pub use crate::backend::{
        Backend, BodyDesc, BodyState, ContactChange, ContactPoint, Drive, Registry, Report, Statics, Threads, World,
    };
    #[cfg(feature = "rapier")]
    pub use crate::collision::Geometry;
    #[cfg(all(feature = "rapier", debug_assertions))]
    pub use crate::kernel::faults::injection;
    #[cfg(feature = "rapier")]
    pub use crate::kernel::recover;
    #[cfg(feature = "rapier")]
    pub use crate::persist::{FileHeader, FileKind, StoredTick};

    /// The reader of untyped input.
    pub mod wire {
        pub use crate::wire::{Packed, Tape, fields, from_json, tag};
    }
}
