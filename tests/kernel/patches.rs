//! `set` and `remove`, and what a tick reports as moved.

use serde_json::{Value, json};
use twinstep::{EntityPatch, Id, Kernel, TickInput};

use crate::common::play::{Dice, seeds};
use crate::common::*;

fn patched(kernel: &mut Kernel, patch: Value) -> Value {
    kernel.go(json!({"set": [with(patch, json!({"id": 1}))]}));
    json!(kernel.get(1))
}

#[test]
fn a_patch_merges_one_level_and_replaces_what_is_deeper() {
    let joint = json!({"type": "revolute", "bodyB": 2, "motor": {"targetVelocity": 1, "maxForce": 5}});
    let mut kernel = weightless([(); 0]);
    patched(
        &mut kernel,
        json!({"rigidBody": {"mass": 3}, "collider": {"shape": "box", "layers": ["a"]}, "joint": joint}),
    );
    let patch =
        json!({"rigidBody": {"gravityScale": 2}, "collider": {"layers": ["b"]}, "joint": {"motor": {"damping": 2}}});
    let entity = patched(&mut kernel, patch);
    assert_eq!([&entity["rigidBody"]["mass"], &entity["rigidBody"]["gravityScale"]], [3.0, 2.0]);
    assert_eq!((&entity["collider"]["shape"], &entity["collider"]["layers"]), (&json!("box"), &json!(["b"])));
    assert_eq!(entity["joint"]["motor"], json!({"damping": 2.0}));
}

#[test]
fn null_removes_a_component_or_restores_a_default() {
    let mut kernel = weightless([with(cube(1, [4.0; 3]), json!({"rigidBody": {"mass": 3, "ccdEnabled": false}}))]);
    let entity = patched(&mut kernel, json!({"rigidBody": {"mass": null, "ccdEnabled": null}, "collider": null}));
    assert_eq!(entity, json!(room([with(placed(1, [4.0; 3]), json!({"rigidBody": {}}))]).get(1)));
    let entity = patched(&mut kernel, json!({"rigidBody": null, "transform": null}));
    assert_eq!(entity, json!(twinstep::Entity::new(1)));
}

#[test]
fn values_are_made_canonical_on_entry() {
    let patch = json!({"transform": {"rotation": [0, 3, 0, 4]}, "collider": {"shape": "box", "friction": 9, "restitution": -1}});
    let entity = patched(&mut room([(); 0]), patch);
    assert_eq!(entity["transform"]["rotation"], json!({"x": 0.0, "y": 0.6, "z": 0.0, "w": 0.8}));
    assert_eq!([&entity["collider"]["friction"], &entity["collider"]["restitution"]], [1.0, 0.0]);
}

#[test]
fn a_missing_entity_is_created_unless_the_patch_says_not_to() {
    let mut kernel = room([placed(1, [0.0; 3])]);
    let careful = |id| with(placed(id, [5.0; 3]), json!({"create": false}));
    let output = kernel.go(json!({"set": [careful(1), careful(2), placed(3, [5.0; 3])], "remove": [4, 4]}));
    assert_eq!(corrections(&output), ["entity_missing 2"]);
    assert_eq!([1, 2, 3].map(|id| kernel.get(id).map(|e| e.transform.position.x)), [Some(5.0), None, Some(5.0)]);
}

#[test]
fn removing_and_setting_one_id_makes_a_new_entity() {
    let mut kernel = room([shot(1, [0.0; 3], [9.0; 3])]);
    kernel.go(json!({"remove": [1], "set": [placed(1, [2.0; 3])]}));
    assert_eq!(kernel.get(1), Some(twinstep::Entity::new(1).position([2.0; 3])));
}

#[test]
fn a_host_may_resend_its_state() {
    for seed in seeds(12) {
        let mut dice = Dice::new(seed);
        let entities = dice.entities();
        let (mut kernel, mut calm) = (room(&entities), room(&entities));
        for _ in 0..30 {
            let tick = dice.tick(&kernel);
            assert_eq!(kernel.go(tick.clone()), calm.go(tick), "seed {seed}");
            let mut echo = TickInput::new();
            echo.set = stored(&kernel.scene()).entities.into_iter().map(EntityPatch::from).collect();
            assert_eq!(kernel.step(&echo), calm.step(&TickInput::new()), "seed {seed}");
        }
        assert_eq!(kernel.state_hash(), calm.state_hash(), "seed {seed}");
    }
}

#[test]
fn a_patch_that_changes_nothing_wakes_nobody() {
    let mut kernel = room(pile(2));
    kernel.run(100);
    let output = kernel.begin(json!({"set": kernel.scene().entities, "commands": [{"entity": 0}]}));
    assert_eq!((output.moved.ids, kernel.pending_changes().unwrap().set), (vec![], vec![]));
}

#[test]
fn a_sleeper_falls_when_its_support_goes_in_any_way() {
    let ticks = [
        json!({"remove": ["floor"]}),
        json!({"set": [placed("floor", [0.0, -50.0, 0.0])]}),
        json!({"set": [{"id": "floor", "transform": {"scale": [1, 0.001, 1]}}]}),
        json!({"set": [{"id": "floor", "collider": null}]}),
        json!({"set": [{"id": "floor", "collider": {"collision": "trigger"}}]}),
        json!({"set": [{"id": "floor", "collider": {"layers": ["other"]}}]}),
        json!({"commands": [{"entity": "floor", "teleport": {"position": [500, 0, 0]}}]}),
    ];
    for ground in [floor(), kinematic(floor())] {
        let mut asleep = room([ground, with(cube(1, [0.0, 0.5, 0.0]), json!({"collider": {"layers": ["a"]}}))]);
        assert!(asleep.run(60)[59].moved.ids.is_empty());
        for tick in &ticks {
            let mut kernel = asleep.fork();
            let outputs = [vec![kernel.go(tick.clone())], kernel.run(5)].concat();
            assert!(kernel.position(1).y < 0.3, "{tick}");
            assert!(events(&outputs).contains(&"contactEnd 1 floor".into()), "{tick}");
        }
    }
}

#[test]
fn a_client_that_applies_what_moved_has_every_pose_and_velocity() {
    for seed in seeds(12) {
        let mut dice = Dice::new(seed);
        let mut kernel = room(dice.entities());
        let motion = |kernel: &Kernel, id: &Id| {
            let entity = kernel.get(id)?;
            let (pose, body) = (entity.transform, entity.rigid_body.unwrap_or_default());
            let vectors = [pose.position, entity.velocity.unwrap_or(body.linear_velocity), body.angular_velocity];
            Some((vectors.map(|v| v.to_array()), pose.rotation.to_array()))
        };
        for _ in 0..40 {
            let (before, tick) = (kernel.fork(), input(dice.tick(&kernel)));
            let moved = kernel.step(&tick).unwrap().moved;
            for entity in kernel.scene().entities.iter().filter(|entity| !entity.owns_kcc_governance()) {
                let (id, now) = (&entity.id, motion(&kernel, &entity.id));
                if let Ok(i) = moved.ids.binary_search(id) {
                    let lists = [&moved.positions, &moved.linear_velocities, &moved.angular_velocities];
                    let reported = (lists.map(|list| list.as_chunks().0[i]), moved.rotations.as_chunks().0[i]);
                    assert_eq!(Some(reported), now, "seed {seed}");
                } else if !tick.remove.contains(id) && before.get(id).is_some() {
                    assert_eq!(motion(&before, id), now, "seed {seed}: {id}");
                }
            }
        }
    }
}
