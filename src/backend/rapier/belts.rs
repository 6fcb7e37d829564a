//! Solids whose surface runs, and carries what lies on it by friction.

use rapier3d::math::Vector;
use rapier3d::prelude::{ColliderHandle, ContactModificationContext, RigidBodyHandle};

use super::data::WorldData;
use super::world::RapierWorld;

/// Has friction pull a pair towards the velocity of its surfaces, and not towards rest.
pub(super) fn run_surfaces(data: &WorldData, pair: &mut ContactModificationContext) {
    let [first, second] = [pair.collider1, pair.collider2]
        .map(|solid| pair.colliders[solid].position().rotation * data.solid(solid).surface_velocity);
    if let Some(contact) = pair.rigid_mut() {
        let slip = (first - second).reject_from_normalized(*contact.normal);
        contact.solver_contacts.iter_mut().for_each(|point| point.tangent_velocity = slip);
    }
}

impl RapierWorld {
    pub(crate) fn has_belt(&self, solids: [ColliderHandle; 2]) -> bool {
        solids.into_iter().any(|solid| self.data.solid(solid).surface_velocity != Vector::ZERO)
    }

    /// Whether a body touches a belt, or is one that touches something.
    pub(crate) fn is_on_belt(&self, handle: RigidBodyHandle) -> bool {
        self.data.has_belts && self.patches(handle).any(|patch| self.has_belt(patch.solids))
    }
}
