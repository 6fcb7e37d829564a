//! The capsule meets true shapes, and gains nothing by its curve.

use twinstep::{Collider, Entity, Heightfield, Hull, InstanceSet, Part, Primitive, Shape, Transform, carry_character};

use crate::support::*;

const UP: Point = [0.0, 1.0, 0.0];

fn solid(shape: impl Into<Shape>, position: Point) -> Entity {
    Entity::new("solid").position(position).collider(Collider::new(shape))
}

/// Where a capsule that floats along +x at y = 0 is stopped by a solid.
fn stop(solid: Entity) -> f64 {
    let mut run = Run::new(&[solid], capsule().gravity(0.0).max_speed(1.0), [-6.0, 0.0, 0.0], 60.0).airborne();
    let states = run.hold(go(1.0, 0.0), 8.0);
    let met = states.iter().skip(10).find(|state| state.velocity.x < 0.999).expect("it is stopped");
    met.position.x
}

#[test]
fn it_is_stopped_by_each_shape_where_that_truly_is() {
    let (diamond, lying) = (turn(UP, 45.0), turn([1.0, 0.0, 0.0], 90.0));
    let cube = || Shape::Box { half_extents: [1.0; 3].into() };
    let octahedron = Hull::new(
        [[2.0, 0.0, 0.0], [-2.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, -1.0, 0.0], [0.0, 0.0, 1.0], [0.0, 0.0, -1.0]]
            .concat(),
    );
    let ball = Shape::Sphere { radius: 1.0 };
    let tripled = Transform::new().scale([3.0; 3]).rotation(turn(UP, 11.0));
    let cases = [
        (solid(cube(), [0.0; 3]).rotation(diamond), 2_f64.sqrt()),
        (solid(cube(), [0.0; 3]).rotation(turn([0.0, 0.0, 1.0], 45.0)), 2_f64.sqrt()),
        (solid(ball.clone(), [0.0; 3]).rotation(turn(UP, 11.0)), 1.0),
        (solid(Shape::Disc { radius: 2.0, half_height: 1.0 }, [0.0; 3]), 2.0),
        (solid(Shape::Disc { radius: 2.0, half_height: 1.0 }, [0.0; 3]).rotation(lying), 2.0),
        (solid(Shape::Capsule { radius: 0.5, half_height: 1.0 }, [0.0; 3]).rotation(turn([0.0, 0.0, 1.0], 90.0)), 1.5),
        (solid(octahedron, [0.0; 3]), 2.0),
        (solid(Shape::Compound { parts: [Part::new(ball.clone()).position([-1.0, 0.0, 0.0])].into() }, [0.0; 3]), 2.0),
        (solid(ball, [0.0; 3]).instance_set(InstanceSet::free([tripled])), 3.0),
        (
            Entity::new(1).rotation(diamond).instance_set(InstanceSet::grid([1.0; 3], [[-1, 0, -1], [-1, -1, -1]])),
            2_f64.sqrt(),
        ),
    ];
    for (solid, reach) in cases {
        near(stop(solid), -reach - 0.35 - SKIN, 1e-5);
    }
}

#[test]
fn it_passes_a_door_that_is_barely_wider_at_any_angle() {
    for (hz, degrees) in RATES.into_iter().zip([0.0, 13.0, 25.0, 45.0, 77.0]) {
        let (sin, cos) = sin_cos(degrees);
        let post = |id: u64, z: f64| {
            cuboid(id, [3.0 * cos - z * sin, 1.5, 3.0 * sin + z * cos], [0.3, 3.0, 4.0]).rotation(turn(UP, -degrees))
        };
        let mut run =
            Run::new(&[floor(0.0), post(1, 2.36), post(2, -2.36)], capsule().acceleration(1e5), [0.0, STAND, 0.0], hz);
        let end = run.after(heading(degrees), 2.0);
        near(libm::hypot(end.x, end.z), 10.0, 1e-9);
    }
}

#[test]
fn it_rests_on_a_sloping_heightfield_without_creeping() {
    let heights = (0..81).map(|i| f64::from(i % 9 - 4) * tan(35.0)).collect();
    let mut run =
        Run::new(&[solid(Heightfield::new(9, 9, 1.0, heights, &[]), [0.0; 3])], capsule(), [0.3, 3.0, 0.0], 60.0)
            .airborne();
    let rest = run.after(rest(), 5.0);
    near(rest.x, 0.3, 1e-9);
    near(rest.y, 0.3 * tan(35.0) + 0.55 + 0.35 / sin_cos(35.0).1 + SKIN, 1e-6);
}

#[test]
fn it_stays_on_a_ledge_that_its_centre_is_over_and_falls_once_it_is_clear() {
    for hz in RATES {
        let ledge = [cuboid("ledge", [-5.0, -5.0, 0.0], [10.0; 3])];
        let mut run = Run::new(&ledge, capsule(), [-0.001, STAND, 0.0], hz);
        near(run.after(rest(), 3.0).distance([-0.001, STAND, 0.0].into()), 0.0, 1e-9);
        assert!(Run::new(&ledge, capsule(), [0.3, STAND, 0.0], hz).after(rest(), 3.0).y < -5.0);
    }
}

