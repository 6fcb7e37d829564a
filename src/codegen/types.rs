//! Schemas as TypeScript's types, with their doc comments.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::declarations::{self, ALWAYS_INPUT, Declaration, Direction, OPEN, VALUES};
use super::schema::{alternatives, default_of, description, json_type, referred};
use super::typescript::{BANNER, comment, indent};

/// The text of each file of `bindings/ts/types`, by its name.
pub(super) fn render() -> BTreeMap<&'static str, String> {
    let types = Types {
        declarations: declarations::all(),
        input: declarations::definitions(Direction::Input),
        output: declarations::definitions(Direction::Output),
    };
    let mut bodies = BTreeMap::<_, String>::new();
    for declaration in &types.declarations {
        *bodies.entry(declaration.file).or_default() += &format!("\n{}\n", types.declare(declaration));
    }
    bodies.into_iter().map(|(file, body)| (file, format!("{BANNER}\n{}{body}", types.imports(file, &body)))).collect()
}

struct Types {
    declarations: Vec<Declaration>,
    input: Value,
    output: Value,
}

fn is_null(schema: &Value) -> bool {
    schema["type"] == "null"
}

/// A union of several lines starts on the next one.
fn after_space(text: &str) -> String {
    if text.starts_with('\n') { text.into() } else { format!(" {text}") }
}

impl Types {
    fn definition(&self, rust_name: &str, direction: Direction) -> &Value {
        let definitions = if direction == Direction::Input { &self.input } else { &self.output };
        definitions.get(rust_name).unwrap_or_else(|| panic!("{rust_name} has no schema"))
    }

    fn imports(&self, file: &str, body: &str) -> String {
        let code = body.lines().filter(|line| !line.trim_start().starts_with(['/', '*']));
        let words: BTreeSet<_> = code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric())).collect();
        let names = self.declarations.iter().map(|d| (d.file, d.name)).chain(VALUES.map(|name| ("values", name)));
        let mut imports = BTreeMap::<_, BTreeSet<_>>::new();
        for (from, name) in names.filter(|(from, name)| *from != file && words.contains(name)) {
            imports.entry(from).or_default().insert(name);
        }
        let line =
            |(from, names)| format!("import type {{ {} }} from \"./{from}.js\";\n", Vec::from_iter(names).join(", "));
        imports.into_iter().map(line).collect()
    }

    fn declare(&self, Declaration { name, rust_name, direction, doc, .. }: &Declaration) -> String {
        let schema = self.definition(rust_name, *direction);
        let doc = comment(doc.unwrap_or(description(schema)));
        if schema["properties"].is_object() {
            format!("{doc}export interface {name} {}", self.object(schema, *direction, name.ends_with("Patch")))
        } else {
            format!("{doc}export type {name} ={};", after_space(&self.type_of(schema, *direction)))
        }
    }

    /// Only in a patch does `null` mean something, so only there is it part of a field's type.
    fn object(&self, schema: &Value, direction: Direction, is_patch: bool) -> String {
        let required = |name: &str| schema["required"].as_array()?.iter().position(|known| known == name);
        let mut fields = Vec::from_iter(schema["properties"].as_object().unwrap());
        fields.sort_by_key(|(name, _)| required(name).unwrap_or(usize::MAX));
        let lines = fields.into_iter().map(|(name, field)| {
            let nullable = field["type"][1] == "null" || alternatives(field).into_iter().any(is_null);
            let type_name = match field["typescript"].as_str() {
                Some(given) => given.into(),
                None if is_patch && nullable => self.type_of(field, direction) + " | null",
                None => self.type_of(field, direction),
            };
            let mark = if required(name).is_some() { "" } else { "?" };
            format!("{}{name}{mark}:{};\n", comment(&self.field_doc(field, direction)), after_space(&type_name))
        });
        format!("{{\n{}}}", indent(&lines.collect::<String>()))
    }

    /// The field's own doc comment, what each of its choices means, and its default.
    fn field_doc(&self, field: &Value, direction: Direction) -> String {
        let mut doc = description(field).to_owned();
        if let Some(name) = referred(alternatives(field)[0]) {
            for choice in alternatives(self.definition(name, direction)).iter().filter(|c| c["const"].is_string()) {
                doc += &format!("\n- `{}`: {}", choice["const"], description(choice));
            }
        }
        match default_of(field) {
            Some(default) if direction == Direction::Input => format!("{doc}\n@default {default}"),
            _ => doc,
        }
    }

    fn type_of(&self, schema: &Value, direction: Direction) -> String {
        let members = Vec::from_iter(alternatives(schema).into_iter().filter(|member| !is_null(member)));
        let types = Vec::from_iter(members.iter().map(|member| self.single(member, direction)));
        if types.len() == 1 || !types.iter().any(|text| text.contains('\n')) {
            return types.join(" | ");
        }
        let lines = members
            .iter()
            .zip(types)
            .map(|(member, text)| format!("{}| {}\n", comment(description(member)), text.replace('\n', "\n  ")));
        format!("\n{}", indent(&lines.collect::<String>()).trim_end())
    }

    /// A type that is no union.
    fn single(&self, schema: &Value, direction: Direction) -> String {
        if let Some(name) = referred(schema) {
            return self.named(name, direction);
        }
        match json_type(schema) {
            _ if schema["const"].is_string() => schema["const"].to_string(),
            Some("object") => self.object(schema, direction, false),
            Some("array") => self.list(schema, direction),
            Some("number" | "integer") => "number".into(),
            Some(plain @ ("boolean" | "string")) => plain.into(),
            _ => panic!("no TypeScript is known for {schema}"),
        }
    }

    fn list(&self, schema: &Value, direction: Direction) -> String {
        let readonly = if direction == Direction::Input { "readonly " } else { "" };
        if let Some(items) = schema["prefixItems"].as_array() {
            let items = Vec::from_iter(items.iter().map(|item| self.type_of(item, direction)));
            return format!("{readonly}[{}]", items.join(", "));
        }
        match self.type_of(&schema["items"], direction) {
            // Typed arrays are accepted too.
            item if item == "number" && direction == Direction::Input => "ArrayLike<number>".into(),
            item if item.starts_with("readonly ") || item.contains("| ") => format!("{readonly}({item})[]"),
            item => format!("{readonly}{item}[]"),
        }
    }

    fn named(&self, rust_name: &str, direction: Direction) -> String {
        let direction = if ALWAYS_INPUT.contains(&rust_name) { Direction::Input } else { direction };
        if let Some(found) = self.declarations.iter().find(|d| d.rust_name == rust_name && d.direction == direction) {
            return found.name.into();
        }
        if let Some(component) = rust_name.strip_suffix("Patch") {
            return format!("Patch<{component}>");
        }
        let in_full = || self.type_of(self.definition(rust_name, direction), direction);
        match rust_name {
            "Vec3" | "Quat" if direction == Direction::Input => format!("{rust_name}Like"),
            _ if VALUES.contains(&rust_name) => rust_name.into(),
            _ if OPEN.contains(&rust_name) => in_full() + " | (string & {})",
            _ => in_full(),
        }
    }
}
