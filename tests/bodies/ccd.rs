use serde_json::{Value, json};
use twinstep::EventKind;

use crate::support::*;

const SPEEDS: [f64; 5] = [8.0, 20.0, 100.0, 400.0, 1000.0];
const ROUNDS: u32 = 16;

fn projectiles() -> [(&'static str, Value); 5] {
    [
        ("ball", ball(0.1)),
        ("pellet", ball(0.01)),
        ("box", cuboid([0.2; 3])),
        ("capsule", json!({"shape": "capsule", "size": [0.1, 0.5, 0.1]})),
        ("thin disc", json!({"shape": "disc", "size": [0.5, 0.02, 0.5]})),
    ]
}

/// Thin walls across x = 0.
fn walls() -> [(&'static str, Value); 5] {
    let plate = cuboid([0.02, 40.0, 40.0]);
    let cells: Vec<i32> = (0..400).flat_map(|n| [0, n / 20 - 10, n % 20 - 10]).collect();
    [
        ("static", fixed("wall", [0.0; 3], plate.clone())),
        ("mesh", fixed("wall", [0.0; 3], sheet(10, |u, v| [0.0, 4.0 * u, 4.0 * v]))),
        ("grid", json!({"id": "wall", "instanceSet": {"layout": "grid", "cellSize": [0.05, 2, 2], "cells": cells}})),
        ("kinematic", kinematic("wall", [0.0; 3], plate.clone())),
        ("dynamic", body("wall", [0.0; 3], json!({"mass": 1000}), plate)),
    ]
}

fn shot(id: &str, from: [f64; 3], speed: f64, collider: &Value) -> Value {
    body(id, from, json!({"linearVelocity": [speed, 0, 0]}), collider.clone())
}

#[test]
fn nothing_passes_a_thin_wall_up_to_the_launch_ceiling() {
    let (mut random, mut leaks) = (noise(1), Vec::new());
    for (wall_name, wall) in walls() {
        for (name, collider) in projectiles() {
            for (speed, round) in SPEEDS.into_iter().flat_map(|speed| (0..ROUNDS).map(move |round| (speed, round))) {
                let mut bullet = shot("shot", [-2.0 + random(), random(), random()], speed, &collider);
                if round > 1 {
                    bullet["transform"]["rotation"] = json!([random(), random(), random(), random()]);
                }
                let mut room = weightless(json!([wall, bullet]));
                let mut slid_off = false;
                let leaked = (0..10).any(|_| {
                    room.run(1);
                    // In the wall's own frame, since a dynamic wall turns and flies off.
                    let (offset, q) = (room.at("shot") - room.at("wall"), room.rotation("wall"));
                    let normal = [
                        1.0 - 2.0 * (q.y * q.y + q.z * q.z),
                        2.0 * (q.x * q.y + q.w * q.z),
                        2.0 * (q.x * q.z - q.w * q.y),
                    ];
                    let behind = offset.x * normal[0] + offset.y * normal[1] + offset.z * normal[2];
                    slid_off |= offset.length() > 19.0 && behind < 0.0;
                    behind > 0.1 && !slid_off
                });
                leaks.extend(leaked.then(|| format!("{name} through {wall_name} at {speed} (round {round})")));
            }
        }
    }
    assert!(leaks.is_empty(), "{leaks:#?}");
}

#[test]
fn bullets_meet_head_on_and_keep_their_momentum() {
    let mut random = noise(2);
    for (name, collider) in projectiles() {
        for speed in SPEEDS.into_iter().flat_map(|speed| [speed; 8]) {
            let pair = [
                shot("a", [-2.0 + random(), 0.0, 0.0], speed, &collider),
                shot("b", [2.0, 0.0, 0.0], -speed, &collider),
            ];
            let mut room = weightless(json!(pair));
            let events: Vec<_> = room.run(10).into_iter().flat_map(|output| output.events).collect();
            // Round ones may glance off and fly past each other, but only with what such a hit leaves of their speed.
            let (a, b) = (room.at("a"), room.at("b"));
            assert!(
                a.x < b.x || (room.velocity("a").x < 0.05 * speed && name == "capsule"),
                "{name} at {speed}: {a:?}, {:?}",
                room.velocity("a")
            );
            near(room.velocity("a").x + room.velocity("b").x, 0.0, speed * 1e-3);
            assert_eq!(events[0].kind, EventKind::ContactStart, "{name} at {speed}");
        }
    }
}

#[test]
fn crossing_bullets_meet_only_if_they_are_there_at_the_same_time() {
    for (lead, meet) in [(0.0, true), (0.5, false)] {
        let crossing = body("b", [0.0, 0.0, -3.0 + lead], json!({"linearVelocity": [0, 0, 500]}), ball(0.1));
        let mut room = weightless(json!([shot("a", [-3.0, 0.0, 0.0], 500.0, &ball(0.1)), crossing]));
        room.run(2);
        assert_eq!(room.velocity("a").x < 499.0, meet);
    }
}

#[test]
fn a_near_miss_is_no_hit() {
    for speed in SPEEDS {
        for other in
            [json!({}), json!({"linearVelocity": [-speed, 0, 0]}), json!({"bodyType": "kinematic"}), Value::Null]
        {
            let mut room = weightless(json!([
                shot("a", [-2.0, 0.25, 0.0], speed, &ball(0.1)),
                body("b", [0.0; 3], other, ball(0.1))
            ]));
            assert!(room.run(10).iter().all(|output| output.events.is_empty()));
            assert_eq!(room.velocity("a").to_array(), [speed, 0.0, 0.0]);
            near(room.at("a").x, -2.0 + speed / 2.0, 0.01);
        }
    }
}

#[test]
fn a_fast_elastic_hit_hands_its_speed_on() {
    let bouncy = json!({"shape": "sphere", "size": [0.2, 0.2, 0.2], "restitution": 1});
    for speed in SPEEDS {
        let mut room =
            weightless(json!([shot("a", [-1.3, 0.0, 0.0], speed, &bouncy), shot("b", [0.0; 3], 0.0, &bouncy)]));
        room.run(6);
        near(room.velocity("a").x, 0.0, speed * 0.02);
        near(room.velocity("b").x, speed, speed * 0.02);
    }
}

#[test]
fn bodies_that_fall_fast_together_lose_no_time() {
    let falling = |id, y| unit_crate(id, [0.0, y, 0.0], json!({"linearVelocity": [0, -80, 0]}));
    let mut room = weightless(json!([falling("a", 0.0), falling("b", 1.0), falling("c", 2.004)]));
    room.run(20);
    near(room.at("b").y, -79.0, 0.02);
}

#[test]
fn a_body_that_opts_out_passes_every_kind_of_wall_and_still_lands() {
    for (name, wall) in walls() {
        let mut room = weightless(json!([
            wall,
            body("shot", [-4.0, 0.3, 0.3], json!({"linearVelocity": [100, 0, 0], "ccdEnabled": false}), ball(0.1))
        ]));
        room.run(4);
        assert!((room.at("shot").x - 16.0).abs() < 0.01, "{name} slowed it to {:?}", room.at("shot"));
    }
    let mut room = room(json!([floor(), unit_crate("crate", [0.0, 2.0, 0.0], json!({"ccdEnabled": false}))]));
    room.run(60);
    near(room.at("crate").y, 0.5, 0.01);
}

#[test]
fn an_opted_out_body_passes_a_wall_in_the_middle_of_a_larger_mesh() {
    let bent = sheet(2, |u, v| [if u > 0.5 { -20.0 } else { 0.0 }, 10.0 * u + 5.0, 10.0 * v]);
    let bullet = body("shot", [-4.0, 0.0, 1.0], json!({"linearVelocity": [100, 0, 0], "ccdEnabled": false}), ball(0.1));
    let mut room = weightless(json!([fixed("level", [0.0; 3], bent), bullet]));
    room.run(4);
    near(room.at("shot").x, 16.0, 0.01);
}

#[test]
fn a_static_body_that_opts_in_stops_one_that_opts_out() {
    let wall = body("wall", [0.0; 3], json!({"bodyType": "static", "ccdEnabled": true}), cuboid([0.02, 4.0, 4.0]));
    let mut room = weightless(json!([
        wall,
        body("shot", [-4.0, 0.0, 0.0], json!({"linearVelocity": [100, 0, 0], "ccdEnabled": false}), ball(0.1))
    ]));
    room.run(4);
    assert!(room.at("shot").x < 0.0);
}

fn paddle(ccd: bool, size: [f64; 3], x: f64) -> Value {
    body("paddle", [x, 0.0, 0.0], json!({"bodyType": "kinematic", "ccdEnabled": ccd}), cuboid(size))
}

#[test]
fn a_fast_paddle_strikes_only_if_it_opts_in() {
    for (ccd, speed) in [(true, 100.0), (true, 1000.0), (false, 100.0)] {
        let mut room =
            weightless(json!([paddle(ccd, [0.05, 2.0, 2.0], -4.2), body("ball", [0.0; 3], json!({}), ball(0.1))]));
        let output = room.step(moved_to("paddle", [-4.2 + speed / 20.0, 0.0, 0.0]));
        assert_eq!(output.events.first().map(|event| event.kind), ccd.then_some(EventKind::ContactStart));
        assert_eq!(room.at("ball").x > room.at("paddle").x, ccd);
        room.run(2);
        near(room.velocity("ball").x, if ccd { speed } else { 0.0 }, speed * 0.05);
    }
}

#[test]
fn a_swung_bat_strikes() {
    let target = [2.0 * libm::cos(1.2), 0.0, -2.0 * libm::sin(1.2)];
    let mut room =
        weightless(json!([paddle(true, [6.0, 0.5, 0.05], 0.0), body("ball", target, json!({}), ball(0.05))]));
    room.step(json!({"set": [{"id": "paddle", "transform": {"rotation": yawed(1.5)}}]}));
    near(room.velocity("ball").length(), 60.0, 12.0);
}

#[test]
fn a_paddle_takes_nothing_through_a_wall() {
    let wall = fixed("wall", [0.5, 0.0, 0.0], cuboid([0.05, 9.0, 9.0]));
    let mut room =
        weightless(json!([wall, paddle(true, [0.05, 2.0, 2.0], -1.0), body("ball", [0.0; 3], json!({}), ball(0.1))]));
    room.step(moved_to("paddle", [9.0, 0.0, 0.0]));
    room.run(5);
    assert!(room.at("ball").x < 0.5, "{:?}", room.at("ball"));
}

#[test]
fn a_bullet_is_swept_on_the_tick_that_makes_it_and_its_target() {
    let mut room = weightless(json!([]));
    room.run(1);
    room.step(json!({
        "set": [shot("a", [-3.0, 0.0, 0.0], 0.0, &ball(0.1)), shot("b", [0.0; 3], 0.0, &ball(0.1))],
        "commands": [{"entity": "a", "launch": [1000, 0, 0]}],
    }));
    near(room.velocity("b").x, 500.0, 5.0);
}

#[test]
fn layers_hold_for_swept_pairs() {
    let on = |layer| json!({"shape": "sphere", "layers": [layer]});
    let mut room =
        weightless(json!([shot("a", [-4.0, 0.0, 0.0], 300.0, &on("red")), shot("b", [0.0; 3], 0.0, &on("blue"))]));
    room.run(1);
    near(room.at("a").x, 11.0, 0.001);
}

#[test]
fn ccd_substeps_shorten_the_time_that_a_bounce_loses() {
    let bouncy = |mut collider: Value| (collider["restitution"] = json!(1), collider).1;
    let rebound = |parts: u32| {
        let entities = json!([
            fixed("wall", [0.0; 3], bouncy(cuboid([0.2, 4.0, 4.0]))),
            shot("a", [-0.4, 0.0, 0.0], 120.0, &bouncy(ball(0.1)))
        ]);
        let mut room = try_room(json!({"gravity": [0, 0, 0], "maxCcdSubsteps": parts}), entities).unwrap();
        room.run(2);
        near(room.velocity("a").x, -120.0, 1.0);
        -room.at("a").x
    };
    // Without any loss it would be 12 m out.
    assert!(rebound(1) < 10.5 && rebound(8) > 11.4, "{} and {}", rebound(1), rebound(8));
}

#[test]
fn a_tumbling_body_keeps_time_with_its_velocity() {
    for collider in [cuboid([0.3; 3]), json!({"shape": "disc", "size": [0.4, 0.1, 0.4]}), ball(0.1)] {
        let thrown = body(
            "a",
            [-50.0, 1.0, 0.0],
            json!({"linearVelocity": [25, 0, 0], "angularVelocity": [5, 3, -20]}),
            collider.clone(),
        );
        let mut room = room(json!([fixed("level", [0.0; 3], sheet(60, |u, v| [2.0 * u, 0.0, 2.0 * v])), thrown]));
        let by_velocity: f64 = (0..50).map(|_| (room.run(1), room.velocity("a").x / 20.0).1).sum();
        let share = (room.at("a").x + 50.0) / by_velocity;
        assert!(share > 0.9 && room.at("a").y > 0.0, "{collider}: {share}");
    }
}
