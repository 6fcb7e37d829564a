//! Stored ticks as bytes, and `Recovery`.

use serde_json::json;
use twinstep::{EntityPatch, ErrorCode, Kernel, Recovery, Scene, SceneChanges, TickInput};

use crate::random;
use crate::support::{Attempt, Script, assert_mentions, crates, ground, idle, level, refusal, typed};

/// One committed tick, as it was stored in each form, and the scene after it.
struct Stored {
    bytes: Vec<u8>,
    changes: SceneChanges,
    scene: Scene,
}

fn log_of(kernel: &mut Kernel, attempts: &[Attempt]) -> Vec<Stored> {
    let mut log = Vec::new();
    for Attempt { input, abort } in attempts {
        kernel.prepare(kernel.tick() + 1, input).unwrap();
        let (bytes, changes) =
            (kernel.pending_changes_bytes().unwrap(), typed(json!(kernel.pending_changes().unwrap())));
        if *abort {
            kernel.abort();
        } else {
            kernel.commit().unwrap();
            log.push(Stored { bytes, changes, scene: kernel.scene() });
        }
    }
    log
}

fn falling_crates(ticks: usize) -> (Recovery, Vec<Stored>) {
    let mut kernel = Kernel::new(Scene::new().entities(crates(2))).unwrap();
    (Recovery::new(kernel.scene()).unwrap(), log_of(&mut kernel, &idle(ticks)))
}

fn scene_of(recovery: &Recovery) -> Scene {
    recovery.to_kernel().unwrap().scene()
}

fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len() - 32);
    bytes.extend(*blake3::hash(&bytes).as_bytes());
    bytes
}

#[test]
fn bytes_json_and_a_mix_of_them_give_the_scene_of_every_tick() {
    let random = (0..6).flat_map(|seed| [random::script_of_props(seed, 30), random::script_of_edits(seed, 30)]);
    for (n, script) in random.chain([Script::playground()]).enumerate() {
        let mut kernel = script.after(0);
        // The second starts from the scene as it was written, which lacks what building a room fills in.
        let starts =
            [Recovery::new(kernel.scene()), Recovery::new(script.scene), Recovery::from_save(&kernel.save().unwrap())];
        let [mut bytes, mut json, mut mixed] = starts.map(Result::unwrap);
        for (i, stored) in log_of(&mut kernel, &script.attempts).iter().enumerate() {
            bytes.apply_bytes(&stored.bytes).unwrap();
            json.apply(&stored.changes).unwrap();
            if i % 2 == 0 { mixed.apply(&stored.changes) } else { mixed.apply_bytes(&stored.bytes) }.unwrap();
            assert!(json!(scene_of(&bytes)) == json!(stored.scene), "script {n}, entry {i}");
        }
        for recovery in [bytes, json, mixed] {
            assert_eq!(recovery.to_kernel().unwrap().state_hash(), kernel.state_hash(), "script {n}");
        }
    }
}

#[test]
fn ticks_that_are_already_held_are_skipped_and_a_missing_one_is_noticed() {
    let (_, log) = falling_crates(6);
    let mut recovery = Recovery::new(log[1].scene.clone()).unwrap();
    [0, 1, 2, 2, 3].iter().for_each(|&i| recovery.apply_bytes(&log[i].bytes).unwrap());
    assert_mentions(refusal(recovery.apply_bytes(&log[5].bytes), ErrorCode::TickOrder), &["follow tick 5", "at 4"]);
    refusal(recovery.apply(&log[2].changes), ErrorCode::TickOrder);
    let mut backwards = log[4].changes.clone();
    backwards.tick = 0;
    assert_eq!(refusal(recovery.apply(&backwards), ErrorCode::InvalidArgument).path(), "tick");
    assert!(scene_of(&recovery) == log[3].scene);
}

