//! Slabs, two at a time. Every operation works on both lanes alike and without branches, so that it compiles to the
//! vector instructions of any target, with the bits of the scalar code.

use std::array::from_fn;

use super::bounds::Bounds;
use super::vector::{UP, Vector, greater, lesser};
use crate::scene::Vec3;

/// An overlap up to this depth, in metres, is touching.
pub(super) const TOUCH: f64 = 1e-9;

const WORLD_AXES: [Vec3; 3] = [Vec3::new(1.0, 0.0, 0.0), UP, Vec3::new(0.0, 0.0, 1.0)];
/// The axes of [`Gaps::of_box`]. The spare lane holds all of space.
pub(super) const BOX_AXES: [[Vec3; 2]; 2] = [[WORLD_AXES[0], WORLD_AXES[1]], [WORLD_AXES[2], Vec3::ZERO]];
/// Further out than anything.
const FAR: f64 = 1e100;

pub(super) type Lanes = [f64; 2];

/// Two slabs. Each is the points whose projection on a unit axis lies between two values.
#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
pub(super) struct Slabs {
    x: Lanes,
    y: Lanes,
    z: Lanes,
    low: Lanes,
    high: Lanes,
}

/// Slabs as one box sees them: how far it is from touching either side. Both are negative when it is inside.
#[derive(Clone, Copy)]
pub(super) struct Gaps {
    pub below: Lanes,
    pub above: Lanes,
}

impl Slabs {
    const ALL_SPACE: Self = Self { x: [0.0; 2], y: [0.0; 2], z: [0.0; 2], low: [-FAR; 2], high: [FAR; 2] };

    #[inline]
    pub fn axes(&self) -> [Vec3; 2] {
        from_fn(|i| Vec3::new(self.x[i], self.y[i], self.z[i]))
    }

    #[inline]
    pub fn project(&self, v: Vec3) -> Lanes {
        from_fn(|i| self.x[i] * v.x + self.y[i] * v.y + self.z[i] * v.z)
    }

    #[inline]
    pub fn gaps(&self, centre: Vec3, half: Vec3) -> Gaps {
        let reach = from_fn(|i| self.x[i].abs() * half.x + self.y[i].abs() * half.y + self.z[i].abs() * half.z);
        Gaps::new(self.project(centre), reach, self.low, self.high)
    }
}

impl Gaps {
    #[inline]
    fn new(centre: Lanes, reach: Lanes, low: Lanes, high: Lanes) -> Self {
        Self {
            below: from_fn(|i| (low[i] - reach[i]) - centre[i]),
            above: from_fn(|i| centre[i] - (high[i] + reach[i])),
        }
    }

    /// The three slabs of a box.
    #[inline]
    pub fn of_box(&Bounds { min, max }: &Bounds, centre: Vec3, half: Vec3) -> [Self; 2] {
        [
            Self::new([centre.x, centre.y], [half.x, half.y], [min.x, min.y], [max.x, max.y]),
            Self::new([centre.z, 0.0], [half.z, 0.0], [min.z, -FAR], [max.z, FAR]),
        ]
    }

    /// How far a move stays outside. Judged at both its ends, so that drift too small to see cannot add up.
    #[inline]
    pub fn clearance(self, travel: Lanes) -> Lanes {
        let Self { below, above } = self;
        from_fn(|i| greater(lesser(below[i], below[i] - travel[i]), lesser(above[i], above[i] + travel[i])))
    }

    /// When a move that is not clear of the slab enters it. Negative if it starts inside.
    #[inline]
    pub fn entry(self, travel: Lanes) -> Lanes {
        let near: Lanes = from_fn(|i| greater(self.below[i], self.above[i]));
        from_fn(|i| greater(near[i], if near[i] >= -TOUCH { 0.0 } else { -1.0 }) / travel[i].abs())
    }

    /// When a move that is not clear of the slab is out again, or merely touching.
    #[inline]
    pub fn exit(self, travel: Lanes) -> Lanes {
        from_fn(|i| (-(if travel[i] > 0.0 { self.above[i] } else { self.below[i] }) - TOUCH) / travel[i].abs())
    }
}

/// Appends a triangle's slabs: its plane first, since that rejects most sweeps, then each edge across each world axis.
/// An axis that the piece already has is left out, and so is one that a degenerate triangle lacks.
pub(super) fn push_slabs([a, b, c]: [Vec3; 3], slabs: &mut Vec<Slabs>) {
    const PARALLEL: f64 = 1e-24;
    let (first, mut count) = (slabs.len(), 0);
    let mut push = |axis: Vec3| {
        let length = axis.length();
        let axis = axis.over(length).canonical();
        let is_new = |known: Vec3| known == Vec3::ZERO || axis.cross(known).squared() > PARALLEL;
        if length < 1e-100 || !WORLD_AXES.into_iter().chain(slabs[first..].iter().flat_map(Slabs::axes)).all(is_new) {
            return;
        }
        slabs.resize(first + count / 2 + 1, Slabs::ALL_SPACE);
        let (pair, i) = (&mut slabs[first + count / 2], count % 2);
        let [a, b, c] = [a, b, c].map(|corner| axis.dot(corner));
        (pair.x[i], pair.y[i], pair.z[i]) = (axis.x, axis.y, axis.z);
        (pair.low[i], pair.high[i]) = (lesser(a, lesser(b, c)), greater(a, greater(b, c)));
        count += 1;
    };
    push((b - a).cross(c - a));
    for world in [1, 0, 2] {
        for edge in [b - a, c - b, a - c] {
            push(edge.cross(WORLD_AXES[world]));
        }
    }
}
