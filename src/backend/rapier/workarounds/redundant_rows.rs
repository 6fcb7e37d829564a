//! Joints that hold what their bodies' axis locks hold already, such as a hinge between two bodies of a 2D game.
//!
//! Rapier 0.36.1 makes a joint's constraint rows orthogonal and divides by what is left of each (`finalize_constraints`
//! in joint_constraint_helper.rs). Of a redundant row only rounding error is left, and the bodies fly apart. So we
//! find those rows first, and switch them off.

use arrayvec::ArrayVec;
use rapier3d::prelude::{GenericJoint, JointAxesMask, RigidBody};

use crate::backend::rapier::world::RapierWorld;
use crate::base::{Quat, Vec3};
use crate::collision::{widen, widen_pose};

/// A row is redundant when less than this is left of its squared length, which starts near 1. So an axis that is
/// within about 2° of a locked one counts as that axis.
const LEAST_REMAINDER: f64 = 1e-3;
/// A row that holds the anchors of a linkage near dead centre is short too, and is kept down to this.
const DEAD_CENTRE_REMAINDER: f64 = 1e-7;
/// An anchor that is much closer than this to its body's origin has no leverage, in metres.
const SHORTEST_ARM: f64 = 0.01;

/// A row of the joint's Jacobian.
#[derive(Clone, Copy)]
struct Row {
    /// For body A's linear and angular velocity, then for body B's.
    factors: [Vec3; 4],
    /// How far apart the anchors are along a linear row.
    error: f64,
}

impl Row {
    fn dot(&self, other: &Self) -> f64 {
        self.factors.iter().zip(other.factors).map(|(a, b)| a.dot(b)).sum()
    }
}

impl RapierWorld {
    /// Leaves each joint between locked bodies only the rows that it needs in its present pose.
    pub(crate) fn drop_redundant_rows(&mut self) {
        let (bodies, joints) = (&self.physics.bodies, &mut self.physics.impulse_joints);
        self.data.locked_joints.retain(|key| {
            let joint_data = &self.data.joints[key];
            let Some(joint) = joints.get(joint_data.handle) else { return false };
            let pair = [joint.body1(), joint.body2()].map(|body| &bodies[body]);
            // One wholly free body makes every row independent. Springs and ropes have a single row.
            let is_locked = !joint_data.axes[0].is_empty()
                && pair.iter().all(|body| !body.is_dynamic() || !body.locked_axes().is_empty());
            let needed = if is_locked { needed_axes(&joint.data, pair, joint_data.axes) } else { joint_data.axes };
            // Any write makes Rapier lay out all of its joints again.
            if needed != [joint.data.locked_axes, joint.data.limit_axes, joint.data.motor_axes]
                && let Some(joint) = joints.get_mut(joint_data.handle, false)
            {
                [joint.data.locked_axes, joint.data.limit_axes, joint.data.motor_axes] = needed;
            }
            is_locked
        });
    }
}

/// The locked, limited and driven axes without the redundant ones, by Gram-Schmidt with pivoting.
fn needed_axes(joint: &GenericJoint, pair: [&RigidBody; 2], axes: [JointAxesMask; 3]) -> [JointAxesMask; 3] {
    let [locked, limited, driven] = axes;
    let (mut rows, mut kept) = (jacobian(joint, pair, locked), JointAxesMask::empty());
    let mask = |axis: usize| JointAxesMask::from_bits_truncate(1 << axis);
    // Angular rows go first, so that anchors which the locks keep apart do not tilt the bodies.
    for group in [3..6, 0..3] {
        let mut left: ArrayVec<usize, 3> = group.filter(|&axis| locked.contains(mask(axis))).collect();
        let remainder = |rows: &[Row; 6], axis: usize| rows[axis].dot(&rows[axis]);
        while let Some(axis) = left.iter().copied().max_by(|&a, &b| remainder(&rows, a).total_cmp(&remainder(&rows, b)))
        {
            let (pivot, length) = (rows[axis], remainder(&rows, axis));
            // Near dead centre the error shrinks with the squared length. A greater one is beyond the row's reach.
            let is_dead_centre = axis < 3 && length > DEAD_CENTRE_REMAINDER.max(pivot.error.abs() / 4.0);
            if length <= LEAST_REMAINDER && !is_dead_centre {
                break;
            }
            left.retain(|other| *other != axis);
            kept |= mask(axis);
            for row in &mut rows {
                let share = row.dot(&pivot) / length;
                row.factors = std::array::from_fn(|part| row.factors[part] - pivot.factors[part] * share);
                row.error -= pivot.error * share;
            }
        }
    }
    let movable: JointAxesMask =
        (0..6).filter(|&axis| rows[axis].dot(&rows[axis]) > LEAST_REMAINDER).map(mask).collect();
    // A limit on a locked axis is only a mark; see `in_scalar_order`.
    [kept, limited & (movable | kept), driven & movable]
}

/// The rows for the joint's three linear and three angular axes, with zeros wherever a body cannot move. Masses play
/// no part, and arms count in units of the longer one, so that the answer is the same at any scale.
fn jacobian(joint: &GenericJoint, pair: [&RigidBody; 2], locked: JointAxesMask) -> [Row; 6] {
    let a = widen_pose(&(*pair[0].position() * joint.local_frame1));
    let b = widen_pose(&(*pair[1].position() * joint.local_frame2));
    let free = |locks: [bool; 3], body: &RigidBody| Vec3::from(locks.map(|lock| f64::from(body.is_dynamic() && !lock)));
    let moves = pair.map(|body| free(body.mass_properties().effective_inv_mass.to_array().map(|c| c == 0.0), body));
    let turns = pair.map(|body| free(body.is_rotation_locked(), body));
    // A slider acts on body A at the point to which it has slid.
    let gap = b.position - a.position;
    let slides = (0..3).filter(|&axis| locked.bits() >> axis & 1 == 0).map(|axis| a.rotation.rotate(Vec3::AXES[axis]));
    let slid = slides.fold(Vec3::ZERO, |sum, slide| sum + slide * gap.dot(slide));
    let arms = [a.position + slid - widen(pair[0].translation()), b.position - widen(pair[1].translation())];
    let unit = (0..2).filter(|&i| turns[i] != Vec3::ZERO).map(|i| arms[i].length()).fold(SHORTEST_ARM, f64::max);
    // How a spin about each world axis changes the vector part of the rotation between the frames.
    let rates =
        Vec3::AXES.map(|spin| a.rotation.inverse().after(Quat::new(spin.x, spin.y, spin.z, 0.0)).after(b.rotation));
    std::array::from_fn(|axis| {
        let direction = a.rotation.rotate(Vec3::AXES[axis % 3]);
        let (linear, angular) = match axis {
            0..3 => (direction, arms.map(|arm| arm.cross(direction) * (1.0 / unit))),
            3 => (Vec3::ZERO, [direction; 2]),
            _ => (Vec3::ZERO, [rates.map(|rate| rate.to_array()[axis - 3]).into(); 2]),
        };
        let factors = [
            linear.scaled(moves[0]),
            angular[0].scaled(turns[0]),
            linear.scaled(moves[1]),
            angular[1].scaled(turns[1]),
        ];
        Row { factors, error: linear.dot(gap) / unit }
    })
}
