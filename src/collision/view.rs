//! The kinds of Parry shape that the library makes, as an enum to match on.
//!
//! Parry knows many more, so a match on its own enum needs a catch-all arm, which would pass over a new shape in
//! silence. Shapes are made only through [`shared`], which takes only the kinds that are listed here.

use rapier3d::math::Vector;
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::shape::{Ball, Capsule, Cuboid, Cylinder, Shape, SharedShape, SupportMap, Triangle, TypedShape};

use super::editable::Editable;
use super::free_set::FreeSet;
use super::grid::Grid;
use super::hull::ConvexHull;
use super::mesh::SolidMesh;
use super::terrain::Terrain;

/// A Parry shape that [`ShapeView`] has a variant for.
pub(crate) trait KnownShape: Shape {}

macro_rules! shape_view {
    ($($variant:ident($type:ty),)*) => {
        #[derive(Clone, Copy)]
        pub(crate) enum ShapeView<'a> {
            $($variant(&'a $type),)*
            TriMesh(&'a SolidMesh),
            Grid(&'a Grid),
            FreeSet(&'a FreeSet),
            Terrain(&'a Terrain),
            Hull(&'a ConvexHull),
        }

        $(impl KnownShape for $type {})*

        impl<'a> ShapeView<'a> {
            #[inline]
            pub fn of(shape: &'a dyn Shape) -> Self {
                match shape.as_typed_shape() {
                    $(TypedShape::$variant(shape) => Self::$variant(shape),)*
                    _ => match Self::editable(shape) {
                        Some(Editable::Grid(grid)) => Self::Grid(grid),
                        Some(Editable::FreeSet(set)) => Self::FreeSet(set),
                        Some(Editable::Terrain(terrain)) => Self::Terrain(terrain),
                        None => match shape.as_shape() {
                            Some(mesh) => Self::TriMesh(mesh),
                            None => Self::Hull(shape.as_shape().expect("every shape is made from a known kind")),
                        },
                    },
                }
            }
        }
    };
}

shape_view! {
    Ball(Ball),
    Cuboid(Cuboid),
    Capsule(Capsule),
    Cylinder(Cylinder),
    Triangle(Triangle),
}

impl KnownShape for Editable {}
impl KnownShape for ConvexHull {}
impl KnownShape for SolidMesh {}

pub(super) fn shared(shape: impl KnownShape) -> SharedShape {
    SharedShape::new(shape)
}

impl<'a> ShapeView<'a> {
    /// The shape as one that can be edited part by part.
    pub fn editable(shape: &'a dyn Shape) -> Option<&'a Editable> {
        shape.as_shape()
    }

    /// The shape as a convex one, or `None` if it is made of convex parts.
    pub fn convex(self) -> Option<&'a dyn SupportMap> {
        match self {
            Self::Ball(shape) => Some(shape),
            Self::Cuboid(shape) => Some(shape),
            Self::Capsule(shape) => Some(shape),
            Self::Cylinder(shape) => Some(shape),
            Self::Triangle(shape) => Some(shape),
            Self::Hull(shape) => Some(shape),
            Self::TriMesh(_) | Self::Grid(_) | Self::FreeSet(_) | Self::Terrain(_) => None,
        }
    }

    /// Visits the convex parts that may meet `bounds`, each with its centre and its own bounds, all in the shape's
    /// frame. A convex shape has none.
    pub fn for_each_part(self, bounds: &Aabb, mut visit: impl FnMut(&dyn Shape, Vector, Aabb)) {
        match self {
            Self::Ball(_) | Self::Cuboid(_) | Self::Capsule(_) | Self::Cylinder(_) => {}
            Self::Triangle(_) | Self::Hull(_) => {}
            Self::TriMesh(mesh) => {
                mesh.visit(bounds, |triangle| visit(&triangle, Vector::ZERO, triangle.local_aabb()));
            }
            Self::Grid(grid) => {
                let ([min, max], cuboid) = (grid.range_of(bounds), grid.cell_shape());
                grid.cells.visit_range(min, max, |cell| {
                    let centre = grid.centre_of(cell);
                    visit(&cuboid, centre, Aabb::from_half_extents(centre, cuboid.half_extents));
                });
            }
            Self::Terrain(terrain) => terrain.visit(bounds, &mut |part| visit(&part, Vector::ZERO, part.local_aabb())),
            Self::FreeSet(set) => set.visit(bounds, &mut |part| visit(&part, Vector::ZERO, part.local_aabb())),
        }
    }

    /// Half the shape's thinnest extent; 0 for triangles.
    pub fn thickness(self) -> f32 {
        match self {
            Self::Ball(shape) => shape.ccd_thickness(),
            Self::Cuboid(shape) => shape.ccd_thickness(),
            Self::Capsule(shape) => shape.ccd_thickness(),
            // Parry 0.31 gives a cylinder's radius however flat it is (`ccd_thickness` in shape/shape.rs).
            Self::Cylinder(disc) => disc.radius.min(disc.half_height),
            Self::Grid(grid) => 2.0 * grid.cell_shape().half_extents.min_element(),
            Self::Hull(hull) => hull.thickness(),
            Self::Triangle(_) | Self::TriMesh(_) | Self::FreeSet(_) | Self::Terrain(_) => 0.0,
        }
    }

    /// Whether turning it changes nothing.
    pub fn is_ball(self) -> bool {
        match self {
            Self::Ball(_) => true,
            Self::Cuboid(_) | Self::Capsule(_) | Self::Cylinder(_) | Self::Hull(_) => false,
            Self::Triangle(_) | Self::TriMesh(_) | Self::Grid(_) | Self::FreeSet(_) | Self::Terrain(_) => false,
        }
    }

    #[inline]
    pub fn is_box_or_triangle(self) -> bool {
        matches!(self, Self::Cuboid(_) | Self::Triangle(_))
    }

    /// How fast `spin` turns another part of its outline towards `up`, both in its own frame. Rolling does not.
    pub fn tilt_rate(self, spin: Vector, up: Vector) -> f32 {
        let any_way = spin.cross(up).length();
        match self {
            Self::Ball(_) => 0.0,
            Self::Capsule(_) | Self::Cylinder(_) => {
                Vector::Y.cross(up).try_normalize().map_or(any_way, |across| spin.dot(across).abs())
            }
            Self::Cuboid(_) | Self::Hull(_) => any_way,
            Self::Triangle(_) | Self::TriMesh(_) | Self::Grid(_) | Self::FreeSet(_) | Self::Terrain(_) => any_way,
        }
    }

    /// Whether it has a curved side, on which Parry's iterative tests stop early.
    pub fn has_curved_side(self) -> bool {
        match self {
            Self::Capsule(_) | Self::Cylinder(_) => true,
            Self::Ball(_) | Self::Cuboid(_) | Self::Hull(_) => false,
            Self::Triangle(_) | Self::TriMesh(_) | Self::Grid(_) | Self::FreeSet(_) | Self::Terrain(_) => false,
        }
    }

    /// Whether a save leaves it out of the solver's state, and builds it again from the scene.
    pub fn is_rebuilt_on_load(self) -> bool {
        match self {
            Self::TriMesh(_) | Self::Grid(_) | Self::FreeSet(_) | Self::Terrain(_) | Self::Hull(_) => true,
            Self::Ball(_) | Self::Cuboid(_) | Self::Capsule(_) | Self::Cylinder(_) | Self::Triangle(_) => false,
        }
    }

    /// The shape as a disc, the one kind that can roll on an edge.
    pub fn disc(self) -> Option<&'a Cylinder> {
        match self {
            Self::Cylinder(disc) => Some(disc),
            Self::Ball(_) | Self::Cuboid(_) | Self::Capsule(_) | Self::Hull(_) => None,
            Self::Triangle(_) | Self::TriMesh(_) | Self::Grid(_) | Self::FreeSet(_) | Self::Terrain(_) => None,
        }
    }

    /// The shape as a hull, the one kind whose faces are its own.
    pub fn hull(self) -> Option<&'a ConvexHull> {
        match self {
            Self::Hull(shape) => Some(shape),
            Self::Ball(_) | Self::Cuboid(_) | Self::Capsule(_) | Self::Cylinder(_) | Self::Triangle(_) => None,
            Self::TriMesh(_) | Self::Grid(_) | Self::FreeSet(_) | Self::Terrain(_) => None,
        }
    }

    /// The shape as a box.
    pub fn cuboid(self) -> Option<&'a Cuboid> {
        match self {
            Self::Cuboid(shape) => Some(shape),
            Self::Ball(_) | Self::Capsule(_) | Self::Cylinder(_) | Self::Hull(_) | Self::Triangle(_) => None,
            Self::TriMesh(_) | Self::Grid(_) | Self::FreeSet(_) | Self::Terrain(_) => None,
        }
    }

    /// The shape as a heightfield, the one kind that has a height over each point.
    pub fn terrain(self) -> Option<&'a Terrain> {
        match self {
            Self::Terrain(shape) => Some(shape),
            Self::Ball(_) | Self::Cuboid(_) | Self::Capsule(_) | Self::Cylinder(_) | Self::Hull(_) => None,
            Self::Triangle(_) | Self::TriMesh(_) | Self::Grid(_) | Self::FreeSet(_) => None,
        }
    }

    /// Whether it has no edge.
    pub fn is_smooth(self) -> bool {
        match self {
            Self::Ball(_) | Self::Capsule(_) => true,
            Self::Cuboid(_) | Self::Cylinder(_) | Self::Hull(_) => false,
            Self::Triangle(_) | Self::TriMesh(_) | Self::Grid(_) | Self::FreeSet(_) | Self::Terrain(_) => false,
        }
    }

    /// The memory that it holds beside the scene's, in bytes.
    pub fn memory_bytes(self) -> usize {
        match self {
            Self::TriMesh(mesh) => mesh.memory_bytes(),
            Self::FreeSet(set) => set.memory_bytes(),
            Self::Ball(_) | Self::Cuboid(_) | Self::Capsule(_) | Self::Cylinder(_) => 0,
            Self::Hull(hull) => hull.memory_bytes(),
            Self::Triangle(_) | Self::Grid(_) | Self::Terrain(_) => 0,
        }
    }
}
