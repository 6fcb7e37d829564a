//! Random operations, as JSON: that is how they print, shrink and become regression cases.

use std::f64::consts::PI;

use serde_json::{Map, Value, json};
use twinstep::limits::*;

use super::mistakes;
use crate::support::Random;

pub struct Generator {
    random: Random,
    /// How many values in a hundred come from the ends of their legal range.
    wildness: usize,
}

/// An object in which each field is present so many times in a hundred.
macro_rules! some {
    ($this:ident; $($key:literal $share:literal $value:expr),* $(,)?) => {{
        let mut fields = Map::new();
        $(if $this.random.percent($share) {
            fields.insert($key.into(), json!($value));
        })*
        Value::Object(fields)
    }};
}

fn merged(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

impl Generator {
    /// The operations of one room. Some rooms are ordinary play, and some hardly ever are.
    pub fn operations(seed: u64, count: usize) -> Vec<Value> {
        let mut this = Self { random: Random(seed), wildness: [0, 2, 10, 35][seed as usize % 4] };
        let ground = match this.random.below(3) {
            0 => json!({"type": "heightfield", "rows": 5, "columns": 4, "spacing": 4, "holes": [1, 0],
                "heights": Vec::from_iter((0..20).map(|_| this.random.between(0.0, 1.0)))}),
            _ => json!("box"),
        };
        let collider = merged(json!({"shape": ground, "size": [30, 1, 30]}), this.material());
        let floor = json!({"id": 0, "transform": {"position": [0, -2, 0]}, "collider": collider});
        let config = some!(this; "inertia" 50 "shape", "historyTicks" 50 8);
        let first = json!({"tick": {"set": [floor], "config": config}});
        [first].into_iter().chain((1..count).map(|_| this.operation())).collect()
    }

    fn operation(&mut self) -> Value {
        match self.random.below(100) {
            0..62 => some!(self; "tick" 100 self.input(), "abort" 10 true, "gap" 5 self.random.below(50),
                "fork" 3 true, "ask" 10 self.query()),
            62..72 => json!({"tick": self.input(), "mistake": self.random.below(mistakes::COUNT)}),
            72..88 => json!({"ask": self.query()}),
            _ => json!({"do": self.random.pick(&["fork", "rebuild", "save", "saveScene", "snapshot", "outOfOrder"])}),
        }
    }

    fn list(&mut self, most: usize, item: impl Fn(&mut Self) -> Value) -> Vec<Value> {
        (0..=self.random.below(most)).map(|_| item(self)).collect()
    }

    fn or_null(&mut self, value: impl Fn(&mut Self) -> Value) -> Value {
        if self.random.percent(20) { Value::Null } else { value(self) }
    }

    fn id(&mut self) -> Value {
        match self.random.below(14) {
            number @ 0..10 => json!(number),
            other => [json!("7"), json!(""), json!("crâte"), json!(MAX_SAFE_INTEGER)][other - 10].clone(),
        }
    }

    fn is_wild(&mut self) -> bool {
        self.random.percent(self.wildness)
    }

    /// Usually from `low` to `high`; else of any magnitude from `least` to `most`, and often one of those two.
    fn amount(&mut self, [low, high]: [f64; 2], [least, most]: [f64; 2]) -> f64 {
        if !self.is_wild() {
            return (self.random.between(low, high) * 64.0).round() / 64.0;
        }
        let any = libm::exp10(self.random.between(libm::log10(least.max(1e-9)), libm::log10(most)));
        self.random.pick(&[least, most, any, any, any, 1e-40, 1e-300]).clamp(least, most)
    }

    fn signed(&mut self, usual: f64, most: f64) -> f64 {
        self.amount([0.0, usual], [0.0, most]) * self.random.pick(&[1.0, -1.0])
    }

    fn vector(&mut self, usual: f64, most: f64) -> [f64; 3] {
        [(); 3].map(|()| if self.random.percent(25) { 0.0 } else { self.signed(usual, most) })
    }

    fn point(&mut self) -> [f64; 3] {
        self.vector(2.5, MAX_COORDINATE)
    }

    fn size(&mut self) -> f64 {
        self.amount([0.1, 1.5], [MIN_SIZE, MAX_COORDINATE])
    }

    fn extents(&mut self) -> [f64; 3] {
        [(); 3].map(|()| self.size())
    }

    fn gain(&mut self) -> f64 {
        self.amount([0.0, 50.0], [0.0, MAX_COEFFICIENT])
    }

    fn rotation(&mut self) -> [f64; 4] {
        let any = [(); 4].map(|()| self.signed(1.0, MAX_COORDINATE));
        let any = if any.iter().all(|c| c.abs() < MIN_SIZE) { [MIN_SIZE; 4] } else { any };
        self.random.pick(&[any, any, [0.0, 1.0, 0.0, 0.0], [1.0, 0.0, 0.0, 1.0], [0.0, 0.0, 0.0, -1.0]])
    }

    fn flag(&mut self) -> bool {
        self.random.percent(50)
    }

    fn layers(&mut self) -> Vec<String> {
        let names = if self.is_wild() { 40 } else { 3 };
        (0..self.random.below(4)).map(|_| format!("layer{}", self.random.below(names))).collect()
    }

    fn input(&mut self) -> Value {
        let mut patches = self.list(3, Self::patch);
        patches.sort_by_key(|patch| patch["id"].to_string());
        patches.dedup_by_key(|patch| patch["id"].clone());
        some!(self; "set" 50 patches, "remove" 10 self.list(2, Self::id), "commands" 30 self.list(3, Self::command),
            "intents" 30 self.list(12, Self::intent), "config" 4 self.config())
    }

    fn config(&mut self) -> Value {
        some!(self;
            "tickRateHz" 30 self.amount([10.0, 120.0], [0.0, MAX_TICK_RATE_HZ]),
            "gravity" 30 self.vector(10.0, MAX_ACCELERATION),
            "maxSubstepDtSeconds" 20 self.amount([0.02, 0.2], [0.01, 1e300]),
            "maxCcdSubsteps" 20 self.random.below(5),
            "solverIterations" 20 self.random.below(8),
            "pgsIterations" 20 self.random.below(3),
            "stabilizationIterations" 20 self.random.below(3),
            "maxColliders" 10 self.random.pick(&[10, 1000]),
            "historyTicks" 20 self.random.pick(&[0, 1, 5, MAX_HISTORY_TICKS]),
            "historyQueries" 40 "all",
            "inertia" 30 self.random.pick(&["mass", "shape"]),
            "exactAbort" 40 self.flag())
    }

    fn patch(&mut self) -> Value {
        let id = self.id();
        if self.random.percent(45) {
            return some!(self; "id" 100 id, "create" 10 false, "transform" 40 self.transform(),
                "rigidBody" 30 self.or_null(Self::body), "collider" 20 self.or_null(Self::collider),
                "joint" 35 self.or_null(Self::joint), "instanceSet" 8 self.or_null(Self::instances),
                "velocity" 4 self.or_null(|this| json!(this.vector(5.0, MAX_SPEED))),
                "characterMovement" 4 self.or_null(Self::movement));
        }
        let mut whole = some!(self; "id" 100 id, "transform" 100 self.transform(), "collider" 95 self.collider(),
            "rigidBody" 100 (), "instanceSet" 100 (), "velocity" 100 (), "characterMovement" 100 ());
        match self.random.below(10) {
            0..6 => whole["rigidBody"] = self.body(),
            6..8 => whole["characterMovement"] = self.movement(),
            8 => whole["instanceSet"] = self.instances(),
            _ => {}
        }
        whole
    }

    fn transform(&mut self) -> Value {
        let scale = if self.random.percent(80) { [self.size(); 3] } else { self.extents() };
        let scale = if self.random.percent(75) { scale } else { [1.0; 3] };
        let scale = if self.flag() { scale } else { scale.map(|c| c * self.random.pick(&[1.0, -1.0])) };
        some!(self; "position" 90 self.point(), "rotation" 40 self.rotation(), "scale" 25 scale)
    }

    fn inertia(&mut self) -> Value {
        let moments = json!([(); 3].map(|()| self.amount([0.05, 5.0], [MIN_INERTIA, MAX_INERTIA])));
        self.random.pick(&[json!("mass"), json!("shape"), json!("shape"), moments])
    }

    fn body(&mut self) -> Value {
        some!(self;
            "inertia" 35 self.or_null(Self::inertia), "inertiaRotation" 15 self.or_null(|this| json!(this.rotation())),
            "centerOfMass" 15 self.or_null(|this| json!(this.vector(0.5, MAX_COORDINATE))),
            "bodyType" 60 self.random.pick(&["dynamic", "dynamic", "kinematic", "static"]),
            "mass" 40 self.amount([0.1, 50.0], [MIN_MASS, MAX_MASS]),
            "gravityScale" 15 self.signed(2.0, MAX_GRAVITY_SCALE),
            "linearDamping" 10 self.gain(), "angularDamping" 10 self.gain(),
            "lockTranslations" 10 [(); 3].map(|()| self.flag()), "lockRotations" 10 [(); 3].map(|()| self.flag()),
            "ccdEnabled" 20 self.flag(),
            "linearVelocity" 40 self.vector(30.0, MAX_SPEED), "angularVelocity" 25 self.vector(10.0, MAX_SPEED))
    }

    fn shape(&mut self) -> Value {
        if self.random.percent(75) {
            return self.single_shape();
        }
        json!({"type": "compound", "parts": self.list(4, Self::part)})
    }

    fn part(&mut self) -> Value {
        let part = some!(self; "shape" 100 self.single_shape(), "size" 40 self.extents(),
            "position" 75 self.vector(1.0, MAX_COORDINATE), "rotation" 35 self.rotation());
        if self.flag() { part } else { merged(part, self.settings()) }
    }

    fn single_shape(&mut self) -> Value {
        match self.random.below(12) {
            0..8 => self.primitive(),
            8 => self.mesh(),
            9 => self.heightfield(),
            _ => self.hull(),
        }
    }

    fn primitive(&mut self) -> Value {
        match self.random.below(8) {
            0..3 => json!(self.random.pick(&["box", "box", "sphere", "disc"])),
            3 => json!({"type": "box", "halfExtents": self.extents()}),
            4 => json!({"type": "sphere", "radius": self.size()}),
            5 => json!({"type": "disc", "radius": self.size(), "halfHeight": self.size()}),
            _ => json!({"type": "capsule", "radius": self.size(), "halfHeight": self.amount([0.0, 1.0], [0.0, 1e5])}),
        }
    }

    fn mesh(&mut self) -> Value {
        // Few points and random corners give slivers, repeats, and edges that many triangles share.
        let points = 3 * (1 + self.random.below(3));
        let vertices: Vec<_> = (0..points).flat_map(|_| self.point()).collect();
        let indices: Vec<_> = (0..3 + 3 * self.random.below(8)).map(|_| self.random.below(points)).collect();
        some!(self; "type" 100 "mesh", "vertices" 100 vertices, "indices" 70 indices, "moving" 50 true)
    }

    fn hull(&mut self) -> Value {
        // A lattice gives repeats, and many points in one plane or on one line.
        let (count, is_lattice, pitch) =
            (self.random.pick(&[5, 6, 8, 12, 30]), self.random.percent(30), self.extents());
        let point = |_| match is_lattice {
            true => pitch.map(|step| step * self.random.pick(&[-0.5, 0.0, 0.5])),
            false => pitch.map(|reach| reach * self.random.between(-1.0, 1.0)),
        };
        let mut vertices = Vec::from_iter((0..count).flat_map(point));
        if self.random.percent(20) {
            vertices.extend(self.point());
        }
        json!({"type": "convex", "vertices": vertices})
    }

    fn heightfield(&mut self) -> Value {
        let [rows, columns] = [(); 2].map(|()| self.random.pick(&[2, 2, 3, 5, 10]));
        let is_flat = self.random.percent(25);
        let height = |_| if is_flat { 0.0 } else { self.signed(0.6, MAX_COORDINATE) };
        let heights = Vec::from_iter((0..rows * columns).map(height));
        let count = self.random.below(4);
        let holes = Vec::from_iter((0..count).flat_map(|_| [rows, columns].map(|end| self.random.below(end - 1))));
        some!(self; "type" 100 "heightfield", "rows" 100 rows, "columns" 100 columns, "spacing" 100 self.size(),
            "heights" 100 heights, "holes" 60 holes)
    }

    fn material(&mut self) -> Value {
        let rules = ["average", "min", "multiply", "max"];
        some!(self; "friction" 20 self.signed(1.0, 1e300), "restitution" 20 self.signed(1.0, 1e300),
            "frictionCombine" 15 self.random.pick(&rules), "restitutionCombine" 15 self.random.pick(&rules),
            "surfaceVelocity" 15 self.vector(3.0, MAX_LAUNCH_SPEED),
            "traction" 15 self.amount([0.0, 2.0], [0.0, MAX_TRACTION]),
            "impactSpeed" 35 self.amount([0.0, 2.0], [0.0, MAX_SPEED]))
    }

    /// What a collider and a part both have, beside their geometry.
    fn settings(&mut self) -> Value {
        let settings = some!(self;
            "collision" 35 self.random.pick(&["solid", "solid", "trigger", "trigger", "none"]),
            "layers" 15 self.layers(), "collidesWith" 8 self.layers(),
            "characterShape" 20 self.random.pick(&["bounds", "exact"]));
        merged(settings, self.material())
    }

    fn collider(&mut self) -> Value {
        let mut collider = merged(some!(self; "shape" 95 self.shape(), "size" 50 self.extents()), self.settings());
        // A hitbox on a solid would otherwise be rare.
        if let Some(parts) = collider.pointer_mut("/shape/parts").and_then(Value::as_array_mut)
            && self.random.percent(35)
        {
            parts.push(json!({"shape": self.primitive(), "position": self.point(), "collision": "trigger"}));
        }
        collider
    }

    fn cells(&mut self) -> Vec<f64> {
        let count = self.random.pick(&[0, 1, 2, 5, 30]);
        (0..3 * count).map(|_| self.signed(2.0, MAX_CELL_INDEX.into()).round()).collect()
    }

    fn instances(&mut self) -> Value {
        if self.random.percent(30) {
            return some!(self; "layout" 100 "free", "instances" 90 self.list(3, Self::transform));
        }
        some!(self; "layout" 100 "grid", "cellSize" 85 self.extents(), "cells" 60 self.cells(),
            "addCells" 40 self.cells(), "removeCells" 40 self.cells())
    }

    fn limits(&mut self) -> Value {
        let min = self.signed(2.0, MAX_COORDINATE);
        json!({"min": min, "max": min + self.amount([0.0, 3.0], [0.0, 6.0])})
    }

    fn motor(&mut self) -> Value {
        some!(self; "targetVelocity" 60 self.signed(5.0, MAX_SPEED), "stiffness" 40 self.gain(),
            "targetPosition" 50 self.signed(2.0, MAX_COORDINATE), "damping" 40 self.gain(), "maxForce" 40 self.gain())
    }

    fn axis(&mut self) -> Value {
        let axis = some!(self; "limits" 50 self.limits(), "motor" 40 self.motor());
        if axis == json!({}) { json!("free") } else { axis }
    }

    fn joint(&mut self) -> Value {
        let kinds = ["fixed", "revolute", "prismatic", "spherical", "spring", "rope", "cone", "generic"];
        let kind = self.random.pick(&kinds);
        let joint = some!(self; "type" 100 kind, "bodyA" 40 self.id(), "bodyB" 100 self.id(),
            "anchorA" 50 self.point(), "anchorB" 50 self.point(), "axis" 40 self.point(), "contactsEnabled" 30 self.flag(),
            "restLength" 50 self.size(), "stiffness" 70 self.gain(), "damping" 50 self.gain(),
            "maxDistance" 100 self.size(), "restRotation" 10 self.rotation(),
            "breakForce" 25 self.or_null(|this| json!(this.amount([0.0, 2000.0], [0.0, MAX_COEFFICIENT]))),
            "breakTorque" 20 self.or_null(|this| json!(this.amount([0.0, 500.0], [0.0, MAX_COEFFICIENT]))),
            "limits" 100 (), "motor" 100 (), "swingAngle" 100 (), "twist" 100 (), "frame" 100 (), "axes" 100 ());
        let own = match kind {
            "revolute" | "prismatic" => some!(self; "limits" 50 self.limits(), "motor" 50 self.motor()),
            "cone" => some!(self; "swingAngle" 100 self.amount([0.0, 3.0], [0.0, PI]), "twist" 50 self.limits()),
            "generic" => some!(self; "frame" 50 self.rotation(), "axes" 90 some!(self;
                "x" 40 self.axis(), "y" 40 self.axis(), "z" 40 self.axis(),
                "turnX" 50 self.axis(), "turnY" 50 self.axis(), "turnZ" 50 self.axis())),
            _ => json!({}),
        };
        merged(joint, own)
    }

    fn movement(&mut self) -> Value {
        let length = |this: &mut Self, least| this.amount([0.1, 0.6], [least, MAX_CHARACTER_SIZE]);
        some!(self; "enableKcc" 90 true, "gravity" 70 self.amount([0.0, 30.0], [0.0, MAX_ACCELERATION]),
            "maxSpeed" 30 self.amount([0.0, 10.0], [0.0, MAX_LAUNCH_SPEED]),
            "jumpSpeed" 30 self.amount([0.0, 10.0], [0.0, MAX_LAUNCH_SPEED]),
            "acceleration" 30 self.amount([0.0, 90.0], [0.0, MAX_ACCELERATION]),
            "maxSlopeDegrees" 30 self.amount([0.0, 90.0], [0.0, 90.0]),
            "floorProbeDistance" 20 length(self, 0.0), "stepHeight" 50 length(self, 0.0),
            "radius" 40 length(self, MIN_SIZE), "halfHeight" 40 length(self, 0.0), "lastSequence" 20 0,
            "blockSteepSlopes" 50 true, "stickToGround" 50 true, "keepAirMomentum" 50 true, "ridePlatforms" 50 true,
            "blockedByCharacters" 50 true, "stepWithoutIntent" 30 false)
    }

    fn command(&mut self) -> Value {
        // No length may pass its ceiling, so no component passes the ceiling over the root of 3.
        let within = |this: &mut Self, usual, ceiling: f64| this.vector(usual, ceiling * 0.577);
        some!(self; "entity" 100 self.id(), "reset" 10 true, "applyAtPoint" 25 self.point(),
            "force" 25 within(self, 100.0, MAX_FORCE), "torque" 15 within(self, 20.0, MAX_TORQUE),
            "impulse" 25 within(self, 20.0, MAX_IMPULSE), "torqueImpulse" 15 within(self, 5.0, MAX_IMPULSE),
            "launch" 20 within(self, 80.0, MAX_LAUNCH_SPEED),
            "teleport" 25 some!(self; "position" 85 self.point(), "rotation" 40 self.rotation()))
    }

    fn intent(&mut self) -> Value {
        some!(self; "entity" 100 self.id(), "move" 80 json!({"x": self.signed(1.0, 1e308), "z": self.signed(1.0, 1e308)}),
            "lift" 20 true, "buoyancy" 10 self.signed(20.0, 2.0 * MAX_ACCELERATION), "sequence" 40 self.random.below(99))
    }

    fn query(&mut self) -> Value {
        let shape = if self.random.percent(90) { self.primitive() } else { self.shape() };
        // Only in a room of ordinary sizes do two ways to one distance agree to the millimetre.
        let is_ordinary = self.wildness == 0;
        some!(self; "position" 100 self.point(), "shape" 50 shape, "size" 50 self.extents(), "ordinary" 100 is_ordinary,
            "rotation" 40 self.rotation(), "direction" 75 self.vector(1.0, 1e300),
            "maxDistance" 50 self.amount([0.0, 10.0], [0.0, 1e300]), "ticksBack" 30 self.random.below(12) as f64 / 2.0,
            "filter" 50 some!(self; "layers" 30 self.layers(), "onlyLayers" 20 self.layers(),
                "exclude" 30 self.list(3, Self::id), "includeTriggers" 60 true))
    }
}
