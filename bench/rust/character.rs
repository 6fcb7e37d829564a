//! Times the character lane: `cargo bench --no-default-features --bench character -- [LEVEL.obj]`.
//!
//! A hundred characters wander a level (a random room by default) at 20 Hz. Each tick counts with the best of
//! its 15 rounds, so that other work on the machine hardly shows.

#[path = "../../tests/character/levels.rs"]
mod levels;
#[path = "../../tests/character/oracle.rs"]
#[allow(dead_code, reason = "only spawns are judged here")]
mod oracle;
#[path = "../../tests/character/support.rs"]
mod support;

use std::hint::black_box;
use std::time::Instant;

use levels::Level;
use oracle::Oracle;
use support::*;
use twinstep::{Vec3, step_character};

const CROWD: usize = 100;
const TICKS: usize = 400;

fn best_seconds(rounds: usize, mut work: impl FnMut()) -> f64 {
    let round = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    };
    (0..rounds).map(round).fold(f64::MAX, f64::min)
}

fn main() {
    let random = &mut Random(1);
    let path = std::env::args().find(|argument| argument.ends_with(".obj"));
    let level = path.map_or_else(|| Level::room(random, [0.0; 3]), |path| Level::from_obj(&path, [0.0; 3]));
    let (world, oracle) = (snapshot(&level.solids), Oracle::new(level.triangles.clone()));
    let derive = best_seconds(10, || drop(black_box(snapshot(&level.solids))));
    println!(
        "{} triangles: derived in {:.2} ms, {} kB",
        level.triangles.len(),
        derive * 1e3,
        world.memory_bytes() / 1000
    );
    let lift = [floor(-100.0)];
    let edit = best_seconds(10, || (0..1000).for_each(|_| drop(black_box(world.with(&lift, &[])))));
    println!("with one box: {:.2} µs", edit * 1e3);

    let tapes: Vec<_> = (0..CROWD).map(|_| random.tape(TICKS)).collect();
    for (name, movement) in [("default, with gravity", plain()), ("walker", walker())] {
        let (params, places) = (params(movement), &mut Random(2));
        // Only those who stay in the level count: a fall through empty space is too cheap.
        let stays = |start: &Point, tape: &[_]| {
            let mut run = Run { snapshot: world.clone(), params: params.clone(), state: standing(*start), hz: 20.0 };
            !oracle.overlaps(*start, oracle::Body { half: [0.35, 0.9, 0.35], is_capsule: false })
                && tape.iter().filter(|intent| run.step(**intent).on_floor).count() > TICKS / 4
                && run.state.velocity.y > -15.0
        };
        let start =
            |tape: &Vec<_>| std::iter::repeat_with(|| level.somewhere(places)).find(|p| stays(p, tape)).unwrap();
        let starts: Vec<_> = tapes.iter().map(start).map(standing).collect();
        let (mut crowd, mut best) = (Vec::new(), [f64::MAX; TICKS]);
        for _ in 0..15 {
            crowd.clone_from(&starts);
            for (tick, best) in best.iter_mut().enumerate() {
                *best = best.min(best_seconds(1, || {
                    for (state, tape) in crowd.iter_mut().zip(&tapes) {
                        *state = step_character(state, &tape[tick], black_box(&params), &world, 0.05).unwrap();
                    }
                }));
            }
        }
        let sum = crowd.iter().fold(Vec3::ZERO, |sum, state| sum + state.position);
        let each = best.iter().sum::<f64>() * 1e6 / (CROWD * TICKS) as f64;
        println!("{name}: {each:.3} µs a step (check {:016x})", sum.length().to_bits());
    }
}
