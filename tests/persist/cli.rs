//! The `twinstep` command, as a user runs it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{PLAYGROUND, Script, assert_mentions, layout};

/// An empty folder with the playground in it as `a.json`.
struct Folder(PathBuf);

impl Folder {
    fn new(name: &str) -> Self {
        let folder = Self(Path::new(env!("CARGO_TARGET_TMPDIR")).join("cli").join(name));
        if folder.0.exists() {
            fs::remove_dir_all(&folder.0).unwrap();
        }
        fs::create_dir_all(&folder.0).unwrap();
        folder.write("a.json", PLAYGROUND);
        folder
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.join(name)).unwrap()
    }

    /// Standard output and standard error.
    #[track_caller]
    fn run(&self, arguments: &str, exit_code: i32) -> [String; 2] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_twinstep"));
        let done = command.args(arguments.split_whitespace()).current_dir(&self.0).output().unwrap();
        let printed = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(done.status.code(), Some(exit_code), "{printed:?}");
        printed
    }

    #[track_caller]
    fn json(&self, arguments: &str, exit_code: i32) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json"), exit_code)[0]).unwrap()
    }
}

#[test]
fn a_recording_of_the_first_release_plays_to_its_end_with_no_options() {
    let folder = Folder::new("first-release");
    folder.write("old.rec", include_bytes!("fixtures/v1/recording.rec"));
    let [text, _] = folder.run("replay old.rec", 0);
    assert_mentions(text, &["to 40", "cannot be verified", "simulation version 2"]);
    assert_eq!(folder.json("replay old.rec", 0)["verified"], false);
}

