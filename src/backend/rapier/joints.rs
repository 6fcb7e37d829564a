//! Joints, lowered onto Rapier's impulse joints.

use std::f64::consts::PI;

use rapier3d::prelude::{GenericJoint, JointAxesMask, JointAxis, MotorModel, RigidBodyHandle, RopeJoint, SpringJoint};

use super::data::JointData;
use super::workarounds::{HALF_WINDOW, MASS_UNIT, in_mass_units, wide_hinge};
use super::world::RapierWorld;
use crate::base::{Pose, Quat, Vec3};
use crate::collision::narrow_pose;
use crate::scene::{Joint, JointType, Motor};

/// The gains of a motor that gives none, as accelerations: it holds a speed to about 1 mm/s against gravity.
const SPEED_DAMPING: f64 = 1e4;
/// And it holds a position to about 1 mm, critically damped.
const POSITION_GAINS: (f64, f64) = (1e4, 200.0);

impl RapierWorld {
    pub(crate) fn insert_joint(&mut self, key: u64, bodies: [u64; 2], joint: &Joint) {
        let [a, b] = bodies.map(|body| self.handle(body));
        let lowered = GenericJoint { user_data: key.into(), ..lower(joint) };
        let handle = self.physics.impulse_joints.insert(a, b, lowered, true);
        let motorised = joint.motor.and_then(gains).is_some();
        let axes = [lowered.locked_axes, lowered.limit_axes, lowered.motor_axes];
        let joint_data = JointData { handle, bodies, motorised, contacts_disabled: !joint.contacts_enabled, axes };
        self.count_joint(key, &joint_data, 1);
        self.data.joints.insert(key, joint_data);
        self.data.wide_hinges.extend(wide_hinge(handle, joint, frame_on_a(joint)).map(|hinge| (key, hinge)));
        self.data.locked_joints.insert(key);
    }

    /// Has the next substep look afresh at the joints of a body that was changed or teleported.
    pub(crate) fn review_joints(&mut self, body: RigidBodyHandle) {
        for (.., joint) in self.physics.impulse_joints.attached_joints(body) {
            let key = joint.data.user_data as u64;
            self.data.locked_joints.insert(key);
            if let Some(hinge) = self.data.wide_hinges.get_mut(&key) {
                hinge.angle = None;
            }
        }
    }

    pub(crate) fn delete_joint(&mut self, key: u64) {
        if let Some(joint_data) = self.data.joints.remove(&key) {
            self.physics.impulse_joints.remove(joint_data.handle, true);
            self.data.wide_hinges.remove(&key);
            self.data.locked_joints.remove(&key);
            self.count_joint(key, &joint_data, -1);
        }
    }

    /// Tells both bodies that the joint came (1) or went (-1).
    fn count_joint(&mut self, key: u64, joint: &JointData, change: i32) {
        let [a, b] = joint.bodies;
        let entry = [a.min(b), a.max(b), key];
        if joint.contacts_disabled && change > 0 {
            self.data.contacts_disabled.insert(entry);
        } else {
            self.data.contacts_disabled.remove(&entry);
        }
        for handle in joint.bodies.map(|body| self.handle(body)) {
            if !self.physics.bodies[handle].is_dynamic() {
                continue;
            }
            let body_data = self.data.body_mut(handle);
            body_data.motors = body_data.motors.wrapping_add_signed(change * i32::from(joint.motorised));
            self.refresh_flags(handle);
            self.forget_contacts(handle);
        }
    }
}

/// A motor's stiffness, damping and model, or `None` if it is off. Rapier would take gains of 0 as rigid.
fn gains(motor: Motor) -> Option<(f64, f64, MotorModel)> {
    let (stiffness, damping, model) = match motor {
        Motor { max_force: Some(0.0), .. } => return None,
        Motor { stiffness: None, damping: None, target_position: Some(_), .. } => {
            (POSITION_GAINS.0, POSITION_GAINS.1, MotorModel::AccelerationBased)
        }
        Motor { stiffness: None, damping: None, target_velocity: Some(_), .. } => {
            (0.0, SPEED_DAMPING, MotorModel::AccelerationBased)
        }
        _ => (motor.stiffness.unwrap_or(0.0), motor.damping.unwrap_or(0.0), MotorModel::ForceBased),
    };
    exerts_force(stiffness, damping).then_some((stiffness, damping, model))
}

