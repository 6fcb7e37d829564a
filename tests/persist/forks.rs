//! `fork` and `exactAbort`.

use std::sync::Barrier;

use serde_json::json;
use twinstep::{CharacterMovement, CorrectionCode, Entity, Kernel, LoadMode, Ray, Scene, TickInput};

use crate::random;
use crate::support::{Attempt, Script, crates, ground, idle, level, play, typed};

#[test]
fn a_fork_at_any_tick_continues_as_its_parent_does() {
    let script = Script::playground();
    let (mut parent, mut forks, mut seen) = (script.after(0), Vec::new(), Vec::new());
    for attempt in script.attempts.chunks(1) {
        forks.push(parent.fork());
        seen.extend(play(&mut parent, attempt));
    }
    drop(parent);
    for (at, fork) in forks.iter_mut().enumerate() {
        assert!(play(fork, &script.attempts[at..]) == seen[at..], "the fork before attempt {at}");
    }
}

#[test]
fn nothing_done_to_a_fork_reaches_its_parent() {
    let script = Script::playground();
    let mut parent = script.after(5);
    let mut fork = parent.fork();
    let vandalism = json!({"remove": [1, "zone", "cord"], "config": {"maxColliders": 99},
        "set": [{"id": "wall", "instanceSet": {"removeCells": [0, 0, 0, 0, 1, 0]}}, {"id": "ground", "collider": {"friction": 0}}]});
    fork.step(&typed(vandalism)).unwrap();
    play(&mut fork, &idle(10));
    assert!(play(&mut parent, &script.attempts[5..]) == play(&mut script.after(5), &script.attempts[5..]));
}

#[test]
fn a_fork_keeps_the_history() {
    let parent = Script::playground().after(14);
    let ray = Ray::new([-0.2, 9.0, 0.2], [0.0, -1.0, 0.0]);
    let hit =
        |kernel: &Kernel, tick: f64| kernel.raycast(&ray, &typed(json!({"atTick": tick}))).unwrap().unwrap().distance;
    let fork = parent.fork();
    assert_ne!(hit(&parent, 6.0), hit(&parent, 14.0));
    for tick in [6.0, 9.5, 14.0] {
        assert_eq!(hit(&fork, tick), hit(&parent, tick));
    }
}

#[test]
fn a_fork_of_a_small_room_in_a_large_level_costs_under_200_kb() {
    let hero = Entity::new("hero").position([5.0, 1.0, 5.0]).character_movement(CharacterMovement::walker());
    let mut entities = crates(12);
    entities.extend([ground("level", &level()), hero]);
    let mut room = Kernel::new(Scene::new().entities(entities)).unwrap();
    play(&mut room, &idle(60));
    assert!(room.scene().touching.len() >= 10, "the crates have not landed");

    let mut fork = None;
    // The tick is what copies the solver's state.
    let made = allocation_counter::measure(|| {
        fork = Some(room.fork());
        room.step(&TickInput::new()).unwrap();
    });
    println!("a fork holds {} bytes, and takes {} at most", made.bytes_current, made.bytes_max);
    assert!((1000..200_000).contains(&made.bytes_max), "{made:?}");
    // A level that was only copied late would show here.
    let stepped = allocation_counter::measure(|| drop(play(fork.as_mut().unwrap(), &idle(3))));
    println!("three ticks later it holds {} more", stepped.bytes_current);
    assert!(stepped.bytes_max < 1_000_000, "{stepped:?}");
}

#[test]
fn the_solver_is_copied_only_by_a_tick_while_a_fork_is_alive() {
    let mut entities = crates(12);
    entities.push(ground("level", &level()));
    let mut room = Kernel::new(Scene::new().entities(entities)).unwrap();
    play(&mut room, &idle(60));
    let tick = |room: &mut Kernel| allocation_counter::measure(|| drop(room.step(&TickInput::new()))).bytes_total;

    let forking = allocation_counter::measure(|| drop(room.fork())).bytes_total;
    let alone = tick(&mut room);
    let mut fork = room.fork();
    let copying = tick(&mut room);
    assert!(copying > 2 * (alone + forking), "{copying} bytes, against {alone} and {forking}");
    assert!(tick(&mut room) < copying / 2);
    play(&mut fork, &idle(2));
    assert_eq!(fork.state_hash(), room.state_hash());
}

