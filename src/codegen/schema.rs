//! Deriving JSON schemas from the types, and reading them.

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::{Value, json};

use crate::SceneFile;

pub(super) fn scene_file(settings: SchemaSettings) -> Value {
    let mut schema = for_input(settings).into_generator().into_root_schema_for::<SceneFile>().to_value();
    schema["title"] = "Twinstep scene file".into();
    schema["properties"]["$schema"] = json!({"type": "string", "description": "Where an editor finds this schema."});
    schema
}

/// Describes what the crate reads.
pub(super) fn for_input(settings: SchemaSettings) -> SchemaSettings {
    settings.with_transform(RecursiveTransform(tidy)).with_transform(RecursiveTransform(make_defaults_optional))
}

/// Describes what the crate writes.
pub(super) fn for_output(settings: SchemaSettings) -> SchemaSettings {
    settings.for_serialize().with_transform(RecursiveTransform(tidy))
}

fn tidy(schema: &mut Schema) {
    // Keeps a doc comment's first paragraph, without its Rust links and its line breaks.
    if let Some(Value::String(text)) = schema.get_mut("description") {
        let summary = text.split("\n\n").next().unwrap_or_default();
        *text = summary.replace('\n', " ").replace("[`", "`").replace("`]", "`");
    }
    // Rust's number types mean nothing to an editor.
    schema.remove("format");
}

fn make_defaults_optional(schema: &mut Schema) {
    let properties = schema.get("properties").cloned().unwrap_or_default();
    if let Some(Value::Array(required)) = schema.get_mut("required") {
        required.retain(|name| name.as_str().is_some_and(|name| properties[name].get("default").is_none()));
        if required.is_empty() {
            schema.remove("required");
        }
    }
}

pub(super) fn description(schema: &Value) -> &str {
    schema["description"].as_str().unwrap_or_default()
}

/// The members of a union, or else the schema itself.
pub(super) fn alternatives(schema: &Value) -> Vec<&Value> {
    match schema["oneOf"].as_array().or(schema["anyOf"].as_array()) {
        Some(list) => list.iter().flat_map(alternatives).collect(),
        None => vec![schema],
    }
}

/// The name of the definition that the schema refers to.
pub(super) fn referred(schema: &Value) -> Option<&str> {
    schema["$ref"].as_str()?.rsplit('/').next()
}

/// The JSON type. Of a nullable one, it is the type that is not `null`.
pub(super) fn json_type(schema: &Value) -> Option<&str> {
    schema["type"].as_str().or(schema["type"][0].as_str())
}

/// A default as one would type it. That of a whole component is left to the component's own fields.
pub(super) fn default_of(field: &Value) -> Option<String> {
    match &field["default"] {
        Value::Null => None,
        Value::Number(number) => Some(number.as_f64()?.to_string()),
        Value::Object(fields) if fields.contains_key("y") => {
            let axes =
                ["x", "y", "z", "w"].into_iter().filter_map(|axis| Some(fields.get(axis)?.as_f64()?.to_string()));
            Some(format!("[{}]", Vec::from_iter(axes).join(", ")))
        }
        Value::Object(fields) if fields.len() > 1 => None,
        other => Some(other.to_string()),
    }
}
