//! Continuous collision between bodies that move, and a last guard against static geometry.
//!
//! Rapier sweeps fast bodies against static geometry, but never two bullets against each other, and never a kinematic
//! body at all. After each substep this looks at the paths that fast bodies really took, so a near miss stays a miss.
//! A body that went through another is put back where they met, with its velocity, and the next substep resolves an
//! ordinary contact there. Like Rapier's own sweep, that costs it the rest of the substep's travel.

use rapier3d::math::{Pose as Isometry, Vector};
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::parry::query::{self, NonlinearRigidMotion, ShapeCastHit, ShapeCastOptions};
use rapier3d::parry::shape::{Ball, Shape};
use rapier3d::prelude::{Collider, QueryFilter, RigidBody, RigidBodyHandle};

use super::convert::{narrow, narrow_pose, widen, widen_pose};
use super::{Note, RapierWorld};
use crate::backend::{Contact, Report, Waypoint};

/// A body is fast when a substep moves it further than this share of half its thinnest extent.
const FAST: f32 = 0.5;
/// The gap that a stopped body keeps, in metres. Across a gap the solver's contact is rigid; without one it is soft.
const GAP: f32 = 0.005;
/// The radius of a body's core, as a share of half its thinnest extent. The core is swept where the whole shape cannot
/// be, because it already touches.
const CORE: f32 = 0.25;

/// One body's motion during a substep.
#[derive(Clone, Copy)]
struct Path {
    handle: RigidBodyHandle,
    from: Isometry,
    to: Isometry,
    bounds: Aabb,
    /// Whether its own motion asked for the sweep.
    swept: bool,
    /// Whether it is a kinematic body that turned fast.
    spun: bool,
}

/// Where a dynamic body is put, and what it met there.
#[derive(Clone, Copy)]
struct Stop {
    body: RigidBodyHandle,
    time: f32,
    pose: Isometry,
    /// The kinematic body that struck it, the point, and the direction of the blow.
    blow: Option<(RigidBodyHandle, Vector, Vector)>,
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
        let (from, to, limit) = (note.pose, *body.position(), FAST * note.thickness);
        let spun = note.ccd && body.is_kinematic() && turn(&from, &to).length() * note.reach > limit;
        if limit > 0.0 && (spun || from.translation.distance_squared(to.translation) > limit * limit) {
            self.fast.push(Path { handle, from, to, bounds: Aabb::new_invalid(), swept: note.ccd, spun });
        }
    }
}

impl Path {
    fn travel(&self) -> Vector {
        self.to.translation - self.from.translation
    }

    /// The pose at `time` as the sweep saw it: only a spun body turns.
    fn at(&self, time: f32) -> Isometry {
        if self.spun {
            return narrow_pose(widen_pose(&self.from).towards(widen_pose(&self.to), time.into()));
        }
        Isometry::from_parts(self.from.translation + self.travel() * time, self.from.rotation)
    }

    fn motion(&self) -> NonlinearRigidMotion {
        let spin = if self.spun { turn(&self.from, &self.to) } else { Vector::ZERO };
        NonlinearRigidMotion::new(self.from, Vector::ZERO, self.travel(), spin)
    }
}

fn turn(from: &Isometry, to: &Isometry) -> Vector {
    narrow(widen_pose(from).turn_to(widen_pose(to)))
}

fn cast(a: &Path, a_shape: &dyn Shape, b: &Path, b_shape: &dyn Shape, gap: f32) -> Option<ShapeCastHit> {
    let hit = if a.spun || b.spun {
        query::cast_shapes_nonlinear(&a.motion(), a_shape, &b.motion(), b_shape, 0.0, 1.0, true)
    } else {
        let options = ShapeCastOptions {
            max_time_of_impact: 1.0,
            target_distance: gap,
            stop_at_penetration: true,
            compute_impact_geometry_on_penetration: false,
        };
        query::cast_shapes(&a.from, a.travel(), a_shape, &b.from, b.travel(), b_shape, options)
    };
    hit.ok().flatten().filter(|hit| hit.time_of_impact.is_finite())
}

