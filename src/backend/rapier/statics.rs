//! In a room with many static bodies, Rapier holds only those near a dynamic one.
//!
//! Rapier 0.36 refits its whole tree in any step that removes a collider (geometry/broad_phase_bvh/update.rs), and a
//! copy or a cold rebuild costs all that it holds. With the far ones left out, each of these costs what can move.

use rapier3d::math::Vector;
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::prelude::RigidBodyHandle;

use super::world::RapierWorld;
use crate::backend::body::{BodyDesc, BodyState};
use crate::backend::interface::Statics;
use crate::base::Pose;
use crate::collision::{narrow_pose, widen};

/// Every static solid within this distance of a dynamic body is in the world, in metres. Contacts form from 2 cm.
const NEAR: f32 = 0.1;
/// How much further a search for them looks, so that it serves for many substeps, in metres.
const AHEAD: f32 = 0.4;
/// How many bodies a world gains at least before it lets go of those that have been left behind.
const SPARE_BODIES: u64 = 256;

impl RapierWorld {
    /// Adds a static body that is new or has changed, if a dynamic one is near it.
    pub(crate) fn consider_static(&mut self, key: u64, desc: &BodyDesc, pose: Pose) {
        let mut is_near = false;
        for solid in &desc.solids {
            self.data.statics.searched.clear();
            let bounds = solid.geometry.shape.compute_aabb(&narrow_pose(pose.transform_pose(solid.offset)));
            self.for_each_solid_in(grown(bounds, NEAR + AHEAD), |body, _| {
                is_near |= self.physics.bodies[body].is_dynamic();
            });
        }
        if is_near {
            self.insert_body(key, desc, &BodyState { pose, ..BodyState::default() });
        }
    }

    /// Before a tick's first substep: fetches what is near the bodies that are new, were put somewhere or are awake.
    pub(crate) fn prepare_statics(&mut self, statics: &dyn Statics) {
        if self.data.statics.is_partial {
            if self.data.handles.len() as u64 > 2 * self.data.statics.kept + SPARE_BODIES {
                self.drop_far_statics(statics);
            }
            self.data.statics.placed.extend(&self.data.awake);
            self.fetch_around_placed(statics);
        }
        self.data.statics.placed.clear();
    }

    /// After a substep: fetches what the awake bodies have passed, for the sweeps, and what they will reach next.
    pub(crate) fn follow_with_statics(&mut self, statics: &dyn Statics) {
        if self.data.statics.is_partial {
            self.data.statics.placed.extend(self.physics.islands.active_bodies());
            self.fetch_around_placed(statics);
        }
    }

    /// Fetches what is near a place that a body is about to be moved to, and tells whether the world lacked any of it.
    pub(crate) fn fetch_near(&mut self, bounds: Aabb, statics: &dyn Statics) -> bool {
        let (Aabb { mins, maxs }, mut keys) = (grown(bounds, NEAR), Vec::new());
        if self.data.statics.is_partial {
            statics.within(widen(mins), widen(maxs), &mut |key| keys.push(key));
        }
        keys.retain(|key| !self.data.handles.contains_key(key));
        keys.sort_unstable();
        keys.dedup();
        keys.iter().for_each(|&key| self.fetch(key, statics));
        !keys.is_empty()
    }

    fn fetch_around_placed(&mut self, statics: &dyn Statics) {
        let (mut bodies, mut keys) = (std::mem::take(&mut self.data.statics.placed), Vec::new());
        for handle in bodies.drain(..) {
            let Some((bounds, travel)) = self.path_of(handle) else { continue };
            if self.physics.bodies[handle].is_dynamic() {
                self.search(handle, bounds, statics, &mut keys);
            } else if travel > NEAR {
                // A sweep makes a fast kinematic body take along what it meets.
                let mut met = Vec::new();
                self.for_each_solid_in(bounds, |other, _| met.push((other, grown(self.bounds_of(other), travel))));
                met.retain(|&(other, _)| self.physics.bodies[other].is_dynamic());
                met.into_iter().for_each(|(other, bounds)| self.search(other, bounds, statics, &mut keys));
            }
        }
        self.data.statics.placed = bodies;
        keys.sort_unstable();
        keys.dedup();
        keys.into_iter().for_each(|key| self.fetch(key, statics));
    }

    /// A box around a body's solids through the last substep and the next, and a bound on how far it goes in one.
    fn path_of(&self, handle: RigidBodyHandle) -> Option<(Aabb, f32)> {
        let body = self.physics.bodies.get(handle).filter(|body| !body.is_fixed() && !body.colliders().is_empty())?;
        let (body_data, dt) = (self.data.body(handle), self.physics.integration_parameters.dt);
        let now = self.bounds_of(handle);
        let (back, on) = (body_data.pose.translation - body.translation(), body.linvel() * dt);
        let swing = (body.angvel().length() * dt).min(1.0) * body_data.reach;
        let bounds = grown(now.merged(&now.translated(back)).merged(&now.translated(on)), swing);
        bounds.extents().is_finite().then(|| (bounds, back.length() + swing))
    }

    /// Lists the static solids near `bounds` that the world lacks, unless the body's last search covered that place.
    fn search(&mut self, handle: RigidBodyHandle, bounds: Aabb, statics: &dyn Statics, keys: &mut Vec<u64>) {
        let (index, searched) = (handle.into_raw_parts().0 as usize, &mut self.data.statics.searched);
        if index >= searched.len() {
            searched.resize(index + 1, None);
        }
        if !searched[index].is_some_and(|searched| searched.contains(&grown(bounds, NEAR))) {
            let Aabb { mins, maxs } = *searched[index].insert(grown(bounds, NEAR + AHEAD));
            statics.within(widen(mins), widen(maxs), &mut |key| {
                keys.extend((!self.data.handles.contains_key(&key)).then_some(key));
            });
        }
    }

    fn fetch(&mut self, key: u64, statics: &dyn Statics) {
        let (desc, pose) = statics.body(key);
        let handle = self.insert_unplaced(key, desc, &BodyState { pose, ..BodyState::default() });
        // The sweeps read the tree before the next substep.
        self.update_tree(handle);
    }

    /// Removes the static bodies that no dynamic one is near and no joint holds. The world has doubled since the last
    /// time, which keeps the cost amortised O(1) for each body.
    fn drop_far_statics(&mut self, statics: &dyn Statics) {
        let (physics, mut near) = (&self.physics, Vec::new());
        for &handle in self.data.handles.values().filter(|&&handle| physics.bodies[handle].is_dynamic()) {
            if let Some(Aabb { mins, maxs }) = self.path_of(handle).map(|(bounds, _)| grown(bounds, NEAR + AHEAD)) {
                statics.within(widen(mins), widen(maxs), &mut |key| near.push(key));
            }
        }
        near.sort_unstable();
        self.data.handles.retain(|key, &mut handle| {
            let stays = !physics.bodies[handle].is_fixed()
                || near.binary_search(key).is_ok()
                || physics.impulse_joints.attached_joints(handle).next().is_some();
            self.tick.dead_bodies.extend((!stays).then_some(handle));
            stays
        });
        self.data.statics.searched.clear();
        self.data.statics.kept = self.data.handles.len() as u64;
    }
}

/// Unlike Parry's `loosened`, it does not panic on the NaN of a body that has blown up.
pub(super) fn grown(bounds: Aabb, by: f32) -> Aabb {
    Aabb::new(bounds.mins - Vector::splat(by), bounds.maxs + Vector::splat(by))
}
