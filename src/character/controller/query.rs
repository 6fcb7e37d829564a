//! What one character can run into during one step.

use std::cell::Cell;

use arrayvec::ArrayVec;

use crate::base::{Bounds, Vec3};
use crate::character::obstacle::{Obstacle, ObstacleKind};
use crate::character::params::MovementParams;
use crate::character::snapshot::{CollisionSnapshot, Solid};
use crate::character::sweep::{
    BoxSlabs, ConvexPart, Figure, Overlap, Sweep, SweepHit, SweepOutcome, TriangleSlabs, TruePart, slabs_of,
};

/// The most parts that a step gathers.
const GATHERED: usize = 128;
/// The most triangles among them whose slabs must be worked out first.
const UNPREPARED: usize = 64;

/// The collision query of a step.
///
/// It gathers the parts of one region once. A query that leaves the region, or any query when the region holds too
/// much, asks the snapshot instead and gets the same answer: the region is a matter of speed only.
#[derive(Clone)]
pub(crate) struct LocalQuery<'a> {
    pub figure: Figure,
    pub snapshot: &'a CollisionSnapshot,
    pub params: &'a MovementParams,
    pub others: &'a [Obstacle],
    skips_moved: bool,
    /// The one moved solid that `skips_moved` does not hide.
    platform: Option<&'a Solid>,
    /// Whether any sweep so far started inside a solid; `None` before the first.
    started_inside: Cell<Option<bool>>,
    region: Bounds,
    /// What a box meets in the region.
    parts: &'a [ConvexPart<'a>],
    /// What a capsule meets there.
    true_parts: &'a [TruePart<'a>],
}

impl<'a> LocalQuery<'a> {
    #[inline]
    pub fn new(
        snapshot: &'a CollisionSnapshot,
        params: &'a MovementParams,
        figure: Figure,
        others: &'a [Obstacle],
    ) -> Self {
        Self {
            figure,
            snapshot,
            params,
            others,
            skips_moved: false,
            platform: None,
            started_inside: Cell::new(None),
            region: Bounds::EMPTY,
            parts: &[],
            true_parts: &[],
        }
    }

    /// A query that sees only the solids that stood still this tick, and `platform`.
    pub fn unmoved(&self, platform: Option<&'a Solid>) -> Self {
        Self { skips_moved: true, platform, ..Self::new(self.snapshot, self.params, self.figure, &[]) }
    }

    /// Calls `then` with a query that has gathered for a character whose centre stays within `centres`.
    pub fn gather(&self, centres: &Bounds, then: &mut dyn FnMut(&LocalQuery)) {
        let region = centres.grown(self.figure.half);
        if self.figure.is_capsule { self.gather_true_parts(region, then) } else { self.gather_parts(region, then) }
    }

    #[inline(never)]
    fn gather_parts(&self, region: Bounds, then: &mut dyn FnMut(&LocalQuery)) {
        let mut unprepared = ArrayVec::<(Bounds, TriangleSlabs), UNPREPARED>::new();
        let (mut parts, mut fits) = (ArrayVec::<_, GATHERED>::new(), true);
        self.visit_solids(&region, &mut |solid| {
            if !solid.visit_lasting(&region, &mut |part| fits &= parts.try_push(part).is_ok()) {
                solid.visit_triangles(&region, &mut |corners, bounds, _| {
                    fits = fits && unprepared.try_push((bounds, slabs_of(corners))).is_ok();
                });
            }
        });
        fits &= unprepared.iter().all(|(bounds, slabs)| parts.try_push(ConvexPart::of_triangle(bounds, slabs)).is_ok());
        then(&LocalQuery { region: if fits { region } else { Bounds::EMPTY }, parts: &parts, ..self.clone() });
    }

    #[inline(never)]
    fn gather_true_parts(&self, region: Bounds, then: &mut dyn FnMut(&LocalQuery)) {
        let (mut parts, mut fits) = (ArrayVec::<_, GATHERED>::new(), true);
        self.visit_solids(&region, &mut |solid| {
            solid.visit_true(&region, &mut |part, _| fits &= parts.try_push(part).is_ok())
        });
        then(&LocalQuery { region: if fits { region } else { Bounds::EMPTY }, true_parts: &parts, ..self.clone() });
    }

