//! Raycasts, shapecasts and overlaps, now.

use serde_json::{Value, json};
use twinstep::{ErrorCode, Filter, Hit, Id, Kernel, Mesh, Primitive, QueryShape, Ray, Vec3};

use crate::common::play::{Dice, seeds};
use crate::common::*;
use crate::oracle::{self, Piece, V};

/// How far a query's surfaces may be from the oracle's, in metres.
const MARGIN: f64 = 1e-3;
/// How deep a shape may start in a surface and still be free to leave it, in metres.
const RESTING_DEPTH: f64 = 6e-3;

/// A random cast: of a ray if it has no shape.
#[derive(Debug)]
pub struct Probe {
    shape: Option<QueryShape>,
    ray: Ray,
}

impl Probe {
    pub fn new(dice: &mut Dice, with_shape: bool) -> Self {
        let origin = Vec3::from(dice.vector(3.5)) + Vec3::new(0.0, 3.0, 0.0);
        let ray = Ray::new(origin, Vec3::from(dice.place()) - origin).max_distance(dice.between(2.0, 12.0));
        let (width, height) = (dice.between(0.1, 1.0), dice.between(1.0, 2.0));
        let (shape, height) =
            dice.pick(&[(Primitive::Box, height), (Primitive::Sphere, width), (Primitive::Capsule, height)]);
        let shape = QueryShape::new(shape, origin).size([width, height, width]).rotation(dice.vector::<4>(1.0));
        Self { shape: with_shape.then_some(shape), ray }
    }

    pub fn cast(&self, kernel: &Kernel, filter: &Filter) -> Option<Hit> {
        match &self.shape {
            None => kernel.raycast(&self.ray, filter).unwrap(),
            Some(shape) => kernel.shapecast(shape, self.ray.direction, self.ray.max_distance, filter).unwrap(),
        }
    }

    pub fn overlap(&self, kernel: &Kernel, filter: &Filter) -> Option<Vec<Id>> {
        self.shape.as_ref().map(|shape| kernel.overlap(shape, filter).unwrap())
    }

    fn piece(&self) -> Piece {
        let Some(shape) = &self.shape else { return Piece::Rod(v(self.ray.origin), v(self.ray.origin), 0.0) };
        let at = oracle::frame(&json!({"position": shape.position, "rotation": shape.rotation}));
        oracle::primitive(json!(shape.shape).as_str().unwrap(), v(shape.size), at)
    }
}

fn v(vector: Vec3) -> V {
    vector.to_array().into()
}

/// Checks random queries against the oracle on the newest scene, and counts those that hit from outside.
#[track_caller]
fn agree(kernel: &Kernel, dice: &mut Dice, count: u32, seed: u64) -> u32 {
    let (mut filter, mut targets) = (Filter::new().include_triggers(dice.below(2) == 0), Vec::new());
    for entity in kernel.pending_scene().entities {
        let value = json!(entity);
        match oracle::pieces(&value) {
            None => filter.exclude.push(entity.id),
            Some(_) if value["collider"]["collision"] == "trigger" && !filter.include_triggers => {}
            Some(pieces) => targets.push((entity.id, pieces)),
        }
    }
    let mut hits = 0;
    for round in 0..count {
        let probe = Probe::new(dice, round % 2 == 0);
        let (piece, direction) = (probe.piece(), v(probe.ray.direction).normalize());
        let first = |pieces: &[Piece], reach: f64, margin: f64| {
            pieces.iter().map(|target| target.cast(&piece, direction, reach, margin)).fold(f64::INFINITY, f64::min)
        };
        let (hit, reach) = (probe.cast(kernel, &filter), probe.ray.max_distance);
        let blame = |id: &Id| format!("seed {seed}: {probe:?} gave {hit:?}, with {}", json!(kernel.get(id)));
        let found = probe.overlap(kernel, &filter);
        for (id, pieces) in &targets {
            let may_rest = found.as_ref().is_some_and(|found| found.contains(id));
            let latest = first(pieces, reach, -MARGIN - if may_rest { RESTING_DEPTH } else { 0.0 });
            assert!(
                hit.as_ref().map_or(reach, |hit| hit.distance) <= latest + MARGIN,
                "missed at {latest}: {}",
                blame(id)
            );
            if let Some(listed) = found.as_ref().map(|found| found.contains(id)) {
                assert_eq!(first(pieces, 0.0, if listed { MARGIN } else { -MARGIN }) == 0.0, listed, "{}", blame(id));
            }
        }
        let known = |id: &Id| targets.iter().find(|target| target.0 == *id);
        assert!(
            found.is_none_or(|found| found.is_sorted_by(|a, b| a < b) && found.iter().all(|id| known(id).is_some()))
        );
        let Some(Hit { entity, distance, point, normal, .. }) = &hit else { continue };
        let pieces = &known(entity).unwrap_or_else(|| panic!("{}", blame(entity))).1;
        assert!(*distance >= first(pieces, reach, MARGIN) - MARGIN && *distance <= reach, "early: {}", blame(entity));
        if *distance > 0.0 {
            let (point, normal) = (v(*point), v(*normal));
            let is_on =
                |piece: &Piece| piece.distance(point) < 5.0 * MARGIN && piece.distance(point + normal * 0.2) > 0.19;
            assert!(pieces.iter().any(is_on) && normal.dot(&direction) < MARGIN, "surface: {}", blame(entity));
            near(normal.norm(), 1.0, 1e-9);
            hits += 1;
        }
    }
    hits
}

