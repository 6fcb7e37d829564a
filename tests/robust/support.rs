//! A seeded generator, things to fill rooms with, and caps on memory and time.

#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::io::Write;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::Value;
use twinstep::{Collider, Entity, Mesh, Primitive, Result, RigidBody};

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ (mixed >> 31)) % end as u64) as usize
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.below(1 << 20) as f64 / f64::from(1 << 20)
    }

    pub fn percent(&mut self, share: usize) -> bool {
        self.below(100) < share
    }

    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }
}

/// A count from the environment, for the long runs.
pub fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect("a whole number"))
}

/// Reads a value as TypeScript's would be read.
pub fn read<T: DeserializeOwned>(value: &Value) -> Result<T> {
    twinstep::internal::wire::from_json(&value.to_string())
}

/// The most that one test may hold. Past it an allocation fails, which ends the run.
const MEMORY_CAP: i64 = 6 << 30;

thread_local! {
    static LIVE: Cell<i64> = const { Cell::new(0) };
    static PEAK: Cell<i64> = const { Cell::new(0) };
}

/// Counts by thread, so that tests do not see each other.
struct Counting;

// SAFETY: every call either fails or goes on to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let live = LIVE.get().saturating_add_unsigned(layout.size() as u64);
        if live > MEMORY_CAP {
            return std::ptr::null_mut();
        }
        LIVE.set(live);
        PEAK.set(PEAK.get().max(live));
        // SAFETY: the caller's promises are the system allocator's.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE.set(LIVE.get().saturating_sub_unsigned(layout.size() as u64));
        // SAFETY: `alloc` got the pointer from the system allocator.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// Turns a hang into a failure that names `what`. The time is far beyond any sound run, on any machine.
pub fn unless_it_hangs<T>(what: &str, work: impl FnOnce() -> T) -> T {
    let patience = Duration::from_secs(setting("TWINSTEP_PATIENCE", 300));
    std::thread::scope(|scope| {
        let (_alive, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            if ended.recv_timeout(patience) == Err(RecvTimeoutError::Timeout) {
                _ = writeln!(std::io::stderr(), "{what} still runs after {patience:?}");
                std::process::exit(1);
            }
        });
        work()
    })
}

/// The bytes that this thread has allocated and not freed.
pub fn live_bytes() -> i64 {
    LIVE.get()
}

/// The result of `work`, and the most megabytes that it held at once.
pub fn with_peak<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let before = LIVE.get();
    PEAK.set(before);
    (work(), (PEAK.get() - before) as f64 / 1e6)
}

pub fn floor() -> Entity {
    Entity::new("floor").position([0.0, -0.5, 0.0]).collider(Collider::new(Primitive::Box).size([99.0, 1.0, 99.0]))
}

pub fn body(id: u64, shape: Primitive, position: [f64; 3]) -> Entity {
    Entity::new(id).position(position).rigid_body(RigidBody::new()).collider(Collider::new(shape))
}

/// Bumpy ground of so many triangles, each `pitch` across, in rows of 1,000 from the origin.
pub fn terrain(triangles: usize, pitch: f64) -> Mesh {
    let point = |i: usize| [(i % 501) as f64, (i * 7 % 5) as f64 / 20.0, (i / 501) as f64].map(|c| c * pitch);
    let corners = |t: u32| [[0, 501, 1], [1, 501, 502]][t as usize % 2].map(|c| c + t / 1000 * 501 + t % 1000 / 2);
    let vertices = (0..501 * (triangles / 1000 + 2)).flat_map(point).collect();
    Mesh::new(vertices, Some((0..triangles as u32).flat_map(corners).collect()))
}
