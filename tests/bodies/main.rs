//! The rigid lane where a direct lowering onto Rapier would break the contract.
#![cfg(feature = "rapier")]

mod bursts;
mod ccd;
mod colliders;
mod edits;
mod energy;
mod grounds;
mod hinges;
mod joint_energy;
mod joints;
mod kinematic;
mod large_floors;
mod leaks;
mod loads;
mod locked_friction;
mod locks;
mod masses;
mod motion;
mod pushing;
mod rest;
mod ridges;
mod seams;
mod statics;
mod support;
mod towers;