impl RapierWorld {
    /// Puts back the fast bodies that passed through something in the substep that ends at `fraction` of the tick.
    pub(super) fn stop_tunnelling(&mut self, fraction: f64, report: &mut Report) {
        if self.sweeps.fast.is_empty() {
            return;
        }
        let mut sweeps = std::mem::take(&mut self.sweeps);
        sweeps.fast.retain(|path| self.physics.bodies[path.handle].is_enabled());
        for path in &mut sweeps.fast {
            let shape = self.solid(path.handle).shape();
            let reach = if path.spun { self.ledger.note(path.handle).reach } else { 0.0 };
            let start = shape.compute_aabb(&path.from).loosened(reach + GAP);
            path.bounds = start.merged(&start.translated(path.travel()));
            sweeps.members.push(path.handle.into_raw_parts());
        }
        sweeps.members.sort_unstable();
        self.find_stops(&mut sweeps);

        sweeps
            .stops
            .sort_by(|a, b| a.body.into_raw_parts().cmp(&b.body.into_raw_parts()).then(a.time.total_cmp(&b.time)));
        sweeps.stops.dedup_by_key(|stop| stop.body);
        for stop in sweeps.stops.drain(..) {
            self.apply_stop(stop, report);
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
        let physics = &self.physics;
        let dispatcher = physics.narrow_phase.query_dispatcher();
        let tree =
            physics.broad_phase.as_query_pipeline(dispatcher, &physics.bodies, &physics.colliders, QueryFilter::new());
        for (_, collider) in tree.intersect_aabb_conservative(bounds) {
            let pose = *collider.position();
            if let Some(handle) = collider.parent() {
                visit(Path { handle, from: pose, to: pose, bounds, swept: false, spun: false });
            }
        }
    }

    fn find_stops(&self, Sweeps { fast, members, stops }: &mut Sweeps) {
        for path in fast.iter().filter(|path| path.swept) {
            self.bystanders(path.bounds, |other| {
                if members.binary_search(&other.handle.into_raw_parts()).is_err() {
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

    fn can_collide(&self, a: RigidBodyHandle, b: RigidBodyHandle) -> bool {
        (self.physics.bodies[a].is_dynamic() || self.physics.bodies[b].is_dynamic())
            && self.solid(a).collision_groups().test(self.solid(b).collision_groups())
            && !self.ledger.is_muted(self.ledger.note(a).key, self.ledger.note(b).key)
    }

    fn sweep_pair(&self, a: &Path, b: &Path, stops: &mut Vec<Stop>) {
        let bodies = &self.physics.bodies;
        // From here on `a` is dynamic, and the thinner if both are.
        let rank = |path: &Path| (!bodies[path.handle].is_dynamic(), self.ledger.note(path.handle).thickness);
        let (a, b) = if rank(b) < rank(a) { (b, a) } else { (a, b) };
        let thickness = self.ledger.note(a.handle).thickness;
        let closing = (a.travel() - b.travel()).length();
        if !(b.spun || closing > FAST * thickness) || !self.can_collide(a.handle, b.handle) {
            return;
        }
        let (a_shape, b_shape) = (self.solid(a.handle).shape(), self.solid(b.handle).shape());
        let core = || cast(a, &Ball::new(CORE * thickness), b, b_shape, 0.0);
        let hit = match () {
            // Rapier has swept the whole shape against static geometry, and a short move cannot bring the core to it.
            () if bodies[b.handle].is_fixed() => (closing > thickness * (1.0 - CORE)).then(core).flatten(),
            () => cast(a, a_shape, b, b_shape, GAP)
                .and_then(|hit| if hit.time_of_impact > 0.0 { Some(hit) } else { core() }),
        };
        let Some(hit) = hit.filter(|hit| hit.time_of_impact > 0.0) else { return };

        let (time, moving) = (hit.time_of_impact, |path: &Path| path.from != path.to);
        if bodies[b.handle].is_kinematic() && moving(b) {
            // A kinematic body cannot be put back, so it takes the other along, and deals the blow here: it may have
            // stopped by the next substep.
            let pose = b.to * b.at(time).inv_mul(&a.at(time));
            let blow = (b.handle, b.to * hit.witness2, b.to.rotation * hit.normal2);
            stops.push(Stop { body: a.handle, time, pose, blow: Some(blow) });
            return;
        }
        for path in [a, b].into_iter().filter(|path| moving(path)) {
            stops.push(Stop { body: path.handle, time, pose: path.at(time), blow: None });
        }
    }

    fn apply_stop(&mut self, Stop { body: handle, mut pose, blow, .. }: Stop, report: &mut Report) {
        pose.rotation = pose.rotation.normalize();
        if let Some((striker, point, normal)) = blow {
            pose.translation = self.clear_of_statics(handle, pose.translation);
            let restitution = (self.solid(handle).restitution() + self.solid(striker).restitution()) / 2.0;
            let struck_at = self.physics.bodies[striker].velocity_at_point(point);
            let body = &mut self.physics.bodies[handle];
            let closing = (struck_at - body.linvel()).dot(normal);
            if closing > 0.0 {
                body.apply_impulse(normal * (body.mass() * closing * (1.0 + restitution)), true);
            }
            report.contacts.push(([handle, striker].map(|body| self.ledger.note(body).key), Contact::Brushed));
        }
        // Being taken along must not move a body on an axis that it is locked on.
        let body = &mut self.physics.bodies[handle];
        let (now, free) = (*body.position(), body.mass_properties().effective_inv_mass.cmpgt(Vector::ZERO));
        pose.translation = Vector::select(free, pose.translation, now.translation);
        if body.is_rotation_locked().contains(&true) {
            pose.rotation = now.rotation;
        }
        if pose.is_finite() {
            body.set_position(pose, true);
            self.ledger.note_mut(handle).pose = pose;
        }
    }

    /// How far towards `target` a body can be taken before its core meets static geometry.
    fn clear_of_statics(&self, handle: RigidBodyHandle, target: Vector) -> Vector {
        let note = self.ledger.note(handle);
        let (from, core) = (note.pose, Ball::new(CORE * note.thickness));
        let to = Isometry::from_parts(target, from.rotation);
        let bounds = core.compute_aabb(&from).merged(&core.compute_aabb(&to));
        let (path, mut time) = (Path { handle, from, to, bounds, swept: true, spun: false }, 1.0_f32);
        self.bystanders(bounds, |other| {
            if self.physics.bodies[other.handle].is_fixed()
                && self.can_collide(handle, other.handle)
                && let Some(hit) = cast(&path, &core, &other, self.solid(other.handle).shape(), 0.0)
            {
                time = time.min(hit.time_of_impact);
            }
        });
        path.at(time).translation
    }
}
