//! The gap between two convex shapes that are apart, by the iteration of Gilbert, Johnson and Keerthi in `f64`.
//!
//! Parry 0.31 runs it in `f32` and stops at a thousandth of the distance (query/gjk/gjk.rs). Its error grows with the
//! size of the shapes, to centimetres on a long pipe, and from afar its normal is degrees off. The answer here is
//! always a plane that parts the whole shapes, so a cast that advances to it cannot pass through anything.

use rapier3d::math::{Pose as Isometry, Vector};
use rapier3d::parry::shape::{Shape, SupportMap};

use super::convert::{narrow, widen, widen_pose};
use super::simplex::{Corner, Simplex};
use super::view::ShapeView;
use crate::base::Vec3;

/// The error at which the search ends: in metres, and as a share of the gap. Support points are no finer.
const PRECISION: f64 = 1e-7;
/// The most support points for one pair. Flat shapes take a handful, and a rim about twenty.
const MAX_STEPS: u32 = 48;

/// A convex shape, and where it is.
pub(crate) type PosedShape<'a> = (&'a dyn Shape, Isometry);

/// The way from one shape to another.
#[derive(Clone, Copy)]
pub(crate) struct Separation {
    /// Negative for an overlap.
    pub distance: f32,
    /// On the first shape.
    pub point: Vector,
    /// Out of the first shape.
    pub normal: Vector,
}

/// A convex shape less its skin, which is the radius of a capsule.
pub(super) struct Core<'a> {
    outline: Outline<'a>,
    at: Isometry,
    skin: f32,
}

enum Outline<'a> {
    Any(&'a dyn SupportMap),
    /// In `f32`, the furthest corner of a large triangle that nearly faces the direction is a matter of chance.
    Triangle([Vec3; 3]),
}

impl<'a> Core<'a> {
    /// `None` if the shape is not convex.
    pub fn of((shape, at): PosedShape<'a>) -> Option<Self> {
        let (outline, skin) = match ShapeView::of(shape) {
            ShapeView::Capsule(capsule) => (Outline::Any(&capsule.segment), capsule.radius),
            ShapeView::Triangle(triangle) => (Outline::Triangle(triangle.vertices().map(widen)), 0.0),
            // A support map suits any convex shape.
            view => (Outline::Any(view.convex()?), 0.0),
        };
        Some(Self { outline, at, skin })
    }

    /// Its furthest point along `direction`, both in its own frame.
    fn furthest(&self, direction: Vec3) -> Vec3 {
        match self.outline {
            Outline::Any(shape) => widen(shape.local_support_point(narrow(direction))),
            Outline::Triangle([a, b, c]) => {
                let further = |best: Vec3, next: Vec3| if (next - best).dot(direction) > 0.0 { next } else { best };
                further(further(a, b), c)
            }
        }
    }

    /// The way from this shape to `other`, skins included, or `None` if their cores touch. Of a distance over `most`,
    /// it tells only that it is.
    pub fn gap_to(&self, other: &Self, most: f32) -> Option<Separation> {
        let (frame, there) = (widen_pose(&self.at), widen_pose(&other.at));
        let (to_local, skins) = (frame.rotation.inverse(), f64::from(self.skin + other.skin));
        let (offset, turn) = (to_local.rotate(there.position - frame.position), to_local.after(there.rotation));
        let corner_along = |normal: Vec3| {
            let own = self.furthest(normal);
            Corner { own, across: offset + turn.rotate(other.furthest(turn.inverse().rotate(-normal))) - own }
        };

        let mut normal = offset.direction().unwrap_or(Vec3::new(0.0, 1.0, 0.0));
        let mut simplex = Simplex::new(corner_along(normal));
        // The widest slab that has been found between the cores.
        let mut widest = (simplex.nearest.across.dot(normal), normal);
        for _ in 0..MAX_STEPS {
            let length = simplex.nearest.across.length();
            if length <= PRECISION || widest.0 - skins > f64::from(most) {
                break;
            }
            normal = simplex.nearest.across / length;
            let corner = corner_along(normal);
            let width = corner.across.dot(normal);
            if width >= widest.0 {
                widest = (width, normal);
            }
            if length - width <= PRECISION * (1.0 + length) || !simplex.close_in(corner) {
                break;
            }
        }
        let (width, normal) = widest;
        (width > PRECISION).then(|| Separation {
            distance: (width - skins) as f32,
            point: narrow(frame.transform_point(simplex.nearest.own + normal * f64::from(self.skin))),
            normal: narrow(frame.rotation.rotate(normal)),
        })
    }
}
