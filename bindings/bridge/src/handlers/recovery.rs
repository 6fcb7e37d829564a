//! Durable ticks. `Kernel.recover` sends its log an entry at a time, so that no request has to hold all of it.

use twinstep::{PhysicsError, Recovery, Result};

use super::kernel::reply_with_kernel;
use crate::call::Call;
use crate::objects::{Object, SMALL_OBJECT_BYTES};

pub(crate) fn pending_changes_bytes(call: &mut Call) -> Result<()> {
    call.reply.blob(&call.objects.kernel(call.subject)?.pending_changes_bytes()?);
    Ok(())
}

/// It is freed before `Kernel.recover` returns, so the garbage collector need not know its true size.
fn reply_with_recovery(call: &mut Call, recovery: Recovery) {
    call.reply_with(Object::Recovery(recovery.into()), SMALL_OBJECT_BYTES);
}

/// An error in bytes has no field to name, so its path is that of the argument.
fn in_bytes(error: &PhysicsError) -> PhysicsError {
    let detail = if matches!(error.path(), "" | "bytes") { error.detail().into() } else { error.to_string() };
    PhysicsError::new(error.code(), "", detail)
}

pub(crate) fn from_scene(call: &mut Call) -> Result<()> {
    let recovery = Recovery::new(call.args.value("base")?).map_err(|error| error.within("base"))?;
    reply_with_recovery(call, recovery);
    Ok(())
}

pub(crate) fn from_save(call: &mut Call) -> Result<()> {
    let recovery = Recovery::from_save(call.args.blob()?).map_err(|error| in_bytes(&error).within("base"))?;
    reply_with_recovery(call, recovery);
    Ok(())
}

pub(crate) fn apply(call: &mut Call) -> Result<()> {
    let (index, recovery) = (call.args.value("index")?, call.objects.recovery(call.subject)?);
    call.args.value("").and_then(|changes| recovery.apply(&changes)).map_err(|error| error.within_item("log", index))
}

pub(crate) fn apply_bytes(call: &mut Call) -> Result<()> {
    let (index, recovery) = (call.args.value("index")?, call.objects.recovery(call.subject)?);
    recovery.apply_bytes(call.args.blob()?).map_err(|error| in_bytes(&error).within_item("log", index))
}

pub(crate) fn to_kernel(call: &mut Call) -> Result<()> {
    let kernel = call.objects.recovery(call.subject)?.to_kernel()?;
    reply_with_kernel(call, kernel);
    Ok(())
}
