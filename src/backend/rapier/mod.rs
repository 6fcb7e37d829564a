//! The backend on Rapier: the only part of the library that names it.

mod bodies;
mod cast;
mod ccd;
mod convert;
mod dispatch;
mod geometry;
mod hooks;
mod joints;
mod nearest;
mod overlap_throttle;
mod prefetch;
mod pushing;
mod rays;
mod step;
mod store;
mod swept_body;
mod tree;

use std::collections::{BTreeMap, BTreeSet};

use rapier3d::math::Pose as Isometry;
use rapier3d::prelude::{ImpulseJointHandle, IntegrationParameters, PhysicsWorld, RigidBodyHandle};
use serde::{Deserialize, Serialize};

use self::convert::{narrow, narrow_pose};
use super::{Backend, BodyDesc, BodyState, Pose, Report, World};
use crate::scene::limits::MAX_SPEED;
use crate::scene::{Config, Joint, Result, Vec3};

pub(crate) use convert::CompactPose;
pub use geometry::Geometry;
pub(crate) use geometry::SurfaceHit;
pub(crate) use tree::{PaddedBounds, Tree};

pub(super) struct Rapier;

impl Backend for Rapier {
    fn id(&self) -> &str {
        "rapier"
    }

    fn create(&self, config: &Config) -> Box<dyn World> {
        let (timestep, defaults) = (config.timestep(), IntegrationParameters::default());
        let [ccd, solver, pgs, stabilization] = config.iteration_counts().map(|count| count as usize);
        let integration_parameters = IntegrationParameters {
            dt: timestep.dt as f32,
            // `ccd` sweeps in its place.
            max_ccd_substeps: 0,
            num_solver_iterations: solver,
            num_internal_pgs_iterations: pgs,
            num_internal_stabilization_iterations: stabilization,
            // Rapier caps speed in silence. Past the kernel's own limit, the kernel can see it and say so.
            normalized_max_linear_velocity: 2.0 * MAX_SPEED as f32,
            // The softer default lets the fastest bodies sink through thin ones that can move.
            contact_softness: defaults.static_contact_softness,
            ..defaults
        };
        let physics = PhysicsWorld { gravity: narrow(config.gravity), integration_parameters, ..Default::default() };
        Box::new(RapierWorld::new(
            physics,
            WorldData { substeps: timestep.substeps_per_tick, ccd_substeps: ccd as u32, ..Default::default() },
        ))
    }

    fn restore(&self, bytes: &[u8], mesh_of: &dyn Fn(u64) -> Option<Geometry>) -> Result<Box<dyn World>> {
        Ok(Box::new(store::restore(bytes, mesh_of)?))
    }
}

struct RapierWorld {
    physics: PhysicsWorld,
    data: WorldData,
    tick: step::TickScratch,
    ccd: ccd::CcdScratch,
    /// How many pairs the dispatcher can look ahead through.
    prefetch_slots: usize,
    /// The most pairs that Rapier's lists have had to make room for.
    most_pairs: usize,
}

/// What we keep beside Rapier's state from one tick to the next.
#[derive(Clone, Default, Serialize, Deserialize)]
struct WorldData {
    substeps: u32,
    ccd_substeps: u32,
    handles: BTreeMap<u64, RigidBodyHandle>,
    /// By the index of each body's handle.
    bodies: Vec<BodyData>,
    joints: BTreeMap<u64, JointData>,
    /// The hinges whose motor must be led to its target angle, by their keys.
    far_motor_targets: BTreeMap<u64, (ImpulseJointHandle, f64)>,
    /// The keys of two bodies, the lower first, then of a joint that switches their contacts off.
    contacts_disabled: BTreeSet<[u64; 3]>,
    /// The bodies that have a place in a heap, and those added, changed or put somewhere since heaps were last found.
    throttle_candidates: Vec<RigidBodyHandle>,
    /// The dynamic bodies that were awake as the last tick ended.
    awake: Vec<RigidBodyHandle>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct BodyData {
    key: u64,
    /// Where the body was as the substep began.
    pose: Isometry,
    /// Half its solid's thinnest extent, or 0 without one.
    thickness: f32,
    /// How far turning it by a radian can move its surface.
    reach: f32,
    ccd: bool,
    is_character: bool,
    /// How many motors drive it.
    motors: u32,
    /// From 1 while it is heaped, else 0.
    throttle_rank: u32,
    /// Whether it is already in this tick's list of bodies to report.
    listed: bool,
}

#[derive(Clone, Serialize, Deserialize)]
struct JointData {
    handle: ImpulseJointHandle,
    bodies: [u64; 2],
    motorised: bool,
    contacts_disabled: bool,
}

impl WorldData {
    fn body(&self, handle: RigidBodyHandle) -> &BodyData {
        &self.bodies[handle.into_raw_parts().0 as usize]
    }

