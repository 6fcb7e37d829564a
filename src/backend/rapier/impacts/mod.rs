//! Restitution, and flat landings.
//!
//! Rapier 0.36 bounces each contact point in turn, and only once (`apply_restitution` in
//! contact_with_twist_friction.rs). The impulses of several points add up to more than the body arrived with. So
//! Rapier is told that nothing bounces, and stops every impact dead.
//!
//! It stops them point by point too. The first corner of a small body takes the whole blow, so a barrel that lands flat
//! is left with enough spin to fall over.
//!
//! After each substep, this finds such impacts, finishes stopping them, and then gives the points that struck their
//! parting speeds, all together.

mod approach;
mod blows;
mod constraint;
mod impulses;
mod resolve;

pub(crate) use blows::Stop;
