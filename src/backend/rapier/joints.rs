//! The joints of a world, as they come and go.

use rapier3d::math::Vector;
use rapier3d::prelude::{GenericJoint, RigidBodyHandle};

use super::data::JointData;
use super::joint_layout::{JointLayout, frame_on_a};
use super::workarounds::{MASS_UNIT, in_scalar_order, wide_hinge};
use super::world::RapierWorld;
use crate::base::Vec3;
use crate::scene::Joint;

impl RapierWorld {
    pub(crate) fn insert_joint(&mut self, key: u64, bodies: [u64; 2], joint: &Joint) {
        let [a, b] = bodies.map(|body| self.handle(body));
        let origins = [a, b].map(|body| Vec3::from(self.data.body(body).origin));
        let JointLayout { mut main, extras, motorised } = JointLayout::of(joint, origins);
        let strengths = [joint.break_force, joint.break_torque];
        if strengths != [None; 2] {
            main = in_scalar_order(main);
            self.data
                .breakable
                .insert(key, strengths.map(|most| most.map_or(f32::INFINITY, |n| (n / MASS_UNIT) as f32)));
        }
        let mut insert = |lowered: GenericJoint| {
            let user_data = lowered.user_data | u128::from(key);
            self.physics.impulse_joints.insert(a, b, GenericJoint { user_data, ..lowered }, true)
        };
        let (handle, extras) = (insert(main), extras.into_iter().map(insert).collect());
        let axes = [main.locked_axes, main.limit_axes, main.motor_axes];
        let joint_data = JointData {
            handle,
            extras,
            bodies,
            motorised,
            contacts_disabled: !joint.contacts_enabled,
            axes,
            easing: Default::default(),
        };
        self.count_joint(key, &joint_data, 1);
        self.data.joints.insert(key, joint_data);
        self.data.wide_hinges.extend(wide_hinge(handle, joint, frame_on_a(joint)).map(|hinge| (key, hinge)));
        self.data.locked_joints.insert(key);
    }

    /// Moves the anchors of all joints on a body, in its frame.
    pub(super) fn shift_anchors(&mut self, body: RigidBodyHandle, by: Vector) {
        let joints = &mut self.physics.impulse_joints;
        let attached = Vec::from_iter(joints.attached_joints(body).map(|(a, _, handle, _)| (a == body, handle)));
        for (is_first, handle) in attached {
            if let Some(GenericJoint { local_frame1, local_frame2, .. }) =
                joints.get_mut(handle, true).map(|it| &mut it.data)
            {
                (if is_first { local_frame1 } else { local_frame2 }).translation += by;
            }
        }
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
            joint_data.handles().for_each(|handle| _ = self.physics.impulse_joints.remove(handle, true));
            self.data.breakable.remove(&key);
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
