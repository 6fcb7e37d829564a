//! Conversions between our maths types and those of `nalgebra` and, with the feature of that name, `mint`.

use nalgebra::{Isometry3, Point3, Quaternion, UnitQuaternion, Vector3};

use super::pose::Pose;
use super::quat::Quat;
use super::vec3::Vec3;

/// Both directions for types that convert to and from an array in our order of components.
macro_rules! through_array {
    ($ours:ty, $length:literal: $($theirs:ty),*) => {$(
        impl From<$theirs> for $ours {
            fn from(value: $theirs) -> Self {
                Into::<[f64; $length]>::into(value).into()
            }
        }

        impl From<$ours> for $theirs {
            fn from(value: $ours) -> Self {
                value.to_array().into()
            }
        }
    )*};
}

through_array!(Vec3, 3: Vector3<f64>, Point3<f64>);
#[cfg(feature = "mint")]
through_array!(Vec3, 3: mint::Vector3<f64>, mint::Point3<f64>);
#[cfg(feature = "mint")]
through_array!(Quat, 4: mint::Quaternion<f64>);

impl From<UnitQuaternion<f64>> for Quat {
    fn from(rotation: UnitQuaternion<f64>) -> Self {
        Self::new(rotation.i, rotation.j, rotation.k, rotation.w)
    }
}

impl From<Quat> for UnitQuaternion<f64> {
    /// Normalises as a kernel does, so a rotation that came from one keeps its bits.
    fn from(rotation: Quat) -> Self {
        Self::new_unchecked(Quaternion::from(rotation.normalised().to_array()))
    }
}

impl From<Isometry3<f64>> for Pose {
    fn from(isometry: Isometry3<f64>) -> Self {
        Self { position: isometry.translation.vector.into(), rotation: isometry.rotation.into() }
    }
}

impl From<Pose> for Isometry3<f64> {
    fn from(pose: Pose) -> Self {
        Self::from_parts(pose.position.to_array().into(), pose.rotation.into())
    }
}
