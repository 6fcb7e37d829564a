//! Grids and free sets: what an edit wakes, and that their seams catch nothing.

use serde_json::{Value, json};
use twinstep::{Id, Kernel};

use crate::support::*;

type Cell = [i32; 3];

/// One of the two ways to make a solid of cubes.
#[derive(Clone, Copy, Debug)]
enum Layout {
    Grid,
    Free,
}

const LAYOUTS: [Layout; 2] = [Layout::Grid, Layout::Free];

impl Layout {
    fn solid(self, cells: &[Cell], side: f64) -> Value {
        let instance =
            |cell: &Cell| json!({"position": cell.map(|i| (f64::from(i) + 0.5) * side), "scale": [side, side, side]});
        let set = match self {
            Self::Grid => json!({"layout": "grid", "cellSize": [side, side, side], "cells": cells.as_flattened()}),
            Self::Free => json!({"layout": "free", "instances": Vec::from_iter(cells.iter().map(instance))}),
        };
        json!({"id": "ground", "instanceSet": set, "collider": {"shape": "box"}})
    }
}

/// A floor with its top at y = 0.
fn tiles(x: std::ops::Range<i32>, z: std::ops::Range<i32>) -> Vec<Cell> {
    x.flat_map(|x| z.clone().map(move |z| [x, -1, z])).collect()
}

/// Each is 0.5 m high.
fn shapes() -> [Value; 4] {
    let capsule = json!({"shape": {"type": "capsule", "radius": 0.24, "halfHeight": 0.01}});
    [cuboid([0.5; 3]), ball(0.25), json!({"shape": "disc", "size": [0.6, 0.5, 0.6]}), capsule]
}

/// The bodies that move in the tick of an edit and the next few.
fn moved_by(room: &mut Room, patch: Value) -> Vec<Id> {
    let first = room.step(json!({"set": [patch]}));
    let mut ids = Vec::from_iter(room.run(5).into_iter().chain([first]).flat_map(|output| output.moved.ids));
    ids.sort();
    ids.dedup();
    ids
}

#[test]
fn an_edit_wakes_only_what_it_touches() {
    for (layout, shape) in LAYOUTS.into_iter().flat_map(|layout| shapes().map(|shape| (layout, shape))) {
        let mut cells = tiles(-4..4, -4..4);
        let on = |id: &str, x: f64| body(id, [x, 0.25, 0.5], json!({"lockRotations": true}), shape.clone());
        let mut room = room(json!([layout.solid(&cells, 1.0), on("over", 0.5), on("beside", 1.5), on("far", -3.5)]));
        room.run(60);
        // These change the solid's bounds too.
        cells.extend([[40, 3, 0], [-9, -1, 0]]);
        cells.retain(|&cell| cell != [3, -1, 3]);
        assert_eq!(moved_by(&mut room, layout.solid(&cells, 1.0)), [], "{layout:?} {shape}");
        cells.retain(|&cell| cell != [0, -1, 0]);
        assert_eq!(moved_by(&mut room, layout.solid(&cells, 1.0)), ["over".into()], "{layout:?} {shape}");
        // It falls freely from the tick of the edit.
        let time = 6.0 * room.0.timestep().tick_interval;
        near(room.velocity("over").y, -9.81 * time, 1e-3);
    }
}

#[test]
fn an_edit_keeps_a_material_and_applies_a_new_one_that_comes_with_it() {
    for layout in LAYOUTS {
        let bouncy = |cells: &[Cell], restitution: f64| {
            let mut ground = layout.solid(cells, 1.0);
            ground["collider"]["restitution"] = json!(restitution);
            ground
        };
        let mut room = room(json!([bouncy(&tiles(0..8, 0..1), 1.0), unit_crate("a", [0.5, 0.5, 0.5], json!({}))]));
        room.run(60);
        assert_eq!(moved_by(&mut room, bouncy(&tiles(0..7, 0..1), 1.0)), [], "{layout:?}");
        let thrown = body("b", [3.5, 0.75, 0.5], json!({"gravityScale": 0, "linearVelocity": [0, -4, 0]}), ball(0.25));
        room.step(json!({"set": [bouncy(&tiles(0..6, 0..1), 0.0), thrown]}));
        room.run(10);
        near(room.velocity("b").y, 0.0, 0.05);
    }
}

