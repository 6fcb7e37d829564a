//! Contacts and triggers.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use twinstep::{EventKind, Kernel};

use crate::common::play::{Dice, seeds};
use crate::common::*;

const THROUGH: [&str; 2] = ["triggerEnter gate 1", "triggerExit gate 1"];

fn gate() -> Value {
    trigger("gate", [0.0; 3], [0.01, 4.0, 4.0])
}

#[test]
fn every_start_gets_one_end_and_the_scene_lists_those_still_open() {
    let mut kinds = Vec::new();
    for seed in seeds(30) {
        let mut dice = Dice::new(seed);
        let (mut kernel, mut open) = (room(dice.entities()), BTreeSet::new());
        for tick in 0..=50 {
            match dice.below(12) {
                0 => kernel = Kernel::new(stored(&kernel.scene())).unwrap(),
                1 => {
                    kernel.begin(dice.tick(&kernel));
                    kernel.abort();
                }
                _ => {}
            }
            let everyone: Vec<_> = kernel.scene().entities.into_iter().map(|entity| entity.id).collect();
            for event in kernel.go(if tick < 50 { dice.tick(&kernel) } else { json!({"remove": everyone}) }).events {
                let is_trigger = matches!(event.kind, EventKind::TriggerEnter | EventKind::TriggerExit);
                let starts = matches!(event.kind, EventKind::ContactStart | EventKind::TriggerEnter);
                let pair = (event.a.clone(), event.b.clone(), is_trigger);
                assert!(if starts { open.insert(pair) } else { open.remove(&pair) }, "seed {seed}: {event:?}");
                kinds.extend((!kinds.contains(&event.kind)).then_some(event.kind));
            }
            let mut pairs: Vec<_> = open.iter().map(|(a, b, _)| (a.min(b).clone(), a.max(b).clone())).collect();
            pairs.sort();
            assert_eq!(pairs, kernel.scene().touching, "seed {seed}");
        }
        assert!(open.is_empty(), "seed {seed}");
    }
    assert_eq!(kinds.len(), 4);
}

#[test]
fn the_pairs_that_touch_are_those_that_a_fresh_room_finds() {
    for seed in seeds(30) {
        let mut dice = Dice::new(seed);
        let mut kernel = room(dice.entities());
        for _ in 0..25 {
            kernel.go(dice.tick(&kernel));
            // With every dynamic body pinned, a tick moves nothing and only looks.
            let mut scene = kernel.scene();
            let mut known = std::mem::take(&mut scene.touching);
            let mut dynamic = BTreeSet::new();
            for entity in &mut scene.entities {
                if let Some(body) = entity.rigid_body.as_mut().filter(|body| json!(body.body_type) == "dynamic") {
                    body.body_type = twinstep::BodyType::Kinematic;
                    dynamic.extend((json!(entity.collider)["collision"] != "trigger").then(|| entity.id.clone()));
                }
                if let Some(movement) = &mut entity.character_movement {
                    (movement.step_without_intent, movement.ride_platforms) = (false, false);
                }
            }
            let mut fresh = Kernel::new(scene).unwrap();
            fresh.run(1);
            let mut found = fresh.scene().touching;
            let is_trigger = |id| json!(kernel.get(id))["collider"]["collision"] == "trigger";
            for pairs in [&mut known, &mut found] {
                pairs.retain(|(a, b)| {
                    is_trigger(a.clone()) || is_trigger(b.clone()) || !(dynamic.contains(a) || dynamic.contains(b))
                });
            }
            assert_eq!(known, found, "seed {seed}");
        }
    }
}

#[test]
fn a_contact_starts_on_landing_and_lasts_through_sleep() {
    let mut kernel = room([floor(), cube(1, [0.0, 1.0, 0.0])]);
    let outputs = kernel.run(100);
    assert_eq!(events(&outputs), ["contactStart 1 floor"]);
    assert_eq!(outputs.iter().position(|output| !output.events.is_empty()), Some(6));
    assert!(outputs[99].moved.ids.is_empty());
    kernel.go(json!({"commands": [{"entity": 1, "launch": [0, 9, 0]}]}));
    assert!(kernel.scene().touching.is_empty());
}

#[test]
fn no_rebuild_repeats_an_event() {
    let stack = (0..3).map(|i| cube(i, [0.0, 0.5 + f64::from(i), 0.0]));
    let others = [floor(), hero("hero", [3.0, STAND, 0.0]), trigger("zone", [0.0; 3], [20.0, 1.0, 20.0])];
    let mut kernel = room(stack.chain(others).collect::<Vec<_>>());
    assert_eq!(events(&kernel.run(60)).len(), 6);
    let rebuilds: [fn(&mut Kernel) -> Value; 5] = [
        |kernel| {
            kernel.begin(json!({"remove": [0, "hero"]}));
            kernel.abort();
            json!({})
        },
        |kernel| {
            *kernel = Kernel::new(stored(&kernel.scene())).unwrap();
            json!({})
        },
        |_| json!({"config": {"solverIterations": 8}}),
        |_| json!({"set": [{"id": "floor", "collider": {"size": [90, 1, 90]}}]}),
        |_| json!({"set": [{"id": 0, "collider": {"friction": 0.9}}, kinematic(json!({"id": 2}))]}),
    ];
    for (i, rebuild) in rebuilds.into_iter().enumerate() {
        let tick = rebuild(&mut kernel);
        assert_eq!(events([kernel.go(tick)].iter().chain(&kernel.run(40))), [""; 0], "rebuild {i}");
    }
}

