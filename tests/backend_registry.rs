//! The backend registry fails closed, and nothing impossible that a backend reports reaches the scene.

#![cfg(feature = "rapier")]

mod common;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use common::tamper::Tamper;
use common::*;
use serde_json::{Value, json};
use twinstep::internal::{ContactChange, Registry, Report};
use twinstep::{ErrorCode, Filter, Id, Kernel, Quat, Ray, TickInput};

#[test]
fn an_uninstalled_backend_is_refused_with_no_fallback() {
    for id in ["jolt", "Rapier", "", "tamper"] {
        let config = json!({"backend": {"backendId": id}});
        let error =
            refused(Kernel::new(scene(config.clone(), pile(1))), ErrorCode::UnknownBackend, "config.backend.backendId");
        assert!(error.detail().contains("rapier"), "{error}");
        let mut kernel = room(pile(1));
        refused(kernel.attempt(json!({"config": config})), ErrorCode::UnknownBackend, "config.backend.backendId");
        assert_eq!(kernel.state_hash(), room(pile(1)).state_hash());
    }
}

#[test]
fn the_selection_takes_only_a_backend_id() {
    let tuned = json!({"config": {"backend": {"backendId": "rapier", "solverIterations": 8}}});
    refused(room(pile(1)).attempt(tuned), ErrorCode::InvalidArgument, "config.backend.solverIterations");
}

#[test]
fn a_change_of_backend_restarts_the_epoch_on_the_other_one() {
    let registry = Registry::default().with(Tamper::reporting(|report| report.bodies.clear()));
    let mut kernel = Kernel::with_registry(scene(json!({}), pile(3)), registry).unwrap();
    assert_eq!(kernel.run(1)[0].moved.ids.len(), 3);
    let output = kernel.go(json!({"config": {"backend": {"backendId": "tamper"}}}));
    assert!(output.epoch_restarted && output.moved.ids.is_empty());
    assert_ne!(kernel.epoch().key, room(pile(3)).epoch().key);
}

/// A pile that has run for a while on a backend that will commit `fault` in its next tick, and in no other.
fn about_to_fail(config: Value, fault: fn(&mut Report)) -> Kernel {
    let armed = Arc::new(AtomicBool::new(false));
    let fuse = armed.clone();
    let backend = Tamper::reporting(move |report| {
        if fuse.swap(false, Relaxed) {
            fault(report);
        }
    });
    let mut kernel = backend.run(scene(config, pile(6)));
    kernel.run(12);
    armed.store(true, Relaxed);
    kernel
}

fn prove(fault: fn(&mut Report), code: ErrorCode) -> Verdict {
    for exact in [false, true] {
        let config = json!({"exactAbort": exact});
        let (mut kernel, mut aborted) = (about_to_fail(config.clone(), fault), about_to_fail(config, |_| ()));
        let view = |k: &Kernel| {
            let down = k.raycast(&Ray::new([0.2, 50.0, 0.1], [0.0, -1.0, 0.0]), &Filter::new());
            (k.pending_tick(), k.state_hash(), k.scene(), down)
        };
        let before = view(&kernel);
        let tick = input(json!({"remove": [5], "set": [cube(9, [0.0, 20.0, 0.0])]}));
        require(kernel.prepare(13, &tick).is_err_and(|error| error.code() == code), "the fault was let through")?;
        require(view(&kernel) == before, "the failed tick left a mark")?;
        aborted.prepare(13, &tick).unwrap();
        aborted.abort();
        require(kernel.run(10) == aborted.run(10), "the failure did not act as an abort")?;
    }
    Ok(())
}

#[test]
fn impossible_output_is_refused_and_acts_as_an_abort() {
    let faults: [fn(&mut Report); 11] = [
        |report| report.bodies[0].1.pose.position.y = f64::NAN,
        |report| report.bodies[1].1.linear.x = f64::INFINITY,
        |report| report.bodies[2].1.angular.z = f64::NAN,
        |report| report.bodies[0].1.pose.rotation = Quat::new(0.0, 0.0, 0.0, 0.0),
        |report| report.bodies[0].1.pose.rotation.w = f64::NAN,
        |report| report.bodies[0].0 = 777,
        |report| report.bodies[0].0 = 5,
        |report| report.bodies[0].0 = Id::from("floor").key(),
        |report| report.lost.push(777),
        |report| report.contacts.push(([0, 777], ContactChange::Started)),
        |report| report.contacts.push(([1, 1], ContactChange::Started)),
    ];
    for (i, fault) in faults.into_iter().enumerate() {
        assert_eq!(prove(fault, ErrorCode::BackendOutputInvalid), Ok(()), "fault {i}");
    }
}

#[test]
fn a_panic_in_the_backend_is_an_error_and_acts_as_an_abort() {
    assert_eq!(prove(|_| panic!("planted"), ErrorCode::Internal), Ok(()));
    let error = about_to_fail(json!({}), |_| panic!("planted")).step(&TickInput::new()).unwrap_err();
    assert!(error.detail().contains("tick 13") && error.detail().contains("planted"), "{error}");
}

#[test]
fn the_proof_catches_a_fault_that_the_boundary_lets_through() {
    let plausible = |report: &mut Report| report.bodies[0].1.pose.position.y += 1.0;
    assert_eq!(prove(plausible, ErrorCode::BackendOutputInvalid), Err("the fault was let through"));
}

#[test]
fn a_body_that_the_backend_loses_is_stopped_and_the_room_goes_on() {
    let faults: [fn(&mut Report); 2] = [
        |report| report.lost.push(4),
        |report| report.bodies.iter_mut().find(|body| body.0 == 4).unwrap().1.pose.position.x = 2e6,
    ];
    for fault in faults {
        let mut kernel = about_to_fail(json!({}), fault);
        let before = kernel.position(4);
        assert_eq!(corrections(&kernel.go(json!({}))), ["body_out_of_range 4"]);
        assert_eq!((kernel.position(4), kernel.linear(4).length()), (before, 0.0));
        kernel.run(40);
        assert!((0.4..before.y).contains(&kernel.position(4).y));
    }
}
