//! Inertia and centres of mass.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use serde_json::{Value, json};
use twinstep::Vec3;

use crate::common::*;
use crate::support::*;

/// The spin about each axis that a small torque impulse about it gives, as a moment of inertia.
fn moments(entity: &Value) -> [f64; 3] {
    [0, 1, 2].map(|axis| {
        let mut impulse = [0.0; 3];
        impulse[axis] = 1e-4;
        let mut kernel = shaped_weightless([entity]);
        kernel.go(json!({"commands": [{"entity": 1, "torqueImpulse": impulse}]}));
        1e-4 / kernel.angular(1).dot(Vec3::from(impulse) * 1e4)
    })
}

#[track_caller]
fn assert_moments(entity: &Value, expected: [f64; 3]) {
    let actual = moments(entity);
    assert!((0..3).all(|i| (actual[i] / expected[i] - 1.0).abs() < 2e-3), "{actual:?} is not {expected:?}: {entity}");
}

fn of_3_kg(collider: Value) -> Value {
    body(1, [0.0; 3], json!({"mass": 3}), collider)
}

fn of_box([x, y, z]: [f64; 3]) -> [f64; 3] {
    [y * y + z * z, x * x + z * z, x * x + y * y].map(|squares| 3.0 * squares / 12.0)
}

#[test]
fn each_solid_has_the_moments_of_its_closed_form() {
    let size = [0.4, 0.1, 1.3];
    assert_moments(&of_3_kg(cuboid(size)), of_box(size));
    assert_moments(&of_3_kg(hull(corners(size))), of_box(size));
    assert_moments(&of_3_kg(ball(0.2)), [0.4 * 3.0 * 0.04; 3]);
    let across = 3.0 * (3.0 * 0.09 + 0.25) / 12.0;
    assert_moments(&of_3_kg(json!({"shape": "disc", "size": [0.6, 0.5, 0.6]})), [across, 3.0 * 0.09 / 2.0, across]);

    let (r, h) = (0.2, 0.8);
    let (tube, caps) = (PI * r * r * h, 4.0 / 3.0 * PI * r * r * r);
    let [tube, caps] = [tube, caps].map(|volume| 3.0 * volume / (tube + caps));
    let across = tube * (r * r / 4.0 + h * h / 12.0) + caps * (0.4 * r * r + h * h / 4.0 + 0.375 * h * r);
    let capsule = json!({"shape": {"type": "capsule", "radius": r, "halfHeight": h / 2.0}});
    assert_moments(&of_3_kg(capsule), [across, (tube / 2.0 + caps * 0.4) * r * r, across]);

    let along = 3.0 * 0.25 * (2.0 + libm::cos(TAU / 12.0)) / 6.0;
    let across = along / 2.0 + 3.0 * 0.49 / 12.0;
    assert_moments(&of_3_kg(prism(12, 0.5, 0.7)), [across, along, across]);
}

#[test]
fn scale_and_mirroring_change_the_moments_as_they_change_the_solid() {
    for collider in [cuboid([1.0; 3]), hull(corners([1.0; 3])), compound([cuboid([1.0; 3])])] {
        assert_moments(&scaled(of_3_kg(collider), [2.0, -0.5, 3.0]), of_box([2.0, 0.5, 3.0]));
    }
}

#[test]
fn parts_add_up_by_the_parallel_axis_theorem_and_triggers_weigh_nothing() {
    let hitbox = with(part(ball(2.0), [0.0, 5.0, 0.0]), json!({"collision": "trigger"}));
    let dumbbell = compound([part(ball(0.1), [3.0, 0.0, 0.0]), part(ball(0.1), [4.0, 0.0, 0.0]), hitbox]);
    let own = 0.4 * 3.0 * 0.01;
    assert_moments(&of_3_kg(dumbbell), [own, own + 0.75, own + 0.75]);
    let on_its_side = with(cuboid([2.0, 0.2, 0.5]), json!({"rotation": turn([0.0, 0.0, 1.0], FRAC_PI_2)}));
    assert_moments(&of_3_kg(compound([on_its_side])), of_box([0.2, 2.0, 0.5]));
}

#[test]
fn a_body_names_its_own_inertia_over_the_rooms() {
    let of = |rigid_body| with(of_3_kg(cuboid([0.1; 3])), json!({"rigidBody": rigid_body}));
    assert_moments(&of(json!({"inertia": "mass"})), [3.0; 3]);
    assert_moments(&of(json!({"inertia": [2, 5, 4]})), [2.0, 5.0, 4.0]);
    let axes = turn([0.0, 0.0, 1.0], FRAC_PI_2);
    assert_moments(&of(json!({"inertia": [2, 5, 4], "inertiaRotation": axes})), [5.0, 2.0, 4.0]);
}

