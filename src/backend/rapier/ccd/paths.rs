//! The paths of the bodies that were fast in a substep, and what is to be done about them.

use rapier3d::math::{Pose as Isometry, Vector};
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::prelude::{ColliderHandle, RigidBody, RigidBodyHandle};

use crate::backend::rapier::data::BodyData;
use crate::collision::{RigidMotion, narrow, widen_pose};

/// A body is fast when a substep moves it further than this share of half its thinnest extent.
pub(super) const FAST: f32 = 0.5;

/// One body's motion during a substep.
#[derive(Clone, Copy)]
pub(super) struct SubstepPath {
    pub handle: RigidBodyHandle,
    /// Only a kinematic body that opted in has a spin here.
    pub motion: RigidMotion,
    pub bounds: Aabb,
    /// Whether its own motion asked for the sweep.
    pub swept: bool,
}

/// Where a dynamic body is put.
#[derive(Clone, Copy)]
pub(super) struct Rewind {
    pub body: RigidBodyHandle,
    pub time: f32,
    pub pose: Isometry,
    /// A collision that the solver cannot be left to resolve.
    pub collision: Option<Collision>,
}

#[derive(Clone, Copy)]
pub(super) struct Collision {
    /// The solid of the body that is put back, and the one that it met.
    pub solids: [ColliderHandle; 2],
    /// The point and the direction, in the other body's frame.
    pub point: Vector,
    pub normal: Vector,
}

/// The solids that hold one dynamic body.
#[derive(Default)]
pub(super) struct Ground(pub Vec<ColliderHandle>);

/// The work of one substep, kept for its memory.
#[derive(Default)]
pub(crate) struct CcdScratch {
    pub(super) fast: Vec<SubstepPath>,
    /// The fast bodies' handles, sorted.
    pub(super) members: Vec<(u32, u32)>,
    pub(super) rewinds: Vec<Rewind>,
    /// The dynamic bodies that may have come too near the ground, each with the pose that it came from.
    pub(super) unchecked: Vec<(RigidBodyHandle, Isometry)>,
    pub(super) ground: Ground,
}

impl CcdScratch {
    /// Takes note of a body that was fast in the substep that just ran, or used up its free travel.
    #[inline]
    pub fn consider(&mut self, handle: RigidBodyHandle, body_data: &mut BodyData, body: &RigidBody) {
        let (to, limit) = (body.position(), FAST * body_data.thinnest);
        let mut motion = RigidMotion::straight(body_data.pose, to.translation - body_data.pose.translation);
        if body_data.ccd && body.is_kinematic() {
            motion.spin = narrow(widen_pose(&body_data.pose).turn_to(widen_pose(to)));
            motion.angular_travel = motion.spin.length() * body_data.reach;
        }
        let travel = motion.travel.length();
        body_data.free_travel -= travel;
        if body_data.is_slender() || body_data.core != Vector::ZERO {
            // Two rotations that are near each other differ by half the angle between them.
            body_data.free_travel -= 2.0 * (to.rotation - body_data.pose.rotation).length() * body_data.reach;
        }
        if body_data.free_travel <= 0.0 && limit > 0.0 && body.is_dynamic() {
            self.unchecked.push((handle, body_data.pose));
        }
        if limit > 0.0 && motion.angular_travel.max(travel) > limit {
            self.fast.push(SubstepPath { handle, motion, bounds: Aabb::new_invalid(), swept: body_data.ccd });
        }
    }
}

impl SubstepPath {
    pub fn moves(&self) -> bool {
        self.motion.travel != Vector::ZERO || self.motion.angular_travel > 0.0
    }
}
