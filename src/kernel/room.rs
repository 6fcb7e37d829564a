//! A room's state, and what can be read of it between ticks.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::journal::Journal;
use super::output::Correction;
use super::state::{
    Epoch, Frame, History, Index, PairChange, Record, RoomState, SharedWorld, StateHasher, Table, Touching,
};
use super::tick::{Actors, Attachments, Scratch, snapshot};
use crate::backend::{Registry, Threads};
use crate::base::limits::MAX_THREADS;
use crate::base::{Id, PhysicsError, Pose, Result, check};
use crate::character::CollisionSnapshot;
use crate::scene::{Config, Entity, Timestep};

/// One room's physics.
///
/// A tick is a transaction: [`prepare`](Self::prepare) runs it, the host stores what it must, and
/// [`commit`](Self::commit) makes it the room's state, or [`abort`](Self::abort) drops it. A kernel can move between
/// threads, several threads can query one at once, and kernels share nothing that changes.
///
/// ```
/// use twinstep::{Collider, Entity, Kernel, Primitive, RigidBody, Scene, TickInput};
///
/// let floor = Entity::new("floor").collider(Collider::new(Primitive::Box).size([20.0, 1.0, 20.0]));
/// let ball = Entity::new("ball")
///     .position([0.0, 5.0, 0.0])
///     .rigid_body(RigidBody::new())
///     .collider(Collider::new(Primitive::Sphere));
/// let mut room = Kernel::new(Scene::new().entities([floor, ball]))?;
/// for tick in 1..=60 {
///     room.prepare(tick, &TickInput::new())?;
///     let _to_store = room.pending_changes_bytes()?;
///     room.commit()?;
/// }
/// let height = room.pose("ball").unwrap().position.y;
/// assert!((height - 1.0).abs() < 0.01);
/// # Ok::<(), twinstep::PhysicsError>(())
/// ```
pub struct Kernel {
    pub(super) registry: Registry,
    pub(super) committed: RoomState,
    pub(super) pending: Option<Pending>,
    /// Still true after a commit that a panic cut short.
    pub(super) is_committing: bool,
    pub(super) table: Table,
    /// Absent until the first tick and after an abort: the next tick builds it cold from the table.
    pub(super) world: Option<SharedWorld>,
    /// With `exactAbort`, while a tick is pending: the committed world.
    pub(super) fallback: Option<SharedWorld>,
    pub(super) touching: Touching,
    pub(super) attachments: Attachments,
    pub(super) actors: Actors,
    /// The kinematic bodies that have a velocity.
    pub(super) moving_kinematics: Vec<u64>,
    /// What was wrong with the first scene, until a tick that reports it is committed.
    pub(super) opening_corrections: Vec<Correction>,
    pub(super) history: History,
    pub(super) index: Index,
    pub(super) hasher: Mutex<StateHasher>,
    pub(super) loaded_exactly: bool,
    pub(super) journals: Vec<Box<dyn Journal>>,
    pub(super) threads: Threads,
    pub(super) scratch: Scratch,
}

#[derive(Clone)]
pub(crate) struct Pending {
    pub room: RoomState,
    pub pairs: Vec<PairChange>,
    pub frame: Arc<Frame>,
}

impl Kernel {
    /// The last committed tick.
    pub fn tick(&self) -> u64 {
        self.committed.tick
    }

    /// The tick that is prepared and not yet committed, if any.
    pub fn pending_tick(&self) -> Option<u64> {
        self.pending.as_ref().map(|pending| pending.room.tick)
    }

    /// The earliest tick that a query can rewind to. Aborts, forks and epoch restarts keep the history; a kernel that
    /// was built or loaded starts without any.
    pub fn oldest_tick(&self) -> u64 {
        self.history.oldest(self.tick())
    }

    /// The committed epoch.
    pub fn epoch(&self) -> &Epoch {
        &self.committed.epoch
    }

    /// The committed config.
    pub fn config(&self) -> &Config {
        &self.committed.config
    }

    /// How the committed config cuts a tick into substeps.
    pub fn timestep(&self) -> Timestep {
        self.committed.config.timestep()
    }

    /// A committed entity, with its current pose and velocity.
    pub fn get(&self, id: impl Into<Id>) -> Option<Entity> {
        self.committed_record(&id.into()).map(Record::entity)
    }

