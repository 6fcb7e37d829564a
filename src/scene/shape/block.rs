//! A block of 8 × 8 × 8 grid cells, as bits.

use std::array::from_fn;

use crate::base::{Bounds, Digest, Distance};

/// A cell's x, y and z index.
pub(crate) type Cell = [i32; 3];

/// The lowest and the highest cell of a box of cells.
pub(crate) type CellRange = [Cell; 2];

/// The lowest bit of each byte.
const EVERY_ROW: u64 = u64::MAX / 0xFF;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Block {
    /// Its position, measured in blocks.
    pub at: Cell,
    /// A word for each x, a byte for each y, a bit for each z.
    bits: [u64; 8],
}

pub(super) fn block_of(cell: Cell) -> Cell {
    cell.map(|index| index >> 3)
}

fn bit_of([x, y, z]: Cell) -> (usize, u64) {
    ((x & 7) as usize, 1 << ((y & 7) * 8 + (z & 7)))
}

/// A word with the bits from `first` to `last` set.
fn bits_between(first: i32, last: i32) -> u64 {
    (u64::MAX << first) & (u64::MAX >> (63 - last))
}

impl Block {
    pub fn empty(at: Cell) -> Self {
        Self { at, bits: [0; 8] }
    }

    /// The block at `at` with exactly the cells of the range filled.
    pub fn of_range(at: Cell, range: CellRange) -> Self {
        let [min, max]: CellRange = range.map(|cell| from_fn(|k| cell[k].saturating_sub(8 * at[k])));
        let (min, max) = (min.map(|index| index.max(0)), max.map(|index| index.min(7)));
        if (0..3).any(|k| min[k] > max[k]) {
            return Self::empty(at);
        }
        let word = (bits_between(min[2], max[2]) * EVERY_ROW) & bits_between(8 * min[1], 8 * max[1] + 7);
        Self { at, bits: from_fn(|x| if (min[0]..=max[0]).contains(&(x as i32)) { word } else { 0 }) }
    }

    pub fn len(&self) -> usize {
        self.bits.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.bits == [0; 8]
    }

    pub fn contains(&self, cell: Cell) -> bool {
        let (word, bit) = bit_of(cell);
        self.bits[word] & bit != 0
    }

    pub fn set(&mut self, cell: Cell, filled: bool) {
        let (word, bit) = bit_of(cell);
        self.bits[word] = if filled { self.bits[word] | bit } else { self.bits[word] & !bit };
    }

    pub fn within(&self, range: CellRange) -> Self {
        let mask = Self::of_range(self.at, range);
        Self { at: self.at, bits: from_fn(|x| self.bits[x] & mask.bits[x]) }
    }

    pub fn without(&self, other: &Self) -> Self {
        Self { at: self.at, bits: from_fn(|x| self.bits[x] & !other.bits[x]) }
    }

    fn cell(&self, x: usize, bit: u32) -> Cell {
        [8 * self.at[0] + x as i32, 8 * self.at[1] + (bit / 8) as i32, 8 * self.at[2] + (bit % 8) as i32]
    }

    pub fn first(&self) -> Option<Cell> {
        self.bits.iter().position(|&word| word != 0).map(|x| self.cell(x, self.bits[x].trailing_zeros()))
    }

    /// Visits the filled cells, sorted.
    pub fn for_each(&self, visit: &mut impl FnMut(Cell)) {
        for (x, mut word) in self.bits.into_iter().enumerate() {
            while word != 0 {
                visit(self.cell(x, word.trailing_zeros()));
                word &= word - 1;
            }
        }
    }

    /// Visits the filled cells whose boxes `distance` accepts. It asks first about each slice, and each row of that.
    pub fn search(&self, distance: Distance, visit: &mut dyn FnMut(Cell)) {
        for (x, word) in self.bits.into_iter().enumerate() {
            let accepts = |word: u64| word != 0 && distance(&self.bounds_of_slice(x, word)).is_some();
            if !accepts(word) {
                continue;
            }
            for mut row in (0..8).map(|y| word & (0xFF << (8 * y))).filter(|&row| accepts(row)) {
                while row != 0 {
                    if accepts(1 << row.trailing_zeros()) {
                        visit(self.cell(x, row.trailing_zeros()));
                    }
                    row &= row - 1;
                }
            }
        }
    }

    /// The box around the filled cells, measured in cells.
    pub fn bounds(&self) -> Bounds {
        let slices = self.bits.into_iter().enumerate().filter(|&(_, word)| word != 0);
        slices.fold(Bounds::EMPTY, |all, (x, word)| all.union(&self.bounds_of_slice(x, word)))
    }

    fn bounds_of_slice(&self, x: usize, word: u64) -> Bounds {
        let columns = word.to_le_bytes().into_iter().fold(0, |all, row| all | row);
        let min = self.cell(x, (word.trailing_zeros() & !7) + columns.trailing_zeros());
        let max = self.cell(x, (word.ilog2() & !7) + columns.ilog2());
        Bounds { min: min.map(f64::from).into(), max: max.map(|index| f64::from(index) + 1.0).into() }
    }

    pub fn digest(&self) -> [u8; 32] {
        Digest::new("cells").bulk(&self.at, i32::to_le_bytes).bulk(&self.bits, u64::to_le_bytes).finish()
    }
}
