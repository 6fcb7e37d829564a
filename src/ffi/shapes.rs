//! Shapes, and the parts of compounds.

use std::ffi::c_void;

use super::arena::Arena;
use super::choices::choices;
use super::convert::{Lift, Lower, Whole, given, lift, mirror, only, required};
use super::field::{TWINSTEP_SET, twinstep_field};
use super::pointers::{Limit, array, each_prefixed, init, prefixed, read_prefixed};
use super::status::twinstep_status;
use super::values::{twinstep_bool, twinstep_names, twinstep_quat, twinstep_vec3};
use crate::limits::{MAX_HEIGHTFIELD_SAMPLES, MAX_HULL_POINTS, MAX_MESH_TRIANGLES, MAX_MESH_VERTICES, MAX_PARTS};
use crate::scene::{PartPatch, ShapeType};
use crate::{Field, Heightfield, Hull, Mesh, Part, Primitive, Result, Shape, Vec3};

/// A box, with `half_extents`.
pub const TWINSTEP_SHAPE_BOX: u32 = 1;
/// A ball, with `radius`.
pub const TWINSTEP_SHAPE_SPHERE: u32 = 2;
/// A cylinder standing on Y, with `radius` and `half_height`.
pub const TWINSTEP_SHAPE_DISC: u32 = 3;
/// A capsule standing on Y, with `radius` and `half_height`, which ends where either cap begins.
pub const TWINSTEP_SHAPE_CAPSULE: u32 = 4;
/// Two-sided triangles, with `vertices` and perhaps `indices`. For static bodies, and with `moving` for
/// kinematic ones too.
pub const TWINSTEP_SHAPE_MESH: u32 = 5;
/// The convex hull of `vertices`.
pub const TWINSTEP_SHAPE_CONVEX: u32 = 6;
/// Several `parts` that move as one.
pub const TWINSTEP_SHAPE_COMPOUND: u32 = 7;
/// Terrain, with `rows`, `columns`, `spacing`, `heights` and perhaps `holes`. For static bodies only.
pub const TWINSTEP_SHAPE_HEIGHTFIELD: u32 = 8;
choices!(ShapeType {
    TWINSTEP_SHAPE_BOX => Box,
    TWINSTEP_SHAPE_SPHERE => Sphere,
    TWINSTEP_SHAPE_DISC => Disc,
    TWINSTEP_SHAPE_CAPSULE => Capsule,
    TWINSTEP_SHAPE_MESH => Mesh,
    TWINSTEP_SHAPE_CONVEX => Convex,
    TWINSTEP_SHAPE_COMPOUND => Compound,
    TWINSTEP_SHAPE_HEIGHTFIELD => Heightfield,
});

/// Geometry, in its entity's frame. With nothing but a type, it takes its extents from the `size` beside it.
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
    /// An array of `twinstep_part`, each as long as its `struct_size` says.
    pub parts: *const c_void,
    pub part_count: usize,
    /// How many samples there are along z, and along x.
    pub rows: u32,
    pub columns: u32,
    pub spacing: f64,
    /// Row by row.
    pub heights: *const f64,
    pub height_count: usize,
    /// The row and the column of each cell to leave out. The count is of numbers, two for each cell.
    pub holes: *const u32,
    pub hole_count: usize,
    pub moving: twinstep_bool,
}
prefixed!(twinstep_shape, grew at parts);

/// One shape of a compound. Where it does not set a field of a collider, its collider's holds.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_part {
    pub struct_size: usize,
    /// Required. Any shape but a compound.
    pub shape: twinstep_field<*const twinstep_shape>,
    /// In its entity's frame.
    pub position: twinstep_field<twinstep_vec3>,
    pub rotation: twinstep_field<twinstep_quat>,
    pub size: twinstep_field<twinstep_vec3>,
    pub collision: twinstep_field<u32>,
    pub layers: twinstep_field<twinstep_names>,
    pub collides_with: twinstep_field<twinstep_names>,
    pub friction: twinstep_field<f64>,
    pub restitution: twinstep_field<f64>,
    pub character_shape: twinstep_field<u32>,
    pub friction_combine: twinstep_field<u32>,
    pub restitution_combine: twinstep_field<u32>,
    pub surface_velocity: twinstep_field<twinstep_vec3>,
    pub traction: twinstep_field<f64>,
    pub impact_speed: twinstep_field<f64>,
}
prefixed!(twinstep_part);
mirror!(twinstep_part, PartPatch => Part [shape "shape"] {
    position, rotation, size, collision, layers, collides_with, friction, restitution, character_shape,
    friction_combine, restitution_combine, surface_velocity, traction, impact_speed,
});

impl twinstep_part {
    unsafe fn part(self) -> Result<Part> {
        // A part can point back at its own compound, so this is refused before the shape is followed.
        let shape = (self.shape.op == TWINSTEP_SET).then(|| unsafe { read_prefixed(self.shape.value) });
        if shape.is_some_and(|shape| shape.is_ok_and(|shape| shape.r#type == TWINSTEP_SHAPE_COMPOUND)) {
            return Err(Part::nesting_error());
        }
        unsafe { Lift::<PartPatch>::lift(self) }?.whole()
    }
}

impl twinstep_shape {
    unsafe fn vertices(self, most: usize) -> Result<Vec<f64>> {
        let vertices = unsafe { array(self.vertices, self.vertex_count, Limit(most, "vertices"), "vertices") }?;
        Ok(vertices.iter().flat_map(|point| [point.x, point.y, point.z]).collect())
    }

