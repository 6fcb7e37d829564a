//! One entity's geometry, placed in the world.

use super::geometry::SolidShape;
use super::surface_tree::SurfaceTree;
use crate::base::limits::MAX_CELL_INDEX;
use crate::base::{Bounds, Digest, Feed, Pose, Vec3, place_key};
use crate::character::params::MovementParams;
use crate::character::sweep::ConvexPart;

pub(crate) struct Solid {
    pub id: u64,
    /// A box keeps its rotation here too: the box does not turn, but it turns the characters who ride it.
    pub pose: Pose,
    pub geometry: SolidShape,
    pub layers: Vec<String>,
    pub collides_with: Vec<String>,
    pub bounds: Bounds,
    /// The triangles of a surface.
    tree: Option<SurfaceTree>,
}

impl Solid {
    /// Takes over the trees of `old` where that has the same triangles in the same place.
    pub fn new(id: u64, pose: Pose, geometry: SolidShape, lists: [Vec<String>; 2], old: Option<&Self>) -> Self {
        let (bounds, tree) = match &geometry {
            SolidShape::Box { half_extents } => (Bounds::around(pose.position, *half_extents), None),
            SolidShape::Grid { cells, cell_size } => {
                (Bounds::around(pose.position, cell_size.scaled(cells.reach().into())), None)
            }
            SolidShape::Surface(surface) => {
                let old = old.filter(|old| old.pose == pose).and_then(|old| match (&old.geometry, &old.tree) {
                    (SolidShape::Surface(surface), Some(tree)) => Some((&**surface, tree)),
                    _ => None,
                });
                let tree = SurfaceTree::new(surface, pose, old);
                (tree.bounds(), Some(tree))
            }
        };
        let [layers, collides_with] = lists;
        Self { id, pose, geometry, layers, collides_with, bounds, tree }
    }

    pub fn place_key(&self) -> u128 {
        place_key(&self.bounds, self.id)
    }

    #[inline]
    pub fn blocks(&self, params: &MovementParams) -> bool {
        params.meets_layers(&self.layers, &self.collides_with)
    }

    /// Calls `visit` for every part whose bounds meet the region, and perhaps for others.
    #[inline]
    pub fn visit<'a>(&'a self, region: &Bounds, visit: &mut dyn FnMut(ConvexPart<'a>)) {
        match (&self.tree, &self.geometry) {
            (Some(tree), _) => tree.visit(region, visit),
            (None, SolidShape::Grid { cells, cell_size }) => {
                let origin = self.pose.position;
                let index = |corner: Vec3, margin: f64| {
                    let (offset, size, limit) = ((corner - origin).to_array(), cell_size.to_array(), MAX_CELL_INDEX);
                    std::array::from_fn(|k| ((offset[k] / size[k] + margin).floor() as i32).clamp(-limit, limit))
                };
                let corner =
                    |cell: [i32; 3], side: i32| origin + cell_size.scaled(cell.map(|i| f64::from(i + side)).into());
                cells.visit_range(index(region.min, -1e-3), index(region.max, 1e-3), |cell| {
                    visit(ConvexPart::of_box(Bounds { min: corner(cell, 0), max: corner(cell, 1) }));
                });
            }
            (None, _) => visit(ConvexPart::of_box(self.bounds)),
        }
    }

    /// Appends the two ends of each edge.
    pub fn outline(&self, lines: &mut Vec<f32>) {
        let mut line = |a: [f64; 3], b: [f64; 3]| lines.extend(a.into_iter().chain(b).map(|c| c as f32));
        if let SolidShape::Surface(surface) = &self.geometry {
            for corners in surface.triangles().each() {
                let points = corners.map(|c| self.pose.transform_point(c).to_array());
                (0..3).for_each(|i| line(points[i], points[(i + 1) % 3]));
            }
            return;
        }
        self.visit(&self.bounds, &mut |part| {
            let sides = part.bounds.corners();
            let corner = |bits: usize| std::array::from_fn(|k| sides[bits >> k & 1][k]);
            for (from, axis) in (0..24).map(|i| (i / 3, 1 << (i % 3))).filter(|(from, axis)| from & axis == 0) {
                line(corner(from), corner(from | axis));
            }
        });
    }

    /// Without a grid's cells, which belong to its entity.
    pub fn memory_bytes(&self) -> usize {
        let names = self.layers.iter().chain(&self.collides_with).map(|name| size_of::<String>() + name.len());
        let surface = match &self.geometry {
            SolidShape::Surface(surface) => surface.memory_bytes(),
            SolidShape::Box { .. } | SolidShape::Grid { .. } => 0,
        };
        size_of::<Self>() + names.sum::<usize>() + surface + self.tree.as_ref().map_or(0, SurfaceTree::memory_bytes)
    }
}

impl Feed for Solid {
    fn feed(&self, to: &mut Digest) {
        to.put(&self.id).put(&self.pose.position).put(&self.pose.rotation).put(&self.geometry);
        to.put(&self.layers).put(&self.collides_with);
    }
}
