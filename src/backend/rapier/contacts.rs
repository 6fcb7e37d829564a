//! What a body touches, for a host that asks.
//!
//! Adding up every contact after every substep would tax all rooms. So a tick's impulse is the steady load that its
//! last substep ended with, kept up for the whole tick, plus the jolts: what came on top of such a load where a body's
//! velocity jumped. The search for bounces looks at those contacts anyway.

use rapier3d::math::Vector;
use rapier3d::prelude::{ContactManifold, RigidBodyHandle};

use super::patches::{Patch, PatchPoint};
use super::workarounds::MASS_UNIT;
use super::world::RapierWorld;
use crate::backend::report::{ContactChange, ContactPoint, Report};
use crate::base::{Arrange, Vec3};
use crate::collision::widen;

/// A jolt changes a body's speed by more than this, in metres a second.
const LEAST_JOLT: f32 = 0.1;

impl RapierWorld {
    /// One entry for each body that this one touches, or did in the last tick.
    pub(super) fn contacts_of(&self, handle: RigidBodyHandle) -> Vec<ContactPoint> {
        let key = self.data.body(handle).key;
        let iterations =
            (self.data.substeps as usize * self.physics.integration_parameters.num_solver_iterations) as f32;
        let steady =
            self.patches(handle).map(|patch| self.contact_point(handle, &patch, patch.steady_impulse * iterations));
        // Each side of a pair notes its jolts only if its own velocity jumped, so the side with more has them all.
        let own = merged(self.data.jolts.iter().copied().filter(|jolt| jolt.keys[0] == key));
        let others = merged(self.data.jolts.iter().filter(|jolt| jolt.keys[1] == key).map(|jolt| jolt.reversed()));
        let mut jolts = [own, others].concat();
        jolts.arrange_by(|a, b| a.keys.cmp(&b.keys).then(b.impulse.total_cmp(&a.impulse)));
        jolts.dedup_by_key(|jolt| jolt.keys);
        merged(steady.chain(jolts))
    }

    /// Whether the patch of this manifold has a [`Self::jolt`].
    pub(super) fn is_jolted(&self, handle: RigidBodyHandle, manifold: &ContactManifold) -> bool {
        let iterations = self.physics.integration_parameters.num_solver_iterations as f32;
        let points =
            manifold.data.solver_contacts.iter().filter_map(|it| manifold.points.get(it.contact_indices()[0] as usize));
        let excess: f32 = points.map(|point| point.data.impulse - iterations * point.data.warmstart_impulse).sum();
        excess.abs() > LEAST_JOLT * self.data.body(handle).mass
    }

    /// What a patch bore in the last substep beyond its steady load, if that is enough to matter.
    pub(super) fn jolt(&self, handle: RigidBodyHandle, patch: &Patch) -> Option<ContactPoint> {
        let steady = patch.steady_impulse * self.physics.integration_parameters.num_solver_iterations as f32;
        let excess = patch.points.iter().map(|point| point.impulse).sum::<f32>() - steady;
        (excess.abs() > LEAST_JOLT * self.data.body(handle).mass).then(|| self.contact_point(handle, patch, excess))
    }

    /// A patch as one point with this impulse, which is in the solver's unit.
    pub(super) fn contact_point(&self, handle: RigidBodyHandle, patch: &Patch, impulse: f32) -> ContactPoint {
        // A point without a load counts for a trace, so that a patch with none still has a middle.
        let weight = |point: &PatchPoint| point.impulse.max(0.0) + 1e-12 * self.data.body(handle).mass.max(1e-6);
        let total: f32 = patch.points.iter().map(weight).sum();
        let point: Vector = patch.points.iter().map(|at| self.surface_point(patch, at) * (weight(at) / total)).sum();
        ContactPoint {
            keys: [handle, patch.other].map(|body| self.data.body(body).key),
            point: widen(point).to_array(),
            normal: widen(patch.normal).to_array(),
            impulse: f64::from(impulse) * MASS_UNIT,
        }
    }

    /// Where a patch's point is. A dynamic body may have sunk in, so the surface of any other is preferred.
    pub(super) fn surface_point(&self, patch: &Patch, point: &PatchPoint) -> Vector {
        point.places[usize::from(!self.physics.bodies[patch.other].is_dynamic())]
    }

    /// Rapier tells of each pair of solids. Two bodies still touch while any such pair does.
    pub(super) fn keep_compounds_touching(&self, report: &mut Report) {
        if !self.data.has_compounds {
            return;
        }
        let stopped = report.contacts.iter().filter(|(_, change)| *change == ContactChange::Stopped);
        let mut pairs = Vec::from_iter(stopped.map(|&(keys, _)| keys));
        pairs.arrange();
        pairs.dedup();
        pairs.retain(|keys| {
            let [Some(&a), Some(&b)] = keys.map(|key| self.data.handles.get(&key)) else { return false };
            // A floor has far more pairs than what stands on it.
            let (own, other) = if self.physics.bodies[a].is_dynamic() { (a, b) } else { (b, a) };
            self.patches(own).any(|patch| patch.other == other)
        });
        report.contacts.extend(pairs.into_iter().map(|keys| (keys, ContactChange::Started)));
    }
}

/// One entry for each pair, with the sum of its impulses, and its point and normal weighted by them.
fn merged(contacts: impl Iterator<Item = ContactPoint>) -> Vec<ContactPoint> {
    let mut contacts = Vec::from_iter(contacts);
    contacts.arrange_by_key(|contact| contact.keys);
    let merge = |same: &[ContactPoint]| {
        let weight = |contact: &ContactPoint| contact.impulse.max(0.0) + 1e-30;
        let total: f64 = same.iter().map(weight).sum();
        let mean = |of: fn(&ContactPoint) -> [f64; 3]| {
            same.iter().fold(Vec3::ZERO, |sum, contact| sum + Vec3::from(of(contact)) * (weight(contact) / total))
        };
        ContactPoint {
            keys: same[0].keys,
            point: mean(|contact| contact.point).to_array(),
            normal: mean(|contact| contact.normal).direction().map_or(same[0].normal, Vec3::to_array),
            impulse: same.iter().map(|contact| contact.impulse).sum(),
        }
    };
    contacts.chunk_by(|a, b| a.keys == b.keys).map(merge).collect()
}
