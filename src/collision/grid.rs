//! A grid as a solid. It reads the scene's own set of cells, so an edit has nothing to build or copy.

use std::array::from_fn;

use rapier3d::math::Vector;
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::shape::Cuboid;

use super::convert::{narrow, widen};
use crate::base::limits::MAX_CELL_INDEX;
use crate::base::{Bounds, Distance, Vec3};
use crate::scene::{Cell, Cells, Element, Mirror};

/// At least one cell. Cell (i, j, k) spans from i to i + 1 cell sizes on x, and so on.
#[derive(Clone)]
pub(crate) struct Grid {
    pub cells: Cells,
    pub cell_size: Vec3,
    /// What was done to the host's cells.
    pub mirror: Mirror,
}

impl Grid {
    /// A box that is measured in cells, in metres.
    fn in_metres(&self, bounds: &Bounds) -> Bounds {
        Bounds { min: bounds.min.scaled(self.cell_size), max: bounds.max.scaled(self.cell_size) }
    }

    pub fn bounds(&self) -> Bounds {
        self.in_metres(&self.cells.bounds())
    }

    /// The box of the cells from `min` to `max` inclusive.
    pub fn bounds_of(&self, [min, max]: [Cell; 2]) -> Bounds {
        self.in_metres(&Bounds { min: min.map(f64::from).into(), max: Vec3::from(max.map(f64::from)) + Vec3::ONE })
    }

    /// The cell that holds a point, or one just past the legal indices and their mirror images.
    pub fn cell_at(&self, point: Vec3) -> Cell {
        let (point, size, limit) = (point.to_array(), self.cell_size.to_array(), MAX_CELL_INDEX + 2);
        from_fn(|k| ((point[k] / size[k]).floor() as i32).clamp(-limit, limit))
    }

    /// The lowest and the highest cell that a box meets, filled or not.
    pub fn range_of(&self, bounds: &Aabb) -> [Cell; 2] {
        [bounds.mins, bounds.maxs].map(|corner| self.cell_at(widen(corner)))
    }

    pub fn element(&self, cell: Cell) -> Element {
        Element::cell(self.mirror.cell(cell))
    }

    pub fn cell_shape(&self) -> Cuboid {
        Cuboid::new(narrow(self.cell_size * 0.5))
    }

    pub fn centre_of(&self, cell: Cell) -> Vector {
        narrow(self.cell_size.scaled(cell.map(|index| f64::from(index) + 0.5).into()))
    }

    /// Visits the filled cells whose boxes `distance` accepts, roughly the nearest first.
    pub fn search(&self, distance: Distance, visit: &mut dyn FnMut(Cell)) {
        self.cells.search(&|bounds| distance(&self.in_metres(bounds)), visit);
    }

    /// The box of each cell that only one of the two grids has, or `None` if their cells differ in size.
    pub fn changes(&self, new: &Self) -> Option<Vec<Bounds>> {
        let (added, removed) = (self.cell_size == new.cell_size).then(|| self.cells.diff(&new.cells))?;
        Some(added.into_iter().chain(removed).map(|cell| self.bounds_of([cell; 2])).collect())
    }
}
