// Names for the members of generated unions.

import type { InstanceSet } from "./entity.js";

/** Boxes on a grid. Cell (i, j, k) spans from i to i + 1 cell sizes on x, and so on, in the entity's frame. */
export type GridInstanceSet = Extract<InstanceSet, { layout: "grid" }>;

/** Copies of the entity's collider shape, or of a unit box. */
export type FreeInstanceSet = Extract<InstanceSet, { layout: "free" }>;
