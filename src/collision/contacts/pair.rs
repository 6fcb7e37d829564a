//! A solid of many parts and a convex shape.

use rapier3d::math::{Pose as Isometry, Vector};
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::parry::query::{PersistentQueryDispatcher, TrackedContact};
use rapier3d::parry::shape::Shape;
use rapier3d::prelude::{ContactData, ContactManifold, ContactManifoldData};

use super::body::CorePoint;
use crate::collision::view::ShapeView;

/// The highest step that still counts as flat under a body at `centre`, in metres: a millimetre, less for a thin body,
/// and more where coordinates are coarse.
pub(crate) fn flush_tolerance(body: &dyn Shape, centre: Vector) -> f32 {
    (0.25 * ShapeView::of(body).thickness()).min(1e-3) + 2.0 * f32::EPSILON * centre.abs().max_element()
}

pub(crate) struct ContactPair<'a> {
    /// What finds the contacts of two convex shapes.
    pub dispatcher: &'a dyn PersistentQueryDispatcher<ContactManifoldData, ContactData>,
    pub convex: &'a dyn Shape,
    /// Where the convex shape is, in the solid's frame.
    pub pose: Isometry,
    /// The widest gap that counts as a contact, in metres.
    pub prediction: f32,
    /// Whether the manifolds have the solid as their first shape.
    pub is_solid_first: bool,
}

impl ContactPair<'_> {
    /// Holds every part that can be in contact.
    pub(super) fn reach(&self) -> Aabb {
        self.convex.compute_aabb(&self.pose).loosened(self.prediction)
    }

    /// Sorts the parts by their keys and gives each a manifold. A part that had one keeps it, and so its impulses.
    pub(super) fn match_manifolds<P>(parts: &mut [(u64, P)], manifolds: &mut Vec<ContactManifold>) {
        let key_of = |manifold: &ContactManifold| u64::from(manifold.subshape1) << 32 | u64::from(manifold.subshape2);
        parts.sort_unstable_by_key(|part| part.0);
        if manifolds.iter().map(key_of).eq(parts.iter().map(|part| part.0)) {
            return;
        }
        let mut old = std::mem::replace(manifolds, Vec::with_capacity(parts.len())).into_iter().peekable();
        for &(key, _) in &*parts {
            while old.next_if(|manifold| key_of(manifold) < key).is_some() {}
            let new = || ContactManifold::with_data((key >> 32) as u32, key as u32, ContactManifoldData::default());
            manifolds.push(old.next_if(|manifold| key_of(manifold) == key).unwrap_or_else(new));
        }
    }

    /// Updates the manifold of a part that is centred at `centre`. Its points are kept in the solid's frame.
    pub(super) fn update(&self, (part, centre): (&dyn Shape, Vector), manifold: &mut ContactManifold) {
        let shift = |manifold: &mut ContactManifold, by: Vector| {
            for point in &mut manifold.points {
                *(if self.is_solid_first { &mut point.local_p1 } else { &mut point.local_p2 }) += by;
            }
        };
        let pose = Isometry::from_parts(self.pose.translation - centre, self.pose.rotation);
        let (pose, [first, second]) = match self.is_solid_first {
            true => (pose, [part, self.convex]),
            false => (pose.inverse(), [self.convex, part]),
        };
        shift(manifold, -centre);
        // Parry refuses only shapes that are not convex.
        _ = self.dispatcher.contact_manifold_convex_convex(&pose, first, second, None, None, self.prediction, manifold);
        shift(manifold, centre);
    }

    pub(super) fn point_on_solid(&self, point: &TrackedContact<ContactData>) -> Vector {
        if self.is_solid_first { point.local_p1 } else { point.local_p2 }
    }

    /// In the convex shape's own frame, and on its skin.
    pub(super) fn point_on_convex(&self, point: &TrackedContact<ContactData>) -> CorePoint {
        CorePoint { at: if self.is_solid_first { point.local_p2 } else { point.local_p1 }, id: point.fid1 }
    }

    pub(super) fn normal_of_solid(&self, manifold: &ContactManifold) -> Vector {
        if self.is_solid_first { manifold.local_n1 } else { manifold.local_n2 }
    }
}
