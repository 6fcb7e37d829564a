//! Many bodies that are put in one spot.

use serde_json::{Value, json};
use twinstep::{CorrectionCode, Vec3};

use crate::support::*;

fn ids(count: usize) -> Vec<String> {
    (0..count).map(|i| format!("body {i}")).collect()
}

/// Balls of `radius` within 10 cm of each other.
fn burst(ids: &[String], [x, y, z]: [f64; 3], radius: f64, rigid_body: &Value) -> Vec<Value> {
    let mut next = noise(5);
    let mut near = move |c: f64| c + 0.05 * next();
    ids.iter().map(|id| body(id, [near(x), near(y), near(z)], rigid_body.clone(), ball(radius))).collect()
}

#[track_caller]
fn assert_apart(room: &Room, ids: &[String], least: f64) {
    let centres: Vec<Vec3> = ids.iter().map(|id| room.at(id)).collect();
    for (i, &a) in centres.iter().enumerate() {
        centres[..i].iter().for_each(|&b| assert!((a - b).length() > least, "{a:?} is in {b:?}"));
    }
}

#[test]
fn a_burst_is_apart_after_one_tick_and_has_not_been_thrown() {
    let ids = ids(200);
    let mut room = room(json!([floor()]));
    room.run(1);
    let output = room.step(json!({"set": burst(&ids, [0.0, 3.0, 0.0], 0.1, &json!({}))}));
    assert!(output.events.is_empty());
    assert_eq!(codes(&output), [CorrectionCode::BodyDisplaced; 200]);
    assert_apart(&room, &ids, 0.2);
    for id in &ids {
        near((room.velocity(id) - Vec3::new(0.0, -9.81 / 20.0, 0.0)).length(), 0.0, 1e-4);
        assert!((room.at(id) - Vec3::new(0.0, 3.0, 0.0)).length() < 2.0);
    }
}

#[test]
fn thin_coins_that_fill_a_spot_are_a_burst_though_few_of_them_overlap() {
    let ids = ids(200);
    let mut coins = burst(&ids, [0.0; 3], 1.0, &json!({}));
    coins.iter_mut().for_each(|coin| coin["collider"] = json!({"shape": "disc", "size": [0.03, 0.003, 0.03]}));
    // All of them would otherwise touch a dozen others. One in a corner may be left out.
    assert!(room(json!(coins)).run(1)[0].events.len() < 20);
}

#[test]
fn a_burst_that_is_thrown_apart_does_not_run_into_itself() {
    let (ids, mut next) = (ids(64), noise(9));
    let mut balls = burst(&ids, [0.0; 3], 0.1, &json!({}));
    balls
        .iter_mut()
        .for_each(|ball| ball["rigidBody"] = json!({"linearVelocity": [5.0 * next(), 5.0 * next(), 5.0 * next()]}));
    let mut room = weightless(json!(balls));
    room.run(1);
    let outward = ids.iter().filter(|id| {
        let (at, velocity) = (room.at(id), room.velocity(id));
        (at - velocity * 0.05 + velocity * 1e-3).length() > (at - velocity * 0.05).length()
    });
    assert!(outward.count() > 56);
}

#[test]
fn a_burst_stays_on_its_side_of_walls_and_floors_and_out_of_other_bodies() {
    for is_new in [true, false] {
        let level = vec![
            fixed("floor", [0.0; 3], sheet(2, |u, v| [50.0 * u, 0.0, 50.0 * v])),
            fixed("wall", [0.2, 0.0, 0.0], sheet(2, |u, v| [0.0, 50.0 * u, 50.0 * v])),
            fixed("pane", [0.0, 0.0, 0.2], cuboid([100.0, 100.0, 0.01])),
            unit_crate("crate", [-0.8, 0.5, -0.8], json!({})),
        ];
        let ids = ids(100);
        let balls = burst(&ids, [0.0; 3], 0.1, &json!({}));
        let mut room = room(json!([]));
        let ticks = if is_new { vec![[level, balls].concat()] } else { vec![level, balls] };
        ticks.iter().for_each(|set| _ = room.step(json!({"set": set})));
        assert_apart(&room, &ids, 0.2);
        near((room.at("crate") - Vec3::new(-0.8, 0.5, -0.8)).length(), 0.0, 0.002);
        for at in ids.iter().map(|id| room.at(id)) {
            assert!(at.x < 0.101 && at.y > 0.09 && at.z < 0.101, "{at:?}");
        }
    }
}

