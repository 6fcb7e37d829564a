//! A body's contacts as the solver saw them in the last substep.

use arrayvec::ArrayVec;
use rapier3d::math::Vector;
use rapier3d::prelude::{ColliderHandle, ContactManifold, ContactPair, RigidBodyHandle};

use super::world::RapierWorld;

/// The most points that Rapier solves for one patch.
pub(crate) const MAX_POINTS: usize = 4;
/// Points that lie within this slope of a loaded one touch together with it.
const FLUSH_SLOPE: f32 = 0.02;

/// Where a body meets another along one normal.
pub(crate) struct Patch {
    pub other: RigidBodyHandle,
    /// This body's solid, and the other's.
    pub solids: [ColliderHandle; 2],
    /// Points from the other body to this one.
    pub normal: Vector,
    pub points: ArrayVec<PatchPoint, MAX_POINTS>,
    pub friction: f32,
    /// The impulse along the normal in the last solver iteration, by when a blow is over.
    pub steady_impulse: f32,
    /// Whether friction had strength to spare.
    pub is_stuck: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct PatchPoint {
    /// From this body's centre to the point, and from the other's. The arm of a static body has no meaning.
    pub arms: [Vector; 2],
    /// Where it is on this body, and on the other, at the poses in `BodyData`.
    pub places: [Vector; 2],
    /// How far apart the surfaces are there, at the poses in `BodyData`.
    pub gap: f32,
    /// The impulse along the normal over the whole substep.
    pub impulse: f32,
}

impl Patch {
    pub fn loaded_points(&self) -> impl Iterator<Item = &PatchPoint> {
        self.points.iter().filter(|point| point.impulse > 0.0)
    }

    /// The loaded points, and those that would have shared the load if the solver had converged.
    pub fn touching_points(&self) -> impl Iterator<Item = &PatchPoint> {
        let nearest = self.loaded_points().min_by(|a, b| a.gap.total_cmp(&b.gap));
        self.points.iter().filter(move |point| {
            let is_flush = |to: &PatchPoint| point.gap - to.gap <= FLUSH_SLOPE * point.arms[0].distance(to.arms[0]);
            point.impulse > 0.0 || nearest.is_some_and(is_flush)
        })
    }
}

impl RapierWorld {
    /// The patches of a body, including those that are only about to touch.
    pub(crate) fn patches(&self, handle: RigidBodyHandle) -> impl Iterator<Item = Patch> {
        self.patches_where(handle, |_| true)
    }

    /// Those whose manifolds pass a test, which spares making the others.
    pub(crate) fn patches_where(
        &self,
        handle: RigidBodyHandle,
        is_wanted: impl Fn(&ContactManifold) -> bool + Copy,
    ) -> impl Iterator<Item = Patch> {
        let solids = self.physics.bodies[handle].colliders().iter();
        solids.flat_map(|&solid| self.physics.narrow_phase.contact_pairs_with(solid)).flat_map(move |pair| {
            let solved = pair.solver_manifolds().iter().filter(|each| !each.data.solver_contacts.is_empty());
            solved.filter(move |each| is_wanted(each)).filter_map(move |each| self.patch(handle, pair, each))
        })
    }

    fn patch(&self, handle: RigidBodyHandle, pair: &ContactPair, manifold: &ContactManifold) -> Option<Patch> {
        let data = &manifold.data;
        let (first, second) = data.rigid_body1.zip(data.rigid_body2)?;
        let is_first = first == handle;
        // An anchor on a static body is in the world's frame already.
        let place = |body: RigidBodyHandle, anchor: Vector| match self.physics.bodies[body].is_fixed() {
            true => anchor,
            false => self.data.body(body).pose * anchor,
        };
        let (mut points, mut load, mut friction) = (ArrayVec::new(), 0.0, 0.0);
        for contact in data.solver_contacts.iter().take(MAX_POINTS) {
            let solved = &manifold.points.get(contact.contact_indices()[0] as usize)?.data;
            let places = [place(first, contact.anchor1), place(second, contact.anchor2)];
            points.push(PatchPoint {
                arms: own_first([solved.solver_dp1, solved.solver_dp2], is_first),
                places: own_first(places, is_first),
                gap: (places[1] - places[0]).dot(data.normal),
                impulse: solved.impulse,
            });
            load += solved.warmstart_impulse;
            // Each point holds the friction of the whole patch.
            friction = solved.warmstart_tangent_world.length();
        }
        let (other, normal) = if is_first { (second, -data.normal) } else { (first, data.normal) };
        let (solids, is_stuck) =
            (own_first([pair.collider1, pair.collider2], is_first), friction < 0.99 * data.friction * load);
        Some(Patch { other, solids, normal, points, friction: data.friction, steady_impulse: load, is_stuck })
    }
}

fn own_first<T>([a, b]: [T; 2], is_first: bool) -> [T; 2] {
    if is_first { [a, b] } else { [b, a] }
}
