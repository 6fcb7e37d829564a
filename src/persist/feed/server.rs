//! The server's end: listens to a kernel, and writes what it commits.

use std::any::Any;
use std::mem::take;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::packet::{FeedTag, Kind, Packet};
use super::ticks::{FedTick, PackedInput, Rosters, short_hash};
use super::welcome::Welcome;
use crate::base::{PhysicsError, Result};
use crate::kernel::{Journal, Kernel, TickInput};

/// What a server sends so that its clients can predict the whole room. [`RoomPredictor`](crate::RoomPredictor) has an
/// example.
///
/// It listens to its kernel until it is dropped, and grows until it is [taken](Self::take).
pub struct RoomFeed(Arc<Mutex<Outbox>>);

struct Outbox {
    tag: FeedTag,
    rosters: Rosters,
    /// The last tick that was taken, and the last that was committed.
    taken_tick: u64,
    tick: u64,
    /// The ticks between those.
    untaken: Vec<u8>,
}

/// The kernel's end of a feed.
struct Listener {
    outbox: Arc<Mutex<Outbox>>,
    pending: Option<(u64, PackedInput)>,
    is_cold: bool,
}

fn lock(outbox: &Mutex<Outbox>) -> MutexGuard<'_, Outbox> {
    // A panic in a commit loses the kernel, and what the outbox holds by then is whole ticks.
    outbox.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Journal for Listener {
    fn prepared(&mut self, tick: u64, input: &TickInput) {
        self.pending = Some((tick, PackedInput::of(input)));
    }

    fn committed(&mut self, state_hash: &str) {
        let Some((tick, input)) = self.pending.take() else { return };
        let outbox = &mut *lock(&self.outbox);
        let fed = FedTick { tick, is_cold: take(&mut self.is_cold), hash: short_hash(state_hash), input };
        fed.write(outbox.tick, &mut outbox.rosters, &mut outbox.untaken);
        outbox.tick = tick;
    }

    fn aborted(&mut self, is_cold: bool) {
        (self.pending, self.is_cold) = (None, self.is_cold || is_cold);
    }

    fn went_cold(&mut self) {
        self.aborted(true);
    }

    fn is_closed(&self) -> bool {
        Arc::strong_count(&self.outbox) == 1
    }
}

impl RoomFeed {
    /// Starts to listen to a kernel, which may be recording too.
    ///
    /// # Errors
    /// `TickOrder` while a tick is pending.
    pub fn new(kernel: &mut Kernel) -> Result<Self> {
        kernel.refuse_if_pending()?;
        let ([a, b, ..], tick) = (short_hash(&kernel.state_hash()), kernel.tick());
        let outbox = Outbox { tag: [a, b], rosters: Rosters::default(), taken_tick: tick, tick, untaken: Vec::new() };
        let outbox = Arc::new(Mutex::new(outbox));
        kernel.journals_mut().push(Box::new(Listener { outbox: outbox.clone(), pending: None, is_cold: false }));
        Ok(Self(outbox))
    }

    /// The ticks that were committed since the last call: their inputs, any aborts, and a short hash of each. Send the
    /// same bytes to every client, reliably and in order.
    #[must_use = "these bytes are given only once"]
    pub fn take(&self) -> Vec<u8> {
        let outbox = &mut *lock(&self.0);
        let tick = std::mem::replace(&mut outbox.taken_tick, outbox.tick);
        Packet { feed: outbox.tag, tick, body: &take(&mut outbox.untaken) }.write(Kind::Ticks)
    }

    /// The exact committed state, for a client that joins or has fallen out of step.
    ///
    /// # Errors
    /// `TickOrder` while a tick is pending; `InvalidArgument` if this is not the feed's kernel.
    pub fn welcome(&self, kernel: &Kernel) -> Result<Vec<u8>> {
        self.welcome_without(kernel, &[])
    }

    /// The same without the meshes that the client has, given their [`mesh_hashes`](crate::mesh_hashes). A hash that
    /// the room has no use for is passed over.
    pub fn welcome_without(&self, kernel: &Kernel, mesh_hashes: &[String]) -> Result<Vec<u8>> {
        let mut listeners = kernel.journals().iter().filter_map(|it| (&**it as &dyn Any).downcast_ref::<Listener>());
        if !listeners.any(|listener| Arc::ptr_eq(&listener.outbox, &self.0)) {
            return Err(PhysicsError::invalid("kernel", "expected the kernel that this feed was made from"));
        }
        // The lock is not held over the save, since a WebAssembly trap there would never release it.
        let (tag, rosters) = {
            let outbox = lock(&self.0);
            (outbox.tag, outbox.rosters.clone())
        };
        Welcome::write(tag, &rosters, kernel, mesh_hashes)
    }
}

impl std::fmt::Debug for RoomFeed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "RoomFeed(tick {})", lock(&self.0).tick)
    }
}
