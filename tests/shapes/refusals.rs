//! Bad geometry, masses and joints are refused by field, and change nothing.

use serde_json::{Value, json};

use crate::common::*;
use crate::support::*;

#[track_caller]
fn assert_refused(entity: Value, path: &str) {
    let mut kernel = room([post()]);
    let before = kernel.state_hash();
    let error = kernel.attempt(json!({"set": [with(entity, json!({"id": 1}))]})).unwrap_err();
    assert_eq!((error.path(), kernel.state_hash()), (&*format!("set[0].{path}"), before), "{error}");
}

#[test]
fn bad_shapes() {
    let flat = (0..20).map(|i| [libm::sin(f64::from(i)), f64::from(i), libm::sin(f64::from(i)) + f64::from(i)]);
    let altered = |shape| with(field(3, |_, _| 0.0), json!({"shape": shape}));
    let cases = [
        (hull(flat), "vertices"),
        (hull([[1.0; 3]; 9]), "vertices"),
        (hull([]), "vertices"),
        (json!({"shape": {"type": "convex", "vertices": [0, 1]}}), "vertices"),
        (compound([(); 0]), "parts"),
        (compound([ball(1.0), table()]), "parts[1].shape"),
        (compound([ball(1.0), ball(-1.0)]), "parts[1].shape.radius"),
        (compound([with(ball(1.0), json!({"rotation": [0, 0, 0, 0]}))]), "parts[0].rotation"),
        (compound([with(ball(1.0), json!({"traction": -1}))]), "parts[0].traction"),
        (altered(json!({"rows": 4})), "heights"),
        (altered(json!({"rows": 1, "columns": 9})), "rows"),
        (altered(json!({"spacing": 0})), "spacing"),
        (altered(json!({"holes": [0]})), "holes"),
        (altered(json!({"holes": [0, 2]})), "holes[1]"),
    ];
    for (collider, path) in cases {
        assert_refused(json!({"collider": collider}), &format!("collider.shape.{path}"));
    }
    assert_refused(json!({"collider": hull(corners([1e-7; 3]))}), "collider.shape");
    let leaning = with(cuboid([1.0; 3]), json!({"rotation": turn([0.0, 0.0, 1.0], 0.5)}));
    assert_refused(scaled(json!({"collider": compound([leaning])}), [2.0, 1.0, 1.0]), "transform.scale");
}

#[test]
fn numbers_that_are_not_finite() {
    use twinstep::{Collider, Entity, Heightfield, Hull, Shape, TickInput};
    let mut heights = vec![0.0; 12];
    heights[7] = f64::NAN;
    let cases: [(Shape, _); 2] = [
        (Hull::new(heights.clone()).into(), "vertices[7]"),
        (Heightfield::new(3, 4, 1.0, heights, &[]).into(), "heights[7]"),
    ];
    for (shape, path) in cases {
        let error =
            room([post()]).step(&TickInput::new().set(Entity::new(1).collider(Collider::new(shape)))).unwrap_err();
        assert_eq!(error.path(), format!("set[0].collider.shape.{path}"));
    }
}

#[test]
fn bad_masses_and_materials() {
    assert_refused(json!({"rigidBody": {"inertia": "round"}}), "rigidBody.inertia");
    assert_refused(json!({"rigidBody": {"inertia": [1, 0, 1]}}), "rigidBody.inertia.y");
    assert_refused(json!({"rigidBody": {"centerOfMass": [1e9, 0, 0]}}), "rigidBody.centerOfMass.x");
    assert_refused(json!({"collider": {"shape": "box", "frictionCombine": "sum"}}), "collider.frictionCombine");
    assert_refused(json!({"collider": {"shape": "box", "impactSpeed": -1}}), "collider.impactSpeed");
}

#[test]
fn bad_joints() {
    let cases = [
        (json!({"type": "cone"}), "swingAngle"),
        (json!({"type": "cone", "swingAngle": 4}), "swingAngle"),
        (json!({"type": "cone", "swingAngle": 1, "limits": {"min": 0, "max": 1}}), "limits"),
        (json!({"type": "spherical", "twist": {"min": 0, "max": 1}}), "twist"),
        (json!({"type": "generic", "axes": {"w": "free"}}), "axes.w"),
        (json!({"type": "generic", "axes": {"x": "loose"}}), "axes.x"),
        (json!({"type": "fixed", "breakForce": -1}), "breakForce"),
    ];
    for (joint, path) in cases {
        assert_refused(
            json!({"rigidBody": {}, "joint": with(joint, json!({"bodyB": "post"}))}),
            &format!("joint.{path}"),
        );
    }
}
