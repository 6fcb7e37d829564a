//! Gives back the memory of a burst of contacts. Rapier 0.36 never shrinks its lists of pairs (data/graph.rs and
//! geometry/broad_phase_bvh), so a room would keep the memory of its busiest moment for ever.

use crate::backend::rapier::store;
use crate::backend::rapier::world::RapierWorld;

/// Replaces the world with a compact copy once most of its pairs are gone. Copying is O(pairs + bodies), so waiting
/// until that many pairs have gone keeps it amortised O(1).
pub(crate) fn shrink_after_burst(world: &mut RapierWorld) {
    let pairs = world.physics.narrow_phase.contact_graph().raw_graph().raw_edges().len();
    if world.most_pairs > 2 * pairs + world.physics.bodies.len() {
        *world = store::copy(world);
    }
    world.most_pairs = world.most_pairs.max(pairs);
}
