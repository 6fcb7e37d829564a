//! Many copies of one shape as a single static collider.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::base::limits::{MAX_GRID_CELLS, MAX_INSTANCES};
use crate::base::{Digest, Feed, PhysicsError, Result, Vec3, check};
use crate::scene::component::{Component, Field, choice, setter};
use crate::scene::shape::{Cells, triples};
use crate::scene::transform::Transform;
use crate::wire::fields;

choice! {
    /// How an instance set places its copies.
    Layout {
        /// In the cells of a grid.
        Grid "grid",
        /// Each by its own transform.
        Free "free",
    }
}

/// Many copies of one shape as one static collider, with the material and layers of the entity's collider, if any.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
#[serde(tag = "layout", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum InstanceSet {
    /// Boxes on a grid. Cell (i, j, k) spans from i to i + 1 cell sizes on x, and so on, in the entity's frame.
    Grid {
        /// The extents of one cell.
        cell_size: Vec3,
        /// The filled cells.
        cells: Cells,
    },
    /// Copies of the entity's collider shape, or of a unit box.
    Free {
        /// Where each copy is, in the entity's frame.
        instances: Arc<[Transform]>,
    },
}

/// Changes to an [`InstanceSet`]. `cells` applies first, then `removeCells`, then `addCells`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct InstanceSetPatch {
    /// A grid or a free set. Changing it drops the other layout's fields.
    #[serde(skip_serializing_if = "Field::is_keep")]
    pub layout: Field<Layout>,
    /// The extents of one grid cell.
    #[serde(skip_serializing_if = "Field::is_keep")]
    pub cell_size: Field<Vec3>,
    /// Replaces all of a grid's cells.
    #[serde(skip_serializing_if = "Field::is_keep")]
    pub cells: Field<Cells>,
    /// Cells to empty, at a cost that follows the edit and not the grid.
    #[serde(serialize_with = "triples::serialize", skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, schemars(with = "Cells"))]
    pub remove_cells: Vec<[i32; 3]>,
    /// Cells to fill, at a cost that follows the edit and not the grid.
    #[serde(serialize_with = "triples::serialize", skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, schemars(with = "Cells"))]
    pub add_cells: Vec<[i32; 3]>,
    /// Replaces all of a free set's instances.
    #[serde(skip_serializing_if = "Field::is_keep")]
    pub instances: Field<Arc<[Transform]>>,
}

