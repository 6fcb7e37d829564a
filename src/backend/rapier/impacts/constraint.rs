//! What an impact asks of the velocities at one patch. It works in `f64`, since the points of a small body respond
//! almost alike.

use arrayvec::ArrayVec;
use rapier3d::math::Vector;
use rapier3d::prelude::RigidBodyMassProps;

use super::impulses::{self, Column, Response};
use crate::backend::rapier::patches::{MAX_POINTS, Patch, PatchPoint};
use crate::base::Vec3;
use crate::collision::widen;

/// A speed that is this near its target is left alone, in metres a second.
const TOLERANCE: f64 = 1e-5;

#[derive(Clone, Copy)]
pub(super) struct Velocity {
    pub linear: Vec3,
    pub angular: Vec3,
}

pub(super) struct Constraint {
    /// Where the two bodies are in the list of velocities.
    bodies: [usize; 2],
    points: ArrayVec<Row, MAX_POINTS>,
    /// The least speed of each point in this phase, and in the next.
    targets: Column,
    parting_speeds: Column,
    response: Response,
    /// The impulse of this phase at each point. Stopping starts from Rapier's, so that it can be shared out again.
    impulses: Column,
    /// Two directions along the surface and the turn about its normal, if the patch may not slide.
    friction: ArrayVec<Row, 3>,
}

/// One way in which the two bodies can move against each other.
struct Row {
    /// For each body, the force and the torque of a unit of impulse.
    loads: [[Vec3; 2]; 2],
    /// What they add to its velocity.
    changes: [Velocity; 2],
}

impl Row {
    fn along(masses: [&RigidBodyMassProps; 2], arms: [Vector; 2], direction: Vector) -> Self {
        Self::new(masses, [(arms[0], direction), (arms[1], -direction)].map(|(arm, force)| [force, arm.cross(force)]))
    }

    fn about(masses: [&RigidBodyMassProps; 2], axis: Vector) -> Self {
        Self::new(masses, [[Vector::ZERO, axis], [Vector::ZERO, -axis]])
    }

    fn new(masses: [&RigidBodyMassProps; 2], loads: [[Vector; 2]; 2]) -> Self {
        let changes = [0, 1].map(|side| Velocity {
            linear: widen(masses[side].effective_inv_mass * loads[side][0]),
            angular: widen(masses[side].effective_world_inv_inertia.mul_vec(loads[side][1])),
        });
        Self { loads: loads.map(|load| load.map(widen)), changes }
    }

    /// The linear and the angular part of the speed along this row.
    fn speed_parts(&self, [a, b]: &[Velocity; 2]) -> (f64, f64) {
        let [[force_a, torque_a], [force_b, torque_b]] = self.loads;
        (force_a.dot(a.linear) + force_b.dot(b.linear), torque_a.dot(a.angular) + torque_b.dot(b.angular))
    }

    fn speed(&self, pair: &[Velocity; 2]) -> f64 {
        let (linear, angular) = self.speed_parts(pair);
        linear + angular
    }

    fn apply(&self, impulse: f64, pair: &mut [Velocity; 2]) {
        for (velocity, change) in pair.iter_mut().zip(self.changes) {
            velocity.linear += change.linear * impulse;
            velocity.angular += change.angular * impulse;
        }
    }
}

impl Constraint {
    /// `None` if locks keep one of the points from giving way.
    pub fn new(
        bodies: [usize; 2],
        masses: [&RigidBodyMassProps; 2],
        patch: &Patch,
        sticks: bool,
        parting_speed: impl Fn(&PatchPoint) -> f32,
    ) -> Option<Self> {
        let (mut points, mut impulses, mut parting_speeds) = (ArrayVec::new(), Column::default(), Column::default());
        let mut arm_sums = [Vector::ZERO; 2];
        for (i, point) in patch.touching_points().enumerate() {
            (impulses[i], parting_speeds[i]) = (point.impulse.into(), parting_speed(point).into());
            points.push(Row::along(masses, point.arms, patch.normal));
            arm_sums = [0, 1].map(|side| arm_sums[side] + point.arms[side]);
        }
        let mut response = Response::default();
        for (i, row) in points.iter().enumerate() {
            for (j, pushed) in points.iter().enumerate() {
                let (linear, angular) = row.speed_parts(&pushed.changes);
                // Three points fix a plane, so four leave the impulses undecided. A trace of give shares them evenly.
                response[i][j] = linear + angular + if i == j { 1e-9 * linear + 1e-5 * angular } else { 0.0 };
            }
        }
        let centre = arm_sums.map(|sum| sum / points.len() as f32);
        let mut friction = ArrayVec::new();
        if sticks {
            let (u, v) = patch.normal.any_orthonormal_pair();
            let rows = [Row::along(masses, centre, u), Row::along(masses, centre, v), Row::about(masses, patch.normal)];
            friction.extend(rows.into_iter().filter(|row| row.speed(&row.changes) > 0.0));
        }
        let gives_way = (0..points.len()).all(|i| response[i][i] > 0.0);
        gives_way.then_some(Self {
            bodies,
            points,
            targets: Column::default(),
            parting_speeds,
            response,
            impulses,
            friction,
        })
    }

    /// The impulse of this phase, over all points.
    pub fn impulse(&self) -> f64 {
        self.impulses.iter().sum()
    }

    /// Goes on from stopping to parting. Friction has no part in that, since there it could add energy.
    pub fn begin_parting(&mut self) {
        (self.targets, self.impulses) = (self.parting_speeds, Column::default());
        self.friction.clear();
    }

    /// Brings the patch to its targets, and says whether that changed a velocity.
    pub fn enforce(&mut self, velocities: &mut [Velocity]) -> bool {
        let mut pair = self.bodies.map(|body| velocities[body]);
        let mut has_changed = false;
        for row in &self.friction {
            let slip = row.speed(&pair);
            has_changed |= slip.abs() > TOLERANCE;
            row.apply(-slip / row.speed(&row.changes), &mut pair);
        }
        let (mut shortfalls, mut is_off) = (ArrayVec::<f64, MAX_POINTS>::new(), false);
        for (i, row) in self.points.iter().enumerate() {
            let lack = self.targets[i] - row.speed(&pair);
            is_off |= lack > TOLERANCE || lack < -TOLERANCE && self.impulses[i] > 0.0;
            shortfalls.push(lack + impulses::dot(self.response[i], self.impulses));
        }
        if is_off {
            let solved = impulses::solve(&self.response, &shortfalls);
            self.points.iter().enumerate().for_each(|(i, row)| row.apply(solved[i] - self.impulses[i], &mut pair));
            self.impulses = solved;
        }
        [velocities[self.bodies[0]], velocities[self.bodies[1]]] = pair;
        has_changed || is_off
    }
}
