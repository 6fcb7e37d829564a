//! One libFuzzer program for every parser; `run.mjs` picks the target. Any panic is a finding, even a caught one.

#![no_main]

mod feed;
mod files;
mod tape;

use std::sync::LazyLock;

/// A scene file with a little of everything, from which each target makes its first inputs.
const SEED: &str = include_str!("../seed.json");

static TARGET: LazyLock<fn(&[u8])> = LazyLock::new(|| {
    let (target, seeds): (fn(&[u8]), _) = match std::env::var("FUZZ_TARGET").as_deref() {
        Ok("scene") => (files::scene, vec![SEED.split_whitespace().collect::<String>().into()]),
        Ok("snapshot") => (files::snapshot, vec![files::snapshot_seed()]),
        Ok("save") => (files::save, files::recording_seed()[..1].to_vec()),
        Ok("recording") => (files::recording, vec![files::recording_seed().join(&files::SEPARATOR)]),
        Ok("tick") => (files::tick, vec![files::tick_seed()]),
        Ok("feed") => (feed::feed, feed::seeds()),
        Ok("tape") => (tape::request, tape::seeds()),
        _ => panic!("run this with fuzz/run.mjs"),
    };
    for (i, seed) in seeds.iter().enumerate() {
        std::fs::write(format!("{}/seed-{i}", std::env::var("FUZZ_CORPUS").unwrap()), seed).unwrap();
    }
    target
});

libfuzzer_sys::fuzz_target!(init: { LazyLock::force(&TARGET); }, |input: &[u8]| TARGET(input));