#[test]
fn queries_match_brute_force_on_every_kind_of_collider() {
    // Then a capsule at a disc's rim twice, a first step into the floor, a capsule just above it, and a ray's near miss.
    for seed in seeds(12).chain([18, 28, 129, 334, 600]) {
        let mut dice = Dice::new(seed);
        let scaled = |entity| with(entity, json!({"transform": {"scale": vec![0.6 + 0.1 * (seed % 8) as f64; 3]}}));
        let kernel = room(dice.entities().into_iter().map(scaled).collect::<Vec<_>>());
        assert!(agree(&kernel, &mut dice, 60, seed) > 20);
    }
}

#[test]
fn queries_are_fresh_while_pending_after_an_abort_and_after_a_refusal() {
    for seed in seeds(6) {
        let mut dice = Dice::new(seed);
        let mut kernel = room(dice.entities());
        for _ in 0..20 {
            kernel.begin(dice.tick(&kernel));
            agree(&kernel, &mut dice, 2, seed);
            if dice.below(3) == 0 {
                kernel.abort()
            } else {
                kernel.commit().unwrap()
            }
            kernel.attempt(with(dice.tick(&kernel), json!({"config": {"maxColliders": 0}}))).unwrap_err();
            agree(&kernel, &mut dice, 2, seed);
        }
    }
}

#[test]
fn asking_never_disturbs_the_simulation() {
    for seed in seeds(10) {
        let mut dice = Dice::new(seed);
        let entities = dice.entities();
        let [mut asked, mut calm] = [(); 2].map(|()| room_with(json!({"historyQueries": "all"}), &entities));
        for _ in 0..40 {
            let tick = dice.tick(&asked);
            assert_eq!(asked.begin(tick.clone()), calm.go(tick), "seed {seed}");
            for filter in [Filter::new().include_triggers(true), Filter::new().at_tick(asked.tick() as f64)] {
                let probe = Probe::new(&mut dice, true);
                _ = (probe.cast(&asked, &filter), probe.overlap(&asked, &filter));
            }
            _ = (asked.state_hash(), asked.collision_snapshot(), asked.debug_lines(), asked.pending_changes());
            asked.commit().unwrap();
        }
        // Nor does the way in which the trees grew change an answer.
        for probe in (0..40).map(|i| Probe::new(&mut dice, i % 2 == 0)) {
            assert_eq!(probe.cast(&asked, &Filter::new()), probe.cast(&calm, &Filter::new()), "seed {seed}");
        }
        assert_eq!(asked.state_hash(), calm.state_hash(), "seed {seed}");
    }
}

