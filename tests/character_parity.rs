//! The kernel against the predictor: bit for bit in lockstep, and never corrected over a slow link.

#![cfg(feature = "rapier")]

#[path = "character/levels.rs"]
mod levels;
#[path = "character/support.rs"]
mod support;

use levels::Level;
use support::*;
use twinstep::{
    CharacterIntent, CharacterMovement, CharacterMovementPatch, CharacterPredictor, CharacterReport, CharacterShape,
    Collider, Command, Config, Entity, EntityPatch, Intent, Kernel, MovementShape, PlayerState, Primitive, Scene,
    Teleport, TickInput, derive_movement_params,
};

const START: Point = [0.0, 6.0, 0.0];

fn character(id: &str, position: Point, movement: CharacterMovement) -> Entity {
    Entity::new(id).position(position).character_movement(movement)
}

fn room(hz: f64, entities: Vec<Entity>) -> Kernel {
    Kernel::new(Scene::new().config(Config::new().tick_rate_hz(hz)).entities(entities)).unwrap()
}

/// A server and a client that share nothing but the entities.
fn join(solids: &[Entity], hero: Entity, hz: f64) -> (Kernel, CharacterPredictor) {
    let mut state = standing(hero.transform.position.to_array());
    state.on_floor = hero.character_movement.as_ref().unwrap().on_floor;
    let client = CharacterPredictor::new(state, derive_movement_params(&hero).unwrap(), snapshot(solids), hz).unwrap();
    (room(hz, [solids, &[hero]].concat()), client)
}

fn sent(intent: Intent, sequence: u64) -> CharacterIntent {
    CharacterIntent::new("hero", intent).sequence(sequence)
}

/// A lift that also slides, and a turning deck beside it.
fn platforms(seconds: f64) -> [Entity; 2] {
    let (sin, cos) = sin_cos(50.0 * seconds);
    let lift = cuboid("lift", [3.0 * sin, 2.0 - 1.5 * cos, 0.0], [9.0, 0.2, 9.0]);
    let collider = Collider::new(Primitive::Box).size([7.0, 0.4, 3.0]).character_shape(CharacterShape::Exact);
    let deck = Entity::new("deck").position([0.0, 1.0, 6.0]).rotation(turn([0.0, 1.0, 0.0], 40.0 * seconds));
    [kinematic(lift), kinematic(deck.collider(collider))]
}

/// The first tick at which the two sides differ, with the client's gravity off by `drift` in its last bit.
fn first_difference(seed: u64, drift: u64) -> Option<u64> {
    let random = &mut Random(seed);
    let (hz, speed) = (random.pick(&RATES), random.pick(&SPEEDS));
    let movement =
        [plain(), walker(), CharacterMovement::player(), CharacterMovement::player().shape(MovementShape::Box)];
    let movement = movement[seed as usize % 4].clone().max_speed(speed);
    let solids = [Level::room(random, [0.0; 3]).solids, platforms(0.0).to_vec()].concat();
    let (mut server, mut client) = join(&solids, character("hero", START, movement), hz);
    let (mut known, mut params) = (snapshot(&solids), client.params().clone());
    params.gravity = f64::from_bits(params.gravity.to_bits() + drift);
    client.set_params(params).unwrap();

    (1..).zip(random.tape(200)).find_map(|(tick, intent)| {
        let mut intent = intent.sprint(tick % 50 < 20).crouch(tick % 37 < 9);
        (intent.move_x, intent.climb) = (intent.move_x * random.unit(), (tick % 70 > 64).then_some(2.0));
        intent.add_velocity = random.chance(0.02).then(|| random.point(9.0).into());
        let moved = platforms(tick as f64 / hz);
        known = known.with(&moved, &[]).unwrap();
        let input = TickInput::new().intent(sent(intent, client.predict(&intent, Some(&known)).unwrap()));
        let input = moved.into_iter().fold(input, TickInput::set);
        if tick % 60 == 0 {
            server.prepare(tick, &input).unwrap();
            server.abort();
        }
        let report = server.step(&input).unwrap().characters.remove(0);
        assert_eq!((report.sequence, server.collision_snapshot().unwrap().hash()), (Some(tick), known.hash()));
        (bits(&report.state) != bits(&client.state()) || report.player_state() != client.player_state()).then_some(tick)
    })
}

#[test]
fn server_and_client_agree_bit_for_bit_over_random_tapes() {
    (0..80).for_each(|seed| assert_eq!(first_difference(seed, 0), None, "seed {seed}"));
}

