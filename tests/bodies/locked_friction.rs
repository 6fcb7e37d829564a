//! Locks take nothing away from friction in the directions that they leave free.

use serde_json::{Value, json};
use twinstep::{Kernel, LoadMode};

use crate::grounds::{grounds, shapes, tilted, with};
use crate::support::{Room, ball, body, cuboid, fixed, floor, near, room, sheet};

const G: f64 = 9.81;
const Z: [bool; 3] = [false, false, true];
/// No turn, a turn in the plane, and any turn.
const TURNS: [[bool; 3]; 3] = [[true; 3], [true, true, false], [false; 3]];
/// v² / 2µg, from 5 m/s with a friction of 0.5.
const SLIDE: f64 = 25.0 / G;

fn locked(along: [bool; 3], about: [bool; 3], velocity: [f64; 3]) -> Value {
    json!({"lockTranslations": along, "lockRotations": about, "linearVelocity": velocity})
}

fn sliding_crate(about: [bool; 3]) -> Value {
    body("b", [0.0, 0.25, 0.25], locked(Z, about, [5.0, 0.0, 0.0]), cuboid([1.0, 0.5, 1.0]))
}

#[test]
fn any_shape_of_any_mass_slides_to_a_stop_on_any_ground() {
    let one_triangle = fixed("ground", [0.0; 3], sheet(1, |x, z| [x * 40.0, 0.0, z * 40.0 + 10.0]));
    for (kind, ground) in grounds().into_iter().chain([("triangle", one_triangle)]) {
        for ((name, shape), mass) in shapes(0.5).into_iter().flat_map(|s| [1e-6, 1.0, 1e12].map(|m| (s.clone(), m))) {
            // A flat disc catches on the edges between a mesh's triangles, with or without a lock.
            if (kind, name) == ("mesh", "disc") {
                continue;
            }
            let slider = body("b", [0.0, 0.25, 0.25], locked(Z, TURNS[0], [5.0, 0.0, 0.0]), shape);
            let mut room = room(json!([ground, with(slider, "rigidBody", "mass", mass)]));
            room.run_until_asleep(3.0);
            near(room.at("b").x, SLIDE, 0.06);
            assert_eq!((room.at("b").z, room.velocity("b").z), (0.25, 0.0));
        }
    }
}

#[test]
fn a_crate_stops_under_any_lock_or_pair_of_locks() {
    for (down, along) in (0..3).flat_map(|down| [1, 2].map(|turn| (down, (down + turn) % 3))) {
        let across = 3 - down - along;
        let on = |axis: usize, value: f64| [0, 1, 2].map(|i| if i == axis { value } else { 0.0 });
        for about in TURNS {
            let ground = fixed("ground", on(down, -1.0), cuboid(on(down, -19.0).map(|side| side + 20.0)));
            let slider =
                body("b", [0.0; 3], locked(on(across, 1.0).map(|c| c > 0.0), about, on(along, 5.0)), cuboid([1.0; 3]));
            // Gravity along the lock is borne by the lock.
            let gravity = [0, 1, 2].map(|i| on(down, -G)[i] + on(across, 3.0)[i]);
            let mut room = crate::support::try_room(json!({"gravity": gravity}), json!([ground, slider])).unwrap();
            room.run_until_asleep(3.0);
            near(room.at("b").to_array()[along], SLIDE, 0.06);
            assert_eq!(room.at("b").to_array()[across], 0.0);
        }
    }
    // A piston of the same mass doubles the load on the floor, and rubs on the top as well.
    let piston =
        body("piston", [0.0, 0.75, 0.25], locked([true, false, true], TURNS[0], [0.0; 3]), cuboid([8.0, 0.5, 1.0]));
    let mut room = room(json!([floor(), sliding_crate(TURNS[0]), piston]));
    room.run_until_asleep(3.0);
    near(room.at("b").x, SLIDE / 3.0, 0.08);
    assert_eq!(room.at("piston").x, 0.0);
}

#[test]
fn a_slope_holds_a_crate_or_lets_it_slide_as_coulomb_says() {
    for (about, gradient) in TURNS.into_iter().flat_map(|about| [0.1, 0.45, 0.7, 2.0].map(|slope| (about, slope))) {
        let angle = libm::atan(gradient);
        let above = |by: f64| [-libm::sin(angle) * by, libm::cos(angle) * by, 0.0];
        let slope = fixed("slope", above(-0.5), cuboid([40.0, 1.0, 4.0]));
        let slider = body("b", above(0.1), locked(Z, about, [0.0; 3]), cuboid([0.6, 0.2, 0.6]));
        let mut room = room(json!([tilted(slope, angle), tilted(slider, angle)]));
        room.run(30);
        let speed = 1.5 * G * (gradient - 0.5).max(0.0) * libm::cos(angle);
        near(room.velocity("b").length(), speed, 0.04 * speed);
    }
}

