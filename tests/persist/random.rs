//! Seeded scripts in which things are created, joined, kicked, changed and removed.

use serde_json::{Value, json};

use crate::support::{Attempt, Script, typed};

const BODIES: u64 = 14;
const PROPS: u64 = 8;

/// SplitMix64.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        (z ^ (z >> 31)) % bound
    }

    fn within(&mut self, reach: f64) -> f64 {
        (self.below(2001) as f64 / 1000.0 - 1.0) * reach
    }

    fn vector(&mut self, reach: f64) -> [f64; 3] {
        [(); 3].map(|()| self.within(reach))
    }

    fn place(&mut self) -> [f64; 3] {
        [self.within(2.0), 2.0 + self.within(1.4), self.within(2.0)]
    }

    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.below(choices.len() as u64) as usize]
    }

    fn body(&mut self, id: u64) -> Value {
        let speed = if self.below(8) == 0 { 90.0 } else { 2.0 };
        json!({
            "id": id,
            "transform": {"position": self.place(), "rotation": [self.within(1.0), self.within(1.0), 0.0, 1.0]},
            "rigidBody": {"mass": 2.0 + self.within(1.5), "linearVelocity": self.vector(speed), "ccdEnabled": self.below(6) > 0},
            "collider": {
                "shape": self.pick(&["box", "box", "sphere", "disc", "capsule"]), "size": [0.8, 1.1, 0.8],
                "restitution": self.within(0.6), "layers": [self.pick(&["a", "a", "b"])], "collidesWith": [],
            },
        })
    }

    fn hull(&mut self) -> Value {
        let corners = [[0.4, 0.4, 0.4], [0.4, -0.4, -0.4], [-0.4, 0.4, -0.4], [-0.4, -0.4, 0.4]];
        let points = corners.into_iter().chain((0..self.below(9)).map(|_| self.vector(0.5)));
        json!({"type": "convex", "vertices": Vec::from_iter(points.flatten())})
    }

    fn terrain(&mut self) -> Value {
        json!({"type": "heightfield", "rows": 9, "columns": 8, "spacing": 1.1, "holes": [self.below(8), self.below(7)],
            "heights": Vec::from_iter((0..72).map(|_| self.within(0.25)))})
    }

    fn mirror(&mut self) -> [f64; 3] {
        [(); 3].map(|()| if self.below(3) == 0 { -1.0 } else { 1.0 })
    }

    /// A collider or a part, which has each field of a material half of the time.
    fn with_material(&mut self, mut solid: Value) -> Value {
        let rules = ["average", "min", "multiply", "max"];
        let material = json!({"friction": 0.5 + self.within(0.5), "restitution": self.within(0.7),
            "frictionCombine": self.pick(&rules), "restitutionCombine": self.pick(&rules),
            "surfaceVelocity": self.vector(1.0), "traction": 1.0 + self.within(0.9), "impactSpeed": 0.5 + self.within(0.5)});
        for (name, value) in material.as_object().unwrap() {
            if self.below(2) == 0 {
                solid[name] = value.clone();
            }
        }
        solid
    }

    fn part(&mut self) -> Value {
        let shape =
            if self.below(3) == 0 { self.hull() } else { json!(self.pick(&["box", "sphere", "disc", "capsule"])) };
        let part = json!({"shape": shape, "size": [0.5, 0.7, 0.5], "position": self.vector(0.5),
            "rotation": [self.within(1.0), 0.0, self.within(1.0), 1.0],
            "collision": self.pick(&["solid", "solid", "solid", "trigger"]),
            "layers": [self.pick(&["a", "a", "b"])], "collidesWith": [self.pick(&["a", "a", "a", "b"])]});
        self.with_material(part)
    }

    fn compound(&mut self) -> Value {
        json!({"type": "compound", "parts": Vec::from_iter((0..=self.below(4)).map(|_| self.part()))})
    }

    fn mass(&mut self) -> Value {
        match self.below(4) {
            0 => {
                json!({"inertia": self.vector(0.2).map(|c| c + 0.3), "inertiaRotation": [self.within(1.0), 0.0, 0.0, 1.0]})
            }
            1 => json!({"centerOfMass": self.vector(0.3)}),
            _ => json!({"inertia": self.pick(&["mass", "shape"]), "centerOfMass": null}),
        }
    }

    /// A body that is a hull or a compound, and may be mirrored.
    fn prop(&mut self, id: u64) -> Value {
        let (mut prop, shape) = (self.body(id), if self.below(3) == 0 { self.hull() } else { self.compound() });
        prop["collider"] = self.with_material(json!({"shape": shape}));
        prop["transform"]["scale"] = json!(self.mirror());
        if self.below(2) == 0 {
            prop["rigidBody"].as_object_mut().unwrap().append(self.mass().as_object_mut().unwrap());
        }
        prop
    }

    fn breakable_joint(&mut self, a: u64, b: u64) -> Value {
        let limits = json!({"min": -0.4, "max": 0.5 + self.within(0.4)});
        let mut joint = match self.below(3) {
            0 => json!({"type": "cone", "axis": [0, 1, 0], "swingAngle": 1.0 + self.within(0.9), "twist": limits}),
            1 => json!({"type": "generic", "frame": [self.within(1.0), 0.0, 0.0, 1.0], "axes": {
                self.pick(&["x", "y", "z"]): {"limits": limits}, "turnX": "free",
                self.pick(&["turnY", "turnZ"]): {"motor": {"targetVelocity": self.within(3.0), "damping": 9}}}}),
            _ => json!({"type": self.pick(&["fixed", "revolute", "spherical"])}),
        };
        (joint["bodyA"], joint["bodyB"], joint["anchorA"]) = (json!(a), json!(b), json!(self.vector(1.0)));
        joint[self.pick(&["breakForce", "breakTorque"])] = json!(20 << self.below(10));
        joint
    }

    fn input_of_props(&mut self, tick: u64) -> Value {
        let (id, other) = (self.below(PROPS), 1 + self.below(PROPS - 1));
        let joint_id = format!("joint {}", self.below(4));
        let patch = |name: &str, value: Value| json!({"set": [{"id": id, "create": false, name: value}]});
        let mut input = match self.below(16) {
            0 => json!({"remove": [id]}),
            1..=3 => json!({"remove": [id], "set": [self.prop(id)]}),
            4..=6 => {
                let joint = self.breakable_joint(id, (id + other) % PROPS);
                json!({"remove": [joint_id], "set": [{"id": joint_id, "joint": joint}]})
            }
            7 => patch("rigidBody", self.mass()),
            8 => patch("collider", json!({"shape": self.compound()})),
            9 => patch("transform", json!({"scale": self.mirror()})),
            10 => json!({"set": [{"id": "ground", "collider": self.with_material(json!({}))}]}),
            11 => json!({"set": [{"id": "ground", "collider": {"shape": self.terrain()}}]}),
            12 => {
                json!({"set": [{"id": "grid", "transform": {"scale": self.mirror()}, "instanceSet": {"addCells": self.cell()}}]})
            }
            13 if tick.is_multiple_of(3) => json!({"config": {"inertia": self.pick(&["mass", "shape"])}}),
            _ => json!({"commands": [{"entity": id, "impulse": self.vector(9.0), "applyAtPoint": self.place()}]}),
        };
        let phase = (tick % 40).abs_diff(20) as f64 / 20.0;
        let tray = json!({"id": "tray", "transform": {"position": [0, 0.4 + phase, 1], "rotation": [0, phase, 0, 1]}});
        input["set"] = input["set"].as_array().into_iter().flatten().cloned().chain([tray]).collect();
        input["intents"] = json!([{"entity": "hero", "move": {"x": self.within(1.0), "z": self.within(1.0)}}]);
        input
    }

    fn cell(&mut self) -> [i64; 3] {
        [self.below(6) as i64 - 3, self.below(2) as i64, self.below(6) as i64 - 3]
    }

    fn input(&mut self, tick: u64) -> Value {
        let (id, other) = (self.below(BODIES), 1 + self.below(BODIES - 1));
        let joint_id = format!("joint {}", self.below(4));
        let mut input = match self.below(14) {
            0 | 1 => json!({"remove": [id]}),
            2..=4 => json!({"remove": [id], "set": [self.body(id)]}),
            5 => {
                let kind = self.pick(&["fixed", "revolute", "prismatic", "spherical", "spring", "rope"]);
                let joint = json!({"type": kind, "bodyA": id, "bodyB": (id + other) % BODIES, "anchorA": self.vector(1.0),
                    "maxDistance": 2, "stiffness": 40});
                json!({"remove": [joint_id], "set": [{"id": joint_id, "joint": joint}]})
            }
            6 => json!({"remove": [joint_id]}),
            7 | 8 => {
                json!({"set": [{"id": "grid", "instanceSet": {"addCells": self.cell(), "removeCells": self.cell()}}]})
            }
            9 => {
                let body = json!({"bodyType": self.pick(&["dynamic", "dynamic", "kinematic", "static"])});
                json!({"set": [{"id": id, "create": false, "rigidBody": body}]})
            }
            10 => json!({"commands": [{"entity": id, "teleport": {"position": self.place()}}]}),
            11 => json!({"set": [{"id": "paddle", "transform": {"position": [self.within(0.5), 0.5, 3.0]}}]}),
            12 if tick.is_multiple_of(5) => json!({"config": {"solverIterations": 3 + self.below(3)}}),
            _ => json!({"commands": [{"entity": id, "impulse": self.vector(9.0), "torque": self.vector(9.0)}]}),
        };
        let towards = json!({"x": self.within(1.0), "z": self.within(1.0)});
        input["intents"] =
            json!([{"entity": "hero", "move": towards, "lift": self.below(9) == 0, "sequence": tick + 1}]);
        input
    }
}

