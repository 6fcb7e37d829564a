//! A client's prediction of its own character.

use twinstep::{CharacterPredictor, Result};

use crate::call::Call;
use crate::objects::{Object, SMALL_OBJECT_BYTES};

pub(crate) fn create(call: &mut Call) -> Result<()> {
    let (state, params) = (call.args.packed("state")?, call.args.value("params")?);
    let snapshot = call.objects.snapshot(call.args.handle()?)?.clone();
    let predictor = CharacterPredictor::for_player(&state, params, snapshot, call.args.value("tickRateHz")?)?;
    call.reply_with(Object::Predictor(predictor.into()), SMALL_OBJECT_BYTES);
    Ok(())
}

pub(crate) fn state(call: &mut Call) -> Result<()> {
    call.reply.state(&call.objects.predictor(call.subject)?.player_state());
    Ok(())
}

pub(crate) fn set_params(call: &mut Call) -> Result<()> {
    call.objects.predictor(call.subject)?.set_params(call.args.value("params")?)
}

pub(crate) fn set_nearby(call: &mut Call) -> Result<()> {
    call.objects.predictor(call.subject)?.set_nearby(&call.args.value::<Vec<_>>("entities")?)
}

pub(crate) fn predict(call: &mut Call) -> Result<()> {
    let intent = call.args.packed("intent")?;
    let snapshot = if call.args.flag()? { Some(call.objects.snapshot(call.args.handle()?)?.clone()) } else { None };
    call.args.params(call.params)?;
    let predictor = call.objects.predictor(call.subject)?;
    if *predictor.params() != *call.params {
        predictor.set_params(call.params.clone())?;
    }
    call.reply.number(predictor.predict(&intent, snapshot.as_ref())? as f64);
    Ok(())
}

pub(crate) fn reconcile(call: &mut Call) -> Result<()> {
    let (sequence, authority) = (call.args.value("sequence")?, call.args.packed("authority")?);
    let outcome = call.objects.predictor(call.subject)?.reconcile_player(sequence, &authority)?;
    call.reply.flag(outcome.corrected);
    call.reply.vector(outcome.error);
    Ok(())
}

pub(crate) fn draw_position(call: &mut Call) -> Result<()> {
    call.reply.vector(call.objects.predictor(call.subject)?.draw_position(call.args.value("alpha")?)?);
    Ok(())
}

pub(crate) fn ease(call: &mut Call) -> Result<()> {
    call.objects.predictor(call.subject)?.ease(call.args.value("elapsedSeconds")?)
}

pub(crate) fn set_easing(call: &mut Call) -> Result<()> {
    call.objects
        .predictor(call.subject)?
        .set_easing(call.args.value("halfLifeSeconds")?, call.args.value("snapDistance")?)
}
