//! Nothing gets through the ground: not by speed or spin, not under a press, and not by being built over.

use serde_json::{Value, json};
use twinstep::{Kernel, LoadMode, Quat, Vec3};

use crate::support::*;

/// A collider, and half its extents.
type Sample = (&'static str, Value, [f64; 3]);

fn samples() -> [Sample; 7] {
    let sample =
        |name, shape: &str, size: [f64; 3]| (name, json!({"shape": shape, "size": size}), size.map(|c| c / 2.0));
    [
        sample("crate", "box", [0.5; 3]),
        sample("plank", "box", [2.0, 0.05, 0.2]),
        sample("card", "box", [0.3, 0.004, 0.2]),
        sample("ball", "sphere", [0.4; 3]),
        sample("pellet", "sphere", [0.02; 3]),
        sample("rod", "capsule", [0.06, 1.0, 0.06]),
        sample("plate", "disc", [0.5, 0.02, 0.5]),
    ]
}

fn grid(id: &str, cell: f64, cells: Vec<i32>) -> Value {
    json!({"id": id, "instanceSet": {"layout": "grid", "cellSize": [cell, cell, cell], "cells": cells}})
}

/// The cells from `low` up to `high`, which is left out.
fn block(low: [i32; 3], high: [i32; 3]) -> impl Iterator<Item = [i32; 3]> {
    (low[0]..high[0]).flat_map(move |x| (low[1]..high[1]).flat_map(move |y| (low[2]..high[2]).map(move |z| [x, y, z])))
}

fn flat(cells: impl Iterator<Item = [i32; 3]>) -> Vec<i32> {
    cells.flatten().collect()
}

/// Walls of one cell about a hollow from `-half` to `half`.
fn shell(half: i32) -> Vec<i32> {
    flat(block([-half - 1; 3], [half + 1; 3]).filter(|cell| cell.iter().any(|&c| c < -half || c == half)))
}

/// Rooms whose inside reaches 3 m from the origin on every axis.
fn closed_rooms() -> [(&'static str, Vec<Value>); 4] {
    let sides = || (0..6).map(|side| (format!("wall {side}"), side / 2, if side % 2 == 0 { 1.0 } else { -1.0 }));
    let rolled = |mut along_x: [f64; 3], axis| (along_x.rotate_right(axis), along_x).1;
    let slabs = |make: fn(&str, [f64; 3], Value) -> Value| {
        sides()
            .map(|(id, axis, sign)| {
                make(&id, rolled([3.01 * sign, 0.0, 0.0], axis), cuboid(rolled([0.02, 6.04, 6.04], axis)))
            })
            .collect()
    };
    let faces = sides().map(|(_, axis, sign)| sheet(3, |u, v| rolled([3.0 * sign, 2.0 * u, 2.0 * v], axis)));
    let vertices: Vec<_> = faces.flat_map(|face| face["shape"]["vertices"].as_array().unwrap().clone()).collect();
    [
        ("boxes", slabs(fixed)),
        ("kinematic boxes", slabs(kinematic)),
        ("a mesh", vec![fixed("walls", [0.0; 3], json!({"shape": {"type": "mesh", "vertices": vertices}}))]),
        ("cells", vec![grid("walls", 0.5, shell(6))]),
    ]
}

/// Thin grounds whose top is at y = 0.
fn grounds() -> [(&'static str, Value); 6] {
    let slab = json!({"layout": "free", "instances": [{"position": [0, -0.5, 0], "scale": [40, 1, 40]}]});
    [
        ("a box", fixed("ground", [0.0, -0.01, 0.0], cuboid([400.0, 0.02, 400.0]))),
        ("a kinematic box", kinematic("ground", [0.0, -0.01, 0.0], cuboid([400.0, 0.02, 400.0]))),
        ("two triangles", fixed("ground", [0.0; 3], sheet(1, |u, v| [400.0 * u, 0.0, 400.0 * v]))),
        ("a mesh", fixed("ground", [0.0; 3], sheet(40, |u, v| [u, 0.0, v]))),
        ("cells", grid("ground", 1.0, flat(block([-20, -1, -20], [20, 0, 20])))),
        ("a free set", json!({"id": "ground", "collider": {"shape": "box"}, "instanceSet": slab})),
    ]
}

/// How far a sample reaches from its centre along the world's `axis`.
fn reach((_, collider, half): &Sample, q: Quat, axis: usize) -> f64 {
    let [x, y, z] = [
        [1.0 - 2.0 * (q.y * q.y + q.z * q.z), 2.0 * (q.x * q.y - q.w * q.z), 2.0 * (q.x * q.z + q.w * q.y)],
        [2.0 * (q.x * q.y + q.w * q.z), 1.0 - 2.0 * (q.x * q.x + q.z * q.z), 2.0 * (q.y * q.z - q.w * q.x)],
        [2.0 * (q.x * q.z - q.w * q.y), 2.0 * (q.y * q.z + q.w * q.x), 1.0 - 2.0 * (q.x * q.x + q.y * q.y)],
    ][axis]
        .map(f64::abs);
    match collider["shape"].as_str().unwrap() {
        "box" => x * half[0] + y * half[1] + z * half[2],
        "disc" => y * half[1] + (x * x + z * z).sqrt() * half[0],
        _ => y * (half[1] - half[0]) + half[0],
    }
}

fn outermost(at: Vec3) -> f64 {
    at.to_array().into_iter().fold(0.0, |most, c| c.abs().max(most))
}

#[test]
fn fast_thin_and_spinning_bodies_stay_in_closed_rooms() {
    let (mut next, mut faults) = (noise(7), Vec::new());
    for (walls_name, walls) in closed_rooms() {
        for sample @ (name, collider, _) in &samples() {
            for (speed, spin) in [(30.0, 0.0), (300.0, 0.0), (570.0, 0.0), (5.0, 100.0), (300.0, 300.0)] {
                let [linear, angular] = [speed, spin].map(|most| [(); 3].map(|()| most * next()));
                let motion = json!({"linearVelocity": linear, "angularVelocity": angular, "angularDamping": 2});
                let mut shot = body("shot", [0.0; 3], motion, collider.clone());
                shot["transform"]["rotation"] = json!([next(), next(), next(), next()]);
                let mut room = room(walls.iter().cloned().chain([shot]).collect());
                let left = (0..80).any(|_| (room.run(1), outermost(room.at("shot")) >= 3.0).1);
                let at = room.at("shot").to_array();
                let sunk = (0..3)
                    .map(|axis| at[axis].abs() + reach(sample, room.rotation("shot"), axis) - 3.0)
                    .fold(0.0, f64::max);
                if left || sunk > 0.03 {
                    faults.push(format!("{name} in {walls_name} at {speed} m/s and {spin} rad/s: {left}, {sunk} m"));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_lift_presses_nothing_through_the_ground() {
    let mut faults = Vec::new();
    for (ground_name, ground) in grounds() {
        for sample @ (name, collider, half) in &samples() {
            for (step, lowest, is_swept) in [(0.05, 0.2, true), (0.02, 0.2, false), (0.5, 0.2, true), (0.1, -1.0, true)]
            {
                let settings = json!({"ccdEnabled": is_swept, "angularDamping": 4});
                let load = body("load", [0.3 + step, half[1], 0.3], settings, collider.clone());
                let top = 2.0 * half[1] + 0.25;
                let mut room = room(json!([ground, load, kinematic("lift", [0.0, top, 0.0], cuboid([3.0, 0.4, 3.0]))]));
                let (mut deepest, mut fastest) = (f64::MAX, 0.0_f64);
                for tick in 1..((top - lowest) / step) as u32 + 10 {
                    room.step(moved_to("lift", [0.0, (top - f64::from(tick) * step).max(lowest), 0.0]));
                    deepest = deepest.min(room.at("load").y);
                    fastest = fastest.max(room.velocity("load").length());
                }
                room.step(json!({"remove": ["lift"]}));
                room.run(40);
                let gap = room.at("load").y - reach(sample, room.rotation("load"), 1);
                // Rapier parts bodies at up to 3 m/s. An upright rod is a wedge, and may shoot out faster.
                if deepest <= 0.0 || gap.abs() > 0.01 || (*name != "rod" && fastest > 20.0 * step + 3.0) {
                    faults.push(format!("{name} on {ground_name} by {step}: {deepest} m, {gap} m, {fastest} m/s"));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_ram_presses_nothing_out_of_a_closed_room() {
    let mut next = noise(11);
    for (walls_name, walls) in closed_rooms() {
        for (step, is_swept) in [(0.2, false), (0.2, true), (3.0, true)] {
            let loads = samples()
                .map(|(name, collider, _)| body(name, [2.0 * next(), 2.0 * next(), 2.0 * next()], json!({}), collider));
            let settings = json!({"bodyType": "kinematic", "ccdEnabled": is_swept});
            let mut ram = body("ram", [-6.0, 0.0, 0.0], settings, cuboid([1.0, 12.0, 12.0]));
            ram["transform"]["rotation"] = json!([0.0, 0.1 * next(), 0.1 * next(), 1.0]);
            let mut room = room(walls.iter().cloned().chain(loads).chain([ram]).collect());
            for tick in 1..=(12.0 / step) as u32 {
                room.step(moved_to("ram", [f64::from(tick) * step - 6.0, 0.0, 0.0]));
                for (name, ..) in samples() {
                    assert!(outermost(room.at(name)) < 3.0, "{name} left {walls_name} by {step}: {:?}", room.at(name));
                }
            }
        }
    }
}

#[test]
fn a_heavy_body_presses_nothing_through_the_ground() {
    for (ground_name, ground) in grounds() {
        for (name, collider, half) in samples() {
            let anvil = unit_crate("anvil", [0.3, 2.0, 0.3], json!({"mass": 1e4, "linearVelocity": [0, -5, 0]}));
            let mut room = room(json!([ground, anvil, body("load", [0.3, half[1], 0.3], json!({}), collider)]));
            for _ in 0..15 {
                room.run(1);
                let at = room.at("load");
                assert!(at.y > 0.0 || at.x.abs().max(at.z.abs()) > 20.0, "{name} on {ground_name}: {at:?}");
            }
        }
    }
}

fn build(cells: Vec<i32>) -> Value {
    json!({"set": [{"id": "ground", "instanceSet": {"addCells": cells}}]})
}

#[test]
fn a_body_that_is_built_over_stays_where_it_is_until_it_is_dug_out() {
    for sample @ (name, collider, half) in &samples() {
        for ticks_before in [2, 40] {
            let ground = grid("ground", 1.0, flat(block([-6, -1, -6], [6, 0, 6])));
            let mut room = room(json!([ground, body("b", [0.5, half[1], 0.5], json!({}), collider.clone())]));
            room.run(ticks_before);
            let (before, cover) = (room.at("b"), flat(block([-3, 0, -3], [4, 3, 4])));
            room.step(build(cover.clone()));
            assert!(room.run(30)[29].moved.ids.is_empty(), "{name} does not rest");
            room.rebuild();
            room.step(json!({"commands": [{"entity": "b", "launch": [3, -9, 0]}]}));
            room.run(30);
            near((room.at("b") - before).length(), 0.0, 0.005);

            room.step(json!({"set": [{"id": "ground", "instanceSet": {"removeCells": cover}}]}));
            room.step(json!({"commands": [{"entity": "b", "launch": [0, 4, 0]}]}));
            near(room.velocity("b").y, 4.0 - 9.81 / 20.0, 0.01);
            room.run(40);
            near(room.at("b").y, reach(sample, room.rotation("b"), 1), 0.005);
        }
    }
}

#[test]
fn a_body_comes_out_on_top_of_a_cover_that_it_can_reach_through() {
    for (cell, layers) in [(1.0, 1), (0.1, 4)] {
        for (ground_name, ground) in grounds() {
            let mut room = room(json!([ground, body("b", [0.5, 0.25, 0.5], json!({}), cuboid([0.5; 3]))]));
            room.run(30);
            room.step(json!({"set": [grid("cover", cell, flat(block([-2, 0, -2], [12, layers, 12])))]}));
            room.run(30);
            let top = cell * f64::from(layers);
            assert!((room.at("b").y - top - 0.25).abs() < 0.01, "{cell} on {ground_name}: {:?}", room.at("b"));
        }
    }
}

#[test]
fn building_at_random_puts_no_body_out_of_its_room() {
    let mut next = noise(3);
    for (name, collider, _) in samples() {
        for _ in 0..4 {
            let mut room = room(json!([
                grid("ground", 1.0, shell(2)),
                body("b", [next(), next(), next()], json!({}), collider.clone())
            ]));
            for _ in 0..25 {
                room.run(3);
                let cell = room.at("b").to_array().map(|c| (c + 0.7 * next()).floor() as i32);
                room.step(build(cell.to_vec()));
                assert!(
                    outermost(room.at("b")) < 2.0 && room.velocity("b").length() < 12.0,
                    "{name} is at {:?} {:?}",
                    room.at("b"),
                    room.velocity("b")
                );
            }
        }
    }
}

#[test]
fn a_static_box_that_is_put_over_a_body_does_not_push_it_through_the_ground() {
    for (ground_name, ground) in grounds() {
        let mut room = room(json!([ground, body("b", [0.3, 0.25, 0.3], json!({}), cuboid([0.5; 3]))]));
        room.run(30);
        room.step(json!({"set": [fixed("house", [0.0, 1.0, 0.0], cuboid([6.0, 2.0, 6.0]))]}));
        room.run(40);
        let lowest = room.at("b").y - reach(&samples()[0], room.rotation("b"), 1);
        assert!((lowest - 2.0).abs() < 0.01, "on {ground_name}: {:?}", room.at("b"));
    }
}

#[test]
fn a_fork_and_a_save_remember_that_a_body_is_buried_and_which_locks_are_its_own() {
    let locked = json!({"lockTranslations": [true, false, false]});
    let ground = grid("ground", 1.0, flat(block([-3, -1, -3], [3, 3, 3])));
    let mut room = room(json!([ground, body("b", [0.5, 0.5, 0.5], locked, cuboid([0.5; 3]))]));
    room.run(3);
    let copies = [room.0.fork(), Kernel::load(&room.0.save().unwrap(), LoadMode::Exact).unwrap()].map(Room);
    for mut room in copies.into_iter().chain([room]) {
        room.step(json!({"remove": ["ground"], "commands": [{"entity": "b", "force": [50, 0, 0]}]}));
        room.step(json!({"commands": [{"entity": "b", "force": [50, 0, 20]}]}));
        assert_eq!(room.at("b").x, 0.5);
        near(room.velocity("b").z, 1.0, 1e-4);
    }
}

#[test]
fn a_body_comes_out_on_top_of_a_static_box_at_once_if_the_shortest_way_is_through_the_ground() {
    let capsule = json!({"shape": "capsule", "size": [0.4, 1.2, 0.4]});
    // Each with half its height, and the middle and the height of the box.
    for (collider, half, middle, height) in [(cuboid([1.6; 3]), 0.8, 1.0, 4.0), (capsule, 0.6, 1.5, 3.0)] {
        for (ground_name, ground) in grounds() {
            let mut room = room(json!([ground, body("b", [0.3, half, 0.3], json!({}), collider.clone())]));
            room.run(40);
            room.step(json!({"set": [fixed("house", [0.0, middle, 0.0], cuboid([6.0, height, 6.0]))]}));
            room.run(4);
            assert!((room.at("b").y - 3.0 - half).abs() < 0.01, "{collider} on {ground_name}: {:?}", room.at("b"));
        }
    }
}
