//! The filled cells of a grid, as a persistent set: a copy with one edit shares nearly everything with the original.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::base::limits::{MAX_CELL_INDEX, MAX_GRID_BLOCKS, MAX_GRID_CELLS};
use crate::base::{Digest, Feed, PhysicsError, Result, SetSum, check};

/// A cell's x, y and z index.
pub(crate) type Cell = [i32; 3];

const SHARDS: usize = 64;

/// The cells of one block of 8 × 8 × 8: a word for each x, a byte for each y, a bit for each z.
type Bits = [u64; 8];

/// Blocks that are not empty, sorted by their position.
type Shard = Vec<(Cell, Bits)>;

/// A set of grid cells. In JSON it is a flat list of x, y, z triples, in sorted order.
#[derive(Clone)]
pub struct Cells(Arc<Content>);

#[derive(Clone)]
struct Content {
    shards: [Arc<Shard>; SHARDS],
    len: usize,
    sum: SetSum,
}

/// A block is 2 to this power cells along each axis.
const BLOCK_BITS: u32 = 3;

fn block_of(cell: Cell) -> Cell {
    cell.map(|index| index >> BLOCK_BITS)
}

/// Sorts cells by the cube of 2 to the power `bits` that each is in. It is the one sort that a browser downloads.
fn sort_by_cube(cells: &mut [Cell], bits: u32) {
    cells.sort_unstable_by_key(|cell| cell.map(|index| index >> bits));
}

fn bit_of([x, y, z]: Cell) -> (usize, u64) {
    ((x & 7) as usize, 1 << ((y & 7) * 8 + (z & 7)))
}

fn shard_of([x, y, z]: Cell) -> usize {
    let mixed = (x as u32).wrapping_mul(0x9E37_79B1) ^ (y as u32).wrapping_mul(0x85EB_CA77) ^ (z as u32);
    (mixed.wrapping_mul(0xC2B2_AE3D) >> 26) as usize
}

fn bits_in(shard: &Shard, block: Cell) -> Bits {
    shard.binary_search_by_key(&block, |entry| entry.0).map_or([0; 8], |at| shard[at].1)
}

fn each_cell(block: Cell, bits: Bits, visit: &mut impl FnMut(Cell)) {
    for (x, mut word) in (0..).zip(bits) {
        while word != 0 {
            let bit = word.trailing_zeros() as i32;
            visit([block[0] * 8 + x, block[1] * 8 + bit / 8, block[2] * 8 + bit % 8]);
            word &= word - 1;
        }
    }
}

fn block_digest(block: Cell, bits: Bits) -> [u8; 32] {
    Digest::new("cells").bulk(&block, i32::to_le_bytes).bulk(&bits, u64::to_le_bytes).finish()
}

impl Cells {
    /// How many cells are filled.
    pub fn len(&self) -> usize {
        self.0.len
    }

    /// Whether no cell is filled.
    pub fn is_empty(&self) -> bool {
        self.0.len == 0
    }

    /// Whether this cell is filled.
    pub fn contains(&self, cell: [i32; 3]) -> bool {
        let (word, bit) = bit_of(cell);
        self.bits(block_of(cell))[word] & bit != 0
    }

    /// Every filled cell, sorted.
    pub fn to_vec(&self) -> Vec<[i32; 3]> {
        let mut cells = Vec::with_capacity(self.len());
        self.blocks().for_each(|&(block, bits)| each_cell(block, bits, &mut |cell| cells.push(cell)));
        sort_by_cube(&mut cells, 0);
        cells
    }

    fn bits(&self, block: Cell) -> Bits {
        bits_in(&self.0.shards[shard_of(block)], block)
    }

    fn blocks(&self) -> impl Iterator<Item = &(Cell, Bits)> {
        self.0.shards.iter().flat_map(|shard| shard.iter())
    }

    pub(crate) fn block_count(&self) -> usize {
        self.0.shards.iter().map(|shard| shard.len()).sum()
    }

    /// Visits the filled cells from `min` to `max` inclusive, in an order that depends on the content alone.
    pub(crate) fn visit_range(&self, min: Cell, max: Cell, mut visit: impl FnMut(Cell)) {
        let (low, high) = (block_of(min), block_of(max));
        let mut visit_inside = |cell: Cell| {
            if (0..3).all(|k| min[k] <= cell[k] && cell[k] <= max[k]) {
                visit(cell);
            }
        };
        let spanned: f64 = (0..3).map(|k| f64::from(high[k] - low[k] + 1).max(0.0)).product();
        if spanned > 27.0 && spanned > self.block_count() as f64 {
            let inside = self.blocks().filter(|(block, _)| (0..3).all(|k| low[k] <= block[k] && block[k] <= high[k]));
            return inside.for_each(|&(block, bits)| each_cell(block, bits, &mut visit_inside));
        }
        for x in low[0]..=high[0] {
            for y in low[1]..=high[1] {
                for z in low[2]..=high[2] {
                    each_cell([x, y, z], self.bits([x, y, z]), &mut visit_inside);
                }
            }
        }
    }

