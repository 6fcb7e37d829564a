//! Recording a kernel, and `Replay`.

use serde_json::json;
use twinstep::internal::{Backend, Geometry, Registry, World};
use twinstep::{Config, Entity, ErrorCode, Kernel, LoadMode, Replay, Result, Scene, SceneFile, TickInput};

use crate::random;
use crate::support::{PLAYGROUND, Script, assert_mentions, ground, idle, layout, level, play, refusal, typed};

/// What `play` gives, for each tick of a replay.
fn replayed(mut replay: Replay) -> Vec<String> {
    let mut seen = Vec::new();
    while let Some(output) = replay.advance().unwrap() {
        seen.push(format!("{} {}", replay.kernel().state_hash(), json!(output)));
    }
    assert_eq!(replay.kernel().tick(), replay.last_tick());
    seen
}

fn playground_recording() -> Vec<u8> {
    SceneFile::parse(PLAYGROUND.as_bytes()).unwrap().to_recording().unwrap()
}

#[test]
fn a_recording_from_mid_game_replays_every_tick_with_its_aborts() {
    for script in (0..6)
        .flat_map(|seed| [random::script(seed, 60), random::script_of_edits(seed, 40)])
        .chain([Script::playground()])
    {
        let (mut kernel, attempts) = (script.after(11), &script.attempts[11..]);
        kernel.start_recording().unwrap();
        let (mut file, mut seen) = (Vec::new(), Vec::new());
        for some in attempts.chunks(7) {
            seen.extend(play(&mut kernel, some));
            file.extend(kernel.take_recording());
        }
        file.extend(kernel.stop_recording());
        assert!(seen == play(&mut script.after(11), attempts), "recording disturbed the room");

        let committed = seen.into_iter().zip(attempts).filter(|(_, attempt)| !attempt.abort).map(|(seen, _)| seen);
        let replay = Replay::open(&file).unwrap();
        assert!(replay.is_verified() && !replay.is_truncated());
        assert!(replayed(replay) == Vec::from_iter(committed));
    }
}

#[test]
fn gaps_refusals_and_intents_that_are_not_finite_replay_as_they_were() {
    let mut kernel = Script::playground().after(0);
    kernel.start_recording().unwrap();
    let mut input: TickInput = typed(json!({"intents": [{"entity": "héro"}]}));
    input.intents[0].intent.move_x = f64::NAN;
    refusal(
        kernel.step(&typed(json!({"commands": [{"entity": 1, "impulse": [1e9, 0, 0]}]}))),
        ErrorCode::MagnitudeExceeded,
    );
    kernel.abort();
    let output = kernel.prepare(1000, &input).unwrap();
    kernel.commit().unwrap();
    assert!(output.corrections.iter().any(|correction| correction.entity == "héro".into()));
    // A tick that is still pending is no part of the recording.
    kernel.prepare(1001, &TickInput::default()).unwrap();

    let mut replay = Replay::open(&kernel.stop_recording()).unwrap();
    assert_eq!(json!(replay.advance().unwrap()), json!(output));
    assert!(replay.input().intents[0].intent.move_x.is_nan());
    assert!(replay.advance().unwrap().is_none());
    assert_eq!((replay.last_tick(), replay.aborts()), (1000, 0));
}

#[test]
fn a_wrong_hash_is_reported_at_its_tick() {
    let mut payloads = layout::payloads(&playground_recording());
    payloads[5][9] ^= 1;
    let mut replay = Replay::open(&layout::recording(&payloads)).unwrap();
    (1..5).for_each(|tick| assert_eq!(replay.advance().unwrap().unwrap().tick, tick));
    let error = refusal(replay.advance(), ErrorCode::CorruptData);
    assert_eq!((error.path(), replay.kernel().tick()), ("stateHash", 5));
    assert_mentions(error, &["tick 5", replay.recorded_hash(), &replay.kernel().state_hash()]);
    assert_eq!(replay.advance().unwrap().unwrap().tick, 6);
}

