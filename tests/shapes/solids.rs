//! Hulls, compounds, moving meshes and mirrored scales in the rigid lane.

use std::f64::consts::PI;

use serde_json::json;
use twinstep::{Kernel, LoadMode, Vec3};

use crate::common::*;
use crate::support::*;

#[test]
fn hulls_and_tables_rest_on_every_ground_however_hard_they_land() {
    let cells = Vec::from_iter((0..256).flat_map(|i| [i % 16 - 8, -1, i / 16 - 8]));
    let grounds = [
        floor(),
        fixed("floor", [0.0; 3], sheet(20.0, false)),
        fixed("floor", [0.0; 3], field(21, |_, _| 0.0)),
        fixed("floor", [0.0, -0.5, 0.0], hull(corners([30.0, 1.0, 30.0]))),
        fixed("floor", [0.0; 3], compound([-5.0, 5.0].map(|x| part(cuboid([10.0, 0.02, 20.0]), [x, -0.01, 0.0])))),
        json!({"id": "floor", "instanceSet": {"layout": "grid", "cellSize": [1, 1, 1], "cells": cells}}),
    ];
    for (index, ground) in grounds.into_iter().enumerate() {
        for speed in [0.0, 300.0] {
            // So hard a landing would send them tumbling.
            let falling = json!({"linearVelocity": [0, -speed, 0], "mass": 7, "lockRotations": [speed > 0.0, false, speed > 0.0]});
            let drum = body("drum", [3.3, 2.0, 0.4], falling.clone(), prism(12, 0.4, 0.3));
            let mut kernel = shaped([ground.clone(), drum, body("table", [-3.2, 2.0, 0.3], falling, table())]);
            kernel.run(120);
            let heights = [kernel.position("drum").y, kernel.position("table").y];
            assert!((heights[0] - 0.15).abs() + (heights[1] - 0.85).abs() < 0.02, "{index} at {speed}: {heights:?}");
            assert_asleep(&mut kernel);
        }
    }
}

#[test]
fn inner_points_and_their_order_do_not_change_a_hull() {
    let inner = (0..50).map(|i| [0.3 * libm::sin(f64::from(i)), 0.1 * libm::cos(f64::from(3 * i)), 0.2]);
    let points = Vec::from_iter(inner.chain(corners([1.0, 0.5, 2.0])).chain(corners([1.0, 0.5, 1.0])));
    for points in [points.clone(), points.into_iter().rev().collect()] {
        let kernel = room([fixed(1, [0.0; 3], hull(points))]);
        near(top(&kernel, 0.49, -0.99).unwrap().point.y, 0.25, 1e-6);
        assert_eq!(top(&kernel, 0.51, 0.0), None);
    }
}

#[test]
fn a_hull_of_many_points_keeps_its_form() {
    let on_sphere = |i: u32| {
        let (y, angle) = (1.0 - (f64::from(i) + 0.5) / 5000.0, f64::from(i) * PI * (3.0 - 5f64.sqrt()));
        [libm::cos(angle) * (1.0 - y * y).sqrt(), y, libm::sin(angle) * (1.0 - y * y).sqrt()]
    };
    let kernel = room([fixed(1, [0.0; 3], hull((0..10_000).map(on_sphere)))]);
    for i in 0..50 {
        let hit = top(&kernel, 0.8 * libm::sin(f64::from(i)), 0.01 * f64::from(i)).unwrap();
        near(hit.point.length(), 0.985, 0.015);
    }
}

#[test]
fn a_ball_rolls_under_a_table_and_a_crate_stays_on_it() {
    let roller = body("ball", [0.0, 0.2, -3.0], json!({"linearVelocity": [0, 0, 4]}), ball(0.2));
    let on_top = body("crate", [0.5, 1.1, 0.0], json!({"mass": 30}), cuboid([0.4; 3]));
    let mut kernel = shaped([floor(), body("table", [0.0, 0.85, 0.0], json!({"mass": 15}), table()), roller, on_top]);
    kernel.run(60);
    assert!(kernel.position("ball").z > 3.0);
    close(kernel.position("table"), [0.0, 0.85, 0.0], 0.01);
    close(kernel.position("crate"), [0.5, 1.1, 0.0], 0.01);
}

