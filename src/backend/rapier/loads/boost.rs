//! Which bodies load lighter ones, and how many passes that takes.

use std::cmp::Reverse;

use rapier3d::math::Vector;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::{JointAxis, RigidBodyHandle};

use super::islands::{LoadScratch, for_each_link};
use crate::backend::rapier::data::{Boost, JointData, WorldData};
use crate::backend::rapier::world::RapierWorld;
use crate::base::limits::MAX_ITERATIONS;

/// The mass ratio up to which the room's own passes are enough.
const FREE_RATIO: f32 = 1.5;
/// The same in a pile, which is an island of more than [`PILE_BODIES`]. Passes cost the most there, nearly every game's
/// props differ by this much, and what a pile gives way under such a load does not show.
const FREE_PILE_RATIO: f32 = 10.0;
const PILE_BODIES: u32 = 24;
/// The length of a solver iteration for which passes are counted here, the default one. A shorter one takes fewer.
const ITERATION_SECONDS: f32 = 1.0 / 240.0;
/// The passes for each unit of a mass ratio that hold a steady load.
const LOAD_PASSES: f32 = 0.5;
/// And those that stop an impact without a rebound.
const IMPACT_PASSES: f32 = 8.0;
/// The most passes times bodies that an impact gets. A large pile is hit all the time, and hides a rebound.
const IMPACT_BUDGET: f32 = 512.0;
/// The most passes, which bounds the cost of any ratio.
const MAX_PASSES: f32 = 64.0;
/// A joint is strained once its force is this many times the lighter body's mass, in metres a second squared. With
/// the default passes, a chain of ropes gives way at about 360.
const STRAINED: f32 = 240.0;
/// A chain that weighs no more than this for each kilogram of its lightest link holds by itself, in newtons.
const FREE_CHAIN_WEIGHT: f32 = 160.0;
/// How long passes outlast a load, in seconds. They stiffen an island, so switching at every bounce would pump it.
const LOAD_SECONDS: f32 = 1.0;
/// And how long they outlast an impact.
const IMPACT_SECONDS: f32 = 0.1;
/// A body presses on what it touches if it is driven that way by more than this, in metres a second squared.
const LEAST_PRESS: f32 = 0.5;

impl WorldData {
    /// Records the mass of a dynamic body, or 0 for one that goes.
    pub(crate) fn set_mass(&mut self, handle: RigidBodyHandle, mass: f32) {
        let old = std::mem::replace(&mut self.body_mut(handle).mass, mass).to_bits();
        match self.masses.get_mut(&old) {
            Some(count) if *count > 1 => *count -= 1,
            _ => _ = self.masses.remove(&old),
        }
        if mass > 0.0 {
            *self.masses.entry(mass.to_bits()).or_default() += 1;
        }
    }
}

impl RapierWorld {
    /// Sets the extra passes of the next substep.
    pub(crate) fn boost_loaded_islands(&mut self) {
        let mut masses = self.data.masses.keys().map(|&bits| f32::from_bits(bits));
        let heavy = masses.next().unwrap_or(0.0) * FREE_RATIO;
        let has_ratio = masses.next_back().is_some_and(|heaviest| heaviest > heavy);
        if !has_ratio && self.data.joints.is_empty() && self.data.boosts.is_empty() {
            return;
        }
        let mut loads = std::mem::take(&mut self.loads);
        if has_ratio {
            let awake = self.physics.islands.active_bodies();
            awake.filter(|&body| self.data.body(body).mass > heavy).for_each(|body| self.weigh_body(body, &mut loads));
        }
        self.data.joints.values().for_each(|joint| self.weigh_joint(joint, &mut loads));
        self.grant_requests(&mut loads);
        loads.count_passes(&self.physics, &self.data);
        self.ease_joints(&loads);
        loads.clear();
        self.loads = loads;
    }

