// Generated from the Rust types by `npm run regenerate` (src/codegen). Do not edit.
// biome-ignore-all format: generated

import type { Ground } from "./character.js";
import type { EntityPatch } from "./entity.js";
import type { Config } from "./scene.js";
import type { Id, Patch, QuatLike, Vec3, Vec3Like } from "./values.js";

/** Acts on one entity, with any of its fields together: teleport, reset, launch, then impulses and forces. */
export interface Command {
  /** The entity to act on. */
  entity: Id;
  /** The world point at which this command's force and impulse act; the body's centre when absent. */
  applyAtPoint?: Vec3Like;
  /** In newtons, for all substeps of this tick and no longer. At most 1e6 long. */
  force?: Vec3Like;
  /** In newton seconds. At most 1e5 long. */
  impulse?: Vec3Like;
  /** Sets its `velocity`, with an effect, if it has one; else its body's linear velocity. At most 1e3 long. */
  launch?: Vec3Like;
  /** Zeroes its velocities, and this tick's forces so far. */
  reset?: boolean;
  /** Puts it somewhere else, without sweeping the way there. */
  teleport?: {
    /** The new centre. */
    position?: Vec3Like;
    /** The new rotation. */
    rotation?: QuatLike;
  };
  /** In newton metres, for all substeps of this tick and no longer. At most 1e6 long. */
  torque?: Vec3Like;
  /** In newton metre seconds. At most 1e5 long. */
  torqueImpulse?: Vec3Like;
}

/** One step, of one tick interval, for a governed character. */
export interface CharacterIntent {
  /** The character. */
  entity: Id;
  /** Is added to the velocity, as by a dash or a blast. Never take it from a client. */
  addVelocity?: Vec3Like;
  /**
   * An upward acceleration, in metres a second squared.
   * @default 0
   */
  buoyancy?: number;
  /** A vertical speed in gravity's place, as on a ladder. Never take it from a client. */
  climb?: number;
  /** Whether to crouch, if the character has a `crouchHalfHeight`. */
  crouch?: boolean;
  /** Whether to jump. */
  lift?: boolean;
  /** The direction to walk in. Its length counts only with `analogMove`. */
  move?: {
    x: number;
    z: number;
  };
  /** The number that the client's predictor gave this step. */
  sequence?: number;
  /** Whether to go at the character's `sprintSpeed`. */
  sprint?: boolean;
}

/** Drives a vehicle for one tick. Each value is clamped to its range. */
export interface Control {
  /** The vehicle. */
  entity: Id;
  /**
   * From 0 to 1.
   * @default 0
   */
  brake?: number;
  /**
   * From -1, full left, to 1, full right.
   * @default 0
   */
  steer?: number;
  /**
   * From -1, full reverse, to 1.
   * @default 0
   */
  throttle?: number;
}

/**
 * One tick's input. `config` counts first, then `remove`, `set` and `commands`. Platforms then carry their
 * riders, the `intents` step the characters, and the solver runs last, with the `controls`.
 */
export interface TickInput {
  /** Forces, impulses, launches and teleports. Those of one entity apply in the order given. */
  commands?: readonly Command[];
  /** Merges into the room's config. A change to a hashed field restarts the epoch. */
  config?: Patch<Config>;
  /** How vehicles are driven in this tick. One without controls coasts; of several for one, the last counts. */
  controls?: readonly Control[];
  /** Steps for governed characters. Those of one character apply in the order given. */
  intents?: readonly CharacterIntent[];
  /** Entities to remove. One that is already gone is passed over; one that is also in `set` is replaced. */
  remove?: readonly Id[];
  /** Entities to create or change, each at most once. */
  set?: readonly EntityPatch[];
}

/**
 * The entities whose pose or velocity changed, and new bodies that can move. Governed characters are not
 * here.
 */
export interface Moved {
  /** The entities. */
  ids: Id[];
  /** x, y and z for each. */
  positions: Float64Array;
  /** x, y, z and w for each. */
  rotations: Float64Array;
  /** x, y and z for each: its `velocity` if it has one, else that of its body's centre of mass. */
  linearVelocities: Float64Array;
  /** x, y and z for each. */
  angularVelocities: Float64Array;
}

/** A governed character after a tick: what its client reconciles with. */
export interface CharacterReport {
  /** The character. */
  entity: Id;
  /** The centre of the character. */
  position: Vec3;
  /** In metres a second. */
  velocity: Vec3;
  /** Whether it stands on a floor, and so may jump. */
  onFloor: boolean;
  /** With `coyoteSeconds`: how much of them is used up. */
  airSeconds?: number;
  /** With `crouchHalfHeight`: whether it crouches. */
  crouched?: boolean;
  /** With `reportGround`: what it stands on. */
  ground?: Ground;
  /** The last sequence that was applied to it, in this tick or an earlier one. */
  sequence?: number;
}

/** One wheel of a `VehicleReport`. */
export interface WheelReport {
  /** What it stands on, unless it is in the air. */
  ground: Id | null;
  /** How far its centre is below its `position`, in metres. */
  suspensionLength: number;
  /** How far it has rolled, in radians about the vehicle's +X. It rises going forwards. */
  rotation: number;
  /** How far it is turned to the right, in radians about the vehicle's -Y. */
  steer: number;
  /**
   * The share of the force asked of its tyre that the ground could not give: 0 while it grips, near 1 in a
   * skid.
   */
  slip: number;
}