/// Whether the gains are large enough to be told from 0 after the solver has multiplied them by its step.
fn exerts_force(stiffness: f64, damping: f64) -> bool {
    stiffness.max(damping) / MASS_UNIT > 1e-9
}

fn lower(joint: &Joint) -> GenericJoint {
    let (stiffness, damping) = (joint.stiffness.unwrap_or(0.0), joint.damping.unwrap_or(0.0));
    let mut lowered = match joint.joint_type {
        JointType::Fixed => GenericJoint::new(JointAxesMask::LOCKED_FIXED_AXES),
        JointType::Revolute => GenericJoint::new(JointAxesMask::LOCKED_REVOLUTE_AXES),
        JointType::Prismatic => GenericJoint::new(JointAxesMask::LOCKED_PRISMATIC_AXES),
        JointType::Spherical => GenericJoint::new(JointAxesMask::LOCKED_SPHERICAL_AXES),
        JointType::Rope => RopeJoint::new(joint.max_distance.unwrap_or(0.0) as f32).into(),
        JointType::Spring if exerts_force(stiffness, damping) => {
            SpringJoint::new(joint.rest_length.unwrap_or(0.0) as f32, stiffness as f32, damping as f32).into()
        }
        JointType::Spring => GenericJoint::new(JointAxesMask::empty()),
    };
    let turns = joint.joint_type == JointType::Revolute;
    let free_axis = if turns { JointAxis::AngX } else { JointAxis::LinX };
    if let Some(limits) = joint.limits {
        let half_span = ((limits.max - limits.min) / 2.0).min(HALF_WINDOW);
        let range = if turns { [-half_span, half_span] } else { [limits.min, limits.max] };
        lowered.set_limits(free_axis, range.map(|limit| limit as f32));
    }
    if let Some(motor) = joint.motor
        && let Some((stiffness, damping, model)) = gains(motor)
    {
        let target = motor.target_position.unwrap_or(0.0) - middle_angle(joint);
        let target = if turns { libm::remainder(target, 2.0 * PI) } else { target };
        let speed = motor.target_velocity.unwrap_or(0.0);
        lowered.set_motor(free_axis, target as f32, speed as f32, stiffness as f32, damping as f32);
        lowered.set_motor_model(free_axis, model);
        lowered.set_motor_max_force(free_axis, motor.max_force.map_or(f32::MAX, |force| force as f32));
    }
    let frame_b = joint.rest_rotation.unwrap_or_default().inverse().after(frame_along(joint.axis));
    lowered.set_local_frame1(narrow_pose(Pose { position: joint.anchor_a, rotation: frame_on_a(joint) }));
    lowered.set_local_frame2(narrow_pose(Pose { position: joint.anchor_b, rotation: frame_b }));
    lowered.set_contacts_enabled(joint.contacts_enabled);
    in_mass_units(lowered)
}

/// The middle of a hinge's range, or 0 for any other joint.
fn middle_angle(joint: &Joint) -> f64 {
    let limits = joint.limits.filter(|_| joint.joint_type == JointType::Revolute);
    limits.map_or(0.0, |limits| (limits.min + limits.max) / 2.0)
}

/// Rapier 0.36 takes the platform's sine of a hinge's middle angle (joint_constraint_helper.rs), whose bits differ
/// between targets. So A's frame is turned to make that angle 0.
fn frame_on_a(joint: &Joint) -> Quat {
    // A whole turn flips the quaternion's sign, which tells the two ends of a full turn apart. Dropping whole turns
    // puts the rest rotation inside the range. One from 0 to a rounded 2π must still start at 0, hence the margin.
    let middle = middle_angle(joint);
    let turn = if middle.abs() < PI + 0.01 { middle } else { libm::remainder(middle, 2.0 * PI) };
    frame_along(joint.axis).after(Quat::from_turn(Vec3::new(turn, 0.0, 0.0)))
}

/// A rotation that takes X to `axis`.
fn frame_along(axis: Vec3) -> Quat {
    let axis = axis.direction().unwrap_or(Vec3::new(1.0, 0.0, 0.0));
    // Half a turn about Y first where the axis points backwards, since the shortest arc there is ill-conditioned.
    let (from, first) = if axis.x < 0.0 { (-1.0, Quat::new(0.0, 1.0, 0.0, 0.0)) } else { (1.0, Quat::IDENTITY) };
    Quat::new(0.0, -from * axis.z, from * axis.y, 1.0 + from * axis.x).normalised().after(first)
}
