//! The client's character controller.

use std::sync::{Mutex, MutexGuard};

use super::boundary::export;
use super::character::{twinstep_character_state, twinstep_intent, twinstep_movement_params};
use super::convert::{lift, lift_each};
use super::entity::twinstep_entity;
use super::owned::{hand_over, handle, lock, struct_result};
use super::player::twinstep_player_state;
use super::pointers::{Limit, Out, PrefixedOut, read};
use super::snapshot::{snapshot_at, twinstep_snapshot};
use super::status::twinstep_status;
use super::values::{twinstep_bool, twinstep_vec3};
use crate::limits::MAX_NEARBY;
use crate::{CharacterPredictor, Reconciliation, Result};

/// The character controller of a client: it steps ahead of the server, and replays when the server disagrees.
pub struct twinstep_predictor(Mutex<CharacterPredictor>);

unsafe fn predictor_at<'a>(predictor: *const twinstep_predictor) -> Result<MutexGuard<'a, CharacterPredictor>> {
    Ok(lock(&unsafe { handle(predictor, "predictor") }?.0))
}

/// Starts from the server's state, which counts as sequence 0. `tick_rate_hz` must be the room's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_predictor_new(
    state: *const twinstep_character_state,
    params: *const twinstep_movement_params,
    snapshot: *const twinstep_snapshot,
    tick_rate_hz: f64,
    predictor: *mut *mut twinstep_predictor,
) -> twinstep_status {
    export(|| unsafe {
        let (state, params) = (read(state, "state")?.into(), lift(params, "params")?);
        let made = CharacterPredictor::new(state, params, snapshot_at(snapshot)?.clone(), tick_rate_hz)?;
        Out::new(predictor, "predictor")?.put(hand_over(twinstep_predictor(made.into())))
    })
}

/// The same, for a character that may be crouching or falling as the predictor starts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_predictor_new_player(
    state: *const twinstep_player_state,
    params: *const twinstep_movement_params,
    snapshot: *const twinstep_snapshot,
    tick_rate_hz: f64,
    predictor: *mut *mut twinstep_predictor,
) -> twinstep_status {
    export(|| unsafe {
        let (state, params) = (lift(state, "state")?, lift(params, "params")?);
        let made = CharacterPredictor::for_player(&state, params, snapshot_at(snapshot)?.clone(), tick_rate_hz)?;
        Out::new(predictor, "predictor")?.put(hand_over(twinstep_predictor(made.into())))
    })
}

/// Fills in a state that has its size set: the whole of that after the latest prediction.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_predictor_player_state(
    predictor: *const twinstep_predictor,
    state: *mut twinstep_player_state,
) -> twinstep_status {
    export(|| unsafe { PrefixedOut::new(state, "state")?.put(predictor_at(predictor)?.player_state().into()) })
}

/// Says where the other characters and the dynamic bodies around it are, as whole entities. Predictions and replays meet
/// those that block it, until the next call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_predictor_set_nearby(
    predictor: *mut twinstep_predictor,
    entities: *const twinstep_entity,
    count: usize,
) -> twinstep_status {
    export(|| unsafe {
        predictor_at(predictor)?.set_nearby(&lift_each(entities, count, Limit(MAX_NEARBY, "entities"), "entities")?)
    })
}

/// The state after the latest prediction.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_predictor_state(
    predictor: *const twinstep_predictor,
    state: *mut twinstep_character_state,
) -> twinstep_status {
    export(|| unsafe { Out::new(state, "state")?.put(predictor_at(predictor)?.state().into()) })
}

/// The parameters that the next prediction uses.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_predictor_params(
    predictor: *const twinstep_predictor,
    params: *mut *const twinstep_movement_params,
) -> twinstep_status {
    export(|| unsafe { Out::new(params, "params")?.put(struct_result(predictor_at(predictor)?.params())?) })
}

/// Changes the parameters from the next prediction on. A replay uses what each step used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_predictor_set_params(
    predictor: *mut twinstep_predictor,
    params: *const twinstep_movement_params,
) -> twinstep_status {
    export(|| unsafe { predictor_at(predictor)?.set_params(lift(params, "params")?) })
}

/// Takes one step, and gives the sequence to send with the intent: 1, 2, 3 and so on. Given the tick's snapshot, it
/// first carries the character by that snapshot's motion, and keeps it for later steps. Optional: snapshot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_predictor_predict(
    predictor: *mut twinstep_predictor,
    intent: *const twinstep_intent,
    snapshot: *const twinstep_snapshot,
    sequence: *mut u64,
) -> twinstep_status {
    export(|| unsafe {
        let snapshot = (!snapshot.is_null()).then(|| snapshot_at(snapshot)).transpose()?;
        Out::new(sequence, "sequence")?.put(predictor_at(predictor)?.predict(&lift(intent, "intent")?, snapshot)?)
    })
}

/// Takes the server's state after it applied `sequence`, and replays the later steps if the prediction differed. A
/// message that arrives after a newer one does nothing. `error` is the position as predicted, less the position after
/// the replay. Optional: corrected, error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_predictor_reconcile(
    predictor: *mut twinstep_predictor,
    sequence: u64,
    authority: *const twinstep_character_state,
    corrected: *mut twinstep_bool,
    error: *mut twinstep_vec3,
) -> twinstep_status {
    export(|| unsafe {
        report(corrected, error, || predictor_at(predictor)?.reconcile(sequence, &read(authority, "authority")?.into()))
    })
}

/// The same for any character. Optional: corrected, error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_predictor_reconcile_player(
    predictor: *mut twinstep_predictor,
    sequence: u64,
    authority: *const twinstep_player_state,
    corrected: *mut twinstep_bool,
    error: *mut twinstep_vec3,
) -> twinstep_status {
    export(|| unsafe {
        report(corrected, error, || predictor_at(predictor)?.reconcile_player(sequence, &lift(authority, "authority")?))
    })
}

/// Checks the places for an outcome before `reconcile` changes anything.
unsafe fn report(
    corrected: *mut twinstep_bool,
    error: *mut twinstep_vec3,
    reconcile: impl FnOnce() -> Result<Reconciliation>,
) -> Result<()> {
    let (corrected, error) = unsafe { (Out::optional(corrected, "corrected")?, Out::optional(error, "error")?) };
    let outcome = reconcile()?;
    corrected.map_or(Ok(()), |out| out.put(outcome.corrected.into()))?;
    error.map_or(Ok(()), |out| out.put(outcome.error.into()))
}

/// Where to draw the character: `alpha` (0 to 1) of the way through the latest step, plus the correction that is
/// still being eased out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_predictor_draw_position(
    predictor: *const twinstep_predictor,
    alpha: f64,
    position: *mut twinstep_vec3,
) -> twinstep_status {
    export(|| unsafe { Out::new(position, "position")?.put(predictor_at(predictor)?.draw_position(alpha)?.into()) })
}

/// Lets time pass for the drawn position. Call it once a frame. It never changes the state.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_predictor_ease(
    predictor: *mut twinstep_predictor,
    elapsed_seconds: f64,
) -> twinstep_status {
    export(|| unsafe { predictor_at(predictor)?.ease(elapsed_seconds) })
}

/// Sets the time in which half of a correction is eased out (0 for no easing), and the distance beyond which one is
/// shown at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_predictor_set_easing(
    predictor: *mut twinstep_predictor,
    half_life_seconds: f64,
    snap_distance: f64,
) -> twinstep_status {
    export(|| unsafe { predictor_at(predictor)?.set_easing(half_life_seconds, snap_distance) })
}
