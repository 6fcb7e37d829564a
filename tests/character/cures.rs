//! Leaks and jams of the plain equations, each with its cure.

use twinstep::{CharacterMovement, CharacterState, Entity, InstanceSet};

use crate::levels::{corner, pit, trough};
use crate::support::*;

fn shake(states: &[CharacterState]) -> f64 {
    states.iter().map(|state| (state.position - states[0].position).length()).fold(0.0, f64::max)
}

fn tiles(top: f64, pitch: f64) -> Vec<Triangle> {
    let at = |x: i32, z: i32| [f64::from(x - 15) * pitch, top, f64::from(z - 15) * pitch];
    (0..900)
        .map(|i| (i / 30, i % 30))
        .flat_map(|(x, z)| quad(at(x, z), at(x + 1, z), at(x + 1, z + 1), at(x, z + 1)))
        .collect()
}

#[test]
fn a_flush_or_sunken_spawn_ends_on_the_floor() {
    for i in 1..=40 {
        let top = f64::from(i * i) * 0.613;
        let slab = (0..400).map(|i| [i / 20 - 10, -1, i % 20 - 10]);
        let voxels = Entity::new(1).position([0.0, top, 0.0]).instance_set(InstanceSet::grid([0.25, 1.0, 0.25], slab));
        for ground in [floor(top), mesh(1, &tiles(top, 0.3)), voxels] {
            let mut run = Run::new(&[ground], plain(), [0.0; 3], 20.0);
            for depth in [0.0, 1e-9, 1e-7, 0.05, 0.3, 0.7] {
                run.state = CharacterState { on_floor: false, ..standing([0.03, top + 0.9 - depth, 0.11]) };
                let position = run.after(rest(), 0.2);
                near(position.y, top + STAND, 1e-6);
                assert!(
                    run.state.on_floor && (position.x, position.z) == (0.03, 0.11),
                    "sunk by {depth}: {position:?}"
                );
            }
        }
    }
}

#[test]
fn a_character_deep_in_a_box_leaves_by_the_nearest_face() {
    let mut run = Run::new(&[cuboid(1, [0.0; 3], [20.0; 3])], CharacterMovement::new(), [1.0, 0.0, -3.0], 20.0);
    near(run.step(rest()).position.z, -10.351, 1e-9);
}

#[test]
fn leaving_one_solid_never_leads_through_another() {
    let sheet = mesh("sheet", &profile(&[(0.4, -30.0), (0.4, 30.0)]));
    let mut run = Run::new(&[sheet, cuboid(1, [-4.0, 0.0, 0.0], [10.0, 40.0, 40.0])], plain(), [0.0; 3], 20.0);
    assert!(run.hold(go(1.0, 0.0), 1.0).iter().all(|state| state.position.x <= 0.05 + 2e-9));
}

#[test]
fn seams_never_catch() {
    let blocks = (0..60).flat_map(|i| {
        let x = f64::from(i) * 0.7;
        [
            cuboid(2 * i as u64, [x, -0.2, 0.0], [0.7, 1.0, 9.0]),
            cuboid(2 * i as u64 + 1, [x, 2.0, 1.15], [0.7, 4.0, 0.7]),
        ]
    });
    let blocks: Vec<Entity> = blocks.collect();
    for (hz, speed) in rates_and_speeds() {
        for movement in [plain(), walker()] {
            // Flush with both the floor and the wall, and leaning on the wall.
            let mut run = Run::new(&blocks, movement.max_speed(speed).acceleration(1e4), [0.0, 1.2, 0.45], hz);
            for state in run.hold(go(0.8, 0.6), 1.0) {
                near(state.velocity.x, 0.8 * speed, 1e-9);
                assert!(state.on_floor);
            }
        }
    }
}

#[test]
fn a_box_and_its_twelve_triangles_give_the_same_bits() {
    let mut contacts = 0;
    for seed in 0..300 {
        let random = &mut Random(seed);
        let mut boxes = vec![([0.0, -0.5, 0.0], [900.0, 1.0, 900.0])];
        boxes.extend((0..12).map(|_| (random.point(4.0).map(|c| c * 0.9), [(); 3].map(|()| random.range(0.1, 3.0)))));
        let as_boxes: Vec<_> = (0..).zip(&boxes).map(|(id, &(centre, size))| cuboid(id, centre, size)).collect();
        let triangles: Vec<_> = boxes.iter().flat_map(|&(centre, size)| twelve_triangles(centre, size)).collect();
        let (movement, hz) = (if seed % 2 == 0 { plain() } else { walker() }, random.pick(&RATES));
        let mut a = Run::new(&as_boxes, movement.clone(), [0.0, 6.5, 0.0], hz);
        let mut b = Run::new(&[mesh(1, &triangles)], movement, [0.0, 6.5, 0.0], hz);
        for (step, intent) in random.tape(300).into_iter().enumerate() {
            assert_eq!(bits(&a.step(intent)), bits(&b.step(intent)), "seed {seed}, step {step}");
            contacts += usize::from(intent.move_x != 0.0 && a.state.velocity.x == 0.0);
        }
    }
    assert!(contacts > 1000);
}

