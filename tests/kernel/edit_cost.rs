//! What edits of large solids allocate, and what `memory_bytes` says of geometry.

use twinstep::{
    CharacterMovement, Collider, Entity, EntityPatch, InstanceSet, InstanceSetPatch, Kernel, Mesh, Primitive,
    RigidBody, Scene, TickInput, Transform,
};

fn grid(side: i32) -> InstanceSet {
    InstanceSet::grid([1.0; 3], (0..side * side).map(|i| [i % side, -1, i / side]))
}

fn instances(count: u32) -> Vec<Transform> {
    (0..count).map(|i| Transform::new().position([f64::from(i % 64) + 0.5, -0.5, f64::from(i / 64) + 0.5])).collect()
}

/// A crate and a character on `ground`, after some ticks.
fn room(ground: Entity) -> Kernel {
    let load = Entity::new("crate").position([0.5, 0.5, 0.5]).rigid_body(RigidBody::new());
    let hero =
        Entity::new("hero").position([2.5, 1.0, 0.5]).character_movement(CharacterMovement::new().enable_kcc(true));
    let mut kernel =
        Kernel::new(Scene::new().entities([ground, load.collider(Collider::new(Primitive::Box)), hero])).unwrap();
    (0..40).for_each(|_| drop(kernel.step(&TickInput::new()).unwrap()));
    kernel
}

/// The bytes that a host's whole tick allocates for an edit: in a running room, then after an abort.
fn bytes_of_edit(set: InstanceSet, edit: InstanceSetPatch) -> [u64; 2] {
    let input = TickInput::new().set(EntityPatch::new("ground").instance_set(edit));
    [false, true].map(|aborts| {
        let mut kernel = room(Entity::new("ground").instance_set(set.clone()));
        kernel.state_hash();
        let tick = || {
            if aborts {
                kernel.prepare(kernel.tick() + 1, &input).unwrap();
                kernel.abort();
            }
            kernel.prepare(kernel.tick() + 1, &input).unwrap();
            assert!(kernel.pending_changes().unwrap().set.iter().any(|patch| patch.id == "ground".into()));
            kernel.commit().unwrap();
            kernel.state_hash();
        };
        allocation_counter::measure(tick).bytes_total
    })
}

#[test]
fn an_edit_of_one_cell_allocates_about_as_much_in_any_grid() {
    for edit in [InstanceSetPatch::new().remove_cells([[9, -1, 9]]), InstanceSetPatch::new().add_cells([[-9, 9, -9]])] {
        let [small, large] = [20, 400].map(|side| bytes_of_edit(grid(side), edit.clone()));
        assert!(large[0] < 2 * small[0] && large[1] < 2 * small[1], "{small:?}, {large:?}");
    }
}

#[test]
fn an_edit_of_one_instance_builds_no_other() {
    let [small, large] = [40, 2000].map(|count| {
        let mut fewer = instances(count);
        fewer.remove(20);
        bytes_of_edit(InstanceSet::free(instances(count)), InstanceSet::free(fewer).into())
    });
    // Only the list is copied, in each tick that is prepared.
    let lists = 3 * 2000 * size_of::<Transform>() as u64;
    assert!(large[0] < 2 * small[0] + lists && large[1] < 2 * (small[1] + lists), "{small:?}, {large:?}");
}

#[test]
fn memory_bytes_counts_geometry_while_the_room_has_it() {
    let mesh = || {
        let corners = |i: u32| [0, 1, 100].map(|step| [f64::from((i + step) % 100), 0.0, f64::from((i + step) / 100)]);
        Collider::new(Mesh::new((0..20_000).flat_map(corners).flatten().collect(), None))
    };
    let grounds: [&dyn Fn() -> Entity; 3] = [
        &|| Entity::new("ground").instance_set(grid(600)),
        &|| Entity::new("ground").instance_set(InstanceSet::free(instances(2000))),
        &|| Entity::new("ground").collider(mesh()),
    ];
    for ground in grounds {
        let mut kernel = None;
        let held = allocation_counter::measure(|| kernel = Some(room(ground()))).bytes_current as f64;
        let mut kernel = kernel.unwrap();
        let said = kernel.memory_bytes() as f64;
        assert!((0.8..1.25).contains(&(said / held)), "{said} of {held}");
        kernel.step(&TickInput::new().remove("ground")).unwrap();
        assert!((kernel.memory_bytes() as f64) < said / 10.0);
    }
}
