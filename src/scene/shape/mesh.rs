//! Triangle meshes, shared between every copy of an entity.

use std::fmt;
use std::sync::Arc;

use crate::base::limits::{MAX_COORDINATE, MAX_MESH_TRIANGLES, MAX_MESH_VERTICES};
use crate::base::{Digest, Feed, PhysicsError, Result, Vec3, check};

/// Immutable triangles. Cloning and comparing cost the same for any size.
#[derive(Clone)]
pub struct Mesh(Arc<MeshData>);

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
        Self(Arc::new(MeshData { vertices, indices, reach, digest }))
    }

    /// The x, y, z triples.
    pub fn vertices(&self) -> &[f64] {
        &self.0.vertices
    }

    /// Three indices for each triangle, unless the mesh is a plain triangle list.
    pub fn indices(&self) -> Option<&[u32]> {
        self.0.indices.as_deref()
    }

    /// A hash of the content.
    pub(crate) fn digest(&self) -> &[u8; 32] {
        &self.0.digest
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.0.reach.clone().map(drop)
    }

    pub(crate) fn reach(&self) -> Vec3 {
        *self.0.reach.as_ref().unwrap_or(&Vec3::ZERO)
    }

    pub(crate) fn triangle_count(&self) -> usize {
        self.indices().map_or(self.vertices().len() / 9, |indices| indices.len() / 3)
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = Vec3> {
        self.vertices().as_chunks().0.iter().map(|&point| point.into())
    }

    pub(crate) fn corners(&self) -> impl Iterator<Item = [u32; 3]> {
        (0..self.triangle_count()).map(|triangle| {
            std::array::from_fn(|k| self.indices().map_or((3 * triangle + k) as u32, |list| list[3 * triangle + k]))
        })
    }
}

fn inspect(vertices: &mut [f64], indices: Option<&[u32]>) -> Result<Vec3> {
    let whole = |length: usize, group: usize, of: &str, path: &str| {
        if length > 0 && length.is_multiple_of(group) {
            return Ok(length / group);
        }
        Err(PhysicsError::invalid(path, format!("expected {group} numbers for each {of}, at least one, got {length}")))
    };
    let points = whole(vertices.len(), 3, "vertex", "vertices")?;
    check::count(points, MAX_MESH_VERTICES, "vertices", "vertices")?;
    let triangles = match indices {
        Some(indices) => whole(indices.len(), 3, "triangle", "indices")?,
        None => whole(vertices.len(), 9, "triangle of a mesh without indices", "vertices")?,
    };
    check::count(triangles, MAX_MESH_TRIANGLES, "triangles", "indices")?;
    let mut reach = [0.0_f64; 3];
    for (i, value) in vertices.iter_mut().enumerate() {
        check::range(value, -MAX_COORDINATE, MAX_COORDINATE, "").map_err(|e| e.within_item("vertices", i))?;
        reach[i % 3] = reach[i % 3].max(value.abs());
    }
    for (i, &index) in indices.unwrap_or_default().iter().enumerate() {
        check::at_most(index.into(), points as u64 - 1, "").map_err(|e| e.within_item("indices", i))?;
    }
    Ok(reach.into())
}

impl PartialEq for Mesh {
    fn eq(&self, other: &Self) -> bool {
        self.digest() == other.digest()
    }
}

impl Feed for Mesh {
    fn feed(&self, to: &mut Digest) {
        to.bytes(self.digest());
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Mesh({} triangles)", self.triangle_count())
    }
}
