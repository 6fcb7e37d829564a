//! More solver passes for the islands in which light bodies bear heavy ones.
//!
//! One pass moves about a light body's worth of momentum through that body, so a load of 100 times its mass needs
//! passes in proportion. Rapier 0.36.1 gives an island the most `additional_pgs_iterations` of any of its bodies. Its
//! two other remedies do not serve:
//!
//! - `warmstart_joints` applies each joint's old impulse just before it solves that joint, which takes the impulse
//!   back (staged_island_solver/solve.rs).
//! - `additional_solver_iterations` shortens the solver's step without scaling the contacts' stored impulses
//!   (contact_with_twist_friction.rs), so it would kick a resting stack each time it rose.
//!
//! Long chains and tall stacks load their own members, and get passes too. `easing` keeps a rise in passes from
//! throwing what hangs on a stretched joint.

mod boost;
mod chains;
mod easing;
mod islands;
mod towers;

pub(crate) use islands::LoadScratch;