    fn body_mut(&mut self, handle: RigidBodyHandle) -> &mut BodyData {
        &mut self.bodies[handle.into_raw_parts().0 as usize]
    }

    /// Whether a joint switches off the contacts between these bodies.
    fn has_contacts_disabled(&self, a: u64, b: u64) -> bool {
        self.contacts_disabled.range([a.min(b), a.max(b), 0]..=[a.min(b), a.max(b), u64::MAX]).next().is_some()
    }
}

impl RapierWorld {
    fn new(mut physics: PhysicsWorld, data: WorldData) -> Self {
        physics.narrow_phase.set_query_dispatcher(dispatch::Dispatcher::new(None));
        Self { physics, data, tick: Default::default(), ccd: Default::default(), prefetch_slots: 0, most_pairs: 0 }
    }

    fn handle(&self, key: u64) -> RigidBodyHandle {
        self.data.handles[&key]
    }
}

impl World for RapierWorld {
    fn add_body(&mut self, key: u64, body: &BodyDesc, state: &BodyState) {
        self.insert_body(key, body, state);
    }

    fn configure_body(&mut self, key: u64, body: &BodyDesc) {
        self.apply_settings(self.handle(key), body);
    }

    fn remove_body(&mut self, key: u64) {
        self.tick.dead_bodies.extend(self.data.handles.remove(&key));
    }

    fn place(&mut self, key: u64, pose: Pose) {
        let handle = self.handle(key);
        self.physics.bodies[handle].set_position(narrow_pose(pose), true);
        self.data.body_mut(handle).pose = narrow_pose(pose);
        self.note_placed(handle);
    }

    fn set_velocity(&mut self, key: u64, linear: Vec3, angular: Vec3) {
        let handle = self.handle(key);
        let body = &mut self.physics.bodies[handle];
        body.set_linvel(narrow(linear), true);
        body.set_angvel(narrow(angular), true);
    }

    fn drive(&mut self, key: u64, from: Pose, to: Pose) {
        self.tick.driven.push((self.handle(key), from, to));
    }

    fn push(&mut self, key: u64, force: Vec3, torque: Vec3) {
        let handle = self.handle(key);
        let body = &mut self.physics.bodies[handle];
        body.add_force(narrow(force), true);
        body.add_torque(narrow(torque), true);
        self.tick.pushed.push(handle);
    }

    fn add_joint(&mut self, key: u64, bodies: [u64; 2], joint: &Joint) {
        self.insert_joint(key, bodies, joint);
    }

    fn remove_joint(&mut self, key: u64) {
        self.delete_joint(key);
    }

    fn step(&mut self, report: &mut Report) {
        self.run_tick(report);
        store::shrink_after_burst(self);
    }

    fn fork(&self) -> Box<dyn World> {
        Box::new(store::copy(self))
    }

    fn save(&self) -> Result<Vec<u8>> {
        store::save(self)
    }

    fn geometry(&self, key: u64) -> Option<Geometry> {
        let collider = self.physics.bodies[*self.data.handles.get(&key)?].colliders().first()?;
        Some(Geometry(self.physics.colliders[*collider].shared_shape().clone()))
    }
}
