//! A vehicle's state in every form of a room, and what bad input does.

use serde_json::{Value, json};
use twinstep::{
    Control, Entity, ErrorCode, Kernel, Recovery, Replay, RigidBody, Scene, TickInput, Vehicle, Wheel, apply_changes,
};

use crate::common::play::{Dice, seeds};
use crate::common::{Drive, corrections, cube, input, near, read, refused, scene, stored, with};
use crate::support::{CAR, RIDE, car, drive, ground, track};

#[test]
fn the_scene_holds_its_steering_and_its_wheels() {
    let mut kernel = track([car(), ground()]);
    let earlier = drive(&mut kernel, 1.0, json!({"throttle": 1, "steer": 0.5}));
    let report = drive(&mut kernel, 0.5, json!({"throttle": 1, "steer": -0.25}));
    let vehicle = kernel.get(CAR).unwrap().vehicle.unwrap();
    assert_eq!((vehicle.steering, vehicle.wheel_rotations[2]), (-0.25, report.wheels[2].rotation));
    let past = kernel.get_at(CAR, 60.0).unwrap().unwrap().vehicle.unwrap();
    assert_eq!((past.steering, past.wheel_rotations[2]), (0.5, earlier.wheels[2].rotation));

    let mut rebuilt = Kernel::new(stored(&kernel.scene())).unwrap();
    assert_eq!(rebuilt.state_hash(), kernel.state_hash());
    let [own, other] = [&mut kernel, &mut rebuilt].map(|room| drive(room, 1.0, json!({"throttle": 1})));
    near(other.wheels[0].rotation, own.wheels[0].rotation, 1e-3);

    for change in [json!({"steering": 0.125}), json!({"wheelRotations": [1]})] {
        let [mut same, mut changed] = [(); 2].map(|()| json!(kernel.scene()));
        changed["entities"][0] = with(changed["entities"][0].take(), json!({"vehicle": change}));
        let hash = |scene: &mut Value| Kernel::new(read(scene.take()).unwrap()).unwrap().state_hash();
        assert_ne!(hash(&mut same), hash(&mut changed));
    }
}

#[test]
fn stored_changes_and_recordings_follow_it() {
    let mut kernel = track([car(), ground()]);
    let (mut scene, mut recovery) = (kernel.scene(), Recovery::new(kernel.scene()).unwrap());
    kernel.start_recording().unwrap();
    for tick in 0..40 {
        let set = if tick == 20 { json!([{"id": CAR, "vehicle": {"maxSpeed": 5}}]) } else { json!([]) };
        let brake = if tick == 9 { json!("hard") } else { json!(0) };
        kernel.begin(json!({"set": set, "controls": [{"entity": CAR, "throttle": 1, "steer": 0.3, "brake": brake}]}));
        scene = apply_changes(&scene, &stored(&kernel.pending_changes().unwrap())).unwrap();
        recovery.apply_bytes(&kernel.pending_changes_bytes().unwrap()).unwrap();
        kernel.commit().unwrap();
    }
    assert!(scene == kernel.scene());
    assert_eq!(recovery.to_kernel().unwrap().state_hash(), kernel.state_hash());
    let mut replay = Replay::open(&kernel.stop_recording()).unwrap();
    while replay.advance().unwrap().is_some() {}
    assert_eq!(replay.kernel().state_hash(), kernel.state_hash());
}

#[test]
fn bad_controls_are_corrections_and_the_last_good_ones_count() {
    let mut kernel = track([car(), ground()]);
    let mut twin = kernel.fork();
    let controls = json!([
        {"entity": CAR, "throttle": -1},
        {"entity": CAR, "throttle": 9, "steer": null, "brake": -3},
        {"entity": CAR, "steer": "left"},
        {"entity": CAR, "brake": [1]},
        {"entity": "ground"},
        {"entity": 7},
    ]);
    let sent = input(json!({"controls": controls})).control(Control::new(CAR).throttle(f64::NAN));
    let output = kernel.step(&sent).unwrap();
    let invalid = "control_invalid 0";
    assert_eq!(
        corrections(&output),
        [invalid, invalid, invalid, "entity_missing 7", "control_requires_vehicle ground"]
    );
    assert!(output.corrections[0].message.contains("steer: expected a finite number"));
    twin.step(&TickInput::new().control(Control::new(CAR).throttle(1.0))).unwrap();
    assert_eq!(kernel.state_hash(), twin.state_hash());
    refused(
        kernel.attempt(json!({"controls": [{"entity": CAR, "gas": 1}]})),
        ErrorCode::InvalidArgument,
        "controls[0].gas",
    );
}

