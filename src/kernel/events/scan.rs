//! A tick's events: the difference between the pairs that touched and those that touch, plus what passed right through.

use super::overlaps::Overlaps;
use crate::backend::ContactChange;
use crate::base::Id;
use crate::kernel::output::{Event, EventKind};
use crate::kernel::state::{Class, Pair, PairChange, Record, Relation, pair};

/// Pairs that may have changed, each with what the solver said of it, if anything, and when.
pub(crate) type Candidates = Vec<(Pair, u32, Option<ContactChange>)>;

pub(crate) struct EventScan<'a> {
    pub overlaps: Overlaps<'a>,
    /// What the solver reported, oldest first.
    pub contacts: &'a [([u64; 2], ContactChange)],
}

impl EventScan<'_> {
    pub fn run(&self, candidates: &mut Candidates, changes: &mut Vec<PairChange>, events: &mut Vec<Event>) {
        let overlaps @ &Overlaps { table, touching, cold, .. } = &self.overlaps;
        candidates.clear();
        for (change, now) in table.changes() {
            if change.replaces_body(now, cold) {
                candidates
                    .extend(touching.solver_pairs_of(change.key).map(|pair| (pair, 0, Some(ContactChange::Stopped))));
            } else if now.is_some_and(|now| now.def.summary.has_empty_collider) {
                candidates.extend(touching.solver_pairs_of(change.key).map(|pair| (pair, 0, None)));
            }
        }
        candidates.extend(
            self.contacts.iter().zip(1..).map(|(&([a, b], contact), order)| (pair(a, b), order, Some(contact))),
        );

        overlaps.find_candidates(|pair| candidates.push((pair, 0, None)));
        candidates.sort_unstable_by_key(|&(pair, order, _)| (pair, order));

        for reports in candidates.chunk_by(|a, b| a.0 == b.0) {
            let pair = reports[0].0;
            let both = |view: &dyn Fn(u64) -> Option<_>| view(pair[0]).zip(view(pair[1]));
            let relate = |(a, b): (&Record, &Record)| Relation::between(&a.def, &b.def);
            let old = both(&|key| table.committed(key)).filter(|_| touching.contains(pair));
            let new = both(&|key| table.current(key));
            let (before, relation) = (old.and_then(relate), new.and_then(relate));
            let (touches, passed) = match (relation, new) {
                (Some(_), Some((a, b))) if a.def.summary.has_empty_collider || b.def.summary.has_empty_collider => {
                    (false, false)
                }
                (Some(Relation::Solver), _) => {
                    let said = reports.iter().filter_map(|report| report.2);
                    let last = said.clone().rfind(|contact| *contact != ContactChange::Transient);
                    let touches = last.map_or(before == relation, |contact| contact == ContactChange::Started);
                    (touches, said.into_iter().any(|contact| contact != ContactChange::Stopped))
                }
                (Some(relation), Some((a, b))) => overlaps.test(relation, a, b, before == Some(relation)),
                _ => (false, false),
            };
            let after = relation.filter(|_| touches);
            if before != after {
                changes.push(PairChange { pair, before, after });
            }
            // Trigger parts and a whole trigger name a pair alike, so the one must end before the other starts.
            let ways = [pair, [pair[1], pair[0]]];
            for way in ways.iter().filter(|way| touching.sensing().contains(*way)) {
                self.scan_sensing(*way, changes, events);
            }
            // A pair that goes on touching in another role, such as a solid made a trigger, ends and starts again.
            let (ending, starting) = (old.map(Roles::of), new.filter(|_| touches || passed).map(Roles::of));
            let continues = ending.is_some() && ending == starting;
            events.extend(ending.filter(|_| !(continues && touches)).map(|roles| roles.event(false)));
            if let Some(roles) = starting.filter(|_| !continues) {
                events.push(roles.event(true));
                events.extend((!touches).then(|| roles.event(false)));
            }
            for way in ways.iter().filter(|way| overlaps.has_triggers && !touching.sensing().contains(*way)) {
                self.scan_sensing(*way, changes, events);
            }
        }
    }

    /// The same for the trigger parts of the first of a pair.
    fn scan_sensing(&self, pair: Pair, changes: &mut Vec<PairChange>, events: &mut Vec<Event>) {
        let Overlaps { table, touching, .. } = self.overlaps;
        let old = table.committed(pair[0]).zip(table.committed(pair[1])).filter(|_| touching.sensing().contains(&pair));
        let new =
            table.current(pair[0]).zip(table.current(pair[1])).filter(|(a, b)| Relation::can_sense(&a.def, &b.def));
        let (senses, passed) =
            new.map_or((false, false), |(a, b)| self.overlaps.test(Relation::Sensing, a, b, old.is_some()));
        let [before, after] = [old.is_some(), senses].map(|holds| holds.then_some(Relation::Sensing));
        changes.extend((before != after).then_some(PairChange { pair, before, after }));
        let event = |(a, b): (&Record, &Record), starts| Roles { is_trigger: true, a: a.id(), b: b.id() }.event(starts);
        let entered = new.filter(|_| old.is_none() && passed);
        events.extend(entered.map(|both| event(both, true)));
        events.extend(old.or(entered).filter(|_| !senses).map(|both| event(both, false)));
    }
}

/// A pair as its events name it.
#[derive(Clone, Copy, PartialEq)]
struct Roles<'a> {
    is_trigger: bool,
    a: &'a Id,
    b: &'a Id,
}

impl<'a> Roles<'a> {
    fn of((lower, higher): (&'a Record, &'a Record)) -> Self {
        let triggers = [lower, higher].map(|record| record.def.class() == Some(Class::Trigger));
        let (a, b) = if triggers == [false, true] { (higher, lower) } else { (lower, higher) };
        Self { is_trigger: triggers.contains(&true), a: a.id(), b: b.id() }
    }

    fn event(self, starts: bool) -> Event {
        let kind = match (self.is_trigger, starts) {
            (false, true) => EventKind::ContactStart,
            (false, false) => EventKind::ContactEnd,
            (true, true) => EventKind::TriggerEnter,
            (true, false) => EventKind::TriggerExit,
        };
        Event { kind, a: self.a.clone(), b: self.b.clone() }
    }
}
