// The Colyseus room: connections in, frames out.

import { type Client, CloseCode, matchMaker } from "@colyseus/core";
import { z } from "zod";
import { type JoinOptions, SeatedRoom } from "../../common/server/room.ts";
import { TICK_RATE_HZ } from "../shared/level.ts";
import type { Frame, Welcome } from "../shared/protocol.ts";
import { InputMessage, InputQueue } from "./inputs.ts";
import { Match } from "./match.ts";
import type { Settings } from "./settings.ts";
import { OutOfStep, type Store } from "./store.ts";

/** After a slow write, the room catches up by at most this many ticks. */
const MAX_OWED_TICKS = 5;

interface Seat {
  id: string;
  name: string;
  isJoining: boolean;
  wantsLines: boolean;
  queue: InputQueue;
}

export function arenaRoom(store: Store, settings: Settings) {
  return class ArenaRoom extends SeatedRoom<Seat> {
    override maxMessagesPerSecond = 20 * TICK_RATE_HZ;
    #name = "";
    #match: Match | undefined;
    #owedTicks = 0;
    /** Resolves when no tick is under way. */
    #ticking = Promise.resolve();

    override async onCreate({ room }: Pick<JoinOptions, "room">) {
      this.#name = room;
      this.#match = await Match.open(room, store, settings);
      this.onMessage("input", InputMessage, (client, input) => this.seats.get(client)?.queue.push(input));
      this.onMessage("lines", z.boolean(), (client, wanted) => {
        const seat = this.seats.get(client);
        if (seat) seat.wantsLines = wanted;
      });
      this.onMessage("move", (client) => void this.#move(client).catch(console.error));
      this.setFixedTimestep(() => this.#oweTick(), TICK_RATE_HZ);
    }

    protected newSeat(id: string, name: string): Seat | undefined {
      if (this.#match?.hasSeatsFor([id, ...this.seatedIds]) !== false) {
        return { id, name, isJoining: true, wantsLines: false, queue: new InputQueue() };
      }
      // The seats of absent players run out only as the room ticks, so it stays open even if nobody is connected.
      this.autoDispose = false;
      return undefined;
    }

    override onDispose() {
      return this.#close();
    }

    /** Each tick starts when the one before is stored. */
    #oweTick() {
      if (this.#owedTicks === MAX_OWED_TICKS) return;
      this.#owedTicks++;
      this.#ticking = this.#ticking
        .then(() => this.#tick())
        .catch(console.error)
        .finally(() => this.#owedTicks--);
    }

    async #tick() {
      const match = this.#match;
      if (!match) return;
      const tick = match.kernel.tick + 1;
      const orders = [...this.seats].map(([client, seat]) => ({ ...seat, client, inputs: seat.queue.due(tick) }));
      let frame: Frame;
      try {
        frame = await match.advance(orders);
      } catch (error) {
        console.error(`Room ${this.#name}, tick ${tick}: ${error}`);
        if (error instanceof OutOfStep && this.#match) {
          match.kernel.dispose();
          this.#match = undefined;
          void this.disconnect(CloseCode.SERVER_SHUTDOWN);
        }
        return;
      }
      for (const { queue, inputs } of orders) queue.committed(inputs.length);
      this.#publish(
        match,
        frame,
        orders.map(({ client }) => client),
      );
      if (match.hasSeatsFor(["a newcomer"])) this.autoDispose = true;
    }

    /** Only what is stored is ever sent, so no client sees a tick that a crash could undo. */
    #publish(match: Match, frame: Frame, clients: Client[]) {
      this.broadcast("frame", frame);
      let lines: Float32Array | undefined;
      // Whoever joined while the tick was being stored is not in it, and is welcomed after the next.
      for (const client of clients) {
        const seat = this.seats.get(client);
        if (seat?.isJoining) {
          const origin = { ...match.origin, process: matchMaker.processId };
          client.send("welcome", { id: seat.id, origin, ...match.welcome(frame) } satisfies Welcome);
          seat.isJoining = false;
        } else if (seat?.wantsLines && frame.tick % 3 === 0) {
          lines ??= match.kernel.debugLines();
          client.send("lines", new Uint8Array(lines.buffer, lines.byteOffset, lines.byteLength));
        }
      }
    }

    /** Saves the room, opens it on another process, and lets the clients follow. */
    async #move(client: Client) {
      if ((await matchMaker.stats.fetchAll()).length < 2) {
        return client.send("notice", "There is no other server process. Start two with --redis.");
      }
      await this.lock();
      if (!this.#match) return;
      try {
        await this.#close();
        await matchMaker.createRoom(this.roomName, { room: this.#name, avoid: matchMaker.processId });
      } finally {
        await this.disconnect(CloseCode.SERVER_SHUTDOWN);
      }
    }

    async #close() {
      const match = this.#match;
      this.#match = undefined;
      await this.#ticking;
      await match?.close();
    }
  };
}