#[test]
fn bursts_of_different_sizes_and_ticks_keep_out_of_each_other() {
    let ids = ids(90);
    let mut room = weightless(json!(
        [burst(&ids[..30], [0.0; 3], 0.1, &json!({})), burst(&ids[30..60], [0.0; 3], 0.5, &json!({}))].concat()
    ));
    room.run(1);
    room.step(json!({"set": burst(&ids[60..], [0.0; 3], 0.1, &json!({}))}));
    assert_apart(&room, &ids, 0.2);
    assert!(ids.iter().all(|id| room.velocity(id) == Vec3::ZERO));
}

#[test]
fn a_burst_keeps_to_the_plane_that_it_is_locked_to() {
    let ids = ids(40);
    let mut balls = burst(&ids, [0.0, 1.0, 0.0], 0.1, &json!({"lockTranslations": [false, false, true]}));
    balls.iter_mut().for_each(|ball| ball["transform"]["position"][2] = json!(0));
    let mut room = room(json!(balls));
    room.run(1);
    assert_apart(&room, &ids, 0.2);
    assert!(ids.iter().all(|id| room.at(id).z == 0.0));
}

#[test]
fn bodies_in_one_spot_that_do_not_collide_stay_there_and_still_meet_others() {
    let cube = |level: u32, layer: u32| {
        let collider = json!({"shape": "box", "layers": [format!("layer {layer}")]});
        body(&format!("{level} {layer}"), [0.0, 0.5 + 2.5 * f64::from(level), 0.0], json!({}), collider)
    };
    let mut room = room((0..12).flat_map(|layer| [cube(0, layer), cube(1, layer)]).chain([floor()]).collect());
    room.run(60);
    (0..12).for_each(|layer| near(room.at(&format!("1 {layer}")).y, 1.5, 0.01));
}

#[test]
fn a_tight_stack_is_no_burst() {
    let place = |i: usize| [i % 3, i / 9, i / 3 % 3].map(|c| 0.9 * c as f64);
    let ids = ids(27);
    let mut room = weightless(ids.iter().enumerate().map(|(i, id)| unit_crate(id, place(i), json!({}))).collect());
    assert!(room.run(1)[0].corrections.is_empty());
    ids.iter().enumerate().for_each(|(i, id)| near((room.at(id) - Vec3::from(place(i))).length(), 0.0, 0.2));
}

#[test]
fn a_burst_in_a_large_level_stops_at_walls_that_no_body_was_near() {
    let far = (0..200).map(|i| fixed(&format!("far {i}"), [100.0 + 2.0 * f64::from(i), 0.0, 0.0], cuboid([1.0; 3])));
    let wall = fixed("wall", [1.0, 0.0, 0.0], cuboid([0.02, 50.0, 50.0]));
    let mut room = room(far.chain([wall]).collect());
    let ids = ids(200);
    room.run(1);
    room.step(json!({"set": burst(&ids, [0.0; 3], 0.1, &json!({}))}));
    assert!(ids.iter().all(|id| room.at(id).x < 0.891));
}

#[test]
fn a_wall_that_goes_in_the_same_tick_does_not_hold_a_burst_back() {
    for change in [json!({"remove": ["wall"]}), json!({"set": [{"id": "wall", "collider": {"collision": "trigger"}}]})]
    {
        let mut room = room(json!([fixed("wall", [0.3, 0.0, 0.0], cuboid([0.02, 50.0, 50.0]))]));
        let (ids, mut input) = (ids(200), json!({"remove": change["remove"], "set": []}));
        room.run(1);
        let others = change["set"].as_array().into_iter().flatten().cloned();
        input["set"] = burst(&ids, [0.0; 3], 0.1, &json!({})).into_iter().chain(others).collect();
        room.step(input);
        assert!(ids.iter().any(|id| room.at(id).x > 0.4));
    }
}

#[test]
fn a_burst_stays_on_its_side_of_a_dynamic_wall() {
    let mut room =
        room(json!([floor(), body("door", [0.5, 1.5, 0.0], json!({"mass": 100}), cuboid([0.2, 3.0, 12.0]))]));
    let ids = ids(200);
    room.run(40);
    room.step(json!({"set": burst(&ids, [0.0, 0.5, 0.0], 0.1, &json!({}))}));
    assert_apart(&room, &ids, 0.2);
    assert!(ids.iter().all(|id| room.at(id).x < 0.301));
}
