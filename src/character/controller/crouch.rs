//! Crouching, and standing up again.

use super::query::LocalQuery;
use crate::character::state::PlayerState;
use crate::character::vector::vertical;

/// Changes a character's height and leaves its feet where they are. It stays crouched while there is no room above it.
/// `query` is for its present height.
pub(super) fn crouch(state: &mut PlayerState, wants_to: bool, query: &LocalQuery) {
    let [standing, crouched] = [false, true].map(|crouched| query.params.figure(crouched).half.y);
    let shift = vertical(standing - crouched);
    if wants_to {
        (state.position, state.crouched) = (state.position - shift, Some(true));
    } else if query.sweep(state.position, shift * 2.0).is_none() {
        (state.position, state.crouched) = (state.position + shift, Some(false));
    }
}
