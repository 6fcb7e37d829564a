//! The fuzz targets of the stored formats, on seeded mutations.

#[path = "../../fuzz/src/feed.rs"]
mod feed;
#[path = "../../fuzz/src/files.rs"]
mod files;

use crate::SEED;
use crate::mutate::survives;

#[test]
fn a_mutated_scene_file_is_refused_or_works() {
    survives(files::scene, &[SEED.split_whitespace().collect::<String>().into()]);
}

#[test]
fn a_mutated_snapshot_is_refused_or_works() {
    survives(files::snapshot, &[files::snapshot_seed()]);
}

#[test]
fn a_mutated_save_is_refused_or_works() {
    survives(files::save, &files::recording_seed()[..1]);
}

#[test]
fn a_mutated_recording_is_refused_or_works() {
    survives(files::recording, &[files::recording_seed().join(&files::SEPARATOR)]);
}

#[test]
fn a_mutated_stored_tick_is_refused_or_works() {
    survives(files::tick, &[files::tick_seed()]);
}

#[test]
fn a_mutated_feed_is_refused_or_works() {
    survives(feed::feed, &feed::seeds());
}
