//! The filled cells of a grid, as a persistent set: a copy with one edit shares nearly everything with the original.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::block::{Block, Cell, CellRange, block_of};
use crate::base::limits::{MAX_CELL_INDEX, MAX_GRID_BLOCKS, MAX_GRID_CELLS};
use crate::base::{Arrange, Bounds, Digest, Distance, Feed, PhysicsError, Result, SetSum, Trie, Vec3, check};

/// How many cells are sorted at a time. A sort takes as much memory again as its list.
const BATCH_CELLS: usize = 1 << 20;

/// A set of grid cells. In JSON it is a flat list of x, y, z triples, in sorted order.
#[derive(Clone, Default)]
pub struct Cells(Arc<Content>);

#[derive(Clone, Default)]
struct Content {
    /// The blocks that are not empty, each with the bounds of its filled cells, measured in cells. They are boxed,
    /// since a fork of the tree is as large as a leaf.
    blocks: Trie<Box<Block>>,
    block_count: usize,
    len: usize,
    sum: SetSum,
}

/// Sorts cells by the block that each is in, or else by their indices.
fn sort(cells: &mut [Cell], by_block: bool) {
    cells.arrange_by_key(|&cell| if by_block { block_of(cell) } else { cell });
}

/// A key that orders blocks by x, then y, then z.
fn key_of(block: Cell) -> u128 {
    block.iter().fold(0, |key, &index| key << 32 | u128::from((index ^ i32::MIN).cast_unsigned()))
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
        self.0.blocks.get(key_of(block_of(cell))).is_some_and(|block| block.contains(cell))
    }

    /// Every filled cell, sorted.
    pub fn to_vec(&self) -> Vec<[i32; 3]> {
        let mut cells = Vec::with_capacity(self.len());
        self.0.blocks.visit(&Bounds::ALL, &mut |block| block.for_each(&mut |cell| cells.push(cell)));
        sort(&mut cells, false);
        cells
    }

    pub(crate) fn block_count(&self) -> usize {
        self.0.block_count
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        self.block_count() * (Trie::<Box<Block>>::ENTRY_BYTES + size_of::<Block>())
    }

    /// The box around the filled cells, measured in cells.
    pub(crate) fn bounds(&self) -> Bounds {
        self.0.blocks.bounds()
    }

    /// Visits the blocks that may have a filled cell in the range, sorted.
    pub(super) fn visit_blocks(&self, range: CellRange, visit: &mut dyn FnMut(&Block)) {
        let [min, max] = range.map(|cell| Vec3::from(cell.map(|index| f64::from(index) + 0.5)));
        self.0.blocks.visit(&Bounds { min, max }, &mut |block| visit(block));
    }

    /// Visits the filled cells from `min` to `max` inclusive, in an order that depends on the content alone.
    pub(crate) fn visit_range(&self, min: Cell, max: Cell, mut visit: impl FnMut(Cell)) {
        self.visit_blocks([min, max], &mut |block| block.within([min, max]).for_each(&mut visit));
    }

    /// Visits the filled cells whose boxes `distance` accepts, roughly the nearest first. Boxes are measured in cells.
    pub(crate) fn search(&self, distance: Distance, visit: &mut dyn FnMut(Cell)) {
        self.0.blocks.search(distance, &mut |block| block.search(distance, visit));
    }

    /// The cells that `new` has and this set lacks, then the reverse, each sorted. It skips what the two share.
    pub(crate) fn diff(&self, new: &Self) -> (Vec<Cell>, Vec<Cell>) {
        let (mut added, mut removed) = (Vec::new(), Vec::new());
        self.0.blocks.diff(&new.0.blocks, &mut |[old, new]| {
            for (ours, theirs, cells) in [(new, old, &mut added), (old, new, &mut removed)] {
                let Some(ours) = ours else { continue };
                theirs.map_or(**ours, |theirs| ours.without(theirs)).for_each(&mut |cell| cells.push(cell));
            }
        });
        sort(&mut added, false);
        sort(&mut removed, false);
        (added, removed)
    }

    /// A copy with these cells filled, or emptied.
    pub(crate) fn with(&self, cells: &[Cell], filled: bool) -> Self {
        cells.chunks(BATCH_CELLS).fold(self.clone(), |cells, batch| cells.with_batch(batch, filled))
    }

    fn with_batch(self, cells: &[Cell], filled: bool) -> Self {
        let mut sorted = cells.to_vec();
        sort(&mut sorted, true);
        let mut next = self;
        for group in sorted.chunk_by(|a, b| block_of(*a) == block_of(*b)) {
            let at = block_of(group[0]);
            let old = next.0.blocks.get(key_of(at)).map_or(Block::empty(at), |block| **block);
            let mut new = old;
            group.iter().for_each(|&cell| new.set(cell, filled));
            if new != old {
                Arc::make_mut(&mut next.0).replace(&old, new);
            }
        }
        next
    }

    /// The largest distance of a filled block's far side from the origin, in cells, on each axis.
    pub(crate) fn reach(&self) -> [f64; 3] {
        let [min, max] = [self.bounds().min, self.bounds().max].map(Vec3::to_array);
        std::array::from_fn(|k| if self.is_empty() { 0.0 } else { (max[k].max(-min[k]) / 8.0).ceil() * 8.0 })
    }

    pub(crate) fn check_size(&self) -> Result<()> {
        check::count(self.len(), MAX_GRID_CELLS, "cells", "")?;
        check::count(self.block_count(), MAX_GRID_BLOCKS, "blocks of 8 × 8 × 8 cells", "")
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.check_size()?;
        let limit = f64::from(MAX_CELL_INDEX);
        let allowed = Bounds { min: Vec3::ONE * -limit, max: Vec3::ONE * (limit + 1.0) };
        let mut stray = None;
        self.search(&|bounds| (!allowed.contains(bounds)).then_some(0.0), &mut |cell| stray = stray.or(Some(cell)));
        stray.map_or(Ok(()), |cell| {
            let [x, y, z] = cell;
            let detail = format!("expected indices within {MAX_CELL_INDEX} either way, got [{x}, {y}, {z}]");
            Err(PhysicsError::invalid("", detail))
        })
    }
}

impl Content {
    fn replace(&mut self, old: &Block, new: Block) {
        self.len = self.len + new.len() - old.len();
        if !old.is_empty() {
            self.sum.remove(&old.digest());
            self.block_count -= 1;
        }
        if new.is_empty() {
            self.blocks.remove(key_of(new.at));
        } else {
            self.sum.add(&new.digest());
            self.block_count += 1;
            self.blocks.insert(key_of(new.at), new.bounds(), Box::new(new));
        }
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
        let flat = Option::<Vec<Index>>::deserialize(from)?.unwrap_or_default();
        match flat.as_chunks() {
            (cells, []) => Ok(cells.iter().map(|cell: &[Index; 3]| cell.map(|index| index.0)).collect()),
            _ => Err(de::Error::invalid_length(flat.len(), &"3 whole numbers for each cell")),
        }
    }

    /// An `i32` that is refused in the words of the grid's own limit, which [`Cells::check`] enforces.
    #[derive(Clone, Copy)]
    struct Index(i32);

    impl<'de> Deserialize<'de> for Index {
        fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
            let number = f64::deserialize(from)?;
            if f64::from(number as i32) == number {
                return Ok(Self(number as i32));
            }
            let expected = format!("a whole number from -{MAX_CELL_INDEX} to {MAX_CELL_INDEX}");
            Err(de::Error::invalid_value(de::Unexpected::Float(number), &expected.as_str()))
        }
    }
}
