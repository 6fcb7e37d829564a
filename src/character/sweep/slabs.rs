//! Slab tests on two SIMD lanes. They have no branches, and give the same bits as scalar code.
//!
//! Targets differ in what `fast_max` and `fast_min` return for NaN and for zeros of opposite sign. NaN arises only for
//! a slab that the move misses, whose times are then ignored, and no result may depend on the sign of a zero.

use arrayvec::ArrayVec;
use wide::f64x2 as Lanes;

use crate::base::{Bounds, Vec3, greater, lesser};
use crate::character::vector::{UP, Vector};

/// An overlap up to this depth, in metres, is touching.
pub(crate) const TOUCH: f64 = 1e-9;

const WORLD_AXES: [Vec3; 3] = [Vec3::new(1.0, 0.0, 0.0), UP, Vec3::new(0.0, 0.0, 1.0)];
/// The axes of [`BoxSlabs::passages`]. The spare lane holds all of space.
pub(crate) const BOX_AXES: [Vec3; 4] = [WORLD_AXES[0], WORLD_AXES[1], WORLD_AXES[2], Vec3::ZERO];
/// Stands for infinity, without the NaN that arithmetic on infinities gives.
const FAR: f64 = 1e100;
const TOUCHING: Lanes = both(-TOUCH);

/// Two slabs. Each is the points whose projection on a unit axis lies between two values.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slabs {
    axes: [Lanes; 3],
    low: Lanes,
    high: Lanes,
}

/// The three slabs of a world axis-aligned box.
#[derive(Clone, Copy)]
pub(crate) struct BoxSlabs {
    low_xy: Lanes,
    high_xy: Lanes,
    /// The low side, and the high side negated.
    z: Lanes,
}

/// A box on a straight path, with each number in both lanes.
#[derive(Clone, Copy)]
pub(crate) struct SweptBox {
    from: [Lanes; 3],
    motion: [Lanes; 3],
    half: [Lanes; 3],
}

/// Two slabs as a swept box sees them: how far it starts from touching either side, and how far it goes across them.
/// Both gaps are negative when it starts inside.
#[derive(Clone, Copy)]
pub(crate) struct Passage {
    pub below: Lanes,
    pub above: Lanes,
    pub travel: Lanes,
}

impl SweptBox {
    #[inline(always)]
    pub fn new(from: Vec3, motion: Vec3, half: Vec3) -> Self {
        Self { from: spread(from), motion: spread(motion), half: spread(half) }
    }
}

/// A value in both lanes. In a build for size, `splat` compiles to a loop through memory.
#[inline(always)]
pub(crate) const fn both(value: f64) -> Lanes {
    Lanes::from_array([value, value])
}

#[inline(always)]
fn spread(v: Vec3) -> [Lanes; 3] {
    [both(v.x), both(v.y), both(v.z)]
}

