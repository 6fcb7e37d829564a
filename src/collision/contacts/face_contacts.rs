//! The contacts of a capsule, a disc or any other convex shape with a solid that has flat faces.
//!
//! Parry 0.31 has exact routines only for balls, and for cuboids on cuboids and triangles. For the rest it iterates in
//! `f32` over both whole shapes (query/contact_manifolds/contact_manifolds_pfm_pfm.rs), and on a large floor it finds a
//! tilted normal or no contact at all. Over a face, one support point gives the answer. At the edge of a large solid
//! the normal comes from [`nearest`], and only small pairs are left to Parry.

use rapier3d::math::Pose as Isometry;
use rapier3d::parry::query::TrackedContact;
use rapier3d::parry::shape::{PackedFeatureId, PolygonalFeature, PolygonalFeatureMap, Shape};
use rapier3d::prelude::ContactManifold;
use smallvec::SmallVec;

use super::faces::FlatSided;
use crate::collision::gap::Separation;
use crate::collision::nearest;
use crate::collision::view::ShapeView;

/// The cosine of the turn, and the square of the slide in metres, up to which a pair keeps its points, as in Parry.
const KEPT_WITHIN: (f32, f32) = (0.999_847_7, 1e-6);
/// How near a point of the manifold must be to the deepest point to stand for it, in metres.
const SAME_POINT: f32 = 1e-3;

pub(crate) struct FacePair<'a> {
    solid: &'a dyn Shape,
    faces: FlatSided<'a>,
    convex: &'a dyn Shape,
    /// The convex shape less its skin.
    core: &'a dyn PolygonalFeatureMap,
    skin: f32,
    is_solid_first: bool,
}

impl<'a> FacePair<'a> {
    /// `None` if Parry has an exact routine for the two shapes, or if neither has flat faces.
    #[inline]
    pub fn of([first, second]: [&'a dyn Shape; 2], views: &[ShapeView<'a>; 2]) -> Option<Self> {
        if views.iter().any(|view| view.is_ball()) || views.iter().all(|view| view.is_box_or_triangle()) {
            return None;
        }
        let (faces, is_solid_first) = match (FlatSided::of(views[0]), FlatSided::of(views[1])) {
            (Some(a), Some(b)) if a.rank() < b.rank() => (b, false),
            (Some(faces), _) => (faces, true),
            (None, faces) => (faces?, false),
        };
        let (solid, convex) = if is_solid_first { (first, second) } else { (second, first) };
        let (core, skin) = convex.as_polygonal_feature_map()?;
        Some(Self { solid, faces, convex, core, skin, is_solid_first })
    }

    /// Brings `manifold` up to date, or returns false to leave that to Parry. `pose` is that of the second shape in the
    /// frame of the first.
    pub fn update(&self, pose: &Isometry, prediction: f32, manifold: &mut ContactManifold) -> bool {
        if manifold.try_update_contacts_eps(pose, KEPT_WITHIN.0, KEPT_WITHIN.1) {
            return true;
        }
        let pose = if self.is_solid_first { *pose } else { pose.inverse() };
        let (above, is_over_face) = self.faces.height_of(self.core, &pose);
        let above = Separation { distance: above.distance - self.skin, ..above };
        if above.distance > prediction {
            manifold.clear();
        } else if is_over_face {
            self.fill(&pose, above, manifold);
        } else if nearest::is_large(self.solid) || nearest::is_large(self.convex) {
            let pair = ((self.solid, Isometry::IDENTITY), (self.convex, pose));
            let Some(found) = nearest::separation_within(pair.0, pair.1, prediction) else { return false };
            if found.distance <= prediction { self.fill(&pose, found, manifold) } else { manifold.clear() }
        } else {
            return false;
        }
        true
    }

    /// Clips the sides that face each other along the normal. All that is given is in the solid's frame.
    fn fill(&self, pose: &Isometry, deepest: Separation, manifold: &mut ContactManifold) {
        let (inverse, is_flipped, normal) = (pose.inverse(), !self.is_solid_first, deepest.normal);
        let (back, depth) = (inverse.rotation * -normal, deepest.distance + self.skin);
        let tip = pose.inverse_transform_point(deepest.point + deepest.normal * depth);
        let (mut face, mut side) = (PolygonalFeature::default(), PolygonalFeature::default());
        self.faces.outline().local_support_feature_toward(normal, deepest.point, &mut face);
        self.core.local_support_feature_toward(back, tip, &mut side);

        let old = SmallVec::<[_; 8]>::from_iter(manifold.points.iter().copied());
        manifold.clear();
        let corners = &side.vertices[..side.num_vertices];
        if corners.iter().all(|&corner| self.faces.is_under(normal, *pose * corner)) {
            // There is nothing to clip, as nearly always on a floor.
            for (&corner, id) in corners.iter().zip(side.vids) {
                let gap = depth + (tip - corner).dot(back);
                let on_face = *pose * corner - normal * gap;
                manifold.points.push(TrackedContact::flipped(on_face, corner, face.fid, id, gap, is_flipped));
            }
        } else {
            PolygonalFeature::contacts(pose, &inverse, normal, back, &face, &side, manifold, is_flipped);
        }
        let on_convex = |point: &TrackedContact<_>| if is_flipped { point.local_p1 } else { point.local_p2 };
        if !manifold.points.iter().any(|point| on_convex(point).distance(tip) <= SAME_POINT) {
            // A side is at most four points of the shape, which need not include its deepest.
            let unknown = PackedFeatureId::UNKNOWN;
            manifold.points.push(TrackedContact::flipped(deepest.point, tip, unknown, unknown, depth, is_flipped));
        }
        for point in &mut manifold.points {
            *(if is_flipped { &mut point.local_p1 } else { &mut point.local_p2 }) += back * self.skin;
            point.dist -= self.skin;
        }
        (manifold.local_n1, manifold.local_n2) = if is_flipped { (back, normal) } else { (normal, back) };
        manifold.match_contacts(&old);
    }
}
