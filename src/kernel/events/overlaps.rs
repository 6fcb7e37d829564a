//! The touching that follows from geometry alone: triggers, and characters against what is not dynamic.
//!
//! The solver knows nothing of triggers. They are tested here on the tick's poses, so they are never a substep late,
//! a rebuild cannot repeat them, and they cannot change how anything moves.

use crate::backend::Waypoint;
use crate::base::Pose;
use crate::collision::{PaddedBounds, Tree};
use crate::kernel::state::{BuiltPart, Change, Class, Index, Pair, Record, Relation, Table, Teleports, Touching, pair};

const TURN_STRETCHES: f64 = 8.0;

pub(crate) struct Overlaps<'a> {
    pub table: &'a Table,
    pub index: &'a Index,
    pub teleports: &'a Teleports,
    /// Whether the world was built anew in this tick.
    pub cold: bool,
    /// Sorted by key, then by fraction.
    pub waypoints: &'a [Waypoint],
    pub touching: &'a Touching,
    pub has_triggers: bool,
    pub has_characters: bool,
}

/// Where an entity went during the tick.
struct TickPath<'a> {
    start: Pose,
    between: &'a [Waypoint],
    /// A dynamic body keeps its first rotation here, since the way that it turned is not known.
    end: Pose,
}

impl TickPath<'_> {
    fn at(&self, fraction: f64) -> Pose {
        let next = self.between.partition_point(|waypoint| waypoint.fraction < fraction);
        let stop = |waypoint: &Waypoint| (waypoint.fraction, waypoint.position);
        let (from, to) = (self.between[..next].last().map(stop), self.between.get(next).map(stop));
        let ((t0, a), (t1, b)) = (from.unwrap_or((0.0, self.start.position)), to.unwrap_or((1.0, self.end.position)));
        Pose { position: a + (b - a) * ((fraction - t0) / (t1 - t0)), ..self.start.towards(self.end, fraction) }
    }

    fn angle(&self) -> f64 {
        self.start.turn_to(self.end).length()
    }

    /// The first waypoint after `fraction`.
    fn next_bend(&self, fraction: f64) -> f64 {
        self.between.iter().map(|waypoint| waypoint.fraction).find(|&next| next > fraction).unwrap_or(1.0)
    }
}

impl<'a> Overlaps<'a> {
    /// Names every pair that may have begun or ceased to overlap, some of them more than once.
    pub fn find_candidates(&self, mut candidate: impl FnMut(Pair)) {
        let moved = self.table.changes().filter(|(change, now)| self.has_moved(change, *now));
        for (change, _) in moved.clone() {
            self.touching.geometric_pairs_of(change.key).for_each(&mut candidate);
        }
        let moved = moved.filter_map(|(change, now)| Some((change, now?, now?.def.class()?)));
        let mut search = |tree: &Tree, record: &Record, bounds: PaddedBounds, wanted: Relation| {
            tree.overlapping(bounds, |slot| {
                if let Some(other) = self.table.at(slot)
                    && other.id() != record.id()
                    && (Relation::between(&record.def, &other.def) == Some(wanted)
                        || wanted == Relation::Trigger && can_either_sense(record, other))
                {
                    candidate(pair(record.id().key(), other.id().key()));
                }
            });
        };
        if self.has_characters {
            for (_, record, _) in moved.clone().filter(|(.., class)| *class == Class::Placed) {
                if let Some(bounds) = record.def.bounds(record.pose()) {
                    self.index
                        .read(Class::Placed, self.table, |tree| search(tree, record, bounds, Relation::Character));
                }
            }
        }
        if self.has_triggers {
            let moving_triggers = moved.clone().filter(|(_, record, _)| record.def.is_in(Class::Trigger));
            let swept =
                Tree::new(moving_triggers.filter_map(|(c, record, _)| Some((c.slot as usize, self.swept(record)?))));
            for (_, record, _) in moved {
                let Some(bounds) = self.swept(record) else { continue };
                search(&swept, record, bounds, Relation::Trigger);
                let others: &[Class] =
                    if record.def.is_in(Class::Trigger) { &[Class::Dynamic, Class::Placed] } else { &[] };
                for &class in others.iter().chain(&[Class::Trigger]) {
                    self.index.read(class, self.table, |tree| search(tree, record, bounds, Relation::Trigger));
                }
            }
        }
    }

    /// Whether the pairs of a touched entity must be looked at again.
    fn has_moved(&self, change: &Change, now: Option<&Record>) -> bool {
        !change.before.as_ref().zip(now).is_some_and(|(a, b)| a.is_placed_like(b))
            || change.replaces_body(now, self.cold)
            || self.teleports.jumped(change)
    }

