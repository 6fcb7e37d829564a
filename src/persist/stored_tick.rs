//! One tick's changes as bytes. An entity that only moved is a row of numbers, and the rest is a block.
//!
//! ```text
//! tick = header count:u32 row* block blake3(all before):32
//! row  = key:u64 widths:u16 number*
//! ```

use super::block::{BlockReader, BlockWriter};
use super::bytes::{ByteReader, FileHeader, FileKind, corrupt, put_count, seal, unseal};
use crate::base::limits::{MAX_DOCUMENT_BYTES, MAX_ENTITIES, MAX_FILE_BYTES};
use crate::base::{Quat, Result, Vec3, check};
use crate::kernel::Kernel;
use crate::scene::{MotionPatch, SceneChanges};

/// How a field of a row is stored. Each field has two bits of `widths`, the first field the lowest.
mod width {
    pub const ABSENT: u16 = 0;
    pub const F32: u16 = 1;
    pub const F64: u16 = 2;
    pub const BITS: u32 = 2;
}

/// The usual size of a rigid body's row, and of all that is not a row, in bytes.
const USUAL_BYTES: (usize, usize) = (80, 512);

impl Kernel {
    /// What [`pending_changes`](Self::pending_changes) holds, exactly, as compact bytes with a version and a checksum.
    /// A [`Recovery`](crate::Recovery) reads them. With no tick pending it is `tick_order`.
    pub fn pending_changes_bytes(&self) -> Result<Vec<u8>> {
        let mut motions = Vec::new();
        let changes = self.list_changes(Some(&mut motions))?;
        let mut bytes = FileHeader::write(FileKind::Tick);
        bytes.reserve(motions.len() * USUAL_BYTES.0 + USUAL_BYTES.1);
        put_count(&mut bytes, motions.len());
        motions.iter().for_each(|(key, motion)| write_row(*key, motion, &mut bytes));
        check::count(BlockWriter::default().write(changes, &mut bytes), MAX_DOCUMENT_BYTES, "bytes", "changes")?;
        seal(&mut bytes);
        check::count(bytes.len(), MAX_FILE_BYTES, "bytes", "changes").map(|()| bytes)
    }
}

/// What the bytes of one tick hold.
pub struct StoredTick {
    /// All but the entities that only moved.
    pub changes: SceneChanges,
    pub(super) motions: Vec<(u64, MotionPatch)>,
}

impl StoredTick {
    /// Checks and decodes them.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        check::count(bytes.len(), MAX_FILE_BYTES, "bytes", "bytes")?;
        let (header, body) = (FileHeader::read(bytes, FileKind::Tick), unseal(bytes, FileKind::Tick));
        // The checksum speaks first, so that a damaged version is not taken for a later one.
        let mut from = match FileKind::of(bytes) {
            Some(FileKind::Tick) => body.and_then(|body| header.map(|_| body))?,
            _ => header.and(body)?,
        };
        let count = from.word()? as usize;
        check::count(count, MAX_ENTITIES, "moved entities", "bytes")?;
        let motions = (0..count).map(|_| read_row(&mut from)).collect::<Result<_>>()?;
        Ok(Self { changes: BlockReader::default().read(from.0)?, motions })
    }

    /// How many entities it makes or alters.
    pub fn changed_count(&self) -> usize {
        self.changes.set.len() + self.motions.len()
    }
}

fn write_row(key: u64, motion: &MotionPatch, to: &mut Vec<u8>) {
    let MotionPatch {
        position,
        rotation,
        linear_velocity,
        angular_velocity,
        velocity,
        on_floor,
        last_sequence,
        air_seconds,
    } = *motion;
    to.extend_from_slice(&key.to_le_bytes());
    let widths_at = to.len();
    to.extend_from_slice(&[0; 2]);
    let fields = [
        write_field(position.map(Vec3::to_array), to),
        write_field(rotation.map(|Quat { x, y, z, w }| [x, y, z, w]), to),
        write_field(linear_velocity.map(Vec3::to_array), to),
        write_field(angular_velocity.map(Vec3::to_array), to),
        write_field(velocity.map(Vec3::to_array), to),
        write_field(on_floor.map(|flag| [u8::from(flag).into()]), to),
        write_field(last_sequence.map(|sequence| [sequence as f64]), to),
        write_field(air_seconds.map(|seconds| [seconds]), to),
    ];
    let widths = fields.iter().rev().fold(0, |widths, field| widths << width::BITS | field);
    to[widths_at..][..2].copy_from_slice(&widths.to_le_bytes());
}

/// Writes `f32` numbers wherever that loses nothing, and gives the width.
fn write_field<const N: usize>(numbers: Option<[f64; N]>, to: &mut Vec<u8>) -> u16 {
    let Some(numbers) = numbers else { return width::ABSENT };
    if numbers.iter().all(|&number| f64::from(number as f32) == number) {
        to.extend_from_slice(numbers.map(|number| (number as f32).to_le_bytes()).as_flattened());
        width::F32
    } else {
        to.extend_from_slice(numbers.map(f64::to_le_bytes).as_flattened());
        width::F64
    }
}

fn read_row(from: &mut ByteReader<'_>) -> Result<(u64, MotionPatch)> {
    let (key, widths) = (u64::from_le_bytes(from.array()?), &mut u16::from_le_bytes(from.array()?));
    Ok((
        key,
        MotionPatch {
            position: read_field(widths, from)?.map(<[f64; 3]>::into),
            rotation: read_field(widths, from)?.map(<[f64; 4]>::into),
            linear_velocity: read_field(widths, from)?.map(<[f64; 3]>::into),
            angular_velocity: read_field(widths, from)?.map(<[f64; 3]>::into),
            velocity: read_field(widths, from)?.map(<[f64; 3]>::into),
            on_floor: read_field(widths, from)?.map(|[flag]| flag != 0.0),
            last_sequence: read_field(widths, from)?
                .map(|[number]| {
                    check::as_safe_integer(number).ok_or_else(|| corrupt("a sequence is not a whole number"))
                })
                .transpose()?,
            air_seconds: read_field(widths, from)?.map(|[seconds]| seconds),
        },
    ))
}

/// Reads the field that the lowest bits of `widths` describe, and shifts them out.
fn read_field<const N: usize>(widths: &mut u16, from: &mut ByteReader<'_>) -> Result<Option<[f64; N]>> {
    let (stored, mut numbers) = (*widths % (1 << width::BITS), [0.0; N]);
    *widths >>= width::BITS;
    for number in &mut numbers {
        *number = match stored {
            width::ABSENT => return Ok(None),
            width::F32 => f32::from_le_bytes(from.array()?).into(),
            width::F64 => f64::from_le_bytes(from.array()?),
            _ => return Err(corrupt("a row has a field of no known width")),
        };
    }
    Ok(Some(numbers))
}
