// Walks a copy of the room as KCC_PLAYER. The file's own ticks are not touched.

import { type Box3, Vector3 } from "three";
import { KERNEL } from "../gltf/limits.js";
import {
  type CharacterIntent,
  deriveMovementParams,
  KCC_PLAYER,
  type Kernel,
  type TickInput,
  type Vec3,
} from "../index.js";
import { Changes } from "./changes.js";
import { type Animation, breaksJoint } from "./runs.js";

/** Fast enough to look smooth without drawing between ticks. */
const TICK_RATE_HZ = 60;
const MAX_ENTITIES = 1_000_000;
/** A player that falls this far below the level starts again, in metres. */
const FALL_LIMIT = 30;
/** The columns that are tried for a floor, on each side of the level's middle. */
const SEARCH_STEPS = 8;
const DOWN = { x: 0, y: -1, z: 0 };

/** The centre of a player on a free floor: below `wish` if there is one there, else near the middle of `bounds`. */
function findStart(kernel: Kernel, bounds: Box3, wish: Vec3 | undefined): Vec3 {
  const { radius, halfHeight } = deriveMovementParams({ id: 0, characterMovement: KCC_PLAYER });
  const [middle, size] = [bounds.getCenter(new Vector3()), bounds.getSize(new Vector3())];
  const above = { x: middle.x, y: Math.max(bounds.max.y, middle.y) + 2, z: middle.z };
  const steps = Array.from({ length: 2 * SEARCH_STEPS + 1 }, (_, i) => (i - SEARCH_STEPS) / (2 * SEARCH_STEPS + 1));
  const columns = steps
    .flatMap((x) => steps.map((z) => ({ x, z })))
    .sort((a, b) => Math.hypot(a.x, a.z) - Math.hypot(b.x, b.z));
  const origins = columns.map(({ x, z }) => ({ ...above, x: above.x + x * size.x, z: above.z + z * size.z }));
  for (const origin of wish ? [{ ...wish, y: wish.y + radius }, ...origins] : origins) {
    const hit = kernel.raycast({ origin, direction: DOWN });
    if (!hit || hit.normal.y < 0.7 || kernel.get(hit.entity)?.rigidBody?.bodyType === "dynamic") continue;
    // A capsule on a slope stands higher than on the flat.
    const position = { ...hit.point, y: hit.point.y + halfHeight + radius / hit.normal.y + 0.02 };
    if (kernel.overlap({ shape: { type: "capsule", radius, halfHeight }, position }).length === 0) return position;
  }
  return above;
}

export class Walk {
  readonly changes = new Changes();
  readonly id: string;
  position: Vec3;
  readonly #start: Vec3;
  #seconds: number;
  #secondsDue = 0;

  /** It takes over `view`. */
  constructor(
    readonly view: Kernel,
    private readonly bounds: Box3,
    wish: Vec3 | undefined,
    private readonly animation: Animation | undefined,
  ) {
    let id = "player";
    while (view.get(id)) id += "+";
    this.id = id;
    this.#start = findStart(view, bounds, wish);
    this.position = this.#start;
    this.#seconds = view.tick * view.timestep.tickInterval;
    const config = {
      tickRateHz: Math.max(view.config.tickRateHz, TICK_RATE_HZ),
      maxRigidBodies: MAX_ENTITIES,
      maxColliders: MAX_ENTITIES,
      maxSnapshotTriangles: KERNEL.MAX_ROOM_TRIANGLES,
    };
    this.#step({ config, set: [{ id, transform: { position: this.#start }, characterMovement: KCC_PLAYER }] });
  }

  /** Runs the ticks that are due. Those that do not fit before `deadline` are dropped. */
  work(elapsedSeconds: number, deadline: number, intent: Omit<CharacterIntent, "entity">): void {
    const { tickInterval } = this.view.timestep;
    for (this.#secondsDue += elapsedSeconds; this.#secondsDue >= tickInterval; this.#secondsDue -= tickInterval) {
      this.#seconds += tickInterval;
      const hasFallen = this.position.y < Math.min(this.bounds.min.y, this.#start.y) - FALL_LIMIT;
      this.#step({
        set: this.animation?.(this.#seconds) ?? [],
        commands: hasFallen ? [{ entity: this.id, teleport: { position: this.#start }, reset: true }] : [],
        intents: [{ ...intent, entity: this.id }],
      });
      if (performance.now() >= deadline) this.#secondsDue = tickInterval;
    }
  }

  #step(input: TickInput): void {
    const output = this.view.step(input);
    const player = output.characters.find(({ entity }) => entity === this.id);
    this.position = player?.position ?? this.position;
    this.changes.note({ output, mayEdit: breaksJoint(output) });
  }
}
