//! The fields in which two values, or two scenes, differ.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::{Value, json};
use twinstep::{Entity, Id, Scene};

/// The most fields that one comparison lists.
const MAX_FIELDS: usize = 16;
/// The most characters of a value that the text form shows.
const SHOWN_CHARS: usize = 60;

/// One field's path, and its value in each file; `null` where it is absent.
#[derive(Serialize)]
pub struct Difference {
    pub field: String,
    pub a: Value,
    pub b: Value,
}

impl Difference {
    pub fn line(&self) -> String {
        let shown = |value: &Value| match value.to_string() {
            _ if value.is_null() => "absent".into(),
            text if text.len() > SHOWN_CHARS => format!("{}…", &text[..text.floor_char_boundary(SHOWN_CHARS)]),
            text => text,
        };
        let field = if self.field.is_empty() { "the whole entity" } else { &self.field };
        format!("  {field}: {} | {}", shown(&self.a), shown(&self.b))
    }
}

pub fn between(a: &impl Serialize, b: &impl Serialize) -> Vec<Difference> {
    let mut found = Vec::new();
    compare("", &json!(a), &json!(b), &mut found);
    found
}

fn compare(path: &str, a: &Value, b: &Value, found: &mut Vec<Difference>) {
    match (a, b) {
        _ if a == b || found.len() == MAX_FIELDS => {}
        (Value::Object(ours), Value::Object(theirs)) => {
            // Where a thing is tells most, so that comes first.
            let keys = ours.keys().chain(theirs.keys()).map(|key| (key != "transform", key));
            for (_, key) in BTreeSet::from_iter(keys) {
                let inner = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
                compare(&inner, &a[key], &b[key], found);
            }
        }
        (Value::Array(ours), Value::Array(theirs)) => {
            if let Some(i) = (0..ours.len().max(theirs.len())).find(|&i| a[i] != b[i]) {
                compare(&format!("{path}[{i}]"), &a[i], &b[i], found);
            }
        }
        _ => found.push(Difference { field: path.into(), a: a.clone(), b: b.clone() }),
    }
}

/// How two scenes differ.
pub struct SceneDifference {
    /// The entities that differ, in the kernel's order.
    pub entities: Vec<Id>,
    /// The fields of the first of them.
    pub entity_fields: Vec<Difference>,
    /// The fields outside the entities.
    pub room_fields: Vec<Difference>,
}

pub fn between_scenes(mut a: Scene, mut b: Scene) -> SceneDifference {
    let mut pairs = BTreeMap::<Id, [Option<Entity>; 2]>::new();
    for (side, scene) in [&mut a, &mut b].into_iter().enumerate() {
        for entity in std::mem::take(&mut scene.entities) {
            let pair = pairs.entry(entity.id.clone()).or_default();
            pair[side] = Some(entity);
        }
    }
    pairs.retain(|_, [a, b]| a != b);
    SceneDifference {
        entity_fields: pairs.values().next().map_or_else(Vec::new, |[a, b]| between(a, b)),
        entities: pairs.into_keys().collect(),
        room_fields: between(&a, &b),
    }
}
