//! Shapes and instance sets.

use serde::de::Error;

use super::arena::Arena;
use super::convert::{Lift, Lower, Whole, given, lift, mirror, required, unknown_choice};
use super::field::twinstep_field;
use super::pointers::{Limit, array, init, prefixed};
use super::status::twinstep_status;
use super::values::{twinstep_quat, twinstep_vec3};
use crate::limits::{MAX_GRID_CELLS, MAX_INSTANCES, MAX_MESH_TRIANGLES, MAX_MESH_VERTICES};
use crate::{
    Cells, Field, InstanceSet, InstanceSetPatch, Layout, Mesh, PhysicsError, Primitive, Result, Shape, Transform, Vec3,
};

/// A box, with `half_extents`.
pub const TWINSTEP_SHAPE_BOX: u32 = 1;
/// A ball, with `radius`.
pub const TWINSTEP_SHAPE_SPHERE: u32 = 2;
/// A cylinder standing on Y, with `radius` and `half_height`.
pub const TWINSTEP_SHAPE_DISC: u32 = 3;
/// A capsule standing on Y, with `radius` and `half_height`, which ends where either cap begins.
pub const TWINSTEP_SHAPE_CAPSULE: u32 = 4;
/// Two-sided triangles, with `vertices` and perhaps `indices`. For static bodies only.
pub const TWINSTEP_SHAPE_MESH: u32 = 5;

const SHAPE_TYPES: [(&str, u32); 5] = [
    ("TWINSTEP_SHAPE_BOX", TWINSTEP_SHAPE_BOX),
    ("TWINSTEP_SHAPE_SPHERE", TWINSTEP_SHAPE_SPHERE),
    ("TWINSTEP_SHAPE_DISC", TWINSTEP_SHAPE_DISC),
    ("TWINSTEP_SHAPE_CAPSULE", TWINSTEP_SHAPE_CAPSULE),
    ("TWINSTEP_SHAPE_MESH", TWINSTEP_SHAPE_MESH),
];

/// Geometry, centred on its entity. With nothing but a type, it takes its extents from the `size` beside it.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_shape {
    pub struct_size: usize,
    /// A `TWINSTEP_SHAPE_` value.
    pub r#type: u32,
    pub half_extents: twinstep_field<twinstep_vec3>,
    pub radius: twinstep_field<f64>,
    pub half_height: twinstep_field<f64>,
    pub vertices: *const twinstep_vec3,
    pub vertex_count: usize,
    /// Three for each triangle. With none, every three vertices are a triangle.
    pub indices: *const u32,
    pub index_count: usize,
}
prefixed!(twinstep_shape);

/// Refuses the first field that is present but not allowed, as the JSON reader does.
fn only(allowed: &'static [&'static str], present: &[(&str, bool)]) -> Result<()> {
    let stray = present.iter().find(|(name, present)| *present && !allowed.contains(name));
    stray.map_or(Ok(()), |(name, _)| Err(PhysicsError::unknown_field(name, allowed)))
}

impl twinstep_shape {
    unsafe fn mesh(self) -> Result<Mesh> {
        Limit(MAX_MESH_TRIANGLES, "triangles").check(self.index_count / 3, "indices")?;
        let (vertices, indices) = unsafe {
            let vertices = array(self.vertices, self.vertex_count, Limit(MAX_MESH_VERTICES, "vertices"), "vertices")?;
            (vertices, array(self.indices, self.index_count, Limit(usize::MAX, "indices"), "indices")?)
        };
        let vertices = vertices.iter().flat_map(|point| [point.x, point.y, point.z]).collect();
        Ok(Mesh::new(vertices, (!indices.is_empty()).then(|| indices.to_vec())))
    }
}

