//! Saves, recordings and scene files.

use serde::{Deserialize, Serialize};
use twinstep::{Kernel, LoadMode, Replay, Result, Scene, SceneFile, TickInput};

use crate::objects::Object;
use crate::op::Op;
use crate::request::{Args, malformed};
use crate::session::Session;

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
    fn load_mode(&mut self, default: LoadMode) -> Result<LoadMode> {
        Ok(self.value_or_default::<LoadOptions>("options")?.mode.unwrap_or(default))
    }
}

impl Session {
    pub(crate) fn persist(&mut self, op: Op, subject: usize, args: &mut Args) -> Result<()> {
        let Self { objects, reply, .. } = self;
        match op {
            Op::Save => reply.blob(&objects.kernel(subject)?.save()?),
            Op::Load => self.add_kernel(Kernel::load(args.blob()?, args.load_mode(LoadMode::Best)?)?),
            Op::LoadedExactly => reply.flag(objects.kernel(subject)?.loaded_exactly()),

            Op::StartRecording => objects.room(subject)?.kernel.start_recording()?,
            Op::TakeRecording => reply.blob(&objects.room(subject)?.kernel.take_recording()),
            Op::StopRecording => reply.blob(&objects.room(subject)?.kernel.stop_recording()),
            Op::ReplayOpen => {
                let recording = args.blob()?;
                let replay = Replay::open_with(recording, args.load_mode(LoadMode::Exact)?)?;
                let bytes = recording.len() + replay.kernel().memory_bytes();
                reply.count(objects.insert(Object::Replay(replay.into()), bytes));
            }
            Op::ReplayAdvance => {
                let output = objects.replay(subject)?.advance()?;
                reply.flag(output.is_some());
                output.map_or(Ok(()), |output| reply.tick_output(&output))?;
            }
            Op::ReplayLastTick => reply.number(objects.replay(subject)?.last_tick() as f64),
            Op::ReplayTruncated => reply.flag(objects.replay(subject)?.is_truncated()),
            Op::ReplayVerified => reply.flag(objects.replay(subject)?.is_verified()),

            Op::ParseSceneFile => {
                let file = SceneFile::parse(args.blob()?)?;
                let ticks = file.ticks.iter().map(|t| ParsedTick { input: &t.input, repeat: t.repeat, abort: t.abort });
                let description = file.description.as_deref();
                reply.json(&ParsedFile { scene: &file.scene, description, ticks: ticks.collect() })?;
            }
            _ => return Err(malformed()),
        }
        Ok(())
    }
}
