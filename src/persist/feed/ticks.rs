//! Committed ticks as a feed sends them.
//!
//! ```text
//! tick = length:varint flags:u8 gap:varint? hash:4 controls:changes? intents:changes? block?
//! ```

use super::packet::put_varint;
use super::roster::{Roster, Rows};
use super::rows::Row;
use crate::base::{Arrange, Result};
use crate::kernel::TickInput;
use crate::persist::block::{BlockReader, BlockWriter};
use crate::persist::bytes::{ByteReader, corrupt};

mod flag {
    /// The controls, or the intents, are not what the roster expects.
    pub const CHANGES: [u8; 2] = [1, 2];
    /// The world was dropped before this tick. That is all that an abort leaves behind, so its input is not sent.
    pub const COLD: u8 = 4;
    /// The server skipped tick numbers.
    pub const GAP: u8 = 8;
    pub const ALL: u8 = 15;
}

/// The start of a state hash.
pub(super) type ShortHash = [u8; 4];

pub(super) fn short_hash(hex: &str) -> ShortHash {
    u32::from_str_radix(&hex[..8], 16).expect("a state hash is in hex").to_be_bytes()
}

/// Those of the controls, and of the intents.
pub(super) type Rosters = [Roster; 2];

/// All of a tick's input that counts, in one form, so that two which are equal have the same effect.
#[derive(Default, PartialEq)]
pub(super) struct PackedInput {
    /// The controls, and the intents.
    rows: [Rows; 2],
    /// All else, unless there is nothing.
    block: Vec<u8>,
}

impl PackedInput {
    pub fn of(input: &TickInput) -> Self {
        // Without `..`, a new field does not compile until it travels.
        let TickInput { config, remove, set, commands, intents, controls } = input;
        let mut rows: [Rows; 2] = [
            controls.iter().filter_map(|it| Some((it.entity.key(), Row::of_control(it)?))).collect(),
            intents.iter().filter_map(|it| Some((it.entity.key(), Row::of_intent(it)?))).collect(),
        ];
        rows.iter_mut().for_each(|rows| rows.arrange_by_key(|&(key, _)| key));
        let mut block = Vec::new();
        if config.is_some() || !(remove.is_empty() && set.is_empty() && commands.is_empty()) {
            let (config, remove, set, commands) = (config.clone(), remove.clone(), set.clone(), commands.clone());
            BlockWriter::default().write(TickInput { config, remove, set, commands, ..TickInput::new() }, &mut block);
        }
        Self { rows, block }
    }

    pub fn unpack(&self) -> Result<TickInput> {
        let mut input =
            if self.block.is_empty() { TickInput::new() } else { BlockReader::default().read(&self.block)? };
        input.controls = self.rows[0].iter().map(|&(key, row)| row.control(key)).collect();
        input.intents = self.rows[1].iter().map(|&(key, row)| row.intent(key)).collect();
        Ok(input)
    }
}

pub(super) struct FedTick {
    pub tick: u64,
    pub is_cold: bool,
    pub hash: ShortHash,
    pub input: PackedInput,
}

impl FedTick {
    /// Appends it as the tick that follows `previous`.
    pub fn write(&self, previous: u64, rosters: &mut Rosters, to: &mut Vec<u8>) {
        let mut record = vec![if self.is_cold { flag::COLD } else { 0 }];
        if self.tick > previous + 1 {
            record[0] |= flag::GAP;
            put_varint(&mut record, self.tick - previous - 1);
        }
        record.extend_from_slice(&self.hash);
        for (index, roster) in rosters.iter_mut().enumerate() {
            if roster.write_changes(&self.input.rows[index], &mut record) {
                record[0] |= flag::CHANGES[index];
            }
        }
        record.extend_from_slice(&self.input.block);
        put_varint(to, record.len() as u64);
        to.append(&mut record);
    }
}

/// Reads a run of ticks.
pub(super) struct TickReader<'a> {
    pub from: ByteReader<'a>,
    /// The last tick that was read or passed over.
    pub tick: u64,
}

impl TickReader<'_> {
    /// The next tick after `known`, which is where the `rosters` stand.
    pub fn next_after(&mut self, known: u64, rosters: &mut Rosters) -> Result<Option<FedTick>> {
        while !self.from.0.is_empty() {
            let length = self.from.count()?;
            let mut from = ByteReader(self.from.take(length)?);
            let ([flags], previous) = (from.array()?, self.tick);
            self.tick = if flags & flag::GAP == 0 { previous + 1 } else { from.tick_after(previous + 1)? };
            if flags > flag::ALL || (previous < known && self.tick > known) {
                return Err(corrupt("a tick is malformed, or does not follow the last confirmed one"));
            }
            if self.tick > known {
                let (hash, mut input) = (from.array()?, PackedInput::default());
                for (index, roster) in rosters.iter_mut().enumerate() {
                    input.rows[index] = roster.read_changes(flags & flag::CHANGES[index] != 0, &mut from)?;
                }
                input.block = from.0.to_vec();
                return Ok(Some(FedTick { tick: self.tick, is_cold: flags & flag::COLD != 0, hash, input }));
            }
        }
        Ok(None)
    }
}
