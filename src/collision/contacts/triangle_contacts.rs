//! Contacts with a free set or a heightfield. Their triangles hold from both sides. At an edge that two share, even in
//! different instances, the normal is kept between theirs.

use rapier3d::math::Vector;
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::query::details::NormalConstraints;
use rapier3d::parry::shape::{Triangle, TrianglePseudoNormals};
use rapier3d::prelude::ContactManifold;

use super::pair::ContactPair;
use crate::base::Arrange;

impl ContactPair<'_> {
    /// `visit` gives the triangles in a box, each with a number that stays its own.
    pub(crate) fn update_on_triangles(
        &self,
        visit: impl FnOnce(&Aabb, &mut dyn FnMut(u64, Triangle)),
        manifolds: &mut Vec<ContactManifold>,
    ) {
        let mut triangles = Vec::new();
        visit(&self.reach(), &mut |key, triangle| triangles.push((key, triangle)));
        Self::match_manifolds(&mut triangles, manifolds);
        for (((_, triangle), sums), manifold) in triangles.iter().zip(edge_normals(&triangles)).zip(manifolds) {
            let normals = match (triangle.normal(), sums.map(Vector::try_normalize)) {
                (Some(face), [Some(a), Some(b), Some(c)]) => {
                    Some(TrianglePseudoNormals { face, edges: [a, b, c], two_sided: true })
                }
                _ => None,
            };
            let normals = normals.as_ref().map(|normals| normals as &dyn NormalConstraints);
            self.update((triangle, Vector::ZERO), normals, manifold);
        }
    }
}

/// For each edge of each triangle, the sum of the normals of the triangles that have it. Those of an edge that the body
/// can reach are all in the list, so an edit has no neighbours to bring up to date.
fn edge_normals(triangles: &[(u64, Triangle)]) -> Vec<[Vector; 3]> {
    let mut edges = Vec::with_capacity(3 * triangles.len());
    for (index, (_, triangle)) in triangles.iter().enumerate() {
        let corners = triangle.vertices().map(|corner| corner.to_array().map(f32::to_bits));
        for edge in 0..3 {
            let (from, to) = (corners[edge], corners[(edge + 1) % 3]);
            edges.push(([from.min(to), from.max(to)], index, edge));
        }
    }
    edges.arrange();
    let faces = Vec::from_iter(triangles.iter().map(|(_, triangle)| triangle.normal().unwrap_or_default()));
    let mut sums = vec![[Vector::ZERO; 3]; triangles.len()];
    for shared in edges.chunk_by(|a, b| a.0 == b.0) {
        let sum = shared.iter().fold(Vector::ZERO, |sum, &(_, index, _)| sum + faces[index]);
        shared.iter().for_each(|&(_, index, edge)| sums[index][edge] = sum);
    }
    sums
}
