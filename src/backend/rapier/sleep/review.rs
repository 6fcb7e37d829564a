//! The review of the bodies that Rapier is about to put to sleep.

use rapier3d::math::Vector;
use rapier3d::prelude::RigidBodyHandle;

use crate::backend::rapier::data::{Rest, Sample};
use crate::backend::rapier::world::RapierWorld;

/// About how long it is from one review to the next, in seconds. Each change to a body makes Rapier sort all contacts
/// again, so they are made together.
const INTERVAL: f32 = 0.1;
/// A settling island is stopped when its kinetic energy falls below this share of what it was at the last review.
const SLOWING: f32 = 0.99;
/// A settling body whose surface gets faster than this is under way, and is left alone, in metres a second.
const SETTLING_SPEED: f32 = 1.0;

/// The work of one review, kept for its memory.
#[derive(Default)]
pub(crate) struct SleepScratch {
    /// The awake bodies, each after its island.
    members: Vec<(Option<u32>, RigidBodyHandle)>,
}

impl RapierWorld {
    /// Runs after each substep.
    pub(crate) fn supervise_sleep(&mut self) {
        self.stop_rocking();
        let dt = self.physics.integration_parameters.dt;
        self.data.substeps_since_review += 1;
        let interval = self.data.substeps_since_review as f32 * dt;
        if interval + dt / 2.0 < INTERVAL {
            return;
        }
        self.data.substeps_since_review = 0;
        self.data.settling.clear();
        let mut members = std::mem::take(&mut self.sleep.members);
        let (islands, bodies) = (&self.physics.islands, &self.physics.bodies);
        members.extend(islands.active_bodies().map(|handle| (islands.persistent_island_of(bodies, handle), handle)));
        members.sort_by_key(|&(island, _)| island);
        for island in members.chunk_by(|a, b| a.0 == b.0) {
            self.review_island(island.iter().map(|&(_, handle)| handle), interval);
        }
        members.clear();
        self.sleep.members = members;
    }

    fn review_island(&mut self, members: impl Iterator<Item = RigidBodyHandle> + Clone, interval: f32) {
        let dt = self.physics.integration_parameters.dt;
        let due = interval + dt / 2.0;
        let (mut longest_wait, mut is_held, mut is_flying) = (0.0_f32, false, false);
        let (mut energy, mut last_energy) = (0.0, 0.0);
        for handle in members.clone() {
            let body = &self.physics.bodies[handle];
            let wait = body.activation().time_until_sleep - body.activation().time_since_can_sleep;
            longest_wait = longest_wait.max(wait);
            if !body.is_dynamic() {
                continue;
            }
            let sample = Sample { linear: body.linvel(), angular: body.angvel(), energy: body.kinetic_energy() };
            let last = std::mem::replace(&mut self.data.body_mut(handle).sample, sample);
            (energy, last_energy) = (energy + sample.energy, last_energy + last.energy);
            self.note_stay(handle, interval);
            // Each body is held by itself, since its island may split and sleep before the next review.
            if wait < due {
                let flies = self.is_in_free_flight(handle);
                if flies || !self.is_in_balance(handle, &last, interval) {
                    let activation = self.physics.bodies[handle].activation_mut();
                    activation.time_since_can_sleep = activation.time_until_sleep - due - dt;
                    (is_held, is_flying) = (true, is_flying || flies);
                }
            }
        }
        let is_settling = longest_wait < due && is_held && !is_flying;
        for handle in members {
            let (body, body_data) = (&self.physics.bodies[handle], self.data.body(handle));
            if !body.is_dynamic() {
                continue;
            }
            let speed = body.linvel().length() + body.angvel().length() * body_data.reach;
            let rest =
                if is_settling || body_data.rest == Rest::Settling && longest_wait >= due && speed < SETTLING_SPEED {
                    self.data.settling.push(handle);
                    Rest::Settling
                } else if longest_wait < due + 2.0 * interval && !is_flying {
                    Rest::Drowsy
                } else {
                    Rest::Moving
                };
            if std::mem::replace(&mut self.data.body_mut(handle).rest, rest) != rest {
                self.refresh_flags(handle);
            }
            if is_settling && energy < SLOWING * last_energy {
                self.physics.bodies[handle].set_linvel(Vector::ZERO, false);
                self.physics.bodies[handle].set_angvel(Vector::ZERO, false);
                self.data.body_mut(handle).sample = Sample::default();
            }
        }
    }
}
