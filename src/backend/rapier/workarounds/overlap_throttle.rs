//! Bodies that are put inside one another.
//!
//! A thousand in one spot are half a million contacts, which take gigabytes and many seconds. So while bodies are
//! heaped, each meets only a few of the others, chosen anew in each tick, until they have pushed each other apart.

use rapier3d::prelude::RigidBodyHandle;

use crate::backend::rapier::data::WorldData;
use crate::backend::rapier::world::RapierWorld;

/// More bodies than this in one spot are a heap. A spot is a cube so small that any two in it overlap.
const MOST_IN_A_SPOT: usize = 4;
/// How many places before and after its own a heaped body meets.
const REACH: u32 = 4;

impl WorldData {
    /// Whether two bodies pass through each other because both are heaped.
    pub(crate) fn are_kept_apart(&self, a: RigidBodyHandle, b: RigidBodyHandle) -> bool {
        let (a, b) = (self.body(a).throttle_rank, self.body(b).throttle_rank);
        a.min(b) > 0 && a.abs_diff(b) > REACH
    }
}

impl RapierWorld {
    /// Numbers the bodies that are heaped, among those that were and those that have just arrived.
    pub(crate) fn rank_overlapping_bodies(&mut self) {
        let mut spots = std::mem::take(&mut self.tick.spots);
        for &handle in &self.data.throttle_candidates {
            let Some(body) = self.physics.bodies.get(handle).filter(|body| body.is_dynamic()) else { continue };
            let body_data = self.data.body(handle);
            // Half its thinnest extent, rounded down to a power of two.
            let size = body_data.thickness.to_bits() & f32::INFINITY.to_bits();
            let cube = (body.translation() / f32::from_bits(size)).round().as_ivec3();
            spots.push(((size, cube.to_array()), body_data.key, handle));
        }
        self.data.throttle_candidates.clear();
        spots.sort_unstable_by_key(|&(spot, key, _)| (spot, key));
        spots.dedup();
        for group in spots.chunk_by(|a, b| a.0 == b.0) {
            for &((size, _), _, handle) in group {
                let is_throttled = group.len() > MOST_IN_A_SPOT && size > 0;
                self.data.throttle_candidates.extend(is_throttled.then_some(handle));
                let place = if is_throttled { self.data.throttle_candidates.len() as u32 } else { 0 };
                if std::mem::replace(&mut self.data.body_mut(handle).throttle_rank, place) != place {
                    self.refresh_flags(handle);
                    self.forget_contacts(handle);
                }
            }
        }
        spots.clear();
        self.tick.spots = spots;
    }
}