#[test]
fn it_climbs_a_kerb_of_its_step_height_and_none_that_is_higher() {
    for (hz, speed) in rates_and_speeds() {
        for (step, radius) in [(0.2, 0.35), (0.35, 0.35), (0.5, 0.2), (0.25, 0.6)] {
            for (height, degrees) in
                [(step, 0.0), (step, 60.0), (step + 0.01, 0.0), (step + 0.01, 60.0), (step + 0.12, 30.0)]
            {
                let movement = capsule().step_height(step).radius(radius).max_speed(speed);
                let kerb = cuboid("kerb", [501.0, 0.0, 0.0], [1000.0, 2.0 * height, 2000.0]);
                let mut run = Run::new(&[floor(0.0), kerb], movement, [0.0, radius + 0.551, 0.0], hz);
                let feet = run.after(heading(degrees), 6.0).y - radius - 0.551;
                let expected = if height == step { height } else { 0.0 };
                assert!(
                    (feet - expected).abs() < 2e-3,
                    "{hz} Hz, {speed} m/s, {step} {radius} {height} {degrees}: {feet}"
                );
            }
        }
    }
}

#[test]
fn it_takes_stairs_along_a_wall_and_through_a_low_doorway() {
    for (hz, speed) in rates_and_speeds() {
        let stair = |i: u64| cuboid(i, [101.0 + 0.3 * i as f64, 0.1 + 0.2 * i as f64, 0.0], [200.0, 0.2, 9.0]);
        let wall = cuboid("wall", [0.0, 0.0, 1.0], [900.0, 20.0, 1.0]);
        let lintel = cuboid("lintel", [2.5, 3.4, 0.0], [0.4, 1.0, 9.0]);
        let solids = [floor(0.0), wall, lintel, stair(0), stair(1), stair(2), stair(3), stair(4)];
        let mut run = Run::new(&solids, capsule().max_speed(speed).acceleration(1e5), [0.0, STAND, 0.0], hz);
        let end = run.after(go(1.0, 1.0), 9.0 / speed);
        assert!(end.x > 5.0 && (end.y - STAND - 1.0).abs() < 1e-6, "{hz} Hz, {speed} m/s: {end:?}");
    }
}

#[test]
fn jumping_at_a_wall_gains_no_more_than_a_jump() {
    for (hz, movement) in RATES
        .into_iter()
        .zip([capsule(), capsule().block_steep_slopes(false).stick_to_ground(false)].into_iter().cycle())
    {
        // Gravity first acts in the second step, which is as if the jump were faster by half a step of it.
        let apex = libm::pow(7.0 + 10.0 / hz, 2.0) / 40.0;
        let wall = cuboid("wall", [6.0, 0.0, 0.0], [10.0, 2.0 * (apex + 0.12), 20.0]);
        let states = Run::new(&[floor(0.0), wall], movement, [0.0, STAND, 0.0], hz).hold(go(1.0, 0.0).lift(true), 10.0);
        assert!(states.iter().all(|state| state.position.y < STAND + apex + 0.01 && state.position.x < 1.0), "{hz} Hz");
    }
}

#[test]
fn a_turning_deck_carries_it_round_and_a_turning_bar_sweeps_it_along() {
    let deck = |degrees| kinematic(cuboid("deck", [0.0, -0.5, 0.0], [12.0, 1.0, 1.0])).rotation(turn(UP, degrees));
    let bar = |degrees| {
        kinematic(
            Entity::new("bar").position([0.0, 1.0, 0.0]).collider(Collider::new(Primitive::Box).size([12.0, 1.0, 0.2])),
        )
        .rotation(turn(UP, degrees))
    };
    let (mut ride, mut sweep) = (
        Run::new(&[deck(0.0)], capsule(), [4.0, STAND, 0.0], 20.0),
        Run::new(&[floor(0.0), bar(0.0)], capsule(), [3.0, STAND, -0.5], 20.0),
    );
    for degrees in (1..=45).map(|tick| f64::from(2 * tick)) {
        for (run, solid) in [(&mut ride, deck(degrees)), (&mut sweep, bar(degrees / 2.0))] {
            run.snapshot = run.snapshot.with(&[solid], &[]).unwrap();
            run.state = carry_character(&run.state, &run.params, &run.snapshot).unwrap();
            assert!(run.step(rest()).on_floor);
        }
    }
    near(ride.state.position.distance([0.0, STAND, -4.0].into()), 0.0, 1e-6);
    near(-(sweep.state.position.x + sweep.state.position.z) / 2_f64.sqrt(), 0.1 + 0.35, 0.003);
}
