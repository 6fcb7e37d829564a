//! Bodies and their solids, lowered onto Rapier's.

use rapier3d::math::Vector;
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::prelude::{
    ActiveEvents, ActiveHooks, Collider, ColliderBuilder, Group, InteractionGroups, InteractionTestMode, LockedAxes,
    MassProperties, QueryFilter, RigidBodyActivation, RigidBodyBuilder, RigidBodyHandle,
};

use super::data::BodyData;
use super::workarounds::MASS_UNIT;
use super::world::RapierWorld;
use crate::backend::body::{BodyDesc, BodyState};
use crate::collision::{narrow, narrow_pose};
use crate::scene::{BodyType, RigidBody};

impl RapierWorld {
    pub(crate) fn insert_body(&mut self, key: u64, desc: &BodyDesc, state: &BodyState) {
        let handle = self.insert_unplaced(key, desc, state);
        self.note_placed(handle);
    }

    /// Adds a body as one that has been in the room all along, and so disturbs nothing.
    pub(crate) fn insert_unplaced(&mut self, key: u64, desc: &BodyDesc, state: &BodyState) -> RigidBodyHandle {
        let builder = match desc.body_type {
            BodyType::Static => RigidBodyBuilder::fixed(),
            BodyType::Kinematic => RigidBodyBuilder::kinematic_position_based(),
            BodyType::Dynamic => RigidBodyBuilder::dynamic().linvel(narrow(state.linear)).angvel(narrow(state.angular)),
        };
        let pose = narrow_pose(state.pose);
        let handle = self.physics.bodies.insert(builder.pose(pose).allow_fast_rotation(true));
        let index = handle.into_raw_parts().0 as usize;
        if index >= self.data.bodies.len() {
            self.data.bodies.resize_with(index + 1, BodyData::default);
        }
        self.data.bodies[index] = BodyData { key, pose, ..BodyData::default() };
        self.data.handles.insert(key, handle);
        self.data.launched.push(handle);
        self.apply_settings(handle, desc);
        handle
    }

    pub(crate) fn apply_settings(&mut self, handle: RigidBodyHandle, desc: &BodyDesc) {
        self.unbury(handle);
        let physics = &mut self.physics;
        match (physics.bodies[handle].colliders().first().copied(), &desc.solid) {
            (None, None) => {}
            (Some(collider), None) => self.tick.dead_solids.push(collider),
            (existing, Some(solid)) => {
                let collider = existing.unwrap_or_else(|| {
                    let builder = ColliderBuilder::new(solid.geometry.0.clone())
                        .density(0.0)
                        .active_events(ActiveEvents::COLLISION_EVENTS)
                        .user_data(self.data.body(handle).key.into());
                    physics.colliders.insert_with_parent(builder, handle, &mut physics.bodies)
                });
                let collider = &mut physics.colliders[collider];
                let [on, meets] = [solid.groups.on, solid.groups.meets].map(Group::from_bits_retain);
                collider.set_collision_groups(InteractionGroups::new(on, meets, InteractionTestMode::And));
                collider.set_friction(solid.friction as f32);
                // Even the same shape: it wakes what rests on it, and drops cached contacts with the old material.
                collider.set_shape(solid.geometry.0.clone());
            }
        }
        if desc.body_type == BodyType::Dynamic {
            let body = &mut physics.bodies[handle];
            let [mass, inertia] = [desc.mass.mass, desc.mass.inertia].map(|value| (value / MASS_UNIT) as f32);
            body.set_additional_mass_properties(MassProperties::new(Vector::ZERO, mass, Vector::splat(inertia)), true);
            body.recompute_mass_properties_from_colliders(&physics.colliders);
            body.set_gravity_scale(desc.settings.gravity_scale as f32, true);
            body.set_linear_damping(desc.settings.linear_damping as f32);
            body.set_angular_damping(desc.settings.angular_damping as f32);
            body.set_locked_axes(locked_axes(&desc.settings), true);
            body.wake_up(true);
            self.data.set_mass(handle, mass);
            self.note_locks(handle, desc.settings.lock_translations.0);
        }
        let geometry = desc.solid.as_ref().map(|solid| &solid.geometry);
        let body_data = self.data.body_mut(handle);
        body_data.thickness = geometry.map_or(0.0, |geometry| geometry.thickness() as f32);
        body_data.reach = geometry.filter(|g| !g.view().is_ball()).map_or(0.0, |geometry| geometry.reach() as f32);
        body_data.has_rim = geometry.is_some_and(|geometry| geometry.view().disc().is_some());
        (body_data.ccd, body_data.is_character) = (desc.ccd, desc.is_character);
        body_data.restitution = desc.solid.as_ref().map_or(0.0, |solid| solid.restitution as f32);
        self.data.has_restitution |= body_data.restitution > 0.0;
        self.refresh_flags(handle);
    }

