//! The solids near a body that stand still, and the way of its centre among them.

use rapier3d::math::Vector;
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::prelude::{ColliderHandle, RigidBodyHandle};

use super::paths::Ground;
use crate::backend::rapier::world::RapierWorld;
use crate::collision::Approach;

/// How near the ground a body's centre may come, as a share of half its thinnest extent.
pub(super) const HOLD: f32 = 0.45;
/// How far a centre that is held is eased off the ground, in the same measure. Rounding then cannot add up.
const EASE: f32 = 0.01;
/// The most surfaces that one move slides along. Three make a corner.
pub(super) const MAX_SLIDES: u32 = 4;

impl RapierWorld {
    pub(super) fn find_ground(&self, handle: RigidBodyHandle, bounds: Aabb, Ground(found): &mut Ground) {
        found.clear();
        self.for_each_solid_in(bounds, |other, solid| {
            if self.stands_still(other) && self.can_meet(self.main_solid(handle), solid) {
                found.push(solid);
            }
        });
    }

    /// A character is no ground, since it lets go of a body that cannot give way.
    fn stands_still(&self, handle: RigidBodyHandle) -> bool {
        let body = &self.physics.bodies[handle];
        body.is_fixed() || (body.is_kinematic() && !self.data.body(handle).is_character && !self.is_driven(handle))
    }

    /// The kernel drives bodies in the order of their keys.
    pub(crate) fn is_driven(&self, handle: RigidBodyHandle) -> bool {
        let key_of = |handle| self.data.body(handle).key;
        self.tick.driven.binary_search_by_key(&key_of(handle), |driven| key_of(driven.0)).is_ok()
    }
}

impl Ground {
    pub fn retain_near(&mut self, world: &RapierWorld, point: Vector, reach: f32) {
        self.0.retain(|&solid| world.obstacle(solid).clearance(point, reach) < reach);
    }

    /// The distance to `point`, but no more than `most`.
    pub fn clearance(&self, world: &RapierWorld, point: Vector, most: f32) -> f32 {
        self.0.iter().fold(most, |least, &solid| world.obstacle(solid).clearance(point, least))
    }

    pub fn first_approach(
        &self,
        world: &RapierWorld,
        start: Vector,
        travel: Vector,
        radius: f32,
    ) -> Option<(ColliderHandle, Approach)> {
        let approaches = self
            .0
            .iter()
            .filter_map(|&solid| Some((solid, world.obstacle(solid).first_approach(start, travel, radius)?)));
        approaches.min_by(|a, b| a.1.time.total_cmp(&b.1.time))
    }

    /// Where the centre of a body ends if it slides along what is in its way, on its `free` axes. `hit` is told of each
    /// solid, its normal, and the move on those axes that gains a metre along the normal.
    pub fn slide(
        &self,
        world: &RapierWorld,
        [mut at, mut end]: [Vector; 2],
        thickness: f32,
        free: Vector,
        mut hit: impl FnMut(ColliderHandle, Vector, Vector),
    ) -> Vector {
        // A slide along a slope can leave the box of the straight path, and with it the ground that was looked up.
        let known = Aabb::from_points([at, end]);
        let margin = Vector::splat((1.0 - HOLD) * thickness);
        for _ in 0..MAX_SLIDES {
            let Some((solid, Approach { time, normal })) = self.first_approach(world, at, end - at, HOLD * thickness)
            else {
                return end;
            };
            at += (end - at) * time;
            let way_out = normal * free / normal.dot(normal * free);
            if !way_out.is_finite() {
                break;
            }
            hit(solid, normal, way_out);
            end += way_out * (EASE * thickness - (end - at).dot(normal));
            end = end.clamp(known.mins - margin, known.maxs + margin);
        }
        at
    }
}
