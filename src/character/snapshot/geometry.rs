//! A solid's shape: as characters sweep it, and as it truly is.

use std::sync::Arc;

use super::cost::Cost;
use super::free_set::FreeSet;
use super::surface::Surface;
use crate::base::limits::MAX_CELL_INDEX;
use crate::base::{Bounds, Digest, Feed, Vec3};
use crate::scene::{Cell, Cells, Heightfield, Mirror, ScaledShape};

/// What boxes sweep, around the solid's position.
#[derive(Clone)]
pub(crate) enum SolidShape {
    /// On the world axes, whatever the solid's rotation.
    Box {
        half_extents: Vec3,
    },
    /// On the world axes too, unless it `is_turned`. A step reads the cells around it from the set, so an edit has nothing
    /// to rebuild.
    Grid {
        cells: Cells,
        cell_size: Vec3,
        mirror: Mirror,
        is_turned: bool,
    },
    Surface(Arc<Surface>),
    FreeSet(Arc<FreeSet>),
    Terrain {
        field: Heightfield,
        scale: Vec3,
    },
    /// Nothing but the solid's parts.
    Compound,
}

/// What capsules and queries need to know beyond what boxes sweep. That of a free set is about one instance.
#[derive(Clone, PartialEq)]
pub(crate) enum TrueShape {
    AsSwept,
    /// A box or a round shape, with the solid's rotation.
    Primitive(ScaledShape),
    /// The solid that its surface encloses.
    Hull,
    /// A surface whose triangles are as the host listed them.
    Mesh,
    /// A surface of so many triangles for each instance, as the second format stored a free set.
    Instances {
        triangles_each: u32,
        is_mesh: bool,
    },
}

/// Visits the filled cells that meet a region of the grid's frame, and perhaps some that barely miss it.
#[inline]
pub(crate) fn visit_cells(cells: &Cells, cell_size: Vec3, region: &Bounds, visit: &mut dyn FnMut(Cell)) {
    let index = |corner: Vec3, margin: f64| {
        let (offset, size, limit) = (corner.to_array(), cell_size.to_array(), MAX_CELL_INDEX + 2);
        std::array::from_fn(|k| ((offset[k] / size[k] + margin).floor() as i32).clamp(-limit, limit))
    };
    cells.visit_range(index(region.min, -1e-3), index(region.max, 1e-3), visit);
}

pub(crate) fn cell_centre(cell: Cell, cell_size: Vec3) -> Vec3 {
    cell_size.scaled(cell.map(|index| f64::from(index) + 0.5).into())
}

/// Visits the two triangles of each face of a cell that no neighbour covers.
pub(crate) fn open_faces(cells: &Cells, cell: Cell, cell_size: Vec3, visit: &mut dyn FnMut([Vec3; 3])) {
    for (axis, side) in [(0, 0), (0, 1), (1, 0), (1, 1), (2, 0), (2, 1)] {
        let mut neighbour = cell;
        neighbour[axis] += 2 * side - 1;
        if !cells.contains(neighbour) {
            let [a, b, c, d] = [[side, 0, 0], [side, 1, 0], [side, 1, 1], [side, 0, 1]].map(|offset| {
                cell_size.scaled(std::array::from_fn(|k| f64::from(cell[k] + offset[(k + 3 - axis) % 3])).into())
            });
            visit([a, b, c]);
            visit([a, c, d]);
        }
    }
}

impl SolidShape {
    pub fn cost(&self) -> Cost {
        match self {
            Self::Surface(surface) => Cost { triangles: surface.count(), ..Cost::default() },
            Self::FreeSet(set) => {
                let triangles = set.unit.count();
                Cost { triangles, instanced: triangles.saturating_mul(set.instances.instance_count()), samples: 0 }
            }
            Self::Terrain { field, .. } => Cost { samples: field.heights().len(), ..Cost::default() },
            Self::Box { .. } | Self::Grid { .. } | Self::Compound => Cost::default(),
        }
    }

    /// Whether boxes meet it with its solid's rotation.
    pub fn turns(&self) -> bool {
        match self {
            Self::Box { .. } => false,
            Self::Grid { is_turned, .. } => *is_turned,
            Self::Surface(_) | Self::FreeSet(_) | Self::Terrain { .. } | Self::Compound => true,
        }
    }
}

impl Feed for SolidShape {
    fn feed(&self, to: &mut Digest) {
        match self {
            Self::Box { half_extents } => to.put("box").put(half_extents),
            Self::Grid { cells, cell_size, is_turned, .. } => {
                to.put(if *is_turned { "turned grid" } else { "grid" }).put(cells).put(cell_size)
            }
            Self::Terrain { field, scale } => to.put("heightfield").put(field).put(scale),
            Self::Compound => to.put("compound"),
            Self::Surface(surface) => to.put("surface").bytes(surface.digest()),
            Self::FreeSet(set) => to.put("surface").bytes(set.digest()),
        };
    }
}