#[test]
fn a_skidding_ball_ends_up_rolling() {
    for about in [TURNS[1], TURNS[2]] {
        let mut room = room(json!([floor(), body("b", [0.0, 1.0, 0.0], locked(Z, about, [4.0, 0.0, 0.0]), ball(1.0))]));
        room.run(20);
        // With an inertia of m r², half of the speed is left.
        near(room.velocity("b").x, 2.0, 0.02);
        near(room.spin("b").z, -2.0, 0.02);
    }
}

#[test]
fn a_crate_drags_the_one_under_it_along() {
    let sled = body("sled", [0.0, -0.25, 0.0], locked(Z, TURNS[1], [0.0; 3]), cuboid([8.0, 0.5, 2.0]));
    let ice = with(fixed("ice", [0.0, -1.0, 0.0], cuboid([40.0, 1.0, 4.0])), "collider", "friction", 0);
    let [sled, rider] =
        [(sled, 0), (sliding_crate(TURNS[1]), 1)].map(|(e, friction)| with(e, "collider", "friction", friction));
    let mut room = room(json!([ice, sled, rider]));
    room.run(20);
    near(room.velocity("b").x, 2.5, 0.02);
    near(room.velocity("sled").x, 2.5, 0.02);
}

#[test]
fn a_backdrop_adds_no_friction_and_takes_none_away() {
    let backdrop = fixed("backdrop", [0.0, 0.0, -0.73], cuboid([40.0, 4.0, 1.0]));
    let mut room = room(json!([floor(), backdrop, sliding_crate(TURNS[1])]));
    room.run_until_asleep(3.0);
    near(room.at("b").x, SLIDE, 0.1);
    assert_eq!(room.at("b").z, 0.25);
}

#[test]
fn a_bank_that_leans_on_the_lock_rubs_like_a_wedge() {
    let (sin, cos) = libm::sincos(0.6);
    let bank = fixed("bank", [0.0, -0.5 * cos, -0.5 * sin], cuboid([40.0, 1.0, 4.0]));
    let bank = with(bank, "transform", "rotation", json!([libm::sin(0.3), 0, 0, libm::cos(0.3)]));
    let slider = body("b", [0.0, 0.25 / cos, 0.0], locked(Z, TURNS[0], [5.0, 0.0, 0.0]), ball(0.25));
    let mut room = room(json!([bank, slider]));
    room.run_until_asleep(3.0);
    near(room.at("b").x, SLIDE * cos, 0.08);
    near(room.at("b").y, 0.25 / cos, 0.002);
}

#[test]
fn a_lock_stops_a_heavy_ball_that_comes_along_it() {
    let target = body("b", [0.0, 0.5, 0.0], locked(Z, TURNS[0], [0.0; 3]), cuboid([1.0; 3]));
    let shot = body(
        "shot",
        [0.0, 0.5, 2.0],
        json!({"mass": 1000, "gravityScale": 0, "linearVelocity": [0, 0, -10]}),
        ball(0.2),
    );
    let mut room = room(json!([floor(), target, shot]));
    room.run(20);
    assert!(room.at("shot").z > 0.69, "{:?}", room.at("shot"));
    assert_eq!(room.at("b").z, 0.0);
}

#[test]
fn a_driven_wheel_moves_its_cart() {
    let flat = || locked(Z, TURNS[1], [0.0; 3]);
    let mut entities = vec![floor(), body("cart", [0.0, 0.5, 0.0], flat(), cuboid([2.0, 0.2, 0.5]))];
    for (id, x) in [("front", 1.0), ("back", -1.0)] {
        let mut wheel = body(id, [x, 0.5, 0.0], flat(), ball(0.5));
        wheel["joint"] = json!({"type": "revolute", "bodyA": "cart", "bodyB": id, "anchorA": [x, 0, 0], "axis": [0, 0, 1], "motor": {"targetVelocity": -4, "maxForce": 3}});
        entities.push(wheel);
    }
    let mut room = room(json!(entities));
    room.run(80);
    near(room.velocity("cart").x, 2.0, 0.04);
}

#[test]
fn a_slide_goes_on_alike_after_an_exact_load() {
    let mut whole = room(json!([floor(), sliding_crate(TURNS[2])]));
    let mut reloaded = Room(Kernel::load(&whole.0.save().unwrap(), LoadMode::Exact).unwrap());
    for _ in 0..40 {
        whole.run(1);
        reloaded.run(1);
        reloaded = Room(Kernel::load(&reloaded.0.save().unwrap(), LoadMode::Exact).unwrap());
        assert_eq!(reloaded.0.state_hash(), whole.0.state_hash());
    }
}
