//! `twinstep run`

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;

use serde_json::json;
use twinstep::internal::FileKind;
use twinstep::{Correction, Kernel, SceneFile, TickInput, TickOutput};

use super::files::{self, Mode, Outputs};
use super::progress::Progress;
use super::report::{Failure, InFile, Outcome, Report, Result, aside, counted};
use crate::system::{self, File};

#[derive(clap::Args)]
pub struct Arguments {
    /// A scene file or a save; - reads standard input
    file: PathBuf,
    /// After the file's own ticks, run this many with no input
    #[arg(long, value_name = "COUNT", default_value_t = 0)]
    ticks: u32,
    /// Print every tick: its hash, what moved and its events
    #[arg(long)]
    trace: bool,
    /// Write a recording as the ticks run
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    outputs: Outputs,
    /// How to load a save
    #[arg(long, value_enum, default_value = "best")]
    mode: Mode,
}

pub fn main(arguments: &Arguments, report: Report) -> Result<Outcome> {
    let Arguments { file, outputs, .. } = arguments;
    let bytes = files::read(file)?;
    files::check_outputs(file, &[&arguments.record, &outputs.save, &outputs.scene])?;
    match FileKind::of(&bytes) {
        None => {
            let scene_file = SceneFile::parse(&bytes).in_file(file)?;
            let scripted = scene_file.ticks.iter().filter(|tick| !tick.abort).map(|tick| u64::from(tick.repeat));
            let mut run = scene_file.start().in_file(file)?;
            let mut watcher = Watcher::start(arguments, report, run.kernel_mut(), scripted.sum())?;
            while let Some(output) = run.advance().in_file(file)? {
                watcher.tick(run.kernel_mut(), &output)?;
            }
            watcher.finish(run.kernel_mut())
        }
        Some(FileKind::Save) => {
            let mut kernel = Kernel::load(&bytes, arguments.mode.into()).in_file(file)?;
            if !kernel.loaded_exactly() {
                aside("note: the save was rebuilt from its scene, so it does not continue bit for bit");
            }
            Watcher::start(arguments, report, &mut kernel, 0)?.finish(&mut kernel)
        }
        Some(FileKind::Recording) => Err(Failure::usage(file, "this is a recording; use `twinstep replay`")),
        Some(FileKind::Tick) => Err(Failure::usage(file, "a stored tick holds only changes, and no room to run")),
        Some(FileKind::Snapshot) => Err(Failure::usage(file, "a collision snapshot has no bodies to run")),
    }
}

/// Records, traces and counts the ticks of a run.
struct Watcher<'a> {
    arguments: &'a Arguments,
    report: Report,
    progress: Progress,
    recording: Option<File>,
    ticks: u64,
    events: usize,
    /// The first correction of each code for each entity.
    corrections: Vec<(u64, Correction)>,
    corrected: BTreeSet<(&'static str, u64)>,
}

impl<'a> Watcher<'a> {
    fn start(arguments: &'a Arguments, report: Report, kernel: &mut Kernel, scripted: u64) -> Result<Self> {
        let last_tick = kernel.tick() + scripted + u64::from(arguments.ticks);
        let recording = arguments.record.as_ref().map(|file| {
            kernel.start_recording().in_file(file)?;
            system::create(file).in_file(file)
        });
        let mut watcher = Self {
            arguments,
            report,
            progress: Progress::new(kernel.tick()..=last_tick, !arguments.trace),
            recording: recording.transpose()?,
            ticks: 0,
            events: 0,
            corrections: Vec::new(),
            corrected: BTreeSet::new(),
        };
        watcher.record(kernel)?;
        Ok(watcher)
    }

    fn record(&mut self, kernel: &mut Kernel) -> Result<()> {
        let (Some(to), Some(file)) = (&mut self.recording, &self.arguments.record) else { return Ok(()) };
        to.write_all(&kernel.take_recording()).in_file(file)
    }

    fn tick(&mut self, kernel: &mut Kernel, output: &TickOutput) -> Result<()> {
        self.ticks += 1;
        self.events += output.events.len();
        for correction in &output.corrections {
            if self.corrected.insert((correction.code.as_str(), correction.entity.key())) {
                self.corrections.push((output.tick, correction.clone()));
            }
        }
        self.progress.show(output.tick);
        if self.arguments.trace {
            self.report.tick(kernel, output)?;
        }
        self.record(kernel)
    }

    /// Runs the ticks of `--ticks`, writes the outputs and prints the summary.
    fn finish(mut self, kernel: &mut Kernel) -> Result<Outcome> {
        for _ in 0..self.arguments.ticks {
            let output = kernel.step(&TickInput::default()).in_file(&self.arguments.file)?;
            self.tick(kernel, &output)?;
        }
        self.record(kernel)?;
        drop(self.progress);
        self.arguments.outputs.write(kernel)?;

        if !self.report.json {
            for (tick, Correction { code, message, .. }) in &self.corrections {
                aside(&format!("warning: tick {tick}, {message} ({})", code.as_str()));
            }
            if self.ticks == 0 {
                aside("note: the file has no ticks of its own; --ticks COUNT runs some");
            }
        }
        let (tick, hash, entities) = (kernel.tick(), kernel.state_hash(), kernel.scene().entities.len());
        let text = format!(
            "ran {} to tick {tick}: {}, {}\nhash {hash}",
            counted(self.ticks, "tick", "ticks"),
            counted(entities as u64, "entity", "entities"),
            counted(self.events as u64, "event", "events"),
        );
        let corrections = self.corrections.iter().map(|(tick, Correction { code, entity, message, .. })| {
            json!({"tick": tick, "code": code, "entity": entity, "message": message})
        });
        let value = json!({
            "ticks": self.ticks, "tick": tick, "entities": entities, "events": self.events,
            "corrections": Vec::from_iter(corrections), "hash": hash,
        });
        self.report.print(&text, &value).map(|()| Outcome::Done)
    }
}
