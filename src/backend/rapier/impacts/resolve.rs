//! Solves the contacts of the bodies that struck, once more.

use rapier3d::prelude::RigidBodyHandle;

use super::constraint::{Constraint, Velocity};
use crate::backend::rapier::world::RapierWorld;
use crate::base::Arrange;
use crate::collision::{narrow, widen};

/// The most passes over the patches in each phase. Only friction, and patches that share a body, need more than one.
const MOST_PASSES: usize = 16;

impl RapierWorld {
    /// Runs after each substep, while `BodyData` still holds the poses that it began with.
    pub(crate) fn resolve_impacts(&mut self) {
        let mut jolts = std::mem::take(&mut self.data.jolts);
        let struck = self.struck_bodies(&mut jolts);
        let order = |handle: &RigidBodyHandle| handle.into_raw_parts();
        let mut patches = Vec::new();
        for &handle in &struck {
            let is_listed =
                |other| order(&other) < order(&handle) && struck.binary_search_by_key(&order(&other), order).is_ok();
            patches.extend(self.patches(handle).filter(|patch| !is_listed(patch.other)).map(|patch| (handle, patch)));
        }
        patches.retain(|(_, patch)| patch.loaded_points().next().is_some());
        let mut bodies: Vec<_> = patches.iter().flat_map(|(handle, patch)| [*handle, patch.other]).collect();
        bodies.arrange_by_key(order);
        bodies.dedup();

        let mut constraints = Vec::new();
        patches.retain(|(handle, patch)| {
            let pair = [*handle, patch.other];
            let made = Constraint::new(
                pair.map(|body| bodies.partition_point(|listed| order(listed) < order(&body))),
                pair.map(|body| self.physics.bodies[body].mass_properties()),
                patch,
                self.landed_without_sliding(*handle, patch),
                |point| self.parting_speed(*handle, patch, point),
            );
            made.map(|constraint| constraints.push(constraint)).is_some()
        });

        let mut velocities: Vec<_> = (bodies.iter().map(|&handle| &self.physics.bodies[handle]))
            .map(|body| Velocity { linear: widen(body.linvel()), angular: widen(body.angvel()) })
            .collect();
        let mut added = Vec::from_iter(constraints.iter().map(|constraint| -constraint.impulse()));
        for _stopping_then_parting in 0..2 {
            converge(&mut constraints, &mut velocities);
            added.iter_mut().zip(&constraints).for_each(|(sum, constraint)| *sum += constraint.impulse());
            constraints.iter_mut().for_each(Constraint::begin_parting);
        }
        for ((handle, patch), impulse) in patches.iter().zip(added) {
            let jolt = self.contact_point(*handle, patch, impulse as f32);
            jolts.extend([jolt, jolt.reversed()]);
        }
        self.data.jolts = jolts;
        for (handle, velocity) in bodies.into_iter().zip(velocities) {
            let (linear, angular) = (narrow(velocity.linear), narrow(velocity.angular));
            if self.physics.bodies[handle].is_dynamic() && linear.is_finite() && angular.is_finite() {
                self.physics.bodies[handle].set_linvel(linear, false);
                self.physics.bodies[handle].set_angvel(angular, false);
            }
        }
    }
}

fn converge(constraints: &mut [Constraint], velocities: &mut [Velocity]) {
    for _ in 0..MOST_PASSES {
        let mut has_changed = false;
        constraints.iter_mut().for_each(|constraint| has_changed |= constraint.enforce(velocities));
        if !has_changed {
            break;
        }
    }
}
