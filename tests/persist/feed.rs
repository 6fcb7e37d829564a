//! A room's feed and its predictor.

use std::collections::VecDeque;
use std::fs;

use serde_json::{Value, json};
use twinstep::{
    Command, Control, Entity, ErrorCode, Kernel, Replay, RigidBody, RoomFeed, RoomPredictor, SIMULATION_VERSION, Scene,
    TickInput, Vec3, mesh_hashes,
};

use crate::random;
use crate::support::{Attempt, Script, assert_mentions, crates, ground, level, path, play, refusal, typed};

struct Game {
    server: Kernel,
    feed: RoomFeed,
    client: RoomPredictor,
}

impl Game {
    fn of(mut server: Kernel) -> Self {
        let feed = RoomFeed::new(&mut server).unwrap();
        Self { client: RoomPredictor::new(&feed.welcome(&server).unwrap()).unwrap(), server, feed }
    }

    /// Cars 0 and 1, the characters "ann" and "bob", and a weightless ball.
    fn new() -> Self {
        let wheel =
            |x: f64, z: f64| json!({"position": [x, -0.2, z], "radius": 0.35, "steers": z > 0.0, "driven": true});
        let wheels = [wheel(-0.8, -1.2), wheel(-0.8, 1.2), wheel(0.8, -1.2), wheel(0.8, 1.2)];
        let at = |x: i32| json!({"position": [x, 0.91, 0]});
        let car = |id: i32| json!({"id": id, "transform": at(id * 4), "rigidBody": {"mass": 900}, "vehicle": {"wheels": wheels}});
        let movement = json!({"enableKcc": true, "gravity": 20, "lastSequence": 0});
        let walker = |id: &str, x| json!({"id": id, "transform": at(x), "characterMovement": movement});
        let floor = json!({"id": "floor", "transform": {"position": [0, -0.5, 0]}, "collider": {"shape": "box", "size": [400, 1, 400]}});
        let ball = json!({"id": "ball", "transform": at(-30), "rigidBody": {"gravityScale": 0}});
        let entities = [car(0), car(1), walker("ann", -9), walker("bob", -12), floor, ball];
        Self::of(Kernel::new(typed(json!({"config": {"tickRateHz": 60}, "entities": entities}))).unwrap())
    }

    /// Commits a tick on the server, and gives its bytes.
    fn tick(&mut self, input: &TickInput) -> Vec<u8> {
        self.server.step(input).unwrap();
        self.feed.take()
    }

    fn predict_idle(&mut self, ticks: usize) {
        (0..ticks).for_each(|_| drop(self.client.predict(&TickInput::new()).unwrap()));
    }

    #[track_caller]
    fn assert_agreed(&self) {
        assert_eq!(self.client.desynced_tick(), None);
        assert_eq!(self.client.kernel().state_hash(), self.server.state_hash());
    }
}

/// The bytes with a right checksum again.
fn resealed(mut bytes: Vec<u8>, change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    bytes.truncate(bytes.len() - 4);
    change(&mut bytes);
    let checksum = blake3::hash(&bytes);
    [&bytes, &checksum.as_bytes()[..4]].concat()
}

fn kick(impulse: [f64; 3]) -> TickInput {
    TickInput::new().command(Command::new("ball").impulse(impulse))
}

/// One client guesses at every tick and hears of it late. Another joins halfway, between two takes.
fn assert_followed(script: &Script, name: &str) {
    let Game { mut server, feed, mut client } = Game::of(script.after(0));
    let (mut link, mut late, mut truth, mut heard) = (VecDeque::new(), None, Vec::new(), Vec::new());
    for (i, Attempt { input, abort }) in script.attempts.iter().enumerate() {
        let output = server.prepare(server.tick() + 1, input).unwrap();
        if *abort {
            server.abort();
        } else {
            server.commit().unwrap();
            truth.extend(output.events);
            // The client's room may refuse an input that builds on one which it has not heard of.
            if i % 3 != 0 || client.predict(input).is_err() {
                client.predict(&TickInput::new()).unwrap();
            }
        }
        if i == script.attempts.len() / 2 {
            late = Some(RoomPredictor::new(&feed.welcome(&server).unwrap()).unwrap());
        }
        if i % 2 == 0 || i + 1 == script.attempts.len() {
            link.push_back(feed.take());
            late.iter_mut().for_each(|late| drop(late.confirm(link.back().unwrap()).unwrap()));
        }
        while link.len() > if i + 1 == script.attempts.len() { 0 } else { 2 } {
            heard.extend(client.confirm(&link.pop_front().unwrap()).unwrap().events);
        }
    }
    for each in [client, late.unwrap()] {
        assert_eq!((each.desynced_tick(), each.kernel().state_hash()), (None, server.state_hash()), "{name}");
    }
    assert_eq!(heard, truth, "{name}");
}

