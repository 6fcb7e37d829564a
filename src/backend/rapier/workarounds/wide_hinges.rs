//! Hinges whose limits or motor reach far round the circle, or whose motor can run into a limit.
//!
//! Rapier 0.36.1 knows a hinge's angle only within half a turn of its frame (joint_constraint_helper.rs). A limit acts
//! once it has been passed, so a hinge jumps a narrow gap between its two limits, and a motor takes the shorter way to
//! its target even if a limit bars that way. So we follow the whole angle, and show Rapier a window of the range that
//! moves along with it. A motor that presses on a limit would pass it again each time that it had been pushed back, and
//! so chatter by degrees. So in each substep it may run only as far as the limit.

use std::f64::consts::{PI, TAU};

use rapier3d::prelude::{ImpulseJointHandle, JointAxis};

use crate::backend::rapier::data::WideHinge;
use crate::backend::rapier::world::RapierWorld;
use crate::base::{Quat, Vec3};
use crate::collision::{narrow_rotation, widen_pose};
use crate::scene::{Joint, JointType};

/// Half the widest range that Rapier is given, in radians. That leaves a quarter turn in which to catch the hinge.
pub(crate) const HALF_WINDOW: f64 = 0.75 * PI;
/// How far ahead of its hinge a motor's target is put at most, in radians.
const LEAD: f64 = 3.0;
/// How far past a limit a hinge may be found and still count as pressing on that limit, in radians.
const OVERSHOOT: f64 = 0.15;
/// How far past a limit a motor aims, so that the hinge rests on it, in radians.
const PRESS: f64 = 1e-3;

/// What to keep about `joint`, if it is such a hinge. `frame` is its frame on body A at the middle of its range.
pub(crate) fn wide_hinge(handle: ImpulseJointHandle, joint: &Joint, frame: Quat) -> Option<WideHinge> {
    let limits = joint.limits.filter(|_| joint.joint_type == JointType::Revolute)?;
    let half_span = (limits.max - limits.min) / 2.0;
    let servo = joint.motor.filter(|motor| motor.target_position.is_some() || motor.stiffness.is_some());
    let target = servo.map(|motor| motor.target_position.unwrap_or(0.0) - (limits.min + half_span));
    let is_wide = half_span > HALF_WINDOW || target.is_some_and(|target| target.abs() + half_span > LEAD);
    let motor_target = target.unwrap_or(0.0);
    let motor_speed = joint.motor.and_then(|motor| motor.target_velocity).unwrap_or(0.0);
    let hinge = WideHinge { handle, frame: frame.to_array(), half_span, motor_target, motor_speed, angle: None };
    (is_wide || motor_speed != 0.0).then_some(hinge)
}

impl RapierWorld {
    /// Moves each wide hinge's window and motor target along with it.
    pub(crate) fn steer_wide_hinges(&mut self) {
        let (bodies, joints) = (&self.physics.bodies, &mut self.physics.impulse_joints);
        let dt = f64::from(self.physics.integration_parameters.dt);
        for hinge in self.data.wide_hinges.values_mut() {
            let Some(joint) = joints.get(hinge.handle) else { continue };
            let frame = Quat::from(hinge.frame);
            let on_a = widen_pose(bodies[joint.body1()].position()).rotation.after(frame);
            let on_b = widen_pose(&(*bodies[joint.body2()].position() * joint.data.local_frame2)).rotation;
            let angle = whole_angle(hinge, on_a.inverse().after(on_b));
            hinge.angle = Some(angle);

            let play = (hinge.half_span - HALF_WINDOW).max(0.0);
            let centre = angle.clamp(-play, play);
            let rotation = frame.after(Quat::from_turn(Vec3::new(centre, 0.0, 0.0)));
            let target = angle + (hinge.motor_target - angle).clamp(-LEAD, LEAD) - centre;
            let mut steered = joint.data;
            steered.local_frame1.rotation = narrow_rotation(rotation);
            let motor = &mut steered.motors[JointAxis::AngX as usize];
            if motor.stiffness > 0.0 {
                motor.target_pos = target as f32;
            }
            if hinge.motor_speed != 0.0 {
                let room = (hinge.half_span + PRESS - angle * hinge.motor_speed.signum()).max(0.0);
                motor.target_vel = hinge.motor_speed.abs().min(room / dt).copysign(hinge.motor_speed) as f32;
            }
            // Any write makes Rapier lay out all of its joints again.
            if steered != joint.data
                && let Some(joint) = joints.get_mut(hinge.handle, false)
            {
                joint.data = steered;
            }
        }
    }
}

/// The hinge's angle, given the rotation from its frame on body A to that on body B.
fn whole_angle(hinge: &WideHinge, turn: Quat) -> f64 {
    // A quaternion repeats only after two turns, so the scene alone says at which end of a full turn a hinge rests.
    let signed = 2.0 * libm::atan2(turn.x, turn.w);
    let (angle, slack) = match hinge.angle {
        Some(last) => (last + libm::remainder(signed - last, TAU), PI - HALF_WINDOW),
        None => (signed, OVERSHOOT),
    };
    if angle.abs() <= hinge.half_span + slack { angle } else { libm::remainder(signed, TAU) }
}
