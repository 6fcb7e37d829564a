//! The contacts of a convex body with triangles: those of a mesh, a heightfield or a free set.
//!
//! A body catches on a seam when it meets an edge or a face that the surface covers. Two rules of geometry find those,
//! so no triangle needs to know its neighbours, and T-junctions, slivers and buried walls need no cases of their own:
//!
//! 1. Where a face holds up the body's lowest point, the body cannot reach anything that lies behind that face's plane.
//! 2. A contact on an edge is real only if no triangle through its point rises above the contact's own plane.
//!
//! The first rule also makes the routine quick, since on a floor it settles nearly every triangle with three products.

use rapier3d::math::{Pose as Isometry, Vector};
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::shape::{PackedFeatureId, Triangle};
use rapier3d::prelude::ContactManifold;
use smallvec::SmallVec;

use super::body::{Body, CorePoint, Side};
use super::facet::{Facet, Facets, TriangleBatch};
use super::pair::{ContactPair, flush_tolerance};
use super::plane_contacts::{PlaneContact, PlaneContacts, Point};
use crate::base::Arrange;

/// How much more steeply than the touched triangle another must rise to cover its edge, as a sine. Less is noise in the
/// normal.
const LEAST_RISE: f32 = 0.01;
/// When a covered edge gives way to its face, the body may be this many times deeper along the face's normal, or up to
/// this depth in metres. A face that is deeper still is one that the body only grazes.
const MOST_DEEPENING: (f32, f32) = (5.0, 0.02);
/// How many contacts of one pair are compared with every triangle, which keeps the cost linear on a fine mesh.
const MOST_COMPARISONS: usize = 64;

struct Surface<'a> {
    pair: &'a ContactPair<'a>,
    body: &'a Body<'a>,
    /// As the substep before left them.
    earlier: &'a [ContactManifold],
    /// A step of this height still counts as flat, in metres.
    tolerance: f32,
    facets: &'a [Facet],
    /// For each facet, whether it holds the body or lies behind one that does.
    is_settled: SmallVec<[bool; 64]>,
    /// What has been found, each with the index of its facet.
    found: SmallVec<[(usize, PlaneContact); 8]>,
    comparisons_left: usize,
}

/// How the body meets one triangle on its own.
struct Meeting {
    facet: usize,
    /// The least gap, and where on the triangle that is.
    gap: f32,
    point: Vector,
    normal: Vector,
    contact: PlaneContact,
}

impl ContactPair<'_> {
    /// `visit` gives the triangles in a box. The result depends on their order only through rounding.
    // Inlined, its large lists would make the dispatcher probe the stack for every convex pair too.
    #[inline(never)]
    pub(crate) fn update_on_triangles(
        &self,
        visit: impl FnOnce(&Aabb, &mut dyn FnMut(Triangle)),
        manifolds: &mut Vec<ContactManifold>,
    ) {
        let Some(body) = &Body::new(self.convex, self.pose.rotation) else { return };
        let (mut facets, mut batch) = (Facets::new(), TriangleBatch::new());
        visit(&self.reach(), &mut |triangle| {
            if batch.push(&triangle) {
                batch.flush(self.pose.translation, body, self.prediction, &mut facets);
            }
        });
        batch.flush(self.pose.translation, body, self.prediction, &mut facets);
        self.update_on_facets(body, &facets, manifolds);
    }

    fn update_on_facets(&self, body: &Body, facets: &[Facet], manifolds: &mut Vec<ContactManifold>) {
        let mut planes = PlaneContacts::default();
        if !facets.is_empty() {
            let mut surface = Surface {
                pair: self,
                body,
                earlier: manifolds,
                tolerance: flush_tolerance(self.convex, self.pose.translation),
                facets,
                is_settled: SmallVec::from_elem(false, facets.len()),
                found: SmallVec::new(),
                comparisons_left: MOST_COMPARISONS,
            };
            surface.meet_faces();
            if surface.is_settled.contains(&false) {
                surface.meet_the_rest();
            }
            surface.found.arrange_by(|a, b| a.1.least_gap().total_cmp(&b.1.least_gap()));
            surface.found.drain(..).for_each(|(_, contact)| planes.add(contact));
        }
        planes.write(self, body, manifolds);
    }
}

