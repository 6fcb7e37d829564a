//! A body's solids, each as one of Rapier's colliders.

use rapier3d::math::{Pose as Isometry, Vector};
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::prelude::{
    ActiveEvents, CoefficientCombineRule, ColliderBuilder, ColliderHandle, Group, InteractionGroups,
    InteractionTestMode, QueryFilter, RigidBodyHandle,
};

use super::data::SolidData;
use super::world::RapierWorld;
use crate::backend::body::SolidDesc;
use crate::base::{Pose, Vec3};
use crate::collision::{Obstacle, narrow, narrow_pose};
use crate::scene::CombineRule;

/// What stands in for the thickness of a mesh, in metres, so that one which moves can count as fast.
const MESH_THICKNESS: f32 = 0.04;

impl SolidDesc {
    pub(super) fn interaction_groups(&self) -> InteractionGroups {
        let [on, meets] = [self.groups.on, self.groups.meets].map(Group::from_bits_retain);
        InteractionGroups::new(on, meets, InteractionTestMode::And)
    }

    pub(super) fn friction(&self) -> (f32, CoefficientCombineRule) {
        lower_coefficient(self.material.friction)
    }

    pub(super) fn data(&self) -> SolidData {
        SolidData {
            part: self.part,
            restitution: lower_coefficient(self.material.restitution),
            surface_velocity: narrow(self.material.surface_velocity),
            impact_speed: self.material.impact_speed.map(|speed| speed as f32),
            traction: self.material.traction as f32,
        }
    }

    /// Where it is in the frame of Rapier's body, which has its origin at `origin`.
    fn offset_from(&self, origin: Vec3) -> Isometry {
        narrow_pose(Pose { position: self.offset.position - origin, ..self.offset })
    }
}

fn lower_coefficient((value, rule): (f64, CombineRule)) -> (f32, CoefficientCombineRule) {
    let rule = match rule {
        CombineRule::Average => CoefficientCombineRule::Average,
        CombineRule::Min => CoefficientCombineRule::Min,
        CombineRule::Multiply => CoefficientCombineRule::Multiply,
        CombineRule::Max => CoefficientCombineRule::Max,
    };
    (value as f32, rule)
}

impl RapierWorld {
    /// Makes a body's colliders match `solids`, in their order.
    pub(super) fn apply_solids(&mut self, handle: RigidBodyHandle, solids: &[SolidDesc]) {
        let (physics, data) = (&mut self.physics, &mut self.data);
        let (key, origin) = (data.body(handle).key, Vec3::from(data.body(handle).origin));
        self.tick.dead_solids.extend(physics.bodies[handle].colliders().iter().skip(solids.len()));
        for (index, solid) in solids.iter().enumerate() {
            let (shape, offset) = (&solid.geometry.shape, solid.offset_from(origin));
            let own = physics.bodies[handle].colliders().get(index).copied().unwrap_or_else(|| {
                let builder = ColliderBuilder::new(shape.clone()).position(offset).density(0.0).user_data(key.into());
                let builder = builder.active_events(ActiveEvents::COLLISION_EVENTS);
                physics.colliders.insert_with_parent(builder, handle, &mut physics.bodies)
            });
            let (collider, (friction, rule)) = (&mut physics.colliders[own], solid.friction());
            if collider.position_wrt_parent() != Some(&offset) {
                collider.set_position_wrt_parent(offset);
            }
            collider.set_collision_groups(solid.interaction_groups());
            collider.set_friction(friction);
            collider.set_friction_combine_rule(rule);
            // Even the same shape: it wakes what rests on it, and drops cached contacts with the old material.
            collider.set_shape(shape.clone());
            let slot = own.into_raw_parts().0 as usize;
            data.solids.resize(data.solids.len().max(slot + 1), SolidData::default());
            data.solids[slot] = solid.data();
            data.has_restitution |= solid.material.restitution.0 > 0.0;
            data.has_belts |= solid.material.surface_velocity != Vec3::ZERO;
        }
        data.has_compounds |= solids.len() > 1;
        data.listeners.remove(&key);
        data.listeners
            .extend(solids.iter().any(|solid| solid.material.impact_speed.is_some()).then_some((key, handle)));
        self.measure_solids(handle, solids, origin);
    }

