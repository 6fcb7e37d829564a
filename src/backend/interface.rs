//! What the kernel asks of a backend.

use super::Threads;
use super::body::{BodyDesc, BodyState};
use super::report::{ContactPoint, Report};
use super::vehicle::Drive;
use crate::base::{Pose, Result, Vec3};
use crate::collision::Geometry;
use crate::scene::{Config, Joint};

/// Makes worlds.
pub trait Backend: Send + Sync {
    /// What `backend.backendId` calls it.
    fn id(&self) -> &str;

    /// An empty world, frozen to `config`.
    fn create(&self, config: &Config) -> Box<dyn World>;

    /// The world that [`World::save`] wrote, given the geometry that it left out, by a body's key and a solid's index.
    fn restore(&self, bytes: &[u8], geometry_of: &dyn Fn(u64, usize) -> Option<Geometry>) -> Result<Box<dyn World>>;
}

/// A room's static solids, for a world that does not hold them all.
pub trait Statics {
    /// Visits the key of each whose bounds meet the box from `low` to `high`, in no particular order.
    fn within(&self, low: Vec3, high: Vec3, visit: &mut dyn FnMut(u64));

    /// The body of such a key, and where it is.
    fn body(&self, key: u64) -> (&BodyDesc, Pose);
}

/// One epoch's native state.
pub trait World: Send + Sync {
    fn add_body(&mut self, key: u64, body: &BodyDesc, state: &BodyState);

    fn has_body(&self, key: u64) -> bool;

    /// Says that from now on the world must fetch the static bodies that it needs. It may drop them again.
    fn expect_missing_statics(&mut self);

    /// Tells the world of a new or changed static body that it lacks. It adds the body if it needs it.
    fn offer_static(&mut self, key: u64, body: &BodyDesc, pose: Pose);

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

    /// Puts a dynamic body on its wheels throughout the next tick, which reports them.
    fn drive_vehicle(&mut self, drive: Drive);

    fn add_joint(&mut self, key: u64, bodies: [u64; 2], joint: &Joint);

    /// Removes the joint, if the world has it.
    fn remove_joint(&mut self, key: u64);

    /// Says where its next steps may run. No result may depend on it.
    fn use_threads(&mut self, _threads: &Threads) {}

    /// Runs every substep of one tick.
    fn step(&mut self, statics: &dyn Statics, report: &mut Report);

    /// What a body pressed on or was struck by in the last tick, once for each other body.
    fn contacts(&self, key: u64) -> Vec<ContactPoint>;

    /// An exact, independent copy.
    fn fork(&self) -> Box<dyn World>;

    /// The exact state, without the geometry that is more than a few numbers.
    fn save(&self) -> Result<Vec<u8>>;
}
