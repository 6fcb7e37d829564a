//! A mesh as a solid: Parry's, for queries, and a flatter tree of it for the small boxes of contacts and sweeps.

use std::ops::Deref;

use arrayvec::ArrayVec;
use rapier3d::math::Vector;
use rapier3d::parry::bounding_volume::{Aabb, BoundingSphere};
use rapier3d::parry::partitioning::{BvhNode, BvhNodeIndex, TraversalAction};
use rapier3d::parry::query::{PointProjection, PointQuery, Ray, RayCast, RayIntersection};
use rapier3d::parry::shape::{CompositeShape, FeatureId, Shape, TriMesh, Triangle};
use smallvec::SmallVec;
use wide::f32x4;

use super::custom::custom_shape;

/// Set in a child that is the index of a triangle, and not of a node.
const LEAF: u32 = 1 << 31;

#[derive(Clone)]
pub(crate) struct SolidMesh {
    mesh: TriMesh,
    /// The root comes first.
    nodes: Vec<Node>,
    /// In the order of the nodes, so that neighbours are near each other in memory too.
    triangles: Vec<Triangle>,
}

/// Four children, whose boxes are tested at once. The box of a missing one is NaN, which meets nothing.
#[derive(Clone, Default)]
struct Node {
    mins: [f32x4; 3],
    maxs: [f32x4; 3],
    children: [u32; 4],
}

type Branches = ArrayVec<(BvhNode, BvhNodeIndex), 4>;

impl SolidMesh {
    pub fn new(mesh: TriMesh) -> Self {
        let (mut nodes, mut triangles) = (vec![Node::default()], Vec::with_capacity(mesh.indices().len()));
        let mut waiting = vec![(0, None)];
        while let Some((slot, subtree)) = waiting.pop() {
            let branches = four_branches(&mesh, subtree);
            let lanes = |corner: fn(&BvhNode) -> Vector, axis: usize| {
                f32x4::from([0, 1, 2, 3].map(|lane| branches.get(lane).map_or(f32::NAN, |it| corner(&it.0)[axis])))
            };
            let [mins, maxs] = [BvhNode::mins, BvhNode::maxs].map(|corner| [0, 1, 2].map(|axis| lanes(corner, axis)));
            let mut children = [0; 4];
            for (child, &(branch, index)) in children.iter_mut().zip(&branches) {
                if let Some(triangle) = branch.leaf_data() {
                    *child = LEAF | triangles.len() as u32;
                    triangles.push(mesh.triangle(triangle));
                } else {
                    *child = nodes.len() as u32;
                    waiting.push((nodes.len(), Some(index)));
                    nodes.push(Node::default());
                }
            }
            nodes[slot] = Node { mins, maxs, children };
        }
        nodes.shrink_to_fit();
        Self { mesh, nodes, triangles }
    }

    /// Visits the triangles whose boxes meet `bounds`.
    #[inline]
    pub fn visit(&self, bounds: &Aabb, mut visit: impl FnMut(Triangle)) {
        let [low, high] = [bounds.mins, bounds.maxs].map(|corner| corner.to_array().map(f32x4::splat));
        let mut waiting = SmallVec::<[u32; 32]>::new();
        waiting.push(0);
        while let Some(Node { mins, maxs, children }) = waiting.pop().map(|index| &self.nodes[index as usize]) {
            let meets = |axis: usize| mins[axis].simd_le(high[axis]) & maxs[axis].simd_ge(low[axis]);
            let mut lanes = (meets(0) & meets(1) & meets(2)).to_bitmask();
            while lanes != 0 {
                let child = children[lanes.trailing_zeros() as usize % 4];
                lanes &= lanes - 1;
                if child & LEAF == 0 { waiting.push(child) } else { visit(self.triangles[(child & !LEAF) as usize]) }
            }
        }
    }

    pub fn memory_bytes(&self) -> usize {
        self.mesh.heap_memory_size() + size_of_val(&self.nodes[..]) + size_of_val(&self.triangles[..])
    }
}

/// Up to four branches of Parry's tree that together are a subtree, or all of it. The largest are split first.
fn four_branches(mesh: &TriMesh, subtree: Option<BvhNodeIndex>) -> Branches {
    let add_children = |parent: Option<BvhNodeIndex>, to: &mut Branches| {
        // Parry shows a subtree's own node before its children.
        let mut is_parent = parent.is_some();
        mesh.bvh().traverse_indexed(parent, |node, index| {
            if std::mem::take(&mut is_parent) {
                return TraversalAction::Continue;
            }
            to.push((*node, index));
            TraversalAction::Prune
        });
    };
    let mut branches = Branches::new();
    add_children(subtree, &mut branches);
    while !branches.is_full() {
        let area = |at: &usize| branches[*at].0.aabb().half_area();
        let forks = (0..branches.len()).filter(|&at| !branches[at].0.is_leaf());
        let Some(largest) = forks.max_by(|a, b| area(a).total_cmp(&area(b))) else { break };
        add_children(Some(branches.remove(largest).1), &mut branches);
    }
    branches
}

impl Deref for SolidMesh {
    type Target = TriMesh;

    fn deref(&self) -> &TriMesh {
        &self.mesh
    }
}

impl RayCast for SolidMesh {
    fn cast_local_ray_and_get_normal(&self, ray: &Ray, limit: f32, solid: bool) -> Option<RayIntersection> {
        self.mesh.cast_local_ray_and_get_normal(ray, limit, solid)
    }
}

impl PointQuery for SolidMesh {
    fn project_local_point(&self, point: Vector, solid: bool) -> PointProjection {
        self.mesh.project_local_point(point, solid)
    }

    fn project_local_point_and_get_feature(&self, point: Vector) -> (PointProjection, FeatureId) {
        self.mesh.project_local_point_and_get_feature(point)
    }
}

impl Shape for SolidMesh {
    custom_shape!();

    fn compute_local_aabb(&self) -> Aabb {
        self.mesh.local_aabb()
    }

    fn compute_local_bounding_sphere(&self) -> BoundingSphere {
        self.mesh.local_bounding_sphere()
    }

    fn ccd_thickness(&self) -> f32 {
        0.0
    }

    fn as_composite_shape(&self) -> Option<&(dyn CompositeShape + Sync)> {
        Some(&self.mesh)
    }
}

#[cfg(test)]
mod tests {
    use rapier3d::parry::bounding_volume::BoundingVolume;

    use super::*;

    #[test]
    fn the_flat_tree_finds_what_testing_every_triangle_does() {
        let point = |i: u32| Vector::new((i * 7 % 13) as f32, (i * 5 % 11) as f32, (i / 9) as f32);
        for count in [1, 2, 3, 4, 5, 9, 200] {
            let corners = (0..count).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
            let mesh = SolidMesh::new(TriMesh::new((0..3 * count).map(point).collect(), corners).unwrap());
            for bounds in (0..40).map(|i| Aabb::from_half_extents(point(i * 13), Vector::splat((i * i) as f32 / 9.0))) {
                let mut found = Vec::new();
                mesh.visit(&bounds, |triangle| found.push(triangle));
                let expected = Vec::from_iter(mesh.mesh.triangles().filter(|it| it.local_aabb().intersects(&bounds)));
                assert!(found.len() == expected.len() && expected.iter().all(|it| found.contains(it)), "{count}");
            }
        }
    }
}