#[test]
fn one_bit_of_gravity_would_be_noticed() {
    assert!((0..6).filter(|seed| first_difference(*seed, 1).is_some()).count() >= 5);
}

/// One direction of a link, in ticks. Jitter reorders and bunches what it carries.
struct Link<T> {
    latency: u64,
    jitter: u64,
    loss: f64,
    in_flight: Vec<(u64, T)>,
}

impl<T> Link<T> {
    fn new(hz: f64, latency_ms: f64, jitter_ms: f64, loss: f64) -> Self {
        let ticks = |ms: f64| (ms * hz / 1000.0).round() as u64;
        Self { latency: ticks(latency_ms), jitter: ticks(jitter_ms), loss, in_flight: Vec::new() }
    }

    /// Sends one message, and returns those that arrive in this tick.
    fn exchange(&mut self, tick: u64, message: T, random: &mut Random) -> Vec<T> {
        if !random.chance(self.loss) {
            self.in_flight.push((tick + self.latency + random.range(0.0, self.jitter as f64 + 1.0) as u64, message));
        }
        self.in_flight.extract_if(.., |(due, _)| *due <= tick).map(|(_, message)| message).collect()
    }
}

/// A client that repeats each intent until it is acknowledged, and its server.
struct Game {
    server: Kernel,
    client: CharacterPredictor,
    unacknowledged: Vec<CharacterIntent>,
    up: Link<Vec<CharacterIntent>>,
    down: Link<CharacterReport>,
    random: Random,
    corrections: usize,
}

impl Game {
    fn new(solids: &[Entity], hero: Entity, hz: f64, [latency_ms, jitter_ms, loss]: [f64; 3]) -> Self {
        let (server, client) = join(solids, hero, hz);
        let (up, down) = (Link::new(hz, latency_ms, jitter_ms, loss), Link::new(hz, latency_ms, jitter_ms, loss));
        Self { server, client, unacknowledged: Vec::new(), up, down, random: Random(9), corrections: 0 }
    }

    fn tick(&mut self, intent: Intent, known: Option<&twinstep::CollisionSnapshot>, mut input: TickInput) {
        let tick = self.server.tick() + 1;
        self.unacknowledged.push(sent(intent, self.client.predict(&intent, known).unwrap()));
        input.intents = self.up.exchange(tick, self.unacknowledged.clone(), &mut self.random).concat();
        let report = self.server.step(&input).unwrap().characters.remove(0);
        for report in self.down.exchange(tick, report, &mut self.random) {
            self.corrections +=
                usize::from(self.client.reconcile(report.sequence.unwrap(), &report.state).unwrap().corrected);
            self.unacknowledged.retain(|intent| intent.sequence > report.sequence);
        }
    }

    fn acknowledged(&self) -> u64 {
        self.unacknowledged.first().map_or(self.server.tick(), |intent| intent.sequence.unwrap() - 1)
    }
}

fn networked(position: Point, movement: CharacterMovement) -> Entity {
    character("hero", position, movement.last_sequence(0))
}

/// The corrections over 400 ticks in a random room.
fn corrections_on_static_ground(movement: CharacterMovement, hz: f64, link: [f64; 3]) -> usize {
    let random = &mut Random((hz + link[0] + link[1]) as u64);
    let mut game = Game::new(&Level::room(random, [0.0; 3]).solids, networked(START, movement), hz, link);
    random.tape(400).into_iter().for_each(|intent| game.tick(intent, None, TickInput::new()));
    assert!(game.acknowledged() > 300, "only {} steps were checked", game.acknowledged());
    game.corrections
}

#[test]
fn a_walker_on_static_ground_is_never_corrected_by_late_bunched_lost_or_repeated_input() {
    for hz in [10.0, 20.0, 60.0] {
        for link in [[0.0, 0.0, 0.0], [50.0, 30.0, 0.0], [0.0, 300.0, 0.1], [150.0, 150.0, 0.3], [300.0, 0.0, 0.0]] {
            assert_eq!(corrections_on_static_ground(walker(), hz, link), 0, "{hz} Hz, {link:?}");
        }
    }
    // One that steps without input is, so the link does bite.
    assert!(corrections_on_static_ground(walker().step_without_intent(true), 20.0, [50.0, 150.0, 0.0]) > 10);
}

