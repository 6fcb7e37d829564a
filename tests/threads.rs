//! A room's results are the same on any number of threads, and the same as in a build without them.

#![cfg(feature = "rapier")]

use twinstep::{Collider, Entity, Heightfield, Kernel, Primitive, RigidBody, Scene, SceneFile, TickInput};

fn counts() -> &'static [usize] {
    if cfg!(feature = "threads") { &[1, 2, 3] } else { &[1] }
}

#[test]
fn every_golden_scene_ends_on_its_recorded_hash() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/golden")).unwrap().map(|it| it.unwrap().path());
    let scenes = Vec::from_iter(files.filter(|path| path.extension().is_some_and(|ending| ending == "json")));
    assert!(scenes.len() >= 20);
    for (path, &threads) in scenes.iter().flat_map(|path| counts().iter().map(move |threads| (path, threads))) {
        let mut run = SceneFile::parse(&std::fs::read(path).unwrap()).unwrap().start().unwrap();
        run.kernel_mut().set_threads(threads).unwrap();
        while run.advance().unwrap().is_some() {}
        let expected = std::fs::read_to_string(path.with_extension("expected")).unwrap();
        assert!(expected.ends_with(&format!("hash {}\n", run.kernel().state_hash())), "{path:?} on {threads}");
    }
}

/// Rapier splits its work only from some hundreds of pairs, which no golden scene has.
#[test]
fn a_large_pile_gives_the_same_outputs_and_the_same_save() {
    let prop = |i: u32| {
        let shape = [Primitive::Box, Primitive::Sphere, Primitive::Disc][i as usize % 3];
        let place = [i % 9, 1 + i / 81, i / 9 % 9].map(|index| 1.1 * f64::from(index) + 0.01 * f64::from(i % 7));
        Entity::new(u64::from(i)).position(place).rigid_body(RigidBody::new()).collider(Collider::new(shape))
    };
    let heights = Vec::from_iter((0..41 * 41).map(|i| 0.05 * f64::from(i % 5)));
    let ground = Entity::new("ground").collider(Collider::new(Heightfield::new(41, 41, 1.0, heights, &[])));
    let template = Kernel::new(Scene::new().entities(Vec::from_iter((0..600).map(prop).chain([ground])))).unwrap();
    let run = |threads| {
        let mut room = template.fork();
        room.set_threads(threads).unwrap();
        (Vec::from_iter((0..25).map(|_| room.step(&TickInput::new()).unwrap())), room.save().unwrap())
    };
    let expected = run(1);
    assert!(expected.0.iter().map(|output| output.events.len()).sum::<usize>() > 600);
    counts().iter().for_each(|&threads| assert!(run(threads) == expected, "on {threads} threads"));
}

#[test]
fn only_a_build_with_threads_takes_more_than_one() {
    let taken = Kernel::new(Scene::new()).unwrap().set_threads(2).map_err(|error| error.code());
    assert_eq!(taken, if cfg!(feature = "threads") { Ok(()) } else { Err(twinstep::ErrorCode::Unsupported) });
}