fn along_x(kernel: &Kernel, filter: Value) -> Option<Id> {
    kernel.raycast(&Ray::new([0.0; 3], [3.0, 0.0, 0.0]), &read(filter).unwrap()).unwrap().map(|hit| hit.entity)
}

#[test]
fn filters_choose_by_layer_id_and_kind() {
    let on = |id: u32, collider: Value| {
        with(block(id, [f64::from(id) * 2.0, 0.0, 0.0], [1.0; 3]), json!({"collider": collider}))
    };
    let kernel = room([
        on(1, json!({"collision": "none"})),
        on(2, json!({"collision": "trigger", "layers": ["a"]})),
        on(3, json!({"layers": ["a"], "collidesWith": ["b"]})),
        on(4, json!({"layers": ["b", "c"]})),
        on(5, json!({})),
    ]);
    let cases = [
        (json!({}), Some(3)),
        (json!({"includeTriggers": true}), Some(2)),
        (json!({"includeTriggers": true, "layers": ["b"]}), Some(4)),
        (json!({"layers": ["unheard of"]}), Some(5)),
        (json!({"exclude": [3, "4"]}), Some(4)),
        (json!({"exclude": [5, 4, 3]}), None),
    ];
    for (filter, expected) in cases {
        assert_eq!(along_x(&kernel, filter.clone()), expected.map(Id::from), "{filter}");
    }
}

#[test]
fn a_tie_goes_to_the_lowest_id_and_the_reach_includes_its_end() {
    let kernel = room([9, 4, 7, 12].map(|id| block(id, [3.0, 0.0, 0.0], [1.0; 3])));
    assert_eq!(along_x(&kernel, json!({})), Some(4.into()));
    let reaches = |reach| kernel.raycast(&Ray::new([0.0; 3], [1e-200, 0.0, 0.0]).max_distance(reach), &Filter::new());
    assert_eq!([2.499, 2.5].map(|reach| reaches(reach).unwrap().map(|hit| hit.distance)), [None, Some(2.5)]);
}

#[test]
fn queries_are_as_exact_far_out_and_from_far_away() {
    let kernel = room([with(placed(1, [999_000.013, 0.0, 0.0]), json!({"collider": {"shape": "sphere"}}))]);
    for (from, y) in [(998_990.0, 0.3), (-999_000.0, 0.3), (0.0, 0.0)] {
        let hit = kernel.raycast(&Ray::new([from, y, 0.0], [1.0, 0.0, 0.0]), &Filter::new()).unwrap().unwrap();
        near(hit.point.x, 999_000.013 - (0.25_f64 - y * y).sqrt(), 1e-5);
        let ball = QueryShape::new(Primitive::Sphere, [from, 2.0 * y, 0.0]);
        let hit = kernel.shapecast(&ball, Vec3::new(1.0, 0.0, 0.0), f64::INFINITY, &Filter::new()).unwrap().unwrap();
        near(from + hit.distance, 999_000.013 - (1.0_f64 - 4.0 * y * y).sqrt(), 1e-3);
    }
}

#[test]
fn a_ray_straight_down_a_seam_or_an_axis_still_hits() {
    let vertices = [-2, 0, -2, 2, 0, -2, 2, 0, 2, -2, 0, 2, 0, 0, 0];
    let mesh = json!({"type": "mesh", "vertices": vertices, "indices": [0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4]});
    let cells = (0..16).flat_map(|i| [i % 4 - 2, -1, i / 4 - 2]).collect::<Vec<_>>();
    let sunk = |shape| with(placed(1, [0.0, -2.0, 0.0]), json!({"collider": {"shape": shape, "size": [4, 4, 4]}}));
    let grounds = [
        json!({"id": 1, "collider": {"shape": mesh}}),
        json!({"id": 1, "instanceSet": {"layout": "grid", "cellSize": [1, 1, 1], "cells": cells}}),
        sunk("box"),
        sunk("disc"),
    ];
    for ground in grounds {
        let kernel = room([&ground]);
        for [x, z] in (0..25).map(|i| [i % 5, i / 5].map(|n| f64::from(n - 2) / 2.0)) {
            let (from, down) = ([x, 5.0, z], Vec3::new(0.0, -1.0, 0.0));
            let shapes = [Primitive::Box, Primitive::Sphere].map(|shape| QueryShape::new(shape, from));
            let casts = shapes.map(|shape| (kernel.shapecast(&shape, down, 9.0, &Filter::new()), 4.5));
            for (hit, distance) in
                [(kernel.raycast(&Ray::new(from, down), &Filter::new()), 5.0)].into_iter().chain(casts)
            {
                let hit = hit.unwrap().unwrap_or_else(|| panic!("a miss at {x}, {z} from {distance} on {ground}"));
                assert!((hit.distance - distance).abs() < 1e-3 && hit.normal.y > 0.999, "{hit:?} on {ground}");
            }
        }
    }
}

