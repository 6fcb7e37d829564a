import type { CharacterMovement } from "./entity.js";
import type { Vec3, Vec3Like } from "./values.js";

/** All that a character carries from one step to the next. */
export interface CharacterState {
  /** The centre of the character. */
  position: Vec3;
  /** In metres a second. */
  velocity: Vec3;
  /** Whether it stands on a floor, and so may jump. */
  onFloor: boolean;
}

/** Any object with a character's state, such as an entry of a tick's `characters` or a Colyseus schema. */
export interface CharacterStateLike {
  readonly position: Vec3Like;
  readonly velocity: Vec3Like;
  readonly onFloor: boolean;
}

/** What a player asks for in one step. */
export interface Intent {
  /** The direction to walk in. Its length does not count. */
  move?: { readonly x: number; readonly z: number };
  /** Jumps, if the character is on a floor. */
  lift?: boolean;
  /** An upward acceleration against gravity, in metres a second squared. */
  buoyancy?: number;
}

/** Everything that a step reads about its character: tuning, size and layers, all filled in. Plain data. */
export interface MovementParams extends Required<Omit<CharacterMovement, "enableKcc" | "onFloor" | "lastSequence">> {
  /** The layers that it is on. An empty list means all. */
  layers: readonly string[];
  /** The layers that it meets. An empty list means all. */
  collidesWith: readonly string[];
}

/** What a predictor made of the server's state. */
export interface Reconciliation {
  /** Whether the server's state differed from the prediction in any way. */
  corrected: boolean;
  /** The present position as it was predicted, less the present position after the replay. */
  error: Vec3;
}
