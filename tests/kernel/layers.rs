//! Layers, and the rigid lane's cap on them.

use serde_json::{Value, json};
use twinstep::{Filter, Kernel, LoadMode, Ray, apply_changes};

use crate::common::*;

fn on(entity: Value, collider: &Value) -> Value {
    with(entity, json!({"collider": collider}))
}

/// Whether a floor with the first collider's lists holds a crate, and a character, with the second's.
fn holds(taken: &[String], ground: &Value, rider: &Value) -> [bool; 2] {
    let character = with(block(2, [5.0, 0.501, 0.0], [1.0; 3]), hero(2, [5.0, 0.501, 0.0]));
    let entities = [on(floor(), ground), on(cube(1, [0.0, 0.5, 0.0]), rider), on(character, rider)];
    let entities = [&entities[..], &[on(block(3, [0.0, 50.0, 0.0], [1.0; 3]), &json!({"layers": taken}))]].concat();
    let mut kernel = Kernel::new(read(json!({"layers": taken, "entities": entities})).unwrap()).unwrap();
    kernel.run(10);
    [1, 2].map(|id| kernel.position(id).y > 0.4)
}

fn sixteen() -> Vec<String> {
    (0..16).map(|i| format!("layer{i:02}")).collect()
}

#[test]
fn two_colliders_meet_when_each_is_on_a_layer_that_the_other_meets() {
    let lists = [json!([]), json!(["a"]), json!(["b"]), json!(["a", "b"])];
    let meets = lists.iter().chain([&Value::Null]);
    let colliders: Vec<_> =
        meets.flat_map(|m| lists.iter().map(move |l| json!({"layers": l, "collidesWith": m}))).collect();
    let reaches = |from: &Value, to: &Value| {
        let wanted = from["collidesWith"].as_array().or(from["layers"].as_array()).unwrap();
        let layers = to["layers"].as_array().unwrap();
        wanted.is_empty() || layers.is_empty() || layers.iter().any(|layer| wanted.contains(layer))
    };
    for (a, b) in colliders.iter().flat_map(|a| colliders.iter().map(move |b| (a, b))) {
        assert_eq!(holds(&[], a, b), [reaches(a, b) && reaches(b, a); 2], "{a} under {b}");
    }
}

#[test]
fn names_take_bits_by_first_use_then_by_name_and_keep_them() {
    let named = |id, layers: Value| on(block(id, [0.0; 3], [1.0; 3]), &layers);
    let mut kernel = room([named(1, json!({"layers": ["z"]})), named(2, json!({"collidesWith": ["m"]}))]);
    kernel.begin(json!({"set": [named(3, json!({"layers": ["aborted"]}))]}));
    kernel.abort();
    kernel.go(json!({"remove": [1], "set": [named(3, json!({"layers": ["b", "a", "m"]}))]}));
    assert_eq!(kernel.scene().layers, ["m", "z", "a", "b"]);
    assert_eq!(Kernel::new(stored(&kernel.scene())).unwrap().scene().layers, ["m", "z", "a", "b"]);
}

#[test]
fn a_seventeenth_name_is_dropped_with_one_correction() {
    let mut kernel = room([on(floor(), &json!({"layers": sixteen()}))]);
    assert_eq!(corrections(&kernel.run(1)[0]), [""; 0]);
    let late = json!({"set": [on(block(1, [9.0; 3], [1.0; 3]), &json!({"layers": ["late", "layer15"]}))]});
    let output = kernel.go(late.clone());
    assert_eq!(corrections(&output), ["collision_layer_budget_exceeded 1"]);
    assert!(output.corrections[0].message.contains("\"late\""));
    assert_eq!(corrections(&kernel.go(late)), [""; 0]);
    assert_eq!(kernel.scene().layers, sixteen());
    assert_eq!(kernel.get(1).unwrap().collider.unwrap().layers, ["late", "layer15"]);
}

#[test]
fn a_list_that_the_cap_empties_meets_only_empty_lists_but_characters_still_compare_names() {
    let (late, both) = (json!({"layers": ["late"]}), json!({"layers": ["late", "layer15"]}));
    assert_eq!(holds(&sixteen(), &late, &late), [false, true]);
    assert_eq!(holds(&sixteen(), &json!({}), &late), [true, true]);
    assert_eq!(holds(&sixteen(), &json!({"layers": ["later"]}), &late), [false, false]);
    assert_eq!(holds(&sixteen(), &both, &both), [true, true]);
}

fn layered(entity: Value, name: &str) -> Value {
    on(entity, &json!({"layers": [name]}))
}

