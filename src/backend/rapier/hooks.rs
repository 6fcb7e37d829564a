//! What Rapier asks of us, and tells us, in the middle of a substep.

use std::sync::{Mutex, PoisonError};

use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::{
    ColliderSet, CollisionEvent, ContactModificationContext, ContactPair, EventHandler, PairFilterContext,
    PhysicsHooks, RigidBodySet, SoftBodySet, SoftBodyTearEvent, SolverFlags,
};

use super::{Ledger, pushing};
use crate::backend::Contact;

/// How near Rapier begins to make contacts, in metres.
const CONTACT_MARGIN: f32 = 0.02;

pub(super) struct Hooks<'a>(pub &'a Ledger);

impl PhysicsHooks for Hooks<'_> {
    /// Rapier sweeps every fast body against static geometry, whatever its flag and its joints say. Only a filter
    /// stops it.
    fn filter_contact_pair(&self, pair: &PairFilterContext) -> Option<SolverFlags> {
        let handles = [pair.rigid_body1?, pair.rigid_body2?];
        let [a, b] = handles.map(|handle| self.0.note(handle));
        let [first, second] = [pair.collider1, pair.collider2].map(|c| pair.colliders[c].compute_aabb());
        // Only while it is being swept does a dynamic body have a next pose that is not its pose.
        let mid_sweep = handles.iter().any(|&handle| {
            let body = &pair.bodies[handle];
            body.is_dynamic() && body.next_position() != body.position()
        });
        let opted_out = !a.ccd && !b.ccd && (mid_sweep || !first.loosened(CONTACT_MARGIN).intersects(&second));
        (!opted_out && !self.0.is_muted(a.key, b.key)).then(SolverFlags::default)
    }

    fn modify_solver_contacts(&self, pair: &mut ContactModificationContext) {
        pushing::temper(self.0, pair);
    }
}

/// Gathers the contact events of a tick.
pub(super) struct Listener<'a>(pub Mutex<&'a mut Vec<([u64; 2], Contact)>>);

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
            let contact = if event.started() { Contact::Started } else { Contact::Stopped };
            let keys = [a, b].map(|collider| collider.user_data as u64);
            self.0.lock().unwrap_or_else(PoisonError::into_inner).push((keys, contact));
        }
    }

    fn handle_contact_force_event(&self, _: f32, _: &RigidBodySet, _: &ColliderSet, _: &ContactPair, _: f32) {}

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}
