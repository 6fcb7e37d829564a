//! The contacts of a body with many triangles, gathered into one manifold for each plane that it touches.

use arrayvec::ArrayVec;
use rapier3d::math::Vector;
use rapier3d::parry::query::TrackedContact;
use rapier3d::parry::shape::PackedFeatureId;
use rapier3d::prelude::{ContactData, ContactManifold};

use super::body::{Body, CorePoint};
use super::pair::ContactPair;

/// The most points that Rapier solves for one manifold.
const MAX_POINTS: usize = 4;
const MAX_PLANES: usize = 12;
/// Normals share a manifold when the cosine between them is above this: that of 1°, and of 25° once there is no room.
const SAME_NORMAL: [f32; 2] = [0.999_85, 0.9];
/// Points nearer to each other than this are one, and a point must be deeper by this to count as deeper, in metres.
const SAME_POINT: f32 = 1e-4;
/// Across a gap of up to this a point counts as touching, in metres.
const TOUCHING: f32 = 5e-4;
/// Touching points lie in a line when none is further from it than this share of its length.
const LEAST_WIDTH: f32 = 0.01;
/// How far a point may have slid on the body and still inherit an impulse, in metres.
const MOST_SLIDE: f32 = 0.05;

#[derive(Clone, Copy)]
pub(super) struct Point {
    pub on_core: CorePoint,
    pub gap: f32,
}

/// The points that share a normal.
pub(super) struct PlaneContact {
    normal: Vector,
    points: ArrayVec<Point, { 3 * MAX_POINTS }>,
}

impl PlaneContact {
    pub fn new(normal: Vector) -> Self {
        Self { normal, points: ArrayVec::new() }
    }

    pub fn least_gap(&self) -> f32 {
        self.points.iter().fold(f32::INFINITY, |least, point| least.min(point.gap))
    }

    pub fn add(&mut self, new: Point) {
        let is_same = |old: &&mut Point| old.on_core.at.distance_squared(new.on_core.at) < SAME_POINT * SAME_POINT;
        if let Some(old) = self.points.iter_mut().find(is_same) {
            old.gap = old.gap.min(new.gap);
            return;
        }
        if self.points.is_full() {
            self.reduce();
        }
        self.points.push(new);
    }

    /// Keeps four points: those that span the most of what touches, then those that the least turn would bring to touch.
    /// The deepest takes the place of one only if it is clearly deeper, since on a body at rest it is a matter of rounding.
    fn reduce(&mut self) {
        let points = &self.points;
        if points.len() <= MAX_POINTS {
            return;
        }
        let at = |index: usize| points[index].on_core.at;
        let best = |measure: &dyn Fn(usize) -> f32| {
            (0..points.len())
                .map(|i| (i, measure(i)))
                .fold((0, f32::MIN), |best, next| if next.1 > best.1 { next } else { best })
        };
        let (deepest, depth) = best(&|i| -points[i].gap);
        let most_gap = (-depth).max(0.0) + TOUCHING;
        let touching = |measure: &dyn Fn(Vector) -> f32| {
            best(&|i| if points[i].gap <= most_gap { measure(at(i)) } else { f32::MIN })
        };

        let start = at(touching(&|_| 0.0).0);
        let first = touching(&|point| point.distance_squared(start)).0;
        let (second, span) = touching(&|point| point.distance_squared(at(first)));
        let mut kept = ArrayVec::<usize, MAX_POINTS>::from_iter([first]);
        kept.extend((second != first).then_some(second));
        for across in [self.normal, -self.normal].map(|normal| (at(second) - at(first)).cross(normal)) {
            let (aside, area) = touching(&|point| (point - at(first)).dot(across));
            kept.extend((area > LEAST_WIDTH * span).then_some(aside));
        }
        let nearest = |kept: &[usize], to: usize| {
            let distances = kept.iter().map(|&i| at(i).distance(at(to))).enumerate();
            distances.fold((0, f32::MAX), |best, next| if next.1 < best.1 { next } else { best })
        };
        if kept.iter().all(|&i| -depth < points[i].gap - SAME_POINT) {
            if kept.is_full() {
                kept.swap_remove(nearest(&kept, deepest).0);
            }
            kept.push(deepest);
        }
        while !kept.is_full() {
            let (next, score) = best(&|i| {
                if points[i].gap > most_gap && !kept.contains(&i) {
                    -(points[i].gap + depth) / nearest(&kept, i).1
                } else {
                    f32::MIN
                }
            });
            if score == f32::MIN {
                break;
            }
            kept.push(next);
        }
        let mut index = 0;
        self.points.retain(|_| {
            index += 1;
            kept.contains(&(index - 1))
        });
    }
}

