//! Bytes that were flipped, cut or forged.

use serde_json::json;
use twinstep::{ErrorCode, Kernel, LoadMode, Replay, Result, SIMULATION_VERSION, TickInput};

use crate::support::{Script, assert_mentions, idle, layout, play, refusal, typed};

/// A ball on a triangle.
fn small_room() -> Kernel {
    let mut kernel = Kernel::new(typed(json!({"entities": [
        {"id": "floor", "collider": {"shape": {"type": "mesh", "vertices": [-9, 0, -9, 0, 0, 9, 9, 0, -9], "indices": [0, 1, 2]}}},
        {"id": 1, "transform": {"position": [0, 0.5, 0]}, "rigidBody": {}, "collider": {"shape": "sphere"}},
    ]})))
    .unwrap();
    play(&mut kernel, &idle(2));
    kernel
}

/// A recording of ticks 3 to 6, and its length before the first and after each.
fn small_recording() -> (Vec<u8>, Vec<usize>) {
    let mut kernel = small_room();
    kernel.start_recording().unwrap();
    let mut file = kernel.take_recording();
    let mut ends = vec![file.len()];
    for _ in 0..4 {
        kernel.step(&typed(json!({"commands": [{"entity": 1, "impulse": [0.5, 0, 0]}]}))).unwrap();
        file.extend(kernel.take_recording());
        ends.push(file.len());
    }
    (file, ends)
}

fn assert_every_flip_is_refused<T>(mut bytes: Vec<u8>, open: fn(&[u8]) -> Result<T>) {
    assert!(open(&bytes).is_ok());
    for (at, bit) in (0..bytes.len()).flat_map(|at| (0..8).map(move |bit| (at, 1 << bit))) {
        bytes[at] ^= bit;
        let is_format_version = (8..12).contains(&at);
        let expected = if is_format_version { ErrorCode::Unsupported } else { ErrorCode::CorruptData };
        assert_eq!(open(&bytes).err().map(|error| error.code()), Some(expected), "byte {at}, bit {bit}");
        bytes[at] ^= bit;
    }
}

#[test]
fn every_flipped_bit_of_a_save_is_refused() {
    assert_every_flip_is_refused(small_room().save().unwrap(), |bytes| Kernel::load(bytes, LoadMode::Exact));
}

#[test]
fn every_flipped_bit_of_a_recording_is_refused() {
    assert_every_flip_is_refused(small_recording().0, Replay::open);
}

#[test]
fn every_cut_of_a_save_is_refused_in_every_mode() {
    let save = small_room().save().unwrap();
    for mode in [LoadMode::Best, LoadMode::Exact, LoadMode::Scene] {
        for length in 0..save.len() {
            refusal(Kernel::load(&save[..length], mode), ErrorCode::CorruptData);
        }
        refusal(Kernel::load(&[&save[..], &[0]].concat(), mode), ErrorCode::CorruptData);
    }
}

#[test]
fn every_cut_of_a_recording_replays_to_its_last_whole_tick() {
    let (file, ends) = small_recording();
    for length in 0..ends[0] {
        refusal(Replay::open(&file[..length]), ErrorCode::CorruptData);
    }
    for length in ends[0]..=file.len() {
        let mut replay = Replay::open(&file[..length]).unwrap();
        let last_tick = 1 + ends.iter().filter(|&&end| end <= length).count() as u64;
        assert_eq!((replay.last_tick(), replay.is_truncated()), (last_tick, !ends.contains(&length)));
        while replay.advance().unwrap().is_some() {}
        assert_eq!(replay.kernel().tick(), last_tick);
    }
}

#[test]
fn zeros_that_a_power_cut_left_are_a_cut() {
    let (file, ends) = small_recording();
    for written in (ends[2]..ends[3]).filter(|&at| file[at..ends[3]].iter().any(|&byte| byte != 0)) {
        let replay = Replay::open(&[&file[..written], &[0; 4096]].concat()).unwrap();
        assert_eq!((replay.last_tick(), replay.is_truncated()), (4, true));
    }
}

#[test]
fn a_missing_or_repeated_chunk_is_damage_and_the_error_says_what_is_whole() {
    let (file, ends) = small_recording();
    for rest in [&file[ends[3]..], &file[ends[1]..]] {
        let error = refusal(Replay::open(&[&file[..ends[2]], rest].concat()), ErrorCode::CorruptData);
        assert_mentions(error, &[&format!("first {} bytes", ends[2])]);
    }
}

#[test]
fn the_scene_mode_reads_no_solver_state() {
    let kernel = small_room();
    let save = kernel.save().unwrap();
    let forged = layout::save(SIMULATION_VERSION, layout::save_parts(&save).0, &[0xFF; 999]);
    assert_eq!(Kernel::load(&forged, LoadMode::Scene).unwrap().scene(), kernel.scene());
}

#[test]
fn a_scene_forged_at_any_byte_is_refused_or_runs() {
    let save = Script::playground().after(12).save().unwrap();
    let mut scene = layout::save_parts(&save).0.to_vec();
    let mut accepted = 0;
    for at in 0..scene.len() {
        let original = scene[at];
        // A huge list, a huge string, a sign or an exponent, and a near miss.
        scene[at] = [0xDD, 0xDB, original ^ 0xC0, original.wrapping_add(1)][at % 4];
        match Kernel::load(&layout::save(SIMULATION_VERSION, &scene, &[]), LoadMode::Scene) {
            Ok(mut kernel) => accepted += usize::from(kernel.step(&TickInput::default()).is_ok()),
            Err(error) => assert_ne!(error.code(), ErrorCode::Internal, "byte {at}: {error}"),
        }
        scene[at] = original;
    }
    assert!(accepted > 100, "only {accepted} forgeries reached the kernel");
}

#[test]
fn no_length_allocates_ahead_of_its_data() {
    let most = [0xFF; 4];
    let no_meshes = |document: &[u8]| [&[0; 4], document].concat();
    let blocks = [
        [&most[..], &[0; 4]].concat(),
        [&[1, 0, 0, 0, 0, 0, 0, 0, 8][..], &most].concat(),
        no_meshes(&[&b"\x81\xA8entities\xDD"[..], &most].concat()),
        no_meshes(&[&b"\xDF"[..], &most].concat()),
        no_meshes(&[&b"\x81\xDB"[..], &most].concat()),
    ];
    for block in blocks {
        let save = layout::save(SIMULATION_VERSION, &block, &[]);
        let used =
            allocation_counter::measure(|| drop(refusal(Kernel::load(&save, LoadMode::Scene), ErrorCode::CorruptData)));
        assert!(used.bytes_max < 4096, "{block:?}: {used:?}");
    }
}

#[test]
fn deep_nesting_and_endless_lists_meet_their_limits() {
    let nested = [&[0; 4][..], &[0x91; 1_000_000]].concat();
    let endless = [&b"\0\0\0\0\x81\xA8entities\xDD\0\x0F\x42\x41"[..], &[0x80; 1_000_001]].concat();
    for (block, limit) in [(nested, "32"), (endless, "1000000")] {
        let save = layout::save(SIMULATION_VERSION, &block, &[]);
        assert_mentions(refusal(Kernel::load(&save, LoadMode::Scene), ErrorCode::BudgetExceeded), &[limit]);
    }
}
