//! How a car answers its driver.

use serde_json::{Value, json};
use twinstep::Vec3;

use crate::common::{Drive, near, room_with, with};
use crate::support::{CAR, G, RIDE, at, car, drive, ground, hold, lean, sized_car, track};

fn tuned(vehicle: Value) -> Value {
    with(car(), json!({"vehicle": vehicle}))
}

fn with_wheels(mut car: Value, change: impl Fn(&mut Value)) -> Value {
    car["vehicle"]["wheels"].as_array_mut().unwrap().iter_mut().for_each(change);
    car
}

#[test]
fn with_only_wheels_given_it_drives_alike_at_any_rate_mass_and_inertia() {
    for (mass, scale) in [(100.0, 0.6), (100.0, 1.0), (1000.0, 1.0), (10_000.0, 1.0), (10_000.0, 2.0)] {
        for (hz, inertia) in [(20, "shape"), (60, "shape"), (20, "mass"), (60, "mass")] {
            println!("{mass} kg, {scale} times the size, {hz} Hz, inertia {inertia}");
            let mut kernel =
                room_with(json!({"tickRateHz": hz, "inertia": inertia}), [sized_car(mass, scale), ground()]);
            drive(&mut kernel, 1.0, json!({}));
            near(kernel.position(CAR).y, RIDE * scale, 0.002);

            near(drive(&mut kernel, 4.0, json!({"throttle": 1})).speed, 0.6 * G * 4.0, 0.2);
            near(kernel.position(CAR).x, 0.0, 0.02);

            // A slalom at full lock and full throttle neither rolls it nor spins it.
            for steer in [1, -1, 1, -1] {
                for _ in 0..20 {
                    let speed = drive(&mut kernel, 0.05, json!({"throttle": 1, "steer": steer})).speed;
                    assert!(lean(&kernel) < 0.15 && speed > 0.97 * kernel.linear(CAR).length(), "{speed}");
                }
                assert!(kernel.angular(CAR).y * f64::from(steer) < -0.1);
            }
            let speed = drive(&mut kernel, 1.0, json!({})).speed;
            near(kernel.angular(CAR).y, 0.0, 0.01);

            let from = kernel.position(CAR);
            near(drive(&mut kernel, 5.0, json!({"brake": 1})).speed, 0.0, 0.01);
            let distance = speed * speed / (2.0 * G);
            near(kernel.position(CAR).distance(from), distance, 0.02 * distance);
        }
    }
}

#[test]
fn a_spring_sags_by_its_load_over_its_stiffness_and_swings_at_its_own_rate() {
    let sprung = |damping: f64| {
        with_wheels(car(), |wheel| {
            *wheel = with(wheel.take(), json!({"stiffness": 40_000, "suspensionLength": 0.3, "damping": damping}))
        })
    };
    let report = drive(&mut track([sprung(3000.0), ground()]), 3.0, json!({}));
    report.wheels.iter().for_each(|wheel| near(wheel.suspension_length, 0.3 - 250.0 * G / 40_000.0, 5e-4));

    let mut kernel = track([at(sprung(0.0), [0.0, 0.83, 0.0]), ground()]);
    let rises: Vec<_> =
        hold(&mut kernel, 1.6, json!({})).iter().map(|it| it.moved.linear_velocities[1] > 0.0).collect();
    let tops: Vec<_> = (1..rises.len()).filter(|&i| rises[i - 1] && !rises[i]).collect();
    near((tops[2] - tops[0]) as f64 / 120.0, std::f64::consts::TAU * (250.0_f64 / 40_000.0).sqrt(), 0.02);
}

#[test]
fn the_engine_and_the_brake_give_their_force_up_to_the_tyres_grip() {
    let mut kernel = track([tuned(json!({"maxEngineForce": 2000, "maxBrakeForce": 4000})), ground()]);
    near(drive(&mut kernel, 5.0, json!({"throttle": 0.5})).speed, 5.0, 0.02);
    let report = drive(&mut kernel, 1.0, json!({"brake": 0.5}));
    near(report.speed, 3.0, 0.02);
    assert!(report.wheels.iter().all(|wheel| wheel.slip == 0.0));

    for (material, friction) in [(json!({}), 0.4), (json!({"traction": 0.5}), 0.2), (json!({"friction": 0.125}), 0.1)] {
        let slick = with_wheels(tuned(json!({"maxEngineForce": 1e5})), |wheel| wheel["grip"] = json!(0.4));
        let report =
            drive(&mut track([slick, with(ground(), json!({"collider": material}))]), 2.0, json!({"throttle": 1}));
        near(report.speed, friction * G * 2.0, 0.05);
        assert!(report.wheels.iter().all(|wheel| wheel.slip > 0.9));
    }
}

