// The arguments and results whose shape is TypeScript's own, with no Rust type to match.

import type { StoredScene } from "./scene.js";
import type { TickInput } from "./tick.js";
import type { Id, Vec3Like } from "./values.js";

/** How a ray or a shape travels. */
export interface Sweep {
  /** Any length but zero. */
  direction: Vec3Like;
  /** In metres; unlimited when absent. */
  maxDistance?: number;
}

/** Where to look for the nearest point. */
export interface Nearby {
  position: Vec3Like;
  /** In metres; unlimited when absent. */
  maxDistance?: number;
}

/** Many rays with one reach. */
export interface Rays {
  /** x, y, z for each ray. */
  origins: ArrayLike<number>;
  /** x, y, z for each ray. */
  directions: ArrayLike<number>;
  /** In metres; unlimited when absent. */
  maxDistance?: number;
}

/** What each of many rays meets. A miss has a `null` entity, an infinite distance, and zeros for the rest. */
export interface Hits {
  entities: (Id | null)[];
  distances: Float64Array;
  /** x, y, z for each ray. */
  points: Float64Array;
  /** x, y, z for each ray. */
  normals: Float64Array;
}

/** One entry of a scene file's `ticks`. */
export interface ScriptedTick {
  input: TickInput;
  /** How many ticks in a row take this input. */
  repeat: number;
  /** Whether each is prepared and then aborted. */
  abort: boolean;
}

/** A scene file: a room, and the ticks to run in it. */
export interface SceneFile {
  scene: StoredScene;
  description?: string;
  ticks: ScriptedTick[];
}
