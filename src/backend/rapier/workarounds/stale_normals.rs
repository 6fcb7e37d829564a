//! Has Parry work out the contacts of a pair afresh.
//!
//! Parry 0.31 keeps a pair's contacts until it has turned by a degree (`try_update_contacts_eps` in
//! query/contact_manifolds/contact_manifold.rs), with a normal that turns along with the first shape. That can be the
//! disc or capsule that rolls, and then the ground seems to tilt with it and drives it on. It also keeps them however
//! deep they get, so the covered side of a floor tile would never give way to its top.

use rapier3d::math::Pose;
use rapier3d::prelude::ContactManifold;

use crate::collision::ShapeView;

/// How far a curved side may turn on the same contact points, in radians.
const STALE_TURN: f32 = 1e-3;

/// The bit of a manifold's user data by which a hook asks for fresh contacts in the next substep.
pub(crate) const NEEDS_FRESH_NORMAL: u32 = 1 << 31;

#[inline]
pub(super) fn drop_stale_normals(pose: &Pose, shapes: [ShapeView; 2], manifolds: &mut [ContactManifold]) {
    let can_roll = shapes[0].has_curved_side() || shapes[1].has_curved_side();
    for manifold in manifolds {
        if manifold.data.user_data & NEEDS_FRESH_NORMAL != 0
            || (can_roll && (manifold.local_n1 + pose.rotation * manifold.local_n2).length() > STALE_TURN)
        {
            manifold.data.user_data &= !NEEDS_FRESH_NORMAL;
            manifold.mark_shapes_deformed();
        }
    }
}
