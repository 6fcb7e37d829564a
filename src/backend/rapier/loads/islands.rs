//! The bodies that the solver treats as one system, found on demand.

use rapier3d::math::Vector;
use rapier3d::prelude::{PhysicsWorld, RigidBodyHandle};
use rustc_hash::FxHashMap;

use super::chains::Chains;
use crate::backend::rapier::data::{Boost, WorldData, is_helper_joint};

/// Dynamic bodies that contacts and joints connect.
#[derive(Default)]
pub(super) struct Island {
    pub bodies: u32,
    pub total_mass: f32,
    pub has_joints: bool,
    /// The least mass of a body that is held at two places or more, and so can pass a load on.
    pub lightest_bearer: f32,
    /// The largest that a load on it has asked for.
    pub boost: Option<Boost>,
    /// The most that any of its bodies has been granted.
    extra_passes: u32,
}

/// What lasts for one substep, and is kept only for its memory.
#[derive(Default)]
pub(crate) struct LoadScratch {
    pub(super) islands: Vec<Island>,
    /// The bodies on moving kinematic ones, each with its island.
    pub(super) riders: Vec<(RigidBodyHandle, usize)>,
    pub(super) requests: Vec<Boost>,
    pub(super) chains: Chains,
    island_of: FxHashMap<RigidBodyHandle, usize>,
    unvisited: Vec<RigidBodyHandle>,
}

impl LoadScratch {
    pub(super) fn clear(&mut self) {
        self.islands.clear();
        self.riders.clear();
        self.requests.clear();
        self.chains.clear();
        self.island_of.clear();
    }

    /// The island of a dynamic body. Each is walked once in a substep.
    pub(super) fn island(&mut self, physics: &PhysicsWorld, data: &WorldData, start: RigidBodyHandle) -> &mut Island {
        let index = self.island_of.get(&start).copied().unwrap_or_else(|| self.walk(physics, data, start));
        &mut self.islands[index]
    }

    /// Finds out how many passes the island of each awake joint has been granted.
    pub(super) fn count_passes(&mut self, physics: &PhysicsWorld, data: &WorldData) {
        if data.boosts.is_empty() {
            return;
        }
        for (_, joint) in physics.impulse_joints.iter() {
            let is_awake = |&end: &RigidBodyHandle| data.body(end).mass > 0.0 && !physics.bodies[end].is_sleeping();
            if let Some(end) = [joint.body1(), joint.body2()].into_iter().find(is_awake) {
                self.island(physics, data, end);
            }
        }
        for boost in &data.boosts {
            if let Some(&index) = self.island_of.get(&boost.body) {
                self.islands[index].extra_passes = self.islands[index].extra_passes.max(boost.extra_passes);
            }
        }
    }

    /// What `count_passes` found for the island of a body.
    pub(super) fn extra_passes(&self, body: RigidBodyHandle) -> u32 {
        self.island_of.get(&body).map_or(0, |&index| self.islands[index].extra_passes)
    }

    fn walk(&mut self, physics: &PhysicsWorld, data: &WorldData, start: RigidBodyHandle) -> usize {
        let index = self.islands.len();
        let mut island = Island { lightest_bearer: f32::INFINITY, ..Island::default() };
        self.island_of.insert(start, index);
        self.unvisited.push(start);
        while let Some(handle) = self.unvisited.pop() {
            let (mass, mut holds) = (data.body(handle).mass, 0);
            for_each_link(
                physics,
                handle,
                |_| true,
                |other, normal| {
                    holds += 1;
                    let is_dynamic = data.body(other).mass > 0.0;
                    island.has_joints |= normal.is_none();
                    // Rapier moves a kinematic body to the end of the substep along with the island that has the most
                    // passes (substep_groups.rs). Its other riders would meet it there, so they count as that island too.
                    let is_carrier = !is_dynamic && {
                        let body = &physics.bodies[other];
                        body.is_kinematic() && body.next_position() != body.position()
                    };
                    if is_dynamic && mass == 0.0 {
                        self.riders.push((other, index));
                    }
                    if (is_dynamic || (is_carrier && mass > 0.0)) && self.island_of.insert(other, index).is_none() {
                        self.unvisited.push(other);
                    }
                },
            );
            island.bodies += 1;
            island.total_mass += mass;
            if holds > 1 && mass > 0.0 {
                island.lightest_bearer = island.lightest_bearer.min(mass);
            }
        }
        self.islands.push(island);
        index
    }
}

/// Visits each `wanted` body that a joint or a contact links to this one. A contact comes with its normal, which
/// points away from this body.
pub(super) fn for_each_link(
    physics: &PhysicsWorld,
    handle: RigidBodyHandle,
    wanted: impl Fn(RigidBodyHandle) -> bool,
    mut visit: impl FnMut(RigidBodyHandle, Option<Vector>),
) {
    let joints = physics.impulse_joints.attached_joints(handle).filter(|(.., joint)| !is_helper_joint(joint));
    let partners = joints.map(|(a, b, ..)| if a == handle { b } else { a });
    partners.filter(|&other| wanted(other)).for_each(|other| visit(other, None));
    let pairs = |&solid| physics.narrow_phase.contact_pairs_with(solid).map(move |pair| (solid, pair));
    for (collider, pair) in physics.bodies[handle].colliders().iter().flat_map(pairs) {
        let (other, sign) = if pair.collider1 == collider { (pair.collider2, 1.0) } else { (pair.collider1, -1.0) };
        // A removed collider's pairs last until the next step.
        if let Some(other) = physics.colliders.get(other).and_then(|other| other.parent())
            && wanted(other)
            && let Some(touching) = pair.solver_manifolds().iter().find(|m| !m.data.solver_contacts.is_empty())
        {
            visit(other, Some(touching.data.normal * sign));
        }
    }
}
