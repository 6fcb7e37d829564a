//! What a car drives on, and what it does to that.

use serde_json::{Value, json};

use crate::common::{Drive, block, close, kinematic, near, room_with, trigger, with};
use crate::support::{CAR, G, RIDE, at, car, drive, ground, hold, lean, sized_car, track};

const SIDE: usize = 81;

/// Ground of 2 m squares with these heights, as a heightfield and as a mesh.
fn terrains(height: impl Fn(f64, f64) -> f64) -> [Value; 2] {
    let place = |i: usize| ((i % SIDE) as f64 * 2.0 - 80.0, (i / SIDE) as f64 * 2.0 - 80.0);
    let points = Vec::from_iter((0..SIDE * SIDE).map(place).map(|(x, z)| [x, height(x, z), z]));
    let corners = (0..SIDE * (SIDE - 1)).filter(|i| i % SIDE != SIDE - 1);
    let indices = Vec::from_iter(corners.flat_map(|i| [i, i + SIDE, i + 1, i + 1, i + SIDE, i + SIDE + 1]));
    let heights = Vec::from_iter(points.iter().map(|point| point[1]));
    [
        json!({"type": "heightfield", "rows": SIDE, "columns": SIDE, "spacing": 2, "heights": heights}),
        json!({"type": "mesh", "vertices": points.as_flattened(), "indices": indices}),
    ]
    .map(|shape| json!({"id": "ground", "collider": {"shape": shape}}))
}

#[test]
fn seams_between_triangles_and_tiles_are_not_felt() {
    // So many tiles that the solver holds only those nearby.
    let tiles = (-4..200).map(|i| block(i + 10, [0.0, -0.5, f64::from(i) * 0.4], [4.0, 1.0, 0.4]));
    for level in terrains(|_, _| 0.0).map(|it| vec![it]).into_iter().chain([tiles.collect()]) {
        let mut kernel = track([level, vec![car()]].concat());
        for output in hold(&mut kernel, 4.5, json!({"throttle": 1})) {
            assert!(output.vehicles[0].wheels.iter().all(|wheel| wheel.ground.is_some()));
            near(output.moved.positions[1], RIDE, 0.003);
        }
        close(kernel.linear(CAR), [0.0, 0.0, 0.6 * G * 4.5], 0.1);
    }
}

#[test]
fn it_crosses_rolling_hills_upright() {
    for level in terrains(|x, z| 0.8 * libm::sin(z / 6.0) * libm::cos(x / 9.0)) {
        for (mass, hz) in [(100.0, 20), (10_000.0, 60)] {
            let vehicle = with(at(sized_car(mass, 1.0), [0.0, 1.2, 0.0]), json!({"vehicle": {"maxSpeed": 15}}));
            let mut kernel = room_with(json!({"tickRateHz": hz, "inertia": "shape"}), [vehicle, level.clone()]);
            for _ in 0..100 {
                drive(&mut kernel, 0.1, json!({"throttle": 1, "steer": 0.7}));
                assert!(lean(&kernel) < 0.3);
            }
            near(kernel.linear(CAR).length(), 15.0, 1.5);
        }
    }
}

#[test]
fn it_climbs_a_kerb() {
    let mut kernel = track([car(), ground(), block("kerb", [0.0, 0.1, 55.0], [20.0, 0.2, 100.0])]);
    let report = drive(&mut kernel, 4.0, json!({"throttle": 0.5}));
    assert!(report.wheels.iter().all(|wheel| wheel.ground == Some("kerb".into())));
    near(kernel.position(CAR).y, RIDE + 0.2, 0.01);
}

#[test]
fn on_a_free_raft_their_momentum_stays_zero() {
    for raft_mass in [300.0, 1000.0, 5000.0] {
        let ice = json!({"collider": {"friction": 0, "frictionCombine": "min"}});
        let raft = with(block("raft", [0.0, 0.25, 0.0], [8.0, 0.5, 40.0]), json!({"rigidBody": {"mass": raft_mass}}));
        let mut kernel = track([at(car(), [0.0, RIDE + 0.5, 0.0]), raft, with(ground(), ice)]);
        // Long enough for both to sleep, so the car must wake the raft.
        drive(&mut kernel, 3.0, json!({}));
        drive(&mut kernel, 1.0, json!({"throttle": 0.3}));
        near(kernel.linear(CAR).z, 0.18 * G, 0.02);
        near(kernel.linear("raft").z * raft_mass, -kernel.linear(CAR).z * 1000.0, 20.0);
    }
}

