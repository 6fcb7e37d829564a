//! One tick, top to bottom.

use super::scratch::Scratch;
use super::statics::{self, IndexedStatics};
use super::sync::WorldSync;
use super::{commands, edits, joints, layers, rigid, snapshot, vehicles};
use crate::backend::{BodyState, Drive, Report};
use crate::base::limits::MAX_INTENTS;
use crate::base::{Arrange, Id, Result, check};
use crate::kernel::events::{EventScan, Overlaps, impacts_of};
use crate::kernel::faults::{check_finite, checkpoint};
use crate::kernel::input::TickInput;
use crate::kernel::output::{Moved, TickOutput};
use crate::kernel::room::{Kernel, Pending};
use crate::kernel::state::{Frame, RoomState, SharedWorld, Table, pair};
use crate::scene::BodyType;

/// A tick that has passed every check. So far it has changed only the table, which can be undone.
pub(crate) struct Staged {
    pub room: RoomState,
    /// Whether the world is built anew.
    cold: bool,
    joints: Vec<u64>,
    drives: Vec<Drive>,
    output: TickOutput,
}

impl Kernel {
    /// The part of a tick that can refuse its input.
    pub(crate) fn stage(&mut self, tick: u64, input: &TickInput) -> Result<Staged> {
        let (table, mut room) = (&mut self.table, RoomState { tick, ..self.committed.clone() });
        let mut output = TickOutput { tick, corrections: self.opening_corrections.clone(), ..TickOutput::default() };
        let Scratch { teleports, forces, lane, .. } = &mut self.scratch;
        teleports.clear();
        forces.clear();
        if let Some(patch) = &input.config {
            output.epoch_restarted = edits::configure(&mut room, patch, &self.registry)?;
        }
        commands::preflight(&input.commands, &room.config)?;
        check::count(input.intents.len(), MAX_INTENTS, "intents", "intents")?;
        checkpoint("preflight", Some(table));
        edits::remove(table, &input.remove)?;
        checkpoint("removals", Some(table));
        let mut entities = edits::merge(table, &input.set, &mut output.corrections)?;
        let list = if input.set.is_empty() { "config" } else { "set" };
        let index_of = |id: &Id| input.set.iter().position(|patch| patch.id == *id);
        room.counts = room.counts.admit(table, &entities, &room.config, list, &index_of)?;
        layers::advance(&mut room.layers, table, &mut entities);
        edits::stage(table, &room, entities, teleports, &mut output.corrections)?;
        layers::withdraw_warnings(&room.layers, table, &mut output.corrections);
        room.follow(table);
        checkpoint("patches", Some(table));
        commands::apply(table, (&input.commands, &room.config), teleports, forces, &mut output)?;
        checkpoint("commands", Some(table));
        let drives = vehicles::prepare(table, &room.vehicles, &input.controls, &mut output.corrections)?;

        snapshot::advance(&mut room, table, teleports)?;
        checkpoint("snapshot", Some(table));
        lane.run((table, &mut self.index, &self.actors.fast), &room, input, forces, &mut output)?;
        checkpoint("characters", Some(table));

        let cold = self.world.is_none() || output.epoch_restarted;
        self.moving_kinematics.iter().for_each(|&key| _ = table.edit_existing(key));
        if cold && statics::are_many(&room) {
            self.actors.open(table);
        } else if cold {
            table.edit_all();
        }
        rigid::derive_velocities(table, teleports, &room.config);
        let joints = self.attachments.affected(table, cold);
        joints::settle(table, &joints, teleports, &room.layers, &mut output.corrections)?;
        checkpoint("joints", Some(table));
        Ok(Staged { room, cold, joints, drives, output })
    }

