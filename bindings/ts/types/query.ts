// Generated from the Rust types by `npm run regenerate` (src/codegen). Do not edit.
// biome-ignore-all format: generated

import type { Shape } from "./entity.js";
import type { Id, QuatLike, Vec3, Vec3Like } from "./values.js";

/** What a query can see, and when. */
export interface Filter {
  /** Rewinds to this committed tick, or between two when it is fractional. */
  atTick?: number;
  /**
   * Entities to pass through.
   * @default []
   */
  exclude?: readonly Id[];
  /**
   * Whether triggers count.
   * @default false
   */
  includeTriggers?: boolean;
  /**
   * Only colliders on one of these layers. An empty list means all.
   * @default []
   */
  layers?: readonly string[];
  /**
   * Only colliders that name one of these layers. Unlike `layers`, it skips those that name none.
   * @default []
   */
  onlyLayers?: readonly string[];
}

/** A half line to cast. */
export interface Ray {
  /** Where it starts. */
  origin: Vec3Like;
  /** Where it points; any length but zero. */
  direction: Vec3Like;
  /** How far it reaches, in metres. It is infinite by default. */
  maxDistance?: number;
}

/** A box, sphere or capsule to cast or to overlap with. */
export interface QueryShape {
  /** The geometry, as in a collider. */
  shape: Shape;
  /** Where its centre is. */
  position: Vec3Like;
  /**
   * How it is turned.
   * @default [0, 0, 0, 1]
   */
  rotation?: QuatLike;
  /**
   * The full extents of a named shape.
   * @default [1, 1, 1]
   */
  size?: Vec3Like;
}

/** Where a query met a collider. Of several at one distance, the first is the one with the lowest id. */
export interface Hit {
  /** What was hit. */
  entity: Id;
  /** How far the ray or shape had gone; 0 if it started inside. */
  distance: number;
  /** Where they met. */
  point: Vec3;
  /** The surface's outward direction there. */
  normal: Vec3;
  /** The cell, in a grid. */
  cell?: Vec3;
  /** The index of the instance, in a free set. */
  instance?: number;
  /** The index of the part, in a compound. */
  part?: number;
  /** The index of the triangle, in a mesh or a heightfield, or in the mesh of a free set. */
  triangle?: number;
}

/** A solid that an entity touches, or touched in the last tick. */
export interface Contact {
  /** What is touched. */
  entity: Id;
  /** The middle of where they press on each other. */
  point: Vec3;
  /** Out of what is touched. */
  normal: Vec3;
  /** What they gave each other along the normal over the tick, in newton seconds. */
  impulse: number;
}
