import { call, callWith } from "../boundary/call.js";
import { encode } from "../boundary/encode.js";
import { readHit } from "../boundary/hits.js";
import { Op } from "../boundary/op.js";
import { handleOf, Resource } from "../boundary/resource.js";
import { type CollisionSnapshot, readSnapshot } from "../character/snapshot.js";
import type { Hits, Nearby, Rays, Sweep } from "../types/calls.js";
import type { StoredEntity } from "../types/entity.js";
import type { Contact, Filter, Hit, QueryShape, Ray } from "../types/query.js";
import type { StoredConfig, StoredScene } from "../types/scene.js";
import type { Epoch, Timestep } from "../types/tick.js";
import type { Id } from "../types/values.js";
import { readContacts, readHits } from "./output.js";

const OTHER_VIEWS = ["Replay", "RoomPredictor"] as const;

/**
 * What can be read from a kernel, a replay or a room's predictor without changing it. A query looks at the newest
 * tick, committed or not.
 */
export abstract class KernelView extends Resource {
  /** The last committed tick. */
  get tick(): number {
    return call(Op.Tick, viewHandle(this)).number();
  }

  /** The earliest tick that `atTick` can rewind to. A kernel that was just built or loaded has no past. */
  get oldestTick(): number {
    return call(Op.OldestTick, viewHandle(this)).number();
  }

  /** The committed solver settings' key, and how often they have changed. */
  get epoch(): Epoch {
    return call(Op.Epoch, viewHandle(this)).json();
  }

  /** A copy of the committed config. */
  get config(): StoredConfig {
    return call(Op.Config, viewHandle(this)).json();
  }

  /** How a tick is cut into substeps. */
  get timestep(): Timestep {
    const reply = call(Op.Timestep, viewHandle(this));
    return { tickInterval: reply.number(), substepsPerTick: reply.number(), dt: reply.number() };
  }

  /**
   * A copy of a committed entity, with its current pose and velocity. With `pending` it is as the prepared tick leaves
   * it. With `atTick` it is as it was then; between two ticks, its pose is between theirs.
   */
  get(id: Id, options?: { pending?: boolean; atTick?: number }): StoredEntity | undefined {
    const reply = call(Op.Get, viewHandle(this), (to) => {
      encode(to, "id", id);
      // `ids.map(kernel.get, kernel)` passes an index here.
      encode(to, "options", typeof options === "number" ? undefined : options);
    });
    return reply.json<StoredEntity | null>() ?? undefined;
  }

  /** All that a cold rebuild starts from: the committed scene, or with `pending` the prepared one. */
  scene(options?: { pending?: boolean }): StoredScene {
    return callWith(Op.Scene, viewHandle(this), "options", options).json();
  }

  /** A blake3 hash, in hex, of exactly what {@link scene} holds. */
  stateHash(): string {
    return call(Op.StateHash, viewHandle(this)).text();
  }

  /** The committed solids that characters collide with. It outlives the kernel. */
  collisionSnapshot(): CollisionSnapshot {
    return readSnapshot(call(Op.CollisionSnapshot, viewHandle(this)));
  }

  /** The first thing along a ray. */
  raycast(query: Ray & Filter): Hit | null {
    return readHit(callWith(Op.Raycast, viewHandle(this), "", query));
  }

  /** Where a ray first meets each entity along it, the nearest first. */
  raycastAll(query: Ray & Filter): Hit[] {
    const reply = callWith(Op.RaycastAll, viewHandle(this), "", query);
    const hits: Hit[] = [];
    for (let hit = readHit(reply); hit !== null; hit = readHit(reply)) hits.push(hit);
    return hits;
  }

  /** The same as {@link raycast} for each of many rays, in one call. */
  raycastMany(query: Rays & Filter): Hits {
    return readHits(callWith(Op.RaycastMany, viewHandle(this), "", query));
  }

  /** The first thing that a shape meets as it travels. */
  shapecast(query: QueryShape & Sweep & Filter): Hit | null {
    return readHit(callWith(Op.Shapecast, viewHandle(this), "", query));
  }

  /** Every entity that a shape touches. */
  overlap(query: QueryShape & Filter): Id[] {
    return callWith(Op.Overlap, viewHandle(this), "", query).ids();
  }

  /** The point of any collider that is nearest to a position. Inside a solid it is that position, at distance 0. */
  closestPoint(query: Nearby & Filter): Hit | null {
    return readHit(callWith(Op.ClosestPoint, viewHandle(this), "", query));
  }

  /** The solids that an entity touches, or bounced off within the newest tick. */
  contacts(id: Id): Contact[] {
    return readContacts(callWith(Op.Contacts, viewHandle(this), "id", id));
  }

  /** The edges of every collider: x, y, z of one end, then of the other, as three.js `LineSegments` take. */
  debugLines(): Float32Array {
    return call(Op.DebugLines, viewHandle(this)).floats();
  }

  /** About how much memory it holds, in bytes. Geometry counts in full, even where forks share it. */
  memoryBytes(): number {
    return call(Op.MemoryBytes, viewHandle(this)).number();
  }

  /** The committed state as bytes, for `Kernel.load` on any target. */
  save(): Uint8Array {
    return call(Op.Save, viewHandle(this)).bytes();
  }
}

/** @internal */
export function viewHandle(view: KernelView): number {
  return handleOf(view, "", "Kernel", OTHER_VIEWS);
}
