//! Many copies of one shape as a single static collider.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::base::limits::{MAX_GRID_CELLS, MAX_INSTANCES};
use crate::base::{Arrange, Digest, Feed, PhysicsError, Result, Vec3, check};
use crate::scene::component::{Component, Field, choice, setter};
use crate::scene::shape::{Cells, InstanceList, LastChecked, splices, triples};
use crate::scene::transform::Transform;
use crate::wire::{fields, nullable};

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

/// Changes to an [`InstanceSet`]. `cells` or `instances` applies first, then what is removed, then what is added.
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
    /// The indices of instances to remove. The others keep their order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub remove_instances: Vec<u32>,
    /// Instances to put at the end of the list.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub add_instances: Vec<Transform>,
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
        remove_instances "removeInstances" by nullable,
        add_instances "addInstances" by nullable,
    }
}

impl InstanceSetPatch {
    /// A patch that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    setter!(#[doc = "Cells to empty."] remove_cells: Vec<[i32; 3]> => std::convert::identity);
    setter!(#[doc = "Cells to fill."] add_cells: Vec<[i32; 3]> => std::convert::identity);
    setter!(#[doc = "The indices of instances to remove."] remove_instances: Vec<u32> => std::convert::identity);
    setter!(#[doc = "Instances to add."] add_instances: Vec<Transform> => std::convert::identity);

    /// The instances that this patch makes of `current`.
    pub(crate) fn instances_over(&self, current: Option<&Arc<[Transform]>>) -> Arc<[Transform]> {
        let old = self.instances.over(current).unwrap_or_default();
        if self.remove_instances.is_empty() && self.add_instances.is_empty() {
            return old;
        }
        let mut removed = Vec::from_iter(self.remove_instances.iter().map(|&index| index as usize));
        removed.arrange();
        let (mut new, mut start) = (Vec::with_capacity(old.len() + self.add_instances.len()), 0);
        for end in removed.into_iter().chain([old.len()]) {
            new.extend_from_slice(old.get(start..end).unwrap_or_default());
            start = end.saturating_add(1);
        }
        new.extend_from_slice(&self.add_instances);
        new.into()
    }

    /// The patch that turns one free set into another: an edit where one can say it, or else the whole list.
    fn between_lists(old: &[Transform], new: &Arc<[Transform]>) -> Self {
        let mut patch = Self::default();
        for [removed, added] in splices(old, new) {
            if !added.is_empty() && added.end < new.len() {
                return Self { instances: Field::Set(new.clone()), ..Self::default() };
            }
            patch.remove_instances.extend(removed.map(|index| index as u32));
            patch.add_instances.extend_from_slice(&new[added]);
        }
        patch
    }

    /// A field that this patch sets and `layout` does not have.
    fn stray_field(&self, layout: Layout) -> Option<&'static str> {
        let given = [
            ("cellSize", Layout::Grid, matches!(self.cell_size, Field::Set(_))),
            ("cells", Layout::Grid, matches!(self.cells, Field::Set(_))),
            ("removeCells", Layout::Grid, !self.remove_cells.is_empty()),
            ("addCells", Layout::Grid, !self.add_cells.is_empty()),
            ("instances", Layout::Free, matches!(self.instances, Field::Set(_))),
            ("removeInstances", Layout::Free, !self.remove_instances.is_empty()),
            ("addInstances", Layout::Free, !self.add_instances.is_empty()),
        ];
        given.into_iter().find(|&(_, owner, given)| given && owner != layout).map(|(name, ..)| name)
    }

    pub(crate) fn check(&self, current: Option<&InstanceSet>) -> Result<()> {
        check::count(self.add_cells.len(), MAX_GRID_CELLS, "cells", "addCells")?;
        check::count(self.remove_cells.len(), MAX_GRID_CELLS, "cells", "removeCells")?;
        let Some(layout) = self.layout.over(current.map(InstanceSet::layout).as_ref()) else { return Ok(()) };
        if let Some(name) = self.stray_field(layout) {
            return Err(PhysicsError::invalid(name, format!("a {} layout has no such field", layout.as_str())));
        }
        self.check_instance_edits(if let Some(InstanceSet::Free { instances }) = current {
            Some(instances)
        } else {
            None
        })
    }

    pub(crate) fn check_instance_edits(&self, current: Option<&Arc<[Transform]>>) -> Result<()> {
        check::count(self.remove_instances.len(), MAX_INSTANCES, "indices", "removeInstances")?;
        check::count(self.add_instances.len(), MAX_INSTANCES, "instances", "addInstances")?;
        let count = self.instances.over(current).map_or(0, |instances| instances.len());
        if let Some((i, index)) = self.remove_instances.iter().enumerate().find(|(_, index)| **index as usize >= count)
        {
            let detail = format!("expected an index under the set's {count} instances, got {index}");
            return Err(PhysicsError::invalid("", detail).within_item("removeInstances", i));
        }
        let mut added = self.add_instances.iter().cloned().enumerate();
        added.try_for_each(|(i, mut instance)| instance.check().map_err(|e| e.within_item("addInstances", i)))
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

    /// Gives the checked list of a free set.
    pub(crate) fn check(&mut self, last: &LastChecked) -> Result<Option<InstanceList>> {
        match self {
            Self::Grid { cell_size, cells } => {
                check::extents(cell_size, "cellSize")?;
                cells.check().map(|()| None).map_err(|e| e.within("cells"))
            }
            Self::Free { instances } => {
                check::count(instances.len(), MAX_INSTANCES, "instances", "instances")?;
                let list = last.with(instances)?;
                *instances = list.items().clone();
                Ok(Some(list))
            }
        }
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
            Layout::Free => Self::Free { instances: patch.instances_over(instances) },
        })
    }

    fn diff(&self, new: &Self) -> InstanceSetPatch {
        if let (Self::Free { instances: old }, Self::Free { instances }) = (self, new) {
            return InstanceSetPatch::between_lists(old, instances);
        }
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
        if let Some(name) = patch.stray_field(set.layout()) {
            return Err(de::Error::unknown_field(name, own));
        }
        patch.check_instance_edits(None).map(|()| set).map_err(de::Error::custom)
    }
}
