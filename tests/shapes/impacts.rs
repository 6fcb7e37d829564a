//! Blows, and what a body touches.

use serde_json::{Value, json};
use twinstep::{Id, Impact, Kernel, LoadMode};

use crate::common::*;
use crate::support::*;

fn listening(entity: Value, speed: f64) -> Value {
    with(entity, json!({"collider": {"impactSpeed": speed}}))
}

fn impacts(kernel: &mut Kernel, ticks: usize) -> Vec<Impact> {
    kernel.run(ticks).into_iter().flat_map(|output| output.impacts).collect()
}

#[track_caller]
fn only(impacts: Vec<Impact>) -> Impact {
    <[Impact; 1]>::try_from(impacts).unwrap().into_iter().next().unwrap()
}

#[test]
fn a_landing_is_one_blow_whatever_the_shape_the_ground_and_the_speed() {
    let grounds =
        [floor(), fixed("floor", [0.0; 3], field(9, |_, _| 0.0)), fixed("floor", [0.0; 3], sheet(9.0, false))];
    for ground in grounds {
        for (collider, reach) in [(ball(0.3), 0.3), (cuboid([1.4; 3]), 0.7), (prism(8, 0.6, 0.4), 0.2), (table(), 0.85)]
        {
            for thrown in [0.0, 7.0, 30.0, 400.0] {
                let rigid_body = json!({"mass": 4, "linearVelocity": [0, -thrown, 0]});
                let falling =
                    listening(body("it", [1.0, reach + 1.3, 2.0], rigid_body, collider.clone()), 1.5 + thrown / 20.0);
                let blows = impacts(&mut shaped([&ground, &falling]), 40);
                assert_eq!(blows.len(), 1, "{collider} at {thrown}: {blows:?}");
                let (blow, speed) = (only(blows), (thrown * thrown + 2.0 * G * 1.3).sqrt());
                assert_eq!([blow.a, blow.b], ["it", "floor"].map(Id::from));
                near(blow.speed, speed, 0.2);
                near(blow.impulse, 4.0 * speed, 0.4 * speed);
                close(blow.normal, [0.0, -1.0, 0.0], 1e-2);
                near(blow.point.y, 0.0, 0.03);
                close(blow.point, [1.0, 0.0, 2.0], 1.0);
            }
        }
    }
}

#[test]
fn each_bounce_is_a_blow_until_they_are_too_slow() {
    let rubber = with(ball(0.1), json!({"restitution": 0.6, "restitutionCombine": "max"}));
    let mut kernel = shaped([floor(), listening(body(1, [0.0, 5.1, 0.0], json!({}), rubber), 1.8)]);
    let blows = impacts(&mut kernel, 120);
    assert_eq!(blows.len(), 4);
    let mut speed = (2.0 * G * 5.0).sqrt();
    for blow in blows {
        near(blow.speed, speed, 0.2);
        near(blow.impulse, 1.6 * speed, 0.4);
        speed *= 0.6;
    }
}

#[test]
fn two_bodies_that_both_ask_share_one_entry() {
    let moving = |id: u64, x: f64, mass: f64| {
        listening(body(id, [x, 0.0, 0.0], json!({"mass": mass, "linearVelocity": [-x, 0, 0]}), ball(0.5)), 0.5)
    };
    let blow = only(impacts(&mut shaped_weightless([moving(8, -2.0, 3.0), moving(5, 3.0, 6.0)]), 30));
    assert_eq!([blow.a, blow.b], [5, 8].map(Id::from));
    close(blow.normal, [-1.0, 0.0, 0.0], 1e-4);
    near(blow.speed, 5.0, 1e-3);
    near(blow.impulse, 2.0 * 5.0, 0.05);
}