#[test]
fn it_weighs_on_a_sprung_deck_awake_or_asleep() {
    let motor = json!({"targetPosition": 0, "stiffness": 1e5, "damping": 1e4});
    let deck = json!({
        "rigidBody": {"mass": 500, "gravityScale": 0},
        "joint": {"type": "prismatic", "bodyB": "post", "axis": [0, 1, 0], "motor": motor},
    });
    let post = json!({"id": "post", "transform": {"position": [0, -0.25, 0]}, "rigidBody": {"bodyType": "static"}});
    let mut kernel = track([car(), with(block("deck", [0.0, -0.25, 0.0], [4.0, 0.5, 6.0]), deck), post]);
    for _ in 0..2 {
        drive(&mut kernel, 5.0, json!({"brake": 1}));
        near(kernel.position("deck").y + 0.25, -1000.0 * G / 1e5, 0.003);
        near(kernel.position(CAR).y, RIDE - 1000.0 * G / 1e5, 0.005);
    }
}

#[test]
fn light_planks_carry_it_and_are_not_shot_away() {
    let plank = |i: u32| {
        with(block(i + 1, [0.0, 0.05, 6.0 + f64::from(i)], [3.0, 0.1, 0.9]), json!({"rigidBody": {"mass": 10}}))
    };
    let mut kernel =
        track(Vec::from_iter((0..8).map(plank).chain([with(car(), json!({"vehicle": {"maxSpeed": 4}})), ground()])));
    let mut highest = 0.0_f64;
    for _ in 0..360 {
        drive(&mut kernel, 1.0 / 60.0, json!({"throttle": 0.5}));
        highest = highest.max(kernel.position(CAR).y);
        assert!((1..=8_u64).all(|plank| kernel.linear(plank).length() < 4.0));
    }
    near(highest, RIDE + 0.1, 0.03);
    assert!(kernel.position(CAR).z > 16.0);
}

#[test]
fn belts_and_platforms_carry_it() {
    let mut kernel = track([car(), with(ground(), json!({"collider": {"surfaceVelocity": [1, 0, 2]}}))]);
    let rolled = drive(&mut kernel, 2.0, json!({"brake": 1})).wheels[0].rotation;
    near(drive(&mut kernel, 2.0, json!({"brake": 1})).wheels[0].rotation, rolled, 0.01);
    close(kernel.linear(CAR), [1.0, 0.0, 2.0], 0.01);

    // The slower one is under the speed at which a body may sleep.
    for speed in [0.02, 1.0] {
        let mut kernel = room_with(json!({}), [car(), kinematic(block("deck", [0.0, -0.5, 0.0], [8.0, 1.0, 8.0]))]);
        drive(&mut kernel, 3.0, json!({}));
        for tick in 1..=100 {
            let far = speed * f64::from(tick) / 20.0;
            let deck = json!({"id": "deck", "transform": {"position": [far, far - 0.5, 0]}});
            kernel.go(json!({"set": [deck], "controls": [{"entity": CAR, "brake": 1}]}));
        }
        close(kernel.linear(CAR), [speed, speed, 0.0], 0.005);
        close(kernel.position(CAR), [5.0 * speed, RIDE + 5.0 * speed, 0.0], 0.06 * speed + 0.003);
    }
}

#[test]
fn wheels_pass_through_triggers_and_other_layers() {
    let slab = [0.0, 0.1, 0.0];
    let ghost = with(block("ghost", slab, [9.0, 0.2, 9.0]), json!({"collider": {"layers": ["ghosts"]}}));
    let vehicle = with(car(), json!({"collider": {"collidesWith": ["roads"]}}));
    let road = with(ground(), json!({"collider": {"layers": ["roads"]}}));
    let report = drive(&mut track([vehicle, road, ghost, trigger("zone", slab, [9.0, 0.2, 9.0])]), 1.0, json!({}));
    assert!(report.wheels.iter().all(|wheel| wheel.ground == Some("ground".into())));
}
