//! The rigid lane as line segments, for drawing over a game.

use crate::base::Pose;
use crate::kernel::room::Kernel;
use crate::kernel::tick::joints;
use crate::scene::Pen;

impl Kernel {
    /// The outline of every solid and trigger, and a line between each joint's anchors, as of the pending tick if
    /// there is one: x, y and z for each end of each segment, ready for three.js's `LineSegments`.
    pub fn debug_lines(&self) -> Vec<f32> {
        let mut pen = Pen { lines: Vec::new(), pose: Pose::default() };
        for record in self.table.records(true) {
            if let Some(collider) = &record.def.collider {
                pen.pose = record.pose();
                pen.outline(&collider.scaled);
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
