//! Whether a slow body is at rest, or only slow.

use rapier3d::math::Vector;
use rapier3d::prelude::RigidBodyHandle;

use crate::backend::rapier::patches::Patch;
use crate::backend::rapier::world::RapierWorld;
use crate::collision::{Obstacle, ShapeView};

/// A body in free flight that is slower than this may come to rest, in metres or radians a second.
const DRIFT_SPEED: f32 = 1e-3;
/// What stands in for the gravity of a weightless body, in metres a second squared.
const WEIGHTLESS: f32 = 0.1;

/// The share of its weight that may be left over on a balanced body. A ball stays on a slope of this gradient.
const TOLERANCE: f32 = 0.005;
/// A body that tips over an edge feels no torque as it passes the top, so it must be slow too: this share of the rate
/// at which it would topple.
const TIPPING: f32 = 0.02;
/// A trembling body is in balance once it has stayed in place for this long, in seconds.
const STAY: f32 = 1.0;
const STAY_IN_A_PILE: f32 = 0.3;
/// A body of a pile that presses on this many patches is wedged.
const WEDGED: usize = 3;
/// How far from its true place Parry may put a contact on a disc's rim, in metres.
const RIM_ERROR: f32 = 1e-4;

/// What a body's own weight could do to it. Every threshold is a share of this.
struct Scale {
    /// Against its gravity, or zero without any.
    up: Vector,
    /// Its acceleration in free fall.
    falling: f32,
    /// Its angular acceleration about a pivot that is half its thickness to one side.
    toppling: f32,
}

impl RapierWorld {
    /// The acceleration that gravity gives a body.
    pub(crate) fn gravity_on(&self, handle: RigidBodyHandle) -> Vector {
        let body = &self.physics.bodies[handle];
        let is_free = body.mass_properties().effective_inv_mass.cmpgt(Vector::ZERO);
        Vector::select(is_free, self.physics.gravity * body.gravity_scale(), Vector::ZERO)
    }

    /// Whether it drifts with nothing to hold it, or is carried by a belt.
    pub(super) fn is_under_way(&self, handle: RigidBodyHandle) -> bool {
        let body = &self.physics.bodies[handle];
        body.linvel().abs().max(body.angvel().abs()).max_element() > DRIFT_SPEED
            && (self.is_on_belt(handle)
                || self.physics.impulse_joints.attached_joints(handle).next().is_none()
                    && self.patches(handle).next().is_none())
    }

    fn scale(&self, handle: RigidBodyHandle) -> Scale {
        let (body, thickness) = (&self.physics.bodies[handle], self.data.body(handle).thickness);
        let gravity = self.physics.gravity * body.gravity_scale();
        let (up, falling) =
            gravity.try_normalize().map_or((Vector::ZERO, WEIGHTLESS), |down| (-down, gravity.length()));
        let lever = if thickness > 0.0 { thickness } else { 1.0 };
        let gyration = body.mass_properties().local_mprops.principal_inertia().max_element() / body.mass();
        Scale { up, falling, toppling: falling * lever / (gyration + lever * lever) }
    }

    /// Counts another `interval` for which a body has stayed where it was, or starts again.
    pub(super) fn note_stay(&mut self, handle: RigidBodyHandle, interval: f32) {
        let body = &self.physics.bodies[handle];
        let (now, (then, seconds)) = (*body.position(), self.data.body(handle).stay);
        // It was fast or was woken since the last review, so what went before says nothing.
        if body.activation().time_since_can_sleep < 1.25 * interval {
            self.data.body_mut(handle).stay = (now, 0.0);
            return;
        }
        let Scale { falling, toppling, .. } = self.scale(handle);
        let turn = 2.0 * (now.rotation * then.rotation.inverse()).xyz().length();
        // How far the tolerated share of its weight would take it from rest.
        let reach = TOLERANCE * STAY * STAY / 2.0;
        let has_stayed = now.translation.distance(then.translation) <= reach * falling && turn <= reach * toppling;
        self.data.body_mut(handle).stay = if has_stayed { (then, seconds + interval) } else { (now, 0.0) };
    }

    /// Whether the forces on a body have cancelled since its sample was taken, `interval` ago.
    pub(super) fn is_in_balance(&self, handle: RigidBodyHandle, interval: f32) -> bool {
        let (body, Scale { up, falling, toppling }) = (&self.physics.bodies[handle], self.scale(handle));
        let body_data = self.data.body(handle);
        // Damping is left out, or a body that sinks or rolls at its terminal speed would count as balanced.
        let acceleration =
            |now: Vector, last: Vector, damping: f32| (now - last) / interval + (now + last) * (damping / 2.0);
        let linear = acceleration(body.linvel(), body_data.sample.linear, body.linear_damping());
        let angular = acceleration(body.angvel(), body_data.sample.angular, body.angular_damping());
        let lever_error = if body_data.has_rim { RIM_ERROR / body_data.thickness } else { 0.0 };
        let is_steady = linear.length() <= TOLERANCE * falling
            && angular.length() <= TOLERANCE.max(lever_error) * toppling
            && self.tilt_rate(handle, up) <= TIPPING * toppling.sqrt();
        let stay = body_data.stay.1 + interval / 2.0;
        is_steady || stay > STAY || self.is_held_in_place(handle, up, stay)
    }

    /// The solver leaves stacks swaying, and piles trembling and creeping. That is no reason to keep them awake. If
    /// one is really giving way, some body of it is not held like this.
    fn is_held_in_place(&self, handle: RigidBodyHandle, up: Vector, stay: f32) -> bool {
        self.patches(handle).any(|patch| is_seated(&patch, up))
            || self.supports_in_pile(handle) >= if stay > STAY_IN_A_PILE { 1 } else { WEDGED }
    }

    /// How many patches a body presses on, or 0 if none of them is with a dynamic body.
    pub(super) fn supports_in_pile(&self, handle: RigidBodyHandle) -> usize {
        let (mut supports, mut is_piled) = (0, false);
        for patch in self.patches(handle).filter(|patch| patch.loaded_points().next().is_some()) {
            supports += 1;
            is_piled |= self.physics.bodies[patch.other].is_dynamic();
        }
        if is_piled { supports } else { 0 }
    }

    /// How fast a body turns another part of its outline towards `up`, in radians a second. Rolling does not.
    pub(super) fn tilt_rate(&self, handle: RigidBodyHandle, up: Vector) -> f32 {
        let body = &self.physics.bodies[handle];
        match *body.colliders() {
            [] => 0.0,
            [solid] if self.data.body(handle).core == Vector::ZERO => {
                let Obstacle { shape, pose } = self.obstacle(solid);
                ShapeView::of(shape).tilt_rate(pose.rotation.inverse() * body.angvel(), pose.rotation.inverse() * up)
            }
            // Any turn raises or lowers a centre of mass that is off the middle.
            _ => body.angvel().cross(up).length(),
        }
    }
}

/// Whether the body stands on this patch without sliding, its centre above three points that carry it.
fn is_seated(patch: &Patch, up: Vector) -> bool {
    let arms = || patch.loaded_points().map(|point| point.arms[0]);
    let surround = |a: Vector, b: Vector, c: Vector| {
        [(a, b), (b, c), (c, a)].into_iter().all(|(from, to)| from.cross(to).dot(up) >= 0.0)
            && (b - a).cross(c - a).dot(up) > 0.01 * (b - a).length_squared()
    };
    patch.is_stuck && patch.normal.dot(up) > 0.0 && arms().any(|a| arms().any(|b| arms().any(|c| surround(a, b, c))))
}
