//! The stages of a tick, which `stages.rs` runs in order.

mod characters;
mod commands;
pub(crate) mod edits;
mod intent_queue;
pub(crate) mod joints;
pub(crate) mod layers;
mod neighbours;
mod placement;
mod pushing;
pub(crate) mod rigid;
mod scratch;
pub(crate) mod snapshot;
mod stages;
mod statics;
mod sync;
mod vehicles;

pub(crate) use joints::Attachments;
pub(crate) use scratch::Scratch;
pub(crate) use statics::Actors;
