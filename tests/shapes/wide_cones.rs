//! A cone's twist limit while its limb leans far over.

use serde_json::{Value, json};
use twinstep::{Kernel, Vec3};

use crate::common::*;
use crate::support::*;

fn cone(swing: f64) -> Value {
    json!({"type": "cone", "bodyA": "post", "bodyB": "it", "axis": [1, 0, 0], "swingAngle": swing,
        "twist": {"min": -0.3, "max": 0.3}, "restRotation": [0, 0, 0, 1]})
}

fn twist(kernel: &Kernel) -> f64 {
    let q = rotation(kernel, "it");
    2.0 * libm::atan2(q.x.abs(), q.w.abs())
}

fn arm(swing: f64) -> Kernel {
    let arm = body("it", [0.3, 0.0, 0.0], json!({"mass": 3, "angularDamping": 1}), cuboid([0.6, 0.1, 0.1]));
    shaped([post(), with(arm, json!({"joint": with(cone(swing), json!({"anchorB": [-0.3, 0, 0]}))}))])
}

#[test]
fn a_beaten_arm_keeps_its_twist_and_comes_to_rest() {
    let mut results = Vec::new();
    for swing in [0.8, 1.2, 1.57, 1.8, 2.2, 2.6] {
        let (mut most, mut spin) = (0.0_f64, 0.0_f64);
        for seed in 0..4_u32 {
            let (mut kernel, mut state) = (arm(swing), seed * 977 + 2);
            let mut blow = || {
                state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                (f64::from(state) / 4_294_967_296.0 - 0.5) * 12.0
            };
            for tick in 0..800 {
                let is_hit = tick % 7 == 0 && tick < 70;
                let commands = is_hit.then(|| json!({"entity": "it", "impulse": [0, blow(), blow()]}));
                kernel.go(json!({"commands": Vec::from_iter(commands)}));
                most = most.max(twist(&kernel));
            }
            spin = spin.max(kernel.angular("it").length());
        }
        results.push((swing, most, spin));
    }
    assert!(results.iter().all(|&(_, most, spin)| most < 0.4 && spin < 0.01), "{results:?}");
}

#[test]
fn a_torque_about_a_leaning_limb_stops_at_the_limit() {
    for swing in [1.0, 1.57, 2.0, 2.3, 2.6, 2.9] {
        let cube = body("it", [0.0; 3], json!({"mass": 6, "angularDamping": 2}), cuboid([1.0; 3]));
        let leaning = json!({"transform": {"rotation": turn([0.0, 0.0, 1.0], swing)}, "joint": cone(3.0)});
        let mut kernel = shaped_weightless([post(), with(cube, leaning)]);
        let mut most = 0.0_f64;
        for _ in 0..14 {
            let torque = rotate(rotation(&kernel, "it"), [3.0, 0.0, 0.0]);
            kernel.go(json!({"commands": [{"entity": "it", "torque": torque}]}));
            most = most.max(twist(&kernel));
        }
        near(most, 0.3, 0.03);
    }
}

#[test]
fn the_limit_bears_a_weight_on_a_long_arm_and_counts_towards_breaking() {
    for (strength, holds) in [(1.25, true), (0.9, false)] {
        let rest = json!({"anchorB": [0, 0, -1], "twist": {"min": -0.6, "max": 0}, "breakTorque": 5.0 * G * strength});
        let weight = body("it", [0.0, 0.0, 1.0], json!({"mass": 5}), cuboid([0.2; 3]));
        let mut kernel = shaped([post(), with(weight, json!({"joint": with(cone(1.0), rest)}))]);
        kernel.run(40);
        assert_eq!(kernel.get("it").unwrap().joint.is_some(), holds);
        assert_eq!(twist(&kernel) < 0.01 && kernel.position("it").y > -0.01, holds);
    }
}