    fn measure_solids(&mut self, handle: RigidBodyHandle, solids: &[SolidDesc], origin: Vec3) {
        let thickness = |solid: &SolidDesc| match solid.geometry.thickness() as f32 {
            0.0 => MESH_THICKNESS,
            own => own,
        };
        let reach = |solid: &SolidDesc| {
            let (distance, is_ball) = (solid.offset.position.distance(origin), solid.geometry.view().is_ball());
            if is_ball && distance == 0.0 { 0.0 } else { (distance + solid.geometry.reach()) as f32 }
        };
        let body_data = self.data.body_mut(handle);
        body_data.thickness = solids.first().map_or(0.0, thickness);
        body_data.core = solids.first().map_or(Vector::ZERO, |main| main.offset_from(origin).translation);
        body_data.thinnest = solids.iter().map(thickness).fold(body_data.thickness, f32::min);
        body_data.reach = solids.iter().map(reach).fold(0.0, f32::max);
        body_data.has_rim = solids.iter().any(|solid| solid.geometry.view().disc().is_some());
    }

    pub(crate) fn solids_of(&self, body: RigidBodyHandle) -> impl Iterator<Item = ColliderHandle> + Clone {
        self.physics.bodies[body].colliders().iter().copied()
    }

    /// The thickest solid of a body that has any.
    pub(crate) fn main_solid(&self, body: RigidBodyHandle) -> ColliderHandle {
        self.physics.bodies[body].colliders()[0]
    }

    pub(crate) fn owner(&self, solid: ColliderHandle) -> RigidBodyHandle {
        self.physics.colliders[solid].parent().expect("every solid belongs to a body")
    }

    /// Where a solid is in its body's frame.
    pub(crate) fn offset(&self, solid: ColliderHandle) -> &Isometry {
        self.physics.colliders[solid].position_wrt_parent().expect("every solid belongs to a body")
    }

    /// A solid where its body is now.
    pub(crate) fn obstacle(&self, solid: ColliderHandle) -> Obstacle<'_> {
        self.obstacle_at(solid, self.physics.bodies[self.owner(solid)].position())
    }

    /// A solid where it would be with its body at `pose`.
    pub(crate) fn obstacle_at(&self, solid: ColliderHandle, pose: &Isometry) -> Obstacle<'_> {
        Obstacle { shape: self.physics.colliders[solid].shape(), pose: *pose * *self.offset(solid) }
    }

    /// The box of all of a body's solids, with the body at `pose`.
    pub(crate) fn bounds_at(&self, body: RigidBodyHandle, pose: &Isometry) -> Aabb {
        let each = self.solids_of(body).map(|solid| self.obstacle_at(solid, pose).bounds());
        each.fold(Aabb::new_invalid(), |all, bounds| all.merged(&bounds))
    }

    pub(crate) fn bounds_of(&self, body: RigidBodyHandle) -> Aabb {
        self.bounds_at(body, self.physics.bodies[body].position())
    }

    /// Gives Rapier's tree the present boxes of a body's solids. It would hear of them only in the next substep.
    pub(super) fn update_tree(&mut self, body: RigidBodyHandle) {
        let physics = &mut self.physics;
        for &solid in physics.bodies[body].colliders() {
            let bounds =
                physics.colliders[solid].compute_broad_phase_aabb(&physics.integration_parameters, &physics.bodies);
            physics.broad_phase.set_aabb(&physics.integration_parameters, solid, bounds);
        }
    }

    /// Visits every solid whose box met `bounds` after the last substep, with its body.
    pub(crate) fn for_each_solid_in(&self, bounds: Aabb, mut visit: impl FnMut(RigidBodyHandle, ColliderHandle)) {
        let physics = &self.physics;
        let dispatcher = physics.narrow_phase.query_dispatcher();
        let tree =
            physics.broad_phase.as_query_pipeline(dispatcher, &physics.bodies, &physics.colliders, QueryFilter::new());
        for (solid, collider) in tree.intersect_aabb_conservative(bounds) {
            if let Some(body) = collider.parent() {
                visit(body, solid);
            }
        }
    }

    /// Whether the solver keeps two solids apart.
    pub(crate) fn can_meet(&self, a: ColliderHandle, b: ColliderHandle) -> bool {
        let [first, second] = [a, b].map(|solid| self.owner(solid));
        first != second
            && (self.physics.bodies[first].is_dynamic() || self.physics.bodies[second].is_dynamic())
            && self.physics.colliders[a].collision_groups().test(self.physics.colliders[b].collision_groups())
            && !self.data.has_contacts_disabled(self.data.body(first).key, self.data.body(second).key)
    }

    /// Whether it keeps any solid of `body` apart from `solid`.
    pub(crate) fn can_collide(&self, body: RigidBodyHandle, solid: ColliderHandle) -> bool {
        self.solids_of(body).any(|own| self.can_meet(own, solid))
    }

    pub(crate) fn restitution(&self, solids: [ColliderHandle; 2]) -> f32 {
        let [(a, a_rule), (b, b_rule)] = solids.map(|solid| self.data.solid(solid).restitution);
        CoefficientCombineRule::combine(a, b, a_rule, b_rule)
    }
}
