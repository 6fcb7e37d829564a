//! What the signs of a scale do to rotations and to a grid's cells.

use super::block::Cell;
use super::cells::Cells;
use crate::base::{Quat, Vec3};

/// The axes that a scale reverses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mirror(pub [bool; 3]);

impl Mirror {
    pub fn of(scale: Vec3) -> Self {
        Self(scale.to_array().map(|c| c < 0.0))
    }

    pub fn signs(self) -> Vec3 {
        self.0.map(|is_reversed| if is_reversed { -1.0 } else { 1.0 }).into()
    }

    /// The rotation as it looks in the mirror. Its axis is reflected, and its sense too if the handedness flips.
    pub fn rotation(self, q: Quat) -> Quat {
        let signs = self.signs();
        let axis = Vec3::new(q.x, q.y, q.z).scaled(if signs.flips_handedness() { -signs } else { signs }).canonical();
        Quat::new(axis.x, axis.y, axis.z, q.w)
    }

    /// Where a cell goes, or came from.
    pub fn cell(self, cell: Cell) -> Cell {
        std::array::from_fn(|k| if self.0[k] { -1 - cell[k] } else { cell[k] })
    }
}

/// An entity's cells as they were last mirrored, so that an edit costs only what it changes. It is no part of the
/// entity's value.
#[derive(Clone, Debug, Default)]
pub(crate) struct LastMirrored(Option<Box<(Mirror, Cells, Cells)>>);

impl LastMirrored {
    pub fn new(mirror: Mirror, cells: &Cells, last: &Self) -> Self {
        Self((mirror != Mirror::default()).then(|| Box::new((mirror, cells.clone(), last.mirrored(mirror, cells)))))
    }

    pub fn mirrored(&self, mirror: Mirror, cells: &Cells) -> Cells {
        let all = |cells: Vec<Cell>| Vec::from_iter(cells.into_iter().map(|cell| mirror.cell(cell)));
        match self.0.as_deref() {
            _ if mirror == Mirror::default() => cells.clone(),
            Some((last, source, mirrored)) if *last == mirror => {
                let (added, removed) = source.diff(cells);
                mirrored.with(&all(removed), false).with(&all(added), true)
            }
            _ => all(cells.to_vec()).into_iter().collect(),
        }
    }
}

impl PartialEq for LastMirrored {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