    /// The cells that `new` has and this set lacks, then the reverse, each sorted. It skips what the two share.
    pub(crate) fn diff(&self, new: &Self) -> (Vec<Cell>, Vec<Cell>) {
        let only_in = |ours: &Self, theirs: &Self| {
            let mut cells = Vec::new();
            for (a, b) in ours.0.shards.iter().zip(&theirs.0.shards).filter(|(a, b)| !Arc::ptr_eq(a, b)) {
                for &(block, bits) in a.iter() {
                    let other = bits_in(b, block);
                    each_cell(block, std::array::from_fn(|i| bits[i] & !other[i]), &mut |cell| cells.push(cell));
                }
            }
            sort_by_cube(&mut cells, 0);
            cells
        };
        (only_in(new, self), only_in(self, new))
    }

    /// A copy with these cells filled, or emptied.
    pub(crate) fn with(&self, cells: &[Cell], filled: bool) -> Self {
        let mut sorted = cells.to_vec();
        sort_by_cube(&mut sorted, BLOCK_BITS);
        let mut next = self.clone();
        for group in sorted.chunk_by(|a, b| block_of(*a) == block_of(*b)) {
            let block = block_of(group[0]);
            let old = next.bits(block);
            let mut new = old;
            for (word, bit) in group.iter().map(|&cell| bit_of(cell)) {
                new[word] = if filled { new[word] | bit } else { new[word] & !bit };
            }
            if new != old {
                Arc::make_mut(&mut next.0).replace(block, old, new);
            }
        }
        next
    }

    /// The largest distance of a filled block's far side from the origin, in cells, on each axis.
    pub(crate) fn reach(&self) -> [f64; 3] {
        self.blocks().fold([0.0; 3], |reach, (block, _)| {
            std::array::from_fn(|k| reach[k].max(f64::from(block[k].max(-1 - block[k]) + 1) * 8.0))
        })
    }

    pub(crate) fn check(&self) -> Result<()> {
        check::count(self.len(), MAX_GRID_CELLS, "cells", "")?;
        check::count(self.block_count(), MAX_GRID_BLOCKS, "blocks of 8 × 8 × 8 cells", "")?;
        let far = self.blocks().filter(|(block, _)| block.iter().any(|i| i.abs() >= MAX_CELL_INDEX / 8));
        let mut result = Ok(());
        for &(block, bits) in far {
            each_cell(block, bits, &mut |cell| {
                if result.is_ok() && cell.iter().any(|i| i.unsigned_abs() > MAX_CELL_INDEX.unsigned_abs()) {
                    let detail = format!("expected indices within {MAX_CELL_INDEX} either way, got {cell:?}");
                    result = Err(PhysicsError::invalid("", detail));
                }
            });
        }
        result
    }
}

impl Content {
    fn replace(&mut self, block: Cell, old: Bits, new: Bits) {
        let count = |bits: Bits| bits.iter().map(|word| word.count_ones() as usize).sum::<usize>();
        self.len = self.len + count(new) - count(old);
        let shard = Arc::make_mut(&mut self.shards[shard_of(block)]);
        let at = shard.partition_point(|entry| entry.0 < block);
        if count(old) > 0 {
            self.sum.remove(&block_digest(block, old));
            shard.remove(at);
        }
        if count(new) > 0 {
            self.sum.add(&block_digest(block, new));
            shard.insert(at, (block, new));
        }
    }
}

impl Default for Cells {
    fn default() -> Self {
        let empty = Arc::default();
        Self(Arc::new(Content { shards: std::array::from_fn(|_| Arc::clone(&empty)), len: 0, sum: SetSum::default() }))
    }
}

impl FromIterator<[i32; 3]> for Cells {
    fn from_iter<I: IntoIterator<Item = [i32; 3]>>(cells: I) -> Self {
        Self::default().with(&Vec::from_iter(cells), true)
    }
}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        self.0.sum == other.0.sum
    }
}

impl Feed for Cells {
    fn feed(&self, to: &mut Digest) {
        to.put(&self.0.sum);
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cells({})", self.len())
    }
}

impl Serialize for Cells {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        triples::serialize(&self.to_vec(), to)
    }
}

impl<'de> Deserialize<'de> for Cells {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        triples::deserialize(from).map(|cells| Self::default().with(&cells, true))
    }
}

/// Serde for a list of cells as flat numbers.
pub(crate) mod triples {
    use super::*;

    pub fn serialize<S: Serializer>(cells: &[Cell], to: S) -> Result<S::Ok, S::Error> {
        cells.as_flattened().serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Cell>, D::Error> {
        let flat = Option::<Vec<i32>>::deserialize(from)?.unwrap_or_default();
        match flat.as_chunks() {
            (cells, []) => Ok(cells.to_vec()),
            _ => Err(de::Error::invalid_length(flat.len(), &"3 whole numbers for each cell")),
        }
    }
}