/// The corrections over 600 ticks on the platforms, which start once the first input has arrived.
fn corrections_on_platforms(hz: f64, latency_ms: f64, jitter_ms: f64) -> usize {
    let solids = [&[floor(0.0)][..], &platforms(0.0)].concat();
    let hero = networked([0.0, 0.6 + STAND, 0.0], walker().max_speed(1.0).on_floor(true));
    let mut game = Game::new(&solids, hero, hz, [latency_ms, jitter_ms, 0.0]);
    let (mut known, latency, mut highest) = (snapshot(&solids), game.up.latency, 0.0_f64);
    for (tick, intent) in (1_u64..).zip(Random(5).tape(600)) {
        // The client predicts the tick in which its input will arrive.
        known = known.with(&platforms(tick as f64 / hz), &[]).unwrap();
        let moved = platforms(tick.saturating_sub(latency) as f64 / hz);
        game.tick(intent, Some(&known), moved.into_iter().fold(TickInput::new(), TickInput::set));
        highest = highest.max(game.client.state().position.y);
    }
    assert!(highest > 4.0 && game.acknowledged() > 500, "it rode to {highest}");
    game.corrections
}

#[test]
fn a_walker_on_a_known_platform_is_never_corrected_while_the_latency_is_steady() {
    for hz in [10.0, 20.0, 60.0, 120.0] {
        for latency_ms in [0.0, 100.0, 300.0] {
            assert_eq!(corrections_on_platforms(hz, latency_ms, 0.0), 0, "{hz} Hz, {latency_ms} ms");
        }
    }
    assert!(corrections_on_platforms(20.0, 100.0, 100.0) > 10);
}

#[test]
fn a_launch_a_teleport_and_new_parameters_each_cost_corrections_that_end() {
    let mut game =
        Game::new(&[floor(0.0)], networked([0.0, STAND, 0.0], walker().on_floor(true)), 20.0, [150.0, 0.0, 0.0]);
    let mut tape = Random(2).tape(400).into_iter();
    let mut play = |game: &mut Game, ticks, first: TickInput| {
        let (before, mut first) = (game.corrections, Some(first));
        tape.by_ref().take(ticks).for_each(|intent| game.tick(intent, None, first.take().unwrap_or_default()));
        game.corrections - before
    };
    assert_eq!(play(&mut game, 20, TickInput::new()), 0);
    assert_eq!(play(&mut game, 60, TickInput::new().command(Command::new("hero").launch([9.0, 14.0, 0.0]))), 1);
    let teleport = Command::new("hero").teleport(Teleport::new().position([300.0, 9.0, 0.0]));
    assert_eq!(play(&mut game, 60, TickInput::new().command(teleport)), 1);

    let haste = EntityPatch::new("hero").character_movement(CharacterMovementPatch::new().max_speed(9.0));
    let unaware = play(&mut game, 3, TickInput::new().set(haste));
    game.client.set_params(derive_movement_params(&game.server.get("hero").unwrap()).unwrap()).unwrap();
    assert!((1..=7).contains(&(unaware + play(&mut game, 10, TickInput::new()))));
    assert_eq!(play(&mut game, 100, TickInput::new()), 0);
}

/// Where "hero" ends after walking along x towards "other" for 12 m.
fn walk_at(other: Entity, hero: Entity, hz: f64, speed: f64) -> (f64, Kernel) {
    let mut kernel = room(hz, vec![floor(0.0), other, hero]);
    let input = TickInput::new().intent(CharacterIntent::new("hero", go(1.0, 0.0)));
    (0..((12.0 / speed + 0.4) * hz) as u32).for_each(|_| _ = kernel.step(&input).unwrap());
    (kernel.get("hero").unwrap().transform.position.x, kernel)
}

#[test]
fn other_characters_block_only_who_asks_and_meets_their_layers() {
    let on = |entity: Entity, layer: &str| {
        entity.collider(Collider::new(Primitive::Capsule).size([0.7, 1.8, 0.7]).layers([layer]))
    };
    for (hz, speed) in rates_and_speeds() {
        let hero =
            |blocked| character("hero", [0.0, STAND, 0.0], walker().max_speed(speed).blocked_by_characters(blocked));
        let other = |x| character("other", [x, STAND, 0.2], walker());
        let (x, kernel) = walk_at(other(4.0), hero(true), hz, speed);
        near(x, 4.0 - 0.7, SKIN + 1e-9);
        assert_eq!(kernel.get("other").unwrap().transform.position.x, 4.0);
        assert!(walk_at(other(4.0), hero(false), hz, speed).0 > 9.0);
        assert!(walk_at(on(other(4.0), "red"), on(hero(true), "blue"), hz, speed).0 > 9.0);
        // Two who overlap can walk apart.
        assert!(walk_at(other(0.0), hero(true), hz, speed).0 > 9.0);
    }
}