#[test]
fn a_recording_without_its_abort_does_not_verify() {
    let mut payloads = layout::payloads(&playground_recording());
    payloads.retain(|payload| payload[0] != 2);
    let mut replay = Replay::open(&layout::recording(&payloads)).unwrap();
    let fault = (0..40).find_map(|_| replay.advance().err()).unwrap();
    assert_mentions(fault, &["tick 17 "]);
}

#[test]
fn a_tick_that_failed_inside_is_recorded_and_replays_as_the_rebuild_that_it_caused() {
    struct Broken;
    impl Backend for Broken {
        fn id(&self) -> &str {
            "broken"
        }
        fn create(&self, _: &Config) -> Box<dyn World> {
            panic!("as the test intends")
        }
        fn restore(&self, _: &[u8], _: &dyn Fn(u64, usize) -> Option<Geometry>) -> Result<Box<dyn World>> {
            unreachable!()
        }
    }
    let scene = Scene::new().config(Config::new().backend("broken"));
    let mut kernel = Kernel::with_registry(scene, Registry::default().with(Broken)).unwrap();
    kernel.start_recording().unwrap();
    refusal(kernel.step(&TickInput::default()), ErrorCode::Internal);
    let [_, fault] = layout::payloads(&kernel.stop_recording()).try_into().unwrap();

    // In place of an abort, which also rebuilds, it gives the same hashes.
    let mut payloads = layout::payloads(&playground_recording());
    *payloads.iter_mut().find(|payload| payload[0] == 2).unwrap() = fault;
    assert_eq!(replayed(Replay::open(&layout::recording(&payloads)).unwrap()).len(), 40);
}

#[test]
fn a_recording_of_another_simulation_version_plays_unverified() {
    let mut payloads = layout::payloads(&playground_recording());
    payloads[0] = layout::of_next_simulation(&payloads[0]);
    payloads[5][9] ^= 1;
    let recording = layout::recording(&payloads);
    refusal(Replay::open_with(&recording, LoadMode::Exact), ErrorCode::Unsupported);
    let replay = Replay::open(&recording).unwrap();
    assert!(!replay.is_verified());
    assert_eq!(replayed(replay).len(), 40);
}

#[test]
fn a_mesh_that_is_sent_again_is_stored_once() {
    let level = ground("level", &level());
    let mut kernel = Kernel::new(Scene::new().entities([level.clone()])).unwrap();
    kernel.start_recording().unwrap();
    let first = kernel.take_recording();
    let mut input = TickInput::default();
    input.set = vec![level.into(), Entity::new("marker").into()];
    kernel.step(&input).unwrap();
    let tick = kernel.stop_recording();
    assert!(tick.len() < 1000, "{} bytes", tick.len());

    let mut replay = Replay::open(&[first, tick].concat()).unwrap();
    replay.advance().unwrap();
    assert_eq!(replay.input(), &input);
}

#[test]
fn starting_and_stopping() {
    let mut kernel = Script::playground().after(0);
    assert!(kernel.take_recording().is_empty() && kernel.stop_recording().is_empty());
    kernel.prepare(1, &TickInput::default()).unwrap();
    refusal(kernel.start_recording(), ErrorCode::TickOrder);
    kernel.commit().unwrap();

    kernel.start_recording().unwrap();
    play(&mut kernel, &idle(2));
    // A second start would lose what was not taken.
    refusal(kernel.start_recording(), ErrorCode::InvalidArgument);
    let mut fork = kernel.fork();
    play(&mut fork, &idle(1));
    assert!(fork.take_recording().is_empty());
    let first = kernel.stop_recording();
    assert_eq!(replayed(Replay::open(&first).unwrap()).len(), 2);

    play(&mut kernel, &idle(1));
    assert!(kernel.take_recording().is_empty());
    kernel.start_recording().unwrap();
    let second = kernel.stop_recording();
    assert_eq!(Replay::open(&second).unwrap().last_tick(), 4);
    let error = refusal(Replay::open(&[&first[..], &second].concat()), ErrorCode::CorruptData);
    assert_mentions(error, &[&format!("a second recording starts at byte {}", first.len())]);
}
