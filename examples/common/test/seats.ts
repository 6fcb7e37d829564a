import type { TestContext } from "node:test";
import { Client } from "@colyseus/sdk";
import { simulationVersion } from "twinstep";
import { defer, until } from "./support.ts";

/** Takes a seat in the room "main" and does nothing there. It resolves once the server has sent its welcome. */
export async function sit(t: TestContext, url: string, game: string, name: string, options = {}) {
  const joining = { room: "main", name, token: `secret-of-${name}`, simulationVersion, ...options };
  const room = await new Client(url).joinOrCreate(game, joining);
  const seat = { room, isWelcome: false, closedWith: undefined as number | undefined };
  room.reconnection.enabled = false;
  room.onMessage("*", (type) => (seat.isWelcome ||= type === "welcome"));
  room.onLeave((code) => (seat.closedWith = code));
  defer(t, () => room.connection.close());
  await until(`${name} is welcomed`, () => seat.isWelcome);
  return seat;
}
