//! What goes into a collision snapshot, and its hash and bytes.

use std::collections::BTreeMap;

use twinstep::{
    CharacterMovement, CharacterShape, Collider, Collision, CollisionSnapshot, Entity, ErrorCode, Id, InstanceSet,
    Primitive, RigidBody, Transform, carry_character, derive_collision_snapshot,
};

use crate::levels::Level;
use crate::support::*;

/// Where a weightless character that walks along x from the origin is stopped by a face, if it is.
fn face_ahead(solids: &[Entity], layers: &[&str]) -> Option<f64> {
    let mut run = Run::new(solids, CharacterMovement::new(), [0.0; 3], 20.0);
    run.params.layers = layers.iter().map(|name| name.to_string()).collect();
    run.params.collides_with = run.params.layers.clone();
    let x = run.after(go(1.0, 0.0), 3.0).x;
    (x < 14.0).then_some(x + 0.35 + SKIN)
}

#[track_caller]
fn stops_at(entity: Entity, x: f64) {
    near(face_ahead(&[entity], &[]).expect("it blocks"), x, 1e-9);
}

fn shaped(shape: Primitive, size: Point, how: CharacterShape) -> Entity {
    Entity::new(1).position([6.0, 0.0, 0.0]).collider(Collider::new(shape).size(size).character_shape(how))
}

fn strip(triangles: u32) -> Vec<Triangle> {
    let square = |x: f64| quad([x, 0.0, 0.0], [x, 0.0, 2.0], [x + 2.0, 0.0, 2.0], [x + 2.0, 0.0, 0.0]);
    (0..).flat_map(|i| square(f64::from(2 * i))).take(triangles as usize).collect()
}

/// One of everything, after a tick in which some of it moved.
fn varied() -> CollisionSnapshot {
    let grid =
        Entity::new(2).instance_set(InstanceSet::grid([0.5; 3], [[-40, 0, -33], [3, 0, 0], [3, 0, 1], [3, 0, 32]]));
    let tagged = Entity::new("tagged").collider(Collider::new(Primitive::Disc).layers(["a", "ß"]).collides_with(["c"]));
    let sheet = mesh(3, &strip(2));
    let before = snapshot(&[floor(0.0), grid, tagged, sheet.clone()]);
    before.with(&[floor(0.2), sheet.rotation(turn([0.0, 1.0, 0.0], 9.0))], &[]).unwrap()
}

#[test]
fn movers_triggers_and_skipped_meshes_are_left_out() {
    let wall = || cuboid(1, [6.0, 0.0, 0.0], [2.0; 3]);
    let with_collision = |collision| {
        Entity::new(1).position([6.0, 0.0, 0.0]).collider(Collider::new(Primitive::Box).collision(collision))
    };
    stops_at(wall(), 5.0);
    stops_at(kinematic(wall()), 5.0);
    for absent in [
        wall().velocity([0.0; 3]),
        wall().rigid_body(RigidBody::new()),
        wall().character_movement(CharacterMovement::new()),
        with_collision(Collision::Trigger),
        with_collision(Collision::None),
        kinematic(mesh(1, &twelve_triangles([6.0, 0.0, 0.0], [2.0; 3]))),
    ] {
        assert_eq!(snapshot(&[absent]).hash(), CollisionSnapshot::default().hash());
    }
}

#[test]
fn a_box_is_unturned_and_a_round_shape_is_its_bounds_unless_exact() {
    use CharacterShape::{Bounds, Exact};
    let (about_y, about_z) = (turn([0.0, 1.0, 0.0], 90.0), turn([0.0, 0.0, 1.0], 60.0));
    stops_at(shaped(Primitive::Box, [2.0, 2.0, 6.0], Bounds).rotation(about_y), 5.0);
    stops_at(shaped(Primitive::Box, [2.0, 2.0, 6.0], Exact).rotation(about_y), 3.0);
    stops_at(shaped(Primitive::Capsule, [1.0, 5.0, 1.0], Bounds).rotation(about_z), 6.0 - 0.5 - 3.0_f64.sqrt());
    stops_at(shaped(Primitive::Disc, [2.0, 4.0, 2.0], Bounds).rotation(about_z), 6.0 - 0.5 - 3.0_f64.sqrt());
    // Only the corner of the sphere's bounds is in the way.
    stops_at(shaped(Primitive::Sphere, [4.0; 3], Bounds).position([6.0, 2.5, 2.0]), 4.0);
    assert_eq!(face_ahead(&[shaped(Primitive::Sphere, [4.0; 3], Exact).position([6.0, 2.5, 2.0])], &[]), None);
    stops_at(shaped(Primitive::Sphere, [4.0; 3], Exact), 4.0);
}

