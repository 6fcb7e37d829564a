//! Moves the bodies of each burst to their places.

use rapier3d::math::{Pose as Isometry, Vector};
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::partitioning::Bvh;
use rapier3d::prelude::RigidBodyHandle;

use super::places::Surroundings;
use crate::backend::interface::Statics;
use crate::backend::rapier::world::RapierWorld;
use crate::backend::report::Report;
use crate::base::Arrange;

/// Bodies are set out in the order in which their velocities would have them after this many seconds. Those that are
/// thrown apart then do not cross each other's paths.
const LOOK_AHEAD_SECONDS: f32 = 1.0;

impl RapierWorld {
    /// Sets out the bursts among the bodies that were put somewhere since the last step.
    pub(crate) fn spread_bursts(&mut self, statics: &dyn Statics, report: &mut Report) {
        let mut placed = std::mem::take(&mut self.data.placed);
        self.tick.dead_solids.arrange_by_key(|solid| solid.into_raw_parts());
        placed.retain(|&handle| self.keeps_solid(handle));
        placed.arrange_by_key(|handle| handle.into_raw_parts());
        placed.dedup();
        let bursts = self.find_bursts(&placed);
        if !bursts.is_empty() {
            self.spread(&bursts, &placed, statics, report);
        }
        placed.clear();
        self.data.placed = placed;
    }

    fn spread(
        &mut self,
        bursts: &[Vec<RigidBodyHandle>],
        placed: &[RigidBodyHandle],
        statics: &dyn Statics,
        report: &mut Report,
    ) {
        let index_of =
            |body: RigidBodyHandle| placed.partition_point(|other| other.into_raw_parts() < body.into_raw_parts());
        let mut is_in_burst = vec![false; placed.len()];
        bursts.iter().flatten().for_each(|&body| is_in_burst[index_of(body)] = true);
        let mut surroundings = Surroundings { placed, settled: Bvh::new() };
        for index in (0..placed.len()).filter(|&index| !is_in_burst[index]) {
            surroundings.settled.insert(self.bounds_of(placed[index]), index as u32);
        }
        for (done, burst) in bursts.iter().enumerate() {
            let mut places = loop {
                let (places, searched) = self.free_places(burst, &surroundings);
                // Walls that were missing turn the search aside, so it is given more than it covered.
                if !self.fetch_near(Aabb::from_half_extents(searched.center(), searched.extents()), statics) {
                    break places;
                }
            };
            let heading = |&handle: &RigidBodyHandle| {
                let body = &self.physics.bodies[handle];
                (handle, body.translation() + body.linvel() * LOOK_AHEAD_SECONDS)
            };
            let mut bodies: Vec<_> = burst[..places.len()].iter().map(heading).collect();
            match_up(&mut bodies, &mut places);
            for ((handle, _), place) in bodies.into_iter().zip(places) {
                self.displace(handle, place, report);
                if done + 1 < bursts.len() {
                    surroundings.settled.insert(self.bounds_of(handle), index_of(handle) as u32);
                }
            }
        }
    }

    pub(crate) fn displace(&mut self, handle: RigidBodyHandle, place: Vector, report: &mut Report) {
        let is_free = self.free_axes(handle).cmpgt(Vector::ZERO);
        let (body, body_data) = (&mut self.physics.bodies[handle], self.data.body_mut(handle));
        body_data.pose = Isometry::from_parts(Vector::select(is_free, place, body.translation()), *body.rotation());
        body.set_position(body_data.pose, true);
        report.displaced.push(body_data.key);
    }
}

/// Orders both lists so that each body gets a place on its own side of the burst, by halving them again and again.
fn match_up(bodies: &mut [(RigidBodyHandle, Vector)], places: &mut [Vector]) {
    if places.len() > 1 {
        let axis = Aabb::from_points(places.iter().copied()).extents().max_position();
        bodies.arrange_by(|a, b| a.1[axis].total_cmp(&b.1[axis]));
        places.arrange_by(|a, b| a[axis].total_cmp(&b[axis]));
        let (bodies, places) = (bodies.split_at_mut(places.len() / 2), places.split_at_mut(places.len() / 2));
        match_up(bodies.0, places.0);
        match_up(bodies.1, places.1);
    }
}
