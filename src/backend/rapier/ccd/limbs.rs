//! Takes the rest of a jointed figure back with a limb that a sweep stopped, so that its joints do not open.

use std::collections::BTreeSet;

use rapier3d::math::{Pose as Isometry, Rotation};
use rapier3d::prelude::{JointAxesMask, RigidBodyHandle};

use super::paths::Rewind;
use crate::backend::rapier::world::RapierWorld;
use crate::base::Arrange;

/// A limb that would go back less than this, in metres, stays where it is and keeps its contacts.
const LEAST_TRAVEL: f32 = 1e-3;

impl RapierWorld {
    /// Adds a rewind for each dynamic body that is pinned to a stopped one, to the moment of the figure's first crash.
    pub(super) fn rewind_limbs(&self, rewinds: &mut Vec<Rewind>) {
        // A collision that the sweep resolves itself may come in every substep, and would hold the whole figure still.
        let is_crash = |rewind: &&Rewind| rewind.collision.is_none() && self.pinned_to(rewind.body).next().is_some();
        let mut crashes = Vec::from_iter(rewinds.iter().filter(is_crash).copied());
        if crashes.is_empty() {
            return;
        }
        crashes.arrange_by(|a, b| a.time.total_cmp(&b.time));
        let stopped = BTreeSet::from_iter(rewinds.iter().map(|rewind| rewind.body.into_raw_parts()));
        let mut seen = BTreeSet::new();
        for Rewind { body, time, .. } in crashes {
            let mut waiting = vec![body];
            while let Some(limb) = waiting.pop() {
                if !seen.insert(limb.into_raw_parts()) {
                    continue;
                }
                waiting.extend(self.pinned_to(limb));
                if !stopped.contains(&limb.into_raw_parts()) {
                    rewinds.extend(self.pose_at(limb, time).map(|pose| Rewind {
                        body: limb,
                        time,
                        pose,
                        collision: None,
                    }));
                }
            }
        }
    }

    /// The dynamic bodies whose joints to this one allow no slide.
    fn pinned_to(&self, body: RigidBodyHandle) -> impl Iterator<Item = RigidBodyHandle> {
        let joints = self.physics.impulse_joints.attached_joints(body);
        let pins = joints.filter(|(.., joint)| joint.data.locked_axes.contains(JointAxesMask::LIN_AXES));
        pins.map(move |(a, b, ..)| if a == body { b } else { a })
            .filter(|&other| self.physics.bodies[other].is_dynamic())
    }

    /// Where a body was at `time` of the last step, if that is far enough from where it is.
    fn pose_at(&self, handle: RigidBodyHandle, time: f32) -> Option<Isometry> {
        let (body, seconds) = (&self.physics.bodies[handle], (time - 1.0) * self.physics.integration_parameters.dt);
        let (travel, turn) = (body.linvel() * seconds, body.angvel() * seconds);
        let rotation = Rotation::from_vec4((turn / 2.0).extend(1.0)).normalize() * *body.rotation();
        let furthest = travel.length() + turn.length() * self.data.body(handle).reach;
        (furthest > LEAST_TRAVEL).then(|| Isometry::from_parts(body.translation() + travel, rotation))
    }
}
