//! Slender bodies with an end stuck through the ground.
//!
//! Parry pushes two shapes apart the shortest way. Once a rod or a plank is in further than it is thick, that is
//! sideways, along the surface, and contacts never bring it back out.

use rapier3d::math::{Pose as Isometry, Vector};
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::RigidBodyHandle;

use super::paths::Ground;
use crate::backend::interface::Statics;
use crate::backend::rapier::data::BodyData;
use crate::backend::rapier::world::RapierWorld;
use crate::collision::{Obstacle, rounding_at};

/// A body is slender when it reaches further than this many times half its thinnest extent. A cube does not.
const SLENDER: f32 = 2.0;
/// However thin a body is, an end that is in less far than this is left to contacts, in metres.
const LEAST_DEPTH: f32 = 0.01;

impl BodyData {
    pub(super) fn is_slender(&self) -> bool {
        self.reach > SLENDER * self.thickness
    }
}

impl RapierWorld {
    /// Where a body's centre must go from `centre` for the deepest end of its main solid to be out of the ground.
    pub(super) fn drawn_out(
        &mut self,
        handle: RigidBodyHandle,
        centre: Vector,
        ground: &mut Ground,
        statics: &dyn Statics,
    ) -> Vector {
        let main = self.obstacle(self.main_solid(handle));
        let body = Obstacle { pose: Isometry::from_parts(centre, main.pose.rotation), ..main };
        let (thickness, free) = (self.data.body(handle).thickness, self.free_axes(handle));
        let (mut deepest, mut shift) = (thickness.max(LEAST_DEPTH), Vector::ZERO);
        let radius = 0.01 * thickness + rounding_at(centre);
        for &solid in &ground.0 {
            self.obstacle(solid).for_each_tip_through(body, deepest, radius, |tip, way| {
                // The first surface on the way is the open one. Those after it are seams.
                let Some((_, entry)) = ground.first_approach(self, centre, way, radius) else { return };
                let depth = (centre + way * entry.time - tip).dot(entry.normal);
                // It cannot leave along a normal that mostly follows a locked axis.
                let share = entry.normal.dot(entry.normal * free);
                if depth > deepest && share > 0.5 {
                    (deepest, shift) = (depth, entry.normal * free * (depth / share));
                }
            });
        }
        if shift == Vector::ZERO {
            return centre;
        }
        let bounds = body.bounds().loosened(shift.length());
        self.fetch_near(bounds, statics);
        self.find_ground(handle, bounds, ground);
        ground.slide(self, [centre, centre + shift], thickness, free, |_, _, _| ())
    }
}
