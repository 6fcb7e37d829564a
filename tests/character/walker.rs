//! The opt-in features, at every tick rate and speed.

use twinstep::{CharacterMovement, CharacterState, Entity, MovementShape, Vec3};

use crate::levels::trough;
use crate::support::*;

/// A walker that is at its speed at once.
fn brisk(speed: f64) -> CharacterMovement {
    walker().max_speed(speed).acceleration(1e5)
}

/// Level ground up to x = 1, then eight stairs whose risers lean back by `lean`, then level ground again.
fn stairs(rise: f64, tread: f64, lean: f64) -> Vec<Triangle> {
    let stair = |i: f64| [(1.0 + i * tread, i * rise), (1.0 + i * tread + lean, (i + 1.0) * rise)];
    let mut points = vec![(-200.0, 0.0)];
    points.extend((0..8).map(f64::from).flat_map(stair));
    points.push((200.0, 8.0 * rise));
    profile(&points)
}

/// Level ground up to x = 1, then a ramp 4 m long, then level ground again.
fn hill(degrees: f64) -> Vec<Triangle> {
    profile(&[(-200.0, 0.0), (1.0, 0.0), (5.0, 4.0 * tan(degrees)), (200.0, 4.0 * tan(degrees))])
}

/// Walks about 8 m there and back again, as a box and as a capsule, and returns the height at the far end.
#[track_caller]
fn there_and_back(triangles: &[Triangle], yaw: f64, askew: f64, hz: f64, speed: f64) -> f64 {
    let [by_box, by_capsule] =
        [MovementShape::Box, MovementShape::Capsule].map(|shape| cross(triangles, [yaw, askew], hz, speed, shape));
    near(by_capsule, by_box, 1e-6);
    by_box
}

#[track_caller]
fn cross(triangles: &[Triangle], [yaw, askew]: [f64; 2], hz: f64, speed: f64, shape: MovementShape) -> f64 {
    let mut run = Run::new(&[mesh(1, &yawed(triangles, yaw))], brisk(speed).shape(shape), [0.0, STAND, 0.0], hz);
    let seconds = (8.0 / sin_cos(askew).1 / speed * hz).ceil() / hz;
    let mut states = run.hold(heading(yaw + askew), seconds);
    let far = run.state.position;
    states.extend(run.hold(heading(yaw + askew + 180.0), seconds + 1.0 / speed));
    let context = format!("{shape:?}, yaw {yaw}, askew {askew}, {hz} Hz, {speed} m/s");
    let airborne = states.iter().find(|state| !state.on_floor || state.velocity.y != 0.0);
    assert!(airborne.is_none(), "{context}: {airborne:?}");
    assert!(Vec3::new(far.x, 0.0, far.z).length() > speed * seconds - 0.02, "{context}: slowed, at {far:?}");
    near(run.state.position.y, STAND, 1e-6);
    far.y - STAND
}

#[test]
fn it_climbs_and_descends_stairs_at_full_speed_and_on_the_ground() {
    for (hz, speed) in rates_and_speeds() {
        for (rise, tread, lean) in [(0.002, 0.5, 0.0), (0.17, 0.25, 0.0), (0.35, 0.4, 0.0), (0.25, 0.5, 0.1)] {
            for (yaw, askew) in [(0.0, 0.0), (0.0, 55.0), (31.0, -20.0)] {
                near(there_and_back(&stairs(rise, tread, lean), yaw, askew, hz, speed), 8.0 * rise, 1e-6);
            }
        }
    }
}

#[test]
fn it_takes_ramps_up_to_its_limit_at_full_speed_and_on_the_ground() {
    for (hz, speed) in rates_and_speeds() {
        for degrees in [5.0, 30.0, 45.0] {
            for (yaw, askew) in [(0.0, 0.0), (0.0, 55.0), (31.0, -20.0)] {
                near(there_and_back(&hill(degrees), yaw, askew, hz, speed), 4.0 * tan(degrees), 1e-6);
            }
        }
    }
}

#[test]
fn a_higher_stair_or_a_steeper_slope_is_a_wall_to_slide_along() {
    for (hz, speed) in rates_and_speeds() {
        for shape in [stairs(0.352, 0.5, 0.0), stairs(0.4, 0.5, 0.1), hill(45.5), hill(70.0)] {
            let mut run = Run::new(&[mesh(1, &shape)], brisk(speed), [0.0, STAND, 0.0], hz);
            for state in run.hold(go(0.6, 0.8), 4.0) {
                near(state.position.y, STAND, 1e-6);
                near(state.velocity.z, 0.8 * speed, 1e-9);
                assert!(state.on_floor);
            }
            near(run.state.position.x, 0.65, 0.002);
        }
    }
}

