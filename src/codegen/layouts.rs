//! TypeScript's end of the packed rows of a state, an intent and parameters.
//!
//! Each is one flat function, because a step is so short that a call for each field would be much of its time.

use serde_json::{Value, json};

use super::typescript::{BANNER, indent, literal};
use crate::wire::Packed;
use crate::wire::fields::Fields;
use crate::{CharacterState, Intent, MovementParams};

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

struct Row(Vec<Word>);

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
        let words = Vec::from_iter(words);
        assert_eq!(words.len(), T::WORDS, "a packed field has a type that is not known here");
        Self(words)
    }

    /// The words of each field.
    fn fields(&self) -> impl Iterator<Item = &[Word]> {
        self.0.chunk_by(|a, b| a.field == b.field)
    }

    fn names(&self) -> String {
        commas(self.fields().map(|words| words[0].field.into()))
    }

    /// The body of a function that writes `value`. A field that `defaults` has may be absent.
    fn pack(&self, defaults: &Value) -> String {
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
        body += "const { words, at } = to;\n";
        for (index, word) in self.0.iter().enumerate() {
            body += &format!(
                "{} = {}{};\n",
                element(index),
                word.variable(),
                if word.is_boolean { " ? 1 : 0" } else { "" }
            );
        }
        indent(&format!("{body}to.at = at + {};\nreturn true;", self.0.len()))
    }

    /// The body of a function that reads the row. `rest` holds the fields that follow it.
    fn read(&self, rest: &str) -> String {
        let mut indices = 0..;
        let mut next = |word: &Word| {
            let conversion = if word.is_boolean { "!== 0" } else { "as number" };
            format!("{}: {} {conversion}", word.axis.unwrap_or(word.field), element(indices.next().unwrap()))
        };
        let fields = self.fields().map(|words| match words[0].axis {
            Some(_) => format!("{}: {{ {} }},\n", words[0].field, commas(words.iter().map(&mut next))),
            None => format!("{},\n", next(&words[0])),
        });
        let fields = indent(&(fields.collect::<String>() + rest));
        indent(&format!("const {{ words, at }} = from;\nfrom.at = at + {};\nreturn {{\n{fields}}};", self.0.len()))
    }
}

pub(super) fn render() -> String {
    let (state, intent, params) = (Row::of::<CharacterState>(), Row::of::<Intent>(), Row::of::<MovementParams>());
    format!(
        r#"{BANNER}
// Each `pack` function writes a row of numbers, or returns false when a field has another type.

import type {{ Reader }} from "../boundary/reader.js";
import type {{ Writer }} from "../boundary/writer.js";
import type {{ CharacterState, MovementParams }} from "../types/character.js";
import type {{ CharacterReport }} from "../types/tick.js";

export type Fields = Record<string, unknown>;

/** How many fields the parameters have, the lists of layers included. */
export const PARAMS_FIELD_COUNT = {params_field_count};

export function isObject(value: unknown): value is Fields {{
  return typeof value === "object" && value !== null;
}}

export function isIntentField(name: string): boolean {{
  return {is_intent_field};
}}

/** The state alone, out of an object that may hold much else. */
export function pickState({{ {state_names} }}: Fields): Fields {{
  return {{ {state_names} }};
}}

export function packState(to: Writer, value: Fields): boolean {{
{pack_state}}}

export function packIntent(to: Writer, value: Fields): boolean {{
{pack_intent}}}

export function packParams(to: Writer, value: Fields): boolean {{
{pack_params}}}

export function readState(from: Reader): CharacterState {{
{read_state}}}

export function readReport(from: Reader): CharacterReport {{
  const entity = from.id();
  const {{ {state_names} }} = readState(from);
  const sequence = from.optional();
  if (sequence === undefined) return {{ entity, {state_names} }};
  return {{ entity, {state_names}, sequence }};
}}

export function readParams(from: Reader): MovementParams {{
{read_params}}}
"#,
        params_field_count = MovementParams::NAMES.len(),
        is_intent_field =
            Vec::from_iter(intent.fields().map(|words| format!("name === \"{}\"", words[0].field))).join(" || "),
        state_names = state.names(),
        pack_state = state.pack(&Value::Null),
        pack_intent = intent.pack(&json!(Intent::default())),
        pack_params = indent(&format!("to.reserve({});", MovementParams::WORDS)) + &params.pack(&Value::Null),
        read_state = state.read(""),
        read_params = params.read("layers: from.texts(),\ncollidesWith: from.texts(),\n"),
    )
}
