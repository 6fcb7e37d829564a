//! Triangle meshes, shared between every copy of an entity.

use std::fmt;
use std::sync::Arc;

use crate::base::limits::{MAX_COORDINATE, MAX_MESH_TRIANGLES, MAX_MESH_VERTICES};
use crate::base::{Digest, Feed, PhysicsError, Result, Vec3, check};

/// Immutable triangles. Cloning and comparing cost the same for any size.
#[derive(Clone)]
pub struct Mesh {
    data: Arc<MeshData>,
    is_moving: bool,
}

struct MeshData {
    vertices: Vec<f64>,
    indices: Option<Vec<u32>>,
    /// The largest coordinate on each axis, or why the mesh cannot be used.
    reach: Result<Vec3>,
    digest: [u8; 32],
}

impl Mesh {
    /// A mesh from x, y, z triples, and triples of indices into them. Without `indices`, every three vertices are a
    /// triangle. A fault in the data is reported when the mesh is used, with its full path.
    pub fn new(mut vertices: Vec<f64>, indices: Option<Vec<u32>>) -> Self {
        let reach = inspect(&mut vertices, indices.as_deref());
        let mut digest = Digest::new("mesh");
        digest.bulk(&vertices, f64::to_le_bytes).bulk(indices.as_deref().unwrap_or_default(), u32::to_le_bytes);
        let digest = digest.put(&indices.is_some()).finish();
        Self { data: Arc::new(MeshData { vertices, indices, reach, digest }), is_moving: false }
    }

    /// Lets a kinematic body have it too.
    #[must_use]
    pub fn moving(self, is_moving: bool) -> Self {
        Self { is_moving, ..self }
    }

    /// Whether a kinematic body may have it.
    pub fn is_moving(&self) -> bool {
        self.is_moving
    }

    /// The x, y, z triples.
    pub fn vertices(&self) -> &[f64] {
        &self.data.vertices
    }

    /// Three indices for each triangle, unless the mesh is a plain triangle list.
    pub fn indices(&self) -> Option<&[u32]> {
        self.data.indices.as_deref()
    }

    /// A hash of the triangles.
    pub(crate) fn digest(&self) -> &[u8; 32] {
        &self.data.digest
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.data.reach.clone().map(drop)
    }

    pub(crate) fn reach(&self) -> Vec3 {
        *self.data.reach.as_ref().unwrap_or(&Vec3::ZERO)
    }

    pub(crate) fn triangle_count(&self) -> usize {
        self.indices().map_or(self.vertices().len() / 9, |indices| indices.len() / 3)
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = Vec3> {
        self.vertices().as_chunks().0.iter().map(|&point| point.into())
    }

    pub(crate) fn corners(&self) -> impl Iterator<Item = [u32; 3]> {
        (0..self.triangle_count()).map(|triangle| self.corners_of(triangle))
    }

    #[inline]
    fn corners_of(&self, triangle: usize) -> [u32; 3] {
        let first = 3 * triangle as u32;
        self.indices().map_or([first, first + 1, first + 2], |list| list.as_chunks().0[triangle])
    }

    /// The points of one triangle of a checked mesh.
    #[inline]
    pub(crate) fn triangle(&self, index: usize) -> [Vec3; 3] {
        let (points, [a, b, c]) = (self.vertices().as_chunks::<3>().0, self.corners_of(index));
        [points[a as usize].into(), points[b as usize].into(), points[c as usize].into()]
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        size_of_val(self.vertices()) + self.indices().map_or(0, size_of_val)
    }
}

/// How many groups of numbers a list of this length has.
fn whole(length: usize, group: usize, of: &str, path: &str) -> Result<usize> {
    if length > 0 && length.is_multiple_of(group) {
        return Ok(length / group);
    }
    Err(PhysicsError::invalid(path, format!("expected {group} numbers for each {of}, at least one, got {length}")))
}

/// Checks at most `limit` x, y, z triples, and gives the largest coordinate on each axis.
pub(super) fn inspect_points(vertices: &mut [f64], limit: usize) -> Result<Vec3> {
    check::count(whole(vertices.len(), 3, "vertex", "vertices")?, limit, "vertices", "vertices")?;
    let mut reach = [0.0_f64; 3];
    for (i, value) in vertices.iter_mut().enumerate() {
        check::range(value, -MAX_COORDINATE, MAX_COORDINATE, "").map_err(|e| e.within_item("vertices", i))?;
        reach[i % 3] = reach[i % 3].max(value.abs());
    }
    Ok(reach.into())
}

fn inspect(vertices: &mut [f64], indices: Option<&[u32]>) -> Result<Vec3> {
    let reach = inspect_points(vertices, MAX_MESH_VERTICES)?;
    let triangles = match indices {
        Some(indices) => whole(indices.len(), 3, "triangle", "indices")?,
        None => whole(vertices.len(), 9, "triangle of a mesh without indices", "vertices")?,
    };
    check::count(triangles, MAX_MESH_TRIANGLES, "triangles", "indices")?;
    for (i, &index) in indices.unwrap_or_default().iter().enumerate() {
        check::at_most(index.into(), vertices.len() as u64 / 3 - 1, "").map_err(|e| e.within_item("indices", i))?;
    }
    Ok(reach)
}

impl PartialEq for Mesh {
    fn eq(&self, other: &Self) -> bool {
        (self.digest(), self.is_moving) == (other.digest(), other.is_moving)
    }
}

impl Feed for Mesh {
    fn feed(&self, to: &mut Digest) {
        to.bytes(self.digest());
        if self.is_moving {
            to.put("moving");
        }
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Mesh({} triangles)", self.triangle_count())
    }
}
