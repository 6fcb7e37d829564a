//! `save` and `load`.

use twinstep::{Entity, ErrorCode, Kernel, LoadMode, Mesh, Ray, SIMULATION_VERSION, Scene, Shape, TickInput};

use crate::support::{Script, assert_mentions, crates, ground, idle, layout, level, play, refusal, typed};

fn save_of(entities: Vec<Entity>) -> Vec<u8> {
    Kernel::new(Scene::new().entities(entities)).unwrap().save().unwrap()
}

#[test]
fn a_save_at_any_tick_continues_bit_for_bit() {
    let script = Script::playground();
    let (mut kernel, mut saves, mut seen) = (script.after(0), Vec::new(), Vec::new());
    for attempt in script.attempts.chunks(1) {
        saves.push(kernel.save().unwrap());
        seen.extend(play(&mut kernel, attempt));
    }
    assert_mentions(seen.concat(), &["contactStart", "contactEnd", "triggerEnter", "triggerExit"]);
    assert!(seen == play(&mut script.after(0), &script.attempts), "saving disturbed the room");
    for (at, save) in saves.iter().enumerate() {
        let mut loaded = Kernel::load(save, [LoadMode::Best, LoadMode::Exact][at % 2]).unwrap();
        assert!(loaded.loaded_exactly());
        assert!(play(&mut loaded, &script.attempts[at..]) == seen[at..], "the save before attempt {at}");
    }
}

#[test]
fn a_loaded_room_has_no_history_before_its_tick() {
    let loaded = Kernel::load(&Script::playground().after(14).save().unwrap(), LoadMode::Exact).unwrap();
    let ray = Ray::new([15.0, 9.0, 15.0], [0.0, -1.0, 0.0]);
    let cast = |tick: u32| loaded.raycast(&ray, &typed(serde_json::json!({"atTick": tick})));
    assert_eq!(cast(14).unwrap().unwrap().entity, "ground".into());
    refusal(cast(13), ErrorCode::TickNotRetained);
}

#[test]
fn the_scene_mode_is_a_cold_rebuild() {
    let kernel = Script::playground().after(14);
    let mut loaded = Kernel::load(&kernel.save().unwrap(), LoadMode::Scene).unwrap();
    assert!(!loaded.loaded_exactly());
    assert_eq!(loaded.scene(), kernel.scene());
    let seen = play(&mut loaded, &idle(20));
    assert!(seen == play(&mut Kernel::new(kernel.scene()).unwrap(), &idle(20)));
    assert!(seen != play(&mut kernel.fork(), &idle(20)));
}

#[test]
fn a_save_of_another_simulation_version_opens_whole_through_its_scene() {
    let kernel = Script::playground().after(14);
    let save = layout::of_next_simulation(&kernel.save().unwrap());
    for mode in [LoadMode::Best, LoadMode::Scene] {
        let mut loaded = Kernel::load(&save, mode).unwrap();
        assert!(!loaded.loaded_exactly());
        assert_eq!((loaded.scene(), loaded.state_hash()), (kernel.scene(), kernel.state_hash()));
        assert!(play(&mut loaded, &idle(5)) == play(&mut Kernel::new(kernel.scene()).unwrap(), &idle(5)));
    }
    let versions = [SIMULATION_VERSION, SIMULATION_VERSION + 1].map(|version| format!("version {version}"));
    let error = refusal(Kernel::load(&save, LoadMode::Exact), ErrorCode::Unsupported);
    assert_mentions(error, &[&versions[0], &versions[1]]);
}

#[test]
fn a_later_format_is_unsupported_by_name() {
    let save = [layout::header(b"TWSTSAVE", 77, SIMULATION_VERSION), vec![0; 99]].concat();
    let error = refusal(Kernel::load(&save, LoadMode::Scene), ErrorCode::Unsupported);
    assert_mentions(error, &["format version 77", "version 1"]);
}

#[test]
fn a_pending_tick_cannot_be_saved() {
    let mut kernel = Script::playground().after(0);
    kernel.prepare(1, &TickInput::default()).unwrap();
    refusal(kernel.save(), ErrorCode::TickOrder);
    kernel.commit().unwrap();
    assert_eq!(Kernel::load(&kernel.save().unwrap(), LoadMode::Exact).unwrap().tick(), 1);
}

#[test]
fn a_level_of_50_000_triangles_adds_under_2_mb_however_often_it_is_used() {
    // The copies are equal in content alone, as they are when they come from JSON.
    let copy = |i: u32| ground(&format!("level {i}"), &level()).position([f64::from(i) * 200.0, 0.0, 0.0]);
    let sizes = [0, 1, 3].map(|copies| {
        let mut kernel =
            Kernel::new(Scene::new().entities(crates(4).into_iter().chain((0..copies).map(copy)))).unwrap();
        play(&mut kernel, &idle(20));
        kernel.save().unwrap().len()
    });
    println!("with no level, one and three: {sizes:?} bytes");
    assert!(sizes[1] - sizes[0] < 2_000_000, "{sizes:?}");
    assert!(sizes[2] - sizes[1] < 10_000, "{sizes:?}");
}

#[test]
fn meshes_keep_every_bit_at_every_width() {
    let far_corner = (0..3 * 65_537).map(|i| f64::from(i % 1000 + i % 7)).collect();
    let meshes = [
        Mesh::new(vec![0.0, 0.0, 0.0, 0.5, 0.0, 0.0, 0.0, 0.0, 0.25], None),
        Mesh::new(vec![0.0, 1e-300, 0.0, 0.1, 0.0, 0.0, 0.0, 0.0, 0.3], Some(vec![2, 1, 0])),
        Mesh::new(far_corner, Some(vec![0, 65_535, 65_536])),
    ];
    for mesh in meshes {
        let loaded = Kernel::load(&save_of(vec![ground("level", &mesh)]), LoadMode::Exact).unwrap();
        let Shape::Mesh(found) = loaded.scene().entities.remove(0).collider.unwrap().shape else { panic!() };
        assert!((found.vertices(), found.indices()) == (mesh.vertices(), mesh.indices()));
    }
}

#[test]
fn another_kind_of_file_is_named() {
    let mut kernel = Kernel::new(Scene::new()).unwrap();
    let snapshot = kernel.collision_snapshot().unwrap().to_bytes();
    kernel.start_recording().unwrap();
    for (bytes, words) in
        [(snapshot, "got a snapshot"), (kernel.stop_recording(), "got a recording"), (vec![], "0 bytes")]
    {
        assert_mentions(refusal(Kernel::load(&bytes, LoadMode::Best), ErrorCode::CorruptData), &[words]);
    }
}
