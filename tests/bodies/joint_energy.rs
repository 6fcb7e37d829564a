//! No joint turns its gap into motion.

use serde_json::{Value, json};
use twinstep::{Kernel, LoadMode, Vec3};

use crate::grounds::tilted;
use crate::support::*;

const G: f64 = 9.81;

/// The height that the energy of the bodies "0", "1" and so on, of these masses, would lift them to. `inertia` is
/// that of each kilogram.
fn head(room: &Room, masses: &[f64], inertia: [f64; 3]) -> f64 {
    let energy = |(i, mass): (usize, &f64)| {
        let id = i.to_string();
        let (speed, q) = (room.velocity(&id).length(), room.rotation(&id));
        let spin = q.inverse().rotate(room.spin(&id));
        let turning = inertia[0] * spin.x * spin.x + inertia[1] * spin.y * spin.y + inertia[2] * spin.z * spin.z;
        mass * (room.at(&id).y + (speed * speed + turning) / (2.0 * G))
    };
    masses.iter().enumerate().map(energy).sum::<f64>() / masses.iter().sum::<f64>()
}

/// Fails if that height ever exceeds its first value, or its least so far by more than a share of the first.
#[track_caller]
fn assert_no_gain(room: &mut Room, masses: &[f64], inertia: [f64; 3], rebound: f64, case: &str) {
    let start = head(room, masses, inertia);
    let mut least = start;
    for tick in 0..40 {
        room.run(1);
        let now = head(room, masses, inertia);
        assert!(now < start.min(least + rebound * start) + 0.01, "{case}, tick {tick}: {start}, {least}, then {now} m");
        least = least.min(now);
    }
}

fn post() -> Value {
    json!({"id": "post", "rigidBody": {"bodyType": "static"}})
}

fn previous(i: usize) -> String {
    i.checked_sub(1).map_or("post".into(), |i| i.to_string())
}

/// Hinged planks of 1 kg and 50 cm, between two posts that are `span` apart.
fn bridge(planks: usize, span: f64, break_force: Option<f64>) -> Room {
    let length = 0.5 * planks as f64;
    let slope = libm::acos(span / length);
    let hinge = |a: String, b: String, on_a: f64, on_b: f64| {
        json!({
            "type": "revolute", "bodyA": a, "bodyB": b, "breakForce": break_force,
            "axis": [0, 0, 1], "anchorA": [on_a, 0, 0], "anchorB": [on_b, 0, 0],
        })
    };
    let plank = |i: usize| {
        let along = 0.25 + 0.5 * i as f64;
        let position = [along * span / length, -along.min(length - along) * libm::sin(slope), 0.0];
        // A slack bridge is damped, so that it comes to rest.
        let settings = if span < length { json!({"linearDamping": 0.5, "angularDamping": 1}) } else { json!({}) };
        let plank = body(&i.to_string(), position, settings, cuboid([0.46, 0.1, 1.5]));
        let mut plank = tilted(plank, if i < planks / 2 { -slope } else { slope });
        plank["joint"] = hinge(previous(i), i.to_string(), if i == 0 { 0.0 } else { 0.25 }, -0.25);
        plank
    };
    let last = json!({"id": "last", "joint": hinge(previous(planks), "post".into(), 0.25, span)});
    room((0..planks).map(plank).chain([post(), last]).collect())
}

/// Boxes in a row that slopes by `tilt`, jointed end to end, with its middle at `height`.
fn limbs(joint_type: &str, masses: &[f64], height: f64, tilt: f64, is_swept: bool) -> Value {
    let limb = |(i, mass): (usize, &f64)| {
        let along = 0.6 * (i as f64 - (masses.len() / 2) as f64);
        let position = [along * libm::cos(tilt), height + along * libm::sin(tilt), 0.0];
        let settings = json!({"mass": mass, "ccdEnabled": is_swept});
        let mut limb = tilted(body(&i.to_string(), position, settings, cuboid([0.5, 0.2, 0.2])), tilt);
        if i > 0 {
            limb["joint"] = json!({
                "type": joint_type, "bodyA": previous(i), "bodyB": i.to_string(),
                "axis": [0, 0, 1], "anchorA": [0.3, 0, 0], "anchorB": [-0.3, 0, 0],
            });
        }
        limb
    };
    masses.iter().enumerate().map(limb).chain([floor()]).collect()
}

