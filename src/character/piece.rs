//! One convex piece of a solid, and the slab routine that sweeps a character's box against it.
//!
//! A box is three slabs, on the world axes. A triangle is the same three, plus one for each of its other separating
//! axes. Both go through one routine in world coordinates, so a box and its twelve triangles give the same bits.

use std::array::from_fn;

use super::bounds::Bounds;
use super::slabs::{BOX_AXES, Gaps, Lanes, Slabs, TOUCH};
use super::vector::{UP, greater, lesser};
use crate::scene::Vec3;

/// The intersection of a box and some slabs.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub bounds: Bounds,
    pub slabs: &'a [Slabs],
}

/// A character's box on a straight path.
#[derive(Clone, Copy)]
pub(super) struct Sweep {
    pub from: Vec3,
    pub motion: Vec3,
    pub half: Vec3,
}

/// Where a sweep is stopped.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hit {
    /// The fraction of the motion that is free.
    pub time: f64,
    pub normal: Vec3,
    /// Two slabs were entered at once, so the contact has no area: it may be a mere seam.
    grazing: bool,
}

/// The shortest way out of a piece.
#[derive(Clone, Copy, Debug)]
pub(super) struct Overlap {
    pub depth: f64,
    pub normal: Vec3,
}

/// What a sweep finds in one piece.
pub(super) enum Outcome {
    Clear,
    Hit(Hit),
    StartedInside,
}

impl Sweep {
    #[inline]
    pub fn bounds(&self) -> Bounds {
        Bounds::spanning(self.from, self.from + self.motion).grown(self.half)
    }
}

impl Hit {
    /// Keeps whichever comes first. Ties go by the geometry alone, so the order of the pieces never shows.
    #[inline]
    pub fn keep_first(self, first: &mut Option<Hit>) {
        let wins = first.is_none_or(|other| match (self.time == other.time, self.grazing == other.grazing) {
            (false, _) => self.time < other.time,
            (true, false) => other.grazing,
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

    /// From inside a piece, any motion is free that does not lead deeper.
    pub fn resists(self, motion: Vec3) -> Option<Hit> {
        (motion.dot(self.normal) < -TOUCH).then_some(Hit { time: 0.0, normal: self.normal, grazing: false })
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

impl Piece<'_> {
    pub fn of_box(bounds: Bounds) -> Self {
        Self { bounds, slabs: &[] }
    }

    /// Calls `visit` with the axes of each pair of slabs, their gaps, and the sweep's travel along them.
    #[inline(always)]
    fn each_pair(&self, &Sweep { from, motion, half }: &Sweep, mut visit: impl FnMut([Vec3; 2], Gaps, Lanes)) {
        for pair in self.slabs {
            visit(pair.axes(), pair.gaps(from, half), pair.project(motion));
        }
        let [first, second] = Gaps::of_box(&self.bounds, from, half);
        visit(BOX_AXES[0], first, [motion.x, motion.y]);
        visit(BOX_AXES[1], second, [motion.z, 0.0]);
    }

    /// Whether one slab keeps the whole sweep out.
    #[inline(always)]
    fn is_clear(&self, sweep: &Sweep) -> bool {
        let keeps_out = |[a, b]: Lanes| greater(a, b) >= -TOUCH;
        let mut slabs = self.slabs;
        if let [first, others @ ..] = slabs {
            if keeps_out(first.gaps(sweep.from, sweep.half).clearance(first.project(sweep.motion))) {
                return true;
            }
            slabs = others;
        }
        let mut most = [f64::MIN; 2];
        Self { slabs, ..*self }.each_pair(sweep, |_, gaps, travel| {
            let clearance = gaps.clearance(travel);
            most = from_fn(|i| greater(clearance[i], most[i]));
        });
        keeps_out(most)
    }

    /// The exact time of impact, by swept separating axes. A hit later than `latest` is of no interest.
    #[inline(always)]
    pub fn sweep(&self, sweep: &Sweep, latest: f64) -> Outcome {
        if self.is_clear(sweep) { Outcome::Clear } else { self.impact(sweep, latest) }
    }

    #[inline(never)]
    fn impact(&self, sweep: &Sweep, latest: f64) -> Outcome {
        let (mut entry, mut exit) = ([-1.0; 2], [f64::INFINITY; 2]);
        self.each_pair(sweep, |_, gaps, travel| {
            let (enters, leaves) = (gaps.entry(travel), gaps.exit(travel));
            entry = from_fn(|i| greater(enters[i], entry[i]));
            exit = from_fn(|i| lesser(leaves[i], exit[i]));
        });
        let time = greater(entry[0], entry[1]);
        if (time >= lesser(exit[0], exit[1])) | (time > latest) {
            return Outcome::Clear;
        }
        if time < 0.0 {
            return Outcome::StartedInside;
        }
        let (mut normal, mut entered) = (UP, 0);
        self.each_pair(
            sweep,
            #[inline(always)]
            |axes, gaps, travel| {
                let enters = gaps.entry(travel);
                for i in 0..2 {
                    if enters[i] == time {
                        let facing = if travel[i] > 0.0 { reversed(axes[i]) } else { axes[i] };
                        entered += 1;
                        if entered == 1 || outranks(facing, normal) {
                            normal = facing;
                        }
                    }
                }
            },
        );
        Outcome::Hit(Hit { time, normal, grazing: entered > 1 })
    }

    /// The axis of least depth, if a box is further inside than touching.
    #[inline]
    pub fn overlap(&self, centre: Vec3, half: Vec3) -> Option<Overlap> {
        let resting = Sweep { from: centre, motion: Vec3::ZERO, half };
        (!self.is_clear(&resting)).then(|| self.least_depth(&resting))
    }

    /// The shortest way out, for a sweep that starts inside.
    #[cold]
    pub fn least_depth(&self, sweep: &Sweep) -> Overlap {
        let mut least = Overlap { depth: f64::INFINITY, normal: UP };
        self.each_pair(sweep, |axes, Gaps { below, above }, _| {
            for (depth, normal) in (0..2).flat_map(|i| [(-below[i], reversed(axes[i])), (-above[i], axes[i])]) {
                if depth < least.depth || (depth == least.depth && outranks(normal, least.normal)) {
                    least = Overlap { depth, normal };
                }
            }
        });
        least
    }
}
