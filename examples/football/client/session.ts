// The whole room, run ahead of the server. It draws nothing, so it runs in Node too.

import { RoomPredictor, type TickOutput } from "twinstep";
import { Clock } from "../../common/client/clock.ts";
import type { Uplink } from "../../common/client/link.ts";
import { carId, TICK_RATE_HZ } from "../shared/pitch.ts";
import { type ClientMessages, type Controls, MAX_TICKS_AHEAD, type Welcome } from "../shared/protocol.ts";

/** How early an input should reach the server, on a steady network. */
const MARGIN_TICKS = 2;

/** Totals since the welcome. */
export interface Tally {
  ticks: number;
  bytes: number;
  replays: number;
  replayedTicks: number;
}

export class Session {
  readonly seat: number;
  readonly link: Uplink<ClientMessages>;
  readonly room: RoomPredictor;
  readonly tally: Tally = { ticks: 0, bytes: 0, replays: 0, replayedTicks: 0 };
  /** Whether a hash has differed from the server's. A new welcome, and with it a new session, is then on its way. */
  isDesynced = false;
  /** The wheels in the latest predicted tick. */
  vehicles: TickOutput["vehicles"] = [];
  readonly #pilot: () => Controls;
  /** The tick that an input sent now will be in time for. */
  readonly #clock: Clock;

  constructor(link: Session["link"], { seat, state }: Welcome, pilot: () => Controls) {
    this.seat = seat;
    this.link = link;
    this.room = new RoomPredictor(state, { maxTicksAhead: MAX_TICKS_AHEAD });
    this.#pilot = pilot;
    this.#clock = new Clock(this.room.tick, TICK_RATE_HZ);
  }

  receive(bytes: Uint8Array): void {
    const { room, tally, link } = this;
    const before = room.confirmedTick;
    const { replayed, desynced } = room.confirm(bytes);
    tally.ticks += room.confirmedTick - before;
    tally.bytes += bytes.length;
    tally.replays += Number(replayed > 0);
    tally.replayedTicks += replayed;
    if (desynced && !this.isDesynced) link.send("desynced", null);
    this.isDesynced ||= desynced;

    const lead = this.#clock.toTicks(link.roundTrip.median + link.roundTrip.spread) + MARGIN_TICKS;
    this.#clock.steer(room.confirmedTick + Math.min(lead, MAX_TICKS_AHEAD - MARGIN_TICKS));
  }

  /** Predicts and sends each tick that is due. It returns how far through the latest one the present is, from 0 to 1. */
  update(): number {
    const { room } = this;
    const now = this.#clock.now();
    while (room.tick < now && !room.waiting) {
      const controls = this.#pilot();
      this.vehicles = room.predict({ controls: [{ entity: carId(this.seat), ...controls }] }).vehicles;
      this.link.send("input", { tick: room.tick, ...controls });
    }
    return Math.min(Math.max(now - room.tick + 1, 0), 1);
  }

  dispose(): void {
    this.room.dispose();
  }
}
