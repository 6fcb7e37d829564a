//! The controller against the equations, taken literally.

use twinstep::{CharacterMovement, CharacterState, Collider, Entity, Intent, MovementParams, Primitive, Vec3};

use crate::support::*;

/// The equations for a floor whose top is at 0 and a wall whose face is at `wall`, with nothing added.
fn literal(state: CharacterState, intent: Intent, p: &MovementParams, wall: f64, dt: f64) -> CharacterState {
    let (mut position, mut v) = (state.position.to_array(), state.velocity.to_array());
    let length = (intent.move_x * intent.move_x + intent.move_z * intent.move_z).sqrt();
    if length <= 1e-6 {
        (v[0], v[2]) = (0.0, 0.0);
    } else {
        let target = [intent.move_x / length * p.max_speed, intent.move_z / length * p.max_speed];
        let (dx, dz, most) = (target[0] - v[0], target[1] - v[2], p.acceleration * dt);
        let gap = (dx * dx + dz * dz).sqrt();
        [v[0], v[2]] = if gap <= most { target } else { [v[0] + dx / gap * most, v[2] + dz / gap * most] };
    }
    v[1] = match (state.on_floor, intent.lift) {
        (true, false) if v[1] <= 0.0 && intent.buoyancy <= 0.0 => 0.0,
        (true, true) => p.jump_speed,
        _ => v[1] + (intent.buoyancy - p.gravity) * dt,
    };
    let (lowest, furthest) = (p.radius + p.half_height, wall - p.radius);
    let (mut remaining, mut on_floor) = (v.map(|c| c * dt), false);
    for _ in 0..4 {
        let time = |gap: f64, travel: f64| if travel > gap + 1e-9 { gap / travel } else { f64::INFINITY };
        let (down, ahead) = (time(position[1] - lowest, -remaining[1]), time(furthest - position[0], remaining[0]));
        let (time, axis, side) = if down <= ahead { (down, 1, 1.0) } else { (ahead, 0, -1.0) };
        if time.is_infinite() {
            (0..3).for_each(|k| position[k] += remaining[k]);
            break;
        }
        (0..3).for_each(|k| position[k] += remaining[k] * time + if k == axis { side * SKIN } else { 0.0 });
        remaining = remaining.map(|c| c * (1.0 - time));
        (remaining[axis], v[axis]) = (0.0, 0.0);
        on_floor |= axis == 1;
    }
    let time = (position[1] - lowest) / p.floor_probe_distance;
    if !on_floor && v[1] <= 0.0 && time < 1.0 {
        position[1] += -p.floor_probe_distance * time + SKIN;
        on_floor = true;
    }
    if on_floor && v[1] < 0.0 {
        v[1] = 0.0;
    }
    CharacterState { position: position.into(), velocity: Vec3::from(v) + Vec3::ZERO, on_floor }
}

#[test]
fn open_ground_and_a_single_wall_keep_the_bits_of_the_equations() {
    let solids = [floor(0.0), cuboid("wall", [4.0, 0.0, 0.0], [2.0, 1000.0, 2000.0])];
    let mut at_the_wall = 0;
    for (seed, (hz, speed)) in rates_and_speeds().cycle().take(100).enumerate() {
        let random = &mut Random(seed as u64);
        let movement = plain().max_speed(speed).acceleration(random.pick(&[3.0, 50.0]));
        let mut run = Run::new(&solids, movement, [2.0, STAND, 0.0], hz);
        for (step, intent) in random.tape(300).into_iter().enumerate() {
            let intent = intent.buoyancy(if step % 50 < 3 { 6.0 } else { 0.0 });
            let expected = literal(run.state, intent, &run.params, 3.0, 1.0 / hz);
            assert_eq!(bits(&run.step(intent)), bits(&expected), "seed {seed}, step {step}");
            at_the_wall += usize::from(expected.position.x > 2.648);
        }
    }
    assert!(at_the_wall > 1000);
}

