//! Heightfields.

use serde_json::json;
use twinstep::{Filter, Ray, Vec3};

use crate::common::*;
use crate::support::*;

#[test]
fn a_sample_is_where_its_row_and_column_say() {
    let heights = Vec::from_iter((0..15).map(|i| f64::from(i * i % 7)));
    let shape = json!({"type": "heightfield", "rows": 3, "columns": 5, "spacing": 2, "heights": heights});
    let kernel = room([scaled(fixed(1, [10.0, 1.0, 0.0], json!({"shape": shape})), [1.0, 2.0, 3.0])]);
    for (i, height) in (0..15).zip(heights) {
        let [x, z] = [f64::from(i % 5 - 2) * 2.0, f64::from(i / 5 - 1) * 6.0].map(|along| along * 0.99999);
        near(top(&kernel, 10.0 + x, z).unwrap().point.y, 1.0 + 2.0 * height, 1e-3);
    }
    assert_eq!(top(&kernel, 14.01, 0.0), None);
}

#[test]
fn a_level_ray_finds_the_one_peak_of_a_plain() {
    let kernel = room([fixed(1, [0.0; 3], field(201, |x, z| if (x, z) == (70.0, -30.0) { 4.0 } else { 0.0 }))]);
    let along = |z| kernel.raycast(&Ray::new([-500.0, 1.0, z], [1.0, 0.0, 0.0]), &Filter::new()).unwrap();
    close(along(-30.0).unwrap().point, [69.25, 1.0, -30.0], 1e-3);
    assert_eq!(along(-28.0), None);
}

#[test]
fn bodies_rays_and_characters_go_through_a_hole() {
    let holes = [4, 6, 4, 7, 5, 6, 5, 7];
    let ground = fixed("ground", [0.0; 3], with(field(11, |_, _| 0.0), json!({"shape": {"holes": holes}})));
    let kernel = room([&ground]);
    assert_eq!((top(&kernel, 1.5, -0.5), top(&kernel, -0.5, 1.5).is_some()), (None, true));
    for (x, falls) in [(2.0, true), (-2.0, false)] {
        for thing in [cube(1, [x, 1.0, 0.0]), hero(1, [x, 1.0, 0.0])] {
            let mut kernel = room([&ground, &thing]);
            (0..20).for_each(|_| drop(kernel.go(json!({"intents": [{"entity": 1}]}))));
            assert_eq!(kernel.position(1).y < -1.0, falls, "{thing}");
        }
    }
}

#[test]
fn a_ball_rolls_down_a_hill_at_five_sevenths() {
    let normal = Vec3::new(-0.2, 1.0, -0.1) * (1.0 / 1.05f64.sqrt());
    let roller = body(1, [normal.x, normal.y, normal.z].map(|along| 0.3 * along), json!({}), ball(0.3));
    let mut kernel = shaped([fixed("hill", [0.0; 3], field(41, |x, z| 0.2 * x + 0.1 * z)), roller]);
    kernel.run(60);
    near(kernel.linear(1).length(), 5.0 / 7.0 * G * (0.05f64 / 1.05).sqrt() * 3.0, 0.1);
    near(kernel.position(1).dot(normal), 0.3, 0.01);
}

#[test]
fn an_edit_of_the_heights_drops_what_slept_on_them() {
    let mut kernel = shaped([fixed("ground", [0.0; 3], field(9, |_, _| 0.0)), cube(1, [0.3, 0.5, 0.2])]);
    kernel.run(60);
    assert_asleep(&mut kernel);
    kernel.go(json!({"set": [{"id": "ground", "collider": field(9, |_, _| -1.0)}]}));
    kernel.run(40);
    near(kernel.position(1).y, -0.5, 0.01);
}
