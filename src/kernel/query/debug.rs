//! The rigid lane as line segments, for drawing over a game.

use crate::base::{Pose, Vec3};
use crate::kernel::room::Kernel;
use crate::kernel::tick::joints;
use crate::scene::{Filter, Pen, Ray};

impl Kernel {
    /// The outline of every solid, trigger and wheel, and a line between each joint's anchors, as of the pending tick
    /// if there is one: x, y and z for each end of each segment, ready for three.js's `LineSegments`.
    pub fn debug_lines(&self) -> Vec<f32> {
        let mut pen = Pen { lines: Vec::new(), pose: Pose::default() };
        for record in self.table.records(true) {
            if let Some(collider) = &record.def.collider {
                pen.pose = record.pose();
                pen.outline(&collider.scaled);
            }
            for wheel in record.def.vehicle.iter().flat_map(|vehicle| &vehicle.wheels) {
                // No state holds a spring's length, so it is measured again.
                pen.pose = record.pose();
                let ray = Ray::new(pen.pose.transform_point(wheel.position), pen.pose.rotation.rotate(-Vec3::AXES[1]));
                let hit = self.raycast(&ray, &Filter::new().exclude([record.id()])).ok().flatten();
                let length = hit.map_or(f64::INFINITY, |hit| hit.distance - wheel.radius).clamp(0.0, wheel.travel());
                pen.wheel(wheel.position, length, wheel.radius);
            }
            if let Some((joint, bodies)) = joints::holding(record.id().key(), |key| self.table.current(key)) {
                for (key, anchor) in bodies.into_iter().zip([joint.anchor_a, joint.anchor_b]) {
                    pen.pose = self.table.current(key).map(|body| body.pose()).unwrap_or_default();
                    pen.point(anchor);
                }
            }
        }
        pen.lines
    }
}
