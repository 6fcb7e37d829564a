//! Bodies whose centre is inside the ground, because it was built over them or they were put there.
//!
//! Contacts cannot free them: a cell among others has no face to push with, and a box pushes the shortest way even when
//! that is through the floor. Such a body is moved out if there is a way that passes through nothing else. If there is
//! none, it is held where it is until it is dug out.

use rapier3d::math::{Pose as Isometry, Vector};
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::prelude::{ColliderHandle, LockedAxes, RigidBodyHandle};

use super::ground::HOLD;
use super::paths::Ground;
use super::swept_body::SweptBody;
use crate::backend::interface::Statics;
use crate::backend::rapier::world::RapierWorld;
use crate::backend::report::Report;
use crate::collision::{ShapeView, rounding_at, separation};

/// The cosine of the widest angle at which a way out counts as up, or as down.
const VERTICAL: f32 = 0.7;
/// The most cells that a way out may cross.
const MAX_CELLS: u32 = 256;
/// The room that a body's centre needs on its way out, as a share of half its thinnest extent. What it rests on is
/// further.
const FIT: f32 = 0.9;

impl RapierWorld {
    /// The static solid that `centre` is in, unless contacts can be left to push the body out of it. They can if it is
    /// convex and other ground is not in the way.
    pub(super) fn burying_solid(
        &self,
        handle: RigidBodyHandle,
        centre: Vector,
        ground: &Ground,
        is_blocked: bool,
    ) -> Option<ColliderHandle> {
        let is_stuck = is_blocked || self.data.body(handle).locks_before_burial.is_some();
        ground.0.iter().copied().filter(|&solid| self.physics.bodies[self.owner(solid)].is_fixed()).find(|&solid| {
            let obstacle = self.obstacle(solid);
            obstacle.contains(centre)
                && (is_stuck
                    || ShapeView::of(obstacle.shape).convex().is_none()
                    || self.pushes_into_ground(handle, solid))
        })
    }

    /// Whether the shortest way out of a convex solid leads into other ground. Contacts are soft, so the two would
    /// only squeeze the body between them, and its centre need never come near enough to the ground to be stopped.
    fn pushes_into_ground(&self, handle: RigidBodyHandle, solid: ColliderHandle) -> bool {
        let (cover, own) = (self.obstacle(solid), self.obstacle(self.main_solid(handle)));
        let Some(found) = separation((cover.shape, cover.pose), (own.shape, own.pose)) else { return false };
        let (centre, way) = (own.pose.translation, found.normal * -found.distance.min(0.0));
        let (radius, mut ground) = (FIT * self.data.body(handle).thickness, Ground::default());
        self.find_ground(handle, Aabb::from_points([centre, centre + way]).loosened(radius), &mut ground);
        ground.first_approach(self, centre, way, radius).is_some()
    }

    /// Moves a body that was at `pose` out of `solid`, or else holds it there.
    pub(super) fn dig_out(
        &mut self,
        handle: RigidBodyHandle,
        pose: Isometry,
        solid: ColliderHandle,
        ground: &mut Ground,
        statics: &dyn Statics,
        report: &mut Report,
    ) {
        let reach = self.data.body(handle).reach.max(self.data.body(handle).thickness);
        let (core, centre) = (self.data.body(handle).core, pose * self.data.body(handle).core);
        let mut exit = self.best_exit(handle, pose, solid, ground);
        while exit.is_some_and(|exit| {
            self.fetch_near(Aabb::from_points([centre, exit]).loosened(reach + core.length()), statics)
        }) {
            exit = self.best_exit(handle, pose, solid, ground);
        }
        self.unbury(handle);
        let place =
            Isometry::from_parts(exit.map_or(pose.translation, |exit| exit - pose.rotation * core), pose.rotation);
        if place != *self.physics.bodies[handle].position() {
            self.put_back(handle, place);
        }
        let (body, body_data) = (&mut self.physics.bodies[handle], self.data.body_mut(handle));
        body.set_linvel(Vector::ZERO, false);
        body.set_angvel(Vector::ZERO, false);
        body_data.free_travel = 0.0;
        if exit.is_some() {
            report.displaced.push(body_data.key);
        } else {
            body_data.locks_before_burial = Some(body.locked_axes());
            body.set_locked_axes(LockedAxes::all(), false);
            self.review_joints(handle);
        }
    }

