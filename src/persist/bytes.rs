//! What the binary formats share: their first bytes, and a reader that never trusts a length.

use crate::base::limits::MAX_FILE_BYTES;
use crate::base::{ErrorCode, PhysicsError, Result, check};

/// The newest version of the formats of saves, recordings and stored ticks.
const FORMAT_VERSION: u32 = 1;

/// A magic, a format version and a simulation version.
pub(super) const HEADER_BYTES: usize = 16;

/// Which binary format some bytes claim to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// From `Kernel::save`.
    Save,
    /// From `Kernel::start_recording`.
    Recording,
    /// From `CollisionSnapshot::to_bytes`.
    Snapshot,
    /// From `Kernel::pending_changes_bytes`.
    Tick,
}

impl FileKind {
    /// The kind whose magic starts `bytes`.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        [Self::Save, Self::Recording, Self::Snapshot, Self::Tick]
            .into_iter()
            .find(|kind| bytes.starts_with(kind.magic()))
    }

    /// Its name in messages.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Save => "save",
            Self::Recording => "recording",
            Self::Snapshot => "snapshot",
            Self::Tick => "stored tick",
        }
    }

    const fn magic(self) -> &'static [u8; 8] {
        match self {
            Self::Save => b"TWSTSAVE",
            Self::Recording => b"TWSTRECD",
            Self::Snapshot => b"TWSTSNAP",
            Self::Tick => b"TWSTTICK",
        }
    }
}

/// The versions at the start of a save, a recording or a stored tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileHeader {
    /// The version of the layout.
    pub format_version: u32,
    /// The `SIMULATION_VERSION` of the release that wrote it.
    pub simulation_version: u32,
}

impl FileHeader {
    pub(super) fn write(kind: FileKind) -> Vec<u8> {
        [&kind.magic()[..], &FORMAT_VERSION.to_le_bytes(), &crate::SIMULATION_VERSION.to_le_bytes()].concat()
    }

    /// Refuses any bytes but those of a `kind` in a format that this release reads.
    pub fn read(bytes: &[u8], kind: FileKind) -> Result<Self> {
        let name = kind.as_str();
        match FileKind::of(bytes) {
            Some(found) if found == kind => {}
            Some(found) => return Err(corrupt(format!("expected a {name}, got a {}", found.as_str()))),
            None => return Err(corrupt(format!("these {} bytes do not start as a {name} does", bytes.len()))),
        }
        check::count(bytes.len(), MAX_FILE_BYTES, "bytes", "bytes")?;
        let mut from = ByteReader(&bytes[kind.magic().len()..]);
        let format_version = from.word()?;
        if !(1..=FORMAT_VERSION).contains(&format_version) {
            return Err(unsupported(format!(
                "the {name} has format version {format_version}, and this release reads up to version {FORMAT_VERSION}"
            )));
        }
        Ok(Self { format_version, simulation_version: from.word()? })
    }
}

#[cold]
pub(super) fn corrupt(detail: impl Into<String>) -> PhysicsError {
    PhysicsError::new(ErrorCode::CorruptData, "bytes", detail)
}

#[cold]
pub(super) fn unsupported(detail: String) -> PhysicsError {
    PhysicsError::new(ErrorCode::Unsupported, "bytes", detail)
}

/// The error for stored content that passed its checksum and is still refused. A limit or a missing feature keeps its
/// code, since a later release may have written it.
#[cold]
pub(super) fn refused(cause: PhysicsError) -> PhysicsError {
    match cause.code() {
        ErrorCode::InvalidArgument => PhysicsError::new(ErrorCode::CorruptData, cause.path(), cause.detail()),
        _ => cause,
    }
}

/// Appends the checksum of all that is there.
pub(super) fn seal(bytes: &mut Vec<u8>) {
    let checksum = blake3::hash(bytes);
    bytes.extend_from_slice(checksum.as_bytes());
}

/// What lies between the header and the checksum that [`seal`] wrote.
pub(super) fn unseal(bytes: &[u8], kind: FileKind) -> Result<ByteReader<'_>> {
    let body = bytes.split_last_chunk().filter(|(body, checksum)| blake3::hash(body).as_bytes() == *checksum);
    let damaged = || corrupt(format!("the checksum does not match: the {} is damaged or cut short", kind.as_str()));
    let mut from = ByteReader(body.ok_or_else(damaged)?.0);
    from.take(HEADER_BYTES).map(|_| from)
}

/// Appends a count. The limit on a file's size keeps it within 32 bits.
pub(super) fn put_count(to: &mut Vec<u8>, count: usize) {
    to.extend_from_slice(&(count as u32).to_le_bytes());
}

/// Appends `part` behind its length.
pub(super) fn put_part(to: &mut Vec<u8>, part: &[u8]) {
    put_count(to, part.len());
    to.extend_from_slice(part);
}

/// The bytes that are still to be read.
pub(super) struct ByteReader<'a>(pub &'a [u8]);

impl<'a> ByteReader<'a> {
    pub fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        self.0.split_off(..length).ok_or_else(|| corrupt("the data is cut short"))
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.take(N).map(|bytes| std::array::from_fn(|i| bytes[i]))
    }

    pub fn word(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    /// What [`put_part`] wrote.
    pub fn part(&mut self) -> Result<&'a [u8]> {
        let length = self.word()?;
        self.take(length as usize)
    }

    pub fn end(&self) -> Result<()> {
        if self.0.is_empty() { Ok(()) } else { Err(corrupt("there are stray bytes after the data")) }
    }
}
