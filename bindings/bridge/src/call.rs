//! What a handler is given.

use twinstep::MovementParams;

use crate::objects::{Object, Objects};
use crate::reply::Reply;
use crate::request::Args;

/// What a call does to its subject. It decides what is left of the subject if the call panics or traps halfway.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    /// It changes nothing, or has no subject.
    Reads,
    /// It replaces or takes a value in one move, so the subject is never half changed.
    Swaps,
    /// It changes the subject in steps, even if only a cache. A kernel is then rolled back if it can be, and any other
    /// object is lost.
    Writes,
}

/// One request in progress.
pub(crate) struct Call<'a> {
    /// The handle of the object that the call is about.
    pub subject: usize,
    pub args: Args<'a>,
    pub reply: &'a mut Reply,
    pub objects: &'a mut Objects,
    /// The parameters of the latest character step. They are kept so that unchanged layers need not be sent again.
    pub params: &'a mut MovementParams,
    /// Set from the manifest.
    pub access: &'a mut Access,
}

impl Call<'_> {
    /// Keeps a new object that holds about `bytes` of memory, and replies with its handle.
    pub fn reply_with(&mut self, object: Object, bytes: usize) {
        self.reply.count(self.objects.insert(object, bytes));
    }
}
