// Who may join a room, and who has which seat.

import { createHash } from "node:crypto";
import { type Client, Room, ServerError } from "@colyseus/core";
import { simulationVersion } from "twinstep";
import { z } from "zod";
import { REFUSED, REPLACED } from "../protocol.ts";

const RELOAD = "This page does not match the server. Reload it.";

const JoinOptions = z.object(
  {
    room: z
      .string("A room's name has 1 to 32 small letters, digits and hyphens. Change ?room= in the address.")
      .regex(/^[a-z0-9-]{1,32}$/),
    name: z.string("Your name must have 1 to 24 characters. Change ?name= in the address.").max(24).regex(/\S/),
    /** The client's secret. The same one gets the same seat, on any process. */
    token: z.string(RELOAD).min(8).max(64),
    simulationVersion: z.literal(simulationVersion, RELOAD),
  },
  RELOAD,
);
export type JoinOptions = z.infer<typeof JoinOptions>;

/**
 * It sets no `maxClients`. Colyseus would hide a full room from the matchmaker, which would then open a second copy of
 * it for the next player, and for one who only wants their own seat back.
 */
export abstract class SeatedRoom<Seat extends { id: string }> extends Room {
  protected readonly seats = new Map<Client, Seat>();

  /** A seat for this player, or nothing if the room is full. */
  protected abstract newSeat(id: string, name: string): Seat | undefined;

  static override async onAuth(_token: string, options: unknown) {
    const { error } = JoinOptions.safeParse(options);
    if (error) throw new ServerError(REFUSED, error.issues[0]?.message);
    return true;
  }

  constructor() {
    super();
    this.onMessage("ping", z.number(), (client, sentAt) => client.send("pong", sentAt));
  }

  protected get seatedIds(): string[] {
    return [...this.seats.values()].map(({ id }) => id);
  }

  override onJoin(client: Client, { name, token }: JoinOptions) {
    const id = `player:${createHash("sha256").update(token).digest("hex").slice(0, 12)}`;
    const seat = this.newSeat(id, name);
    if (!seat)
      throw new ServerError(REFUSED, "This room is full. Try again later, or name another with ?room= in the address.");
    for (const [other, taken] of this.seats) {
      if (taken.id !== id) continue;
      this.seats.delete(other);
      other.leave(REPLACED);
    }
    this.seats.set(client, seat);
  }

  override onLeave(client: Client) {
    this.seats.delete(client);
  }
}
