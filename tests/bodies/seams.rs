//! A flat floor is flat, whatever it is made of. Without friction, the right answer is that nothing changes a slide.

use std::f64::consts::FRAC_1_SQRT_2;

use serde_json::{Value, json};
use twinstep::Vec3;

use crate::grounds::{capsule, disc, with};
use crate::support::*;

type Triangle = [[f64; 3]; 3];

fn icy(entity: Value) -> Value {
    with(entity, "collider", "friction", 0)
}

fn quad([a, b, c, d]: [[f64; 3]; 4]) -> [Triangle; 2] {
    [[a, b, c], [a, c, d]]
}

/// The level rectangle from one corner to another, each of x and z.
fn level([x0, z0]: [f64; 2], [x1, z1]: [f64; 2], y: f64) -> [Triangle; 2] {
    quad([[x0, y, z0], [x0, y, z1], [x1, y, z1], [x1, y, z0]])
}

/// A wall across the way, from `low` to `high`.
fn wall(x: f64, low: f64, high: f64) -> [Triangle; 2] {
    quad([[x, low, -6.0], [x, low, 6.0], [x, high, 6.0], [x, high, -6.0]])
}

fn mesh(id: &str, triangles: impl IntoIterator<Item = Triangle>) -> Value {
    let vertices = Vec::from_iter(triangles.into_iter().flatten().flatten());
    fixed(id, [0.0; 3], json!({"shape": {"type": "mesh", "vertices": vertices}}))
}

/// Floors with their tops at y = 0, each with a seam across the way at every metre from x = 0 to 5.
fn floors() -> Vec<(&'static str, Vec<Value>)> {
    let starts = || (-4..12).map(f64::from);
    let strips = || starts().flat_map(|x| level([x, -6.0], [x + 1.0, 6.0], 0.0));
    let staggered = starts().flat_map(|x| {
        let cuts = [-6.0, libm::sin(x), 6.0];
        [0, 1].into_iter().flat_map(move |i| level([x, cuts[i]], [x + 1.0, cuts[i + 1]], 0.0))
    });
    let slivers =
        starts().flat_map(|x| [level([x, -6.0], [x + 1e-4, 6.0], 0.0), level([x + 1e-4, -6.0], [x + 1.0, 6.0], 0.0)]);
    let (tile, centres) = (cuboid([1.0, 1.0, 12.0]), || starts().map(|x| [x + 0.5, -0.5, 0.0]));
    let named = |at: [f64; 3]| format!("tile {}", at[0]);
    let parts = Vec::from_iter(centres().map(|at| json!({"shape": "box", "size": [1, 1, 12], "position": at})));
    let instances = Vec::from_iter(centres().map(|at| json!({"position": at})));
    let cells = Vec::from_iter((-4..12).flat_map(|x| (-6..6).flat_map(move |z| [x, -1 - (x & 1), z, x, -1, z])));
    let field = json!({"type": "heightfield", "rows": 25, "columns": 25, "spacing": 1, "heights": vec![0; 625]});
    let set = |set: Value| vec![json!({"id": "set", "collider": tile, "instanceSet": set})];
    let rooms = [
        ("T-junctions", vec![mesh("mesh", staggered)]),
        ("slivers", vec![mesh("mesh", slivers.flatten())]),
        ("both windings", vec![mesh("mesh", strips().flat_map(|[a, b, c]| [[a, b, c], [a, c, b]]))]),
        ("buried walls", vec![mesh("mesh", starts().flat_map(|x| wall(x, -1.0, 0.0)).chain(strips()))]),
        ("a heightfield", vec![fixed("field", [0.0; 3], json!({"shape": field}))]),
        ("instances", set(json!({"layout": "free", "instances": instances}))),
        ("a grid", set(json!({"layout": "grid", "cellSize": [1, 1, 1], "cells": cells}))),
        ("a compound", vec![fixed("parts", [0.0; 3], json!({"shape": {"type": "compound", "parts": parts}}))]),
        ("boxes", centres().map(|at| fixed(&named(at), at, tile.clone())).collect()),
        ("lifts", centres().map(|at| kinematic(&named(at), at, tile.clone())).collect()),
        ("meshes", starts().map(|x| mesh(&format!("mesh {x}"), level([x, -6.0], [x + 1.0, 6.0], 0.0))).collect()),
        ("walls under a box", vec![floor(), mesh("walls", starts().flat_map(|x| wall(x, -1.0, 0.0)))]),
        ("a box of 1,000 m", vec![fixed("floor", [300.0, -0.5, -200.0], cuboid([1000.0, 1.0, 1000.0]))]),
    ];
    rooms.into_iter().map(|(name, solids)| (name, solids.into_iter().map(icy).collect())).collect()
}

