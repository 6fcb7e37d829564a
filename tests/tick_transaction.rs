//! The tick transaction: prepare leaves the coordinate, commit is monotonic, abort rebuilds cold, and a config change
//! is an observable restart.

#![cfg(feature = "rapier")]

mod common;

use common::play::{Dice, seeds};
use common::*;
use serde_json::{Value, json};
use twinstep::{ErrorCode, Kernel, Result, TickInput, TickOutput};

/// The transaction's three calls, so that a proof can be run on wrong ones too.
#[derive(Clone, Copy)]
struct Calls {
    prepare: fn(&mut Kernel, u64, &TickInput) -> Result<TickOutput>,
    commit: fn(&mut Kernel) -> Result<()>,
    abort: fn(&mut Kernel),
}

const REAL: Calls = Calls { prepare: Kernel::prepare, commit: Kernel::commit, abort: Kernel::abort };

fn toppling(config: Value) -> Kernel {
    let mut kernel = room_with(config, pile(9));
    kernel.run(15);
    kernel
}

fn out_of_order<T>(result: Result<T>) -> bool {
    result.is_err_and(|error| error.code() == ErrorCode::TickOrder)
}

fn prove(calls: Calls, mut kernel: Kernel) -> Verdict {
    let view = |k: &Kernel| (k.tick(), k.state_hash(), k.scene(), k.epoch().clone(), k.timestep(), k.get(3));
    let (before, tick, nothing) = (view(&kernel), kernel.tick(), TickInput::new());
    let doomed = input(json!({"remove": [3], "set": [cube(50, [0.0, 3.0, 0.0])], "config": {"tickRateHz": 30}}));

    (calls.prepare)(&mut kernel, tick + 1, &doomed).unwrap();
    require(view(&kernel) == before, "prepare advanced the committed state")?;
    require(out_of_order((calls.prepare)(&mut kernel, tick + 2, &nothing)), "two ticks were pending")?;
    (calls.abort)(&mut kernel);
    require(view(&kernel) == before, "abort kept some of the tick")?;
    require(out_of_order((calls.commit)(&mut kernel)), "an aborted tick was committed")?;

    let mut rebuilt = Kernel::new(stored(&before.2)).unwrap();
    for next in tick + 1..tick + 20 {
        require(out_of_order((calls.prepare)(&mut kernel, next - 1, &nothing)), "a committed tick ran again")?;
        let output = (calls.prepare)(&mut kernel, next, &nothing).unwrap();
        (calls.commit)(&mut kernel).unwrap();
        require(kernel.tick() == next, "commit did not advance the coordinate")?;
        require(output == rebuilt.step(&nothing).unwrap(), "abort did not rebuild cold")?;
    }
    require(kernel.state_hash() == rebuilt.state_hash(), "abort did not rebuild cold")
}

#[test]
fn prepare_leaves_the_coordinate_commit_is_monotonic_and_abort_rebuilds_cold() {
    assert_eq!(prove(REAL, toppling(json!({}))), Ok(()));
}

#[test]
fn the_proof_catches_each_planted_fault() {
    let eager = Calls { prepare: |kernel, _, input| kernel.step(input), ..REAL };
    let keeping = Calls { abort: |kernel| kernel.commit().unwrap(), ..REAL };
    let lenient = Calls { prepare: |kernel, tick, input| kernel.prepare(tick.max(kernel.tick() + 1), input), ..REAL };
    assert_eq!(prove(eager, toppling(json!({}))), Err("prepare advanced the committed state"));
    assert_eq!(prove(keeping, toppling(json!({}))), Err("abort kept some of the tick"));
    assert_eq!(prove(lenient, toppling(json!({}))), Err("a committed tick ran again"));
    assert_eq!(prove(REAL, toppling(json!({"exactAbort": true}))), Err("abort did not rebuild cold"));
}

#[test]
fn any_aborted_room_continues_as_one_built_from_its_stored_scene() {
    for seed in seeds(30) {
        let mut dice = Dice::new(seed);
        let mut kernel = room(dice.entities());
        for _ in 0..4 {
            kernel.go(dice.tick(&kernel));
            kernel.begin(dice.tick(&kernel));
            kernel.abort();
            let mut rebuilt = Kernel::new(stored(&kernel.scene())).unwrap();
            for _ in 0..8 {
                let tick = dice.tick(&kernel);
                let (a, b) = (kernel.go(tick.clone()), rebuilt.go(tick));
                assert_eq!((a.moved, a.characters, a.events), (b.moved, b.characters, b.events), "seed {seed}");
                assert_eq!(kernel.state_hash(), rebuilt.state_hash(), "seed {seed}");
            }
        }
    }
}

