//! What a step and an edit allocate.

use twinstep::carry_character;

use crate::levels::Level;
use crate::support::*;

fn bytes_allocated(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).bytes_total
}

#[test]
fn neither_a_step_nor_a_carry_allocates() {
    for seed in 0..10 {
        let level = Level::room(&mut Random(seed), [0.0; 3]);
        let mut run = Run::new(&[level.solids, vec![floor(0.1)]].concat(), walker(), [0.0, 1.0, 0.0], 20.0);
        run.snapshot = run.snapshot.with(&[floor(0.11)], &[]).unwrap();
        let tape = Random(seed).tape(500);
        let work = || {
            for intent in &tape {
                run.state = carry_character(&run.state, &run.params, &run.snapshot).unwrap();
                run.step(*intent);
            }
        };
        assert_eq!(bytes_allocated(work), 0);
    }
}

#[test]
fn moving_a_lift_or_sending_the_level_again_rebuilds_nothing() {
    let shards: Vec<Triangle> = (0..20_000).map(|i| [0, 1, 2].map(|k| Random(3 * i + k).point(90.0))).collect();
    let mut solids: Vec<_> = (0..2000).map(|i| cuboid(i, Random(i).point(90.0), [1.0; 3])).collect();
    solids.extend([floor(0.0), mesh("level", &shards)]);
    let level = snapshot(&solids);
    assert!(level.memory_bytes() > 5_000_000);
    for set in [floor(1.0), solids.pop().unwrap()] {
        let bytes = bytes_allocated(|| drop(level.with(&[set], &[]).unwrap()));
        assert!((1..16_000).contains(&bytes), "{bytes} bytes");
    }
}
