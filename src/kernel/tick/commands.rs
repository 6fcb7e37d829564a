//! Commands, applied to the table. With a scalar mass and inertia, an impulse is plain arithmetic.

use crate::base::limits::MAX_SPEED;
use crate::base::{Result, Vec3, check};
use crate::kernel::input::Command;
use crate::kernel::output::{CorrectionCode, Effect, EffectKind, TickOutput};
use crate::kernel::state::{Change, Record, Table};
use crate::scene::Config;

/// Refuses the whole batch if any of it is over a budget or a ceiling.
pub(crate) fn preflight(commands: &[Command], config: &Config) -> Result<()> {
    check::count(commands.len(), config.max_active_forces as usize, "commands (maxActiveForces)", "commands")?;
    commands.iter().enumerate().try_for_each(|(i, command)| command.check().map_err(|e| e.within_item("commands", i)))
}

pub(crate) fn apply(table: &mut Table, commands: &[Command], output: &mut TickOutput) -> Result<()> {
    for (i, command) in commands.iter().enumerate() {
        let id = &command.entity;
        let Some((change, record)) = table.edit_existing(id.key()) else {
            output
                .corrections
                .push(CorrectionCode::EntityMissing.about(id, "it does not exist, so its command is dropped"));
            continue;
        };
        id.check_same(record.id(), "entity").map_err(|e| e.within_item("commands", i))?;
        apply_one(command, change, record, output);
    }
    output.effects.sort_by_key(|effect| effect.entity.key());
    Ok(())
}

fn apply_one(command: &Command, change: &mut Change, record: &mut Record, output: &mut TickOutput) {
    let (def, motion) = (&record.def, &mut record.motion);
    let (id, body) = (&def.entity.id, &mut motion.body);
    if let Some(teleport) = command.teleport {
        let mut start = change.start;
        if let Some(position) = teleport.position {
            (body.pose.position, start.position) = (position.canonical(), position.canonical());
        }
        if let Some(rotation) = teleport.rotation {
            (body.pose.rotation, start.rotation) = (rotation.normalised(), rotation.normalised());
        }
        change.teleported_by_command |= start != change.start;
        motion.on_floor &= start.position == change.start.position;
        change.teleport(start);
    }
    if command.reset {
        (body.linear, body.angular, motion.velocity) = (Vec3::ZERO, Vec3::ZERO, Vec3::ZERO);
        (change.force, change.torque) = (Vec3::ZERO, Vec3::ZERO);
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
    let Some(mass) = def.body.as_ref().filter(|_| def.is_dynamic()).map(|body| body.settings.mass) else {
        let what = "it is no dynamic body, so its force, impulse or launch is dropped";
        return output.corrections.push(CorrectionCode::CommandRequiresDynamicBody.about(id, what));
    };
    let [impulse, torque_impulse, force, torque] = pushes.map(Option::unwrap_or_default);
    let arm = command.apply_at_point.map_or(Vec3::ZERO, |point| point - body.pose.position);
    body.linear = launch.unwrap_or(body.linear) + impulse.map(|c| c / mass);
    body.angular = body.angular + (torque_impulse + arm.cross(impulse)).map(|c| c / mass);
    change.force = change.force + force;
    change.torque = change.torque + torque + arm.cross(force);
    if body.linear.max_abs().max(body.angular.max_abs()) > MAX_SPEED {
        (body.linear, body.angular) = (Vec3::ZERO, Vec3::ZERO);
        let what = format!("an impulse would take it past the speed limit of {MAX_SPEED}, so it is stopped");
        output.corrections.push(CorrectionCode::BodyOutOfRange.about(id, what));
    }
}
