//! A quadtree over a heightfield's cells, with the lowest and the highest sample under each node.

use crate::base::{greater, lesser};

/// Blocks of 2 to this power cells on a side are the smallest whose range is stored. That takes 1.3 bytes a sample.
const FIRST_STORED: u32 = 2;

/// A row and a column.
type Place = [u32; 2];
/// How near the box of a block is, from its first and last sample and its range of heights. `None` passes it over.
type BlockDistance<'a> = &'a dyn Fn([Place; 2], [f64; 2]) -> Option<f64>;

/// A block of level n has 2ⁿ cells on a side, or fewer at the far edges.
pub(super) struct HeightRanges {
    /// How many cells there are along each side.
    cells: Place,
    /// From `FIRST_STORED` up to the level that has one block: each block's range, row by row.
    levels: Vec<Vec<[f64; 2]>>,
}

fn joined([a, b]: [f64; 2], [c, d]: [f64; 2]) -> [f64; 2] {
    [lesser(a, c), greater(b, d)]
}

const NOTHING: [f64; 2] = [f64::INFINITY, f64::NEG_INFINITY];

impl HeightRanges {
    pub fn new(samples: Place, heights: &[f64]) -> Self {
        let mut ranges = Self { cells: samples.map(|count| count - 1), levels: Vec::new() };
        while ranges.levels.last().is_none_or(|level| level.len() > 1) {
            let level = FIRST_STORED + ranges.levels.len() as u32;
            let [rows, columns] = ranges.blocks(level);
            let range = |block: Place| match level {
                FIRST_STORED => ranges.scan(heights, level, block),
                _ => ranges.children(level, block).map(|at| ranges.range(heights, level - 1, at)).fold(NOTHING, joined),
            };
            let next = (0..rows * columns).map(|i| range([i / columns, i % columns])).collect();
            ranges.levels.push(next);
        }
        ranges
    }

    pub fn whole(&self) -> [f64; 2] {
        self.levels[self.levels.len() - 1][0]
    }

    pub fn memory_bytes(&self) -> usize {
        self.levels.iter().map(|level| size_of_val(&level[..])).sum()
    }

    /// Visits the cells that `distance` accepts, the nearer children of each block first.
    pub fn search(&self, heights: &[f64], distance: BlockDistance, visit: &mut dyn FnMut(Place)) {
        self.descend(heights, (FIRST_STORED + self.levels.len() as u32 - 1, [0, 0]), distance, visit);
    }

    fn descend(
        &self,
        heights: &[f64],
        (level, block): (u32, Place),
        distance: BlockDistance,
        visit: &mut dyn FnMut(Place),
    ) {
        if level == 0 {
            return visit(block);
        }
        let measure = |child| distance(self.samples(level - 1, child), self.range(heights, level - 1, child));
        let (mut near, mut count) = ([(0.0, block); 4], 0);
        for found in self.children(level, block).filter_map(|child| Some((measure(child)?, child))) {
            let at = near[..count].partition_point(|other| other.0 <= found.0);
            near.copy_within(at..count, at + 1);
            (near[at], count) = (found, count + 1);
        }
        for (i, &(_, child)) in near[..count].iter().enumerate() {
            // What a nearer child held may have ruled this one out.
            if i == 0 || measure(child).is_some() {
                self.descend(heights, (level - 1, child), distance, visit);
            }
        }
    }

    fn blocks(&self, level: u32) -> Place {
        self.cells.map(|count| count.div_ceil(1 << level))
    }

    fn children(&self, level: u32, [row, column]: Place) -> impl Iterator<Item = Place> + use<> {
        let [rows, columns] = self.blocks(level - 1);
        (0..4).map(move |i| [2 * row + i / 2, 2 * column + i % 2]).filter(move |at| at[0] < rows && at[1] < columns)
    }

    /// The first and the last sample of a block.
    fn samples(&self, level: u32, block: Place) -> [Place; 2] {
        [0, 1].map(|end| [0, 1].map(|axis| ((block[axis] + end) << level).min(self.cells[axis])))
    }

    fn range(&self, heights: &[f64], level: u32, block: Place) -> [f64; 2] {
        match level.checked_sub(FIRST_STORED) {
            Some(stored) => self.levels[stored as usize][(block[0] * self.blocks(level)[1] + block[1]) as usize],
            None => self.scan(heights, level, block),
        }
    }

    fn scan(&self, heights: &[f64], level: u32, block: Place) -> [f64; 2] {
        let ([first, last], mut range) = (self.samples(level, block), NOTHING);
        for start in (first[0]..=last[0]).map(|row| row * (self.cells[1] + 1)) {
            let row = &heights[(start + first[1]) as usize..=(start + last[1]) as usize];
            range = row.iter().fold(range, |range, &height| joined(range, [height; 2]));
        }
        range
    }
}
