//! Worlds past the usual limit, and edits that cost what they change.

use twinstep::{
    Collider, CollisionSnapshot, Entity, EntityPatch, ErrorCode, Filter, InstanceSet, InstanceSetPatch, Ray, RigidBody,
    Shape, Transform, derive_collision_snapshot, derive_large_collision_snapshot,
};

use crate::support::*;

/// Rolling ground of 2 × `side`² triangles, without indices, which is the most costly way to give them.
fn hills(id: &str, side: u32) -> Entity {
    let at = |x: u32, z: u32| [f64::from(x), 0.5 * sin_cos(f64::from(23 * x + 37 * z)).0, f64::from(z)];
    let square = |i: u32| (i / side, i % side);
    let triangles =
        (0..side * side).map(square).flat_map(|(x, z)| quad(at(x, z), at(x + 1, z), at(x + 1, z + 1), at(x, z + 1)));
    mesh(id, &Vec::from_iter(triangles))
}

#[test]
fn the_limit_names_the_entity_and_holds_until_it_is_raised() {
    let level = [floor(-9.0), hills("hills", 200)];
    let error = derive_collision_snapshot(&level).unwrap_err();
    assert_eq!((error.code(), error.path()), (ErrorCode::BudgetExceeded, "entities[1]"));
    assert!(error.detail().contains("maxTriangles") && error.detail().contains("50000"), "{error}");
    assert_eq!(derive_large_collision_snapshot(&level, 4_000_001).unwrap_err().path(), "maxTriangles");

    let large = derive_large_collision_snapshot(&level, 80_100).unwrap();
    let copy = CollisionSnapshot::from_bytes(&large.to_bytes()).unwrap();
    for each in [large, copy] {
        assert!(each.with(&[hills("more", 7)], &[]).is_ok());
        assert_eq!(each.with(&[hills("more", 8)], &[]).unwrap_err().path(), "set[0]");
    }
}

#[test]
fn a_large_snapshot_holds_at_most_150_bytes_a_triangle_even_once_it_is_queried() {
    let (mut kept, ray) = (Vec::new(), Ray::new([50.5, 9.0, 50.2], [0.0, -1.0, 0.0]));
    let bytes = derive_large_collision_snapshot([&hills("hills", 200)], 80_000).unwrap().to_bytes();
    let makers: [&dyn Fn() -> _; 2] = [&|| derive_large_collision_snapshot([&hills("hills", 200)], 80_000), &|| {
        CollisionSnapshot::from_bytes(&bytes)
    }];
    for make in makers {
        let memory = allocation_counter::measure(|| {
            kept.push(make().unwrap());
            assert!(kept[kept.len() - 1].raycast(&ray, &Filter::new()).unwrap().is_some());
        });
        println!("{} bytes a triangle", memory.bytes_current / 80_000);
        assert!(memory.bytes_current <= 150 * 80_000, "{memory:?}");
    }
}

#[test]
fn a_step_has_the_same_bits_in_a_large_snapshot_as_in_a_small_one() {
    let near = hills("near", 30).rotation(turn([0.0, 1.0, 0.0], 17.0));
    let large = derive_large_collision_snapshot([&near, &hills("far", 160).position([900.0; 3])], 60_000).unwrap();
    for movement in [walker(), capsule()] {
        let mut small = Run::new(std::slice::from_ref(&near), movement, [18.0, 3.0, 10.0], 60.0);
        let mut run = Run { snapshot: large.clone(), ..small.clone() };
        let tape = Random(5).tape(400);
        assert!(
            tape.iter().all(|&intent| bits(&run.step(intent)) == bits(&small.step(intent)))
                && run.state.position.y > 0.0
        );
    }
}

#[test]
fn a_forest_counts_one_tree_and_is_the_same_from_its_bytes() {
    let trees = (0..2000).map(|i| Transform::new().position([f64::from(i % 50) * 4.0, 2.0, f64::from(i / 50) * 4.0]));
    let trunk = Collider::new(Shape::Capsule { radius: 0.4, half_height: 3.0 });
    let level = [floor(0.0), Entity::new("trees").collider(trunk).instance_set(InstanceSet::free(trees))];
    let forest = derive_large_collision_snapshot(&level, 256).unwrap();
    let copy = CollisionSnapshot::from_bytes(&forest.to_bytes()).unwrap();
    assert!(forest.to_bytes().len() < 200_000 && copy.hash() == forest.hash());
    for snapshot in [forest, copy] {
        let hit = snapshot.raycast(&Ray::new([6.0, 1.0, 6.0], [1.0, 0.0, 1.0]), &Filter::new()).unwrap().unwrap();
        assert_eq!((hit.instance, hit.triangle), (Some(102), None));
        near(hit.distance, 8_f64.sqrt() - 0.4, 1e-6);
        for movement in [walker(), capsule()] {
            let mut run = Run { snapshot: snapshot.clone(), ..Run::new(&[], movement, [6.0, STAND, 8.0], 20.0) };
            near(run.after(go(1.0, 0.0), 2.0).x, 8.0 - 0.4 - 0.35 - SKIN, 1e-6);
        }
    }
}

#[test]
fn a_patch_gives_the_snapshot_of_the_patched_entity_and_costs_the_edit() {
    let grid = |cells: Vec<[i32; 3]>| {
        Entity::new("grid")
            .transform(Transform::new().scale([-2.0, 1.0, 1.0]))
            .instance_set(InstanceSet::grid([1.0; 3], cells))
    };
    let cells = || (0..90_000).map(|i| [i / 300, 0, i % 300]);
    let before = snapshot(&[grid(cells().collect())]);
    let after = snapshot(&[grid(cells().skip(1).chain([[5, 1, 5]]).collect())]).hash();
    let edit =
        [EntityPatch::new("grid").instance_set(InstanceSetPatch::new().remove_cells([[0; 3]]).add_cells([[5, 1, 5]]))];
    for snapshot in [CollisionSnapshot::from_bytes(&before.to_bytes()).unwrap(), before] {
        let memory = allocation_counter::measure(|| drop(snapshot.with_patches(&[], &[], &edit)));
        assert!(memory.bytes_total < 100_000, "{memory:?}");
        assert_eq!(snapshot.with_patches(&[], &[], &edit).unwrap().hash(), after);
    }
}

#[test]
fn patches_move_solids_and_pass_over_what_is_none() {
    let (lift, barrel) = (
        kinematic(cuboid("lift", [0.0; 3], [2.0; 3])),
        cuboid("barrel", [5.0; 3], [1.0; 3]).rigid_body(RigidBody::new()),
    );
    let before = snapshot(&[lift.clone(), barrel]);
    let patches = [
        EntityPatch::new("lift").position([0.0, 1.0, 0.0]),
        EntityPatch::new("barrel").collider(Collider::new(Shape::Sphere { radius: 1.0 })),
        EntityPatch::new("stranger").position([1.0; 3]),
    ];
    let moved = before.with(&[lift.position([0.0, 1.0, 0.0])], &[]).unwrap();
    assert_eq!(before.with_patches(&[], &[], &patches).unwrap().hash(), moved.hash());
    let error =
        CollisionSnapshot::from_bytes(&before.to_bytes()).unwrap().with_patches(&[], &[], &patches).unwrap_err();
    assert_eq!((error.code(), error.path()), (ErrorCode::Unsupported, "patch[0]"));
}
