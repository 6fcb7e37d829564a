//! Bad input, and input at the limits.

use twinstep::internal::wire::from_json;
use twinstep::limits::{MAX_COORDINATE, MAX_SPEED};
use twinstep::{CharacterState, ErrorCode, Intent, MovementParams, Vec3, derive_collision_snapshot, step_character};

use crate::levels::Level;
use crate::support::*;

#[test]
fn a_step_names_what_it_refuses() {
    type Spoil = fn(&mut CharacterState, &mut Intent, &mut MovementParams, &mut f64);
    let cases: [(&str, Spoil); 9] = [
        ("state.position.y", |state, _, _, _| state.position.y = 2e6),
        ("state.velocity.x", |state, _, _, _| state.velocity.x = f64::NAN),
        ("intent.move.z", |_, intent, _, _| intent.move_z = f64::INFINITY),
        ("intent.buoyancy", |_, intent, _, _| intent.buoyancy = 1e300),
        ("params.gravity", |_, _, params, _| params.gravity = -1.0),
        ("params.radius", |_, _, params, _| params.radius = 0.0),
        ("params.maxSlopeDegrees", |_, _, params, _| params.max_slope_degrees = 91.0),
        ("dt", |_, _, _, dt| *dt = 0.0),
        ("dt", |_, _, _, dt| *dt = 16.7),
    ];
    for (path, spoil) in cases {
        let (mut state, mut intent, mut params, mut dt) = (standing([0.0; 3]), rest(), params(plain()), 0.05);
        spoil(&mut state, &mut intent, &mut params, &mut dt);
        let error = step_character(&state, &intent, &params, &snapshot(&[]), dt).unwrap_err();
        assert_eq!((error.code(), error.path()), (ErrorCode::InvalidArgument, path));
    }
}

#[test]
fn a_snapshot_names_the_entity_that_it_refuses() {
    let flat = cuboid(1, [0.0; 3], [1.0, 0.0, 1.0]);
    assert_eq!(derive_collision_snapshot(&[floor(0.0), flat]).unwrap_err().path(), "entities[1].collider.size.y");
    assert_eq!(snapshot(&[]).with(&[floor(0.0), floor(1.0)], &[]).unwrap_err().path(), "set[1].id");
}

#[test]
fn every_result_is_valid_input_without_a_negative_zero() {
    for seed in 0..300 {
        let random = &mut Random(seed);
        let origin = [random.pick(&[0.0, MAX_COORDINATE - 20.0]); 3];
        let mut solids = Level::room(random, origin).solids;
        solids.push(mesh("degenerate", &[[origin; 3], [origin, origin, [0.0; 3]]]));
        let mut extreme = |values: [f64; 3]| random.pick(&values);
        let movement = (if seed % 2 == 0 { plain() } else { walker() })
            .max_speed(extreme([0.0, 5.0, 1e3]))
            .acceleration(extreme([0.0, 1e-300, 1e6]))
            .gravity(extreme([0.0, 9.0, 1e6]))
            .radius(extreme([1e-6, 0.3, 1e3]))
            .half_height(extreme([0.0, 0.5, 1e3]))
            .max_slope_degrees(extreme([0.0, 89.999, 90.0]))
            .floor_probe_distance(extreme([0.0, 1e-300, 1e3]))
            .step_height(extreme([0.0, 1e-300, 1e3]));
        let mut run = Run::new(&solids, movement, origin.map(|c| c + 2.0), extreme([1.0, 20.0, 1e6]));
        for intent in random.tape(40) {
            if random.chance(0.1) {
                run.state.velocity = Vec3::from(random.point(1.0)) * random.pick(&[1e-300, 1e-160, MAX_SPEED]);
            }
            let (position, velocity, _) = bits(&run.step(intent.buoyancy(random.pick(&[0.0, 0.0, 0.0, 1e6]))));
            assert!(!position.iter().chain(&velocity).any(|bits| *bits == (-0.0_f64).to_bits()), "seed {seed}");
        }
    }
}

#[test]
fn json_has_the_documented_shapes() {
    let intent: Intent = from_json(r#"{"move": {"x": 1, "y": 5, "z": -2}, "lift": true}"#).unwrap();
    assert_eq!(intent, go(1.0, -2.0).lift(true));
    assert_eq!(serde_json::to_string(&intent).unwrap(), r#"{"move":{"x":1.0,"z":-2.0},"lift":true,"buoyancy":0.0}"#);
    assert_eq!(from_json::<Intent>(r#"{"move": null}"#).unwrap(), rest());
    assert!(from_json::<Intent>(r#"{"lfit": true}"#).unwrap_err().to_string().contains("lift"));

    let state = r#"{"entity": 4, "position": [1, 2, 3], "velocity": {"x": 0, "y": 0, "z": 0}, "onFloor": true}"#;
    assert_eq!(from_json::<CharacterState>(state).unwrap(), standing([1.0, 2.0, 3.0]));
    let walker = params(walker());
    assert_eq!(from_json::<MovementParams>(&serde_json::to_string(&walker).unwrap()).unwrap(), walker);
}
