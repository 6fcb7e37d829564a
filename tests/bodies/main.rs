//! The rigid lane where a direct lowering onto Rapier would break the contract.
#![cfg(feature = "rapier")]

mod ccd;
mod colliders;
mod edits;
mod joints;
mod kinematic;
mod motion;
mod pushing;
mod support;