#[test]
fn query_shapes_are_boxes_spheres_and_capsules_only() {
    let (kernel, all) = (room([floor()]), Filter::new());
    let mesh = Mesh::new(vec![0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0], None);
    for shape in [QueryShape::new(Primitive::Disc, [0.0; 3]), QueryShape::new(mesh, [0.0; 3])] {
        refused(kernel.overlap(&shape, &all), ErrorCode::Unsupported, "shape");
        refused(kernel.shapecast(&shape, Vec3::ONE, 1.0, &all), ErrorCode::Unsupported, "shape");
    }
}

#[test]
fn bad_queries_are_refused_by_field() {
    let (kernel, all, ray) = (room([floor()]), Filter::new(), Ray::new([0.0; 3], [1.0; 3]));
    let rays = [
        (Ray::new([f64::NAN, 0.0, 0.0], [1.0; 3]), "origin.x"),
        (Ray::new([0.0; 3], [0.0; 3]), "direction"),
        (Ray::new([0.0; 3], [0.0, f64::INFINITY, 0.0]), "direction.y"),
        (ray.max_distance(-1.0), "maxDistance"),
        (ray.max_distance(f64::NAN), "maxDistance"),
    ];
    for (ray, path) in rays {
        refused(kernel.raycast(&ray, &all), ErrorCode::InvalidArgument, path);
    }
    refused(kernel.raycast(&ray, &Filter::new().at_tick(f64::NAN)), ErrorCode::InvalidArgument, "atTick");
    let ball = || QueryShape::new(Primitive::Sphere, [0.0; 3]);
    for (shape, path) in [(ball().size([0.0; 3]), "size.x"), (ball().rotation([0.0; 4]), "rotation")] {
        refused(kernel.overlap(&shape, &all), ErrorCode::InvalidArgument, path);
    }
}

#[test]
fn a_shape_stops_within_a_fifth_of_a_millimetre_of_a_large_floor() {
    let floors = [
        json!({"shape": "box", "size": [400, 2, 400]}),
        json!({"shape": "disc", "size": [400, 2, 400]}),
        json!({"shape": {"type": "mesh", "vertices": [-300, 1, -200, 0, 1, 400, 300, 1, -200]}}),
    ];
    let shapes = [(Primitive::Box, 2.0), (Primitive::Sphere, 1.0), (Primitive::Capsule, 2.0)];
    for (floor, (shape, height)) in floors.iter().flat_map(|floor| shapes.map(|shape| (floor, shape))) {
        let (kernel, mut dice) = (room([json!({"id": 1, "collider": floor})]), Dice::new(3));
        for _ in 0..100 {
            let ([x, z], [dx, dz]) = (dice.vector(60.0), dice.vector(2.0));
            let from = QueryShape::new(shape, [x, 4.0 + height / 2.0, z]).size([1.0, height, 1.0]);
            let hit = kernel.shapecast(&from, [dx, -1.0, dz].into(), 50.0, &Filter::new()).unwrap().unwrap();
            near(hit.distance / libm::sqrt(dx * dx + 1.0 + dz * dz), 3.0, 2e-4);
            close(hit.normal, [0.0, 1.0, 0.0], 0.02);
        }
    }
}
