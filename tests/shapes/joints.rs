//! Cone and generic joints, and joints that break.

use std::f64::consts::FRAC_PI_2;

use serde_json::{Value, json};
use twinstep::{Kernel, Vec3, apply_changes};

use crate::common::*;
use crate::support::*;

/// A 20 cm cube, joined to the post.
fn hung(position: [f64; 3], rigid_body: Value, joint: Value) -> [Value; 2] {
    let joint = with(json!({"bodyA": "post", "bodyB": "it", "anchorB": position.map(|along| -along)}), joint);
    [post(), with(body("it", position, rigid_body, cuboid([0.2; 3])), json!({"joint": joint}))]
}

fn breaks(kernel: &mut Kernel, ticks: usize) -> Vec<String> {
    events(&kernel.run(ticks)).into_iter().filter(|event| event.starts_with("jointBreak")).collect()
}

#[test]
fn a_cone_is_round_at_any_width_and_about_any_axis() {
    for (axis, across) in [([0.0, 0.0, 1.0], [1.0, 0.0, 0.0]), ([0.6, 0.8, 0.0], [0.0, 0.0, 1.0])] {
        for (swing, bearing) in [(0.2, 0.0), (0.2, 0.8), (1.0, 2.3), (2.2, 0.8), (2.2, 4.0)] {
            let (along, across) = (Vec3::from(axis), Vec3::from(across));
            let way = (across * libm::cos(bearing) + along.cross(across) * libm::sin(bearing)) * 2.0;
            let joint = json!({"type": "cone", "axis": axis, "swingAngle": swing});
            let spin = along.cross(way);
            let mut kernel =
                shaped_weightless(hung(axis, json!({"linearVelocity": way, "angularVelocity": spin}), joint));
            let angles = (0..40).map(|_| (kernel.run(1), libm::acos(kernel.position("it").dot(along).min(1.0))).1);
            near(angles.fold(0.0, f64::max), swing, 0.03);
        }
    }
}

#[test]
fn a_cone_twists_between_its_limits_or_freely() {
    let limits = json!({"min": -0.3, "max": 0.9});
    for (twist, spin, angle) in [(&limits, 1.0, 0.9), (&limits, -1.0, -0.3), (&Value::Null, 1.0, 2.0)] {
        let joint = json!({"type": "cone", "axis": [0, 1, 0], "swingAngle": 0.5, "twist": twist});
        let mut kernel = shaped_weightless(hung([0.0, 1.0, 0.0], json!({"angularVelocity": [0, spin, 0]}), joint));
        kernel.run(40);
        let q = rotation(&kernel, "it");
        near(2.0 * libm::atan2(q.y, q.w), angle, 0.02);
    }
}

#[test]
fn a_generic_joint_frees_each_axis_of_its_frame_alone() {
    // The frame's x, y and z are the room's y, -x and z.
    let ways = [[0.0, 1.0, 0.0], [-1.0, 0.0, 0.0], [0.0, 0.0, 1.0]].map(Vec3::from);
    for (index, name) in ["x", "y", "z", "turnX", "turnY", "turnZ"].into_iter().enumerate() {
        let joint = json!({"type": "generic", "frame": turn([0.0, 0.0, 1.0], FRAC_PI_2), "axes": {name: "free"}});
        let (start, way) = (Vec3::new(0.3, 0.5, 0.7), ways[index % 3]);
        let mut kernel =
            shaped_weightless(hung([0.0; 3], json!({"linearVelocity": start, "angularVelocity": start}), joint));
        kernel.run(6);
        let kept = way * start.dot(way);
        close(kernel.linear("it"), if index < 3 { kept } else { Vec3::ZERO }, 0.01);
        close(kernel.angular("it"), if index < 3 { Vec3::ZERO } else { kept }, 0.01);
    }
}

