//! Instance sets.

use super::arena::Arena;
use super::convert::{Lift, Lower, Whole, given, mirror, only, required};
use super::field::twinstep_field;
use super::pointers::{Limit, array, init, prefixed};
use super::status::twinstep_status;
use super::values::{twinstep_quat, twinstep_vec3};
use crate::limits::{MAX_GRID_CELLS, MAX_INSTANCES};
use crate::{Cells, InstanceSet, InstanceSetPatch, Layout, Result, Transform};

/// A grid cell. It spans from x to x + 1 cell sizes, and so on, in its entity's frame.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_cell {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_cells {
    pub items: *const twinstep_cell,
    pub count: usize,
}

/// One copy in a free instance set, in its entity's frame. Every field counts, so a scale of 0 is refused.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct twinstep_instance {
    pub position: twinstep_vec3,
    pub rotation: twinstep_quat,
    pub scale: twinstep_vec3,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_instances {
    pub items: *const twinstep_instance,
    pub count: usize,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_indices {
    pub items: *const u32,
    pub count: usize,
}

/// Many copies of one shape as a single static collider. `cells` or `instances` applies first, then what is removed,
/// then what is added.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_instance_set {
    pub struct_size: usize,
    /// A `TWINSTEP_LAYOUT_` value. Required.
    pub layout: twinstep_field<u32>,
    /// Required for a grid.
    pub cell_size: twinstep_field<twinstep_vec3>,
    /// All of a grid's cells.
    pub cells: twinstep_field<twinstep_cells>,
    /// Cells to empty, at a cost that follows the edit and not the grid.
    pub remove_cells: twinstep_cells,
    /// Cells to fill, likewise.
    pub add_cells: twinstep_cells,
    /// All of a free set's copies of the collider's shape.
    pub instances: twinstep_field<twinstep_instances>,
    /// The indices of instances to remove. The others keep their order.
    pub remove_instances: twinstep_indices,
    /// Instances to put at the end of the list.
    pub add_instances: twinstep_instances,
}
prefixed!(twinstep_instance_set, grew at remove_instances);
mirror!(
    twinstep_instance_set,
    InstanceSetPatch { layout, cell_size, cells, remove_cells, add_cells, instances, remove_instances, add_instances }
);

impl Whole for InstanceSetPatch {
    type Value = InstanceSet;

    fn whole(self) -> Result<InstanceSet> {
        let cells = given(self.cells.clone());
        let present = [
            ("cellSize", given(self.cell_size).is_some()),
            ("cells", cells.is_some()),
            ("removeCells", !self.remove_cells.is_empty()),
            ("addCells", !self.add_cells.is_empty()),
        ];
        match required(self.layout, "layout")? {
            Layout::Grid => {
                let cell_size = required(self.cell_size, "cellSize")?;
                let of_free_sets = [
                    ("instances", given(self.instances).is_some()),
                    ("removeInstances", !self.remove_instances.is_empty()),
                    ("addInstances", !self.add_instances.is_empty()),
                ];
                only(&["cellSize", "cells"], &of_free_sets)?;
                let (cells, removed) = (cells.unwrap_or_default(), self.remove_cells.into_iter().collect::<Cells>());
                if removed.is_empty() && self.add_cells.is_empty() {
                    return Ok(InstanceSet::Grid { cell_size, cells });
                }
                let kept = cells.to_vec().into_iter().filter(|&cell| !removed.contains(cell));
                Ok(InstanceSet::grid(cell_size, kept.chain(self.add_cells)))
            }
            Layout::Free => {
                only(&["instances"], &present).and(self.check_instance_edits(None))?;
                Ok(InstanceSet::Free { instances: self.instances_over(None) })
            }
        }
    }
}

impl Lift<Vec<[i32; 3]>> for twinstep_cells {
    unsafe fn lift(self) -> Result<Vec<[i32; 3]>> {
        let cells = unsafe { array(self.items, self.count, Limit(MAX_GRID_CELLS, "cells"), "") }?;
        Ok(cells.iter().map(|cell| [cell.x, cell.y, cell.z]).collect())
    }
}

impl Lower<Vec<[i32; 3]>> for twinstep_cells {
    fn lower(cells: &Vec<[i32; 3]>, arena: &mut Arena) -> Result<Self> {
        let items = arena.array(cells.iter().map(|&[x, y, z]| twinstep_cell { x, y, z }).collect());
        Ok(Self { items, count: cells.len() })
    }
}

impl Lift<Cells> for twinstep_cells {
    unsafe fn lift(self) -> Result<Cells> {
        unsafe { Lift::<Vec<[i32; 3]>>::lift(self) }.map(Cells::from_iter)
    }
}

impl Lower<Cells> for twinstep_cells {
    fn lower(cells: &Cells, arena: &mut Arena) -> Result<Self> {
        Self::lower(&cells.to_vec(), arena)
    }
}

impl Lift<Vec<u32>> for twinstep_indices {
    unsafe fn lift(self) -> Result<Vec<u32>> {
        unsafe { array(self.items, self.count, Limit(MAX_INSTANCES, "indices"), "") }.map(<[u32]>::to_vec)
    }
}

impl Lower<Vec<u32>> for twinstep_indices {
    fn lower(indices: &Vec<u32>, arena: &mut Arena) -> Result<Self> {
        Ok(Self { items: arena.array(indices.clone()), count: indices.len() })
    }
}

impl<List: FromIterator<Transform>> Lift<List> for twinstep_instances {
    unsafe fn lift(self) -> Result<List> {
        let instances = unsafe { array(self.items, self.count, Limit(MAX_INSTANCES, "instances"), "") }?;
        Ok(instances
            .iter()
            .map(|i| Transform::new().position(i.position).rotation(i.rotation).scale(i.scale))
            .collect())
    }
}

impl<List: AsRef<[Transform]>> Lower<List> for twinstep_instances {
    fn lower(instances: &List, arena: &mut Arena) -> Result<Self> {
        let items = instances.as_ref().iter().map(|i| twinstep_instance {
            position: i.position.into(),
            rotation: i.rotation.into(),
            scale: i.scale.into(),
        });
        Ok(Self { count: items.len(), items: arena.array(items.collect()) })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_instance_set_init(set: *mut twinstep_instance_set, size: usize) -> twinstep_status {
    unsafe { init(set, size) }
}
