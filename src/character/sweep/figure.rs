//! The shape that the controller moves.

use super::convex::{Convex, Core};
use crate::base::{Bounds, Vec3, lesser};
use crate::scene::ScaledShape;

/// Against a round or turned shape, a box has its edges rounded by this much, in metres. Two shapes that touch then
/// still have cores that are apart, and those give the normal.
const BOX_ROUNDING: f64 = 0.005;

/// An upright capsule, or the box on the world's axes that holds it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Figure {
    /// Its half extents.
    pub half: Vec3,
    pub is_capsule: bool,
}

impl Figure {
    /// So thin that its sweep is as good as a ray.
    pub const PROBE: Self = Self { half: Vec3::new(1e-4, 1e-4, 1e-4), is_capsule: true };

    /// Half the length of a capsule's axis, between the centres of its caps.
    #[inline]
    pub fn half_axis(&self) -> f64 {
        self.half.y - self.half.x
    }

    /// As tall, and only a millimetre to each side.
    pub fn middle(&self) -> Self {
        Self { half: Vec3::new(1e-3, self.half.y, 1e-3), ..*self }
    }

    #[inline]
    pub fn swept_bounds(&self, from: Vec3, motion: Vec3) -> Bounds {
        Bounds::spanning(from, from + motion).grown(self.half)
    }

    pub fn shape(&self) -> ScaledShape {
        match self.is_capsule {
            true => ScaledShape::Capsule { radius: self.half.x, half_height: self.half_axis() },
            false => ScaledShape::Box { half_extents: self.half },
        }
    }

    pub(super) fn convex(&self, centre: Vec3) -> Convex<'static> {
        let radius = if self.is_capsule { self.half.x } else { lesser(BOX_ROUNDING, self.half.x / 2.0) };
        Convex { radius, ..Convex::new(Core::Box(self.half - Vec3::ONE * radius), centre) }
    }
}
