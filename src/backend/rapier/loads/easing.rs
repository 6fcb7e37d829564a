//! Closes a joint's gap gently, where closing it at once would throw its bodies.
//!
//! Rapier 0.36.1 asks for the speed that closes a joint's whole gap in one solver iteration (`joint_defaults` in
//! integration_parameters.rs), and takes that speed back in a single pass, however many passes made it (worker.rs in
//! staged_island_solver). What is left is real motion. That is harmless while the joint acts as a spring which gives
//! back what stretched it. It is energy from nowhere in two cases:
//!
//! - The solver did not open the gap: a body was put back by a sweep or teleported, or the joint was made that way.
//! - The island gets more passes, which stiffens a spring that is already stretched.
//!
//! Then the joint is *eased*. It still stops its anchors from parting, but pulls them together only as hard as it did
//! before, and from there on as hard as it takes to shrink the gap at a steady rate.

use rapier3d::math::Vector;
use rapier3d::prelude::{ImpulseJoint, IntegrationParameters, JointAxesMask, RigidBodySet, SpringCoefficients};

use super::islands::LoadScratch;
use crate::backend::rapier::data::Easing;
use crate::backend::rapier::world::RapierWorld;

/// The time in which an eased gap shrinks to about a third, in seconds.
const CLOSING_SECONDS: f32 = 0.15;
/// A smaller gap is closed at once, in metres. A taut bridge turns a gap into a hundred times as much sag.
const LEAST_GAP: f32 = 2e-5;
/// The share of a gap's growth that an eased joint pulls back in each solver iteration. Much more would make the joint
/// a spring, which throws back what lands on it.
const RECOIL: f32 = 0.125;

impl RapierWorld {
    /// Sets how hard each joint pulls in the next substep, whose passes have been granted.
    pub(super) fn ease_joints(&mut self, loads: &LoadScratch) {
        let (bodies, parameters) = (&self.physics.bodies, &self.physics.integration_parameters);
        let joints = &mut self.physics.impulse_joints;
        for joint_data in self.data.joints.values_mut() {
            let Some(joint) = joints.get(joint_data.handle) else { continue };
            let extra_passes = loads.extra_passes(joint.body1()).max(loads.extra_passes(joint.body2()));
            let passes = parameters.num_internal_pgs_iterations as u32 + extra_passes;
            // A blow wakes an island inside Rapier's step, so a sleeping joint must be ready for the blow's passes.
            if !is_awake(joint, bodies) && passes <= joint_data.easing.passes {
                continue;
            }
            joint_data.easing = joint_data.easing.next(gap(joint, bodies), passes, parameters);
            let softness = softness(joint_data.easing.share, parameters);
            // Any write makes Rapier lay out all of its joints again.
            if softness != joint.data.softness
                && let Some(joint) = joints.get_mut(joint_data.handle, false)
            {
                joint.data.softness = softness;
            }
        }
    }

    /// Runs after Rapier's step, before anything else moves a body.
    pub(crate) fn note_solved_gaps(&mut self) {
        let (bodies, joints) = (&self.physics.bodies, &self.physics.impulse_joints);
        for joint_data in self.data.joints.values_mut() {
            if let Some(joint) = joints.get(joint_data.handle).filter(|joint| is_awake(joint, bodies)) {
                joint_data.easing.solved_gap = gap(joint, bodies);
            }
        }
    }
}

impl Easing {
    /// The state for a substep that begins with `gap` and has `passes`.
    fn next(self, gap: f32, passes: u32, parameters: &IntegrationParameters) -> Self {
        let is_stiffened = passes > self.passes;
        let is_eased = self.share < 1.0 || is_stiffened || gap > self.solved_gap + LEAST_GAP;
        let mut share = 1.0;
        if is_eased && gap > LEAST_GAP {
            let iterations = parameters.num_solver_iterations as f32;
            // What the last substep was asked to close, and did not, is what the joint's load takes.
            let (rate, growth) = (self.share * iterations, self.solved_gap - self.gap);
            // The pull falls at least as fast as the gap does, or it would give back more work than opened the gap.
            let load = rate * self.gap + growth * if growth > 0.0 { RECOIL * iterations } else { rate.max(1.0) };
            // More passes bear the same load with less.
            let load = load.max(0.0) * (self.passes as f32 / passes as f32).min(1.0);
            let closing = parameters.dt / (CLOSING_SECONDS + parameters.dt);
            // To pull harder during a blow would add to its rebound, so the pull rises only while the gap is steady.
            let rise = (closing - growth.abs() / gap).max(0.0);
            share = ((load / gap + rise).max(closing) / iterations).min(1.0);
        }
        Self { gap, solved_gap: gap, share, passes }
    }
}

fn is_awake(joint: &ImpulseJoint, bodies: &RigidBodySet) -> bool {
    [joint.body1(), joint.body2()].into_iter().any(|body| bodies[body].is_dynamic() && !bodies[body].is_sleeping())
}

/// The softness with which a joint closes this `share` of its gap in an iteration. Only the damping is raised, so the
/// joint yields no more to a force.
fn softness(share: f32, parameters: &IntegrationParameters) -> SpringCoefficients<f32> {
    let rigid = SpringCoefficients::<f32>::joint_defaults();
    let phase = rigid.angular_frequency() * parameters.dt / parameters.num_solver_iterations as f32;
    SpringCoefficients { damping_ratio: rigid.damping_ratio.max(phase * (1.0 / share - 1.0) / 2.0), ..rigid }
}

/// How far a joint is from holding, in metres. A turn counts by how far it moves the bodies' mass.
fn gap(joint: &ImpulseJoint, bodies: &RigidBodySet) -> f32 {
    let (data, ends) = (&joint.data, [&bodies[joint.body1()], &bodies[joint.body2()]]);
    let error = (*ends[0].position() * data.local_frame1).inv_mul(&(*ends[1].position() * data.local_frame2));
    let among = |axes: JointAxesMask, first: usize| {
        Vector::from_array([0, 1, 2].map(|axis| f32::from(axes.bits() >> (first + axis) & 1)))
    };
    let is_rope = data.coupled_axes.contains(JointAxesMask::LIN_X);
    let travel = if is_rope { Vector::X * error.translation.length() } else { error.translation };
    let overrun = [0, 1, 2].map(|i| (travel[i] - data.limits[i].max).max(data.limits[i].min - travel[i]).max(0.0));
    let shift = error.translation * among(data.locked_axes, 0) + Vector::from(overrun) * among(data.limit_axes, 0);
    let gyration = (ends.into_iter().filter(|body| body.is_dynamic()))
        .map(|body| body.mass_properties().local_mprops.principal_inertia().max_element() / body.mass())
        .fold(0.0, f32::max);
    let turn = 2.0 * error.rotation.xyz() * among(data.locked_axes, 3);
    (shift.length_squared() + turn.length_squared() * gyration).sqrt()
}
