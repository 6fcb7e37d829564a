//! Building a kernel, and the transaction of a tick.

use serde::Deserialize;
use twinstep::{Entity, ErrorCode, Kernel, PhysicsError, Result, TickOutput};

use crate::call::Call;
use crate::objects::Object;
use crate::room::Room;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "{threads}")]
struct PoolOptions {
    threads: Option<u32>,
}

pub(super) fn reply_with_kernel(call: &mut Call, kernel: Kernel) {
    let bytes = kernel.memory_bytes();
    call.reply_with(Object::Room(Room::new(kernel).into()), bytes);
}

fn finish_tick(call: &mut Call, output: &TickOutput) -> Result<()> {
    if let Some(bytes) = call.objects.room(call.subject)?.measure() {
        call.objects.resize(call.subject, bytes);
    }
    call.reply.tick_output(output)
}

pub(crate) fn apply_changes(call: &mut Call) -> Result<()> {
    call.reply.json(&twinstep::apply_changes(&call.args.value("scene")?, &call.args.value("changes")?)?)
}

pub(crate) fn body_fingerprint(call: &mut Call) -> Result<()> {
    call.reply.text(&call.args.value::<Entity>("")?.body_fingerprint()?);
    Ok(())
}

pub(crate) fn create(call: &mut Call) -> Result<()> {
    let kernel = Kernel::new(call.args.value_or_default("")?)?;
    reply_with_kernel(call, kernel);
    Ok(())
}

pub(crate) fn fork(call: &mut Call) -> Result<()> {
    let copy = call.objects.kernel(call.subject)?.fork();
    reply_with_kernel(call, copy);
    Ok(())
}

pub(crate) fn prepare(call: &mut Call) -> Result<()> {
    let kernel = &mut call.objects.room(call.subject)?.kernel;
    let output = kernel.prepare(call.args.value("tick")?, &call.args.value_or_default("")?)?;
    finish_tick(call, &output)
}

pub(crate) fn step(call: &mut Call) -> Result<()> {
    let kernel = &mut call.objects.room(call.subject)?.kernel;
    let output = kernel.prepare(kernel.tick() + 1, &call.args.value_or_default("")?)?;
    // The reply is written before the commit, so that a failure to write it aborts the tick.
    finish_tick(call, &output)?;
    commit(call)
}

pub(crate) fn commit(call: &mut Call) -> Result<()> {
    call.objects.room(call.subject)?.kernel.commit()
}

pub(crate) fn abort(call: &mut Call) -> Result<()> {
    call.objects.room(call.subject)?.kernel.abort();
    Ok(())
}

/// Queues a tick for another thread to prepare.
pub(crate) fn enqueue(call: &mut Call) -> Result<()> {
    call.objects.room(call.subject)?.enqueue(call.args.value("tick")?, call.args.value_or_default("")?);
    Ok(())
}

/// Replies with the outcome of the queued tick.
pub(crate) fn collect(call: &mut Call) -> Result<()> {
    let output = call.objects.room(call.subject)?.collect()?;
    finish_tick(call, &output)
}

/// Checks the options of `prepareMany`, and replies with the most threads that they allow.
pub(crate) fn thread_count(call: &mut Call) -> Result<()> {
    let threads = call.args.value_or_default::<PoolOptions>("options")?.threads;
    if threads == Some(0) {
        return Err(PhysicsError::new(ErrorCode::InvalidArgument, "options.threads", "expected at least 1, got 0"));
    }
    call.reply.number(threads.unwrap_or(u32::MAX).into());
    Ok(())
}

pub(crate) fn set_threads(call: &mut Call) -> Result<()> {
    call.objects.room(call.subject)?.kernel.set_threads(call.args.value::<u32>("threads")? as usize)
}
