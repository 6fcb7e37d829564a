//! The entities of the last ticks. A frame holds only what its tick changed, and forks share frames.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use super::record::{Definition, Motion, Record};
use super::running_gear::RunningGear;
use super::table::Table;
use super::teleports::Teleports;
use crate::backend::BodyState;
use crate::base::check::Shown;
use crate::base::{ErrorCode, PhysicsError, Pose, Quat, Result, Vec3};
use crate::collision::{PaddedBounds, Tree};

#[derive(Clone, Default)]
pub(crate) struct History(VecDeque<Arc<Frame>>);

/// The entities that one tick moved, changed or removed, as they were before it, in the order of their keys.
#[derive(Default)]
pub(crate) struct Frame {
    pub from_tick: u64,
    pub to_tick: u64,
    pub entries: Vec<HistoryEntry>,
    /// The positions that an entry cannot hold exactly, such as those of a body whose centre of mass is off its origin.
    wide_positions: Vec<[Vec3; 2]>,
    /// The motions that an entry cannot hold exactly, such as a character's.
    whole_motions: Vec<Motion>,
    /// The running gear of the entries that are vehicles, by their keys.
    gears: Vec<(u64, Arc<RunningGear>)>,
    all: OnceLock<Tree>,
    settled: OnceLock<Tree>,
}

/// A record, with its positions and velocities in the precision that the solver gives them, and no room for what only
/// characters have.
pub(crate) struct HistoryEntry {
    pub def: Arc<Definition>,
    /// The tick since which it had been as it was.
    pub since: u64,
    /// Where it was and where it travelled to; the same place if it was teleported or removed.
    positions: [[f32; 3]; 2],
    /// The table normalises a rotation in `f64`, so this one needs all of its bits.
    from_rotation: Quat,
    to_rotation: [f32; 4],
    velocities: [[f32; 3]; 2],
    /// Its places in the frame's `wide_positions` and `whole_motions`, or `NOWHERE`.
    wide_position: u32,
    whole_motion: u32,
}

/// An index past the end of every list.
const NOWHERE: u32 = u32::MAX;

fn narrowed(vector: Vec3) -> [f32; 3] {
    [vector.x as f32, vector.y as f32, vector.z as f32]
}

fn widened([x, y, z]: [f32; 3]) -> Vec3 {
    Vec3::new(x.into(), y.into(), z.into())
}

impl Frame {
    /// The frame of the pending tick, in the memory of `spare`. It also dates the records that changed.
    pub fn capture(
        spare: Option<Arc<Self>>,
        table: &mut Table,
        teleports: &Teleports,
        from_tick: u64,
        to_tick: u64,
    ) -> Arc<Self> {
        table.for_each_changed(|change, record| {
            let is_same = |before: &Record| {
                before.is_placed_like(record) && before.motion == record.motion && before.gear == record.gear
            };
            if !change.earlier().is_some_and(is_same) {
                record.since = to_tick;
            }
        });
        let mut shared = spare.unwrap_or_default();
        let frame = Arc::get_mut(&mut shared).expect("nobody else holds a spare frame");
        (frame.from_tick, frame.to_tick) = (from_tick, to_tick);
        let changed = table.changes().filter(|(_, now)| now.is_none_or(|now| now.since == to_tick));
        // Growing by doubling would leave a third of a room's history empty.
        frame.entries.reserve_exact(changed.clone().filter(|(change, _)| change.before.is_some()).count());
        for (change, now) in changed {
            if let Some(before) = &change.before {
                let to = now.filter(|_| !teleports.jumped(change)).unwrap_or(before).pose();
                frame.add(before, to);
                frame.gears.extend(before.gear.clone().map(|gear| (change.key, gear)));
            }
        }
        shared
    }

    fn add(&mut self, before: &Record, to: Pose) {
        let BodyState { pose: from, linear, angular } = before.motion.body;
        let mut entry = HistoryEntry {
            def: before.def.clone(),
            since: before.since,
            positions: [narrowed(from.position), narrowed(to.position)],
            from_rotation: from.rotation,
            to_rotation: to.rotation.to_array().map(|part| part as f32),
            velocities: [narrowed(linear), narrowed(angular)],
            wide_position: NOWHERE,
            whole_motion: NOWHERE,
        };
        if widened(entry.positions[0]) != from.position || widened(entry.positions[1]) != to.position {
            entry.wide_position = self.wide_positions.len() as u32;
            self.wide_positions.push([from.position, to.position]);
        }
        if self.compact_motion(&entry) != before.motion {
            entry.whole_motion = self.whole_motions.len() as u32;
            self.whole_motions.push(before.motion);
        }
        self.entries.push(entry);
    }

    /// Where an entry's move began, for an `end` of 0, or where it ended, for 1.
    fn end_of(&self, entry: &HistoryEntry, end: usize) -> Pose {
        let wide = self.wide_positions.get(entry.wide_position as usize);
        let position = wide.map_or_else(|| widened(entry.positions[end]), |ends| ends[end]);
        // Both ends are rounded alike, so that rounding is not taken for a turn.
        let rotation =
            if end == 0 { entry.from_rotation.to_array().map(|part| part as f32) } else { entry.to_rotation };
        Pose { position, rotation: rotation.map(f64::from).into() }
    }

