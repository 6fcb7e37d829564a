//! Queries that rewind.

use serde_json::{Value, json};
use twinstep::{ErrorCode, Filter, Kernel, Primitive, QueryShape, Ray, TickInput, Vec3};

use crate::common::play::{Dice, seeds};
use crate::common::*;
use crate::queries::Probe;

fn at(tick: f64) -> Filter {
    Filter::new().at_tick(tick)
}

/// Where a ray from far down the x axis meets the first thing, at this tick.
fn front(kernel: &Kernel, tick: f64) -> Option<f64> {
    kernel.raycast(&Ray::new([-100.0, 0.0, 0.0], [1.0, 0.0, 0.0]), &at(tick)).unwrap().map(|hit| hit.point.x)
}

fn target(x: f64) -> Value {
    kinematic(block("target", [x, 0.0, 0.0], [2.0; 3]))
}

#[test]
fn a_rewind_answers_as_the_room_did_at_the_time() {
    for seed in seeds(10) {
        let mut dice = Dice::new(seed);
        let mut kernel = room_with(json!({"historyTicks": 8, "historyQueries": "all"}), dice.entities());
        let mut then = vec![kernel.fork()];
        for _ in 0..30 {
            kernel.prepare(kernel.tick() + dice.pick(&[1, 1, 1, 4]), &input(dice.tick(&kernel))).unwrap();
            if dice.below(2) == 0 {
                kernel.commit().unwrap();
                then.push(kernel.fork());
            }
            for (past, round) in then.iter().rev().take(9).zip(0..) {
                let (probe, now) = (Probe::new(&mut dice, round % 2 == 0), Filter::new().include_triggers(true));
                let rewound = now.clone().at_tick(past.tick() as f64);
                let (got, wanted) = (probe.cast(&kernel, &rewound), probe.cast(past, &now));
                let same = got.as_ref().zip(wanted.as_ref()).map_or(got == wanted, |(got, wanted)| {
                    got.entity == wanted.entity && (got.distance - wanted.distance).abs() < 1e-3
                });
                assert!(same, "seed {seed}, tick {}: expected {wanted:?}, got {got:?}", past.tick());
                assert_eq!(probe.overlap(&kernel, &rewound), probe.overlap(past, &now), "seed {seed}");
            }
            kernel.abort();
        }
    }
}

#[test]
fn a_fractional_tick_blends_bodies_and_characters() {
    let walker = json!({"id": 1, "characterMovement": {"enableKcc": true, "acceleration": 1000}});
    let movers = [
        (target(0.0), json!({"set": [target(4.0)]}), -1.0, 4.0),
        (shot(1, [0.0; 3], [40.0, 0.0, 0.0]), json!({}), -0.1, 2.0),
        (walker, json!({"intents": [{"entity": 1, "move": {"x": 1, "z": 0}}]}), -0.35, 0.25),
    ];
    for (entity, tick, start, travel) in movers {
        let mut kernel = weightless([entity]);
        kernel.go(tick);
        kernel.run(3);
        for fraction in [0.0, 0.25, 0.5, 0.999, 1.0] {
            near(front(&kernel, fraction).unwrap(), start + travel * fraction, 1e-4);
        }
    }
}

#[test]
fn a_fractional_tick_turns_evenly_and_spans_a_gap_in_the_ticks() {
    let mut kernel = room([target(0.0)]);
    let quarter_turn = json!({"set": [{"id": "target", "transform": {"rotation": [0, 1, 0, 1]}}]});
    kernel.prepare(6, &input(quarter_turn)).unwrap();
    kernel.commit().unwrap();
    for tick in [1.0, 2.0, 3.0] {
        near(front(&kernel, tick).unwrap(), -1.0 / libm::cos((tick * 15.0_f64).to_radians()), 1e-4);
    }
}

#[test]
fn a_rewind_never_blends_across_a_teleport() {
    let fixed = |x| block("target", [x, 0.0, 0.0], [2.0; 3]);
    let dynamic = |x| with(fixed(x), json!({"rigidBody": {}}));
    let jumps = [
        (target(0.0), json!({"commands": [{"entity": "target", "teleport": {"position": [8, 0, 0]}}]})),
        (target(0.0), json!({"remove": ["target"], "set": [target(8.0)]})),
        (fixed(0.0), json!({"set": [fixed(8.0)]})),
        (dynamic(0.0), json!({"set": [dynamic(8.0)]})),
    ];
    for (entity, jump) in jumps {
        let mut kernel = weightless([entity]);
        kernel.go(jump);
        assert_eq!([0.0, 0.5, 0.99, 1.0].map(|tick| front(&kernel, tick).unwrap()), [-1.0, -1.0, -1.0, 7.0]);
    }
}

