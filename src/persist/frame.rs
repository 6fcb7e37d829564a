//! The records of a recording. Each has its own checksum, so a stream that is cut anywhere is whole up to there.
//!
//! ```text
//! recording = header frame*
//! frame     = length:u32 !length:u32 payload checksum:16
//! ```
//!
//! The checksum is the start of blake3 over the 16 bytes before the frame (the header, or the last checksum), then the
//! payload. That chain finds a frame that is missing, repeated or out of place; the second length tells a damaged length
//! from a cut.

use std::ops::Range;

use super::bytes::{ByteReader, HEADER_BYTES, put_count};

pub(super) type Link = [u8; HEADER_BYTES];

/// The first byte of each payload but the first, which is a save.
pub(super) mod kind {
    /// Then the tick as a `u64`, the state's hash, and a block with the input.
    pub const COMMIT: u8 = 1;
    /// Then the tick, and a block with the input.
    pub const ABORT: u8 = 2;
    /// Alone: a tick failed inside, so the next one was built cold.
    pub const FAULT: u8 = 3;
}

fn checksum(before: &Link, payload: &[u8]) -> Link {
    let hash = blake3::Hasher::new().update(before).update(payload).finalize();
    std::array::from_fn(|i| hash.as_bytes()[i])
}

/// Appends a frame, and moves `link` on to it.
pub(super) fn write(payload: &[u8], link: &mut Link, to: &mut Vec<u8>) {
    *link = checksum(link, payload);
    put_count(to, payload.len());
    put_count(to, !payload.len());
    to.extend_from_slice(payload);
    to.extend_from_slice(link);
}

/// A stream that ends in this many zeros was cut short: a real checksum is very unlikely to end so.
const UNWRITTEN_BYTES: usize = 4;

pub(super) enum Framing {
    Whole { payload: Range<usize>, end: usize },
    Cut,
    Damaged,
}

/// Checks the frame that starts at `start`, which is past the header.
pub(super) fn read(stream: &[u8], start: usize) -> Framing {
    let mut from = ByteReader(&stream[start - HEADER_BYTES..]);
    let (Ok(before), Ok(length), Ok(inverse)) = (from.array(), from.word(), from.word()) else { return Framing::Cut };
    if length == !inverse {
        let at = stream.len() - from.0.len();
        let Ok(payload) = from.take(length as usize) else { return Framing::Cut };
        let Ok(stored) = from.array() else { return Framing::Cut };
        if checksum(&before, payload) == stored {
            return Framing::Whole { payload: at..at + payload.len(), end: stream.len() - from.0.len() };
        }
    }
    // After a power cut, a file system may give zeros for the blocks that it had not yet written.
    let zeros = stream.iter().rev().take_while(|&&byte| byte == 0).count();
    if zeros > from.0.len() && zeros >= UNWRITTEN_BYTES { Framing::Cut } else { Framing::Damaged }
}
