//! Cars, and ways to drive them.

use serde_json::{Value, json};
use twinstep::{Kernel, TickOutput, Vec3, VehicleReport};

use crate::common::{Drive, block, room_with, with};

pub const G: f64 = 9.81;
pub const CAR: u64 = 0;
/// How high the car's origin rests: its mounts are 0.2 m below it, and its springs sag by a third.
pub const RIDE: f64 = 0.2 + 0.35 * (2.0 / 3.0) + 0.35;

/// A car with only its wheels given, `scale` times the usual size.
pub fn sized_car(mass: f64, scale: f64) -> Value {
    let wheel = |(x, z): (f64, f64)| json!({"position": [x * scale, -0.2 * scale, z * scale], "radius": 0.35 * scale, "steers": z > 0.0, "driven": true});
    let wheels = [(-0.8, -1.2), (-0.8, 1.2), (0.8, -1.2), (0.8, 1.2)].map(wheel);
    let body = block(CAR, [0.0, RIDE * scale, 0.0], [1.7, 0.5, 3.6].map(|side| side * scale));
    with(body, json!({"rigidBody": {"mass": mass}, "vehicle": {"wheels": wheels}}))
}

pub fn car() -> Value {
    sized_car(1000.0, 1.0)
}

pub fn at(entity: Value, position: [f64; 3]) -> Value {
    with(entity, json!({"transform": {"position": position}}))
}

pub fn ground() -> Value {
    block("ground", [0.0, -0.5, 0.0], [2000.0, 1.0, 2000.0])
}

pub fn track(entities: impl serde::Serialize) -> Kernel {
    room_with(json!({"tickRateHz": 60, "inertia": "shape"}), entities)
}

/// Holds the controls for some seconds, and gives every tick's output.
pub fn hold(kernel: &mut Kernel, seconds: f64, controls: Value) -> Vec<TickOutput> {
    let input = json!({"controls": [with(controls, json!({"entity": CAR}))]});
    let ticks = (seconds * kernel.config().tick_rate_hz).round() as usize;
    (0..ticks).map(|_| kernel.go(input.clone())).collect()
}

/// The same, and gives the car's last report.
pub fn drive(kernel: &mut Kernel, seconds: f64, controls: Value) -> VehicleReport {
    hold(kernel, seconds, controls).pop().unwrap().vehicles.remove(0)
}

/// The sine of the angle by which the car leans.
pub fn lean(kernel: &Kernel) -> f64 {
    let up = kernel.pose(CAR).unwrap().rotation.rotate(Vec3::new(0.0, 1.0, 0.0));
    if up.y < 0.0 { 1.0 } else { (up.x * up.x + up.z * up.z).sqrt() }
}

/// Whether nothing moves in the next tick.
pub fn is_asleep(kernel: &mut Kernel, controls: Value) -> bool {
    let seconds = 1.0 / kernel.config().tick_rate_hz;
    hold(kernel, seconds, controls)[0].moved.ids.is_empty() && kernel.linear(CAR) == Vec3::ZERO
}
