//! One epoch's state. The other files of this folder each add their part of its methods.

use rapier3d::prelude::{PhysicsWorld, RigidBodyHandle};

use super::ccd::CcdScratch;
use super::data::WorldData;
use super::loads::LoadScratch;
use super::scratch::{Approaches, Covers, SleepScratch, TickScratch, VehicleScratch};
use super::workarounds::Dispatcher;
use crate::backend::Threads;

pub(crate) struct RapierWorld {
    pub physics: PhysicsWorld,
    pub data: WorldData,
    pub threads: Threads,
    pub tick: TickScratch,
    pub ccd: CcdScratch,
    pub approaches: Approaches,
    pub covers: Covers,
    pub sleep: SleepScratch,
    pub loads: LoadScratch,
    pub vehicles: VehicleScratch,
    /// How many pairs the dispatcher can look ahead through.
    pub prefetch_slots: usize,
    /// The most pairs that Rapier's lists have had to make room for.
    pub most_pairs: usize,
}

impl RapierWorld {
    pub fn new(mut physics: PhysicsWorld, data: WorldData) -> Self {
        physics.narrow_phase.set_query_dispatcher(Dispatcher::new(None));
        Self {
            physics,
            data,
            threads: Default::default(),
            tick: Default::default(),
            ccd: Default::default(),
            approaches: Default::default(),
            covers: Default::default(),
            sleep: Default::default(),
            loads: Default::default(),
            vehicles: Default::default(),
            prefetch_slots: 0,
            most_pairs: 0,
        }
    }

    pub fn handle(&self, key: u64) -> RigidBodyHandle {
        self.data.handles[&key]
    }
}
