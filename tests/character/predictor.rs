//! Prediction, reconciliation and drawing.

use twinstep::{CharacterPredictor, CharacterState, ErrorCode, Vec3};

use crate::support::*;

fn pair() -> (Run, CharacterPredictor) {
    let server =
        Run::new(&[floor(0.0), cuboid(1, [4.0, 0.1, 0.0], [2.0, 0.2, 9.0])], walker(), [0.0, STAND, 0.0], 20.0);
    let client =
        CharacterPredictor::new(server.state, server.params.clone(), server.snapshot.clone(), server.hz).unwrap();
    (server, client)
}

fn shifted(state: CharacterState, z: f64) -> CharacterState {
    CharacterState { position: state.position + Vec3::new(0.0, 0.0, z), ..state }
}

#[test]
fn a_correction_replays_each_step_with_its_own_parameters_and_snapshot() {
    let (mut server, mut client) = pair();
    let tape = Random(3).tape(30);
    let later = server.snapshot.with(&[floor(0.0).position([0.5, -0.5, 0.0])], &[]).unwrap();
    let slower = params(walker().max_speed(1.0));
    for (sequence, intent) in (1..).zip(&tape) {
        if sequence == 12 {
            client.set_params(slower.clone()).unwrap();
        }
        assert_eq!(client.predict(intent, (sequence == 7).then_some(&later)).unwrap(), sequence);
    }
    let predicted = client.state();

    tape[..5].iter().for_each(|intent| _ = server.step(*intent));
    assert!(!client.reconcile(5, &server.state).unwrap().corrected);
    server.state = standing([-20.0, STAND, 0.0]);
    let outcome = client.reconcile(5, &server.state).unwrap();
    for (sequence, intent) in (1..).zip(&tape).skip(5) {
        if sequence == 7 {
            server.snapshot = later.clone();
            server.state = twinstep::carry_character(&server.state, &server.params, &later).unwrap();
        } else if sequence == 12 {
            server.params = slower.clone();
        }
        server.step(*intent);
    }
    assert_eq!(bits(&client.state()), bits(&server.state));
    assert_eq!((outcome.corrected, outcome.error), (true, predicted.position - server.state.position));
    assert!(!client.reconcile(30, &server.state).unwrap().corrected);
}

#[test]
fn an_older_sequence_is_ignored_the_same_is_taken_again_and_a_future_one_is_refused() {
    let (server, mut client) = pair();
    assert!(client.reconcile(0, &shifted(server.state, 1.0)).unwrap().corrected);
    (0..4).for_each(|_| _ = client.predict(&rest(), None).unwrap());
    for (sequence, z, corrected, ends_at) in
        [(3, 2.0, true, 2.0), (2, 9.0, false, 2.0), (3, 2.0, false, 2.0), (3, 4.0, true, 4.0)]
    {
        assert_eq!(client.reconcile(sequence, &shifted(server.state, z)).unwrap().corrected, corrected);
        assert_eq!(client.state().position.z, ends_at);
    }
    let error = client.reconcile(5, &server.state).unwrap_err();
    assert_eq!((error.code(), error.path(), client.state().position.z), (ErrorCode::InvalidArgument, "sequence", 4.0));
}

#[test]
fn a_change_of_velocity_or_footing_alone_is_a_correction() {
    let (server, mut client) = pair();
    client.predict(&rest(), None).unwrap();
    assert!(client.reconcile(0, &CharacterState { on_floor: false, ..server.state }).unwrap().corrected);
    assert!(
        client.reconcile(0, &CharacterState { velocity: Vec3::new(4.0, 9.0, 0.0), ..server.state }).unwrap().corrected
    );
    near(client.state().position.x, 0.2, 1e-12);
}

#[test]
fn the_history_is_bounded_and_a_long_silence_is_survived() {
    let (server, mut client) = pair();
    (0..3000).for_each(|_| _ = client.predict(&rest(), None).unwrap());
    assert!(!client.reconcile(3000 - 1025, &shifted(server.state, 1.0)).unwrap().corrected);
    assert!(client.reconcile(3000 - 1024, &shifted(server.state, 1.0)).unwrap().corrected);
    assert_eq!((client.state().position.z, client.predict(&rest(), None).unwrap()), (1.0, 3001));
}

#[test]
fn a_refused_call_changes_nothing() {
    let (server, mut client) = pair();
    let mut broken = server.params.clone();
    broken.radius = -1.0;
    assert_eq!(client.predict(&go(f64::NAN, 0.0), Some(&snapshot(&[]))).unwrap_err().path(), "intent.move.x");
    assert_eq!(client.set_params(broken).unwrap_err().path(), "params.radius");
    assert_eq!(client.reconcile(0, &shifted(server.state, f64::NAN)).unwrap_err().path(), "authority.position.z");
    assert_eq!(client.draw_position(f64::NAN).unwrap_err().path(), "alpha");
    assert_eq!(client.ease(-1.0).unwrap_err().path(), "elapsedSeconds");
    assert_eq!(client.set_easing(0.1, f64::NAN).unwrap_err().path(), "snapDistance");
    assert_eq!((client.predict(&rest(), None).unwrap(), client.state()), (1, server.clone().step(rest())));
}

#[test]
fn the_drawn_position_moves_between_ticks_eases_a_correction_and_shows_a_teleport() {
    let (mut server, mut client) = pair();
    client.set_easing(0.1, 3.0).unwrap();
    (0..3).for_each(|_| _ = client.predict(&go(1.0, 0.0), None).unwrap());
    for (alpha, x) in [(-1.0, 0.375), (0.0, 0.375), (0.4, 0.475), (1.0, 0.625), (7.0, 0.625)] {
        near(client.draw_position(alpha).unwrap().x, x, 1e-12);
    }
    let (drawn, first) = (client.draw_position(0.4).unwrap(), server.step(go(1.0, 0.0)));
    client.reconcile(1, &shifted(first, 1.0)).unwrap();
    near((client.draw_position(0.4).unwrap() - drawn).length(), 0.0, 1e-12);
    for (seconds, z) in [(0.0, 0.0), (0.1, 0.5), (0.2, 0.875), (9.0, 1.0)] {
        client.ease(seconds).unwrap();
        near(client.draw_position(0.4).unwrap().z, z, 1e-12);
        assert_eq!(client.state().position.z, 1.0);
    }
    client.reconcile(1, &shifted(first, 50.0)).unwrap();
    assert_eq!(client.draw_position(0.0).unwrap().z, 50.0);
}
