//! Files of format version 1, as the first release wrote them. Every release must pass this, with the files unchanged.
//!
//! `scene.json` is the source of the rest. `recording.rec` is all of its run, and the others are the room in mid-impact
//! at tick 14: its save, its collision snapshot, and what `scene()` gave. `next.tick` is the stored tick after
//! that, and `next-scene.json` its result; the second release wrote these two.
//!
//! Only collision snapshots have a version 2. Its folder holds one, and the scene that it came from.

use serde_json::json;
use twinstep::{
    CollisionSnapshot, Filter, Kernel, LoadMode, Ray, Recovery, Replay, SIMULATION_VERSION, Scene, SceneFile,
};

use crate::support::{PLAYGROUND, Script, path, play};

const SAVED_TICK: usize = 14;
/// The simulation version that wrote them.
const WRITTEN_BY: u32 = 2;
const LAST_TICK: u64 = 40;

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(path("tests/persist/fixtures/v1").join(name)).unwrap()
}

fn saved_scene() -> Scene {
    SceneFile::parse(&fixture("saved-scene.json")).unwrap().scene
}

/// Whatever `old` holds, `new` holds too. A later release may add fields.
fn assert_holds(new: &serde_json::Value, old: &serde_json::Value, place: &str) {
    match (old, new.as_array()) {
        (serde_json::Value::Object(fields), _) => {
            fields.iter().for_each(|(name, value)| assert_holds(&new[name], value, &format!("{place}.{name}")));
        }
        (serde_json::Value::Array(items), Some(now)) if now.len() == items.len() => {
            items.iter().enumerate().for_each(|(i, item)| assert_holds(&now[i], item, &format!("{place}[{i}]")));
        }
        _ => assert_eq!(new, old, "{place}"),
    }
}

#[test]
fn the_scene_files_open_whole() {
    let mut run = SceneFile::parse(PLAYGROUND.as_bytes()).unwrap().start().unwrap();
    while run.advance().unwrap().is_some() {}
    assert_eq!(run.kernel().tick(), LAST_TICK);

    let mut stored: serde_json::Value = serde_json::from_slice(&fixture("saved-scene.json")).unwrap();
    stored.as_object_mut().unwrap().remove("version");
    assert_holds(&json!(Kernel::new(saved_scene()).unwrap().scene()), &stored, "scene");
}

#[test]
fn a_stored_scene_keeps_the_hashes_that_the_first_release_gave_it() {
    let scene = br#"{"entities": [
        {"id": 1, "instanceSet": {"layout": "free", "instances": [{"position": [1, 2, 3]}, {"position": [4, 0, 0], "scale": [2, 2, 2]}]}},
        {"id": 2, "instanceSet": {"layout": "grid", "cellSize": [1, 1, 1], "cells": [0, 0, 0, 9, 0, 0]}}
    ]}"#;
    let kernel = Kernel::new(SceneFile::parse(scene).unwrap().scene).unwrap();
    assert_eq!(kernel.state_hash(), "5fd2eec100c37c5200a45ea405e27786f140091e43e07dc62ce7bb3a19912005");
    let snapshot = kernel.collision_snapshot().unwrap();
    assert_eq!(snapshot.hash(), "085446822d6e36af9a3c78e4894a018170d52f8e3444bb903f3e4a57096246d2");
}

