//! One vehicle's tick: what the kernel hands to a world, and gets back.

use std::sync::Arc;

use crate::scene::Vehicle;

#[derive(Clone, Debug)]
pub struct Drive {
    pub key: u64,
    /// Its `steering` and `wheel_rotations` are not read.
    pub tuning: Arc<Vehicle>,
    /// The controls, each within its range.
    pub throttle: f64,
    pub steer: f64,
    pub brake: f64,
    /// Where the steering stands, from -1 to 1.
    pub steering: f64,
    pub wheels: Vec<WheelState>,
}

/// A wheel as the last substep left it. Only `rotation` carries over from one tick to the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct WheelState {
    pub rotation: f64,
    /// The key of the body that it stands on.
    pub ground: Option<u64>,
    pub suspension_length: f64,
    /// In radians, to the right.
    pub steer: f64,
    pub slip: f64,
}
