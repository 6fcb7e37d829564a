//! The worst ticks that legal input can ask for. A measurement, so it runs only when asked for.

use twinstep::*;

use crate::support::{Random, body, floor, terrain, unless_it_hangs, with_peak};

/// This thread's time on a processor, which other programs do not inflate. Linux alone tells it here.
fn cpu_milliseconds() -> f64 {
    std::thread::yield_now();
    let stat = std::fs::read_to_string("/proc/thread-self/schedstat").expect("this measurement needs Linux");
    stat.split(' ').next().unwrap().parse::<f64>().unwrap() / 1e6
}

fn measure(name: &str, entities: impl IntoIterator<Item = Entity>, input: &TickInput) {
    let config = Config::new().max_colliders(1001);
    let mut kernel = Kernel::new(Scene::new().config(config).entities(entities)).unwrap();
    let tick = |_| {
        let start = cpu_milliseconds();
        kernel.step(input).unwrap();
        cpu_milliseconds() - start
    };
    let (times, megabytes) = unless_it_hangs(name, || with_peak(|| [(); 3].map(tick)));
    println!("{name}: {times:.1?} ms, {megabytes:.0} MB");
}

fn thousand(make: impl FnMut(u64) -> Entity) -> impl Iterator<Item = Entity> {
    (0..1000).map(make).chain([floor()])
}

fn bullet(id: u64, from: Vec3, velocity: Vec3) -> Entity {
    let collider = Collider::new(Primitive::Sphere).size([0.05; 3]);
    Entity::new(id).position(from).rigid_body(RigidBody::new().linear_velocity(velocity)).collider(collider)
}

#[test]
#[ignore = "a measurement"]
fn crowds() {
    let (idle, spot, mut random) = (TickInput::new(), [0.0, 1.0, 0.0], Random(1));
    let lattice = |id: u64| [id % 10, id / 100, id / 10 % 10].map(|i| i as f64 + 0.5);
    measure("1,000 boxes, stacked", thousand(|id| body(id, Primitive::Box, lattice(id))), &idle);
    let converging = |id| {
        let away = Vec3::new(random.between(-1.0, 1.0), random.between(0.1, 1.0), random.between(-1.0, 1.0));
        let away = away * (1.0 / away.length());
        bullet(id, Vec3::from(spot) + away * 25.0, away * -1000.0)
    };
    measure("1,000 bullets at 1,000 m/s through one spot", thousand(converging), &idle);
    let walker =
        |id| Entity::new(id).position(spot).character_movement(CharacterMovement::walker().step_without_intent(true));
    measure("1,000 characters in one spot", thousand(walker), &idle);
    measure("1,000 spheres in one spot", thousand(|id| body(id, Primitive::Sphere, spot)), &idle);
    measure("1,000 boxes in one spot", thousand(|id| body(id, Primitive::Box, spot)), &idle);
}

#[test]
#[ignore = "a measurement"]
fn dense_levels() {
    let idle = TickInput::new();
    let ground = |pitch| Entity::new("ground").collider(Collider::new(terrain(limits::MAX_SNAPSHOT_TRIANGLES, pitch)));
    let rain =
        |id: u64| bullet(id, Vec3::new((id % 100) as f64, 9.0, (id / 100) as f64), Vec3::new(700.0, -700.0, 0.0));
    measure("1,000 bullets into 50,000 triangles", (0..1000).map(rain).chain([ground(0.25)]), &idle);

    let hero = Entity::new(1).position([0.25, 0.91, 0.02]).character_movement(CharacterMovement::walker());
    let step = |input: TickInput, i| {
        input.intent(CharacterIntent::new(1, Intent::default().moving(f64::from(i % 2) - 0.5, 0.0)))
    };
    measure(
        "a character's 8 steps, on 50,000 triangles at once",
        [ground(0.001), hero],
        &(0..8).fold(TickInput::new(), step),
    );
    measure("a box on 50,000 triangles at once", [ground(0.001), body(1, Primitive::Box, [0.25, 0.5, 0.0])], &idle);
}
