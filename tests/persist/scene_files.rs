//! Scene files as people save and mistype them.

use twinstep::{ErrorCode, Kernel, PhysicsError, Replay, Result, SceneFile};

use crate::support::{PLAYGROUND, Script, assert_mentions, refusal};

fn final_hash(bytes: &[u8]) -> Result<String> {
    let mut run = SceneFile::parse(bytes)?.start()?;
    while run.advance()?.is_some() {}
    Ok(run.kernel().state_hash())
}

/// The text in every encoding and with every line end.
fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let ended = ["\n", "\r\n", "\r"].map(|end| text.replace('\n', end));
    let marked = ended.iter().flat_map(|text| [text.clone(), format!("\u{FEFF}{text}")]);
    let encoded = marked.flat_map(|text| {
        let utf16 = |to_bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(to_bytes).collect();
        [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), text.as_bytes().to_vec()]
    });
    encoded.collect()
}

#[track_caller]
fn assert_fault(text: &str, path: &str, cause: &str, line: u32, column: u32) -> PhysicsError {
    let error = final_hash(text.as_bytes()).expect_err("it was accepted");
    assert_eq!(error.path(), path, "{error}");
    assert_mentions(error.detail(), &[cause, &format!("(line {line}, column {column})")]);
    for bytes in as_saved(text) {
        assert_eq!(final_hash(&bytes).as_ref(), Err(&error));
    }
    error
}

#[test]
fn a_file_runs_as_its_ticks_do_by_hand_and_so_does_its_recording() {
    let script = Script::playground();
    let expected = script.after(script.attempts.len()).state_hash();
    assert_eq!(final_hash(PLAYGROUND.as_bytes()).unwrap(), expected);
    let mut replay = Replay::open(&SceneFile::parse(PLAYGROUND.as_bytes()).unwrap().to_recording().unwrap()).unwrap();
    while replay.advance().unwrap().is_some() {}
    assert_eq!((replay.kernel().state_hash(), replay.last_tick(), replay.aborts()), (expected, 40, 1));
}

