// A server, its store and its clients, on a simulated clock.

import { deriveCollisionSnapshot } from "twinstep";
import { Bot } from "./bot.mjs";
import { Link } from "./link.mjs";
import { pick, seeded } from "./random.mjs";
import { populate } from "./scene.mjs";
import { Server } from "./server.mjs";
import { Store } from "./store.mjs";

export const TICK_RATE_HZ = 20;
export const LATENCY_MS = 150;
const TICK_MS = 1000 / TICK_RATE_HZ;
const PLAY_MS = 20_000;
const FAILING_WRITE = 100;

/** Plays in a level, and returns what happened. */
export async function runRoom(triangles, scene) {
  const random = seeded(1);
  const { solids, players, bodies } = populate(triangles, random, scene);

  const store = new Store({ failingWrite: FAILING_WRITE });
  const server = new Server(
    {
      config: { ...scene?.config, tickRateHz: TICK_RATE_HZ, inertia: "shape" },
      entities: [...solids, ...players, ...bodies],
    },
    store,
  );
  await store.create(server.kernel.scene());

  // A client needs only the level and its own character.
  const snapshot = deriveCollisionSnapshot(solids, { maxTriangles: scene?.config.maxSnapshotTriangles });
  const places = bodies.map((body) => body.transform.position);
  const bots = new Map();
  for (const { id } of players) {
    bots.set(id, new Bot({ entity: server.kernel.get(id), snapshot, tickRateHz: TICK_RATE_HZ, places, random }));
  }

  const [up, down] = [new Link(LATENCY_MS), new Link(LATENCY_MS)];
  const aborts = [];
  // After the play, one more round trip lets the last answers arrive.
  for (let now = 0; now < PLAY_MS + 2 * LATENCY_MS; now += TICK_MS) {
    for (const report of down.receive(now)) bots.get(report.entity).receive(report);
    if (now < PLAY_MS) for (const bot of bots.values()) up.send(now, bot.act());

    for (const intent of up.receive(now)) server.addIntent(intent);
    server.addCommand({ entity: pick(bodies, random).id, impulse: [20 * random() - 10, 25, 20 * random() - 10] });
    const { output, failure } = await server.tick();
    if (failure) aborts.push({ tick: server.kernel.tick + 1, failure });
    else for (const report of output.characters) down.send(now, report);
  }

  return {
    bodies: bodies.length,
    bots: [...bots.values()],
    aborts,
    timings: server.timings,
    hash: server.kernel.stateHash(),
    storedHash: (await store.recover()).stateHash(),
  };
}
