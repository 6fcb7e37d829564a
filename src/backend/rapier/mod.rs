//! The backend on Rapier. Only this folder and `collision` name Rapier or Parry.

mod backend;
mod belts;
mod bodies;
mod breaks;
mod bursts;
mod ccd;
mod contacts;
mod controllers;
mod data;
mod hooks;
mod impacts;
mod joint_layout;
mod joints;
mod loads;
mod patches;
mod pushing;
mod risen_terrain;
mod scratch;
mod seams;
mod shape_edits;
mod sleep;
mod solids;
mod statics;
mod step;
mod store;
mod vehicles;
mod workarounds;
mod world;

pub(crate) use backend::Rapier;
