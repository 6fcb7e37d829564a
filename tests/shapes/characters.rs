//! The new shapes and materials in the character lane.

use std::f64::consts::FRAC_PI_2;

use serde_json::{Value, json};
use twinstep::{Filter, Kernel};

use crate::common::*;
use crate::support::*;

fn walker(position: [f64; 3], movement: Value) -> Value {
    with(hero("hero", position), json!({"characterMovement": movement}))
}

fn walk(kernel: &mut Kernel, ticks: usize, x: f64) {
    for _ in 0..ticks {
        kernel.go(json!({"intents": [{"entity": "hero", "move": {"x": x, "z": 0}}]}));
    }
}

#[test]
fn a_character_climbs_a_hull_a_heightfield_and_their_mirror_images() {
    for ramp in [wedge(12.0, 3.0), field(25, |x, _| x.max(0.0) / 4.0)] {
        for way in [1.0, -1.0] {
            let ramp = scaled(fixed("ramp", [0.0; 3], ramp.clone()), [way, 1.0, 1.0]);
            let mut kernel = room([floor(), ramp, walker([-2.0 * way, STAND, 0.3], json!({"maxSpeed": 4}))]);
            walk(&mut kernel, 45, way);
            let at = kernel.position("hero");
            assert!(at.x * way > 5.0, "{at:?}");
            // The uphill edge of its box stands on the slope.
            near(at.y, (at.x * way + 0.35) / 4.0 + STAND, 0.02);
        }
    }
}

#[test]
fn a_character_walks_through_an_arch_and_not_through_its_pillar() {
    let pillars = [-1.5, 1.5].map(|z| part(cuboid([1.0, 3.0, 1.0]), [0.0, 1.5, z]));
    let arch = compound([&pillars[..], &[part(cuboid([1.0, 1.0, 4.0]), [0.0, 3.5, 0.0])]].concat());
    for (z, end) in [(0.0, 5.0), (1.5, -0.851)] {
        let mut kernel = room([
            floor(),
            fixed("arch", [0.0; 3], arch.clone()),
            walker([-3.0, STAND, z], json!({"maxSpeed": 4, "acceleration": 1000})),
        ]);
        walk(&mut kernel, 40, 1.0);
        near(kernel.position("hero").x, end, 0.01);
    }
}

#[test]
fn a_moving_mesh_carries_a_character_up_and_round() {
    let deck = kinematic(fixed("deck", [0.0; 3], sheet(3.0, true)));
    let mut kernel = room([deck, walker([2.0, STAND, 0.0], json!({"ridePlatforms": true}))]);
    walk(&mut kernel, 3, 0.0);
    for tick in 1..=42 {
        let t = f64::from(tick.min(40)) / 40.0;
        let transform = json!({"position": [0, t, 0], "rotation": turn([0.0, 1.0, 0.0], FRAC_PI_2 * t)});
        kernel.go(json!({"set": [{"id": "deck", "transform": transform}], "intents": [{"entity": "hero"}]}));
    }
    close(kernel.position("hero"), [0.0, 1.0 + STAND, -2.0], 0.02);
}

#[test]
fn a_belt_carries_only_characters_that_ride_platforms() {
    for (rides, distance) in [(true, 2.0), (false, 0.0)] {
        let belt = with(floor(), json!({"collider": {"surfaceVelocity": [0, 0, 2]}}));
        let mut kernel = room([belt, walker([0.0, STAND, 0.0], json!({"ridePlatforms": rides}))]);
        walk(&mut kernel, 3, 0.0);
        let before = kernel.position("hero").z;
        walk(&mut kernel, 20, 0.0);
        near(kernel.position("hero").z - before, distance, 1e-6);
    }
}

#[test]
fn traction_multiplies_acceleration() {
    for traction in [0.1, 1.0] {
        let ground = with(floor(), json!({"collider": {"traction": traction}}));
        let mut kernel = room([ground, walker([0.0, STAND, 0.0], json!({"maxSpeed": 50, "acceleration": 10}))]);
        walk(&mut kernel, 3, 0.0);
        walk(&mut kernel, 20, 1.0);
        near(kernel.get("hero").unwrap().velocity.unwrap().x, 10.0 * traction, 1e-6);
    }
}

#[test]
fn a_hitbox_turns_with_its_character_and_blocks_nothing() {
    let nose = with(part(ball(0.1), [1.0, 0.0, 0.0]), json!({"collision": "trigger", "layers": ["hitbox"]}));
    let hero =
        with(walker([0.0, STAND, 0.0], json!({"maxSpeed": 4})), json!({"collider": compound([ball(0.3), nose])}));
    let mut kernel = room([floor(), block("wall", [3.5, 1.0, 0.0], [1.0, 2.0, 9.0]), hero]);
    walk(&mut kernel, 30, 1.0);
    near(kernel.position("hero").x, 2.649, 1e-3);
    kernel.go(json!({"set": [{"id": "hero", "transform": {"rotation": turn([0.0, 1.0, 0.0], FRAC_PI_2)}}]}));
    let filter = Filter::new().include_triggers(true).only_layers(["hitbox".to_owned()]);
    let part = |x, z, filter: &Filter| kernel.raycast(&down(x, z), filter).unwrap().and_then(|hit| hit.part);
    assert_eq!([part(2.65, -1.0, &filter), part(3.65, 0.0, &filter)], [Some(1), None]);
    assert_eq!(part(3.65, 0.0, &filter.at_tick(30.0)), Some(1));
}
