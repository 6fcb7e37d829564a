//! One convex piece of a solid, and the slab routine that sweeps a character's box against it.
//!
//! A box is three slabs, on the world axes. A triangle is the same three, plus one for each of its other separating
//! axes. Both go through one routine in world coordinates, so a box and its twelve triangles give the same bits.

use super::bounds::Bounds;
use super::vector::{UP, Vector, greater, lesser};
use crate::scene::Vec3;

/// An overlap up to this depth, in metres, is touching.
pub(super) const TOUCH: f64 = 1e-9;

const WORLD_AXES: [Vec3; 3] = [Vec3::new(1.0, 0.0, 0.0), UP, Vec3::new(0.0, 0.0, 1.0)];

/// The points whose projection on a unit axis lies between two values.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slab {
    axis: Vec3,
    low: f64,
    high: f64,
}

/// The intersection of a box and some slabs.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub bounds: Bounds,
    pub slabs: &'a [Slab],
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

/// A slab as one box sees it: how far the box is from touching either side. Both are negative when it is inside.
#[derive(Clone, Copy)]
struct Gaps {
    below: f64,
    above: f64,
}

impl Gaps {
    #[inline]
    fn new(centre: f64, reach: f64, low: f64, high: f64) -> Self {
        Self { below: (low - reach) - centre, above: centre - (high + reach) }
    }

    /// Judged at both ends of the move, so that drift too small to see in one step cannot add up.
    #[inline]
    fn stays_outside(self, travel: f64) -> bool {
        greater(lesser(self.below, self.below - travel), lesser(self.above, self.above + travel)) >= -TOUCH
    }
}

/// The part of a sweep that lies within every slab seen so far.
struct Window {
    entry: Hit,
    exit: f64,
}

impl Window {
    /// Narrows the window by a slab that the sweep does not stay outside of.
    #[inline]
    fn narrow(&mut self, axis: Vec3, gaps: Gaps, travel: f64) {
        let (near, far, speed) =
            if travel > 0.0 { (gaps.below, gaps.above, travel) } else { (gaps.above, gaps.below, -travel) };
        if far + speed > -TOUCH && speed > 0.0 {
            self.exit = lesser(self.exit, (-far - TOUCH) / speed);
        }
        if near >= -TOUCH {
            let time = greater(near, 0.0) / speed;
            let normal = if travel > 0.0 { reversed(axis) } else { axis };
            if time > self.entry.time {
                self.entry = Hit { time, normal, grazing: false };
            } else if time == self.entry.time {
                self.entry.grazing = true;
                if outranks(normal, self.entry.normal) {
                    self.entry.normal = normal;
                }
            }
        }
    }
}

impl Slab {
    #[inline]
    fn gaps(&self, centre: Vec3, half: Vec3) -> Gaps {
        let reach = self.axis.x.abs() * half.x + self.axis.y.abs() * half.y + self.axis.z.abs() * half.z;
        Gaps::new(self.axis.dot(centre), reach, self.low, self.high)
    }
}

impl Piece<'_> {
    pub fn of_box(bounds: Bounds) -> Self {
        Self { bounds, slabs: &[] }
    }

    #[inline]
    fn world_gaps(&self, centre: Vec3, half: Vec3) -> [Gaps; 3] {
        let Bounds { min, max } = self.bounds;
        [
            Gaps::new(centre.x, half.x, min.x, max.x),
            Gaps::new(centre.y, half.y, min.y, max.y),
            Gaps::new(centre.z, half.z, min.z, max.z),
        ]
    }

    /// The exact time of impact, by swept separating axes.
    #[inline]
    pub fn sweep(&self, sweep: &Sweep) -> Outcome {
        let Sweep { from, motion, half } = *sweep;
        let mut window = Window { entry: Hit { time: -1.0, normal: UP, grazing: false }, exit: f64::INFINITY };
        for slab in self.slabs {
            let (gaps, travel) = (slab.gaps(from, half), slab.axis.dot(motion));
            if gaps.stays_outside(travel) {
                return Outcome::Clear;
            }
            window.narrow(slab.axis, gaps, travel);
        }
        let (gaps, travel) = (self.world_gaps(from, half), [motion.x, motion.y, motion.z]);
        for k in 0..3 {
            if gaps[k].stays_outside(travel[k]) {
                return Outcome::Clear;
            }
            window.narrow(WORLD_AXES[k], gaps[k], travel[k]);
        }
        if window.entry.time < 0.0 {
            Outcome::StartedInside
        } else if window.entry.time < window.exit {
            Outcome::Hit(window.entry)
        } else {
            Outcome::Clear
        }
    }

    /// The axis of least depth, if a box is further inside than touching.
    #[inline]
    pub fn overlap(&self, centre: Vec3, half: Vec3) -> Option<Overlap> {
        if self.slabs.iter().any(|slab| slab.gaps(centre, half).stays_outside(0.0)) {
            return None;
        }
        self.least_depth(centre, half)
    }

    #[cold]
    fn least_depth(&self, centre: Vec3, half: Vec3) -> Option<Overlap> {
        let mut least = Overlap { depth: f64::INFINITY, normal: UP };
        let mut consider = |axis: Vec3, gaps: Gaps| {
            for (depth, normal) in [(-gaps.below, reversed(axis)), (-gaps.above, axis)] {
                if depth < least.depth || (depth == least.depth && outranks(normal, least.normal)) {
                    least = Overlap { depth, normal };
                }
            }
        };
        WORLD_AXES.into_iter().zip(self.world_gaps(centre, half)).for_each(|(axis, gaps)| consider(axis, gaps));
        self.slabs.iter().for_each(|slab| consider(slab.axis, slab.gaps(centre, half)));
        (least.depth > TOUCH).then_some(least)
    }
}

/// Appends a triangle's slabs: its plane first, since that rejects most sweeps, then each edge across each world axis.
/// An axis that the piece already has is left out, and so is one that a degenerate triangle lacks.
pub(super) fn push_slabs([a, b, c]: [Vec3; 3], slabs: &mut Vec<Slab>) {
    const PARALLEL: f64 = 1e-24;
    let first = slabs.len();
    let mut push = |axis: Vec3| {
        let length = axis.length();
        if length < 1e-100 {
            return;
        }
        let axis = axis.over(length) + Vec3::ZERO;
        let mut known = WORLD_AXES.iter().chain(slabs[first..].iter().map(|slab| &slab.axis));
        if known.all(|other| axis.cross(*other).squared() > PARALLEL) {
            let [a, b, c] = [a, b, c].map(|corner| axis.dot(corner));
            slabs.push(Slab { axis, low: lesser(a, lesser(b, c)), high: greater(a, greater(b, c)) });
        }
    };
    push((b - a).cross(c - a));
    for world in [1, 0, 2] {
        for edge in [b - a, c - b, a - c] {
            push(edge.cross(WORLD_AXES[world]));
        }
    }
}
