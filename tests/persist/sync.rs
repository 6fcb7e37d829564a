//! The sync test: at every tick, go back up to 8 ticks, play them again, and compare with a run that never went back.

use std::fs;

use serde_json::json;
use twinstep::{Contact, EventKind, Kernel, LoadMode, Replay, SceneChanges, apply_changes};

use crate::random;
use crate::support::{Attempt, Script, path, play, typed};

const MAX_ROLLBACK: usize = 8;

/// A way to copy a kernel, for going back to a checkpoint.
type Restore = fn(&Kernel) -> Kernel;

fn by_save(kernel: &Kernel) -> Kernel {
    Kernel::load(&kernel.save().unwrap(), LoadMode::Exact).unwrap()
}

/// What a host sees of one attempt, and what each entity touches after it.
fn seen(kernel: &mut Kernel, attempt: &Attempt) -> (Vec<String>, Vec<Vec<Contact>>) {
    let played = play(kernel, std::slice::from_ref(attempt));
    (played, kernel.scene().entities.iter().map(|entity| kernel.contacts(&entity.id)).collect())
}

/// The first attempt whose hash or output differs after a rollback, if any.
fn first_desync(script: &Script, restore: Restore) -> Option<usize> {
    let mut kernel = script.after(0);
    let mut straight = script.after(0);
    let expected = Vec::from_iter(script.attempts.iter().map(|attempt| seen(&mut straight, attempt)));
    // Each is the state before the attempt of the same index.
    let mut checkpoints = Vec::new();
    for now in 0..script.attempts.len() {
        checkpoints.push(kernel.fork());
        // The present is played on a wrong guess and thrown away, as a client does while it waits for input.
        kernel.step(&twinstep::TickInput::default()).unwrap();
        let from = now.saturating_sub(now * 4 % (MAX_ROLLBACK + 1));
        kernel = restore(&checkpoints[from]);
        for at in from..=now {
            if at > from {
                checkpoints[at] = kernel.fork();
            }
            if seen(&mut kernel, &script.attempts[at]) != expected[at] {
                return Some(at);
            }
        }
    }
    None
}

fn assert_in_sync(script: &Script, name: &str) {
    assert_eq!(first_desync(script, Kernel::fork), None, "{name}, by fork");
    assert_eq!(first_desync(script, by_save), None, "{name}, by save and load");
}

#[test]
fn every_golden_scene_rolls_back_exactly() {
    let files = fs::read_dir(path("golden")).unwrap().map(|entry| entry.unwrap().path());
    let scenes = Vec::from_iter(files.filter(|file| file.extension().is_some_and(|extension| extension == "json")));
    assert!(scenes.len() >= 20, "only {} golden scenes", scenes.len());
    for file in scenes {
        assert_in_sync(&Script::parse(&fs::read(&file).unwrap()), &file.display().to_string());
    }
}

#[test]
fn the_playground_rolls_back_exactly() {
    assert_in_sync(&Script::playground(), "the playground");
}

/// `TWINSTEP_SEEDS=1000` runs more of them.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("TWINSTEP_SEEDS").map_or(12, |count| count.parse().unwrap())
}

#[test]
fn random_scenes_roll_back_exactly() {
    for seed in seeds() {
        assert_in_sync(&random::script(seed, 60), &format!("seed {seed}"));
    }
}

#[test]
fn random_edits_of_solids_and_triggers_roll_back_exactly() {
    for seed in seeds() {
        assert_in_sync(&random::script_of_edits(seed, 40), &format!("seed {seed}"));
    }
}

#[test]
fn random_props_roll_back_exactly() {
    for seed in seeds() {
        assert_in_sync(&random::script_of_props(seed, 60), &format!("seed {seed}"));
    }
}

