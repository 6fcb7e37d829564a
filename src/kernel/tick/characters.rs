//! The character lane's part of a tick: carry, one step for each intent, and after the solver a report of each.

use super::commands::Forces;
use super::intent_queue::IntentQueue;
use super::neighbours::{Neighbours, has_mass};
use super::pushing::{Exchanges, Lane, Stride};
use super::{placement, snapshot};
use crate::backend::Waypoint;
use crate::base::{ErrorCode, PhysicsError, Result, Vec3};
use crate::character::{
    CollisionSnapshot, Intent, MovementParams, PlayerState, carry_player, gait_velocity, step_among, vertical,
};
use crate::kernel::input::TickInput;
use crate::kernel::output::{CharacterReport, TickOutput};
use crate::kernel::state::{Index, Record, RoomState, Table};

/// The lane's memory, kept from tick to tick so that a steady one allocates nothing.
#[derive(Default)]
pub(crate) struct CharacterLane {
    queue: IntentQueue,
    /// Where each character was before the platforms carried it.
    origins: Vec<Vec3>,
    neighbours: Neighbours,
    pub exchanges: Exchanges,
    /// Where characters were between their steps.
    pub waypoints: Vec<Waypoint>,
    /// For each character: its key, and the part of its move that it makes as a push, sorted.
    pub pushes: Vec<(u64, Vec3)>,
}

impl CharacterLane {
    /// `fast` has the keys of the bodies that were fast as the last tick ended.
    pub fn run(
        &mut self,
        (table, index, fast): (&mut Table, &mut Index, &[u64]),
        room: &RoomState,
        input: &TickInput,
        forces: &mut Forces,
        output: &mut TickOutput,
    ) -> Result<()> {
        self.waypoints.clear();
        self.pushes.clear();
        self.exchanges.clear();
        self.queue.fill(table, &input.intents, &mut output.corrections)?;
        if room.characters.is_empty() {
            return Ok(());
        }
        let snapshot = snapshot::of(room, table, true)?;
        self.carry(table, &room.characters, snapshot)?;
        placement::make_room(table, &input.set, (snapshot, &room.layers), &mut output.corrections)?;
        placement::check_floors(table, &input.set, snapshot);
        if room.characters.iter().filter_map(|&key| table.current(key)).any(has_mass) {
            index.mark(table);
        }
        self.neighbours.line_up(table, &room.characters);
        for i in 0..room.characters.len() {
            self.step(i, (table, index), (room, snapshot), input, output)?;
        }
        let mut lane = Lane { table, index, room, snapshot, neighbours: &mut self.neighbours, forces, output };
        self.exchanges.before_solver(&mut lane, fast, &mut self.pushes);
        Ok(())
    }

