//! Vehicles on suspension rays. The expected values come from closed-form physics.

#![cfg(feature = "rapier")]

#[path = "../common/mod.rs"]
mod common;
mod driving;
mod grounds;
mod input;
mod parking;
mod support;
