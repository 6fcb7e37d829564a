import { call, callWith } from "../boundary/call.js";
import { encode } from "../boundary/encode.js";
import { Op } from "../boundary/op.js";
import { handleOf } from "../boundary/resource.js";
import type { CharacterState, CharacterStateLike, Intent, MovementParams } from "../types/character.js";
import type { Entity } from "../types/entity.js";
import { readParams, readState } from "./layouts.js";
import { confirmParams, writeIntent, writeParams, writeState } from "./packing.js";
import type { CollisionSnapshot } from "./snapshot.js";

/** Whether the character controller steps this entity. Server and client both decide by this alone. */
export function ownsKccGovernance(entity: Entity): boolean {
  return callWith(Op.OwnsGovernance, 0, "", entity).flag();
}

/** An entity's parameters, from its `characterMovement` and its collider. Server and client both derive them so. */
export function deriveMovementParams(entity: Entity): MovementParams {
  return readParams(callWith(Op.DeriveParams, 0, "", entity));
}

/**
 * One step of `dt` seconds: the function that the kernel and the predictor both run. It is pure, and never carries the
 * character with a platform.
 */
export function stepCharacter(
  state: CharacterStateLike,
  intent: Intent,
  params: Readonly<MovementParams>,
  snapshot: CollisionSnapshot,
  dt: number,
): CharacterState {
  const reply = call(Op.StepCharacter, handleOf(snapshot, "snapshot", "CollisionSnapshot"), (to) => {
    writeState(to, "state", state, params);
    writeIntent(to, intent);
    writeParams(to, params);
    encode(to, "dt", dt);
  });
  confirmParams();
  return readState(reply);
}

/** Moves a character with the solids that carry or push it in this snapshot. Pure; once a tick, before the steps. */
export function carryCharacter(
  state: CharacterStateLike,
  params: Readonly<MovementParams>,
  snapshot: CollisionSnapshot,
): CharacterState {
  const reply = call(Op.CarryCharacter, handleOf(snapshot, "snapshot", "CollisionSnapshot"), (to) => {
    writeState(to, "state", state, params);
    writeParams(to, params);
  });
  confirmParams();
  return readState(reply);
}
