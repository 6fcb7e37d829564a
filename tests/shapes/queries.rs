//! What a query says that it hit, in a kernel and in a snapshot.

use serde_json::json;
use twinstep::{CollisionSnapshot, ErrorCode, Filter, Hit, Id, Kernel, Primitive, QueryShape, Ray, Vec3};

use crate::common::*;
use crate::support::*;

/// One of each shape in a row along x, 10 m apart from x = 0.
fn gallery() -> Kernel {
    let tilt = turn([0.6, 0.0, 0.8], 0.4);
    let instances = [0.0, 1.5].map(|z| json!({"position": [0, 0, z]}));
    let grid = json!({"layout": "grid", "cellSize": [1, 1, 1], "cells": [0, 0, 0, -1, 0, -1, -1, 1, -1]});
    room([
        fixed("table", [0.0; 3], table()),
        turned(fixed("hull", [10.0, 0.0, 0.0], prism(7, 1.5, 1.0)), tilt),
        fixed("hill", [20.0, 0.0, 0.0], field(5, |x, z| 0.2 * x * z)),
        fixed("sheet", [30.0, 0.0, 0.0], sheet(1.0, false)),
        with(placed("grid", [40.0, 0.0, 0.0]), json!({"instanceSet": grid})),
        with(
            fixed("set", [50.0, 0.0, 0.0], sheet(0.5, false)),
            json!({"instanceSet": {"layout": "free", "instances": instances}}),
        ),
        fixed("ball", [60.0, 0.0, 0.0], ball(1.2)),
        turned(fixed("disc", [70.0, 0.0, 0.0], json!({"shape": "disc", "size": [2, 1, 2]})), tilt),
        turned(fixed("capsule", [80.0, 0.0, 0.0], json!({"shape": "capsule", "size": [1, 3, 1]})), tilt),
        turned(block("box", [90.0, 0.0, 0.0], [2.0, 1.0, 1.5]), tilt),
    ])
}

fn named(hit: Hit) -> (Option<u32>, Option<u32>, Option<u32>, Option<[i32; 3]>) {
    (hit.part, hit.triangle, hit.instance, hit.cell)
}

#[test]
fn rays_casts_and_closest_points_name_the_part_triangle_instance_and_cell() {
    let kernel = gallery();
    let cases = [
        ([0.5, 0.05, 0.2], (Some(0), None, None, None)),
        ([29.5, 0.0, 0.5], (None, Some(0), None, None)),
        ([30.5, 0.0, -0.5], (None, Some(1), None, None)),
        ([39.5, 2.0, -0.5], (None, None, None, Some([-1, 1, -1]))),
        ([50.3, 0.0, 1.2], (None, Some(1), Some(1), None)),
        ([60.0, 1.2, 0.0], (None, None, None, None)),
    ];
    for ([x, y, z], expected) in cases {
        let pea = QueryShape::new(Primitive::Sphere, [x, 9.0, z]).size([0.1; 3]);
        let cast = kernel.shapecast(&pea, Vec3::new(0.0, -1.0, 0.0), 20.0, &Filter::new()).unwrap();
        let closest = kernel.closest_point([x, y + 0.1, z], 1.0, &Filter::new()).unwrap();
        for hit in [top(&kernel, x, z), cast, closest].map(Option::unwrap) {
            close(hit.point, [x, y, z], 2e-3);
            assert_eq!(named(hit), expected);
        }
    }
}

#[test]
fn raycast_all_gives_each_entity_once_and_the_nearest_first() {
    let shelves = compound([0.0, 1.0].map(|y| part(cuboid([1.0, 0.2, 1.0]), [0.0, y, 0.0])));
    let kernel = room([
        floor(),
        fixed("shelves", [0.0, 3.0, 0.0], shelves),
        cube("a", [0.0, 9.0, 0.0]),
        trigger("t", [0.0, 6.0, 0.0], [1.0; 3]),
    ]);
    let all = |ray: Ray, filter: Filter| {
        let hits = kernel.raycast_all(&ray, &filter).unwrap().into_iter();
        Vec::from_iter(hits.map(|hit| format!("{} {:.1}", hit.entity.name().unwrap(), hit.point.y.abs())))
    };
    assert_eq!(all(down(0.0, 0.0), Filter::new()), ["a 9.5", "shelves 4.1", "floor 0.0"]);
    let filter = Filter::new().include_triggers(true).exclude([Id::from("a")]);
    assert_eq!(all(down(0.0, 0.0).max_distance(49.0), filter), ["t 6.5", "shelves 4.1"]);
}

