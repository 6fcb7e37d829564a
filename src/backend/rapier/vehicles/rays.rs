//! What lies under each wheel.

use rapier3d::math::Vector;
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::prelude::{ColliderHandle, RigidBodyHandle};

use crate::backend::interface::Statics;
use crate::backend::rapier::scratch::VehicleScratch;
use crate::backend::rapier::statics::grown;
use crate::backend::rapier::world::RapierWorld;
use crate::backend::vehicle::{Drive, Ground};
use crate::base::{Vec3, greater, lesser};
use crate::collision::{Geometry, Probe, narrow, widen, widen_pose};

/// A surface whose normal has less than this along the suspension is a wall, and carries no wheel.
const LEAST_UPRIGHT: f64 = 0.25;
/// The rays look ahead as if a vehicle fell faster by this, which it may within the step, in metres a second.
const SPARE_SPEED: f64 = 0.5;
/// A collider's default friction. Ground with this much or more gives a tyre its full grip.
const FULL_FRICTION: f64 = 0.5;

impl RapierWorld {
    /// Notes the bodies that are new or were put somewhere. Rapier's tree hears of them only in its next step.
    pub(crate) fn note_unindexed_bodies(&mut self) {
        if !self.vehicles.drives.is_empty() {
            self.vehicles.unindexed.clone_from(&self.data.placed);
        }
    }

    /// Fills `grounds` and `supports` for a vehicle, and its wheels' lengths. The rays reach far enough to see what
    /// the wheels will meet within `ahead_seconds`.
    pub(super) fn cast_wheels(
        &mut self,
        drive: &mut Drive,
        ahead_seconds: f64,
        statics: &dyn Statics,
        scratch: &mut VehicleScratch,
    ) {
        let handle = self.handle(drive.key);
        let body = &self.physics.bodies[handle];
        let pose = self.data.body(handle).entity_pose(body.position());
        let down = pose.rotation.rotate(-Vec3::AXES[1]);
        let fall = (greater(widen(body.linvel()).dot(down), 0.0) + SPARE_SPEED) * ahead_seconds;
        let mut bounds = Aabb::new_invalid();
        for wheel in &drive.tuning.wheels {
            let top = pose.transform_point(wheel.position);
            bounds.take_point(narrow(top));
            bounds.take_point(narrow(top + down * (wheel.travel() + wheel.radius + fall)));
        }
        self.find_solids(handle, grown(bounds, 0.01), statics, scratch);

        scratch.grounds.clear();
        scratch.supports.clear();
        for (wheel, state) in drive.tuning.wheels.iter().zip(&mut drive.wheels) {
            let ray = Probe::ray(pose.transform_point(wheel.position), down);
            let (mut nearest, mut found) = (wheel.travel() + wheel.radius + fall, None);
            for (solid, geometry, place) in &scratch.solids {
                // A ray that starts inside a solid says nothing of where its surface is.
                if let Some(hit) = ray.cast(geometry, *place, nearest)
                    && hit.distance > 0.0
                    && -hit.normal.dot(down) >= LEAST_UPRIGHT
                {
                    (nearest, found) = (hit.distance, Some((*solid, hit)));
                }
            }
            let (length, support) = (nearest - wheel.radius, found.map(|(solid, _)| self.owner(solid)));
            state.ground = support.filter(|_| length <= wheel.travel()).map(|body| self.data.body(body).key);
            state.suspension_length = if state.ground.is_some() { greater(length, 0.0) } else { wheel.travel() };
            scratch.supports.push(support);
            scratch.grounds.push(found.map(|(solid, hit)| self.ground(solid, length, hit.point, hit.normal)));
        }
    }

    /// Lists the solids within `bounds` that a wheel of this vehicle can stand on.
    fn find_solids(&mut self, own: RigidBodyHandle, bounds: Aabb, statics: &dyn Statics, scratch: &mut VehicleScratch) {
        scratch.solids.clear();
        // A body that has blown up is dealt with after the step.
        if !bounds.extents().is_finite() {
            return;
        }
        self.fetch_near(bounds, statics);
        let mut consider = |body: RigidBodyHandle, solid: ColliderHandle| {
            let is_bare = self.physics.bodies[own].colliders().is_empty();
            if !self.data.body(body).is_character && (is_bare || self.can_collide(own, solid)) {
                let geometry = Geometry::of(self.physics.colliders[solid].shared_shape());
                scratch.solids.push((solid, geometry, widen_pose(&self.obstacle(solid).pose)));
            }
        };
        self.for_each_solid_in(bounds, &mut consider);
        for &body in scratch.unindexed.iter().filter(|&&body| self.physics.bodies.contains(body)) {
            let near = self.solids_of(body).filter(|&solid| self.obstacle(solid).bounds().intersects(&bounds));
            near.for_each(|solid| consider(body, solid));
        }
    }

    fn ground(&self, solid: ColliderHandle, length: f64, point: Vec3, normal: Vec3) -> Ground {
        let (body, surface) = (&self.physics.bodies[self.owner(solid)], self.data.solid(solid));
        let mut velocity = Vec3::ZERO;
        if surface.surface_velocity != Vector::ZERO {
            let belt = widen(self.obstacle(solid).pose.rotation * surface.surface_velocity);
            velocity = belt - normal * belt.dot(normal);
        }
        // Rapier works out a kinematic body's velocity only as it steps.
        if body.is_kinematic() && body.next_position() != body.position() {
            let (from, to) = (widen_pose(body.position()), widen_pose(body.next_position()));
            let moved = to.transform_point(from.inverse_transform_point(point)) - point;
            velocity += moved / f64::from(self.physics.integration_parameters.dt);
        }
        let friction = f64::from(self.physics.colliders[solid].friction());
        let grip = f64::from(surface.traction) * lesser(friction / FULL_FRICTION, 1.0);
        Ground { length, point, normal, grip, velocity, body: None }
    }
}