#[test]
fn everything_in_a_ticks_input_travels() {
    let files = fs::read_dir(path("golden")).unwrap().map(|entry| entry.unwrap().path());
    for file in files.filter(|file| file.extension().is_some_and(|extension| extension == "json")) {
        assert_followed(&Script::parse(&fs::read(&file).unwrap()), &file.display().to_string());
    }
    for seed in 0..6 {
        assert_followed(&random::script(seed, 60), &format!("seed {seed}"));
        assert_followed(&random::script_of_props(seed, 60), &format!("props, seed {seed}"));
    }
}

#[test]
fn those_who_carry_on_cost_no_bytes_and_no_replay() {
    let mut game = Game::new();
    let own = |tick: u64| TickInput::new().control(Control::new(0).throttle(1.0).steer(libm::sin(tick as f64)));
    let whole = |tick: u64| {
        let bob = json!({"entity": "bob", "move": {"x": 0.1, "z": 0.7}, "sequence": tick});
        let others: TickInput = typed(json!({"intents": [bob], "controls": [{"entity": 1, "throttle": 0.3}]}));
        others.control(own(tick).controls.remove(0))
    };
    let (mut link, mut replays) = (VecDeque::new(), Vec::new());
    for tick in 1..=60 {
        game.client.predict(&own(tick)).unwrap();
        link.push_back(game.tick(&whole(tick)));
        // The envelope, a hash, and the two bytes of one new steer with their place.
        assert!(tick == 1 || link.back().unwrap().len() == 10 + 6 + 6);
        if link.len() > 5 {
            replays.push(game.client.confirm(&link.pop_front().unwrap()).unwrap().replayed);
        }
    }
    assert_eq!((replays[0], replays[1..].iter().sum()), (5, 0));
    game.assert_agreed();
}

#[test]
fn a_jump_is_not_guessed_again_and_a_player_who_lets_go_is_not_guessed_for() {
    let mut game = Game::new();
    let first: TickInput = typed(json!({"controls": [{"entity": 0, "throttle": 1}]}));
    for _ in 0..5 {
        game.client.predict(&first).unwrap();
        let taken = game.tick(&first);
        game.client.confirm(&taken).unwrap();
    }
    let jump =
        |lift| typed::<TickInput>(json!({"intents": [{"entity": "bob", "move": {"x": 1, "z": 0}, "lift": lift}]}));
    game.client.predict(&first).unwrap();
    let taken = game.tick(&jump(true).control(first.controls[0].clone()));
    game.client.confirm(&taken).unwrap();
    game.predict_idle(50);
    (0..50).for_each(|_| drop(game.server.step(&jump(false)).unwrap()));
    game.assert_agreed();
    assert_eq!(game.client.confirm(&game.feed.take()).unwrap().replayed, 0);
}

#[test]
fn any_number_of_late_intents_and_skipped_ticks_arrive() {
    let mut game = Game::new();
    let mut sequence = 0;
    for (tick, count) in [(1, 1), (2, 0), (3, 2), (9, 3), (10, 9), (11, 1), (300, 0), (301, 1)] {
        let step = |_| {
            sequence += 1;
            json!({"entity": "ann", "move": {"x": 1.0 / f64::from(sequence), "z": -0.0}, "sequence": sequence})
        };
        let intents = Vec::from_iter((0..count).map(step).chain([json!({"entity": "bob", "lift": "yes"})]));
        game.server.prepare(tick, &typed(json!({"intents": intents}))).and_then(|_| game.server.commit()).unwrap();
        game.predict_idle(1);
        game.client.confirm(&game.feed.take()).unwrap();
        game.assert_agreed();
    }
    // After a long silence the feed has forgotten her, and must name her again.
    (0..100).for_each(|_| drop(game.server.step(&TickInput::new()).unwrap()));
    let taken = game.tick(&typed(json!({"intents": [{"entity": "ann", "move": {"x": 1, "z": 0}}]})));
    game.client.confirm(&taken).unwrap();
    game.assert_agreed();
}

