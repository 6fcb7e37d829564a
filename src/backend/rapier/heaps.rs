//! Bodies that are put inside one another.
//!
//! A thousand in one spot are half a million contacts, which take gigabytes and many seconds. So while bodies are
//! heaped, each meets only a few of the others, chosen anew in each tick, until they have pushed each other apart.

use rapier3d::prelude::RigidBodyHandle;

use super::{Ledger, RapierWorld};

/// More bodies than this in one spot are a heap. A spot is a cube so small that any two in it overlap.
const MOST_IN_A_SPOT: usize = 4;
/// How many places before and after its own a heaped body meets.
const REACH: u32 = 4;

/// A size of cube, and which cube of that size.
pub(super) type Spot = (u32, [i32; 3]);

impl Ledger {
    /// Whether two bodies pass through each other because both are heaped.
    pub(super) fn are_kept_apart(&self, a: RigidBodyHandle, b: RigidBodyHandle) -> bool {
        let (a, b) = (self.note(a).place_in_heap, self.note(b).place_in_heap);
        a.min(b) > 0 && a.abs_diff(b) > REACH
    }
}

impl RapierWorld {
    /// Numbers the bodies that are heaped, among those that were and those that have just arrived.
    pub(super) fn find_heaps(&mut self) {
        let mut spots = std::mem::take(&mut self.tick.spots);
        for &handle in &self.ledger.maybe_heaped {
            let Some(body) = self.physics.bodies.get(handle).filter(|body| body.is_dynamic()) else { continue };
            let note = self.ledger.note(handle);
            // Half its thinnest extent, rounded down to a power of two.
            let size = note.thickness.to_bits() & f32::INFINITY.to_bits();
            let cube = (body.translation() / f32::from_bits(size)).round().as_ivec3();
            spots.push(((size, cube.to_array()), note.key, handle));
        }
        self.ledger.maybe_heaped.clear();
        spots.sort_unstable_by_key(|&(spot, key, _)| (spot, key));
        spots.dedup();
        for group in spots.chunk_by(|a, b| a.0 == b.0) {
            for &((size, _), _, handle) in group {
                let is_heaped = group.len() > MOST_IN_A_SPOT && size > 0;
                self.ledger.maybe_heaped.extend(is_heaped.then_some(handle));
                let place = if is_heaped { self.ledger.maybe_heaped.len() as u32 } else { 0 };
                if std::mem::replace(&mut self.ledger.note_mut(handle).place_in_heap, place) != place {
                    self.refresh_flags(handle);
                    self.forget_contacts(handle);
                }
            }
        }
        spots.clear();
        self.tick.spots = spots;
    }
}