/// Eleven boxes, thrown along x over bumpy ground.
fn thrown_ragdoll(speed: f64, shoulder: f64) -> Kernel {
    let cone = |axis: [f64; 3], swing: f64| json!({"type": "cone", "axis": axis, "swingAngle": swing, "twist": {"min": -0.4, "max": 0.4}});
    let hinge = |axis: [f64; 3]| json!({"type": "revolute", "axis": axis, "limits": {"min": 0, "max": 2.3}});
    let mut parts: Vec<(Vec3, Value)> = Vec::new();
    let mut add = |[x, y]: [f64; 2], mass: f64, size: [f64; 3], joint: Option<(usize, [f64; 2], Value)>| {
        let (id, centre) = (parts.len(), Vec3::new(x, y, 0.0));
        let joint = joint.map(|(parent, [x, y], kind)| {
            let [a, b] = [parts[parent].0, centre].map(|centre| Vec3::new(x, y, 0.0) - centre);
            with(kind, json!({"bodyA": parent, "bodyB": id, "anchorA": a, "anchorB": b}))
        });
        let part = body(id, [x, y, 0.0], json!({"mass": mass, "linearVelocity": [speed, 0, 1]}), cuboid(size));
        parts.push((centre, with(part, json!({"joint": joint}))));
        id
    };
    let pelvis = add([0.0, 2.0], 12.0, [0.3, 0.2, 0.2], None);
    let chest = add([0.0, 2.35], 20.0, [0.35, 0.45, 0.2], Some((pelvis, [0.0, 2.1], cone([0.0, 1.0, 0.0], 0.5))));
    add([0.0, 2.72], 5.0, [0.18, 0.22, 0.2], Some((chest, [0.0, 2.6], cone([0.0, 1.0, 0.0], 0.7))));
    for s in [-1.0, 1.0] {
        let arm =
            add([s * 0.35, 2.5], 2.0, [0.3, 0.09, 0.09], Some((chest, [s * 0.19, 2.5], cone([s, 0.0, 0.0], shoulder))));
        add([s * 0.66, 2.5], 1.5, [0.3, 0.07, 0.07], Some((arm, [s * 0.5, 2.5], hinge([0.0, -s, 0.0]))));
        let leg =
            add([s * 0.1, 1.68], 8.0, [0.13, 0.42, 0.13], Some((pelvis, [s * 0.1, 1.9], cone([0.0, -1.0, 0.0], 1.2))));
        add([s * 0.1, 1.24], 4.0, [0.1, 0.42, 0.1], Some((leg, [s * 0.1, 1.46], hinge([1.0, 0.0, 0.0]))));
    }
    let bumps = field(41, |x, z| 0.15 * libm::sin(x / 2.0) * libm::cos(z / 2.0));
    let ground = fixed("ground", [0.0; 3], with(bumps, json!({"shape": {"spacing": 0.5}})));
    shaped(Vec::from_iter(parts.into_iter().map(|(_, part)| part).chain([ground])))
}

#[test]
fn a_ragdoll_with_wide_shoulders_stops_thrashing_on_bumpy_ground() {
    let mut fastest = 0.0_f64;
    for shoulder in [1.4, 1.7] {
        for speed in [1.0, 2.0, 3.0, 3.1, -4.0, -2.0] {
            let mut kernel = thrown_ragdoll(speed, shoulder);
            kernel.run(800);
            let spin = (0..11_u64).map(|id| kernel.angular(id).length()).fold(0.0, f64::max);
            fastest = fastest.max(spin);
        }
    }
    assert!(fastest < 0.2, "{fastest}");
}

#[test]
fn every_ragdoll_that_is_thrown_on_bumpy_ground_falls_asleep_and_a_kick_wakes_it() {
    for (i, shoulder) in (0..24).flat_map(|i| [(i, 1.4), (i, 1.7)]) {
        let mut kernel = thrown_ragdoll(-4.0 + f64::from(i) / 3.0, shoulder);
        assert!((0..800).any(|_| kernel.go(json!({})).moved.ids.is_empty()), "throw {i}, shoulder {shoulder}");
        let before = kernel.position(0);
        kernel.go(json!({"commands": [{"entity": 0, "impulse": [0, 200, 0]}]}));
        kernel.run(2);
        assert!(kernel.position(0).y > before.y + 0.2);
    }
}