#[test]
fn tight_corridors_and_low_ceilings_let_a_character_through() {
    for slack in [0.0, 1e-4, 1.5e-3] {
        let wall = |id, side: f64| cuboid(id, [0.0, 1.0, side * (0.85 + slack / 2.0)], [90.0, 4.0, 1.0]);
        let solids = [floor(0.0), wall(1, 1.0), wall(2, -1.0), cuboid(3, [0.0, 2.3 + slack, 0.0], [90.0, 1.0, 4.0])];
        for movement in [plain(), walker()] {
            let mut run = Run::new(&solids, movement, [0.0, 0.9, 0.0], 30.0);
            for i in 0..90 {
                let position = run.step(go(1.0, [0.4, -0.4][i / 5 % 2]).lift(i % 7 == 0)).position;
                assert!(
                    position.z.abs() <= slack / 2.0 + 2e-9
                        && (position.y - 0.9 - slack / 2.0).abs() <= slack / 2.0 + 2e-9
                );
            }
            assert!(run.state.position.x > 12.0);
        }
    }
}

#[test]
fn every_corner_holds_a_character_still() {
    let mut faults = Vec::new();
    for seed in 0..setting("TWINSTEP_CHARACTER_STEPS", 60_000) / 60 {
        let random = &mut Random(seed);
        let degrees = if seed % 2 == 0 { random.pick(&[30.0, 90.0, 135.0]) } else { random.range(4.0, 176.0) };
        let (yaw, slope) = (random.range(0.0, 360.0) * random.pick(&[0.0, 1.0]), random.pick(&[0.0, 0.0, 0.3, -0.3]));
        let (movement, lean) = match seed % 3 {
            0 => (walker(), random.pick(&[0.0, 0.0, 1.5, -1.5])),
            _ => (plain(), random.pick(&[0.0, 0.0, -1.5, 1e-5, 0.05])),
        };
        let (hz, speed, acceleration) = (random.pick(&RATES), random.pick(&SPEEDS), random.pick(&[10.0, 50.0, 500.0]));
        let back = 0.9 / sin_cos(degrees / 2.0).0 + 1.0;
        let mut triangles: Vec<_> = corner(degrees, 60.0, 0.0);
        triangles
            .iter_mut()
            .flatten()
            .for_each(|p| *p = [p[0] + lean * (p[1] - 2.5) * 10.0 / 7.0, (p[1] - 2.5) * 10.0, p[2]]);
        triangles.extend(profile(&[(-50.0, -50.0 * slope), (50.0, 50.0 * slope)]));
        let (sin, cos) = sin_cos(yaw);
        let back = back + 2.0 * f64::abs(lean);
        let start = [-back * cos, 1.2 - back * slope, -back * sin];
        // Any direction between the two walls' normals drives into the corner. A quick walker finds its depth.
        let intent = heading(yaw + random.range(-0.9, 0.9) * (90.0 - degrees / 2.0));
        let mut run = Run::new(&[mesh(1, &yawed(&triangles, yaw))], walker().acceleration(1e3), start, 10.0).airborne();
        run.hold(heading(yaw), 5.0);
        run.hold(intent, 30.0);
        run.params = params(walker().max_speed(random.range(0.01, 0.3)));
        run.hold(heading(yaw + 180.0), 0.1);
        (run.params, run.hz) = (params(movement.max_speed(speed).acceleration(acceleration)), hz);
        run.hold(intent, 3.0);
        let states = run.hold(intent, 2.0);
        if backtracking(&states) > 5e-5 || !states.iter().all(|state| state.on_floor) {
            faults.push(format!("seed {seed}: {degrees:.0}°, slope {slope}, lean {lean}, {hz} Hz, {speed} m/s, a {acceleration}: {} m, {}", shake(&states), run.state.on_floor));
        }
    }
    assert!(faults.is_empty(), "{} corners: {:#?}", faults.len(), &faults[..faults.len().min(25)]);
}

