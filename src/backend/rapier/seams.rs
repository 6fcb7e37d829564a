//! Seams between solids: floor tiles that abut, a lift at its landing, a wall that ends under a floor.
//!
//! Rapier finds each pair's contacts alone, so a body that slides on one tile meets the side of the next. Before a
//! substep, the contacts of a body that is near several such solids are worked out together, to find the planes that
//! hold it. A contact whose points all lie on or under another solid's plane is covered. The hook keeps it from the
//! solver, or gives it that plane's normal if it bears a side that lies across the seam.

use rapier3d::math::{Pose as Isometry, Vector};
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::{ColliderHandle, ContactManifold, ContactModificationContext, RigidBodyHandle, RigidBodySet};
use smallvec::SmallVec;

use super::data::WorldData;
use super::scratch::{Cover, Covers};
use super::statics::grown;
use super::workarounds::NEEDS_FRESH_NORMAL;
use super::world::RapierWorld;
use crate::base::Arrange;
use crate::collision::flush_tolerance;

/// How far around a body the search for solids looks, so that it serves for several substeps, in metres.
const AHEAD: f32 = 0.25;
/// A substep uses up at least this much of that, so that a solid which arrives is found before long.
const LEAST_TRAVEL: f32 = 0.02;
/// The cosine of the most that a side may lean and still be borne by both solids, which is 3°.
const LEANING: f32 = 0.9986;
/// How many of a body's deepest contacts can cover others, which keeps the cost linear.
const MOST_COVERS: usize = 16;

/// A contact with a solid that is not dynamic.
struct GroundContact {
    plane: Cover,
    /// On that solid, and measured from the body.
    points: SmallVec<[Vector; 8]>,
}

impl GroundContact {
    /// `None` if the manifold has no points. `poses` are those of its two shapes, of which the solid is `poses[side]`.
    fn of(manifold: &ContactManifold, solid: ColliderHandle, poses: [&Isometry; 2], side: usize) -> Option<Self> {
        let (deepest, centre) = (manifold.find_deepest_contact()?, poses[side].inv_mul(poses[1 - side]).translation);
        let place = |points: [Vector; 2]| poses[side].rotation * (points[side] - centre);
        let normal = poses[side].rotation * [manifold.local_n1, manifold.local_n2][side];
        Some(Self {
            plane: Cover { solid, normal, point: place([deepest.local_p1, deepest.local_p2]), gap: deepest.dist },
            points: manifold.points.iter().map(|point| place([point.local_p1, point.local_p2])).collect(),
        })
    }

    /// `tolerance` is the highest step that counts as flat.
    fn is_under(&self, cover: &Cover, tolerance: f32) -> bool {
        let Cover { solid, normal, gap, .. } = self.plane;
        // Between like normals even a slight step is a real crease, such as a ball comes to rest in.
        let sine = if normal.dot(cover.normal) > 0.0 { normal.cross(cover.normal).length() } else { 1.0 };
        let most_height = tolerance * (3.0 * sine).clamp(0.02, 1.0);
        // A body that slides over a covered face is about as deep in it as in the floor. One that is far deeper is inside.
        solid != cover.solid
            && sine > 1e-3
            && gap >= 2.0 * cover.gap.min(0.0) - tolerance
            && self.points.iter().all(|&point| (point - cover.point).dot(cover.normal) <= most_height)
    }
}

fn is_ground(data: &WorldData, bodies: &RigidBodySet, body: RigidBodyHandle) -> bool {
    !bodies[body].is_dynamic() && !data.body(body).is_character
}

pub(super) fn mend_covered_contact(data: &WorldData, covers: &Covers, pair: &mut ContactModificationContext) {
    let (solids, bodies) = ([pair.collider1, pair.collider2], [pair.rigid_body1, pair.rigid_body2]);
    let Some(side) = bodies.iter().position(|body| body.is_some_and(|body| is_ground(data, pair.bodies, body))) else {
        return;
    };
    let colliders = solids.map(|solid| &pair.colliders[solid]);
    let (Some((tolerance, planes)), Some(rigid)) = (covers.get(&solids[1 - side]), pair.rigid_mut()) else { return };
    let contact = GroundContact::of(rigid.manifold, solids[side], colliders.map(|it| it.position()), side);
    let Some(contact) = contact else { return };
    let Some(cover) = planes.iter().find(|cover| contact.is_under(cover, *tolerance)) else { return };
    *rigid.user_data |= NEEDS_FRESH_NORMAL;
    if contact.points.len() > 1 && contact.plane.normal.dot(cover.normal) > LEANING {
        // A side that lies across the seam still needs this half of its support.
        *rigid.normal = if side == 0 { cover.normal } else { -cover.normal };
    } else {
        rigid.solver_contacts.clear();
    }
}

