//! The backend on Rapier. Only this folder and `collision` name Rapier or Parry.

mod backend;
mod bodies;
mod bursts;
mod ccd;
mod controllers;
mod data;
mod hooks;
mod impacts;
mod joints;
mod loads;
mod patches;
mod pushing;
mod scratch;
mod shape_edits;
mod sleep;
mod statics;
mod step;
mod store;
mod workarounds;
mod world;

pub(crate) use backend::Rapier;