#[test]
fn random_props_replay_and_follow_from_their_stored_changes() {
    let (mut breaks, mut impacts, mut sensed) = (0, 0, 0);
    for seed in seeds() {
        let script = random::script_of_props(seed, 60);
        let mut kernel = script.after(10);
        let mut stored = kernel.scene();
        kernel.start_recording().unwrap();
        for Attempt { input, abort } in &script.attempts[10..] {
            let output = kernel.prepare(kernel.tick() + 1, input).unwrap();
            let changes: SceneChanges = typed(json!(kernel.pending_changes().unwrap()));
            if *abort {
                kernel.abort();
                continue;
            }
            kernel.commit().unwrap();
            stored = apply_changes(&stored, &changes).unwrap();
            assert!(stored == kernel.scene(), "seed {seed}, tick {}", stored.tick);
            breaks += output.events.iter().filter(|event| event.kind == EventKind::JointBreak).count();
            (impacts, sensed) = (impacts + output.impacts.len(), sensed + changes.add_sensing.len());
        }
        let mut replay = Replay::open(&kernel.stop_recording()).unwrap();
        while replay.advance().unwrap_or_else(|error| panic!("seed {seed}: {error}")).is_some() {}
        assert_eq!(replay.kernel().state_hash(), kernel.state_hash(), "seed {seed}");
        assert_eq!(Kernel::new(stored).unwrap().state_hash(), kernel.state_hash(), "seed {seed}");
    }
    println!("{breaks} breaks, {impacts} impacts, {sensed} sensed pairs");
    assert!(breaks.min(impacts).min(sensed) >= seeds().count(), "the scripts hardly break, strike or sense");
}

#[test]
fn a_grid_that_was_edited_as_a_trigger_and_then_made_solid_rolls_back_and_replays() {
    let script = Script::parse(
        br#"{"entities": [{"id": "pond", "collider": {"shape": "box", "collision": "trigger"},
                           "instanceSet": {"layout": "grid", "cellSize": [1, 1, 1], "cells": [3, -1, -12]}}],
             "ticks": [{}, {"set": [{"id": "pond", "instanceSet": {"addCells": [-10, -1, 8, -7, -1, 7]}}]},
                       {"set": [{"id": "pond", "collider": {"collision": "solid"}},
                                {"id": "b", "transform": {"position": [-8, 1, 8]}, "collider": {"shape": "box", "size": [2, 1, 2]},
                                 "rigidBody": {"angularVelocity": [0.3, 0.5, 0.2]}}]},
                       {"repeat": 20}]}"#,
    );
    assert_in_sync(&script, "the pond");
    let mut kernel = script.after(2);
    kernel.start_recording().unwrap();
    play(&mut kernel, &script.attempts[2..]);
    let mut replay = Replay::open(&kernel.stop_recording()).unwrap();
    while replay.advance().unwrap().is_some() {}
    assert_eq!(replay.kernel().state_hash(), kernel.state_hash());
}

#[test]
fn a_checkpoint_without_the_solvers_state_is_caught() {
    let cold: Restore = |kernel| Kernel::new(kernel.scene()).unwrap();
    for seed in 0..4 {
        assert!(first_desync(&random::script(seed, 60), cold).is_some(), "seed {seed}");
    }
}

#[test]
fn a_checkpoint_without_the_touching_pairs_is_caught() {
    // With no dynamic body a cold rebuild is exact, so the pairs are all that this copy drops.
    let script = Script::parse(
        br#"{"entities": [{"id": "zone", "collider": {"shape": "box", "size": [9, 9, 9], "collision": "trigger"}},
                          {"id": "hero", "characterMovement": {"enableKcc": true}}],
             "ticks": [{"repeat": 12, "intents": [{"entity": "hero", "move": {"x": 1, "z": 0}}]}]}"#,
    );
    let forgetful: Restore = |kernel| {
        let mut scene = kernel.scene();
        scene.touching.clear();
        Kernel::new(scene).unwrap()
    };
    assert_eq!(first_desync(&script, |kernel| Kernel::new(kernel.scene()).unwrap()), None);
    assert!(first_desync(&script, forgetful).is_some());
}
