//! The pure functions of the character lane.

use twinstep::{Entity, Result, carry_player, derive_movement_params, step_player};

use crate::call::Call;

pub(crate) fn owns_governance(call: &mut Call) -> Result<()> {
    call.reply.flag(call.args.value::<Entity>("")?.owns_kcc_governance());
    Ok(())
}

pub(crate) fn derive_params(call: &mut Call) -> Result<()> {
    let params = derive_movement_params(&call.args.value("")?)?;
    call.reply.packed(&params);
    call.reply.texts(&params.layers);
    call.reply.texts(&params.collides_with);
    Ok(())
}

// Inlined into the dispatch, this hottest call would pay for the stack frame of all the others.
#[inline(never)]
pub(crate) fn step(call: &mut Call) -> Result<()> {
    let (state, intent) = (call.args.packed("state")?, call.args.packed("intent")?);
    call.args.params(call.params)?;
    let snapshot = call.objects.snapshot(call.subject)?;
    call.reply.state(&step_player(&state, &intent, call.params, snapshot, call.args.number("dt")?)?);
    Ok(())
}

pub(crate) fn carry(call: &mut Call) -> Result<()> {
    let state = call.args.packed("state")?;
    call.args.params(call.params)?;
    call.reply.state(&carry_player(&state, call.params, call.objects.snapshot(call.subject)?)?);
    Ok(())
}