/// Balls of 1 kg that hang straight and taut on ropes of 25 cm.
fn rope(links: usize) -> Room {
    let link = |i: usize| {
        let mut link = body(&i.to_string(), [0.0, -0.25 * (i + 1) as f64, 0.0], json!({}), ball(0.05));
        link["joint"] = json!({"type": "rope", "bodyA": previous(i), "bodyB": i.to_string(), "maxDistance": 0.25});
        link
    };
    room((0..links).map(link).chain([post()]).collect())
}

/// The furthest that a body rises above where it is now.
fn rise(room: &mut Room, id: &str, ticks: usize) -> f64 {
    let start = room.at(id).y;
    let height = |_| {
        room.run(1);
        room.at(id).y - start
    };
    (0..ticks).map(height).fold(f64::MIN, f64::max)
}

/// The index of a part's parent, its mass, its centre and its joint's pivot.
type Limb = (usize, f64, [f64; 2], [f64; 2]);

/// Eleven boxes: a pelvis, a chest, a head, and two parts of each limb. It tumbles from 2 to 6 m up.
fn ragdoll(is_breakable: bool, next: &mut impl FnMut() -> f64) -> (Vec<Value>, Vec<f64>) {
    // For each part: the one that it hangs from, its mass, its centre, and where its joint is.
    let mut parts =
        vec![(0, 12.0, [0.0, 0.0], [0.0, 0.0]), (0, 25.0, [0.0, 0.35], [0.0, 0.17]), (1, 5.0, [0.0, 0.7], [0.0, 0.55])];
    for side in [-1.0, 1.0] {
        let first = parts.len();
        parts.push((1, 2.0, [0.35 * side, 0.45], [0.2 * side, 0.45]));
        parts.push((first, 1.0, [0.65 * side, 0.45], [0.5 * side, 0.45]));
        parts.push((0, 8.0, [0.12 * side, -0.35], [0.12 * side, -0.15]));
        parts.push((first + 2, 4.0, [0.12 * side, -0.75], [0.12 * side, -0.55]));
    }
    let (height, tilt, is_swept) = (4.0 + 2.0 * next(), 3.0 * next(), next() < 0.5);
    let (sin, cos) = libm::sincos(tilt);
    let part = |(i, &(parent, mass, [x, y], pivot)): (usize, &Limb)| {
        let position = [x * cos - y * sin, height + x * sin + y * cos, 0.0];
        let settings = json!({"mass": mass, "ccdEnabled": is_swept, "linearVelocity": [0, 0, position[1] - height]});
        let mut part = tilted(body(&i.to_string(), position, settings, cuboid([0.2, 0.2, 0.12])), tilt);
        let anchor = |centre: [f64; 2]| [pivot[0] - centre[0], pivot[1] - centre[1], 0.0];
        if i > 0 {
            part["joint"] = json!({
                "type": if parent > 2 { "revolute" } else { "cone" }, "axis": [0, 0, 1],
                "bodyA": parent.to_string(), "bodyB": i.to_string(),
                "anchorA": anchor(parts[parent].2), "anchorB": anchor([x, y]),
            });
            let (field, range) =
                if parent > 2 { ("limits", json!({"min": 0, "max": 2})) } else { ("swingAngle", json!(0.8)) };
            part["joint"][field] = range;
            part["joint"]["breakForce"] = json!(is_breakable.then_some(1e9));
        }
        part
    };
    (parts.iter().enumerate().map(part).chain([floor()]).collect(), parts.iter().map(|part| part.1).collect())
}

#[test]
fn a_bridge_does_not_throw_a_crate_higher_than_it_fell_from() {
    let sturdy = [(4, 2.0), (6, 3.0), (8, 4.0), (12, 6.0), (12, 5.9), (12, 5.5)].map(|size| (size, None));
    for ((planks, span), break_force) in sturdy.into_iter().chain([((8, 4.0), Some(1e9)), ((12, 6.0), Some(1e9))]) {
        for (mass, drop) in [(2, 0.55), (5, 0.55), (20, 0.55), (100, 0.55), (5, 3.0), (100, 3.0)] {
            let mut room = bridge(planks, span, break_force);
            room.run(200);
            let deck = room.at(&(planks / 2).to_string()).y + 0.45;
            let falling = body("c", [span / 2.0, deck + drop, 0.0], json!({"mass": mass}), cuboid([0.8; 3]));
            room.step(json!({"set": [falling]}));
            room.run((20.0 * libm::sqrt(2.0 * drop / G)) as usize);
            let height = room.at("c").y + rise(&mut room, "c", 60) - deck;
            // The joints are springs to a crate that outweighs the whole bridge.
            let most = if mass <= 5 { 0.25 } else { 0.8 } * drop;
            assert!((-0.2..most).contains(&height), "{mass} kg from {drop} m: {height} m on {planks} over {span} m");
        }
    }
}