#[test]
fn a_bad_vehicle_is_refused_by_field_and_changes_nothing() {
    let mut kernel = track([car(), ground()]);
    let before = kernel.state_hash();
    let wheel = |more: Value| json!({"vehicle": {"wheels": [with(json!({"position": [0, 0, 0], "radius": 1}), more)]}});
    let cases = [
        (json!({"vehicle": {"wheels": []}}), "vehicle.wheels"),
        (json!({"vehicle": {"wheels": null}}), "vehicle.wheels"),
        (json!({"vehicle": {"maxSteerDegrees": 90}}), "vehicle.maxSteerDegrees"),
        (json!({"vehicle": {"maxEngineForce": -1}}), "vehicle.maxEngineForce"),
        (json!({"vehicle": {"steering": 2}}), "vehicle.steering"),
        (json!({"rigidBody": {"bodyType": "kinematic"}}), "vehicle"),
        (wheel(json!({"radius": 0})), "vehicle.wheels[0].radius"),
        (wheel(json!({"stiffness": -1})), "vehicle.wheels[0].stiffness"),
        (wheel(json!({"position": [0, 1e4, 0]})), "vehicle.wheels[0].position.y"),
    ];
    for (patch, path) in cases {
        let attempt = kernel.attempt(json!({"set": [with(patch, json!({"id": CAR}))]}));
        refused(attempt, ErrorCode::InvalidArgument, &format!("set[0].{path}"));
    }
    assert_eq!(kernel.state_hash(), before);
}

#[test]
fn debug_lines_show_the_wheels_on_the_ground() {
    let mut kernel = track([car(), ground()]);
    kernel.run(60);
    let lines = kernel.debug_lines();
    let lowest = lines.as_chunks::<3>().0.iter().filter(|point| point[0].abs() < 1.0).map(|point| point[1]);
    near(lowest.fold(RIDE as f32, f32::min).into(), 0.0, 1e-3);
}

#[test]
fn any_legal_vehicle_leaves_the_room_whole() {
    for seed in seeds(60) {
        let mut dice = Dice::new(seed);
        let wheels = Vec::from_iter((0..=dice.below(6)).map(|_| {
            let mut wheel =
                Wheel::new(dice.vector::<3>(2.0), dice.pick(&[1e-3, 0.4, 1e3])).grip(dice.pick(&[0.0, 1.0, 1e3]));
            (wheel.steers, wheel.driven) = (dice.below(2) == 0, dice.below(2) == 0);
            [wheel.stiffness, wheel.damping] = [(); 2].map(|()| dice.pick(&[None, Some(0.0), Some(1e15)]));
            wheel
        }));
        let mut vehicle = Vehicle::new(wheels).max_speed(dice.pick(&[0.0, 40.0, 1e3]));
        vehicle.max_engine_force = dice.pick(&[None, Some(1e15)]);
        let body = RigidBody::new().mass(dice.pick(&[1e-6, 1.0, 1e12])).gravity_scale(dice.pick(&[0.0, 1.0, 1e3]));
        let own = Entity::new(CAR).position([0.0, 2.5, 0.0]).rigid_body(body).vehicle(vehicle);
        let others = scene(json!({}), [ground(), cube(1, [0.0, 0.5, 0.0])]).entities;
        let mut kernel = Kernel::new(Scene::new().entities(others.into_iter().chain([own]))).unwrap();
        for _ in 0..30 {
            let [throttle, steer, brake] = dice.vector(1.5);
            let output =
                kernel.step(&TickInput::new().control(Control::new(CAR).throttle(throttle).steer(steer).brake(brake)));
            assert_eq!(output.expect("no tick fails").vehicles.len(), 1, "seed {seed}");
        }
        assert_eq!(Kernel::new(stored(&kernel.scene())).unwrap().state_hash(), kernel.state_hash());
    }
}
