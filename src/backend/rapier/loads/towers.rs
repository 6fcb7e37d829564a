//! More passes for a tall stack of like bodies.
//!
//! One of Rapier's passes (staged_island_solver/solve.rs in 0.36.1) carries a push through only a contact or two. So
//! the foot of a tower answers a lean late, and the tower keeps up a sway that is too fast for sleep.

use rapier3d::prelude::RigidBodyHandle;

use crate::backend::rapier::data::Boost;
use crate::backend::rapier::world::RapierWorld;

/// The fewest layers that sway, less a half for how bodies differ.
const LEAST_LAYERS: f32 = 3.5;
/// An island with more bodies than this in each layer, or in all, is a pile. It braces itself, and passes cost the most
/// there.
const MOST_PER_LAYER: f32 = 4.0;
const MOST_BODIES: usize = 64;
/// A tower with a faster body is falling or being built, in metres a second.
const STANDING_SPEED: f32 = 1.0;
/// The passes that end the sway. A low tower needs the least number, however short the substep.
const PASSES_PER_LAYER: f32 = 0.3;
const LEAST_PASSES: u32 = 4;

impl RapierWorld {
    /// Gives an awake island the passes that it needs to stand still, if it is a tower. They last until the next look,
    /// in `interval` seconds, and little longer, since the tower may fall into a pile.
    pub(crate) fn steady_tower(&mut self, members: impl Iterator<Item = RigidBodyHandle>, interval: f32) {
        let up = -self.physics.gravity.normalize_or_zero();
        let (mut count, mut thickness, mut top) = (0, 0.0, f32::NEG_INFINITY);
        let mut foot: Option<(f32, RigidBodyHandle)> = None;
        for handle in members.filter(|&handle| self.physics.bodies[handle].is_dynamic()) {
            let body = &self.physics.bodies[handle];
            let has_joint = self.physics.impulse_joints.attached_joints(handle).next().is_some();
            if count == MOST_BODIES || has_joint || body.linvel().length() > STANDING_SPEED {
                return;
            }
            let height = body.translation().dot(up);
            (count, thickness, top) = (count + 1, thickness + 2.0 * self.data.body(handle).thickness, top.max(height));
            foot = foot.filter(|&(lowest, _)| lowest <= height).or(Some((height, handle)));
        }
        let Some((bottom, foot)) = foot.filter(|_| thickness > 0.0) else { return };
        let count = count as f32;
        let layers = count.min(1.0 + (top - bottom) * count / thickness);
        let parameters = &self.physics.integration_parameters;
        let least = LEAST_PASSES.saturating_sub(parameters.num_internal_pgs_iterations as u32);
        let extra_passes = self.extra_passes(layers * PASSES_PER_LAYER).max(least);
        if layers >= LEAST_LAYERS && count <= MOST_PER_LAYER * layers && extra_passes > 0 {
            self.data.boosts.push(Boost { body: foot, extra_passes, seconds_left: interval + 1.5 * parameters.dt });
        }
    }
}
