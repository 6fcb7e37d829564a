//! One convex piece of a solid's true shape, and the sweep against it.
//!
//! The gap between two convex shapes is a convex function of how far one has moved along a line. Newton's method on it
//! therefore closes in on the first touch from before it, and lands on a flat face in one step.

use super::convex::Convex;
use super::figure::Figure;
use super::gap::Gap;
use super::part::{Overlap, SweepHit, SweepOutcome};
use super::slabs::TOUCH;
use crate::base::{Bounds, Vec3, greater, lesser};
use crate::character::vector::Vector;

/// A path that only grazes converges slowest. After this many steps it counts as stopped.
const MAX_STEPS: u32 = 40;
/// A triangle whose height is less than this share of its length has no normal worth trusting, and is only its edges.
const SLIVER: f64 = 1e-7;

#[derive(Clone, Copy)]
pub(crate) struct TruePart<'a> {
    pub bounds: Bounds,
    shape: PartShape<'a>,
}

#[derive(Clone, Copy)]
enum PartShape<'a> {
    /// Only capsules are swept against it. A box has the slab routine.
    Triangle {
        corners: [Vec3; 3],
        normal: Vec3,
    },
    Convex(Convex<'a>),
}

impl<'a> TruePart<'a> {
    #[inline]
    pub fn of_triangle(corners @ [a, b, c]: [Vec3; 3], bounds: Bounds) -> Self {
        let (across, longest) = ((b - a).cross(c - a), greater((b - a).squared(), (c - a).squared()));
        let area = across.length();
        let normal = if area > SLIVER * longest { across.over(area) } else { Vec3::ZERO };
        Self { bounds, shape: PartShape::Triangle { corners, normal } }
    }

    pub fn of_convex(convex: Convex<'a>, bounds: Bounds) -> Self {
        Self { bounds, shape: PartShape::Convex(convex) }
    }

    pub fn gap(&self, figure: &Figure, centre: Vec3) -> Gap {
        match &self.shape {
            PartShape::Triangle { corners: [a, b, c], normal } => {
                Gap::to_triangle(figure, [*a - centre, *b - centre, *c - centre], *normal)
            }
            PartShape::Convex(convex) => Gap::to_convex(figure, centre, convex),
        }
    }

    /// A quick test, which a triangle fails when the whole move stays on one side of its plane.
    #[inline(always)]
    pub fn may_stop(&self, figure: &Figure, from: Vec3, motion: Vec3) -> bool {
        let PartShape::Triangle { corners, normal } = &self.shape else { return true };
        let (start, reach) = (normal.dot(from - corners[0]), figure.half.x + figure.half_axis() * normal.y.abs());
        let end = start + normal.dot(motion);
        greater(lesser(start, end), -greater(start, end)) < reach - TOUCH
    }

    /// A hit later than `latest` is of no interest.
    pub fn sweep(&self, figure: &Figure, from: Vec3, motion: Vec3, latest: f64) -> SweepOutcome {
        let (mut time, mut gap) = (0.0, self.gap(figure, from));
        if gap.distance < -TOUCH {
            return SweepOutcome::StartedInside(Overlap { depth: -gap.distance, normal: gap.normal });
        }
        for _ in 0..MAX_STEPS {
            let closing = -gap.normal.dot(motion);
            // The end of the move is what is judged, so a character cannot sink in by many moves that are each too
            // shallow to count.
            if closing <= 0.0 || gap.distance - closing * (1.0 - time) >= -TOUCH {
                return SweepOutcome::Clear;
            } else if gap.distance <= TOUCH {
                break;
            }
            time += gap.distance / closing;
            if time > latest {
                return SweepOutcome::Clear;
            }
            gap = self.gap(figure, from + motion * time);
        }
        SweepOutcome::Hit(SweepHit::new(time, gap.normal.canonical()))
    }

    /// The way out, if a character is further inside than touching.
    pub fn overlap(&self, figure: &Figure, centre: Vec3) -> Option<Overlap> {
        let Gap { distance, normal } = self.gap(figure, centre);
        (distance < -TOUCH).then_some(Overlap { depth: -distance, normal })
    }
}
