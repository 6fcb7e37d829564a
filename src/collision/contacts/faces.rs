//! How high a convex shape is above the flat face of a solid, from one support point.

use rapier3d::math::{Pose as Isometry, Vector};
use rapier3d::parry::shape::{Cuboid, Cylinder, PolygonalFeatureMap, Triangle};

use crate::collision::gap::Separation;
use crate::collision::nearest;
use crate::collision::view::ShapeView;

/// A convex solid that can be a floor or a wall.
#[derive(Clone, Copy)]
pub(super) enum FlatSided<'a> {
    Cuboid(&'a Cuboid),
    /// With its normal.
    Triangle(&'a Triangle, Vector),
    /// One that is large enough to be an arena.
    Disc(&'a Cylinder),
}

impl<'a> FlatSided<'a> {
    #[inline]
    pub fn of(shape: ShapeView<'a>) -> Option<Self> {
        match shape {
            ShapeView::Cuboid(cuboid) => Some(Self::Cuboid(cuboid)),
            ShapeView::Triangle(triangle) => Some(Self::Triangle(triangle, triangle.normal()?)),
            ShapeView::Cylinder(disc) if disc.radius >= nearest::LARGE => Some(Self::Disc(disc)),
            // Parry's general routine suits any other shape.
            ShapeView::Ball(_) | ShapeView::Capsule(_) | ShapeView::Cylinder(_) | ShapeView::Hull(_) => None,
            ShapeView::TriMesh(_) | ShapeView::Grid(_) | ShapeView::FreeSet(_) | ShapeView::Terrain(_) => None,
        }
    }

    /// Which of two serves as the solid: the larger, but always a triangle, which has no inside.
    pub fn rank(self) -> f32 {
        match self {
            Self::Cuboid(cuboid) => cuboid.half_extents.max_element(),
            Self::Triangle(..) => f32::INFINITY,
            Self::Disc(disc) => disc.radius,
        }
    }

    pub fn outline(self) -> &'a dyn PolygonalFeatureMap {
        match self {
            Self::Cuboid(cuboid) => cuboid,
            Self::Triangle(triangle, _) => triangle,
            Self::Disc(disc) => disc,
        }
    }

    /// Whether `normal` is that of a box's face, and `point` is over that face.
    #[inline]
    pub fn is_under(self, normal: Vector, point: Vector) -> bool {
        let Self::Cuboid(cuboid) = self else { return false };
        let is_across = normal.abs().cmpeq(Vector::ONE);
        is_across.any() && (is_across | point.abs().cmple(cuboid.half_extents)).all()
    }

    /// The way to `convex` from the plane of the face that it is most in front of, and whether that is also the way
    /// from the solid. It is if the lowest point is over the face, and no nearer to another way out than it is deep.
    pub fn height_of(self, convex: &dyn PolygonalFeatureMap, pose: &Isometry) -> (Separation, bool) {
        let above = |normal: Vector, on_plane: Vector| {
            let lowest = convex.support_point(pose, -normal);
            let distance = (lowest - on_plane).dot(normal);
            Separation { distance, point: lowest - normal * distance, normal }
        };
        let centre = pose.translation;
        let (found, room) = match self {
            Self::Cuboid(&Cuboid { half_extents: half }) => {
                let axis = (centre.abs() - half).max_position();
                let normal = Vector::AXES[axis] * centre[axis].signum();
                let found = above(normal, normal * half);
                let mut room = half - found.point.abs();
                room[axis] = half[axis];
                (found, room.min_element())
            }
            Self::Triangle(&Triangle { a, b, c }, normal) => {
                let (front, back) = (above(normal, a), above(-normal, a));
                let found = if front.distance >= back.distance { front } else { back };
                let inside = |from: Vector, to: Vector| normal.cross(to - from).normalize().dot(found.point - from);
                (found, inside(a, b).min(inside(b, c)).min(inside(c, a)))
            }
            Self::Disc(disc) => {
                let normal = Vector::Y * centre.y.signum();
                let found = above(normal, normal * disc.half_height);
                (found, (disc.radius - found.point.with_y(0.0).length()).min(disc.half_height))
            }
        };
        (found, room >= (-found.distance).max(0.0))
    }
}
