//! The wheels' forces in each step, and when a vehicle may sleep.
//!
//! A ray is no contact, so Rapier does not know what a vehicle stands on, and the two sleep apart. A sleeping vehicle
//! therefore still looks under its wheels once a tick, and still weighs on a body there that is awake.

use rapier3d::math::Vector;
use rapier3d::prelude::{RigidBody, RigidBodyHandle};

use crate::backend::interface::Statics;
use crate::backend::rapier::data::VehicleData;
use crate::backend::rapier::scratch::VehicleScratch;
use crate::backend::rapier::workarounds::MASS_UNIT;
use crate::backend::rapier::world::RapierWorld;
use crate::backend::report::Report;
use crate::backend::vehicle::{Chassis, Drive, MovingBody};
use crate::base::Vec3;
use crate::collision::{narrow, widen, widen_pose};

/// What a vehicle's defaults follow in a room without gravity, in metres a second squared.
const EARTH_GRAVITY: f64 = 9.81;
/// A sleeping vehicle wakes once its springs have changed by this much together, in metres.
const DISTURBANCE: f32 = 2e-3;
/// Ground that is faster than this keeps a vehicle awake, in metres a second.
const GROUND_SPEED: f64 = 0.01;
/// A vehicle that is faster than this wakes what it drives on, in metres a second.
const ROUSING_SPEED: f32 = 0.25;
/// A greater acceleration than this is a blow, and not a load that will last, in metres or radians a second squared.
const HEAVIEST_LOAD: f32 = 50.0;

fn moving_body(body: &RigidBody) -> MovingBody {
    let masses = body.mass_properties();
    MovingBody {
        mass: f64::from(body.mass()) * MASS_UNIT,
        centre: widen(body.translation()),
        linear: widen(body.linvel()),
        angular: widen(body.angvel()),
        inverse_mass: widen(masses.effective_inv_mass) / MASS_UNIT,
        inverse_inertia: Vector::AXES.map(|axis| widen(masses.effective_world_inv_inertia * axis) / MASS_UNIT),
    }
}

/// All that keeps a parked vehicle where it is, in three numbers: its springs, its tyres' grip and its brake.
fn stance(drive: &Drive, scratch: &VehicleScratch) -> Vector {
    let mut stance = Vec3::new(0.0, 0.0, drive.brake);
    for (index, (wheel, ground)) in drive.wheels.iter().zip(&scratch.grounds).enumerate() {
        // Unequal weights keep a tilt from cancelling out.
        stance.x += wheel.suspension_length * (1.0 + index as f64 / drive.wheels.len() as f64);
        stance.y += ground.filter(|_| wheel.ground.is_some()).map_or(0.0, |ground| ground.grip);
    }
    narrow(stance)
}

impl RapierWorld {
    /// Before each step: puts the wheels' forces on the vehicles, and on what they stand on.
    pub(crate) fn drive_vehicles(&mut self, statics: &dyn Statics) {
        if self.vehicles.drives.is_empty() {
            return;
        }
        let mut scratch = std::mem::take(&mut self.vehicles);
        let mut drives = std::mem::take(&mut scratch.drives);
        for (drive, is_parked) in &mut drives {
            self.drive_vehicle(drive, is_parked, statics, &mut scratch);
        }
        // They are added only now, so that no vehicle takes another's forces for the host's.
        for (handle, force, torque) in &mut scratch.forces {
            let body = &mut self.physics.bodies[*handle];
            let earlier = (body.user_force(), body.user_torque());
            body.add_force(*force, false);
            body.add_torque(*torque, false);
            (*force, *torque) = earlier;
        }
        scratch.unindexed.clear();
        self.vehicles = VehicleScratch { drives, ..scratch };
    }

    /// After each step: leaves only the forces of commands, which last for the whole tick, and measures each vehicle's
    /// load. The tyres must expect that in the next step, or a loaded truck would creep down a slope under its brake.
    pub(crate) fn release_wheel_forces(&mut self) {
        while let Some((handle, [linear, angular])) = self.vehicles.unloaded.pop() {
            let (body, dt) = (&self.physics.bodies[handle], self.physics.integration_parameters.dt);
            let load = [(body.linvel() - linear) / dt, (body.angvel() - angular) / dt];
            let lasts = load.iter().all(|part| part.length() < HEAVIEST_LOAD);
            self.vehicle_data(handle).load = if lasts { load } else { Default::default() };
        }
        while let Some((handle, force, torque)) = self.vehicles.forces.pop() {
            let body = &mut self.physics.bodies[handle];
            body.reset_forces(false);
            body.reset_torques(false);
            body.add_force(force, false);
            body.add_torque(torque, false);
        }
    }

    /// After the last step: measures the springs again, so that the wheels fit the pose that is reported.
    pub(crate) fn report_vehicles(&mut self, statics: &dyn Statics, report: &mut Report) {
        let mut scratch = std::mem::take(&mut self.vehicles);
        let mut drives = std::mem::take(&mut scratch.drives);
        for (mut drive, _) in drives.drain(..) {
            let handle = self.handle(drive.key);
            if self.data.body(handle).listed {
                self.cast_wheels(&mut drive, 0.0, statics, &mut scratch);
                self.vehicle_data(handle).stance = stance(&drive, &scratch);
            }
            report.vehicles.push(drive);
        }
        scratch.solids.clear();
        self.vehicles = VehicleScratch { drives, ..scratch };
    }

