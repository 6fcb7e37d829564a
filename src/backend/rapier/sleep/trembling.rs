//! Brings to rest a ragdoll that lies on the ground and only sways or trembles.
//!
//! Rapier 0.36.1 resists a turn only once it has passed its limit (`limit_angular` in joint_constraint_helper.rs). A limb
//! that rests on a limit so falls against it again and again, by a fraction of a degree, but too fast for sleep. And a
//! joint has no friction, so a free limb would sway for minutes. Such an island is first slowed, which lets each limb find
//! its place of rest, and then put to sleep.

use rapier3d::prelude::{JointAxesMask, RigidBodyHandle};

use crate::backend::rapier::world::RapierWorld;

/// How far such a body's surface strays at most: in metres, and as a share of the body's reach.
const MOST_STRAY: (f32, f32) = (0.15, 1.0);
/// A surface that is faster than this is under way, in metres a second.
const MOST_SPEED: f32 = 1.0;
/// How long every body of an island must have stayed within that before it is slowed, and before it sleeps, in seconds.
const SECONDS: (f32, f32) = (3.0, 6.0);
/// The damping that slows it, for each second.
const DAMPING: f32 = 3.0;

impl RapierWorld {
    /// Counts another `interval` for an island, and slows or stops it if it has stayed in place for long enough.
    pub(super) fn still_trembling(&mut self, members: impl Iterator<Item = RigidBodyHandle> + Clone, interval: f32) {
        let has_limit = |handle| {
            let mut joints = self.physics.impulse_joints.attached_joints(handle);
            joints.any(|(.., joint)| joint.data.limit_axes.intersects(JointAxesMask::ANG_AXES))
        };
        if self.data.joints.is_empty() || !members.clone().any(has_limit) {
            return;
        }
        let (mut stayed, mut is_fast) = (f32::INFINITY, false);
        for handle in members.clone() {
            let (body, body_data) = (&self.physics.bodies[handle], self.data.body_mut(handle));
            let (now, (then, seconds), reach) =
                (*body.position(), body_data.tremble, body_data.reach.max(body_data.thickness));
            let turn = 2.0 * (now.rotation * then.rotation.inverse()).xyz().length();
            let stays = now.translation.distance(then.translation) + turn * reach
                < MOST_STRAY.0.min(MOST_STRAY.1 * reach)
                && body.linvel().length() + body.angvel().length() * reach < MOST_SPEED
                && body.is_dynamic()
                && body_data.motors == 0;
            body_data.tremble = if stays { (then, seconds + interval) } else { (now, 0.0) };
            stayed = stayed.min(body_data.tremble.1);
            is_fast |= body.activation().time_since_can_sleep < interval;
        }
        // What hangs may really be swinging, and what is slow is left to the review of balance.
        let lies = |handle| {
            self.patches(handle).any(|patch| patch.steady_impulse > 0.0 && self.physics.bodies[patch.other].is_fixed())
        };
        if stayed < SECONDS.0 || !is_fast || !members.clone().any(lies) || members.clone().any(|it| self.is_on_belt(it))
        {
            return;
        }
        for handle in members {
            let (body, kept) = (&mut self.physics.bodies[handle], 1.0 / (1.0 + DAMPING * interval));
            body.set_linvel(body.linvel() * kept, false);
            body.set_angvel(body.angvel() * kept, false);
            if stayed >= SECONDS.1 {
                body.sleep();
                self.data.body_mut(handle).tremble.1 = 0.0;
            }
        }
    }
}
