//! The stored formats: scene files, saves and recordings. `docs/formats.md` gives their layouts.

mod block;
mod bytes;
mod frame;
mod outline;
mod pack;
mod record;
mod replay;
mod save;
mod scene_file;
mod syntax;
mod text;

pub use bytes::{FileHeader, FileKind};
pub use replay::Replay;
pub use save::LoadMode;
pub use scene_file::{SceneFile, SceneRun, ScriptedTick};
