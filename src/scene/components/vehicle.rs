//! Wheels on suspension rays, under a dynamic body.

use crate::base::limits::{
    MAX_COEFFICIENT, MAX_LAUNCH_SPEED, MAX_TRACTION, MAX_WHEEL_SIZE, MAX_WHEELS, MIN_WHEEL_SIZE,
};
use crate::base::{PhysicsError, Result, Vec3, check};
use crate::scene::component::component;

/// The macro takes only a bare name as the type of a required field.
type Wheels = Vec<Wheel>;

/// At a right angle the vehicle would turn about its own axle.
const MAX_STEER_DEGREES: f64 = 80.0;

component! {
    /// One wheel of a vehicle: a ray that points down the body's Y, with a spring and a tyre.
    Wheel / WheelPatch {
        required {
            /// The top of its suspension, in the body's frame, unscaled. Its centre is there when the spring is fully
            /// compressed.
            position "position": Vec3 = Vec3::ZERO,
            /// In metres.
            radius "radius": f64 = 0.0,
        }
        defaults {
            /// Whether the steering turns it.
            steers "steers": bool = false,
            /// Whether the engine turns it.
            driven "driven": bool = false,
            /// The tyre's coefficient of friction on ordinary ground.
            grip "grip": f64 = 1.2,
        }
        optional {
            /// How far its centre hangs below `position` without a load, in metres. Its radius when absent.
            suspension_length "suspensionLength": f64,
            /// In newtons a metre. When absent, its share of the weight compresses the spring by a third.
            stiffness "stiffness": f64,
            /// In newton seconds a metre. Half of critical damping when absent.
            damping "damping": f64,
        }
    }
}

component! {
    /// Puts a dynamic body on wheels. Its front is +Z, and its top +Y.
    Vehicle / VehiclePatch {
        required {
            /// From 1 to 32.
            wheels "wheels": Wheels = Wheels::new(),
        }
        defaults {
            /// The speed past which the engine gives nothing, in metres a second. In reverse it is 0.4 of this.
            max_speed "maxSpeed": f64 = 40.0,
            /// The steering's lock. At speed it turns only as far as the tyres can follow.
            max_steer_degrees "maxSteerDegrees": f64 = 35.0,
            /// Where the steering stands, from -1 to 1. The kernel moves it towards each tick's `steer`.
            steering "steering": f64 = 0.0,
            /// How far each wheel has rolled, in radians. The kernel keeps it, with one number for each wheel.
            wheel_rotations "wheelRotations": Vec<f64> = Vec::new(),
        }
        optional {
            /// Of all driven wheels together, in newtons. 0.6 of the weight when absent.
            max_engine_force "maxEngineForce": f64,
            /// Of all wheels together, in newtons. The weight when absent.
            max_brake_force "maxBrakeForce": f64,
        }
    }
}

impl Wheel {
    /// How far its centre can move.
    pub(crate) fn travel(&self) -> f64 {
        self.suspension_length.unwrap_or(self.radius)
    }

    fn check(&mut self) -> Result<()> {
        check::vector(&mut self.position, MAX_WHEEL_SIZE, "position")?;
        check::range(&mut self.radius, MIN_WHEEL_SIZE, MAX_WHEEL_SIZE, "radius")?;
        check::range(&mut self.grip, 0.0, MAX_TRACTION, "grip")?;
        check::optional(&mut self.suspension_length, MIN_WHEEL_SIZE, MAX_WHEEL_SIZE, "suspensionLength")?;
        check::optional(&mut self.stiffness, 0.0, MAX_COEFFICIENT, "stiffness")?;
        check::optional(&mut self.damping, 0.0, MAX_COEFFICIENT, "damping")
    }
}

impl Vehicle {
    pub(crate) fn check(&mut self, is_on_dynamic_body: bool) -> Result<()> {
        if !is_on_dynamic_body {
            return Err(PhysicsError::invalid(
                "",
                "a vehicle needs a dynamic rigidBody; add one, or remove this field",
            ));
        }
        if self.wheels.is_empty() {
            return Err(PhysicsError::invalid("wheels", "expected at least 1 wheel, got 0"));
        }
        check::count(self.wheels.len(), MAX_WHEELS, "wheels", "wheels")?;
        self.wheel_rotations.resize(self.wheels.len(), 0.0);
        for (i, (wheel, rotation)) in self.wheels.iter_mut().zip(&mut self.wheel_rotations).enumerate() {
            wheel.check().map_err(|e| e.within_item("wheels", i))?;
            check::finite(rotation, "").map_err(|e| e.within_item("wheelRotations", i))?;
        }
        check::range(&mut self.max_speed, 0.0, MAX_LAUNCH_SPEED, "maxSpeed")?;
        check::range(&mut self.max_steer_degrees, 0.0, MAX_STEER_DEGREES, "maxSteerDegrees")?;
        check::range(&mut self.steering, -1.0, 1.0, "steering")?;
        check::optional(&mut self.max_engine_force, 0.0, MAX_COEFFICIENT, "maxEngineForce")?;
        check::optional(&mut self.max_brake_force, 0.0, MAX_COEFFICIENT, "maxBrakeForce")
    }
}
