//! A disc that wobbles on its rim.
//!
//! Rapier 0.36 fixes each contact's lever arm as a substep begins (`solver_dp1` in narrow_phase/pair_update.rs). The
//! lowest point of a wobbling disc runs round its rim, so the ground always pushes a little behind it. That drives the
//! wobble on, as a late push drives a swing, until a barrel falls over. This moves the push to where the rim touches as
//! the substep ends, so that the error slows the wobble, as a trace of rolling resistance would.

use rapier3d::math::{Pose as Isometry, Vector};
use rapier3d::parry::shape::SupportMap;
use rapier3d::prelude::RigidBodyHandle;

use crate::backend::rapier::patches::Patch;
use crate::backend::rapier::world::RapierWorld;
use crate::collision::ShapeView;

/// A disc that turns more slowly than this is left alone, in radians a second.
const LEAST_SPIN: f32 = 1e-3;
/// How near the rim a contact counts as on it, as a share of the radius.
const RIM_WIDTH: f32 = 0.05;

impl RapierWorld {
    /// Runs after each substep, while `BodyData` still holds the poses that it began with.
    pub(crate) fn follow_rolling_rims(&mut self) {
        let mut torques = Vec::new();
        for handle in self.physics.islands.active_bodies().filter(|&handle| self.data.body(handle).has_rim) {
            let body = &self.physics.bodies[handle];
            if body.is_dynamic() && body.angvel().length() > LEAST_SPIN {
                let missed = |patch: Patch| Some(([handle, patch.other], self.missed_torque(handle, &patch)?));
                torques.extend(self.patches(handle).filter_map(missed));
            }
        }
        torques.into_iter().for_each(|(pair, torque)| self.resist_turning(pair, torque));
    }

    /// The angular impulse that a patch would have added at the rim's lowest point, if the rim alone was loaded.
    fn missed_torque(&self, handle: RigidBodyHandle, patch: &Patch) -> Option<Vector> {
        let disc = ShapeView::of(self.physics.colliders[patch.solids[0]].shape()).disc()?;
        // The disc's frame as the substep began and as it ended, measured from the body's centre of mass.
        let [start, end] = [self.data.body(handle).pose.rotation, *self.physics.bodies[handle].rotation()]
            .map(|rotation| Isometry::from_rotation(rotation) * *self.offset(patch.solids[0]));
        let lowest = disc.local_support_point(end.rotation.inverse() * -patch.normal);
        let mut torque = Vector::ZERO;
        for point in patch.loaded_points() {
            let local = start.inverse_transform_point(point.arms[0]);
            let on_rim = (local.with_y(0.0).try_normalize()? * disc.radius).with_y(lowest.y);
            if local.distance(on_rim) > RIM_WIDTH * disc.radius + point.gap.abs() {
                return None;
            }
            torque += (end * lowest - point.arms[0]).cross(patch.normal) * point.impulse;
        }
        Some(torque)
    }

    /// Applies as much of an angular impulse between two bodies as slows their turning against each other.
    fn resist_turning(&mut self, pair: [RigidBodyHandle; 2], torque: Vector) {
        let [a, b] = pair.map(|handle| &self.physics.bodies[handle]);
        let changes = [a, b].map(|body| body.mass_properties().effective_world_inv_inertia.mul_vec(torque));
        let share = (b.angvel() - a.angvel()).dot(torque) / (changes[0] + changes[1]).dot(torque);
        if share > 0.0 && share.is_finite() {
            for (handle, change) in pair.into_iter().zip([changes[0], -changes[1]]) {
                if change != Vector::ZERO {
                    let body = &mut self.physics.bodies[handle];
                    body.set_angvel(body.angvel() + change * share.min(1.0), false);
                }
            }
        }
    }
}