    /// Where a committed entity is. Unlike [`get`](Self::get), it copies none of the entity's components.
    pub fn pose(&self, id: impl Into<Id>) -> Option<Pose> {
        self.committed_record(&id.into()).map(Record::pose)
    }

    fn committed_record(&self, id: &Id) -> Option<&Record> {
        self.table.committed(id.key()).filter(|record| record.is_called(id))
    }

    /// The blake3 hash, in hex, of exactly what [`scene`](Self::scene) holds. It costs what changed since it was last
    /// asked for.
    pub fn state_hash(&self) -> String {
        self.hasher().hash(&self.table, &self.committed, &self.touching)
    }

    /// The committed solids as characters sweep them: what a client predicts against.
    pub fn collision_snapshot(&self) -> Result<CollisionSnapshot> {
        snapshot::of(&self.committed, &self.table, false).cloned()
    }

    /// An exact, independent copy, with the history and any pending tick, but no recording or feed. It shares all
    /// geometry, so it is also the way to stamp rooms from a template. The solver's state is copied by the next tick
    /// of either kernel, if the other still exists then.
    pub fn fork(&self) -> Self {
        Self {
            registry: self.registry.clone(),
            committed: self.committed.clone(),
            pending: self.pending.clone(),
            is_committing: self.is_committing,
            table: self.table.clone(),
            world: self.world.as_ref().map(SharedWorld::share),
            fallback: self.fallback.as_ref().map(SharedWorld::share),
            touching: self.touching.clone(),
            attachments: self.attachments.clone(),
            actors: self.actors.clone(),
            moving_kinematics: self.moving_kinematics.clone(),
            opening_corrections: self.opening_corrections.clone(),
            history: self.history.clone(),
            index: self.index.fork(&self.table),
            hasher: Mutex::new(self.hasher().clone()),
            loaded_exactly: self.loaded_exactly,
            journals: Vec::new(),
            threads: self.threads.clone(),
            scratch: Default::default(),
        }
    }

    /// Spreads the solver of this room, and of its later forks, over `threads` threads of their own. Results are the
    /// same for any number, and nothing stores it. It pays from some hundreds of awake bodies, on cores that are idle.
    ///
    /// # Errors
    /// `Unsupported` for more than one without the feature `threads`.
    pub fn set_threads(&mut self, threads: usize) -> Result<()> {
        if threads == 0 {
            return Err(PhysicsError::invalid("threads", "expected at least 1, got 0"));
        }
        check::count(threads, MAX_THREADS, "threads", "threads")?;
        self.threads = Threads::new(threads)?;
        Ok(())
    }

    /// An estimate of the memory that the kernel holds, in bytes. It counts geometry in full, even where forks share it.
    pub fn memory_bytes(&self) -> usize {
        const PER_ENTITY: usize = 4096;
        let RoomState { counts, snapshot, .. } = &self.committed;
        let parts = [
            size_of::<Self>() + self.table.memory_bytes() + self.history.memory_bytes(),
            PER_ENTITY.saturating_mul(counts.entities as usize),
            self.committed.geometry_bytes.try_into().unwrap_or(usize::MAX),
            snapshot.get().map_or(0, CollisionSnapshot::memory_bytes),
        ];
        parts.into_iter().fold(0, usize::saturating_add)
    }

    pub(crate) fn journals(&self) -> &[Box<dyn Journal>] {
        &self.journals
    }

    pub(crate) fn journals_mut(&mut self) -> &mut Vec<Box<dyn Journal>> {
        &mut self.journals
    }

    /// A panic while hashing is followed by [`recover`](super::recover), which replaces the hasher.
    pub(super) fn hasher(&self) -> MutexGuard<'_, StateHasher> {
        self.hasher.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The state that queries see.
    pub(super) fn newest(&self) -> &RoomState {
        self.pending.as_ref().map_or(&self.committed, |pending| &pending.room)
    }
}

impl fmt::Debug for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut kernel = f.debug_struct("Kernel");
        kernel.field("tick", &self.tick()).field("pending_tick", &self.pending_tick());
        kernel.field("entities", &self.committed.counts.entities).finish_non_exhaustive()
    }
}
