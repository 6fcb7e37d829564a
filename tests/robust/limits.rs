//! Every limit, at its value and just past it, and the page that lists them.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use twinstep::limits::*;
use twinstep::*;

use crate::support::{read, terrain, unless_it_hangs, with_peak};

struct Limit {
    name: &'static str,
    value: f64,
    /// Uses this much of it. An error or a correction is a refusal, and gives its text.
    attempt: fn(f64) -> Result<(), String>,
    /// The most megabytes that a refusal may take, its input included.
    megabytes: f64,
}

macro_rules! limits {
    ($($name:ident $megabytes:tt $attempt:expr;)*) => {
        vec![$(Limit { name: stringify!($name), value: $name as f64, attempt: $attempt, megabytes: $megabytes as f64 }),*]
    };
}

fn refusal(error: PhysicsError) -> String {
    assert!(!matches!(error.code(), ErrorCode::Internal | ErrorCode::BackendOutputInvalid), "{error}");
    error.to_string()
}

/// Runs the input on a room with a body (1) and a character (2), and then one tick more.
fn run(input: TickInput) -> Result<(), String> {
    let entities = json!([{"id": 1, "rigidBody": {"mass": 1000}}, {"id": 2, "characterMovement": {"enableKcc": true}}]);
    let mut kernel = Kernel::new(read(&json!({"entities": entities})).unwrap()).unwrap();
    let before = kernel.state_hash();
    let output = kernel.step(&input).inspect_err(|_| assert_eq!(kernel.state_hash(), before)).map_err(refusal)?;
    kernel.step(&TickInput::new()).unwrap();
    output.corrections.first().map_or(Ok(()), |correction| Err(correction.message.clone()))
}

fn tick(input: Value) -> Result<(), String> {
    run(read(&input).map_err(refusal)?)
}

fn entity(mut fields: Value) -> Result<(), String> {
    fields["id"] = 3.into();
    tick(json!({"set": [fields]}))
}

fn command(field: &str, length: f64) -> Result<(), String> {
    tick(json!({"commands": [{"entity": 1, field: [0, length, 0]}]}))
}

fn numbered(entities: impl Iterator<Item = Entity>) -> impl Iterator<Item = Entity> {
    entities.zip(0..).map(|(mut entity, id): (_, u64)| (entity.id = id.into(), entity).1)
}

/// Runs a tick with these entities, but no character: that would bring the snapshot's limit in.
fn room(entities: impl Iterator<Item = Entity>) -> Result<(), String> {
    let mut kernel = Kernel::new(Scene::new().entities(numbered(entities))).map_err(refusal)?;
    kernel.step(&TickInput::new()).map(drop).map_err(refusal)
}

/// Entities that hold `total` of something, `each` at a time. The full ones share their data, as a save's may.
fn shares(total: f64, each: usize, make: fn(usize) -> Entity) -> Result<(), String> {
    let (full, rest) = (total as usize / each, total as usize % each);
    room(std::iter::repeat_n(make(each), full).chain((rest > 0).then(|| make(rest))))
}

fn ground(triangles: usize) -> Entity {
    Entity::new(3).collider(Collider::new(terrain(triangles, 1.0)))
}

/// A grid with its cells `apart` from each other.
fn grid(cells: usize, apart: i32) -> Entity {
    let cells = (0..cells as i32).map(|i| [i % 160, i / 160 % 160, i / 25_600].map(|index| index * apart));
    Entity::new(3).instance_set(InstanceSet::grid(Vec3::ONE, cells))
}

/// A hull of points that are spread over a sphere, so that each is a corner.
fn round_hull(points: usize) -> Entity {
    let point = |i: usize| {
        let (y, angle) = (1.0 - (2 * i + 1) as f64 / points as f64, 2.399_963 * i as f64);
        [libm::cos(angle) * (1.0 - y * y).sqrt(), y, libm::sin(angle) * (1.0 - y * y).sqrt()]
    };
    Entity::new(3).collider(Collider::new(Hull::new((0..points).flat_map(point).collect())))
}

fn row_of_parts(parts: usize) -> Entity {
    let parts = (0..parts).map(|i| Part::new(Primitive::Box).position([i as f64, 9.0, 0.0]));
    Entity::new(3).collider(Collider::new(Shape::compound(parts)))
}

