//! The rigid-body backend behind a trait, and the geometry that queries run on.
//!
//! A backend knows bodies by their id's key and nothing else. The kernel has checked everything that it passes in,
//! and calls in the order of the keys, because a solver's results depend on the order of its insertions.

#![allow(missing_docs, reason = "public only through `internal`, for the proofs' faulty backends")]

mod rapier;
mod registry;

use crate::scene::{BodyType, Config, Joint, Quat, Result, RigidBody, Vec3};

pub use rapier::Geometry;
pub(crate) use rapier::{CompactPose, PaddedBounds, SurfaceHit, Tree};
pub use registry::Registry;
pub(crate) use registry::check_report;

/// Makes worlds.
pub trait Backend: Send + Sync {
    /// What `backend.backendId` calls it.
    fn id(&self) -> &str;

    /// An empty world, frozen to `config`.
    fn create(&self, config: &Config) -> Box<dyn World>;

    /// The world that [`World::save`] wrote, given the meshes that it left out.
    fn restore(&self, bytes: &[u8], mesh_of: &dyn Fn(u64) -> Option<Geometry>) -> Result<Box<dyn World>>;
}

/// One epoch's native state.
pub trait World: Send + Sync {
    fn add_body(&mut self, key: u64, body: &BodyDesc, state: &BodyState);

    /// Changes anything but the body's type.
    fn configure_body(&mut self, key: u64, body: &BodyDesc);

    /// Removes the body, if the world has it. Its joints are already gone.
    fn remove_body(&mut self, key: u64);

    /// Teleports a body.
    fn place(&mut self, key: u64, pose: Pose);

    fn set_velocity(&mut self, key: u64, linear: Vec3, angular: Vec3);

    /// Moves a kinematic body from where it is to `to`, evenly over the next tick.
    fn drive(&mut self, key: u64, from: Pose, to: Pose);

    /// Applies a force and a torque throughout the next tick, and no longer.
    fn push(&mut self, key: u64, force: Vec3, torque: Vec3);

    fn add_joint(&mut self, key: u64, bodies: [u64; 2], joint: &Joint);

    /// Removes the joint, if the world has it.
    fn remove_joint(&mut self, key: u64);

    /// Runs every substep of one tick.
    fn step(&mut self, report: &mut Report);

    /// An exact, independent copy.
    fn fork(&self) -> Box<dyn World>;

    /// The exact state, without the meshes.
    fn save(&self) -> Result<Vec<u8>>;

    /// The geometry that a body's solid has inside this world.
    fn geometry(&self, key: u64) -> Option<Geometry>;
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub position: Vec3,
    pub rotation: Quat,
}

impl Pose {
    /// The pose `fraction` of the way to `to`, at constant linear and angular speed.
    pub(crate) fn towards(self, to: Self, fraction: f64) -> Self {
        let position = self.position + (to.position - self.position) * fraction;
        if self.rotation == to.rotation {
            return Self { position, ..self };
        }
        Self { position, rotation: Quat::from_turn(self.turn_to(to) * fraction).after(self.rotation) }
    }

    /// The shortest turn to `to`'s rotation: its axis, times its angle.
    pub(crate) fn turn_to(self, to: Self) -> Vec3 {
        if self.rotation == to.rotation { Vec3::ZERO } else { to.rotation.after(self.rotation.inverse()).to_turn() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BodyState {
    pub pose: Pose,
    pub linear: Vec3,
    pub angular: Vec3,
}

#[derive(Clone, Debug)]
pub struct BodyDesc {
    pub body_type: BodyType,
    /// The mass, damping and locks. Its own type, velocities and CCD flag are not read.
    pub settings: RigidBody,
    pub ccd: bool,
    pub is_character: bool,
    pub solid: Option<SolidDesc>,
}

#[derive(Clone, Debug)]
pub struct SolidDesc {
    pub geometry: Geometry,
    pub groups: Groups,
    pub friction: f64,
    pub restitution: f64,
}

/// A collider's layers, as bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Groups {
    pub on: u32,
    pub meets: u32,
}

impl Groups {
    pub(crate) fn interact(self, other: Self) -> bool {
        self.on & other.meets != 0 && other.on & self.meets != 0
    }
}

/// What one tick of a world did.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// Every dynamic body that may have changed, once each.
    pub bodies: Vec<(u64, BodyState)>,
    /// Dynamic bodies whose state stopped being finite, and which the world no longer simulates.
    pub lost: Vec<u64>,
    /// Whether the world may hold NaN even where no body is lost.
    pub has_nan: bool,
    /// What happened to pairs of solids, oldest first. A body that is added starts out touching nothing.
    pub contacts: Vec<([u64; 2], Contact)>,
    /// Whether the kernel wants `waypoints`.
    pub wants_waypoints: bool,
    /// Where fast bodies were on their way, oldest first.
    pub waypoints: Vec<Waypoint>,
}

impl Report {
    /// Empties it for another tick, keeping its memory.
    pub(crate) fn clear(&mut self, wants_waypoints: bool) {
        self.bodies.clear();
        self.lost.clear();
        self.has_nan = false;
        self.contacts.clear();
        self.waypoints.clear();
        self.wants_waypoints = wants_waypoints;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contact {
    Started,
    Stopped,
    /// They met, which says nothing about whether they still touch.
    Transient,
}

#[derive(Clone, Copy, Debug)]
pub struct Waypoint {
    pub key: u64,
    /// How far through the tick, from 0 to 1.
    pub fraction: f64,
    pub position: Vec3,
}
