//! Rooms with many static bodies, of which the solver holds only those near a dynamic one.

use serde_json::{Value, json};
use twinstep::{Kernel, LoadMode};

use crate::common::play::{Dice, seeds};
use crate::common::*;

/// Unit boxes in rows of 50, 2 m apart, with their tops at y = 0 and the first at x = 100.
fn pillars(count: u32) -> impl Iterator<Item = Value> {
    (0..count).map(|i| block(1000 + i, [100.0 + f64::from(i % 50) * 2.0, -0.5, f64::from(i / 50) * 2.0], [1.0; 3]))
}

fn among_pillars(count: u32, config: Value, entities: impl IntoIterator<Item = Value>) -> Kernel {
    room_with(with(config, json!({"maxColliders": 100_000})), pillars(count).chain(entities).collect::<Vec<_>>())
}

fn drifting(entities: impl IntoIterator<Item = Value>) -> Kernel {
    among_pillars(100, json!({"gravity": [0, 0, 0]}), entities)
}

#[test]
fn a_spawn_allocates_no_more_in_a_large_level_even_after_an_abort() {
    let spawn = |id: u32| input(json!({"set": [cube(id, [100.0, 0.5, 0.0])], "remove": [id - 1]}));
    for config in [json!({}), json!({"exactAbort": true})] {
        let [small, large] = [100, 5000].map(|count| {
            let mut kernel = among_pillars(count, config.clone(), []);
            let mut twice = |id: u32| {
                kernel.prepare(kernel.tick() + 1, &spawn(id)).unwrap();
                kernel.abort();
                kernel.step(&spawn(id)).unwrap();
            };
            (1..5).for_each(&mut twice);
            allocation_counter::measure(|| twice(5)).bytes_total
        });
        assert!(large < 2 * small, "{large} bytes, and {small} in a small level");
    }
}

#[test]
fn a_body_lands_on_a_solid_that_was_far_away_and_rests() {
    let mut kernel = among_pillars(100, json!({}), [shot(1, [120.0, 30.0, 2.0], [0.0; 3])]);
    assert_eq!(events(&kernel.run(100)), ["contactStart 1 1060"]);
    close(kernel.position(1), [120.0, 0.1, 2.0], 0.01);
    kernel.begin(json!({}));
    kernel.abort();
    assert_eq!(events(&kernel.run(40)), [""; 0]);
    kernel.go(json!({"remove": [1060]}));
    kernel.run(20);
    assert!(kernel.position(1).y < -4.0);
}

#[test]
fn a_far_wall_stops_a_bullet_however_it_was_set_going() {
    let wall = || block("wall", [5.0, 0.0, 0.0], [0.02, 2.0, 2.0]);
    for speed in [20.0, 300.0, 1000.0] {
        let fired = drifting([wall(), shot(1, [0.0; 3], [speed, 0.0, 0.0])]);
        let mut struck = drifting([wall(), shot(1, [0.0; 3], [0.0; 3])]);
        struck.run(60);
        struck.go(
            json!({"set": [with(shot(2, [-0.2, 0.0, 0.0], [speed, 0.0, 0.0]), json!({"rigidBody": {"mass": 9}}))]}),
        );
        for mut kernel in [fired, struck] {
            kernel.run(20);
            assert!((4.0..5.0).contains(&kernel.position(1).x), "at {:?} from {speed} m/s", kernel.position(1));
        }
    }
}

#[test]
fn a_solid_that_comes_later_is_met() {
    let wall = |x: f64| block("wall", [x, 0.0, 0.0], [0.2, 2.0, 2.0]);
    // Within the ball's last search, beyond it, and moved there from far away.
    for (earlier, x) in [(None, 0.5), (None, 3.0), (Some(wall(-50.0)), 0.5), (Some(wall(-50.0)), 3.0)] {
        let mut kernel = drifting(earlier.into_iter().chain([shot(1, [0.0; 3], [1.0, 0.0, 0.0])]));
        kernel.run(1);
        kernel.go(json!({"set": [wall(x)]}));
        kernel.run(80);
        near(kernel.position(1).x, x - 0.2, 0.01);
    }
}

#[test]
fn a_solid_that_is_put_into_a_sleeping_body_moves_it() {
    let mut kernel = among_pillars(100, json!({}), [floor(), cube(1, [0.0, 0.5, 0.0])]);
    kernel.run(80);
    assert!(kernel.run(1)[0].moved.ids.is_empty());
    kernel.go(json!({"set": [block(1099, [0.0, 0.0, 0.0], [3.0, 0.4, 3.0])]}));
    kernel.run(40);
    near(kernel.position(1).y, 0.7, 0.01);
}

#[test]
fn what_a_flight_leaves_behind_is_let_go_but_for_anchors_and_supports() {
    let rope = json!({"joint": {"type": "rope", "bodyB": 1049, "maxDistance": 5}});
    let flyer = with(shot(3, [0.0; 3], [0.0; 3]), json!({"rigidBody": {"gravityScale": 0}}));
    let bodies = [cube(1, [100.0, 0.5, 0.0]), with(cube(2, [198.0, -5.5, 0.0]), rope), flyer];
    let mut kernel = among_pillars(2000, json!({}), bodies);
    let (cold, mut sizes, mut outputs) = (kernel.save().unwrap().len(), Vec::new(), kernel.run(2));
    for row in 1..40 {
        let start = json!({"position": [99.0, 0.3, 2 * row]});
        outputs.push(
            kernel.go(json!({"set": [{"id": 3, "transform": start, "rigidBody": {"linearVelocity": [1000, 0, 0]}}]})),
        );
        outputs.extend(kernel.run(1));
        if row % 3 == 0 {
            sizes.push(kernel.save().unwrap().len() - cold);
        }
    }
    assert!(sizes.iter().all(|&size| size < 4 * sizes[0]), "{sizes:?}");
    assert_eq!(events(&outputs), ["contactStart 1 1000"]);
    close(kernel.position(1), [100.0, 0.5, 0.0], 0.01);
    close(kernel.position(2), [198.0, -5.5, 0.0], 0.01);
}

#[test]
fn an_abort_equals_a_rebuild_and_a_save_or_a_fork_goes_on_exactly() {
    for seed in seeds(6) {
        let mut dice = Dice::new(seed);
        let rubble = (0..60).map(|i| block(2000 + i, dice.vector(6.0), [0.4; 3])).collect::<Vec<_>>();
        // Play takes the count of static bodies to and fro across the one from which they are many.
        let mut kernel = among_pillars(seed as u32 % 2 * 40, json!({}), dice.entities().into_iter().chain(rubble));
        for round in 0..9 {
            let mut twin = match round % 3 {
                0 => {
                    kernel.begin(dice.tick(&kernel));
                    kernel.abort();
                    Kernel::new(kernel.scene()).unwrap()
                }
                1 => Kernel::load(&kernel.save().unwrap(), LoadMode::Exact).unwrap(),
                _ => kernel.fork(),
            };
            for _ in 0..6 {
                let tick = dice.tick(&kernel);
                assert_eq!(kernel.go(tick.clone()).events, twin.go(tick).events, "seed {seed}, round {round}");
                assert_eq!(kernel.state_hash(), twin.state_hash(), "seed {seed}, round {round}");
            }
        }
    }
}
