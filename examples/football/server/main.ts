// The server: controls in, the feed out. It stores nothing, so a room ends when its last player leaves.

import { z } from "zod";
import { SeatedRoom } from "../../common/server/room.ts";
import { claim, serve } from "../../common/server/serve.ts";
import { ADDRESS, ADDRESS_USAGE, readSettings } from "../../common/server/settings.ts";
import { SEATS, TICK_RATE_HZ } from "../shared/pitch.ts";
import { Driver, InputMessage } from "./driver.ts";
import { Match } from "./match.ts";

class FootballRoom extends SeatedRoom<Driver> {
  override maxMessagesPerSecond = 20 * TICK_RATE_HZ;
  readonly #match = new Match();
  /** The drivers whose clients have the room's state. */
  readonly #welcomed = new WeakSet<Driver>();
  #standing = "";

  override onCreate() {
    this.onMessage("input", InputMessage, (client, input) => this.seats.get(client)?.push(input));
    // A welcome is large, so a client gets one a second at most, however often it asks.
    const asking = new Set<Driver | undefined>();
    this.onMessage("desynced", (client) => void asking.add(this.seats.get(client)));
    this.clock.setInterval(() => {
      for (const driver of asking) if (driver) this.#welcomed.delete(driver);
      asking.clear();
    }, 1000);
    this.setFixedTimestep(() => this.#tick(), TICK_RATE_HZ);
  }

  protected newSeat(id: string, name: string): Driver | undefined {
    return new Set([id, ...this.seatedIds]).size <= SEATS.length ? new Driver(id, name) : undefined;
  }

  override onDispose() {
    this.#match.dispose();
  }

  #tick() {
    const match = this.#match;
    this.broadcast("frame", match.advance([...this.seats.values()]));
    for (const [client, driver] of this.seats) {
      if (!this.#welcomed.has(driver)) client.send("welcome", match.welcome(driver));
      this.#welcomed.add(driver);
    }
    const standing = JSON.stringify(match.standing);
    if (standing !== this.#standing) this.broadcast("standing", match.standing);
    this.#standing = standing;
  }
}

const settings = readSettings(z.object(ADDRESS), `Usage: npm run football -- [OPTION...]\n\n${ADDRESS_USAGE}`);
await serve("football", FootballRoom, await claim(settings));
