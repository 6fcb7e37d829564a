//! Times recording, forks and saves on 990 moving bodies: `cargo bench --bench rollback`.
//!
//! A recorded room and its unrecorded twin take turns. Each tick counts with the best of its rounds, so that other
//! work on the machine hardly shows. With `-- plain` or `-- recorded`, one room runs once, for an instruction counter.

use std::hint::black_box;
use std::time::Instant;

use twinstep::{Collider, Command, Entity, Kernel, LoadMode, Primitive, RigidBody, Scene, TickInput};

const BODIES: u64 = 990;
const WARM_UP_TICKS: u64 = 60;
const TICKS: u64 = 40;
const ROUNDS: usize = 9;

/// Boxes, balls and capsules in turn, after their warm-up.
fn room(place: fn(u64) -> [f64; 3]) -> Kernel {
    let floor = Collider::new(Primitive::Box).size([400.0, 1.0, 400.0]);
    let bodies = (0..BODIES).map(|i| {
        let collider = match i % 3 {
            0 => Collider::new(Primitive::Box),
            1 => Collider::new(Primitive::Sphere),
            _ => Collider::new(Primitive::Capsule).size([0.5, 1.0, 0.5]),
        };
        Entity::new(i).position(place(i)).rigid_body(RigidBody::new()).collider(collider)
    });
    let entities = bodies.chain([Entity::new("floor").position([0.0, -0.5, 0.0]).collider(floor)]);
    let mut room = Kernel::new(Scene::new().entities(entities)).unwrap();
    (0..WARM_UP_TICKS).for_each(|tick| drop(room.step(&kicks(tick)).unwrap()));
    room
}

/// Fifty impulses, which reach every body within a second, so that none sleeps.
fn kicks(tick: u64) -> TickInput {
    (tick * 50..(tick + 1) * 50).fold(TickInput::new(), |input, n| {
        let sideways = |modulus: u64| (n % modulus) as f64 / modulus as f64 * 2.0 - 1.0;
        input.command(Command::new(n * 397 % BODIES).impulse([sideways(13), 3.0, sideways(17)]))
    })
}

fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64()
}

fn best_milliseconds<T>(work: impl Fn() -> T) -> f64 {
    (0..ROUNDS).map(|_| seconds(&work)).fold(f64::MAX, f64::min) * 1e3
}

/// A tick as a server runs it. It gives the bytes that were recorded.
#[inline(never)]
fn timed_tick(room: &mut Kernel, input: &TickInput) -> usize {
    black_box(room.step(input).unwrap());
    room.take_recording().len()
}

fn twin(room: &Kernel, is_recorded: bool) -> Kernel {
    let mut twin = room.fork();
    if is_recorded {
        twin.start_recording().unwrap();
        black_box(twin.take_recording());
    }
    twin
}

fn measure(name: &str, room: &Kernel, inputs: &[TickInput]) {
    let (mut best, mut bytes) = (vec![[f64::MAX; 2]; inputs.len()], 0);
    for round in 0..ROUNDS {
        let mut twins = [twin(room, false), twin(room, true)];
        for (input, best) in inputs.iter().zip(&mut best) {
            for side in [round % 2, 1 - round % 2] {
                best[side] = best[side].min(seconds(|| bytes += timed_tick(&mut twins[side], input)));
            }
        }
    }
    let [plain, recorded] = [0, 1].map(|side| best.iter().map(|tick| tick[side]).sum::<f64>() * 1e3 / TICKS as f64);
    let (added, bytes) = ((recorded / plain - 1.0) * 100.0, bytes / ROUNDS / inputs.len());
    println!("{name}: a tick {plain:.2} ms, recorded {recorded:.2} ms ({added:+.1}%, {bytes} bytes)");

    let save = room.save().unwrap();
    let (fork_ms, save_ms) = (best_milliseconds(|| room.fork()), best_milliseconds(|| room.save()));
    let load_ms = best_milliseconds(|| Kernel::load(&save, LoadMode::Exact).unwrap());
    println!("{name}: fork {fork_ms:.2} ms, save {save_ms:.2} ms, load {load_ms:.2} ms ({} kB)", save.len() / 1000);
}

fn main() {
    let inputs = Vec::from_iter((WARM_UP_TICKS..WARM_UP_TICKS + TICKS).map(kicks));
    let spread = room(|i| [(i % 32) as f64 * 3.0 - 48.0, 0.5, (i / 32) as f64 * 3.0 - 48.0]);
    if let Some(only) = std::env::args().find(|argument| argument == "plain" || argument == "recorded") {
        let mut room = twin(&spread, only == "recorded");
        return inputs.iter().for_each(|input| _ = timed_tick(&mut room, input));
    }
    measure("spread", &spread, &inputs);
    measure("pile", &room(|i| [i % 10, 1 + i / 100, i / 10 % 10].map(|n| n as f64 * 1.125)), &inputs);
}
