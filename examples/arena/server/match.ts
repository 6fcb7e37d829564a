// One room's world, and the transaction that advances it. It knows nothing of sockets or clocks.

import { join } from "node:path";
import { Quaternion, Vector3 } from "three";
import { Kernel, type Moved, type TickOutput } from "twinstep";
import { DOOR, GRAVITY, PROPS, TICK_RATE_HZ } from "../shared/level.ts";
import type { Frame, Origin, PlayerFrame, Pose } from "../shared/protocol.ts";
import type { Game } from "./game.ts";
import { Recorder } from "./recorder.ts";
import { newGame, type Orders, observe, plan } from "./rules.ts";
import type { Settings } from "./settings.ts";
import type { Store } from "./store.ts";
import { Turn } from "./turn.ts";

const WHOLE_SCENE_EVERY_TICKS = 5 * TICK_RATE_HZ;

export class Match {
  readonly kernel: Kernel;
  readonly origin: Omit<Origin, "process">;
  readonly #name: string;
  readonly #store: Store;
  readonly #recorder: Recorder;
  #game: Game;

  /** Goes on from the room's last stored tick, if it has one. */
  constructor(name: string, store: Store, settings: Pick<Settings, "bots" | "rewind" | "data">) {
    const stored = store.read(name);
    if (stored) {
      this.kernel = stored.save ? Kernel.load(stored.save) : Kernel.recover(stored.base, stored.log);
      this.#game = stored.game;
    } else {
      const { game, entities } = newGame(settings.bots);
      const historyTicks = Math.ceil(settings.rewind * TICK_RATE_HZ);
      const config = { tickRateHz: TICK_RATE_HZ, gravity: [0, -GRAVITY, 0], historyTicks, inertia: "shape" as const };
      this.kernel = new Kernel({ config, entities });
      this.#game = game;
    }
    const { kernel } = this;
    const from = !stored ? "new" : stored.save && kernel.loadedExactly ? "save" : "changes";
    this.origin = { from, tick: kernel.tick, hash: kernel.stateHash() };
    this.#name = name;
    this.#store = store;
    this.#recorder = new Recorder(kernel, join(settings.data, "recordings"), name);
  }

  /** Runs one tick. If it throws before the commit, the tick has not happened. */
  advance(orders: Orders[]): Frame {
    const started = performance.now();
    const { kernel } = this;
    const turn = new Turn(kernel, this.#game);
    const { tick, game } = turn;
    plan(turn, orders);

    const output = kernel.prepare(tick, turn.input);
    try {
      observe(game, output);
      const isWhole = tick % WHOLE_SCENE_EVERY_TICKS === 1;
      const physics = isWhole ? { scene: kernel.scene({ pending: true }) } : { changes: kernel.pendingChangesBytes() };
      this.#store.write(this.#name, tick, { game, ...physics });
    } catch (error) {
      // This write is synchronous, so a failure is certain. One that may have got through is retried instead.
      kernel.abort();
      throw error;
    }
    kernel.commit();
    this.#game = game;
    this.#recorder.flush();

    return {
      tick,
      hash: kernel.stateHash(),
      players: playersOf(output, game),
      bodies: posesOf(output.moved),
      teleported: turn.teleported,
      shots: turn.shots,
      wall: turn.changes("wall") ? this.#wallCells() : null,
      cost: performance.now() - started,
    };
  }

  /** The latest frame, with all that a newcomer lacks. */
  completed(frame: Frame): Frame {
    const bodies = [...PROPS, DOOR].flatMap(({ id }) => {
      const transform = this.kernel.get(id)?.transform;
      return transform ? [{ id: String(id), position: transform.position, rotation: transform.rotation }] : [];
    });
    return { ...frame, bodies, wall: this.#wallCells() };
  }

  /** Leaves a save, from which the next process goes on bit for bit. */
  close(): void {
    try {
      this.#store.writeSave(this.#name, this.kernel.tick, this.kernel.save());
    } finally {
      this.kernel.dispose();
    }
  }

  #wallCells(): number[] {
    const set = this.kernel.get("wall")?.instanceSet;
    return set?.layout === "grid" ? set.cells : [];
  }
}

function playersOf({ characters }: TickOutput, game: Game): PlayerFrame[] {
  return characters.flatMap(({ entity, sequence = 0, ...state }) => {
    const player = game.players[entity];
    if (!player) return [];
    const { name, slot, health, score, yaw, pitch } = player;
    return [
      { id: String(entity), sequence, ...state, name, slot, health, score, yaw, pitch, isHolding: !!player.holding },
    ];
  });
}

function posesOf({ ids, positions, rotations }: Moved): Pose[] {
  return ids.map((id, i) => {
    const { x, y, z, w } = new Quaternion().fromArray(rotations, 4 * i);
    return { id: String(id), position: { ...new Vector3().fromArray(positions, 3 * i) }, rotation: { x, y, z, w } };
  });
}
