// One room's world, and the transaction that advances it. It knows nothing of sockets or clocks.

import { join } from "node:path";
import { Quaternion, Vector3 } from "three";
import { type Entity, Kernel, type Moved, type TickOutput } from "twinstep";
import { GRAVITY, isBody, isProp, kindOf, TICK_RATE_HZ } from "../shared/level.ts";
import type { Frame, Origin, PlayerFrame, Pose, Welcome } from "../shared/protocol.ts";
import type { Game } from "./game.ts";
import { Recorder } from "./recorder.ts";
import { MAX_PEOPLE, newGame, type Orders, observe, plan } from "./rules.ts";
import type { Settings } from "./settings.ts";
import type { Store, Stored } from "./store.ts";
import { Turn } from "./turn.ts";

const WHOLE_SCENE_EVERY_TICKS = 5 * TICK_RATE_HZ;

type MatchSettings = Pick<Settings, "bots" | "rewind" | "data">;

export class Match {
  readonly kernel: Kernel;
  readonly origin: Omit<Origin, "process">;
  readonly #name: string;
  readonly #store: Store;
  readonly #recorder: Recorder;
  #game: Game;
  /** The game of the tick that is being stored. */
  #pending: Game | undefined;

  /** Goes on from the room's last stored tick, if it has one. */
  static async open(name: string, store: Store, settings: MatchSettings): Promise<Match> {
    return new Match(name, store, settings, await store.read(name));
  }

  private constructor(name: string, store: Store, settings: MatchSettings, stored: Stored | undefined) {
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

  /** Whether these people fit, beside those whose characters are here or are waiting for them to come back. */
  hasSeatsFor(ids: string[]): boolean {
    const players = Object.entries({ ...this.#game.players, ...this.#pending?.players });
    return new Set([...ids, ...players.filter(([, { bot }]) => !bot).map(([id]) => id)]).size <= MAX_PEOPLE;
  }

  /** Runs one tick. If it throws before the commit, the tick has not happened. Await it before the next. */
  async advance(orders: Orders[]): Promise<Frame> {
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
      this.#pending = game;
      await this.#store.write(this.#name, tick, { game, ...physics });
    } catch (error) {
      kernel.abort();
      throw error;
    } finally {
      this.#pending = undefined;
    }
    kernel.commit();
    this.#game = game;
    this.#recorder.flush();

    return {
      tick,
      hash: kernel.stateHash(),
      players: playersOf(output, game),
      bodies: posesOf(output.moved),
      removed: turn.remove,
      teleported: turn.teleported,
      shots: turn.shots,
      news: turn.news,
      wall: turn.changes("wall") ? this.#wallCells() : null,
      cost: performance.now() - started,
    };
  }

  /** The level, and the latest frame with all that a newcomer lacks. */
  welcome(frame: Frame): Pick<Welcome, "level" | "frame"> {
    const { entities } = this.kernel.scene();
    const bodies = entities
      .filter(({ id }) => isBody(id))
      .map(({ id, transform: { position, rotation } }) => ({ id: String(id), position, rotation }));
    const level = entities
      .filter(
        ({ id, collider, characterMovement }) =>
          collider && !characterMovement && !["limb", "lift"].includes(kindOf(id)),
      )
      .map(({ joint: _joint, velocity: _velocity, ...entity }) => (isProp(entity.id) ? letGo(entity) : entity));
    return { level, frame: { ...frame, bodies, wall: this.#wallCells() } };
  }

  /** Leaves a save, from which the next process goes on bit for bit. */
  async close(): Promise<void> {
    try {
      await this.#store.writeSave(this.#name, this.kernel.tick, this.kernel.save());
    } finally {
      this.kernel.dispose();
    }
  }

  #wallCells(): number[] {
    const set = this.kernel.get("wall")?.instanceSet;
    return set?.layout === "grid" ? set.cells : [];
  }
}

/** A prop as it is when nobody holds it. */
function letGo({ collider, rigidBody, ...rest }: Entity): Entity {
  return {
    ...rest,
    rigidBody: { ...rigidBody, bodyType: "dynamic" },
    ...(collider && { collider: { ...collider, collision: "solid" } }),
  };
}

function playersOf({ characters }: TickOutput, game: Game): PlayerFrame[] {
  return characters.flatMap(({ entity, sequence = 0, ...state }) => {
    const player = game.players[entity];
    if (!player) return [];
    const { name, slot, health, score, yaw, pitch, holding = null } = player;
    return [{ id: String(entity), sequence, ...state, name, slot, health, score, yaw, pitch, holding }];
  });
}

function posesOf({ ids, positions, rotations }: Moved): Pose[] {
  return ids.flatMap((id, i) => {
    if (!isBody(id)) return [];
    const { x, y, z, w } = new Quaternion().fromArray(rotations, 4 * i);
    return { id: String(id), position: { ...new Vector3().fromArray(positions, 3 * i) }, rotation: { x, y, z, w } };
  });
}
