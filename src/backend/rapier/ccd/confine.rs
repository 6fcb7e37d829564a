//! The last word on each substep: the centre of a dynamic body never goes into the ground, or through it.
//!
//! Ground is any solid that stands still. Contacts alone cannot keep a body out of it. They are soft, so a kinematic or
//! a far heavier body can press one through, and a spinning body can turn its way through between two substeps. While
//! the centre stays on its own side, so does the shortest way out, and contacts put the rest of the body right.
//!
//! Each body knows how far it can go before its centre could be near the ground, and is not looked at until then.

use arrayvec::ArrayVec;
use rapier3d::math::{Pose as Isometry, Vector};
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::prelude::RigidBodyHandle;

use super::ground::{HOLD, MAX_SLIDES};
use super::paths::{CcdScratch, Ground};
use crate::backend::interface::Statics;
use crate::backend::rapier::impacts::Stop;
use crate::backend::rapier::world::RapierWorld;
use crate::backend::report::Report;
use crate::base::Arrange;

/// How far the ground is looked for, as a share of half a body's thinnest extent. What it rests on is further.
const SEARCH: f32 = 0.95;
/// How far from touching the ground a body that opted out of sweeps is still held by it, in metres.
const TOUCH: f32 = 0.02;

impl RapierWorld {
    /// Looks at the bodies that have used up their free travel.
    pub(super) fn confine_bodies(
        &mut self,
        CcdScratch { unchecked, ground, .. }: &mut CcdScratch,
        statics: &dyn Statics,
        report: &mut Report,
    ) {
        // The sort is stable, so each body keeps its earliest pose.
        unchecked.arrange_by_key(|(handle, _)| handle.into_raw_parts());
        unchecked.dedup_by_key(|(handle, _)| *handle);
        for (handle, from) in unchecked.drain(..) {
            let body = &self.physics.bodies[handle];
            if body.is_enabled() && !body.colliders().is_empty() {
                self.confine(handle, from, ground, statics, report);
            }
        }
    }

    fn confine(
        &mut self,
        handle: RigidBodyHandle,
        from: Isometry,
        ground: &mut Ground,
        statics: &dyn Statics,
        report: &mut Report,
    ) {
        let (body_data, to) = (self.data.body(handle), *self.physics.bodies[handle].position());
        let (thickness, is_slender, main) = (body_data.thickness, body_data.is_slender(), self.main_solid(handle));
        let (start, end, arm) = (from * body_data.core, to * body_data.core, to.rotation * body_data.core);
        let with_centre_at = |centre: Vector| Isometry::from_parts(centre - arm, to.rotation);
        let mut bounds = Aabb::from_points([start, end]).loosened(thickness);
        if is_slender {
            bounds.merge(&self.obstacle(main).bounds());
        }
        self.find_ground(handle, bounds, ground);
        if !body_data.ccd {
            ground.retain_near(self, start, body_data.reach.max(thickness) + TOUCH);
        }
        let (hold, travel) = (HOLD * thickness, start.distance(end));
        let clearance = if travel < thickness { ground.clearance(self, end, SEARCH * thickness) } else { 0.0 };
        self.data.body_mut(handle).free_travel = clearance - hold;

        let (mut stop, mut velocity) = (end, self.physics.bodies[handle].linvel());
        if clearance - travel < hold {
            let mut stops = ArrayVec::<_, { MAX_SLIDES as usize }>::new();
            stop = ground.slide(self, [start, end], thickness, self.free_axes(handle), |other, normal, way_out| {
                stops.push((other, normal, -velocity.dot(normal)));
                velocity -= way_out * velocity.dot(normal).min(0.0);
            });
            for (other, normal, speed) in stops {
                let impulse = speed * self.data.body(handle).mass;
                self.report_stop(
                    &Stop { solids: [main, other], point: stop - normal * hold, normal, speed, impulse },
                    report,
                );
            }
            if let Some(solid) = self.burying_solid(handle, start, ground, stop != end) {
                return self.dig_out(handle, from, solid, ground, statics, report);
            }
        }
        self.unbury(handle);
        if is_slender {
            stop = self.drawn_out(handle, stop, ground, statics);
        }
        if stop != end {
            self.physics.bodies[handle].set_linvel(velocity, true);
            self.take_back_fall(handle, with_centre_at(stop).translation);
            self.put_back(handle, with_centre_at(stop));
        }
    }

    /// 1 on each axis along which the body may move, else 0.
    pub(crate) fn free_axes(&self, handle: RigidBodyHandle) -> Vector {
        let locks = self.own_locks(handle).bits();
        Vector::from_array([0, 1, 2].map(|axis| f32::from(!locks >> axis & 1)))
    }
}
