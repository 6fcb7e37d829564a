//! One entity's geometry, or one part's, placed in the world.

use super::geometry::{SolidShape, TrueShape, open_faces};
use super::surface_tree::SurfaceTree;
use crate::base::limits::MAX_CELL_INDEX;
use crate::base::{Bounds, Digest, Feed, Id, Pose, Trie, Vec3, place_key};
use crate::character::params::MovementParams;
use crate::character::sweep::ConvexPart;
use crate::scene::{Cell, Cells};

pub(crate) struct Solid {
    pub id: Id,
    /// A box keeps its rotation here too: the box does not turn, but it turns the characters who ride it.
    pub pose: Pose,
    pub geometry: SolidShape,
    /// The solid parts of a compound.
    pub parts: Vec<Solid>,
    pub traits: Traits,
    /// Of what characters sweep.
    pub bounds: Bounds,
    /// The triangles of a surface that stands still.
    tree: Option<SurfaceTree>,
}

/// All of a solid but where it is and what characters sweep.
pub(crate) struct Traits {
    /// Its index in a compound.
    pub part: Option<u32>,
    pub layers: Vec<String>,
    pub collides_with: Vec<String>,
    /// In its own frame.
    pub surface_velocity: Vec3,
    pub traction: f64,
    /// Whether its triangles are placed only where somebody looks, so that a move has nothing to rebuild.
    pub moves: bool,
    pub true_shape: TrueShape,
}

impl Solid {
    /// Takes over the trees of `old` where that has the same triangles in the same place.
    pub fn new(
        id: Id,
        pose: Pose,
        (geometry, parts): (SolidShape, Vec<Self>),
        traits: Traits,
        old: Option<&Self>,
    ) -> Self {
        let mut tree = None;
        let bounds = match &geometry {
            SolidShape::Box { half_extents } => Bounds::around(pose.position, *half_extents),
            SolidShape::Grid { cells, cell_size, is_turned, .. } => {
                let reach = cell_size.scaled(cells.reach().into());
                if *is_turned {
                    Bounds::around(Vec3::ZERO, reach).placed(pose)
                } else {
                    Bounds::around(pose.position, reach)
                }
            }
            SolidShape::Terrain { field, scale } => field.bounds(*scale).placed(pose),
            SolidShape::Compound => parts.iter().fold(Bounds::EMPTY, |all, part| all.union(&part.bounds)),
            SolidShape::Surface(surface) if traits.moves => surface.bounds().placed(pose),
            SolidShape::Surface(surface) => {
                let old = old.filter(|old| old.pose == pose).and_then(|old| match (&old.geometry, &old.tree) {
                    (SolidShape::Surface(surface), Some(tree)) => Some((&**surface, tree)),
                    _ => None,
                });
                tree.insert(SurfaceTree::new(surface, pose, old)).bounds()
            }
        };
        Self { id, pose, geometry, parts, traits, bounds, tree }
    }

    pub fn place_key(&self) -> u128 {
        place_key(&self.bounds, self.id.key())
    }

    /// Its parts, or else itself.
    #[inline]
    pub fn leaves(&self) -> &[Self] {
        if matches!(self.geometry, SolidShape::Compound) { &self.parts } else { std::slice::from_ref(self) }
    }