fn on_wheels(wheel: Value, count: f64) -> Result<(), String> {
    entity(json!({"rigidBody": {}, "vehicle": {"wheels": vec![wheel; count as usize]}}))
}

fn names(count: f64) -> Vec<String> {
    (0..count as usize).map(|i| i.to_string()).collect()
}

fn parse(text: impl AsRef<[u8]>) -> Result<(), String> {
    SceneFile::parse(text.as_ref()).map(drop).map_err(refusal)
}

#[rustfmt::skip]
fn quick_limits() -> Vec<Limit> {
    limits! {
        MAX_COORDINATE 1 |x| entity(json!({"transform": {"position": [x, -x, x]}, "collider": {"shape": "box"}}));
        PRECISE_COORDINATE 1 |x| entity(json!({"transform": {"position": [x, 0, 0]}, "rigidBody": {}}));
        MIN_SIZE 1 |x| entity(json!({"rigidBody": {}, "collider": {"shape": "disc", "size": [x, x, x]}}));
        MAX_SIZE 1 |x| entity(json!({"rigidBody": {}, "collider": {"shape": "box", "size": [x, x, x]}}));
        MAX_SPEED 1 |x| entity(json!({"velocity": [x, -x, x]}));
        MAX_ACCELERATION 1 |x| entity(json!({"characterMovement": {"enableKcc": true, "gravity": x}}));
        MIN_MASS 1 |x| entity(json!({"rigidBody": {"mass": x}, "collider": {"shape": "box"}}));
        MAX_MASS 1 |x| entity(json!({"rigidBody": {"mass": x}, "collider": {"shape": "box"}}));
        MIN_INERTIA 1 |x| entity(json!({"rigidBody": {"inertia": [x, x, x], "angularVelocity": [1, 2, 3]}}));
        MAX_INERTIA 1 |x| entity(json!({"rigidBody": {"inertia": [x, x, x], "angularVelocity": [1, 2, 3]}}));
        MAX_TRACTION 1 |x| entity(json!({"collider": {"shape": "box", "traction": x}}));
        MAX_GRAVITY_SCALE 1 |x| entity(json!({"rigidBody": {"gravityScale": -x}}));
        MAX_COEFFICIENT 1 |x| entity(json!({"rigidBody": {}, "joint": {"type": "spring", "bodyB": 1, "stiffness": x}}));
        MAX_CHARACTER_SIZE 1 |x| entity(json!({"characterMovement": {"enableKcc": true, "radius": x}}));
        MIN_WHEEL_SIZE 1 |x| on_wheels(json!({"position": [0, 0, 0], "radius": x, "suspensionLength": x}), 1.0);
        MAX_WHEEL_SIZE 1 |x| on_wheels(json!({"position": [x, -x, x], "radius": x, "suspensionLength": x}), 1.0);
        MAX_WHEELS 1 |n| on_wheels(json!({"position": [0, 0, 0], "radius": 1}), n);
        MAX_CONTROLS 100 |n| {
            let car = Entity::new(3).rigid_body(RigidBody::new()).vehicle(Vehicle::new([Wheel::new(Vec3::ZERO, 1.0)]));
            let mut input = TickInput::new().set(car);
            input.controls = vec![Control::new(3); n as usize];
            run(input)
        };
        MAX_FORCE 1 |x| command("force", x);
        MAX_TORQUE 1 |x| command("torque", x);
        MAX_IMPULSE 1 |x| command("impulse", x);
        MAX_LAUNCH_SPEED 1 |x| command("launch", x);
        MAX_SAFE_INTEGER 1 |x| tick(json!({"set": [{"id": x}]}));
        // A build without threads takes the number as far as saying so.
        MAX_THREADS 1 |n| match Kernel::new(Scene::new()).unwrap().set_threads(n as usize) {
            Err(error) if error.code() != ErrorCode::Unsupported => Err(refusal(error)),
            _ => Ok(()),
        };
        MAX_NAME_BYTES 1 |n| tick(json!({"set": [{"id": "n".repeat(n as usize)}]}));
        MAX_LAYERS_PER_LIST 1 |n| entity(json!({"collider": {"shape": "box", "layers": vec!["a"; n as usize]}}));
        MAX_RIGID_LAYERS 1 |n| entity(json!({"collider": {"shape": "box", "layers": names(n)}}));
        MAX_INTENTS_PER_CHARACTER 1 |n| tick(json!({"intents": vec![json!({"entity": 2}); n as usize]}));
        MAX_INTENTS 200 |n| {
            let mut input = TickInput::new();
            input.intents = vec![CharacterIntent::new(2, Intent::default()); n as usize];
            run(input).or_else(|text| if text.starts_with("entity 2: a tick takes") { Ok(()) } else { Err(text) })
        };
        MAX_MESH_VERTICES 80 |n| {
            room([Entity::new(3).collider(Collider::new(Mesh::new(vec![0.0; 3 * n as usize], Some(vec![0, 1, 2]))))].into_iter())
        };
        MAX_HULL_POINTS 10 |n| run(TickInput::new().set(round_hull(n as usize)));
        // More corners are not refused but left out, which the hull's outline shows.
        MAX_HULL_CORNERS 2 |n| {
            let lines = Kernel::new(Scene::new().entities([round_hull(n as usize)])).unwrap().debug_lines();
            let kept = BTreeSet::from_iter(lines.as_chunks().0.iter().map(|end: &[f32; 3]| end.map(f32::to_bits))).len();
            if kept == n as usize { Ok(()) } else { Err(format!("kept {kept}")) }
        };
        MAX_PARTS 2 |n| run(TickInput::new().set(row_of_parts(n as usize).rigid_body(RigidBody::new())));
        MAX_COYOTE_SECONDS 1 |x| entity(json!({"characterMovement": {"coyoteSeconds": x}}));
        MAX_NEARBY 2 |n| {
            let mut predictor = twinstep::CharacterPredictor::new(Default::default(), Default::default(), Default::default(), 20.0).unwrap();
            predictor.set_nearby(&vec![Entity::new(1); n as usize]).map_err(|error| error.to_string())
        };
        MAX_SNAPSHOT_TRIANGLES 40 |n| run(TickInput::new().set(ground(n as usize)));
        MAX_CELL_INDEX 1 |n| entity(json!({"instanceSet": {"layout": "grid", "cellSize": [1, 1, 1], "cells": [n, -n, 0]}}));
        MAX_TICK_RATE_HZ 1 |x| tick(json!({"config": {"tickRateHz": x}}));
        MIN_SUBSTEP_SECONDS 1 |x| {
            let kernel = Kernel::new(Scene::new().config(Config::new().tick_rate_hz(1.0).max_substep_dt_seconds(x)));
            let dt = kernel.unwrap().timestep().dt;
            if dt <= x { Ok(()) } else { Err(format!("floored at {dt}")) }
        };
        MAX_ITERATIONS 1 |n| tick(json!({"config": {"solverIterations": n}})).and(tick(json!({"config": {"maxCcdSubsteps": n}})));
        MAX_SOLVER_PASSES 1 |n| {
            tick(json!({"config": {"tickRateHz": 1, "solverIterations": 100, "pgsIterations": (n / 5000.0).ceil() - 1.0}}))
        };
        MAX_HISTORY_TICKS 1 |n| tick(json!({"config": {"historyTicks": n}}));
        MAX_TICKS_AHEAD 1 |n| {
            let mut kernel = Kernel::new(Scene::new()).unwrap();
            let welcome = RoomFeed::new(&mut kernel).and_then(|feed| feed.welcome(&kernel)).unwrap();
            RoomPredictor::new(&welcome).unwrap().set_max_ticks_ahead(n as u32).map_err(refusal)
        };
        MAX_NESTING 1 |n| parse(format!(r#"{{"$schema": {}0{}}}"#, "[".repeat(n as usize - 1), "]".repeat(n as usize - 1)));
        MAX_SCRIPTED_TICKS 1 |n| parse(json!({"ticks": [{"repeat": n}]}).to_string());
    }
}

/// Those that take seconds and gigabytes to reach. Being refused is cheap, so that side always runs.
#[rustfmt::skip]
fn slow_limits() -> Vec<Limit> {
    limits! {
        MAX_MESH_TRIANGLES 60 |n| room([ground(n as usize)].into_iter());
        MAX_ROOM_TRIANGLES 5 |n| shares(n, 10_000, ground);
        // The input alone is a million parts, in a list of 4,096 entities.
        MAX_ROOM_PARTS (size_of::<Part>() + (4096 * size_of::<Entity>()).div_ceil(1_000_000)) |n| {
            let (full, rest) = (n as usize / MAX_PARTS, n as usize % MAX_PARTS);
            let entities = std::iter::repeat_n(row_of_parts(MAX_PARTS), full).chain([row_of_parts(rest)]);
            let scene = Scene::new().config(Config::new().max_colliders(10_000)).entities(numbered(entities));
            Kernel::new(scene).and_then(|mut kernel| kernel.step(&TickInput::new())).map(drop).map_err(refusal)
        };
        MAX_HEIGHTFIELD_SAMPLES 140 |n| {
            let rows = (n / 4000.0).ceil() as u32;
            let field = Heightfield::new(rows, 4000, 1.0, vec![0.0; rows as usize * 4000], &[]);
            room([Entity::new(3).collider(Collider::new(field))].into_iter())
        };
        MAX_GRID_CELLS 120 |n| room([grid(n as usize, 1)].into_iter());
        MAX_ROOM_CELLS 5 |n| shares(n, 100_000, |cells| grid(cells, 1));
        MAX_GRID_BLOCKS 60 |n| room([grid(n as usize, 8)].into_iter());
        MAX_ROOM_BLOCKS 5 |n| shares(n, 10_000, |blocks| grid(blocks, 8));
        MAX_INSTANCES 30 |n| {
            let instances = (0..n as u32).map(|i| Transform::new().position([i % 300, 0, i / 300].map(f64::from)));
            let triangle = Mesh::new(vec![0.0, 0.0, 0.0, 0.5, 0.0, 0.0, 0.0, 0.0, 0.5], None);
            room([Entity::new(3).collider(Collider::new(triangle)).instance_set(InstanceSet::free(instances))].into_iter())
        };
        MAX_JOINTS 500 |n| {
            let rope = Entity::new(3).joint(Joint::new(JointType::Rope, 1).body_a(0).max_distance(1.0));
            let bodies = std::iter::repeat_n(Entity::new(3).rigid_body(RigidBody::new()), 2);
            room(bodies.chain(std::iter::repeat_n(rope, n as usize)))
        };
        MAX_ENTITIES (size_of::<Entity>() + 5) |n| room(std::iter::repeat_n(Entity::new(3), n as usize));
        MAX_DOCUMENT_BYTES 270 |n| {
            let mut text = vec![b' '; n as usize];
            text[..2].copy_from_slice(b"{}");
            parse(text)
        };
        // No room is this large, so at the limit the bytes get as far as their checksum.
        MAX_FILE_BYTES 2150 |n| {
            let mut bytes = vec![0; n as usize];
            bytes[..9].copy_from_slice(b"TWSTSAVE\x01");
            let error = Kernel::load(&bytes, LoadMode::Scene).unwrap_err();
            if error.code() == ErrorCode::CorruptData { Ok(()) } else { Err(refusal(error)) }
        };
    }
}

fn assert_reached(Limit { name, value, attempt, .. }: Limit) {
    let (outcome, megabytes) = unless_it_hangs(name, || with_peak(|| attempt(value)));
    assert_eq!(outcome, Ok(()), "{name}");
    println!("{name}: {megabytes:.0} MB at the limit");
}

#[test]
fn each_quick_limit_can_be_reached() {
    quick_limits().into_iter().for_each(assert_reached);
}

#[test]
#[ignore = "takes a minute and gigabytes"]
fn each_slow_limit_can_be_reached() {
    slow_limits().into_iter().for_each(assert_reached);
}

#[test]
fn just_past_each_limit_the_refusal_is_cheap_and_names_it() {
    for Limit { name, value, attempt, megabytes } in quick_limits().into_iter().chain(slow_limits()) {
        let past = if name.starts_with("MIN") { value * 0.999 } else { value + (value / 1e12).floor().max(1.0) };
        let past = if name == "MAX_SAFE_INTEGER" { value + 1.0 } else { past };
        let (outcome, used) = unless_it_hangs(name, || with_peak(|| attempt(past)));
        let text = outcome.expect_err(name);
        assert!(text.contains(&value.to_string()) || text.contains(&format!("{value:e}")), "{name}: {text}");
        assert!(used <= megabytes, "{name}: {used} MB");
    }
}

#[test]
fn the_page_and_these_tests_have_every_limit() {
    let declared = include_str!("../../src/base/limits.rs").lines().filter_map(|line| line.strip_prefix("pub const "));
    let mut declared: Vec<_> = declared.map(|line| line.split(':').next().unwrap()).collect();
    declared.sort_unstable();
    let tested: BTreeMap<_, _> = quick_limits().into_iter().chain(slow_limits()).map(|l| (l.name, l.value)).collect();
    assert_eq!(declared, Vec::from_iter(tested.keys().copied()));

    let row = |line: &'static str| {
        let (name, rest) = line.strip_prefix("| `")?.split_once("` | ")?;
        let value = rest.split(' ').next()?.replace(',', "").parse::<f64>();
        name.starts_with(char::is_uppercase).then(|| (name, value.expect(name)))
    };
    assert_eq!(BTreeMap::from_iter(include_str!("../../docs/limits.md").lines().filter_map(row)), tested);
}

#[test]
fn geometry_that_goes_makes_room_for_more() {
    // Triangles without an area count, but cost next to nothing to build.
    let flat = |id: u64| {
        Entity::new(id).collider(Collider::new(Mesh::new(vec![0.0; 3], Some(vec![0; 3 * MAX_MESH_TRIANGLES]))))
    };
    let full = (MAX_ROOM_TRIANGLES / MAX_MESH_TRIANGLES) as u64;
    let mut kernel = Kernel::new(Scene::new().entities((0..full).map(flat))).unwrap();
    let more = TickInput::new().set(flat(full));
    assert_eq!(kernel.step(&more).unwrap_err().code(), ErrorCode::BudgetExceeded);
    kernel.prepare(1, &TickInput::new().remove(0)).map(|_| kernel.abort()).unwrap();
    assert_eq!(kernel.step(&more).unwrap_err().code(), ErrorCode::BudgetExceeded);
    kernel.step(&more.clone().remove(0).remove(0)).unwrap();
    kernel.step(&more.remove(full)).unwrap();
    kernel.step(&TickInput::new().set(flat(0)).set(Entity::new(1))).unwrap();
    assert_eq!(kernel.step(&TickInput::new().set(flat(1))).unwrap_err().code(), ErrorCode::BudgetExceeded);
}

#[test]
fn vertices_that_no_triangle_uses_cost_nothing_more_for_each_entity() {
    let vertices = (0..300_000).map(|i| f64::from(i * 7 % 11)).collect();
    let sparse = Entity::new(3).collider(Collider::new(Mesh::new(vertices, Some(vec![0, 1, 2]))));
    let (outcome, megabytes) = with_peak(|| room(std::iter::repeat_n(sparse, 200)));
    assert!(outcome.is_ok() && megabytes < 3.0, "{outcome:?}, {megabytes} MB");
}

#[test]
fn a_heightfield_takes_under_12_bytes_a_sample_and_forks_share_them() {
    let (outcome, megabytes) = with_peak(|| {
        let heights = (0..2049 * 2049).map(|i| f64::from(i % 7) / 10.0).collect();
        let ground = Entity::new(1).collider(Collider::new(Heightfield::new(2049, 2049, 1.0, heights, &[])));
        let visitors = json!([
            {"id": 2, "transform": {"position": [9, 2, 0]}, "rigidBody": {}, "collider": {"shape": "box"}},
            {"id": 3, "transform": {"position": [0, 2, 0]}, "characterMovement": {"enableKcc": true}},
        ]);
        let kernel = Kernel::new(Scene::new().entities([vec![ground], read(&visitors)?].concat()))?;
        let mut forks = [(); 4].map(|()| kernel.fork());
        let walk = read(&json!({"intents": [{"entity": 3}]}))?;
        forks.iter_mut().try_for_each(|fork| (0..20).try_for_each(|_| fork.step(&walk).map(drop)))
    });
    assert!(outcome.is_ok() && megabytes < 12e-6 * 2049.0 * 2049.0, "{outcome:?}, {megabytes} MB");
}