#[test]
fn an_aborted_ticks_events_come_again() {
    let mut kernel = weightless([gate(), shot(1, [-1.0, 0.0, 0.0], [20.0, 0.0, 0.0])]);
    let first = kernel.begin(json!({}));
    kernel.abort();
    assert_eq!(events([&first, &kernel.go(json!({}))]), [THROUGH[0]; 2]);
}

#[test]
fn a_bounce_within_a_tick_starts_and_ends_its_contact() {
    let bouncy = |entity| with(entity, json!({"collider": {"restitution": 1}}));
    for speed in [5.0, 30.0, 200.0, 1000.0] {
        for wall in [block(2, [0.0; 3], [1.0, 9.0, 9.0]), kinematic(block(2, [0.0; 3], [1.0, 9.0, 9.0]))] {
            let mut kernel =
                weightless([bouncy(wall), bouncy(shot(1, [-0.6 - speed * 0.005, 0.0, 0.0], [speed, 0.0, 0.0]))]);
            assert_eq!(events(&kernel.run(4)), ["contactStart 1 2", "contactEnd 1 2"], "at {speed}");
            assert!(kernel.linear(1).x < 0.0);
        }
    }
}

#[test]
fn a_thin_trigger_sees_a_body_at_any_speed_and_phase_and_no_near_miss() {
    let mut dice = Dice::new(0);
    let sheet = json!({"type": "mesh", "vertices": [0, -2, -9, 0, -2, 9, 0, 2, -9, 0, 2, -9, 0, -2, 9, 0, 2, 9]});
    let cells = json!({"layout": "grid", "cellSize": [0.01, 2, 2], "cells": [0, 0, 0, 0, 0, -1, 0, -1, 0, 0, -1, -1]});
    let gates =
        [gate(), with(gate(), json!({"collider": {"shape": sheet}})), with(gate(), json!({"instanceSet": cells}))];
    for round in 0..120 {
        let speed = dice.pick(&[1.0, 3.0, 5.0, 12.0, 60.0, 300.0, 1000.0]);
        let x = -0.11 - speed * dice.between(0.0, 0.05);
        let shots = [(1, dice.between(-1.9, 2.05)), (2, -2.11)].map(|(id, y)| shot(id, [x, y, 0.3], [speed, 0.0, 0.0]));
        let mut kernel = weightless([&gates[round % 3], &shots[0], &shots[1]]);
        assert_eq!(events(&kernel.run(8)), THROUGH, "round {round} at {speed}");
    }
}

#[test]
fn a_trigger_sees_a_body_that_bounces_back_out_within_a_tick() {
    let bouncy = |entity| with(entity, json!({"collider": {"restitution": 1}}));
    for speed in [20.0, 100.0, 900.0] {
        let wall = bouncy(block(2, [0.65, 0.0, 0.0], [1.0, 9.0, 9.0]));
        let mut kernel =
            weightless([gate(), wall, bouncy(shot(1, [-0.11 - speed * 0.004, 0.0, 0.0], [speed, 0.0, 0.0]))]);
        let seen = events(&kernel.run(1)).into_iter().filter(|event| event.starts_with("trigger"));
        assert_eq!(seen.collect::<Vec<_>>(), THROUGH, "at {speed}");
    }
}

#[test]
fn a_move_passes_through_a_trigger_but_a_teleport_does_not() {
    let small = |x| block(1, [x, 0.0, 0.0], [0.1; 3]);
    let to = |id: Value, x: f64| json!({"set": [placed(id, [x, 0.0, 0.0])]});
    let jump = json!({"commands": [{"entity": 1, "teleport": {"position": [5, 0, 0]}}]});
    let runner = json!({"id": 1, "transform": {"position": [-2, 0, 0]}, "characterMovement": {"enableKcc": true, "maxSpeed": 80, "acceleration": 1e5}});
    let step = |x: i32| json!({"entity": 1, "move": {"x": x, "z": 0}});
    let cases = [
        (true, [gate(), kinematic(small(-5.0))], to(json!(1), 5.0)),
        (true, [kinematic(gate()), small(5.0)], to(json!("gate"), 10.0)),
        (true, [kinematic(gate()), shot(1, [5.0, 0.0, 0.0], [-60.0, 0.0, 0.0])], to(json!("gate"), 3.0)),
        (true, [gate(), runner.clone()], json!({"intents": [step(1)]})),
        (true, [gate(), runner.clone()], json!({"intents": [step(1), step(-1)]})),
        (false, [kinematic(gate()), shot(1, [1.0, 0.0, 0.0], [100.0, 0.0, 0.0])], to(json!("gate"), 5.0)),
        (false, [gate(), kinematic(small(-5.0))], jump),
        (false, [gate(), shot(1, [-5.0, 0.0, 0.0], [0.0; 3])], to(json!(1), 5.0)),
        (false, [gate(), runner], to(json!(1), 5.0)),
    ];
    for (i, (passes, entities, tick)) in cases.into_iter().enumerate() {
        assert_eq!(events([&weightless(entities).go(tick)]), THROUGH[..2 * usize::from(passes)], "case {i}");
    }
}

