//! The stage before each substep, in which bodies are steered from their present state.

use super::world::RapierWorld;
use crate::collision::narrow_pose;

impl RapierWorld {
    /// Runs every controller for the substep that ends at `fraction` of the tick.
    pub(crate) fn run_controllers(&mut self, fraction: f64) {
        self.drive_kinematic_bodies(fraction);
        self.steer_wide_hinges();
        self.drop_redundant_rows();
        self.boost_loaded_islands();
        self.aim_twist_joints();
        self.aim_gimbals();
    }

    /// Rapier reaches a kinematic target in one step, so each substep gets its share of the tick's move.
    fn drive_kinematic_bodies(&mut self, fraction: f64) {
        for &(handle, from, to) in &self.tick.driven {
            let target = if fraction < 1.0 { from.towards(to, fraction) } else { to };
            self.physics.bodies[handle].set_next_kinematic_position(narrow_pose(target));
        }
    }
}