#[test]
fn a_stored_character_keeps_the_text_of_its_json() {
    let text = serde_json::to_string(&twinstep::CharacterMovement::new()).unwrap();
    assert!(text.contains(r#""floorProbeDistance":0.1,"onFloor":false,"stepHeight":0.0"#), "{text}");
}

#[test]
fn the_save_opens_whole_and_in_its_own_simulation_version_goes_on_exactly() {
    for mode in [LoadMode::Best, LoadMode::Scene] {
        assert!(Kernel::load(&fixture("room.save"), mode).unwrap().scene() == saved_scene());
    }
    let (mut loaded, script) = (Kernel::load(&fixture("room.save"), LoadMode::Best).unwrap(), Script::playground());
    assert_eq!(loaded.loaded_exactly(), SIMULATION_VERSION == WRITTEN_BY);
    let mut twin = if loaded.loaded_exactly() { script.after(SAVED_TICK) } else { Kernel::new(saved_scene()).unwrap() };
    let rest = &script.attempts[SAVED_TICK..];
    assert!(play(&mut loaded, rest) == play(&mut twin, rest));
}

#[test]
fn the_recording_gives_every_input_and_in_its_own_simulation_version_every_hash() {
    let mut replay = Replay::open(&fixture("recording.rec")).unwrap();
    let script = Script::playground();
    assert!(replay.kernel().scene() == Kernel::new(script.scene).unwrap().scene());
    for attempt in script.attempts.iter().filter(|attempt| !attempt.abort) {
        replay.advance().unwrap().expect("a tick is missing");
        assert_eq!(replay.input(), &attempt.input);
    }
    assert!(replay.advance().unwrap().is_none());
    assert_eq!((replay.kernel().tick(), replay.is_truncated()), (LAST_TICK, false));
    assert_eq!(replay.is_verified(), SIMULATION_VERSION == WRITTEN_BY);
}

#[test]
fn the_stored_tick_leads_from_the_saved_room_to_the_next() {
    let mut recovery = Recovery::from_save(&fixture("room.save")).unwrap();
    recovery.apply_bytes(&fixture("next.tick")).unwrap();
    let next = SceneFile::parse(&fixture("next-scene.json")).unwrap().scene;
    assert!(next.tick > saved_scene().tick && recovery.to_kernel().unwrap().scene() == next);
}

#[test]
fn the_snapshot_holds_the_saved_rooms_solids() {
    let stored = CollisionSnapshot::from_bytes(&fixture("room.snapshot")).unwrap();
    let derived = Kernel::new(saved_scene()).unwrap().collision_snapshot().unwrap();
    assert!(!stored.debug_lines().is_empty());
    assert_eq!((stored.hash(), stored.debug_lines()), (derived.hash(), derived.debug_lines()));
}

#[test]
fn the_snapshot_of_version_2_holds_its_scenes_true_shapes() {
    let stored = CollisionSnapshot::from_bytes(include_bytes!("fixtures/v2/room.snapshot")).unwrap();
    let scene = SceneFile::parse(include_bytes!("fixtures/v2/scene.json")).unwrap().scene;
    assert_eq!(stored.hash(), Kernel::new(scene).unwrap().collision_snapshot().unwrap().hash());
    let tops =
        [[-2.0, 0.5, 0.0], [9.5, 1.0, 0.5], [10.3, 0.4, 5.0], [20.0, 0.5, 0.0], [30.2, 3.0, 0.2], [40.5, 5.0, 0.5]];
    for [x, y, z] in tops {
        let hit = stored.raycast(&Ray::new([x, 9.0, z], [0.0, -1.0, 0.0]), &Filter::new()).unwrap().unwrap();
        assert!((hit.point.y - y).abs() < 1e-9, "{hit:?}");
    }
}

#[test]
fn the_snapshot_of_version_3_holds_its_free_set_and_its_limit() {
    let stored = CollisionSnapshot::from_bytes(include_bytes!("fixtures/v3/room.snapshot")).unwrap();
    let scene = SceneFile::parse(include_bytes!("fixtures/v3/scene.json")).unwrap().scene;
    assert_eq!(stored.hash(), Kernel::new(scene).unwrap().collision_snapshot().unwrap().hash());
    for [x, y] in [[0.0, 1.5], [5.0, 3.0]] {
        let hit = stored.raycast(&Ray::new([x, 9.0, 0.0], [0.0, -1.0, 0.0]), &Filter::new()).unwrap().unwrap();
        assert!((hit.point.y - y).abs() < 1e-9, "{hit:?}");
    }
    let ball = serde_json::from_value(json!({"id": 1, "collider": {"shape": "sphere", "characterShape": "exact"}}));
    assert_eq!(stored.with(&[ball.unwrap()], &[]).unwrap_err().code(), twinstep::ErrorCode::BudgetExceeded);
}

#[test]
#[ignore = "writes the fixtures of a new format version into TWINSTEP_FIXTURES"]
fn write_fixtures() {
    let folder = path(&std::env::var("TWINSTEP_FIXTURES").expect("TWINSTEP_FIXTURES names the folder"));
    let room = Script::playground().after(SAVED_TICK);
    let mut next = Kernel::new(saved_scene()).unwrap();
    next.prepare(next.tick() + 1, &Script::playground().attempts[SAVED_TICK].input).unwrap();
    let files = [
        ("next.tick", next.pending_changes_bytes().unwrap()),
        ("next-scene.json", json!(next.pending_scene()).to_string().into_bytes()),
        ("saved-scene.json", json!(room.scene()).to_string().into_bytes()),
        ("room.save", room.save().unwrap()),
        ("room.snapshot", room.collision_snapshot().unwrap().to_bytes()),
        ("recording.rec", SceneFile::parse(PLAYGROUND.as_bytes()).unwrap().to_recording().unwrap()),
    ];
    for (name, bytes) in files {
        let mut file = std::fs::File::create_new(folder.join(name)).expect("a fixture is never written twice");
        std::io::Write::write_all(&mut file, &bytes).unwrap();
    }
}
