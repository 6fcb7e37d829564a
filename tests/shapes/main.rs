//! Hulls, compounds, heightfields, inertia, materials, impacts, joints and queries. Expected values are closed forms.

#![cfg(feature = "rapier")]

mod chains;
mod characters;
#[path = "../common/mod.rs"]
mod common;
mod edge_normals;
mod gimbals;
mod impacts;
mod joints;
mod mass;
mod materials;
mod queries;
mod ragdoll;
mod refusals;
mod risen_terrain;
mod solids;
mod stacks;
mod support;
mod terrain;
mod wide_cones;
