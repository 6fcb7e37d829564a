//! A solid's shape: as characters sweep it, and as it truly is.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use crate::base::{Bounds, Digest, Distance, Feed, Trie, Vec3, place_key};
use crate::scene::{Cell, Cells, Heightfield, Mirror, ScaledShape, Triangles};

/// What characters sweep, around the solid's position.
#[derive(Clone)]
pub(crate) enum SolidShape {
    /// On the world axes, whatever the solid's rotation.
    Box {
        half_extents: Vec3,
    },
    /// On the world axes too, unless it `is_turned`. A step reads the cells around it from the set, so an edit has nothing
    /// to rebuild.
    Grid {
        cells: Cells,
        cell_size: Vec3,
        mirror: Mirror,
        is_turned: bool,
    },
    Surface(Arc<Surface>),
    Terrain {
        field: Heightfield,
        scale: Vec3,
    },
    /// Nothing but the solid's parts.
    Compound,
}

/// What queries need to know beyond what characters sweep.
#[derive(Clone, PartialEq)]
pub(crate) enum TrueShape {
    AsSwept,
    /// A box or a round shape, with the solid's rotation.
    Primitive(ScaledShape),
    /// The solid that its surface encloses.
    Hull,
    /// A surface whose triangles are as the host listed them.
    Mesh,
    /// A surface of so many triangles for each instance.
    Instances {
        triangles_each: u32,
        is_mesh: bool,
    },
}

/// Triangles in their solid's frame.
pub(crate) struct Surface {
    /// Empty for a free set, whose triangles are made from `source` when somebody asks for them all.
    triangles: Triangles,
    /// What they were made from, if known, so that an entity that is sent again is recognised without making them.
    source: Option<ScaledShape>,
    digest: OnceLock<[u8; 32]>,
    /// A tree in its own frame, for a surface that moves or is queried. It comes with a free set's triangles.
    own_tree: OnceLock<(Trie<u32>, Option<Triangles>)>,
}

/// Visits the two triangles of each face of a cell that no neighbour covers.
pub(crate) fn open_faces(cells: &Cells, cell: Cell, cell_size: Vec3, visit: &mut dyn FnMut([Vec3; 3])) {
    for (axis, side) in [(0, 0), (0, 1), (1, 0), (1, 1), (2, 0), (2, 1)] {
        let mut neighbour = cell;
        neighbour[axis] += 2 * side - 1;
        if !cells.contains(neighbour) {
            let [a, b, c, d] = [[side, 0, 0], [side, 1, 0], [side, 1, 1], [side, 0, 1]].map(|offset| {
                cell_size.scaled(std::array::from_fn(|k| f64::from(cell[k] + offset[(k + 3 - axis) % 3])).into())
            });
            visit([a, b, c]);
            visit([a, c, d]);
        }
    }
}

impl Surface {
    pub fn shared(triangles: Triangles, source: Option<ScaledShape>) -> SolidShape {
        SolidShape::Surface(Arc::new(Self { triangles, source, digest: OnceLock::new(), own_tree: OnceLock::new() }))
    }

    pub fn source(&self) -> Option<&ScaledShape> {
        self.source.as_ref()
    }

    pub fn triangles(&self) -> Cow<'_, Triangles> {
        let free_set = self.source().filter(|source| source.as_instances().is_some());
        free_set.map_or(Cow::Borrowed(&self.triangles), |set| Cow::Owned(set.triangles()))
    }

    /// Without the tree of [`Self::search`], which comes later.
    pub fn memory_bytes(&self) -> usize {
        self.triangles.memory_bytes()
    }

    fn own_tree(&self) -> (&Trie<u32>, &Triangles) {
        let (tree, made) = self.own_tree.get_or_init(|| {
            let (mut tree, triangles) = (Trie::default(), self.triangles());
            for (bounds, index) in triangles.each().map(Bounds::of_points).zip(0_u32..) {
                tree.insert(place_key(&bounds, index.into()), bounds, index);
            }
            (tree, if let Cow::Owned(made) = triangles { Some(made) } else { None })
        });
        (tree, made.as_ref().unwrap_or(&self.triangles))
    }

    /// In its own frame.
    pub fn bounds(&self) -> Bounds {
        self.own_tree().0.bounds()
    }

    /// Visits the triangles whose boxes `distance` accepts, in its own frame, each with its index.
    pub fn search(&self, distance: Distance, visit: &mut dyn FnMut(u32, [Vec3; 3])) {
        let (tree, Triangles { points, corners }) = self.own_tree();
        tree.search(distance, &mut |&index| visit(index, corners[index as usize].map(|c| points[c as usize])));
    }

    /// Of the triangles themselves, however their points are shared.
    fn digest(&self) -> &[u8; 32] {
        self.digest.get_or_init(|| {
            let numbers: Vec<f64> =
                self.triangles().each().flatten().flat_map(|point| point.canonical().to_array()).collect();
            Digest::new("surface").bulk(&numbers, f64::to_le_bytes).finish()
        })
    }
}

impl SolidShape {
    /// Its triangles, and its samples if it is a heightfield.
    pub fn cost(&self) -> [usize; 2] {
        match self {
            Self::Surface(surface) => {
                [surface.source().map_or(surface.triangles.corners.len(), ScaledShape::triangle_count), 0]
            }
            Self::Terrain { field, .. } => [0, field.heights().len()],
            Self::Box { .. } | Self::Grid { .. } | Self::Compound => [0, 0],
        }
    }

    /// Whether characters meet it with its solid's rotation.
    pub fn turns(&self) -> bool {
        match self {
            Self::Box { .. } => false,
            Self::Grid { is_turned, .. } => *is_turned,
            Self::Surface(_) | Self::Terrain { .. } | Self::Compound => true,
        }
    }
}

impl Feed for SolidShape {
    fn feed(&self, to: &mut Digest) {
        match self {
            Self::Box { half_extents } => to.put("box").put(half_extents),
            Self::Grid { cells, cell_size, is_turned, .. } => {
                to.put(if *is_turned { "turned grid" } else { "grid" }).put(cells).put(cell_size)
            }
            Self::Terrain { field, scale } => to.put("heightfield").put(field).put(scale),
            Self::Compound => to.put("compound"),
            Self::Surface(surface) => to.put("surface").bytes(surface.digest()),
        };
    }
}
