//! One tick of a world: its substeps, and the library's only call of Rapier's step.

use std::sync::Mutex;

use rapier3d::prelude::{EventHandler, PhysicsHooks, PhysicsWorld};

use super::hooks::{Hooks, Listener};
use super::workarounds::{Dispatcher, Prefetcher};
use super::world::RapierWorld;
use crate::backend::Threads;
use crate::backend::body::BodyState;
use crate::backend::interface::Statics;
use crate::backend::report::Report;
use crate::collision::widen;

pub(super) fn step_world(
    physics: &mut PhysicsWorld,
    threads: &Threads,
    hooks: &dyn PhysicsHooks,
    events: &dyn EventHandler,
) {
    threads.run(|| physics.step_with_events(hooks, events));
}

impl RapierWorld {
    pub(crate) fn run_tick(&mut self, statics: &dyn Statics, report: &mut Report) {
        // All three of these can add static bodies, which must not take the index of a solid that goes in this tick.
        self.lift_onto_terrain(statics, report);
        self.prepare_statics(statics);
        self.note_unindexed_bodies();
        self.spread_bursts(statics, report);
        self.tick.dead_solids.drain(..).for_each(|solid| drop(self.physics.remove_collider(solid)));
        self.tick.dead_bodies.drain(..).for_each(|body| drop(self.physics.remove_body(body)));
        if let Some(prefetcher) = Prefetcher::grown(&self.physics.narrow_phase, self.prefetch_slots) {
            self.prefetch_slots = prefetcher.slots();
            self.physics.narrow_phase.set_query_dispatcher(Dispatcher::new(Some(prefetcher)));
        }
        // Falling asleep zeroes a velocity, so a body that drops out of the active set must be reported too.
        std::mem::swap(&mut self.tick.touched, &mut self.data.awake);
        self.tick.touched.retain(|&handle| self.physics.bodies.contains(handle));
        self.tick.touched.iter().for_each(|&handle| self.data.body_mut(handle).listed = true);

        self.data.jolts.clear();
        for substep in 0..self.data.substeps {
            self.run_substep(substep, statics, report);
            self.supervise_sleep();
        }
        self.keep_compounds_touching(report);
        self.report_vehicles(statics, report);

        for handle in self.tick.pushed.drain(..) {
            let body = &mut self.physics.bodies[handle];
            body.reset_forces(false);
            body.reset_torques(false);
        }
        self.tick.driven.clear();
        for handle in self.tick.touched.drain(..) {
            let (body, body_data) = (&self.physics.bodies[handle], self.data.body_mut(handle));
            body_data.listed = false;
            let (key, pose) = (body_data.key, body_data.entity_pose(body.position()));
            if !body.is_sleeping() {
                self.data.awake.push(handle);
            }
            let (linear, angular) = (widen(body.linvel()), widen(body.angvel()));
            let state = BodyState { pose, linear, angular };
            // A spin that blew up can stay finite, and still leave the rotation in ruins.
            if linear.is_finite() && angular.is_finite() && (body.rotation().length_squared() - 1.0).abs() < 0.05 {
                report.bodies.push((key, state));
            } else {
                report.lost.push(key);
            }
        }
    }

    /// A substep is one of Rapier's steps, unless a fast body or a joint that may break needs shorter ones.
    fn run_substep(&mut self, substep: u32, statics: &dyn Statics, report: &mut Report) {
        let whole = self.physics.integration_parameters;
        let mut steps =
            if self.data.ccd_substeps > 1 && self.has_fast_body(whole.dt) { self.data.ccd_substeps } else { 1 };
        let may_break = self.may_break_joints();
        if may_break {
            steps *= whole.num_solver_iterations as u32;
            self.physics.integration_parameters.num_solver_iterations = 1;
        }
        self.physics.integration_parameters.dt = whole.dt / steps as f32;
        for step in 1..=steps {
            self.tick.fraction = f64::from(substep * steps + step) / f64::from(self.data.substeps * steps);
            self.run_step(may_break.then_some(whole.dt), statics, report);
        }
        self.physics.integration_parameters = whole;
    }

    /// `break_seconds` is the time over which the loads on joints are averaged, if any may break.
    fn run_step(&mut self, break_seconds: Option<f32>, statics: &dyn Statics, report: &mut Report) {
        let fraction = self.tick.fraction;
        self.run_controllers(fraction);
        self.drive_vehicles(statics);
        self.find_covers();
        self.note_approaches();
        self.lift_idle_locks();
        let listener = Listener(Mutex::new(&mut report.contacts));
        step_world(&mut self.physics, &self.threads, &Hooks(&self.data, &self.covers), &listener);
        self.restore_locks();
        self.release_wheel_forces();
        self.note_solved_gaps();
        self.report_quarantine(report);
        self.report_blows(report);
        if let Some(seconds) = break_seconds {
            self.break_overloaded_joints(seconds, report);
        }
        self.follow_rolling_rims();
        self.resolve_impacts();
        self.follow_with_statics(statics);
        self.inspect_awake_bodies();
        self.stop_tunnelling(fraction, statics, report);
    }

    /// Reports the bodies in which Rapier found NaN. One that is not dynamic caught it through a joint.
    fn report_quarantine(&self, report: &mut Report) {
        let (physics, quarantine) = (&self.physics, self.physics.quarantine());
        let parents = quarantine.colliders().iter().filter_map(|&collider| physics.colliders[collider].parent());
        for handle in quarantine.bodies().iter().copied().chain(parents) {
            report.has_nan = true;
            let partners = physics.impulse_joints.attached_joints(handle).flat_map(|(a, b, ..)| [a, b]);
            let suspects = partners.filter(|_| !physics.bodies[handle].is_dynamic()).chain([handle]);
            let lost = suspects.filter(|&body| physics.bodies[body].is_dynamic());
            report.lost.extend(lost.map(|body| self.data.body(body).key));
        }
    }

    /// Looks at each awake body once after a substep.
    fn inspect_awake_bodies(&mut self) {
        for handle in self.physics.islands.active_bodies() {
            let (body, body_data) = (&self.physics.bodies[handle], self.data.body_mut(handle));
            if body.is_dynamic() && !std::mem::replace(&mut body_data.listed, true) {
                self.tick.touched.push(handle);
            }
            self.ccd.consider(handle, body_data, body);
            body_data.pose = *body.position();
        }
    }
}
