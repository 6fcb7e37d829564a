//! The `twinstep` command. It reaches files and the terminal only through `crate::system`, so that the npm package
//! can run the same code as WebAssembly.

mod diff;
mod fields;
mod files;
mod inspect;
mod package;
mod progress;
mod replay;
mod report;
mod run;

use std::ffi::OsString;

use clap::{Parser, Subcommand};

use crate::system;
use report::{Outcome, Report};

const AFTER_HELP: &str = "\
Examples:
  twinstep run pile.json --record pile.rec    Run a scene file, and record it
  twinstep replay pile.rec --until 40 --save tick40.save
  twinstep diff server.rec client.rec         Find a desync
  twinstep inspect tick40.save --entity crate
  npx twinstep import level.glb --scene level.json
  npx twinstep view level.glb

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
    /// Write the scene of a glTF file (in the npm package)
    Import(package::Import),
    /// Show a scene file, save, recording or glTF file in a browser (in the npm package)
    View(package::View),
}

/// Runs a command line, whose first word is the program's name, and returns the exit code.
pub fn main(words: impl IntoIterator<Item = OsString>) -> u8 {
    let cli = match Cli::try_parse_from(words) {
        Ok(cli) => cli,
        Err(usage) => {
            // With nowhere left to complain, the exit code still tells.
            let _ = system::print_usage(&usage);
            return if usage.use_stderr() { 2 } else { 0 };
        }
    };
    let report = Report { json: cli.json };
    let outcome = match &cli.command {
        Command::Run(arguments) => run::main(arguments, report),
        Command::Replay(arguments) => replay::main(arguments, report),
        Command::Diff(arguments) => diff::main(arguments, report),
        Command::Inspect(arguments) => inspect::main(arguments, report),
        Command::Import(arguments) => package::import(arguments, report),
        Command::View(arguments) => package::view(arguments, report),
    };
    match outcome {
        Ok(Outcome::Done) => 0,
        Ok(Outcome::Differs) => 1,
        Err(failure) => {
            report.failure(&failure);
            2
        }
    }
}
