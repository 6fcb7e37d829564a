//! Bodies, lowered onto Rapier's.

use rapier3d::math::{Pose as Isometry, Vector};
use rapier3d::prelude::{
    ActiveHooks, LockedAxes, MassProperties, RigidBodyActivation, RigidBodyBuilder, RigidBodyHandle,
};

use super::data::BodyData;
use super::workarounds::MASS_UNIT;
use super::world::RapierWorld;
use crate::backend::body::{BodyDesc, BodyState};
use crate::backend::mass;
use crate::base::{Pose, Vec3};
use crate::collision::{narrow, narrow_pose, narrow_rotation, widen_pose};
use crate::scene::{BodyType, DefaultInertia, RigidBody};

impl BodyData {
    /// Where Rapier's body is when its entity is at `pose`.
    pub(super) fn body_pose(&self, pose: Pose) -> Isometry {
        narrow_pose(pose.shifted(self.origin.into()))
    }

    /// Where the entity is when Rapier's body is at `pose`.
    pub(super) fn entity_pose(&self, pose: &Isometry) -> Pose {
        let held = Isometry::from_parts(self.held_position(pose.translation), pose.rotation);
        widen_pose(&held).shifted(-Vec3::from(self.origin))
    }
}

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
        let body_data = BodyData { key, origin: self.origin_of(desc).to_array(), ..BodyData::default() };
        let pose = body_data.body_pose(state.pose);
        let handle = self.physics.bodies.insert(builder.pose(pose).allow_fast_rotation(true));
        let index = handle.into_raw_parts().0 as usize;
        if index >= self.data.bodies.len() {
            self.data.bodies.resize_with(index + 1, BodyData::default);
        }
        self.data.bodies[index] = BodyData { pose, ..body_data };
        self.data.handles.insert(key, handle);
        self.data.launched.push(handle);
        self.apply_settings(handle, desc);
        handle
    }

    fn mass_of<'a>(&self, desc: &'a BodyDesc) -> &'a mass::MassProperties {
        desc.masses.under(self.data.inertia.unwrap_or(DefaultInertia::Mass))
    }

    fn origin_of(&self, desc: &BodyDesc) -> Vec3 {
        if desc.body_type == BodyType::Dynamic { self.mass_of(desc).centre } else { Vec3::ZERO }
    }

    /// Follows a change of the centre of mass, and leaves the entity and the anchors of its joints where they are.
    fn move_origin(&mut self, handle: RigidBodyHandle, origin: Vec3) {
        let (body, body_data) = (&mut self.physics.bodies[handle], self.data.body_mut(handle));
        let shift = origin - Vec3::from(body_data.origin);
        if shift != Vec3::ZERO {
            let pose = body_data.entity_pose(body.position());
            body_data.origin = origin.to_array();
            body_data.pose = body_data.body_pose(pose);
            body_data.locked_at = body_data.pose.translation;
            body.set_position(body_data.pose, true);
            self.shift_anchors(handle, -narrow(shift));
        }
    }

    pub(crate) fn apply_settings(&mut self, handle: RigidBodyHandle, desc: &BodyDesc) {
        self.unbury(handle);
        self.move_origin(handle, self.origin_of(desc));
        self.apply_solids(handle, &desc.solids);
        if desc.body_type != BodyType::Dynamic && !desc.is_character {
            self.data.ground_solids = self.data.ground_solids.saturating_add(desc.solids.len().min(2) as u8);
        }
        if desc.body_type == BodyType::Dynamic {
            let &mass::MassProperties { mass, moments, axes, .. } = self.mass_of(desc);
            let (mass, moments) = ((mass / MASS_UNIT) as f32, narrow(moments / MASS_UNIT));
            let properties =
                MassProperties::with_principal_inertia_frame(Vector::ZERO, mass, moments, narrow_rotation(axes));
            let physics = &mut self.physics;
            let body = &mut physics.bodies[handle];
            body.set_additional_mass_properties(properties, true);
            body.recompute_mass_properties_from_colliders(&physics.colliders);
            body.set_gravity_scale(desc.settings.gravity_scale as f32, true);
            body.set_linear_damping(desc.settings.linear_damping as f32);
            body.set_angular_damping(desc.settings.angular_damping as f32);
            body.set_locked_axes(locked_axes(&desc.settings), true);
            // They are zero when every axis has the same inertia, and take a tenth of the solver's time.
            body.enable_gyroscopic_forces(moments.min_element() != moments.max_element());
            body.wake_up(true);
            self.data.set_mass(handle, mass);
            self.note_locks(handle, desc.settings.lock_translations.0);
        }
        let body_data = self.data.body_mut(handle);
        (body_data.ccd, body_data.is_character) = (desc.ccd, desc.is_character);
        body_data.max_pushed_mass = desc.max_pushed_mass.map(|mass| (mass / MASS_UNIT) as f32);
        self.refresh_flags(handle);
    }

    /// Deals with what a body may now be inside, after it was added, changed or teleported.
    pub(crate) fn note_placed(&mut self, handle: RigidBodyHandle) {
        self.data.statics.placed.push(handle);
        self.wake_neighbours(handle);
        self.review_joints(handle);
        let body_data = self.data.body_mut(handle);
        (body_data.free_travel, body_data.seamless_travel) = (0.0, 0.0);
        self.data.placed.push(handle);
    }

    /// Wakes what a body that is not dynamic may have been put into. Rapier would let it sleep on inside.
    fn wake_neighbours(&mut self, handle: RigidBodyHandle) {
        let mut neighbours = Vec::new();
        for own in self.solids_of(handle).filter(|_| !self.physics.bodies[handle].is_dynamic()) {
            self.for_each_solid_in(self.obstacle(own).bounds(), |other, solid| {
                neighbours.extend(self.can_meet(own, solid).then_some(other));
            });
        }
        for neighbour in neighbours {
            self.data.body_mut(neighbour).free_travel = 0.0;
            if self.physics.bodies[neighbour].is_sleeping() {
                self.physics.bodies[neighbour].wake_up(true);
            }
        }
    }

    /// Makes the next substep work out a body's contacts afresh. Rapier reuses those of a pair that has moved little,
    /// even when there were none, and without asking whether a joint now forbids them.
    pub(crate) fn forget_contacts(&mut self, handle: RigidBodyHandle) {
        self.data.body_mut(handle).free_travel = 0.0;
        for &collider in self.physics.bodies[handle].colliders() {
            let collider = &mut self.physics.colliders[collider];
            collider.set_shape(collider.shared_shape().clone());
        }
    }

    /// Brings a body's hooks and its right to sleep into line with its `BodyData`.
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
        for &collider in body.colliders() {
            let is_belt = self.data.solid(collider).surface_velocity != Vector::ZERO;
            let edits_contacts = is_belt || body_data.is_character || body_data.leans_on_lock || body_data.is_on_seam;
            hooks.set(ActiveHooks::MODIFY_SOLVER_CONTACTS, edits_contacts);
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
