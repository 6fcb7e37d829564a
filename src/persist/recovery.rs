//! A room from a stored state and the log of the ticks after it.

use super::block::BlockReader;
use super::bytes::refused;
use super::save;
use super::stored_tick::StoredTick;
use crate::base::{PhysicsError, Result};
use crate::kernel::Kernel;
use crate::scene::{EntityMap, MotionPatch, Scene, SceneChanges, SceneEditor, check_order, check_version};

/// Applies a log of stored ticks, each at the cost of its own changes, and then builds the room cold.
///
/// ```
/// use twinstep::{Entity, Kernel, Recovery, RigidBody, Scene, TickInput};
///
/// let mut room = Kernel::new(Scene::new().entities([Entity::new("stone").rigid_body(RigidBody::new())]))?;
/// let (base, mut log) = (room.scene(), Vec::new());
/// for tick in 1..=20 {
///     room.prepare(tick, &TickInput::new())?;
///     log.push(room.pending_changes_bytes()?);
///     room.commit()?;
/// }
///
/// let mut recovery = Recovery::new(base)?;
/// log.iter().try_for_each(|bytes| recovery.apply_bytes(bytes))?;
/// assert_eq!(recovery.to_kernel()?.state_hash(), room.state_hash());
/// # Ok::<(), twinstep::PhysicsError>(())
/// ```
#[derive(Clone)]
pub struct Recovery {
    editor: SceneEditor,
    base_tick: u64,
    /// The last tick that was applied. The editor gets it only with the next, since a retry may still replace it.
    last: Option<(SceneChanges, EntityMap)>,
}

impl Recovery {
    /// Starts from a scene: one that the room gave, or the one that it was built from.
    pub fn new(base: Scene) -> Result<Self> {
        // Building a room fills in some of a scene, such as a joint's frames, and no tick's changes repeat that.
        Self::open(Kernel::new(base)?.scene())
    }

    /// Starts from the scene in a [`save`](Kernel::save). The solver's state is not read.
    pub fn from_save(bytes: &[u8]) -> Result<Self> {
        let scene: Scene = BlockReader::default().read(save::parts(bytes)?.1)?;
        check_version(scene.version).and_then(|()| Self::open(scene)).map_err(refused)
    }

    fn open(scene: Scene) -> Result<Self> {
        Ok(Self { base_tick: scene.tick, editor: SceneEditor::new(scene)?, last: None })
    }

    /// Applies the next tick. It skips one that the base already holds. One that starts from the same tick as the last
    /// is a retry, and replaces it.
    ///
    /// # Errors
    /// `TickOrder` if a tick is missing. After any error, the recovery is still at the tick before.
    pub fn apply(&mut self, changes: &SceneChanges) -> Result<()> {
        self.advance(changes.clone(), &[])
    }

    /// The same for [`Kernel::pending_changes_bytes`].
    ///
    /// # Errors
    /// Also `CorruptData` for bytes that are damaged or cut short, and `Unsupported` for a later format.
    pub fn apply_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        let StoredTick { changes, motions } = StoredTick::read(bytes)?;
        self.advance(changes, &motions).map_err(refused)
    }

    fn advance(&mut self, changes: SceneChanges, motions: &[(u64, MotionPatch)]) -> Result<()> {
        check_version(changes.version)?;
        if changes.tick <= changes.from_tick {
            return Err(PhysicsError::invalid(
                "tick",
                format!("expected a tick after {}, got {}", changes.from_tick, changes.tick),
            ));
        }
        if changes.tick <= self.base_tick {
            return Ok(());
        }
        if changes.from_tick != self.editor.tick() {
            check_order(self.tick(), &changes)?;
            self.last.take().into_iter().for_each(|(last, patched)| self.editor.advance(&last, patched));
        }
        changes.config.clone().map_or(Ok(()), |mut config| config.check()).map_err(|e| e.within("config"))?;
        let mut patched = self.editor.patched(&changes, motions)?;
        for entity in patched.values_mut() {
            let key = entity.id.key();
            entity.check().map_err(|error| match changes.set.iter().rposition(|patch| patch.id.key() == key) {
                Some(index) => error.within_item("set", index),
                None => error,
            })?;
        }
        self.last = Some((changes, patched));
        Ok(())
    }

    fn tick(&self) -> u64 {
        self.last.as_ref().map_or(self.editor.tick(), |(last, _)| last.tick)
    }

    /// The room at the last tick that was applied. It has that tick's state and hash, but not the solver's caches.
    pub fn to_kernel(&self) -> Result<Kernel> {
        let Self { mut editor, last, .. } = self.clone();
        last.into_iter().for_each(|(last, patched)| editor.advance(&last, patched));
        Kernel::new(editor.into_scene())
    }
}

impl std::fmt::Debug for Recovery {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Recovery(tick {})", self.tick())
    }
}
