//! Characters that have a mass, and what they and dynamic bodies do to each other.
//!
//! The solver sees any character as infinitely heavy, which is right for what leans on one or bounces off it. The rest is
//! worked out here. Before the solver, a character that bodies have blocked puts its force and its weight on them, and
//! gives way to those that will strike it. After the solver, it catches up with what it pushed or stood on.

mod blows;
mod exchanges;
mod forces;
mod lane;
mod shoves;

pub(crate) use exchanges::Exchanges;
pub(super) use lane::{Lane, Stride};