#[test]
fn a_plank_that_falls_flat_strikes_the_floor_that_it_already_touches() {
    let (lean, length) = (0.6, 2.0);
    let centre = [0.0, length / 2.0 * libm::sin(lean) + 0.01 * libm::cos(lean), 0.0];
    let plank = turned(body(1, centre, json!({}), cuboid([length, 0.02, 0.5])), turn([0.0, 0.0, 1.0], lean));
    let mut kernel = shaped([floor(), listening(plank, 1.0)]);
    let outputs = kernel.run(40);
    assert_eq!(events(&outputs[..3]).len(), 1);
    let blow = only(outputs.into_iter().flat_map(|output| output.impacts).collect());
    // The free end of a rod that falls about its foot.
    near(blow.speed, (3.0 * G * length * libm::sin(lean)).sqrt(), 0.4);
}

#[test]
fn a_blow_names_both_parts_and_a_part_may_ask_alone() {
    let bell = with(part(cuboid([1.0; 3]), [2.0, 0.0, 0.0]), json!({"impactSpeed": 1}));
    let hammer = compound([part(ball(0.1), [0.0, 1.0, 0.0]), part(ball(0.1), [0.0, 2.0, 0.0]), ball(0.1)]);
    for (x, expected) in [(0.0, vec![]), (2.0, vec![(Some(1), Some(2))])] {
        let hammer = body("hammer", [x, 1.0, 0.0], json!({"linearVelocity": [0, -3, 0]}), hammer.clone());
        let mut kernel =
            shaped_weightless([fixed("frame", [0.0; 3], compound([cuboid([1.0; 3]), bell.clone()])), hammer]);
        assert_eq!(Vec::from_iter(impacts(&mut kernel, 20).iter().map(|blow| (blow.part_a, blow.part_b))), expected);
    }
}

#[test]
fn resting_sliding_and_rolling_are_silent() {
    let moving =
        |id, z, collider| listening(body(id, [-15.0, 0.5, z], json!({"linearVelocity": [8, 0, 0]}), collider), 0.5);
    let rest = listening(with(cube(3, [0.0, 0.5, 9.0]), json!({"rigidBody": {"mass": 500}})), 0.5);
    let mut kernel = shaped([floor(), moving(1, 0.0, ball(0.5)), moving(2, 3.0, cuboid([2.0, 1.0, 2.0])), rest]);
    assert_eq!(impacts(&mut kernel, 80), []);
}

#[test]
fn asking_for_blows_changes_no_motion_and_twins_hear_the_same() {
    let loud = Vec::from_iter(pile(8).into_iter().map(|entity| listening(entity, 0.3)));
    let (mut silent, mut kernel) = (shaped(pile(8)), shaped(loud));
    let mut heard = 0;
    for _ in 0..40 {
        let mut twin = Kernel::load(&kernel.save().unwrap(), LoadMode::Exact).unwrap();
        let blows = impacts(&mut kernel, 1);
        assert_eq!((impacts(&mut twin, 1), impacts(&mut silent, 1)), (blows.clone(), vec![]));
        heard += blows.len();
    }
    assert!(heard > 5);
    assert_eq!(kernel.position(7), silent.position(7));
}

#[test]
fn contacts_carry_the_weight_above_them_awake_and_asleep() {
    let weighing = |id: &str, y, mass: f64| with(cube(id, [0.0, y, 0.0]), json!({"rigidBody": {"mass": mass}}));
    let mut kernel = shaped([floor(), weighing("low", 0.5, 3.0), weighing("high", 1.5, 5.0)]);
    for ticks in [8, 100] {
        kernel.run(ticks);
        let [ground, load] = <[_; 2]>::try_from(kernel.contacts("low")).unwrap();
        assert_eq!([ground.entity, load.entity], ["floor", "high"].map(Id::from));
        near(ground.impulse, 8.0 * G / 20.0, 0.1);
        near(load.impulse, 5.0 * G / 20.0, 0.1);
        close(ground.normal, [0.0, 1.0, 0.0], 1e-3);
        close(load.normal, [0.0, -1.0, 0.0], 1e-3);
        close(load.point, [0.0, 1.0, 0.0], 0.05);
    }
    assert_eq!(kernel.contacts("nobody"), []);
}
