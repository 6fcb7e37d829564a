//! Convex shapes in place, and the planes that lie between two of them.
//!
//! An iteration's normal is noisy where shapes touch, and arbitrary where two edges do. A gap along a given normal is
//! neither, so questions about touching shapes are put in those terms.

use arrayvec::ArrayVec;
use rapier3d::parry::shape::Shape;

use super::convert::{narrow, widen};
use super::view::ShapeView;
use crate::base::{Pose, Vec3, lesser};

/// A convex shape, and where it is.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub shape: &'a dyn Shape,
    pub pose: Pose,
}

impl<'a> Placed<'a> {
    /// How far it reaches along a unit vector, measured from `origin`.
    pub fn extent(&self, along: Vec3, origin: Vec3) -> f64 {
        let local = self.pose.rotation.inverse().rotate(along);
        let convex = ShapeView::of(self.shape).convex().expect("only convex shapes are placed");
        widen(convex.local_support_point(narrow(local))).dot(local) + (self.pose.position - origin).dot(along)
    }

    /// The room between it and `other` along a normal that points at `other`. It is negative if no plane with that
    /// normal parts them.
    pub fn gap(&self, other: &Self, normal: Vec3) -> f64 {
        -other.extent(-normal, self.pose.position) - self.extent(normal, self.pose.position)
    }

    /// The directions of its edges, if it has only flat faces.
    fn edges(&self) -> Option<impl Iterator<Item = Vec3> + Clone + use<'a>> {
        let (three, more): (_, &[Vec3]) = match ShapeView::of(self.shape) {
            ShapeView::Cuboid(_) => (Some(Vec3::AXES), &[]),
            ShapeView::Triangle(triangle) => {
                let [a, b, c] = triangle.vertices().map(widen);
                (Some([b - a, c - b, a - c]), &[])
            }
            ShapeView::Hull(hull) => (None, hull.edges()),
            ShapeView::Ball(_) | ShapeView::Capsule(_) | ShapeView::Cylinder(_) => return None,
            ShapeView::TriMesh(_) | ShapeView::Grid(_) | ShapeView::FreeSet(_) | ShapeView::Terrain(_) => return None,
        };
        let rotation = self.pose.rotation;
        Some(three.into_iter().flatten().chain(more.iter().copied()).map(move |edge| rotation.rotate(edge)))
    }

    /// If both have only flat faces: normals of which one parts them unless they touch, by the separating axis theorem.
    pub fn separating_axes(&self, other: &Self) -> Option<impl Iterator<Item = Vec3> + use<'a>> {
        let (own, others) = (self.edges()?, other.edges()?);
        let across = own.flat_map(move |a| others.clone().map(move |b| a.cross(b))).filter_map(Vec3::direction);
        Some(self.face_normals().chain(other.face_normals()).chain(across.flat_map(|axis| [axis, -axis])))
    }

    /// How far `moving` goes along `direction` before it meets this, and the normal out of this, given their `axes`.
    pub fn first_meeting(
        &self,
        moving: &Self,
        direction: Vec3,
        axes: impl Iterator<Item = Vec3>,
    ) -> Option<(f64, Vec3)> {
        let (mut enters, mut leaves, mut least_deep) = (0.0, f64::INFINITY, f64::NEG_INFINITY);
        let mut normal = -direction;
        for axis in axes {
            let (gap, closing) = (self.gap(moving, axis), -axis.dot(direction));
            if gap > 0.0 && closing <= 0.0 {
                return None;
            } else if closing < 0.0 {
                leaves = lesser(leaves, gap / closing);
            }
            if gap > enters * closing.max(0.0) {
                (enters, normal) = (gap / closing, axis);
            } else if enters == 0.0 && gap > least_deep {
                (least_deep, normal) = (gap, axis);
            }
        }
        (enters <= leaves).then_some((enters, normal))
    }

    /// The outward normals of its flat faces.
    pub fn face_normals(&self) -> impl Iterator<Item = Vec3> + use<'a> {
        let (mut axes, mut planes) = (ArrayVec::<Vec3, 3>::new(), None);
        match ShapeView::of(self.shape) {
            ShapeView::Cuboid(_) => axes.extend(Vec3::AXES),
            ShapeView::Cylinder(_) => axes.push(Vec3::AXES[1]),
            ShapeView::Triangle(triangle) => {
                let [a, b, c] = triangle.vertices().map(widen);
                axes.extend((b - a).cross(c - a).direction());
            }
            ShapeView::Ball(_) | ShapeView::Capsule(_) => {}
            ShapeView::Hull(hull) => planes = Some(hull.planes()),
            ShapeView::TriMesh(_) | ShapeView::Grid(_) | ShapeView::FreeSet(_) | ShapeView::Terrain(_) => {}
        }
        let rotation = self.pose.rotation;
        let of_hull = planes.into_iter().flatten().map(move |(normal, _)| rotation.rotate(normal));
        axes.into_iter().map(move |axis| rotation.rotate(axis)).flat_map(|axis| [axis, -axis]).chain(of_hull)
    }
}
