//! Hanging chains whose joints can break.

use serde_json::{Value, json};
use twinstep::Kernel;

use crate::common::*;
use crate::support::*;

/// Links of 2 kg, whose joints break at `strength` times the weight of them all.
fn chain(links: u32, strength: Option<f64>) -> Kernel {
    let link = |i: u32| {
        let (above, anchor) = if i == 0 { ("post".into(), 0.0) } else { (format!("link {}", i - 1), -0.25) };
        let joint = json!({"type": "spherical", "bodyB": above, "anchorA": [0, 0.25, 0], "anchorB": [0, anchor, 0],
            "breakForce": strength.map(|strength| force(links, strength))});
        let position = [0.0, -0.25 - 0.5 * f64::from(i), 0.0];
        with(body(format!("link {i}"), position, json!({"mass": 2}), cuboid([0.1, 0.5, 0.1])), json!({"joint": joint}))
    };
    shaped(Vec::from_iter((0..links).map(link).chain([post()])))
}

fn force(links: u32, strength: f64) -> f64 {
    f64::from(links) * 2.0 * G * strength
}

fn weaken(kernel: &mut Kernel, links: u32, strength: f64) {
    let patch = |i| json!({"id": format!("link {i}"), "joint": {"breakForce": force(links, strength)}});
    kernel.go(json!({"set": Value::from_iter((0..links).map(patch))}));
}

fn keep_awake(kernel: &mut Kernel, ticks: usize) {
    for _ in 0..ticks {
        kernel.go(json!({"commands": [{"entity": "link 0", "force": [0.01, 0, 0]}]}));
    }
}

fn holds(links: u32, strength: f64, history: &str) -> bool {
    let mut kernel = chain(links, (history == "fresh").then_some(strength));
    match history {
        "fresh" => {}
        "patched asleep" => {
            kernel.run(100);
            weaken(&mut kernel, links, strength);
        }
        _ => {
            keep_awake(&mut kernel, 40);
            weaken(&mut kernel, links, strength);
            keep_awake(&mut kernel, 3);
        }
    }
    if history == "woken" {
        kernel.run(80);
    } else if history == "aborted" {
        kernel.begin(json!({}));
        kernel.abort();
    }
    keep_awake(&mut kernel, 20);
    (0..links).all(|i| kernel.get(format!("link {i}").as_str()).unwrap().joint.is_some())
}

#[test]
fn a_chain_holds_with_less_than_twice_its_weight_and_breaks_under_its_weight() {
    for links in [3, 10, 18, 25, 30] {
        for history in ["fresh", "patched asleep", "patched awake", "woken", "aborted"] {
            assert!(holds(links, 1.75, history) && !holds(links, 0.9, history), "{links} links, {history}");
        }
    }
}
