// One server process: the pages, the matchmaker and its share of the rooms.

import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { createServer } from "node:http";
import { type AddressInfo, createServer as createProbe } from "node:net";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { matchMaker, Server } from "@colyseus/core";
import { RedisDriver } from "@colyseus/redis-driver";
import { RedisPresence } from "@colyseus/redis-presence";
import { WebSocketTransport } from "@colyseus/ws-transport";
import express from "express";
import { backendKind } from "twinstep";
import { arenaRoom } from "./room.ts";
import { readSettings } from "./settings.ts";
import { Store } from "./store.ts";

const settings = readSettings();
const { host, redis, data } = settings;

/** Colyseus needs the address before it listens, to tell clients which process has their room. */
async function claimPort(): Promise<number> {
  const probe = createProbe().listen(settings.port, host);
  await once(probe, "listening").catch((error) => {
    console.error(`${error.message}. Choose another --port or --host.`);
    process.exit(1);
  });
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** The process with the fewest rooms, other than the one that a room is leaving. */
async function leastBusy(_roomName: string, { avoid }: { avoid?: unknown }): Promise<string> {
  const others = (await matchMaker.stats.fetchAll()).filter(({ processId }) => processId !== avoid);
  return others.sort((a, b) => a.roomCount - b.roomCount)[0]?.processId ?? matchMaker.processId;
}

mkdirSync(data, { recursive: true });
const store = new Store(join(data, "arena.sqlite"));
const port = await claimPort();
const server = new Server({
  greet: false,
  transport: new WebSocketTransport({ server: createServer(), pingMaxRetries: 10 }),
  selectProcessIdToCreateRoom: leastBusy,
  ...(redis && {
    presence: new RedisPresence(redis),
    driver: new RedisDriver(redis),
    publicAddress: `${host}:${port}`,
  }),
  express(app) {
    app.use("/recordings", express.static(join(data, "recordings")));
    // The package's viewer lies beside the WebAssembly that it loads.
    app.use("/twinstep", express.static(dirname(fileURLToPath(import.meta.resolve("twinstep/twinstep.wasm")))));
    app.use(express.static(join(import.meta.dirname, "../dist")));
  },
});
server.define("arena", arenaRoom(store, settings)).filterBy(["room"]);
server.onShutdown(() => store.close());
await server.listen(port, host);
console.log(`Twinstep arena (${backendKind}): http://${host}:${port}`);