#[test]
fn a_part_that_is_added_beyond_the_bounds_holds_a_body_and_pushes_a_sleeper() {
    for layout in LAYOUTS {
        let mut cells = tiles(0..1, 0..1);
        let sleeper = body("sleeper", [20.2, 0.25, 0.5], json!({}), cuboid([0.5; 3]));
        let mut room = room(json!([layout.solid(&cells, 1.0), floor(), sleeper]));
        room.run(60);
        cells.extend([[19, 0, 0], [-30, 2, 0]]);
        room.step(json!({"set": [layout.solid(&cells, 1.0), body("late", [-29.5, 4.0, 0.5], json!({}), ball(0.25))]}));
        room.run(60);
        near(room.at("late").y, 3.25, 0.01);
        assert!(room.at("sleeper").x > 20.24, "{layout:?}: {:?}", room.at("sleeper"));
    }
}

#[test]
fn an_edit_finds_the_bodies_on_a_solid_that_is_moved_turned_and_scaled() {
    for layout in LAYOUTS {
        let mut cells = tiles(0..3, 0..1);
        let mut ground = layout.solid(&cells, 1.0);
        ground["transform"] =
            json!({"position": [5, 1, 0], "rotation": yawed(std::f64::consts::FRAC_PI_2), "scale": [2, 2, 2]});
        let mut room = room(json!([
            ground,
            unit_crate("a", [6.0, 1.5, -1.0], json!({})),
            unit_crate("b", [6.0, 1.5, -5.0], json!({}))
        ]));
        room.run(60);
        cells.pop();
        assert_eq!(moved_by(&mut room, layout.solid(&cells, 1.0)), ["b".into()], "{layout:?}");
    }
}

#[test]
fn a_body_glides_over_a_grid_that_has_holes_and_walls_beside_its_path() {
    for (side, shape) in [0.1, 0.25, 1.0_f64].into_iter().flat_map(|side| shapes().map(|shape| (side, shape))) {
        let (count, clear) = ((8.0 / side) as i32, (0.3 / side).ceil() as i32);
        let mut cells = tiles(-clear - 1..count, -clear - 2..clear + 1);
        // Pits under the floor and notches in its edge cut it into many boxes.
        cells
            .extend(tiles(0..count, -clear..clear).iter().filter(|c| (c[0] + c[2]) % 3 == 0).map(|c| [c[0], -2, c[2]]));
        cells.retain(|cell| cell[2] != clear || cell[0] % 2 == 0);
        cells.extend((0..count).step_by(3).map(|x| [x, 0, -clear - 2]));
        let (mut ground, mut slider) = (Layout::Grid.solid(&cells, side), shape.clone());
        (ground["collider"]["friction"], slider["friction"]) = (json!(0), json!(0));
        let start = [0.0, 0.25, f64::from(clear) * side - 0.295];
        let mut room = room(json!([ground, body("b", start, json!({"linearVelocity": [3, 0, 0]}), slider)]));
        while room.at("b").x < 7.0 {
            room.run(1);
            assert!((room.velocity("b").x - 3.0).abs() < 0.03, "{side} {shape}: {:?}", room.at("b"));
            assert!((room.at("b").y - 0.25).abs() < 0.005, "{side} {shape}: {:?}", room.at("b"));
        }
    }
}

#[test]
fn a_body_glides_from_one_instance_to_the_next() {
    let tile = json!({"type": "mesh", "vertices": [-0.5, 0.5, -0.5, -0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, -0.5], "indices": [0, 1, 2, 0, 2, 3]});
    for mut slider in [cuboid([0.5; 3]), ball(0.25)] {
        let mut ground = Layout::Free.solid(&tiles(-1..8, -1..1), 1.0);
        (ground["collider"], slider["friction"]) = (json!({"shape": tile, "friction": 0}), json!(0));
        let mut room = room(json!([ground, body("b", [0.0, 0.25, 0.1], json!({"linearVelocity": [3, 0, 0]}), slider)]));
        while room.at("b").x < 7.0 {
            room.run(1);
            near(room.velocity("b").x, 3.0, 0.03);
            near(room.at("b").y, 0.25, 0.005);
        }
    }
}

