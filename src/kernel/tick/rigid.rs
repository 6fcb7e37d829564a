//! The rigid lane's part of a tick: the table's changes go into the world, and the world's report comes back.

use std::sync::Arc;

use super::joints;
use crate::backend::{BodyDesc, BodyState, Report, World, check_report};
use crate::base::limits::{MAX_COORDINATE, MAX_SPEED, PRECISE_COORDINATE};
use crate::base::{Pose, Result, Vec3};
use crate::collision::Geometry;
use crate::kernel::output::{Correction, CorrectionCode};
use crate::kernel::state::{Change, Record, Table};
use crate::scene::BodyType;

/// Decides which bodies are made anew: in a cold world, all of them.
pub(crate) fn mark_recreated(table: &mut Table, cold: bool) {
    if cold {
        table.edit_all();
    }
    table.for_each_changed(|change, record| {
        change.recreated =
            cold || change.earlier().is_none_or(|before| before.def.fingerprint != record.def.fingerprint);
        // A cold world must equal one that is built from the scene, which knows nothing of earlier edits.
        if let Some(collider) = record.def.collider.as_ref().filter(|collider| cold && collider.edited) {
            record.def = Arc::new(record.def.with_geometry(Geometry::new(&collider.scaled), false));
        }
    });
}

/// Gives kinematic bodies the velocity of this tick's move, and takes dynamic ones' off their locked axes.
pub(crate) fn derive_velocities(table: &mut Table, tick_interval: f64) {
    table.for_each_changed(|change, record| {
        let (Some(desc), Some(_), state) = (&record.def.body, &record.def.entity.rigid_body, &mut record.motion.body)
        else {
            return;
        };
        let rate = |amount: Vec3| amount.map(|c| (c / tick_interval).clamp(-MAX_SPEED, MAX_SPEED)).canonical();
        (state.linear, state.angular) = match desc.body_type {
            BodyType::Static => return,
            BodyType::Kinematic => {
                (rate(state.pose.position - change.start.position), rate(change.start.turn_to(state.pose)))
            }
            BodyType::Dynamic => (
                desc.settings.lock_translations.mask(state.linear).canonical(),
                desc.settings.lock_rotations.mask(state.angular).canonical(),
            ),
        };
    });
}

/// Whether a body's velocity must be derived again next tick, even if nothing touches it.
pub(crate) fn is_moving_kinematic(record: &Record) -> bool {
    let state = &record.motion.body;
    record.def.body_type() == Some(BodyType::Kinematic) && (state.linear != Vec3::ZERO || state.angular != Vec3::ZERO)
}

/// Makes the world match the table's sorted changes. `pushes` holds the part of each character's move that pushes.
pub(crate) fn sync(world: &mut dyn World, table: &Table, joints: &[u64], pushes: &[(u64, Vec3)]) {
    joints.iter().for_each(|&key| world.remove_joint(key));
    for (change, now) in table.changes() {
        if change.recreated || now.is_none() {
            world.remove_body(change.key);
        }
    }
    for (change, now) in table.changes() {
        let Some((record, desc)) = now.and_then(|record| Some((record, record.def.body.as_ref()?))) else { continue };
        let mut start = change.start;
        if let Ok(at) = pushes.binary_search_by_key(&change.key, |push| push.0)
            && pushes[at].1 != record.pose().position - start.position
        {
            start.position = record.pose().position - pushes[at].1;
        }
        sync_body(world, change, record, desc, start);
    }
    for &key in joints {
        if let Some((joint, bodies)) = joints::holding(key, |key| table.current(key)) {
            world.add_joint(key, bodies, joint);
        }
    }
}

fn sync_body(world: &mut dyn World, change: &Change, record: &Record, desc: &BodyDesc, start: Pose) {
    let (key, state) = (change.key, record.motion.body);
    match change.before.as_ref().filter(|_| !change.recreated) {
        None => world.add_body(key, desc, &BodyState { pose: start, ..state }),
        Some(before) => {
            let (old, new) = (&before.def.entity, &record.def.entity);
            if !Arc::ptr_eq(&before.def, &record.def)
                && (&old.rigid_body, &old.collider, &old.instance_set)
                    != (&new.rigid_body, &new.collider, &new.instance_set)
            {
                world.configure_body(key, desc);
            }
            if start != before.pose() {
                world.place(key, start);
            }
            let old = before.motion.body;
            if desc.body_type == BodyType::Dynamic && (state.linear, state.angular) != (old.linear, old.angular) {
                world.set_velocity(key, state.linear, state.angular);
            }
        }
    }
    if desc.body_type == BodyType::Kinematic && start != state.pose {
        world.drive(key, start, state.pose);
    }
    if desc.body_type == BodyType::Dynamic && (change.force, change.torque) != (Vec3::ZERO, Vec3::ZERO) {
        world.push(key, change.force, change.torque);
    }
}

/// Checks the report and writes it into the table. Gives the keys of the bodies that it had to stop.
pub(crate) fn absorb(table: &mut Table, report: &Report, corrections: &mut Vec<Correction>) -> Result<Vec<u64>> {
    check_report(report, |key| {
        let record = table.current(key).filter(|record| record.def.body_type().is_some())?;
        Some((record.id(), record.def.is_dynamic()))
    })?;
    let mut stopped = report.lost.clone();
    for &(key, reported) in &report.bodies {
        if reported.pose.position.max_abs() > MAX_COORDINATE
            || reported.linear.max_abs().max(reported.angular.max_abs()) > MAX_SPEED
        {
            stopped.push(key);
        } else if let Some((_, record)) = table.edit_existing(key) {
            update(&mut record.motion.body, reported);
        }
    }
    stopped.sort_unstable();
    stopped.dedup();
    for &key in &stopped {
        let Some((change, record)) = table.edit_existing(key) else { continue };
        record.motion.body = BodyState { pose: change.start, ..BodyState::default() };
        let what = format!("it left the range of {MAX_COORDINATE} m or {MAX_SPEED} m/s, and is stopped where it was");
        corrections.push(CorrectionCode::BodyOutOfRange.about(record.id(), what));
    }
    Ok(stopped)
}

/// Takes what the solver changed. A value that it only rounded to `f32` keeps the `f64` that the host gave.
fn update(state: &mut BodyState, reported: BodyState) {
    let rounded = |c: f64| f64::from(c as f32);
    let fields = [
        (&mut state.pose.position, reported.pose.position),
        (&mut state.linear, reported.linear),
        (&mut state.angular, reported.angular),
    ];
    for (value, new) in fields {
        if value.map(rounded) != new {
            *value = new.canonical();
        }
    }
    if state.pose.rotation.to_array().map(rounded) != reported.pose.rotation.to_array() {
        state.pose.rotation = reported.pose.rotation.normalised();
    }
}

/// Warns of a dynamic body that has just gone beyond the solver's precise range.
pub(crate) fn warn_if_imprecise(before: Option<&Record>, now: &Record, corrections: &mut Vec<Correction>) {
    let is_far = |record: &Record| record.pose().position.max_abs() > PRECISE_COORDINATE && record.def.is_dynamic();
    if is_far(now) && !before.is_some_and(is_far) {
        let what = format!("it is over {PRECISE_COORDINATE} m from the origin, where dynamic bodies move coarsely");
        corrections.push(CorrectionCode::BeyondPreciseRange.about(now.id(), what));
    }
}
