//! Gives back the memory of a burst of contacts.

use crate::backend::rapier::store;
use crate::backend::rapier::world::RapierWorld;

/// Rapier keeps the memory of its busiest moment for ever. Once most of those pairs are gone, a copy takes the world's
/// place. More pairs must have gone than the copy holds pairs and bodies, so they have paid for it.

pub(crate) fn shrink_after_burst(world: &mut RapierWorld) {
    let pairs = world.physics.narrow_phase.contact_graph().raw_graph().raw_edges().len();
    if world.most_pairs > 2 * pairs + world.physics.bodies.len() {
        *world = store::copy(world);
    }
    world.most_pairs = world.most_pairs.max(pairs);
}
