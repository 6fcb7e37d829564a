//! The twist limit of a cone.
//!
//! Rapier 0.36.1 measures a twist rightly, but resists it about the first frame's x (`limit_angular` in
//! joint_constraint_helper.rs). The twist really changes with a turn about the line halfway between the two frames' x.
//! So a leaning limb gains energy from its limit, and past a right angle is pushed the wrong way. Here the limit has a
//! joint of its own, whose frames are aimed along that line before each step, from the bodies' poses alone.

use rapier3d::prelude::{GenericJoint, JointAxesMask, JointAxis, RigidBody};

use super::in_scalar_order;
use crate::backend::rapier::world::RapierWorld;
use crate::base::{Quat, Vec3};
use crate::collision::{narrow_rotation, widen_pose};

/// Marks such a joint in its user data, above the bits of the key.
const TWIST_MARK: u128 = 1 << 64;
/// A body can turn about an axis if this much of the axis' squared length is clear of its locks, which is about 2°.
const LEAST_FREEDOM: f64 = 1e-3;

/// The joint that holds the twist of `cone` within `half_span`. The cone keeps that number, in a limit that is off.
pub(crate) fn twist_joint(cone: &mut GenericJoint, half_span: f64) -> GenericJoint {
    cone.limits[JointAxis::AngX as usize].max = half_span as f32;
    let GenericJoint { local_frame1, local_frame2, contacts_enabled, .. } = *cone;
    GenericJoint { local_frame1, local_frame2, contacts_enabled, user_data: TWIST_MARK, ..GenericJoint::default() }
}

impl RapierWorld {
    /// Runs after the cones have been eased, because their twist joints must pull as gently.
    pub(crate) fn aim_twist_joints(&mut self) {
        let (bodies, joints) = (&self.physics.bodies, &mut self.physics.impulse_joints);
        for (key, joint_data) in &self.data.joints {
            let Some(&handle) = joint_data.extras.first() else { continue };
            let Some(twist) = joints.get(handle).filter(|joint| joint.data.user_data & TWIST_MARK != 0) else {
                continue;
            };
            let Some(cone) = joints.get(joint_data.handle) else { continue };
            let pair = [cone.body1(), cone.body2()].map(|body| &bodies[body]);
            let aimed = aimed(twist.data, &cone.data, pair, self.data.locked_joints.contains(key));
            // Any write makes Rapier lay out all of its joints again.
            if aimed != twist.data
                && let Some(joint) = joints.get_mut(handle, false)
            {
                joint.data = aimed;
            }
        }
    }
}

/// `is_locked` says that the cone's anchors may repeat a lock of its bodies.
fn aimed(mut twist: GenericJoint, cone: &GenericJoint, pair: [&RigidBody; 2], is_locked: bool) -> GenericJoint {
    let [a, b] = pair.map(|body| widen_pose(body.position()).rotation.normalised());
    let [on_a, on_b] = [cone.local_frame1, cone.local_frame2].map(|frame| widen_pose(&frame).rotation);
    let turn = a.after(on_a).inverse().after(b.after(on_b));
    let half_angle = libm::atan2(turn.x * 1.0_f64.copysign(turn.w), turn.w.abs());
    let swing = turn.after(about_x(-2.0 * half_angle));
    // A turn about the halfway line changes the twist by its own angle over this, the cosine of half the swing.
    let scale = swing.w.abs();
    let halfway = on_a.after(Quat::new(0.0, swing.y, swing.z, swing.w + 1.0_f64.copysign(swing.w)).normalised());
    let frame = a.after(halfway);
    twist.local_frame1.rotation = narrow_rotation(halfway.normalised());
    twist.local_frame2.rotation =
        narrow_rotation(b.inverse().after(frame).after(about_x(2.0 * half_angle * scale)).normalised());
    let limit = &mut twist.limits[JointAxis::AngX as usize];
    limit.max = cone.limits[JointAxis::AngX as usize].max * scale as f32;
    limit.min = -limit.max;

    twist.limit_axes.set(JointAxesMask::ANG_X, can_turn(pair, frame.rotate(Vec3::AXES[0])));
    share_anchors(twist, cone, if is_locked { JointAxesMask::empty() } else { JointAxesMask::LIN_AXES })
}

/// Whether the locks of either body leave it a turn about `axis`. Rapier would divide by rounding error otherwise.
pub(super) fn can_turn(pair: [&RigidBody; 2], axis: Vec3) -> bool {
    pair.into_iter().any(|body| {
        let free = axis.scaled(body.is_rotation_locked().map(|lock| f64::from(!lock)).into());
        body.is_dynamic() && free.dot(free) > LEAST_FREEDOM
    })
}

/// Has `helper` lock `slides` as `main` does. Its limit would otherwise feel a body's inertia about its centre, and
/// give way on a long arm.
pub(super) fn share_anchors(mut helper: GenericJoint, main: &GenericJoint, slides: JointAxesMask) -> GenericJoint {
    helper.locked_axes = slides;
    helper.limit_axes &= JointAxesMask::ANG_AXES;
    helper.coupled_axes &= JointAxesMask::ANG_AXES;
    helper.softness = main.softness;
    in_scalar_order(helper)
}

fn about_x(angle: f64) -> Quat {
    Quat::from_turn(Vec3::new(angle, 0.0, 0.0))
}
