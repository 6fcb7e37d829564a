//! A room's feed, and a client's prediction of the whole room.

use serde::Deserialize;
use twinstep::{Id, Result, RoomFeed, RoomPredictor, Scene};

use crate::call::Call;
use crate::objects::{Object, SMALL_OBJECT_BYTES};

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "{omitMeshes}")]
struct WelcomeOptions {
    omit_meshes: Option<Vec<String>>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "{maxTicksAhead, level}")]
struct PredictorOptions {
    max_ticks_ahead: Option<u32>,
    level: Option<Scene>,
}

/// Its subject is the kernel.
pub(crate) fn create(call: &mut Call) -> Result<()> {
    let feed = RoomFeed::new(&mut call.objects.room(call.subject)?.kernel)?;
    call.reply_with(Object::Feed(feed), SMALL_OBJECT_BYTES);
    Ok(())
}

pub(crate) fn take(call: &mut Call) -> Result<()> {
    call.reply.blob(&call.objects.feed(call.subject)?.take());
    Ok(())
}

/// Its subject is the kernel, as for a save.
pub(crate) fn welcome(call: &mut Call) -> Result<()> {
    let (kernel, feed) = (call.objects.kernel(call.subject)?, call.objects.feed(call.args.handle()?)?);
    let WelcomeOptions { omit_meshes } = call.args.value_or_default("options")?;
    call.reply.blob(&feed.welcome_without(kernel, &omit_meshes.unwrap_or_default())?);
    Ok(())
}

pub(crate) fn mesh_hashes(call: &mut Call) -> Result<()> {
    call.reply.texts(&twinstep::mesh_hashes(&call.args.value("")?));
    Ok(())
}

pub(crate) fn create_predictor(call: &mut Call) -> Result<()> {
    let welcome = call.args.blob()?;
    let PredictorOptions { max_ticks_ahead, level } = call.args.value_or_default("options")?;
    let mut predictor = RoomPredictor::with_level(welcome, &level.unwrap_or_default())?;
    max_ticks_ahead.map_or(Ok(()), |ticks| predictor.set_max_ticks_ahead(ticks)).map_err(|e| e.within("options"))?;
    // It holds the confirmed room and the present one.
    let bytes = predictor.kernel().memory_bytes().saturating_mul(2);
    call.reply_with(Object::RoomPredictor(predictor.into()), bytes);
    Ok(())
}

pub(crate) fn rejoin(call: &mut Call) -> Result<()> {
    call.objects.room_predictor(call.subject)?.rejoin(call.args.blob()?)
}

pub(crate) fn predict(call: &mut Call) -> Result<()> {
    let output = call.objects.room_predictor(call.subject)?.predict(&call.args.value_or_default("")?)?;
    call.reply.tick_output(&output)
}

pub(crate) fn confirm(call: &mut Call) -> Result<()> {
    let done = call.objects.room_predictor(call.subject)?.confirm(call.args.blob()?)?;
    call.reply.number(done.replayed.into());
    call.reply.flag(done.desynced);
    call.reply.events(&done.events);
    call.reply.flag(!done.impacts.is_empty());
    if done.impacts.is_empty() { Ok(()) } else { call.reply.json(&done.impacts) }
}

/// Replies with the confirmed tick, the desynced one, and whether the predictor waits.
pub(crate) fn progress(call: &mut Call) -> Result<()> {
    let predictor = call.objects.room_predictor(call.subject)?;
    call.reply.number(predictor.confirmed_tick() as f64);
    call.reply.optional_tick(predictor.desynced_tick());
    call.reply.flag(predictor.is_waiting());
    Ok(())
}

pub(crate) fn draw_pose(call: &mut Call) -> Result<()> {
    let (id, alpha) = (call.args.value::<Id>("id")?, call.args.number("alpha")?);
    let pose = call.objects.room_predictor(call.subject)?.draw_pose(id, alpha)?;
    call.reply.flag(pose.is_some());
    if let Some(pose) = pose {
        call.reply.vector(pose.position);
        call.reply.numbers(&pose.rotation.to_array());
    }
    Ok(())
}

pub(crate) fn ease(call: &mut Call) -> Result<()> {
    call.objects.room_predictor(call.subject)?.ease(call.args.number("elapsedSeconds")?)
}

pub(crate) fn set_easing(call: &mut Call) -> Result<()> {
    let (half_life_seconds, snap_distance) = (call.args.number("halfLifeSeconds")?, call.args.number("snapDistance")?);
    call.objects.room_predictor(call.subject)?.set_easing(half_life_seconds, snap_distance)
}
