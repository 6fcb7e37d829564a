//! Continuous collision.
//!
//! Rapier's own (dynamics/ccd in 0.36) is off. It never sweeps two bullets against each other, nor a kinematic body; it
//! cannot be switched off for one body; and it takes the ground ahead of a fast sliding body for a wall. After each
//! substep this looks at the paths that fast bodies really took, so a near miss stays a miss. A body that went into
//! another is put back where they met, with its velocity, and the next substep resolves an ordinary contact there. That
//! costs it the rest of the substep's travel. A dynamic body is swept along its path, not through its turn.
//!
//! After that, `confine` keeps the centre of every dynamic body, fast or slow, out of the ground.

mod buried;
mod confine;
mod ground;
mod impaled;
mod limbs;
mod paths;
mod sunk;
mod sweep;
mod swept_body;

pub(crate) use paths::CcdScratch;
