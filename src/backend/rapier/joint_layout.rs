//! Each type of joint as Rapier's generic one: its frames, and what it locks, limits and drives.

use std::f64::consts::{PI, TAU};

use rapier3d::prelude::{GenericJoint, JointAxesMask, JointAxis, MotorModel, RopeJoint, SpringJoint};

use super::workarounds::{HALF_WINDOW, MASS_UNIT, gimbal_joint, in_mass_units, square_joint, twist_joint};
use crate::base::{Pose, Quat, Vec3};
use crate::collision::{narrow_pose, narrow_rotation};
use crate::scene::{Joint, JointLimits, JointType, Motor};

/// The gains of a motor that gives none, as accelerations: it holds a speed to about 1 mm/s against gravity.
const SPEED_DAMPING: f64 = 1e4;
/// And it holds a position to about 1 mm, critically damped.
const POSITION_GAINS: (f64, f64) = (1e4, 200.0);

const SLIDES: [JointAxis; 3] = [JointAxis::LinX, JointAxis::LinY, JointAxis::LinZ];
const TURNS: [JointAxis; 3] = [JointAxis::AngX, JointAxis::AngY, JointAxis::AngZ];

pub(super) struct JointLayout {
    pub main: GenericJoint,
    /// Joints that each hold one limit, which needs a frame of its own.
    pub extras: Vec<GenericJoint>,
    pub motorised: bool,
}

impl JointLayout {
    /// `origins` are those of Rapier's two bodies, each in its entity's frame.
    pub fn of(joint: &Joint, origins: [Vec3; 2]) -> Self {
        let mut layout = Self { main: without_limits(joint), extras: Vec::new(), motorised: false };
        let frame_b = joint.rest_rotation.unwrap_or_default().inverse().after(frame_at_rest(joint));
        let on_a = Pose { position: joint.anchor_a - origins[0], rotation: frame_on_a(joint) };
        layout.main.set_local_frame1(narrow_pose(on_a));
        layout.main.set_local_frame2(narrow_pose(Pose { position: joint.anchor_b - origins[1], rotation: frame_b }));
        layout.main.set_contacts_enabled(joint.contacts_enabled);
        match joint.joint_type {
            JointType::Revolute => {
                let half_span = joint.limits.map(|limits| half_span(limits).min(HALF_WINDOW));
                layout.set_turn(TURNS[0], half_span, joint.motor, middle_angle(joint));
            }
            JointType::Prismatic => layout.set_slide(SLIDES[0], joint.limits, joint.motor),
            JointType::Cone => {
                // Rapier bounds the angle between the two frames' x by the limits of the first coupled axis.
                layout.main.coupled_axes = JointAxesMask::ANG_Y | JointAxesMask::ANG_Z;
                layout.main.set_limits(TURNS[1], [-1.0, joint.swing_angle.unwrap_or(PI) as f32]);
                let twist = joint.twist.filter(is_narrower_than_a_turn);
                layout.extras.extend(twist.map(|twist| twist_joint(&mut layout.main, half_span(twist))));
            }
            JointType::Generic => layout.free_axes(joint, on_a.rotation, frame_b),
            JointType::Fixed | JointType::Spherical | JointType::Spring | JointType::Rope => {}
        }
        Self { main: in_mass_units(layout.main), ..layout }
    }

    fn free_axes(&mut self, joint: &Joint, frame_a: Quat, frame_b: Quat) {
        let axes = joint.axes.clone().unwrap_or_default().to_array();
        let turns = Vec::from_iter([1, 2, 0].into_iter().filter_map(|about| {
            axes[3 + about].map(|axis| (about, axis.limits.filter(is_narrower_than_a_turn), axis.motor))
        }));
        let turns_one_way = turns.len() == 1;
        if let [outer, inner] = turns[..] {
            self.set_gimbal([outer, inner]);
        }
        for (index, axis) in axes.into_iter().enumerate().filter_map(|(index, axis)| Some((index, axis?))) {
            self.main.locked_axes.remove(JointAxesMask::from_bits_truncate(1 << index));
            let Some(about) = index.checked_sub(3) else {
                self.set_slide(SLIDES[index], axis.limits, axis.motor);
                continue;
            };
            if turns.len() == 2 {
                continue;
            }
            let limits = axis.limits.filter(is_narrower_than_a_turn);
            let (half_span, middle) = (limits.map(half_span), limits.map_or(0.0, middle_of));
            let to_middle = Quat::from_turn(Vec3::AXES[about] * middle);
            // As for a hinge, a range must be centred on 0. A turned frame would upset the other turns, if there are any.
            if turns_one_way || middle == 0.0 {
                if middle != 0.0 {
                    self.main.local_frame2.rotation = narrow_rotation(frame_b.after(to_middle.inverse()));
                }
                self.set_turn(TURNS[about], half_span, axis.motor, middle);
            } else {
                let GenericJoint { local_frame1, local_frame2, contacts_enabled, .. } = self.main;
                let mut extra =
                    GenericJoint { local_frame1, local_frame2, contacts_enabled, ..GenericJoint::default() };
                extra.local_frame1.rotation = narrow_rotation(frame_a.after(to_middle));
                extra.set_limits(TURNS[about], either_way(half_span.unwrap_or(PI)));
                self.extras.push(extra);
                self.set_turn(TURNS[about], None, axis.motor, 0.0);
            }
        }
    }