fn cell_list<'de, A: de::MapAccess<'de>>(cells: &mut Vec<[i32; 3]>, from: &mut A) -> Result<(), A::Error> {
    #[derive(Deserialize)]
    #[serde(transparent)]
    struct Flat(#[serde(with = "triples")] Vec<[i32; 3]>);
    from.next_value().map(|Flat(read)| *cells = read)
}

fields! {
    InstanceSetPatch: "an object" = Self::default();
    required {}
    optional {
        layout "layout",
        cell_size "cellSize",
        cells "cells",
        remove_cells "removeCells" by cell_list,
        add_cells "addCells" by cell_list,
        instances "instances",
    }
}

impl InstanceSetPatch {
    /// A patch that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    setter!(#[doc = "Cells to empty."] remove_cells: Vec<[i32; 3]> => std::convert::identity);
    setter!(#[doc = "Cells to fill."] add_cells: Vec<[i32; 3]> => std::convert::identity);

    /// A field that this patch sets and `layout` does not have.
    fn stray_field(&self, layout: Layout) -> Option<&'static str> {
        let given = [
            ("cellSize", Layout::Grid, matches!(self.cell_size, Field::Set(_))),
            ("cells", Layout::Grid, matches!(self.cells, Field::Set(_))),
            ("removeCells", Layout::Grid, !self.remove_cells.is_empty()),
            ("addCells", Layout::Grid, !self.add_cells.is_empty()),
            ("instances", Layout::Free, matches!(self.instances, Field::Set(_))),
        ];
        given.into_iter().find(|&(_, owner, given)| given && owner != layout).map(|(name, ..)| name)
    }

    pub(crate) fn check(&self, current: Option<&InstanceSet>) -> Result<()> {
        check::count(self.add_cells.len(), MAX_GRID_CELLS, "cells", "addCells")?;
        check::count(self.remove_cells.len(), MAX_GRID_CELLS, "cells", "removeCells")?;
        let Some(layout) = self.layout.over(current.map(InstanceSet::layout).as_ref()) else { return Ok(()) };
        self.stray_field(layout).map_or(Ok(()), |name| {
            Err(PhysicsError::invalid(name, format!("a {} layout has no such field", layout.as_str())))
        })
    }
}

impl InstanceSet {
    /// A grid with these cells filled.
    pub fn grid(cell_size: impl Into<Vec3>, cells: impl IntoIterator<Item = [i32; 3]>) -> Self {
        Self::Grid { cell_size: cell_size.into(), cells: cells.into_iter().collect() }
    }

    /// A free set with these instances.
    pub fn free(instances: impl IntoIterator<Item = Transform>) -> Self {
        Self::Free { instances: instances.into_iter().collect() }
    }

    fn layout(&self) -> Layout {
        match self {
            Self::Grid { .. } => Layout::Grid,
            Self::Free { .. } => Layout::Free,
        }
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        match self {
            Self::Grid { cells, .. } => cells.memory_bytes(),
            Self::Free { instances } => size_of_val(&instances[..]),
        }
    }

    pub(crate) fn check(&mut self) -> Result<()> {
        match self {
            Self::Grid { cell_size, cells } => {
                check::extents(cell_size, "cellSize")?;
                cells.check().map_err(|e| e.within("cells"))
            }
            Self::Free { instances } => {
                check::count(instances.len(), MAX_INSTANCES, "instances", "instances")?;
                let mut checked = instances.iter().cloned().enumerate().map(|(i, mut instance)| {
                    instance.check().map(|()| instance).map_err(|e| e.within_item("instances", i))
                });
                *instances = checked.by_ref().collect::<Result<_>>()?;
                Ok(())
            }
        }
    }
}

impl From<InstanceSet> for InstanceSetPatch {
    /// The patch that sets every field.
    fn from(whole: InstanceSet) -> Self {
        let patch = Self { layout: Field::Set(whole.layout()), ..Self::default() };
        match whole {
            InstanceSet::Grid { cell_size, cells } => {
                Self { cell_size: Field::Set(cell_size), cells: Field::Set(cells), ..patch }
            }
            InstanceSet::Free { instances } => Self { instances: Field::Set(instances), ..patch },
        }
    }
}

impl Component for InstanceSet {
    type Patch = InstanceSetPatch;

    fn merge(current: Option<&Self>, patch: &InstanceSetPatch) -> Result<Self, &'static str> {
        let (cell_size, cells, instances) = match current {
            Some(Self::Grid { cell_size, cells }) => (Some(cell_size), Some(cells), None),
            Some(Self::Free { instances }) => (None, None, Some(instances)),
            None => (None, None, None),
        };
        Ok(match patch.layout.over(current.map(Self::layout).as_ref()).ok_or("layout")? {
            Layout::Grid => Self::Grid {
                cell_size: patch.cell_size.over(cell_size).ok_or("cellSize")?,
                cells: (patch.cells.over(cells).unwrap_or_default())
                    .with(&patch.remove_cells, false)
                    .with(&patch.add_cells, true),
            },
            Layout::Free => Self::Free { instances: patch.instances.over(instances).unwrap_or_default() },
        })
    }

    fn diff(&self, new: &Self) -> InstanceSetPatch {
        let (Self::Grid { cell_size: old_size, cells: old_cells }, Self::Grid { cell_size, cells }) = (self, new)
        else {
            return new.clone().into();
        };
        let (add_cells, remove_cells) = old_cells.diff(cells);
        let cell_size = Field::between(Some(old_size), Some(cell_size));
        InstanceSetPatch { cell_size, add_cells, remove_cells, ..Default::default() }
    }
}

impl<'de> Deserialize<'de> for InstanceSet {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let patch = InstanceSetPatch::deserialize(from)?;
        let set = Self::merge(None, &patch).map_err(de::Error::missing_field)?;
        let own: &[&str] = if set.layout() == Layout::Grid { &["cellSize", "cells"] } else { &["instances"] };
        patch.stray_field(set.layout()).map_or(Ok(set), |name| Err(de::Error::unknown_field(name, own)))
    }
}

impl Feed for InstanceSet {
    fn feed(&self, to: &mut Digest) {
        match self {
            Self::Grid { cell_size, cells } => to.put(&Layout::Grid).put(cell_size).put(cells),
            Self::Free { instances } => to.put(&Layout::Free).put(&instances[..]),
        };
    }
}
