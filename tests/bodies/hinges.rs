//! Hinges whose range is nearly a full turn, or all of one.

use std::f64::consts::TAU;

use serde_json::{Value, json};

use crate::support::*;

/// A wheel on a hinge about Y, and how far it has turned in all.
struct Wheel {
    room: Room,
    turned: f64,
}

impl Wheel {
    fn new([min, max]: [f64; 2], spin: f64) -> Self {
        let mut wheel = unit_crate("wheel", [0.0; 3], json!({"angularVelocity": [0, spin, 0]}));
        let limits = json!({"min": min.to_radians(), "max": max.to_radians()});
        wheel["joint"] =
            json!({"type": "revolute", "bodyA": "post", "bodyB": "wheel", "axis": [0, 1, 0], "limits": limits});
        let post = json!({"id": "post", "rigidBody": {"bodyType": "static"}});
        Self { room: try_room(json!({"tickRateHz": 60}), json!([post, wheel])).unwrap(), turned: 0.0 }
    }

    /// The degrees that it has turned since the start, after `ticks` more.
    fn run(&mut self, ticks: usize) -> f64 {
        for _ in 0..ticks {
            self.room.run(1);
            self.turned += libm::remainder(self.room.yaw("wheel") - self.turned, TAU);
        }
        self.turned.to_degrees()
    }

    fn drive(&mut self, motor: Value) {
        self.room.step(json!({"set": [{"id": "wheel", "joint": {"motor": motor}}]}));
    }
}

#[test]
fn a_hinge_stops_at_both_ends_of_any_range() {
    // Each range, and the angle in it at which the wheel starts.
    let ranges = [
        ([-10.0, 340.0], 0.0),
        ([-180.0, 180.0], 0.0),
        ([0.0, 360.0], 0.0),
        ([0.0, 360.01], 0.0),
        ([-360.0, 0.0], 0.0),
        ([-5.0, 265.0], 0.0),
        ([10.0, 370.0], 360.0),
        ([-1100.0, -745.0], -1080.0),
    ];
    for ([min, max], start) in ranges {
        for spin in [10.0, -10.0, 120.0, -120.0] {
            near(start + Wheel::new([min, max], spin).run(60), if spin > 0.0 { max } else { min }, 0.5);
        }
    }
}

#[test]
fn a_rebuild_or_a_new_motor_keeps_a_hinge_at_its_end_of_a_full_turn() {
    for ([min, max], start) in [([0.0, 360.0], 0.0), ([-180.0, 180.0], 0.0), ([10.0, 370.0], 360.0)] {
        let mut wheel = Wheel::new([min, max], 0.0);
        for (speed, end) in [(12, max), (6, max), (-12, min), (-6, min)] {
            wheel.drive(json!({"targetVelocity": speed}));
            near(start + wheel.run(40), end, 0.5);
            wheel.room.rebuild();
            near(start + wheel.run(10), end, 0.5);
        }
    }
}

#[test]
fn a_motor_reaches_any_angle_of_a_full_turn() {
    let mut wheel = Wheel::new([0.0, 360.0], 0.0);
    for target in [355.0_f64, 5.0, 180.0, 360.0, 0.0] {
        wheel.drive(json!({"targetPosition": target.to_radians(), "stiffness": 100, "damping": 20}));
        near(wheel.run(90), target, 0.5);
    }
}

#[test]
fn a_teleport_to_an_angle_within_the_range_stays_there() {
    let mut wheel = Wheel::new([-10.0, 340.0], 0.0);
    wheel.run(2);
    // As a quaternion this is a turn backwards, past the lower limit.
    let angle = (-30.0_f64).to_radians();
    wheel.room.step(json!({"set": [{"id": "wheel", "transform": {"rotation": yawed(angle)}}]}));
    near(wheel.run(20), -30.0, 0.1);
    wheel.drive(json!({"targetVelocity": 3}));
    near(wheel.run(20), -20.0, 0.5);
}

#[test]
fn a_motor_holds_its_hinge_still_against_a_limit() {
    for (limit, speed) in [(50.0, -12), (50.0, -6), (50.0, 2), (20.0, 40), (180.0, -6)] {
        let mut wheel = Wheel::new([-limit, limit], 0.0);
        wheel.drive(json!({"targetVelocity": speed}));
        wheel.run(45);
        (0..30).for_each(|_| near(wheel.run(1), limit.copysign(speed.into()), 0.1));
    }
}