    /// Makes two hinges in a row of the outer and the inner turn, each given by its axis.
    fn set_gimbal(&mut self, turns: [(usize, Option<JointLimits>, Option<Motor>); 2]) {
        let middles = turns.map(|(_, limits, _)| limits.map_or(0.0, middle_of));
        self.main.locked_axes.remove(JointAxesMask::ANG_AXES);
        self.extras.push(square_joint(&self.main, turns.map(|(about, ..)| about), middles));
        let mut inner = Self { main: gimbal_joint(&self.main), extras: Vec::new(), motorised: false };
        for (index, layout) in [&mut *self, &mut inner].into_iter().enumerate() {
            let (about, limits, motor) = turns[index];
            layout.set_turn(TURNS[about], limits.map(half_span), motor, middles[index]);
        }
        self.motorised |= inner.motorised;
        if !(inner.main.limit_axes | inner.main.motor_axes).is_empty() {
            self.extras.push(in_mass_units(inner.main));
        }
    }

    fn set_slide(&mut self, axis: JointAxis, limits: Option<JointLimits>, motor: Option<Motor>) {
        if let Some(JointLimits { min, max }) = limits {
            self.main.set_limits(axis, [min as f32, max as f32]);
        }
        motor.into_iter().for_each(|motor| self.set_motor(axis, motor, |target| target));
    }

    /// The frames are such that the angle `middle` reads as 0.
    fn set_turn(&mut self, axis: JointAxis, half_span: Option<f64>, motor: Option<Motor>, middle: f64) {
        if let Some(half_span) = half_span {
            self.main.set_limits(axis, either_way(half_span));
        }
        motor.into_iter().for_each(|motor| self.set_motor(axis, motor, |target| libm::remainder(target - middle, TAU)));
    }

    fn set_motor(&mut self, axis: JointAxis, motor: Motor, as_read: impl Fn(f64) -> f64) {
        let Some((stiffness, damping, model)) = gains(motor) else { return };
        let (target, speed) = (as_read(motor.target_position.unwrap_or(0.0)), motor.target_velocity.unwrap_or(0.0));
        self.main.set_motor(axis, target as f32, speed as f32, stiffness as f32, damping as f32);
        self.main.set_motor_model(axis, model);
        self.main.set_motor_max_force(axis, motor.max_force.map_or(f32::MAX, |force| force as f32));
        self.motorised = true;
    }
}

fn half_span(limits: JointLimits) -> f64 {
    (limits.max - limits.min) / 2.0
}

fn middle_of(limits: JointLimits) -> f64 {
    (limits.min + limits.max) / 2.0
}

fn either_way(half_span: f64) -> [f32; 2] {
    [-half_span as f32, half_span as f32]
}

fn is_narrower_than_a_turn(limits: &JointLimits) -> bool {
    half_span(*limits) < PI - 1e-3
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

fn without_limits(joint: &Joint) -> GenericJoint {
    let (stiffness, damping) = (joint.stiffness.unwrap_or(0.0), joint.damping.unwrap_or(0.0));
    match joint.joint_type {
        JointType::Fixed | JointType::Generic => GenericJoint::new(JointAxesMask::LOCKED_FIXED_AXES),
        JointType::Revolute => GenericJoint::new(JointAxesMask::LOCKED_REVOLUTE_AXES),
        JointType::Prismatic => GenericJoint::new(JointAxesMask::LOCKED_PRISMATIC_AXES),
        JointType::Spherical | JointType::Cone => GenericJoint::new(JointAxesMask::LOCKED_SPHERICAL_AXES),
        JointType::Rope => RopeJoint::new(joint.max_distance.unwrap_or(0.0) as f32).into(),
        JointType::Spring if exerts_force(stiffness, damping) => {
            SpringJoint::new(joint.rest_length.unwrap_or(0.0) as f32, stiffness as f32, damping as f32).into()
        }
        JointType::Spring => GenericJoint::new(JointAxesMask::empty()),
    }
}

/// The middle of a hinge's range or of a cone's twist, or 0 for any other joint.
fn middle_angle(joint: &Joint) -> f64 {
    joint.limits.filter(|_| joint.joint_type == JointType::Revolute).or(joint.twist).map_or(0.0, middle_of)
}

/// The joint's axes in A's frame.
fn frame_at_rest(joint: &Joint) -> Quat {
    if joint.joint_type == JointType::Generic { joint.frame.unwrap_or_default() } else { frame_along(joint.axis) }
}

/// Rapier 0.36 takes the platform's sine of a hinge's middle angle (joint_constraint_helper.rs), whose bits differ
/// between targets. So A's frame is turned to make that angle 0.
pub(super) fn frame_on_a(joint: &Joint) -> Quat {
    // A whole turn flips the quaternion's sign, which tells the two ends of a full turn apart. Dropping whole turns
    // puts the rest rotation inside the range. One from 0 to a rounded 2π must still start at 0, hence the margin.
    let middle = middle_angle(joint);
    let turn = if middle.abs() < PI + 0.01 { middle } else { libm::remainder(middle, 2.0 * PI) };
    frame_at_rest(joint).after(Quat::from_turn(Vec3::new(turn, 0.0, 0.0)))
}

/// A rotation that takes X to `axis`.
fn frame_along(axis: Vec3) -> Quat {
    let axis = axis.direction().unwrap_or(Vec3::new(1.0, 0.0, 0.0));
    // Half a turn about Y first where the axis points backwards, since the shortest arc there is ill-conditioned.
    let (from, first) = if axis.x < 0.0 { (-1.0, Quat::new(0.0, 1.0, 0.0, 0.0)) } else { (1.0, Quat::IDENTITY) };
    Quat::new(0.0, -from * axis.z, from * axis.y, 1.0 + from * axis.x).normalised().after(first)
}
