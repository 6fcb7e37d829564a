//! The backend's traits, on Rapier.

use rapier3d::prelude::{IntegrationParameters, PhysicsWorld};

use super::data::WorldData;
use super::store;
use super::workarounds::{MASS_UNIT, shrink_after_burst};
use super::world::RapierWorld;
use crate::backend::Threads;
use crate::backend::body::{BodyDesc, BodyState};
use crate::backend::interface::{Backend, Statics, World};
use crate::backend::report::{ContactPoint, Report};
use crate::backend::vehicle::Drive;
use crate::base::limits::MAX_SPEED;
use crate::base::{Pose, Result, Vec3};
use crate::collision::{Geometry, narrow};
use crate::scene::{Config, Joint};

pub(crate) struct Rapier;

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
            // Our routine for triangles merges its own contacts, and only where their normals really agree.
            contact_clustering: false,
            ..defaults
        };
        let physics = PhysicsWorld { gravity: narrow(config.gravity), integration_parameters, ..Default::default() };
        Box::new(RapierWorld::new(
            physics,
            WorldData {
                substeps: timestep.substeps_per_tick,
                ccd_substeps: ccd as u32,
                inertia: config.inertia,
                ..Default::default()
            },
        ))
    }

    fn restore(&self, bytes: &[u8], geometry_of: &dyn Fn(u64, usize) -> Option<Geometry>) -> Result<Box<dyn World>> {
        Ok(Box::new(store::restore(bytes, geometry_of)?))
    }
}

impl World for RapierWorld {
    fn add_body(&mut self, key: u64, body: &BodyDesc, state: &BodyState) {
        self.insert_body(key, body, state);
    }

    fn has_body(&self, key: u64) -> bool {
        self.data.handles.contains_key(&key)
    }

    fn expect_missing_statics(&mut self) {
        self.data.statics.is_partial = true;
    }

    fn offer_static(&mut self, key: u64, body: &BodyDesc, pose: Pose) {
        self.consider_static(key, body, pose);
    }

    fn configure_body(&mut self, key: u64, body: &BodyDesc) {
        let handle = self.handle(key);
        if !self.edit_shape(handle, body) {
            self.note_old_terrain(handle);
            self.apply_settings(handle, body);
            self.note_placed(handle);
        }
    }

    fn remove_body(&mut self, key: u64) {
        if let Some(handle) = self.data.handles.remove(&key) {
            self.note_old_terrain(handle);
            self.data.set_mass(handle, 0.0);
            self.data.partly_locked.remove(&key);
            self.data.listeners.remove(&key);
            self.tick.dead_bodies.push(handle);
        }
    }

    fn place(&mut self, key: u64, pose: Pose) {
        let handle = self.handle(key);
        let body_data = self.data.body_mut(handle);
        body_data.pose = body_data.body_pose(pose);
        body_data.locked_at = body_data.pose.translation;
        self.physics.bodies[handle].set_position(body_data.pose, true);
        // Rapier 0.36 keeps a static body's contact points in the world's frame, and reuses them after a move of up to
        // 5 cm (narrow_phase/pair_update.rs). Its load would rest where the surface was.
        self.forget_contacts(handle);
        self.note_placed(handle);
    }

    fn set_velocity(&mut self, key: u64, linear: Vec3, angular: Vec3) {
        let handle = self.handle(key);
        let body = &mut self.physics.bodies[handle];
        body.set_linvel(narrow(linear), true);
        body.set_angvel(narrow(angular), true);
        self.data.launched.push(handle);
    }

    fn drive(&mut self, key: u64, from: Pose, to: Pose) {
        self.tick.driven.push((self.handle(key), from, to));
    }

    fn push(&mut self, key: u64, force: Vec3, torque: Vec3) {
        let handle = self.handle(key);
        let body = &mut self.physics.bodies[handle];
        body.add_force(narrow(force) / MASS_UNIT as f32, true);
        body.add_torque(narrow(torque) / MASS_UNIT as f32, true);
        self.tick.pushed.push(handle);
    }

    fn drive_vehicle(&mut self, drive: Drive) {
        self.vehicles.drives.push((drive, false));
    }

    fn add_joint(&mut self, key: u64, bodies: [u64; 2], joint: &Joint) {
        self.insert_joint(key, bodies, joint);
    }

    fn remove_joint(&mut self, key: u64) {
        self.delete_joint(key);
    }

    fn use_threads(&mut self, threads: &Threads) {
        self.threads = threads.clone();
    }

    fn step(&mut self, statics: &dyn Statics, report: &mut Report) {
        self.run_tick(statics, report);
        shrink_after_burst(self);
    }

    fn contacts(&self, key: u64) -> Vec<ContactPoint> {
        self.data.handles.get(&key).map(|&handle| self.contacts_of(handle)).unwrap_or_default()
    }

    fn fork(&self) -> Box<dyn World> {
        Box::new(store::copy(self))
    }

    fn save(&self) -> Result<Vec<u8>> {
        store::save(self)
    }
}