#[test]
fn a_name_that_nothing_uses_gives_its_bit_to_the_next() {
    let mut kernel = room([floor()]);
    for i in 0..40 {
        let [own, other] = [i, i + 100].map(|n| format!("team{n}"));
        let stack = [(1, 0.5, &own), (2, 1.5, &own), (3, 1.6, &other)]
            .map(|(id, y, name)| layered(cube(id, [0.0, y, 0.0]), name));
        assert_eq!(corrections(&kernel.go(json!({"remove": [1, 2, 3], "set": stack}))), [""; 0]);
        kernel.run(20);
        for (id, height) in [(1, 0.5), (2, 1.5), (3, 0.5)] {
            near(kernel.position(id).y, height, 0.02);
        }
    }
}

#[test]
fn a_dropped_name_counts_from_the_tick_that_frees_a_bit_in_every_copy_of_the_room() {
    let mut kernel = room([floor(), on(block(9, [20.0; 3], [1.0; 3]), &json!({"layers": sixteen()}))]);
    let waiting = [block(1, [0.0, 5.0, 0.0], [1.0; 3]), cube(2, [0.0, 8.0, 0.0])].map(|entity| layered(entity, "late"));
    assert_eq!(kernel.go(json!({"set": waiting})).corrections.len(), 2);
    let (mut full, stored) = (kernel.fork(), kernel.scene());
    kernel.begin(json!({"set": [{"id": 9, "collider": {"layers": sixteen()[1..]}}]}));
    assert_eq!(apply_changes(&stored, &kernel.pending_changes().unwrap()).unwrap(), kernel.pending_scene());
    kernel.commit().unwrap();
    assert_eq!(kernel.scene().layers[..2], ["late", "layer01"]);

    let mut loaded = Kernel::load(&kernel.save().unwrap(), LoadMode::Exact).unwrap();
    assert_eq!(kernel.run(40), loaded.run(40));
    full.run(40);
    near(kernel.position(2).y, 6.0, 0.02);
    near(full.position(2).y, 0.5, 0.02);
}

#[test]
fn a_stored_scene_keeps_its_unused_names_until_a_tick_needs_their_bits() {
    let entities = [layered(floor(), "late"), layered(cube(1, [0.0, 0.5, 0.0]), "late")];
    let mut kernel = Kernel::new(read(json!({"layers": sixteen(), "entities": entities})).unwrap()).unwrap();
    assert_eq!(kernel.scene().layers, sixteen());
    assert_eq!(corrections(&kernel.run(10)[0]), [""; 0]);
    near(kernel.position(1).y, 0.5, 0.02);
}

#[test]
fn a_rewound_query_goes_by_the_names_of_that_tick() {
    let mut kernel = room([on(block(1, [0.0; 3], [1.0; 3]), &json!({"layers": sixteen()}))]);
    kernel.go(json!({"remove": [1], "set": [layered(block(2, [0.0; 3], [1.0; 3]), "late")]}));
    let seen = |name: &str, tick: f64| {
        let filter = Filter::new().layers([name]).at_tick(tick);
        kernel.raycast(&Ray::new([0.0, 5.0, 0.0], [0.0, -1.0, 0.0]), &filter).unwrap().map(|hit| hit.entity)
    };
    assert_eq!([seen("layer00", 0.0), seen("late", 0.0)], [Some(1.into()), None]);
    assert_eq!([seen("layer00", 1.0), seen("late", 1.0)], [None, Some(2.into())]);
}

#[test]
fn the_first_scenes_corrections_come_with_the_first_committed_tick() {
    let sheet = json!({"type": "mesh", "vertices": [0, 0, 0, 0, 0, 1, 1, 0, 0]});
    let mut kernel = room([
        on(block(1, [0.0; 3], [1.0; 3]), &json!({"layers": sixteen(), "collidesWith": ["z"]})),
        json!({"id": 2, "rigidBody": {}, "collider": {"shape": sheet}}),
        with(block(3, [9.0; 3], [1.0; 3]), json!({"transform": {"rotation": [0, 1, 0, 2]}})),
        json!({"id": 4, "joint": {"type": "fixed", "bodyA": 1, "bodyB": 99}}),
    ]);
    let expected = [
        "collision_layer_budget_exceeded 1",
        "mesh_collider_requires_static_body 2",
        "box_rotation_ignored 3",
        "joint_body_missing 4",
    ];
    assert_eq!(corrections(&kernel.begin(json!({}))), expected);
    kernel.abort();
    assert_eq!(corrections(&kernel.go(json!({}))), expected);
    assert_eq!(corrections(&kernel.go(json!({"config": {"tickRateHz": 30}}))), [""; 0]);
}
