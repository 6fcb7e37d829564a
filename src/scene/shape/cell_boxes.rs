//! The filled cells of a part of a grid, as a few large boxes. A flat floor is one box, with no seam to catch on.

use super::block::{Block, Cell, CellRange, block_of};
use super::cells::Cells;

/// A box of cells that are all filled.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CellBox {
    pub range: CellRange,
    /// For its low and its high face on each axis: whether the solid goes on there, and only the window ends it.
    pub is_cut: [[bool; 3]; 2],
}

/// The blocks in and next to a window, sorted, each with its cells in the window that no box holds yet.
struct Patch(Vec<(Block, Block)>);

impl Cells {
    /// Visits boxes that together hold every filled cell in `window` and no other. Each is as large as it can be, so
    /// they may overlap. They depend on the content alone.
    pub(crate) fn cover(&self, window: CellRange, mut visit: impl FnMut(CellBox)) {
        let mut patch = Patch(Vec::new());
        let around = [window[0].map(|index| index - 1), window[1].map(|index| index + 1)];
        self.visit_blocks(around, &mut |block| patch.0.push((*block, block.within(window))));
        for index in 0..patch.0.len() {
            while let Some(seed) = patch.0[index].1.first() {
                let grown = patch.grow(seed, window);
                patch.mark_covered(grown.range);
                visit(grown);
            }
        }
    }
}

fn blocks_of(range: CellRange) -> impl Iterator<Item = Cell> {
    let [low, high] = range.map(block_of);
    let along = move |axis: usize| low[axis]..high[axis] + 1;
    along(0).flat_map(move |x| along(1).flat_map(move |y| along(2).map(move |z| [x, y, z])))
}

impl Patch {
    fn find(&self, at: Cell) -> Option<usize> {
        self.0.binary_search_by_key(&at, |(block, _)| block.at).ok()
    }

    fn is_filled(&self, range: CellRange) -> bool {
        let holds = |at: Cell, index: usize| Block::of_range(at, range).without(&self.0[index].0).is_empty();
        blocks_of(range).all(|at| self.find(at).is_some_and(|index| holds(at, index)))
    }

    fn mark_covered(&mut self, range: CellRange) {
        for at in blocks_of(range) {
            if let Some(index) = self.find(at) {
                self.0[index].1 = self.0[index].1.without(&Block::of_range(at, range));
            }
        }
    }

    /// Adds layers of cells to each face in turn. Height comes last, so that floors stay in one piece.
    fn grow(&self, seed: Cell, window: CellRange) -> CellBox {
        let mut range = [seed; 2];
        for axis in [0, 2, 1] {
            for side in 0..2 {
                while range[side][axis] != window[side][axis] && self.is_filled(layer_beyond(range, side, axis)) {
                    range[side][axis] = layer_beyond(range, side, axis)[side][axis];
                }
            }
        }
        let is_cut = |side: usize, axis: usize| {
            range[side][axis] == window[side][axis] && self.is_filled(layer_beyond(range, side, axis))
        };
        CellBox { range, is_cut: [0, 1].map(|side| [0, 1, 2].map(|axis| is_cut(side, axis))) }
    }
}

/// The cells that lie against the low (0) or the high (1) face of a range.
fn layer_beyond(mut range: CellRange, side: usize, axis: usize) -> CellRange {
    let next = range[side][axis] + [-1, 1][side];
    (range[0][axis], range[1][axis]) = (next, next);
    range
}
