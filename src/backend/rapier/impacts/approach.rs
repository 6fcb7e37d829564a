//! How fast bodies came at each other in a substep, and so which of them struck.

use rapier3d::math::Vector;
use rapier3d::prelude::{ContactManifold, RigidBody, RigidBodyHandle};

use crate::backend::rapier::patches::{Patch, PatchPoint};
use crate::backend::rapier::scratch::Approaches;
use crate::backend::rapier::world::RapierWorld;
use crate::backend::report::ContactPoint;
use crate::base::Arrange;

/// A slower approach does not bounce, in metres a second.
const LEAST_BOUNCE: f32 = 1e-3;
/// A slower flat landing is left as Rapier solved it, in metres a second.
const LEAST_LANDING: f32 = 0.5;

impl Approaches {
    pub(crate) fn of(&self, handle: RigidBodyHandle, body: &RigidBody) -> [Vector; 2] {
        // Rapier works out a kinematic body's velocity as it steps, and no contact changes it.
        if !body.is_dynamic() {
            return [body.linvel(), body.angvel()];
        }
        let (substep, velocity) = self.velocities[handle.into_raw_parts().0 as usize];
        if substep == self.substep { velocity } else { [Vector::ZERO; 2] }
    }
}

impl RapierWorld {
    /// Runs before each substep.
    pub(crate) fn note_approaches(&mut self) {
        let Approaches { substep, velocities } = &mut self.approaches;
        *substep += 1;
        velocities.resize(self.data.bodies.len(), Default::default());
        // Rapier lists a body that was just added or woken only once it steps.
        for handle in self.physics.islands.active_bodies().chain(self.data.launched.drain(..)) {
            if let Some(body) = self.physics.bodies.get(handle) {
                velocities[handle.into_raw_parts().0 as usize] = (*substep, [body.linvel(), body.angvel()]);
            }
        }
    }

    /// The dynamic bodies that bounce or landed flat in the last substep, in the order of their handles. It also adds
    /// to `jolts`, since it looks at the same contacts.
    pub(super) fn struck_bodies(&self, jolts: &mut Vec<ContactPoint>) -> Vec<RigidBodyHandle> {
        let mut struck = Vec::new();
        let least_change = if self.data.has_restitution { LEAST_BOUNCE } else { LEAST_LANDING } / 2.0;
        for handle in self.physics.islands.active_bodies() {
            // An impact changes a velocity, so most bodies' contacts need no look.
            let body = &self.physics.bodies[handle];
            let [linear, angular] = self.approaches.of(handle, body);
            let turning = body.angvel().distance(angular) * body.mass_properties().max_extent();
            if body.linvel().distance(linear) + turning < least_change {
                continue;
            }
            let may_matter = |manifold: &ContactManifold| {
                self.data.has_restitution
                    || manifold.data.solver_contacts.len() >= 3
                    || self.is_jolted(handle, manifold)
            };
            self.patches_where(handle, may_matter).for_each(|patch| {
                jolts.extend(self.jolt(handle, &patch));
                let bounces = self.data.has_restitution
                    && patch.loaded_points().any(|point| self.parting_speed(handle, &patch, point) > 0.0);
                if bounces || self.landed_flat(handle, &patch) {
                    let pair = [handle, patch.other];
                    struck.extend(pair.into_iter().filter(|&body| self.physics.bodies[body].is_dynamic()));
                }
            });
        }
        struck.arrange_by_key(|handle| handle.into_raw_parts());
        struck.dedup();
        struck
    }

    /// The velocity of a body's surface against the other's as the substep began.
    pub(super) fn arrival(&self, handle: RigidBodyHandle, patch: &Patch, point: &PatchPoint) -> Vector {
        let velocity_at = |body: RigidBodyHandle, arm: Vector| {
            let [linear, angular] = self.approaches.of(body, &self.physics.bodies[body]);
            linear + angular.cross(arm)
        };
        velocity_at(handle, point.arms[0]) - velocity_at(patch.other, point.arms[1])
    }

    /// Whether a face struck with all of its area at once.
    fn landed_flat(&self, handle: RigidBodyHandle, patch: &Patch) -> bool {
        let is_fast = |point: &&PatchPoint| -self.arrival(handle, patch, point).dot(patch.normal) > LEAST_LANDING;
        // Few patches have three fast points at all, and finding those that touch takes longer.
        patch.points.len() >= 3
            && patch.points.iter().filter(is_fast).count() >= 3
            && patch.touching_points().filter(is_fast).count() >= 3
    }

    /// Whether a face landed so steeply that friction leaves it no sliding.
    pub(super) fn landed_without_sliding(&self, handle: RigidBodyHandle, patch: &Patch) -> bool {
        !self.has_belt(patch.solids)
            && self.landed_flat(handle, patch)
            && patch.touching_points().map(|point| self.arrival(handle, patch, point)).all(|arrival| {
                arrival.reject_from_normalized(patch.normal).length() < -arrival.dot(patch.normal) * patch.friction
            })
    }

    /// How fast the surfaces must part at a point that touched. A point that was parting already may come back as fast,
    /// and strike in the next substep: to hold it as well could take more energy than the impact had.
    pub(super) fn parting_speed(&self, handle: RigidBodyHandle, patch: &Patch, point: &PatchPoint) -> f32 {
        let restitution = self.restitution(patch.solids);
        let approach = -self.arrival(handle, patch, point).dot(patch.normal);
        if restitution == 0.0 {
            return approach.min(0.0);
        }
        let [own, others] = [handle, patch.other].map(|body| self.gravity_on(body).dot(patch.normal));
        // A hop that gravity would end within a substep or two is resting contact.
        if approach < LEAST_BOUNCE + own.abs().max(others.abs()) * self.physics.integration_parameters.dt {
            return approach.min(0.0);
        }
        // The body went on falling until it struck, or was lifted out of the ground that it had sunk into. Counting
        // gravity's work over that way keeps the energy right. Two dynamic bodies fall together.
        let travel =
            |body: RigidBodyHandle| self.physics.bodies[body].translation() - self.data.body(body).pose.translation;
        let work = (own - others) * (travel(handle) - travel(patch.other)).dot(patch.normal);
        restitution * (approach * approach + 2.0 * work).max(0.0).sqrt()
    }
}
