//! Hulls and compounds that fit together, or stand on one another.

use std::f64::consts::TAU;

use serde_json::{Value, json};
use twinstep::{Kernel, Vec3};

use crate::common::*;
use crate::support::*;

/// One of `count` equal slices of a cylinder that stands on the origin, 1 m high and 1 m in radius.
fn slice(index: u32, count: u32) -> Value {
    let rim = [index, index + 1].map(|i| TAU * f64::from(i) / f64::from(count));
    let [a, b] = rim.map(|angle| [libm::cos(angle), libm::sin(angle)]);
    hull([0.0, 1.0].into_iter().flat_map(|y| [[0.0, y, 0.0], [a[0], y, a[1]], [b[0], y, b[1]]]))
}

/// It stands on its origin, and is 0.75 m high.
fn desk() -> Value {
    let legs = [[-0.5, -0.3], [-0.5, 0.3], [0.5, -0.3], [0.5, 0.3]];
    let legs = legs.map(|[x, z]| part(cuboid([0.05, 0.7, 0.05]), [x, 0.35, z]));
    compound([&[part(cuboid([1.2, 0.05, 0.8]), [0.0, 0.725, 0.0])][..], &legs].concat())
}

/// A flat square of four bars that lies on its origin, and is 0.1 m high.
fn frame() -> Value {
    let along_x = [0.45, -0.45].map(|z| part(cuboid([1.0, 0.1, 0.1]), [0.0, 0.05, z]));
    let along_z = [0.45, -0.45].map(|x| part(cuboid([0.1, 0.1, 1.0]), [x, 0.05, 0.0]));
    compound([along_x, along_z].concat())
}

/// Each is `rise` above the last and turned by `twist` more.
fn stack(collider: &Value, count: u32, rise: f64, twist: f64) -> Kernel {
    let layer = |i: u32| {
        let unturned = body(i, [0.0, rise * f64::from(i), 0.0], json!({"mass": 12}), collider.clone());
        turned(unturned, turn([0.0, 1.0, 0.0], twist * f64::from(i)))
    };
    shaped(Vec::from_iter((0..count).map(layer).chain([floor()])))
}

/// The last tick of 400 in which anything moved, and the furthest that `id` was from the Y axis.
fn settle(kernel: &mut Kernel, id: u32) -> (usize, f64) {
    (0..400).fold((0, 0.0), |(last, sway), tick| {
        let is_still = kernel.go(json!({})).moved.ids.is_empty();
        let Vec3 { x, z, .. } = kernel.position(u64::from(id));
        (if is_still { last } else { tick }, Vec3::new(x, 0.0, z).length().max(sway))
    })
}

#[test]
fn the_slices_of_a_cylinder_stay_where_they_fit() {
    let furthest = [4, 6, 8, 12, 16, 24].map(|count| {
        let slices = (0..count).map(|i| body(i, [0.0; 3], json!({}), slice(i, count)));
        let mut kernel = shaped(Vec::from_iter(slices.chain([floor()])));
        assert_eq!(kernel.run(100).iter().flat_map(corrections).count(), 0);
        (0..count).map(|i| kernel.position(u64::from(i)).length()).fold(0.0, f64::max)
    });
    assert!(furthest.iter().all(|&distance| distance < 1e-3), "{furthest:?}");
}

#[test]
fn no_two_slices_that_touch_push_each_other() {
    for count in [8, 12] {
        for pair in (0..count).flat_map(|a| (0..a).map(move |b| [a, b])) {
            let mut kernel = shaped_weightless(pair.map(|i| body(i, [0.0; 3], json!({}), slice(i, count))));
            kernel.run(5);
            assert!(pair.iter().all(|&i| kernel.position(u64::from(i)).length() < 1e-3), "{pair:?} of {count}");
        }
    }
}

#[test]
fn a_burst_leaves_the_compounds_beside_it_where_they_are() {
    let balls = (10..20).map(|i| body(i, [0.0, 0.5, 0.0], json!({}), ball(0.35)));
    let frames = (0..2).map(|i| body(i, [0.0, 0.4 + 0.1 * f64::from(i), 0.0], json!({}), frame()));
    let mut kernel = shaped_weightless(Vec::from_iter(balls.chain(frames)));
    assert_eq!(corrections(&kernel.go(json!({}))).len(), 10);
    close(kernel.position(0), [0.0, 0.4, 0.0], 1e-3);
    close(kernel.position(1), [0.0, 0.5, 0.0], 1e-3);
}

#[test]
fn stacked_tables_come_to_rest() {
    let mut results = Vec::new();
    for count in 4..=6 {
        for (rise, twist) in [(0.75, 0.0), (0.75, 0.05), (0.755, 0.05)] {
            let mut kernel = stack(&desk(), count, rise, twist);
            results.push(settle(&mut kernel, count - 1));
            near(kernel.position(u64::from(count - 1)).y, 0.75 * f64::from(count - 1), 0.01);
        }
    }
    assert!(results.iter().all(|&(last, sway)| last < 40 && sway < 0.02), "{results:?}");
}

#[test]
fn stacked_frames_do_not_creep() {
    let results = [4, 6, 10].map(|count| settle(&mut stack(&frame(), count, 0.1, 0.0), count - 1));
    assert!(results.iter().all(|&(last, sway)| last < 40 && sway < 0.01), "{results:?}");
}
