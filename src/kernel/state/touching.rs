//! The pairs whose start event has not had its end.

use std::collections::BTreeSet;

use super::record::{Class, Definition};
use crate::base::SetSum;
use crate::scene::BodyType;

/// Two keys, the lower first.
pub(crate) type Pair = [u64; 2];

pub(crate) fn pair(a: u64, b: u64) -> Pair {
    [a.min(b), a.max(b)]
}

/// How two entities can touch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Relation {
    /// Solids, at least one of them dynamic: the solver says when they touch.
    Solver,
    /// A character, and a solid that the solver does not pair it with.
    Character,
    /// A trigger and anything, not both static.
    Trigger,
}

impl Relation {
    pub fn between(a: &Definition, b: &Definition) -> Option<Self> {
        let classes = [a.class()?, b.class()?];
        if classes.contains(&Class::Trigger) {
            [a, b].iter().any(|def| def.body_type() != Some(BodyType::Static)).then_some(Self::Trigger)
        } else if classes.contains(&Class::Dynamic) {
            Some(Self::Solver)
        } else {
            (a.summary.is_character || b.summary.is_character).then_some(Self::Character)
        }
    }
}

/// What a tick does to one pair.
#[derive(Clone, Copy)]
pub(crate) struct PairChange {
    pub pair: Pair,
    pub before: Option<Relation>,
    pub after: Option<Relation>,
}

/// The committed pairs. Each is held both ways round, so that an entity's partners are a range.
#[derive(Clone, Default)]
pub(crate) struct Touching {
    by_solver: BTreeSet<Pair>,
    by_geometry: BTreeSet<Pair>,
    sum: SetSum,
}

fn partners(pairs: &BTreeSet<Pair>, key: u64) -> impl Iterator<Item = Pair> {
    pairs.range([key, 0]..=[key, u64::MAX]).map(|&[a, b]| pair(a, b))
}

impl Touching {
    pub fn contains(&self, pair: Pair) -> bool {
        self.by_solver.contains(&pair) || self.by_geometry.contains(&pair)
    }

    pub fn solver_pairs_of(&self, key: u64) -> impl Iterator<Item = Pair> {
        partners(&self.by_solver, key)
    }

    pub fn geometric_pairs_of(&self, key: u64) -> impl Iterator<Item = Pair> {
        partners(&self.by_geometry, key)
    }

    pub fn pairs(&self) -> BTreeSet<Pair> {
        self.by_solver.iter().chain(&self.by_geometry).filter(|[a, b]| a < b).copied().collect()
    }

    pub fn sum(&self) -> &SetSum {
        &self.sum
    }

    pub fn apply(&mut self, PairChange { pair: [a, b], before, after }: PairChange) {
        for (relation, present) in [(before, false), (after, true)] {
            let Some(relation) = relation else { continue };
            let pairs = if relation == Relation::Solver { &mut self.by_solver } else { &mut self.by_geometry };
            let digest = blake3::hash([a.to_le_bytes(), b.to_le_bytes()].as_flattened()).into();
            if present {
                pairs.extend([[a, b], [b, a]]);
                self.sum.add(&digest);
            } else {
                pairs.remove(&[a, b]);
                pairs.remove(&[b, a]);
                self.sum.remove(&digest);
            }
        }
    }
}
