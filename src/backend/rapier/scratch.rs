//! A world's working memory, which no later tick depends on.

use rapier3d::math::{Pose as Isometry, Vector};
use rapier3d::prelude::{ColliderHandle, LockedAxes, RigidBodyHandle, SharedShape};

use rustc_hash::FxHashMap;

use crate::backend::vehicle::{Drive, Ground, MovingBody, Tyres};
use crate::base::Pose;
use crate::collision::Geometry;

/// What lasts for one tick. It is empty between ticks, and kept only for its memory.
#[derive(Default)]
pub(crate) struct TickScratch {
    pub driven: Vec<(RigidBodyHandle, Pose, Pose)>,
    pub pushed: Vec<RigidBodyHandle>,
    /// What goes once all that is new has come. Rapier's broad phase keeps a solid's pairs for ever if another takes
    /// its index before the next step.
    pub dead_bodies: Vec<RigidBodyHandle>,
    pub dead_solids: Vec<ColliderHandle>,
    /// The dynamic bodies that were awake at any time.
    pub touched: Vec<RigidBodyHandle>,
    pub lifted: Vec<LiftedLock>,
    pub old_terrain: Vec<OldTerrain>,
    /// How far through the tick the step that is running ends, from 0 to 1.
    pub fraction: f64,
    /// The linear and the angular impulse that each breakable joint has borne in this substep, by its key.
    pub joint_impulses: FxHashMap<u64, [f32; 2]>,
}

/// A heightfield as it was before this tick's edit.
pub(crate) struct OldTerrain {
    /// The key of its body, and its index in a compound. The edit may have replaced the body.
    pub key: u64,
    pub part: Option<u32>,
    pub shape: SharedShape,
    pub pose: Isometry,
}

/// What to give back to a body whose lock is lifted while Rapier steps.
pub(crate) struct LiftedLock {
    pub handle: RigidBodyHandle,
    pub locks: LockedAxes,
    pub force: Vector,
}

impl TickScratch {
    pub fn is_empty(&self) -> bool {
        let Self {
            driven,
            pushed,
            dead_bodies,
            dead_solids,
            touched,
            lifted,
            old_terrain,
            fraction: _,
            joint_impulses: _,
        } = self;
        let bodies = [pushed, dead_bodies, touched];
        driven.is_empty()
            && lifted.is_empty()
            && old_terrain.is_empty()
            && dead_solids.is_empty()
            && bodies.into_iter().all(Vec::is_empty)
    }
}

/// The velocities with which the awake bodies began a substep.
#[derive(Default)]
pub(crate) struct Approaches {
    /// Counts the substeps, so that an entry of an earlier one need not be cleared.
    pub substep: u64,
    /// By the index of each body's handle: a substep, and the linear and angular velocity then.
    pub velocities: Vec<(u64, [Vector; 2])>,
}

/// The work of one sleep review, kept for its memory.
#[derive(Default)]
pub(crate) struct SleepScratch {
    /// The awake bodies, each after its island.
    pub members: Vec<(Option<u32>, RigidBodyHandle)>,
}

/// The plane of a contact that holds a body, which covers what lies under it; see `seams.rs`.
#[derive(Clone, Copy)]
pub(crate) struct Cover {
    pub solid: ColliderHandle,
    /// Towards the body.
    pub normal: Vector,
    /// The deepest point on the solid, measured from the body, and the gap there.
    pub point: Vector,
    pub gap: f32,
}

/// For each solid of a body that is on a seam in this step: the highest step that counts as flat, and its covers.
pub(crate) type Covers = FxHashMap<ColliderHandle, (f32, Vec<Cover>)>;

/// The vehicles of this tick, and the work on one of them.
#[derive(Default)]
pub(crate) struct VehicleScratch {
    /// Each with whether it has been found asleep, on ground that is at rest.
    pub drives: Vec<(Drive, bool)>,
    /// The bodies whose boxes in Rapier's tree are missing or stale, until the tick's first step.
    pub unindexed: Vec<RigidBodyHandle>,
    /// The force and the torque that wheels put on each body. While Rapier steps, those that the body had before.
    pub forces: Vec<(RigidBodyHandle, Vector, Vector)>,
    /// The linear and the angular velocity with which each vehicle would end this step, if nothing else touched it.
    pub unloaded: Vec<(RigidBodyHandle, [Vector; 2])>,
    /// The solids near the wheels, and where they are.
    pub solids: Vec<(ColliderHandle, Geometry, Pose)>,
    /// For each wheel: what it meets, and the body of that.
    pub grounds: Vec<Option<Ground>>,
    pub supports: Vec<Option<RigidBodyHandle>>,
    /// The dynamic bodies among those, once each.
    pub handles: Vec<RigidBodyHandle>,
    pub bodies: Vec<MovingBody>,
    pub tyres: Tyres,
}
