//! The golden corpus: each scene in `golden/` gives its recorded output, tick by tick, and ends on its recorded hash.

#![cfg(feature = "rapier")]

#[path = "golden/closed_form.rs"]
mod closed_form;
#[path = "golden/coverage.rs"]
mod coverage;
#[path = "golden/recording.rs"]
mod recording;

use recording::{first_difference, names, path, read, record};

#[test]
fn every_scene_matches_its_recording() {
    assert!(names("json").len() >= 20);
    assert_eq!(names("json"), names("expected"));
    let fault = |name: &String| match record(&read(name, "json")) {
        Ok(actual) => first_difference(&read(name, "expected"), &actual).map(|fault| format!("{name}: {fault}")),
        Err(error) => Some(format!("{name}: {error}")),
    };
    let faults: Vec<_> = names("json").iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}\nIf the change is meant, run: npm run golden:record", faults.join("\n"));
}

#[test]
fn a_planted_change_is_named_by_tick_entity_and_field() {
    let caught = |name: &str, from: &str, to: &str| {
        let scene = read(name, "json");
        assert!(scene.contains(from));
        first_difference(&record(&scene).unwrap(), &record(&scene.replacen(from, to, 1)).unwrap()).unwrap()
    };
    let cases = [
        (
            "commands",
            "[0, 0, 2]",
            "[0, 0, 2.001]",
            "tick 7, entity thrown, position: expected 0,20,0.1, got 0,20,0.10005",
        ),
        (
            "corrections",
            r#""create": false"#,
            r#""create": true"#,
            "tick 2, entity nobody, correction: expected physics.entity_missing, got nothing",
        ),
        (
            "config-changes",
            r#""historyTicks": 5"#,
            r#""maxCcdSubsteps": 2"#,
            "tick 11, entity room, epochRestarted: expected nothing, got true",
        ),
        (
            "free-fall",
            r#""mass": 1000"#,
            r#""mass": 1000, "ccdEnabled": true"#,
            "every tick agrees to 6 decimals, but expected hash",
        ),
    ];
    for (name, from, to, message) in cases {
        let said = caught(name, from, to);
        assert!(said.starts_with(message), "{said}");
    }
}

#[test]
#[ignore = "rewrites golden/*.expected"]
fn rerecord() {
    // Running all ignored tests must not bless a change.
    assert!(std::env::args().any(|argument| argument == "rerecord"), "ask for this by its name");
    for name in names("json") {
        let recording = record(&read(&name, "json")).unwrap_or_else(|error| panic!("{name}: {error}"));
        std::fs::write(path(&name, "expected"), recording).unwrap();
    }
}