#[test]
fn each_feature_is_off_by_default_and_works_alone() {
    for hz in RATES {
        let run = |shape: &[Triangle], movement, start| Run::new(&[mesh(1, shape)], movement, start, hz);
        let height =
            |shape: &[Triangle], movement| run(shape, movement, [0.0, STAND, 0.0]).after(go(1.0, 0.0), 3.0).y - STAND;
        near(height(&stairs(0.002, 0.5, 0.0), plain()), 0.0, 1e-9);
        near(height(&stairs(0.2, 0.5, 0.0), plain().step_height(0.2)), 1.6, 1e-9);
        assert!(height(&hill(60.0), plain()) > 0.5 && height(&hill(60.0), plain().stick_to_ground(true)) > 0.5);
        near(height(&hill(60.0), plain().block_steep_slopes(true)), 0.0, 1e-9);

        for (shape, top) in [(hill(40.0), 4.0 * tan(40.0)), (stairs(0.3, 0.4, 0.0), 2.4)] {
            let grounded = |movement: CharacterMovement| {
                let mut run = run(&shape, movement.max_speed(20.0), [9.0, top + STAND, 0.0]);
                run.hold(go(-1.0, 0.0), 1.0).iter().all(|state| state.on_floor)
            };
            assert!(!grounded(plain()) && grounded(plain().stick_to_ground(true)), "{hz} Hz");
        }

        let launched = |movement| {
            let mut run = run(&hill(0.0), movement, [0.0, STAND, 0.0]);
            run.state.velocity = Vec3::new(6.0, 9.0, 0.0);
            (run.after(rest(), 0.5).x, run.hold(rest(), 3.0).pop().unwrap().velocity)
        };
        assert_eq!(launched(plain()), (0.0, Vec3::ZERO));
        for movement in [plain().keep_air_momentum(true), walker()] {
            let (x, velocity) = launched(movement);
            near(x, 3.0, 1e-9);
            assert_eq!(velocity, Vec3::ZERO);
        }
    }
}

#[test]
fn a_stair_needs_headroom_and_a_foot_on_the_ground() {
    let stair = cuboid(1, [6.0, 0.1, 0.0], [10.0, 0.2, 9.0]);
    for (ceiling, x) in [(2.002, 4.9), (1.99, 0.649)] {
        let roof = cuboid(2, [0.0, ceiling + 0.5, 0.0], [90.0, 1.0, 9.0]);
        let mut run = Run::new(&[floor(0.0), stair.clone(), roof], walker(), [0.0, STAND, 0.0], 20.0);
        near(run.after(go(1.0, 0.0), 1.0).x, x, 0.05);
    }
    let mut falling = Run::new(&[stair], walker(), [0.6, STAND, 0.0], 20.0).airborne();
    assert!(falling.after(go(1.0, 0.0), 0.3).y < 0.0);
}

#[test]
fn it_climbs_stairs_while_leaning_on_a_wall_beside_them() {
    for (hz, speed) in rates_and_speeds() {
        for yaw in [90.0, 60.0, 120.0] {
            let wall = mesh(2, &yawed(&profile(&[(1.0, -1.0), (1.0, 9.0)]), yaw));
            let mut run = Run::new(&[mesh(1, &stairs(0.2, 0.3, 0.0)), wall], brisk(speed), [0.0, STAND, 0.0], hz);
            near(run.after(heading(yaw - 60.0), 8.0 / speed).y, STAND + 1.6, 1e-6);
        }
    }
}

#[test]
fn it_falls_from_a_ledge_and_jumps_from_a_ramp() {
    for (hz, speed) in rates_and_speeds() {
        let ledge = profile(&[(-9.0, 0.0), (1.0, 0.0), (1.0, -0.8), (200.0, -0.8)]);
        let states = Run::new(&[mesh(1, &ledge)], brisk(speed), [0.0, STAND, 0.0], hz).hold(go(1.0, 0.0), 4.0);
        assert!(states.iter().any(|state| !state.on_floor), "{hz} Hz, {speed} m/s");

        let ramp = profile(&[(-400.0, -40.0), (400.0, 40.0)]);
        let mut run = Run::new(&[mesh(1, &ramp)], brisk(speed), [0.0, 1.0, 0.0], hz);
        run.hold(go(1.0, 0.0), 0.5);
        assert_eq!((run.step(go(1.0, 0.0).lift(true)).velocity.y, run.state.on_floor), (7.0, false));
        let landed = run.hold(go(1.0, 0.0), 1.5).pop().unwrap();
        assert_eq!((landed.velocity, landed.on_floor), (Vec3::new(speed, 0.0, 0.0), true));
    }
}

