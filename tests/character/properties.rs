//! Seeded runs against the oracle.
//!
//! `TWINSTEP_CHARACTER_STEPS` sets the steps for each shape in each kind of level (60,000 by default), `TWINSTEP_CHARACTER_SEED` the
//! first seed, and `TWINSTEP_LEVELS` adds OBJ files, separated by commas.

use twinstep::{CharacterMovement, CharacterState, CollisionSnapshot, MovementShape, Vec3};

use crate::levels::{Level, ROOM, ROOM_HEIGHT};
use crate::oracle::{Body, Oracle};
use crate::support::*;

const ORIGINS: [Point; 2] = [[0.0; 3], [5000.3, 120.7, -4999.1]];
const RUN_STEPS: usize = 500;

fn seeds() -> std::ops::Range<u64> {
    let first = setting("TWINSTEP_CHARACTER_SEED", 0);
    first..first + setting("TWINSTEP_CHARACTER_STEPS", 60_000).div_ceil(RUN_STEPS as u64)
}

/// Each seed with a box, and then with a capsule.
fn cases() -> impl Iterator<Item = (u64, MovementShape)> {
    [MovementShape::Box, MovementShape::Capsule].into_iter().flat_map(|shape| seeds().map(move |seed| (seed, shape)))
}

fn obj_paths() -> Vec<String> {
    let paths = std::env::var("TWINSTEP_LEVELS").unwrap_or_default();
    paths.split(',').filter(|path| !path.is_empty()).map(String::from).collect()
}

fn any_movement(random: &mut Random) -> CharacterMovement {
    let movement = match random.range(0.0, 3.0) as u32 {
        0 => plain(),
        1 => walker(),
        _ => (plain().step_height(random.pick(&[0.0, 0.2, 0.6])).max_slope_degrees(random.range(20.0, 70.0)))
            .stick_to_ground(random.chance(0.5))
            .block_steep_slopes(random.chance(0.5))
            .keep_air_momentum(random.chance(0.5))
            .radius(random.range(0.15, 0.6))
            .half_height(random.range(0.0, 0.7)),
    };
    movement.max_speed(random.pick(&SPEEDS)).acceleration(random.pick(&[10.0, 50.0, 50.0, 500.0]))
}

struct World {
    level: Level,
    oracle: Oracle,
    snapshot: CollisionSnapshot,
}

impl World {
    fn new(level: Level) -> Self {
        let snapshot = twinstep::derive_large_collision_snapshot(&level.solids, 1_000_000).unwrap();
        Self { oracle: Oracle::new(level.triangles.clone()), snapshot, level }
    }

    fn is_inside(&self, centre: Point, body: Body) -> bool {
        let holds = |(middle, size): &(Point, Point)| (0..3).all(|k| (centre[k] - middle[k]).abs() < size[k] / 2.0);
        self.oracle.overlaps(centre, body) || self.level.boxes.iter().any(holds)
    }

    /// Wanders from a free place, judging every step. Returns the run, and how many steps ended on a floor.
    fn wander(
        &self,
        (seed, shape): (u64, MovementShape),
        place: impl Fn(&mut Random) -> Point,
        mut also: impl FnMut(Point),
    ) -> (Run, usize) {
        let random = &mut Random(seed ^ 0xC0FFEE);
        let params = params(any_movement(random).shape(shape));
        let half = [params.radius, params.radius + params.half_height, params.radius];
        let body = Body { half, is_capsule: shape == MovementShape::Capsule };
        let start = std::iter::repeat_with(|| place(random)).find(|p| !self.is_inside(*p, body)).unwrap();
        let mut run = Run { snapshot: self.snapshot.clone(), params, state: standing(start), hz: random.pick(&RATES) };
        let mut grounded = 0;
        run.state.on_floor = false;
        for (step, intent) in random.tape(RUN_STEPS).into_iter().enumerate() {
            if random.chance(0.005) {
                run.state.velocity = random.point(40.0).into();
            } else if run.state.position.y < start[1] - 60.0 {
                run.state = CharacterState { on_floor: false, ..standing(start) };
            }
            let (before, after) = (run.state, run.step(intent));
            let (from, to) = (before.position.to_array(), after.position.to_array());
            let context = || format!("seed {seed}, step {step}: {before:?} {intent:?} {after:?} {:?}", run.params);
            assert!(!self.is_inside(to, body), "inside a solid at {}", context());
            let speed = before.velocity.length() + run.params.max_speed + run.params.jump_speed;
            // Stairs and slopes add height to the path, and take none of the speed.
            let reach = 2.0 * speed / run.hz + 2.0 * run.params.step_height + 0.2;
            assert!(!self.oracle.passed_through(from, to, body, reach), "through a solid at {}", context());
            also(to);
            grounded += usize::from(after.on_floor);
        }
        (run, grounded)
    }
}

fn wander_room((seed, shape): (u64, MovementShape)) -> (Run, usize) {
    let origin = ORIGINS[seed as usize % 2];
    let world = World::new(Level::room(&mut Random(seed), origin));
    let local = |point: Point| Vec3::from(point) - origin.into();
    let place = |random: &mut Random| {
        let [x, _, z] = random.point(ROOM - 1.0);
        [origin[0] + x, origin[1] + random.range(0.0, ROOM_HEIGHT), origin[2] + z]
    };
    world.wander((seed, shape), place, |point| {
        let Vec3 { x, y, z } = local(point);
        assert!(x.abs() < ROOM && z.abs() < ROOM && 0.0 < y && y < ROOM_HEIGHT, "seed {seed} left its room");
    })
}