#[test]
fn the_closest_point_is_on_the_true_surface_and_within_reach() {
    let kernel = gallery();
    let closest = |position: [f64; 3], reach| kernel.closest_point(position, reach, &Filter::new()).unwrap();
    let hit = closest([63.0, 4.0, 0.0], 4.0).unwrap();
    near(hit.distance, 3.8, 1e-5);
    close(hit.normal, [0.6, 0.8, 0.0], 1e-5);
    assert_eq!(closest([63.0, 4.0, 0.0], 3.7), None);
    near(closest([60.2, 0.0, 0.0], 0.0).unwrap().distance, 0.0, 0.0);
    let leg = closest([0.6, -0.6, 0.4], f64::INFINITY).unwrap();
    assert_eq!((leg.part, (leg.distance * 1e3).round()), (Some(4), 250.0));
    refused(kernel.closest_point([0.0; 3], -1.0, &Filter::new()), ErrorCode::InvalidArgument, "maxDistance");
}

#[test]
fn only_layers_skips_what_names_no_layer() {
    let kernel =
        room([block("plain", [0.0, 2.0, 0.0], [1.0; 3]), with(floor(), json!({"collider": {"layers": ["ground"]}}))]);
    let seen = |filter: Filter| kernel.raycast(&down(0.0, 0.0), &filter).unwrap().map(|hit| hit.entity);
    assert_eq!(seen(Filter::new().layers(["ground".to_owned()])), Some(Id::from("plain")));
    assert_eq!(seen(Filter::new().only_layers(["ground".to_owned()])), Some(Id::from("floor")));
    assert_eq!(seen(Filter::new().only_layers(["water".to_owned()])), None);
}

#[test]
fn an_entity_is_read_as_it_will_be_and_as_it_was() {
    let mut kernel = weightless([shot(1, [0.0; 3], [2.0, 0.0, 0.0])]);
    kernel.run(3);
    let third = kernel.get(1);
    kernel.go(json!({"set": [{"id": 1, "rigidBody": {"mass": 9}}, cube(2, [0.0, 9.0, 0.0])]}));
    assert_eq!((kernel.get_at(1, 3.0).unwrap(), kernel.get_at(2, 3.0).unwrap()), (third, None));
    near(kernel.get_at(1, 2.5).unwrap().unwrap().transform.position.x, 0.25, 1e-5);
    refused(kernel.get_at(1, 5.0), ErrorCode::TickNotRetained, "atTick");

    kernel.begin(json!({"remove": [2]}));
    near(kernel.get_pending(1).unwrap().transform.position.x, 0.5, 1e-5);
    near(kernel.position(1).x, 0.4, 1e-5);
    assert_eq!((kernel.get_pending(2), kernel.get(2).is_some()), (None, true));
}

/// The snapshot's queries are the project's own code and the kernel's are Parry's, so each checks the other.
#[test]
fn a_snapshot_from_bytes_answers_as_its_kernel_does() {
    let kernel = gallery();
    let snapshot = CollisionSnapshot::from_bytes(&kernel.collision_snapshot().unwrap().to_bytes()).unwrap();
    let (filter, mut hits) = (Filter::new(), 0);
    for i in 0..600 {
        let wave = |rate: f64| libm::sin(f64::from(i) * rate + 0.3);
        let origin = Vec3::new(f64::from(i % 10) * 10.0 + wave(1.1), 5.0, wave(2.3));
        let way = Vec3::new(0.1 * wave(3.7), -1.0, 0.1 * wave(5.9));
        let primitive = [Primitive::Box, Primitive::Sphere, Primitive::Capsule][i as usize / 10 % 3];
        let shape = |at: Vec3| QueryShape::new(primitive, at).size([0.4, 0.4 + f64::from(i / 10 % 3 / 2), 0.4]);
        let ray = Ray::new(origin, way);
        let pairs = [
            (kernel.raycast(&ray, &filter), snapshot.raycast(&ray, &filter)),
            (
                kernel.shapecast(&shape(origin), way, 9.0, &filter),
                snapshot.shapecast(&shape(origin), way, 9.0, &filter),
            ),
        ];
        for (index, (expected, actual)) in pairs.into_iter().enumerate() {
            let (expected, actual) = (expected.unwrap(), actual.unwrap());
            // A graze may go either way.
            if [&expected, &actual].into_iter().flatten().any(|hit| hit.normal.dot(way) > -0.1) {
                continue;
            }
            assert_eq!(expected.is_some(), actual.is_some(), "{i}: {expected:?} {actual:?}");
            let Some((expected, actual)) = expected.zip(actual) else { continue };
            assert!((expected.distance - actual.distance).abs() < 3e-3, "{i}: {expected:?} {actual:?}");
            hits += 1;
            if index == 0 {
                close(actual.normal, expected.normal, 5e-3);
                assert_eq!(named(actual), named(expected));
                continue;
            }
            for (further, count) in [(-0.02, 0), (0.02, 1)] {
                let there = shape(origin + way * ((expected.distance + further) / way.length()));
                assert_eq!(snapshot.overlap(&there, &filter).unwrap().len(), count, "{i}");
            }
        }
    }
    assert!(hits > 600, "{hits}");
}
