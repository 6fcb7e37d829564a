//! No contact gives a body more energy than it came with.

use serde_json::{Value, json};

use crate::grounds::{disc, grounds, shapes, tilted, with};
use crate::support::{
    Room, ball, body, cuboid, fixed, floor, kinematic, moved_to, near, noise, room, try_room, unit_crate, weightless,
};

const G: f64 = 9.81;

fn bouncy(entity: Value, restitution: f64) -> Value {
    with(entity, "collider", "restitution", restitution)
}

/// The height that a body's energy would lift it to.
fn head(room: &Room, id: &str) -> f64 {
    let (speed, spin) = (room.velocity(id).length(), room.spin(id).length());
    room.at(id).y + (speed * speed + spin * spin) / (2.0 * G)
}

#[test]
fn a_body_that_lands_flat_leaves_at_its_restitutions_share_of_its_speed() {
    for (kind, ground) in grounds() {
        for (size, mass, restitution) in [(0.05, 1e-6, 0.9), (0.3, 1.0, 0.5), (1.0, 1e12, 0.9), (4.0, 50.0, 1.0)] {
            for (shape, collider) in shapes(size) {
                let settings = json!({"mass": mass, "linearVelocity": [0, -3, 0]});
                let falling = body("b", [0.1, size / 2.0 + 0.06, 0.2], settings, collider);
                let mut room = weightless(json!([bouncy(ground.clone(), restitution), bouncy(falling, restitution)]));
                room.run(3);
                let (speed, spin) = (room.velocity("b").y, room.spin("b").length());
                let is_right = (speed - 3.0 * restitution).abs() < 0.03 && spin < 0.03;
                assert!(is_right, "a {shape} of {size} m leaves a {kind} at {speed} m/s and {spin} rad/s");
            }
        }
    }
}

#[test]
fn a_dropped_body_rises_to_the_square_of_its_restitution_at_any_tick_rate() {
    for (rate, restitution) in [(20, 0.9), (20, 1.0), (60, 0.5), (144, 0.9)] {
        for (size, (_, collider)) in
            [0.1, 0.5, 2.0].into_iter().flat_map(|size| shapes(size).map(|shape| (size, shape)))
        {
            let dropped = bouncy(body("b", [0.0, 5.0 + size / 2.0, 0.0], json!({}), collider), restitution);
            let mut room =
                try_room(json!({"tickRateHz": rate}), json!([bouncy(floor(), restitution), dropped])).unwrap();
            room.run(rate * 13 / 10);
            // It may bounce from as deep in the floor as it falls in a substep, which is 17 cm.
            let (kept, height) = (restitution * restitution, head(&room, "b") - size / 2.0);
            let least = kept * 5.0 - (1.0 - kept) * 0.17 - 0.05;
            assert!((least..kept * 5.0 + 0.01).contains(&height), "{height} m at {restitution} and {rate} Hz");
        }
    }
}

#[test]
fn an_elastic_ball_never_climbs() {
    for radius in [0.05, 0.3, 1.0] {
        let mut room =
            room(json!([bouncy(floor(), 1.0), bouncy(body("b", [0.0, 3.0, 0.0], json!({}), ball(radius)), 1.0)]));
        room.run(1200);
        assert!(head(&room, "b") < 3.02, "{} m after a minute", head(&room, "b"));
    }
}

#[test]
fn two_crates_that_meet_face_on_keep_their_momentum() {
    let light = unit_crate("a", [-1.0, 0.0, 0.0], json!({"linearVelocity": [4, 0, 0]}));
    let mut room =
        weightless(json!([bouncy(light, 0.8), bouncy(unit_crate("b", [1.0, 0.0, 0.0], json!({"mass": 3})), 0.8)]));
    room.run(10);
    // They part at 3.2 m/s, about a centre of mass that keeps its 1 m/s.
    near(room.velocity("a").x, 1.0 - 3.2 * 0.75, 0.01);
    near(room.velocity("b").x, 1.0 + 3.2 * 0.25, 0.01);
}

#[test]
fn a_plank_bounces_evenly_off_two_trestles() {
    let trestle = |id: &str, x: f64| bouncy(fixed(id, [x, -0.5, 0.0], cuboid([0.2, 1.0, 1.0])), 0.9);
    let plank = body("b", [0.0, 0.2, 0.0], json!({"linearVelocity": [0, -2, 0]}), cuboid([1.2, 0.2, 0.4]));
    let mut room = weightless(json!([trestle("left", -0.5), trestle("right", 0.5), bouncy(plank, 0.9)]));
    room.run(4);
    near(room.velocity("b").y, 1.8, 0.02);
    near(room.spin("b").length(), 0.0, 0.05);
}

