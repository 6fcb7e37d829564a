//! The part of a vehicle that the simulation writes.

use std::mem::take;

use crate::base::{Digest, Feed};
use crate::scene::Vehicle;

/// A vehicle's steering and wheels. It is kept beside a record's motion, which every entity has and copies.
#[derive(Clone, PartialEq)]
pub(crate) struct RunningGear {
    pub steering: f64,
    pub wheel_rotations: Vec<f64>,
}

impl RunningGear {
    pub fn take_from(vehicle: &mut Vehicle) -> Self {
        Self { steering: take(&mut vehicle.steering), wheel_rotations: take(&mut vehicle.wheel_rotations) }
    }

    pub fn put_into(&self, vehicle: &mut Vehicle) {
        (vehicle.steering, vehicle.wheel_rotations) = (self.steering, self.wheel_rotations.clone());
    }
}

impl Feed for RunningGear {
    fn feed(&self, to: &mut Digest) {
        to.put(&self.steering).put(&self.wheel_rotations);
    }
}