#[test]
fn meshes_and_instance_sets_take_their_whole_transform() {
    let placed =
        Transform::new().position([9.0, 0.0, 0.0]).rotation(turn([0.0, 1.0, 0.0], 180.0)).scale([3.0, 1.0, 1.0]);
    stops_at(mesh(1, &profile(&[(1.0, -5.0), (1.0, 5.0)])).transform(placed.clone()), 6.0);
    let free = InstanceSet::free([Transform::new().position([1.0, 0.0, 0.0]).scale([0.5, 4.0, 4.0])]);
    stops_at(Entity::new(1).instance_set(free).transform(placed.clone()), 9.0 - 3.0 * 1.25);

    let grid = Entity::new(1).instance_set(InstanceSet::grid([0.5; 3], [[1, 0, 0], [2, 0, 0]])).transform(placed);
    stops_at(grid.clone(), 9.0 + 1.5);
    stops_at(grid.collider(Collider::new(Primitive::Box).character_shape(CharacterShape::Exact)), 9.0 - 4.5);
}

#[test]
fn layers_must_agree_both_ways_and_have_no_cap() {
    let wall =
        |id: u64, collider: Collider| Entity::new(id).position([2.0 + id as f64 / 4.0, 0.0, 0.0]).collider(collider);
    let on = |name: &str| Collider::new(Primitive::Box).layers([name]);
    let walls: Vec<_> = (0..40).map(|i| wall(i, on(&format!("layer {i}")))).collect();
    assert_eq!(face_ahead(&walls, &["layer 36", "other"]).map(|x| x as f32), Some(10.5));
    assert_eq!(face_ahead(&walls, &[]).map(|x| x as f32), Some(1.5));
    assert_eq!(face_ahead(&walls, &["other"]), None);
    assert_eq!(face_ahead(&[wall(0, on("red").collides_with(["blue"]))], &["red"]), None);
    assert!(face_ahead(&[wall(0, Collider::new(Primitive::Box))], &["red"]).is_some());
}

#[test]
fn fifty_thousand_triangles_fit_and_one_more_is_refused() {
    let full = snapshot(&[mesh(1, &strip(49_990)), mesh(2, &strip(10)), floor(-9.0)]);
    let mut run = Run { snapshot: full.clone(), ..Run::new(&[], plain(), [49_000.0, 1.5, 1.0], 20.0).airborne() };
    near(run.after(rest(), 1.0).y, STAND, 1e-9);

    let error = full.with(&[mesh(3, &strip(1))], &[]).unwrap_err();
    assert_eq!(error.code(), ErrorCode::BudgetExceeded);
    assert!(error.detail().contains("50001") && error.detail().contains("50000"), "{error}");
    assert_eq!(derive_collision_snapshot(&[mesh(1, &strip(50_001))]).unwrap_err().code(), ErrorCode::BudgetExceeded);
    // The result is judged, not the order in which it is reached.
    assert!(full.with(&[mesh(3, &strip(5)), mesh(2, &strip(5))], &[]).is_ok());
}

#[test]
fn results_do_not_depend_on_how_a_snapshot_was_arrived_at() {
    for seed in 0..20 {
        let random = &mut Random(seed);
        let (mut edited, mut entities) = (CollisionSnapshot::default(), BTreeMap::<Id, Entity>::new());
        for _ in 0..5 {
            let remove: Vec<Id> = (1..25).filter(|_| random.chance(0.3)).map(Id::from).collect();
            let set = Level::room(random, [0.0; 3]).solids;
            edited = edited.with(&set, &remove).unwrap();
            entities.retain(|id, _| !remove.contains(id));
            entities.extend(set.into_iter().map(|entity| (entity.id.clone(), entity)));
        }
        let derived = derive_collision_snapshot(entities.values().rev()).unwrap();
        let copies = [edited.with(&[], &[]).unwrap(), CollisionSnapshot::from_bytes(&derived.to_bytes()).unwrap()];
        let tape = random.tape(400);
        let outcome = |snapshot: &CollisionSnapshot| {
            let mut run = Run { snapshot: snapshot.clone(), ..Run::new(&[], walker(), [0.0, 6.0, 0.0], 20.0) };
            let states: Vec<_> = tape.iter().map(|intent| bits(&run.step(*intent))).collect();
            (snapshot.hash(), snapshot.to_bytes(), snapshot.debug_lines(), states)
        };
        assert!(copies.iter().all(|copy| outcome(copy) == outcome(&derived)), "seed {seed}");
    }
}

