//! What an intent and the optional parameters ask for, against the closed forms.

use twinstep::{
    CharacterMovement, Collider, ErrorCode, Intent, MovementShape, PlayerState, Primitive, Vec3, carry_player,
    step_character, step_player,
};

use crate::support::*;

const START: Point = [0.0, STAND, 0.0];
const SHAPES: [MovementShape; 2] = [MovementShape::Box, MovementShape::Capsule];

fn player() -> CharacterMovement {
    CharacterMovement::player()
}

fn east() -> Intent {
    go(1.0, 0.0)
}

fn level_speed(state: &PlayerState) -> f64 {
    libm::hypot(state.velocity.x, state.velocity.z)
}

fn last(movement: CharacterMovement, tape: &[Intent]) -> PlayerState {
    play(&[floor(0.0)], movement, START, 60.0, tape).pop().unwrap()
}

#[test]
fn each_gait_has_its_speed() {
    let cases = [
        (go(0.0, 0.3), 1.5),
        (go(1e300, 1e300), 5.0),
        (east().sprint(true), 8.0),
        (go(0.5, 0.0).sprint(true), 4.0),
        (east().sprint(true).crouch(true), 2.5),
    ];
    for (intent, speed) in cases {
        near(level_speed(&last(player(), &[intent; 30])), speed, 1e-9);
    }
    assert_eq!(last(walker(), &[go(0.3, 0.0).sprint(true).crouch(true); 30]), last(walker(), &[east(); 30]));
}

#[test]
fn nothing_that_a_client_sends_makes_it_faster_than_a_sprint_on_its_belt() {
    let belt = floor(0.0)
        .collider(Collider::new(Primitive::Box).size([2000.0, 1.0, 2000.0]).surface_velocity([2.0, 0.0, 0.0]));
    for (seed, hz) in (0..20).zip(RATES.into_iter().cycle()) {
        let random = &mut Random(seed);
        // Turning the stick steadily while hopping is how speed is gained in other engines.
        let (rate, hops) = (random.range(0.0, 20.0), random.unit());
        let tape =
            Vec::from_iter((0..600).map(|i| {
                heading(rate * f64::from(i)).sprint(true).lift(random.chance(hops)).crouch(random.chance(0.05))
            }));
        for (ground, limit) in [(floor(0.0), 8.0), (belt.clone(), 10.0)] {
            let fastest = play(&[ground], player(), START, hz, &tape).iter().map(level_speed).fold(0.0, f64::max);
            assert!(fastest <= limit + 1e-9, "seed {seed}: {fastest}");
        }
    }
}

#[test]
fn a_blast_slides_it_as_far_as_its_deceleration_and_the_traction_give() {
    for traction in [1.0, 0.2] {
        let ground = floor(0.0).collider(Collider::new(Primitive::Box).size([2000.0, 1.0, 2000.0]).traction(traction));
        let tape = [&[rest().add_velocity([0.0, 0.0, 12.0])][..], &[rest(); 400]].concat();
        near(
            play(&[ground], player(), START, 120.0, &tape)[400].position.z,
            12.0 * 12.0 / (2.0 * 30.0 * traction),
            0.06,
        );
    }
    let dash = [&[east(); 30][..], &[east().add_velocity([10.0, 0.0, 0.0])], &[east(); 6]].concat();
    near(last(player(), &dash).velocity.x, 15.0 - 30.0 * 0.1, 1e-9);
}

#[test]
fn in_the_air_it_steers_and_never_brakes_along_its_move() {
    let thrown = |intent: Intent| {
        last(player(), &[&[rest().add_velocity([12.0, 9.0, 0.0])][..], &[intent; 12]].concat()).velocity
    };
    near(thrown(east()).x, 12.0, 1e-9);
    near(thrown(go(-1.0, 0.0)).x, 12.0 - 15.0 * 0.2, 1e-9);
    assert!(thrown(go(0.0, 1.0)).z > 1.0);
}

