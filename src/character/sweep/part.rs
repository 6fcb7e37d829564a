//! One convex part of a solid, and the slab routine that sweeps a character's box against it.
//!
//! A box is three slabs, on the world axes. A triangle is the same three, plus one for each of its other separating
//! axes. Both go through one routine in world coordinates, so a box and its twelve triangles give the same bits.

use super::slabs::{BOX_AXES, BoxSlabs, Passage, Slabs, SweptBox, TOUCH, both};
use crate::base::{Bounds, Vec3, greater, lesser};
use crate::character::vector::UP;

/// Repeats the two bits of one pair of slabs for all pairs, of which a part has up to seven.
const EVERY_PAIR: u32 = 0x1555;

/// The intersection of a box and some slabs.
#[derive(Clone, Copy)]
pub(crate) struct ConvexPart<'a> {
    pub bounds: BoxSlabs,
    pub slabs: &'a [Slabs],
}

/// A character's box on a straight path.
#[derive(Clone, Copy)]
pub(crate) struct Sweep {
    swept_box: SweptBox,
}

/// Where a sweep is stopped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SweepHit {
    /// The fraction of the motion that is free.
    pub time: f64,
    pub normal: Vec3,
    /// Two slabs were entered at once, so the contact has no area: it may be a mere seam.
    grazing: bool,
    /// What was hit would give way to a foot, so it is no stair.
    pub is_loose: bool,
    /// For a capsule against one solid: the index of the triangle, if the host numbered it.
    pub triangle: Option<u32>,
}

/// The shortest way out of a part.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Overlap {
    pub depth: f64,
    pub normal: Vec3,
}

/// What a sweep finds in one part.
pub(crate) enum SweepOutcome {
    Clear,
    Hit(SweepHit),
    StartedInside(Overlap),
}

impl Sweep {
    #[inline(always)]
    pub fn new(from: Vec3, motion: Vec3, half: Vec3) -> Self {
        Self { swept_box: SweptBox::new(from, motion, half) }
    }
}

impl SweepOutcome {
    /// Keeps its hit if that is the first so far. Returns whether the sweep started inside the part.
    #[inline(always)]
    pub fn keep_first(self, motion: Vec3, first: &mut Option<SweepHit>) -> bool {
        match self {
            Self::Clear => {}
            Self::Hit(hit) => hit.keep_first(first),
            Self::StartedInside(overlap) => {
                overlap.resists(motion).into_iter().for_each(|hit| hit.keep_first(first));
                return true;
            }
        }
        false
    }
}

impl SweepHit {
    pub fn new(time: f64, normal: Vec3) -> Self {
        Self { time, normal, grazing: false, is_loose: false, triangle: None }
    }

    /// Keeps the earlier hit. Ties are broken by geometry alone, so the result does not depend on the order of the
    /// parts.
    #[inline]
    pub fn keep_first(self, first: &mut Option<SweepHit>) {
        let wins = first.is_none_or(|other| match (self.time == other.time, self.grazing == other.grazing) {
            (false, _) => self.time < other.time,
            (true, false) => other.grazing,
            (true, true) if self.normal == other.normal => self.triangle < other.triangle,
            (true, true) => outranks(self.normal, other.normal),
        });
        if wins {
            *first = Some(self);
        }
    }
}

impl Overlap {
    /// Keeps whichever is deeper, with ties broken as for hits.
    pub fn keep_deepest(self, deepest: &mut Option<Overlap>) {
        if deepest.is_none_or(|d| self.depth > d.depth || (self.depth == d.depth && outranks(self.normal, d.normal))) {
            *deepest = Some(self);
        }
    }

    /// A sweep that starts inside a part is blocked only if it leads deeper.
    pub fn resists(self, motion: Vec3) -> Option<SweepHit> {
        (motion.dot(self.normal) < -TOUCH).then_some(SweepHit::new(0.0, self.normal))
    }
}

/// A total order on normals, with the most upward first.
fn outranks(a: Vec3, b: Vec3) -> bool {
    (a.y, a.x, a.z) > (b.y, b.x, b.z)
}

/// The reverse of an axis, without negative zeros.
#[inline]
fn reversed(axis: Vec3) -> Vec3 {
    Vec3::ZERO - axis
}