#[test]
fn a_free_body_turns_about_its_centre_of_mass_and_position_stays_its_origin() {
    let spin = json!({"angularVelocity": [0, 0, 1], "linearVelocity": [0, 0, 2]});
    let tetrahedron = hull([[0.0; 3], [4.0, 0.0, 0.0], [0.0, 4.0, 0.0], [0.0, 0.0, 4.0]]);
    let cases = [
        (json!({"centerOfMass": [1, 0, 0]}), ball(0.3), [1.0, 0.0, 0.0]),
        (json!({}), compound([part(ball(0.3), [0.0, 2.0, 0.0])]), [0.0, 2.0, 0.0]),
        (json!({}), tetrahedron, [1.0; 3]),
        (json!({"inertia": "mass"}), compound([part(ball(0.3), [0.0, 2.0, 0.0])]), [0.0; 3]),
    ];
    for (rigid_body, collider, centre) in cases {
        let mut kernel = shaped_weightless([body(1, [0.0; 3], with(spin.clone(), rigid_body), collider)]);
        kernel.run(20);
        let travelled = Vec3::from(centre) + Vec3::new(0.0, 0.0, 2.0);
        close(kernel.position(1) + rotate(rotation(&kernel, 1), centre), travelled, 1e-3);
        close(kernel.linear(1), [0.0, 0.0, 2.0], 1e-5);
    }
}

#[test]
fn a_pendulum_has_the_period_of_its_shape() {
    let joint = json!({"type": "revolute", "bodyA": "post", "bodyB": 1, "anchorB": [0, 0.5, 0], "axis": [0, 0, 1]});
    let rod = body(1, [0.5 * libm::sin(0.1), -0.5 * libm::cos(0.1), 0.0], json!({}), cuboid([0.02, 1.0, 0.02]));
    let mut kernel = shaped([post(), with(turned(rod, turn([0.0, 0.0, 1.0], 0.1)), json!({"joint": joint}))]);
    let xs = Vec::from_iter((0..100).map(|_| (kernel.run(1), kernel.position(1).x).1));
    let crossing = |i: usize| (xs[i] * xs[i + 1] < 0.0).then(|| (i as f64 + xs[i] / (xs[i] - xs[i + 1])) / 20.0);
    let crossings = Vec::from_iter((0..99).filter_map(crossing));
    near(crossings[4] - crossings[2], TAU * (2.0 / (3.0 * G)).sqrt(), 0.01);
}

#[test]
fn a_ball_and_a_barrel_roll_down_a_slope_as_their_moments_say() {
    let barrel = json!({"shape": "disc", "size": [0.4, 0.6, 0.4]});
    for (collider, share) in [(ball(0.2), 5.0 / 7.0), (barrel, 2.0 / 3.0)] {
        let slope = turned(block("slope", [0.0; 3], [100.0, 0.2, 10.0]), turn([0.0, 0.0, 1.0], -0.25));
        let roller = body(1, [0.0, 0.3 / libm::cos(0.25), 0.0], json!({}), collider);
        let mut kernel = shaped([slope, turned(roller, turn([1.0, 0.0, 0.0], FRAC_PI_2))]);
        kernel.run(40);
        near(kernel.linear(1).length(), share * G * libm::sin(0.25) * 2.0, 0.07);
    }
}

#[test]
fn a_low_centre_of_mass_rights_a_ball() {
    let rigid_body = json!({"centerOfMass": [0, -0.2, 0], "angularDamping": 3});
    let toy = turned(body(1, [0.0, 0.5, 0.0], rigid_body, ball(0.5)), turn([0.0, 0.0, 1.0], 2.0 * FRAC_PI_4));
    let mut kernel = shaped([floor(), toy]);
    kernel.run(300);
    near(rotate(rotation(&kernel, 1), [0.0, 1.0, 0.0]).y, 1.0, 2e-3);
}

#[test]
fn a_change_of_inertia_in_a_running_room_takes_hold() {
    let mut kernel = weightless([of_3_kg(cuboid([1.0; 3]))]);
    let mut spin_after = |more| {
        let before = kernel.angular(1).y;
        kernel.go(with(json!({"commands": [{"entity": 1, "torqueImpulse": [0, 1, 0]}]}), more));
        kernel.angular(1).y - before
    };
    near(spin_after(json!({})), 1.0 / 3.0, 1e-4);
    near(spin_after(json!({"config": {"inertia": "shape"}})), 2.0, 1e-4);
    near(spin_after(json!({"set": [{"id": 1, "collider": {"size": [2, 1, 2]}}]})), 0.5, 1e-4);
    near(spin_after(json!({"set": [{"id": 1, "rigidBody": {"inertia": [4, 4, 4]}}]})), 0.25, 1e-4);
    near(spin_after(json!({"set": [{"id": 1, "rigidBody": {"inertia": null}}]})), 0.5, 1e-4);
}

#[test]
fn a_bat_that_is_swung_by_its_handle_and_let_go_flies_off_with_its_centre_of_mass() {
    let bat = compound([part(cuboid([2.0, 0.1, 0.1]), [1.0, 0.0, 0.0])]);
    let mut kernel = shaped_weightless([kinematic(fixed(1, [0.0; 3], bat))]);
    kernel.go(json!({"set": [{"id": 1, "transform": {"rotation": turn([0.0, 1.0, 0.0], 0.1)}}]}));
    kernel.go(json!({"set": [{"id": 1, "rigidBody": {"bodyType": "dynamic"}}]}));
    close(kernel.linear(1), [-2.0 * libm::sin(0.05), 0.0, -2.0 * libm::cos(0.05)], 2e-3);
    close(kernel.angular(1), [0.0, 2.0, 0.0], 2e-3);
}
