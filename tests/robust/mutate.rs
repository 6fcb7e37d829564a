//! Runs a fuzz target on seeded mutations of its first inputs, which needs neither libFuzzer nor a C++ compiler.
//!
//! `TWINSTEP_INPUTS` sets how many run, and `TWINSTEP_SEED` the first.

use std::panic::catch_unwind;

use crate::support::{Random, setting};

const ODD_NUMBERS: [f64; 12] = [0.0, -1.0, 1e-6, 1e-40, 1e-3, 255.0, 1e3, 1e6, -1e6, 1e12, 1e308, f64::NAN];

/// Where to write a number of eight bytes: over one that seems to be there, if any follows `from`.
fn next_number(input: &[u8], from: usize, to_number: fn([u8; 8]) -> f64) -> Option<usize> {
    let is_usual = |bytes: &[u8]| (0.1..100.0).contains(&to_number(bytes.try_into().unwrap()).abs());
    input[from..].windows(8).position(is_usual).map(|at| from + at)
}

fn mutate(input: &mut Vec<u8>, random: &mut Random) {
    let (at, odd) = (random.below(input.len()), random.pick(&ODD_NUMBERS));
    let (length, from) = (1 + random.below(16), random.below(input.len()));
    let stretch = |start: usize| start..input.len().min(start + length);
    match random.below(10) {
        0 => input[at] ^= 1 << random.below(8),
        1 => input[at] = random.below(256) as u8,
        2 => input[at] = input[at].wrapping_add(random.pick(&[1, u8::MAX])),
        3 => {
            let (place, copy) = (stretch(at), input[stretch(from)].to_vec());
            input.splice(place.start..random.pick(&[place.start, place.end]), copy);
        }
        _ if input.is_ascii() => {
            let Some(digit) = input[at..].iter().position(u8::is_ascii_digit).map(|offset| at + offset) else { return };
            let text = if random.percent(50) { format!("{odd:e}") } else { random.below(10).to_string() };
            input.splice(digit..=digit, text.bytes());
        }
        // A snapshot's numbers have their low byte first, and those of a save's document their high byte.
        _ => match [f64::from_le_bytes, f64::from_be_bytes].map(|read| next_number(input, at, read)) {
            [Some(low), high] if high.is_none_or(|high| low < high) => {
                input[low..][..8].copy_from_slice(&odd.to_le_bytes())
            }
            [_, Some(high)] => input[high..][..8].copy_from_slice(&odd.to_be_bytes()),
            _ => input[at] = random.pick(&[0, 1, 2, 241, 243, 246, 247, 251, 252]),
        },
    }
}

pub fn survives(target: fn(&[u8]), seeds: &[Vec<u8>]) {
    seeds.iter().for_each(|seed| target(seed));
    let first = setting("TWINSTEP_SEED", 0);
    let fails = |&seed: &u64| {
        let mut random = Random(seed);
        let mut input = random.pick(seeds);
        (0..=random.below(3)).for_each(|_| mutate(&mut input, &mut random));
        catch_unwind(|| target(&input))
            .inspect_err(|_| println!("seed {seed} fails: {}", input.escape_ascii()))
            .is_err()
    };
    let failures = Vec::from_iter((first..first + setting("TWINSTEP_INPUTS", 500)).filter(fails).take(10));
    assert!(failures.is_empty(), "these seeds fail: {failures:?}");
}
