//! Has Parry work out the contacts of a turning disc or capsule afresh.
//!
//! Parry 0.31 keeps a pair's contacts until it has turned by a degree (`try_update_contacts_eps` in
//! query/contact_manifolds/contact_manifold.rs), with a normal that turns along with the first shape. That can be the
//! one that rolls, and then the ground seems to tilt with it and drives it on.

use rapier3d::math::Pose;
use rapier3d::prelude::ContactManifold;

use crate::collision::ShapeView;

/// How far a curved side may turn on the same contact points, in radians.
const STALE_TURN: f32 = 1e-3;

pub(super) fn drop_stale_normals(pose: &Pose, shapes: [ShapeView; 2], manifolds: &mut [ContactManifold]) {
    if shapes.into_iter().any(ShapeView::has_curved_side) {
        for manifold in manifolds {
            if (manifold.local_n1 + pose.rotation * manifold.local_n2).length() > STALE_TURN {
                manifold.mark_shapes_deformed();
            }
        }
    }
}
