//! The character lane's part of a tick: carry, then one step for each intent.

use super::snapshot;
use crate::backend::Waypoint;
use crate::base::limits::MAX_INTENTS_PER_CHARACTER;
use crate::base::{ErrorCode, PhysicsError, Result, Vec3};
use crate::character::{
    CharacterState, CollisionSnapshot, Intent, MovementParams, Obstacle, carry_character, has_floor, step_among,
};
use crate::kernel::input::TickInput;
use crate::kernel::intent::CharacterIntent;
use crate::kernel::output::{CharacterReport, Correction, CorrectionCode, TickOutput};
use crate::kernel::state::{Class, Record, RoomState, Table};
use crate::scene::{EntityPatch, Field};

/// The lane's memory, kept from tick to tick so that a steady one allocates nothing.
#[derive(Default)]
pub(crate) struct CharacterLane {
    /// The keys and indices of the intents, sorted.
    queue: Vec<(u64, u32)>,
    /// Where each character was before the platforms carried it.
    origins: Vec<Vec3>,
    obstacles: Vec<Obstacle>,
    /// Each character's x as the lane began, and its key, sorted; filled only if somebody can be blocked.
    crowd: Vec<(f64, u64)>,
    /// The widest character's radius.
    widest: f64,
    /// The furthest that any character has moved along x since.
    drift: f64,
    /// Where characters were between their steps.
    pub waypoints: Vec<Waypoint>,
    /// For each character that moved: its key, and the part of its move that it makes as a push, sorted.
    pub pushes: Vec<(u64, Vec3)>,
}

impl CharacterLane {
    pub fn run(
        &mut self,
        table: &mut Table,
        room: &RoomState,
        input: &TickInput,
        output: &mut TickOutput,
    ) -> Result<()> {
        let intents = &input.intents;
        self.waypoints.clear();
        self.pushes.clear();
        self.enqueue(table, intents, &mut output.corrections)?;
        if room.characters.is_empty() {
            return Ok(());
        }
        let (snapshot, dt) = (snapshot::of(room, table, true)?, room.config.timestep().tick_interval);
        self.carry(table, &room.characters, snapshot)?;
        check_floors(table, &input.set, snapshot);
        self.line_up(table, &room.characters);
        output.characters.reserve_exact(room.characters.len());
        let mut next = 0;
        for (i, &key) in room.characters.iter().enumerate() {
            let Some(record) = table.current(key) else { continue };
            let (Some(params), Some(movement)) = (&record.def.character, &record.def.entity.character_movement) else {
                continue;
            };
            let own = self.queue[next..].iter().take_while(|queued| queued.0 == key);
            next += own.clone().count();
            let own = own.map(|queued| &intents[queued.1 as usize]);
            let queued = QueuedSteps::new(record, own, movement.step_without_intent, &mut output.corrections);

            let (start, origin) = (record.character_state(), self.origins[i]);
            let (mut state, carried) = (start, start.position - origin);
            for (intent, step) in queued.steps[..queued.count].iter().zip(0..) {
                if step > 0 {
                    let fraction = f64::from(step) / queued.count as f64;
                    self.waypoints.push(Waypoint { key, fraction, position: state.position });
                }
                self.obstacles.clear();
                if movement.blocked_by_characters {
                    self.gather(table, key, &state, params, dt);
                }
                state =
                    step_among(&state, intent, params, snapshot, dt, &self.obstacles).map_err(|e| fault(record, &e))?;
            }
            let travel = state.position - origin;
            self.drift = self.drift.max((state.position.x - start.position.x).abs());
            // A character that catches up on several late steps still pushes bodies no faster than it walks.
            let pace = params.max_speed.max(start.velocity.length()).max(state.velocity.length());
            let share = (pace * dt + carried.length()) / travel.length();
            self.pushes.push((key, if share < 1.0 { travel * share } else { travel }));

            output.characters.push(CharacterReport { entity: record.id().clone(), state, sequence: queued.sequence });
            if (state, queued.sequence) != (start, record.motion.sequence)
                && let Some((_, record)) = table.edit_existing(key)
            {
                let motion = &mut record.motion;
                (motion.body.pose.position, motion.velocity) = (state.position, state.velocity);
                (motion.on_floor, motion.sequence) = (state.on_floor, queued.sequence);
            }
        }
        Ok(())
    }

    /// Carries everybody before anybody steps, so that those on one platform meet where they stand on it.
    fn carry(&mut self, table: &mut Table, characters: &[u64], snapshot: &CollisionSnapshot) -> Result<()> {
        self.origins.clear();
        for &key in characters {
            let record = table.current(key);
            let state = record.map(Record::character_state).unwrap_or_default();
            self.origins.push(state.position);
            let Some(record) = record.filter(|_| snapshot.has_motion()) else { continue };
            let Some(params) = &record.def.character else { continue };
            let carried = carry_character(&state, params, snapshot).map_err(|e| fault(record, &e))?;
            if carried != state
                && let Some((_, record)) = table.edit_existing(key)
            {
                record.motion.body.pose.position = carried.position;
            }
        }
        Ok(())
    }

