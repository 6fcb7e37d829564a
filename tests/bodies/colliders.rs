use serde_json::{Value, json};
use twinstep::{CorrectionCode, ErrorCode};

use crate::support::*;

fn slippery(mut collider: Value) -> Value {
    collider["friction"] = json!(0);
    collider
}

fn slab(side: i32) -> Vec<i32> {
    (0..side * side).flat_map(|n| [n / side - side / 2, -1, n % side - side / 2]).collect()
}

fn grid(cells: Vec<i32>) -> Value {
    json!({"id": "grid", "instanceSet": {"layout": "grid", "cellSize": [1, 1, 1], "cells": cells}})
}

#[test]
fn every_shape_rests_at_its_scaled_height() {
    let shapes = [
        (json!({"shape": "box", "size": [1, 3, 2]}), [1, 2, 1], 3.0),
        (json!({"shape": "sphere", "size": [3, 9, 9]}), [2, 2, 2], 3.0),
        (json!({"shape": "disc", "size": [4, 0.5, 1]}), [1, 4, 1], 1.0),
        (json!({"shape": "capsule", "size": [1, 3, 1]}), [1, 2, 1], 3.0),
        (json!({"shape": {"type": "box", "halfExtents": [1, 0.25, 1]}}), [3, 3, 3], 0.75),
        (json!({"shape": {"type": "sphere", "radius": 0.4}}), [1, 1, 1], 0.4),
        (json!({"shape": {"type": "disc", "radius": 1, "halfHeight": 0.2}}), [2, 1, 2], 0.2),
        (json!({"shape": {"type": "capsule", "radius": 0.5, "halfHeight": 0.25}}), [2, 2, 2], 1.5),
    ];
    for (collider, scale, height) in shapes {
        let mut entity = body("a", [0.0, 3.5, 0.0], json!({"lockRotations": true}), collider);
        entity["transform"]["scale"] = json!(scale);
        let mut room = room(json!([floor(), entity]));
        room.run(50);
        near(room.at("a").y, height, 0.01);
    }
}

#[test]
fn friction_and_restitution_are_clamped_and_averaged() {
    let slider = body(
        "a",
        [0.0, 0.1, 0.0],
        json!({"linearVelocity": [6, 0, 0]}),
        json!({"shape": "box", "size": [2, 0.2, 2], "friction": -3}),
    );
    let bouncer = body("b", [0.0, 5.5, 9.0], json!({}), json!({"shape": "sphere", "restitution": 7}));
    let mut room = room(json!([floor(), slider, bouncer]));
    room.run(25);
    let peak = (0..20).map(|_| (room.run(1), room.at("b").y).1).fold(0.0, f64::max);
    room.run(20);
    near(room.at("a").x, 36.0 / (2.0 * 0.25 * 9.81), 0.15);
    near(peak, 0.5 + 5.0 * 0.25, 0.12);
}

#[test]
fn a_new_material_acts_on_a_contact_that_is_already_there() {
    let mut room =
        try_room(json!({"gravity": [2, -9.81, 0]}), json!([floor(), unit_crate("a", [0.0, 0.5, 0.0], json!({}))]))
            .unwrap();
    room.run(40);
    room.step(json!({"set": [{"id": "floor", "collider": {"friction": 0}}, {"id": "a", "collider": {"friction": 0}}]}));
    room.run(19);
    near(room.velocity("a").x, 2.0, 0.05);
}

#[test]
fn a_sliding_box_catches_on_no_inner_edge() {
    let mut voxels = grid(slab(40));
    voxels["collider"] = slippery(cuboid([1.0; 3]));
    let sheets = [1.0, -1.0].map(|side| fixed("level", [0.0; 3], slippery(sheet(40, |u, v| [u, 0.0, side * v]))));
    for ground in sheets.into_iter().chain([voxels]) {
        let slider = body("a", [-15.0, 0.5, -3.3], json!({"linearVelocity": [10, 0, 2]}), slippery(cuboid([1.0; 3])));
        let mut room = room(json!([ground, slider]));
        for _ in 0..50 {
            room.run(1);
            near(room.at("a").y, 0.5, 0.01);
        }
        near(room.velocity("a").x, 10.0, 0.05);
    }
}