impl RapierWorld {
    /// Runs before each of Rapier's steps.
    pub(super) fn find_covers(&mut self) {
        self.covers.clear();
        if self.data.ground_solids < 2 {
            return;
        }
        // Rapier lists a new body in its tree, and a woken one as awake, only in the step.
        let mut bodies = Vec::from_iter(self.physics.islands.active_bodies().chain(self.data.launched.iter().copied()));
        if !self.data.launched.is_empty() {
            bodies.arrange_by_key(|body| body.into_raw_parts());
            bodies.dedup();
            bodies.retain(|&body| self.physics.bodies.contains(body));
            for &body in &bodies {
                if self.physics.bodies[body].is_fixed() {
                    self.update_tree(body);
                }
            }
        }
        for handle in bodies {
            let (body, body_data) = (&self.physics.bodies[handle], self.data.body(handle));
            let speed = body.linvel().length() + body.angvel().length() * body_data.reach;
            // Twice its travel at this speed, since a blow in the substep may add to that.
            let travel = (2.0 * speed * self.physics.integration_parameters.dt).max(LEAST_TRAVEL);
            if body.is_dynamic() && body_data.seamless_travel <= 0.0 {
                self.review_seams(handle);
            }
            let left = &mut self.data.body_mut(handle).seamless_travel;
            *left = (*left - travel).max(0.0);
        }
    }

    fn review_seams(&mut self, handle: RigidBodyHandle) {
        let (mut grounds, listed) = (SmallVec::<[ColliderHandle; 8]>::new(), self.covers.len());
        self.for_each_solid_in(grown(self.bounds_of(handle), AHEAD), |body, solid| {
            if is_ground(&self.data, &self.physics.bodies, body) {
                grounds.push(solid);
            }
        });
        if grounds.len() < 2 {
            self.data.body_mut(handle).seamless_travel =
                AHEAD - self.physics.integration_parameters.prediction_distance();
        } else {
            grounds.arrange_by_key(|solid| solid.into_raw_parts());
            for &own in self.physics.bodies[handle].colliders() {
                if let Some(found) = self.covers_of(own, &grounds) {
                    self.covers.insert(own, found);
                }
            }
        }
        let is_on_seam = self.covers.len() > listed;
        if std::mem::replace(&mut self.data.body_mut(handle).is_on_seam, is_on_seam) != is_on_seam {
            self.refresh_flags(handle);
        }
    }

    /// The tolerance and the planes that hold one solid of a body, if it has contacts with several of these others.
    fn covers_of(&self, own: ColliderHandle, grounds: &[ColliderHandle]) -> Option<(f32, Vec<Cover>)> {
        let (body, prediction) = (self.obstacle(own), self.physics.integration_parameters.prediction_distance());
        let reach = grown(body.bounds(), prediction);
        let is_near =
            |solid: &ColliderHandle| self.can_meet(own, *solid) && self.obstacle(*solid).bounds().intersects(&reach);
        let near = SmallVec::<[ColliderHandle; 8]>::from_iter(grounds.iter().copied().filter(is_near));
        let (mut contacts, mut manifolds) = (Vec::new(), Vec::<ContactManifold>::new());
        for &solid in near.iter().filter(|_| near.len() > 1) {
            let ground = self.obstacle(solid);
            let (pose, dispatcher) = (ground.pose.inv_mul(&body.pose), self.physics.narrow_phase.query_dispatcher());
            manifolds.clear();
            _ = dispatcher.contact_manifolds(&pose, ground.shape, body.shape, prediction, &mut manifolds, &mut None);
            contacts
                .extend(manifolds.iter().filter_map(|it| GroundContact::of(it, solid, [&ground.pose, &body.pose], 0)));
        }
        if contacts.first()?.plane.solid == contacts.last()?.plane.solid {
            return None;
        }
        // Of two that cover each other, the deeper stays.
        contacts.arrange_by(|a, b| a.plane.gap.total_cmp(&b.plane.gap));
        let (tolerance, mut kept) = (flush_tolerance(body.shape, body.pose.translation), Vec::<GroundContact>::new());
        for contact in contacts {
            if kept.len() < MOST_COVERS && !kept.iter().any(|cover| contact.is_under(&cover.plane, tolerance)) {
                kept.retain(|earlier| !earlier.is_under(&contact.plane, tolerance));
                kept.push(contact);
            }
        }
        Some((tolerance, kept.iter().map(|contact| contact.plane).collect()))
    }
}