#[test]
fn turning_on_the_spot_is_no_teleport() {
    let mut kernel = room([json!({"id": 1, "characterMovement": {"enableKcc": true, "acceleration": 1000}})]);
    let facing = json!({"id": 1, "transform": {"rotation": [0, 1, 0, 1]}});
    kernel.go(json!({"set": [facing], "intents": [{"entity": 1, "move": {"x": 1, "z": 0}}]}));
    near(front(&kernel, 0.5).unwrap(), -0.35 + 0.125, 1e-4);
}

#[test]
fn a_rewind_sees_that_ticks_entities_and_shapes() {
    let mut kernel = room([(); 0]);
    kernel.go(json!({"set": [target(0.0)]}));
    kernel.go(json!({"set": [{"id": "target", "collider": {"size": [6, 6, 6]}}]}));
    kernel.go(json!({"remove": ["target"]}));
    let seen = [0.0, 0.5, 1.0, 1.5, 2.0, 2.5, 3.0].map(|tick| front(&kernel, tick));
    assert_eq!(seen, [None, None, Some(-1.0), Some(-1.0), Some(-3.0), Some(-3.0), None]);
}

#[test]
fn a_rewind_is_as_exact_far_out() {
    let mut kernel = room([target(900_000.013)]);
    kernel.go(json!({"set": [target(900_000.113)]}));
    near(front(&kernel, 0.0).unwrap(), 899_999.013, 1e-4);
    near(front(&kernel, 0.5).unwrap(), 899_999.063, 1e-4);
}

#[test]
fn history_holds_a_second_of_committed_ticks() {
    let ray = Ray::new([0.0; 3], [1.0; 3]);
    for (config, oldest) in [(json!({}), 50.0), (json!({"tickRateHz": 60}), 10.0), (json!({"historyTicks": 0}), 70.0)] {
        let mut kernel = room_with(config, [target(0.0)]);
        kernel.run(70);
        kernel.begin(json!({}));
        assert_eq!([front(&kernel, oldest), front(&kernel, 70.0)], [Some(-1.0); 2]);
        for tick in [oldest - 0.5, 70.5, 71.0, -1.0] {
            refused(kernel.raycast(&ray, &at(tick)), ErrorCode::TickNotRetained, "atTick");
        }
        let rebuilt = Kernel::new(kernel.scene()).unwrap();
        refused(rebuilt.raycast(&ray, &at(69.0)), ErrorCode::TickNotRetained, "atTick");
    }
}

#[test]
fn only_rays_rewind_unless_the_config_says_all() {
    let (mut kernel, ball) = (room([target(0.0)]), QueryShape::new(Primitive::Sphere, [0.0; 3]));
    kernel.go(json!({"remove": ["target"]}));
    refused(kernel.overlap(&ball, &at(0.0)), ErrorCode::Unsupported, "atTick");
    refused(kernel.shapecast(&ball, Vec3::ONE, 1.0, &at(0.0)), ErrorCode::Unsupported, "atTick");
    kernel.go(json!({"config": {"historyQueries": "all"}}));
    assert_eq!(kernel.overlap(&ball, &at(0.0)), Ok(vec!["target".into()]));
}

#[test]
fn history_costs_memory_for_what_moved() {
    let growth = |still: u32, moving: u32| {
        let entity = |i: u32| shot(i, [0.0, f64::from(i), 0.0], [f64::from(i < moving), 0.0, 0.0]);
        let config = json!({"gravity": [0, 0, 0], "historyTicks": 50});
        let mut kernel = room_with(config, (0..still + moving).map(entity).collect::<Vec<_>>());
        kernel.run(1);
        let before = kernel.memory_bytes();
        // A cold rebuild visits everything, and must not make history of it.
        kernel.prepare(2, &TickInput::new()).unwrap();
        kernel.abort();
        kernel.run(60);
        let full = kernel.memory_bytes();
        kernel.run(60);
        assert_eq!(kernel.memory_bytes(), full);
        full - before
    };
    assert_eq!(growth(500, 0), 0);
    assert_eq!(growth(500, 8), growth(0, 8));
    assert!((1..50 * 64 * 160).contains(&growth(0, 64)));
}
