//! One loaded copy of the package: its objects, and the request in progress.

use std::any::Any;
use std::mem;
use std::panic::{AssertUnwindSafe, catch_unwind};

use twinstep::internal::wire::Tape;
use twinstep::{ErrorCode, MovementParams, PhysicsError, Result, SIMULATION_VERSION};

use crate::objects::{Object, Objects};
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
    running: Option<(Op, usize)>,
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

    /// Carries on after a request that stopped in the middle, by a panic or a WebAssembly trap, and replies with the
    /// error. Objects share only immutable data, so at most the request's subject is half changed.
    pub fn recover(&mut self, cause: &str) {
        let mut outcome = "nothing was changed";
        if let Some((op, subject)) = self.running.take()
            && changes_subject(op)
            && let Ok(object) = self.objects.get_mut(subject)
        {
            // A trap runs no destructor, so the object may not even be safe to drop.
            mem::forget(mem::replace(object, Object::Lost));
            outcome = "this object is lost, and all others are whole";
        }
        self.reply.fail(&PhysicsError::new(ErrorCode::Internal, "", format!("{cause}; {outcome}")));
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

fn changes_subject(op: Op) -> bool {
    match op {
        Op::PredictorSetParams | Op::Predict | Op::Reconcile => true,
        #[cfg(feature = "kernel")]
        Op::Prepare | Op::Commit | Op::Abort | Op::Step | Op::Collect | Op::ReplayAdvance => true,
        _ => false,
    }
}

/// What a caught panic says.
pub fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let owned = panic.downcast_ref::<String>().map(String::as_str);
    owned.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("a panic")
}