#[test]
fn run_replay_and_a_continued_save_all_reach_the_librarys_hash() {
    let (folder, script) = (Folder::new("run"), Script::playground());
    let hash = script.after(script.attempts.len()).state_hash();
    let [text, warnings] = folder.run("run a.json --record a.rec --scene last.json", 0);
    assert_mentions(text, &["40 ticks", &hash]);
    assert_mentions(warnings, &["warning: tick 17, entity \"gone\""]);
    let [text, errors] = folder.run("replay a.rec", 0);
    assert_mentions(text, &["every hash matches", &hash]);
    assert_eq!(errors, "", "there is no progress bar in a pipe");
    assert_eq!(folder.json("inspect last.json", 0)["hash"], hash);
    assert_eq!(folder.json("replay a.rec --until 30 --save 30.save", 0)["tick"], 30);
    assert_eq!(folder.json("run 30.save --ticks 10", 0)["hash"], hash);

    let [trace, _] = folder.run("replay a.rec --trace --json", 0);
    let lines = Vec::from_iter(trace.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert_eq!((lines.len(), &lines[39]["tick"], &lines[39]["hash"]), (41, &json!(40), &json!(hash)));
}

#[test]
fn diff_names_the_first_tick_entity_and_field_and_the_input_behind_them() {
    let folder = Folder::new("diff");
    folder.write("b.json", PLAYGROUND.replace(r#""launch": [3, 4, 0]"#, r#""launch": [3, 4.001, 0]"#));
    folder.run("run a.json --record a.rec", 0);
    folder.run("run b.json --record b.rec", 0);
    let found = folder.json("diff a.rec b.rec", 1);
    assert_eq!(json!([found["tick"], found["entity"], found["field"]]), json!([17, "héro", "transform.position.y"]));
    assert_eq!(found["inputFields"], json!([{"field": "commands[1].launch.y", "a": 4.0, "b": 4.001}]));
    assert_mentions(&folder.run("diff a.rec b.rec", 1)[0], &["tick 17", "\"héro\"", "launch.y: 4.0 | 4.001"]);

    for (file, tick) in [("a", 16), ("a", 20), ("b", 20)] {
        folder.run(&format!("replay {file}.rec --until {tick} --save {file}{tick}.save"), 0);
    }
    assert_eq!(folder.json("diff a20.save b20.save", 1)["entity"], "héro");
    assert_eq!(folder.json("diff a16.save a20.save", 1)["tick"], Value::Null);
    assert_eq!(folder.json("diff b.rec a16.save", 0), json!({"same": true, "firstTick": 16, "lastTick": 16}));
    assert_eq!(folder.json("diff a.json a.rec", 0), json!({"same": true, "firstTick": 0, "lastTick": 40}));
}

#[test]
fn diff_shows_an_abort_that_only_one_side_made() {
    let folder = Folder::new("abort");
    folder.write("b.json", PLAYGROUND.replace(r#"{ "abort": true, "remove": ["ground"] },"#, ""));
    assert_mentions(&folder.run("diff a.json b.json", 1)[0], &["tick 17", "aborts before that tick: 1 | 0"]);
}

#[test]
fn a_wrong_hash_exits_with_1_and_a_cut_with_0() {
    let folder = Folder::new("hash");
    folder.run("run a.json --record a.rec", 0);
    let recording = folder.read("a.rec");
    let mut payloads = layout::payloads(&recording);
    payloads[5][9] ^= 1;
    folder.write("wrong.rec", layout::recording(&payloads));
    assert_eq!(folder.json("replay wrong.rec", 1)["wrongTick"], 5);
    let found = folder.json("diff a.rec wrong.rec", 1);
    assert_eq!(json!([found["tick"], found["wrongHash"]["file"]]), json!([5, "wrong.rec"]));

    folder.write("cut.rec", &recording[..recording.len() - 5]);
    assert_mentions(&folder.run("replay cut.rec", 0)[0], &["cut off after tick 39", "every hash matches"]);
}

#[test]
fn inspect_knows_every_kind_of_file() {
    let folder = Folder::new("inspect");
    folder.run("run a.json --record a.rec --save a.save", 0);
    let snapshot = Script::playground().after(0).collision_snapshot().unwrap();
    folder.write("a.snapshot", snapshot.to_bytes());
    folder.write("next.save", layout::of_next_simulation(&folder.read("a.save")));
    let facts = [
        ("a.json", json!({"kind": "scene", "entities": 17, "joints": 2, "meshTriangles": 4, "scriptedTicks": 40})),
        ("a.rec", json!({"kind": "recording", "tick": 0, "lastTick": 40, "truncated": false})),
        ("a.save", json!({"kind": "save", "tick": 40, "characters": 1, "continuesExactly": true})),
        ("next.save", json!({"tick": 40, "continuesExactly": false})),
        ("a.snapshot", json!({"kind": "snapshot", "hash": snapshot.hash()})),
        ("a.json --entity 4", json!({"id": 4})),
        ("a.json --entity \"4\"", json!({"id": "4"})),
        ("a.save --entity door", json!({"id": "door"})),
    ];
    for (arguments, expected) in facts {
        let found = folder.json(&format!("inspect {arguments}"), 0);
        expected.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&found[key], value, "{arguments}"));
    }
}

#[test]
fn failures_exit_with_2_name_the_file_and_lose_nothing() {
    let folder = Folder::new("failures");
    folder.write("bad.json", "{\"entities\": [\n{\"id\": 1, \"rigidBody\": {\"mass\": -1}}]}");
    folder.write("kept.save", "precious");
    folder.run("run a.json --record a.rec", 0);
    let failures = [
        ("run bad.json --save kept.save --record kept.rec", "bad.json: entities[0].rigidBody.mass"),
        ("run missing.json", "missing.json"),
        ("run a.json --record ./a.json", "also the input"),
        ("run a.json --save x --scene x", "another output"),
        ("run a.json --save nowhere/a.save", "nowhere"),
        ("run a.rec", "twinstep replay"),
        ("replay a.json", "not a recording"),
        ("replay a.rec --until 41", "0 to 40"),
        ("inspect a.json --entity nobody", "no entity nobody"),
        ("diff a.json", "Usage"),
        ("", "Exit codes"),
    ];
    for (arguments, words) in failures {
        let [printed, errors] = folder.run(arguments, 2);
        assert_eq!(printed, "");
        assert_mentions(errors, &[words]);
    }
    assert_eq!((folder.read("a.json"), folder.read("kept.save")), (PLAYGROUND.into(), b"precious".into()));
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 4);
    let error = &folder.json("run bad.json", 2)["error"];
    assert_eq!(json!([error["code"], error["path"]]), json!(["invalid_argument", "entities[0].rigidBody.mass"]));
}
