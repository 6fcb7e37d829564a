//! How hard anchored bodies pull on their own joints, known before those have stretched.

use rapier3d::prelude::{JointAxesMask, PhysicsWorld, RigidBodyHandle};
use rustc_hash::FxHashMap;

use crate::backend::rapier::data::{WorldData, is_helper_joint};

/// What lasts for one substep, and is kept only for its memory.
#[derive(Default)]
pub(super) struct Chains {
    ratios: FxHashMap<RigidBodyHandle, f32>,
    members: Vec<RigidBodyHandle>,
}

impl Chains {
    pub fn clear(&mut self) {
        self.ratios.clear();
    }

    /// The load on the chain of a dynamic body, in weights of its lightest inner link, or 0 unless it is anchored.
    /// Contacts are not followed, or doors that touch one pile would count as a bridge.
    pub fn load_ratio(&mut self, physics: &PhysicsWorld, data: &WorldData, start: RigidBodyHandle) -> f32 {
        if let Some(&ratio) = self.ratios.get(&start) {
            return ratio;
        }
        self.ratios.insert(start, 0.0);
        self.members.push(start);
        let (mut links, mut anchored_links, mut total_mass, mut lightest) = (0, 0, 0.0, f32::INFINITY);
        while let Some(&handle) = self.members.get(links) {
            let (mass, mut holds, mut is_anchored) = (data.body(handle).mass, 0, false);
            for (a, b, _, joint) in
                physics.impulse_joints.attached_joints(handle).filter(|(.., joint)| !is_helper_joint(joint))
            {
                // A spring is meant to stretch, and a limit on a turn bears no weight.
                if !(joint.data.locked_axes | joint.data.limit_axes).intersects(JointAxesMask::LIN_AXES) {
                    continue;
                }
                let other = if a == handle { b } else { a };
                holds += 1;
                if data.body(other).mass == 0.0 {
                    is_anchored = true;
                } else if self.ratios.insert(other, 0.0).is_none() {
                    self.members.push(other);
                }
            }
            (links, anchored_links, total_mass) =
                (links + 1, anchored_links + usize::from(is_anchored), total_mass + mass);
            lightest = if holds > 1 { lightest.min(mass) } else { lightest };
        }
        // A taut span pulls on its ends with many times its weight, and the more so the more links it has.
        let leverage = if anchored_links > 1 { links } else { anchored_links };
        let ratio = leverage as f32 * total_mass / lightest;
        self.ratios.extend(self.members.drain(..).map(|member| (member, ratio)));
        ratio
    }
}