#[test]
fn a_fall_and_a_jump_are_semi_implicit_euler() {
    let mut fall = Run::new(&[], plain().gravity(12.0), [0.0, 50.0, 0.0], 30.0).airborne();
    near(fall.after(rest(), 1.0).y, 50.0 - 12.0 * (30.0 * 31.0 / 2.0) / 900.0, 1e-9);

    let mut run = Run::new(&[floor(0.0)], plain().gravity(10.0).jump_speed(6.0), [0.0, STAND, 0.0], 10.0);
    near(run.step(jump()).velocity.y, 6.0, 0.0);
    near(run.after(jump(), 0.5).y, STAND + 0.6 + 0.5 + 0.4 + 0.3 + 0.2 + 0.1, 1e-9);
    near(run.after(rest(), 1.0).y, STAND, 1e-9);
    assert!(run.state.on_floor && run.state.velocity == Vec3::ZERO);
}

#[test]
fn a_jump_lower_than_the_probe_still_leaves_the_floor() {
    let mut run = Run::new(&[floor(0.0)], plain().jump_speed(0.5), [0.0, STAND, 0.0], 60.0);
    assert!(!run.step(jump()).on_floor);
}

#[test]
fn only_the_direction_of_a_move_counts_and_no_move_is_a_stop() {
    for scale in [1e-5, 1.0, 1e200, 4e307] {
        let mut run = Run::new(&[floor(0.0)], plain().max_speed(10.0), [0.0, STAND, 0.0], 25.0);
        let intent = go(-4.0 * scale, 3.0 * scale);
        near(run.step(intent).velocity.length(), 2.0, 1e-12);
        let moving = run.after(intent, 1.0);
        near((run.state.velocity - Vec3::new(-8.0, 0.0, 6.0)).length(), 0.0, 1e-12);
        assert_eq!(run.step(go(5e-7, 0.0)), standing(moving.to_array()));
    }
}

#[test]
fn gravity_is_opt_in_and_buoyancy_lifts() {
    assert_eq!(Run::new(&[], CharacterMovement::new(), [0.0, 7.0, 0.0], 20.0).airborne().after(rest(), 1.0).y, 7.0);
    let mut run = Run::new(&[floor(0.0)], plain().gravity(10.0), [0.0, STAND, 0.0], 10.0);
    near(run.after(rest().buoyancy(9.0), 1.0).y, STAND, 1e-9);
    near(run.after(rest().buoyancy(13.0), 0.4).y, STAND + 3.0 * 0.01 * 10.0, 1e-9);
}

#[test]
fn the_slope_limit_is_included_and_nobody_creeps_on_a_ramp() {
    for (degrees, limit, is_floor) in
        [(45.0, 45.0, true), (45.01, 45.0, false), (30.0, 30.0, true), (61.0, 60.0, false)]
    {
        let ramp = yawed(&profile(&[(-90.0, -90.0 * tan(degrees)), (90.0, 90.0 * tan(degrees))]), 17.0);
        let mut run = Run::new(&[mesh(1, &ramp)], plain().max_slope_degrees(limit), [0.0, 2.0, 0.0], 60.0).airborne();
        let landed = run.after(rest(), 1.0);
        assert_eq!(run.state.on_floor, is_floor, "{degrees}° under a limit of {limit}°");
        assert_eq!((run.after(rest(), 5.0) - landed).length() < 1e-9, is_floor);
    }
}

#[test]
fn parameters_come_from_the_components() {
    let derive = |entity: Entity| twinstep::derive_movement_params(&entity).unwrap();
    assert_eq!(derive(Entity::new(1)), MovementParams::default());
    let defaults = MovementParams::default();
    assert_eq!([defaults.max_speed, defaults.gravity, defaults.radius, defaults.half_height], [5.0, 0.0, 0.35, 0.55]);

    let collider = Collider::new(Primitive::Capsule).size([1.0, 3.0, 1.0]).layers(["players"]);
    let fitted = derive(Entity::new(1).collider(collider).character_movement(walker().half_height(0.25)));
    assert_eq!([fitted.radius, fitted.half_height, fitted.step_height], [0.5, 0.25, 0.35]);
    assert_eq!([fitted.layers, fitted.collides_with], [["players"], ["players"]]);
}