#[inline(always)]
fn dot(a: &[Lanes; 3], b: &[Lanes; 3]) -> Lanes {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

impl Slabs {
    pub const ALL_SPACE: Self = Self { axes: [Lanes::ZERO; 3], low: both(-FAR), high: both(FAR) };

    #[inline(always)]
    pub fn axis(&self, lane: usize) -> Vec3 {
        let [x, y, z] = &self.axes;
        Vec3::new(x.as_array()[lane], y.as_array()[lane], z.as_array()[lane])
    }

    #[inline(always)]
    pub fn passage(&self, SweptBox { from, motion, half }: &SweptBox) -> Passage {
        let [x, y, z] = self.axes;
        let reach = dot(&[x.abs(), y.abs(), z.abs()], half);
        Passage::new([dot(&self.axes, from), dot(&self.axes, motion), reach], self.low, self.high)
    }
}

impl BoxSlabs {
    #[inline(always)]
    pub fn new(&Bounds { min, max }: &Bounds) -> Self {
        Self {
            low_xy: Lanes::from_array([min.x, min.y]),
            high_xy: Lanes::from_array([max.x, max.y]),
            z: Lanes::from_array([min.z, -max.z]),
        }
    }

    /// `bounds` with its corners swapped, which lets [`meets`](Self::meets) compare lane against lane.
    #[inline(always)]
    pub fn inside_out(&Bounds { min, max }: &Bounds) -> Self {
        Self::new(&Bounds { min: max, max: min })
    }

    /// Whether the boxes overlap or touch.
    #[inline(always)]
    pub fn meets(&self, inside_out: &Self) -> bool {
        let across = self.low_xy.simd_le(inside_out.low_xy) & self.high_xy.simd_ge(inside_out.high_xy);
        (across & self.z.simd_le(inside_out.z)).to_bitmask() == 0b11
    }

    pub fn corners(&self) -> [[f64; 3]; 2] {
        let [low, high, z] = [self.low_xy, self.high_xy, self.z].map(Lanes::to_array);
        [[low[0], low[1], z[0]], [high[0], high[1], -z[1]]]
    }

    #[inline(always)]
    pub fn passages(&self, SweptBox { from, motion, half }: &SweptBox) -> [Passage; 2] {
        let xy =
            [from[0].interleave_low(from[1]), motion[0].interleave_low(motion[1]), half[0].interleave_low(half[1])];
        let z = [
            from[2].interleave_low(Lanes::ZERO),
            motion[2].interleave_low(Lanes::ZERO),
            half[2].interleave_low(Lanes::ZERO),
        ];
        let Slabs { low, high, .. } = Slabs::ALL_SPACE;
        [
            Passage::new(xy, self.low_xy, self.high_xy),
            Passage::new(z, self.z.interleave_low(low), (-self.z).interleave_high(high)),
        ]
    }
}

impl Passage {
    #[inline(always)]
    fn new([centre, travel, reach]: [Lanes; 3], low: Lanes, high: Lanes) -> Self {
        Self { below: (low - reach) - centre, above: centre - (high + reach), travel }
    }

    /// A bit for each slab that the move never enters. Both ends of the move are tested, so a character cannot sink in
    /// by many moves that are each too shallow to count.
    #[inline(always)]
    pub fn kept_out(&self) -> u32 {
        let &Self { below, above, travel } = self;
        below.fast_min(below - travel).fast_max(above.fast_min(above + travel)).simd_ge(TOUCHING).to_bitmask()
    }

    /// The fraction of the move at which it enters the slab; negative if it starts inside. Meaningless if it is kept
    /// out.
    #[inline(always)]
    pub fn entry(&self) -> Lanes {
        let near = self.below.fast_max(self.above);
        near.fast_max(near.simd_lt(TOUCHING) & both(-1.0)) / self.travel.abs()
    }

    /// The fraction of the move at which it leaves the slab, or merely touches it. Meaningless if it is kept out.
    #[inline(always)]
    pub fn exit(&self) -> Lanes {
        (TOUCHING - self.travel.simd_gt(Lanes::ZERO).select(self.above, self.below)) / self.travel.abs()
    }
}

/// A triangle has up to ten separating axes beside the world's.
pub(crate) type TriangleSlabs = ArrayVec<Slabs, 5>;

/// A triangle's slabs: its plane first, since that rejects most sweeps, then each edge across each world axis.
/// An axis that the part already has is left out, and so is one that a degenerate triangle lacks.
pub(crate) fn slabs_of([a, b, c]: [Vec3; 3]) -> TriangleSlabs {
    const PARALLEL: f64 = 1e-24;
    let (mut slabs, mut count) = (TriangleSlabs::new(), 0);
    let mut push = |axis: Vec3| {
        let length = axis.length();
        let axis = axis.over(length).canonical();
        let is_new = |known: Vec3| axis.cross(known).squared() > PARALLEL;
        let own = (0..count).map(|i| slabs[i / 2].axis(i % 2));
        if length < 1e-100 || !WORLD_AXES.into_iter().chain(own).all(is_new) {
            return;
        }
        if count % 2 == 0 {
            slabs.push(Slabs::ALL_SPACE);
        }
        let Slabs { axes: [x, y, z], low, high } = &mut slabs[count / 2];
        let [a, b, c] = [a, b, c].map(|corner| axis.dot(corner));
        let values = [axis.x, axis.y, axis.z, lesser(a, lesser(b, c)), greater(a, greater(b, c))];
        for (lanes, value) in [x, y, z, low, high].into_iter().zip(values) {
            lanes.as_mut_array()[count % 2] = value;
        }
        count += 1;
    };
    push((b - a).cross(c - a));
    for world in [1, 0, 2] {
        for edge in [b - a, c - b, a - c] {
            push(edge.cross(WORLD_AXES[world]));
        }
    }
    slabs
}
