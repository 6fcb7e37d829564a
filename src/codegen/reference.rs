//! The schema as a page of tables.

use serde_json::Value;

use super::schema::{alternatives, default_of, description, json_type, referred};

const INTRODUCTION: &str = "\
# Component reference

<!-- Generated from the source by `npm run regenerate`. -->

Every field of a scene and of a tick's input, by its name in JSON and TypeScript. Rust and C spell the same names in
snake case. Units are metres, seconds, kilograms and radians. A field with nothing under Default may be left out.

A type that ends in `Patch` has the fields of the component that it changes, all optional. A field that is left out
keeps its value, and `null` restores its default or removes the component.
";

/// The sections that come first. The others follow by name.
const LEADING: [&str; 12] = [
    "Config",
    "Entity",
    "Transform",
    "RigidBody",
    "Collider",
    "Shape",
    "InstanceSet",
    "Joint",
    "CharacterMovement",
    "ScriptedTick",
    "EntityPatch",
    "Command",
];

pub(super) fn render(root: &Value) -> String {
    let page = Page(&root["$defs"]);
    let others = page.0.as_object().unwrap().keys().map(String::as_str);
    let others = others.filter(|name| !LEADING.contains(name) && page.section_of(name) == *name);
    let sections = LEADING.into_iter().chain(others).map(|name| page.section(name, &page.0[name]));
    INTRODUCTION.to_owned() + &page.section("Scene file", root) + &sections.collect::<String>()
}

/// The schema's definitions.
struct Page<'a>(&'a Value);

impl Page<'_> {
    /// A patch with just the fields of its component shares that one's section.
    fn section_of<'n>(&self, name: &'n str) -> &'n str {
        let fields = |name: &str| self.0[name]["properties"].as_object().map(|all| Vec::from_iter(all.keys()));
        name.strip_suffix("Patch").filter(|whole| fields(whole) == fields(name)).unwrap_or(name)
    }

    fn section(&self, title: &str, schema: &Value) -> String {
        let forms = alternatives(schema);
        let body = if forms.len() == 1 {
            self.fields(schema)
        } else if forms.iter().all(|form| form["const"].is_string()) {
            let rows = forms.iter().map(|form| format!("| `{}` | {} |\n", form["const"], description(form)));
            format!("\n| Value | Meaning |\n|---|---|\n{}", rows.collect::<String>())
        } else {
            let described = forms.iter().filter(|form| !description(form).is_empty());
            described.map(|form| self.form(form)).collect()
        };
        format!("\n## {title}\n\n{}\n{body}", description(schema))
    }

    fn form(&self, form: &Value) -> String {
        match self.fields(form) {
            fields if fields.is_empty() => format!("\n{}: {}\n", self.type_name(form), description(form)),
            fields => format!("\n{}\n{fields}", description(form)),
        }
    }

    fn fields(&self, schema: &Value) -> String {
        let Some(properties) = schema["properties"].as_object() else { return String::new() };
        let is_required = |name: &str| schema["required"].as_array().is_some_and(|all| all.contains(&name.into()));
        let mut fields = Vec::from_iter(properties);
        fields.sort_by_key(|(name, field)| (field["const"].is_null(), !is_required(name)));
        let rows = fields.into_iter().map(|(name, field)| {
            let shown = default_of(field).map(|default| format!("`{default}`")).unwrap_or_default();
            let default = if is_required(name) { "required" } else { &shown };
            format!("| `{name}` | {} | {default} | {} |\n", self.type_name(field), description(field))
        });
        format!("\n| Field | Type | Default | Meaning |\n|---|---|---|---|\n{}", rows.collect::<String>())
    }

    fn type_name(&self, schema: &Value) -> String {
        let schema = alternatives(schema)[0];
        if let Some(name) = referred(schema) {
            return format!("[{name}](#{})", self.section_of(name).to_lowercase());
        }
        match json_type(schema).unwrap() {
            _ if schema["const"].is_string() => format!("`{}`", schema["const"]),
            "array" if schema["prefixItems"].is_array() => {
                format!("pairs of {}", self.type_name(&schema["prefixItems"][0]))
            }
            "array" => format!("list of {}", self.type_name(&schema["items"])),
            plain => plain.into(),
        }
    }
}
