//! How a body's velocities answer an impulse. The kernel and the solver both go by this.

use nalgebra::Matrix3;

use crate::base::{Quat, Vec3};
use crate::scene::{DefaultInertia, Inertia, Moments, RigidBody};

/// A principal moment that comes from a shape is at least this share of the largest. The solver would shake a needle.
const LEAST_MOMENT: f64 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MassProperties {
    /// In kilograms.
    pub mass: f64,
    /// The centre of mass, in the body's frame.
    pub centre: Vec3,
    /// The principal moments about that centre, in kg·m².
    pub moments: Vec3,
    /// Their axes, in the body's frame.
    pub axes: Quat,
}

/// A body's mass properties under each inertia that its room may have.
#[derive(Clone, Copy, Debug)]
pub struct Masses([MassProperties; 2]);

impl Masses {
    /// `solid` holds the moments of all that is solid in the body.
    pub(crate) fn new(body: &RigidBody, solid: Moments) -> Self {
        let under = |default: DefaultInertia| MassProperties::new(body, body.inertia.unwrap_or(default.into()), solid);
        Self([DefaultInertia::Mass, DefaultInertia::Shape].map(under))
    }

    pub(crate) fn under(&self, default: DefaultInertia) -> &MassProperties {
        &self.0[default as usize]
    }
}

impl MassProperties {
    fn new(body: &RigidBody, inertia: Inertia, solid: Moments) -> Self {
        let (centre, moments, axes) = match inertia {
            Inertia::Shape if solid.volume > 0.0 => {
                let (gyration, axes) = principal(solid.gyration());
                (solid.centroid(), gyration.map(|c| c.max(LEAST_MOMENT * gyration.max_abs()) * body.mass), axes)
            }
            Inertia::Mass | Inertia::Shape => (Vec3::ZERO, Vec3::ONE * body.mass, Quat::IDENTITY),
            Inertia::Moments(moments) => (Vec3::ZERO, moments, body.inertia_rotation.unwrap_or_default()),
        };
        Self { mass: body.mass, centre: body.center_of_mass.unwrap_or(centre), moments, axes }
    }

    pub(crate) fn linear_change(&self, impulse: Vec3) -> Vec3 {
        impulse.map(|c| c / self.mass)
    }

    /// For a body that is turned by `rotation`. The impulse and the change are on the world's axes.
    pub(crate) fn angular_change(&self, torque_impulse: Vec3, rotation: Quat) -> Vec3 {
        if self.moments == Vec3::ONE * self.moments.x {
            return torque_impulse / self.moments.x;
        }
        let axes = rotation.after(self.axes);
        axes.rotate(axes.inverse().rotate(torque_impulse).scaled(self.moments.map(f64::recip)))
    }
}

/// The eigenvalues of a symmetric tensor, and the rotation that takes x, y and z to their axes.
fn principal(rows: [Vec3; 3]) -> (Vec3, Quat) {
    let diagonal = Vec3::new(rows[0].x, rows[1].y, rows[2].z);
    if Vec3::new(rows[0].y, rows[0].z, rows[1].z).max_abs() <= 1e-12 * diagonal.max_abs() {
        return (diagonal, Quat::IDENTITY);
    }
    let eigen = Matrix3::from(rows.map(Vec3::to_array)).symmetric_eigen();
    let [x, y] = [0, 1].map(|axis| eigen.eigenvectors.column(axis).into_owned());
    let axes = nalgebra::UnitQuaternion::from_basis_unchecked(&[x, y, x.cross(&y)]);
    (eigen.eigenvalues.into(), Quat::from(axes).normalised())
}
