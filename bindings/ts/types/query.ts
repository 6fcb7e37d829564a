import type { Shape } from "./entity.js";
import type { Id, QuatLike, Vec3, Vec3Like } from "./values.js";

/** What a query may hit, and when. */
export interface Filter {
  /** Only colliders on one of these layers. An empty list means all. */
  layers?: readonly string[];
  /** Entities to pass through. */
  exclude?: readonly Id[];
  /** @default false */
  includeTriggers?: boolean;
  /** Rewinds to a committed tick, or to between two when fractional. */
  atTick?: number;
}

/** How a ray or a shape travels. */
export interface Sweep {
  /** Any length but zero. */
  direction: Vec3Like;
  /** In metres; unlimited when absent. */
  maxDistance?: number;
}

/** A half-line. */
export interface Ray extends Sweep {
  origin: Vec3Like;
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

/** A shape at a place. */
export interface QueryShape {
  shape: Shape;
  /** The full extents of a named shape. @default [1, 1, 1] */
  size?: Vec3Like;
  position: Vec3Like;
  rotation?: QuatLike;
}

/** The first thing that a ray or a shape meets. */
export interface Hit {
  entity: Id;
  /** In metres along the direction. */
  distance: number;
  point: Vec3;
  /** Of the surface that was hit. */
  normal: Vec3;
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
