//! The unit of mass inside the solver.
//!
//! Rapier 0.36 solves friction with a determinant that goes as 1 / mass², and takes any under 1e-20 for zero (`simd_inv`
//! in contact_constraint_element.rs). In kilograms, a body of more than 1e10 would have no friction. So every mass,
//! force and gain is given to it in a larger unit. That is a power of two, which changes no other result.

use rapier3d::prelude::{GenericJoint, MotorModel};

use crate::base::limits::MAX_MASS;

/// In kilograms.
pub(crate) const MASS_UNIT: f64 = 128.0;

const _: () = assert!(MAX_MASS / MASS_UNIT < 1e10);

/// `joint` with its forces and gains in the solver's unit.
pub(crate) fn in_mass_units(mut joint: GenericJoint) -> GenericJoint {
    for motor in &mut joint.motors {
        motor.max_force /= MASS_UNIT as f32;
        if motor.model == MotorModel::ForceBased {
            motor.stiffness /= MASS_UNIT as f32;
            motor.damping /= MASS_UNIT as f32;
        }
    }
    joint
}
