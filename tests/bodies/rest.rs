//! A body sleeps in balance, and only then.

use serde_json::{Value, json};
use twinstep::{Kernel, LoadMode};

use crate::grounds::{capsule, disc, grounds, tilted, with};
use crate::support::{Room, ball, body, cuboid, fixed, floor, near, noise, room, try_room, weightless};

const G: f64 = 9.81;

fn under(gravity: f64, entities: Value) -> Room {
    try_room(json!({"gravity": [0, -gravity, 0]}), entities).unwrap()
}

/// A slope through the origin that falls towards -X, and a body that touches it there from `height` above it.
fn on_slope(angle: f64, height: f64, settings: Value, collider: Value) -> [Value; 2] {
    let along_normal = |by: f64| [-libm::sin(angle) * by, libm::cos(angle) * by, 0.0];
    let slope = fixed("slope", along_normal(-0.5), cuboid([40.0, 1.0, 4.0]));
    [slope, body("b", along_normal(height), settings, collider)].map(|entity| tilted(entity, angle))
}

#[test]
fn a_ball_rolls_down_any_slope_at_any_size_mass_and_gravity() {
    let cases = [
        (0.11, 26.0, 0.43, G),
        (0.01, 10.0, 1e-6, G),
        (0.5, 1.0, 1e12, G),
        (0.25, 15.0, 1.0, 0.05),
        (0.03, 3.0, 1.0, 100.0),
    ];
    for (radius, degrees, mass, gravity) in cases {
        let angle = f64::to_radians(degrees);
        let mut room = under(gravity, json!(on_slope(angle, radius, json!({"mass": mass}), ball(radius))));
        room.run(100);
        // With an inertia of 1 m² times the mass, α = g sin θ · r / (1 + r²).
        let spin = 5.0 * gravity * libm::sin(angle) * radius / (1.0 + radius * radius);
        near(room.spin("b").z, spin, 0.05 * spin);
    }
}

#[test]
fn a_log_or_a_wheel_rolls_down_a_slope() {
    for collider in [capsule(0.1, 2.0), disc(0.1, 0.02), disc(0.1, 0.5)] {
        let [slope, log] = on_slope(0.1, 0.05, json!({}), collider);
        let mut room = room(json!([slope, with(log, "transform", "rotation", json!([1, 0, 0, 1]))]));
        room.run(100);
        near(room.spin("b").z, 5.0 * G * libm::sin(0.1) * 0.05, 0.03);
    }
}

#[test]
fn a_damped_ball_keeps_its_terminal_speed_on_a_slope() {
    let mut room = room(json!(on_slope(0.2, 0.11, json!({"angularDamping": 2}), ball(0.11))));
    room.run(200);
    near(room.spin("b").z, G * libm::sin(0.2) * 0.11 / 2.0, 0.005);
}

#[test]
fn a_crate_stays_on_a_slope_only_if_friction_holds_it() {
    for gravity in [0.1, G] {
        let crate_on = |gradient: f64| {
            under(gravity, json!(on_slope(libm::atan(gradient), 0.1, json!({}), cuboid([0.6, 0.2, 0.6]))))
        };
        crate_on(0.45).run_until_asleep(1.5);
        let mut room = crate_on(0.515);
        room.run(100);
        let speed = 5.0 * gravity * (0.515 - 0.5) * libm::cos(libm::atan(0.515));
        near(room.velocity("b").length(), speed, 0.15 * speed);
    }
}

#[test]
fn tumbled_cubes_fall_asleep_on_a_face() {
    let mut next = noise(1);
    for (kind, ground) in grounds() {
        for (side, mass, gravity) in [(0.2, 1.0, G), (0.2, 1e9, 1.6), (0.05, 1e-3, G), (0.5, 20.0, G), (1.0, 1.0, 0.5)]
        {
            for _ in 0..3 {
                let cube = body("b", [next(), 1.5 * side, next()], json!({"mass": mass}), cuboid([side; 3]));
                let cube = with(cube, "transform", "rotation", json!([next(), next(), next(), next()]));
                let mut room = under(gravity, json!([ground, cube]));
                room.run_until_asleep(60.0);
                let height = room.at("b").y / side;
                assert!((height - 0.5).abs() < 0.01, "a cube of {side} m sleeps {height} sides above a {kind}");
            }
        }
    }
}

#[test]
fn a_leaning_disc_or_capsule_falls_before_it_sleeps() {
    for (collider, resting_height) in [(disc(0.1, 0.02), 0.01), (capsule(0.04, 0.1), 0.02)] {
        let mut room = room(json!([floor(), tilted(body("b", [0.0, 0.05, 0.0], json!({}), collider), 0.8)]));
        room.run_until_asleep(20.0);
        near(room.at("b").y, resting_height, 5e-4);
    }
}

