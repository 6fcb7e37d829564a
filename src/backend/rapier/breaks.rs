//! Joints that break.
//!
//! Rapier 0.36 keeps only the last solver iteration's impulse of a joint, and a blow is over before that. So while a
//! joint may break, each iteration is a step of its own, and the joint's load is their mean over the substep.

use rapier3d::math::Vector;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::RigidBodyHandle;

use super::workarounds::joint_load;
use super::world::RapierWorld;
use crate::backend::report::Report;
use crate::base::Arrange;

impl RapierWorld {
    /// Runs before each substep. A joint that sleeps can break only if something awake is about to touch a jointed body.
    pub(super) fn may_break_joints(&mut self) -> bool {
        if self.data.breakable.is_empty() {
            return false;
        }
        self.tick.joint_impulses.clear();
        let (bodies, joints) = (&self.physics.bodies, &self.physics.impulse_joints);
        let is_awake = |body: RigidBodyHandle| !bodies[body].is_fixed() && !bodies[body].is_sleeping();
        let is_jointed =
            |body: RigidBodyHandle| bodies[body].is_dynamic() && joints.attached_joints(body).next().is_some();
        let margin = 2.0 * self.physics.integration_parameters.prediction_distance();
        let is_beside_joint = |body: RigidBodyHandle| {
            let mut found = false;
            if bodies.get(body).is_some_and(|body| !body.colliders().is_empty()) {
                let near = self.bounds_of(body).loosened(margin);
                self.for_each_solid_in(near, |other, _| found |= !is_awake(other) && is_jointed(other));
            }
            found
        };
        let mut ends =
            self.data.breakable.keys().flat_map(|key| self.data.joints[key].bodies).map(|key| self.handle(key));
        ends.any(|body| is_awake(body) && (bodies[body].is_dynamic() || self.is_driven(body)))
            || self.physics.islands.active_bodies().chain(self.data.launched.iter().copied()).any(is_beside_joint)
    }

    /// Runs after each step of a substep that is `seconds` long.
    pub(super) fn break_overloaded_joints(&mut self, seconds: f32, report: &mut Report) {
        let mut broken = Vec::new();
        for (&key, strengths) in &self.data.breakable {
            let Some(load) = self.load_on(key) else { continue };
            let borne = self.tick.joint_impulses.entry(key).or_default();
            // The share of this step's impulse that the joint had the strength for.
            let shares = [0, 1].map(|i| (strengths[i] * seconds - borne[i]) / load[i]);
            *borne = [0, 1].map(|i| borne[i] + load[i]);
            broken.extend(shares.into_iter().filter(|&share| share < 1.0).reduce(f32::min).map(|share| (key, share)));
        }
        // The other joints' loads came through the one that gave way first, so each island loses one in a step.
        broken.arrange_by(|a, b| a.1.total_cmp(&b.1));
        let mut islands = Vec::new();
        for (key, share) in broken {
            let island = self.data.joints[&key].bodies.into_iter().find_map(|body| self.island_of(self.handle(body)));
            if islands.contains(&island) {
                self.tick.joint_impulses.remove(&key);
                continue;
            }
            islands.push(island);
            self.take_back_step(island, share.max(0.0));
            self.delete_joint(key);
            report.broken.push(key);
        }
    }

    /// The lengths of the linear and the angular impulse that a joint bore in the last step, unless it sleeps.
    fn load_on(&self, key: u64) -> Option<[f32; 2]> {
        let mut total = [Vector::ZERO; 2];
        for joint in self.data.joints[&key].handles().filter_map(|handle| self.physics.impulse_joints.get(handle)) {
            let bodies = [joint.body1(), joint.body2()].map(|body| &self.physics.bodies[body]);
            bodies.iter().find(|body| body.is_dynamic() && !body.is_sleeping())?;
            let poses = [joint.body1(), joint.body2()].map(|body| self.data.body(body).pose);
            let own = joint_load(joint, poses, bodies.map(|body| body.mass_properties()));
            total = [0, 1].map(|i| total[i] + own[i]);
        }
        Some(total.map(Vector::length))
    }

    fn island_of(&self, body: RigidBodyHandle) -> Option<u32> {
        let bodies = &self.physics.bodies;
        bodies[body].is_dynamic().then(|| self.physics.islands.persistent_island_of(bodies, body)).flatten()
    }

    /// Leaves an island only `share` of what the last step did to its velocities. The joint held for all of that step,
    /// so a cannonball would otherwise stop dead at a wall that it breaks.
    fn take_back_step(&mut self, island: Option<u32>, share: f32) {
        let awake = self.physics.islands.active_bodies();
        for handle in Vec::from_iter(awake.filter(|&body| island.is_some() && self.island_of(body) == island)) {
            let body = &mut self.physics.bodies[handle];
            let [linear, angular] = self.approaches.of(handle, body);
            body.set_linvel(linear.lerp(body.linvel(), share), false);
            body.set_angvel(angular.lerp(body.angvel(), share), false);
        }
    }
}
