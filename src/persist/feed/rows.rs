//! Controls and intents as rows of numbers, each sent as its difference from the row before.
//!
//! ```text
//! row = widths:varint number*
//! ```

use super::packet::put_varint;
use crate::base::{Result, Vec3, check};
use crate::character::Intent;
use crate::kernel::{CONTROL_STEPS, CharacterIntent, Control};
use crate::persist::bytes::{ByteReader, corrupt};

const FIELDS: usize = 9;
/// Where an intent has its sequence, plus one. 0 is none.
const SEQUENCE: usize = 3;

/// How a number is stored. Each has two bits of `widths`, the first the lowest.
mod width {
    pub const UNCHANGED: u64 = 0;
    /// An `i16` that counts the steps of a control.
    pub const STEPS: u64 = 1;
    pub const F32: u64 = 2;
    pub const F64: u64 = 3;
    pub const BITS: usize = 2;
}

/// The bits of each number, so that equal rows give equal results. Those that change most often come first.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Row([u64; FIELDS]);

impl Row {
    /// `None` for controls that a tick would drop.
    pub fn of_control(control: &Control) -> Option<Self> {
        // Without `..`, a new field does not compile until it travels.
        let Control { entity: _, throttle: _, steer: _, brake: _ } = control;
        let mut row = Self::default();
        row.0[..3].copy_from_slice(&control.levels().ok()?.map(f64::to_bits));
        Some(row)
    }

    pub fn control(self, key: u64) -> Control {
        let [throttle, steer, brake, ..] = self.0.map(f64::from_bits);
        Control { entity: key.into(), throttle, steer, brake }
    }

    /// `None` for an intent that a tick would drop.
    pub fn of_intent(step: &CharacterIntent) -> Option<Self> {
        step.check().ok()?;
        let Intent { move_x, move_z, lift, buoyancy, sprint, crouch, climb, add_velocity } = step.intent;
        let sequence = step.sequence.map_or(0.0, |sequence| sequence as f64 + 1.0);
        let flags = [lift, sprint, crouch, climb.is_some(), add_velocity.is_some()];
        let flags = flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u8::from(flag)).into();
        let Vec3 { x, y, z } = add_velocity.unwrap_or_default();
        Some(Self([move_x, move_z, flags, sequence, buoyancy, climb.unwrap_or(0.0), x, y, z].map(f64::to_bits)))
    }

    pub fn intent(self, key: u64) -> CharacterIntent {
        let [move_x, move_z, flags, sequence, buoyancy, climb, x, y, z] = self.0.map(f64::from_bits);
        let [lift, sprint, crouch, climbs, adds] = std::array::from_fn(|bit| flags as u8 >> bit & 1 == 1);
        let (climb, add_velocity) = (climbs.then_some(climb), adds.then_some(Vec3::new(x, y, z)));
        let intent = Intent { move_x, move_z, lift, buoyancy, sprint, crouch, climb, add_velocity };
        let mut step = CharacterIntent::new(key, intent);
        step.sequence = check::as_safe_integer(sequence - 1.0);
        step
    }

    /// The same row `ticks` later: its sequence, if it has one, counts on.
    pub fn repeated(mut self, ticks: u64) -> Self {
        let sequence = f64::from_bits(self.0[SEQUENCE]);
        if sequence >= 1.0 {
            self.0[SEQUENCE] = (sequence + ticks as f64).to_bits();
        }
        self
    }

    pub fn write(&self, base: &Self, to: &mut Vec<u8>) {
        let (mut widths, mut numbers) = (0, Vec::new());
        for (index, &bits) in self.0.iter().enumerate().filter(|&(index, &bits)| bits != base.0[index]) {
            let number = f64::from_bits(bits);
            let steps = (number * CONTROL_STEPS) as i16;
            let (width, bytes): (_, &[u8]) = if (f64::from(steps) / CONTROL_STEPS).to_bits() == bits {
                (width::STEPS, &steps.to_le_bytes())
            } else if f64::from(number as f32) == number {
                (width::F32, &(number as f32).to_le_bytes())
            } else {
                (width::F64, &bits.to_le_bytes())
            };
            numbers.extend_from_slice(bytes);
            widths |= width << (index * width::BITS);
        }
        put_varint(to, widths);
        to.append(&mut numbers);
    }

    /// Reads a row that was written against this one.
    pub fn read(mut self, from: &mut ByteReader<'_>) -> Result<Self> {
        let mut widths = from.varint()?;
        for bits in &mut self.0 {
            let number = match widths % (1 << width::BITS) {
                width::UNCHANGED => f64::from_bits(*bits),
                width::STEPS => f64::from(i16::from_le_bytes(from.array()?)) / CONTROL_STEPS,
                width::F32 => f32::from_le_bytes(from.array()?).into(),
                _ => f64::from_le_bytes(from.array()?),
            };
            (*bits, widths) = (number.to_bits(), widths >> width::BITS);
        }
        if widths == 0 { Ok(self) } else { Err(corrupt("a row has more fields than an intent")) }
    }
}
