// One server process: a game's page, the matchmaker, and the rooms.

import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, createServer as createProbe } from "node:net";
import { join } from "node:path";
import { matchMaker, type Room, Server, type ServerOptions } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import express from "express";
import { backendKind } from "twinstep";

export interface Address {
  host: string;
  port: number;
}

/** Finds the port before the server listens, since Colyseus needs it to tell clients which process has their room. */
export async function claim({ host, port }: Address): Promise<Address> {
  const probe = createProbe().listen(port, host);
  await once(probe, "listening").catch((error) => {
    console.error(`${error.message}. Choose another --port or --host.`);
    process.exit(1);
  });
  const claimed = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return { host, port: claimed.port };
}

export interface ServeOptions extends ServerOptions {
  /** Folders to serve beside the page, by their paths. */
  folders?: Record<string, string>;
}

export async function serve(
  game: string,
  room: new () => Room,
  { host, port }: Address,
  { folders, ...options }: ServeOptions = {},
) {
  const served = { ...folders, "/": join(import.meta.dirname, "../..", game, "dist") };
  const server = new Server({
    greet: false,
    // A page that is busy answers no pings, so it is given 90 seconds.
    transport: new WebSocketTransport({ server: createServer(), pingInterval: 3000, pingMaxRetries: 30 }),
    express(app) {
      for (const [path, folder] of Object.entries(served)) app.use(path, express.static(folder));
    },
    ...options,
  });
  // With `create`, a client could open a second copy of a room that is in use.
  matchMaker.controller.exposedMethods = ["joinOrCreate"];
  server.define(game, room).filterBy(["room"]);
  await server.listen(port, host);
  console.log(`Twinstep ${game} (${backendKind}): http://${host}:${port}`);
  return server;
}