#[test]
fn the_hash_sees_every_difference_and_an_edit_leaves_the_original() {
    let wall = || cuboid(1, [0.0; 3], [1.0; 3]);
    let original = snapshot(&[wall()]);
    let hash = original.hash();
    let edits = [
        wall().position([1e-9, 0.0, 0.0]),
        cuboid(1, [0.0; 3], [1.0, 2.0, 1.0]),
        cuboid(2, [0.0; 3], [1.0; 3]),
        Entity::new(1).collider(Collider::new(Primitive::Box).layers(["a"])),
        Entity::new(1).collider(Collider::new(Primitive::Box).collides_with(["a"])),
        Entity::new(1),
    ];
    let mut hashes: Vec<_> = edits.chunks(1).map(|set| original.with(set, &[]).unwrap().hash()).collect();
    hashes.extend([snapshot(&edits[..1]).hash(), hash.clone()]);
    assert!(hashes.iter().all(|a| hashes.iter().filter(|b| a == *b).count() == 1), "{hashes:#?}");
    assert_eq!([original.hash(), original.with(&[wall()], &[]).unwrap().hash()], [hash.clone(), hash]);
}

#[test]
fn debug_lines_outline_boxes_cells_and_triangles() {
    let lines = snapshot(&[cuboid(1, [1.0, 2.0, 3.0], [2.0, 4.0, 6.0])]).debug_lines();
    let length = |line: &[f32]| (0..3).map(|k| (line[k] - line[k + 3]).abs()).sum::<f32>();
    assert_eq!((lines.len(), lines.chunks(6).map(length).sum()), (12 * 6, 4.0 * (2.0 + 4.0 + 6.0)));
    assert_eq!(varied().debug_lines().len(), (6 * 12 + 2 * 3) * 6);
}

#[test]
fn bytes_keep_the_solids_and_their_motion() {
    let (original, copy) = (varied(), CollisionSnapshot::from_bytes(&varied().to_bytes()).unwrap());
    assert_eq!((copy.hash(), copy.to_bytes()), (original.hash(), original.to_bytes()));
    near(
        carry_character(&standing([9.0, STAND, 9.0]), &params(walker()), &copy).unwrap().position.y,
        STAND + 0.2,
        1e-9,
    );
}

#[test]
fn format_one_stays_readable() {
    let numbers = |numbers: &[f64]| numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>();
    let pose = numbers(&[1.0, 2.0, 3.0, 0.0, 0.0, 0.0, 1.0]);
    let body =
        [b"TWSTSNAP\x01\0\0\0", &7_u64.to_le_bytes()[..], &pose, &[0; 9], &numbers(&[0.5, 1.0, 2.0]), &[0]].concat();
    let read = CollisionSnapshot::from_bytes(&sealed(body)).unwrap();
    assert_eq!(read.hash(), snapshot(&[cuboid(7, [1.0, 2.0, 3.0], [1.0, 2.0, 4.0])]).hash());
}

fn sealed(mut body: Vec<u8>) -> Vec<u8> {
    body.extend(*blake3::hash(&body).as_bytes());
    body
}

#[test]
fn damaged_bytes_are_refused() {
    let bytes = varied().to_bytes();
    for at in 0..bytes.len() {
        assert_eq!(CollisionSnapshot::from_bytes(&bytes[..at]).unwrap_err().code(), ErrorCode::CorruptData);
        let mut damaged = bytes.clone();
        damaged[at] ^= 4;
        let error = CollisionSnapshot::from_bytes(&damaged).unwrap_err();
        assert_eq!(error.code(), if (8..12).contains(&at) { ErrorCode::Unsupported } else { ErrorCode::CorruptData });
        assert!(at != 8 || error.detail().contains("version 7, and this release reads 1 to 3"), "{error}");
    }
}

#[test]
fn wrong_bytes_under_a_right_checksum_are_refused_or_harmless() {
    let bytes = varied().to_bytes();
    let (mut read, mut refused) = (0, 0);
    for (at, value) in (12..bytes.len() - 32).flat_map(|at| [0, 1, 0x41, 0x7F, 0x80, 0xFF].map(|value| (at, value))) {
        let mut body = bytes[..bytes.len() - 32].to_vec();
        body[at] = value;
        match CollisionSnapshot::from_bytes(&sealed(body)) {
            Ok(snapshot) => {
                let mut run = Run { snapshot, ..Run::new(&[], walker(), [1.0, STAND, 0.3], 20.0) };
                run.state = carry_character(&run.state, &run.params, &run.snapshot).unwrap();
                run.hold(go(1.0, 0.0), 0.2);
                read += 1;
            }
            Err(error) => {
                assert_eq!(error.code(), ErrorCode::CorruptData, "{error}");
                refused += 1;
            }
        }
    }
    assert!(read > 500 && refused > 500, "{read} read, {refused} refused");
}