#[test]
fn a_mesh_holds_from_both_sides() {
    let pressed = |id, side: f64| unit_crate(id, [3.0 * side, 3.0 * side, 0.0], json!({"gravityScale": side}));
    let mut room = room(json!([
        fixed("level", [0.0; 3], sheet(10, |u, v| [u, 0.0, v])),
        pressed("above", 1.0),
        pressed("below", -1.0)
    ]));
    room.run(60);
    near(room.at("above").y, 0.5, 0.01);
    near(room.at("below").y, -0.5, 0.01);
}

#[test]
fn a_bad_mesh_is_refused_and_flat_triangles_are_harmless() {
    let mesh = |vertices: Value, indices: Value| {
        json!([
            fixed("level", [0.0; 3], json!({"shape": {"type": "mesh", "vertices": vertices, "indices": indices}})),
            unit_crate("a", [1.0, 1.0, 1.0], json!({}))
        ])
    };
    let corners = json!([0, 0, 0, 9, 0, 0, 0, 0, 9]);
    let error = try_room(json!({}), mesh(corners.clone(), json!([0, 1, 3]))).err().unwrap();
    assert_eq!((error.code(), error.path()), (ErrorCode::InvalidArgument, "entities[0].collider.shape.indices[2]"));
    for (indices, holds) in [(json!([0, 0, 1, 0, 1, 2, 2, 2, 2, 0, 1, 2]), true), (json!([0, 0, 1]), false)] {
        let mut room = room(mesh(corners.clone(), indices));
        room.run(40);
        assert_eq!((room.at("a").y - 0.5).abs() < 0.01, holds);
    }
}

#[test]
fn a_mesh_is_skipped_while_its_body_is_not_static() {
    let mut room = room(json!([
        kinematic("level", [0.0; 3], sheet(4, |u, v| [u, 0.0, v])),
        unit_crate("a", [0.0, 1.0, 0.0], json!({}))
    ]));
    assert_eq!(codes(&room.step(json!({}))), [CorrectionCode::MeshColliderRequiresStaticBody]);
    room.run(19);
    assert!(room.at("a").y < -3.0);
    let again = json!([{"entity": "a", "teleport": {"position": [0, 1, 0]}, "reset": true}]);
    room.step(json!({"set": [{"id": "level", "rigidBody": {"bodyType": "static"}}], "commands": again}));
    room.run(30);
    near(room.at("a").y, 0.5, 0.01);
}

#[test]
fn a_grid_cell_spans_from_its_index_in_the_entitys_frame() {
    let mut cell = json!({"id": "grid", "instanceSet": {"layout": "grid", "cellSize": [2, 1, 2], "cells": [-2, 3, 1]}});
    cell["transform"] = json!({"position": [10, 0, 0], "rotation": yawed(std::f64::consts::PI), "scale": [1, 0.5, 1]});
    let dropped = |id, x| body(id, [x, 4.0, -3.0], json!({}), ball(0.1));
    let mut room = room(json!([cell, dropped("on", 13.8), dropped("beside", 14.2)]));
    room.run(40);
    near(room.at("on").y, 2.1, 0.01);
    assert!(room.at("beside").y < -5.0);
}

#[test]
fn a_grid_edit_drops_what_slept_on_the_cell_and_holds_what_lands_on_a_new_one() {
    let on = |id, x| body(id, [x, 0.3, 0.5], json!({}), ball(0.25));
    let mut room = room(json!([grid(slab(20)), on("a", 0.5), on("b", 3.5)]));
    room.run(40);
    room.step(json!({"set": [{"id": "grid", "instanceSet": {"removeCells": [0, -1, 0], "addCells": [0, -3, 0]}}]}));
    room.run(80);
    near(room.at("a").y, -1.75, 0.02);
    near(room.at("b").y, 0.25, 0.01);
    room.step(json!({"set": [{"id": "grid", "instanceSet": {"cells": []}}]}));
    room.run(10);
    assert!(room.at("b").y < -1.0);
    room.step(json!({"set": [{"id": "grid", "instanceSet": {"addCells": [3, -9, 0]}}]}));
    room.run(40);
    near(room.at("b").y, -7.75, 0.02);
}

