//! What one character can run into during one step.

use arrayvec::ArrayVec;

use super::bounds::Bounds;
use super::params::MovementParams;
use super::piece::{Hit, Outcome, Overlap, Piece, Sweep};
use super::snapshot::CollisionSnapshot;
use crate::scene::Vec3;

const CAPACITY: usize = 128;

/// Another character, as a box that blocks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Obstacle {
    pub centre: Vec3,
    pub half_extents: Vec3,
}

/// The collision query of a step.
///
/// It gathers the pieces of one region once. A query that leaves the region, or any query when the region holds too
/// much, asks the snapshot instead and gets the same answer: the region is a matter of speed only.
pub(super) struct Near<'a> {
    pub half: Vec3,
    snapshot: &'a CollisionSnapshot,
    params: &'a MovementParams,
    others: &'a [Obstacle],
    skips_moved: bool,
    region: Bounds,
    pieces: ArrayVec<Piece<'a>, CAPACITY>,
}

impl<'a> Near<'a> {
    #[inline]
    pub fn new(snapshot: &'a CollisionSnapshot, params: &'a MovementParams, others: &'a [Obstacle]) -> Self {
        let half = params.half_extents();
        Self { half, snapshot, params, others, skips_moved: false, region: Bounds::EMPTY, pieces: ArrayVec::new() }
    }

    /// A query that sees only the solids that stood still this tick.
    #[inline]
    pub fn unmoved(snapshot: &'a CollisionSnapshot, params: &'a MovementParams) -> Self {
        Self { skips_moved: true, ..Self::new(snapshot, params, &[]) }
    }

    /// Gathers for a character whose centre stays within `centres`.
    pub fn gather(&mut self, centres: &Bounds) {
        let region = centres.grown(self.half);
        let (pieces, mut fits) = (&mut self.pieces, true);
        self.snapshot
            .visit(&region, self.params, self.skips_moved, &mut |piece| fits &= pieces.try_push(piece).is_ok());
        self.region = if fits { region } else { Bounds::EMPTY };
    }

    #[inline]
    fn visit(&self, bounds: &Bounds, mut visit: impl FnMut(&Piece)) {
        let mut filtered = |piece: &Piece| {
            if piece.bounds.meets(bounds) {
                visit(piece);
            }
        };
        if self.region.contains(bounds) {
            self.pieces.iter().for_each(filtered);
        } else {
            self.snapshot.visit(bounds, self.params, self.skips_moved, &mut |piece| filtered(&piece));
        }
    }

    /// The first thing in the way. A character that already overlaps another is not held by it.
    pub fn sweep(&self, from: Vec3, motion: Vec3) -> Option<Hit> {
        let sweep = Sweep { from, motion, half: self.half };
        let bounds = sweep.bounds();
        let mut first = None;
        self.visit(&bounds, |piece| sweep_piece(piece, &sweep, &mut first));
        for other in self.others {
            let piece = Piece::of_box(Bounds::around(other.centre, other.half_extents));
            if piece.bounds.meets(&bounds)
                && let Outcome::Hit(hit) = piece.sweep(&sweep)
            {
                hit.keep_first(&mut first);
            }
        }
        first
    }

    /// As much of a small push as fits: all of it, or half of the free gap.
    pub fn fit(&self, from: Vec3, push: Vec3) -> Vec3 {
        self.sweep(from, push).map_or(push, |hit| push * (hit.time * 0.5))
    }

    /// The deepest overlap with a solid.
    pub fn overlap(&self, centre: Vec3) -> Option<Overlap> {
        let mut deepest = None;
        self.visit(&Bounds::around(centre, self.half), |piece| {
            if let Some(overlap) = piece.overlap(centre, self.half) {
                overlap.keep_deepest(&mut deepest);
            }
        });
        deepest
    }
}

/// Keeps a piece's hit if it is the first so far.
#[inline]
pub(super) fn sweep_piece(piece: &Piece, sweep: &Sweep, first: &mut Option<Hit>) {
    let hit = match piece.sweep(sweep) {
        Outcome::Clear => None,
        Outcome::Hit(hit) => Some(hit),
        Outcome::StartedInside => piece.overlap(sweep.from, sweep.half).and_then(|inside| inside.resists(sweep.motion)),
    };
    if let Some(hit) = hit {
        hit.keep_first(first);
    }
}