#[test]
fn it_has_a_top_speed_each_way_and_coasts_to_a_stop() {
    let mut kernel = track([tuned(json!({"maxSpeed": 10})), ground()]);
    near(drive(&mut kernel, 5.0, json!({"throttle": 7})).speed, 10.0, 0.02);
    near(drive(&mut kernel, 5.0, json!({"throttle": -1})).speed, -4.0, 0.02);
    near(drive(&mut kernel, 4.0, json!({})).speed, -4.0 + 0.05 * G * 4.0, 0.03);
    near(drive(&mut kernel, 6.0, json!({})).speed, 0.0, 1e-3);
}

#[test]
fn at_a_walk_it_turns_on_the_circle_of_its_wheelbase_and_lock() {
    let mut kernel = track([tuned(json!({"maxSpeed": 2, "maxSteerDegrees": 30})), ground()]);
    let report = drive(&mut kernel, 4.0, json!({"throttle": 1, "steer": 1}));
    let radius = 2.4 * 3.0_f64.sqrt();
    near(report.speed / -kernel.angular(CAR).y, radius, 0.02 * radius);
    let steers = [0.0, libm::atan(2.4 / (radius - 0.8)), 0.0, libm::atan(2.4 / (radius + 0.8))];
    report.wheels.iter().zip(steers).for_each(|(wheel, steer)| near(wheel.steer, steer, 1e-9));
    // The outer wheels go further round.
    assert!(report.wheels[2].rotation > 1.3 * report.wheels[0].rotation);
}

#[test]
fn a_wheel_turns_by_the_distance_over_its_radius() {
    let mut kernel = track([car(), ground()]);
    let report = drive(&mut kernel, 3.0, json!({"throttle": 0.5}));
    report.wheels.iter().for_each(|wheel| near(wheel.rotation * 0.35, kernel.position(CAR).z, 0.1));
}

#[test]
fn neither_the_engine_nor_the_brake_spins_it_in_a_fast_bend() {
    for driven in [[true, false], [false, true], [true, true]] {
        for pedal in [json!({"throttle": 1}), json!({"brake": 1}), json!({"throttle": -1})] {
            let layout =
                with_wheels(car(), |wheel| wheel["driven"] = json!(driven[usize::from(wheel["steers"] == true)]));
            let mut kernel = track([with(layout, json!({"rigidBody": {"linearVelocity": [0, 0, 30]}})), ground()]);
            drive(&mut kernel, 1.0, json!({"steer": 1}));
            for _ in 0..20 {
                let speed = drive(&mut kernel, 0.1, with(pedal.clone(), json!({"steer": 1}))).speed;
                assert!(speed > 0.95 * kernel.linear(CAR).length(), "{driven:?} {pedal}: {speed}");
            }
        }
    }
}

#[test]
fn it_lands_on_its_wheels_from_any_height_even_without_a_collider() {
    for speed in [5.0, 20.0, 60.0] {
        let falling = json!({"collider": null, "rigidBody": {"linearVelocity": [0.0, -speed, 0.0]}});
        let mut kernel = track([with(at(car(), [0.0, 3.0, 0.0]), falling), ground()]);
        let outputs = hold(&mut kernel, 4.0, json!({}));
        assert!(outputs[0].vehicles[0].wheels.iter().all(|it| it.ground.is_none() && it.suspension_length == 0.35));
        let heights = outputs.iter().filter_map(|output| output.moved.positions.get(1));
        // Within a substep Rapier spreads the stop's force, so it goes on for less than half of one.
        assert!(heights.clone().all(|&y| y > 0.55 - speed / 120.0), "{speed}");
        near(kernel.position(CAR).y, RIDE, 0.003);
    }
}

#[test]
fn the_stiffest_springs_and_locked_axes_stay_calm() {
    let stiff = with_wheels(car(), |wheel| *wheel = with(wheel.take(), json!({"stiffness": 1e15, "damping": 0})));
    let locked = with(car(), json!({"rigidBody": {"lockRotations": true, "lockTranslations": [true, true, false]}}));
    for vehicle in [at(stiff, [0.0, 1.0, 0.0]), locked] {
        let mut kernel = track([vehicle, ground()]);
        drive(&mut kernel, 1.0, json!({}));
        near(drive(&mut kernel, 1.0, json!({"throttle": 0.5})).speed, 0.3 * G, 0.1);
        assert!(kernel.linear(CAR).distance(Vec3::new(0.0, 0.0, 0.3 * G)) < 0.2);
    }
}