    fn path(&self, record: &Record) -> TickPath<'a> {
        let key = record.id().key();

        let own = &self.waypoints[self.waypoints.partition_point(|waypoint| waypoint.key < key)..];
        let between = &own[..own.partition_point(|waypoint| waypoint.key == key && waypoint.fraction < 1.0)];
        let (start, end) = (self.teleports.start_of(record, self.table), record.pose());
        TickPath {
            start,
            between,
            end: if record.def.is_dynamic() { Pose { position: end.position, ..start } } else { end },
        }
    }

    /// Holds everywhere that an entity was during the tick.
    fn swept(&self, record: &Record) -> Option<PaddedBounds> {
        let path = self.path(record);
        let (mut first, last) = (record.def.bounds(path.start)?, record.def.bounds(record.pose())?);
        if path.start.rotation != path.end.rotation {
            first = first.merged(PaddedBounds::around(path.start.position, record.def.reach()));
        }
        let stops = path.between.iter().map(|waypoint| waypoint.position).chain([path.end.position]);
        Some(stops.fold(first.merged(last), |all, stop| all.merged(first.shifted(stop - path.start.position))))
    }

    /// Whether the pair touches now, and whether it did at some time within the tick.
    pub fn test(&self, relation: Relation, a: &Record, b: &Record, touched_before: bool) -> (bool, bool) {
        let [(a_parts, a_pose), (b_parts, b_pose)] = [a, b].map(|record| {
            match record
                .def
                .collider
                .as_ref()
                .and_then(|it| it.probe.as_deref())
                .filter(|_| relation == Relation::Character)
            {
                Some(probe) => {
                    (std::slice::from_ref(probe), Pose { position: record.pose().position, ..Pose::default() })
                }
                None => (record.def.parts(), record.pose()),
            }
        });
        let counts = |(first, second): &(&BuiltPart, &BuiltPart)| {
            let has_roles = match relation {
                Relation::Solver | Relation::Character => !(first.is_trigger || second.is_trigger),
                Relation::Trigger => true,
                Relation::Sensing => first.is_trigger,
            };
            has_roles && first.groups.interact(second.groups)
        };
        let mut pairs =
            a_parts.iter().flat_map(|first| b_parts.iter().map(move |second| (first, second))).filter(counts);
        let is_single = a_parts.len() * b_parts.len() == 1;
        let overlaps = |(first, second): (&BuiltPart, &BuiltPart)| {
            (is_single || first.bounds_at(a_pose).meets(second.bounds_at(b_pose)))
                && first.geometry.overlaps(first.pose_at(a_pose), &second.geometry, second.pose_at(b_pose))
        };
        if pairs.clone().any(overlaps) {
            return (true, true);
        }
        if touched_before || relation == Relation::Character {
            return (false, false);
        }
        let paths = [a, b].map(|record| self.path(record));
        (false, pairs.any(|(first, second)| met_on_the_way([first, second], &paths)))
    }
}

fn can_either_sense(a: &Record, b: &Record) -> bool {
    Relation::can_sense(&a.def, &b.def) || Relation::can_sense(&b.def, &a.def)
}

/// Whether two parts overlapped at some time while their entities went along these paths.
fn met_on_the_way([a, b]: [&BuiltPart; 2], [a_path, b_path]: &[TickPath; 2]) -> bool {
    // Only a move longer than the thinner shape can have gone through anything but a corner.
    let thinner = a.geometry.thickness().min(b.geometry.thickness());
    let angular_travel = a_path.angle() * a.reach() + b_path.angle() * b.reach();
    let [a_offset, b_offset] = [a, b].map(|part| part.offset.unwrap_or_default());
    // A cast closes in slowly on what is near the axis of a turn, so a turn is taken in stretches.
    let longest = if angular_travel > thinner { 1.0 / TURN_STRETCHES } else { 1.0 };
    let (mut from, mut travelled) = (0.0, angular_travel);
    while from < 1.0 {
        let to = a_path.next_bend(from).min(b_path.next_bend(from)).min(from + longest);
        let (a_way, b_way) = ([from, to].map(|t| a_path.at(t)), [from, to].map(|t| b_path.at(t)));
        travelled += ((b_way[1].position - b_way[0].position) - (a_way[1].position - a_way[0].position)).length();
        if (to < 1.0 || travelled > thinner)
            && a.geometry.intersects_while_moving((a_way, a_offset), &b.geometry, (b_way, b_offset))
        {
            return true;
        }
        from = to;
    }
    false
}