    /// Asks for the passes that the lighter bodies which this one presses, pulls or is about to hit need to bear it.
    fn weigh_body(&self, handle: RigidBodyHandle, loads: &mut LoadScratch) {
        let (physics, body, body_data) = (&self.physics, &self.physics.bodies[handle], self.data.body(handle));
        let (mass, parameters) = (body_data.mass, &physics.integration_parameters);
        let is_lighter = |other| (f32::MIN_POSITIVE..mass).contains(&self.data.body(other).mass);
        let drive = physics.gravity * body.gravity_scale() + body.user_force() / mass + body.linvel() / parameters.dt;
        // A joint or a turn can press a body on another in any direction.
        let has_joint = physics.impulse_joints.attached_joints(handle).next().is_some();
        let spin = body.angvel().length() * body_data.reach;
        for_each_link(physics, handle, is_lighter, |other, normal| {
            if has_joint || normal.is_some_and(|normal| drive.dot(normal) + spin / parameters.dt > LEAST_PRESS) {
                let island = loads.island(physics, &self.data, other);
                let ratio = mass / island.lightest_bearer;
                if has_joint || !is_borne_by_pile(ratio, island.bodies) {
                    self.request(handle, other, load_passes(ratio), LOAD_SECONDS, loads);
                }
            }
        });
        // Rapier finds contacts inside its step, which is too late for a body that would crush another within it.
        let margin = parameters.prediction_distance();
        let is_impact = |velocity: Vector| (velocity.length() + spin) * parameters.dt > margin;
        if body.colliders().is_empty() || !is_impact(body.linvel()) {
            return;
        }
        self.for_each_solid_in(self.bounds_of(handle).loosened(margin), |other, solid| {
            if is_lighter(other)
                && is_impact(body.linvel() - physics.bodies[other].linvel())
                && self.can_collide(handle, solid)
            {
                let own_bodies = loads.island(physics, &self.data, handle).bodies;
                let island = loads.island(physics, &self.data, other);
                let ratio = mass / island.lightest_bearer.min(self.data.body(other).mass);
                let passes = impact_passes(ratio, island.bodies.max(own_bodies));
                self.request(handle, other, passes, IMPACT_SECONDS, loads);
            }
        });
    }

    /// A long chain is a load on its own first links, with no heavy body in it. Its joints' forces show that, but only
    /// once it has stretched. So one that is anchored gets its passes as it is made, and keeps them.
    fn weigh_joint(&self, joint_data: &JointData, loads: &mut LoadScratch) {
        let Some(joint) = self.physics.impulse_joints.get(joint_data.handle) else { return };
        let ends = [joint.body1(), joint.body2()].map(|body| (body, self.data.body(body).mass));
        let dynamic_ends = ends.into_iter().filter(|&(_, mass)| mass > 0.0);
        let Some((handle, mass)) = dynamic_ends.min_by(|a, b| a.1.total_cmp(&b.1)) else { return };
        let linear = [0, 1, 2].map(|axis| joint.impulses[axis]);
        let limit = joint.data.limits[JointAxis::LinX as usize].impulse;
        let impulse = linear.into_iter().fold(limit * limit, |sum, part| sum + part * part).sqrt();
        // A cone or a gimbal shares its load with the joints that help it.
        let extras = joint_data.extras.iter().filter_map(|&extra| self.physics.impulse_joints.get(extra));
        let impulse = extras.fold(impulse, |sum, extra| sum + Vector::from_slice(&extra.impulses[..3]).length());
        let is_strained = impulse > STRAINED * mass * self.iteration_seconds();
        let own_passes = self.physics.integration_parameters.num_internal_pgs_iterations as u32;
        let is_new_or_boosted = joint_data.easing.passes != own_passes;
        if (is_strained || is_new_or_boosted) && !self.physics.bodies[handle].is_sleeping() {
            let mut ratio = loads.chains.load_ratio(&self.physics, &self.data, handle);
            if is_strained {
                let island = loads.island(&self.physics, &self.data, handle);
                ratio = ratio.max(island.total_mass / island.lightest_bearer);
            }
            if ratio * self.physics.gravity.length().max(9.81) > FREE_CHAIN_WEIGHT {
                self.request(handle, handle, load_passes(ratio), LOAD_SECONDS, loads);
            }
        }
    }

