//! Bodies that a heightfield rises over.
//!
//! A heightfield holds from both sides and has no inside, so nothing else could tell such a body from one in a cave. Only
//! the edit knows where the surface was.

use rapier3d::math::Vector;
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::prelude::{ColliderHandle, RigidBodyHandle};

use super::scratch::OldTerrain;
use super::world::RapierWorld;
use crate::backend::interface::Statics;
use crate::backend::report::Report;
use crate::base::Arrange;
use crate::collision::{Obstacle, ShapeView};

/// A solid is left to its contacts while its centre stays above the surface by this share of half its thinnest extent.
const CLEAR: f32 = 0.5;
/// How far above a body a heightfield is looked for if the world lacks it, in metres.
const HIGHEST_RISE: f32 = 1e4;

impl RapierWorld {
    /// Remembers the heightfields of a body that is about to change, or to be replaced.
    pub(super) fn note_old_terrain(&mut self, handle: RigidBodyHandle) {
        for &solid in self.physics.bodies[handle].colliders() {
            let collider = &self.physics.colliders[solid];
            if ShapeView::of(collider.shape()).terrain().is_some() {
                let (shape, pose) = (collider.shared_shape().clone(), self.obstacle(solid).pose);
                let (key, part) = (self.data.body(handle).key, self.data.solid(solid).part);
                self.tick.old_terrain.push(OldTerrain { key, part, shape, pose });
            }
        }
    }

    /// Lifts each dynamic body that a heightfield has risen over by as much as it rose there, which keeps a stack in order.
    pub(super) fn lift_onto_terrain(&mut self, statics: &dyn Statics, report: &mut Report) {
        for OldTerrain { key, part, shape, pose } in std::mem::take(&mut self.tick.old_terrain) {
            self.tick.dead_solids.arrange_by_key(|solid| solid.into_raw_parts());
            let old = Obstacle { shape: &*shape, pose };
            if self.data.statics.is_partial && !self.data.handles.contains_key(&key) {
                // The new surface may be so far above every body that the world did not take it.
                let way = self.physics.gravity.normalize_or_zero() * -HIGHEST_RISE;
                for body in self.dynamic_bodies_in(old.bounds()) {
                    let centre = self.physics.bodies[body].translation();
                    self.fetch_near(Aabb::from_points([centre, centre + way]), statics);
                }
            }
            let Some(&owner) = self.data.handles.get(&key) else { continue };
            let is_successor =
                |solid: &ColliderHandle| self.data.solid(*solid).part == part && !self.tick.dead_solids.contains(solid);
            let Some(solid) = self.solids_of(owner).find(is_successor) else { continue };
            for body in self.dynamic_bodies_in(old.bounds().merged(&self.obstacle(solid).bounds())) {
                if let Some(lift) = self.lift_of(body, old, solid) {
                    self.displace(body, self.physics.bodies[body].translation() + lift, report);
                    self.forget_contacts(body);
                    self.note_placed(body);
                }
            }
        }
    }

    /// Those that outlast this tick's removals, in the order of their handles.
    fn dynamic_bodies_in(&self, bounds: Aabb) -> Vec<RigidBodyHandle> {
        let mut bodies = Vec::new();
        self.for_each_solid_in(bounds, |body, _| bodies.push(body));
        bodies.retain(|&body| self.physics.bodies[body].is_dynamic() && self.keeps_solid(body));
        bodies.arrange_by_key(|body| body.into_raw_parts());
        bodies.dedup();
        bodies
    }

    /// The most that the surface rose under any solid of `body` that it now covers.
    fn lift_of(&self, body: RigidBodyHandle, old: Obstacle, terrain: ColliderHandle) -> Option<Vector> {
        let new = self.obstacle(terrain);
        let axis = new.pose.rotation * Vector::Y;
        let sign = if axis.dot(self.physics.gravity) > 0.0 { -1.0 } else { 1.0 };
        let height_over = |ground: Obstacle, point: Vector| {
            let land = ShapeView::of(ground.shape).terrain()?;
            let local = ground.pose.inverse_transform_point(point);
            Some(sign * (local.y - land.height_at(local)?))
        };
        let rises = self.solids_of(body).filter(|&own| self.can_meet(own, terrain)).filter_map(|own| {
            let Obstacle { shape, pose } = self.obstacle(own);
            let (before, now) = (height_over(old, pose.translation)?, height_over(new, pose.translation)?);
            (before > 0.0 && now < CLEAR * before.min(ShapeView::of(shape).thickness())).then_some(before - now)
        });
        let lift = axis * sign * rises.reduce(f32::max)? * self.free_axes(body);
        (lift != Vector::ZERO).then_some(lift)
    }
}
