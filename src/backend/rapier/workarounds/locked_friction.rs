//! Friction for bodies with a locked translation.
//!
//! Rapier 0.36.1 solves both directions of friction together, as if a body's mass were the same along each
//! (contact_with_twist_friction.rs). With a lock, the determinant is zero on a floor and wrong on a slope. So a lock
//! that bears no load is lifted while Rapier steps, and we hold the axis. A contact that leans on a lock is turned into
//! the free directions where that is the same constraint. Any other load leaves the lock with Rapier.

use rapier3d::math::Vector;
use rapier3d::prelude::{
    ContactModificationContext, ImpulseJoint, JointAxesMask, LockedAxes, RigidBodyHandle, RigidBodySet,
};

use crate::backend::rapier::data::{BodyData, WorldData};
use crate::backend::rapier::scratch::LiftedLock;
use crate::backend::rapier::world::RapierWorld;

/// A direction with no more than this along an axis is square to it.
const SQUARE: f32 = 0.005;
/// The same for a joint, whose axis may be about 2° off. It is also the least of a normal that can be turned.
const NEARLY_SQUARE: f32 = 0.035;
/// Friction loads a lock when it puts this share of the contact's load on it.
const DRAG: f32 = 0.05;
/// A neighbour that is faster than this along a lock may be about to load it, in metres a second.
const APPROACH_SPEED: f32 = 0.05;
/// How far Rapier's body may stray along a lock, in metres. Putting it back wakes it, and no report shows the error.
const MOST_DRIFT: f32 = 1e-3;
/// The gap at which a contact that lies along a lock is kept, so that it bears nothing, in metres.
const IDLE_GAP: f32 = 0.01;
/// Marks a manifold whose normal leant on a lock.
const TURNED: u32 = u32::MAX;

impl BodyData {
    /// `position` with the locked coordinates exact.
    pub(crate) fn held_position(&self, position: Vector) -> Vector {
        Vector::select(self.locked.into(), self.locked_at, position)
    }
}

impl RapierWorld {
    /// Notes the translations that a dynamic body locks, and where it is on them.
    pub(crate) fn note_locks(&mut self, handle: RigidBodyHandle, locks: [bool; 3]) {
        let position = self.held_position(handle);
        self.physics.bodies[handle].set_translation(position, false);
        let body_data = self.data.body_mut(handle);
        (body_data.locked, body_data.locked_at, body_data.leans_on_lock) = (locks, position, false);
        let key = body_data.key;
        if locks.contains(&true) && locks.contains(&false) {
            self.data.partly_locked.insert(key, handle);
        } else {
            self.data.partly_locked.remove(&key);
        }
    }

    fn held_position(&self, handle: RigidBodyHandle) -> Vector {
        self.data.body(handle).held_position(self.physics.bodies[handle].translation())
    }

    pub(crate) fn lift_idle_locks(&mut self) {
        let members = std::mem::take(&mut self.data.partly_locked);
        for &handle in members.values() {
            let body = &self.physics.bodies[handle];
            // A buried body has every axis locked.
            if body.is_sleeping() || body.is_translation_locked() {
                continue;
            }
            let (idle, leans) = self.idle_locks(handle);
            if std::mem::replace(&mut self.data.body_mut(handle).leans_on_lock, leans) != leans {
                self.refresh_flags(handle);
            }
            if idle != Vector::ZERO {
                let body = &mut self.physics.bodies[handle];
                let (locks, force) = (body.locked_axes(), body.user_force());
                let lifted = LockedAxes::from_bits_truncate(idle.cmpgt(Vector::ZERO).bitmask() as u8);
                body.set_locked_axes(locks - lifted, false);
                body.add_force(-(force + self.physics.gravity * body.mass() * body.gravity_scale()) * idle, false);
                self.tick.lifted.push(LiftedLock { handle, locks, force });
            }
        }
        self.data.partly_locked = members;
    }

    pub(crate) fn restore_locks(&mut self) {
        while let Some(LiftedLock { handle, locks, force }) = self.tick.lifted.pop() {
            let (position, locked) = (self.held_position(handle), self.data.body(handle).locked);
            let body = &mut self.physics.bodies[handle];
            body.set_locked_axes(locks, false);
            body.reset_forces(false);
            body.add_force(force, false);
            body.set_linvel(Vector::select(locked.into(), Vector::ZERO, body.linvel()), false);
            if position.distance(body.translation()) > MOST_DRIFT {
                body.set_translation(position, false);
            }
        }
    }