#[test]
fn a_bullet_stops_at_the_thinnest_of_each_shape_and_passes_between_parts() {
    let bars = compound([-1.0, 1.0].map(|x| part(cuboid([1.0, 0.01, 4.0]), [x, 0.0, 0.0])));
    let walls = [hull(corners([4.0, 0.01, 4.0])), field(5, |_, _| 0.0), sheet(2.0, true), bars.clone()];
    let bullets = [ball(0.05), hull(corners([0.1; 3])), compound([part(cuboid([0.1; 3]), [0.1, 0.0, 0.0])])];
    let fired = |wall, x, bullet| {
        let bullet = body(1, [x, 7.3, 0.3], json!({"linearVelocity": [0, -900, 0]}), bullet);
        let mut kernel = shaped_weightless([fixed("wall", [0.0; 3], wall), bullet]);
        kernel.run(3);
        kernel.position(1).y
    };
    for bullet in bullets {
        for wall in &walls {
            assert!(fired(wall.clone(), 0.9, bullet.clone()) > -0.01, "{bullet} through {wall}");
        }
        assert!(fired(bars.clone(), 0.0, bullet) < -100.0);
    }
}

#[test]
fn each_shape_is_a_trigger_and_sets_one_off() {
    let shapes = [hull(corners([2.0; 3])), compound([cuboid([2.0; 3])]), field(5, |_, _| 0.0), sheet(2.0, true)];
    for zone in shapes {
        for visitor in [prism(6, 0.5, 1.0), table()] {
            let zone = with(fixed("zone", [0.0; 3], zone.clone()), json!({"collider": {"collision": "trigger"}}));
            let mut kernel = shaped([zone, body("visitor", [0.1, 3.0, 0.2], json!({}), visitor)]);
            assert_eq!(events(&kernel.run(40)), ["triggerEnter zone visitor", "triggerExit zone visitor"]);
        }
    }
}

#[test]
fn a_trigger_part_senses_while_the_solid_part_stands() {
    let aura = with(ball(2.0), json!({"collision": "trigger", "collidesWith": ["guest"]}));
    let lamp = body("lamp", [0.0, 0.5, 0.0], json!({}), compound([cuboid([1.0; 3]), aura]));
    let guest = with(shot("guest", [-4.0, 1.5, 0.0], [4.0, 0.0, 0.0]), json!({"rigidBody": {"gravityScale": 0}}));
    let ground = with(floor(), json!({"collider": {"layers": ["ground"]}}));
    let mut kernel = shaped([ground, lamp, with(guest, json!({"collider": {"layers": ["guest"]}}))]);
    let mut outputs = kernel.run(20);
    let mut reloaded = Kernel::load(&kernel.save().unwrap(), LoadMode::Scene).unwrap();
    outputs.extend(reloaded.run(20));
    let sensed = Vec::from_iter(events(&outputs).into_iter().filter(|event| event.starts_with("trigger")));
    assert_eq!(sensed, ["triggerEnter lamp guest", "triggerExit lamp guest"]);
    close(reloaded.position("lamp"), [0.0, 0.5, 0.0], 0.01);
}

