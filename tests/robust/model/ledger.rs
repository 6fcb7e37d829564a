//! The simple model: what a host would know from its own input and the kernel's output alone.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use twinstep::{CorrectionCode, EventKind, Id, Impact, Scene, TickOutput};

use crate::support::read;

const COMPONENTS: [&str; 6] = ["transform", "rigidBody", "collider", "instanceSet", "joint", "characterMovement"];

/// The fields that the kernel simulates or makes canonical. Every other one must read back as it was written.
const REWRITTEN: [&str; 12] = [
    "position",
    "linearVelocity",
    "angularVelocity",
    "lockTranslations",
    "lockRotations",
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
    /// The pairs whose start has not had its end, as their events name them, and whether each is a trigger's.
    open: BTreeSet<(Id, Id, bool)>,
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// Whether `stored` says what `written` does. Vectors come back as objects, and whole numbers as floats.
fn agrees(written: &Value, stored: &Value) -> bool {
    match (written, stored) {
        (Value::Array(list), Value::Object(_)) => list.iter().zip(["x", "y", "z"]).all(|(a, k)| agrees(a, &stored[k])),
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| agrees(a, b)),
        (Value::Object(fields), _) => fields.iter().all(|(key, value)| field_agrees(key, value, &stored[key])),
        (Value::Number(a), Value::Number(b)) => a.as_f64() == b.as_f64(),
        _ => written == stored,
    }
}

/// The same for a field that may have a canonical form.
fn field_agrees(key: &str, written: &Value, stored: &Value) -> bool {
    let numbers = |list| Vec::from_iter(items(list).filter_map(Value::as_f64));
    match key {
        _ if written.is_null() => stored.is_null(),
        "friction" | "restitution" => written.as_f64().map(|value| value.clamp(0.0, 1.0)) == stored.as_f64(),
        "holes" => {
            let cells = |list| BTreeSet::from_iter(numbers(list).chunks(2).map(|at| (at[0] as u32, at[1] as u32)));
            cells(written) == cells(stored)
        }
        "rotation" | "inertiaRotation" | "frame" => {
            let (written, unit) = (numbers(written), ["x", "y", "z", "w"].map(|k| stored[k].as_f64().unwrap_or(0.0)));
            let along: f64 = written.iter().zip(unit).map(|(a, b)| a * b).sum();
            (along.abs() / written.iter().map(|c| c * c).sum::<f64>().sqrt() - 1.0).abs() < 1e-6
        }
        _ => agrees(written, stored),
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
        for refusal in output.corrections.iter().filter(|it| it.code == CorrectionCode::CharacterHasNoRoom) {
            let movement = self.entities.get_mut(&refusal.entity).and_then(|it| it.get_mut("characterMovement"));
            let size = ["radius", "halfHeight", "crouchHalfHeight", "shape"];
            movement.expect("only a character can lack room").retain(|field, _| !size.contains(&field.as_str()));
        }
        for event in &output.events {
            let is_trigger = matches!(event.kind, EventKind::TriggerEnter | EventKind::TriggerExit);
            let pair = (event.a.clone(), event.b.clone(), is_trigger);
            match event.kind {
                EventKind::JointBreak => self.break_joint(&event.a, &event.b),
                EventKind::ContactStart | EventKind::TriggerEnter => {
                    assert!(self.open.insert(pair), "a pair starts twice: {event:?}");
                }
                _ => assert!(self.open.remove(&pair), "an end has no start: {event:?}"),
            }
        }
        output.impacts.iter().for_each(|impact| self.assert_was_asked_for(impact));
    }

    fn break_joint(&mut self, owner: &Id, body: &Id) {
        let joint = self.entities.get_mut(owner).and_then(|entity| entity.remove("joint"));
        let joint = json!(joint.expect("a joint breaks that is not there"));
        assert!(joint["breakForce"].is_number() || joint["breakTorque"].is_number(), "an unbreakable joint breaks");
        assert_eq!(read::<Id>(&joint["bodyB"]).unwrap(), *body, "a break names another body");
    }

    fn assert_was_asked_for(&self, impact: &Impact) {
        let collider = json!(self.entities[&impact.a].get("collider"));
        let own = impact.part_a.and_then(|part| collider["shape"]["parts"][part as usize]["impactSpeed"].as_f64());
        let least = own.or(collider["impactSpeed"].as_f64());
        assert!(least.is_some_and(|least| impact.speed >= least), "an impact was not asked for: {impact:?}");
        let is_sound = impact.a != impact.b && impact.impulse >= 0.0 && (impact.normal.length() - 1.0).abs() < 1e-3;
        assert!(is_sound, "a bad impact: {impact:?}");
    }

    pub fn assert_matches(&self, scene: &Scene) {
        assert!(scene.entities.iter().map(|entity| &entity.id).eq(self.entities.keys()), "other entities exist");
        for (entity, components) in scene.entities.iter().zip(self.entities.values()) {
            let stored = json!(entity);
            for name in COMPONENTS {
                let expected = name == "transform" || components.contains_key(name);
                assert_eq!(stored.get(name).is_some(), expected, "a component is lost or left over: {name}");
                for (field, written) in components.get(name).into_iter().flatten() {
                    let kept = REWRITTEN.contains(&field.as_str())
                        || (name, field.as_str()) == ("transform", "rotation")
                        || field_agrees(field, written, &stored[name][field]);
                    assert!(kept, "a field reads back changed: {name}.{field} of {}", entity.id);
                }
            }
        }
        let mut open = self.open.clone();
        for (owner, other) in scene.sensing.iter().cloned() {
            assert!(open.remove(&(owner, other, true)), "a sensed pair has no event");
        }
        let mut open = Vec::from_iter(open.into_iter().map(|(a, b, _)| (a.clone().min(b.clone()), a.max(b))));
        open.sort();
        assert_eq!(scene.touching, open, "the open events are not the touching pairs");
    }
}
