//! Finds the fast bodies that passed through something in a substep, and puts them back.

use rapier3d::math::{Pose as Isometry, Vector};
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::prelude::{Collider, RigidBody, RigidBodyHandle};

use super::paths::{CcdScratch, FAST, Impact, Rewind, SubstepPath};
use super::swept_body::{CcdHit, GAP, SweptBody};
use crate::backend::interface::Statics;
use crate::backend::rapier::world::RapierWorld;
use crate::backend::report::{Contact, Report, Waypoint};
use crate::collision::{RigidMotion, TimeOfImpact, widen};

impl RapierWorld {
    /// Whether any swept body's velocity would make it fast in a substep of `dt`.
    pub(crate) fn has_fast_body(&self, dt: f32) -> bool {
        self.physics.bodies.iter().any(|(handle, body)| {
            let body_data = self.data.body(handle);
            body_data.ccd && body_data.thickness > 0.0 && body.linvel().length() * dt > FAST * body_data.thickness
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
            let shape = self.solid(path.handle).shape();
            let reach = if path.motion.angular_travel > 0.0 { self.data.body(path.handle).reach } else { 0.0 };
            let start = shape.compute_aabb(&path.motion.from).loosened(reach + GAP);
            path.bounds = start.merged(&start.translated(path.motion.travel));
            ccd.members.push(path.handle.into_raw_parts());
        }
        ccd.members.sort_unstable();
        self.find_rewinds(&mut ccd);

        ccd.rewinds
            .sort_by(|a, b| a.body.into_raw_parts().cmp(&b.body.into_raw_parts()).then(a.time.total_cmp(&b.time)));
        ccd.rewinds.dedup_by_key(|rewind| rewind.body);
        for rewind in &ccd.rewinds {
            ccd.unchecked.push((rewind.body, self.data.body(rewind.body).pose));
            self.take_back_fall(rewind.body, rewind.pose.translation);
            self.put_back(rewind.body, rewind.pose);
        }
        for Rewind { body, impact, .. } in ccd.rewinds.drain(..) {
            if let Some(impact) = impact {
                self.resolve_impact(body, impact);
                report.contacts.push(([body, impact.other].map(|body| self.data.body(body).key), Contact::Transient));
            }
        }
        self.confine_bodies(&mut ccd, statics, report);
        for path in ccd.fast.drain(..).filter(|path| self.physics.bodies[path.handle].is_dynamic()) {
            if report.wants_waypoints {
                let body_data = self.data.body(path.handle);
                report.waypoints.push(Waypoint {
                    key: body_data.key,
                    fraction,
                    position: widen(body_data.pose.translation),
                });
            }
        }
        ccd.members.clear();
        self.ccd = ccd;
    }

    pub(crate) fn solid(&self, body: RigidBodyHandle) -> &Collider {
        &self.physics.colliders[self.physics.bodies[body].colliders()[0]]
    }

    /// Every body whose box meets `bounds`, as one that stood still where it is now.
    fn resting_paths_in(&self, bounds: Aabb, mut visit: impl FnMut(SubstepPath)) {
        self.for_each_solid_in(bounds, |handle, solid| {
            visit(SubstepPath {
                handle,
                motion: RigidMotion::straight(*solid.position(), Vector::ZERO),
                bounds,
                swept: false,
            });
        });
    }

    fn find_rewinds(&self, CcdScratch { fast, members, rewinds, .. }: &mut CcdScratch) {
        for path in fast.iter() {
            self.resting_paths_in(path.bounds, |other| {
                let opts_in = || self.data.body(other.handle).ccd && self.physics.bodies[other.handle].is_fixed();
                if (path.swept || opts_in()) && members.binary_search(&other.handle.into_raw_parts()).is_err() {
                    self.sweep_pair(path, &other, rewinds);
                }
            });
        }
        let spread = fast.iter().fold(Aabb::new_invalid(), |all, path| all.merged(&path.bounds)).extents();
        let axis = spread.max_position();
        fast.sort_by(|a, b| a.bounds.mins[axis].total_cmp(&b.bounds.mins[axis]));
        for (i, path) in fast.iter().enumerate() {
            for other in fast[i + 1..].iter().take_while(|other| other.bounds.mins[axis] <= path.bounds.maxs[axis]) {
                if (path.swept || other.swept) && path.bounds.intersects(&other.bounds) {
                    self.sweep_pair(path, other, rewinds);
                }
            }
        }
    }

    pub(crate) fn can_collide(&self, a: RigidBodyHandle, b: RigidBodyHandle) -> bool {
        (self.physics.bodies[a].is_dynamic() || self.physics.bodies[b].is_dynamic())
            && self.solid(a).collision_groups().test(self.solid(b).collision_groups())
            && !self.data.has_contacts_disabled(self.data.body(a).key, self.data.body(b).key)
    }

    fn swept_body<'a>(&'a self, handle: RigidBodyHandle, motion: &'a RigidMotion) -> SweptBody<'a> {
        let body_data = self.data.body(handle);
        let turn = 2.0 * (body_data.pose.rotation * motion.from.rotation.inverse()).xyz().length();
        let turned_to =
            (turn * body_data.reach > SweptBody::graze(body_data.thickness)).then_some(body_data.pose.rotation);
        SweptBody { shape: self.solid(handle).shape(), motion, thickness: body_data.thickness, turned_to }
    }

    fn sweep_pair(&self, a: &SubstepPath, b: &SubstepPath, rewinds: &mut Vec<Rewind>) {
        let bodies = &self.physics.bodies;
        // From here on `a` is dynamic, and the smaller if both are.
        let rank = |path: &SubstepPath| {
            let body_data = self.data.body(path.handle);
            (!bodies[path.handle].is_dynamic(), body_data.reach.max(body_data.thickness))
        };
        let (a, b) = if rank(b) < rank(a) { (b, a) } else { (a, b) };
        let closing = (a.motion.travel - b.motion.travel).length() + b.motion.angular_travel;
        if closing <= FAST * self.data.body(a.handle).thickness || !self.can_collide(a.handle, b.handle) {
            return;
        }
        let hit = self.swept_body(a.handle, &a.motion).first_hit((self.solid(b.handle).shape(), &b.motion));
        let Some(CcdHit { toi: TimeOfImpact { time, point, normal }, broke_contact }) = hit else { return };

        let b_then = b.motion.at(time);
        let impact = Impact {
            other: b.handle,
            point: b_then.inverse_transform_point(point),
            normal: b_then.rotation.inverse() * normal,
        };
        if bodies[b.handle].is_kinematic() && b.moves() {
            // A kinematic body cannot be put back, so it takes the other along, and deals the blow here: it may have
            // stopped by the next substep.
            let pose = *bodies[b.handle].position() * b_then.inv_mul(&a.motion.at(time));
            let pose = Isometry::from_parts(
                self.clear_of_statics(a.handle, a.motion.at(time), pose.translation),
                pose.rotation,
            );
            return rewinds.push(Rewind { body: a.handle, time, pose, impact: Some(impact) });
        }
        // The core is round, so a body that was stopped by it can keep the turn that it made.
        let rotation = if broke_contact { *bodies[a.handle].rotation() } else { a.motion.from.rotation };
        let pose = Isometry::from_parts(a.motion.at(time).translation, rotation);
        rewinds.push(Rewind { body: a.handle, time, pose, impact: broke_contact.then_some(impact) });
        if b.moves() {
            rewinds.push(Rewind { body: b.handle, time, pose: b_then, impact: None });
        }
    }

    /// How far from `from` towards `target` a body can be taken before it meets static geometry.
    fn clear_of_statics(&self, handle: RigidBodyHandle, from: Isometry, target: Vector) -> Vector {
        let motion = RigidMotion::straight(from, target - from.translation);
        let (swept_body, mut time) = (SweptBody { turned_to: None, ..self.swept_body(handle, &motion) }, 1.0_f32);
        let start = swept_body.shape.compute_aabb(&from);
        self.resting_paths_in(start.merged(&start.translated(motion.travel)), |other| {
            if self.physics.bodies[other.handle].is_fixed()
                && self.can_collide(handle, other.handle)
                && let Some(hit) = swept_body.first_hit((self.solid(other.handle).shape(), &other.motion))
            {
                time = time.min(hit.toi.time);
            }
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

    /// Resolves a collision without friction, through the centre of `handle`.
    fn resolve_impact(&mut self, handle: RigidBodyHandle, Impact { other, point, normal }: Impact) {
        let restitution = self.restitution(handle, other);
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
    }
}
