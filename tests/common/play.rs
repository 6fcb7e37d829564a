//! Seeded random play: a crowded little room in which everything that a host may do happens often.

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Value, json};
use twinstep::Kernel;

use super::{floor, with};

/// How many ids the play uses, beside the floor's.
const IDS: u32 = 14;

/// The seeds of a property test. `TWINSTEP_SEEDS` sets their number, for a longer search.
pub fn seeds(usual: u64) -> impl Iterator<Item = u64> {
    0..std::env::var("TWINSTEP_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

pub struct Dice(TestRng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, [seed.to_le_bytes(); 4].as_flattened()))
    }

    pub fn below(&mut self, count: u32) -> u32 {
        self.0.next_u32() % count
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * (self.0.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn vector<const N: usize>(&mut self, reach: f64) -> [f64; N] {
        std::array::from_fn(|_| self.between(-reach, reach))
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize].clone()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|i| items.swap(i, self.below(i as u32 + 1) as usize));
    }

    pub fn place(&mut self) -> [f64; 3] {
        [self.between(-2.5, 2.5), self.between(0.3, 2.5), self.between(-2.5, 2.5)]
    }

    fn id(&mut self) -> Value {
        id(self.below(IDS))
    }

    fn cells(&mut self, count: u32) -> Vec<i32> {
        (0..3 * count).map(|_| self.below(3) as i32 - 1).collect()
    }

    fn layers(&mut self) -> Vec<String> {
        (0..self.below(3)).map(|_| format!("layer{}", self.pick(&[3, 3, 24]).min(self.below(24)))).collect()
    }

    fn collider(&mut self) -> Value {
        let (width, height) = (self.between(0.4, 1.2), self.between(1.2, 2.0));
        let (shape, height) = self.pick(&[("box", height), ("sphere", width), ("disc", 0.5), ("capsule", height)]);
        json!({"shape": shape, "size": [width, height, width]})
    }

    fn joint(&mut self, a: u32) -> Value {
        let kind = self.pick(&["fixed", "revolute", "prismatic", "spherical", "spring", "rope"]);
        let b = (a + 1 + self.below(IDS - 1)) % IDS;
        json!({"type": kind, "bodyB": id(b), "anchorA": self.vector::<3>(1.0), "maxDistance": 2, "stiffness": 20})
    }

    fn entity(&mut self, n: u32) -> Value {
        let parts = match self.below(12) {
            0 => json!({"collider": self.collider()}),
            1 => json!({"collider": self.collider(), "rigidBody": {"bodyType": "kinematic"}}),
            2 => json!({"collider": {"shape": "box", "size": [2, 2, 2], "collision": "trigger"}}),
            3 => json!({"instanceSet": {"layout": "grid", "cellSize": [0.7, 0.7, 0.7], "cells": self.cells(6)}}),
            4 => json!({"collider": {"shape": {"type": "mesh", "vertices": self.vector::<18>(1.5)}}}),
            5 => json!({"instanceSet": {"layout": "free", "instances": [{}, {"position": self.place()}]}}),
            6 => json!({"characterMovement": {"enableKcc": true, "gravity": 20, "ridePlatforms": true}}),
            7 => json!({"collider": self.collider(), "velocity": self.vector::<3>(1.0)}),
            8 => json!({"collider": self.collider(), "rigidBody": {}, "joint": self.joint(n)}),
            _ => json!({"collider": self.collider(), "rigidBody": {"mass": self.between(0.5, 5.0)}}),
        };
        with(parts, json!({"id": id(n), "transform": {"position": self.place(), "rotation": self.vector::<4>(1.0)}}))
    }

    /// A patch that the entity, given as JSON, will take.
    fn patch(&mut self, n: u32, entity: &Value) -> Value {
        let (has_collider, is_mover) = (entity["collider"].is_object(), entity["velocity"].is_object());
        let patch = match self.below(10) {
            0..6 if entity["instanceSet"]["layout"] == "grid" => {
                json!({"instanceSet": {"addCells": self.cells(1), "removeCells": self.cells(6)}})
            }
            0 if has_collider => json!({"collider": {"collision": self.pick(&["solid", "solid", "trigger", "none"])}}),
            1 if has_collider => json!({"collider": {"layers": self.layers(), "friction": self.between(0.0, 1.0)}}),
            2 => json!({"collider": self.collider()}),
            3 if !is_mover => json!({"rigidBody": {"bodyType": self.pick(&["static", "kinematic", "dynamic"])}}),
            4 => json!({self.pick(&["rigidBody", "collider", "joint", "velocity", "characterMovement"]): null}),
            5 => json!({"joint": self.joint(n)}),
            6 => json!({"transform": {"rotation": self.vector::<4>(1.0)}}),
            _ => json!({"transform": {"position": self.place()}}),
        };
        with(patch, json!({"id": id(n)}))
    }

    pub fn command(&mut self) -> Value {
        let command = match self.below(6) {
            0 => json!({"teleport": {"position": self.place()}, "reset": true}),
            1 => json!({"launch": self.vector::<3>(8.0)}),
            2 => json!({"force": self.vector::<3>(40.0), "torque": self.vector::<3>(9.0)}),
            3 => json!({"impulse": self.vector::<3>(3.0), "applyAtPoint": self.place()}),
            _ => json!({"impulse": self.vector::<3>(3.0), "torqueImpulse": self.vector::<3>(1.0)}),
        };
        with(command, json!({"entity": self.id()}))
    }

    pub fn entities(&mut self) -> Vec<Value> {
        (0..IDS).map(|n| self.entity(n)).chain([floor()]).collect()
    }

    /// An input that `kernel` will take.
    pub fn tick(&mut self, kernel: &Kernel) -> Value {
        let (mut set, mut remove, mut intents) = (Vec::new(), Vec::new(), Vec::new());
        for n in 0..IDS {
            let entity = kernel.get(super::read::<twinstep::Id>(id(n)).unwrap());
            if entity.as_ref().is_some_and(|entity| entity.owns_kcc_governance()) {
                for _ in 0..self.below(3) {
                    let ([x, z], lift) = (self.vector(1.0), self.below(8) == 0);
                    intents.push(json!({"entity": id(n), "move": {"x": x, "z": z}, "lift": lift}));
                }
            }
            match (entity, self.below(60)) {
                (None, 0..20) => set.push(self.entity(n)),
                (_, 0) => remove.push(id(n)),
                (_, 1) => {
                    remove.push(id(n));
                    set.push(self.entity(n));
                }
                (Some(entity), 2..10) => set.push(self.patch(n, &json!(entity))),
                _ => {}
            }
        }
        let commands: Vec<_> = (0..self.below(3)).map(|_| self.command()).collect();
        let config = match self.below(40) {
            0 => json!({"solverIterations": 2 + self.below(4)}),
            1 => json!({"maxActiveForces": 100 + self.below(4)}),
            _ => Value::Null,
        };
        json!({"config": config, "remove": remove, "set": set, "commands": commands, "intents": intents})
    }
}

/// Half the ids are numbers, and half are strings.
fn id(n: u32) -> Value {
    if n.is_multiple_of(2) { json!(n) } else { json!(format!("e{n}")) }
}
