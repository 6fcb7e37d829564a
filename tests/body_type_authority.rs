//! Body-type authority: a change of `bodyType` changes the fingerprint, and hands the body to its new owner.

#![cfg(feature = "rapier")]

mod common;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use common::tamper::Tamper;
use common::*;
use serde_json::{Value, json};
use twinstep::{BodyType, Kernel, Scene};

const TYPES: [&str; 3] = ["static", "kinematic", "dynamic"];

fn typed(body_type: &str) -> Value {
    json!({"id": "body", "rigidBody": {"bodyType": body_type}})
}

fn fingerprint(kernel: &Kernel) -> String {
    kernel.get("body").unwrap().body_fingerprint().unwrap()
}

/// Who moves the body, by what happens: whether it falls, and whether a move sweeps a ball out of its way.
fn observed_type(kernel: &mut Kernel) -> &'static str {
    let from = kernel.position("body");
    kernel.run(2);
    if kernel.position("body").y < from.y {
        return "dynamic";
    }
    let ball = with(shot("ball", [from.x + 0.7, from.y, 0.0], [0.0; 3]), json!({"rigidBody": {"gravityScale": 0}}));
    kernel.go(json!({"set": [ball]}));
    kernel.go(json!({"set": [placed("body", [from.x + 1.5, from.y, 0.0])]}));
    if kernel.linear("ball").x > 1.0 { "kinematic" } else { "static" }
}

fn prove(start: impl Fn(Scene) -> Kernel) -> Verdict {
    for (from, to) in TYPES.into_iter().flat_map(|from| TYPES.map(|to| (from, to))) {
        let body = with(cube("body", [0.0, 50.0, 0.0]), json!({"rigidBody": {"ccdEnabled": true}}));
        let mut kernel = start(scene(json!({}), [with(body, typed(from))]));
        kernel.run(2);
        let before = fingerprint(&kernel);
        kernel.go(json!({"set": [typed(to)]}));
        require((fingerprint(&kernel) != before) == (from != to), "the fingerprint does not follow the type")?;
        require(observed_type(&mut kernel) == to, "the body does not obey its new type")?;
    }
    Ok(())
}

#[test]
fn every_change_of_type_hands_the_body_over() {
    assert_eq!(prove(|scene| Kernel::new(scene).unwrap()), Ok(()));
}

#[test]
fn the_proof_catches_a_backend_that_ignores_a_type() {
    for ignored in [BodyType::Dynamic, BodyType::Kinematic] {
        let faulty = Tamper::adding(move |body| {
            if body.body_type == ignored {
                body.body_type = BodyType::Static;
            }
        });
        assert_eq!(prove(|scene| faulty.clone().run(scene)), Err("the body does not obey its new type"));
    }
}

#[test]
fn the_fingerprint_changes_exactly_when_the_body_is_recreated() {
    let added = Arc::new(AtomicUsize::new(0));
    let counter = added.clone();
    let counting = Tamper::adding(move |_| _ = counter.fetch_add(1, Relaxed));
    let mut kernel = counting.run(scene(json!({}), [cube("body", [0.0; 3])]));
    kernel.run(1);
    let grid = json!({"layout": "grid", "cellSize": [1, 1, 1], "cells": [0, 0, 0]});
    let patches = [
        (false, json!({"transform": {"position": [1, 2, 3], "rotation": [0, 1, 0, 1]}})),
        (false, json!({"rigidBody": {"mass": 3, "gravityScale": 0, "linearDamping": 1, "lockRotations": true}})),
        (false, json!({"rigidBody": {"ccdEnabled": false, "linearVelocity": [1, 0, 0]}})),
        (false, json!({"collider": {"friction": 1, "restitution": 1, "layers": ["a"], "characterShape": "exact"}})),
        (false, json!({"collider": {"shape": {"type": "box", "halfExtents": [0.5, 0.5, 0.5]}}})),
        (true, json!({"transform": {"scale": [2, 2, 2]}})),
        (true, json!({"collider": {"shape": "sphere"}})),
        (true, json!({"collider": {"collision": "trigger"}})),
        (true, json!({"collider": {"collision": "solid"}})),
        (true, json!({"rigidBody": {"bodyType": "static"}})),
        (false, json!({"rigidBody": null})),
        (true, json!({"velocity": [1, 0, 0]})),
        (true, json!({"characterMovement": {"enableKcc": true}})),
        (false, json!({"characterMovement": {"maxSpeed": 9}})),
        (true, json!({"characterMovement": null, "velocity": null, "instanceSet": grid})),
        (false, json!({"instanceSet": {"addCells": [1, 0, 0]}})),
        (true, json!({"instanceSet": {"cellSize": [2, 2, 2]}})),
        (true, json!({"instanceSet": {"layout": "free", "instances": [{}]}})),
        (false, json!({"instanceSet": {"instances": [{}, {"position": [3, 0, 0]}]}})),
        (true, json!({"collider": {"shape": "box"}})),
    ];
    for (recreates, patch) in patches {
        let before = (fingerprint(&kernel), added.load(Relaxed));
        kernel.go(json!({"set": [with(patch.clone(), json!({"id": "body"}))]}));
        assert_eq!([fingerprint(&kernel) != before.0, added.load(Relaxed) != before.1], [recreates; 2], "{patch}");
    }
}

#[test]
fn a_held_crate_keeps_its_pose_its_joint_and_the_speed_of_the_hand() {
    let weld = json!({"joint": {"type": "fixed", "bodyB": "body", "anchorB": [0, 2, 0]}});
    let mut kernel = weightless([cube("body", [0.1, 5.0, 0.0]), with(cube("lamp", [0.1, 7.0, 0.0]), weld)]);
    kernel.go(json!({"set": [typed("kinematic")]}));
    assert_eq!(kernel.position("body").to_array(), [0.1, 5.0, 0.0]);
    for step in 1..=10 {
        kernel.go(json!({"set": [placed("body", [0.1 + 0.5 * f64::from(step), 5.0, 0.0])]}));
    }
    close(kernel.position("lamp"), [5.1, 7.0, 0.0], 0.02);
    kernel.go(json!({"set": [typed("dynamic")]}));
    kernel.run(9);
    close(kernel.linear("body"), [10.0, 0.0, 0.0], 0.05);
    close(kernel.position("lamp") - kernel.position("body"), [0.0, 2.0, 0.0], 0.02);
}