impl ConvexPart<'_> {
    pub fn of_box(bounds: Bounds) -> Self {
        Self { bounds: BoxSlabs::new(&bounds), slabs: &[] }
    }

    /// A triangle, from its bounds and [its slabs](super::slabs_of).
    pub fn of_triangle<'a>(bounds: &Bounds, slabs: &'a [Slabs]) -> ConvexPart<'a> {
        ConvexPart { bounds: BoxSlabs::new(bounds), slabs }
    }

    /// The axis of the slab with this index, counting the box's slabs first.
    #[inline(always)]
    fn axis(&self, lane: usize) -> Vec3 {
        lane.checked_sub(BOX_AXES.len()).map_or_else(|| BOX_AXES[lane], |own| self.slabs[own / 2].axis(own % 2))
    }

    /// A quick test without branches, which most parts that a sweep misses fail.
    #[inline(always)]
    pub fn may_stop(&self, sweep: &Sweep) -> bool {
        let first = self.slabs.first().unwrap_or(&Slabs::ALL_SPACE);
        let second = self.slabs.get(1).unwrap_or(first);
        first.passage(&sweep.swept_box).kept_out() | second.passage(&sweep.swept_box).kept_out() == 0
    }

    /// Calls `visit` with the passages of the box, then with that of each pair of slabs.
    #[inline(always)]
    fn each_passage(&self, sweep: &Sweep, mut visit: impl FnMut(Passage)) {
        let [across, along] = self.bounds.passages(&sweep.swept_box);
        visit(across);
        visit(along);
        for pair in self.slabs {
            visit(pair.passage(&sweep.swept_box));
        }
    }

    /// The exact time of impact, by swept separating axes. A hit later than `latest` is of no interest.
    #[inline(never)]
    pub fn sweep(&self, sweep: &Sweep, latest: f64) -> SweepOutcome {
        let (mut entry, mut exit) = (both(-1.0), both(f64::INFINITY));
        // Two bits for each pair: whether it is entered at its lane's `entry`, and whether it is crossed forwards.
        let (mut entered, mut forwards, mut shift, mut kept_out) = (0, 0, 0, 0);
        self.each_passage(
            sweep,
            #[inline(always)]
            |passage| {
                let enters = passage.entry();
                entered &= !(enters.simd_gt(entry).to_bitmask() * EVERY_PAIR);
                entered |= enters.simd_ge(entry).to_bitmask() << shift;
                forwards |= passage.travel.simd_gt(both(0.0)).to_bitmask() << shift;
                kept_out |= passage.kept_out();
                (entry, exit, shift) = (entry.fast_max(enters), exit.fast_min(passage.exit()), shift + 2);
            },
        );
        let time = greater(entry.as_array()[0], entry.as_array()[1]) + 0.0;
        if (kept_out != 0) | (time >= lesser(exit.as_array()[0], exit.as_array()[1])) | (time > latest) {
            return SweepOutcome::Clear;
        }
        if time < 0.0 {
            return SweepOutcome::StartedInside(self.least_depth(sweep));
        }
        entered &= entry.simd_eq(both(time)).to_bitmask() * EVERY_PAIR;
        let (mut normal, grazing) = (Vec3::new(0.0, f64::MIN, 0.0), entered & (entered - 1) != 0);
        while entered != 0 {
            let lane = entered.trailing_zeros();
            entered &= entered - 1;
            let facing = (self.axis(lane as usize) * (1.0 - f64::from(2 * (forwards >> lane & 1)))).canonical();
            if outranks(facing, normal) {
                normal = facing;
            }
        }
        SweepOutcome::Hit(SweepHit { grazing, ..SweepHit::new(time, normal) })
    }

    /// The axis of least depth, if a box is further inside than touching.
    pub fn overlap(&self, centre: Vec3, half: Vec3) -> Option<Overlap> {
        let resting = Sweep::new(centre, Vec3::ZERO, half);
        let mut kept_out = 0;
        self.each_passage(&resting, |passage| kept_out |= passage.kept_out());
        (kept_out == 0).then(|| self.least_depth(&resting))
    }

    /// The shortest way out, for a sweep that starts inside.
    #[cold]
    fn least_depth(&self, sweep: &Sweep) -> Overlap {
        let (mut least, mut lane) = (Overlap { depth: f64::INFINITY, normal: UP }, 0);
        self.each_passage(sweep, |Passage { below, above, .. }| {
            for (below, above) in below.to_array().into_iter().zip(above.to_array()) {
                for (depth, normal) in [(-below, reversed(self.axis(lane))), (-above, self.axis(lane))] {
                    if depth < least.depth || (depth == least.depth && outranks(normal, least.normal)) {
                        least = Overlap { depth, normal };
                    }
                }
                lane += 1;
            }
        });
        least
    }
}