    fn vehicle_data(&mut self, handle: RigidBodyHandle) -> &mut VehicleData {
        let (index, vehicles) = (handle.into_raw_parts().0 as usize, &mut self.data.vehicles);
        vehicles.resize(vehicles.len().max(index + 1), VehicleData::default());
        &mut vehicles[index]
    }

    /// `is_parked` says that earlier in this tick it slept, on ground that slept too.
    fn drive_vehicle(
        &mut self,
        drive: &mut Drive,
        is_parked: &mut bool,
        statics: &dyn Statics,
        scratch: &mut VehicleScratch,
    ) {
        let (handle, dt) = (self.handle(drive.key), f64::from(self.physics.integration_parameters.dt));
        let mut chassis = self.chassis(handle, dt);
        let body = &self.physics.bodies[handle];
        let (is_asleep, is_fast) = (body.is_sleeping(), body.linvel().length() > ROUSING_SPEED);
        let speed = widen(body.linvel()).dot(chassis.rotation.rotate(Vec3::AXES[2]));
        drive.turn_wheels(speed, chassis.gravity, dt);
        if is_asleep && *is_parked {
            return;
        }
        self.cast_wheels(drive, dt, statics, scratch);
        let is_carried = self.gather_supports(is_fast || drive.throttle != 0.0, scratch);
        let is_disturbed = is_asleep && !self.data.body(handle).listed && {
            let change = stance(drive, scratch) - self.vehicle_data(handle).stance;
            change.x.abs() > DISTURBANCE || change.y < 0.0 || change.z < 0.0
        };
        let wakes = is_carried || is_disturbed || drive.throttle != 0.0;
        if wakes {
            self.physics.bodies[handle].wake_up(true);
        }
        let sleeps = is_asleep && !wakes;
        *is_parked = sleeps && scratch.bodies.is_empty();
        if *is_parked {
            return;
        }
        // A vehicle that sleeps only lends its weight, and its wheels stand still.
        let mut still = sleeps.then(|| drive.clone());
        let VehicleScratch { tyres, grounds, bodies, handles, forces, unindexed, unloaded, .. } = scratch;
        let free = chassis.body;
        if !unindexed.contains(&handle) {
            let [linear, angular] = self.vehicle_data(handle).load.map(|load| widen(load) * dt);
            (chassis.body.linear, chassis.body.angular) = (free.linear + linear, free.angular + angular);
        }
        tyres.solve(still.as_mut().unwrap_or(drive), &chassis, grounds, bodies, dt);
        let mut push = |handle, linear: Vec3, angular: Vec3| {
            forces.push((handle, narrow(linear / (dt * MASS_UNIT)), narrow(angular / (dt * MASS_UNIT))));
        };
        if !sleeps {
            let (linear, angular) = tyres.on_chassis();
            push(handle, linear, angular);
            let velocities = [free.linear + linear.scaled(free.inverse_mass), free.angular + free.spin(angular)];
            unloaded.push((handle, velocities.map(narrow)));
        }
        tyres.on_grounds(dt).for_each(|(index, linear, angular)| push(handles[index], linear, angular));
    }

    fn chassis(&self, handle: RigidBodyHandle, dt: f64) -> Chassis {
        let body = &self.physics.bodies[handle];
        let mut own = moving_body(body);
        let pull = widen(body.user_force()).scaled(own.inverse_mass) * MASS_UNIT;
        own.linear += (widen(self.gravity_on(handle)) + pull) * dt;
        own.angular += own.spin(widen(body.user_torque()) * MASS_UNIT) * dt;
        let gravity = widen(self.physics.gravity * body.gravity_scale()).length();
        let gravity = if gravity > 0.0 { gravity } else { EARTH_GRAVITY };
        Chassis { body: own, rotation: widen_pose(body.position()).rotation, gravity }
    }

    /// Lists the dynamic bodies under the wheels that are awake, and wakes them all if the vehicle `rouses` them. Tells
    /// whether any ground is moving.
    fn gather_supports(&mut self, rouses: bool, scratch: &mut VehicleScratch) -> bool {
        let VehicleScratch { grounds, supports, bodies, handles, .. } = scratch;
        bodies.clear();
        handles.clear();
        let mut is_carried = false;
        for (ground, support) in grounds.iter_mut().zip(supports) {
            let (Some(ground), Some(handle)) = (ground, *support) else { continue };
            is_carried |= ground.velocity != Vec3::ZERO;
            let body = &self.physics.bodies[handle];
            if !body.is_dynamic() || body.is_sleeping() && !rouses {
                continue;
            }
            let index = handles.iter().position(|&known| known == handle).unwrap_or_else(|| {
                handles.push(handle);
                bodies.push(moving_body(body));
                bodies.len() - 1
            });
            ground.body = Some(index);
            is_carried |= bodies[index].velocity_at(ground.point).length() > GROUND_SPEED;
            if body.is_sleeping() {
                self.physics.bodies[handle].wake_up(true);
            }
        }
        is_carried
    }
}
