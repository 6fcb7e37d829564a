//! Continuous collision.
//!
//! Rapier's own is off. It never sweeps two bullets against each other, nor a kinematic body; it cannot be switched
//! off for one body; and it takes the ground ahead of a fast sliding body for a wall. After each substep this looks at
//! the paths that fast bodies really took, so a near miss stays a miss. A body that went into another is put back
//! where they met, with its velocity, and the next substep resolves an ordinary contact there. That costs it the rest
//! of the substep's travel. A dynamic body is swept along its path, not through its turn.

use rapier3d::math::{Pose as Isometry, Vector};
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::prelude::{Collider, RigidBody, RigidBodyHandle};

use super::cast::{Meeting, Motion};
use super::convert::{narrow, widen, widen_pose};
use super::sweep::{Crash, GAP, Traveller};
use super::{Note, RapierWorld};
use crate::backend::{Contact, Report, Waypoint};

/// A body is fast when a substep moves it further than this share of half its thinnest extent.
const FAST: f32 = 0.5;

/// One body's motion during a substep.
#[derive(Clone, Copy)]
struct Path {
    handle: RigidBodyHandle,
    /// Only a kinematic body that opted in has a spin here.
    motion: Motion,
    bounds: Aabb,
    /// Whether its own motion asked for the sweep.
    swept: bool,
}

/// Where a dynamic body is put.
#[derive(Clone, Copy)]
struct Stop {
    body: RigidBodyHandle,
    time: f32,
    pose: Isometry,
    /// A collision that the solver cannot be left to resolve.
    blow: Option<Blow>,
}

#[derive(Clone, Copy)]
struct Blow {
    other: RigidBodyHandle,
    /// The point and the direction, in the other's frame.
    point: Vector,
    normal: Vector,
}

/// The work of one substep, kept for its memory.
#[derive(Default)]
pub(super) struct Sweeps {
    fast: Vec<Path>,
    /// The fast bodies' handles, sorted.
    members: Vec<(u32, u32)>,
    stops: Vec<Stop>,
}

impl Sweeps {
    /// Takes note of a body that was fast in the substep that just ran.
    #[inline]
    pub fn consider(&mut self, handle: RigidBodyHandle, note: &Note, body: &RigidBody) {
        let (to, limit) = (body.position(), FAST * note.thickness);
        let mut motion = Motion::straight(note.pose, to.translation - note.pose.translation);
        if note.ccd && body.is_kinematic() {
            motion.spin = narrow(widen_pose(&note.pose).turn_to(widen_pose(to)));
            motion.sway = motion.spin.length() * note.reach;
        }
        if limit > 0.0 && (motion.sway > limit || motion.travel.length_squared() > limit * limit) {
            self.fast.push(Path { handle, motion, bounds: Aabb::new_invalid(), swept: note.ccd });
        }
    }
}

impl Path {
    fn moves(&self) -> bool {
        self.motion.travel != Vector::ZERO || self.motion.sway > 0.0
    }
}

impl RapierWorld {
    /// Whether any swept body's velocity would make it fast in a substep of `dt`.
    pub(super) fn has_fast_body(&self, dt: f32) -> bool {
        self.physics.bodies.iter().any(|(handle, body)| {
            let note = self.ledger.note(handle);
            note.ccd && note.thickness > 0.0 && body.linvel().length() * dt > FAST * note.thickness
        })
    }

    /// Puts back the fast bodies that passed through something in the substep that ends at `fraction` of the tick.
    pub(super) fn stop_tunnelling(&mut self, fraction: f64, report: &mut Report) {
        if self.sweeps.fast.is_empty() {
            return;
        }
        let mut sweeps = std::mem::take(&mut self.sweeps);
        sweeps.fast.retain(|path| self.physics.bodies[path.handle].is_enabled());
        for path in &mut sweeps.fast {
            let shape = self.solid(path.handle).shape();
            let reach = if path.motion.sway > 0.0 { self.ledger.note(path.handle).reach } else { 0.0 };
            let start = shape.compute_aabb(&path.motion.from).loosened(reach + GAP);
            path.bounds = start.merged(&start.translated(path.motion.travel));
            sweeps.members.push(path.handle.into_raw_parts());
        }
        sweeps.members.sort_unstable();
        self.find_stops(&mut sweeps);

        sweeps
            .stops
            .sort_by(|a, b| a.body.into_raw_parts().cmp(&b.body.into_raw_parts()).then(a.time.total_cmp(&b.time)));
        sweeps.stops.dedup_by_key(|stop| stop.body);
        sweeps.stops.iter().for_each(|stop| self.put_back(stop));
        for Stop { body, blow, .. } in sweeps.stops.drain(..) {
            if let Some(blow) = blow {
                self.strike(body, blow);
                report.contacts.push(([body, blow.other].map(|body| self.ledger.note(body).key), Contact::Brushed));
            }
        }
        for path in sweeps.fast.drain(..).filter(|path| self.physics.bodies[path.handle].is_dynamic()) {
            if report.wants_waypoints {
                let note = self.ledger.note(path.handle);
                report.waypoints.push(Waypoint { key: note.key, fraction, position: widen(note.pose.translation) });
            }
        }
        sweeps.members.clear();
        self.sweeps = sweeps;
    }

    fn solid(&self, body: RigidBodyHandle) -> &Collider {
        &self.physics.colliders[self.physics.bodies[body].colliders()[0]]
    }

