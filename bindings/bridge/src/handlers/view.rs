//! Reading the state of a kernel, or of a replay's kernel.

use serde::Deserialize;
use twinstep::{ErrorCode, Id, PhysicsError, Result};

use crate::call::Call;
use crate::objects::{Object, SMALL_OBJECT_BYTES};

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "{pending}")]
struct SceneOptions {
    pending: Option<bool>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "{pending, atTick}")]
struct GetOptions {
    pending: Option<bool>,
    at_tick: Option<f64>,
}

pub(crate) fn tick(call: &mut Call) -> Result<()> {
    call.reply.number(call.objects.kernel(call.subject)?.tick() as f64);
    Ok(())
}

pub(crate) fn pending_tick(call: &mut Call) -> Result<()> {
    call.reply.optional_tick(call.objects.kernel(call.subject)?.pending_tick());
    Ok(())
}

pub(crate) fn oldest_tick(call: &mut Call) -> Result<()> {
    call.reply.number(call.objects.kernel(call.subject)?.oldest_tick() as f64);
    Ok(())
}

pub(crate) fn epoch(call: &mut Call) -> Result<()> {
    call.reply.json(call.objects.kernel(call.subject)?.epoch())
}

pub(crate) fn config(call: &mut Call) -> Result<()> {
    call.reply.json(call.objects.kernel(call.subject)?.config())
}

pub(crate) fn timestep(call: &mut Call) -> Result<()> {
    let timestep = call.objects.kernel(call.subject)?.timestep();
    call.reply.numbers(&[timestep.tick_interval, timestep.substeps_per_tick.into(), timestep.dt]);
    Ok(())
}

pub(crate) fn get(call: &mut Call) -> Result<()> {
    let (kernel, id) = (call.objects.kernel(call.subject)?, call.args.value::<Id>("id")?);
    let GetOptions { pending, at_tick } = call.args.value_or_default("options")?;
    call.reply.json(&match (pending.unwrap_or(false), at_tick) {
        (false, None) => kernel.get(id),
        (true, None) => kernel.get_pending(id),
        (false, Some(tick)) => kernel.get_at(id, tick).map_err(|error| error.within("options"))?,
        (true, Some(_)) => {
            return Err(PhysicsError::new(ErrorCode::InvalidArgument, "options", "give pending or atTick, not both"));
        }
    })
}

pub(crate) fn scene(call: &mut Call) -> Result<()> {
    let kernel = call.objects.kernel(call.subject)?;
    let pending = call.args.value_or_default::<SceneOptions>("options")?.pending.unwrap_or(false);
    call.reply.json(&if pending { kernel.pending_scene() } else { kernel.scene() })
}

pub(crate) fn pending_changes(call: &mut Call) -> Result<()> {
    call.reply.json(&call.objects.kernel(call.subject)?.pending_changes()?)
}

pub(crate) fn state_hash(call: &mut Call) -> Result<()> {
    call.reply.text(&call.objects.kernel(call.subject)?.state_hash());
    Ok(())
}

pub(crate) fn collision_snapshot(call: &mut Call) -> Result<()> {
    let snapshot = call.objects.kernel(call.subject)?.collision_snapshot()?;
    call.reply_with(Object::Snapshot(snapshot), SMALL_OBJECT_BYTES);
    Ok(())
}

pub(crate) fn debug_lines(call: &mut Call) -> Result<()> {
    call.reply.floats(&call.objects.kernel(call.subject)?.debug_lines());
    Ok(())
}

pub(crate) fn memory_bytes(call: &mut Call) -> Result<()> {
    call.reply.count(call.objects.kernel(call.subject)?.memory_bytes());
    Ok(())
}
