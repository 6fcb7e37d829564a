//! What one character can run into during one step.

use std::cell::Cell;

use arrayvec::ArrayVec;

use crate::base::{Bounds, Vec3};
use crate::character::params::MovementParams;
use crate::character::snapshot::{CollisionSnapshot, Solid};
use crate::character::sweep::{BoxSlabs, ConvexPart, Overlap, Sweep, SweepHit, SweepOutcome};

/// The convex parts near one step, gathered once for all of its sweeps.
pub(crate) type PartCache<'a> = ArrayVec<ConvexPart<'a>, 128>;

/// Another character, as a box that blocks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Obstacle {
    pub centre: Vec3,
    pub half_extents: Vec3,
}

/// The collision query of a step.
///
/// It gathers the parts of one region once. A query that leaves the region, or any query when the region holds too
/// much or holds triangles that are made on demand, asks the snapshot instead and gets the same answer: the region is a
/// matter of speed only.
pub(crate) struct LocalQuery<'a> {
    pub half: Vec3,
    snapshot: &'a CollisionSnapshot,
    params: &'a MovementParams,
    others: &'a [Obstacle],
    skips_moved: bool,
    /// The one moved solid that `skips_moved` does not hide.
    platform: Option<&'a Solid>,
    /// Whether any sweep so far started inside a solid; `None` before the first.
    started_inside: Cell<Option<bool>>,
    region: Bounds,
    parts: &'a [ConvexPart<'a>],
}

impl<'a> LocalQuery<'a> {
    #[inline]
    pub fn new(snapshot: &'a CollisionSnapshot, params: &'a MovementParams, others: &'a [Obstacle]) -> Self {
        let half = params.half_extents();
        Self {
            half,
            snapshot,
            params,
            others,
            skips_moved: false,
            platform: None,
            started_inside: Cell::new(None),
            region: Bounds::EMPTY,
            parts: &[],
        }
    }

    /// A query that sees only the solids that stood still this tick, and `platform`. It never gathers.
    #[inline]
    pub fn unmoved(snapshot: &'a CollisionSnapshot, params: &'a MovementParams, platform: Option<&'a Solid>) -> Self {
        Self { skips_moved: true, platform, ..Self::new(snapshot, params, &[]) }
    }

    /// Gathers for a character whose centre stays within `centres`.
    pub fn gathered<'b>(self, centres: &Bounds, parts: &'b mut PartCache<'a>) -> LocalQuery<'b> {
        let (region, mut fits) = (centres.grown(self.half), true);
        self.snapshot.visit(&region, self.params, self.skips_moved, |solid| {
            let lasts = solid.visit_lasting(&region, &mut |part| fits &= parts.try_push(part).is_ok());
            fits &= lasts;
        });
        LocalQuery { region: if fits { region } else { Bounds::EMPTY }, parts, ..self }
    }

    /// Calls `visit` for every part that meets the sweep's bounds and may stop it, and perhaps for others that meet them.
    #[inline(always)]
    fn visit(&self, sweep: &Sweep, bounds: &Bounds, mut visit: impl FnMut(&ConvexPart)) {
        if !self.region.contains(bounds) {
            return self.visit_snapshot(sweep, bounds, &mut visit);
        }
        let inside_out = BoxSlabs::inside_out(bounds);
        for block in self.parts.chunks(32) {
            // Collecting the results in bit masks avoids a branch for each part, which the processor would mispredict.
            let (mut met, mut stopping) = (0_u32, 0_u32);
            for part in block.iter().rev() {
                met = met << 1 | u32::from(part.bounds.meets(&inside_out));
            }
            while met != 0 {
                stopping |= u32::from(block[met.trailing_zeros() as usize].may_stop(sweep)) << met.trailing_zeros();
                met &= met - 1;
            }
            while stopping != 0 {
                visit(&block[stopping.trailing_zeros() as usize]);
                stopping &= stopping - 1;
            }
        }
    }

    #[inline(never)]
    fn visit_snapshot(&self, sweep: &Sweep, bounds: &Bounds, visit: &mut dyn FnMut(&ConvexPart)) {
        let inside_out = BoxSlabs::inside_out(bounds);
        let mut meet = |part: ConvexPart| {
            if part.bounds.meets(&inside_out) & part.may_stop(sweep) {
                visit(&part);
            }
        };
        self.snapshot.visit(bounds, self.params, self.skips_moved, |solid| solid.visit(bounds, &mut meet));
        let platform = self.platform.into_iter().flat_map(|platform| platform.blocking(bounds, self.params));
        platform.for_each(|solid| solid.visit(bounds, &mut meet));
    }

    /// The first thing in the way. A character that already overlaps another is not held by it.
    pub fn sweep(&self, from: Vec3, motion: Vec3) -> Option<SweepHit> {
        let sweep = Sweep::new(from, motion, self.half);
        let bounds = sweep.bounds();
        let (mut first, mut inside) = (None, self.started_inside.get() == Some(true));
        self.visit(
            &sweep,
            &bounds,
            #[inline(always)]
            |part| inside |= sweep_part(part, &sweep, &mut first),
        );
        self.started_inside.set(Some(inside));
        for other in self.others {
            let other = Bounds::around(other.centre, other.half_extents);
            if other.meets(&bounds)
                && let SweepOutcome::Hit(hit) = ConvexPart::of_box(other).sweep(&sweep, 1.0)
            {
                hit.keep_first(&mut first);
            }
        }
        first
    }

    /// Whether there were sweeps, and none of them started inside a solid.
    pub fn all_started_free(&self) -> bool {
        self.started_inside.get() == Some(false)
    }

    /// The part of a small offset that is free of solids: all of it, or else half of the gap.
    pub fn fit(&self, from: Vec3, push: Vec3) -> Vec3 {
        self.sweep(from, push).map_or(push, |hit| push * (hit.time * 0.5))
    }

    /// The deepest overlap with a solid.
    pub fn overlap(&self, centre: Vec3) -> Option<Overlap> {
        let mut deepest = None;
        self.visit(&Sweep::new(centre, Vec3::ZERO, self.half), &Bounds::around(centre, self.half), |part| {
            if let Some(overlap) = part.overlap(centre, self.half) {
                overlap.keep_deepest(&mut deepest);
            }
        });
        deepest
    }
}

/// Keeps a part's hit if it is the first so far. Returns whether the sweep started inside the part.
#[inline(always)]
pub(crate) fn sweep_part(part: &ConvexPart, sweep: &Sweep, first: &mut Option<SweepHit>) -> bool {
    match part.sweep(sweep, first.map_or(1.0, |hit| hit.time)) {
        SweepOutcome::Clear => {}
        SweepOutcome::Hit(hit) => hit.keep_first(first),
        SweepOutcome::StartedInside(overlap) => {
            overlap.resists(sweep.motion).into_iter().for_each(|hit| hit.keep_first(first));
            return true;
        }
    }
    false
}
