//! Finds the fast bodies that passed through something in a substep, and puts them back.

use rapier3d::math::{Pose as Isometry, Vector};
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::prelude::{ColliderHandle, RigidBody, RigidBodyHandle};

use super::paths::{CcdScratch, Collision, FAST, Rewind, SubstepPath};
use super::swept_body::{CcdHit, GAP, SweptBody};
use crate::backend::interface::Statics;
use crate::backend::rapier::impacts::Stop;
use crate::backend::rapier::world::RapierWorld;
use crate::backend::report::{Report, Waypoint};
use crate::base::Arrange;
use crate::collision::{RigidMotion, ShapeView, TimeOfImpact};

impl RapierWorld {
    /// Whether any swept body's velocity would make it fast in a substep of `dt`.
    pub(crate) fn has_fast_body(&self, dt: f32) -> bool {
        self.physics.bodies.iter().any(|(handle, body)| {
            let body_data = self.data.body(handle);
            body_data.ccd && body_data.thinnest > 0.0 && body.linvel().length() * dt > FAST * body_data.thinnest
        })
    }

    /// Puts back the fast bodies that passed through something in the substep that ends at `fraction` of the tick.
    pub(crate) fn stop_tunnelling(&mut self, fraction: f64, statics: &dyn Statics, report: &mut Report) {
        if self.ccd.fast.is_empty() && self.ccd.unchecked.is_empty() {
            return;
        }
        let mut ccd = std::mem::take(&mut self.ccd);
        ccd.fast.retain(|path| self.physics.bodies[path.handle].is_enabled());
        for path in &mut ccd.fast {
            let reach = if path.motion.angular_travel > 0.0 { self.data.body(path.handle).reach } else { 0.0 };
            let start = self.bounds_at(path.handle, &path.motion.from).loosened(reach + GAP);
            path.bounds = start.merged(&start.translated(path.motion.travel));
            ccd.members.push(path.handle.into_raw_parts());
        }
        ccd.members.sort_unstable();
        self.find_rewinds(&mut ccd);

        ccd.rewinds
            .arrange_by(|a, b| a.body.into_raw_parts().cmp(&b.body.into_raw_parts()).then(a.time.total_cmp(&b.time)));
        ccd.rewinds.dedup_by_key(|rewind| rewind.body);
        self.rewind_limbs(&mut ccd.rewinds);
        for rewind in &ccd.rewinds {
            ccd.unchecked.push((rewind.body, self.data.body(rewind.body).pose));
            self.take_back_fall(rewind.body, rewind.pose.translation);
            self.put_back(rewind.body, rewind.pose);
        }
        for collision in ccd.rewinds.drain(..).filter_map(|rewind| rewind.collision) {
            let stop = self.resolve_collision(collision);
            self.report_stop(&stop, report);
        }
        self.confine_bodies(&mut ccd, statics, report);
        for path in ccd.fast.drain(..).filter(|path| self.physics.bodies[path.handle].is_dynamic()) {
            if report.wants_waypoints {
                let body_data = self.data.body(path.handle);
                report.waypoints.push(Waypoint {
                    key: body_data.key,
                    fraction,
                    position: body_data.entity_pose(&body_data.pose).position,
                });
            }
        }
        ccd.members.clear();
        self.ccd = ccd;
    }

    /// The path of a body that stood still where it is now.
    fn resting_path(&self, handle: RigidBodyHandle, bounds: Aabb) -> SubstepPath {
        let motion = RigidMotion::straight(*self.physics.bodies[handle].position(), Vector::ZERO);
        SubstepPath { handle, motion, bounds, swept: false }
    }

    /// The path of a body that was not fast. A platform keeps its motion, or what it carries would seem to run into it.
    fn slow_path(&self, handle: RigidBodyHandle, bounds: Aabb) -> SubstepPath {
        let (body, mut path) = (&self.physics.bodies[handle], self.resting_path(handle, bounds));
        if body.is_kinematic() && !self.data.body(handle).is_character {
            path.motion.travel = body.linvel() * self.physics.integration_parameters.dt;
            path.motion.from.translation -= path.motion.travel;
        }
        path
    }

