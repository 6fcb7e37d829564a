//! A car at rest: it holds, it sleeps, and it wakes when it must.

use serde_json::{Value, json};
use twinstep::{Kernel, Quat, Vec3};

use crate::common::{Drive, block, near, room_with, with};
use crate::support::{CAR, G, RIDE, car, drive, ground, is_asleep, sized_car, track};

/// A car on ground that falls towards +Z, turned on it by `heading`.
fn on_slope(vehicle: Value, degrees: f64, heading: f64, hz: u32) -> Kernel {
    let tilt = Quat::from_axis_angle(Vec3::new(1.0, 0.0, 0.0), degrees.to_radians());
    let facing = tilt * Quat::from_axis_angle(Vec3::new(0.0, 1.0, 0.0), heading.to_radians());
    let placed = |height: f64, rotation: Quat| json!({"transform": {"position": tilt.rotate(Vec3::new(0.0, height, 0.0)), "rotation": rotation}});
    let slope = with(block("ground", [0.0; 3], [200.0, 1.0, 200.0]), placed(-0.5, tilt));
    room_with(json!({"tickRateHz": hz, "inertia": "shape"}), [with(vehicle, placed(RIDE, facing)), slope])
}

#[test]
fn under_its_brake_it_holds_on_a_slope_and_sleeps() {
    for (mass, hz) in [(100.0, 20), (1000.0, 60), (10_000.0, 20)] {
        for (degrees, heading) in [(10.0, 0.0), (30.0, 0.0), (30.0, 180.0), (25.0, 90.0), (25.0, 40.0)] {
            let mut kernel = on_slope(sized_car(mass, 1.0), degrees, heading, hz);
            let start = kernel.position(CAR);
            drive(&mut kernel, 4.0, json!({"brake": 1}));
            near(kernel.position(CAR).distance(start), 0.0, 0.04);
            assert!(is_asleep(&mut kernel, json!({"brake": 1})), "{mass} kg, {degrees}°, heading {heading}°");
        }
    }
}

#[test]
fn it_holds_a_trailer_on_a_slope_without_creeping() {
    let mut kernel = on_slope(with(car(), json!({"vehicle": {"maxBrakeForce": 1e5}})), 20.0, 180.0, 60);
    let pose = kernel.pose(CAR).unwrap();
    let mut trailer = json!({
        "id": 1,
        "transform": {"position": pose.transform_point(Vec3::new(0.0, 0.0, -5.0)), "rotation": pose.rotation},
        "joint": {"type": "spherical", "bodyB": CAR, "anchorA": [0, 0, 2.5], "anchorB": [0, 0, -2.5]},
    });
    trailer = with(car(), trailer);
    kernel.go(json!({"set": [trailer], "controls": [{"entity": CAR, "brake": 1}]}));
    drive(&mut kernel, 5.0, json!({"brake": 1}));
    near(kernel.position(CAR).distance(pose.position), 0.0, 0.03);
    assert!(is_asleep(&mut kernel, json!({"brake": 1})));
}

#[test]
fn without_its_brake_it_wakes_and_rolls_down() {
    let mut kernel = on_slope(car(), 20.0, 0.0, 60);
    drive(&mut kernel, 4.0, json!({"brake": 1}));
    assert!(is_asleep(&mut kernel, json!({"brake": 1})));
    near(drive(&mut kernel, 2.0, json!({})).speed, G * (libm::sin(20.0_f64.to_radians()) - 0.05) * 2.0, 0.05);
}

#[test]
fn a_slope_steeper_than_its_grip_is_slid_down() {
    let mut kernel = on_slope(car(), 20.0, 0.0, 60);
    drive(&mut kernel, 4.0, json!({"brake": 1}));
    kernel.go(
        json!({"set": [{"id": "ground", "collider": {"traction": 0.1}}], "controls": [{"entity": CAR, "brake": 1}]}),
    );
    let (sine, cosine) = libm::sincos(20.0_f64.to_radians());
    near(drive(&mut kernel, 2.0, json!({"brake": 1})).speed, G * (sine - 0.12 * cosine) * 2.0, 0.1);
}

#[test]
fn asleep_it_still_reports_and_steers_and_stores_nothing() {
    let mut kernel = track([car(), ground()]);
    drive(&mut kernel, 2.0, json!({}));
    assert!(is_asleep(&mut kernel, json!({})));
    let output = kernel.begin(json!({}));
    assert!(kernel.pending_changes().unwrap().set.is_empty());
    kernel.commit().unwrap();
    for wheel in &output.vehicles[0].wheels {
        assert_eq!(wheel.ground, Some("ground".into()));
        near(wheel.suspension_length, 0.35 * 2.0 / 3.0, 1e-3);
    }
    assert!(drive(&mut kernel, 0.5, json!({"steer": -1})).wheels[1].steer < -0.4);
    assert!(is_asleep(&mut kernel, json!({"steer": -1})));
}

#[test]
fn it_wakes_when_its_ground_its_load_or_its_wheels_change() {
    let load = with(block("load", [0.0, RIDE + 0.76, 0.0], [1.0; 3]), json!({"rigidBody": {"mass": 500}}));
    let cases = [
        (json!({"remove": ["ground"], "set": [block("cellar", [0.0, -2.5, 0.0], [9.0, 1.0, 9.0])]}), RIDE - 2.0),
        (json!({"set": [{"id": "ground", "transform": {"position": [0, -0.6, 0]}}]}), RIDE - 0.1),
        (json!({"set": [block("mat", [0.0, 0.05, 0.0], [9.0, 0.1, 9.0])]}), RIDE + 0.1),
        (json!({"set": [load]}), RIDE - 0.35 / 6.0),
        (json!({"set": [{"id": CAR, "vehicle": null}]}), 0.25),
    ];
    for (change, height) in cases {
        let mut kernel = track([car(), ground()]);
        drive(&mut kernel, 2.0, json!({}));
        assert!(is_asleep(&mut kernel, json!({})));
        kernel.go(change.clone());
        kernel.run(300);
        near(kernel.position(CAR).y, height, 0.005);
        assert!(kernel.run(1)[0].moved.ids.is_empty(), "{change}");
    }
}

#[test]
fn an_abort_or_a_rebuild_does_not_drop_it_onto_its_springs() {
    let mut kernel = track([car(), ground()]);
    for _ in 0..30 {
        kernel.begin(json!({}));
        kernel.abort();
        drive(&mut kernel, 1.0 / 60.0, json!({}));
        near(kernel.position(CAR).y, RIDE, 1e-4);
    }
}
