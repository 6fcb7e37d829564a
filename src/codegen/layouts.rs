//! TypeScript's end of the packed rows of a state, an intent and parameters.
//!
//! Each is one flat function, because a step is so short that a call for each field would be much of its time.

use serde_json::{Value, json};

use super::typescript::{BANNER, indent, literal};
use crate::wire::Packed;
use crate::wire::fields::Fields;
use crate::{Intent, MovementParams, PlayerState};

/// A host's own state may have these names for other things, so each is read only under the parameter beside it.
const STATE_PARAMETERS: [(&str, &str); 2] = [("crouched", "crouchHalfHeight"), ("airSeconds", "coyoteSeconds")];

/// One number of a row.
struct Word {
    field: &'static str,
    /// Which of the field's own fields it is, where the field is a vector.
    axis: Option<&'static str>,
    is_boolean: bool,
}

impl Word {
    fn variable(&self) -> String {
        format!("{}{}", self.field, self.axis.unwrap_or_default().to_uppercase())
    }
}

struct Row(Vec<Word>, &'static [(&'static str, &'static str)]);

fn element(index: usize) -> String {
    if index == 0 { "words[at]".into() } else { format!("words[at + {index}]") }
}

fn commas(items: impl Iterator<Item = String>) -> String {
    Vec::from_iter(items).join(", ")
}

impl Row {
    fn of<T: Packed>() -> Self {
        let words = T::LAYOUT.iter().flat_map(|&(path, rust_type)| {
            let (field, axis) = path.split_once('.').map_or((path, None), |(field, axis)| (field, Some(axis)));
            let axes = if rust_type == "Vec3" { vec![Some("x"), Some("y"), Some("z")] } else { vec![axis] };
            axes.into_iter().map(move |axis| Word { field, axis, is_boolean: rust_type == "bool" })
        });
        Self(words.collect(), T::OPTIONAL)
    }

    /// The words of each field.
    fn fields(&self) -> impl Iterator<Item = &[Word]> {
        self.0.chunk_by(|a, b| a.field == b.field)
    }

    fn names(&self) -> String {
        commas(self.fields().map(|words| words[0].field.into()))
    }

    /// The body of a function that writes `value`. A field that `defaults` has may be absent. It returns `result`, which
    /// may use the bits of the optional fields that are `present`.
    fn pack(&self, defaults: &Value, result: &str) -> String {
        let bindings = self.fields().map(|words| match defaults.get(words[0].field) {
            Some(default) => format!("{} = {}", words[0].field, literal(default)),
            None => words[0].field.into(),
        });
        let mut body = format!("const {{ {} }} = value;\n", commas(bindings));
        for words in self.fields().filter(|words| words[0].axis.is_some()) {
            let axes = commas(words.iter().map(|word| format!("{}: {}", word.axis.unwrap(), word.variable())));
            body += &format!("if (!isObject({0})) return false;\nconst {{ {axes} }} = {0};\n", words[0].field);
        }
        for word in &self.0 {
            let expected = if word.is_boolean { "boolean" } else { "number" };
            body += &format!("if (typeof {} !== \"{expected}\") return false;\n", word.variable());
        }
        // No optional field takes more than three words.
        body += &format!("to.reserve({});\nconst {{ words, at }} = to;\n", self.0.len() + 1 + 3 * self.1.len());
        for (index, word) in self.0.iter().enumerate() {
            body += &format!(
                "{} = {}{};\n",
                element(index),
                word.variable(),
                if word.is_boolean { " ? 1 : 0" } else { "" }
            );
        }
        body += &format!("let present = 0;\nlet end = at + {};\n", self.0.len() + 1);
        for (bit, &(name, rust_type)) in self.1.iter().enumerate() {
            let source = source_of(name);
            let write = indent(&format!("{}\npresent |= {};", write_optional(name, rust_type), 1 << bit));
            body += &format!("const {name} = {source};\nif ({name} !== undefined) {{\n{write}}}\n");
        }
        indent(&format!("{body}{} = present;\nto.at = end;\nreturn {result};", element(self.0.len())))
    }

    /// The statements that read the optional fields into `value`.
    fn read_optional(&self) -> String {
        let line = |(bit, &(name, rust_type)): (usize, &(&str, &str))| {
            let read = match rust_type {
                "f64" => "from.number()",
                "bool" => "from.flag()",
                "MovementShape" => r#"from.flag() ? "capsule" : "box""#,
                _ => panic!("{name} has a type that is not known here"),
            };
            format!("if (present & {}) value.{name} = {read};\n", 1 << bit)
        };
        format!("const present = from.number();\n{}", self.1.iter().enumerate().map(line).collect::<String>())
    }

    /// The statements that read the plain fields into a `value` of this type, which ends with those in `last`, and then the
    /// optional ones.
    fn read(&self, type_name: &str, last: &str) -> String {
        let mut indices = 0..;
        let mut next = |word: &Word| {
            let conversion = if word.is_boolean { "!== 0" } else { "as number" };
            format!("{}: {} {conversion}", word.axis.unwrap_or(word.field), element(indices.next().unwrap()))
        };
        let fields = self.fields().map(|words| match words[0].axis {
            Some(_) => format!("{}: {{ {} }},\n", words[0].field, commas(words.iter().map(&mut next))),
            None => format!("{},\n", next(&words[0])),
        });
        let (fields, count) = (indent(&format!("{}{last}", fields.collect::<String>())), self.0.len());
        let plain = format!(
            "const {{ words, at }} = from;\nfrom.at = at + {count};\nconst value: {type_name} = {{\n{fields}}};"
        );
        indent(&format!("{plain}\n{}", self.read_optional()))
    }
}

/// The expression that reads an optional field of `value`.
fn source_of(name: &str) -> String {
    match STATE_PARAMETERS.iter().find(|(field, _)| *field == name) {
        Some((_, parameter)) => format!("params.{parameter} == null ? undefined : value.{name}"),
        None => format!("value.{name}"),
    }
}

/// The statements that check an optional field and append it.
fn write_optional(name: &str, rust_type: &str) -> String {
    let number = |value: &str| format!("if (typeof {value} !== \"number\") return false;\nwords[end++] = {value};");
    match rust_type {
        "f64" => number(name),
        "bool" => format!("if (typeof {name} !== \"boolean\") return false;\nwords[end++] = {name} ? 1 : 0;"),
        "MovementShape" => format!(
            "if ({name} !== \"box\" && {name} !== \"capsule\") return false;\nwords[end++] = {name} === \"box\" ? 0 : 1;"
        ),
        "Vec3" => {
            let axes = ["x", "y", "z"].map(number).join("\n");
            format!("if (!isObject({name})) return false;\nconst {{ x, y, z }} = {name};\n{axes}")
        }
        _ => panic!("{name} has a type that is not known here"),
    }
}

pub(super) fn render() -> String {
    let (state, intent, params) = (Row::of::<PlayerState>(), Row::of::<Intent>(), Row::of::<MovementParams>());
    let intent_names = intent.fields().map(|words| words[0].field).chain(intent.1.iter().map(|&(name, _)| name));
    // A flag that is false is left out of an intent's JSON.
    let mut intent_defaults = json!(Intent::default());
    intent.0.iter().filter(|word| word.is_boolean).for_each(|word| intent_defaults[word.field] = false.into());
    format!(
        r#"{BANNER}
// Each `pack` function writes a row of numbers, or returns false when a field has another type.

import type {{ Reader }} from "../boundary/reader.js";
import type {{ Writer }} from "../boundary/writer.js";
import type {{ CharacterState, MovementParams }} from "../types/character.js";
import {{ readGround }} from "./ground.js";

export type Fields = Record<string, unknown>;

export function isObject(value: unknown): value is Fields {{
  return typeof value === "object" && value !== null;
}}

export function isIntentField(name: string): boolean {{
  return {is_intent_field};
}}

/** The state alone, out of an object that may hold much else. */
export function pickState(value: Fields, params: Fields): Fields {{
  const {{ {state_names} }} = value;
  return {{ {state_names}, {picked} }};
}}

export function packState(to: Writer, value: Fields, params: Fields): boolean {{
{pack_state}}}

export function packIntent(to: Writer, value: Fields): boolean {{
{pack_intent}}}

/** `count` is how many fields the object has. One that is not packed, beside the lists of layers, is unknown. */
export function packParams(to: Writer, value: Fields, count: number): boolean {{
{pack_params}}}

function countBits(bits: number): number {{
  return bits === 0 ? 0 : 1 + countBits(bits & (bits - 1));
}}

export function readState(from: Reader): CharacterState {{
{read_state}  if (from.flag()) value.ground = readGround(from);
  return value;
}}

export function readParams(from: Reader): MovementParams {{
{read_params}  value.layers = from.texts();
  value.collidesWith = from.texts();
  return value;
}}
"#,
        is_intent_field = Vec::from_iter(intent_names.map(|name| format!("name === \"{name}\""))).join(" || "),
        state_names = state.names(),
        picked = commas(STATE_PARAMETERS.iter().map(|(name, _)| format!("{name}: {}", source_of(name)))),
        pack_state = state.pack(&Value::Null, "true"),
        pack_intent = intent.pack(&intent_defaults, "true"),
        pack_params =
            params.pack(&Value::Null, &format!("count === {} + countBits(present)", MovementParams::REQUIRED)),
        read_state = state.read("CharacterState", ""),
        read_params = params.read("MovementParams", "layers: [],\ncollidesWith: [],\n"),
    )
}