#[test]
fn a_bat_adds_its_own_speed_to_a_bounce() {
    let bat = bouncy(kinematic("bat", [-1.2, 0.0, 0.0], cuboid([1.0, 2.0, 2.0])), 0.5);
    let mut room = weightless(json!([bat, bouncy(unit_crate("b", [0.0; 3], json!({})), 0.5)]));
    (1..10).for_each(|tick| drop(room.step(moved_to("bat", [-1.2 + 0.1 * f64::from(tick), 0.0, 0.0]))));
    near(room.velocity("b").x, 3.0, 0.02);
}

#[test]
fn a_barrel_that_is_dropped_upright_stays_upright_and_rests() {
    for (kind, ground) in grounds() {
        for (diameter, height, drop) in [(0.6, 0.9, 0.55), (0.6, 0.9, 3.0), (0.1, 0.2, 1.0), (2.0, 3.0, 2.0)] {
            let barrel = body("b", [0.1, height / 2.0 + drop, 0.2], json!({}), disc(diameter, height));
            let mut room = room(json!([ground, barrel]));
            room.run_until_asleep(5.0);
            assert!(room.tilt("b") < 0.005, "a barrel {diameter} m wide leans by {} on a {kind}", room.tilt("b"));
        }
    }
}

#[test]
fn a_wobbling_disc_only_loses_energy_and_ends_flat() {
    for (kind, ground) in grounds() {
        for (diameter, height, damping) in [(0.6, 0.9, 0.0), (0.5, 0.15, 0.0), (0.5, 0.05, 0.2), (1.0, 0.1, 0.5)] {
            let level = (height * libm::cos(0.15) + diameter * libm::sin(0.15)) / 2.0;
            let settings = json!({"angularVelocity": [0.4, 0, 0], "angularDamping": damping});
            let wobbler = tilted(body("b", [0.1, level, 0.2], settings, disc(diameter, height)), 0.15);
            // Parry treats the first and the second shape of a pair differently, and ids decide which is which.
            for id in ["a", "z"] {
                let mut wobbler = wobbler.clone();
                wobbler["id"] = json!(id);
                let mut room = room(json!([ground, wobbler]));
                let start = head(&room, id);
                for _ in 0..100 {
                    room.run(1);
                    assert!(head(&room, id) < start + 1e-3, "a disc {diameter} m wide gains energy on a {kind}");
                }
                room.run_until_asleep(25.0);
                near(room.tilt(id), 0.0, 0.005);
            }
        }
    }
}

/// A walled yard with eight bodies of random shapes, sizes, masses, materials and velocities, and their masses.
fn random_yard(seed: u32) -> (Room, Vec<(String, f64)>) {
    let mut next = noise(seed.wrapping_mul(0x9E37_79B9));
    let restitution = [0.0, 0.5, 0.9, 1.0][seed as usize / 4 % 4];
    let friction = [0.5, 0.0, 1.0][seed as usize % 3];
    let mut entities = vec![grounds()[seed as usize % 4].1.clone()];
    for (i, (x, z)) in [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)].into_iter().enumerate() {
        let size = [8.0 - 7.0 * f64::abs(x), 100.0, 8.0 - 7.0 * f64::abs(z)];
        entities.push(fixed(&format!("wall{i}"), [3.0 * x, 49.0, 3.0 * z], cuboid(size)));
    }
    let mut masses = Vec::new();
    for i in 0..8 {
        let (id, mass) = (format!("b{i}"), libm::exp(next()));
        let position = [f64::from(i % 2) * 2.4 - 1.2, f64::from(i / 4) * 2.4 + 1.5, f64::from(i / 2 % 2) * 2.4 - 1.2];
        let [linear, angular] = [(); 2].map(|()| [(); 3].map(|()| 3.0 * next()));
        let settings = json!({"mass": mass, "linearVelocity": linear, "angularVelocity": angular});
        let collider = shapes(0.7 + 0.55 * next())[(2.0 + 2.0 * next()) as usize].1.clone();
        entities.push(with(
            body(&id, position, settings, collider),
            "transform",
            "rotation",
            json!([(); 4].map(|()| next())),
        ));
        masses.push((id, mass));
    }
    let made = |entity| with(bouncy(entity, restitution), "collider", "friction", friction);
    (room(entities.into_iter().map(made).collect()), masses)
}

#[test]
fn a_room_with_no_motor_or_input_gains_no_energy() {
    for seed in 0..48 {
        let (mut room, masses) = random_yard(seed);
        let total: f64 = masses.iter().map(|(_, mass)| mass).sum();
        let mean_head = |room: &Room| masses.iter().map(|(id, mass)| mass * head(room, id)).sum::<f64>() / total;
        let mut least = mean_head(&room);
        for tick in 0..120 {
            room.run(1);
            // A body that has sunk into another is lifted out again, which is worth a few millimetres.
            let now = mean_head(&room);
            assert!(now < least + 0.01, "seed {seed}, tick {tick}: energy for {least} m has grown to {now} m");
            least = least.min(now);
        }
    }
}