#[test]
fn jointed_boxes_that_are_dropped_gain_no_energy() {
    for (joint_type, is_swept) in [("revolute", true), ("revolute", false), ("spherical", true), ("fixed", true)] {
        for torso in [1.0, 5.0, 20.0, 100.0] {
            let (mut next, masses) = (noise(1), [1.0, 1.0, torso, 1.0, 1.0]);
            for drop in 0..30 {
                let mut room = room(limbs(joint_type, &masses, 4.0 + 2.0 * next(), 0.6 + 0.6 * next(), is_swept));
                // A hard landing stretches the joints and sinks the boxes, and both give a little back.
                assert_no_gain(&mut room, &masses, [1.0; 3], 0.15, &format!("{torso} kg, {joint_type}, drop {drop}"));
            }
        }
    }
}

#[test]
fn a_ragdoll_gains_no_energy() {
    let mut next = noise(3);
    // A box's inertia is a twelfth of the sum of the squares of its two other sides.
    for (kind, inertia) in [("mass", [1.0; 3]), ("shape", [0.0544 / 12.0, 0.0544 / 12.0, 0.08 / 12.0])] {
        for drop in 0..60 {
            // A joint that can break has the solver step differently.
            let (entities, masses) = ragdoll(drop % 3 == 0, &mut next);
            let mut room = try_room(json!({"inertia": kind}), entities.into()).unwrap();
            assert_no_gain(&mut room, &masses, inertia, 0.02, &format!("inertia from {kind}, drop {drop}"));
        }
    }
}

#[test]
fn a_teleported_link_draws_its_partners_after_it_gently() {
    for (joint_type, torso) in [("spherical", 1.0), ("revolute", 20.0), ("fixed", 20.0)] {
        let masses = [1.0, 1.0, torso, 1.0, 1.0];
        let mut room = weightless(limbs(joint_type, &masses, 5.0, 0.0, true));
        room.run(20);
        room.step(moved_to("2", [0.0, 5.2, 0.0]));
        for _ in 0..20 {
            room.run(1);
            // No faster than a gap of 20 cm closes in 0.15 s.
            (0..5).for_each(|i| near(room.velocity(&i.to_string()).length(), 0.0, 0.2 / 0.15));
        }
        let anchor = |id, x: f64| room.at(id) + room.rotation(id).rotate(Vec3::new(x, 0.0, 0.0));
        near((anchor("1", 0.3) - anchor("2", -0.3)).length(), 0.0, 1e-3);
    }
}

#[test]
fn a_taut_rope_does_not_jump_when_it_is_made_or_woken() {
    for links in [12, 16, 17, 18, 20, 30, 40] {
        let (mut room, end) = (rope(links), (links - 1).to_string());
        assert!(rise(&mut room, &end, 100) < 1e-3, "{links} links, as they are made");
        room.run_until_asleep(5.0);
        room.run(40);
        room.step(json!({"commands": [{"entity": end, "impulse": [0.01, 0, 0]}]}));
        assert!(rise(&mut room, &end, 60) < 1e-3, "{links} links, as they are woken");
    }
}

#[test]
fn a_save_is_exact_while_a_gap_closes() {
    let mut room = room(limbs("revolute", &[1.0, 1.0, 20.0, 1.0, 1.0], 2.0, 0.5, true));
    room.step(moved_to("2", [0.0, 2.2, 0.0]));
    for _ in 0..10 {
        let mut loaded = Room(Kernel::load(&room.0.save().unwrap(), LoadMode::Exact).unwrap());
        room.run(3);
        loaded.run(3);
        assert_eq!(loaded.0.state_hash(), room.0.state_hash());
    }
}
