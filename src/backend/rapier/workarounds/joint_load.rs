//! The impulse that a joint really bore.
//!
//! Rapier 0.36.1 makes a joint's rows orthogonal before it solves them (`finalize_constraints` in
//! joint_constraint_helper.rs), and reports an impulse for each of the mixed rows. A loaded beam would read no torque.
//! So the rows are mixed here in the same way, and added up.

use arrayvec::ArrayVec;
use rapier3d::math::{Pose as Isometry, Rotation, Vector};
use rapier3d::prelude::{GenericJoint, ImpulseJoint, JointAxesMask, RigidBodyMassProps};

/// Keeps a joint out of Rapier's SIMD solver, which mixes its rows in another order (joint_velocity_constraint.rs).
/// That solver takes no joint with a coupled limit, and on a locked axis such a limit does nothing else.
pub(crate) fn in_scalar_order(mut joint: GenericJoint) -> GenericJoint {
    joint.limit_axes |= joint.locked_axes;
    joint.coupled_axes |= joint.locked_axes;
    joint
}

/// What a unit of impulse does: its push, and its torque about each body's centre of mass.
#[derive(Clone, Copy)]
struct Row([Vector; 3]);

/// The linear impulse of a joint's last solver iteration, and the angular one about its anchor on the second body.
/// The bodies had these poses then.
pub(crate) fn joint_load(joint: &ImpulseJoint, poses: [Isometry; 2], masses: [&RigidBodyMassProps; 2]) -> [Vector; 2] {
    let data = &joint.data;
    let (a, b) = (poses[0] * data.local_frame1, poses[1] * data.local_frame2);
    let (gap, axes) = (b.translation - a.translation, Vector::AXES.map(|axis| a.rotation * axis));
    let has = |mask: JointAxesMask, axis: usize| mask.bits() >> axis & 1 == 1;
    // The first body is pushed at the point to which the joint has slid.
    let held: Vector = (0..3).filter(|&i| has(data.locked_axes, i)).map(|i| axes[i] * gap.dot(axes[i])).sum();
    let arms = [b.translation - held - poses[0].translation, b.translation - poses[1].translation];
    let along = |way: Vector| Row([way, arms[0].cross(way), arms[1].cross(way)]);
    let about = |axis: Vector| Row([Vector::ZERO, axis, axis]);
    let lock = |i: usize| if i < 3 { along(axes[i]) } else { about(lock_axis(a.rotation, b.rotation, i - 3)) };
    let free = |i: usize| match (has(data.coupled_axes, i), i < 3) {
        (false, true) => along(axes[i]),
        (false, false) => about(axes[i - 3]),
        (true, true) => along(gap.normalize_or_zero()),
        (true, false) => {
            let uncoupled = (data.coupled_axes.bits() >> 3).trailing_ones() as usize % 3;
            about(axes[uncoupled].cross(b.rotation * Vector::AXES[uncoupled]).normalize_or_zero())
        }
    };
    let product = |Row(first): Row, Row(second): Row| {
        let turning =
            |side: usize| first[side + 1].dot(masses[side].effective_world_inv_inertia.mul_vec(second[side + 1]));
        first[0].dot((masses[0].effective_inv_mass + masses[1].effective_inv_mass) * second[0])
            + turning(0)
            + turning(1)
    };
    let mut locks = ArrayVec::<Row, 6>::new();
    let mixed = |row: Row, locks: &[Row]| {
        locks.iter().fold(row, |row, &lock| {
            let share = Some(product(row, lock) / product(lock, lock)).filter(|share| share.is_finite()).unwrap_or(0.0);
            Row([0, 1, 2].map(|part| row.0[part] - lock.0[part] * share))
        })
    };
    let mut total = [Vector::ZERO; 3];
    let mut add = |Row(row): Row, impulse: f32| total = [0, 1, 2].map(|part| total[part] + row[part] * impulse);
    for i in [3, 4, 5, 0, 1, 2].into_iter().filter(|&i| has(data.locked_axes, i)) {
        let row = mixed(lock(i), &locks);
        add(row, joint.impulses[i]);
        locks.push(row);
    }
    for i in (0..6).filter(|&i| !has(data.locked_axes, i)) {
        add(mixed(free(i), &locks), if has(data.limit_axes, i) { data.limits[i].impulse } else { 0.0 });
        add(free(i), if has(data.motor_axes, i) { data.motors[i].impulse } else { 0.0 });
    }
    [total[0], total[2] - arms[1].cross(total[0])]
}

/// How a spin changes one component of the vector part of the rotation from `a` to `b`.
fn lock_axis(a: Rotation, b: Rotation, component: usize) -> Vector {
    let rate = |spin: Vector| (a.inverse() * Rotation::from_vec4(spin.extend(0.0)) * b).xyz()[component];
    Vector::from_array(Vector::AXES.map(rate)) * 0.5_f32.copysign(a.dot(b))
}
