//! What JavaScript holds handles to.

use std::mem;

use twinstep::{CharacterPredictor, CollisionSnapshot, ErrorCode, PhysicsError, Result};

use crate::errors::malformed;
#[cfg(feature = "kernel")]
use crate::room::Room;

/// The size reported to the garbage collector for a predictor, or for a snapshot that shares most of its memory.
pub(crate) const SMALL_OBJECT_BYTES: usize = 4096;

#[derive(Default)]
pub(crate) enum Object {
    /// The slot is free, or its room is on another thread.
    #[default]
    Absent,
    /// A panic or a trap left the object half changed.
    Lost,
    Snapshot(CollisionSnapshot),
    Predictor(Box<CharacterPredictor>),
    #[cfg(feature = "kernel")]
    Room(Box<Room>),
    #[cfg(feature = "kernel")]
    Replay(Box<twinstep::Replay>),
    #[cfg(feature = "kernel")]
    Recovery(Box<twinstep::Recovery>),
    #[cfg(feature = "kernel")]
    Feed(twinstep::RoomFeed),
    #[cfg(feature = "kernel")]
    RoomPredictor(Box<twinstep::RoomPredictor>),
}

impl Object {
    /// The error for a request that needed another kind of object.
    #[cold]
    pub fn unusable(&self) -> PhysicsError {
        match self {
            Self::Lost => PhysicsError::new(ErrorCode::Internal, "", "an earlier internal fault destroyed this object"),
            _ => malformed(),
        }
    }
}

struct Slot {
    object: Object,
    /// The object's size, as last reported to JavaScript's garbage collector.
    bytes: usize,
}

#[derive(Default)]
pub(crate) struct Objects {
    slots: Vec<Slot>,
    free: Vec<usize>,
    /// The change in memory that has not yet been reported to the garbage collector.
    pub unreported_bytes: i64,
}

impl Objects {
    /// Returns the new handle.
    pub fn insert(&mut self, object: Object, bytes: usize) -> usize {
        let handle = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot { object: Object::Absent, bytes: 0 });
            self.slots.len() - 1
        });
        self.slots[handle].object = object;
        self.resize(handle, bytes);
        handle
    }

    pub fn remove(&mut self, handle: usize) -> Result<()> {
        let object = mem::take(self.get_mut(handle)?);
        self.resize(handle, 0);
        self.free.push(handle);
        drop(object);
        Ok(())
    }

    /// Notes how much memory an object now holds.
    pub fn resize(&mut self, handle: usize, bytes: usize) {
        self.unreported_bytes += bytes as i64 - mem::replace(&mut self.slots[handle].bytes, bytes) as i64;
    }

    #[inline]
    pub fn get(&self, handle: usize) -> Result<&Object> {
        self.slots.get(handle).map(|slot| &slot.object).ok_or_else(malformed)
    }

    #[inline]
    pub fn get_mut(&mut self, handle: usize) -> Result<&mut Object> {
        self.slots.get_mut(handle).map(|slot| &mut slot.object).ok_or_else(malformed)
    }

    #[inline]
    pub fn snapshot(&self, handle: usize) -> Result<&CollisionSnapshot> {
        match self.get(handle)? {
            Object::Snapshot(snapshot) => Ok(snapshot),
            other => Err(other.unusable()),
        }
    }

    pub fn predictor(&mut self, handle: usize) -> Result<&mut CharacterPredictor> {
        match self.get_mut(handle)? {
            Object::Predictor(predictor) => Ok(predictor),
            other => Err(other.unusable()),
        }
    }
}

#[cfg(feature = "kernel")]
impl Objects {
    pub fn room(&mut self, handle: usize) -> Result<&mut Room> {
        match self.get_mut(handle)? {
            Object::Room(room) => Ok(room),
            other => Err(other.unusable()),
        }
    }

    pub fn replay(&mut self, handle: usize) -> Result<&mut twinstep::Replay> {
        match self.get_mut(handle)? {
            Object::Replay(replay) => Ok(replay),
            other => Err(other.unusable()),
        }
    }

    pub fn recovery(&mut self, handle: usize) -> Result<&mut twinstep::Recovery> {
        match self.get_mut(handle)? {
            Object::Recovery(recovery) => Ok(recovery),
            other => Err(other.unusable()),
        }
    }

    pub fn feed(&self, handle: usize) -> Result<&twinstep::RoomFeed> {
        match self.get(handle)? {
            Object::Feed(feed) => Ok(feed),
            other => Err(other.unusable()),
        }
    }

    pub fn room_predictor(&mut self, handle: usize) -> Result<&mut twinstep::RoomPredictor> {
        match self.get_mut(handle)? {
            Object::RoomPredictor(predictor) => Ok(predictor),
            other => Err(other.unusable()),
        }
    }

    /// A room's kernel, a replay's or a predictor's, for reading.
    pub fn kernel(&self, handle: usize) -> Result<&twinstep::Kernel> {
        match self.get(handle)? {
            Object::Room(room) => Ok(&room.kernel),
            Object::Replay(replay) => Ok(replay.kernel()),
            Object::RoomPredictor(predictor) => Ok(predictor.kernel()),
            other => Err(other.unusable()),
        }
    }
}
