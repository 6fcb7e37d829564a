//! Rollback, the stored formats and the command line.

#![cfg(feature = "rapier")]

#[cfg(feature = "cli")]
mod cli;
mod damage;
mod feed;
mod fixtures;
mod forks;
mod random;
mod recordings;
mod recovery;
mod saves;
mod scene_files;
mod support;
mod sync;
