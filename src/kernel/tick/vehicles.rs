//! The vehicles' part of a tick: their controls before the world steps, and their wheels after it.

use std::sync::Arc;

use crate::backend::{Drive, WheelState};
use crate::base::limits::MAX_CONTROLS;
use crate::base::{Result, Vec3, check};
use crate::kernel::control::Control;
use crate::kernel::output::{Correction, CorrectionCode, VehicleReport, WheelReport};
use crate::kernel::state::{Record, RunningGear, Table};

/// Every one of the `vehicles` with its controls. Of several for one vehicle, the last counts.
pub(crate) fn prepare(
    table: &Table,
    vehicles: &[u64],
    controls: &[Control],
    corrections: &mut Vec<Correction>,
) -> Result<Vec<Drive>> {
    check::count(controls.len(), MAX_CONTROLS, "controls", "controls")?;
    let mut drives: Vec<_> = vehicles.iter().filter_map(|&key| coasting(table.current(key)?)).collect();
    for (i, control @ Control { entity, .. }) in controls.iter().enumerate() {
        let record = table.current(entity.key());
        (entity.check("entity").and(record.map_or(Ok(()), |record| entity.check_same(record.id(), "entity"))))
            .map_err(|e| e.within_item("controls", i))?;
        let (code, cause) = match (record, vehicles.binary_search(&entity.key()), control.levels()) {
            (None, ..) => (CorrectionCode::EntityMissing, "it does not exist".into()),
            (_, Err(_), _) => (CorrectionCode::ControlRequiresVehicle, "it has no vehicle".into()),
            (.., Err(fault)) => (CorrectionCode::ControlInvalid, fault.to_string()),
            (_, Ok(at), Ok(levels)) => {
                let drive = &mut drives[at];
                [drive.throttle, drive.steer, drive.brake] = levels;
                continue;
            }
        };
        corrections
            .push(code.about(record.map_or(entity, Record::id), format!("{cause}, so its controls are dropped")));
    }
    Ok(drives)
}

fn coasting(record: &Record) -> Option<Drive> {
    let (tuning, gear) = (record.def.vehicle.clone()?, record.gear.as_ref()?);
    let wheels =
        gear.wheel_rotations.iter().map(|&rotation| WheelState { rotation, ..WheelState::default() }).collect();
    Some(Drive {
        key: record.id().key(),
        tuning,
        throttle: 0.0,
        steer: 0.0,
        brake: 0.0,
        steering: gear.steering,
        wheels,
    })
}

/// Writes what the world made of the vehicles into the table, and reports them.
pub(crate) fn absorb(table: &mut Table, drives: &[Drive]) -> Vec<VehicleReport> {
    // A body that blew up is stopped where it was, and its wheels must not keep its NaN.
    let finite = |value: f64| if value.is_finite() { value + 0.0 } else { 0.0 };
    let mut reports = Vec::with_capacity(drives.len());
    for drive in drives {
        let Some(record) = table.current(drive.key) else { continue };
        let wheels = drive.wheels.iter().map(|wheel| WheelReport {
            ground: wheel.ground.and_then(|key| table.current(key)).map(|ground| ground.id().clone()),
            suspension_length: finite(wheel.suspension_length),
            rotation: finite(wheel.rotation),
            steer: finite(wheel.steer),
            slip: finite(wheel.slip),
        });
        let speed = finite(record.motion.body.linear.dot(record.pose().rotation.rotate(Vec3::AXES[2])));
        let report = VehicleReport { entity: record.id().clone(), speed, wheels: wheels.collect() };
        let wheel_rotations = report.wheels.iter().map(|wheel| wheel.rotation).collect();
        let gear = RunningGear { steering: finite(drive.steering), wheel_rotations };
        if record.gear.as_deref() != Some(&gear)
            && let Some((_, record)) = table.edit_existing(drive.key)
        {
            record.gear = Some(Arc::new(gear));
        }
        reports.push(report);
    }
    reports
}
