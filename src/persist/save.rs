//! Saves. The scene in one stays readable for good; the solver's state suits one simulation version.
//!
//! ```text
//! save = header length:u32 scene-block length:u32 exact-state blake3(all before):32
//! ```

use super::block::{BlockReader, BlockWriter};
use super::bytes::{FileHeader, FileKind, HEADER_BYTES, put_part, refused, seal, unseal, unsupported};
use crate::base::limits::{MAX_DOCUMENT_BYTES, MAX_FILE_BYTES};
use crate::base::{Result, SIMULATION_VERSION, check};
use crate::kernel::Kernel;
use crate::scene::Scene;

/// How much of a save to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum LoadMode {
    /// Exact when the save is of this simulation version, and otherwise rebuilt cold from its scene.
    #[default]
    Best,
    /// Exact, or `Unsupported`.
    Exact,
    /// Rebuilt cold from its scene. No solver state is read, so this mode alone is safe for bytes from strangers.
    Scene,
}

impl Kernel {
    /// The committed state as bytes, from which [`load`](Self::load) continues bit for bit on any target.
    ///
    /// ```
    /// use twinstep::{Entity, Kernel, LoadMode, RigidBody, Scene, TickInput};
    ///
    /// let mut room = Kernel::new(Scene::new().entities([Entity::new("stone").rigid_body(RigidBody::new())]))?;
    /// let mut copy = Kernel::load(&room.save()?, LoadMode::Exact)?;
    /// room.step(&TickInput::default())?;
    /// copy.step(&TickInput::default())?;
    /// assert_eq!(copy.state_hash(), room.state_hash());
    /// # Ok::<(), twinstep::PhysicsError>(())
    /// ```
    ///
    /// # Errors
    /// `TickOrder` while a tick is pending; `BudgetExceeded` for a room too large to be loaded again.
    pub fn save(&self) -> Result<Vec<u8>> {
        write(self, &mut BlockWriter::default())
    }

    /// The kernel that a [`save`](Self::save) holds. [`loaded_exactly`](Self::loaded_exactly) says how it was built.
    ///
    /// The checksum finds damage, not forgery: load bytes from strangers with [`LoadMode::Scene`].
    ///
    /// # Errors
    /// `CorruptData` for bytes that are damaged, cut short or no save; `Unsupported` for a later format, or for
    /// another simulation version with [`LoadMode::Exact`].
    pub fn load(bytes: &[u8], mode: LoadMode) -> Result<Self> {
        read(bytes, mode, &mut BlockReader::default())
    }
}

pub(super) fn write(kernel: &Kernel, blocks: &mut BlockWriter) -> Result<Vec<u8>> {
    let exact = kernel.exact_state()?;
    let mut scene = Vec::new();
    check::count(blocks.write(kernel.scene(), &mut scene), MAX_DOCUMENT_BYTES, "bytes", "scene")?;
    let length = HEADER_BYTES + 4 + scene.len() + 4 + exact.len() + blake3::OUT_LEN;
    check::count(length, MAX_FILE_BYTES, "bytes", "")?;

    let mut bytes = FileHeader::write(FileKind::Save);
    bytes.reserve_exact(length - bytes.len());
    put_part(&mut bytes, &scene);
    put_part(&mut bytes, &exact);
    seal(&mut bytes);
    Ok(bytes)
}

/// A save's simulation version, its scene block and its exact state.
pub(super) fn parts(bytes: &[u8]) -> Result<(u32, &[u8], &[u8])> {
    let version = FileHeader::read(bytes, FileKind::Save)?.simulation_version;
    let mut from = unseal(bytes, FileKind::Save)?;
    let (scene, exact) = (from.part()?, from.part()?);
    from.end().map(|()| (version, scene, exact))
}

pub(super) fn read(bytes: &[u8], mode: LoadMode, blocks: &mut BlockReader) -> Result<Kernel> {
    let (version, scene, exact) = parts(bytes)?;
    if mode == LoadMode::Exact && version != SIMULATION_VERSION {
        return Err(unsupported(format!(
            "the state is of simulation version {version}, and this release continues only version \
             {SIMULATION_VERSION} exactly; the mode \"best\" rebuilds it from its scene"
        )));
    }
    let scene: Scene = blocks.read(scene)?;
    let is_exact = mode != LoadMode::Scene && version == SIMULATION_VERSION;
    if is_exact { Kernel::from_exact(scene, exact) } else { Kernel::new(scene) }.map_err(refused)
}
