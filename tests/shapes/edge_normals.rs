//! The normal of a round shape that is cast at an edge or a corner.

use twinstep::{Filter, Primitive, QueryShape, Vec3};

use crate::common::play::Dice;
use crate::common::*;
use crate::support::*;

#[test]
fn the_normal_of_a_ball_on_a_hull_points_at_its_centre() {
    let mut dice = Dice::new(4);
    let kernel = room([fixed(1, [0.0; 3], hull(Vec::from_iter((0..15).map(|_| dice.vector(1.5)))))]);
    let mut errors = Vec::new();
    for _ in 0..1000 {
        let [out, aim] = [1.0, 1.5].map(|reach| Vec3::from(dice.vector::<3>(reach)));
        let start = out * (8.0 / out.length());
        let direction = (aim - start) * (1.0 / (aim - start).length());
        let ball = QueryShape::new(Primitive::Sphere, start);
        if let Some(hit) = kernel.shapecast(&ball, direction, 20.0, &Filter::new()).unwrap() {
            errors.push(((start + direction * hit.distance - hit.point) * 2.0 - hit.normal).length().to_degrees());
        }
    }
    let over = Vec::from_iter(errors.iter().filter(|&&degrees| degrees > 1.0));
    assert!(errors.len() > 500 && over.is_empty(), "{over:?}");
}

#[test]
fn a_ball_or_a_capsule_just_over_an_edge_does_not_get_the_normal_of_the_face() {
    for solid in [cuboid([2.0; 3]), hull(corners([2.0; 3]))] {
        let kernel = room([fixed(1, [0.0; 3], solid)]);
        for (primitive, height) in [(Primitive::Sphere, 0.06), (Primitive::Capsule, 0.3)] {
            for degrees in [0.0_f64, 1.0, 3.0, 6.0, 20.0] {
                let (sine, cosine) = libm::sincos(degrees.to_radians());
                let shape = QueryShape::new(primitive, [1.0 + 0.03 * sine, 3.0, 0.2]).size([0.06, height, 0.06]);
                let hit = kernel.shapecast(&shape, Vec3::new(0.0, -1.0, 0.0), 5.0, &Filter::new()).unwrap().unwrap();
                close(hit.normal, [sine, cosine, 0.0], 3e-3);
            }
        }
    }
}
