//! One loaded copy of the package: its objects, and the request in progress.

use std::mem;
use std::panic::{AssertUnwindSafe, catch_unwind};

use twinstep::internal::wire::Tape;
use twinstep::{ErrorCode, MovementParams, PhysicsError, Result};

use crate::call::{Access, Call};
use crate::errors::panic_message;
use crate::objects::Objects;
use crate::reply::Reply;
use crate::request::{self, Args, COMMON_STRINGS};
use crate::{calls, fault};
#[cfg(feature = "kernel")]
use crate::{objects::Object, room::Room};

/// Answers the requests of one loaded copy of the package, and owns everything that they create.
pub struct Session {
    objects: Objects,
    reply: Reply,
    params: MovementParams,
    /// The latest call's subject and what the call does to it, for [`recover`](Self::recover).
    subject: usize,
    access: Access,
}

impl Default for Session {
    fn default() -> Self {
        let (objects, reply, params) = Default::default();
        Self { objects, reply, params, subject: 0, access: Access::Reads }
    }
}

impl Session {
    /// Answers a request. Any words are safe to pass, and a panic that unwinds becomes an error.
    pub fn answer(&mut self, request: &[f64]) -> &[f64] {
        match catch_unwind(AssertUnwindSafe(|| self.run(request))) {
            Ok(Ok(())) => {}
            Ok(Err(error)) => self.reply.fail(&error),
            Err(panic) => self.recover(panic_message(&*panic)),
        }
        self.reply()
    }

    /// The latest reply.
    pub fn reply(&self) -> &[f64] {
        &self.reply.words
    }

    /// How much the objects' memory has changed since the last call, in bytes.
    pub fn take_memory_change(&mut self) -> i64 {
        mem::take(&mut self.objects.unreported_bytes)
    }

    /// Repairs what the latest request left half done, and replies with the error. If this traps too, call it again.
    pub fn recover(&mut self, cause: &str) {
        let outcome = fault::repair(&mut self.objects, self.subject, self.access);
        self.access = Access::Reads;
        self.reply.fail(&PhysicsError::new(ErrorCode::Internal, "", format!("{cause}; {outcome}")));
    }

    fn run(&mut self, request: &[f64]) -> Result<()> {
        let Self { objects, reply, params, subject, access } = self;
        *access = Access::Reads;
        let (header, words, blobs) = request::split(request)?;
        let own_strings = if blobs.is_empty() { None } else { Some(request::strings(blobs)?) };
        let args = Args(Tape { words, strings: own_strings.as_deref().unwrap_or(COMMON_STRINGS) });
        reply.begin();
        reply.names.keep(header.known_names);
        *subject = header.subject;
        calls::dispatch(header.code, &mut Call { subject: header.subject, args, reply, objects, params, access })
    }
}

#[cfg(feature = "kernel")]
impl Session {
    /// Takes a room out, for [`Room::work`] on another thread.
    pub fn lend(&mut self, handle: usize) -> Option<Box<Room>> {
        let slot = self.objects.get_mut(handle).ok()?;
        match mem::take(slot) {
            Object::Room(room) => return Some(room),
            other => *slot = other,
        }
        None
    }

    /// Puts back a room that was lent.
    pub fn restore(&mut self, handle: usize, room: Box<Room>) {
        if let Ok(slot) = self.objects.get_mut(handle) {
            *slot = Object::Room(room);
        }
    }
}
