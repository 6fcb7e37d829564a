// The Colyseus room: connections in, frames out.

import { createHash } from "node:crypto";
import { type Client, CloseCode, matchMaker, Room, ServerError } from "@colyseus/core";
import { simulationVersion } from "twinstep";
import { z } from "zod";
import { TICK_RATE_HZ } from "../shared/level.ts";
import { type Frame, REFUSED, REPLACED, type ServerMessages } from "../shared/protocol.ts";
import { InputMessage, InputQueue } from "./inputs.ts";
import { Match } from "./match.ts";
import { MAX_PEOPLE } from "./rules.ts";
import type { Settings } from "./settings.ts";
import { Overtaken, type Store } from "./store.ts";

const JoinOptions = z.object({
  room: z.string().regex(/^[a-z0-9-]{1,32}$/, "use 1 to 32 small letters, digits and hyphens"),
  name: z.string().min(1).max(24),
  /** The client's secret. The same one gets the same character, on any process. */
  token: z.string().min(8).max(64),
  simulationVersion: z.literal(simulationVersion, "the server has another version of the physics; reload the page"),
});
type JoinOptions = z.infer<typeof JoinOptions>;

type Player = Client<{ messages: ServerMessages }>;

interface Seat {
  id: string;
  name: string;
  isJoining: boolean;
  wantsLines: boolean;
  queue: InputQueue;
}

export function arenaRoom(store: Store, settings: Settings) {
  return class ArenaRoom extends Room<{ client: Player }> {
    override maxClients = MAX_PEOPLE;
    override maxMessagesPerSecond = 20 * TICK_RATE_HZ;
    readonly #seats = new Map<Player, Seat>();
    #name = "";
    #match: Match | undefined;

    static override async onAuth(_token: string, options: unknown) {
      const { error } = JoinOptions.safeParse(options);
      if (error) throw new ServerError(REFUSED, z.prettifyError(error));
      return true;
    }

    override onCreate({ room }: Pick<JoinOptions, "room">) {
      this.#name = room;
      this.#match = new Match(room, store, settings);
      this.onMessage("input", InputMessage, (client, input) => this.#seats.get(client)?.queue.push(input));
      this.onMessage("ping", z.number(), (client, sentAt) => client.send("pong", sentAt));
      this.onMessage("lines", z.boolean(), (client, wanted) => {
        const seat = this.#seats.get(client);
        if (seat) seat.wantsLines = wanted;
      });
      this.onMessage("move", (client) => void this.#move(client).catch(console.error));
      this.setFixedTimestep(() => this.#tick(), TICK_RATE_HZ);
    }

    override onJoin(client: Player, { name, token }: JoinOptions) {
      const id = `player:${createHash("sha256").update(token).digest("hex").slice(0, 12)}`;
      for (const [other, seat] of this.#seats) {
        if (seat.id !== id) continue;
        this.#seats.delete(other);
        other.leave(REPLACED);
      }
      this.#seats.set(client, { id, name, isJoining: true, wantsLines: false, queue: new InputQueue() });
    }

    override onLeave(client: Player) {
      this.#seats.delete(client);
    }

    override onDispose() {
      this.#close();
    }

    #tick() {
      const match = this.#match;
      if (!match) return;
      const tick = match.kernel.tick + 1;
      const orders = [...this.#seats].map(([client, seat]) => ({ ...seat, client, inputs: seat.queue.due(tick) }));
      let frame: Frame;
      try {
        frame = match.advance(orders);
      } catch (error) {
        console.error(`Room ${this.#name}, tick ${tick}: ${error}`);
        if (error instanceof Overtaken) {
          match.kernel.dispose();
          this.#match = undefined;
          void this.disconnect(CloseCode.SERVER_SHUTDOWN);
        }
        return;
      }
      for (const { queue, inputs } of orders) queue.committed(inputs.length);
      this.#publish(match, frame);
    }

    /** Only what is stored is ever sent, so no client sees a tick that a crash could undo. */
    #publish(match: Match, frame: Frame) {
      this.broadcast("frame", frame);
      let lines: Float32Array | undefined;
      for (const [client, seat] of this.#seats) {
        if (seat.isJoining) {
          const origin = { ...match.origin, process: matchMaker.processId };
          client.send("welcome", { id: seat.id, origin, frame: match.completed(frame) });
          seat.isJoining = false;
        } else if (seat.wantsLines && frame.tick % 3 === 0) {
          lines ??= match.kernel.debugLines();
          client.send("lines", new Uint8Array(lines.buffer, lines.byteOffset, lines.byteLength));
        }
      }
    }

    /** Saves the room, opens it on another process, and lets the clients follow. */
    async #move(client: Player) {
      if ((await matchMaker.stats.fetchAll()).length < 2) {
        return client.send("notice", "There is no other server process. Start two with --redis.");
      }
      await this.lock();
      if (!this.#match) return;
      try {
        this.#close();
        await matchMaker.createRoom(this.roomName, { room: this.#name, avoid: matchMaker.processId });
      } finally {
        await this.disconnect(CloseCode.SERVER_SHUTDOWN);
      }
    }

    #close() {
      const match = this.#match;
      this.#match = undefined;
      match?.close();
    }
  };
}
