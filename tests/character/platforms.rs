//! Moving solids.

use twinstep::{CharacterShape, CharacterState, Entity, Intent, Vec3, carry_character};

use crate::levels::Level;
use crate::oracle::{Body, Oracle};
use crate::support::*;

impl Run {
    /// One tick, as a kernel runs it.
    fn tick(&mut self, moved: &[Entity], intent: Intent) -> CharacterState {
        self.snapshot = self.snapshot.with(moved, &[]).unwrap();
        self.state = carry_character(&self.state, &self.params, &self.snapshot).unwrap();
        self.step(intent)
    }

    /// Every state, with its time, while one solid follows a script.
    fn watch(&mut self, script: impl Fn(f64) -> Entity, intent: Intent, seconds: f64) -> Vec<(f64, CharacterState)> {
        let hz = self.hz;
        let times = (1..=(seconds * hz).round() as u32).map(|tick| f64::from(tick) / hz);
        times.map(|time| (time, self.tick(&[script(time)], intent))).collect()
    }
}

fn deck(top: Vec3) -> Entity {
    kinematic(cuboid("deck", [top.x, top.y - 0.05, top.z], [8.0, 0.1, 8.0]))
}

fn exact(mut entity: Entity) -> Entity {
    entity.collider.as_mut().unwrap().character_shape = CharacterShape::Exact;
    entity
}

#[test]
fn a_deck_carries_its_rider_in_any_direction() {
    for (hz, speed) in rates_and_speeds() {
        for way in [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, -1.0, 0.0], [0.48, -0.6, -0.64]] {
            let top = |time: f64| Vec3::from(way) * (speed * (1.0 - (time - 1.0).abs()));
            for movement in [walker(), plain().ride_platforms(true)] {
                let mut run = Run::new(&[deck(top(0.0))], movement, [3.0, STAND, 4.2], hz);
                for (time, state) in run.watch(|time| deck(top(time)), rest(), 2.0) {
                    near((state.position - top(time) - Vec3::new(3.0, STAND, 4.2)).length(), 0.0, 1e-9);
                    assert!(state.on_floor && state.velocity == Vec3::ZERO);
                }
            }
        }
    }
}

#[test]
fn nothing_is_carried_without_the_switch_by_a_teleport_or_twice() {
    let (from, to) = (deck(Vec3::ZERO), [deck(Vec3::new(1.0, 0.0, 0.0))]);
    let carried =
        |movement, snapshot| carry_character(&standing([0.0, STAND, 0.0]), &params(movement), &snapshot).unwrap();
    let before = snapshot(&[from]);
    let moved = before.with(&to, &[]).unwrap();
    assert_eq!(carried(walker(), moved.clone()).position.x, 1.0);
    assert_eq!(carried(plain(), moved.clone()).position.x, 0.0);
    assert_eq!(carried(walker(), before.with(&to, &["deck".into()]).unwrap()).position.x, 0.0);
    assert_eq!(carried(walker(), moved.with(&[], &[]).unwrap()).position.x, 0.0);
}

#[test]
fn a_turning_deck_swings_its_rider_round() {
    for hz in RATES {
        for shape in [std::convert::identity, exact] {
            let script = |time: f64| shape(deck(Vec3::ZERO).rotation(turn([0.0, 1.0, 0.0], 135.0 * time)));
            let mut run = Run::new(&[script(0.0)], walker(), [3.0, STAND, 0.0], hz);
            for (time, state) in run.watch(script, rest(), 4.0) {
                let (sin, cos) = sin_cos(135.0 * time);
                near((state.position - Vec3::new(3.0 * cos, STAND, -3.0 * sin)).length(), 0.0, 1e-9);
            }
        }
    }
}

#[test]
fn a_rocking_deck_keeps_its_rider_in_place() {
    for hz in RATES {
        let script =
            |time: f64| exact(deck(Vec3::ZERO).rotation(turn([0.6, 0.0, 0.8], 25.0 * sin_cos(180.0 * time).0)));
        let mut run = Run::new(&[script(0.0)], walker(), [2.0, STAND, -1.0], hz);
        assert!(run.watch(script, rest(), 10.0).iter().all(|(_, state)| state.on_floor), "{hz} Hz");
        near((run.state.position - Vec3::new(2.0, STAND, -1.0)).length(), 0.0, 0.05);
    }
}

#[test]
fn with_a_foot_on_each_a_character_belongs_to_what_is_under_its_centre() {
    let quay = cuboid("quay", [9.0, -0.5, 0.0], [10.0, 1.0, 90.0]);
    for (x, z) in [(3.9, 2.0), (4.1, 0.0)] {
        let script = |time: f64| deck(Vec3::new(0.0, 0.0, 2.0 * time));
        let mut run = Run::new(&[quay.clone(), script(0.0)], walker(), [x, STAND, 0.0], 20.0);
        run.watch(script, rest(), 1.0);
        near(run.state.position.z, z, 1e-9);
    }
}

#[test]
fn a_thin_wall_pushes_at_any_speed_even_up_a_ramp() {
    for (hz, speed) in rates_and_speeds() {
        for (slope, intent) in [(0.0, rest()), (0.0, go(-1.0, 0.0)), (0.5, rest())] {
            let ground = mesh("ground", &profile(&[(-9.0, 0.0), (0.4, 0.0), (200.0, 200.0 * slope)]));
            let script = |time: f64| kinematic(cuboid("wall", [speed * time - 0.5, 0.0, 0.0], [0.02, 200.0, 9.0]));
            let mut run = Run::new(&[ground, script(0.0)], walker(), [0.0, STAND, 0.0], hz);
            for (time, state) in run.watch(script, intent, 2.0).into_iter().filter(|(time, _)| speed * time > 0.2) {
                let gap = state.position.x - 0.35 - (speed * time - 0.49);
                assert!((0.0..0.01).contains(&gap) && state.on_floor, "{hz} Hz, {speed} m/s, slope {slope}: {gap}");
            }
        }
    }
}

