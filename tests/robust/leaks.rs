//! Memory stays flat. `TWINSTEP_TICKS` and `TWINSTEP_KERNELS` set the length of the runs.

use twinstep::*;

use crate::support::{body, floor, live_bytes, setting, terrain};

/// How many ticks each passing entity stays.
const STAY: u64 = 7;

fn level() -> Scene {
    Scene::new().entities([
        floor(),
        Entity::new("hill").position([3.0, 0.0, 3.0]).collider(Collider::new(terrain(20, 0.5))),
        Entity::new("grid")
            .position([-5.0, 0.0, -5.0])
            .instance_set(InstanceSet::grid(Vec3::ONE, [[0, 0, 0], [1, 0, 0]])),
        Entity::new("zone").collider(Collider::new(Primitive::Sphere).size([4.0; 3]).collision(Collision::Trigger)),
        Entity::new("hero").position([0.0, 1.0, -2.0]).character_movement(CharacterMovement::walker()),
    ])
}

/// One entity comes under an id and a layer that were never used, one goes, and a cell moves to a new block.
fn churn(tick: u64) -> TickInput {
    let id = |tick: u64| if tick.is_multiple_of(2) { Id::from(tick) } else { format!("guest {tick}").into() };
    let mut guest = body(0, Primitive::Box, [(tick % 4) as f64, 0.45, (tick % 3) as f64]);
    guest.id = id(tick);
    match tick % 5 {
        0 => guest.joint = Some(Joint::new(JointType::Rope, id(tick - 1)).max_distance(5.0)),
        1 => guest.rigid_body = None,
        2 => (guest.rigid_body, guest.character_movement) = (None, Some(CharacterMovement::walker())),
        3 => guest.collider = Some(Collider::new(Primitive::Sphere).layers([format!("layer {tick}")])),
        _ => {}
    }
    let cell = |tick: u64| [(tick % 100_000) as i32 * 8, 5, 0];
    let cells = InstanceSetPatch::new().add_cells([cell(tick)]).remove_cells([cell(tick - 1)]);
    let intent = Intent::default().moving(if tick % 20 < 10 { 1.0 } else { -1.0 }, 0.0);
    (TickInput::new().set(guest).remove(id(tick.max(STAY) - STAY)))
        .set(EntityPatch::new("grid").instance_set(cells))
        .intent(CharacterIntent::new("hero", intent).sequence(tick))
}

fn ask(kernel: &Kernel) {
    let ray = Ray::new([1.0, 9.0, 1.0], [0.0, -1.0, 0.0]);
    assert!(kernel.raycast(&ray, &Filter::new().at_tick(kernel.tick() as f64 - 0.5)).unwrap().is_some());
    drop((kernel.state_hash(), kernel.collision_snapshot().unwrap()));
}

/// The most bytes that a room holds in each tenth of its life.
fn peaks(ticks: u64, mut host: impl FnMut(&mut Kernel, u64)) -> Vec<i64> {
    let mut peaks = vec![0; 10];
    let (start, mut kernel) = (live_bytes(), Kernel::new(level()).unwrap());
    for tick in 1..=ticks {
        kernel.step(&churn(tick)).unwrap();
        host(&mut kernel, tick);
        let peak = &mut peaks[((tick - 1) * 10 / ticks) as usize];
        *peak = (live_bytes() - start).max(*peak);
    }
    println!("{ticks} ticks, most bytes in each tenth: {peaks:?}");
    peaks
}

/// Vectors double now and then, so there is some slack: in the quick run, less than 8 bytes a tick.
fn is_flat(peaks: &[i64]) -> bool {
    peaks[9] <= peaks[1].max(peaks[2]) + 32_000
}

/// Nothing here rebuilds the world, since that would wipe out a leak in it.
#[test]
fn a_room_stays_flat_while_entities_come_and_go() {
    let host = |kernel: &mut Kernel, tick: u64| {
        if tick.is_multiple_of(10) {
            ask(kernel);
            kernel.step(&churn(tick + 1).remove(u64::MAX >> 1)).unwrap_err();
        }
    };
    assert!(is_flat(&peaks(setting("TWINSTEP_TICKS", 6000), host)));
}

#[test]
fn aborts_and_a_recording_that_is_taken_stay_flat() {
    let host = |kernel: &mut Kernel, tick: u64| match tick % 10 {
        _ if tick == 1 => kernel.start_recording().unwrap(),
        0 => drop(kernel.take_recording()),
        5 => kernel.prepare(tick + 1, &churn(tick + 1)).map(|_| kernel.abort()).unwrap(),
        _ => {}
    };
    assert!(is_flat(&peaks(3000, host)));
}

#[test]
fn a_room_gives_back_the_memory_of_a_burst_of_contacts() {
    let block = |pitch: f64| {
        let at = move |id: u64| [id % 6, id / 36, id / 6 % 6].map(|n| n as f64 * pitch);
        (0..216).map(move |id| body(id, Primitive::Box, at(id)))
    };
    let (start, mut kernel) = (live_bytes(), Kernel::new(Scene::new().entities(block(0.9))).unwrap());
    kernel.step(&TickInput::new()).unwrap();
    let busy = live_bytes() - start;
    kernel.step(&block(5.0).fold(TickInput::new(), TickInput::set)).unwrap();
    let calm = live_bytes() - start;
    assert!(calm < busy * 2 / 3, "{calm} bytes, after {busy}");
}

#[test]
fn the_check_finds_a_leak() {
    assert!(!is_flat(&peaks(600, |kernel, _| std::mem::forget(kernel.state_hash().repeat(2)))));
}

#[test]
fn a_dropped_kernel_gives_back_every_byte() {
    let live = |life: u64| {
        let mut kernel = Kernel::new(level()).unwrap();
        kernel.step(&churn(1)).unwrap();
        match life % 4 {
            0 => drop(kernel.prepare(2, &churn(2)).unwrap()),
            1 => kernel.start_recording().unwrap(),
            2 => drop(Kernel::load(&kernel.save().unwrap(), LoadMode::Exact).unwrap()),
            _ => ask(&kernel.fork()),
        }
    };
    let (start, kernels) = (live_bytes(), setting("TWINSTEP_KERNELS", 400));
    (0..kernels).for_each(live);
    assert_eq!(live_bytes() - start, 0, "bytes left by {kernels} kernels");
}