#[test]
fn a_wall_on_a_ramp_and_a_roof_that_meets_the_floor_are_corners_too() {
    let shapes = [
        profile(&[(-9.0, 0.0), (0.0, 0.0), (3.0, 2.0), (3.0, 9.0)]),
        profile(&[(-9.0, 0.0), (6.0, 0.0), (-9.0, 5.0)]),
        profile(&[(-9.0, 0.0), (0.0, 0.0), (8.0, 3.0), (-9.0, 3.0)]),
    ];
    for (shape, triangles) in shapes.iter().enumerate() {
        for ((hz, speed), movement) in rates_and_speeds().flat_map(|pair| [(pair, plain()), (pair, walker())]) {
            let mut run = Run::new(&[mesh(1, triangles)], movement.max_speed(speed), [-2.0, STAND, 0.0], hz);
            run.hold(go(1.0, 0.0), 4.0 + 30.0 / speed);
            let states = run.hold(go(1.0, 0.0), 1.0);
            assert!(
                shake(&states) < 1e-6 && run.state.on_floor,
                "shape {shape}, {hz} Hz, {speed} m/s: {:#?}",
                &states[..4]
            );
        }
    }
}

#[test]
fn a_character_falls_freely_down_a_sharp_corner() {
    let mut run =
        Run::new(&[floor(0.0), mesh(1, &corner(30.0, 20.0, 0.0))], plain(), [-1.8, 5.0, 0.0], 20.0).airborne();
    near(run.after(go(1.0, 0.05), 0.5).y, 5.0 - 9.81 * 55.0 / 400.0, 1e-9);
}

#[test]
fn a_trough_or_pit_of_steep_faces_is_a_floor_to_jump_from() {
    for seed in 0..400 {
        let random = &mut Random(seed);
        let shape = if seed % 2 == 0 {
            trough(random.range(46.0, 89.0), random.range(46.0, 89.0), random.range(-25.0, 25.0), 200.0)
        } else {
            pit(random.range(3.0, 17.0) as u32, random.range(46.0, 80.0), 40.0)
        };
        let solids = [mesh(1, &yawed(&shape, random.range(0.0, 360.0)))];
        let movement = if seed % 4 < 2 { plain() } else { walker() };
        let mut run = Run::new(&solids, movement, [0.0, 30.0, 0.0], random.pick(&RATES)).airborne();
        (0..100).find(|_| run.hold(rest(), 1.0).last().unwrap().on_floor).unwrap_or_else(|| panic!("seed {seed}"));
        run.hold(rest(), 0.2);
        let states = run.hold(rest(), 1.0);
        assert!(shake(&states) < 1e-6 && states.iter().all(|state| state.on_floor), "seed {seed}: {:#?}", &states[..3]);
        run.step(jump());
        assert!(run.after(rest(), 0.2).y > states[0].position.y + 0.7, "seed {seed} cannot jump");
    }
}

#[test]
fn a_wall_on_a_slope_is_no_corner() {
    for seed in 0..600 {
        let random = &mut Random(seed);
        let (slope, lean, hz) = (random.range(-0.6, 0.6), random.pick(&[0.0, 1e-6, -4.0]), random.pick(&RATES));
        let ground = mesh(1, &yawed(&profile(&[(-90.0, -90.0 * slope), (90.0, 90.0 * slope)]), 90.0));
        let wall = mesh(2, &profile(&[(0.7 - lean * 4.0, -80.0), (0.7 + lean * 4.0, 80.0)]));
        let movement = if seed % 2 == 0 { plain().acceleration(50.0) } else { walker().acceleration(5.0) };
        let mut run = Run::new(&[ground, wall], movement, [0.0, 1.2, 0.0], hz).airborne();
        let start = run.after(go(1.0, 0.0), 1.0);
        let states = run.hold(heading(random.range(35.0, 80.0)), 2.0);
        assert!(run.state.position.z > start.z + 1.5, "seed {seed}: {:?}", run.state);
        assert!(seed % 2 == 0 || states.iter().all(|state| state.on_floor), "seed {seed}");
    }
}

#[test]
fn a_wall_that_is_upright_but_for_rounding_takes_nobody_off_the_floor() {
    let wall = mesh(1, &profile(&[(0.5, 0.0), (0.500_001, 3.0)]));
    for movement in [plain(), plain().stick_to_ground(true), walker()] {
        let states = Run::new(&[floor(0.0), wall.clone()], movement, [0.0, STAND, 0.0], 60.0).hold(go(1.0, 1.0), 1.0);
        assert!(states.iter().all(|state| state.on_floor && state.velocity.y == 0.0));
    }
}