#[test]
fn a_correction_is_eased_out_by_halves_and_a_far_one_is_shown_at_once() {
    let mut game = Game::new();
    game.predict_idle(31);
    let drawn = |game: &Game, alpha| game.client.draw_pose("ball", alpha).unwrap().unwrap();
    let before = drawn(&game, 0.4);
    let taken = game
        .tick(&TickInput::new().command(Command::new("ball").impulse([0.0, 0.0, 2.0]).torque_impulse([0.0, 1.0, 0.0])));
    assert_eq!(game.client.confirm(&taken).unwrap().replayed, 30);
    let (far, turn) = (2.0 * 31.0 / 60.0, 31.0 / 60.0);
    assert!((game.client.kernel().pose("ball").unwrap().position.z - far).abs() < 1e-4);
    assert!(drawn(&game, 0.4).position.distance(before.position) < 1e-9 && drawn(&game, 0.4).rotation.y.abs() < 1e-6);

    game.client.ease(0.1).unwrap();
    assert!((drawn(&game, 1.0).position.z - far / 2.0).abs() < 1e-4);
    assert!((drawn(&game, 1.0).rotation.y - libm::sin(turn / 4.0)).abs() < 1e-4);
    game.client.ease(5.0).unwrap();
    game.predict_idle(1);
    assert_eq!(drawn(&game, 1.0).position, game.client.kernel().pose("ball").unwrap().position);
    assert!((drawn(&game, 0.25).position.z - (far + 0.25 * 2.0 / 60.0)).abs() < 1e-4);

    let taken = game.tick(&kick([20.0, 0.0, 0.0]));
    game.client.confirm(&taken).unwrap();
    assert_eq!(drawn(&game, 1.0).position, game.client.kernel().pose("ball").unwrap().position);
    assert_eq!(game.client.draw_pose("nobody", 0.5).unwrap(), None);
    refusal(game.client.draw_pose("ball", f64::NAN), ErrorCode::InvalidArgument);
}

#[test]
fn a_teleport_is_not_drawn_as_a_flight() {
    let mut game = Game::new();
    game.client
        .predict(&typed(json!({"commands": [{"entity": "ball", "teleport": {"position": [0, 50, 0]}}]})))
        .unwrap();
    assert_eq!(game.client.draw_pose("ball", 0.5).unwrap().unwrap().position, Vec3::new(0.0, 50.0, 0.0));
}

#[test]
fn too_far_ahead_it_waits() {
    let mut game = Game::new();
    game.client.set_max_ticks_ahead(4).unwrap();
    game.predict_idle(4);
    let (before, output) = (game.client.kernel().state_hash(), game.client.predict(&kick([1.0, 0.0, 0.0])).unwrap());
    assert!(game.client.is_waiting() && game.client.kernel().state_hash() == before);
    assert_eq!((output.tick, output.moved.ids.len(), output.vehicles.len(), output.characters.len()), (4, 0, 2, 2));
    let taken = game.tick(&TickInput::new());
    game.client.confirm(&taken).unwrap();
    assert_eq!(game.client.predict(&TickInput::new()).unwrap().tick, 5);
}

#[test]
fn a_desync_is_noticed_on_its_tick_and_a_new_welcome_mends_it() {
    let mut game = Game::new();
    game.predict_idle(10);
    for tick in 1..=5 {
        let mut taken = game.tick(&kick([0.0, 0.0, 0.125]));
        if tick == 3 {
            // The client is told of another kick than the server took.
            let at = taken.windows(8).position(|bytes| bytes == 0.125_f64.to_be_bytes()).unwrap();
            taken = resealed(taken, |bytes| bytes[at + 1] ^= 1);
        }
        assert_eq!(game.client.confirm(&taken).unwrap().desynced, tick >= 3);
    }
    assert_eq!(game.client.desynced_tick(), Some(3));
    let under_way = game.tick(&TickInput::new());
    game.client.rejoin(&game.feed.welcome(&game.server).unwrap()).unwrap();
    assert_eq!((game.client.confirmed_tick(), game.client.kernel().tick()), (6, 10));
    assert!(!game.client.confirm(&under_way).unwrap().desynced);
    (0..4).for_each(|_| drop(game.server.step(&TickInput::new()).unwrap()));
    game.assert_agreed();
}

