//! The kernel, through its public API.

#![cfg(feature = "rapier")]

mod allocation;
mod changes;
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod debug;
mod edit_cost;
mod events;
mod history;
mod instances;
mod intents;
mod large_shapes;
mod layers;
mod limits;
mod oracle;
mod patches;
mod players;
mod pushing;
mod queries;
mod rust_api;
mod scenes;
mod snapshot;
mod statics;
mod validation;
mod watertight;
