import type { Entity, EntityPatch, StoredEntity } from "./entity.js";
import type { Id, Vec3, Vec3Like } from "./values.js";

/** A room's settings. A change to any of the first eight restarts the epoch. */
export interface Config {
  /** Which rigid-body backend runs the room. @default { backendId: "rapier" } */
  backend?: { backendId: string };
  /** Ticks a second, floored at 1. @default 20 */
  tickRateHz?: number;
  /** The acceleration of dynamic bodies. Characters have their own. @default [0, -9.81, 0] */
  gravity?: Vec3Like;
  /** The longest substep, floored at 1 ms. @default 0.02 */
  maxSubstepDtSeconds?: number;
  /** Into how many parts an impact may split a substep. @default 1 */
  maxCcdSubsteps?: number;
  /** Solver iterations in each substep. @default 4 */
  solverIterations?: number;
  /** Passes over the constraints in each solver iteration. @default 1 */
  pgsIterations?: number;
  /** Relaxing passes in each solver iteration. @default 1 */
  stabilizationIterations?: number;
  /** The most entities with a `rigidBody`, or with a kinematic body as a mover. @default 1000 */
  maxRigidBodies?: number;
  /** The most solids and triggers. An instance set is one. @default 1000 */
  maxColliders?: number;
  /** The most commands in one tick. @default 1000 */
  maxActiveForces?: number;
  /** How many ticks back a query can go; one second's worth when absent. */
  historyTicks?: number;
  /** Which queries may rewind. @default "raycast" */
  historyQueries?: "raycast" | "all";
  /** Makes an abort leave no trace, at the price of a copy of the solver's state each tick. @default false */
  exactAbort?: boolean;
}

/** A config as the kernel returns it, with its defaults filled in. */
export interface StoredConfig extends Required<Omit<Config, "gravity" | "historyTicks">> {
  gravity: Vec3;
  historyTicks?: number;
}

/** All that a kernel is built, or rebuilt cold, from. */
export interface Scene {
  /** The version of the format. */
  version?: number;
  config?: Config;
  /** The last committed tick. @default 0 */
  tick?: number;
  /** In any order. */
  entities?: readonly Entity[];
  /** How often the epoch has restarted. Written by the kernel. */
  epochIndex?: number;
  /** The layer names that hold the rigid lane's 16 bits. Written by the kernel. */
  layers?: readonly string[];
  /** The pairs whose start event has not had its end. Written by the kernel. */
  touching?: readonly (readonly [Id, Id])[];
}

/** A scene as the kernel returns it. It survives JSON exactly. */
export interface StoredScene {
  version: number;
  config: StoredConfig;
  tick: number;
  /** In the order of their ids. */
  entities: StoredEntity[];
  epochIndex: number;
  layers: string[];
  touching: [Id, Id][];
}

/** What one tick changed: as small as the change, and plain JSON, for storing between prepare and commit. */
export interface SceneChanges {
  /** The version of the format. */
  version: number;
  /** The tick of the scene that they apply to. */
  fromTick: number;
  /** The tick that they lead to. */
  tick: number;
  /** The whole new config, if it changed. */
  config?: StoredConfig;
  /** The new epoch index, if it changed. */
  epochIndex?: number;
  /** The whole new layer table, if it changed. */
  layers?: string[];
  /** The entities that went. */
  remove: Id[];
  /** The new entities, and the changed fields of the others. */
  set: EntityPatch[];
  /** The pairs that stopped touching. */
  removeTouching: [Id, Id][];
  /** The pairs that began to touch. */
  addTouching: [Id, Id][];
}