    fn iteration_seconds(&self) -> f32 {
        let parameters = &self.physics.integration_parameters;
        parameters.dt / parameters.num_solver_iterations as f32
    }

    /// Asks for `passes` for some `seconds` on behalf of `body`, which loads the island of `loaded`.
    fn request(
        &self,
        body: RigidBodyHandle,
        loaded: RigidBodyHandle,
        passes: f32,
        seconds: f32,
        loads: &mut LoadScratch,
    ) {
        if let extra_passes @ 1.. = self.extra_passes(passes) {
            let island = loads.island(&self.physics, &self.data, loaded);
            let boost = Boost { body, extra_passes, seconds_left: seconds };
            island.boost = island.boost.filter(|other| other.extra_passes > extra_passes).or(Some(boost));
            // Joints are eased for the passes that they will get, so those must not depend on whether a blow lands.
            let has_joints = island.has_joints && loaded != body;
            loads.requests.push(boost);
            loads.requests.extend(has_joints.then_some(Boost { body: loaded, ..boost }));
        }
    }

    /// How many passes the room's own fall short of `passes`.
    pub(super) fn extra_passes(&self, passes: f32) -> u32 {
        let own_passes = self.physics.integration_parameters.num_internal_pgs_iterations as u32;
        let scaled = passes.min(MAX_PASSES) * self.iteration_seconds() / ITERATION_SECONDS;
        // Rapier solves each distinct count apart, so they come in powers of two.
        (scaled.round() as u32).min(MAX_ITERATIONS).next_power_of_two().saturating_sub(own_passes)
    }

    /// Gives each body the most passes that it has lately asked for.
    fn grant_requests(&mut self, LoadScratch { requests, riders, islands, .. }: &mut LoadScratch) {
        let (bodies, dt) = (&mut self.physics.bodies, self.physics.integration_parameters.dt);
        let joints = &self.physics.impulse_joints;
        requests.extend(riders.iter().filter_map(|&(body, island)| Some(Boost { body, ..islands[island].boost? })));
        requests.extend(self.data.boosts.drain(..).filter(|old| bodies.contains(old.body)).map(|old| {
            // A touch wakes a chain inside Rapier's step, where it needs its passes at once.
            let keeps = bodies[old.body].is_sleeping() && joints.attached_joints(old.body).next().is_some();
            let seconds_left = if keeps { old.seconds_left } else { old.seconds_left - dt };
            Boost { extra_passes: if seconds_left > 0.0 { old.extra_passes } else { 0 }, seconds_left, ..old }
        }));
        requests.sort_unstable_by(|a, b| {
            let rank = |boost: &Boost| (boost.body.into_raw_parts(), Reverse(boost.extra_passes));
            rank(a).cmp(&rank(b)).then(b.seconds_left.total_cmp(&a.seconds_left))
        });
        requests.dedup_by_key(|boost| boost.body);
        for &Boost { body, extra_passes, .. } in requests.iter() {
            // Any write makes Rapier go over the body, and lay out all joints again.
            if bodies[body].additional_pgs_iterations() != extra_passes as usize {
                bodies[body].set_additional_pgs_iterations(extra_passes as usize);
            }
        }
        self.data.boosts.extend(requests.iter().filter(|boost| boost.extra_passes > 0));
    }
}

fn is_borne_by_pile(ratio: f32, bodies: u32) -> bool {
    bodies > PILE_BODIES && ratio <= FREE_PILE_RATIO
}

fn load_passes(ratio: f32) -> f32 {
    if ratio > FREE_RATIO { ratio * LOAD_PASSES } else { 0.0 }
}

fn impact_passes(ratio: f32, bodies: u32) -> f32 {
    let affordable = (ratio * IMPACT_PASSES).min(IMPACT_BUDGET / bodies as f32);
    if ratio > FREE_RATIO && !is_borne_by_pile(ratio, bodies) { affordable.max(load_passes(ratio)) } else { 0.0 }
}