    /// Sorts the intents by character, and turns away those that cannot be used.
    fn enqueue(&mut self, table: &Table, intents: &[CharacterIntent], corrections: &mut Vec<Correction>) -> Result<()> {
        self.queue.clear();
        for (i, intent @ CharacterIntent { entity, .. }) in intents.iter().enumerate() {
            let record = table.current(entity.key());
            (entity.check("entity").and(record.map_or(Ok(()), |record| entity.check_same(record.id(), "entity"))))
                .map_err(|e| e.within_item("intents", i))?;
            let (code, cause) = match (record, intent.check()) {
                (None, ..) => (CorrectionCode::EntityMissing, "it does not exist".into()),
                (Some(record), ..) if record.def.character.is_none() => {
                    (CorrectionCode::IntentRequiresCharacter, "it has no characterMovement.enableKcc".into())
                }
                (_, Err(fault)) => (CorrectionCode::IntentInvalid, fault.to_string()),
                _ => {
                    self.queue.push((entity.key(), i as u32));
                    continue;
                }
            };
            corrections
                .push(code.about(record.map_or(entity, Record::id), format!("{cause}, so its intent is dropped")));
        }
        self.queue.sort_unstable();
        Ok(())
    }

    fn line_up(&mut self, table: &Table, characters: &[u64]) {
        let records = characters.iter().filter_map(|&key| table.current(key));
        let blockable = |r: &Record| r.def.entity.character_movement.as_ref().is_some_and(|m| m.blocked_by_characters);
        self.crowd.clear();
        if records.clone().any(blockable) {
            self.crowd.extend(records.clone().map(|record| (record.pose().position.x, record.id().key())));
            self.crowd.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
            self.widest = records.filter_map(|record| record.def.character.as_ref()).fold(0.0, |w, p| p.radius.max(w));
            self.drift = 0.0;
        }
    }

    /// Gathers the boxes of the other characters that one step could meet.
    fn gather(&mut self, table: &Table, key: u64, state: &CharacterState, params: &MovementParams, dt: f64) {
        let speed = state.velocity.length() + params.max_speed + params.jump_speed + params.gravity * dt;
        let reach = 2.0 * (params.radius + speed * dt) + self.widest + self.drift;
        let from = self.crowd.partition_point(|other| other.0 < state.position.x - reach);
        let near = self.crowd[from..].iter().take_while(|other| other.0 <= state.position.x + reach);
        for other in near.filter(|other| other.1 != key).filter_map(|other| table.current(other.1)) {
            let centre = other.pose().position;
            if let Some(theirs) = &other.def.character
                && (centre.z - state.position.z).abs() <= reach
                && other.def.class() == Some(Class::Placed)
                && params.meets(theirs)
            {
                self.obstacles.push(Obstacle { centre, half_extents: theirs.half_extents() });
            }
        }
    }
}

/// Takes `on_floor` from each character that a patch has put where there is no floor, unless the patch sets it too.
fn check_floors(table: &mut Table, patches: &[EntityPatch], snapshot: &CollisionSnapshot) {
    for patch in patches {
        let key = patch.id.key();
        let (Some(before), Some(record)) = (table.committed(key), table.current(key)) else { continue };
        let Some(params) = record.def.character.as_ref().filter(|_| record.motion.on_floor) else { continue };
        // An entity that was not governed, such as a driver in a car, may have been taken anywhere.
        let is_placed = !patch.transform.is_keep() && record.pose().position != before.pose().position
            || before.def.character.is_none();
        let is_stated = matches!(&patch.character_movement, Field::Set(movement) if !movement.on_floor.is_keep());
        if is_placed
            && !is_stated
            && !has_floor(record.pose().position, params, snapshot)
            && let Some((_, record)) = table.edit_existing(key)
        {
            record.motion.on_floor = false;
        }
    }
}

/// A step's arguments were all checked before, so an error from it is a bug in the library.
fn fault(record: &Record, cause: &PhysicsError) -> PhysicsError {
    let detail = format!("the tick was aborted: entity {} could not be stepped: {cause}", record.id());
    PhysicsError::new(ErrorCode::Internal, "", detail)
}

/// The steps that one character takes in this tick.
struct QueuedSteps {
    steps: [Intent; MAX_INTENTS_PER_CHARACTER],
    count: usize,
    sequence: Option<u64>,
}

impl QueuedSteps {
    fn new<'a>(
        record: &Record,
        intents: impl Iterator<Item = &'a CharacterIntent>,
        steps_without_intent: bool,
        corrections: &mut Vec<Correction>,
    ) -> Self {
        let skips_repeats = record.def.entity.character_movement.as_ref().is_some_and(|m| m.last_sequence.is_some());
        let mut queued = Self { steps: Default::default(), count: 0, sequence: record.motion.sequence };
        for CharacterIntent { intent, sequence, .. } in intents {
            if skips_repeats && sequence.is_some() && *sequence <= queued.sequence {
                continue;
            }
            let Some(step) = queued.steps.get_mut(queued.count) else {
                let what = format!("a tick takes {MAX_INTENTS_PER_CHARACTER} of its intents, so the rest are dropped");
                corrections.push(CorrectionCode::IntentBudgetExceeded.about(record.id(), what));
                break;
            };
            (*step, queued.sequence) = (*intent, sequence.or(queued.sequence));
            queued.count += 1;
        }
        queued.count = queued.count.max(steps_without_intent.into());
        queued
    }
}
