//! Triangles in their solid's frame, under a tree.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use crate::base::{Bounds, Digest, Distance, Vec3};
use crate::character::sweep::Bvh;
use crate::scene::{ScaledShape, Triangles};

pub(crate) struct Surface {
    store: Store,
    pub tree: Bvh,
    digest: OnceLock<[u8; 32]>,
}

struct Store {
    /// Empty when `source` is a mesh, whose own numbers are read in place.
    listed: Triangles,
    /// What they were made from, if known, so that an entity that is sent again is recognised without making them.
    source: Option<ScaledShape>,
}

impl Store {
    fn count(&self) -> usize {
        self.source.as_ref().map_or(self.listed.corners.len(), ScaledShape::triangle_count)
    }

    #[inline]
    fn triangle(&self, index: u32) -> [Vec3; 3] {
        if let Some((mesh, scale)) = self.source.as_ref().and_then(ScaledShape::mesh) {
            let [a, b, c] = mesh.triangle(index as usize);
            return [a.scaled(*scale), b.scaled(*scale), c.scaled(*scale)];
        }
        let (points, [a, b, c]) = (&self.listed.points, self.listed.corners[index as usize]);
        [points[a as usize], points[b as usize], points[c as usize]]
    }
}

impl Surface {
    /// The surface of a shape. It is `old`, if that was made from the same.
    pub fn of(shape: &ScaledShape, old: Option<&Arc<Self>>) -> Arc<Self> {
        old.filter(|old| old.store.source.as_ref() == Some(shape)).cloned().unwrap_or_else(|| {
            let listed = if shape.has_authored_triangles() { Triangles::default() } else { shape.triangles() };
            Self::new(Store { listed, source: Some(shape.clone()) })
        })
    }

    pub fn listing(listed: Triangles) -> Arc<Self> {
        Self::new(Store { listed, source: None })
    }

    fn new(store: Store) -> Arc<Self> {
        let tree = Bvh::new(store.count(), &|index| store.triangle(index));
        Arc::new(Self { store, tree, digest: OnceLock::new() })
    }

    pub fn count(&self) -> usize {
        self.tree.triangles.len()
    }

    #[inline]
    pub fn triangle(&self, index: u32) -> [Vec3; 3] {
        self.store.triangle(index)
    }

    /// The corners of each triangle, in the order of their indices.
    pub fn each(&self) -> impl Iterator<Item = [Vec3; 3]> {
        (0..self.count() as u32).map(|index| self.triangle(index))
    }

    pub fn triangles(&self) -> Cow<'_, Triangles> {
        let mesh = self.store.source.as_ref().filter(|source| source.has_authored_triangles());
        mesh.map_or(Cow::Borrowed(&self.store.listed), |mesh| Cow::Owned(mesh.triangles()))
    }

    pub fn memory_bytes(&self) -> usize {
        let mesh = self.store.source.as_ref().and_then(ScaledShape::mesh).map_or(0, |(mesh, _)| mesh.memory_bytes());
        mesh + self.store.listed.memory_bytes() + self.tree.memory_bytes()
    }

    /// Visits the triangles whose boxes meet a region, each with its index, and perhaps some that barely miss it.
    pub fn visit(&self, region: &Bounds, visit: &mut dyn FnMut(u32, [Vec3; 3])) {
        self.tree.visit(region, &mut |leaves| {
            for index in leaves.iter().map(|&leaf| self.tree.triangles[leaf as usize]) {
                visit(index, self.triangle(index));
            }
        });
    }

    /// Visits those whose boxes `distance` accepts.
    pub fn search(&self, distance: Distance, visit: &mut dyn FnMut(u32, [Vec3; 3])) {
        self.tree.search(distance, &mut |index| visit(index, self.triangle(index)));
    }

    pub fn digest(&self) -> &[u8; 32] {
        self.digest.get_or_init(|| digest_of(self.count(), &mut self.each()))
    }
}

/// Of the triangles themselves, however they are stored.
pub(super) fn digest_of(count: usize, triangles: &mut dyn Iterator<Item = [Vec3; 3]>) -> [u8; 32] {
    /// blake3 hashes blocks of this many bytes much faster than single numbers.
    const BLOCK: usize = 1 << 15;
    let (mut digest, mut block) = (Digest::new("surface"), Vec::new());
    digest.put(&(9 * count as u64));
    for point in triangles.flatten() {
        block.extend(point.canonical().to_array().map(f64::to_le_bytes).as_flattened());
        if block.len() >= BLOCK {
            digest.bytes(&block);
            block.clear();
        }
    }
    digest.bytes(&block).finish()
}
