import type { CharacterState, Intent } from "./character.js";
import type { EntityPatch, Patch } from "./entity.js";
import type { Config } from "./scene.js";
import type { Id, QuatLike, Vec3, Vec3Like } from "./values.js";

/** Acts on one entity. Its fields apply in this order: teleport, reset, launch, then impulses and forces. */
export interface Command {
  entity: Id;
  /** In newtons, for all of this tick and no longer. At most 1e6 long. */
  force?: Vec3Like;
  /** In newton seconds. At most 1e5 long. */
  impulse?: Vec3Like;
  /** In newton metres, for all of this tick and no longer. At most 1e6 long. */
  torque?: Vec3Like;
  /** At most 1e5 long. */
  torqueImpulse?: Vec3Like;
  /** The world point at which this command's force and impulse act. */
  applyAtPoint?: Vec3Like;
  /** Puts it there without passing through what lies between. */
  teleport?: { position?: Vec3Like; rotation?: QuatLike };
  /** Zeroes the velocities, and the forces so far. */
  reset?: boolean;
  /** Sets the body's velocity, or the entity's `velocity`, with an effect, where it has one. At most 1e3 long. */
  launch?: Vec3Like;
}

/** One step of one character. */
export interface CharacterIntent extends Intent {
  entity: Id;
  /** What the client's predictor returned for this step. It comes back in the tick's `characters`. */
  sequence?: number;
}

/** Everything that changes a world. It applies in this order: config, remove, set, commands, intents. */
export interface TickInput {
  /** Merges into the config. A change to a hashed field restarts the epoch. */
  config?: Patch<Config>;
  /** An id that is also in `set` is replaced. */
  remove?: readonly Id[];
  /** Each id at most once. */
  set?: readonly EntityPatch[];
  commands?: readonly Command[];
  /** A character takes a whole step for each of its intents, first to last. Send several to make up for a delay. */
  intents?: readonly CharacterIntent[];
}

/** The bodies to replicate. Entry `i` of each array belongs to `ids[i]`. */
export interface Moved {
  ids: Id[];
  /** x, y, z for each. */
  positions: Float64Array;
  /** x, y, z, w for each. */
  rotations: Float64Array;
  /** x, y, z for each. */
  linearVelocities: Float64Array;
  /** x, y, z for each. */
  angularVelocities: Float64Array;
}

/** A governed character after the tick: what its client reconciles with. */
export interface CharacterReport extends CharacterState {
  entity: Id;
  /** The last sequence applied. */
  sequence?: number;
}

/** Two entities began or ceased to touch. Every start gets its end. */
export interface PhysicsEvent {
  /** Later releases may add types. */
  type: "contactStart" | "contactEnd" | "triggerEnter" | "triggerExit" | (string & {});
  /** The trigger, in a trigger event. */
  a: Id;
  b: Id;
}

/** Something that the host should pass on to its clients. */
export interface Effect {
  /** Later releases may add types. */
  type: "RuntimeCharacterLaunched" | (string & {});
  entity: Id;
  velocity: Vec3;
}

/** Input that ordinary play can cause, which the kernel skipped or mended instead of failing the tick. */
export interface Correction {
  /** Starts with `physics.`. */
  code: string;
  entity: Id;
  message: string;
}

/** What a tick did. It stays valid after later calls. */
export interface TickOutput {
  tick: number;
  /** Whether a change of config rebuilt the world. */
  epochRestarted: boolean;
  moved: Moved;
  /** Every governed character. */
  characters: CharacterReport[];
  events: PhysicsEvent[];
  effects: Effect[];
  corrections: Correction[];
}

/** A stretch of ticks with the same solver settings. */
export interface Epoch {
  /** The hash of those settings. */
  key: string;
  /** How often they have changed. */
  index: number;
}

/** How a tick is cut into substeps. */
export interface Timestep {
  /** The length of a tick, in seconds. */
  tickInterval: number;
  substepsPerTick: number;
  /** The length of a substep, in seconds. */
  dt: number;
}