#[test]
fn a_retried_tick_replaces_one_that_was_written_and_then_aborted() {
    let mut kernel = Kernel::new(Scene::new().entities(crates(2))).unwrap();
    let mut recovery = Recovery::new(kernel.scene()).unwrap();
    let attempts = [
        (1, TickInput::new().remove(0), false),
        (1, TickInput::new().set(EntityPatch::new("loot")), true),
        (2, TickInput::new().remove(1), false),
        (3, TickInput::new(), true),
    ];
    for (tick, input, commits) in attempts {
        kernel.prepare(tick, &input).unwrap();
        recovery.apply_bytes(&kernel.pending_changes_bytes().unwrap()).unwrap();
        if commits { kernel.commit().unwrap() } else { kernel.abort() }
    }
    assert!(scene_of(&recovery) == kernel.scene());
}

#[test]
fn every_damaged_byte_and_every_cut_is_corrupt_data_and_changes_nothing() {
    let (mut recovery, log) = falling_crates(1);
    let (before, bytes) = (scene_of(&recovery), &log[0].bytes);
    for at in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[at] ^= 1 << (at % 8);
        refusal(recovery.apply_bytes(&damaged), ErrorCode::CorruptData);
        refusal(recovery.apply_bytes(&bytes[..at]), ErrorCode::CorruptData);
    }
    assert!(scene_of(&recovery) == before);
    let save = recovery.to_kernel().unwrap().save().unwrap();
    assert_mentions(refusal(recovery.apply_bytes(&save), ErrorCode::CorruptData), &["a stored tick, got a save"]);
    assert_mentions(refusal(Recovery::from_save(bytes), ErrorCode::CorruptData), &["a save, got a stored tick"]);
}

#[test]
fn a_later_format_is_unsupported_and_any_simulation_version_is_read() {
    let (mut recovery, log) = falling_crates(1);
    let [later_format, later_simulation] = [8, 12].map(|at| {
        let mut bytes = log[0].bytes.clone();
        bytes[at] += 1;
        resealed(bytes)
    });
    assert_mentions(refusal(recovery.apply_bytes(&later_format), ErrorCode::Unsupported), &["format version 2"]);
    recovery.apply_bytes(&later_simulation).unwrap();
    assert!(scene_of(&recovery) == log[0].scene);
}

#[test]
fn a_tick_that_is_refused_halfway_leaves_the_one_before() {
    let (mut recovery, log) = falling_crates(1);
    let (before, mut changes) = (scene_of(&recovery), log[0].changes.clone());
    changes.set.push(EntityPatch::new("far").position([f64::NAN, 0.0, 0.0]));
    assert_eq!(refusal(recovery.apply(&changes), ErrorCode::InvalidArgument).path(), "set[2].transform.position.x");
    assert!(scene_of(&recovery) == before);

    let mut other_room = Recovery::new(Scene::new().entities(crates(1))).unwrap();
    assert_mentions(refusal(other_room.apply_bytes(&log[0].bytes), ErrorCode::CorruptData), &["entity 1", "lacks"]);
}

#[test]
fn a_tick_costs_what_it_changed_and_not_the_level() {
    let allocated = |statics: u64| {
        let mesh = level();
        let posts = (0..statics).map(|i| twinstep::Entity::new(100 + i).position([i as f64, 50.0, 0.0]));
        let entities = crates(3)
            .into_iter()
            .chain(posts)
            .chain((statics > 0).then(|| ground("level", &mesh).position([0.0, -9.0, 0.0])));
        let mut kernel = Kernel::new(Scene::new().entities(Vec::from_iter(entities))).unwrap();
        let mut recovery = Recovery::new(kernel.scene()).unwrap();
        kernel.prepare(1, &TickInput::new()).unwrap();
        allocation_counter::measure(|| recovery.apply_bytes(&kernel.pending_changes_bytes().unwrap()).unwrap())
            .bytes_total
    };
    assert!(allocated(500) <= allocated(0) * 5 / 4);
}

#[test]
fn a_moving_body_takes_at_most_eighty_bytes() {
    let size = |count| {
        let mut kernel = Kernel::new(Scene::new().entities(crates(count))).unwrap();
        log_of(&mut kernel, &idle(3))[2].bytes.len()
    };
    assert!(size(101) - size(1) <= 100 * 80, "{} bytes", size(101));
}

#[test]
fn there_are_no_bytes_without_a_pending_tick() {
    refusal(Kernel::new(Scene::new()).unwrap().pending_changes_bytes(), ErrorCode::TickOrder);
}