#[test]
fn a_crowd_in_a_corner_presses_nobody_into_another_or_into_the_level() {
    let names: Vec<String> = (0..12).map(|i| format!("walker {i}")).collect();
    let place = |(i, name): (u32, &String)| {
        character(name, [f64::from(i % 4), STAND, f64::from(i / 4)], walker().blocked_by_characters(true))
    };
    let walls =
        [floor(0.0), cuboid(1, [-1.5, 0.0, 0.0], [1.0, 90.0, 90.0]), cuboid(2, [0.0, 0.0, -1.5], [90.0, 90.0, 1.0])];
    let mut kernel = room(20.0, (0..).zip(&names).map(place).chain(walls).collect());
    let (random, mut closest) = (&mut Random(4), f64::MAX);
    for _ in 0..300 {
        let mut input = TickInput::new();
        let mut push = |name: &String| {
            CharacterIntent::new(name.as_str(), heading(random.range(170.0, 280.0)).lift(random.chance(0.02)))
        };
        input.intents = names.iter().map(&mut push).collect();
        let crowd: Vec<_> = kernel.step(&input).unwrap().characters.iter().map(|c| c.state.position).collect();
        for (i, a) in crowd.iter().enumerate() {
            assert!(a.x.min(a.z) >= -0.65 - 2e-9 && a.y >= 0.9 - 2e-9, "{a:?}");
            for apart in crowd[..i].iter().map(|b| *a - *b) {
                closest = closest.min((apart.x.abs() - 0.7).max(apart.z.abs() - 0.7).max(apart.y.abs() - 1.8));
            }
        }
    }
    assert!((-2e-9..2e-3).contains(&closest), "{closest}");
}

/// The share of reports that correct their clients, among 32 who wander a yard of 14 m at 20 Hz with a round trip of 100 ms.
fn corrected_in_a_crowd(movement: &CharacterMovement, is_told: bool) -> f64 {
    let wall = |id: u64, x: f64, z: f64| cuboid(id, [x, 1.0, z], [14.0, 9.0, 14.0]);
    let level = [floor(0.0), wall(100, 14.0, 0.0), wall(101, -14.0, 0.0), wall(102, 0.0, 14.0), wall(103, 0.0, -14.0)];
    let place = |id: u64| [(id % 6) as f64 * 2.0 - 5.0, STAND, (id / 6) as f64 * 2.0 - 5.0];
    let entity = |id: u64, position: Point| {
        Entity::new(id).position(position).character_movement(movement.clone().on_floor(true))
    };
    let mut server = room(20.0, level.iter().cloned().chain((0..32).map(|id| entity(id, place(id)))).collect());
    let join = |id| {
        CharacterPredictor::for_player(
            &PlayerState::from(standing(place(id))),
            params(movement.clone()),
            snapshot(&level),
            20.0,
        )
    };
    let mut clients = Vec::from_iter((0..32).map(|id| (join(id).unwrap(), Random(id).tape(300))));
    let (mut sent, mut reports, mut corrected) = (TickInput::new(), Vec::<CharacterReport>::new(), 0);
    for tick in 0..300 {
        let arrived = std::mem::replace(&mut reports, server.step(&std::mem::take(&mut sent)).unwrap().characters);
        for (id, (client, tape)) in (0..).zip(&mut clients) {
            let others = arrived.iter().filter(|report| is_told && report.entity.key() != id);
            client
                .set_nearby(&Vec::from_iter(others.map(|it| entity(it.entity.key(), it.state.position.to_array()))))
                .unwrap();
            if let Some((report, sequence)) = arrived.get(id as usize).and_then(|it| Some((it, it.sequence?))) {
                corrected += u32::from(client.reconcile_player(sequence, &report.player_state()).unwrap().corrected);
            }
            sent.intents
                .push(CharacterIntent::new(id, tape[tick]).sequence(client.predict(&tape[tick], None).unwrap()));
        }
    }
    f64::from(corrected) / (32.0 * 300.0)
}

#[test]
fn a_client_that_is_told_of_the_crowd_is_corrected_half_as_often() {
    let shares = |movement| [false, true].map(|is_told| corrected_in_a_crowd(&movement, is_told));
    for movement in [walker(), capsule()] {
        let [blind, told] = shares(movement.blocked_by_characters(true));
        assert!(blind > 0.1 && told <= blind / 2.0, "{blind:.3} of the reports, and {told:.3} when told");
    }
    // A shove depends on the other's intent, which no client has yet, so those who shove gain less.
    let [blind, told] = shares(CharacterMovement::player());
    println!("{blind:.3} of the reports of players who shove, and {told:.3} when told");
    assert!(told < blind);
}