pub fn script(seed: u64, ticks: u64) -> Script {
    let mut dice = Dice(seed);
    let cells = Vec::from_iter((0..20).flat_map(|_| dice.cell()));
    let mut entities = vec![
        json!({"id": "floor", "collider": {"shape": {"type": "mesh",
            "vertices": [-30, 0, -30, -30, 0, 30, 30, 0, 30, 30, 0, -30], "indices": [0, 1, 2, 0, 2, 3]}}}),
        json!({"id": "grid", "instanceSet": {"layout": "grid", "cellSize": [0.7, 0.3, 0.7], "cells": cells}}),
        json!({"id": "zone", "transform": {"position": [1, 1, 1]},
            "collider": {"shape": "box", "size": [3, 1, 3], "collision": "trigger"}}),
        json!({"id": "paddle", "transform": {"position": [0, 0.5, 3]}, "rigidBody": {"bodyType": "kinematic"},
            "collider": {"shape": "box", "size": [3, 1, 1]}}),
        json!({"id": "hero", "transform": {"position": [0, 2, 2.8]},
            "characterMovement": {"enableKcc": true, "gravity": 20, "stepHeight": 0.35, "ridePlatforms": true}}),
    ];
    entities.extend((0..BODIES - 4).map(|id| dice.body(id)));
    let scene = typed(json!({"config": {"exactAbort": seed % 2 == 1}, "entities": entities}));
    let attempts = (0..ticks).map(|tick| Attempt { input: typed(dice.input(tick)), abort: dice.below(20) == 0 });
    Script { scene, attempts: attempts.collect() }
}

