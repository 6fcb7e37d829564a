//! Seeded sequences of every operation, valid and invalid, against a simple model.
//!
//! `TWINSTEP_OPERATIONS` sets how many run, and `TWINSTEP_SEED` the first room. A failure prints its seed and its
//! shrunk operations, as a line for `regressions.jsonl`.

mod generate;
mod ledger;
mod mistakes;
mod queries;
mod room;
mod shrink;

use std::panic::catch_unwind;

use serde_json::{Value, json};

use self::generate::Generator;
use self::room::{Room, Tally};
use crate::support::{setting, unless_it_hangs};

const OPERATIONS_PER_ROOM: u64 = 200;

/// The room after these operations, or the message of the check that failed.
fn play(operations: &[Value]) -> Result<Room, String> {
    let played = catch_unwind(|| {
        let mut room = Room::new();
        operations.iter().for_each(|operation| room.run(operation));
        room
    });
    played.map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        text.unwrap_or_default().into()
    })
}

/// A failure's words without its values, so that shrinking keeps to one fault.
fn kind(message: &str) -> String {
    let line = message.lines().next().unwrap_or_default().trim_start_matches("assertion `left == right` failed: ");
    let cause = line.split_once("aborted").and_then(|(_, rest)| rest.split_once(": ")).map_or(line, |(_, cause)| cause);
    cause.chars().take_while(|c| *c != ':').filter(|c| !c.is_ascii_digit()).take(40).collect()
}

#[test]
fn random_use_keeps_every_promise() {
    let (first, rooms) = (setting("TWINSTEP_SEED", 0), setting("TWINSTEP_OPERATIONS", 20_000) / OPERATIONS_PER_ROOM);
    let (mut tally, mut failures) = (Tally::default(), Vec::<String>::new());
    for seed in first..first + rooms {
        let operations = Generator::operations(seed, OPERATIONS_PER_ROOM as usize);
        match unless_it_hangs(&format!("seed {seed}"), || play(&operations)) {
            Ok(room) => tally += room.tally,
            Err(message) if failures.contains(&kind(&message)) => println!("seed {seed} too: {}", kind(&message)),
            Err(message) => {
                let fails = |operations: &[Value]| play(operations).is_err_and(|other| kind(&other) == kind(&message));
                let end = Vec::from_iter(0..operations.len()).partition_point(|&end| !fails(&operations[..end]));
                let least = shrink::shrink(operations[..end].to_vec(), fails);
                println!("seed {seed} fails: {}\nshrunk: {}", play(&least).err().unwrap_or_default(), json!(least));
                failures.push(kind(&message));
            }
        }
    }
    println!("{rooms} rooms: {tally:?}");
    assert!(
        failures.is_empty(),
        "{} kinds of failure; each has a line above that starts with its seed",
        failures.len()
    );
    let Tally { committed, refused, events, breaks, impacts, sensed } = tally;
    assert!(committed > 2 * refused && events > rooms, "the operations hardly reach the simulation");
    assert!(breaks.min(impacts).min(sensed) >= rooms / 4, "the operations hardly break, strike or sense");
}

#[test]
fn what_once_failed_passes() {
    for (line, text) in (1..).zip(include_str!("regressions.jsonl").lines()) {
        let operations: Vec<Value> = serde_json::from_str(text).unwrap();
        let room = unless_it_hangs(&format!("line {line}"), || play(&operations));
        assert!(
            room.unwrap_or_else(|message| panic!("line {line}: {message}")).tally.committed > 0,
            "line {line} is idle"
        );
    }
}
