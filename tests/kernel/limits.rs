//! Input past a limit is refused before anything is built, and the error names the entity.

use serde_json::{Value, json};
use twinstep::ErrorCode::{BudgetExceeded, InvalidArgument};
use twinstep::{
    Collider, Entity, EntityPatch, InstanceSet, Kernel, Mesh, PhysicsError, Result, Scene, TickInput, Transform,
};

use crate::common::*;

fn entity(value: Value) -> Entity {
    read(value).unwrap()
}

fn strip(triangles: u32) -> Collider {
    let vertices = (0..triangles + 2).flat_map(|i| [i / 2, 0, i % 2]).map(f64::from).collect();
    Collider::new(Mesh::new(vertices, Some((0..triangles).flat_map(|i| [i, i + 1, i + 2]).collect())))
}

/// The refusal, and the most memory that the call held on the way to it.
fn refusal<T: std::fmt::Debug>(call: impl FnOnce() -> Result<T>) -> (PhysicsError, u64) {
    let mut error = None;
    let bytes = allocation_counter::measure(|| error = Some(call().unwrap_err())).bytes_max;
    (error.unwrap(), bytes)
}

/// `entities` must be refused for `culprit`, as a scene and as a tick, in little more memory than a copy of the list.
#[track_caller]
fn refused_unbuilt(config: Value, entities: Vec<Entity>, culprit: &str, words: &str) {
    let allowed = 50_000 + (entities.len() * (size_of::<Entity>() + 64)) as u64;
    let empty: Scene = scene(config, [0; 0]);
    let tick = entities.iter().cloned().map(EntityPatch::from).fold(TickInput::new(), TickInput::set);
    let (mut kernel, whole) = (Kernel::new(empty.clone()).unwrap(), empty.entities(entities));
    for (error, bytes) in [refusal(|| Kernel::new(whole)), refusal(|| kernel.step(&tick))] {
        assert_eq!(error.code(), BudgetExceeded, "{error}");
        assert!(error.detail().contains(words) && error.detail().contains(&format!("entity {culprit} ")), "{error}");
        assert!(bytes <= allowed, "{bytes} bytes before {error}");
    }
    assert_eq!(kernel.scene().entities, []);
}

#[test]
fn too_many_bodies_colliders_or_joints_are_refused_unbuilt() {
    let many = |count: u32, one: &dyn Fn(u32) -> Value| (0..count).rev().map(|id| entity(one(id))).collect();
    refused_unbuilt(json!({}), many(3000, &|id| cube(id, [0.0; 3])), "1999", "3000 rigid bodies");
    refused_unbuilt(json!({}), many(1500, &|id| block(id, [0.0; 3], [1.0; 3])), "499", "1500 colliders");
    let joint = |id| json!({"id": id, "joint": {"type": "fixed", "bodyA": "a", "bodyB": "b"}});
    refused_unbuilt(json!({}), many(10_002, &joint), "1", "10002 joints");
}

#[test]
fn too_much_geometry_is_refused_unbuilt() {
    let mesh = strip(50_000);
    let copies = (0..90).map(|id| Entity::new(id).collider(mesh.clone())).collect();
    refused_unbuilt(json!({}), copies, "80", "4500000 triangles in one room");

    let scattered = InstanceSet::grid([1.0; 3], (0..10_000).map(|i| [8 * (i % 100), 0, 8 * (i / 100)]));
    let copies = (0..90).map(|id| Entity::new(id).instance_set(scattered.clone())).collect();
    refused_unbuilt(json!({}), copies, "80", "900000 blocks");

    let forest = Entity::new("forest").collider(mesh).instance_set(InstanceSet::free(vec![Transform::new(); 21]));
    refused_unbuilt(json!({}), vec![forest], "\"forest\"", "1050000 triangles");
}

#[test]
fn a_level_past_what_characters_can_meet_is_refused_unbuilt() {
    let (player, level) = (entity(hero("hero", [0.0; 3])), Entity::new("level").collider(strip(50_001)));
    for entities in [vec![player.clone(), level.clone()], vec![level, player.clone()]] {
        refused_unbuilt(json!({}), entities, "\"level\"", "50001 triangles");
    }
    // An exact ball has 224 triangles.
    let ball = |id| entity(json!({"id": id, "collider": {"shape": "sphere", "characterShape": "exact"}}));
    refused_unbuilt(json!({}), (0..300).map(ball).chain([player]).collect(), "223", "67200 triangles");
}

#[test]
fn a_character_that_joins_too_large_a_level_is_told_which() {
    let mut kernel = Kernel::new(Scene::new().entities([Entity::new("level").collider(strip(50_001))])).unwrap();
    let error = refused(kernel.attempt(json!({"set": [hero(1, [0.0; 3])]})), BudgetExceeded, "");
    assert!(error.detail().contains("entity \"level\""), "{error}");
}

#[test]
fn the_entity_that_is_named_is_one_that_adds_to_the_count() {
    let mut kernel = room_with(json!({"maxRigidBodies": 2}), [cube(1, [0.0; 3]), cube(2, [2.0; 3])]);
    let set = [cube(3, [4.0; 3]), cube(4, [6.0; 3]), json!({"id": 1, "rigidBody": null}), cube(2, [8.0; 3])];
    let error = refused(kernel.attempt(json!({"set": set})), BudgetExceeded, "set");
    assert_eq!(error.detail(), "3 rigid bodies (maxRigidBodies) are over the limit of 2; entity 4 does not fit");
}

#[test]
fn the_error_for_a_reach_names_the_limit_that_holds() {
    let mesh = json!({"type": "mesh", "vertices": [0, 0, 0, 1000, 0, 0, 0, 0, 1]});
    for (collider, limit) in [(json!({"shape": mesh}), 2000), (json!({"shape": "box", "size": [2000, 1, 1]}), 1000)] {
        let scaled = |x: u32| json!([{"id": 1, "transform": {"scale": [x, 1, 1]}, "collider": collider}]);
        room(scaled(limit));
        let error =
            refused(Kernel::new(scene(json!({}), scaled(limit + 1))), InvalidArgument, "entities[0].transform.scale");
        assert!(error.detail().ends_with(&format!("over the limit of {limit}000")), "{error}");
    }
}
