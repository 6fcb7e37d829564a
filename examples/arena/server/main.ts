// One process of the arena: its database, and its share of the rooms.

import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { matchMaker } from "@colyseus/core";
import { RedisDriver } from "@colyseus/redis-driver";
import { RedisPresence } from "@colyseus/redis-presence";
import { claim, serve } from "../../common/server/serve.ts";
import { readSettings } from "../../common/server/settings.ts";
import { PostgresStore } from "./postgres.ts";
import { arenaRoom } from "./room.ts";
import { Settings, USAGE } from "./settings.ts";
import { SqliteStore } from "./sqlite.ts";
import type { Store } from "./store.ts";

const settings = readSettings(Settings, USAGE);
const { redis, postgres, data } = settings;

async function openStore(): Promise<Store> {
  try {
    mkdirSync(data, { recursive: true });
    return postgres ? await PostgresStore.open(postgres) : new SqliteStore(join(data, "arena.sqlite"));
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    console.error(`The database does not open: ${message || code}. Check ${postgres ? "--postgres" : "--data"}.`);
    process.exit(1);
  }
}

/** The process with the fewest rooms, other than the one that a room is leaving. */
async function leastBusy(_roomName: string, { avoid }: { avoid?: unknown }): Promise<string> {
  const others = (await matchMaker.stats.fetchAll()).filter(({ processId }) => processId !== avoid);
  return others.sort((a, b) => a.roomCount - b.roomCount)[0]?.processId ?? matchMaker.processId;
}

const store = await openStore();
const address = await claim(settings);
const server = await serve("arena", arenaRoom(store, settings), address, {
  folders: {
    "/recordings": join(data, "recordings"),
    // The package's viewer lies beside the WebAssembly that it loads.
    "/twinstep": dirname(fileURLToPath(import.meta.resolve("twinstep/twinstep.wasm"))),
  },
  selectProcessIdToCreateRoom: leastBusy,
  ...(redis && {
    presence: new RedisPresence(redis),
    driver: new RedisDriver(redis),
    publicAddress: `${address.host}:${address.port}`,
  }),
});
server.onShutdown(() => store.close());