#[test]
fn parts_differ_in_layers_and_material() {
    let ghost = with(part(cuboid([2.0, 1.0, 2.0]), [-2.0, 0.0, 0.0]), json!({"layers": ["ghosts"]}));
    let rubber = json!({"restitution": 1, "restitutionCombine": "max"});
    let parts = [ghost, cuboid([2.0, 1.0, 2.0]), with(part(cuboid([2.0, 1.0, 2.0]), [2.0, 0.0, 0.0]), rubber)];
    let dropped = |id: u64| {
        let ball = shot(id, [2.0 * id as f64 - 2.0, 1.0, 0.0], [0.0, -4.0, 0.0]);
        with(ball, json!({"collider": {"layers": ["props"]}}))
    };
    let mut kernel = shaped_weightless([fixed("shelf", [0.0; 3], compound(parts)), dropped(0), dropped(1), dropped(2)]);
    kernel.run(10);
    for (id, speed) in [(0, -4.0), (1, 0.0), (2, 4.0)] {
        near(kernel.linear(id).y, speed, 0.05);
    }
}

#[test]
fn a_moving_mesh_lifts_and_turns_its_load() {
    let deck = kinematic(fixed("deck", [0.0; 3], sheet(3.0, true)));
    let mut kernel = shaped([deck, cube("load", [1.5, 0.5, 0.0])]);
    for tick in 1..=80 {
        let t = f64::from(tick) / 80.0;
        let transform = json!({"position": [0, 2.0 * t * t, 0], "rotation": turn([0.0, 1.0, 0.0], PI / 2.0 * t * t)});
        assert_eq!(corrections(&kernel.go(json!({"set": [{"id": "deck", "transform": transform}]}))), [""; 0]);
    }
    close(kernel.position("load"), [0.0, 2.5, -1.5], 0.05);
}

#[test]
fn a_mesh_moves_only_if_it_says_so_and_never_on_a_dynamic_body() {
    let cases = [
        kinematic(fixed(1, [0.0; 3], sheet(1.0, false))),
        body(1, [0.0; 3], json!({}), sheet(1.0, true)),
        kinematic(fixed(1, [0.0; 3], field(3, |_, _| 0.0))),
    ];
    for entity in cases {
        assert_eq!(corrections(&room([entity]).go(json!({}))), ["mesh_collider_requires_static_body 1"]);
    }
}

#[test]
fn a_negative_scale_mirrors_each_shape_and_keeps_its_outside_out() {
    let vertices = [0, 0, -2, 0, 0, 2, 4, 2, 2, 4, 2, -2];
    let ramp = json!({"shape": {"type": "mesh", "vertices": vertices, "indices": [0, 1, 2, 0, 2, 3]}});
    let slope = libm::atan(0.5);
    let plank =
        with(part(cuboid([4.0, 1e-4, 4.0]), [2.0, 1.0, 0.0]), json!({"rotation": turn([0.0, 0.0, 1.0], slope)}));
    for shape in [wedge(4.0, 2.0), ramp, field(9, |x, _| x.max(0.0) / 2.0), compound([plank])] {
        let slider = body("ball", [-3.0, 1.8, 0.1], json!({}), ball(0.2));
        let mut kernel = shaped([scaled(fixed("ramp", [0.0; 3], shape.clone()), [-1.0, 1.0, 1.0]), slider]);
        let hit = top(&kernel, -1.0, 0.3).unwrap();
        near(hit.point.y, 0.5, 1e-3);
        close(hit.normal, Vec3::new(1.0, 2.0, 0.0) * (1.0 / 5f64.sqrt()), 1e-3);
        kernel.run(16);
        let at = kernel.position("ball");
        assert!(at.x > -2.5, "{shape}");
        near(at.y + at.x / 2.0, 0.2 / libm::cos(slope), 0.01);
    }
}

#[test]
fn debug_lines_trace_each_shape() {
    let cases = [(table(), -0.85, 0.05), (prism(5, 1.0, 3.0), -1.5, 1.5), (field(3, |x, _| x * x), 0.0, 1.0)];
    for (collider, low, high) in cases {
        let lines = room([fixed(1, [0.0, 10.0, 0.0], collider)]).debug_lines();
        let heights = || lines.iter().skip(1).step_by(3).map(|&y| f64::from(y) - 10.0);
        near(heights().fold(f64::MAX, f64::min), low, 1e-5);
        near(heights().fold(f64::MIN, f64::max), high, 1e-5);
    }
}