impl Lift<Shape> for twinstep_shape {
    unsafe fn lift(self) -> Result<Shape> {
        // SAFETY: these fields hold no pointer.
        let (half_extents, radius, half_height): (Field<Vec3>, Field<f64>, Field<f64>) = unsafe {
            (
                lift(self.half_extents, "halfExtents")?,
                lift(self.radius, "radius")?,
                lift(self.half_height, "halfHeight")?,
            )
        };
        let present = [
            ("halfExtents", given(half_extents).is_some()),
            ("radius", given(radius).is_some()),
            ("halfHeight", given(half_height).is_some()),
            ("vertices", self.vertex_count > 0),
            ("indices", self.index_count > 0),
        ];
        let (primitive, allowed): (_, &[&str]) = match self.r#type {
            TWINSTEP_SHAPE_BOX => (Some(Primitive::Box), &["halfExtents"]),
            TWINSTEP_SHAPE_SPHERE => (Some(Primitive::Sphere), &["radius"]),
            TWINSTEP_SHAPE_DISC => (Some(Primitive::Disc), &["radius", "halfHeight"]),
            TWINSTEP_SHAPE_CAPSULE => (Some(Primitive::Capsule), &["radius", "halfHeight"]),
            TWINSTEP_SHAPE_MESH => (None, &["vertices", "indices"]),
            other => return Err(unknown_choice(other, &SHAPE_TYPES).within("type")),
        };
        only(allowed, &present)?;
        let (radius, half_height) = (|| required(radius, "radius"), || required(half_height, "halfHeight"));
        Ok(match primitive {
            None => unsafe { self.mesh() }?.into(),
            Some(primitive) if present.iter().all(|(_, present)| !present) => primitive.into(),
            Some(Primitive::Box) => Shape::Box { half_extents: required(half_extents, "halfExtents")? },
            Some(Primitive::Sphere) => Shape::Sphere { radius: radius()? },
            Some(Primitive::Disc) => Shape::Disc { radius: radius()?, half_height: half_height()? },
            Some(Primitive::Capsule) => Shape::Capsule { radius: radius()?, half_height: half_height()? },
        })
    }
}

impl Lower<Shape> for twinstep_shape {
    fn lower(shape: &Shape, arena: &mut Arena) -> Result<Self> {
        let bare = |r#type| Self { r#type, ..Self::default() };
        let round = |r#type, radius, half_height: Option<f64>| Self {
            radius: Some(radius).into(),
            half_height: half_height.into(),
            ..bare(r#type)
        };
        Ok(match *shape {
            Shape::Named(Primitive::Box) => bare(TWINSTEP_SHAPE_BOX),
            Shape::Named(Primitive::Sphere) => bare(TWINSTEP_SHAPE_SPHERE),
            Shape::Named(Primitive::Disc) => bare(TWINSTEP_SHAPE_DISC),
            Shape::Named(Primitive::Capsule) => bare(TWINSTEP_SHAPE_CAPSULE),
            Shape::Box { half_extents } => {
                Self { half_extents: Some(half_extents.into()).into(), ..bare(TWINSTEP_SHAPE_BOX) }
            }
            Shape::Sphere { radius } => round(TWINSTEP_SHAPE_SPHERE, radius, None),
            Shape::Disc { radius, half_height } => round(TWINSTEP_SHAPE_DISC, radius, Some(half_height)),
            Shape::Capsule { radius, half_height } => round(TWINSTEP_SHAPE_CAPSULE, radius, Some(half_height)),
            Shape::Mesh(ref mesh) => {
                // The result shares the mesh, whose flat x, y, z triples have the layout of vectors.
                arena.keep(mesh.clone());
                Self {
                    vertices: mesh.vertices().as_ptr().cast(),
                    vertex_count: mesh.vertices().len() / 3,
                    indices: mesh.indices().map_or(std::ptr::null(), <[u32]>::as_ptr),
                    index_count: mesh.indices().map_or(0, <[u32]>::len),
                    ..bare(TWINSTEP_SHAPE_MESH)
                }
            }
        })
    }
}

/// A grid cell. It spans from x to x + 1 cell sizes, and so on, in its entity's frame.
#[repr(C)]
#[derive(Clone, Copy)]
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
prefixed!(twinstep_instance_set);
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
pub unsafe extern "C" fn twinstep_shape_init(shape: *mut twinstep_shape, size: usize) -> twinstep_status {
    unsafe { init(shape, size) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_instance_set_init(set: *mut twinstep_instance_set, size: usize) -> twinstep_status {
    unsafe { init(set, size) }
}
