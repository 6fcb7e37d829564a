//! The stored formats. Each input is tried as it is, and then with right lengths and checksums, as a forger would.

use std::sync::LazyLock;

use twinstep::{
    CharacterState, CollisionSnapshot, Entity, ErrorCode, Filter, Hit, Intent, Kernel, LoadMode, MovementParams,
    Primitive, QueryShape, Ray, Recovery, Replay, Result, SceneFile, TickInput, Vec3, apply_changes, carry_character,
    step_character,
};

use crate::SEED;

/// Parts the frames of a recording in the fuzzer's input, so that a mutation need not mend a length.
pub const SEPARATOR: u8 = 0xC1;
const HEADER_BYTES: usize = 16;
const ABOVE: Vec3 = Vec3::new(0.25, 9.0, 0.25);
const DOWN: Vec3 = Vec3::new(0.0, -1.0, 0.0);

/// Any refusal is right but a fault inside.
fn accepted<T>(result: Result<T>) -> Option<T> {
    let is_fault = |code| matches!(code, ErrorCode::Internal | ErrorCode::BackendOutputInvalid);
    result.inspect_err(|error| assert!(!is_fault(error.code()), "{error}")).ok()
}

/// Whatever was accepted must work. Configs that are slow by right would only stall the search.
fn exercise(mut kernel: Kernel) {
    let copy = Kernel::new(kernel.scene()).expect("a kernel's own scene is accepted");
    assert_eq!(copy.state_hash(), kernel.state_hash());
    let (before, tick) = (kernel.scene(), kernel.tick() + 1);
    if !is_quick(&kernel) || accepted(kernel.prepare(tick, &TickInput::new())).is_none() {
        return;
    }
    let stored = apply_changes(&before, &kernel.pending_changes().unwrap()).expect("a tick's changes are accepted");
    kernel.commit().unwrap();
    assert!(stored == kernel.scene(), "the changes do not give the scene");

    let (ray, filter) = (Ray::new(ABOVE, DOWN), Filter::new().include_triggers(true));
    let hits = kernel.raycast_all(&ray, &filter).unwrap();
    assert_eq!(kernel.raycast(&ray, &filter).unwrap().as_ref(), hits.first());
    hits.into_iter().chain(kernel.closest_point(Vec3::ONE, f64::INFINITY, &filter).unwrap()).for_each(assert_is_finite);
    for entity in &stored.entities {
        assert!(kernel.contacts(&entity.id).iter().all(|it| (it.point.length() + it.impulse).is_finite()));
        accepted(kernel.get_at(&entity.id, tick as f64 - 0.5));
    }
    accepted(kernel.collision_snapshot()).iter().for_each(exercise_snapshot);
}

fn assert_is_finite(hit: Hit) {
    assert!((hit.distance + hit.point.length() + hit.normal.length()).is_finite(), "{hit:?}");
}

fn is_quick(kernel: &Kernel) -> bool {
    kernel.timestep().substeps_per_tick * kernel.config().solver_iterations.max(1) <= 32
}

fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(*blake3::hash(&bytes).as_bytes());
    bytes
}

fn save_of(scene_block: &[u8]) -> Vec<u8> {
    let versions = [1, twinstep::SIMULATION_VERSION, scene_block.len() as u32].map(u32::to_le_bytes);
    sealed([b"TWSTSAVE", versions.as_flattened(), scene_block, &[0; 4]].concat())
}

pub fn scene(input: &[u8]) {
    let Some(mut file) = accepted(SceneFile::parse(input)) else { return };
    file.ticks.truncate(3);
    file.ticks.iter_mut().for_each(|tick| tick.repeat = tick.repeat.min(1));
    let Some(mut run) = accepted(file.start()) else { return };
    while is_quick(run.kernel()) && accepted(run.advance()).flatten().is_some() {}
    exercise(run.kernel().fork());
}

pub fn snapshot(input: &[u8]) {
    accepted(CollisionSnapshot::from_bytes(input));
    accepted(CollisionSnapshot::from_bytes(&sealed(input.into()))).iter().for_each(exercise_snapshot);
}

fn exercise_snapshot(snapshot: &CollisionSnapshot) {
    let again = CollisionSnapshot::from_bytes(&snapshot.to_bytes()).expect("a snapshot's own bytes are accepted");
    assert_eq!(again.hash(), snapshot.hash());
    let mut params = MovementParams::default();
    (params.gravity, params.step_height, params.ride_platforms) = (20.0, 0.35, true);
    let state = CharacterState { position: Vec3::new(0.2, 1.2, 0.2), velocity: Vec3::ONE, on_floor: true };
    let state = carry_character(&state, &params, snapshot).unwrap();
    let state = step_character(&state, &Intent::default().moving(1.0, 0.0), &params, snapshot, 0.05).unwrap();
    assert!((state.position + state.velocity).length().is_finite());

    let (probe, filter) = (|at| QueryShape::new(Primitive::Box, at), Filter::new());
    let hits =
        [snapshot.raycast(&Ray::new(ABOVE, DOWN), &filter), snapshot.shapecast(&probe(ABOVE), DOWN, 99.0, &filter)];
    hits.into_iter().filter_map(Result::unwrap).for_each(assert_is_finite);
    snapshot.overlap(&probe(Vec3::ONE), &filter).unwrap();
}