    fn compact_motion(&self, entry: &HistoryEntry) -> Motion {
        let (linear, angular) = (widened(entry.velocities[0]), widened(entry.velocities[1]));
        let pose = Pose { rotation: entry.from_rotation, ..self.end_of(entry, 0) };
        Motion { body: BodyState { pose, linear, angular }, ..Motion::default() }
    }

    /// Where one of its entries was, `fraction` of the way through.
    pub fn pose(&self, entry: &HistoryEntry, fraction: f64) -> Pose {
        let from = self.end_of(entry, 0);
        if fraction == 0.0 { from } else { from.towards(self.end_of(entry, 1), fraction) }
    }

    /// Holds an entry throughout its move.
    fn bounds(&self, entry: &HistoryEntry) -> Option<PaddedBounds> {
        let (def, from, to) = (&entry.def, self.end_of(entry, 0), self.end_of(entry, 1));
        if from.rotation == to.rotation {
            return Some(def.bounds(from)?.merged(def.bounds(to)?));
        }
        let [first, last] = [from, to].map(|pose| PaddedBounds::around(pose.position, def.reach()));
        def.class().map(|_| first.merged(last))
    }

    /// How far through this frame a tick is, from 0 to 1.
    pub fn fraction(&self, tick: f64) -> f64 {
        (tick - self.from_tick as f64) / (self.to_tick - self.from_tick) as f64
    }

    /// An entity that this frame changed, as it was `fraction` of the way through.
    pub fn record(&self, key: u64, fraction: f64) -> Option<Record> {
        let entry = &self.entries[self.entries.binary_search_by_key(&key, |entry| entry.def.id().key()).ok()?];
        let whole = self.whole_motions.get(entry.whole_motion as usize);
        let mut motion = whole.copied().unwrap_or_else(|| self.compact_motion(entry));
        if fraction > 0.0 {
            motion.body.pose = self.pose(entry, fraction);
        }
        let gear = self.gears.iter().find(|(own, _)| *own == key).map(|(_, gear)| gear.clone());
        Some(Record { def: entry.def.clone(), motion, gear, since: entry.since })
    }

    fn tree(&self, wanted: impl Fn(&HistoryEntry) -> bool) -> Tree {
        let entries = self.entries.iter().enumerate().filter(|(_, entry)| wanted(entry));
        Tree::new(entries.filter_map(|(i, entry)| Some((i, self.bounds(entry)?))))
    }

    /// Every entry.
    pub fn all(&self) -> &Tree {
        self.all.get_or_init(|| self.tree(|_| true))
    }

    /// The entries that the tick before left alone: the only ones that a query of an earlier tick can need.
    pub fn settled(&self) -> &Tree {
        self.settled.get_or_init(|| self.tree(|entry| entry.since < self.from_tick))
    }
}

impl History {
    /// Adds a committed frame and forgets those past `retained`. Gives back an empty one to fill next time.
    pub fn push(&mut self, frame: Arc<Frame>, retained: usize) -> Option<Arc<Frame>> {
        self.0.push_back(frame);
        let mut expired = self.0.drain(..self.0.len().saturating_sub(retained)).next_back()?;
        let spare = Arc::get_mut(&mut expired)?;
        let (entries, whole_motions) = (emptied(&mut spare.entries), emptied(&mut spare.whole_motions));
        *spare =
            Frame { entries, wide_positions: emptied(&mut spare.wide_positions), whole_motions, ..Frame::default() };
        Some(expired)
    }

    pub fn oldest(&self, committed: u64) -> u64 {
        self.0.front().map_or(committed, |frame| frame.from_tick)
    }

    /// The frames that end after `at`, oldest first. `at` must lie between the oldest retained tick and `committed`.
    pub fn after(&self, at: f64, committed: u64) -> Result<impl Iterator<Item = &Frame>> {
        let oldest = self.oldest(committed);
        if !(oldest as f64..=committed as f64).contains(&at) {
            let detail = format!("tick {} is outside the history, which holds {oldest} to {committed}", Shown(at));
            return Err(PhysicsError::new(ErrorCode::TickNotRetained, "atTick", detail));
        }
        Ok(self.0.range(self.0.partition_point(|frame| frame.to_tick as f64 <= at)..).map(|frame| &**frame))
    }

    pub fn memory_bytes(&self) -> usize {
        let bytes = |frame: &Arc<Frame>| {
            frame.entries.capacity() * size_of::<HistoryEntry>()
                + frame.wide_positions.capacity() * size_of::<[Vec3; 2]>()
                + frame.whole_motions.capacity() * size_of::<Motion>()
        };
        self.0.iter().map(bytes).sum()
    }
}

/// Takes a list's memory for the next frame, but no more than twice what it used.
fn emptied<T>(list: &mut Vec<T>) -> Vec<T> {
    list.shrink_to(2 * list.len());
    list.clear();
    std::mem::take(list)
}
