//! The stored formats: scene files, saves, recordings, stored ticks and feeds. `docs/formats.md` gives their layouts.

mod block;
mod bytes;
mod feed;
mod frame;
mod outline;
mod pack;
mod record;
mod recovery;
mod replay;
mod save;
mod scene_file;
mod stored_tick;
mod syntax;
mod text;

pub use bytes::{FileHeader, FileKind};
pub use feed::{Confirmation, RoomFeed, RoomPredictor, mesh_hashes};
pub use recovery::Recovery;
pub use replay::Replay;
pub use save::LoadMode;
pub use scene_file::{SceneFile, SceneRun, ScriptedTick};
pub use stored_tick::StoredTick;
