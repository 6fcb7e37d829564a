//! Serde's complaints in the library's own words.

use std::fmt::{self, Display};

use serde::de::{self, Expected, Unexpected};

use crate::base::PhysicsError;
use crate::base::check::Shown;

/// The longest piece of the input that a message repeats, in characters.
const QUOTED_CHARS: usize = 80;

fn shortened(text: &str) -> String {
    let mut characters = text.chars();
    let mut start: String = characters.by_ref().take(QUOTED_CHARS).collect();
    start.extend(characters.next().map(|_| '…'));
    start
}

/// The end of a message about a misspelt name: the nearest of `names`, or all of them when none is near.
fn suggestion(wrong: &str, names: &[&str]) -> String {
    let wrong = wrong.to_ascii_lowercase();
    let likeness =
        |name: &str| strsim::generic_jaro_winkler(&Vec::from(wrong.as_str()), &name.to_ascii_lowercase().into_bytes());
    let nearest = names.iter().map(|name| (likeness(name), name)).reduce(|a, b| if b.0 > a.0 { b } else { a });
    match nearest {
        Some((likeness, name)) if likeness > 0.75 => format!("did you mean \"{name}\"?"),
        _ => format!("expected {}", OneOf(names)),
    }
}

/// A choice of names, in a message. The standard `join` is more for a browser to download.
pub(super) struct OneOf<'a>(pub &'a [&'a str]);

impl Display for OneOf<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut before = "one of: ";
        self.0.iter().try_for_each(|name| write!(f, "{}{name}", std::mem::replace(&mut before, ", ")))
    }
}

impl de::Error for PhysicsError {
    fn custom<T: Display>(detail: T) -> Self {
        Self::invalid("", detail.to_string())
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Unit => "null".into(),
            Unexpected::Bool(value) => value.to_string(),
            Unexpected::Float(value) => Shown(value).to_string(),
            Unexpected::Str(text) => format!("the string \"{}\"", shortened(text)),
            Unexpected::Seq => "a list".into(),
            Unexpected::Map => "an object".into(),
            Unexpected::Other(description) => shortened(description),
            _ => "something else".into(),
        };
        Self::custom(format_args!("expected {expected}, got {found}"))
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn invalid_length(length: usize, expected: &dyn Expected) -> Self {
        Self::custom(format_args!("expected {expected}, got a list of {length}"))
    }

    fn unknown_variant(name: &str, names: &'static [&'static str]) -> Self {
        let name = shortened(name);
        Self::custom(format_args!("unknown value \"{name}\"; {}", suggestion(&name, names)))
    }

    fn unknown_field(name: &str, names: &'static [&'static str]) -> Self {
        let name = shortened(name);
        Self::invalid(&name, format!("unknown field; {}", suggestion(&name, names)))
    }

    fn missing_field(name: &'static str) -> Self {
        Self::missing(name)
    }

    fn duplicate_field(name: &'static str) -> Self {
        Self::invalid(name, "this field is given twice")
    }
}