#[test]
fn a_free_set_is_one_collider_of_its_entitys_shape() {
    let instances = json!([{"position": [0, 0, 0]}, {"position": [5, 1, 0], "scale": [1, 3, 1]}]);
    let set = json!({"id": "set", "collider": {"shape": "disc", "size": [2, 1, 2]}, "instanceSet": {"layout": "free", "instances": instances}});
    let entities =
        json!([set, unit_crate("a", [0.0, 4.0, 0.0], json!({})), unit_crate("b", [5.0, 4.0, 0.0], json!({}))]);
    let mut room = try_room(json!({"maxColliders": 3}), entities).unwrap();
    room.run(50);
    near(room.at("a").y, 1.0, 0.01);
    near(room.at("b").y, 3.0, 0.01);
}

#[test]
fn a_fast_slider_is_not_held_up_by_the_ground_ahead() {
    let mut voxels = grid(slab(120));
    voxels["collider"] = slippery(cuboid([1.0; 3]));
    let mesh = fixed("level", [0.0; 3], slippery(sheet(60, |u, v| [2.0 * u, 0.0, 2.0 * v])));
    let mut slowed = Vec::new();
    for (name, ground) in [("mesh", mesh), ("grid", voxels)] {
        for shape in ["box", "sphere", "disc"] {
            let slider = body("a", [-50.0, 0.5, -3.3], json!({}), slippery(json!({"shape": shape})));
            let mut room = room(json!([ground, slider]));
            room.run(10);
            room.step(json!({"commands": [{"entity": "a", "launch": [40, 0, 2]}]}));
            room.run(39);
            let end = room.at("a");
            slowed.extend(
                ((end.x - 30.0).abs() > 0.5 || (end.y - 0.5).abs() > 0.02)
                    .then(|| format!("{shape} on {name}: {end:?}")),
            );
        }
    }
    assert!(slowed.is_empty(), "{slowed:#?}");
}

#[test]
fn balls_roll_over_a_grid_from_cell_to_cell() {
    let cells = Vec::from_iter((0..1600).flat_map(|i| [i % 40 - 20, -1, i / 40 - 20]));
    let grid = json!({"id": "grid", "instanceSet": {"layout": "grid", "cellSize": [0.75, 0.3, 1.5], "cells": cells}});
    let rolled = |id, z, speed| body(id, [-10.0, 0.5, z], json!({"linearVelocity": [speed, 0, 0.3]}), ball(0.5));
    let mut room = room(json!([grid, rolled("slow", -5.0, 2.0), rolled("fast", 5.0, 8.0)]));
    for _ in 0..50 {
        room.run(1);
        ["slow", "fast"].into_iter().for_each(|id| near(room.at(id).y, 0.5, 0.01));
    }
    assert!(room.at("fast").x > room.at("slow").x + 2.0);
}

#[test]
fn a_solid_that_is_put_into_a_sleeping_body_pushes_it_out() {
    let step = |x: f64| fixed("step", [x, 0.1, 0.0], cuboid([3.0, 0.2, 3.0]));
    let grown = json!({"id": "step", "collider": {"size": [30, 0.2, 3]}});
    for (before, change) in [(json!({"id": "other"}), step(0.0)), (step(9.0), step(0.0)), (step(9.0), grown)] {
        let mut room = room(json!([floor(), unit_crate("crate", [0.0, 0.5, 0.0], json!({})), before]));
        assert!(room.run(60)[59].moved.ids.is_empty());
        room.step(json!({"set": [change]}));
        room.run(30);
        near(room.at("crate").y, 0.7, 0.01);
    }
}