#[test]
fn bytes_that_are_damaged_out_of_order_or_foreign_change_nothing() {
    let mut game = Game::new();
    game.predict_idle(5);
    let [first, second, third] =
        [1.0, 2.0, 3.0].map(|x| game.tick(&kick([x, 0.0, 0.0]).control(Control::new(1).steer(x / 4.0))));
    game.client.confirm(&first).unwrap();
    let (client, before) = (&mut game.client, game.server.fork());
    let state = (client.confirmed_tick(), client.kernel().state_hash());
    for at in 0..second.len() {
        let mut flipped = second.clone();
        flipped[at] ^= 1 << (at % 8);
        for damaged in [&flipped[..], &second[..at]] {
            refusal(client.confirm(damaged), ErrorCode::CorruptData);
        }
    }
    assert_mentions(refusal(client.confirm(&first), ErrorCode::TickOrder), &["after 1", "after 0"]);
    assert_mentions(refusal(client.confirm(&third), ErrorCode::TickOrder), &["after 1", "after 2"]);
    let later = resealed(second.clone(), |bytes| bytes[2] += 1);
    let versions = [SIMULATION_VERSION, SIMULATION_VERSION + 1].map(|version| format!("version {version}"));
    assert_mentions(refusal(client.confirm(&later), ErrorCode::Unsupported), &[&versions[0], &versions[1]]);
    // A sound tick and then half of one: the first must not be taken either.
    refusal(client.confirm(&resealed(second.clone(), |bytes| bytes.extend([9, 0]))), ErrorCode::CorruptData);
    let other = Game::of(before);
    assert_mentions(refusal(client.confirm(&other.feed.take()), ErrorCode::CorruptData), &["another feed"]);
    let welcome = game.feed.welcome(&game.server).unwrap();
    refusal(client.confirm(&welcome), ErrorCode::CorruptData);
    refusal(client.rejoin(&second), ErrorCode::CorruptData);
    refusal(client.rejoin(&welcome[..welcome.len() - 1]), ErrorCode::CorruptData);
    refusal(client.rejoin(&resealed(welcome, |bytes| bytes[2] += 1)), ErrorCode::Unsupported);
    refusal(client.predict(&kick([1e9, 0.0, 0.0])), ErrorCode::MagnitudeExceeded);
    assert_eq!((client.confirmed_tick(), client.kernel().state_hash()), state);

    (0..2).for_each(|_| drop(game.server.step(&TickInput::new().control(Control::new(1).steer(0.75))).unwrap()));
    [second, third].iter().for_each(|taken| drop(game.client.confirm(taken).unwrap()));
    game.assert_agreed();
}

#[test]
fn a_guess_that_the_room_no_longer_takes_is_dropped_in_the_replay() {
    let spawn = |id: u64| TickInput::new().set(Entity::new(id).rigid_body(RigidBody::new()));
    let scene: Value = json!({"config": {"maxRigidBodies": 1}});
    let mut game = Game::of(Kernel::new(typed(scene)).unwrap());
    game.predict_idle(1);
    game.client.predict(&spawn(1)).unwrap();
    let taken = game.tick(&spawn(2));
    assert_eq!(game.client.confirm(&taken).unwrap().replayed, 1);
    game.server.step(&TickInput::new()).unwrap();
    game.assert_agreed();
}

#[test]
fn a_welcome_leaves_out_the_meshes_that_the_client_has() {
    let level = Scene::new().entities([ground("level", &level())]);
    let Game { mut server, feed, .. } =
        Game::of(Kernel::new(level.clone().entities([level.entities.clone(), crates(3)].concat())).unwrap());
    play(&mut server, &crate::support::idle(20));
    let hashes = [vec!["0".repeat(64)], mesh_hashes(&level)].concat();
    let (whole, small) = (feed.welcome(&server).unwrap(), feed.welcome_without(&server, &hashes).unwrap());
    assert!(whole.len() > 900_000 && small.len() < 20_000, "{} and {}", whole.len(), small.len());
    assert_mentions(refusal(RoomPredictor::new(&small), ErrorCode::InvalidArgument), &[&hashes[1]]);

    let mut game = Game { client: RoomPredictor::with_level(&small, &level).unwrap(), server, feed };
    game.client.rejoin(&small).unwrap();
    play(&mut game.server, &crate::support::idle(20));
    game.client.confirm(&game.feed.take()).unwrap();
    game.assert_agreed();
}

#[test]
fn feeds_and_a_recording_share_a_kernel() {
    let mut game = Game::new();
    game.server.start_recording().unwrap();
    let second = RoomFeed::new(&mut game.server).unwrap();
    game.server.step(&kick([1.0, 0.0, 0.0])).unwrap();
    let mut replay = Replay::open(&game.server.stop_recording()).unwrap();
    assert!(replay.advance().unwrap().is_some() && replay.kernel().state_hash() == game.server.state_hash());
    assert_eq!(second.take().len(), {
        let taken = game.feed.take();
        game.client.confirm(&taken).unwrap();
        taken.len()
    });
    drop(second);
    let taken = game.tick(&kick([1.0, 0.0, 0.0]));
    game.client.confirm(&taken).unwrap();
    game.assert_agreed();

    refusal(game.feed.welcome(&game.server.fork()), ErrorCode::InvalidArgument);
    game.server.prepare(9, &TickInput::new()).unwrap();
    refusal(game.feed.welcome(&game.server), ErrorCode::TickOrder);
    refusal(RoomFeed::new(&mut game.server), ErrorCode::TickOrder);
}