#[test]
fn it_slides_down_a_steep_slope_however_it_pushes_and_cannot_jump_up_one() {
    for (hz, speed) in rates_and_speeds() {
        let solids: [Entity; 1] = [mesh(1, &hill(50.0))];
        for intent in [rest(), go(1.0, 0.0), go(1.0, 1.0)] {
            let mut run = Run::new(&solids, walker().max_speed(speed), [4.0, 4.9, 0.0], hz).airborne();
            near(run.after(intent, 1.5).y, STAND, 1e-6);
        }
        let mut run = Run::new(&solids, walker().max_speed(speed), [0.6, STAND, 0.0], hz);
        let highest = |most: f64, state: &CharacterState| most.max(state.position.y);
        assert!(run.hold(go(1.0, 0.0).lift(true), 5.0).iter().fold(0.0, highest) < STAND + 1.7);
    }
}

#[test]
fn it_walks_along_a_steep_trough_both_ways() {
    for (hz, speed) in rates_and_speeds() {
        for (crease, way) in [(0.0, 1.0), (20.0, -1.0), (20.0, 1.0)] {
            let solids = [mesh(1, &trough(60.0, 70.0, crease, 200.0))];
            let mut run = Run::new(&solids, brisk(speed), [0.0, 2.5, 0.0], hz).airborne();
            let start = run.after(rest(), 2.0);
            let states = run.hold(go(0.1, way), 2.0);
            let context = format!("crease {crease}°, way {way}, {hz} Hz, {speed} m/s");
            assert!(states.iter().all(|state| state.on_floor), "{context}");
            assert!((run.state.position.z - start.z) * way > speed, "{context}: {:?}", run.state);
        }
    }
}

#[test]
fn it_steps_sideways_onto_the_low_end_of_a_ramp_that_runs_any_way() {
    for (hz, speed) in rates_and_speeds() {
        for (degrees, yaw) in [(3.0, 2.0), (10.0, 6.0), (10.0, -6.0), (15.0, 100.0), (15.0, 80.0), (15.0, 40.0)] {
            // The edge of the ramp is 0.2 m high where the character meets it.
            let at = |x: f64, z: f64| [x, 0.2 + x * tan(degrees), z];
            let mut ramp = quad(at(-9.0, 1.0), at(9.0, 1.0), at(9.0, 90.0), at(-9.0, 90.0)).to_vec();
            ramp.extend(quad(at(-9.0, 1.0), at(9.0, 1.0), [9.0, -9.0, 1.0], [-9.0, -9.0, 1.0]));
            let mut run = Run::new(&[floor(0.0), mesh(1, &yawed(&ramp, yaw))], brisk(speed), [0.0, STAND, 0.0], hz);
            let states = run.hold(heading(yaw + 90.0), 3.0 / speed);
            let context = format!("{degrees}° at yaw {yaw}, {hz} Hz, {speed} m/s: {:?}", run.state);
            assert!(run.state.position.y > STAND + 0.15 && states.iter().all(|state| state.on_floor), "{context}");
        }
    }
}

#[test]
fn it_steps_over_the_sill_of_a_doorway_that_it_fits() {
    for (hz, speed) in rates_and_speeds() {
        for (sill, lintel, passes) in [(0.002, 1.95, true), (0.02, 2.0, true), (0.1, 1.905, true), (0.1, 1.89, false)] {
            let parts = [([0.0, sill / 2.0, 0.0], [0.2, sill, 90.0]), ([0.0, lintel + 0.5, 0.0], [0.2, 1.0, 90.0])];
            let boxes = vec![cuboid(1, parts[0].0, parts[0].1), cuboid(2, parts[1].0, parts[1].1)];
            let triangles = vec![mesh(1, &parts.map(|(centre, size)| twelve_triangles(centre, size)).concat())];
            for door in [boxes, triangles] {
                let solids = [door, vec![floor(0.0)]].concat();
                let mut run = Run::new(&solids, walker().max_speed(speed), [-1.0, STAND, 0.0], hz);
                let x = run.after(go(1.0, 0.1), 1.0 + 3.0 / speed).x;
                assert_eq!(x > 1.0, passes, "{hz} Hz, {speed} m/s, a sill of {sill} under {lintel}: {x}");
            }
        }
    }
}

#[test]
fn it_climbs_a_rounded_kerb_up_to_its_step_height() {
    for (hz, speed) in rates_and_speeds() {
        for (height, radius, faces, passes) in [(0.3, 0.15, 4, true), (0.34, 0.17, 8, true), (0.45, 0.15, 4, false)] {
            let edge = (0..=faces).map(|i| sin_cos(90.0 * f64::from(i) / f64::from(faces)));
            let edge = edge.map(|(sin, cos)| (radius - radius * cos, height - radius + radius * sin));
            let line = Vec::from_iter([(0.0, 0.0)].into_iter().chain(edge).chain([(99.0, height)]));
            let solids = [floor(0.0), mesh(1, &profile(&line))];
            let x = Run::new(&solids, walker().max_speed(speed), [-1.0, STAND, 0.0], hz)
                .after(go(1.0, 0.0), 1.0 + 3.0 / speed)
                .x;
            assert_eq!(x > 1.0, passes, "{hz} Hz, {speed} m/s, a kerb of {height}: {x}");
        }
    }
}
