//! What a steady tick allocates outside the backend.

use serde_json::json;

use crate::common::tamper::Tamper;
use crate::common::*;

/// The five lists of `moved`, and `characters`.
const LISTS_OF_AN_OUTPUT: u64 = 6;

#[test]
fn a_steady_tick_allocates_its_output_and_nothing_else() {
    let sliders =
        (0..50).map(|i| with(cube(i, [f64::from(i) * 2.0 - 50.0, 0.5, 0.0]), json!({"collider": {"friction": 0}})));
    let walkers = (0..5).map(|i| hero(100 + i, [f64::from(i) * 2.0, STAND, -20.0]));
    let fixtures =
        [with(floor(), json!({"collider": {"friction": 0}})), trigger("zone", [0.0, 1.0, 0.0], [9.0, 4.0, 80.0])];
    let entities: Vec<_> = sliders.chain(walkers).chain(fixtures).collect();
    let mut kernel = Tamper::reporting(|_| ()).run(scene(json!({}), entities));
    let steady = input(json!({
        "commands": Vec::from_iter((0..50).map(|i| json!({"entity": i, "launch": [0, 0, 0.5]}))),
        "intents": Vec::from_iter((0..5).map(|i| json!({"entity": 100 + i, "move": {"x": 1, "z": 0}}))),
    }));
    (0..40).for_each(|_| drop(kernel.step(&steady).unwrap()));

    let counts = [(); 20].map(|()| {
        let tick = || {
            let output = kernel.step(&steady).unwrap();
            assert_eq!((output.moved.ids.len(), output.characters.len(), output.events.len()), (50, 5, 0));
        };
        allocation_counter::measure(tick).count_total
    });
    assert_eq!(counts, [LISTS_OF_AN_OUTPUT; 20]);
}