    /// What the exchanges with bodies work on after the solver, if there are any.
    pub fn resume<'a>(
        &'a mut self,
        (table, index): (&'a mut Table, &'a mut Index),
        room: &'a RoomState,
        forces: &'a mut Forces,
        output: &'a mut TickOutput,
    ) -> Option<(&'a mut Exchanges, Lane<'a>)> {
        let snapshot = room.snapshot.get().filter(|_| !self.exchanges.is_empty())?;
        index.mark(table);
        self.neighbours.line_up(table, &room.characters);
        Some((
            &mut self.exchanges,
            Lane { table, index, room, snapshot, neighbours: &mut self.neighbours, forces, output },
        ))
    }

    /// Every character as the tick leaves it.
    pub fn report(&mut self, table: &Table, index: &Index, room: &RoomState) -> Vec<CharacterReport> {
        let mut reports = Vec::with_capacity(room.characters.len());
        for record in room.characters.iter().filter_map(|&key| table.current(key)) {
            let mut state = record.player_state();
            if let (Some(params), Some(snapshot)) = (&record.def.character, room.snapshot.get())
                && state.on_floor
                && params.report_ground == Some(true)
            {
                self.neighbours.find((table, index), record, state.position, 0.0);
                state.find_ground(params, snapshot, &self.neighbours.obstacles);
            }
            reports.push(CharacterReport::new(record.id(), state, record.motion.sequence));
        }
        reports
    }

    /// Carries everybody before anybody steps, so that those on one platform meet where they stand on it.
    fn carry(&mut self, table: &mut Table, characters: &[u64], snapshot: &CollisionSnapshot) -> Result<()> {
        self.origins.clear();
        for &key in characters {
            let record = table.current(key);
            let origin = record.map(|record| record.pose().position).unwrap_or_default();
            self.origins.push(origin);
            let Some(record) = record.filter(|_| snapshot.has_motion()) else { continue };
            let Some(params) = &record.def.character else { continue };
            let carried = carry_player(&record.player_state(), params, snapshot).map_err(|e| fault(record, &e))?;
            if carried.position != origin
                && let Some((_, record)) = table.edit_existing(key)
            {
                record.motion.body.pose.position = carried.position;
            }
        }
        Ok(())
    }

    /// Takes all of the steps of the character at index `i` of the room's.
    fn step(
        &mut self,
        i: usize,
        (table, index): (&mut Table, &Index),
        (room, snapshot): (&RoomState, &CollisionSnapshot),
        input: &TickInput,
        output: &mut TickOutput,
    ) -> Result<()> {
        let (key, dt) = (room.characters[i], room.config.timestep().tick_interval);
        let Some(record) = table.current(key) else { return Ok(()) };
        let Some(params) = &record.def.character else { return Ok(()) };
        let queued = self.queue.steps_of(record, &input.intents, &mut output.corrections);
        let (start, count) = (record.player_state(), queued.intents().len() as f64);
        let (mut state, mut wanted) = (start.clone(), Vec3::ZERO);
        for (intent, step) in queued.intents().iter().zip(0..) {
            if step > 0 {
                self.waypoints.push(Waypoint { key, fraction: f64::from(step) / count, position: state.position });
            }
            self.neighbours.find((table, index), record, state.position, top_speed(&state, intent, params, dt) * dt);
            (state, wanted) = step_among(&state, intent, params, snapshot, dt, &self.neighbours.obstacles)
                .map_err(|e| fault(record, &e))?;
        }
        self.neighbours.note_move(state.position - start.position);
        // A crouch moves the centre, but pushes nothing.
        let half_height = |state: &PlayerState| params.figure(state.is_crouched()).half.y;
        let travel = state.position - self.origins[i] - vertical(half_height(&state) - half_height(&start));
        // A character that catches up on several late steps still pushes bodies no faster than it walks.
        let pace = params.max_speed.max(start.velocity.length()).max(state.velocity.length());
        let share = (pace * dt + (start.position - self.origins[i]).length()) / travel.length();
        self.pushes.push((key, if share < 1.0 { travel * share } else { travel }));
        if has_mass(record) {
            let (made, fall) = (state.position - start.position, if start.on_floor { 0.0 } else { -start.velocity.y });
            let gait = queued.intents().last().map_or(Vec3::ZERO, |intent| gait_velocity(&state, intent, params));
            self.exchanges.strides.push(Stride { key, wanted, gait, seconds: count * dt, made, fall });
        }

        if (&state, queued.sequence) != (&start, record.motion.sequence)
            && let Some((_, record)) = table.edit_existing(key)
        {
            let motion = &mut record.motion;
            (motion.body.pose.position, motion.velocity) = (state.position, state.velocity);
            (motion.on_floor, motion.sequence) = (state.on_floor, queued.sequence);
            motion.air_seconds = state.air_seconds.unwrap_or(0.0);
            if state.crouched != start.crouched {
                record.edit_movement(&room.layers, &|movement| movement.crouched = state.crouched.filter(|is| *is))?;
            }
        }
        Ok(())
    }
}

/// A bound on how fast a character goes in one step.
fn top_speed(state: &PlayerState, intent: &Intent, params: &MovementParams, dt: f64) -> f64 {
    let gait = [params.sprint_speed, params.crouch_speed].into_iter().flatten().fold(params.max_speed, f64::max);
    let given = intent.add_velocity.map_or(0.0, Vec3::length) + intent.climb.map_or(0.0, f64::abs);
    state.velocity.length() + gait + params.jump_speed + params.gravity * dt + given
}

/// A step's arguments were all checked before, so an error from it is a bug in the library.
fn fault(record: &Record, cause: &PhysicsError) -> PhysicsError {
    let detail = format!("the tick was aborted: entity {} could not be stepped: {cause}", record.id());
    PhysicsError::new(ErrorCode::Internal, "", detail)
}