    fn find_rewinds(&self, CcdScratch { fast, members, rewinds, .. }: &mut CcdScratch) {
        for path in fast.iter() {
            self.for_each_solid_in(path.bounds, |other, solid| {
                let opts_in = || self.data.body(other).ccd && self.physics.bodies[other].is_fixed();
                if (path.swept || opts_in()) && members.binary_search(&other.into_raw_parts()).is_err() {
                    self.sweep_against(path, (&self.slow_path(other, path.bounds), solid), rewinds);
                }
            });
        }
        let spread = fast.iter().fold(Aabb::new_invalid(), |all, path| all.merged(&path.bounds)).extents();
        let axis = spread.max_position();
        fast.arrange_by(|a, b| a.bounds.mins[axis].total_cmp(&b.bounds.mins[axis]));
        for (i, path) in fast.iter().enumerate() {
            for other in fast[i + 1..].iter().take_while(|other| other.bounds.mins[axis] <= path.bounds.maxs[axis]) {
                if (path.swept || other.swept) && path.bounds.intersects(&other.bounds) {
                    self.solids_of(other.handle).for_each(|solid| self.sweep_against(path, (other, solid), rewinds));
                }
            }
        }
    }

    /// The first crash of the convex solid `own` into `other`, given the motions of their bodies.
    fn first_hit(
        &self,
        own: (ColliderHandle, &RigidMotion),
        other: (ColliderHandle, &RigidMotion),
        turns: bool,
    ) -> Option<CcdHit> {
        let (body_data, shape) = (self.data.body(self.owner(own.0)), self.physics.colliders[own.0].shape());
        let (thickness, arrival) = (ShapeView::of(shape).thickness(), body_data.pose.rotation);
        let turn = 2.0 * (arrival * own.1.from.rotation.inverse()).xyz().length();
        let turned_start = (turns && turn * body_data.reach > SweptBody::graze(thickness))
            .then(|| Isometry::from_parts(own.1.from.translation, arrival) * *self.offset(own.0));
        let [motion, others] = [own, other].map(|(solid, motion)| motion.of_part(self.offset(solid)));
        let target = (self.physics.colliders[other.0].shape(), &others);
        SweptBody { shape, motion: &motion, thickness, turned_start }.first_hit(target)
    }

    /// Sweeps each solid of a body against one solid of another.
    fn sweep_against(&self, path: &SubstepPath, other: (&SubstepPath, ColliderHandle), rewinds: &mut Vec<Rewind>) {
        let is_compound = self.physics.bodies[path.handle].colliders().len() > 1;
        let around = |path: &SubstepPath, solid| {
            let start = self.obstacle_at(solid, &path.motion.from).bounds().loosened(path.motion.angular_travel + GAP);
            start.merged(&start.translated(path.motion.travel))
        };
        let others = is_compound.then(|| around(other.0, other.1));
        for own in self.solids_of(path.handle).filter(|&own| others.is_none_or(|it| it.intersects(&around(path, own))))
        {
            self.sweep_pair((path, own), other, rewinds);
        }
    }

    fn sweep_pair(
        &self,
        a: (&SubstepPath, ColliderHandle),
        b: (&SubstepPath, ColliderHandle),
        rewinds: &mut Vec<Rewind>,
    ) {
        let bodies = &self.physics.bodies;
        // From here on `a` is dynamic, and the smaller if both are.
        let rank = |path: &SubstepPath| {
            let body_data = self.data.body(path.handle);
            (!bodies[path.handle].is_dynamic(), body_data.reach.max(body_data.thickness))
        };
        let ((a, own), (b, other)) = if rank(b.0) < rank(a.0) { (b, a) } else { (a, b) };
        let closing = (a.motion.travel - b.motion.travel).length() + b.motion.angular_travel;
        let thickness = ShapeView::of(self.physics.colliders[own].shape()).thickness();
        if closing <= FAST * thickness || !self.can_meet(own, other) {
            return;
        }
        let sweep = |motion: &RigidMotion| self.first_hit((own, motion), (other, &b.motion), true);
        let hit = sweep(&a.motion).and_then(|hit| match self.lifted_from_floor(a, hit.toi.normal, thickness) {
            Some(lifted) => sweep(&lifted),
            None => Some(hit),
        });
        let Some(CcdHit { toi: TimeOfImpact { time, point, normal }, broke_contact }) = hit else { return };
        let b_then = b.motion.at(time);
        let collision = Collision {
            solids: [own, other],
            point: b_then.inverse_transform_point(point),
            normal: b_then.rotation.inverse() * normal,
        };
        if bodies[b.handle].is_kinematic() && b.moves() {
            // A kinematic body cannot be put back, so it takes the other along. The collision is resolved here, since
            // that body may have stopped by the next substep.
            let pose = *bodies[b.handle].position() * b_then.inv_mul(&a.motion.at(time));
            let pose = Isometry::from_parts(
                self.clear_of_statics(a.handle, a.motion.at(time), pose.translation),
                pose.rotation,
            );
            return rewinds.push(Rewind { body: a.handle, time, pose, collision: Some(collision) });
        }
        // The core is round, so a body that was stopped by one at its centre of mass can keep the turn that it made.
        let is_centred = self.offset(own).translation == Vector::ZERO;
        let rotation = if broke_contact && is_centred { *bodies[a.handle].rotation() } else { a.motion.from.rotation };
        let pose = Isometry::from_parts(a.motion.at(time).translation, rotation);
        rewinds.push(Rewind { body: a.handle, time, pose, collision: broke_contact.then_some(collision) });
        if b.moves() {
            rewinds.push(Rewind { body: b.handle, time, pose: b_then, collision: None });
        }
    }

