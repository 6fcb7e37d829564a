//! `twinstep inspect`

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use twinstep::internal::{FileHeader, FileKind, StoredTick};
use twinstep::{CollisionSnapshot, Entity, Id, Kernel, LoadMode, Replay, SIMULATION_VERSION, SceneFile, Shape};

use super::files;
use super::report::{Failure, InFile, Outcome, Report, Result, plain};

#[derive(clap::Args)]
pub struct Arguments {
    /// A scene file, a save, a recording, a stored tick or a collision snapshot; - reads standard input
    file: PathBuf,
    /// Print this entity with every field, as it is before the file's first tick
    #[arg(long, value_name = "ID")]
    entity: Option<String>,
}

/// What is known of a file, by the names of the JSON form, in the order of the text.
type Facts = Vec<(&'static str, Value)>;

pub fn main(Arguments { file, entity }: &Arguments, report: Report) -> Result<Outcome> {
    let bytes = files::read(file)?;
    let kind = FileKind::of(&bytes);
    let mut facts = vec![("kind", json!(kind.map_or("scene", FileKind::as_str))), ("bytes", json!(bytes.len()))];
    let kernel = open(&bytes, &mut facts).in_file(file)?;
    if let Some(name) = entity {
        let value = json!(find(kernel.as_ref(), name, file)?);
        return report.print(&format!("{value:#}"), &value).map(|()| Outcome::Done);
    }
    facts.extend(kernel.iter().flat_map(room));
    let shown = facts.iter().filter(|(_, value)| !value.is_null());
    let lines: Vec<_> = shown.map(|(name, value)| format!("{:<20}{}", spaced(name), plain(value))).collect();
    report.print(&lines.join("\n"), &facts.into_iter().collect()).map(|()| Outcome::Done)
}

/// Checks the file and notes what is particular to its kind. It reads no solver state, so any file is safe.
fn open(bytes: &[u8], facts: &mut Facts) -> twinstep::Result<Option<Kernel>> {
    let kind = FileKind::of(bytes);
    if let Some(kind @ (FileKind::Save | FileKind::Recording)) = kind {
        let FileHeader { format_version, simulation_version } = FileHeader::read(bytes, kind)?;
        facts.extend([
            ("formatVersion", json!(format_version)),
            ("simulationVersion", json!(simulation_version)),
            ("continuesExactly", json!(simulation_version == SIMULATION_VERSION)),
        ]);
    }
    Ok(Some(match kind {
        None => {
            let file = SceneFile::parse(bytes)?;
            let count = |abort| file.ticks.iter().filter(|t| t.abort == abort).map(|t| t.repeat).sum::<u32>();
            facts.extend([
                ("formatVersion", json!(file.scene.version)),
                ("description", json!(file.description)),
                ("scriptedTicks", json!(count(false))),
                ("scriptedAborts", json!(count(true))),
            ]);
            file.start()?.kernel().fork()
        }
        Some(FileKind::Save) => Kernel::load(bytes, LoadMode::Scene)?,
        Some(FileKind::Recording) => {
            let replay = Replay::open_with(bytes, LoadMode::Scene)?;
            facts.extend([("truncated", json!(replay.is_truncated())), ("lastTick", json!(replay.last_tick()))]);
            replay.kernel().fork()
        }
        Some(FileKind::Tick) => {
            let stored = StoredTick::read(bytes)?;
            facts.extend([
                ("formatVersion", json!(FileHeader::read(bytes, FileKind::Tick)?.format_version)),
                ("fromTick", json!(stored.changes.from_tick)),
                ("tick", json!(stored.changes.tick)),
                ("changedEntities", json!(stored.changed_count())),
                ("removedEntities", json!(stored.changes.remove.len())),
            ]);
            return Ok(None);
        }
        Some(FileKind::Snapshot) => {
            facts.push(("hash", json!(CollisionSnapshot::from_bytes(bytes)?.hash())));
            return Ok(None);
        }
    }))
}

fn mesh_triangles(shape: &Shape) -> usize {
    match shape {
        Shape::Mesh(mesh) => mesh.indices().map_or(mesh.vertices().len() / 9, |indices| indices.len() / 3),
        Shape::Compound { parts } => parts.iter().map(|part| mesh_triangles(&part.shape)).sum(),
        _ => 0,
    }
}

fn room(kernel: &Kernel) -> Facts {
    let scene = kernel.scene();
    let count = |has: fn(&Entity) -> bool| json!(scene.entities.iter().filter(|entity| has(entity)).count());
    let triangles = scene.entities.iter().filter_map(|entity| Some(mesh_triangles(&entity.collider.as_ref()?.shape)));
    vec![
        ("tick", json!(scene.tick)),
        ("tickRateHz", json!(scene.config.tick_rate_hz)),
        ("entities", json!(scene.entities.len())),
        ("rigidBodies", count(|entity| entity.rigid_body.is_some())),
        ("colliders", count(|entity| entity.collider.is_some() || entity.instance_set.is_some())),
        ("joints", count(|entity| entity.joint.is_some())),
        ("characters", count(Entity::owns_kcc_governance)),
        ("meshTriangles", json!(triangles.sum::<usize>())),
        ("hash", json!(kernel.state_hash())),
    ]
}

/// Digits name a numeric id if there is one; in double quotes they name a string.
fn find(kernel: Option<&Kernel>, name: &str, file: &Path) -> Result<Entity> {
    let kernel =
        kernel.ok_or_else(|| Failure::usage(file, "a collision snapshot or a stored tick holds no entities"))?;
    let ids = serde_json::from_str::<Id>(name).into_iter().chain([name.into()]);
    ids.filter_map(|id| kernel.get(id)).next().ok_or_else(|| {
        let known: Vec<_> = kernel.scene().entities.iter().take(8).map(|entity| entity.id.to_string()).collect();
        Failure::usage(file, format!("there is no entity {name}; the first ids are [{}]", known.join(", ")))
    })
}

/// "tickRateHz" as "tick rate hz".
fn spaced(name: &str) -> String {
    name.chars().flat_map(|c| c.is_uppercase().then_some(' ').into_iter().chain(c.to_lowercase())).collect()
}