/** A vehicle after a tick: what it takes to draw and to hear it. */
export interface VehicleReport {
  /** The vehicle. */
  entity: Id;
  /** Along its own Z, in metres a second; negative in reverse. */
  speed: number;
  /** In the order of its `wheels`. */
  wheels: WheelReport[];
}

/** A pair that began or ceased to touch, or whose joint broke. Every start gets exactly one end. */
export interface PhysicsEvent {
  /**
   * What happened.
   * - `"contactStart"`: Two solids began to touch.
   * - `"contactEnd"`: They ceased to.
   * - `"triggerEnter"`: Something entered a trigger.
   * - `"triggerExit"`: It left.
   * - `"jointBreak"`: The joint of `a` broke, and is gone. `b` was its `bodyB`.
   */
  type: "contactStart" | "contactEnd" | "triggerEnter" | "triggerExit" | "jointBreak" | (string & {});
  /** The trigger or the joint's entity, or else the lower id. */
  a: Id;
  /** The other entity. */
  b: Id;
}

/** One blow, however many points touch and however many substeps it takes. */
export interface Impact {
  /** The entity whose `impactSpeed` was reached; of two, the lower id. */
  a: Id;
  /** The other entity. */
  b: Id;
  /** The middle of where they struck. */
  point: Vec3;
  /** From `a` to `b`. */
  normal: Vec3;
  /** How fast the surfaces closed along the normal, in metres a second. */
  speed: number;
  /** What it took to stop them and to part them again, in newton seconds. */
  impulse: number;
  /** The index of `a`'s part, in a compound. */
  partA?: number;
  /** The index of `b`'s part, in a compound. */
  partB?: number;
}

/** Something that a command did, which the host may want to show. */
export interface Effect {
  /**
   * What it did.
   * - `"RuntimeCharacterLaunched"`: A launch set an entity's `velocity`.
   */
  type: "RuntimeCharacterLaunched" | (string & {});
  /** To which entity. */
  entity: Id;
  /** The velocity that it was given. */
  velocity: Vec3;
}

/** Something that ordinary play causes, and which therefore does not fail a tick. */
export interface Correction {
  /**
   * What kind.
   * - `"physics.entity_missing"`: A patch with `create: false`, a command, an intent or controls named an
   * entity that does not exist.
   * - `"physics.command_requires_dynamic_body"`: A force, impulse or launch was aimed at something that is no
   * dynamic body.
   * - `"physics.intent_requires_character"`: An intent was for an entity that is no governed character.
   * - `"physics.intent_invalid"`: An intent held a value of the wrong type, or a number that is not finite or
   * is out of range.
   * - `"physics.intent_budget_exceeded"`: A character had more intents than one tick takes.
   * - `"physics.joint_body_missing"`: One of a joint's bodies does not exist, so the joint waits.
   * - `"physics.mesh_collider_requires_static_body"`: A mesh, a heightfield or an instance set is on a body
   * that cannot have it, and is skipped.
   * - `"physics.collision_layer_budget_exceeded"`: A layer name came after the rigid lane's 16 were taken,
   * and is dropped there.
   * - `"physics.box_rotation_ignored"`: Box characters sweep this box without its rotation.
   * - `"physics.beyond_precise_range"`: A dynamic body is so far out that its solver moves it coarsely.
   * - `"physics.body_out_of_range"`: A body left the range of coordinates or speeds, and was stopped where it
   * had been.
   * - `"physics.body_displaced"`: A dynamic body was in a burst of others or inside static geometry, and was
   * moved to a free place.
   * - `"physics.character_has_no_room"`: A patch would have grown a character where there is no room, so it
   * keeps its size.
   * - `"physics.control_requires_vehicle"`: Controls were for an entity that has no vehicle.
   * - `"physics.control_invalid"`: Controls held something that is no finite number.
   */
  code: string;
  /** The entity that it is about. */
  entity: Id;
  /** What happened, for a log. */
  message: string;
}

/** What a tick did. Every list is in the order of its ids. It stays valid after later calls. */
export interface TickOutput {
  /** The tick that was prepared. */
  tick: number;
  /** Whether a config change rebuilt the world. */
  epochRestarted: boolean;
  /** What to replicate. */
  moved: Moved;
  /** Every governed character. */
  characters: CharacterReport[];
  /** Every vehicle. */
  vehicles: VehicleReport[];
  /** Pairs that began or ceased to touch, and joints that broke. */
  events: PhysicsEvent[];
  /** The blows on colliders that have an `impactSpeed`. */
  impacts: Impact[];
  /** What commands did beyond moving things. */
  effects: Effect[];
  /** What the kernel passed over or put right, in place of refusing the tick. */
  corrections: Correction[];
}

/** A stretch of ticks with one backend and one configuration. */
export interface Epoch {
  /**
   * The blake3 hash, in hex, of the backend, tick rate, gravity, substep bound, CCD substeps, iteration
   * counts and inertia.
   */
  key: string;
  /** How often the key has changed. */
  index: number;
}

/** How a tick is cut into substeps. */
export interface Timestep {
  /** The length of a tick, in seconds. */
  tickInterval: number;
  /** How many substeps a tick takes. */
  substepsPerTick: number;
  /** The length of a substep, in seconds. */
  dt: number;
}

/** What a room's predictor made of the feed's bytes. */
export interface Confirmation {
  /** How many predicted ticks it ran again. */
  replayed: number;
  /** Whether a confirmed tick has had another hash than the server's. It stays true until a new welcome. */
  desynced: boolean;
  /** The events of the ticks that it confirmed, oldest first. Each comes once, and really happened. */
  events: PhysicsEvent[];
  /** The same for their impacts. */
  impacts: Impact[];
}
