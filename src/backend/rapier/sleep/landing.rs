//! Ends the rocking of a settling body as it tips onto a face.
//!
//! With an inertia as great as its mass, a 20 cm cube loses only 4% of its energy each time it rocks from one edge to
//! the next, and a smaller one less. It would rock for minutes, and end on the same face.

use rapier3d::math::Vector;
use rapier3d::prelude::RigidBodyHandle;

use crate::backend::rapier::world::RapierWorld;

/// A contact carries a body when its normal points up by more than this.
const LEAST_SUPPORT: f32 = 0.5;

impl RapierWorld {
    pub(super) fn stop_rocking(&mut self) {
        for index in 0..self.data.settling.len() {
            let handle = self.data.settling[index];
            if let Some((linear, angular)) = self.rocking_velocity(handle) {
                let body = &mut self.physics.bodies[handle];
                body.set_linvel(body.linvel() - linear, false);
                body.set_angvel(body.angvel() - angular, false);
                // The next review must see what forces did to the body, and not this.
                let sample = &mut self.data.body_mut(handle).sample;
                (sample.linear, sample.angular) = (sample.linear - linear, sample.angular - angular);
            }
        }
    }

    /// The part of a body's linear and angular velocity that is about to bring a second edge or corner down.
    fn rocking_velocity(&self, handle: RigidBodyHandle) -> Option<(Vector, Vector)> {
        let body = self.physics.bodies.get(handle)?;
        let up = -self.gravity_on(handle).try_normalize()?;
        // Half of its turning must be tilting, or it is rolling.
        let turn_rate = body.angvel().cross(up).length();
        if 2.0 * self.tilt_rate(handle, up) <= turn_rate {
            return None;
        }
        let supports = || self.patches(handle).filter(|patch| patch.normal.dot(up) > LEAST_SUPPORT);
        let (mut load, mut moment) = (0.0, Vector::ZERO);
        for point in supports().flat_map(|patch| patch.points) {
            (load, moment) = (load + point.impulse, moment + point.arms[0] * point.impulse);
        }
        let pivot = (load > 0.0).then(|| moment / load)?;
        supports().find_map(|patch| {
            let spin = body.angvel() - self.physics.bodies[patch.other].angvel();
            let axis = patch.points.iter().find_map(|point| {
                let (arm, span) = (point.arms[0], point.arms[0] - pivot);
                let fall = -spin.cross(span).dot(patch.normal);
                let is_across = arm.reject_from_normalized(up).dot(pivot) < 0.0;
                let lands =
                    fall > turn_rate * span.length() / 2.0 && point.gap < fall * self.physics.integration_parameters.dt;
                patch.normal.cross(span).try_normalize().filter(|_| is_across && lands)
            })?;
            let angular =
                Vector::select(body.is_rotation_locked().into(), Vector::ZERO, spin.project_onto_normalized(axis));
            // The centre swings about the pivot. Without friction it only rises and falls.
            let swing = pivot.cross(angular);
            let swing = if patch.is_stuck { swing } else { swing.project_onto_normalized(patch.normal) };
            let is_free = body.mass_properties().effective_inv_mass.cmpgt(Vector::ZERO);
            Some((Vector::select(is_free, swing, Vector::ZERO), angular))
        })
    }
}
