//! Between the scene's `f64` and Rapier's `f32`.

use rapier3d::math::{Pose as Isometry, Rotation, Vector};
use rapier3d::parry::bounding_volume::Aabb;

use crate::base::{Bounds, Pose, Quat, Vec3};

pub(crate) fn narrow(v: Vec3) -> Vector {
    Vector::new(v.x as f32, v.y as f32, v.z as f32)
}

pub(crate) fn widen(v: Vector) -> Vec3 {
    Vec3::new(v.x.into(), v.y.into(), v.z.into())
}

pub(crate) fn narrow_bounds(bounds: &Bounds) -> Aabb {
    Aabb::new(narrow(bounds.min), narrow(bounds.max))
}

pub(crate) fn widen_bounds(bounds: &Aabb) -> Bounds {
    Bounds { min: widen(bounds.mins), max: widen(bounds.maxs) }
}

pub(crate) fn narrow_rotation(q: Quat) -> Rotation {
    Rotation::from_xyzw(q.x as f32, q.y as f32, q.z as f32, q.w as f32)
}

pub(crate) fn narrow_pose(pose: Pose) -> Isometry {
    Isometry::from_parts(narrow(pose.position), narrow_rotation(pose.rotation))
}

pub(crate) fn widen_pose(pose: &Isometry) -> Pose {
    Pose { position: widen(pose.translation), rotation: pose.rotation.to_array().map(f64::from).into() }
}
