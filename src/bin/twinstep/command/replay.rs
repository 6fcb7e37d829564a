//! `twinstep replay`

use std::path::{Path, PathBuf};

use serde_json::json;
use twinstep::internal::{FileHeader, FileKind};
use twinstep::{Replay, SIMULATION_VERSION, TickOutput};

use super::files::{self, Mode, Outputs};
use super::progress::Progress;
use super::report::{Failure, InFile, Outcome, Report, Result, counted};

#[derive(clap::Args)]
pub struct Arguments {
    /// A recording; - reads standard input
    file: PathBuf,
    /// Stop at this tick
    #[arg(long, value_name = "TICK")]
    until: Option<u64>,
    /// Print every tick: its hash, what moved and its events
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    outputs: Outputs,
    /// How to load the recording's first state
    #[arg(long, value_enum, default_value = "best")]
    mode: Mode,
}

pub enum Played {
    Tick(Box<TickOutput>),
    /// The tick ran, and led to another state than the recorded one.
    WrongHash,
    End,
}

pub fn advance(replay: &mut Replay, file: &Path) -> Result<Played> {
    match replay.advance() {
        Err(error) if error.path() == "stateHash" => Ok(Played::WrongHash),
        other => Ok(other.in_file(file)?.map_or(Played::End, |output| Played::Tick(output.into()))),
    }
}

pub fn main(arguments: &Arguments, report: Report) -> Result<Outcome> {
    let Arguments { file, outputs, .. } = arguments;
    let bytes = files::read(file)?;
    files::check_outputs(file, &[&outputs.save, &outputs.scene])?;
    if FileKind::of(&bytes).is_none_or(|kind| kind == FileKind::Save) {
        let hint = "this is not a recording; `twinstep run FILE --record OUT` makes one from a scene file or a save";
        return Err(Failure::usage(file, hint));
    }
    let mut replay = Replay::open_with(&bytes, arguments.mode.into()).in_file(file)?;
    let version = FileHeader::read(&bytes, FileKind::Recording).in_file(file)?.simulation_version;
    drop(bytes);
    let (first, last) = (replay.kernel().tick(), replay.last_tick());
    let until = arguments.until.unwrap_or(last);
    if !(first..=last).contains(&until) {
        return Err(Failure::usage(file, format!("--until {until} is outside the recorded ticks, {first} to {last}")));
    }

    let mut progress = Progress::new(first..=until, !arguments.trace);
    let (mut ticks, mut is_wrong) = (0, false);
    while replay.kernel().tick() < until && !is_wrong {
        match advance(&mut replay, file)? {
            Played::Tick(output) if arguments.trace => report.tick(replay.kernel(), &output)?,
            Played::Tick(output) => progress.show(output.tick),
            Played::WrongHash => is_wrong = true,
            Played::End => break,
        }
        ticks += 1;
    }
    drop(progress);
    outputs.write(replay.kernel())?;

    let (tick, hash, recorded) = (replay.kernel().tick(), replay.kernel().state_hash(), replay.recorded_hash());
    let played = format!("replayed {} from tick {first} to {tick}", counted(ticks, "tick", "ticks"));
    let mut text = match (is_wrong, replay.is_verified()) {
        (true, _) => format!("tick {tick} does not replay as it was recorded\nrecorded {recorded}\nreplayed {hash}"),
        (false, true) => format!("{played}; every hash matches\nhash {hash}"),
        (false, false) if version != SIMULATION_VERSION => format!(
            "{played}; its hashes cannot be verified, as it is of simulation version {version} and this release has \
             version {SIMULATION_VERSION}\nhash {hash}"
        ),
        (false, false) => format!("{played}; no hash was verified, as the first state was rebuilt\nhash {hash}"),
    };
    if replay.is_truncated() {
        text = format!("the recording was cut off after tick {last}\n{text}");
    }
    let value = json!({
        "verified": replay.is_verified() && !is_wrong, "wrongTick": is_wrong.then_some(tick), "firstTick": first,
        "tick": tick, "ticks": ticks, "aborts": replay.aborts(), "truncated": replay.is_truncated(),
        "hash": hash, "recordedHash": recorded,
    });
    report.print(&text, &value)?;
    Ok(if is_wrong { Outcome::Differs } else { Outcome::Done })
}
