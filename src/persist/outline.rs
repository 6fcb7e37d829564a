//! Converts between paths such as `entities[3].collider` and offsets in JSON text, which need not be valid.

use std::fmt::Write;
use std::ops::ControlFlow::{self, Break, Continue};

use crate::base::limits::{MAX_ENTITIES, MAX_NESTING};
use crate::base::{PhysicsError, check};

/// The longest key that a path repeats, in bytes.
const KEY_BYTES: usize = 80;

/// An open list or object.
struct Level {
    /// The length of its own path.
    path_length: usize,
    /// For a list, how many items have begun.
    items: Option<usize>,
}

/// Where a key or an item begins, or where a list or object ends and its own path holds again.
struct Mark<'a> {
    offset: usize,
    path: &'a str,
    open: &'a [Level],
    begins: bool,
}

/// Visits every mark in order. Without `with_paths` they are empty, which is much faster.
fn walk<B>(text: &str, with_paths: bool, mut visit: impl FnMut(Mark<'_>) -> ControlFlow<B>) -> Option<B> {
    let (bytes, mut path, mut open) = (text.as_bytes(), String::new(), Vec::<Level>::new());
    let (mut next, mut between_members) = (0, false);
    while let Some(&byte) = bytes.get(next) {
        let offset = next;
        next = if byte == b'"' { string_end(bytes, offset) } else { offset + 1 };
        let closes = matches!(byte, b']' | b'}');
        if byte.is_ascii_whitespace() {
            continue;
        }
        if let Some(level) = open.last_mut().filter(|_| between_members || closes) {
            path.truncate(level.path_length);
            match &mut level.items {
                _ if closes => drop(open.pop()),
                Some(items) if with_paths => drop(write!(path, "[{}]", std::mem::replace(items, *items + 1))),
                Some(items) => *items += 1,
                None if with_paths && byte == b'"' => push_key(&mut path, &text[offset..next]),
                None => {}
            }
            if let Break(found) = visit(Mark { offset, path: &path, open: &open, begins: !closes }) {
                return Some(found);
            }
        }
        between_members = matches!(byte, b'[' | b'{' | b',');
        if matches!(byte, b'[' | b'{') {
            open.push(Level { path_length: path.len(), items: (byte == b'[').then_some(0) });
        }
    }
    None
}

fn string_end(bytes: &[u8], start: usize) -> usize {
    let mut at = start + 1;
    while at < bytes.len() && bytes[at] != b'"' {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    bytes.len().min(at + 1)
}

fn push_key(path: &mut String, quoted: &str) {
    let key = serde_json::from_str(quoted).unwrap_or_else(|_| String::new());
    if !path.is_empty() && !key.is_empty() {
        path.push('.');
    }
    path.push_str(&key[..key.floor_char_boundary(KEY_BYTES)]);
}

/// Where the value at `path` begins, or else the nearest value that would hold it.
pub(super) fn offset_of(text: &str, path: &str) -> usize {
    let mut nearest = (0, text.len() - text.trim_start().len());
    walk::<()>(text, true, |mark| {
        let holds = path.strip_prefix(mark.path).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']));
        if mark.begins && holds && mark.path.len() >= nearest.0.max(1) {
            nearest = (mark.path.len(), mark.offset);
        }
        Continue(())
    });
    nearest.1
}

/// The path of the value that the byte at `offset` is in, or follows.
pub(super) fn path_at(text: &str, offset: usize) -> String {
    let mut path = String::new();
    walk(text, true, |mark| {
        if mark.offset > offset || mark.open.len() > MAX_NESTING {
            return Break(());
        }
        mark.path.clone_into(&mut path);
        Continue(())
    });
    path
}

/// The first place at which the text is nested too deep or lists too many objects, before anything is built from it.
pub(super) fn excess(text: &str) -> Option<(usize, PhysicsError)> {
    walk(text, false, |Mark { offset, open, .. }| {
        let is_object = text.as_bytes()[offset] == b'{';
        let objects = open.last().and_then(|level| level.items).filter(|_| is_object).unwrap_or(0);
        let checked = check::count(open.len(), MAX_NESTING, "levels of nesting", "")
            .and_then(|()| check::count(objects, MAX_ENTITIES, "objects in one list", ""));
        checked.map_or_else(|error| Break((offset, error)), Continue)
    })
}
