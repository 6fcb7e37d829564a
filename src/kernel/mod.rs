//! A room: its entities, the tick transaction over both lanes, and everything that can be asked of it.

mod characters;
mod commands;
mod debug;
mod edits;
mod events;
mod exact;
pub(crate) mod faults;
mod hash;
mod history;
mod index;
mod input;
mod joints;
mod journal;
mod layers;
mod output;
mod overlaps;
mod query;
mod record;
mod rigid;
mod room_state;
mod scenes;
mod shared_world;
mod snapshot;
mod table;
mod tick;
mod touching;

use std::any::Any;
use std::cell::RefCell;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use self::hash::StateHasher;
use self::history::{Frame, History};
use self::index::Index;
use self::joints::Attachments;
use self::record::Record;
use self::room_state::RoomState;
use self::shared_world::SharedWorld;
use self::table::Table;
use self::touching::{PairChange, Touching};
use crate::backend::Registry;
use crate::character::CollisionSnapshot;
use crate::scene::{Config, Entity, ErrorCode, Id, PhysicsError, Result, Timestep, check};

pub use input::{CharacterIntent, Command, Teleport, TickInput};
pub(crate) use journal::Journal;
pub use output::{
    CharacterReport, Correction, CorrectionCode, Effect, EffectKind, Event, EventKind, Moved, TickOutput,
};
pub use query::{Filter, Hit, QueryShape, Ray};
pub use room_state::Epoch;

/// One room's physics.
///
/// A tick is a transaction: [`prepare`](Self::prepare) runs it, the host stores what it must, and
/// [`commit`](Self::commit) makes it the room's state, or [`abort`](Self::abort) drops it. A kernel can move between
/// threads, and kernels share nothing that changes.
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
///     let _to_store = room.pending_changes()?;
///     room.commit()?;
/// }
/// let height = room.get("ball").unwrap().transform.position.y;
/// assert!((height - 1.0).abs() < 0.01);
/// # Ok::<(), twinstep::PhysicsError>(())
/// ```
pub struct Kernel {
    registry: Registry,
    committed: RoomState,
    pending: Option<Pending>,
    table: Table,
    /// Absent until the first tick and after an abort: the next tick builds it cold from the table.
    world: Option<SharedWorld>,
    /// With `exactAbort`, while a tick is pending: the committed world.
    fallback: Option<SharedWorld>,
    touching: Touching,
    attachments: Attachments,
    /// The kinematic bodies that have a velocity.
    moving_kinematics: Vec<u64>,
    /// What was wrong with the first scene, until a tick that reports it is committed.
    opening_corrections: Vec<Correction>,
    history: History,
    index: Index,
    hasher: RefCell<StateHasher>,
    loaded_exactly: bool,
    journal: Option<Box<dyn Journal>>,
    scratch: tick::Scratch,
}

#[derive(Clone)]
struct Pending {
    room: RoomState,
    pairs: Vec<PairChange>,
    frame: Arc<Frame>,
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

    /// Runs a tick without committing it. `tick` must be above [`tick`](Self::tick); one interval passes whatever
    /// the gap.
    ///
    /// An error changes nothing, except that after `internal` or `backend_output_invalid` the kernel is as after
    /// [`abort`](Self::abort).
    pub fn prepare(&mut self, tick: u64, input: &TickInput) -> Result<TickOutput> {
        self.refuse_if_pending()?;
        check::safe_integer(tick, "tick")?;
        if tick <= self.tick() {
            let detail = format!("expected a tick above the committed {}, got {tick}", self.tick());
            return Err(PhysicsError::new(ErrorCode::TickOrder, "tick", detail));
        }
        let mut is_world_untouched = true;
        let prepared = catch_unwind(AssertUnwindSafe(|| {
            let staged = self.stage(tick, input)?;
            if staged.room.config.exact_abort || self.committed.config.exact_abort {
                self.fallback = self.world.as_ref().map(SharedWorld::share);
            }
            is_world_untouched = false;
            self.simulate(staged)
        }));
        match prepared.unwrap_or_else(|panic| Err(self.describe_panic(tick, &*panic))) {
            Ok((pending, output)) => {
                self.pending = Some(pending);
                self.tell_journal(|journal, _| journal.prepared(tick, input));
                Ok(output)
            }
            Err(error) if matches!(error.code(), ErrorCode::BackendOutputInvalid | ErrorCode::Internal) => {
                if is_world_untouched && self.committed.config.exact_abort {
                    self.fallback = self.world.take();
                }
                self.recover();
                Err(error)
            }
            Err(error) => {
                self.table.settle(false);
                Err(error)
            }
        }
    }

    /// Makes the pending tick the room's state. Call it once the host has stored the tick.
    pub fn commit(&mut self) -> Result<()> {
        let Pending { room, mut pairs, frame } = self.pending.take().ok_or_else(nothing_pending)?;
        pairs.drain(..).for_each(|change| self.touching.apply(change));
        self.scratch.pairs = pairs;
        self.scratch.frame = self.history.push(frame, room.config.retained_ticks());
        self.committed = room;
        self.fallback = None;
        self.opening_corrections.clear();
        self.commit_table();
        self.tell_journal(|journal, kernel| journal.committed(kernel));
        Ok(())
    }