    /// The part of a tick that changes the world. It fails only by a fault of the backend.
    pub(crate) fn simulate(
        &mut self,
        Staged { mut room, cold, joints, drives, mut output }: Staged,
    ) -> Result<(Pending, TickOutput)> {
        let Scratch { teleports, forces, lane, report, candidates, pairs, frame } = &mut self.scratch;
        let mut world = match self.world.take().filter(|_| !cold) {
            Some(world) => world,
            None => SharedWorld::new(self.registry.find(&room.config.backend.backend_id)?.create(&room.config)),
        };
        self.table.sort_changes();
        let has_many_statics = statics::are_many(&room);
        WorldSync { cold, has_many_statics, joints: &joints, teleports, forces, pushes: &lane.pushes }
            .run(world.own(), &self.table);
        drives.into_iter().for_each(|drive| world.own().drive_vehicle(drive));
        checkpoint("sync", Some(&mut self.table));
        report.clear(room.counts.triggers > 0);
        world.own().use_threads(&self.threads);
        world.own().step(&IndexedStatics::new(&self.table, &mut self.index, &room), report);
        checkpoint("substeps", Some(&mut self.table));
        let stopped = rigid::absorb(&mut self.table, report, teleports, &mut output.corrections)?;
        self.world = keep_stopped(world, &stopped, report, &self.table);
        if let Some((exchanges, mut lane)) = lane.resume((&mut self.table, &mut self.index), &room, forces, &mut output)
        {
            exchanges.after_solver(&mut lane, &self.touching, report, self.world.as_mut().map(SharedWorld::own));
        }
        output.vehicles = vehicles::absorb(&mut self.table, &report.vehicles);
        let breaks = joints::remove_broken(&mut self.table, &report.broken, &mut room)?;
        if cold {
            // A scene holds no blows, and a cold tick must give what a room built from the scene would.
            room.recent_blows.clear();
        }
        output.impacts = impacts_of(&mut report.blows, &mut room, &self.table);
        checkpoint("report", Some(&mut self.table));

        self.table.sort_changes();
        self.index.mark(&self.table);
        output.characters = lane.report(&self.table, &self.index, &room);
        report.waypoints.retain(|waypoint| stopped.binary_search(&waypoint.key).is_err());
        report.waypoints.append(&mut lane.waypoints);
        report.waypoints.arrange_by(|a, b| a.key.cmp(&b.key).then(a.fraction.total_cmp(&b.fraction)));
        let overlaps = Overlaps {
            table: &self.table,
            index: &self.index,
            teleports,
            cold,
            touching: &self.touching,

            waypoints: &report.waypoints,
            has_triggers: room.counts.triggers > 0,
            has_characters: !room.characters.is_empty(),
        };
        let mut pairs = std::mem::take(pairs);
        EventScan { overlaps, contacts: &report.contacts }.run(candidates, &mut pairs, &mut output.events);
        if !breaks.is_empty() {
            output.events.extend(breaks);
            output.events.arrange_by_key(|event| pair(event.a.key(), event.b.key()));
        }
        checkpoint("events", Some(&mut self.table));
        let frame = Frame::capture(frame.take(), &mut self.table, teleports, self.committed.tick, room.tick);
        checkpoint("history", Some(&mut self.table));
        self.report_moves(&mut output)?;
        output.corrections.arrange_by_key(|correction| correction.entity.key());
        Ok((Pending { room, pairs, frame }, output))
    }

    fn report_moves(&self, output: &mut TickOutput) -> Result<()> {
        let most = self.table.changes().len();
        let [positions, rotations, linear_velocities, angular_velocities] =
            [3, 4, 3, 3].map(|n| Vec::with_capacity(n * most));
        let mut moved =
            Moved { ids: Vec::with_capacity(most), positions, rotations, linear_velocities, angular_velocities };
        for (change, record) in self.table.changes().filter_map(|(change, now)| Some((change, now?))) {
            check_finite(record)?;
            rigid::warn_if_imprecise(change.earlier(), record, &mut output.corrections);
            let (def, motion) = (&record.def, &record.motion);
            let differs = match change.earlier() {
                Some(before) => (before.motion.body, before.motion.velocity) != (motion.body, motion.velocity),
                None => def.body_type().is_some_and(|body_type| body_type != BodyType::Static),
            };
            if differs && !def.summary.is_character {
                let BodyState { pose, linear, angular } = motion.body;
                moved.ids.push(record.id().clone());
                moved.positions.extend(pose.position.to_array());
                moved.rotations.extend(pose.rotation.to_array());
                moved
                    .linear_velocities
                    .extend(if def.summary.has_velocity { motion.velocity } else { linear }.to_array());
                moved.angular_velocities.extend(angular.to_array());
            }
        }
        output.moved = moved;
        Ok(())
    }
}

/// The world with the `stopped` bodies put back. One that has lost a body may hold NaN anywhere, and is dropped.
fn keep_stopped(mut world: SharedWorld, stopped: &[u64], report: &Report, table: &Table) -> Option<SharedWorld> {
    if report.has_nan || !report.lost.is_empty() {
        return None;
    }
    for (key, record) in stopped.iter().filter_map(|&key| Some((key, table.current(key)?))) {
        world.own().place(key, record.pose());
        world.own().set_velocity(key, record.motion.body.linear, record.motion.body.angular);
    }
    Some(world)
}
