//! A ragdoll of 11 bodies.

use std::f64::consts::FRAC_PI_2;

use serde_json::{Value, json};
use twinstep::{Kernel, Vec3};

use crate::common::*;
use crate::support::*;

/// A limb that hangs straight down or up from its joint, with the ragdoll's feet at y = 0.
struct Limb {
    name: String,
    parent: String,
    mass: f64,
    anchor: Vec3,
    /// From the anchor to the limb's centre, along y.
    reach: f64,
    /// How far it may lean from its parent.
    swing: f64,
    is_hinge: bool,
}

const PELVIS: Vec3 = Vec3::new(0.0, 1.0, 0.0);

fn limbs() -> Vec<Limb> {
    let limb = |name: &str, parent: &str, mass, [x, y]: [f64; 2], reach, swing, is_hinge| Limb {
        name: name.into(),
        parent: parent.into(),
        mass,
        anchor: Vec3::new(x, y, 0.0),
        reach,
        swing,
        is_hinge,
    };
    let mut limbs = vec![
        limb("chest", "pelvis", 22.0, [0.0, 1.1], 0.22, 0.5, false),
        limb("head", "chest", 5.0, [0.0, 1.55], 0.13, 0.6, false),
    ];
    for (side, x) in [("left", -1.0), ("right", 1.0)] {
        let [arm, forearm, thigh, shin] = ["arm", "forearm", "thigh", "shin"].map(|name| format!("{side} {name}"));
        limbs.extend([
            limb(&arm, "chest", 2.5, [0.24 * x, 1.5], -0.15, FRAC_PI_2, false),
            limb(&forearm, &arm, 1.8, [0.24 * x, 1.2], -0.15, 2.4, true),
            limb(&thigh, "pelvis", 8.0, [0.1 * x, 0.9], -0.225, 1.0, false),
            limb(&shin, &thigh, 4.5, [0.1 * x, 0.45], -0.225, 2.4, true),
        ]);
    }
    limbs
}

fn centre(name: &str) -> Vec3 {
    let limb = limbs().into_iter().find(|limb| limb.name == name);
    limb.map_or(PELVIS, |limb| limb.anchor + Vec3::new(0.0, limb.reach, 0.0))
}

fn ragdoll(height: f64, push: [f64; 3]) -> Kernel {
    let at = |name: &str| [centre(name).x, centre(name).y + height, 0.0];
    let entity = |limb: Limb| -> Value {
        let kind = match limb.is_hinge {
            true => json!({"type": "revolute", "limits": {"min": 0, "max": limb.swing}}),
            false => {
                json!({"type": "cone", "axis": [0, 1, 0], "swingAngle": limb.swing, "twist": {"min": -0.6, "max": 0.6}})
            }
        };
        let anchors = [&limb.parent, &limb.name].map(|name| limb.anchor - centre(name));
        let joint = json!({"bodyA": limb.parent, "bodyB": limb.name, "anchorA": anchors[0], "anchorB": anchors[1]});
        let radius = if limb.reach > 0.0 { 0.11 } else { 0.06 };
        let shape = json!({"shape": {"type": "capsule", "radius": radius, "halfHeight": limb.reach.abs() - radius}});
        let velocity = if limb.name == "chest" { push } else { [0.0; 3] };
        let rigid_body = json!({"mass": limb.mass, "linearVelocity": velocity, "angularDamping": 0.5});
        with(body(&limb.name, at(&limb.name), rigid_body, shape), json!({"joint": with(kind, joint)}))
    };
    let pelvis = body("pelvis", at("pelvis"), json!({"mass": 11}), cuboid([0.3, 0.2, 0.2]));
    shaped(Vec::from_iter(limbs().into_iter().map(entity).chain([pelvis, floor()])))
}

/// The widest gap at a joint, and the furthest that a limb is past its swing.
fn strain(kernel: &Kernel) -> [f64; 2] {
    limbs().iter().fold([0.0_f64; 2], |[gap, excess], limb| {
        let ends = [&*limb.parent, &*limb.name];
        let [a, b] =
            ends.map(|name| kernel.position(name) + rotate(rotation(kernel, name), limb.anchor - centre(name)));
        let [up_a, up_b] = ends.map(|name| rotate(rotation(kernel, name), [0.0, 1.0, 0.0]));
        [gap.max((a - b).length()), excess.max(libm::acos(up_a.dot(up_b).min(1.0)) - limb.swing)]
    })
}

#[test]
fn it_collapses_keeps_its_limits_and_comes_to_rest() {
    for (height, push) in [(0.0, [0.3, 0.0, 2.0]), (1.5, [2.0, 0.0, -1.0]), (4.0, [-3.0, 0.0, 0.5])] {
        let mut kernel = ragdoll(height, push);
        let (mut worst, mut landed) = ([0.0_f64; 2], f64::MAX);
        for tick in 1..=300 {
            kernel.run(1);
            worst = [0, 1].map(|i| worst[i].max(strain(&kernel)[i]));
            if kernel.position("head").y < 0.4 {
                landed = landed.min(f64::from(tick) / 20.0);
            }
        }
        let free_fall = (2.0 * (height + 1.28) / G).sqrt();
        assert!(landed < free_fall + 0.8, "from {height} m the head lands after {landed} s");
        // A sweep that stops one limb at the floor can open its joint by about one substep of the fall.
        assert!(worst[0] < 1.25 * G * free_fall / 60.0 && worst[1] < 0.2, "from {height} m: {worst:?}");
        assert!(strain(&kernel)[0] < 0.002 && strain(&kernel)[1] < 0.02, "{:?}", strain(&kernel));
        assert_asleep(&mut kernel);
    }
}
