//! What a cast slides along or leaves, and so does not hit.

use super::placed::Placed;
use super::touches::Touch;
use super::view::ShapeView;
use crate::base::{Arrange, Vec3};
use crate::scene::{GRAZING_DEPTH, RESTING_DEPTH};

/// The steepest that a cast may close in on a plane and still run along it, as a sine.
pub(super) const PARALLEL: f64 = 1e-3;
/// Two surfaces at the start count as one if the cosine between their normals is above this.
const ALIKE: f64 = 0.99;

/// A cast's direction, and the surfaces that its shape starts on.
pub(crate) struct Slide {
    direction: Vec3,
    /// The normal of each, and how deep the shape is in it. The next tile of a floor is no obstacle at that depth.
    surfaces: Vec<(Vec3, f64)>,
    pub(super) resting_depth: f64,
    grazing_depth: f64,
}

impl Slide {
    /// `touches` are those of `moving` where it starts, in any order.
    pub(super) fn new(moving: &Placed, direction: Vec3, touches: &[Touch]) -> Self {
        // A shape must never count as sliding past what is up to its middle.
        let most = f64::from(ShapeView::of(moving.shape).thickness()) / 2.0;
        let (resting_depth, grazing_depth) = (RESTING_DEPTH.min(most), GRAZING_DEPTH.min(most / 2.0));
        let mut slide = Self { direction, surfaces: Vec::new(), resting_depth, grazing_depth };
        let least_deep = |touch: &Touch| {
            let part = touch.part();
            let normals = planes(&part, moving, touch.normal).filter(|normal| normal.dot(direction) >= -PARALLEL);
            normals.map(|normal| (normal, -part.gap(moving, normal))).min_by(|a, b| a.1.total_cmp(&b.1))
        };
        let mut found: Vec<_> =
            touches.iter().filter_map(least_deep).filter(|found| found.1 <= resting_depth).collect();
        found.arrange_by(|a, b| b.1.total_cmp(&a.1).then(bits(a.0).cmp(&bits(b.0))));
        for (normal, depth) in found {
            if slide.surfaces.iter().all(|(kept, _)| kept.dot(normal) <= ALIKE) {
                slide.surfaces.push((normal, depth.max(0.0)));
            }
        }
        slide
    }

    /// Whether `part` lies under a surface that the cast started on.
    pub(super) fn stays_above(&self, part: &Placed, moving: &Placed) -> bool {
        self.surfaces.iter().any(|&(normal, depth)| self.clears(part, moving, normal, depth + self.grazing_depth))
    }

    /// Whether `moving`, which touches `part` with about this normal, goes on without entering it.
    pub(super) fn passes(&self, part: &Placed, moving: &Placed, normal: Option<Vec3>, at_start: bool) -> bool {
        let depth = if at_start { self.resting_depth } else { self.grazing_depth };
        self.stays_above(part, moving)
            || planes(part, moving, normal).any(|plane| self.clears(part, moving, plane, depth))
    }

    /// Whether `moving` stays at most `depth` beyond the plane that bounds `part`, until it has passed it.
    fn clears(&self, part: &Placed, moving: &Placed, normal: Vec3, depth: f64) -> bool {
        let closing = -normal.dot(self.direction);
        let sinks = || closing.max(0.0) * (-part.gap(moving, self.direction)).max(0.0);
        closing <= PARALLEL && sinks() - part.gap(moving, normal) <= depth
    }
}

/// The normals, out of `part`, of the planes that may lie between the two.
fn planes(part: &Placed, moving: &Placed, nearest: Option<Vec3>) -> impl Iterator<Item = Vec3> {
    part.face_normals().chain(moving.face_normals().map(|normal| -normal)).chain(nearest)
}

/// An order for vectors, so that no result depends on the order in which a tree gave them.
pub(super) fn bits(vector: Vec3) -> [u64; 3] {
    vector.to_array().map(f64::to_bits)
}