    /// Drops the pending tick and its input, if there is one.
    ///
    /// The next tick rebuilds the world cold from the committed scene, so its results differ slightly from those of
    /// a room that was never aborted. With `exactAbort` they do not.
    pub fn abort(&mut self) {
        if self.pending.take().is_some() {
            self.index.mark(&self.table);
            self.table.settle(false);
            self.world = self.fallback.take();
            self.tell_journal(|journal, _| journal.aborted());
        }
    }

    /// Prepares the next tick and commits it.
    pub fn step(&mut self, input: &TickInput) -> Result<TickOutput> {
        let output = self.prepare(self.tick() + 1, input)?;
        self.commit().map(|()| output)
    }

    /// A committed entity, with its current pose and velocity.
    pub fn get(&self, id: impl Into<Id>) -> Option<Entity> {
        let id = id.into();
        self.table.committed(id.key()).filter(|record| id.check_same(record.id(), "").is_ok()).map(Record::entity)
    }

    /// The blake3 hash, in hex, of exactly what [`scene`](Self::scene) holds. It costs what changed since it was last
    /// asked for.
    pub fn state_hash(&self) -> String {
        self.hasher.borrow_mut().hash(&self.table, &self.committed, &self.touching)
    }

    /// The committed solids as characters sweep them: what a client predicts against.
    pub fn collision_snapshot(&self) -> Result<CollisionSnapshot> {
        snapshot::of(&self.committed, &self.table, false).cloned()
    }

    /// An exact, independent copy, with the history and any pending tick, but no recording. It shares all geometry,
    /// so it is also the way to stamp rooms from a template. The solver's state is copied by the next tick of either
    /// kernel, if the other still exists then.
    pub fn fork(&self) -> Self {
        Self {
            registry: self.registry.clone(),
            committed: self.committed.clone(),
            pending: self.pending.clone(),
            table: self.table.clone(),
            world: self.world.as_ref().map(SharedWorld::share),
            fallback: self.fallback.as_ref().map(SharedWorld::share),
            touching: self.touching.clone(),
            attachments: self.attachments.clone(),
            moving_kinematics: self.moving_kinematics.clone(),
            opening_corrections: self.opening_corrections.clone(),
            history: self.history.clone(),
            index: self.index.clone(),
            hasher: self.hasher.clone(),
            loaded_exactly: self.loaded_exactly,
            journal: None,
            scratch: Default::default(),
        }
    }

    /// An estimate of the memory that the kernel holds apart from geometry, in bytes, for telling a garbage collector.
    pub fn memory_bytes(&self) -> usize {
        const PER_ENTITY: usize = 4096;
        size_of::<Self>()
            + self.table.memory_bytes()
            + self.history.memory_bytes()
            + PER_ENTITY * self.committed.counts.entities
    }

    /// The header that queries see.
    fn newest(&self) -> &RoomState {
        self.pending.as_ref().map_or(&self.committed, |pending| &pending.room)
    }

    fn refuse_if_pending(&self) -> Result<()> {
        self.pending_tick().map_or(Ok(()), |tick| {
            Err(PhysicsError::new(
                ErrorCode::TickOrder,
                "",
                format!("tick {tick} is pending; commit or abort it first"),
            ))
        })
    }

    fn commit_table(&mut self) {
        self.attachments.commit(&self.table);
        self.moving_kinematics.clear();
        for (change, now) in self.table.changes() {
            self.hasher.get_mut().dirty.mark(change.slot);
            self.moving_kinematics.extend(now.filter(|record| rigid::is_moving_kinematic(record)).map(|_| change.key));
        }
        self.table.settle(true);
    }

    /// Goes back to the committed state after a fault in mid-tick, trusting nothing that the tick could write.
    fn recover(&mut self) {
        self.table.settle(false);
        self.index = Index::of(&self.table);
        self.scratch = Default::default();
        self.world = self.fallback.take();
        if self.world.is_none() {
            self.tell_journal(|journal, _| journal.went_cold());
        }
    }

    fn describe_panic(&self, tick: u64, panic: &(dyn Any + Send)) -> PhysicsError {
        let touched = self.table.changes().filter_map(|(_, now)| now).take(8);
        let ids: Vec<_> = touched.map(|record| record.id().to_string()).collect();
        let among = if ids.is_empty() { String::new() } else { format!(" (it was changing {})", ids.join(", ")) };
        let detail = format!("tick {tick} failed and was aborted{among}: {}", faults::cause_of(panic));
        PhysicsError::new(ErrorCode::Internal, "", detail)
    }
}

/// Takes a kernel back to its committed state after any of its calls was cut short, by a panic that somebody else
/// caught or by a WebAssembly trap. What may be half written is leaked, not dropped.
pub fn recover(kernel: &mut Kernel) {
    use std::mem::{forget, take};
    forget((kernel.world.take(), take(&mut kernel.scratch), take(&mut kernel.index), take(&mut kernel.hasher)));
    if kernel.pending.take().is_some() {
        kernel.tell_journal(|journal, _| journal.aborted());
    }
    (0..kernel.table.slot_count() as u32).for_each(|slot| kernel.hasher.get_mut().dirty.mark(slot));
    kernel.recover();
}

fn nothing_pending() -> PhysicsError {
    PhysicsError::new(ErrorCode::TickOrder, "", "no tick is pending; prepare one first")
}

impl fmt::Debug for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut kernel = f.debug_struct("Kernel");
        kernel.field("tick", &self.tick()).field("pending_tick", &self.pending_tick());
        kernel.field("entities", &self.committed.counts.entities).finish_non_exhaustive()
    }
}
