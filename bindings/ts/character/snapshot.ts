import { call, callWith, readInput } from "../boundary/call.js";
import { drain, encode, encodeBytes } from "../boundary/encode.js";
import { readHit } from "../boundary/hits.js";
import { Op } from "../boundary/op.js";
import type { Reader } from "../boundary/reader.js";
import { ExistingHandle, handleOf, Resource } from "../boundary/resource.js";
import { PhysicsError } from "../error.js";
import type { Sweep } from "../types/calls.js";
import type { Entity, EntityPatch } from "../types/entity.js";
import type { Filter, Hit, QueryShape, Ray } from "../types/query.js";
import type { Id } from "../types/values.js";

/** @internal The snapshot whose handle is next in a reply. */
export let readSnapshot: (from: Reader) => CollisionSnapshot;

/**
 * The solids that characters collide with in one tick, and how each moved since the tick before. It is immutable, and
 * works with every function and predictor of the import that made it.
 */
export class CollisionSnapshot extends Resource {
  private constructor(existing: ExistingHandle) {
    const handle = ExistingHandle.handleOf(existing);
    if (handle === undefined) {
      throw new PhysicsError("invalid_argument", "", "make a CollisionSnapshot with deriveCollisionSnapshot(entities)");
    }
    super("CollisionSnapshot", handle);
  }

  static {
    readSnapshot = (from) => new CollisionSnapshot(new ExistingHandle(from.number()));
  }

  /** Reads what {@link toBytes} wrote, on any target. It is safe on bytes from strangers. */
  static fromBytes(bytes: Uint8Array | ArrayBuffer): CollisionSnapshot {
    return readSnapshot(call(Op.SnapshotFromBytes, 0, (to) => encodeBytes(to, "bytes", bytes)));
  }

  /** A blake3 hash in hex, equal for equal solids and motion, however they were arrived at. */
  get hash(): string {
    return call(Op.SnapshotHash, selfHandle(this)).text();
  }

  /**
   * This snapshot one tick on. `set` takes whole entities, and `patch` what a tick's `set` does, such as cells to add. Their
   * moves carry riders, and all other solids are shared.
   */
  with(changes: {
    set?: readonly Entity[];
    remove?: readonly Id[];
    patch?: readonly EntityPatch[];
  }): CollisionSnapshot {
    return readSnapshot(callWith(Op.SnapshotWith, selfHandle(this), "", changes));
  }

  /** The first solid along a ray. Queries meet true shapes, whatever characters sweep, and cannot rewind. */
  raycast(query: Ray & Omit<Filter, "atTick">): Hit | null {
    return readHit(callWith(Op.SnapshotRaycast, selfHandle(this), "", query));
  }

  /** The first solid that a shape meets as it travels. */
  shapecast(query: QueryShape & Sweep & Omit<Filter, "atTick">): Hit | null {
    return readHit(callWith(Op.SnapshotShapecast, selfHandle(this), "", query));
  }

  /** Every solid that a shape touches. */
  overlap(query: QueryShape & Omit<Filter, "atTick">): Id[] {
    return callWith(Op.SnapshotOverlap, selfHandle(this), "", query).ids();
  }

  /** The solids and their motion, for sending to a client or for storing. */
  toBytes(): Uint8Array {
    return call(Op.SnapshotToBytes, selfHandle(this)).bytes();
  }

  /** Every edge that a box character meets: x, y, z of one end, then of the other, as three.js `LineSegments` take. */
  debugLines(): Float32Array {
    return call(Op.SnapshotDebugLines, selfHandle(this)).floats();
  }
}

function selfHandle(snapshot: CollisionSnapshot): number {
  return handleOf(snapshot, "", "CollisionSnapshot");
}

/**
 * The snapshot of these entities' solids. Movers, triggers and dynamic bodies are left out.
 *
 * @param options `maxTriangles` is the limit for it and for the snapshots made from it; 50,000 when absent.
 */
export function deriveCollisionSnapshot(
  entities: Iterable<Entity>,
  options?: { maxTriangles?: number },
): CollisionSnapshot {
  const list = readInput("entities", () => drain(entities));
  const reply = call(Op.SnapshotDerive, 0, (to) => {
    encode(to, "entities", list);
    // `levels.map(deriveCollisionSnapshot)` passes an index here.
    encode(to, "", typeof options === "number" ? undefined : options);
  });
  return readSnapshot(reply);
}
