//! Generates the JSON schema, the component reference and the TypeScript that follows from the Rust types. It exists
//! only in the test build, where a test fails for each file that is stale. `npm run regenerate` writes them.

mod declarations;
mod layouts;
mod presets;
mod reference;
mod schema;
mod types;
mod typescript;
mod values;

use std::fs;
use std::path::Path;

use schemars::generate::SchemaSettings;

fn assert_current(file: &str, generated: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
    if std::env::var_os("TWINSTEP_RECORD").is_some() {
        fs::write(&path, generated).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == generated, "{file} is stale. Run `npm run regenerate`.");
}

#[test]
fn the_json_schema_is_current() {
    // Draft 7 is the one that every editor reads.
    assert_current("schema/scene.schema.json", &format!("{:#}\n", schema::scene_file(SchemaSettings::draft07())));
}

#[test]
fn the_component_reference_is_current() {
    assert_current("docs/components.md", &reference::render(&schema::scene_file(SchemaSettings::draft2020_12())));
}

#[test]
fn the_typescript_types_are_current() {
    for (file, text) in types::render() {
        assert_current(&format!("bindings/ts/types/{file}.ts"), &text);
    }
}

#[test]
fn the_typescript_layouts_are_current() {
    assert_current("bindings/ts/character/layouts.ts", &layouts::render());
}

#[test]
fn the_typescript_presets_are_current() {
    assert_current("bindings/ts/character/presets.ts", &presets::render());
}