    /// Deals with what a body may now be inside, after it was added, changed or teleported.
    pub(crate) fn note_placed(&mut self, handle: RigidBodyHandle) {
        self.data.statics.placed.push(handle);
        self.wake_neighbours(handle);
        self.review_joints(handle);
        self.data.body_mut(handle).free_travel = 0.0;
        self.data.placed.push(handle);
    }

    /// Wakes what a body that is not dynamic may have been put into. Rapier would let it sleep on inside.
    fn wake_neighbours(&mut self, handle: RigidBodyHandle) {
        let body = &self.physics.bodies[handle];
        let Some(&collider) = body.colliders().first().filter(|_| !body.is_dynamic()) else { return };
        let bounds = self.physics.colliders[collider].shape().compute_aabb(body.position());
        let mut neighbours = Vec::new();
        self.for_each_solid_in(bounds, |other, _| {
            let body = &self.physics.bodies[other];
            if body.is_dynamic() && self.can_collide(handle, other) {
                neighbours.push(other);
            }
        });
        for neighbour in neighbours {
            self.data.body_mut(neighbour).free_travel = 0.0;
            if self.physics.bodies[neighbour].is_sleeping() {
                self.physics.bodies[neighbour].wake_up(true);
            }
        }
    }

    /// Visits every solid whose box met `bounds` after the last substep, and its body.
    pub(crate) fn for_each_solid_in(&self, bounds: Aabb, mut visit: impl FnMut(RigidBodyHandle, &Collider)) {
        let physics = &self.physics;
        let dispatcher = physics.narrow_phase.query_dispatcher();
        let tree =
            physics.broad_phase.as_query_pipeline(dispatcher, &physics.bodies, &physics.colliders, QueryFilter::new());
        for (_, collider) in tree.intersect_aabb_conservative(bounds) {
            if let Some(handle) = collider.parent() {
                visit(handle, collider);
            }
        }
    }

    /// Makes the next substep work out a body's contacts afresh. Rapier reuses those of a pair that has moved little,
    /// even when there were none, and without asking whether a joint now forbids them.
    pub(crate) fn forget_contacts(&mut self, handle: RigidBodyHandle) {
        self.data.body_mut(handle).free_travel = 0.0;
        if let Some(&collider) = self.physics.bodies[handle].colliders().first() {
            let collider = &mut self.physics.colliders[collider];
            collider.set_shape(collider.shared_shape().clone());
        }
    }

    /// Brings a body's hooks and its right to sleep into line with its note.
    pub(crate) fn refresh_flags(&mut self, handle: RigidBodyHandle) {
        let (body_data, body) = (self.data.body(handle), &mut self.physics.bodies[handle]);
        // A slow motor would otherwise count as rest, and stop.
        let rest =
            if body_data.motors > 0 { RigidBodyActivation::cannot_sleep() } else { RigidBodyActivation::active() };
        let activation = body.activation_mut();
        activation.normalized_linear_threshold = rest.normalized_linear_threshold;
        activation.angular_threshold = rest.angular_threshold;
        // However long a substep, a body must get to fall before it can count as resting.
        activation.time_until_sleep = rest.time_until_sleep.max(4.0 * self.physics.integration_parameters.dt);

        let mut hooks = ActiveHooks::empty();
        // Rapier reuses a pair's contacts, frozen in the world's frame, while the two turn together by up to 11°. A
        // rider would spiral off a turntable. Any hook switches that off, and this one is never called.
        // A body that is about to sleep needs fresh contacts too, or it could rest on a ledge that it has slid off.
        let is_driven = body.is_kinematic() || body_data.motors > 0;
        hooks.set(ActiveHooks::FILTER_INTERSECTION_PAIR, is_driven || body_data.needs_fresh_contacts);
        hooks.set(ActiveHooks::MODIFY_SOLVER_CONTACTS, body_data.is_character || body_data.leans_on_lock);
        if let Some(&collider) = body.colliders().first() {
            self.physics.colliders[collider].set_active_hooks(hooks);
        }
    }
}

fn locked_axes(settings: &RigidBody) -> LockedAxes {
    use LockedAxes as Axes;
    let translations = [Axes::TRANSLATION_LOCKED_X, Axes::TRANSLATION_LOCKED_Y, Axes::TRANSLATION_LOCKED_Z];
    let rotations = [Axes::ROTATION_LOCKED_X, Axes::ROTATION_LOCKED_Y, Axes::ROTATION_LOCKED_Z];
    let locks = settings.lock_translations.0.into_iter().chain(settings.lock_rotations.0);
    translations.into_iter().chain(rotations).zip(locks).filter_map(|(axis, locked)| locked.then_some(axis)).collect()
}
