//! The contacts of a hull that lies flush against another hull or a box.
//!
//! Where two shapes touch exactly, Parry 0.31 starts its search for the depth from a flat simplex, and can end on any
//! normal (query/epa/epa3.rs). The points that it clips along that normal are decimetres deep, and would throw the pieces
//! of a fractured solid apart. No overlap is deeper than it is along the normal of a face, which exposes such an answer.

use rapier3d::math::{Pose as Isometry, Vector};
use rapier3d::parry::shape::{PolygonalFeature, Shape};
use rapier3d::prelude::ContactManifold;

use crate::collision::convert::narrow;
use crate::collision::view::ShapeView;

/// The depth up to which a contact is taken on trust, in metres.
const SHALLOW: f32 = 1e-3;

/// Makes `manifold` again along the normal of a face, if the shapes overlap by less than half as much that way. `pose`
/// is that of `b` in the frame of `a`.
#[inline]
pub(crate) fn correct_false_depth(
    pose: &Isometry,
    [a, b]: [&dyn Shape; 2],
    views: &[ShapeView; 2],
    manifold: &mut ContactManifold,
) {
    let is_flat_sided = |view: &ShapeView| view.hull().is_some() || view.cuboid().is_some();
    if views.iter().any(|view| view.hull().is_some()) && views.iter().all(is_flat_sided) {
        let deepest = manifold.points.iter().fold(0.0, |least, point| point.dist.min(least));
        if deepest < -SHALLOW {
            clip_along_best_face(pose, [a, b], deepest / 2.0, manifold);
        }
    }
}

fn clip_along_best_face(pose: &Isometry, [a, b]: [&dyn Shape; 2], least_gap: f32, manifold: &mut ContactManifold) {
    let inverse = pose.inverse();
    let of_a = widest_gap(a, b, pose, least_gap);
    let of_b = widest_gap(b, a, &inverse, of_a.map_or(least_gap, |(gap, _)| gap));
    let Some((gap, normal)) = of_b.map(|(gap, normal)| (gap, pose.rotation * -normal)).or(of_a) else { return };
    let Some(((a, _), (b, _))) = a.as_polygonal_feature_map().zip(b.as_polygonal_feature_map()) else { return };

    let back = inverse.rotation * -normal;
    let (mut face, mut side) = (PolygonalFeature::default(), PolygonalFeature::default());
    a.local_support_feature_toward(normal, *pose * b.local_support_point(back), &mut face);
    b.local_support_feature_toward(back, inverse * a.local_support_point(normal), &mut side);
    let old = manifold.points.clone();
    manifold.clear();
    PolygonalFeature::contacts(pose, &inverse, normal, back, &face, &side, manifold, false);
    if manifold.points.is_empty() && gap < -SHALLOW {
        // The shapes may really overlap, away from these two faces.
        manifold.points = old;
    } else {
        (manifold.local_n1, manifold.local_n2) = (normal, back);
        manifold.match_contacts(&old);
    }
}

/// The widest gap above `least` from the plane of a face of `solid` to `other`, which is at `pose`, and that face's normal.
fn widest_gap(solid: &dyn Shape, other: &dyn Shape, pose: &Isometry, least: f32) -> Option<(f32, Vector)> {
    let other = ShapeView::of(other);
    let (convex, thickness, mut best) = (other.convex()?, other.thickness(), None);
    let mut weigh = |normal: Vector, offset: f32| {
        let widest = best.map_or(least, |(gap, _)| gap);
        // The ball about its origin that the other shape holds rules out most faces without a support point.
        if pose.translation.dot(normal) - thickness - offset > widest {
            let gap = convex.support_point(pose, -normal).dot(normal) - offset;
            if gap > widest {
                best = Some((gap, normal));
            }
        }
    };
    if let Some(hull) = ShapeView::of(solid).hull() {
        hull.planes().for_each(|(normal, offset)| weigh(narrow(normal), offset as f32));
    } else {
        let half = ShapeView::of(solid).cuboid()?.half_extents;
        Vector::AXES.into_iter().for_each(|axis| weigh(axis * pose.translation.dot(axis).signum(), half.dot(axis)));
    }
    best
}