#[test]
fn forks_that_tick_at_once_on_other_threads_continue_as_their_parent_does() {
    let script = Script::playground();
    let expected = play(&mut script.after(5), &script.attempts[5..9]);
    for _ in 0..20 {
        let parent = script.after(5);
        let (kernels, start) = ([parent.fork(), parent.fork(), parent], &Barrier::new(3));
        std::thread::scope(|scope| {
            for mut kernel in kernels {
                let (attempts, expected) = (&script.attempts[5..9], &expected);
                scope.spawn(move || {
                    start.wait();
                    assert!(play(&mut kernel, attempts) == *expected);
                });
            }
        });
    }
}

/// The body is put back after the solver's step, and counts towards a heap in the next tick.
#[test]
fn forks_and_saves_remember_a_body_that_was_just_stopped_at_the_edge_of_the_range() {
    let at_edge = |id: u32, speed: f64| {
        json!({"id": id, "transform": {"position": [999_990, 0, 0]}, "collider": {"shape": "box"},
            "rigidBody": {"linearVelocity": [speed, 0, 0]}})
    };
    let stopped = || {
        let mut kernel = Kernel::new(typed(json!({"entities": [at_edge(0, 1000.0)]}))).unwrap();
        let corrections = kernel.step(&TickInput::new()).unwrap().corrections;
        assert!(corrections.iter().any(|correction| correction.code == CorrectionCode::BodyOutOfRange));
        kernel
    };
    let heap = typed(json!({"set": (1..6).map(|id| at_edge(id, 0.0)).collect::<Vec<_>>()}));
    let heap = [Attempt { input: heap, abort: false }];
    let expected = play(&mut stopped(), &heap);

    let parent = stopped();
    assert!(play(&mut parent.fork(), &heap) == expected, "a fork");
    assert!(play(&mut Kernel::load(&parent.save().unwrap(), LoadMode::Exact).unwrap(), &heap) == expected, "a save");
}

/// The script with an aborted attempt before each of its committed ones, and the script with no abort at all.
fn with_and_without_aborts(seed: u64, exact_abort: bool) -> [Vec<String>; 2] {
    let (mut script, noise) = (random::script(seed, 50), random::script(seed + 100, 50));
    script.scene.config.exact_abort = exact_abort;
    let (mut disturbed, mut calm) = (script.after(0), script.after(0));
    let mut seen = [Vec::new(), Vec::new()];
    for (attempt, noise) in script.attempts.iter().zip(noise.attempts) {
        let committed = [Attempt { input: attempt.input.clone(), abort: false }];
        play(&mut disturbed, &[Attempt { abort: true, ..noise }]);
        seen[0].extend(play(&mut disturbed, &committed));
        seen[1].extend(play(&mut calm, &committed));
    }
    seen
}

#[test]
fn an_exact_abort_leaves_no_trace() {
    for seed in 0..6 {
        let [disturbed, calm] = with_and_without_aborts(seed, true);
        assert_eq!(disturbed.iter().zip(&calm).position(|(a, b)| a != b), None, "seed {seed}");
    }
}

#[test]
fn a_default_abort_does_leave_one() {
    let [disturbed, calm] = with_and_without_aborts(0, false);
    assert!(disturbed != calm);
}

#[test]
fn a_fork_during_a_pending_tick_has_the_committed_state() {
    let mut script = Script::playground();
    script.scene.config.exact_abort = true;
    let mut parent = script.after(12);
    parent.prepare(13, &typed::<TickInput>(json!({"remove": [1]}))).unwrap();
    let mut fork = parent.fork();
    fork.abort();
    assert!(play(&mut fork, &script.attempts[12..]) == play(&mut script.after(12), &script.attempts[12..]));
}
