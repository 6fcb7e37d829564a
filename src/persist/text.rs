//! A text file as editors save it, in UTF-8 or UTF-16, with or without a byte order mark.

use super::bytes::FileKind;
use crate::base::limits::MAX_DOCUMENT_BYTES;
use crate::base::{PhysicsError, Result, check};

/// A zero within this many bytes marks a binary file. A later one is reported in its place.
const BINARY_PROBE_BYTES: usize = 64;

pub(super) fn decode(bytes: &[u8]) -> Result<String> {
    if let Some(kind) = FileKind::of(bytes) {
        return Err(PhysicsError::invalid("", format!("expected a scene file, got a {}", kind.as_str())));
    }
    check::count(bytes.len(), MAX_DOCUMENT_BYTES, "bytes in a scene file", "")?;
    // JSON starts with an ASCII character, so without a mark the zeros beside it give the encoding away.
    let text = match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] | [1..=0x7F, 0, 0, 0, ..] | [0, 0, 0, 1..=0x7F, ..] => {
            return Err(PhysicsError::invalid("", "the file is UTF-32, or is not text; save it as UTF-8"));
        }
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ if bytes.iter().take(BINARY_PROBE_BYTES).any(|&byte| byte == 0) => {
            return Err(PhysicsError::invalid("", "this is neither text, nor a save, a recording or a snapshot"));
        }
        _ => String::from_utf8(bytes.to_vec()).map_err(|cause| {
            let (good, bad) = bytes.split_at(cause.utf8_error().valid_up_to());
            undecodable(&String::from_utf8_lossy(good), &format!("the byte {:#04X} is not UTF-8", bad[0]))
        })?,
    };
    // With one kind of line end, the JSON parser counts lines as editors do.
    Ok(text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n"))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (units, odd) = bytes.as_chunks();
    let mut text = String::with_capacity(units.len());
    for character in char::decode_utf16(units.iter().map(|&pair| unit(pair))) {
        text.push(character.map_err(|_| undecodable(&text, "half of a UTF-16 character is missing"))?);
    }
    if odd.is_empty() { Ok(text) } else { Err(undecodable(&text, "the file ends within a UTF-16 character")) }
}

fn undecodable(before: &str, cause: &str) -> PhysicsError {
    let path = super::outline::path_at(before, before.len());
    placed(&PhysicsError::invalid(&path, format!("{cause}; save the file as UTF-8")), before, before.len())
}

/// The error with the line and column of the byte at `offset`.
pub(super) fn placed(error: &PhysicsError, text: &str, offset: usize) -> PhysicsError {
    let before = &text[..text.floor_char_boundary(offset)];
    let line = before.matches('\n').count() + 1;
    let column = before.chars().rev().take_while(|&character| character != '\n').count() + 1;
    PhysicsError::new(error.code(), error.path(), format!("{} (line {line}, column {column})", error.detail()))
}
