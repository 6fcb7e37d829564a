//! The envelope of all that a feed sends. It goes out on every tick, so it is far smaller than that of a file.
//!
//! ```text
//! packet = kind:u8 formatVersion:u8 simulationVersion:varint feed:2 tick:varint body checksum:4
//! ```

use crate::base::limits::{MAX_FILE_BYTES, MAX_SAFE_INTEGER};
use crate::base::{Result, SIMULATION_VERSION, check};
use crate::persist::bytes::{ByteReader, corrupt, unsupported};

const FORMAT_VERSION: u8 = 1;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Ticks = b'T' as isize,
    Welcome = b'W' as isize,
}

/// Tells one feed from another: the start of the room's hash as the feed began.
pub(super) type FeedTag = [u8; 2];

pub(super) struct Packet<'a> {
    pub feed: FeedTag,
    /// The tick of a welcome, or the one that a run of ticks follows.
    pub tick: u64,
    pub body: &'a [u8],
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let hash = blake3::hash(bytes);
    std::array::from_fn(|i| hash.as_bytes()[i])
}

impl<'a> Packet<'a> {
    pub fn write(&self, kind: Kind) -> Vec<u8> {
        let mut bytes = vec![kind as u8, FORMAT_VERSION];
        put_varint(&mut bytes, SIMULATION_VERSION.into());
        bytes.extend_from_slice(&self.feed);
        put_varint(&mut bytes, self.tick);
        bytes.extend_from_slice(self.body);
        let checksum = checksum(&bytes);
        bytes.extend_from_slice(&checksum);
        bytes
    }

    pub fn read(bytes: &'a [u8], kind: Kind) -> Result<Self> {
        check::count(bytes.len(), MAX_FILE_BYTES, "bytes", "bytes")?;
        // The checksum speaks first, so that a damaged version is not taken for another one.
        let whole = bytes.split_last_chunk().filter(|(body, stored)| checksum(body) == **stored);
        let damaged = || corrupt("the checksum does not match: these bytes are damaged, cut short or not from a feed");
        let mut from = ByteReader(whole.ok_or_else(damaged)?.0);
        let [found, format] = from.array()?;
        if found != kind as u8 {
            return Err(corrupt(match kind {
                Kind::Ticks => "expected the bytes of a feed's take, got others, such as a welcome",
                Kind::Welcome => "expected a feed's welcome, got other bytes, such as those of its take",
            }));
        }
        let versions = [
            ("format", format.into(), FORMAT_VERSION.into()),
            ("simulation", from.varint()?, SIMULATION_VERSION.into()),
        ];
        if let Some((name, theirs, ours)) =
            versions.into_iter().find(|(_, theirs, ours): &(_, u64, u64)| theirs != ours)
        {
            return Err(unsupported(format!(
                "the feed has {name} version {theirs}, and this release has version {ours}; update the older side"
            )));
        }
        Ok(Self { feed: from.array()?, tick: from.tick_after(0)?, body: from.0 })
    }
}

/// Appends a number in groups of seven bits, the lowest first. The top bit of a byte says that another follows.
pub(super) fn put_varint(to: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        to.push(number as u8 | 0x80);
        number >>= 7;
    }
    to.push(number as u8);
}

impl ByteReader<'_> {
    pub(super) fn varint(&mut self) -> Result<u64> {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let [byte] = self.array()?;
            number |= u64::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(corrupt("a number has more than 64 bits"))
    }

    /// A count or a length. One too great for this target is certainly more than the bytes that are left.
    pub(super) fn count(&mut self) -> Result<usize> {
        self.varint().map(|count| count.try_into().unwrap_or(usize::MAX))
    }

    /// A tick, stored as its distance from `base`.
    pub(super) fn tick_after(&mut self, base: u64) -> Result<u64> {
        let tick = base.saturating_add(self.varint()?);
        if tick <= MAX_SAFE_INTEGER { Ok(tick) } else { Err(corrupt("a tick is out of range")) }
    }
}
