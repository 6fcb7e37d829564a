//! A thin body that slides fast can lie so deep in its floor that a sweep meets the side of the next tile.

use rapier3d::math::{Pose as Isometry, Vector};

use super::paths::SubstepPath;
use super::swept_body::SweptBody;
use crate::backend::rapier::world::RapierWorld;
use crate::collision::RigidMotion;

/// The cosine above which a hit is on the floor itself.
const SAME_NORMAL: f32 = 0.9999;

impl RapierWorld {
    /// The path as it would have run on top of the floor that the body has sunk into, to be swept in its place. `None`
    /// if there is no such floor, or if the hit with this `normal` is on that floor.
    pub(super) fn lifted_from_floor(&self, path: &SubstepPath, normal: Vector, thickness: f32) -> Option<RigidMotion> {
        let floors = self.patches(path.handle).filter(|patch| !self.physics.bodies[patch.other].is_dynamic());
        let depths = floors.map(|patch| {
            let at_end = patch.points.iter().fold(0.0, |depth, point| (-point.gap).max(depth));
            (at_end + path.motion.travel.dot(patch.normal).max(0.0).min(at_end), patch.normal)
        });
        let (depth, up) = depths.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let is_sunk = (0.25 * SweptBody::graze(thickness)..2.0 * thickness).contains(&depth);
        let from = Isometry::from_parts(path.motion.from.translation + up * depth, path.motion.from.rotation);
        (is_sunk && up.dot(normal) < SAME_NORMAL).then_some(RigidMotion { from, ..path.motion })
    }
}
