//! What lasts for one tick of a world.

use rapier3d::prelude::{ColliderHandle, RigidBodyHandle};

use crate::base::Pose;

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
}

impl TickScratch {
    pub fn is_empty(&self) -> bool {
        let Self { driven, pushed, dead_bodies, dead_solids, touched } = self;
        let bodies = [pushed, dead_bodies, touched];
        driven.is_empty() && dead_solids.is_empty() && bodies.into_iter().all(Vec::is_empty)
    }
}
