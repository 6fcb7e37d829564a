import { PhysicsError } from "../error.js";

/** The kernel's limits that a loaded scene must keep. A test compares them with `src/base/limits.rs`. */
export const KERNEL = {
  MAX_COORDINATE: 1e6,
  MIN_SIZE: 1e-6,
  MAX_SPEED: 1e6,
  MIN_MASS: 1e-6,
  MAX_MASS: 1e12,
  MIN_INERTIA: 1e-12,
  MAX_INERTIA: 1e18,
  MAX_GRAVITY_SCALE: 1e3,
  MAX_COEFFICIENT: 1e15,
  MAX_NAME_BYTES: 1024,
  MAX_LAYERS_PER_LIST: 256,
  MAX_RIGID_LAYERS: 16,
  MAX_JOINTS: 10_000,
  MAX_MESH_TRIANGLES: 1_000_000,
  MAX_HULL_POINTS: 100_000,
  MAX_HULL_CORNERS: 256,
  MAX_PARTS: 256,
  MAX_SNAPSHOT_TRIANGLES: 50_000,
  MAX_INSTANCES: 100_000,
  MAX_ROOM_TRIANGLES: 4_000_000,
} as const;

/** The most bytes in a file and the buffers that are read for it. */
export const MAX_FILE_BYTES = 2 ** 30;
export const MAX_JSON_BYTES = 2 ** 27;
/** The most bytes that its geometry may decode to. */
export const MAX_DECODED_BYTES = 2 ** 29;
export const MAX_NODES = 250_000;
/** The most nodes inside one another. */
export const MAX_DEPTH = 1000;
/** The most nodes and primitives that all colliders together may gather their triangles from. */
export const MAX_MESH_USES = 1_000_000;

export function overLimit(path: string, count: number, what: string, limit: number): PhysicsError {
  return new PhysicsError("budget_exceeded", path, `${count} ${what} are over the limit of ${limit}`);
}

/** A total that is refused as soon as it passes its limit. */
export class Budget {
  #spent = 0;

  constructor(
    private readonly what: string,
    private readonly limit: number,
  ) {}

  get left(): number {
    return this.limit - this.#spent;
  }

  spend(count: number, path: string): void {
    this.#spent += count;
    if (this.#spent > this.limit) throw overLimit(path, this.#spent, this.what, this.limit);
  }
}