/// A script in which a grid and a free set are edited in every tick, while they change between being solids, triggers
/// and nothing, and move, with bodies falling on them.
pub fn script_of_edits(seed: u64, ticks: u64) -> Script {
    let mut dice = Dice(seed);
    let instance =
        |dice: &mut Dice| json!({"position": [dice.within(2.0), 0.2, dice.within(2.0)], "scale": [1.5, 0.4, 1.5]});
    let mut instances = Vec::from_iter((0..4).map(|_| instance(&mut dice)));
    // The grid starts far off, so the blocks under the bodies come to be in the order of the edits.
    let far = Vec::from_iter((0..30).flat_map(|_| [dice.below(60) as i64 - 30, -20, dice.below(60) as i64 - 30]));
    let mut entities = vec![
        json!({"id": "floor", "transform": {"position": [0, -1.5, 0]}, "collider": {"shape": "box", "size": [60, 1, 60]}}),
        json!({"id": "grid", "collider": {"shape": "box", "collision": "trigger"},
            "instanceSet": {"layout": "grid", "cellSize": [0.7, 0.3, 0.7], "cells": far}}),
        json!({"id": "set", "collider": {"shape": "box"}, "instanceSet": {"layout": "free", "instances": instances}}),
        json!({"id": "hero", "transform": {"position": [0, 2, 0]}, "characterMovement": {"enableKcc": true, "gravity": 20}}),
    ];
    entities.extend((0..4).map(|id| dice.body(id)));
    let scene = typed(json!({"config": {"exactAbort": seed % 2 == 1}, "entities": entities}));
    let attempt = |_| {
        let added = Vec::from_iter((0..3).flat_map(|_| dice.cell()));
        let mut grid = json!({"id": "grid", "instanceSet": {"addCells": added, "removeCells": dice.cell()}});
        let (gone, new) = (dice.below(4) as usize, instance(&mut dice));
        let edit = json!({"removeInstances": [gone], "addInstances": [new]});
        instances.remove(gone);
        instances.push(new);
        let whole = json!({"instances": instances});
        let mut set = json!({"id": "set", "instanceSet": if dice.below(3) == 0 { whole } else { edit }});
        for solid in [&mut grid, &mut set] {
            match dice.below(16) {
                0..=2 => {
                    solid["collider"] =
                        json!({"collision": dice.pick(&["solid", "solid", "solid", "trigger", "trigger", "none"])})
                }
                3 => solid["collider"] = json!({"friction": 0.5 + dice.within(0.5)}),
                4 => solid["transform"] = json!({"position": dice.vector(0.1)}),
                _ => {}
            }
        }
        let (id, respawns) = (dice.below(4), dice.below(4) == 0);
        let patches = Vec::from_iter([grid, set].into_iter().chain(respawns.then(|| dice.body(id))));
        let intent = json!({"entity": "hero", "move": {"x": dice.within(1.0), "z": dice.within(1.0)}});
        Attempt { input: typed(json!({"set": patches, "intents": [intent]})), abort: dice.below(30) == 0 }
    };
    Script { scene, attempts: (0..ticks).map(attempt).collect() }
}

