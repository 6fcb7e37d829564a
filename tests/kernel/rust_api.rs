//! What only Rust has: maths, conversions, rows, poses, batches and shared queries.

use std::f64::consts::FRAC_PI_2;

use nalgebra::{Isometry3, Point3, UnitQuaternion, Vector3};
use serde_json::json;
use twinstep::{Filter, Pose, Quat, Ray, Vec3};

use crate::common::*;

#[track_caller]
fn same(ours: Vec3, theirs: impl Into<Vec3>) {
    near(ours.distance(theirs.into()), 0.0, 1e-12);
}

#[test]
fn vector_maths_agrees_with_nalgebra() {
    let (a, b) = (Vector3::new(1.0, -2.0, 0.5), Vector3::new(-3.0, 0.25, 4.0));
    let (u, v) = (Vec3::from(a), Vec3::from(b));
    assert_eq!((u, Vector3::from(u), Vec3::from(Point3::from(u))), (Vec3::new(1.0, -2.0, 0.5), a, u));
    near(u.dot(v), a.dot(&b), 1e-12);
    near(u.distance(v), (a - b).norm(), 1e-12);
    same(u.cross(v), a.cross(&b));
    same(u.lerp(v, 0.3), a.lerp(&b, 0.3));
    same(u.direction().unwrap(), a.normalize());
    assert_eq!(Vec3::ZERO.direction(), None);
    let mut sum = u / 4.0;
    sum += v;
    sum -= u;
    same(sum, a / 4.0 + b - a);
}

#[test]
fn rotations_and_poses_agree_with_nalgebra() {
    let quarter = Quat::from_axis_angle(Vec3::new(0.0, 7.0, 0.0), FRAC_PI_2);
    same(quarter.rotate(Vec3::new(1.0, 0.0, 0.0)), [0.0, 0.0, -1.0]);
    assert_eq!(Quat::from_axis_angle(Vec3::ZERO, 1.0), Quat::IDENTITY);

    let a = Isometry3::new(Vector3::new(1.0, 2.0, 3.0), Vector3::new(0.3, -1.1, 0.4));
    let b = Isometry3::new(Vector3::new(-4.0, 0.0, 1.0), Vector3::new(-0.9, 0.2, 0.7));
    let (p, q, point) = (Pose::from(a), Pose::from(b), Point3::new(0.5, -1.0, 2.0));
    same(p.transform_point(point.into()), a * point);
    same(p.towards(q, 0.3).transform_point(point.into()), a.lerp_slerp(&b, 0.3) * point);
    same((p.rotation * q.rotation.inverse()).rotate(point.into()), a.rotation * b.rotation.inverse() * point);
    assert_eq!(Isometry3::from(p), a);
    assert_eq!(UnitQuaternion::from(Quat::new(0.0, 0.0, 0.0, 5.0)), UnitQuaternion::identity());
}

#[cfg(feature = "mint")]
#[test]
fn mint_gets_each_component_in_its_place() {
    let (vector, rotation) = (Vec3::new(1.0, 2.0, 3.0), Quat::new(1.0, 2.0, 3.0, 4.0));
    let theirs = mint::Quaternion { v: mint::Vector3 { x: 1.0, y: 2.0, z: 3.0 }, s: 4.0 };
    assert_eq!((rotation.into(), vector.into()), (theirs, theirs.v));
    assert_eq!((theirs.into(), theirs.v.into()), (rotation, vector));
    assert_eq!(Vec3::from(mint::Point3::from(vector)), vector);
}

#[test]
fn rows_and_poses_say_what_the_entities_say() {
    let mut kernel = room(pile(6));
    let output = kernel.run(12).pop().unwrap();
    assert_eq!(output.moved.rows().len(), 6);
    for row in output.moved.rows() {
        let entity = kernel.get(row.id).unwrap();
        let body = entity.rigid_body.unwrap();
        assert_eq!(row.pose, Pose { position: entity.transform.position, rotation: entity.transform.rotation });
        assert_eq!((row.linear_velocity, row.angular_velocity), (body.linear_velocity, body.angular_velocity));
        assert_eq!(kernel.pose(row.id), Some(row.pose));
    }
    let committed = kernel.pose(5);
    kernel.begin(json!({"set": [placed(5, [9.0; 3])]}));
    assert_eq!((kernel.pose(5), kernel.pose("nobody")), (committed, None));
}

fn down(x: f64) -> Ray {
    Ray::new([x, 10.0, 0.0], [0.0, -1.0, 0.0])
}

#[test]
fn a_batch_gives_a_result_for_each_ray_and_names_a_bad_one() {
    let kernel = room([floor(), block(1, [0.0, 1.0, 0.0], [2.0; 3])]);
    let hits = kernel.raycast_many(&[down(0.0), down(500.0), down(5.0)], &Filter::new()).unwrap();
    let distances: Vec<_> = hits.iter().map(|hit| hit.as_ref().map(|hit| hit.distance)).collect();
    assert_eq!(distances, [Some(8.0), None, Some(10.0)]);
    let error = kernel.raycast_many(&[down(0.0), down(f64::NAN)], &Filter::new()).unwrap_err();
    assert_eq!(error.path(), "rays[1].origin.x");
}

#[test]
fn threads_that_share_a_kernel_get_what_one_thread_gets() {
    let mut kernel = room(pile(30));
    let rays: Vec<_> = (0..50).map(|i| down(f64::from(i) * 0.05 - 1.0)).collect();
    let ask = |kernel: &twinstep::Kernel| {
        let rewound = Filter::new().at_tick(kernel.tick() as f64 - 0.5);
        let hits = [Filter::new(), rewound].map(|filter| kernel.raycast_many(&rays, &filter).unwrap());
        (hits, kernel.state_hash(), kernel.collision_snapshot().unwrap().to_bytes())
    };
    for _ in 0..10 {
        // Each tick leaves the trees and the hash out of date, so the threads race to refresh them.
        kernel.run(1);
        let expected = ask(&kernel.fork());
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| assert!(ask(&kernel) == expected));
            }
        });
    }
}