    /// A 1 for each lock to lift, and whether any contact has to be turned.
    fn idle_locks(&self, handle: RigidBodyHandle) -> (Vector, bool) {
        let (bodies, data) = (&self.physics.bodies, &self.data);
        let body = &bodies[handle];
        let mut idle = pinned_axes(data, bodies, handle);
        let mut keep = |load: Vector, least: f32| {
            idle = Vector::select(load.abs().cmpgt(Vector::splat(least)), Vector::ZERO, idle);
        };
        for (a, b, _, joint) in self.physics.impulse_joints.attached_joints(handle) {
            keep(Vector::ONE - pinned_axes(data, bodies, if a == handle { b } else { a }), 0.0);
            keep(joint_directions(joint, bodies), NEARLY_SQUARE);
        }
        let (mut may_rub, mut leans) = (body.linvel() != Vector::ZERO, false);
        for pair in body.colliders().iter().flat_map(|&solid| self.physics.narrow_phase.contact_pairs_with(solid)) {
            let parents = [pair.collider1, pair.collider2].map(|solid| self.physics.colliders.get(solid)?.parent());
            let [Some(a), Some(b)] = parents else { continue };
            let other = if a == handle { b } else { a };
            let loose = Vector::ONE - pinned_axes(data, bodies, other);
            let mut touches = false;
            for manifold in pair.solver_manifolds().iter().filter(|manifold| !manifold.data.solver_contacts.is_empty())
            {
                let normal = manifold.data.normal;
                let part = removable_part(data, bodies, [a, b], normal);
                leans |= part != Vector::ZERO || manifold.data.user_data == TURNED;
                let load: f32 = manifold.points.iter().map(|point| point.data.warmstart_impulse).sum();
                if load > 0.0 {
                    touches = true;
                    keep(normal - part, SQUARE);
                }
                if load > 0.0 && bodies[other].is_dynamic() {
                    manifold.points.iter().for_each(|at| keep(at.data.warmstart_tangent_world * loose, DRAG * load));
                }
            }
            if !touches {
                keep(bodies[other].linvel() * loose, APPROACH_SPEED);
            }
            may_rub |= touches;
        }
        (if may_rub || body.angvel() != Vector::ZERO { idle } else { Vector::ZERO }, leans)
    }
}

/// Takes out of a contact's normal the part that only locks would bear.
pub(crate) fn turn_leaning_contact(data: &WorldData, pair: &mut ContactModificationContext) {
    let (Some(a), Some(b), bodies) = (pair.rigid_body1, pair.rigid_body2, pair.bodies) else { return };
    let Some(contact) = pair.rigid_mut() else { return };
    let part = removable_part(data, bodies, [a, b], *contact.normal);
    *contact.user_data = if part == Vector::ZERO { 0 } else { TURNED };
    if part == Vector::ZERO {
        return;
    }
    let rest = *contact.normal - part;
    let share = rest.length();
    if share < NEARLY_SQUARE {
        contact.solver_contacts.iter_mut().for_each(|point| point.dist = point.dist.max(IDLE_GAP));
    } else {
        // As on a wedge, the surface presses harder than the free directions feel, and so rubs harder.
        (*contact.normal, *contact.friction) = (rest / share, *contact.friction / share);
        contact.solver_contacts.iter_mut().for_each(|point| point.dist /= share);
    }
}

/// The part of `normal` along which neither body can move, or zero if it is slight or could turn one of them.
fn removable_part(data: &WorldData, bodies: &RigidBodySet, pair: [RigidBodyHandle; 2], normal: Vector) -> Vector {
    let part = normal * pinned_axes(data, bodies, pair[0]) * pinned_axes(data, bodies, pair[1]);
    let can_turn = |handle: RigidBodyHandle| {
        let mut axes = Vector::AXES.into_iter().zip(bodies[handle].is_rotation_locked());
        bodies[handle].is_dynamic() && axes.any(|(axis, is_locked)| !is_locked && axis.cross(part).length() > SQUARE)
    };
    if part.length() <= SQUARE || pair.into_iter().any(can_turn) { Vector::ZERO } else { part }
}

/// A 1 for each axis along which a body stays where it is.
fn pinned_axes(data: &WorldData, bodies: &RigidBodySet, handle: RigidBodyHandle) -> Vector {
    let (body, body_data) = (&bodies[handle], data.body(handle));
    Vector::from_array([0, 1, 2].map(|axis| {
        let is_still = || body.linvel()[axis] == 0.0 && body.angvel().cross(Vector::AXES[axis]) == Vector::ZERO;
        f32::from(if body.is_dynamic() { body_data.locked[axis] } else { !body_data.is_character && is_still() })
    }))
}

/// For each world axis, the most that any direction in which the joint pulls has along it.
fn joint_directions(joint: &ImpulseJoint, bodies: &RigidBodySet) -> Vector {
    let a = *bodies[joint.body1()].position() * joint.data.local_frame1;
    let b = *bodies[joint.body2()].position() * joint.data.local_frame2;
    // A rope or a spring pulls from anchor to anchor.
    if joint.data.locked_axes.is_empty() && joint.data.coupled_axes.intersects(JointAxesMask::LIN_AXES) {
        return (b.translation - a.translation).normalize_or_zero().abs();
    }
    let rows = joint.data.locked_axes | joint.data.limit_axes | joint.data.motor_axes;
    let axes = (0..3).filter(|&axis| rows.bits() >> axis & 1 == 1);
    axes.map(|axis| (a.rotation * Vector::AXES[axis]).abs()).fold(Vector::ZERO, Vector::max)
}