#[test]
fn a_rising_deck_catches_who_falls_onto_it() {
    for (hz, speed) in rates_and_speeds() {
        let script = |time: f64| deck(Vec3::new(0.0, speed * time, 0.0));
        let mut run = Run::new(&[script(0.0)], walker(), [0.0, 4.0, 0.0], hz).airborne();
        run.watch(script, rest(), 2.0);
        near(run.state.position.y, 2.0 * speed + STAND, 1e-9);
    }
}

#[test]
fn a_crushed_character_stays_on_the_level_and_can_walk_out() {
    let ground = mesh("ground", &profile(&[(-90.0, 0.0), (90.0, 0.0)]));
    for (hz, speed) in rates_and_speeds() {
        let press = |time: f64| deck(Vec3::new(0.0, (2.0 - speed * time).max(1.4), 0.0));
        let mut run = Run::new(&[ground.clone(), press(0.0)], walker(), [0.0, STAND, 0.0], hz);
        for (_, state) in run.watch(press, rest(), 2.0) {
            near((state.position - Vec3::new(0.0, STAND, 0.0)).length(), 0.0, SKIN + 1e-9);
        }
        assert!(run.after(go(1.0, 0.0), 2.0).x > 8.0);
    }
}

#[test]
fn no_moving_solid_puts_a_character_into_or_through_the_level() {
    let mut moved = 0;
    for seed in 0..150 {
        let random = &mut Random(seed);
        let level = Level::room(random, [0.0; 3]);
        let (oracle, half) = (Oracle::new(level.triangles), [0.35, 0.9, 0.35]);
        let paths: Vec<_> = (0..5).map(|_| (random.point(9.0), random.point(90.0), random.point(6.0))).collect();
        let movers = |time: f64| -> Vec<Entity> {
            let mover = |(id, (reach, rate, size)): (u64, &(Point, Point, Point))| {
                let centre = std::array::from_fn(|k| reach[k] * sin_cos(rate[k] * time + 40.0 * size[k]).0);
                let entity =
                    cuboid(id, centre, size.map(|c| c.abs() + 0.02)).rotation(turn([0.0, 0.8, 0.6], rate[0] * time));
                if id % 2 == 0 { exact(entity) } else { entity }
            };
            (100..).zip(&paths).map(mover).collect()
        };
        let mut run =
            Run::new(&[level.solids, movers(0.0)].concat(), walker(), [0.0, 6.0, 0.0], random.pick(&RATES[..3]));
        let body = Body { half, is_capsule: false };
        if oracle.overlaps([0.0, 6.0, 0.0], body) {
            continue;
        }
        for (tick, intent) in (1..).zip(random.tape(300)) {
            run.snapshot = run.snapshot.with(&movers(f64::from(tick) / run.hz), &[]).unwrap();
            let carried = carry_character(&run.state, &run.params, &run.snapshot).unwrap();
            moved += usize::from(std::mem::replace(&mut run.state, carried) != carried);
            for Vec3 { x, y, z } in [carried.position, run.step(intent).position] {
                assert!(!oracle.overlaps([x, y, z], body), "seed {seed}, tick {tick}");
                assert!(x.abs() < 9.0 && z.abs() < 9.0 && 0.0 < y && y < 7.0, "seed {seed}, tick {tick}");
            }
        }
    }
    assert!(moved > 500, "{moved}");
}

#[test]
fn a_solid_that_slides_just_under_the_floor_carries_nobody() {
    for (top, x) in [(-0.005, 0.0), (0.0, 1.0)] {
        let script = |time: f64| deck(Vec3::new(time, top, 0.0));
        let mut run = Run::new(&[floor(0.0), script(0.0)], walker(), [0.0, STAND, 0.0], 20.0);
        run.watch(script, rest(), 1.0);
        near(run.state.position.x, x, 1e-9);
    }
}

#[test]
fn a_character_that_is_crushed_on_a_moving_deck_stays_on_it() {
    for (hz, speed) in rates_and_speeds() {
        let press = |time: f64| kinematic(cuboid("press", [0.0, (2.6 - speed * time).max(1.9), 0.0], [8.0, 1.0, 8.0]));
        let solids = |time: f64| [deck(Vec3::new(0.1 * time, 0.0, 0.0)), press(time)];
        let mut run = Run::new(&solids(0.0), walker(), [0.0, STAND, 0.0], hz);
        for tick in 1..=2 * hz as u32 {
            near(run.tick(&solids(f64::from(tick) / hz), rest()).position.y, STAND, SKIN + 1e-9);
        }
    }
}

#[test]
fn a_moving_cabin_keeps_who_jumps_about_in_its_corners() {
    for (seed, (hz, speed)) in (0..).zip(rates_and_speeds()) {
        let centre = |time: f64| Vec3::new(speed * time, 0.0, speed * time);
        let cabin = |time: f64| mesh("cabin", &twelve_triangles([0.0; 3], [4.0; 3])).position(centre(time));
        let mut run = Run::new(&[cabin(0.0)], walker(), [-1.6, STAND - 2.0, -1.6], hz);
        for (tick, intent) in (1..).zip(Random(seed).tape(300)) {
            let time = f64::from(tick) / hz;
            let Vec3 { x, y, z } = run.tick(&[cabin(time)], intent).position - centre(time);
            assert!(x.abs().max(z.abs()) < 1.66 && y.abs() < 1.11, "{hz} Hz, {speed} m/s, tick {tick}");
        }
    }
}
