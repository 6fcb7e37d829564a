//! Small pieces of TypeScript source.

use serde_json::Value;

/// The first lines of every generated file.
pub(super) const BANNER: &str = "\
// Generated from the Rust types by `npm run regenerate` (src/codegen). Do not edit.
// biome-ignore-all format: generated
";

/// Leaves room for the indentation and the comment's marks in a line of 120.
const COMMENT_WIDTH: usize = 105;

/// A doc comment and its line break, or nothing for an empty text. Each line of `text` is wrapped by itself.
pub(super) fn comment(text: &str) -> String {
    let lines: Vec<_> = text.trim().lines().flat_map(wrap).collect();
    match &lines[..] {
        [] => String::new(),
        [line] => format!("/** {line} */\n"),
        _ => {
            let lines = lines.iter().map(|line| format!(" * {line}").trim_end().to_owned() + "\n");
            format!("/**\n{} */\n", lines.collect::<String>())
        }
    }
}

fn wrap(text: &str) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < COMMENT_WIDTH => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}

pub(super) fn indent(text: &str) -> String {
    text.lines().map(|line| format!("  {line}\n")).collect()
}

/// A JSON value as an expression, with its lists frozen.
pub(super) fn literal(value: &Value) -> String {
    match value {
        Value::Number(number) => number.as_f64().unwrap().to_string(),
        Value::Array(items) => format!("Object.freeze([{}])", Vec::from_iter(items.iter().map(literal)).join(", ")),
        Value::Object(fields) => {
            let fields = fields.iter().map(|(name, value)| format!("{name}: {}", literal(value)));
            format!("{{ {} }}", Vec::from_iter(fields).join(", "))
        }
        Value::Null | Value::Bool(_) | Value::String(_) => value.to_string(),
    }
}
