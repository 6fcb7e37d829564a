//! Command atomicity: a tick with anything over a budget or a ceiling applies nothing, wherever in it that is.

#![cfg(feature = "rapier")]

mod common;

use common::play::{Dice, seeds};
use common::*;
use serde_json::json;
use twinstep::{Command, ErrorCode, Kernel, Result, TickInput, TickOutput, Vec3};

const CEILINGS: [(&str, f64); 5] =
    [("force", 1e6), ("torque", 1e6), ("impulse", 1e5), ("torqueImpulse", 1e5), ("launch", 1e3)];

/// A command with a vector of this length. No one component reaches it.
fn sized(dice: &mut Dice, field: &str, length: f64) -> Command {
    let along = Vec3::from([(); 3].map(|()| dice.between(0.5, 1.0) * dice.pick(&[-1.0, 1.0])));
    read(with(dice.command(), json!({field: along * (length / along.length())}))).unwrap()
}

/// Puts one fault into a good input, and gives the refusal that it must get.
fn spoil(dice: &mut Dice, tick: &mut TickInput) -> (ErrorCode, String) {
    let at = dice.below(tick.commands.len() as u32 + 1) as usize;
    match dice.below(8) {
        0 => {
            tick.commands.resize(1001, read(dice.command()).unwrap());
            (ErrorCode::BudgetExceeded, "commands".into())
        }
        1 => {
            let bad = dice.pick(&[f64::NAN, f64::INFINITY]);
            tick.commands.insert(at, Command::new(0).force([0.0, bad, 0.0]));
            (ErrorCode::InvalidArgument, format!("commands[{at}].force.y"))
        }
        2 => {
            tick.set.extend((100..140).map(|id| read(cube(id, dice.place())).unwrap()));
            (ErrorCode::BudgetExceeded, "set".into())
        }
        // The last thing to be checked, when the commands have already been staged.
        3 => {
            tick.intents.insert(0, twinstep::CharacterIntent::new(1 << 60, Default::default()));
            (ErrorCode::InvalidArgument, "intents[0].entity".into())
        }
        _ => {
            let ((field, ceiling), excess) = (dice.pick(&CEILINGS), dice.pick(&[1.000001, 1.2, 1e200]));
            tick.commands.insert(at, sized(dice, field, ceiling * excess));
            (ErrorCode::MagnitudeExceeded, format!("commands[{at}].{field}"))
        }
    }
}

/// Sends one room a spoiled input before each good one, and its twin only the good ones.
fn prove(seed: u64, step: fn(&mut Kernel, &TickInput) -> Result<TickOutput>) -> Verdict {
    let mut dice = Dice::new(seed);
    let entities = dice.entities();
    let [mut kernel, mut twin] = [(); 2].map(|()| room_with(json!({"maxRigidBodies": 30}), &entities));
    for _ in 0..20 {
        let mut bad = input(dice.tick(&kernel));
        let (code, path) = spoil(&mut dice, &mut bad);
        let refusal = step(&mut kernel, &bad).err();
        require(refusal.is_some_and(|e| (e.code(), e.path()) == (code, &path)), "the batch was not refused by name")?;
        require(kernel.pending_scene() == twin.scene(), "a refused batch changed the scene")?;
        let good = input(dice.tick(&kernel));
        require(step(&mut kernel, &good) == Ok(twin.step(&good).unwrap()), "a refused batch changed the future")?;
    }
    require(kernel.state_hash() == twin.state_hash(), "a refused batch changed the future")
}

#[test]
fn a_refused_batch_applies_nothing() {
    for seed in seeds(40) {
        assert_eq!(prove(seed, Kernel::step), Ok(()), "seed {seed}");
    }
}

#[test]
fn the_proof_catches_a_partial_batch_and_a_disturbed_solver() {
    let applies_the_edits = |kernel: &mut Kernel, tick: &TickInput| {
        kernel.step(tick).inspect_err(|_| {
            let mut edits = TickInput::new();
            edits.set.clone_from(&tick.set);
            _ = kernel.step(&edits);
        })
    };
    let drops_the_world = |kernel: &mut Kernel, tick: &TickInput| {
        kernel.step(tick).inspect_err(|_| {
            kernel.begin(json!({}));
            kernel.abort();
        })
    };
    assert_eq!(prove(0, applies_the_edits), Err("a refused batch changed the scene"));
    assert_eq!(prove(0, drops_the_world), Err("a refused batch changed the future"));
}

#[test]
fn a_batch_at_every_limit_is_taken() {
    let mut dice = Dice::new(0);
    let mut tick = TickInput::new();
    tick.commands = CEILINGS.repeat(200).into_iter().map(|(field, ceiling)| sized(&mut dice, field, ceiling)).collect();
    assert_eq!(room(pile(2)).step(&tick).map(|output| output.tick), Ok(1));
}
