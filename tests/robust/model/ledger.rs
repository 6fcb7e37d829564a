//! The simple model: what a host would know from its own input and the kernel's output alone.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use twinstep::{EventKind, Id, Scene, TickOutput};

use crate::support::read;

const COMPONENTS: [&str; 6] = ["transform", "rigidBody", "collider", "instanceSet", "joint", "characterMovement"];

/// The fields that the kernel simulates or makes canonical. Every other one must read back as it was written.
const REWRITTEN: [&str; 15] = [
    "position",
    "rotation",
    "linearVelocity",
    "angularVelocity",
    "lockTranslations",
    "lockRotations",
    "friction",
    "restitution",
    "cellSize",
    "cells",
    "addCells",
    "removeCells",
    "instances",
    "restRotation",
    "lastSequence",
];

#[derive(Default)]
pub struct Ledger {
    /// Each entity's components, as the patches left them.
    entities: BTreeMap<Id, BTreeMap<&'static str, BTreeMap<String, Value>>>,
    /// The pairs whose start has not had its end, and whether each is a trigger's.
    open: BTreeMap<(Id, Id), bool>,
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// Whether `stored` says what `written` does. Vectors come back as objects, and whole numbers as floats.
fn agrees(written: &Value, stored: &Value) -> bool {
    match (written, stored) {
        (Value::Array(list), Value::Object(_)) => list.iter().zip(["x", "y", "z"]).all(|(a, k)| agrees(a, &stored[k])),
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| agrees(a, b)),
        (Value::Object(fields), _) => fields.iter().all(|(key, value)| agrees(value, &stored[key])),
        (Value::Number(a), Value::Number(b)) => a.as_f64() == b.as_f64(),
        _ => written == stored,
    }
}

impl Ledger {
    pub fn commit(&mut self, input: &Value, output: &TickOutput) {
        for id in items(&input["remove"]) {
            self.entities.remove(&read(id).unwrap());
        }
        for patch in items(&input["set"]) {
            let id: Id = read(&patch["id"]).unwrap();
            if patch["create"] == false && !self.entities.contains_key(&id) {
                assert!(output.corrections.iter().any(|c| c.entity == id), "a dropped patch has no correction");
                continue;
            }
            let entity = self.entities.entry(id).or_default();
            for name in COMPONENTS {
                match patch.get(name) {
                    Some(Value::Object(fields)) => entity.entry(name).or_default().extend(fields.clone()),
                    Some(_) => drop(entity.remove(name)),
                    None => {}
                }
            }
        }
        for event in &output.events {
            let pair = (event.a.clone().min(event.b.clone()), event.a.clone().max(event.b.clone()));
            let is_trigger = matches!(event.kind, EventKind::TriggerEnter | EventKind::TriggerExit);
            if matches!(event.kind, EventKind::ContactStart | EventKind::TriggerEnter) {
                assert_eq!(self.open.insert(pair, is_trigger), None, "a pair starts twice: {event:?}");
            } else {
                assert_eq!(self.open.remove(&pair), Some(is_trigger), "an end has no start: {event:?}");
            }
        }
    }

    pub fn assert_matches(&self, scene: &Scene) {
        assert!(scene.entities.iter().map(|entity| &entity.id).eq(self.entities.keys()), "other entities exist");
        for (entity, components) in scene.entities.iter().zip(self.entities.values()) {
            let stored = json!(entity);
            for name in COMPONENTS {
                let expected = name == "transform" || components.contains_key(name);
                assert_eq!(stored.get(name).is_some(), expected, "a component is lost or left over: {name}");
                for (field, written) in components.get(name).into_iter().flatten() {
                    let kept = REWRITTEN.contains(&field.as_str()) || agrees(written, &stored[name][field]);
                    assert!(kept, "a field reads back changed: {name}.{field} of {}", entity.id);
                }
            }
        }
        let touching: BTreeSet<_> = scene.touching.iter().collect();
        assert_eq!(touching, self.open.keys().collect(), "the open events are not the touching pairs");
    }
}
