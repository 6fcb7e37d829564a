//! The corpus uses everything that a scene file can say, and draws everything that a tick can answer.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::recording::{facts, names, read};

/// Names what `value` uses of `node`, or with no value all that `node` offers, as `Type.field` and `Type=choice`.
fn features(schema: &Value, node: &Value, owner: &str, value: Option<&Value>, found: &mut BTreeSet<String>) {
    if let Some(name) = node["$ref"].as_str().and_then(|path| path.rsplit('/').next()) {
        // A part's shape offers nothing that its compound's did not, and would lead back to the part for ever.
        if value.is_none() && (owner, name) == ("Part", "Shape") {
            return;
        }
        return features(schema, &schema["definitions"][name], name.trim_end_matches("Patch"), value, found);
    }
    if let Some(choice) = node.get("const").filter(|choice| value.is_none_or(|value| value == *choice)) {
        found.insert(format!("{owner}={choice}"));
    }
    for branch in ["allOf", "anyOf", "oneOf"].into_iter().filter_map(|key| node[key].as_array()).flatten() {
        features(schema, branch, owner, value, found);
    }
    for (name, field) in node["properties"].as_object().into_iter().flatten() {
        let given = value.map(|value| &value[name]);
        if given != Some(&Value::Null) {
            found.insert(format!("{owner}.{name}"));
            features(schema, field, owner, given, found);
        }
    }
    if let Some(items) = node.get("items") {
        let list = value.map_or(vec![None], |value| value.as_array().into_iter().flatten().map(Some).collect());
        list.into_iter().for_each(|item| features(schema, items, owner, item, found));
    }
}

fn unused(scenes: &[String]) -> Vec<String> {
    let schema: Value = serde_json::from_str(include_str!("../../schema/scene.schema.json")).unwrap();
    let (mut offered, mut used) = (BTreeSet::new(), BTreeSet::new());
    features(&schema, &schema, "Scene", None, &mut offered);
    for name in scenes {
        features(&schema, &schema, "Scene", Some(&serde_json::from_str(&read(name, "json")).unwrap()), &mut used);
    }
    offered.difference(&used).cloned().collect()
}

#[test]
fn the_corpus_uses_every_field_and_choice_of_the_schema() {
    assert_eq!(unused(&names("json")), [""; 0]);
    let without_ropes: Vec<_> =
        names("json").into_iter().filter(|name| name != "hanging" && name != "heavy-loads").collect();
    assert!(unused(&without_ropes).contains(&"JointType=\"rope\"".into()));
}

#[test]
fn the_corpus_draws_every_event_effect_and_correction() {
    // Each variant of those lists is declared on a line of its own, as `Variant "name",`.
    let lines = include_str!("../../src/kernel/output.rs").lines();
    let declared: Vec<_> = lines.filter_map(|line| Some(line.strip_suffix("\",")?.split_once(" \"")?.1)).collect();
    assert!(declared.contains(&"triggerExit") && declared.contains(&"physics.entity_missing"));
    let recorded: String = names("json").iter().map(|name| read(name, "expected")).collect();
    let facts = facts(&recorded);
    for name in declared {
        assert!(facts.iter().any(|fact| fact.field == name || fact.value == name), "no scene draws {name}");
    }
}
