//! How a body's velocities answer an impulse. The kernel and the solver both go by this.

use crate::base::Vec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MassProperties {
    /// In kilograms.
    pub mass: f64,
    /// The moment of inertia about every axis through the body's origin, in kg·m².
    pub inertia: f64,
}

impl MassProperties {
    /// The specification's: the inertia is the same number as the mass, whatever the shape.
    pub(crate) fn scalar(mass: f64) -> Self {
        Self { mass, inertia: mass }
    }

    pub(crate) fn linear_change(&self, impulse: Vec3) -> Vec3 {
        impulse.map(|c| c / self.mass)
    }

    pub(crate) fn angular_change(&self, torque_impulse: Vec3) -> Vec3 {
        torque_impulse.map(|c| c / self.inertia)
    }
}