    /// How far from `from` towards `target` a body can be taken before it meets static geometry.
    fn clear_of_statics(&self, handle: RigidBodyHandle, from: Isometry, target: Vector) -> Vector {
        let (motion, mut time) = (RigidMotion::straight(from, target - from.translation), 1.0_f32);
        let start = self.bounds_at(handle, &from);
        self.for_each_solid_in(start.merged(&start.translated(motion.travel)), |body, other| {
            let still = self.resting_path(body, start).motion;
            let meets = |&own: &ColliderHandle| self.physics.bodies[body].is_fixed() && self.can_meet(own, other);
            let hits =
                self.solids_of(handle).filter(meets).map(|own| self.first_hit((own, &motion), (other, &still), false));
            time = hits.flatten().fold(time, |earliest, hit| earliest.min(hit.toi.time));
        });
        motion.at(time).translation
    }

    pub(super) fn put_back(&mut self, handle: RigidBodyHandle, pose: Isometry) {
        // Being taken along must not move a body on an axis that it is locked on.
        let body = &mut self.physics.bodies[handle];
        let (now, free) = (*body.position(), body.mass_properties().effective_inv_mass.cmpgt(Vector::ZERO));
        let rotation = if body.is_rotation_locked().contains(&true) { now.rotation } else { pose.rotation.normalize() };
        let pose = Isometry::from_parts(Vector::select(free, pose.translation, now.translation), rotation);
        if pose.is_finite() {
            body.set_position(pose, true);
            self.data.body_mut(handle).pose = pose;
            self.forget_contacts(handle);
        }
    }

    /// Slows a falling body that is about to be put back up, or it would fall the same way twice and gain energy.
    pub(super) fn take_back_fall(&mut self, handle: RigidBodyHandle, to: Vector) {
        let (body, gravity) = (&self.physics.bodies[handle], self.gravity_on(handle));
        let (down, work) = (gravity.normalize_or_zero(), gravity.dot(body.translation() - to));
        let (velocity, fall) = (body.linvel(), body.linvel().dot(down));
        if fall > 0.0 && work > 0.0 {
            let slower = (fall * fall - 2.0 * work).max(0.0).sqrt();
            self.physics.bodies[handle].set_linvel(velocity + down * (slower - fall), false);
        }
    }

    /// Resolves a collision without friction, through the centre of mass of the body that was put back.
    fn resolve_collision(&mut self, Collision { solids, point, normal }: Collision) -> Stop {
        let ([handle, other], restitution) = (solids.map(|solid| self.owner(solid)), self.restitution(solids));
        let (body, struck) = (&self.physics.bodies[handle], &self.physics.bodies[other]);
        let (point, normal) = (*struck.position() * point, struck.rotation() * normal);
        let closing = (struck.velocity_at_point(point) - body.linvel()).dot(normal);
        let give = |body: &RigidBody| normal.dot(body.mass_properties().effective_inv_mass * normal);
        let arm = (point - struck.translation()).cross(normal);
        let turning = arm.dot(struck.mass_properties().effective_world_inv_inertia.mul_vec(arm));
        let impulse = normal * (closing * (1.0 + restitution) / (give(body) + give(struck) + turning));
        if closing > 0.0 && impulse.is_finite() {
            self.physics.bodies[handle].apply_impulse(impulse, true);
            if self.physics.bodies[other].is_dynamic() {
                self.physics.bodies[other].apply_impulse_at_point(-impulse, point, true);
            }
        }
        Stop { solids, point, normal, speed: closing, impulse: impulse.dot(normal) }
    }
}