    /// Visits each solid, or part of a compound, that blocks the character and may meet the region.
    pub fn visit_solids(&self, region: &Bounds, visit: &mut dyn FnMut(&'a Solid)) {
        self.snapshot.visit(region, self.params, self.skips_moved, visit);
        self.platform.into_iter().for_each(|platform| platform.blocking(region, self.params).for_each(&mut *visit));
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
        self.visit_solids(bounds, &mut |solid| solid.visit(bounds, &mut meet));
    }

    /// The same for a capsule.
    fn visit_true(&self, figure: &Figure, from: Vec3, motion: Vec3, visit: &mut dyn FnMut(&TruePart)) {
        let bounds = figure.swept_bounds(from, motion);
        let mut meet = |part: &TruePart| {
            if part.bounds.meets(&bounds) && part.may_stop(figure, from, motion) {
                visit(part);
            }
        };
        if self.region.contains(&bounds) {
            self.true_parts.iter().for_each(meet);
        } else {
            self.visit_solids(&bounds, &mut |solid| solid.visit_true(&bounds, &mut |part, _| meet(&part)));
        }
    }

    /// The first thing in the way. A character that already overlaps another is not held by it.
    pub fn sweep(&self, from: Vec3, motion: Vec3) -> Option<SweepHit> {
        let (mut first, mut inside) = (None, self.started_inside.get() == Some(true));
        if self.figure.is_capsule {
            inside |= self.sweep_capsule(&self.figure, from, motion, &mut first);
        } else {
            let sweep = Sweep::new(from, motion, self.figure.half);
            self.visit(
                &sweep,
                &self.figure.swept_bounds(from, motion),
                #[inline(always)]
                |part| inside |= part.sweep(&sweep, latest(&first)).keep_first(motion, &mut first),
            );
        }
        self.started_inside.set(Some(inside));
        self.sweep_others(&self.figure, from, motion, &mut first);
        first
    }

    /// For a capsule: the first thing along a line.
    pub fn cast_probe(&self, from: Vec3, motion: Vec3) -> Option<SweepHit> {
        let mut first = None;
        self.sweep_capsule(&Figure::PROBE, from, motion, &mut first);
        self.sweep_others(&Figure::PROBE, from, motion, &mut first);
        first
    }

    /// Whether a solid of the snapshot lies on the line between two points.
    pub fn is_wall_between(&self, from: Vec3, to: Vec3) -> bool {
        let mut first = None;
        self.sweep_capsule(&Figure::PROBE, from, to - from, &mut first);
        first.is_some()
    }

    /// Returns whether it started inside a solid.
    fn sweep_capsule(&self, figure: &Figure, from: Vec3, motion: Vec3, first: &mut Option<SweepHit>) -> bool {
        let mut inside = false;
        self.visit_true(figure, from, motion, &mut |part| {
            inside |= part.sweep(figure, from, motion, latest(first)).keep_first(motion, first);
        });
        inside
    }

    #[inline]
    fn sweep_others(&self, figure: &Figure, from: Vec3, motion: Vec3, first: &mut Option<SweepHit>) {
        for hit in self.others.iter().filter_map(|other| sweep_obstacle(other, figure, from, motion)) {
            hit.keep_first(first);
        }
    }

    /// Whether there were sweeps, and none of them started inside a solid.
    pub fn all_started_free(&self) -> bool {
        self.started_inside.get() == Some(false)
    }

    /// The part of a small offset that is free of solids: all of it, or else half of the gap.
    pub fn fit(&self, from: Vec3, push: Vec3) -> Vec3 {
        self.sweep(from, push).map_or(push, |hit| push * (hit.time * 0.5))
    }

    /// The deepest overlap with a solid of the snapshot.
    pub fn overlap(&self, centre: Vec3) -> Option<Overlap> {
        let (mut deepest, half) = (None, self.figure.half);
        let mut keep = |overlap: Option<Overlap>| overlap.into_iter().for_each(|it| it.keep_deepest(&mut deepest));
        if self.figure.is_capsule {
            self.visit_true(&self.figure, centre, Vec3::ZERO, &mut |part| keep(part.overlap(&self.figure, centre)));
        } else {
            let resting = Sweep::new(centre, Vec3::ZERO, half);
            self.visit(&resting, &Bounds::around(centre, half), |part| keep(part.overlap(centre, half)));
        }
        deepest
    }

    /// The first hit on one solid.
    pub fn sweep_solid(&self, solid: &Solid, figure: &Figure, from: Vec3, motion: Vec3) -> Option<SweepHit> {
        let (mut first, bounds) = (None, figure.swept_bounds(from, motion));
        let sweep = Sweep::new(from, motion, figure.half);
        for leaf in solid.blocking(&bounds, self.params) {
            if figure.is_capsule {
                leaf.visit_true(&bounds, &mut |part, triangle| {
                    let mut hit = None;
                    if part.may_stop(figure, from, motion) {
                        part.sweep(figure, from, motion, latest(&first)).keep_first(motion, &mut hit);
                    }
                    if let Some(mut hit) = hit {
                        hit.triangle = triangle;
                        hit.keep_first(&mut first);
                    }
                });
            } else {
                leaf.visit(&bounds, &mut |part| _ = part.sweep(&sweep, latest(&first)).keep_first(motion, &mut first));
            }
        }
        first
    }
}

#[inline(always)]
fn latest(first: &Option<SweepHit>) -> f64 {
    first.map_or(1.0, |hit| hit.time)
}

#[inline(never)]
pub(super) fn sweep_obstacle(other: &Obstacle, figure: &Figure, from: Vec3, motion: Vec3) -> Option<SweepHit> {
    let outcome = match other.kind {
        _ if !other.bounds.meets(&figure.swept_bounds(from, motion)) => return None,
        ObstacleKind::Character => ConvexPart::of_box(other.bounds).sweep(&Sweep::new(from, motion, figure.half), 1.0),
        _ => other.true_part().sweep(figure, from, motion, 1.0),
    };
    let mut hit = match (outcome, other.kind) {
        (SweepOutcome::Clear, _) | (SweepOutcome::StartedInside(_), ObstacleKind::Character) => return None,
        (SweepOutcome::StartedInside(overlap), _) => overlap.resists(motion)?,
        (SweepOutcome::Hit(hit), _) => hit,
    };
    hit.is_loose = other.kind == ObstacleKind::LooseBody;
    Some(hit)
}
