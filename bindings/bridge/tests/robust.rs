//! The fuzz target of the bindings' requests, on seeded mutations.

#![cfg(feature = "kernel")]

#[path = "../../../tests/robust/mutate.rs"]
mod mutate;
#[allow(dead_code, reason = "only the generator and the settings are needed here")]
#[path = "../../../tests/robust/support.rs"]
mod support;
#[path = "../../../fuzz/src/tape.rs"]
mod tape;

use std::panic;
use std::sync::atomic::{AtomicBool, Ordering};

const SEED: &str = include_str!("../../../fuzz/seed.json");

/// A session turns a panic into an error, so only the hook sees it.
static HAS_PANICKED: AtomicBool = AtomicBool::new(false);

#[test]
fn a_mutated_request_is_refused_or_answered() {
    let (seeds, report) = (tape::seeds(), panic::take_hook());
    panic::set_hook(Box::new(move |panic| {
        HAS_PANICKED.store(true, Ordering::Relaxed);
        report(panic);
    }));
    let target = |input: &[u8]| {
        HAS_PANICKED.store(false, Ordering::Relaxed);
        tape::request(input);
        assert!(!HAS_PANICKED.load(Ordering::Relaxed), "a request causes a fault");
    };
    mutate::survives(target, &seeds);
}
