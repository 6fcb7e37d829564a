//! Discs and capsules on floors that are far larger than they are.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2};

use serde_json::{Value, json};

use crate::grounds::{capsule, disc, tilted, with};
use crate::support::*;

/// Floors of every kind with their tops at y = 0. None has a seam where x is over z.
fn floors(size: f64) -> [(&'static str, Value); 5] {
    let (slab, below) = (cuboid([size, 1.0, size]), [0.0, -0.5, 0.0]);
    let set = |collider: Value, set: Value| json!({"id": "floor", "collider": collider, "instanceSet": set});
    let grid = json!({"layout": "grid", "cellSize": [size / 2.0, 1, size / 2.0], "cells": [0, -1, -1]});
    let square = sheet(1, |x, z| [x * size, 0.0, z * size]);
    [
        ("box", fixed("floor", below, slab)),
        ("mesh", fixed("floor", [0.0; 3], square.clone())),
        ("grid", set(cuboid([1.0; 3]), grid)),
        ("set", set(square, json!({"layout": "free", "instances": [{}]}))),
        ("disc", fixed("floor", below, disc(size, 1.0))),
    ]
}

/// A body that lies along Z and rolls along X.
fn roller(id: &str, [x, z]: [f64; 2], radius: f64, speed: f64, collider: Value) -> Value {
    let motion = json!({"linearVelocity": [speed, 0, 0], "angularVelocity": [0, 0, -speed / radius]});
    let on_its_side = json!([FRAC_1_SQRT_2, 0, 0, FRAC_1_SQRT_2]);
    with(body(id, [x, radius, z], motion, collider), "transform", "rotation", on_its_side)
}

/// Drops a coin of 20 cm by 2 cm, and checks that it comes to rest on the floor and neither in it nor above it.
fn coin_rests(floor: &Value, [x, z]: [f64; 2], random: &mut impl FnMut() -> f64) -> Result<(), String> {
    let coin = body("coin", [x, 0.5, z], json!({}), disc(0.2, 0.02));
    let coin = with(coin, "transform", "rotation", json!([random(), random(), random(), random()]));
    let (mut room, mut falling) = (room(json!([floor, coin])), 0);
    room.run(60);
    for _ in 0..100 {
        room.run(1);
        falling += u32::from(room.velocity("coin").y < -0.15);
    }
    let tilt = room.tilt("coin");
    let lowest = room.at("coin").y - 0.1 * libm::sin(tilt) - 0.01 * libm::cos(tilt).abs();
    if falling <= 20 && lowest.abs() < 0.003 {
        return Ok(());
    }
    Err(format!("at {x}, {z} it fell for {falling} ticks, and its lowest point is at {lowest}"))
}

#[test]
fn coins_come_to_rest_on_the_largest_floors() {
    let (mut random, mut faults) = (noise(8), Vec::new());
    for (kind, floor) in [50.0, 400.0, 2000.0].into_iter().flat_map(floors) {
        for _ in 0..12 {
            let place = [10.0 + 5.0 * random(), -10.0 + 5.0 * random()];
            faults.extend(coin_rests(&floor, place, &mut random).err().map(|fault| format!("{kind}: {fault}")));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn coins_come_to_rest_on_the_seam_of_two_large_triangles() {
    let (mut random, floor) = (noise(8), fixed("floor", [0.0; 3], sheet(1, |x, z| [400.0 * x, 0.0, 400.0 * z])));
    for _ in 0..30 {
        let x = 80.0 * random();
        coin_rests(&floor, [x, x + 0.1 * random()], &mut random).unwrap();
    }
}

#[test]
fn tumbling_cubes_and_capsules_end_flat_on_a_large_floor() {
    let mut random = noise(4);
    for (kind, floor) in floors(400.0) {
        for (collider, height) in (0..4).flat_map(|_| [(cuboid([1.0; 3]), 0.5), (capsule(0.6, 1.8), 0.3)]) {
            let dropped = body("body", [10.0 + random(), 1.5, -10.0], json!({}), collider);
            let rotation = json!([random(), random(), random(), random()]);
            let mut room = room(json!([floor, with(dropped, "transform", "rotation", rotation)]));
            room.run(400);
            assert!((room.at("body").y - height).abs() < 0.003, "{kind}: {:?}, not {height}", room.at("body"));
        }
    }
}

#[test]
fn a_tumbling_hull_ends_on_a_face_on_a_large_floor() {
    let mut random = noise(6);
    // Every face of this octahedron is 1 / √3 from its centre.
    let points = [1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1];
    for (kind, floor) in [400.0, 2000.0].into_iter().flat_map(floors) {
        for _ in 0..4 {
            let hull = json!({"shape": {"type": "convex", "vertices": points}});
            let dropped = body("rock", [10.0 + random(), 1.5, -10.0], json!({}), hull);
            let rotation = json!([random(), random(), random(), random()]);
            let mut room = room(json!([floor, with(dropped, "transform", "rotation", rotation)]));
            room.run_until_asleep(15.0);
            assert!((room.at("rock").y - libm::sqrt(1.0 / 3.0)).abs() < 0.003, "{kind}: {:?}", room.at("rock"));
        }
    }
}

#[test]
fn a_barrel_rolls_level_on_a_floor_of_any_size() {
    let mut faults = Vec::new();
    for size in [100.0, 400.0] {
        for (kind, floor) in floors(size) {
            for (radius, speed) in [(0.11, 0.3), (0.11, 1.0), (0.11, 3.0), (0.3, 0.3), (0.3, 1.0), (0.3, 3.0)] {
                let barrel = roller("barrel", [2.0, -9.0], radius, speed, disc(2.0 * radius, 3.0 * radius));
                let (mut room, mut low, mut high) = (room(json!([floor, barrel])), 0.0_f64, 0.0_f64);
                for _ in 0..240 {
                    room.run(1);
                    let height = room.at("barrel").y - radius;
                    (low, high) = (low.min(height), high.max(height));
                }
                let kept = room.velocity("barrel").x / speed;
                if low < -0.004 || high > 0.001 || (kept - 1.0).abs() > 0.02 {
                    faults.push(format!("{kind} of {size} m, radius {radius}, {speed} m/s: {low} to {high}, {kept}"));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn discs_and_capsules_rest_across_the_edge_of_a_large_floor() {
    let mut random = noise(3);
    for (kind, floor) in floors(400.0).into_iter().take(4) {
        for _ in 0..10 {
            // Each leans a little, so that its lowest point is the one that overhangs.
            let (z, lean) = (-100.0 + 90.0 * random(), 0.01 + 0.005 * random());
            for (collider, height, angle) in
                [(disc(0.4, 0.04), 0.02, -lean), (capsule(0.2, 1.0), 0.1, FRAC_PI_2 - lean)]
            {
                let resting = body("body", [199.9, height + 0.01, z], json!({}), collider);
                let mut room = room(json!([floor, tilted(resting, angle)]));
                room.run_until_asleep(5.0);
                let at = room.at("body");
                assert!((at.y - height).abs() < 0.003 && (at.x - 199.9).abs() < 0.01, "{kind}: {at:?}");
            }
        }
    }
}

#[test]
fn a_rolling_capsule_keeps_its_speed() {
    for (kind, floor) in floors(200.0) {
        for (radius, speed) in [(0.5, 0.3), (0.5, 0.15), (0.3, 0.15), (1.0, 0.3)] {
            let log = roller("log", [5.0, -9.0], radius, speed, capsule(2.0 * radius, 4.0 * radius));
            let mut room = room(json!([floor, log]));
            room.run(600);
            let now = room.velocity("log").x;
            assert!((now / speed - 1.0).abs() < 0.005, "{kind}, radius {radius}: from {speed} to {now} m/s");
        }
    }
}
