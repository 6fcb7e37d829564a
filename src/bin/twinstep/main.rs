//! The `twinstep` command.

mod diff;
mod fields;
mod files;
mod inspect;
mod progress;
mod replay;
mod report;
mod run;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use report::{Outcome, Report};

const AFTER_HELP: &str = "\
Examples:
  twinstep run pile.json --record pile.rec    Run a scene file, and record it
  twinstep replay pile.rec --until 40 --save tick40.save
  twinstep diff server.rec client.rec         Find a desync
  twinstep inspect tick40.save --entity crate

Exit codes:
  0  Done; for diff, no difference
  1  diff found a difference, or replay found a wrong hash
  2  Wrong arguments, or a file that cannot be read, written or used";

/// Runs, replays, compares and inspects Twinstep's scene files, saves and recordings.
#[derive(Parser)]
#[command(name = "twinstep", version, after_help = AFTER_HELP)]
struct Cli {
    /// Print results and errors as JSON on standard output, one object a line
    #[arg(long, global = true, display_order = 100)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run a scene file with its ticks, or go on from a save
    Run(run::Arguments),
    /// Play a recording, and verify the hash of every tick
    Replay(replay::Arguments),
    /// Find the first tick, entity and field at which two files differ
    Diff(diff::Arguments),
    /// Check a scene file, save, recording or collision snapshot, and say what it holds
    Inspect(inspect::Arguments),
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let report = Report { json: cli.json };
    let outcome = match &cli.command {
        Command::Run(arguments) => run::main(arguments, report),
        Command::Replay(arguments) => replay::main(arguments, report),
        Command::Diff(arguments) => diff::main(arguments, report),
        Command::Inspect(arguments) => inspect::main(arguments, report),
    };
    match outcome {
        Ok(Outcome::Done) => ExitCode::SUCCESS,
        Ok(Outcome::Differs) => ExitCode::from(1),
        Err(failure) => {
            report.failure(&failure);
            ExitCode::from(2)
        }
    }
}
