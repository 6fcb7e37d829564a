//! Who has lately been sent controls, or intents, and what they were. Both ends of a feed keep one alike, so a tick in
//! which everybody carries on as before costs no bytes.
//!
//! ```text
//! changes = count:varint key:varint* count:varint change*       the newcomers, then the seats that differ
//! change  = (skipped * 4 + min(rows, 3)):varint (rows - 3):varint? row*
//! ```

use super::packet::put_varint;
use super::rows::Row;
use crate::base::{Arrange, Result};
use crate::persist::bytes::{ByteReader, corrupt};

/// A seat is given up after this many ticks without a row, so that those who have left cost nothing.
const IDLE_TICKS: u8 = 64;
/// The count of rows from which a change has a number of its own for it.
const MANY: usize = 3;

/// One tick's rows, sorted by their keys. Those of one key are in the order given.
pub(super) type Rows = Vec<(u64, Row)>;

#[derive(Clone, Copy)]
struct Seat {
    key: u64,
    last: Row,
    /// How many ticks have passed without a row.
    idle: u8,
}

/// The seats, sorted by their keys.
#[derive(Clone, Default)]
pub(super) struct Roster(Vec<Seat>);

impl Seat {
    /// One that had a row in the last tick is expected to repeat it once.
    fn expected(&self, ticks: u64) -> Option<Row> {
        (self.idle == 0).then(|| self.last.repeated(ticks))
    }

    fn take(&mut self, rows: &[(u64, Row)]) {
        (self.last, self.idle) = rows.last().map_or((self.last, self.idle + 1), |&(_, row)| (row, 0));
    }
}

impl Roster {
    /// What everybody will do `ticks` after the last one, if they carry on.
    pub fn expected(&self, ticks: u64) -> impl Iterator<Item = (u64, Row)> {
        self.0.iter().filter_map(move |seat| Some((seat.key, seat.expected(ticks)?)))
    }

    /// Moves on by a tick. Appends how its `rows` differ from what was expected, and tells whether they do.
    pub fn write_changes(&mut self, mut rows: &[(u64, Row)], to: &mut Vec<u8>) -> bool {
        let mut newcomers: Vec<_> = rows.iter().map(|&(key, _)| key).collect();
        newcomers.dedup();
        newcomers.retain(|key| self.0.binary_search_by_key(key, |seat| seat.key).is_err());
        self.seat(&newcomers);
        let (mut changes, mut count, mut skipped) = (Vec::new(), 0, 0);
        for seat in &mut self.0 {
            let own;
            (own, rows) = rows.split_at(rows.iter().take_while(|(key, _)| *key == seat.key).count());
            if own.iter().map(|&(_, row)| row).eq(seat.expected(1)) {
                skipped += 1;
            } else {
                put_varint(&mut changes, skipped * (MANY as u64 + 1) + own.len().min(MANY) as u64);
                own.len().checked_sub(MANY).into_iter().for_each(|more| put_varint(&mut changes, more as u64));
                let mut base = seat.last;
                for (_, row) in own {
                    row.write(&base.repeated(1), &mut changes);
                    base = *row;
                }
                (count, skipped) = (count + 1, 0);
            }
            seat.take(own);
        }
        self.0.retain(|seat| seat.idle < IDLE_TICKS);
        if count > 0 {
            put_varint(to, newcomers.len() as u64);
            newcomers.iter().for_each(|&key| put_varint(to, key));
            put_varint(to, count);
            to.append(&mut changes);
        }
        count > 0
    }

    /// Moves on by a tick, and gives its rows. It reads changes only if the tick `has_changes`.
    pub fn read_changes(&mut self, has_changes: bool, from: &mut ByteReader<'_>) -> Result<Rows> {
        let (mut newcomers, mut left) = (Vec::new(), 0);
        if has_changes {
            for _ in 0..from.count()? {
                newcomers.push(from.varint()?);
            }
            left = from.count()?;
        }
        self.seat(&newcomers);
        let (mut rows, mut change) = (Rows::new(), None);
        for seat in &mut self.0 {
            if change.is_none() && left > 0 {
                (change, left) = (Some(from.count()?), left - 1);
            }
            let start = rows.len();
            if let Some(count) = change.take_if(|change| *change <= MANY) {
                let mut row = seat.last;
                for _ in 0..if count == MANY { from.count()?.saturating_add(MANY) } else { count } {
                    row = row.repeated(1).read(from)?;
                    rows.push((seat.key, row));
                }
            } else {
                change = change.map(|change| change - (MANY + 1));
                rows.extend(seat.expected(1).map(|row| (seat.key, row)));
            }
            seat.take(&rows[start..]);
        }
        self.0.retain(|seat| seat.idle < IDLE_TICKS);
        if change.is_none() && left == 0 { Ok(rows) } else { Err(corrupt("a tick has input for nobody")) }
    }

    fn seat(&mut self, newcomers: &[u64]) {
        if !newcomers.is_empty() {
            self.0.extend(newcomers.iter().map(|&key| Seat { key, last: Row::default(), idle: 1 }));
            self.0.arrange_by_key(|seat| seat.key);
        }
    }

    /// Appends all of it, for a welcome.
    pub fn write(&self, to: &mut Vec<u8>) {
        put_varint(to, self.0.len() as u64);
        for seat in &self.0 {
            put_varint(to, seat.key);
            to.push(seat.idle);
            seat.last.write(&Row::default(), to);
        }
    }

    pub fn read(from: &mut ByteReader<'_>) -> Result<Self> {
        let mut seats = Vec::new();
        for _ in 0..from.count()? {
            let (key, [idle]) = (from.varint()?, from.array()?);
            seats.push(Seat { key, last: Row::default().read(from)?, idle: idle.min(IDLE_TICKS) });
        }
        Ok(Self(seats))
    }
}
