//! The calls that belong to no one kind of object.

use twinstep::{Result, SIMULATION_VERSION};

use crate::call::Call;
use crate::request::COMMON_STRINGS;

/// The first call, by which JavaScript checks that the binary is of its own release.
pub(crate) fn hello(call: &mut Call) -> Result<()> {
    call.reply.number(SIMULATION_VERSION.into());
    call.reply.texts(COMMON_STRINGS);
    Ok(())
}

pub(crate) fn dispose(call: &mut Call) -> Result<()> {
    call.objects.remove(call.subject)
}