/// Each body at rest on y = 0, with its rotation and the height of its centre.
fn sliders() -> [(&'static str, Value, [f64; 4], f64); 8] {
    let (upright, lying) = (yawed(0.0), [FRAC_1_SQRT_2, 0.0, 0.0, FRAC_1_SQRT_2]);
    let ring = |i: u32| [0.3 * libm::cos(f64::from(i)), 0.3 * libm::sin(f64::from(i))];
    let prism = Vec::from_iter((0..6).map(ring).flat_map(|[x, z]| [x, -0.1, z, x, 0.1, z]));
    [
        ("crate", cuboid([0.5; 3]), upright, 0.25),
        ("turned plank", cuboid([1.7, 0.06, 0.3]), yawed(0.6), 0.03),
        ("ball", ball(0.2), upright, 0.2),
        ("puck", disc(0.3, 0.04), upright, 0.02),
        ("barrel", disc(0.5, 0.8), lying, 0.25),
        ("log", capsule(0.3, 1.2), lying, 0.15),
        ("skittle", capsule(0.4, 0.6), upright, 0.3),
        ("prism", json!({"shape": {"type": "convex", "vertices": prism}}), upright, 0.1),
    ]
}

#[test]
fn every_shape_slides_straight_over_every_kind_of_flat_floor() {
    let (mut random, mut faults) = (noise(16), Vec::new());
    for (floor, solids) in floors() {
        for (shape, collider, rotation, height) in sliders() {
            for (speed, inertia) in [(0.7, "shape"), (3.0, "mass"), (8.0, "shape"), (25.0, "shape")] {
                let velocity = Vec3::new(speed, 0.0, 0.3 * speed * random());
                // A skittle on ice is balanced on a point, and rounding alone would topple it.
                let motion =
                    json!({"linearVelocity": velocity, "inertia": inertia, "lockRotations": shape == "skittle"});
                let slider = body("slider", [-1.5 + 0.3 * random(), height, random()], motion, collider.clone());
                let slider = icy(with(slider, "transform", "rotation", json!(rotation)));
                let (mut room, mut hop) = (room(json!([&solids[..], &[slider]].concat())), 0.0_f64);
                for _ in 0..(20.0 * (3.0 + 0.2 * speed) / speed) as usize {
                    room.run(1);
                    hop = hop.max((room.at("slider").y - height).abs());
                }
                let change = room.velocity("slider").distance(velocity) / speed;
                if change > 0.005 || hop > 0.002 {
                    faults
                        .push(format!("{shape} on {floor} at {speed} m/s: a change of {change:.3}, a hop of {hop:.4}"));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_body_that_lands_on_a_seam_is_pushed_straight_up() {
    let (mut random, mut faults) = (noise(5), Vec::new());
    // A corner that has sunk into the seam of two separate meshes meets an open edge of each, as in a real crack.
    for (floor, solids) in floors().into_iter().filter(|(name, _)| *name != "meshes") {
        for (shape, collider, ..) in sliders() {
            for _ in 0..3 {
                let motion = json!({"linearVelocity": [1, -3, 0], "inertia": "shape"});
                let thrown = body("thrown", [1.8 + 0.3 * random(), 1.0, random()], motion, collider.clone());
                let thrown =
                    icy(with(thrown, "transform", "rotation", json!([random(), random(), random(), random()])));
                let mut room = room(json!([&solids[..], &[thrown]].concat()));
                room.run(25);
                let Vec3 { x, z, .. } = room.velocity("thrown");
                if libm::hypot(x - 1.0, z) > 0.03 || room.at("thrown").y < 0.0 {
                    faults.push(format!("{shape} on {floor}: {x:.3}, {z:.3} m/s"));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_kerb_of_a_centimetre_stops_a_crate() {
    let height = 0.01;
    let kerb = || wall(2.0, -1.0, height).into_iter().chain(level([2.0, -6.0], [3.0, 6.0], height));
    let mut rooms = floors();
    rooms.iter_mut().for_each(|(_, solids)| solids.push(icy(mesh("kerb", kerb()))));
    rooms.push(("one mesh", vec![icy(mesh("mesh", kerb().chain(level([-4.0, -6.0], [2.0, 6.0], 0.0))))]));
    for (floor, solids) in rooms {
        let motion = json!({"linearVelocity": [0.5, 0, 0], "lockRotations": true});
        let mut room =
            room(json!([&solids[..], &[icy(body("crate", [0.6, 0.25, 0.3], motion, cuboid([0.5; 3])))]].concat()));
        room.run(80);
        assert!((1.7..1.76).contains(&room.at("crate").x), "{floor}: {:?}", room.at("crate"));
    }
}

#[test]
fn a_wall_of_many_pieces_is_flat_too() {
    let pieces =
        (-4..12).map(f64::from).map(|x| fixed(&format!("wall {x}"), [x + 0.5, 1.0, -0.5], cuboid([1.0, 2.0, 1.0])));
    let room_of = |collider: Value| {
        let slider = body("slider", [-1.0, 0.25, 0.25], json!({"linearVelocity": [3, 0, 0]}), collider);
        let entities = Vec::from_iter(pieces.clone().chain([floor(), slider]).map(icy));
        try_room(json!({"gravity": [0, -9, -4]}), json!(entities)).unwrap()
    };
    for mut room in [cuboid([0.5; 3]), ball(0.25), disc(0.5, 0.5)].map(room_of) {
        room.run(40);
        near(room.velocity("slider").x, 3.0, 0.015);
    }
}

#[test]
fn cards_and_coins_that_skim_over_tiles_stay_down() {
    let mut faults = Vec::new();
    for (floor, solids) in floors() {
        for (collider, speed) in [(cuboid([0.09, 0.002, 0.06]), 20.0), (disc(0.03, 0.002), 10.0)] {
            for z in [0.05, 0.3, 0.55] {
                let motion = json!({"linearVelocity": [speed, 0, 0.1 * speed], "inertia": "shape"});
                let card =
                    with(body("card", [-3.4 + z, 0.001, z], motion, collider.clone()), "collider", "friction", 0.6);
                let mut room = room(json!([&solids[..], &[card]].concat()));
                let highest = (0..12).map(|_| (room.run(1), room.at("card").y).1).fold(0.0, f64::max);
                faults.extend((highest > 0.05).then(|| format!("{floor} at {speed} m/s: {highest}")));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
