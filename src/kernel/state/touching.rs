//! The pairs whose start event has not had its end.

use std::collections::BTreeSet;

use super::collidable::Class;
use super::record::Definition;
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
    /// The trigger parts of one solid, and any part of another, not both static. It is apart from how their solids
    /// touch, and its pair has the owner of those parts first.
    Sensing,
}

impl Relation {
    /// Whether `other` can be in the trigger parts of `owner`.
    pub fn can_sense(owner: &Definition, other: &Definition) -> bool {
        owner.summary.has_trigger_parts
            && other.class().is_some_and(|class| class != Class::Trigger)
            && [owner, other].iter().any(|def| def.body_type() != Some(BodyType::Static))
    }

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

impl PairChange {
    pub fn is_of_sensing(&self) -> bool {
        self.before.or(self.after) == Some(Relation::Sensing)
    }
}

/// The committed pairs. Each is held both ways round, so that an entity's partners are a range.
#[derive(Clone, Default)]
pub(crate) struct Touching {
    by_solver: BTreeSet<Pair>,
    by_geometry: BTreeSet<Pair>,
    /// Each owner of trigger parts before what it senses, and the same pairs the other way round.
    sensing: [BTreeSet<Pair>; 2],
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
        [&self.by_geometry, &self.sensing[0], &self.sensing[1]].into_iter().flat_map(move |pairs| partners(pairs, key))
    }

    /// The keys of what an entity touches once `changes` are applied, apart from sensing, sorted.
    pub fn partners(&self, key: u64, changes: &[PairChange]) -> BTreeSet<u64> {
        let other = |[a, b]: Pair| if a == key { b } else { a };
        let mut keys =
            BTreeSet::from_iter(partners(&self.by_solver, key).chain(partners(&self.by_geometry, key)).map(other));
        for change in changes.iter().filter(|change| change.pair.contains(&key) && !change.is_of_sensing()) {
            _ = if change.after.is_some() { keys.insert(other(change.pair)) } else { keys.remove(&other(change.pair)) };
        }
        keys
    }

    pub fn sensing(&self) -> &BTreeSet<Pair> {
        &self.sensing[0]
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
            let both = [a.to_le_bytes(), b.to_le_bytes(), *b"sensing."];
            let hashed = if relation == Relation::Sensing { &both[..] } else { &both[..2] };
            let digest = blake3::hash(hashed.as_flattened()).into();
            for (way, pair) in [[a, b], [b, a]].into_iter().enumerate() {
                let pairs = match relation {
                    Relation::Solver => &mut self.by_solver,
                    Relation::Character | Relation::Trigger => &mut self.by_geometry,
                    Relation::Sensing => &mut self.sensing[way],
                };
                _ = if present { pairs.insert(pair) } else { pairs.remove(&pair) };
            }
            if present { self.sum.add(&digest) } else { self.sum.remove(&digest) }
        }
    }
}
