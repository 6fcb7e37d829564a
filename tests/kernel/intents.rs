//! How intents become a character's steps.

use serde_json::{Value, json};
use twinstep::{CharacterIntent, Intent, Kernel, TickInput};

use crate::common::*;

/// A character that takes 0.25 m with each step.
fn walker(more: Value) -> Kernel {
    room([json!({"id": 1, "characterMovement": with(json!({"enableKcc": true, "acceleration": 1000}), more)})])
}

fn steps(sequences: impl IntoIterator<Item = u64>) -> Value {
    let step = |sequence| json!({"entity": 1, "move": {"x": 1, "z": 0}, "sequence": sequence});
    json!({"intents": sequences.into_iter().map(step).collect::<Vec<_>>()})
}

/// How many steps it has taken, and the sequence that this tick reports.
fn progress(kernel: &mut Kernel, tick: Value) -> (f64, Option<u64>) {
    let report = kernel.go(tick).characters.remove(0);
    assert_eq!(report.state.position, kernel.position(1));
    (report.state.position.x * 4.0, report.sequence)
}

#[test]
fn each_intent_is_one_step_so_late_input_catches_up() {
    let start = || {
        room([floor(), with(hero(1, [0.0, STAND, 0.0]), json!({"characterMovement": {"stepWithoutIntent": false}}))])
    };
    let intents: Vec<_> = (0..8).map(|i| json!({"entity": 1, "move": {"x": 4 - i, "z": i}, "lift": i == 3})).collect();
    let (mut prompt, mut late) = (start(), start());
    intents.iter().for_each(|intent| drop(prompt.go(json!({"intents": [intent]}))));
    late.run(7);
    late.go(json!({"intents": intents}));
    assert_eq!(late.get(1), prompt.get(1));
    assert!(late.position(1).y > STAND + 0.5);
}

#[test]
fn without_an_intent_a_character_takes_one_empty_step_or_waits() {
    for (steps_anyway, fall) in [(true, 0.05), (false, 0.0)] {
        let mut kernel = walker(json!({"gravity": 20, "stepWithoutIntent": steps_anyway}));
        near(kernel.go(json!({})).characters[0].state.position.y, -fall, 1e-12);
    }
}

#[test]
fn the_last_sequence_applied_is_reported_until_the_next_and_an_abort_takes_it_back() {
    let mut kernel = walker(json!({}));
    assert_eq!(progress(&mut kernel, json!({})), (0.0, None));
    assert_eq!(progress(&mut kernel, steps([5, 6])), (2.0, Some(6)));
    kernel.begin(steps([7]));
    kernel.abort();
    assert_eq!(
        progress(&mut kernel, json!({"set": [{"id": 1, "characterMovement": {"jumpSpeed": 9}}]})),
        (2.0, Some(6))
    );
    assert_eq!(progress(&mut kernel, steps([6, 2])), (4.0, Some(2)));
}

#[test]
fn with_last_sequence_repeats_are_skipped_even_after_a_restore() {
    let mut kernel = walker(json!({"lastSequence": 0}));
    assert_eq!(progress(&mut kernel, steps([1, 2, 2, 1, 4])), (3.0, Some(4)));
    let mut kernel = Kernel::new(stored(&kernel.scene())).unwrap();
    assert_eq!(progress(&mut kernel, steps(1..=12)), (11.0, Some(12)));
    let rejoined = with(steps([1]), json!({"set": [{"id": 1, "characterMovement": {"lastSequence": 0}}]}));
    assert_eq!(progress(&mut kernel, rejoined), (12.0, Some(1)));
}

#[test]
fn a_ninth_intent_is_a_correction() {
    assert_eq!(corrections(&walker(json!({})).go(steps(1..=8))), [""; 0]);
    assert_eq!(corrections(&walker(json!({})).go(steps(1..=500))), ["intent_budget_exceeded 1"]);
    assert_eq!(progress(&mut walker(json!({})), steps(1..=9)), (8.0, Some(8)));
}

#[test]
fn one_clients_bad_intent_cannot_fail_the_tick() {
    let bad = [
        CharacterIntent::new(1, Intent::default().moving(f64::NAN, 0.0)),
        CharacterIntent::new(1, Intent::default().moving(0.0, f64::INFINITY)),
        CharacterIntent::new(1, Intent::default().buoyancy(1e300)),
        read(json!({"entity": 1, "sequence": -1})).unwrap(),
        read(json!({"entity": 1, "sequence": 0.5})).unwrap(),
        CharacterIntent::new(2, Intent::default()),
    ];
    let mut tick = input(steps([1]));
    tick.intents.extend(bad);
    let output = walker(json!({})).step(&tick).unwrap();
    assert_eq!(corrections(&output), [&["intent_invalid 1"; 5][..], &["entity_missing 2"]].concat());
    assert_eq!((output.characters[0].state.position.x, output.characters[0].sequence), (0.25, Some(1)));
}

#[test]
fn no_intent_takes_a_character_out_of_the_range_of_a_scene() {
    let mut kernel = walker(json!({}));
    let mut tick = TickInput::new();
    tick.intents = vec![CharacterIntent::new(1, Intent::default().moving(1e300, 1e300).buoyancy(1e6)); 8];
    (0..20).for_each(|_| drop(kernel.step(&tick).unwrap()));
    assert!(kernel.position(1).y > 9e5);
    assert_eq!(Kernel::new(stored(&kernel.scene())).unwrap().state_hash(), kernel.state_hash());
}

