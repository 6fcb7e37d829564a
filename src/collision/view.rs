//! The kinds of Parry shape that the library makes, as an enum to match on.
//!
//! Parry knows many more, so a match on its own enum needs a catch-all arm, which would pass over a new shape in
//! silence. Shapes are made only through [`shared`], which takes only the kinds that are listed here.

use rapier3d::math::Vector;
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::shape::{
    Ball, Capsule, Cuboid, Cylinder, Shape, SharedShape, SupportMap, TriMesh, Triangle, TypedShape, Voxels,
};

/// A Parry shape that [`ShapeView`] has a variant for.
pub(crate) trait KnownShape: Shape {}

macro_rules! shape_view {
    ($($variant:ident($type:ty),)*) => {
        #[derive(Clone, Copy)]
        pub(crate) enum ShapeView<'a> {
            $($variant(&'a $type),)*
        }

        $(impl KnownShape for $type {})*

        impl<'a> ShapeView<'a> {
            #[inline]
            pub fn of(shape: &'a dyn Shape) -> Self {
                match shape.as_typed_shape() {
                    $(TypedShape::$variant(shape) => Self::$variant(shape),)*
                    _ => unreachable!("every shape is made from a known kind"),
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
    TriMesh(TriMesh),
    Voxels(Voxels),
}

pub(super) fn shared(shape: impl KnownShape) -> SharedShape {
    SharedShape::new(shape)
}

impl<'a> ShapeView<'a> {
    /// The shape as a convex one, or `None` if it is made of convex parts.
    pub fn convex(self) -> Option<&'a dyn SupportMap> {
        match self {
            Self::Ball(shape) => Some(shape),
            Self::Cuboid(shape) => Some(shape),
            Self::Capsule(shape) => Some(shape),
            Self::Cylinder(shape) => Some(shape),
            Self::Triangle(shape) => Some(shape),
            Self::TriMesh(_) | Self::Voxels(_) => None,
        }
    }

    /// Visits the convex parts that may meet `bounds`, each with its centre and its own bounds, all in the shape's
    /// frame. A convex shape has none.
    pub fn for_each_part(self, bounds: &Aabb, mut visit: impl FnMut(&dyn Shape, Vector, Aabb)) {
        match self {
            Self::Ball(_) | Self::Cuboid(_) | Self::Capsule(_) | Self::Cylinder(_) | Self::Triangle(_) => {}
            Self::TriMesh(mesh) => {
                for triangle in mesh.bvh().intersect_aabb(bounds).map(|index| mesh.triangle(index)) {
                    visit(&triangle, Vector::ZERO, triangle.local_aabb());
                }
            }
            Self::Voxels(grid) => {
                let Some(bounds) = bounds.intersection(&grid.local_aabb()) else { return };
                let cell = Cuboid::new(grid.voxel_size() / 2.0);
                for voxel in grid.voxels_intersecting_local_aabb(&bounds).filter(|voxel| !voxel.state.is_empty()) {
                    visit(&cell, voxel.center, Aabb::from_half_extents(voxel.center, cell.half_extents));
                }
            }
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
            Self::Voxels(grid) => grid.ccd_thickness(),
            Self::Triangle(_) | Self::TriMesh(_) => 0.0,
        }
    }

    /// Whether turning it changes nothing.
    pub fn is_ball(self) -> bool {
        match self {
            Self::Ball(_) => true,
            Self::Cuboid(_) | Self::Capsule(_) | Self::Cylinder(_) => false,
            Self::Triangle(_) | Self::TriMesh(_) | Self::Voxels(_) => false,
        }
    }

    /// Whether it has a curved side, on which Parry's iterative tests stop early.
    pub fn has_curved_side(self) -> bool {
        match self {
            Self::Capsule(_) | Self::Cylinder(_) => true,
            Self::Ball(_) | Self::Cuboid(_) | Self::Triangle(_) | Self::TriMesh(_) | Self::Voxels(_) => false,
        }
    }

    /// Whether a save leaves it out of the solver's state, and builds it again from the scene.
    pub fn is_rebuilt_on_load(self) -> bool {
        match self {
            Self::TriMesh(_) => true,
            Self::Ball(_) | Self::Cuboid(_) | Self::Capsule(_) | Self::Cylinder(_) => false,
            Self::Triangle(_) | Self::Voxels(_) => false,
        }
    }

    /// The shape as cells that can be filled and emptied.
    pub fn voxels(self) -> Option<&'a Voxels> {
        match self {
            Self::Voxels(grid) => Some(grid),
            Self::Ball(_) | Self::Cuboid(_) | Self::Capsule(_) | Self::Cylinder(_) => None,
            Self::Triangle(_) | Self::TriMesh(_) => None,
        }
    }
}