#[test]
fn the_motors_of_a_generic_joint_run_to_their_limits() {
    let driven =
        |speed: f64, max: f64| json!({"limits": {"min": -max, "max": max}, "motor": {"targetVelocity": speed}});
    let joint = json!({"type": "generic", "axes": {"z": driven(-1.0, 1.5), "turnY": driven(0.5, 0.8)}});
    let mut kernel = shaped(hung([0.0; 3], json!({}), joint));
    kernel.run(10);
    near(kernel.linear("it").z, -1.0, 0.05);
    kernel.run(50);
    close(kernel.position("it"), [0.0, 0.0, -1.5], 0.01);
    near(2.0 * libm::asin(rotation(&kernel, "it").y), 0.8, 0.01);
}

#[test]
fn every_joint_holds_a_weight_under_its_strength_and_drops_one_over_it() {
    let joints = [
        json!({"type": "fixed"}),
        json!({"type": "revolute"}),
        json!({"type": "prismatic"}),
        json!({"type": "spherical"}),
        json!({"type": "rope", "maxDistance": 1, "anchorB": [0, 0, 0]}),
        json!({"type": "spring", "stiffness": 1000, "damping": 400, "restLength": 1, "anchorB": [0, 0, 0]}),
        json!({"type": "cone", "axis": [0, -1, 0], "swingAngle": 0.4}),
        json!({"type": "generic", "axes": {"y": {"limits": {"min": 0, "max": 1}}}}),
    ];
    for joint in joints {
        for (strength, expected) in [(1.25, vec![]), (0.9, vec!["jointBreak it it"])] {
            let joint = with(joint.clone(), json!({"breakForce": 12.0 * G * strength}));
            let mut kernel = shaped(hung([0.0, -1.0, 0.0], json!({"mass": 12}), joint.clone()));
            assert_eq!(breaks(&mut kernel, 40), expected, "{joint}");
            assert_eq!(kernel.position("it").y < -5.0, kernel.get("it").unwrap().joint.is_none());
        }
    }
}

#[test]
fn a_cantilever_breaks_by_its_moment_about_the_anchor() {
    for (strength, count) in [(1.25, 0), (0.9, 1)] {
        let joint = json!({"type": "fixed", "breakTorque": 5.0 * G * 2.0 * strength});
        assert_eq!(breaks(&mut shaped(hung([2.0, 0.0, 0.0], json!({"mass": 5}), joint)), 40).len(), count);
    }
}

#[test]
fn a_cannonball_breaks_a_sleeping_panel_loose_and_flies_on_with_it() {
    let [post, panel] = hung([0.0; 3], json!({"mass": 2}), json!({"type": "fixed", "breakForce": 500}));
    let mut kernel = shaped_weightless([post, panel]);
    kernel.run(60);
    kernel.go(
        json!({"set": [body("shot", [-4.0, 0.0, 0.0], json!({"mass": 8, "linearVelocity": [30, 0, 0]}), ball(0.08))]}),
    );
    assert_eq!(breaks(&mut kernel, 10), ["jointBreak it it"]);
    // The joint can take no more than its strength for one substep.
    near(8.0 * kernel.linear("shot").x + 2.0 * kernel.linear("it").x, 240.0, 500.0 / 60.0 + 1.0);
}

#[test]
fn a_break_is_in_the_stored_changes_and_an_abort_takes_it_back() {
    let [post, it] = hung([0.0; 3], json!({}), json!({"type": "fixed"}));
    let weld = json!({"id": "weld", "joint": {"type": "fixed", "bodyA": "post", "bodyB": "it", "breakForce": 1}});
    let mut kernel = shaped([post, with(it, json!({"joint": null})), weld]);
    let before = kernel.scene();
    assert_eq!(events([&kernel.begin(json!({}))]), ["jointBreak weld it"]);
    kernel.abort();
    assert!(kernel.get("weld").unwrap().joint.is_some());
    assert_eq!(events([&kernel.begin(json!({}))]), ["jointBreak weld it"]);
    let changes = stored(&kernel.pending_changes().unwrap());
    kernel.commit().unwrap();
    assert_eq!((kernel.get("weld").unwrap().joint, apply_changes(&before, &changes).unwrap()), (None, kernel.scene()));
}
