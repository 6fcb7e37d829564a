//! The review of the bodies that Rapier is about to put to sleep.

use rapier3d::math::Vector;
use rapier3d::prelude::RigidBodyHandle;

use crate::backend::rapier::data::Sample;
use crate::backend::rapier::world::RapierWorld;
use crate::base::Arrange;

/// About how long it is from one review to the next, in seconds. Each change to a body makes Rapier sort all contacts
/// again, so they are made together.
const INTERVAL: f32 = 0.1;
/// A settling island is stopped when its kinetic energy falls below this share of what it was at the last review.
const SLOWING: f32 = 0.99;
/// A settling body whose surface gets faster than this is under way, and is left alone, in metres a second.
const SETTLING_SPEED: f32 = 1.0;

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
        members.arrange_by_key(|&(island, _)| island);
        for island in members.chunk_by(|a, b| a.0 == b.0) {
            let handles = island.iter().map(|&(_, handle)| handle);
            self.steady_tower(handles.clone(), interval);
            self.review_island(handles.clone(), interval);
            self.still_trembling(handles, interval);
        }
        members.clear();
        self.sleep.members = members;
    }

    fn review_island(&mut self, members: impl Iterator<Item = RigidBodyHandle> + Clone, interval: f32) {
        let dt = self.physics.integration_parameters.dt;
        // A body that has less than this to wait could sleep before the next review.
        let due = interval + dt / 2.0;
        let (mut longest_wait, mut is_held, mut is_travelling) = (0.0_f32, false, false);
        let (mut energy, mut last_energy) = (0.0, 0.0);
        for handle in members.clone() {
            let body = &self.physics.bodies[handle];
            let wait = body.activation().time_until_sleep - body.activation().time_since_can_sleep;
            longest_wait = longest_wait.max(wait);
            if !body.is_dynamic() {
                continue;
            }
            (energy, last_energy) =
                (energy + body.kinetic_energy(), last_energy + self.data.body(handle).sample.energy);
            self.note_stay(handle, interval);
            // Each body is held by itself, since its island may split and sleep before the next review.
            if wait < due {
                let travels = self.is_under_way(handle);
                if travels || !self.is_in_balance(handle, interval) {
                    let activation = self.physics.bodies[handle].activation_mut();
                    activation.time_since_can_sleep = activation.time_until_sleep - due - dt;
                    (is_held, is_travelling) = (true, is_travelling || travels);
                }
            }
        }
        let is_due = longest_wait < due;
        let is_settling = is_due && is_held && !is_travelling;
        // Fresh contacts need a review or two to show in a body's motion.
        let is_drowsy = longest_wait < due + 2.0 * interval && !is_travelling;
        for handle in members {
            if self.physics.bodies[handle].is_dynamic() {
                self.update_flags(handle, is_settling || !is_due && self.is_still_settling(handle), is_drowsy);
                self.take_sample(handle, is_settling && energy < SLOWING * last_energy);
            }
        }
    }

    /// A body goes on settling while it topples, though that is too fast for sleep.
    fn is_still_settling(&self, handle: RigidBodyHandle) -> bool {
        let (body, body_data) = (&self.physics.bodies[handle], self.data.body(handle));
        body_data.is_settling && body.linvel().length() + body.angvel().length() * body_data.reach < SETTLING_SPEED
    }

    fn update_flags(&mut self, handle: RigidBodyHandle, is_settling: bool, is_drowsy: bool) {
        self.data.settling.extend(is_settling.then_some(handle));
        // In a pile, fresh contacts would jolt the neighbours awake each time that it came near to sleep.
        let is_fresh = (is_settling || is_drowsy) && self.supports_in_pile(handle) == 0;
        let body_data = self.data.body_mut(handle);
        body_data.is_settling = is_settling;
        if std::mem::replace(&mut body_data.needs_fresh_contacts, is_fresh) != is_fresh {
            self.refresh_flags(handle);
        }
    }

    /// Notes a body's motion for the next review. In an island that is slowing, it is first stopped unless it is gaining
    /// speed itself.
    fn take_sample(&mut self, handle: RigidBodyHandle, is_slowing: bool) {
        let (body, sample) = (&self.physics.bodies[handle], &mut self.data.body_mut(handle).sample);
        let now = Sample { linear: body.linvel(), angular: body.angvel(), energy: body.kinetic_energy() };
        let stops = is_slowing && now.energy < sample.energy;
        *sample = if stops { Sample::default() } else { now };
        if stops {
            self.physics.bodies[handle].set_linvel(Vector::ZERO, false);
            self.physics.bodies[handle].set_angvel(Vector::ZERO, false);
        }
    }
}
