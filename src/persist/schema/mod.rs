//! Generates `schema/scene.schema.json` and `docs/components.md` from the types, and fails when either is stale.
//! It exists only in the test build. To write both again: `TWINSTEP_RECORD=1 cargo test --lib schema`.

mod reference;
mod values;

use std::fs;
use std::path::Path;

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::{Value, json};

use super::scene_file::SceneFile;

fn generate(settings: SchemaSettings) -> Value {
    let settings = settings.with_transform(RecursiveTransform(tidy));
    let mut schema = settings.into_generator().into_root_schema_for::<SceneFile>().to_value();
    schema["title"] = "Twinstep scene file".into();
    schema["properties"]["$schema"] = json!({"type": "string", "description": "Where an editor finds this schema."});
    schema
}

fn tidy(schema: &mut Schema) {
    // A doc comment, without its example, its Rust links and its line breaks.
    if let Some(Value::String(text)) = schema.get_mut("description") {
        let summary = text.split("\n\n").next().unwrap_or_default();
        *text = summary.replace('\n', " ").replace("[`", "`").replace("`]", "`");
    }
    // Rust's number types mean nothing to an editor.
    schema.remove("format");
    // A field with a default may be left out.
    let properties = schema.get("properties").cloned().unwrap_or_default();
    if let Some(Value::Array(required)) = schema.get_mut("required") {
        required.retain(|name| name.as_str().is_some_and(|name| properties[name].get("default").is_none()));
        if required.is_empty() {
            schema.remove("required");
        }
    }
}

fn assert_current(file: &str, generated: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
    if std::env::var_os("TWINSTEP_RECORD").is_some() {
        fs::write(&path, generated).unwrap();
    }
    let is_current = fs::read_to_string(path).unwrap() == generated;
    assert!(is_current, "{file} is stale; run `TWINSTEP_RECORD=1 cargo test --lib schema`");
}

#[test]
fn the_json_schema_is_current() {
    // Draft 7 is the one that every editor reads.
    assert_current("schema/scene.schema.json", &format!("{:#}\n", generate(SchemaSettings::draft07())));
}

#[test]
fn the_component_reference_is_current() {
    assert_current("docs/components.md", &reference::render(&generate(SchemaSettings::draft2020_12())));
}
