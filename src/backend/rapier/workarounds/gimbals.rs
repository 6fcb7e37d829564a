//! Generic joints with two free turns, such as a steered wheel.
//!
//! Rapier 0.36.1 locks the third turn by one component of a quaternion, and bounds and drives the others about the
//! first frame's axes (joint_constraint_helper.rs). So a wheel that spins takes its steering round with it. Here the
//! two turns are two hinges in a row: the *outer* axis is fixed in body A, and the *inner* one in body B. The main
//! joint has the outer turn, a second keeps the axes square, and a third has the inner turn if that is bounded or
//! driven. Before each step, the frames of each turn are aimed so that they do not show the other.

use std::f32::consts::FRAC_PI_2;

use rapier3d::prelude::{GenericJoint, ImpulseJointHandle, JointAxesMask, JointAxis};

use super::cone_twist::{can_turn, share_anchors};
use crate::backend::rapier::world::RapierWorld;
use crate::base::{Quat, Vec3};
use crate::collision::{narrow_rotation, widen_pose};

/// Marks these joints in their user data. The two bits above it in the second joint are the inner axis.
const GIMBAL_MARK: u128 = 1 << 65;
const INNER_SHIFT: u32 = 66;
/// How far from square the axes are held from both sides, in radians.
const GRIP: f32 = 0.5;

/// A joint between the frames of `main` that holds nothing yet.
pub(crate) fn gimbal_joint(main: &GenericJoint) -> GenericJoint {
    let GenericJoint { local_frame1, local_frame2, contacts_enabled, .. } = *main;
    GenericJoint { local_frame1, local_frame2, contacts_enabled, user_data: GIMBAL_MARK, ..GenericJoint::default() }
}

/// The joint that keeps the outer and the inner axis square. It keeps their ranges' `middles` in a limit that is off.
pub(crate) fn square_joint(main: &GenericJoint, [outer, inner]: [usize; 2], middles: [f64; 2]) -> GenericJoint {
    let mut square = gimbal_joint(main);
    square.user_data |= (inner as u128) << INNER_SHIFT;
    square.local_frame2.rotation = narrow_rotation(widen_pose(&main.local_frame2).rotation.after(onto(outer, inner)));
    // Rapier bounds the angle between the two frames' uncoupled axes. A range that is inside out acts both ways.
    square.coupled_axes = JointAxesMask::ANG_AXES - turn_mask(outer);
    square.set_limits(JointAxis::AngX, [FRAC_PI_2 + GRIP, FRAC_PI_2 - GRIP]);
    let store = &mut square.limits[JointAxis::AngY as usize];
    [store.min, store.max] = middles.map(|middle| libm::remainder(middle, std::f64::consts::TAU) as f32);
    square
}

impl RapierWorld {
    /// Runs after the main joints have been eased, because the others must pull as gently.
    pub(crate) fn aim_gimbals(&mut self) {
        let (bodies, joints) = (&self.physics.bodies, &mut self.physics.impulse_joints);
        let parameters = &self.physics.integration_parameters;
        for (key, joint_data) in &self.data.joints {
            let Some(square) = joint_data.extras.first().and_then(|&handle| joints.get(handle)) else { continue };
            let Some(main) = joints.get(joint_data.handle).filter(|_| square.data.user_data & GIMBAL_MARK != 0) else {
                continue;
            };
            let pair = [main.body1(), main.body2()].map(|body| &bodies[body]);
            let (mut main, mut square, is_locked) = (main.data, square.data, self.data.locked_joints.contains(key));
            let outer = (square.coupled_axes.bits() >> 3).trailing_ones() as usize;
            let inner = (square.user_data >> INNER_SHIFT) as usize;
            let middles = square.limits[JointAxis::AngY as usize];
            let [a, b] = pair.map(|body| widen_pose(body.position()).rotation.normalised());
            let on_a = widen_pose(&square.local_frame1).rotation;
            let on_b = widen_pose(&square.local_frame2).rotation.after(onto(outer, inner).inverse());
            let turn = a.after(on_a).inverse().after(b.after(on_b));
            let steered = on_a.after(about(outer, angle_about(outer, inner, turn)));
            let unspun = on_b.after(about(inner, angle_about(inner, outer, turn.inverse())));
            let in_room = |axis: usize| a.after(steered).rotate(Vec3::AXES[axis]);

            main.local_frame2.rotation = narrow_rotation(unspun.after(about(outer, -f64::from(middles.min))));
            let slides = if is_locked { JointAxesMask::empty() } else { main.locked_axes };
            square.limit_axes.set(JointAxesMask::ANG_X, can_turn(pair, in_room(3 - outer - inner)));
            square = share_anchors(square, &main, slides);
            // Both ends of its range push, so each must push half as hard.
            let phase = main.softness.angular_frequency() * parameters.dt / parameters.num_solver_iterations as f32;
            square.softness.damping_ratio = 2.0 * main.softness.damping_ratio + phase / 2.0;

            let spin = joint_data.extras.get(1).and_then(|&handle| joints.get(handle)).map(|spin| {
                let (mut spin, is_free) = (spin.data, can_turn(pair, in_room(inner)));
                spin.local_frame1.rotation = narrow_rotation(steered.after(about(inner, middles.max.into())));
                let (limit, motor) = (spin.limits[3 + inner], spin.motors[3 + inner]);
                spin.limit_axes.set(turn_mask(inner), is_free && limit.max < f32::MAX);
                spin.motor_axes.set(turn_mask(inner), is_free && motor.stiffness.max(motor.damping) > 0.0);
                // Its frame is turned, so it could not tell one slide from another.
                let is_pinned = slides.contains(JointAxesMask::LIN_AXES);
                share_anchors(spin, &main, if is_pinned { slides } else { JointAxesMask::empty() })
            });
            let write = |(handle, aimed): (ImpulseJointHandle, GenericJoint)| {
                // Any write makes Rapier lay out all of its joints again.
                if joints.get(handle).is_some_and(|joint| joint.data != aimed)
                    && let Some(joint) = joints.get_mut(handle, false)
                {
                    joint.data = aimed;
                }
            };
            joint_data.handles().zip([main, square].into_iter().chain(spin)).for_each(write);
        }
    }
}

fn turn_mask(axis: usize) -> JointAxesMask {
    JointAxesMask::from_bits_truncate(8 << axis)
}

fn about(axis: usize, angle: f64) -> Quat {
    Quat::from_turn(Vec3::AXES[axis] * angle)
}

/// The quarter turn that takes one axis to another.
fn onto(from: usize, to: usize) -> Quat {
    Quat::from_turn(Vec3::AXES[from].cross(Vec3::AXES[to]) * std::f64::consts::FRAC_PI_2)
}

/// How far `turn` takes the axis `hand` round `axis`.
fn angle_about(axis: usize, hand: usize, turn: Quat) -> f64 {
    let (from, to) = (Vec3::AXES[hand], turn.rotate(Vec3::AXES[hand]));
    libm::atan2(from.cross(to).dot(Vec3::AXES[axis]), from.dot(to))
}