/// A script in which hulls and compounds fall on terrain, belts and a moving mesh, and are joined until they break.
pub fn script_of_props(seed: u64, ticks: u64) -> Script {
    let mut dice = Dice(seed);
    let (terrain, cells) = (dice.terrain(), Vec::from_iter((0..6).flat_map(|_| dice.cell())));
    let tray = json!({"type": "mesh", "moving": true, "indices": [0, 1, 2, 0, 2, 3],
        "vertices": [-1.5, 0, -1, -1.5, 0.2, 1, 1.5, 0, 1, 1.5, 0.2, -1]});
    let hitboxes = json!({"type": "compound", "parts": [
        {"shape": "sphere", "position": [0, 0.8, 0], "collision": "trigger"},
        {"shape": "box", "position": [0, -0.4, 0.5], "collision": dice.pick(&["trigger", "solid"])}]});
    let mut entities = vec![
        json!({"id": "ground", "transform": {"scale": dice.mirror()}, "collider": dice.with_material(json!({"shape": terrain}))}),
        json!({"id": "grid", "transform": {"scale": dice.mirror()},
            "instanceSet": {"layout": "grid", "cellSize": [0.7, 0.3, 0.7], "cells": cells}}),
        json!({"id": "tray", "transform": {"position": [0, 1.4, 1]}, "rigidBody": {"bodyType": "kinematic"},
            "collider": dice.with_material(json!({"shape": tray}))}),
        json!({"id": "arch", "transform": {"position": [-1, 0.7, -1]}, "collider": {"shape": dice.compound()}}),
        json!({"id": "hero", "transform": {"position": [0, 2.6, 1]}, "collider": {"shape": hitboxes},
            "characterMovement": {"enableKcc": true, "gravity": 20, "stepHeight": 0.35, "ridePlatforms": true}}),
    ];
    entities.extend((0..PROPS).map(|id| dice.prop(id)));
    let config = json!({"exactAbort": seed % 2 == 1, "inertia": dice.pick(&["mass", "shape", "shape"])});
    let attempt = |tick| Attempt { input: typed(dice.input_of_props(tick)), abort: dice.below(20) == 0 };
    Script {
        scene: typed(json!({"config": config, "entities": entities})),
        attempts: (0..ticks).map(attempt).collect(),
    }
}
