//! Where each wheel points.

use super::drive::Drive;
use crate::base::{greater, lesser};

/// How fast the steering follows its control, in locks a second. A key that is pressed then does not jerk the car.
const STEERING_RATE: f64 = 6.0;
/// The share of the tyres' grip that full lock asks for at speed. The rest is left for the engine, and for bumps.
const CORNERING_SHARE: f64 = 0.85;

impl Drive {
    /// Moves the steering on by `dt` seconds, and points every wheel round one centre (Ackermann steering), so that
    /// none scrubs. `speed` is along the vehicle, and `gravity` is what presses it onto the ground.
    pub(crate) fn turn_wheels(&mut self, speed: f64, gravity: f64, dt: f64) {
        let (most, left) = (STEERING_RATE * dt, self.steer - self.steering);
        self.steering = if left.abs() <= most { self.steer } else { self.steering + most.copysign(left) };

        // The centre lies in line with the wheels that do not steer, or with the middle if all do.
        let wheels = &self.tuning.wheels;
        let all_steer = wheels.iter().all(|wheel| wheel.steers);
        let fixed = wheels.iter().filter(|wheel| all_steer || !wheel.steers);
        let (sum, count) = fixed.fold((0.0, 0.0), |(sum, count), wheel| (sum + wheel.position.z, count + 1.0));
        let (axle, mut wheelbase, mut grip) = (sum / count, 0.0, 0.0);
        for wheel in wheels.iter().filter(|wheel| wheel.steers) {
            (wheelbase, grip) = (greater(wheelbase, (wheel.position.z - axle).abs()), greater(grip, wheel.grip));
        }
        let mut curvature = 0.0;
        if self.steering != 0.0 && wheelbase > 0.0 {
            let lock = self.tuning.max_steer_degrees.to_radians();
            let tightest = libm::sin(lock) / (libm::cos(lock) * wheelbase);
            let held = CORNERING_SHARE * grip * gravity / greater(speed * speed, f64::MIN_POSITIVE);
            curvature = self.steering * lesser(tightest, held);
        }
        for (wheel, state) in wheels.iter().zip(&mut self.wheels) {
            // The right of a vehicle that faces +Z is -X, which puts the centre at x = -1 / curvature.
            let (ahead, aside) = (curvature * (wheel.position.z - axle), 1.0 + curvature * wheel.position.x);
            state.steer = if wheel.steers && curvature != 0.0 { libm::atan2(ahead, aside) } else { 0.0 };
        }
    }
}