    /// Those of its leaves that block a character and may meet the region.
    #[inline]
    pub fn blocking<'a>(&'a self, region: &Bounds, params: &MovementParams) -> impl Iterator<Item = &'a Self> {
        let blocks = |leaf: &&Self| params.meets_layers(&leaf.traits.layers, &leaf.traits.collides_with);
        self.leaves().iter().filter(|leaf| leaf.bounds.meets(region)).filter(blocks)
    }

    pub fn blocks(&self, params: &MovementParams) -> bool {
        self.blocking(&Bounds::ALL, params).next().is_some()
    }

    /// Whether it does more to a character that stands on it than bear it.
    pub fn has_footing(&self) -> bool {
        self.leaves().iter().any(|leaf| (leaf.traits.surface_velocity, leaf.traits.traction) != (Vec3::ZERO, 1.0))
    }

    /// Holds both what characters sweep and its true shape.
    pub fn outer_bounds(&self) -> Bounds {
        let true_bounds = |leaf: &Self| match (&leaf.traits.true_shape, &leaf.geometry) {
            (TrueShape::Primitive(shape), _) => Bounds::around(Vec3::ZERO, shape.reach()).placed(leaf.pose),
            (_, SolidShape::Grid { cells, cell_size, .. }) => {
                Bounds::around(Vec3::ZERO, cell_size.scaled(cells.reach().into())).placed(leaf.pose)
            }
            _ => leaf.bounds,
        };
        self.leaves().iter().fold(self.bounds, |all, leaf| all.union(&true_bounds(leaf)))
    }

    /// For a leaf whose convex parts last as long as it does: calls `visit` for every one whose bounds meet the region,
    /// and perhaps for others. For any other it does nothing, and returns false.
    #[inline]
    pub fn visit_lasting<'a>(&'a self, region: &Bounds, visit: &mut dyn FnMut(ConvexPart<'a>)) -> bool {
        match (&self.tree, &self.geometry) {
            (Some(tree), _) => tree.visit(region, visit),
            (None, SolidShape::Box { .. }) => visit(ConvexPart::of_box(self.bounds)),
            (None, SolidShape::Grid { cells, cell_size, is_turned: false, .. }) => {
                let origin = self.pose.position;
                let corner =
                    |cell: Cell, side: i32| origin + cell_size.scaled(cell.map(|i| f64::from(i + side)).into());
                visit_cells(
                    cells,
                    *cell_size,
                    &Bounds { min: region.min - origin, max: region.max - origin },
                    |cell| {
                        visit(ConvexPart::of_box(Bounds { min: corner(cell, 0), max: corner(cell, 1) }));
                    },
                );
            }
            (None, _) => return false,
        }
        true
    }

    /// The same for any leaf.
    pub fn visit(&self, region: &Bounds, visit: &mut dyn FnMut(ConvexPart)) {
        if !self.visit_lasting(region, &mut |part| visit(part)) {
            let mut slabs = Vec::new();
            self.visit_triangles(&region.seen_from(self.pose), &mut |corners| {
                if Bounds::of_points(corners).meets(region) {
                    visit(ConvexPart::of_triangle(corners, &mut slabs));
                }
            });
        }
    }

    /// Visits a leaf's triangles in the world, given a region of its own frame that holds them.
    fn visit_triangles(&self, near: &Bounds, visit: &mut dyn FnMut([Vec3; 3])) {
        let meets = |bounds: &Bounds| bounds.meets(near).then_some(0.0);
        let mut place = |corners: [Vec3; 3]| visit(corners.map(|corner| self.pose.transform_point(corner)));
        match &self.geometry {
            SolidShape::Surface(surface) => surface.search(&meets, &mut |_, corners| place(corners)),
            SolidShape::Terrain { field, scale } => field.search(*scale, &meets, &mut |_, corners| place(corners)),
            SolidShape::Grid { cells, cell_size, .. } => {
                visit_cells(cells, *cell_size, near, |cell| open_faces(cells, cell, *cell_size, &mut place));
            }
            SolidShape::Box { .. } | SolidShape::Compound => {}
        }
    }

    /// Appends the two ends of each edge of a leaf.
    pub fn outline(&self, lines: &mut Vec<f32>) {
        let mut line = |a: [f64; 3], b: [f64; 3]| lines.extend(a.into_iter().chain(b).map(|c| c as f32));
        let mut triangle =
            |corners: [Vec3; 3]| (0..3).for_each(|i| line(corners[i].to_array(), corners[(i + 1) % 3].to_array()));
        match &self.geometry {
            SolidShape::Surface(surface) => {
                surface.triangles().each().for_each(|corners| triangle(corners.map(|c| self.pose.transform_point(c))));
            }
            geometry if geometry.turns() => self.visit_triangles(&Bounds::ALL, &mut triangle),
            _ => self.visit(&self.bounds, &mut |part| {
                let sides = part.bounds.corners();
                let corner = |bits: usize| std::array::from_fn(|k| sides[bits >> k & 1][k]);
                for (from, axis) in (0..24).map(|i| (i / 3, 1 << (i % 3))).filter(|(from, axis)| from & axis == 0) {
                    line(corner(from), corner(from | axis));
                }
            }),
        }
    }

    /// Without a grid's cells or a heightfield's samples, which belong to its entity.
    pub fn memory_bytes(&self) -> usize {
        let Traits { layers, collides_with, .. } = &self.traits;
        let names = layers.iter().chain(collides_with).map(|name| size_of::<String>() + name.len());
        let surface = match &self.geometry {
            SolidShape::Surface(surface) => {
                let own_tree = || self.geometry.cost()[0] * Trie::<u32>::ENTRY_BYTES;
                surface.memory_bytes() + self.tree.as_ref().map_or_else(own_tree, SurfaceTree::memory_bytes)
            }
            SolidShape::Box { .. } | SolidShape::Grid { .. } | SolidShape::Terrain { .. } | SolidShape::Compound => 0,
        };
        size_of::<Self>() + names.chain(self.parts.iter().map(Self::memory_bytes)).sum::<usize>() + surface
    }
}

/// Visits the filled cells that meet a region of the grid's frame, and perhaps some that barely miss it.
#[inline]
fn visit_cells(cells: &Cells, cell_size: Vec3, region: &Bounds, visit: impl FnMut(Cell)) {
    let index = |corner: Vec3, margin: f64| {
        let (offset, size, limit) = (corner.to_array(), cell_size.to_array(), MAX_CELL_INDEX + 2);
        std::array::from_fn(|k| ((offset[k] / size[k] + margin).floor() as i32).clamp(-limit, limit))
    };
    cells.visit_range(index(region.min, -1e-3), index(region.max, 1e-3), visit);
}

/// Of what characters meet. A solid of the first format has the hash that it had.
impl Feed for Solid {
    fn feed(&self, to: &mut Digest) {
        let Traits { layers, collides_with, surface_velocity, traction, moves, .. } = &self.traits;
        to.put(&self.id).put(&self.pose.position).put(&self.pose.rotation).put(&self.geometry);
        to.put(layers).put(collides_with);
        if self.has_footing() || *moves || !self.parts.is_empty() {
            to.put("more").put(surface_velocity).put(traction).put(moves).put(&self.parts);
        }
    }
}