#[test]
fn it_climbs_a_ladder_against_a_wall_hangs_there_and_steps_off_the_top() {
    for shape in SHAPES {
        let solids = [floor(0.0), cuboid("tower", [5.36, 1.5, 0.0], [10.0, 3.0, 10.0])];
        let tape =
            [&[east().climb(2.0); 60][..], &[rest().climb(0.0); 60], &[east().climb(2.0); 36], &[east(); 60]].concat();
        let states = play(&solids, player().shape(shape), START, 60.0, &tape);
        near(states[119].position.y, STAND + 2.0, 1e-6);
        near(states[215].position.y, STAND + 3.0, 1e-6);
    }
}

#[test]
fn it_crouches_on_its_feet_and_rises_only_where_there_is_room() {
    for shape in SHAPES {
        let solids = [floor(0.0), cuboid("roof", [4.0, 1.7, 0.0], [4.0, 1.0, 9.0])];
        let states = play(
            &solids,
            player().shape(shape),
            START,
            20.0,
            &[&[east().crouch(true); 24][..], &[east(); 50]].concat(),
        );
        for state in &states {
            near(state.position.y, if state.crouched == Some(true) { 0.551 } else { STAND }, 1e-9);
            assert!(state.on_floor && (state.crouched == Some(true) || state.position.x > 6.35));
        }
        assert_eq!(states[73].crouched, Some(false));
    }
}

#[test]
fn a_late_jump_counts_once_and_never_after_a_jump() {
    let ledge = [cuboid("ledge", [-5.0, -5.0, 0.0], [10.0; 3])];
    let run = |tape: &[Intent]| {
        play(&ledge, player().shape(MovementShape::Box).coyote_seconds(1.0), [0.3, STAND, 0.0], 20.0, tape)
    };
    let rise = |tape: &[Intent]| run(tape).pop().unwrap().velocity.y;
    assert!(!run(&[east()])[0].on_floor);
    assert_eq!(rise(&[&[east(); 20][..], &[jump()]].concat()), 7.0);
    assert!(rise(&[&[east(); 22][..], &[jump()]].concat()) < 0.0);
    near(rise(&[east(), jump(), jump()]), 6.0, 1e-9);
    near(rise(&[east().lift(true), jump()]), 6.0, 1e-9);
}

#[test]
fn it_lands_where_it_jumped_from_on_a_moving_platform() {
    let deck = |x: f64| kinematic(cuboid("deck", [x, -0.5, 0.0], [3.0, 1.0, 3.0]));
    let (mut known, params, mut state) = (snapshot(&[deck(0.0)]), params(player()), PlayerState::from(standing(START)));
    for tick in 1..=60 {
        known = known.with(&[deck(0.3 * f64::from(tick))], &[]).unwrap();
        state = carry_player(&state, &params, &known).unwrap();
        state = step_player(&state, &rest().lift(tick % 20 == 2), &params, &known, 0.05).unwrap();
        near(state.position.x, 0.3 * f64::from(tick), 1e-6);
    }
    near(state.velocity.length(), 0.0, 1e-9);
}

#[test]
fn it_names_its_ground_and_only_when_asked() {
    let slope = [mesh("slope", &profile(&[(-9.0, 0.0), (0.0, 0.0), (9.0, 4.5)]))];
    for shape in SHAPES {
        let states =
            play(&slope, player().shape(shape), [-2.0, STAND, 300.0], 20.0, &[&[east(); 20][..], &[jump()]].concat());
        let [flat, sloping] = [0, 19].map(|step| states[step].ground.clone().unwrap());
        assert_eq!((flat.entity, flat.triangle, flat.normal), ("slope".into(), Some(0), Vec3::new(0.0, 1.0, 0.0)));
        assert_eq!((sloping.triangle, sloping.part, &states[20].ground), (Some(2), None, &None));
        near(sloping.normal.y, 2.0 / 5_f64.sqrt(), 1e-9);
    }
    assert_eq!(last(capsule(), &[rest()]), standing(START).into());
}

#[test]
fn the_call_with_a_bare_state_refuses_a_character_that_needs_more() {
    let error = step_character(&standing(START), &rest(), &params(player()), &snapshot(&[]), 0.05).unwrap_err();
    assert_eq!((error.code(), error.path()), (ErrorCode::InvalidArgument, "params.crouchHalfHeight"));
    let wild = step_player(&standing(START).into(), &rest().climb(f64::NAN), &params(player()), &snapshot(&[]), 0.05);
    assert_eq!(wild.unwrap_err().path(), "intent.climb");
}
