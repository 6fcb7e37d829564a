//! Debug lines.

use serde_json::json;

use crate::common::play::Dice;
use crate::common::*;
use crate::oracle::{V, pieces};

#[test]
fn lines_lie_on_their_collider_and_span_it() {
    let mut dice = Dice::new(0);
    for entity in [dice.entities(), dice.entities(), dice.entities()].concat() {
        let kernel = room([entity]);
        let pieces = pieces(&json!(kernel.scene().entities[0])).unwrap();
        let points: Vec<_> =
            kernel.debug_lines().as_chunks().0.iter().map(|p: &[f32; 3]| V::from(p.map(f64::from))).collect();
        assert!(points.len() >= 12 && points.len().is_multiple_of(2));
        assert!(points.iter().all(|&point| pieces.iter().any(|piece| piece.distance(point) < 1e-4)));
        // Grown by a little about their middle, they leave it.
        let middle = points.iter().sum::<V>() / points.len() as f64;
        let leaves = |point: &&V| pieces.iter().all(|piece| piece.distance(middle.lerp(point, 1.02)) > 0.0);
        assert!(points.iter().filter(leaves).count() * 2 > points.len());
    }
}

#[test]
fn they_show_the_pending_tick_a_joint_and_no_inner_edges() {
    let segments = |lines: Vec<f32>| lines.len() / 6;
    let bar = json!({"id": 1, "instanceSet": {"layout": "grid", "cellSize": [1, 1, 1], "cells": [0, 0, 0, 1, 0, 0]}});
    let mut kernel = room([bar, with(block(2, [0.0, 9.0, 0.0], [1.0; 3]), json!({"collider": {"collision": "none"}}))]);
    assert_eq!(segments(kernel.debug_lines()), 16);
    let rope = json!({"type": "rope", "bodyA": 1, "bodyB": 2, "anchorB": [1, 0, 0], "maxDistance": 20});
    kernel.begin(json!({"set": [{"id": 3, "joint": rope}]}));
    assert_eq!(kernel.debug_lines()[16 * 6..], [0.0, 0.0, 0.0, 1.0, 9.0, 0.0]);
    kernel.abort();
    assert_eq!(segments(kernel.debug_lines()), 16);
}