    /// Where its centre goes.
    fn best_exit(
        &self,
        handle: RigidBodyHandle,
        pose: Isometry,
        solid: ColliderHandle,
        ground: &mut Ground,
    ) -> Option<Vector> {
        let (up, rotation) = (-self.physics.gravity.normalize_or_zero(), self.obstacle(solid).pose.rotation);
        let locked = Vector::ONE - self.free_axes(handle);
        // Up is best, since a side may be a drop. Down may be out of the world.
        ([Vector::Y, Vector::X, Vector::Z].into_iter().flat_map(|axis| [axis, -axis]))
            .filter(|&axis| (rotation * axis).dot(up) > -VERTICAL && (rotation * axis * locked).length() < 1e-3)
            .filter_map(|axis| {
                Some(((rotation * axis).dot(up) < VERTICAL, self.exit(handle, pose, solid, axis, ground)?))
            })
            .map(|(is_sideways, exit)| {
                ((is_sideways, exit.distance(pose * self.data.body(handle).core).to_bits()), exit)
            })
            .min_by_key(|&(rank, _)| rank)
            .map(|(_, exit)| exit)
    }

    /// Where a body comes out of `solid` along `axis`, one of the solid's own.
    fn exit(
        &self,
        handle: RigidBodyHandle,
        pose: Isometry,
        solid: ColliderHandle,
        axis: Vector,
        ground: &mut Ground,
    ) -> Option<Vector> {
        let (cover, own) = (self.obstacle(solid), self.obstacle_at(self.main_solid(handle), &pose));
        let centre = own.pose.translation;
        let (thickness, way) = (self.data.body(handle).thickness, cover.pose.rotation * axis);
        let (mut surface, mut cells) = (centre, 0);
        while let Some(depth) = cover.depth_along(surface, axis) {
            // A cell that the body reaches into was empty when it came there. Any other may be the wall of its room.
            if cells == MAX_CELLS || (cells > 0 && !own.contains(surface + way * SweptBody::graze(thickness))) {
                return None;
            }
            surface += way * depth;
            surface += way * rounding_at(surface.abs() + cover.pose.translation.abs() + Vector::splat(depth));
            cells += 1;
        }
        let behind = self.solids_of(handle).filter_map(|each| {
            let part = self.obstacle_at(each, &pose);
            let back = part.pose.rotation.inverse() * -way;
            Some(
                ShapeView::of(part.shape).convex()?.local_support_point(back).dot(back)
                    + (centre - part.pose.translation).dot(way),
            )
        });
        let end = surface + way * behind.fold(0.0, f32::max);
        self.find_ground(handle, Aabb::from_points([centre, end]).loosened(thickness), ground);
        let is_in_the_way = |&other: &ColliderHandle| {
            let obstacle = self.obstacle(other);
            let crossing = || obstacle.first_approach(centre, surface - centre, HOLD * thickness);
            other != solid && (obstacle.contains(surface) || crossing().is_some())
        };
        let is_open = !ground.0.iter().any(is_in_the_way);
        is_open.then(|| ground.slide(self, [surface, end], thickness, self.free_axes(handle), |_, _, _| ()))
    }

    /// Lets go of a body if it was held.
    pub(crate) fn unbury(&mut self, handle: RigidBodyHandle) {
        if let Some(locks) = self.data.body_mut(handle).locks_before_burial.take() {
            self.physics.bodies[handle].set_locked_axes(locks, false);
        }
    }

    /// The axes that the scene locks.
    pub(crate) fn own_locks(&self, handle: RigidBodyHandle) -> LockedAxes {
        self.data.body(handle).locks_before_burial.unwrap_or_else(|| self.physics.bodies[handle].locked_axes())
    }
}