    /// Every body whose box meets `bounds`, as one that stood still where it is now.
    fn bystanders(&self, bounds: Aabb, mut visit: impl FnMut(Path)) {
        self.for_each_solid_in(bounds, |handle, solid| {
            visit(Path { handle, motion: Motion::straight(*solid.position(), Vector::ZERO), bounds, swept: false });
        });
    }

    fn find_stops(&self, Sweeps { fast, members, stops }: &mut Sweeps) {
        for path in fast.iter() {
            self.bystanders(path.bounds, |other| {
                let opts_in = || self.ledger.note(other.handle).ccd && self.physics.bodies[other.handle].is_fixed();
                if (path.swept || opts_in()) && members.binary_search(&other.handle.into_raw_parts()).is_err() {
                    self.sweep_pair(path, &other, stops);
                }
            });
        }
        let spread = fast.iter().fold(Aabb::new_invalid(), |all, path| all.merged(&path.bounds)).extents();
        let axis = spread.max_position();
        fast.sort_by(|a, b| a.bounds.mins[axis].total_cmp(&b.bounds.mins[axis]));
        for (i, path) in fast.iter().enumerate() {
            for other in fast[i + 1..].iter().take_while(|other| other.bounds.mins[axis] <= path.bounds.maxs[axis]) {
                if (path.swept || other.swept) && path.bounds.intersects(&other.bounds) {
                    self.sweep_pair(path, other, stops);
                }
            }
        }
    }

    pub(super) fn can_collide(&self, a: RigidBodyHandle, b: RigidBodyHandle) -> bool {
        (self.physics.bodies[a].is_dynamic() || self.physics.bodies[b].is_dynamic())
            && self.solid(a).collision_groups().test(self.solid(b).collision_groups())
            && !self.ledger.are_kept_apart(a, b)
            && !self.ledger.is_muted(self.ledger.note(a).key, self.ledger.note(b).key)
    }

    fn traveller<'a>(&'a self, handle: RigidBodyHandle, motion: &'a Motion) -> Traveller<'a> {
        let note = self.ledger.note(handle);
        let turn = 2.0 * (note.pose.rotation * motion.from.rotation.inverse()).xyz().length();
        let turned_to = (turn * note.reach > Traveller::graze(note.thickness)).then_some(note.pose.rotation);
        Traveller { shape: self.solid(handle).shape(), motion, thickness: note.thickness, turned_to }
    }

    fn sweep_pair(&self, a: &Path, b: &Path, stops: &mut Vec<Stop>) {
        let bodies = &self.physics.bodies;
        // From here on `a` is dynamic, and the smaller if both are.
        let rank = |path: &Path| {
            let note = self.ledger.note(path.handle);
            (!bodies[path.handle].is_dynamic(), note.reach.max(note.thickness))
        };
        let (a, b) = if rank(b) < rank(a) { (b, a) } else { (a, b) };
        let closing = (a.motion.travel - b.motion.travel).length() + b.motion.sway;
        if closing <= FAST * self.ledger.note(a.handle).thickness || !self.can_collide(a.handle, b.handle) {
            return;
        }
        let crash = self.traveller(a.handle, &a.motion).crash_into((self.solid(b.handle).shape(), &b.motion));
        let Some(Crash { meeting: Meeting { time, point, normal }, broke_contact }) = crash else { return };

        let b_then = b.motion.at(time);
        let blow = Blow {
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
            return stops.push(Stop { body: a.handle, time, pose, blow: Some(blow) });
        }
        // The core is round, so a body that was stopped by it can keep the turn that it made.
        let rotation = if broke_contact { *bodies[a.handle].rotation() } else { a.motion.from.rotation };
        let pose = Isometry::from_parts(a.motion.at(time).translation, rotation);
        stops.push(Stop { body: a.handle, time, pose, blow: broke_contact.then_some(blow) });
        if b.moves() {
            stops.push(Stop { body: b.handle, time, pose: b_then, blow: None });
        }
    }

    /// How far from `from` towards `target` a body can be taken before it meets static geometry.
    fn clear_of_statics(&self, handle: RigidBodyHandle, from: Isometry, target: Vector) -> Vector {
        let motion = Motion::straight(from, target - from.translation);
        let (traveller, mut time) = (Traveller { turned_to: None, ..self.traveller(handle, &motion) }, 1.0_f32);
        let start = traveller.shape.compute_aabb(&from);
        self.bystanders(start.merged(&start.translated(motion.travel)), |other| {
            if self.physics.bodies[other.handle].is_fixed()
                && self.can_collide(handle, other.handle)
                && let Some(crash) = traveller.crash_into((self.solid(other.handle).shape(), &other.motion))
            {
                time = time.min(crash.meeting.time);
            }
        });
        motion.at(time).translation
    }

    fn put_back(&mut self, stop: &Stop) {
        // Being taken along must not move a body on an axis that it is locked on.
        let body = &mut self.physics.bodies[stop.body];
        let (now, free) = (*body.position(), body.mass_properties().effective_inv_mass.cmpgt(Vector::ZERO));
        let rotation =
            if body.is_rotation_locked().contains(&true) { now.rotation } else { stop.pose.rotation.normalize() };
        let pose = Isometry::from_parts(Vector::select(free, stop.pose.translation, now.translation), rotation);
        if pose.is_finite() {
            body.set_position(pose, true);
            self.ledger.note_mut(stop.body).pose = pose;
            self.forget_contacts(stop.body);
        }
    }

    /// Resolves a collision without friction, through the centre of `handle`.
    fn strike(&mut self, handle: RigidBodyHandle, Blow { other, point, normal }: Blow) {
        let restitution = (self.solid(handle).restitution() + self.solid(other).restitution()) / 2.0;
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