#[test]
fn intents_come_after_the_ticks_config_edits_and_commands() {
    let mut kernel = room([block("old wall", [11.0, 0.0, 0.0], [1.0; 3])]);
    let character = json!({"id": 1, "characterMovement": {"enableKcc": true, "acceleration": 1000}});
    let tick = json!({
        "config": {"tickRateHz": 2}, "remove": ["old wall"], "set": [character, block(2, [12.5, 0.0, 0.0], [1.0; 3])],
        "commands": [{"entity": 1, "teleport": {"position": [10, 0, 0]}}],
    });
    kernel.go(with(tick, steps([1])));
    near(kernel.position(1).x, 12.0 - 0.351, 1e-9);
}

#[test]
fn characters_on_one_platform_block_each_other_where_they_stand() {
    for speed in [1.0, 5.0, -15.0] {
        let rider = |id: u32, x: f64| {
            let movement = json!({"blockedByCharacters": true, "ridePlatforms": true, "onFloor": true});
            with(hero(id, [x, STAND, 0.0]), json!({"characterMovement": movement}))
        };
        let deck = |x: f64| kinematic(block("deck", [x, -0.5, 0.0], [20.0, 1.0, 20.0]));
        let mut kernel = room([deck(0.0), rider(1, -1.0), rider(2, 0.701)]);
        for tick in 1..=30 {
            let walk = json!([{"entity": 1, "move": {"x": 1, "z": 0}}]);
            kernel.go(json!({"set": [deck(speed * f64::from(tick) / 20.0)], "intents": walk}));
        }
        near(kernel.position(2).x - kernel.position(1).x, 0.701, 1e-3);
    }
}

#[test]
fn a_teleport_sweeps_no_character_along_and_takes_one_off_its_floor() {
    let rider =
        with(hero(1, [0.0, STAND, 0.0]), json!({"characterMovement": {"ridePlatforms": true, "onFloor": true}}));
    let mut kernel = room([floor(), rider, kinematic(block("car", [-40.0, 1.0, 0.0], [2.0; 3]))]);
    kernel.go(json!({"commands": [{"entity": "car", "teleport": {"position": [40, 1, 0]}}]}));
    assert_eq!(kernel.position(1).x, 0.0);
    let aloft = json!([{"entity": 1, "teleport": {"position": [0, 50, 0]}}]);
    let output = kernel.go(json!({"commands": aloft, "intents": [{"entity": 1, "lift": true}]}));
    assert!(output.characters[0].state.velocity.y <= 0.0);
}

#[test]
fn a_character_that_a_patch_moves_can_jump_only_where_there_is_a_floor() {
    let jumps = |patches: &[Value]| {
        let mut kernel = room([floor(), hero(1, [0.0, STAND, 0.0])]);
        kernel.run(2);
        let (last, earlier) = patches.split_last().unwrap();
        earlier.iter().for_each(|patch| drop(kernel.go(json!({"set": [patch]}))));
        kernel.go(json!({"set": [last], "intents": [{"entity": 1, "lift": true}]})).characters[0].state.velocity.y > 0.0
    };
    let movement = |fields: Value| json!({"id": 1, "characterMovement": fields});
    let (high, governed) = (placed(1, [0.0, 3.0, 0.0]), |on: bool| movement(json!({"enableKcc": on})));
    assert!(!jumps(std::slice::from_ref(&high)));
    assert!(!jumps(&[placed(1, [70.0, STAND, 0.0])]), "beyond the floor's edge");
    assert!(!jumps(&[governed(false), high.clone(), governed(true)]));
    assert!(jumps(&[with(high, movement(json!({"onFloor": true})))]), "the host's own word counts");
    for height in [STAND, 0.9, 0.85] {
        assert!(jumps(&[placed(1, [4.0, height, 0.0])]), "along the floor at {height}");
    }
}

#[test]
fn a_value_of_the_wrong_type_drops_its_intent_alone_and_replays_the_same() {
    let values =
        [json!("north"), json!([1, 0]), json!({"x": 1}), json!({"x": null, "z": 0}), json!({"x": {"x": 1}, "z": []})];
    let anywhere = ["move", "lift", "buoyancy", "sequence"]
        .into_iter()
        .flat_map(|field| values.clone().map(|value| (field, value)));
    let others =
        [("move", json!(1)), ("lift", json!(1)), ("buoyancy", json!(true)), ("sequence", json!({"x": 1, "z": 1}))];
    for (field, value) in anywhere.chain(others) {
        let good = json!({"entity": 1, "move": {"x": 1, "y": "ignored", "z": 0}, "sequence": 7});
        let mut bad = good.clone();
        bad[field] = value;
        let tick = json!({"intents": [bad, good]});
        assert_eq!(serde_json::from_value::<TickInput>(tick.clone()).unwrap(), stored(&input(tick.clone())));

        let mut kernel = walker(json!({}));
        kernel.start_recording().unwrap();
        let output = kernel.go(tick);
        assert_eq!(corrections(&output), ["intent_invalid 1"], "{bad}");
        assert!(output.corrections[0].message.contains(&format!("{field}: expected")), "{bad}");
        assert_eq!(kernel.position(1).x, 0.25);
        assert_eq!(twinstep::Replay::open(&kernel.stop_recording()).unwrap().advance().unwrap(), Some(output));
    }
}
