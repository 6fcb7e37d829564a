//! `twinstep diff`

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use twinstep::internal::FileKind;
use twinstep::{Kernel, LoadMode, Replay, SceneFile};

use super::fields::{self, Difference};
use super::files::{self, Mode};
use super::progress::Progress;
use super::replay::{self, Played};
use super::report::{Failure, InFile, Outcome, Report, Result, aside};

#[derive(clap::Args)]
pub struct Arguments {
    /// A recording, a save or a scene file
    a: PathBuf,
    /// Another, of any of those kinds. The two are compared at every tick that both have
    b: PathBuf,
    /// How to load a save, or the first state of a recording
    #[arg(long, value_enum, default_value = "best")]
    mode: Mode,
}

/// A file as a run of states. A save is a run of one.
struct Side<'a> {
    file: &'a Path,
    replay: Replay,
    first_tick: u64,
    /// Whether the current tick has replayed to another state than the recorded one.
    is_wrong: bool,
    /// How many aborts came just before the current tick.
    aborts: u64,
}

impl<'a> Side<'a> {
    fn open(file: &'a Path, mode: LoadMode) -> Result<Self> {
        let bytes = files::read(file)?;
        let replay = match FileKind::of(&bytes) {
            None => SceneFile::parse(&bytes).and_then(|file| Replay::open(&file.to_recording()?)),
            Some(FileKind::Recording) => Replay::open_with(&bytes, mode),
            Some(FileKind::Save) => Kernel::load(&bytes, mode).and_then(|mut kernel| {
                kernel.start_recording()?;
                Replay::open(&kernel.stop_recording())
            }),
            Some(FileKind::Tick) => {
                return Err(Failure::usage(file, "a stored tick holds only changes, and no room to compare"));
            }
            Some(FileKind::Snapshot) => {
                return Err(Failure::usage(
                    file,
                    "a collision snapshot has no ticks; `twinstep inspect` gives its hash",
                ));
            }
        };
        let replay = replay.in_file(file)?;
        if !replay.is_verified() {
            aside(&format!(
                "note: {} was rebuilt from its scene, so its ticks differ from the recorded ones",
                file.display()
            ));
        }
        Ok(Self { file, first_tick: replay.kernel().tick(), replay, is_wrong: false, aborts: 0 })
    }

    fn tick(&self) -> u64 {
        self.replay.kernel().tick()
    }

    /// Plays a tick, and says whether there was one.
    fn advance(&mut self) -> Result<bool> {
        let aborts = self.replay.aborts();
        let played = replay::advance(&mut self.replay, self.file)?;
        self.is_wrong = matches!(played, Played::WrongHash);
        self.aborts = self.replay.aborts() - aborts;
        Ok(!matches!(played, Played::End))
    }
}

pub fn main(arguments: &Arguments, report: Report) -> Result<Outcome> {
    let mode = arguments.mode.into();
    let (mut a, mut b) = (Side::open(&arguments.a, mode)?, Side::open(&arguments.b, mode)?);
    let mut progress = Progress::new(a.tick().min(b.tick())..=a.replay.last_tick().min(b.replay.last_tick()), true);
    // The first and the last tick at which both were the same.
    let mut agreed: Option<(u64, u64)> = None;
    let found = loop {
        if a.tick() == b.tick() && a.replay.kernel().state_hash() != b.replay.kernel().state_hash() {
            break Some(difference(&a, &b));
        }
        if let Some(side) = [&a, &b].into_iter().find(|side| side.is_wrong) {
            break Some(wrong_hash(side));
        }
        if a.tick() == b.tick() {
            agreed = Some((agreed.map_or(a.tick(), |(first, _)| first), a.tick()));
        }
        progress.show(a.tick().min(b.tick()));
        let behind = if a.tick() <= b.tick() { &mut a } else { &mut b };
        if !behind.advance()? {
            break None;
        }
    };
    drop(progress);

    let (text, value, outcome) = match (found, agreed) {
        (None, Some((first, last))) => {
            let (text, value) = agreement(&a, &b, first, last);
            (text, value, Outcome::Done)
        }
        (found, _) => {
            let (text, value) = found.unwrap_or_else(|| difference(&a, &b));
            (text, value, Outcome::Differs)
        }
    };
    report.print(&text, &value).map(|()| outcome)
}

fn agreement(a: &Side<'_>, b: &Side<'_>, first: u64, last: u64) -> (String, Value) {
    let mut text = if first == last {
        format!("the same at tick {last}")
    } else {
        format!("the same from tick {first} to {last}")
    };
    for side in [a, b].into_iter().filter(|side| side.replay.last_tick() > last) {
        text += &format!("\n{} goes on to tick {}", side.file.display(), side.replay.last_tick());
    }
    (text, json!({"same": true, "firstTick": first, "lastTick": last}))
}

fn wrong_hash(side: &Side<'_>) -> (String, Value) {
    let (file, tick) = (side.file.display().to_string(), side.tick());
    let (recorded, hash) = (side.replay.recorded_hash(), side.replay.kernel().state_hash());
    let text = format!(
        "tick {tick} of {file} does not replay as it was recorded\nrecorded {recorded}\nreplayed {hash}\n\
         To see the fields, diff it with a save of that tick from the machine that recorded it."
    );
    (text, json!({"same": false, "tick": tick, "wrongHash": {"file": file, "recordedHash": recorded, "hash": hash}}))
}

fn difference(a: &Side<'_>, b: &Side<'_>) -> (String, Value) {
    let found = fields::between_scenes(a.replay.kernel().scene(), b.replay.kernel().scene());
    let tick = (a.tick() == b.tick()).then(|| a.tick());
    let files = format!("({} | {})", a.file.display(), b.file.display());
    let mut lines = vec![match tick {
        Some(tick) => format!("first difference at tick {tick} {files}"),
        None => format!("no tick in common, so these are ticks {} and {} {files}", a.tick(), b.tick()),
    }];
    let mut list = |title: String, fields: &[Difference]| {
        if !fields.is_empty() {
            lines.push(title);
            lines.extend(fields.iter().map(Difference::line));
        }
    };
    if let Some(id) = found.entities.first() {
        let count = found.entities.len();
        let among = if count == 1 { String::new() } else { format!(", the first of {count} that differ") };
        list(format!("entity {id}{among}:"), &found.entity_fields);
    }
    list("the room:".into(), &found.room_fields);

    let both_played = tick.is_some() && [a, b].iter().all(|side| side.tick() > side.first_tick);
    let input = both_played.then(|| fields::between(a.replay.input(), b.replay.input()));
    list("that tick's input:".into(), input.as_deref().unwrap_or_default());
    if both_played && a.aborts != b.aborts {
        lines.push(format!("aborts before that tick: {} | {}", a.aborts, b.aborts));
    } else if input.as_ref().is_some_and(Vec::is_empty) {
        lines.push("That tick's input is the same: look for an earlier abort, or a room rebuilt from a scene.".into());
    }
    let value = json!({
        "same": false, "tick": tick, "entity": found.entities.first(),
        "field": found.entity_fields.iter().chain(&found.room_fields).next().map(|first| &first.field),
        "entityFields": found.entity_fields, "roomFields": found.room_fields, "entities": found.entities,
        "inputFields": input, "aborts": [a.aborts, b.aborts],
    });
    (lines.join("\n"), value)
}