impl Surface<'_> {
    /// Takes the triangles that are plainly met on their faces.
    fn meet_faces(&mut self) {
        for (index, facet) in self.facets.iter().enumerate() {
            if !self.is_settled[index] && facet.is_met_on_its_face() {
                self.try_face(index);
            }
        }
    }

    fn meet_the_rest(&mut self) {
        // A body that is no deeper in a plane than in the floor has not reached that triangle, so its edges can wait.
        let level = self.found.iter().fold(0.0, |least, (_, it)| it.least_gap().min(least)) - 0.1 * self.tolerance;
        let (mut ahead, mut meetings) = (SmallVec::<[usize; 32]>::new(), SmallVec::<[Meeting; 12]>::new());
        let (least_gap, mut scratch) = (if self.found.is_empty() { 0.0 } else { level }, None);
        for (index, facet) in self.facets.iter().enumerate().filter(|&(index, _)| !self.is_settled[index]) {
            if self.body.is_ball() {
                meetings.extend(self.meet_ball(index));
            } else if facet.gap >= least_gap {
                ahead.push(index);
            } else if !facet.is_clear_of(self.body, self.pair.prediction) {
                meetings.extend(self.meet(index, scratch.get_or_insert_with(ContactManifold::new)));
            }
        }
        for index in ahead {
            if !self.is_settled[index] && !self.facets[index].is_beside(self.body, 0.0) {
                self.take_clipped(index, f32::NEG_INFINITY);
            }
        }
        meetings.arrange_by(|a, b| a.gap.total_cmp(&b.gap));
        for meeting in &meetings {
            if !self.is_settled[meeting.facet] && self.facets[meeting.facet].gap >= meeting.gap - 0.1 * self.tolerance {
                self.try_face(meeting.facet);
            }
        }
        for meeting in meetings.drain(..) {
            if self.is_settled[meeting.facet] {
                continue;
            }
            if !self.is_covered(&meeting) {
                self.found.push((meeting.facet, meeting.contact));
                continue;
            }
            let least_gap = (MOST_DEEPENING.0 * meeting.gap).min(-MOST_DEEPENING.1);
            if self.facets[meeting.facet].gap < least_gap || !self.try_face(meeting.facet) {
                self.take_clipped(meeting.facet, least_gap);
            }
        }
    }

    /// Takes what lies over one triangle of the body's side, but no point that is deeper than `least_gap`.
    fn take_clipped(&mut self, index: usize, least_gap: f32) {
        let (facet, mut contact) = (&self.facets[index], PlaneContact::new(self.facets[index].normal));
        let points = facet.clip(&self.side_towards(facet)).into_iter().map(|at| self.over(facet, at));
        points.filter(|point| point.gap >= least_gap).for_each(|point| contact.add(point));
        if contact.least_gap() <= self.pair.prediction {
            self.found.push((index, contact));
        }
    }

    fn meet_ball(&self, facet: usize) -> Option<Meeting> {
        // The margin leaves every case that rounding could decide to the exact test.
        if self.facets[facet].is_out_of_reach(self.body.skin + self.pair.prediction + 4.0 * self.tolerance) {
            return None;
        }
        let point = self.facets[facet].nearest_to(Vector::ZERO);
        let gap = Some(point.length() - self.body.skin).filter(|&gap| gap <= self.pair.prediction)?;
        let normal = (-point).try_normalize().unwrap_or(self.facets[facet].normal);
        let mut contact = PlaneContact::new(normal);
        contact.add(Point { on_core: CorePoint::CENTRE, gap });
        Some(Meeting { facet, gap, point, normal, contact })
    }

    /// The general routine for two convex shapes.
    fn meet(&self, facet: usize, scratch: &mut ContactManifold) -> Option<Meeting> {
        let (ContactPair { dispatcher, convex, pose, prediction, .. }, body) = (self.pair, self.body);
        let (triangle, pose) = (self.facets[facet].triangle(), Isometry::from_rotation(pose.rotation));
        scratch.clear();
        dispatcher.contact_manifold_convex_convex(&pose, &triangle, *convex, None, None, *prediction, scratch).ok()?;
        let deepest = scratch.find_deepest_contact().filter(|point| point.dist <= *prediction)?;
        let normal = scratch.local_n1;
        let mut contact = PlaneContact::new(normal);
        for point in &scratch.points {
            let at = pose.rotation * point.local_p2 + normal * body.skin;
            contact.add(Point { on_core: CorePoint::unnamed(at), gap: point.dist });
        }
        Some(Meeting { facet, gap: deepest.dist, point: deepest.local_p1, normal, contact })
    }

    /// The second rule. Without comparisons left, the face is the safer guess.
    fn is_covered(&mut self, &Meeting { facet, point, normal, .. }: &Meeting) -> bool {
        let tolerance = self.tolerance;
        let least = self.facets[facet].rise_from(point, normal, 0.1 * tolerance) + LEAST_RISE;
        let covers = |other: &Facet| {
            other.passes_through(point, tolerance) && other.rise_from(point, normal, 0.1 * tolerance) > least
        };
        !self.may_compare() || self.facets.iter().any(covers)
    }

    fn may_compare(&mut self) -> bool {
        self.comparisons_left.checked_sub(1).inspect(|&left| self.comparisons_left = left).is_some()
    }

    /// The first rule: takes a facet's plane if the triangles that are level with it hold the body's lowest point.
    fn try_face(&mut self, index: usize) -> bool {
        let (facets, tolerance) = (self.facets, self.tolerance);
        let (facet, others) = (&facets[index], if self.may_compare() { facets } else { &facets[index..=index] });
        let level = || others.iter().filter(|other| other.is_level_with(facet, tolerance));
        let is_held = |at: Vector| facet.is_under(at, 0.0) || level().any(|other| other.is_under(at, 0.0));

        let (side, mut contact, mut overhangs) = (self.side_towards(facet), PlaneContact::new(facet.normal), false);
        for point in side.iter().map(|&corner| self.over(facet, corner)) {
            if is_held(point.on_core.at) {
                contact.add(point);
            } else {
                overhangs |= point.gap <= self.pair.prediction;
            }
        }
        if overhangs {
            level().flat_map(|other| other.clip(&side)).for_each(|at| contact.add(self.over(facet, at)));
        }
        // A side is at most four points of the body, which need not include its lowest.
        if contact.least_gap() > facet.gap + 0.25 * tolerance && is_held(facet.tip) {
            contact.add(self.over(facet, CorePoint::unnamed(facet.tip)));
        }
        if contact.least_gap() > facet.gap + tolerance {
            return false;
        }
        if others.len() == facets.len() {
            self.found.retain(|(other, _)| !facets[*other].is_behind(facet, tolerance));
            self.is_settled.iter_mut().zip(facets).for_each(|(is, other)| *is |= other.is_behind(facet, tolerance));
        }
        self.is_settled[index] = true;
        self.found.push((index, contact));
        true
    }

    fn side_towards(&self, facet: &Facet) -> Side {
        self.body.side(-facet.normal, facet.tip, || {
            let is_alike = |old: &&ContactManifold| self.pair.normal_of_solid(old).dot(facet.normal) > 0.99;
            let first = self.earlier.iter().filter(is_alike).find_map(|old| old.points.first())?;
            Some(self.pair.point_on_convex(first)).filter(|it| it.id != PackedFeatureId::UNKNOWN).map(|it| it.at)
        })
    }

    fn over(&self, facet: &Facet, on_core: CorePoint) -> Point {
        Point { on_core, gap: facet.height_of(on_core.at) - self.body.skin }
    }
}