    unsafe fn mesh(self) -> Result<Mesh> {
        Limit(MAX_MESH_TRIANGLES, "triangles").check(self.index_count / 3, "indices")?;
        let vertices = unsafe { self.vertices(MAX_MESH_VERTICES) }?;
        let indices = unsafe { array(self.indices, self.index_count, Limit(usize::MAX, "indices"), "indices") }?;
        Ok(Mesh::new(vertices, (!indices.is_empty()).then(|| indices.to_vec())).moving(self.moving != 0))
    }

    unsafe fn heightfield(self) -> Result<Heightfield> {
        let (samples, indices) =
            (Limit(MAX_HEIGHTFIELD_SAMPLES, "samples"), Limit(2 * MAX_HEIGHTFIELD_SAMPLES, "numbers"));
        let heights = unsafe { array(self.heights, self.height_count, samples, "heights") }?;
        let holes = unsafe { array(self.holes, self.hole_count, indices, "holes") }?;
        Ok(Heightfield::new(self.rows, self.columns, self.spacing, heights.to_vec(), holes))
    }

    /// The result shares x, y, z triples, which have the layout of vectors.
    fn with_vertices(self, vertices: &[f64]) -> Self {
        Self { vertices: vertices.as_ptr().cast(), vertex_count: vertices.len() / 3, ..self }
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
            ("moving", self.moving != 0),
            ("parts", self.part_count > 0),
            ("rows", self.rows > 0),
            ("columns", self.columns > 0),
            ("spacing", self.spacing != 0.0),
            ("heights", self.height_count > 0),
            ("holes", self.hole_count > 0),
        ];
        let kind: ShapeType = unsafe { lift(self.r#type, "type") }?;
        only(kind.fields(), &present)?;
        let is_bare = present.iter().all(|(_, present)| !present);
        let (radius, half_height) = (|| required(radius, "radius"), || required(half_height, "halfHeight"));
        Ok(match kind {
            ShapeType::Box if is_bare => Primitive::Box.into(),
            ShapeType::Sphere if is_bare => Primitive::Sphere.into(),
            ShapeType::Disc if is_bare => Primitive::Disc.into(),
            ShapeType::Capsule if is_bare => Primitive::Capsule.into(),
            ShapeType::Box => Shape::Box { half_extents: required(half_extents, "halfExtents")? },
            ShapeType::Sphere => Shape::Sphere { radius: radius()? },
            ShapeType::Disc => Shape::Disc { radius: radius()?, half_height: half_height()? },
            ShapeType::Capsule => Shape::Capsule { radius: radius()?, half_height: half_height()? },
            ShapeType::Mesh => unsafe { self.mesh() }?.into(),
            ShapeType::Convex => Hull::new(unsafe { self.vertices(MAX_HULL_POINTS) }?).into(),
            ShapeType::Heightfield => unsafe { self.heightfield() }?.into(),
            ShapeType::Compound => Shape::Compound {
                parts: unsafe {
                    each_prefixed(
                        self.parts.cast::<twinstep_part>(),
                        self.part_count,
                        Limit(MAX_PARTS, "parts"),
                        "parts",
                        |it| it.part(),
                    )
                }?,
            },
        })
    }
}

impl Lower<Shape> for twinstep_shape {
    fn lower(shape: &Shape, arena: &mut Arena) -> Result<Self> {
        let bare = Self { r#type: u32::lower(&shape.kind(), arena)?, ..Self::default() };
        let round = |radius, half_height: Option<f64>| Self {
            radius: Some(radius).into(),
            half_height: half_height.into(),
            ..bare
        };
        Ok(match *shape {
            Shape::Named(_) => bare,
            Shape::Box { half_extents } => Self { half_extents: Some(half_extents.into()).into(), ..bare },
            Shape::Sphere { radius } => round(radius, None),
            Shape::Disc { radius, half_height } | Shape::Capsule { radius, half_height } => {
                round(radius, Some(half_height))
            }
            Shape::Mesh(ref mesh) => {
                arena.keep(mesh.clone());
                Self {
                    indices: mesh.indices().map_or(std::ptr::null(), <[u32]>::as_ptr),
                    index_count: mesh.indices().map_or(0, <[u32]>::len),
                    moving: mesh.is_moving().into(),
                    ..bare.with_vertices(mesh.vertices())
                }
            }
            Shape::Convex(ref hull) => {
                arena.keep(hull.clone());
                bare.with_vertices(hull.vertices())
            }
            Shape::Compound { ref parts } => {
                let lowered = parts.iter().map(|part| twinstep_part::lower(&PartPatch::from(part.clone()), arena));
                let lowered = lowered.collect::<Result<_>>()?;
                Self {
                    parts: arena.prefixed_list::<twinstep_part>(lowered).items.cast(),
                    part_count: parts.len(),
                    ..bare
                }
            }
            Shape::Heightfield(ref field) => {
                arena.keep(field.clone());
                let (heights, holes) = (field.heights(), field.holes());
                Self {
                    rows: field.rows(),
                    columns: field.columns(),
                    spacing: field.spacing(),
                    heights: heights.as_ptr(),
                    height_count: heights.len(),
                    hole_count: holes.len(),
                    holes: arena.array(holes),
                    ..bare
                }
            }
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_shape_init(shape: *mut twinstep_shape, size: usize) -> twinstep_status {
    unsafe { init(shape, size) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_part_init(part: *mut twinstep_part, size: usize) -> twinstep_status {
    unsafe { init(part, size) }
}
