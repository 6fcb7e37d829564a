//! Saves, recordings and scene files.

use serde::{Deserialize, Serialize};
use twinstep::{Kernel, LoadMode, Replay, Result, Scene, SceneFile, TickInput};

use super::kernel::reply_with_kernel;
use crate::call::Call;
use crate::objects::Object;
use crate::request::Args;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "{mode}")]
struct LoadOptions {
    mode: Option<LoadMode>,
}

#[derive(Serialize)]
struct ParsedFile<'a> {
    scene: &'a Scene,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<&'a str>,
    ticks: Vec<ParsedTick<'a>>,
}

#[derive(Serialize)]
struct ParsedTick<'a> {
    input: &'a TickInput,
    repeat: u32,
    abort: bool,
}

impl Args<'_> {
    fn load_mode(&mut self) -> Result<LoadMode> {
        Ok(self.value_or_default::<LoadOptions>("options")?.mode.unwrap_or_default())
    }
}

pub(crate) fn save(call: &mut Call) -> Result<()> {
    call.reply.blob(&call.objects.kernel(call.subject)?.save()?);
    Ok(())
}

pub(crate) fn load(call: &mut Call) -> Result<()> {
    let kernel = Kernel::load(call.args.blob()?, call.args.load_mode()?)?;
    reply_with_kernel(call, kernel);
    Ok(())
}

pub(crate) fn loaded_exactly(call: &mut Call) -> Result<()> {
    call.reply.flag(call.objects.kernel(call.subject)?.loaded_exactly());
    Ok(())
}

pub(crate) fn start_recording(call: &mut Call) -> Result<()> {
    call.objects.room(call.subject)?.kernel.start_recording()
}

pub(crate) fn take_recording(call: &mut Call) -> Result<()> {
    call.reply.blob(&call.objects.room(call.subject)?.kernel.take_recording());
    Ok(())
}

pub(crate) fn stop_recording(call: &mut Call) -> Result<()> {
    call.reply.blob(&call.objects.room(call.subject)?.kernel.stop_recording());
    Ok(())
}

pub(crate) fn open_replay(call: &mut Call) -> Result<()> {
    let recording = call.args.blob()?;
    let replay = Replay::open_with(recording, call.args.load_mode()?)?;
    let bytes = recording.len() + replay.kernel().memory_bytes();
    call.reply_with(Object::Replay(replay.into()), bytes);
    Ok(())
}

pub(crate) fn advance_replay(call: &mut Call) -> Result<()> {
    let output = call.objects.replay(call.subject)?.advance()?;
    call.reply.flag(output.is_some());
    output.map_or(Ok(()), |output| call.reply.tick_output(&output))
}

pub(crate) fn replay_last_tick(call: &mut Call) -> Result<()> {
    call.reply.number(call.objects.replay(call.subject)?.last_tick() as f64);
    Ok(())
}

pub(crate) fn replay_truncated(call: &mut Call) -> Result<()> {
    call.reply.flag(call.objects.replay(call.subject)?.is_truncated());
    Ok(())
}

pub(crate) fn replay_verified(call: &mut Call) -> Result<()> {
    call.reply.flag(call.objects.replay(call.subject)?.is_verified());
    Ok(())
}

pub(crate) fn parse_scene_file(call: &mut Call) -> Result<()> {
    let file = SceneFile::parse(call.args.blob()?)?;
    let ticks = file.ticks.iter().map(|t| ParsedTick { input: &t.input, repeat: t.repeat, abort: t.abort });
    let description = file.description.as_deref();
    call.reply.json(&ParsedFile { scene: &file.scene, description, ticks: ticks.collect() })
}
