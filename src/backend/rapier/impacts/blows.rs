//! Tells the host of the blows on the solids that ask for them. It changes nothing in the world.

use rapier3d::math::Vector;
use rapier3d::prelude::{ColliderHandle, RigidBodyHandle};

use crate::backend::rapier::patches::{Patch, PatchPoint};
use crate::backend::rapier::workarounds::MASS_UNIT;
use crate::backend::rapier::world::RapierWorld;
use crate::backend::report::{Blow, ContactChange, ContactPoint, Report};
use crate::base::Arrange;
use crate::collision::widen;

/// Resting bodies tremble more slowly than this, in metres a second.
const LEAST_SPEED: f32 = 0.02;
/// Patches of one pair share in a blow if the cosine between their normals is above this.
const ALIKE: f32 = 0.9;

/// Two solids that closed in on each other, and were stopped.
pub(crate) struct Stop {
    pub solids: [ColliderHandle; 2],
    pub point: Vector,
    /// Out of the second solid.
    pub normal: Vector,
    pub speed: f32,
    /// In the solver's unit.
    pub impulse: f32,
}

impl RapierWorld {
    /// Runs after each of Rapier's steps, before any bounce.
    pub(crate) fn report_blows(&self, report: &mut Report) {
        for &handle in self.data.listeners.values().filter(|&&handle| !self.is_asleep(handle)) {
            let closing = |patch: &Patch| {
                patch.loaded_points().map(|point| self.closing_speed(handle, patch, point)).fold(0.0, f32::max)
            };
            let patches = self.patches(handle).map(|patch| (closing(&patch), patch));
            let mut fast = Vec::from_iter(patches.filter(|(speed, patch)| self.asks_for(patch.solids[0], *speed)));
            fast.arrange_by(|a, b| {
                a.1.other.into_raw_parts().cmp(&b.1.other.into_raw_parts()).then(b.0.total_cmp(&a.0))
            });
            for with_one in fast.chunk_by(|a, b| a.1.other == b.1.other) {
                report.blows.extend(self.blow(&self.stop_of(handle, with_one)));
            }
        }
    }

    /// Reports a collision that a sweep resolved, and the solver so never sees.
    pub(crate) fn report_stop(&mut self, stop: &Stop, report: &mut Report) {
        let contact = self.contact_of(stop);
        report.contacts.push((contact.keys, ContactChange::Transient));
        if stop.speed > 0.0 && stop.impulse.is_finite() {
            let reversed = Stop { solids: [stop.solids[1], stop.solids[0]], normal: -stop.normal, ..*stop };
            report.blows.extend([stop, &reversed].into_iter().filter_map(|stop| self.blow(stop)));
            self.data.jolts.extend([contact, contact.reversed()]);
        }
    }

    fn is_asleep(&self, handle: RigidBodyHandle) -> bool {
        self.physics.bodies[handle].is_dynamic() && self.physics.bodies[handle].is_sleeping()
    }

    fn asks_for(&self, solid: ColliderHandle, speed: f32) -> bool {
        self.data.solid(solid).impact_speed.is_some_and(|least| speed >= least.max(LEAST_SPEED))
    }

    fn closing_speed(&self, handle: RigidBodyHandle, patch: &Patch, point: &PatchPoint) -> f32 {
        -self.arrival(handle, patch, point).dot(patch.normal)
    }

    /// One stop for all the patches between two bodies, each with its closing speed, the fastest first.
    fn stop_of(&self, handle: RigidBodyHandle, patches: &[(f32, Patch)]) -> Stop {
        let (speed, Patch { other, solids, normal, .. }) = patches[0];
        let (mut count, mut place, mut arms, mut mean_speed, mut solved) =
            (0.0, Vector::ZERO, [Vector::ZERO; 2], 0.0, 0.0);
        for (_, patch) in patches.iter().filter(|(_, patch)| patch.normal.dot(normal) > ALIKE) {
            for point in patch.touching_points() {
                let closing = self.closing_speed(handle, patch, point);
                solved += point.impulse;
                if closing >= speed / 2.0 {
                    (count, mean_speed) = (count + 1.0, mean_speed + closing);
                    place += self.surface_point(patch, point);
                    arms = [0, 1].map(|side| arms[side] + point.arms[side]);
                }
            }
        }
        let give = |body: RigidBodyHandle, arm: Vector| {
            let (mass, lever) = (self.physics.bodies[body].mass_properties(), (arm / count).cross(normal));
            normal.dot(mass.effective_inv_mass * normal) + lever.dot(mass.effective_world_inv_inertia.mul_vec(lever))
        };
        // The solver may take several substeps over a blow, so the impulse that would stop the two alone counts too.
        // Its own is larger where something backs one of them.
        let alone =
            Some(mean_speed / count / (give(handle, arms[0]) + give(other, arms[1]))).filter(|it| it.is_finite());
        let impulse = alone.unwrap_or(0.0).max(solved) * (1.0 + self.restitution(solids));
        Stop { solids, point: place / count, normal, speed, impulse }
    }

    fn contact_of(&self, stop: &Stop) -> ContactPoint {
        ContactPoint {
            keys: stop.solids.map(|solid| self.data.body(self.owner(solid)).key),
            point: widen(stop.point).to_array(),
            normal: widen(stop.normal).to_array(),
            impulse: f64::from(stop.impulse) * MASS_UNIT,
        }
    }

    /// A stop as a blow on its first solid, if that asks for one so fast.
    fn blow(&self, stop: &Stop) -> Option<Blow> {
        let is_finite = stop.point.is_finite() && (stop.speed + stop.impulse).is_finite();
        (is_finite && self.asks_for(stop.solids[0], stop.speed)).then(|| Blow {
            contact: self.contact_of(stop),
            parts: stop.solids.map(|solid| self.data.solid(solid).part),
            speed: stop.speed.into(),
            fraction: self.tick.fraction,
        })
    }
}
