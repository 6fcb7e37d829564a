//! Vehicles, their controls, and what a tick says of them.

use super::arena::{Arena, twinstep_list};
use super::convert::{Lift, Lower, Whole, mirror};
use super::field::twinstep_field;
use super::pointers::{Limit, array, each_prefixed, init, prefixed};
use super::status::twinstep_status;
use super::values::{twinstep_bool, twinstep_id, twinstep_vec3};
use crate::limits::MAX_WHEELS;
use crate::scene::WheelPatch;
use crate::{Control, Result, Vehicle, VehiclePatch, VehicleReport, Wheel};

const WHEELS: Limit = Limit(MAX_WHEELS, "wheels");

/// One wheel: a ray that points down its body's Y, with a spring and a tyre.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_wheel {
    pub struct_size: usize,
    /// Required. The top of its suspension, in the body's frame.
    pub position: twinstep_field<twinstep_vec3>,
    /// Required.
    pub radius: twinstep_field<f64>,
    pub steers: twinstep_field<twinstep_bool>,
    pub driven: twinstep_field<twinstep_bool>,
    pub grip: twinstep_field<f64>,
    pub suspension_length: twinstep_field<f64>,
    pub stiffness: twinstep_field<f64>,
    pub damping: twinstep_field<f64>,
}
prefixed!(twinstep_wheel);
mirror!(twinstep_wheel, WheelPatch => Wheel [position "position", radius "radius"] {
    steers, driven, grip, suspension_length, stiffness, damping,
});

/// An array of wheels.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_wheels {
    /// In a result, step from one to the next by `stride`, since a later release may have made them longer.
    pub items: *const twinstep_wheel,
    pub count: usize,
    /// Set in results, so that `TWINSTEP_AT` works. It is not read.
    pub stride: usize,
}

impl Lift<Vec<Wheel>> for twinstep_wheels {
    unsafe fn lift(self) -> Result<Vec<Wheel>> {
        unsafe { each_prefixed(self.items, self.count, WHEELS, "", |wheel| Lift::<WheelPatch>::lift(wheel)?.whole()) }
    }
}

impl Lower<Vec<Wheel>> for twinstep_wheels {
    fn lower(wheels: &Vec<Wheel>, arena: &mut Arena) -> Result<Self> {
        let lowered = wheels.iter().map(|wheel| twinstep_wheel::lower(&WheelPatch::from(wheel.clone()), arena));
        let lowered = lowered.collect::<Result<_>>()?;
        let twinstep_list { items, count, stride } = arena.prefixed_list::<twinstep_wheel>(lowered);
        Ok(Self { items: items.cast(), count, stride })
    }
}

/// One number for each wheel.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_numbers {
    pub items: *const f64,
    pub count: usize,
}

impl Lift<Vec<f64>> for twinstep_numbers {
    unsafe fn lift(self) -> Result<Vec<f64>> {
        unsafe { array(self.items, self.count, WHEELS, "") }.map(Vec::from)
    }
}

impl Lower<Vec<f64>> for twinstep_numbers {
    fn lower(numbers: &Vec<f64>, arena: &mut Arena) -> Result<Self> {
        Ok(Self { items: arena.array(numbers.clone()), count: numbers.len() })
    }
}

/// Puts a dynamic body on wheels. Its front is +Z.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_vehicle {
    pub struct_size: usize,
    /// Required.
    pub wheels: twinstep_field<twinstep_wheels>,
    pub max_engine_force: twinstep_field<f64>,
    pub max_brake_force: twinstep_field<f64>,
    pub max_speed: twinstep_field<f64>,
    pub max_steer_degrees: twinstep_field<f64>,
    /// The kernel keeps this and the next.
    pub steering: twinstep_field<f64>,
    pub wheel_rotations: twinstep_field<twinstep_numbers>,
}
prefixed!(twinstep_vehicle);
mirror!(twinstep_vehicle, VehiclePatch => Vehicle [wheels "wheels"] {
    max_engine_force, max_brake_force, max_speed, max_steer_degrees, steering, wheel_rotations,
});

/// Drives a vehicle for one tick. Each value is clamped, and one that is not finite is a correction.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_control {
    pub struct_size: usize,
    pub entity: twinstep_id,
    /// From -1, full reverse, to 1.
    pub throttle: f64,
    /// From -1, full left, to 1, full right.
    pub steer: f64,
    /// From 0 to 1.
    pub brake: f64,
}
prefixed!(twinstep_control);

impl Lift<Control> for twinstep_control {
    unsafe fn lift(self) -> Result<Control> {
        Ok(Control { entity: self.entity.into(), throttle: self.throttle, steer: self.steer, brake: self.brake })
    }
}

/// A vehicle after a tick. Later releases may append fields.
#[repr(C)]
pub struct twinstep_vehicle_report {
    pub entity: twinstep_id,
    /// Along its own Z.
    pub speed: f64,
    /// Of `twinstep_wheel_report`.
    pub wheels: twinstep_list,
}

/// A wheel after a tick. Later releases may append fields.
#[repr(C)]
pub struct twinstep_wheel_report {
    /// What it stands on, unless it is in the air.
    pub ground: twinstep_field<twinstep_id>,
    /// How far its centre is below its position.
    pub suspension_length: f64,
    /// About the vehicle's +X.
    pub rotation: f64,
    /// To the right, which is about the vehicle's -Y.
    pub steer: f64,
    /// 0 while it grips, near 1 in a skid.
    pub slip: f64,
}

pub(super) fn vehicle_reports(vehicles: &[VehicleReport], arena: &mut Arena) -> twinstep_list {
    let reports = vehicles.iter().map(|vehicle| {
        let wheels = vehicle.wheels.iter().map(|wheel| twinstep_wheel_report {
            ground: wheel.ground.as_ref().map(|ground| ground.key()).into(),
            suspension_length: wheel.suspension_length,
            rotation: wheel.rotation,
            steer: wheel.steer,
            slip: wheel.slip,
        });
        twinstep_vehicle_report {
            entity: vehicle.entity.key(),
            speed: vehicle.speed,
            wheels: arena.list(wheels.collect()),
        }
    });
    let reports = reports.collect();
    arena.list::<twinstep_vehicle_report>(reports)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_wheel_init(wheel: *mut twinstep_wheel, size: usize) -> twinstep_status {
    unsafe { init(wheel, size) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_vehicle_init(vehicle: *mut twinstep_vehicle, size: usize) -> twinstep_status {
    unsafe { init(vehicle, size) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_control_init(control: *mut twinstep_control, size: usize) -> twinstep_status {
    unsafe { init(control, size) }
}
