//! The rigid lane's part of a tick: what the table needs before the world steps, and the world's report after it.

use crate::backend::{BodyState, Report, check_report};
use crate::base::limits::{MAX_COORDINATE, MAX_SPEED, PRECISE_COORDINATE};
use crate::base::{Result, Vec3};
use crate::kernel::output::{Correction, CorrectionCode};
use crate::kernel::state::{Record, Table, Teleports};
use crate::scene::{BodyType, Config, DefaultInertia};

/// Gives kinematic bodies the velocity of this tick's move, and takes dynamic ones' off their locked axes.
pub(crate) fn derive_velocities(table: &mut Table, teleports: &Teleports, config: &Config) {
    let (tick_interval, inertia) = (config.timestep().tick_interval, config.inertia.unwrap_or(DefaultInertia::Mass));
    table.for_each_changed(|change, record| {
        let (Some(desc), Some(_), state) = (&record.def.body, &record.def.entity.rigid_body, &mut record.motion.body)
        else {
            return;
        };
        let rate = |amount: Vec3| amount.map(|c| (c / tick_interval).clamp(-MAX_SPEED, MAX_SPEED)).canonical();
        (state.linear, state.angular) = match desc.body_type {
            BodyType::Static => return,
            BodyType::Kinematic => {
                let start = teleports.start(change);
                let [from, to] =
                    [start, state.pose].map(|pose| pose.shifted(desc.masses.under(inertia).centre).position);
                (rate(to - from), rate(start.turn_to(state.pose)))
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

/// Checks the report and writes it into the table. Gives the keys of the bodies that it had to stop.
pub(crate) fn absorb(
    table: &mut Table,
    report: &Report,
    teleports: &Teleports,
    corrections: &mut Vec<Correction>,
) -> Result<Vec<u64>> {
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
    for record in report.displaced.iter().filter_map(|&key| table.current(key)) {
        let what = "it was inside other solids, and is moved to a free place";
        corrections.push(CorrectionCode::BodyDisplaced.about(record.id(), what));
    }
    stopped.sort_unstable();
    stopped.dedup();
    for &key in &stopped {
        let Some((change, record)) = table.edit_existing(key) else { continue };
        record.motion.body = BodyState { pose: teleports.start(change), ..BodyState::default() };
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