#[test]
fn encodings_line_ends_key_order_and_number_spellings_change_nothing() {
    let sorted = format!("{:#}", serde_json::from_str::<serde_json::Value>(PLAYGROUND).unwrap());
    let respelt = [
        (r#""version": 1,"#, r#""$schema": "scene.schema.json", "version": 1.0,"#),
        (r#""id": 2,"#, r#""id": 2.0,"#),
        (r#""repeat": 15"#, r#""repeat": 1.5e1"#),
        ("[0, 1, 2, 0, 2, 3]", "[-0, 1.0, 2, 0.0, 2, 3E0]"),
        ("héro", r"h\u00e9ro"),
    ];
    let respelt = respelt.iter().fold(PLAYGROUND.to_owned(), |text, (clean, other)| {
        assert!(text.contains(clean));
        text.replace(clean, other)
    });
    let expected = final_hash(PLAYGROUND.as_bytes()).unwrap();
    for bytes in as_saved(PLAYGROUND).into_iter().chain([sorted.into(), respelt.into()]) {
        assert_eq!(final_hash(&bytes).unwrap(), expected);
    }
}

#[test]
fn a_kernels_scene_is_a_scene_file() {
    let kernel = Script::playground().after(30);
    let file = SceneFile::parse(&serde_json::to_vec(&kernel.scene()).unwrap()).unwrap();
    assert_eq!(file.scene, kernel.scene());
    assert_eq!(Kernel::new(file.scene).unwrap().state_hash(), kernel.state_hash());
}

#[test]
fn a_wrong_field_has_its_line_path_and_cause() {
    let entity = |fields: &str| format!("{{\"entities\": [\n{{\"id\": \"é\\\"[,\"}},\n{{\"id\": 2,\n {fields}}}]}}");
    assert_fault(&entity(r#""rigidbody": {}"#), "entities[1].rigidbody", r#"did you mean "rigidBody"?"#, 4, 2);
    assert_fault(&entity(r#""rigidBody": {"mass": "2"}"#), "entities[1].rigidBody.mass", "expected a number", 4, 16);
    assert_fault(&entity(r#""velocity": [0, null, 0]"#), "entities[1].velocity[1]", "got null", 4, 18);
    assert_fault(&entity(r#""collider": {}"#), "entities[1].collider.shape", "required", 4, 2);
    assert_fault(&entity(r#""id": 3"#), "entities[1].id", "twice", 4, 2);
    assert_fault("{\"ticks\": [{},\n {\"repaet\": 2}]}", "ticks[1].repaet", r#"did you mean "repeat"?"#, 2, 3);
    assert_fault("\n [1]", "", "expected a scene, got a list", 2, 2);
}

#[test]
fn so_has_a_value_that_the_kernel_refuses() {
    let text = "{\"entities\": [{\"id\": 9},\n {\"id\": 1, \"rigidBody\":\n  {\"mass\": -1}}]}";
    assert_fault(text, "entities[1].rigidBody.mass", "-1", 3, 4);
    assert_fault("{\"entities\": [{\"id\": 1},\n {\"id\": 1.0}]}", "entities[1].id", "twice", 2, 3);
    assert_fault("{\"config\":\n {\"tickRateHz\": 5000}}", "config.tickRateHz", "1000", 2, 3);
    let text = "{\"ticks\": [{\"repeat\": 3},\n {\"commands\": [{\"entity\": 1,\n  \"impulse\": [1e6, 0, 0]}]}]}";
    assert_eq!(assert_fault(text, "ticks[1].commands[0].impulse", "100000", 3, 3).code(), ErrorCode::MagnitudeExceeded);
}

#[test]
fn so_has_text_that_is_not_json() {
    let gravity = |value: &str| format!("{{\"config\": {{\n\"gravity\": {value}\n}}}}");
    assert_fault(&gravity("[0, 1, 2],"), "config", "trailing comma", 3, 1);
    assert_fault(&gravity("[0, 1, 2] // down"), "config.gravity", "no comments", 2, 22);
    assert_fault(&gravity("[0, NaN, 2]"), "config.gravity[1]", "finite", 2, 16);
    assert_fault(&gravity("[0, −9, 2]"), "config.gravity[1]", "hyphen", 2, 16);
    assert_fault(&gravity("[0, .5, 2]"), "config.gravity[1]", "digit before", 2, 16);
    assert_fault(&gravity("[0, 1e999, 2]"), "config.gravity[1]", "out of range", 2, 20);
    assert_fault(&gravity("{x: 0}"), "config.gravity", "double quotes", 2, 13);
    assert_fault(&gravity("“é”"), "config.gravity", "straight double quotes", 2, 12);
    assert_fault("{\"config\": {\"tickRateHz\": 29,97}}", "config", "decimals take a point", 1, 30);
    assert_fault("```json\n{}\n```", "", "Markdown", 1, 1);
    assert_fault("{\"entities\": [\n{\"id\": 1", "entities[0].id", "ends too soon", 2, 8);
    assert_mentions(refusal(SceneFile::parse(b" \r\n"), ErrorCode::InvalidArgument), &["empty"]);
}

#[test]
fn so_have_bytes_that_are_not_text() {
    let error = refusal(SceneFile::parse(b"{\"entities\": [\n{\"id\": \"h\xE9ro\"}]}"), ErrorCode::InvalidArgument);
    assert_mentions(error, &["entities[0].id", "0xE9", "save the file as UTF-8", "line 2, column 10"]);
    assert_mentions(refusal(SceneFile::parse(b"\x89PNG\r\n\x1A\n\0\0"), ErrorCode::InvalidArgument), &["neither text"]);
    for bytes in [&b"\xFF\xFE{\0}"[..], b"\xFF\xFE{\0\0\xD8}\0", b"\xFF\xFE\0\0{\0\0\0}\0\0\0"] {
        assert_mentions(refusal(SceneFile::parse(bytes), ErrorCode::InvalidArgument), &["as UTF-8"]);
    }
}

#[test]
fn every_cut_of_a_file_is_refused_with_a_place() {
    let text = PLAYGROUND.trim_end().as_bytes();
    for length in 1..text.len() {
        assert_mentions(refusal(SceneFile::parse(&text[..length]), ErrorCode::InvalidArgument), &["(line "]);
    }
}

#[test]
fn a_later_version_is_named_before_its_new_fields() {
    let error = assert_fault("{\"fluids\": [],\n\"version\": 2}", "version", "format version 2", 2, 1);
    assert_eq!(error.code(), ErrorCode::Unsupported);
}

#[test]
fn limits_are_met_before_any_work() {
    let endless = format!("{{\"entities\": [{}{{}}]}}", "{},".repeat(1_000_000));
    let texts = [
        ("[".repeat(100_000), "nesting"),
        (endless, "objects in one list"),
        (r#"{"ticks": [{"repeat": 4000000000}]}"#.into(), "ticks[0].repeat"),
    ];
    for (text, words) in texts {
        assert_mentions(refusal(SceneFile::parse(text.as_bytes()), ErrorCode::BudgetExceeded), &[words, "(line 1"]);
    }
}