#[test]
fn a_swung_trigger_sees_what_it_sweeps() {
    let blade = kinematic(trigger("gate", [0.0; 3], [6.0, 0.05, 0.05]));
    let swing = json!({"set": [{"id": "gate", "transform": {"rotation": [0, 1, 0, 1]}}]});
    for (position, seen) in [([1.5, 0.0, -1.5], 2), ([0.4, 0.0, -2.8], 2), ([1.5, 0.0, 1.5], 0), ([2.3, 0.0, -2.3], 0)]
    {
        let mut kernel = weightless([blade.clone(), shot(1, position, [0.0; 3])]);
        assert_eq!(events([&kernel.go(swing.clone())]), THROUGH[..seen], "at {position:?}");
    }
}

#[test]
fn triggers_mind_layers_skip_static_solids_and_push_nothing() {
    let layered = |entity, layer: &str| with(entity, json!({"collider": {"layers": [layer]}}));
    let zone = layered(trigger("zone", [0.0; 3], [9.0; 3]), "seen");
    let mut kernel = weightless([zone, block(1, [3.0, 0.0, 0.0], [1.0; 3]), layered(cube(2, [0.0; 3]), "unseen")]);
    assert_eq!(events(&kernel.run(2)), [""; 0]);
    assert_eq!(events([&kernel.go(json!({"set": [layered(json!({"id": 2}), "seen")]}))]), ["triggerEnter zone 2"]);

    let (mut watched, mut alone) = (room([pile(6), vec![gate()]].concat()), room(pile(6)));
    assert!(watched.run(40).into_iter().zip(alone.run(40)).all(|(a, b)| a.moved == b.moved));
}

#[test]
fn a_change_of_role_ends_the_old_pair_and_starts_the_new() {
    let mut kernel = room([floor(), cube(1, [0.0, 0.5, 0.0])]);
    kernel.run(5);
    let mut turn =
        |collision| events([&kernel.go(json!({"set": [{"id": "floor", "collider": {"collision": collision}}]}))]);
    assert_eq!(turn("trigger"), ["contactEnd 1 floor", "triggerEnter floor 1"]);
    assert_eq!(turn("none"), ["triggerExit floor 1"]);
}

#[test]
fn a_character_touches_its_floor_a_wall_and_a_crate() {
    let start = [block(1, [0.0, -0.5, 0.0], [40.0, 1.0, 40.0]), block(2, [-2.0, 1.5, 0.0], [1.0, 2.0, 9.0])];
    let mut kernel = room([&start[..], &[hero(3, [0.0, STAND, 0.0]), cube(4, [2.0, 0.5, 0.0])]].concat());
    let mut walk = |ticks: usize, x: i32, lift: bool| {
        let tick = json!({"intents": [{"entity": 3, "move": {"x": x, "z": 0}, "lift": lift}]});
        events(&(0..ticks).map(|_| kernel.go(tick.clone())).collect::<Vec<_>>())
    };
    assert_eq!(walk(1, 0, false), ["contactStart 1 3", "contactStart 1 4"]);
    assert_eq!(walk(20, -1, false), ["contactStart 2 3"]);
    assert_eq!(walk(1, 0, true), ["contactEnd 1 3"]);
    assert_eq!(walk(20, 0, false), ["contactStart 1 3"]);
    assert_eq!(walk(20, 1, false), ["contactEnd 2 3", "contactStart 3 4"]);
}

#[test]
fn sliding_flush_along_a_trigger_does_not_pass_through_it() {
    for gap in [0.0, 2e-5, 8e-5] {
        let slider = kinematic(block(1, [-20.0, 0.0, 1.0 + gap], [1.0; 3]));
        let mut kernel = room([trigger("lane", [0.0; 3], [60.0, 1.0, 1.0]), slider]);
        let slide = |i| kernel.go(json!({"set": [placed(1, [f64::from(i) * 2.0 - 20.0, 0.0, 1.0 + gap])]}));
        let seen = events(&(1..20).map(slide).collect::<Vec<_>>());
        assert!(seen.len() <= usize::from(gap == 0.0), "{gap}: {seen:?}");
    }
}