pub fn save(input: &[u8]) {
    accepted(Kernel::load(&sealed([b"TWSTSAVE\x01\0\0\0", input].concat()), LoadMode::Scene));
    accepted(Kernel::load(&save_of(input), LoadMode::Scene)).into_iter().for_each(exercise);
}

pub fn recording(input: &[u8]) {
    let mut stream = [b"TWSTRECD", [1, twinstep::SIMULATION_VERSION].map(u32::to_le_bytes).as_flattened()].concat();
    accepted(Replay::open_with(&[&stream, input].concat(), LoadMode::Scene));
    for (i, part) in input.split(|&byte| byte == SEPARATOR).take(5).enumerate() {
        let payload = if i == 0 { save_of(part) } else { part.into() };
        let link = blake3::Hasher::new().update(&stream[stream.len() - HEADER_BYTES..]).update(&payload).finalize();
        let lengths = [payload.len() as u32, !(payload.len() as u32)].map(u32::to_le_bytes);
        stream.extend([lengths.as_flattened(), &payload, &link.as_bytes()[..HEADER_BYTES]].concat());
    }
    stream.truncate(stream.len() - input.len() % 4 / 3 * (input.len() % 40));
    let Some(mut replay) = accepted(Replay::open_with(&stream, LoadMode::Scene)) else { return };
    while is_quick(replay.kernel()) && accepted(replay.advance()).flatten().is_some() {}
}

pub fn tick(input: &[u8]) {
    static BASE: LazyLock<Recovery> = LazyLock::new(|| Recovery::new(seed_file().scene).unwrap());
    let mut recovery = BASE.clone();
    accepted(recovery.apply_bytes(input));
    if accepted(recovery.apply_bytes(&sealed([b"TWSTTICK\x01\0\0\0", input].concat()))).is_some() {
        accepted(recovery.to_kernel()).into_iter().for_each(exercise);
    }
}

/// The seed's first tick, from its simulation version up to its checksum.
pub fn tick_seed() -> Vec<u8> {
    let file = seed_file();
    let mut kernel = Kernel::new(file.scene).unwrap();
    kernel.prepare(kernel.tick() + 1, &file.ticks[0].input).unwrap();
    let bytes = kernel.pending_changes_bytes().unwrap();
    let seed = &bytes[12..bytes.len() - 32];
    assert_eq!(sealed([b"TWSTTICK\x01\0\0\0", seed].concat()), bytes, "the target's framing is out of date");
    seed.into()
}

fn seed_file() -> SceneFile {
    SceneFile::parse(SEED.as_bytes()).unwrap()
}

pub fn snapshot_seed() -> Vec<u8> {
    let file = seed_file();
    let moved: Entity = file.scene.entities[0].clone().position([0.0, 0.1, 0.0]);
    let snapshot = file.start().unwrap().kernel().collision_snapshot().unwrap();
    let bytes = snapshot.with(&[moved], &[]).unwrap().to_bytes();
    assert_eq!(sealed(bytes[..bytes.len() - 32].into()), bytes, "the target's checksum is out of date");
    bytes[..bytes.len() - 32].into()
}

/// The scene block of the seed's recording, then the payload of each later frame, without its state hash.
pub fn recording_seed() -> Vec<Vec<u8>> {
    let length = |bytes: &[u8]| u32::from_le_bytes(*bytes.first_chunk().unwrap()) as usize;
    let recording = seed_file().to_recording().unwrap();
    let (mut rest, mut parts) = (&recording[HEADER_BYTES..], Vec::<Vec<u8>>::new());
    while !rest.is_empty() {
        let mut payload = rest[8..][..length(rest)].to_vec();
        rest = &rest[8 + payload.len() + HEADER_BYTES..];
        if parts.is_empty() {
            payload = payload[HEADER_BYTES + 4..][..length(&payload[HEADER_BYTES..])].into();
            Kernel::load(&save_of(&payload), LoadMode::Scene).expect("the target's framing is out of date");
        } else if payload[0] == 1 {
            payload[9..41].fill(0);
        }
        assert!(!payload.contains(&SEPARATOR));
        parts.push(payload);
    }
    parts
}