#[test]
fn an_exact_abort_leaves_no_trace() {
    for seed in seeds(15) {
        let mut dice = Dice::new(seed);
        let entities = dice.entities();
        let [mut kernel, mut calm] = [(); 2].map(|()| room_with(json!({"exactAbort": true}), &entities));
        for _ in 0..25 {
            kernel.begin(dice.tick(&kernel));
            kernel.abort();
            let tick = dice.tick(&kernel);
            assert_eq!(kernel.go(tick.clone()), calm.go(tick), "seed {seed}");
        }
        assert_eq!(kernel.state_hash(), calm.state_hash(), "seed {seed}");
    }
}

#[test]
fn calls_out_of_order_change_nothing() {
    let (mut kernel, mut calm) = (toppling(json!({})), toppling(json!({})));
    kernel.abort();
    refused(kernel.commit(), ErrorCode::TickOrder, "");
    refused(kernel.pending_changes(), ErrorCode::TickOrder, "");
    refused(kernel.prepare(15, &TickInput::new()), ErrorCode::TickOrder, "tick");
    refused(kernel.prepare(1 << 53, &TickInput::new()), ErrorCode::InvalidArgument, "tick");
    kernel.begin(json!({}));
    refused(kernel.step(&TickInput::new().remove(1)), ErrorCode::TickOrder, "");
    assert_eq!(kernel.pending_tick(), Some(16));
    kernel.commit().unwrap();
    calm.run(1);
    assert_eq!(kernel.run(10), calm.run(10));
}

#[test]
fn one_interval_passes_whatever_the_gap() {
    let (mut kernel, mut calm) = (toppling(json!({})), toppling(json!({})));
    let output = kernel.prepare(1000, &TickInput::new()).unwrap();
    kernel.commit().unwrap();
    assert_eq!((output.tick, kernel.tick()), (1000, 1000));
    assert_eq!(output.moved, calm.run(1)[0].moved);
}

#[test]
fn a_change_of_each_hashed_field_is_an_observable_cold_restart() {
    let start = toppling(json!({}));
    let changes = json!({
        "tickRateHz": 30, "gravity": [0, -9.8, 0], "maxSubstepDtSeconds": 0.019, "maxCcdSubsteps": 2,
        "solverIterations": 5, "pgsIterations": 2, "stabilizationIterations": 2,
    });
    let mut keys = vec![start.epoch().key.clone()];
    for (field, value) in changes.as_object().unwrap() {
        let (mut kernel, config) = (start.fork(), json!({field: value}));
        assert!(kernel.begin(json!({"config": config})).epoch_restarted, "{field}");
        assert_eq!(kernel.epoch(), start.epoch());
        kernel.commit().unwrap();
        assert_eq!(kernel.epoch().index, 1);
        assert!(!keys.contains(&kernel.epoch().key), "{field}");
        keys.push(kernel.epoch().key.clone());

        let scene = with(json!(start.scene()), json!({"config": config, "epochIndex": 1}));
        let mut rebuilt = Kernel::new(read(scene).unwrap()).unwrap();
        rebuilt.run(1);
        assert_eq!(kernel.run(5), rebuilt.run(5), "{field}");
        assert_eq!(kernel.state_hash(), rebuilt.state_hash());
    }
}

#[test]
fn other_config_changes_leave_the_world_running() {
    let (mut kernel, mut calm) = (toppling(json!({})), toppling(json!({})));
    let config = json!({
        "tickRateHz": 20, "gravity": null, "maxRigidBodies": 50, "maxColliders": 50, "maxActiveForces": 5,
        "historyTicks": 3, "historyQueries": "all", "exactAbort": true,
    });
    assert_eq!(kernel.go(json!({"config": config})), calm.go(json!({})));
    assert_eq!(kernel.run(10), calm.run(10));
    assert_eq!((kernel.epoch(), kernel.scene().config.max_colliders), (calm.epoch(), 50));
}
