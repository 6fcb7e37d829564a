//! What Rapier asks of us, and tells us, in the middle of a substep.

use std::sync::{Mutex, PoisonError};

use rapier3d::prelude::{
    ColliderSet, CollisionEvent, ContactModificationContext, ContactPair, EventHandler, PhysicsHooks, RigidBodySet,
    SoftBodySet, SoftBodyTearEvent,
};

use super::data::WorldData;
use super::scratch::Covers;
use super::workarounds::turn_leaning_contact;
use super::{belts, pushing, seams};
use crate::backend::report::ContactChange;

pub(crate) struct Hooks<'a>(pub &'a WorldData, pub &'a Covers);

impl PhysicsHooks for Hooks<'_> {
    fn modify_solver_contacts(&self, pair: &mut ContactModificationContext) {
        if self.0.has_belts {
            belts::run_surfaces(self.0, pair);
        }
        if [pair.rigid_body1, pair.rigid_body2].into_iter().flatten().any(|body| self.0.body(body).is_character) {
            pushing::release_jammed_body(self.0, pair);
        } else {
            turn_leaning_contact(self.0, pair);
            seams::mend_covered_contact(self.0, self.1, pair);
        }
    }
}

/// Gathers the contact events of a tick.
pub(crate) struct Listener<'a>(pub Mutex<&'a mut Vec<([u64; 2], ContactChange)>>);

impl EventHandler for Listener<'_> {
    fn handle_collision_event(
        &self,
        _: &RigidBodySet,
        all: &ColliderSet,
        event: CollisionEvent,
        _: Option<&ContactPair>,
    ) {
        // The kernel ends a removed body's contacts itself.
        if let (Some(a), Some(b)) = (all.get(event.collider1()), all.get(event.collider2())) {
            let contact = if event.started() { ContactChange::Started } else { ContactChange::Stopped };
            let keys = [a, b].map(|collider| collider.user_data as u64);
            self.0.lock().unwrap_or_else(PoisonError::into_inner).push((keys, contact));
        }
    }

    fn handle_contact_force_event(&self, _: f32, _: &RigidBodySet, _: &ColliderSet, _: &ContactPair, _: f32) {}

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}
