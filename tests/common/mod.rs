//! What the kernel's tests and the proofs share. Input is written as JSON, and read as a host's would be.

#![allow(dead_code, reason = "each test binary uses a part")]

pub mod play;
pub mod tamper;

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use twinstep::internal::wire::from_json;
use twinstep::{ErrorCode, Id, Kernel, PhysicsError, Result, Scene, TickInput, TickOutput, Vec3};

/// The height of a default character's centre above its floor.
pub const STAND: f64 = 0.901;

pub fn read<T: DeserializeOwned>(value: Value) -> Result<T> {
    from_json(&value.to_string())
}

/// A value after a trip through JSON text.
pub fn stored<T: Serialize + DeserializeOwned>(value: &T) -> T {
    from_json(&serde_json::to_string(value).unwrap()).unwrap()
}

#[track_caller]
pub fn input(value: Value) -> TickInput {
    read(value).unwrap()
}

#[track_caller]
pub fn scene(config: Value, entities: impl Serialize) -> Scene {
    read(json!({"config": config, "entities": entities})).unwrap()
}

#[track_caller]
pub fn room_with(config: Value, entities: impl Serialize) -> Kernel {
    Kernel::new(scene(config, entities)).unwrap()
}

#[track_caller]
pub fn room(entities: impl Serialize) -> Kernel {
    room_with(json!({}), entities)
}

#[track_caller]
pub fn weightless(entities: impl Serialize) -> Kernel {
    room_with(json!({"gravity": [0, 0, 0]}), entities)
}

/// `base` with the fields of `more`, merged at every depth.
pub fn with(mut base: Value, more: Value) -> Value {
    let (Some(fields), Value::Object(more)) = (base.as_object_mut(), more.clone()) else { return more };
    for (name, value) in more {
        let old = fields.remove(&name).unwrap_or_default();
        fields.insert(name, with(old, value));
    }
    base
}

pub fn placed(id: impl Serialize, position: [f64; 3]) -> Value {
    json!({"id": id, "transform": {"position": position}})
}

/// A static box.
pub fn block(id: impl Serialize, position: [f64; 3], size: [f64; 3]) -> Value {
    with(placed(id, position), json!({"collider": {"shape": "box", "size": size}}))
}

pub fn trigger(id: impl Serialize, position: [f64; 3], size: [f64; 3]) -> Value {
    with(block(id, position, size), json!({"collider": {"collision": "trigger"}}))
}

pub fn kinematic(entity: Value) -> Value {
    with(entity, json!({"rigidBody": {"bodyType": "kinematic"}}))
}

/// Its top is at y = 0.
pub fn floor() -> Value {
    block("floor", [0.0, -0.5, 0.0], [100.0, 1.0, 100.0])
}

/// A dynamic unit box.
pub fn cube(id: impl Serialize, position: [f64; 3]) -> Value {
    with(block(id, position, [1.0; 3]), json!({"rigidBody": {}}))
}

/// A dynamic ball of radius 0.1.
pub fn shot(id: impl Serialize, position: [f64; 3], velocity: [f64; 3]) -> Value {
    let collider = json!({"shape": {"type": "sphere", "radius": 0.1}});
    with(placed(id, position), json!({"rigidBody": {"linearVelocity": velocity}, "collider": collider}))
}

pub fn hero(id: impl Serialize, position: [f64; 3]) -> Value {
    with(placed(id, position), json!({"characterMovement": {"enableKcc": true, "gravity": 20}}))
}

/// A character with the preset for players, on a floor.
pub fn player(id: impl Serialize, position: [f64; 3]) -> Value {
    with(placed(id, position), json!({"characterMovement": twinstep::CharacterMovement::player().on_floor(true)}))
}

/// A floor, and cubes numbered from 0 that topple onto it: the least difference in the solver's state grows.
pub fn pile(count: u32) -> Vec<Value> {
    let at = |i: u32| [f64::from(i % 3) * 0.4, 0.6 + f64::from(i) * 1.05, f64::from(i % 2) * 0.3];
    (0..count).map(|i| cube(i, at(i))).chain([floor()]).collect()
}

/// Shorthand for driving a kernel.
pub trait Drive {
    fn attempt(&mut self, input: Value) -> Result<TickOutput>;

    fn go(&mut self, input: Value) -> TickOutput;

    /// Prepares the next tick.
    fn begin(&mut self, input: Value) -> TickOutput;

    fn run(&mut self, ticks: usize) -> Vec<TickOutput>;

    fn position(&self, id: impl Into<Id>) -> Vec3;

    fn linear(&self, id: impl Into<Id>) -> Vec3;

    fn angular(&self, id: impl Into<Id>) -> Vec3;
}

impl Drive for Kernel {
    fn attempt(&mut self, input: Value) -> Result<TickOutput> {
        self.step(&read(input)?)
    }

    #[track_caller]
    fn go(&mut self, input: Value) -> TickOutput {
        self.attempt(input).unwrap()
    }

    #[track_caller]
    fn begin(&mut self, value: Value) -> TickOutput {
        self.prepare(self.tick() + 1, &input(value)).unwrap()
    }

    fn run(&mut self, ticks: usize) -> Vec<TickOutput> {
        (0..ticks).map(|_| self.step(&TickInput::new()).unwrap()).collect()
    }

    fn position(&self, id: impl Into<Id>) -> Vec3 {
        self.get(id).unwrap().transform.position
    }

    fn linear(&self, id: impl Into<Id>) -> Vec3 {
        self.get(id).unwrap().rigid_body.unwrap().linear_velocity
    }

    fn angular(&self, id: impl Into<Id>) -> Vec3 {
        self.get(id).unwrap().rigid_body.unwrap().angular_velocity
    }
}

#[track_caller]
pub fn near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "expected {expected} within {tolerance}, got {actual}");
}

#[track_caller]
pub fn close(actual: Vec3, expected: impl Into<Vec3>, tolerance: f64) {
    let expected = expected.into();
    assert!((actual - expected).length() <= tolerance, "expected {expected:?} within {tolerance}, got {actual:?}");
}

#[track_caller]
pub fn refused<T: Debug>(result: Result<T>, code: ErrorCode, path: &str) -> PhysicsError {
    let error = result.unwrap_err();
    assert_eq!((error.code(), error.path()), (code, path), "{error}");
    error
}

fn label(id: &Id) -> String {
    id.name().map_or_else(|| id.to_string(), str::to_owned)
}

/// Each as `code entity`, without the code's `physics.`.
pub fn corrections(output: &TickOutput) -> Vec<String> {
    let code = |code: &'static str| code.strip_prefix("physics.").unwrap();
    output.corrections.iter().map(|c| format!("{} {}", code(c.code.as_str()), label(&c.entity))).collect()
}

/// Each as `type a b`.
pub fn events<'a>(outputs: impl IntoIterator<Item = &'a TickOutput>) -> Vec<String> {
    let events = outputs.into_iter().flat_map(|output| &output.events);
    events.map(|event| format!("{} {} {}", event.kind.as_str(), label(&event.a), label(&event.b))).collect()
}

/// The outcome of a proof's check: the guarantee that was broken, if any.
pub type Verdict = std::result::Result<(), &'static str>;

pub fn require(holds: bool, otherwise: &'static str) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise) }
}