#[test]
fn bodies_rest_on_pillars_in_corners_and_over_holes() {
    let room_of = |cells: Vec<Cell>, side: f64, at: [f64; 3], collider: Value| {
        let mut room = try_room(
            json!({"gravity": [2, -9.81, 2]}),
            json!([Layout::Grid.solid(&cells, side), body("b", at, json!({}), collider)]),
        )
        .unwrap();
        room.run(120);
        assert_eq!(room.step(json!({})).moved.ids, []);
        room.at("b")
    };
    let pillars = [[-5, -1, -5], [4, -1, -5], [-5, -1, 4], [4, -1, 4]];
    near(room_of(pillars.into(), 0.1, [0.0, 0.11, 0.0], cuboid([2.0, 0.2, 2.0])).y, 0.1, 0.005);
    let mut holed = tiles(-3..3, -3..3);
    holed.retain(|cell| cell[0].abs() > 1 || cell[2].abs() > 1);
    near(room_of(holed, 0.25, [0.1, 0.11, 0.1], cuboid([1.0, 0.2, 1.0])).y, 0.1, 0.005);
    for (shape, half_width) in shapes().into_iter().zip([0.25, 0.25, 0.3, 0.24]) {
        let (mut corner, mut shape) = (tiles(-4..4, -4..4), shape);
        corner.extend((-4..4).flat_map(|i| [[2, 0, i], [i, 0, 2]]));
        shape["friction"] = json!(0);
        let mut ground = Layout::Grid.solid(&corner, 0.5);
        ground["collider"]["friction"] = json!(0);
        let entities = json!([ground, body("b", [0.3, 0.25, 0.5], json!({"lockRotations": true}), shape)]);
        let mut room = try_room(json!({"gravity": [2, -9.81, 2]}), entities).unwrap();
        room.run(120);
        let at = room.at("b");
        [(at.x, 1.0 - half_width), (at.y, 0.25), (at.z, 1.0 - half_width)]
            .into_iter()
            .for_each(|(a, b)| near(a, b, 0.01));
    }
}

#[test]
fn a_body_that_starts_inside_the_top_cells_comes_up() {
    for shape in shapes() {
        let cells = Vec::from_iter(tiles(-3..3, -3..3).into_iter().flat_map(|[x, _, z]| [[x, -1, z], [x, -2, z]]));
        let mut room = room(json!([
            Layout::Grid.solid(&cells, 1.0),
            body("b", [0.1, -0.4, 0.2], json!({"lockRotations": true}), shape)
        ]));
        room.run(90);
        near(room.at("b").y, 0.25, 0.01);
    }
}

#[test]
fn a_solid_that_was_edited_equals_one_that_was_built_at_once() {
    for (layout, seed) in LAYOUTS.into_iter().flat_map(|layout| (0..4).map(move |seed| (layout, seed))) {
        let (mut random, mut cells) = (noise(seed), tiles(-2..2, -2..2));
        let hero =
            json!({"id": "hero", "transform": {"position": [0, 3, 0]}, "characterMovement": {"enableKcc": true}});
        let mut edited = room(json!([layout.solid(&cells, 0.5), hero]));
        for _ in 0..40 {
            let mut index = |cells: &[Cell]| ((random() + 1.0) / 2.0 * cells.len() as f64) as usize;
            let [from, to, gone, twin, other] = [(); 5].map(|()| index(&cells));
            cells.swap(from, to);
            cells.insert(other, cells[twin]);
            cells.remove(gone);
            cells.insert(to, [10.0, 1.9, 10.0].map(|reach| (random() * reach / 2.0).floor() as i32));
            edited.step(json!({"set": [layout.solid(&cells, 0.5)]}));
        }
        let mut fresh = Room(Kernel::new(edited.0.scene()).unwrap());
        edited.rebuild();
        let drop = |(i, shape): (usize, Value)| body(&i.to_string(), [i as f64 - 1.6, 1.5, 0.2], json!({}), shape);
        let mut input = json!({"set": Vec::from_iter(shapes().into_iter().enumerate().map(drop))});
        for _ in 0..40 {
            input["intents"] = json!([{"entity": "hero", "move": {"x": random(), "z": random()}}]);
            assert_eq!(json!(edited.step(input.clone())), json!(fresh.step(input)), "{layout:?}, seed {seed}");
            input = json!({});
        }
        let [a, b] = [&edited, &fresh].map(|room| room.0.collision_snapshot().unwrap());
        assert_eq!((a.hash(), a.memory_bytes()), (b.hash(), b.memory_bytes()));
        assert_eq!(edited.0.state_hash(), fresh.0.state_hash());
    }
}