#[derive(Default)]
pub(super) struct PlaneContacts(ArrayVec<PlaneContact, MAX_PLANES>);

impl PlaneContacts {
    /// The deepest must come first: once there is no room, one that is like no other is left out.
    pub fn add(&mut self, new: PlaneContact) {
        let least = SAME_NORMAL[usize::from(self.0.is_full())];
        match self.0.iter_mut().find(|old| old.normal.dot(new.normal) > least) {
            Some(old) => new.points.iter().for_each(|&point| old.add(point)),
            None if new.points.is_empty() => {}
            None => drop(self.0.try_push(new)),
        }
    }

    /// Replaces the content of the manifolds. A plane keeps the manifold that it had, and its points their impulses.
    ///
    /// Rapier 0.36 lists each manifold that it solves by its index (narrow_phase/solver_graph.rs), so none may move, and
    /// one may go only after a substep without contacts.
    pub fn write(&mut self, pair: &ContactPair, body: &Body, manifolds: &mut Vec<ContactManifold>) {
        // For each manifold, the plane that it gets.
        let mut owners = [None; MAX_PLANES];
        for (index, plane) in self.0.iter().enumerate() {
            let free =
                manifolds.iter().zip(&mut owners).filter(|(old, owner)| owner.is_none() && !old.points.is_empty());
            let likeness = free.map(|(old, owner)| (pair.normal_of_solid(old).dot(plane.normal), owner));
            if let Some((_, owner)) = likeness.filter(|like| like.0 > SAME_NORMAL[1]).max_by(|a, b| a.0.total_cmp(&b.0))
            {
                *owner = Some(index);
            }
        }
        manifolds.iter_mut().zip(&owners).filter(|(_, owner)| owner.is_none()).for_each(|(old, _)| old.clear());
        for (index, plane) in self.0.iter_mut().enumerate() {
            let own = owners.iter().position(|&owner| owner == Some(index));
            let slot = own.or_else(|| owners.iter().position(Option::is_none)).unwrap_or(0);
            owners[slot] = Some(index);
            if slot == manifolds.len() {
                manifolds.reserve_exact(1);
                manifolds.push(ContactManifold::new());
            }
            plane.reduce();
            fill(&mut manifolds[slot], plane, pair, body);
        }
        // The first stays, so that a body which bounces need not allocate it again.
        let is_idle = |last: &ContactManifold| last.points.is_empty() && last.data.solver_contacts.is_empty();
        while manifolds.len() > 1 && manifolds.last().is_some_and(is_idle) {
            manifolds.pop();
        }
    }
}

fn fill(manifold: &mut ContactManifold, plane: &PlaneContact, pair: &ContactPair, body: &Body) {
    let mut old: ArrayVec<(CorePoint, ContactData), MAX_POINTS> =
        manifold.points.iter().take(MAX_POINTS).map(|point| (pair.point_on_convex(point), point.data)).collect();
    let (normal, back) = (plane.normal, body.back * -plane.normal);
    (manifold.local_n1, manifold.local_n2) = if pair.is_solid_first { (normal, back) } else { (back, normal) };
    manifold.points.clear();
    manifold.points.reserve_exact(plane.points.len());
    let mut strangers = ArrayVec::<usize, MAX_POINTS>::new();
    for &Point { on_core: CorePoint { at, id }, gap } in &plane.points {
        let on_solid = pair.pose.translation + (at - normal * (body.skin + gap));
        let on_convex = body.back * at + back * body.skin;
        let mut point = TrackedContact::flipped(on_solid, on_convex, id, id, gap, !pair.is_solid_first);
        match old.iter().position(|(before, _)| before.id == id && id != PackedFeatureId::UNKNOWN) {
            Some(same) => point.data = old.swap_remove(same).1,
            None => strangers.push(manifold.points.len()),
        }
        manifold.points.push(point);
    }
    for index in strangers {
        let (point, at) = (&mut manifold.points[index], plane.points[index].on_core.at);
        let on_convex = body.back * at + back * body.skin;
        let slides = old.iter().map(|(before, _)| before.at.distance_squared(on_convex)).enumerate();
        let nearest = slides.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|slide| slide.1 < MOST_SLIDE * MOST_SLIDE);
        if let Some((same, _)) = nearest {
            point.data = old.swap_remove(same).1;
        }
    }
}
