//! Explains why a text is not JSON, in words that its author can act on.

use super::{outline, text};
use crate::base::{PhysicsError, Result};

/// Refuses text that is past a limit, before anything is built from it.
pub(super) fn check_limits(source: &str) -> Result<()> {
    outline::excess(source).map_or(Ok(()), |(offset, error)| Err(at(offset, error, source)))
}

fn at(offset: usize, error: PhysicsError, source: &str) -> PhysicsError {
    text::placed(&error.within(&outline::path_at(source, offset)), source, offset)
}

/// The first fault in the text's syntax, with its path and place.
pub(super) fn fault(source: &str) -> Option<PhysicsError> {
    if source.trim().is_empty() {
        return Some(PhysicsError::invalid("", "the file is empty; the smallest scene is {}"));
    }
    let fault = serde_json::from_str::<serde_json::Value>(source).err()?;
    let line_start: usize = source.split_inclusive('\n').take(fault.line().saturating_sub(1)).map(str::len).sum();
    let offset = source.floor_char_boundary((line_start + fault.column()).saturating_sub(1));
    let message = fault.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let detail = match hint(source, offset) {
        _ if fault.is_eof() => "the file ends too soon: it is cut short, or a bracket or a quote is not closed".into(),
        Some(hint) => format!("not valid JSON: {hint}"),
        None => format!("not valid JSON: {cause}"),
    };
    Some(at(offset, PhysicsError::invalid("", detail), source))
}

/// A hint for a common mistake at `offset`, such as syntax that another language allows and JSON does not.
fn hint(source: &str, offset: usize) -> Option<&'static str> {
    let (before, rest) = source.split_at(offset);
    let word = &source[before.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len()..];
    let starts = |words: &[&str]| words.iter().any(|start| word.starts_with(start));
    let after_word = word.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let is_key = after_word.len() < word.len() && after_word.trim_start().starts_with(':');
    Some(match rest.chars().next()? {
        '/' | '#' => "it has no comments; a scene takes a \"description\"",
        '\'' | '‘' | '’' | '“' | '”' | '„' => "strings and keys need straight double quotes",
        '\u{A0}' | '\u{202F}' | '\u{200B}' | '\u{FEFF}' => {
            "there is an invisible character here, such as a no-break space"
        }
        '`' => "remove the backticks of the Markdown that it was copied from",
        '−' | '–' => "a minus sign must be a plain hyphen",
        '.' if rest[1..].starts_with(|c: char| c.is_ascii_digit()) => "a number has one point, with a digit before it",
        '0'..='9' if before.strip_suffix(',').is_some_and(|b| b.ends_with(|c: char| c.is_ascii_digit())) => {
            "decimals take a point, not a comma"
        }
        _ if is_key => "keys need double quotes",
        _ if starts(&["NaN", "nan", "Infinity", "inf"]) => "numbers must be finite",
        _ if starts(&["True", "False", "None", "undefined"]) => "it spells these true, false and null",
        _ => return None,
    })
}
