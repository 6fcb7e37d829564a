// Generated from the Rust types by `npm run regenerate` (src/codegen). Do not edit.
// biome-ignore-all format: generated

import type { Entity, EntityPatch, StoredEntity } from "./entity.js";
import type { Id, Vec3, Vec3Like } from "./values.js";

/**
 * A room's settings. A change of backend, tick rate, gravity, substeps, iterations or inertia restarts the
 * epoch.
 */
export interface Config {
  /**
   * Which rigid-body backend runs the room.
   * @default {"backendId":"rapier"}
   */
  backend?: {
    /** `"rapier"` is the one that is installed. */
    backendId: string;
  };
  /**
   * Makes an abort leave no trace, at the price of a copy of the solver's state each tick.
   * @default false
   */
  exactAbort?: boolean;
  /**
   * The acceleration of dynamic bodies. Characters have their own.
   * @default [0, -9.81, 0]
   */
  gravity?: Vec3Like;
  /**
   * Which queries may rewind.
   * - `"raycast"`: Raycasts alone.
   * - `"all"`: Shapecasts and overlaps too.
   * @default "raycast"
   */
  historyQueries?: "raycast" | "all";
  /** How many ticks back a query can go; one second's worth when absent. */
  historyTicks?: number;
  /**
   * The inertia of the bodies that name none; `"mass"` when absent.
   * - `"mass"`: The same number as the mass, about every axis.
   * - `"shape"`: That of the mass spread evenly through the solid.
   */
  inertia?: "mass" | "shape";
  /**
   * The most commands in one tick.
   * @default 1000
   */
  maxActiveForces?: number;
  /**
   * Into how many parts a substep is cut while some body is fast enough to be swept, floored at 1.
   * @default 1
   */
  maxCcdSubsteps?: number;
  /**
   * The most solids and triggers. An instance set is one.
   * @default 1000
   */
  maxColliders?: number;
  /**
   * The most entities with a `rigidBody`, or with a kinematic body as a mover.
   * @default 1000
   */
  maxRigidBodies?: number;
  /** The most triangles in the solids that characters meet; 50,000 when absent. */
  maxSnapshotTriangles?: number;
  /**
   * The longest substep, floored at 1 ms.
   * @default 0.02
   */
  maxSubstepDtSeconds?: number;
  /**
   * Passes over the constraints in each solver iteration, floored at 1.
   * @default 1
   */
  pgsIterations?: number;
  /**
   * Solver iterations in each substep, floored at 1.
   * @default 4
   */
  solverIterations?: number;
  /**
   * Relaxing passes in each solver iteration, floored at 1.
   * @default 1
   */
  stabilizationIterations?: number;
  /**
   * Ticks a second, floored at 1.
   * @default 20
   */
  tickRateHz?: number;
}

/** A config as the kernel returns it, with its defaults filled in. */
export interface StoredConfig {
  /** Which rigid-body backend runs the room. */
  backend: {
    /** `"rapier"` is the one that is installed. */
    backendId: string;
  };
  /** Ticks a second, floored at 1. */
  tickRateHz: number;
  /** The acceleration of dynamic bodies. Characters have their own. */
  gravity: Vec3;
  /** The longest substep, floored at 1 ms. */
  maxSubstepDtSeconds: number;
  /** Into how many parts a substep is cut while some body is fast enough to be swept, floored at 1. */
  maxCcdSubsteps: number;
  /** Solver iterations in each substep, floored at 1. */
  solverIterations: number;
  /** Passes over the constraints in each solver iteration, floored at 1. */
  pgsIterations: number;
  /** Relaxing passes in each solver iteration, floored at 1. */
  stabilizationIterations: number;
  /** The most entities with a `rigidBody`, or with a kinematic body as a mover. */
  maxRigidBodies: number;
  /** The most solids and triggers. An instance set is one. */
  maxColliders: number;
  /** The most commands in one tick. */
  maxActiveForces: number;
  /**
   * Which queries may rewind.
   * - `"raycast"`: Raycasts alone.
   * - `"all"`: Shapecasts and overlaps too.
   */
  historyQueries: "raycast" | "all";
  /** Makes an abort leave no trace, at the price of a copy of the solver's state each tick. */
  exactAbort: boolean;
  /** How many ticks back a query can go; one second's worth when absent. */
  historyTicks?: number;
  /**
   * The inertia of the bodies that name none; `"mass"` when absent.
   * - `"mass"`: The same number as the mass, about every axis.
   * - `"shape"`: That of the mass spread evenly through the solid.
   */
  inertia?: "mass" | "shape";
  /** The most triangles in the solids that characters meet; 50,000 when absent. */
  maxSnapshotTriangles?: number;
}

/** All that a kernel is built, or rebuilt cold, from. As JSON it is the scene file, and survives it exactly. */
export interface Scene {
  /** The room's settings. */
  config?: Config;
  /**
   * The entities, in any order. The kernel writes them in the order of their ids.
   * @default []
   */
  entities?: readonly Entity[];
  /**
   * How often the epoch has restarted. Written by the kernel.
   * @default 0
   */
  epochIndex?: number;
  /**
   * The layer names that hold the rigid lane's 16 bits, in order. Written by the kernel.
   * @default []
   */
  layers?: readonly string[];
  /**
   * The same for the trigger parts of solid compounds: each such entity, and what is in its parts. Written by
   * the kernel.
   */
  sensing?: readonly (readonly [Id, Id])[];
  /**
   * The last committed tick.
   * @default 0
   */
  tick?: number;
  /**
   * The pairs whose start event has not had its end. Written by the kernel.
   * @default []
   */
  touching?: readonly (readonly [Id, Id])[];
  /**
   * The version of the format.
   * @default 1
   */
  version?: number;
}

/** A scene as the kernel returns it. It survives JSON exactly. */
export interface StoredScene {
  /** The version of the format. */
  version: number;
  /** The room's settings. */
  config: StoredConfig;
  /** The last committed tick. */
  tick: number;
  /** How often the epoch has restarted. Written by the kernel. */
  epochIndex: number;
  /** The layer names that hold the rigid lane's 16 bits, in order. Written by the kernel. */
  layers: string[];
  /** The entities, in any order. The kernel writes them in the order of their ids. */
  entities: StoredEntity[];
  /** The pairs whose start event has not had its end. Written by the kernel. */
  touching: [Id, Id][];
  /**
   * The same for the trigger parts of solid compounds: each such entity, and what is in its parts. Written by
   * the kernel.
   */
  sensing?: [Id, Id][];
}

/** What one tick changed: as small as the change, and plain JSON, for storing between prepare and commit. */
export interface SceneChanges {
  /** The version of the format. */
  version: number;
  /** The tick of the scene that they apply to. */
  fromTick: number;
  /** The tick that they lead to. */
  tick: number;
  /** The entities that went. */
  remove: Id[];
  /** The new entities, and the changed fields of the others. */
  set: EntityPatch[];
  /** The pairs that stopped touching. */
  removeTouching: [Id, Id][];
  /** The pairs that began to touch. */
  addTouching: [Id, Id][];
  /** The pairs that joined it. */
  addSensing?: [Id, Id][];
  /** The whole new config, if it changed. */
  config?: StoredConfig;
  /** The new epoch index, if it changed. */
  epochIndex?: number;
  /** The whole new layer table, if it changed. */
  layers?: string[];
  /** The pairs that left the scene's `sensing`. */
  removeSensing?: [Id, Id][];
}
