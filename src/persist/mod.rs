//! The stored formats: scene files, saves, recordings and stored ticks. `docs/formats.md` gives their layouts.

mod block;
mod bytes;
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
pub use recovery::Recovery;
pub use replay::Replay;
pub use save::LoadMode;
pub use scene_file::{SceneFile, SceneRun, ScriptedTick};
pub use stored_tick::StoredTick;
