//! Edits that raise a heightfield over what rests on it.

use serde_json::{Value, json};
use twinstep::Kernel;

use crate::common::*;
use crate::support::*;

fn crate_at(id: u32, position: [f64; 3]) -> Value {
    body(id, position, json!({}), cuboid([0.5; 3]))
}

/// Lets `things` rest about a level field, gives it new heights and lets them rest again. Counts the edit's corrections.
fn raise(things: &[Value], height: impl Fn(f64, f64) -> f64) -> (Kernel, usize) {
    let mut kernel = shaped([&[fixed("ground", [0.0; 3], field(9, |_, _| 0.0))], things].concat());
    kernel.run(30);
    let edit = kernel.go(json!({"set": [{"id": "ground", "collider": field(9, height)}]}));
    kernel.run(40);
    (kernel, corrections(&edit).len())
}

#[test]
fn a_crate_ends_on_top_however_far_the_ground_rises() {
    for rise in [0.1, 0.2, 0.25, 0.3, 1.2, 30.0] {
        for [x, z] in [[3.0, 1.0], [0.5, 0.5], [-1.3, 0.4]] {
            let (kernel, lifted) = raise(&[crate_at(1, [x, 0.25, z])], |_, _| rise);
            close(kernel.position(1), [x, rise + 0.25, z], 0.02);
            assert_eq!(lifted, usize::from(rise > 0.1));
        }
    }
}

#[test]
fn a_stack_and_a_table_rise_whole() {
    let table = body(3, [2.0, 0.85, 2.0], json!({}), table());
    let (kernel, _) = raise(&[crate_at(1, [0.0, 0.25, 0.0]), crate_at(2, [0.0, 0.75, 0.0]), table], |_, _| 0.7);
    for (id, height) in [(1, 0.95), (2, 1.45), (3, 1.55)] {
        near(kernel.position(id).y, height, 0.01);
    }
}

#[test]
fn a_body_in_a_cave_or_away_from_the_edit_stays() {
    let cave = block("cave", [2.0, -2.5, 0.0], [2.0, 1.0, 2.0]);
    let things = [cave, crate_at(1, [2.0, -1.75, 0.0]), crate_at(2, [-3.0, 0.25, 0.0])];
    let (kernel, lifted) = raise(&things, |x, _| if x > 0.0 { 2.0 } else { -3.0 * f64::from(x == 0.0) });
    close(kernel.position(1), [2.0, -1.75, 0.0], 0.01);
    close(kernel.position(2), [-3.0, 0.25, 0.0], 0.01);
    assert_eq!(lifted, 0);
}

#[test]
fn a_crate_is_lifted_in_a_level_that_the_solver_holds_only_a_part_of() {
    let posts = (100..300).map(|i| block(i, [f64::from(i), 0.0, 50.0], [0.5; 3]));
    let (kernel, _) = raise(&Vec::from_iter(posts.chain([crate_at(1, [0.3, 0.25, 0.2])])), |_, _| 5.0);
    close(kernel.position(1), [0.3, 5.25, 0.2], 0.02);
}
