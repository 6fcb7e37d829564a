//! Vehicles on suspension rays. A backend casts the rays and applies the forces; what the forces are is decided here.

mod drive;
mod forces;
mod steering;

pub use drive::{Drive, WheelState};

pub(crate) use forces::{Chassis, Ground, MovingBody, Tyres};