#[test]
fn no_step_ends_inside_or_through_a_random_room_and_nobody_stays_wedged() {
    let (mut steps, mut grounded) = (0, 0);
    // In these seeds a capsule comes to rest between edges.
    for (seed, shape) in cases().chain([3662, 16416, 18945].map(|seed| (seed, MovementShape::Capsule))) {
        let (mut run, on_floor) = wander_room((seed, shape));
        (steps, grounded) = (steps + RUN_STEPS, grounded + on_floor);

        // Left alone it comes to stand, unless it is still on its way down.
        let mut height = run.state.position.y;
        for _ in 0..200 {
            if run.hold(rest(), 2.0).iter().rev().take(3).all(|state| state.on_floor) {
                break;
            }
            let fell = std::mem::replace(&mut height, run.state.position.y) - height;
            assert!(fell.abs() > 1e-3, "seed {seed} is wedged: {:?} {:?}", run.state, run.params);
        }
        assert!(run.state.on_floor, "seed {seed} never came to stand: {:?} {:?}", run.state, run.params);
        let resting = run.after(rest(), 0.5);
        assert!((run.after(rest(), 1.0) - resting).length() < 1e-6, "seed {seed} creeps: {:?} {shape:?}", run.state);
    }
    println!("random rooms: {steps} steps, {grounded} on a floor");
    assert!(grounded > steps / 10);
}

#[test]
fn no_step_ends_inside_or_through_a_level() {
    let paths = obj_paths();
    let mut levels: Vec<(&str, [Level; 2])> = vec![("one room", ORIGINS.map(|o| Level::room(&mut Random(7), o)))];
    levels.extend(paths.iter().map(|p| (p.as_str(), ORIGINS.map(|o| Level::from_obj(p, o)))));
    for (name, copies) in levels {
        let worlds = copies.map(World::new);
        let (mut steps, mut grounded) = (0, 0);
        for (seed, shape) in cases() {
            let world = &worlds[seed as usize % 2];
            grounded += world.wander((seed, shape), |random| world.level.somewhere(random), |_| ()).1;
            steps += RUN_STEPS;
        }
        println!("{name}: {steps} steps, {grounded} on a floor");
        assert!(grounded > steps / 20);
    }
}

#[test]
fn the_oracle_sees_a_micrometre_of_overlap_and_a_jump_through_a_wall() {
    let wall = Oracle::new(yawed(&profile(&[(0.0, -20.0), (0.0, 20.0)]), 45.0));
    let upright = Body { half: [0.35, 0.9, 0.35], is_capsule: false };
    let (round, touching) = (Body { is_capsule: true, ..upright }, -0.35 * 2_f64.sqrt());
    assert!(!wall.overlaps([touching, 0.0, 0.0], round) && wall.overlaps([touching + 1e-6, 0.0, 0.0], round));
    assert!(!wall.overlaps([-0.7, 0.0, 0.0], upright));
    assert!(wall.overlaps([-0.7 + 1e-6, 0.0, 0.0], upright));
    assert!(wall.passed_through([-1.0, 0.0, 0.0], [1.0, 0.0, 0.0], upright, 6.0));
    assert!(!wall.passed_through([-1.0, 0.0, 0.0], [-2.0, 0.0, 1.0], upright, 6.0));
}

#[test]
fn a_walker_that_pushes_into_anything_neither_shakes_nor_hangs() {
    let obj = |path: &String| World::new(Level::from_obj(path, ORIGINS[0]));
    let (levels, mut held, mut faults) = (Vec::from_iter(obj_paths().iter().map(obj)), 0, Vec::new());
    for (seed, shape) in cases() {
        let random = &mut Random(seed);
        let room = World::new(Level::room(random, ORIGINS[seed as usize % 2]));
        let world = levels.get(seed as usize / 2 % (levels.len() + 1)).unwrap_or(&room);
        let mut places = std::iter::repeat_with(|| world.level.somewhere(random));
        let state = standing(
            places.find(|p| !world.is_inside(*p, Body { half: [0.35, 0.9, 0.35], is_capsule: false })).unwrap(),
        );
        let mut run = Run {
            snapshot: world.snapshot.clone(),
            params: params(walker().shape(shape)),
            state,
            hz: random.pick(&RATES),
        };
        for _ in 0..3 {
            let intent = heading(random.range(0.0, 360.0));
            run.hold(intent, 5.0);
            let states = run.hold(intent, 1.0);
            let turns = states.windows(3).filter(|s| backtracking(s) > 1e-4).count();
            if (run.state.position - states[0].position).length() < 0.01 {
                if turns > 1 || !run.state.on_floor {
                    faults.push(format!("seed {seed}, {shape:?} at {} Hz: {intent:?} {:?}", run.hz, &states[..4]));
                }
                held += 1;
            }
        }
    }
    println!("{held} walkers held still");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(held > cases().count() / 2);
}
