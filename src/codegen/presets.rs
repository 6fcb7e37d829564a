//! The character presets as TypeScript constants, because a browser reads them before the WebAssembly has loaded.

use serde_json::{Value, json};

use super::typescript::{BANNER, literal};
use crate::scene::Component;
use crate::wire::Packed;
use crate::wire::fields::Fields;
use crate::{CharacterMovement, MovementParams};

/// Those of the named fields that `value` has, one a line.
fn fields<'a>(names: impl Iterator<Item = &'a str>, value: &Value) -> String {
    names.filter_map(|name| Some(format!("  {name}: {},\n", literal(value.get(name)?)))).collect()
}

pub(super) fn render() -> String {
    // In the order of `readParams`, so that JavaScript engines give all parameter objects one hidden class.
    let params = MovementParams::LAYOUT.iter().map(|&(name, _)| name).chain(["layers", "collidesWith"]);
    let defaults = fields(params, &json!(MovementParams::default()));
    let [walker, player] = [CharacterMovement::walker(), CharacterMovement::player()]
        .map(|preset| fields(CharacterMovement::NAMES.iter().copied(), &json!(CharacterMovement::new().diff(&preset))));
    format!(
        r#"{BANNER}
import type {{ MovementParams }} from "../types/character.js";
import type {{ CharacterMovement }} from "../types/entity.js";

/** The parameters of an entity with no components. */
export const KCC_DEFAULTS: Readonly<MovementParams> = Object.freeze({{
{defaults}}});

/**
 * A person on foot, to spread into `characterMovement`: it falls, jumps, climbs stairs, keeps to the ground, rides
 * platforms and waits for late input.
 */
export const KCC_WALKER: Readonly<CharacterMovement> = Object.freeze({{
{walker}}});

/**
 * `KCC_WALKER` for a player to steer: a capsule of 80 kg that follows a stick, sprints, crouches, slides to a stop, and
 * pushes and is pushed.
 */
export const KCC_PLAYER: Readonly<CharacterMovement> = Object.freeze({{
{player}}});
"#
    )
}
