//! One loaded copy of the package: its objects, and the request in progress.

use std::mem;
use std::panic::{AssertUnwindSafe, catch_unwind};

use twinstep::internal::wire::Tape;
use twinstep::{MovementParams, Result, SIMULATION_VERSION};

use crate::fault::panic_message;
use crate::objects::Objects;
use crate::op::Op;
use crate::reply::Reply;
use crate::request::{self, Args, COMMON_STRINGS};

/// Answers the requests of one loaded copy of the package, and owns everything that they create.
#[derive(Default)]
pub struct Session {
    pub(crate) objects: Objects,
    pub(crate) reply: Reply,
    /// Those of the latest character step, whose layers the next one may reuse.
    pub(crate) params: MovementParams,
    /// The latest request and its subject, for [`recover`](Self::recover).
    pub(crate) running: Option<(Op, usize)>,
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

    fn run(&mut self, request: &[f64]) -> Result<()> {
        self.running = None;
        let (header, words, blobs) = request::split(request)?;
        let own_strings = if blobs.is_empty() { None } else { Some(request::strings(blobs)?) };
        let args = &mut Args(Tape { words, strings: own_strings.as_deref().unwrap_or(COMMON_STRINGS) });
        let (op, subject) = (header.op, header.subject);
        self.reply.begin();
        #[cfg(feature = "kernel")]
        self.reply.names.keep(header.known_names);
        self.running = Some((op, subject));
        match op {
            Op::Hello => {
                self.reply.number(SIMULATION_VERSION.into());
                self.reply.texts(COMMON_STRINGS);
                Ok(())
            }
            Op::Dispose => self.objects.remove(subject),
            Op::StepCharacter => self.step_character(subject, args),
            _ => self.character_lane(op, subject, args),
        }
    }
}
