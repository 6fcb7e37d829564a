//! Commands, applied to the table, so that an impulse counts from a body's first tick.

use rustc_hash::FxHashMap;

use crate::backend::BodyDesc;
use crate::base::limits::MAX_SPEED;
use crate::base::{Arrange, Result, Vec3, check};
use crate::kernel::input::{Command, Teleport};
use crate::kernel::output::{CorrectionCode, Effect, EffectKind, TickOutput};
use crate::kernel::state::{Change, Motion, Record, Table, Teleports};
use crate::scene::{Config, DefaultInertia};

/// The force and the torque that commands put on each body for this tick, by its key.
pub(crate) type Forces = FxHashMap<u64, (Vec3, Vec3)>;

/// Refuses the whole batch if any of it is over a budget or a ceiling.
pub(crate) fn preflight(commands: &[Command], config: &Config) -> Result<()> {
    check::count(commands.len(), config.max_active_forces as usize, "commands (maxActiveForces)", "commands")?;
    commands.iter().enumerate().try_for_each(|(i, command)| command.check().map_err(|e| e.within_item("commands", i)))
}

pub(crate) fn apply(
    table: &mut Table,
    (commands, config): (&[Command], &Config),
    teleports: &mut Teleports,
    forces: &mut Forces,
    output: &mut TickOutput,
) -> Result<()> {
    for (i, command) in commands.iter().enumerate() {
        let id = &command.entity;
        let Some((change, record)) = table.edit_existing(id.key()) else {
            output
                .corrections
                .push(CorrectionCode::EntityMissing.about(id, "it does not exist, so its command is dropped"));
            continue;
        };
        id.check_same(record.id(), "entity").map_err(|e| e.within_item("commands", i))?;
        if let Some(to) = command.teleport {
            teleport(to, change, &mut record.motion, teleports);
        }
        push(command, record, config.default_inertia(), forces, output);
    }
    output.effects.arrange_by_key(|effect| effect.entity.key());
    Ok(())
}

fn teleport(to: Teleport, change: &Change, motion: &mut Motion, teleports: &mut Teleports) {
    let (from, pose) = (teleports.start(change), &mut motion.body.pose);
    let mut start = from;
    if let Some(position) = to.position {
        (pose.position, start.position) = (position.canonical(), position.canonical());
    }
    if let Some(rotation) = to.rotation {
        (pose.rotation, start.rotation) = (rotation.normalised(), rotation.normalised());
    }
    motion.on_floor &= start.position == from.position;
    teleports.add(change, start, true);
}

/// The part of a command that changes velocities: reset, launch, impulses and forces.
pub(super) fn push(
    command: &Command,
    record: &mut Record,
    inertia: DefaultInertia,
    forces: &mut Forces,
    output: &mut TickOutput,
) {
    let (def, motion) = (&record.def, &mut record.motion);
    let (id, body) = (&def.entity.id, &mut motion.body);
    if command.reset {
        (body.linear, body.angular, motion.velocity) = (Vec3::ZERO, Vec3::ZERO, Vec3::ZERO);
        forces.remove(&id.key());
    }
    let mut launch = command.launch.map(Vec3::canonical);
    if let Some(velocity) = launch.take_if(|_| def.entity.velocity.is_some()) {
        motion.velocity = velocity;
        output.effects.push(Effect { kind: EffectKind::CharacterLaunched, entity: id.clone(), velocity });
    }

    let pushes = [command.impulse, command.torque_impulse, command.force, command.torque];
    if launch.is_none() && pushes == [None; 4] {
        return;
    }
    let Some(BodyDesc { masses, settings, .. }) = def.body.as_ref().filter(|_| def.is_dynamic()) else {
        let what = "it is no dynamic body, so its force, impulse or launch is dropped";
        return output.corrections.push(CorrectionCode::CommandRequiresDynamicBody.about(id, what));
    };
    let [impulse, torque_impulse, force, torque] = pushes.map(Option::unwrap_or_default);
    let mass = masses.under(inertia);
    let arm = command.apply_at_point.map_or(Vec3::ZERO, |point| point - body.pose.shifted(mass.centre).position);
    // A lock takes up whatever acts on its axis, so that part neither counts towards the speed limit nor wakes the body.
    let (along, about) = (settings.lock_translations, settings.lock_rotations);
    body.linear = along.mask(launch.unwrap_or(body.linear) + mass.linear_change(impulse));
    body.angular = about
        .mask(body.angular + mass.angular_change(about.mask(torque_impulse + arm.cross(impulse)), body.pose.rotation));
    let (force, torque) = (along.mask(force), about.mask(torque + arm.cross(force)));
    if (force, torque) != (Vec3::ZERO, Vec3::ZERO) {
        let total = forces.entry(id.key()).or_default();
        *total = (total.0 + force, total.1 + torque);
    }
    if body.linear.max_abs().max(body.angular.max_abs()) > MAX_SPEED {
        (body.linear, body.angular) = (Vec3::ZERO, Vec3::ZERO);
        let what = format!("an impulse would take it past the speed limit of {MAX_SPEED}, so it is stopped");
        output.corrections.push(CorrectionCode::BodyOutOfRange.about(id, what));
    }
}
