// Matches, Redis and players for the arena's tests.

import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { MathUtils } from "three";
import { simulationVersion } from "twinstep";
import { Connection } from "../../common/client/connection.ts";
import { defer, launch, scratch, until } from "../../common/test/support.ts";
import { Session } from "../client/session.ts";
import { Match } from "../server/match.ts";
import { SqliteStore } from "../server/sqlite.ts";
import type { ClientMessages, Frame, ServerMessages } from "../shared/protocol.ts";

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

export async function startRedis(t: TestContext): Promise<string> {
  const port = await freePort();
  const args = ["--bind", "127.0.0.1", "--port", String(port), "--save", "", "--dir", scratch(t)];
  await launch(t, process.env.REDIS_SERVER ?? "redis-server", args, /Ready to accept/);
  return `redis://127.0.0.1:${port}`;
}

/** A match on a database of its own, to advance by hand. Its bots aim the same way in every run. */
export async function openMatch(t: TestContext, bots = 0) {
  MathUtils.seededRandom(1);
  t.mock.method(Math, "random", () => MathUtils.seededRandom());
  const settings = { bots, rewind: 1, data: scratch(t) };
  const store = new SqliteStore(join(settings.data, "test.sqlite"));
  defer(t, () => store.close());
  return { store, settings, match: await Match.open("test", store, settings) };
}

/** The game's own client, without a picture. It keeps every frame of every stay in the room. */
export function play(t: TestContext, url: string, room: string, name: string) {
  const stays: { session: Session; frames: Frame[] }[] = [];
  const notices: string[] = [];
  const conditions = { latency: 0, jitter: 0 };
  const onNotice = (text: string) => notices.push(text);
  const connection = new Connection<ClientMessages, ServerMessages, Session>(
    { url, room, name, token: `secret-of-${name}`, simulationVersion, conditions, onNotice },
    {
      game: "arena",
      onWelcome(link, welcome) {
        const [session, frames] = [new Session(link, welcome), [welcome.frame]];
        session.onFrame = (frame) => frames.push(frame);
        stays.push({ session, frames });
        return session;
      },
    },
  );
  defer(t, () => connection.close());
  return { connection, stays, notices, stay: (index: number) => until(`${name} has joined`, () => stays[index]) };
}