#[test]
fn a_small_cube_that_slides_off_a_ledge_does_not_sleep_on_air() {
    let shelf = fixed("shelf", [-0.1, -0.1, 0.0], cuboid([0.2; 3]));
    // Friction alone would stop it 3.7 cm on, which is clear of the shelf.
    let cube = body("b", [-0.012, 0.01, 0.0], json!({"linearVelocity": [0.6, 0, 0]}), cuboid([0.02; 3]));
    let mut room = room(json!([shelf, cube]));
    room.run(30);
    assert!(room.at("b").y < -1.0);
}

#[test]
fn a_slow_pendulum_comes_to_rest_hanging_straight() {
    for gravity in [0.1, G] {
        let mut bob = body("b", [0.1 * libm::sin(0.5), -0.1 * libm::cos(0.5), 0.0], json!({}), ball(0.05));
        bob["joint"] = json!({"type": "revolute", "bodyA": "post", "bodyB": "b", "anchorB": [0, 0.1, 0], "axis": [0, 0, 1], "restRotation": [0, 0, 0, 1]});
        let mut room = under(gravity, json!([{"id": "post", "rigidBody": {"bodyType": "static"}}, tilted(bob, 0.5)]));
        room.run_until_asleep(90.0);
        near(room.tilt("b"), 0.0, 0.02);
    }
}

#[test]
fn a_soft_spring_draws_a_weightless_body_all_the_way_in() {
    let mut load = body("b", [2.0, 0.0, 0.0], json!({}), ball(0.1));
    load["joint"] = json!({"type": "spring", "bodyA": "post", "bodyB": "b", "restLength": 1.5, "stiffness": 0.04});
    let mut room = weightless(json!([{"id": "post", "rigidBody": {"bodyType": "static"}}, load]));
    room.run_until_asleep(60.0);
    near(room.at("b").x, 1.5, 0.02);
}

#[test]
fn a_pyramid_sleeps_half_a_second_after_it_is_built() {
    for (side, (_, ground)) in [0.2, 0.5, 1.0].into_iter().flat_map(|side| grounds().map(|ground| (side, ground))) {
        let places = (0..5).flat_map(|y| {
            (0..5 - y).map(move |x| [(f64::from(x) + f64::from(y) / 2.0) * 1.05, f64::from(y) + 0.5, 0.0])
        });
        let boxes = places
            .enumerate()
            .map(|(i, at)| body(&format!("b{i}"), at.map(|c| c * side), json!({}), cuboid([side; 3])));
        // Small boxes tremble for a little longer.
        room(boxes.chain([ground]).collect()).run_until_asleep(if side < 0.5 { 1.25 } else { 0.65 });
    }
}

#[test]
fn a_deep_bin_of_crates_falls_asleep() {
    let mut next = noise(5);
    let mut entities = vec![floor()];
    for (i, (x, z)) in [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)].into_iter().enumerate() {
        let size = [12.0 - 11.0 * f64::abs(x), 30.0, 12.0 - 11.0 * f64::abs(z)];
        entities.push(fixed(&format!("wall{i}"), [3.2 * x, 15.0, 3.2 * z], cuboid(size)));
    }
    for i in 0..99 {
        let position = [i % 3 - 1, i / 9 + 1, i / 3 % 3 - 1].map(|place| 1.8 * f64::from(place));
        let cube = body(&format!("b{i}"), position, json!({}), cuboid([1.0; 3]));
        entities.push(with(cube, "transform", "rotation", json!([next(), next(), next(), next()])));
    }
    room(json!(entities)).run_until_asleep(20.0);
}

#[test]
fn a_settling_body_goes_on_alike_after_an_exact_load() {
    let cube = tilted(body("b", [0.0, 0.14, 0.0], json!({}), cuboid([0.2; 3])), 0.6);
    let mut whole = room(json!([floor(), with(cube, "collider", "restitution", 0.5)]));
    let mut reloaded = Room(Kernel::load(&whole.0.save().unwrap(), LoadMode::Exact).unwrap());
    for _ in 0..100 {
        whole.run(1);
        reloaded.run(1);
        reloaded = Room(Kernel::load(&reloaded.0.save().unwrap(), LoadMode::Exact).unwrap());
        assert_eq!(reloaded.0.state_hash(), whole.0.state_hash());
    }
    near(whole.at("b").y, 0.1, 1e-3);
}
