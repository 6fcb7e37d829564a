// Real server processes: killed, moved, and sent nonsense.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import test from "node:test";
import { Client } from "@colyseus/sdk";
import { Kernel, Replay, simulationVersion } from "twinstep";
import { newGame } from "../server/rules.ts";
import { Store } from "../server/store.ts";
import { WALL_CELLS } from "../shared/level.ts";
import { REFUSED } from "../shared/protocol.ts";
import { defer, play, scratch, startRedis, startServer, stop, until } from "./support.ts";

test("a database of the first release, with its changes in JSON, opens and goes on", (t) => {
  const [path, kernel] = [join(scratch(t), "old.sqlite"), new Kernel({ entities: [{ id: "stone", rigidBody: {} }] })];
  const { game } = newGame(0);
  const old = new DatabaseSync(path);
  old.exec(`CREATE TABLE ticks (
    room TEXT, tick INTEGER, whole INTEGER NOT NULL, entry TEXT NOT NULL, save BLOB, PRIMARY KEY (room, tick))`);
  for (const tick of [1, 2]) {
    kernel.prepare(tick);
    const physics = tick === 1 ? { scene: kernel.scene({ pending: true }) } : { changes: kernel.pendingChanges() };
    const entry = JSON.stringify({ game, ...physics });
    old.prepare("INSERT INTO ticks VALUES ('old', ?, ?, ?, NULL)").run(tick, Number(tick === 1), entry);
    kernel.commit();
  }
  old.close();

  const store = new Store(path);
  defer(t, () => store.close());
  kernel.prepare(3);
  store.write("old", 3, { game, changes: kernel.pendingChangesBytes() });
  kernel.commit();
  const stored = store.read("old");
  assert.ok(stored);
  assert.equal(Kernel.recover(stored.base, stored.log).stateHash(), kernel.stateHash());
});

test("a killed server comes back at its last committed tick", async (t) => {
  const data = scratch(t);
  const first = await startServer(t, { data });
  const player = play(t, first.url, "durable", "Ada");
  const before = await player.stay(0);
  const wall = await until("a shot has holed the wall", () => {
    const { position: origin } = before.session.prediction.predictor.state;
    before.session.act("fire", origin, { x: 13.5 - origin.x, y: 1, z: 2.5 - origin.z });
    return before.frames.find(({ wall }) => wall && wall.length < WALL_CELLS.length)?.wall;
  });
  await stop(first.child, "SIGKILL");
  await until("the connection is gone", () => !player.connection.session);

  const seen = before.session.timeline.latest;
  const store = new Store(join(data, "arena.sqlite"));
  defer(t, () => store.close());
  const [sent, stored] = [store.read("durable", seen.tick), store.read("durable")];
  assert.ok(sent && stored);
  assert.equal(Kernel.recover(sent.base, sent.log).stateHash(), seen.hash, "the last tick that was sent");
  const last = Kernel.recover(stored.base, stored.log);

  const second = await startServer(t, { data, port: first.port });
  const after = await player.stay(1);
  const { from, tick, hash } = after.session.origin;
  assert.deepEqual({ from, tick, hash }, { from: "changes", tick: last.tick, hash: last.stateHash() });
  assert.equal(after.session.id, before.session.id);
  assert.deepEqual(Object.keys(stored.game.players).sort(), seen.players.map(({ id }) => id).sort());
  assert.ok((after.frames[0]?.wall?.length ?? Infinity) <= wall.length, "the hole is still there");
  await until("the player's inputs count again", () => after.session.prediction.authority.sequence > 5);
  assert.equal(first.log.errors + second.log.errors, "");
});

test("rooms spread over two processes, and a live one moves with its hashes unbroken", async (t) => {
  const options = { data: scratch(t), redis: await startRedis(t) };
  const servers = [await startServer(t, options), await startServer(t, options)];
  const url = servers[0]?.url ?? "";
  const player = play(t, url, "mover", "Ada");
  const before = await player.stay(0);
  let rooms = 0;
  await until("a new room opens on the other process", async () => {
    const other = play(t, url, `other-${rooms++}`, "Bo");
    const { session } = await other.stay(0);
    await other.connection.close();
    return session.origin.process !== before.session.origin.process;
  });

  await until("the game is under way", () => before.frames.length > 10);
  before.session.link.send("move", null);
  const after = await player.stay(1);
  const { process, ...origin } = after.session.origin;
  const { tick, hash } = before.session.timeline.latest;
  assert.notEqual(process, before.session.origin.process);
  assert.deepEqual(origin, { from: "save", tick, hash });
  assert.equal(after.session.id, before.session.id);
  await until("the player's inputs count again", () => after.session.prediction.authority.sequence > 5);

  // The first process's world at its end, and the second's at its start, have the same future too.
  const recording = (name: string) => new Replay(readFileSync(join(options.data, "recordings", name)));
  const [ending, start] = [recording("mover.previous.rec"), recording("mover.rec")];
  while (ending.advance());
  const futures = [ending.fork(), start.fork()].map((kernel) => {
    for (let i = 0; i < 30; i++) kernel.step({ commands: [{ entity: `crate:${i % 4}`, impulse: [9, 20, 5] }] });
    return [kernel.tick, kernel.stateHash()];
  });
  assert.deepEqual(futures[0], futures[1]);
  assert.equal(servers.map(({ log }) => log.errors).join(""), "");
});

test("a bad join is refused, and bad input ends only its sender's connection", async (t) => {
  const { url } = await startServer(t, { data: scratch(t), bots: 0 });
  const player = play(t, url, "main", "Ada");
  const { session, frames } = await player.stay(0);
  const good = { room: "main", name: "Bo", token: "secret-of-Bo", simulationVersion };
  for (const bad of [{ room: "../elsewhere" }, { simulationVersion: -1 }]) {
    await assert.rejects(new Client(url).joinOrCreate("arena", { ...good, ...bad }), { code: REFUSED });
  }

  const room = await new Client(url).joinOrCreate("arena", good);
  let hasLeft = false;
  room.onMessage("*", () => {});
  room.onLeave(() => (hasLeft = true));
  room.send("input", { sequence: 1, tick: 0, move: { x: Number.NaN, z: 0 }, lift: false, yaw: 0, pitch: 0 });
  await until("the sender is gone", () => hasLeft);
  const { length } = frames;
  await until("the room goes on", () => frames.length > length + 5);

  session.link.send("move", null);
  await until("the lack of another process is explained", () => player.notices.some((text) => /no other/.test(text)));
  assert.equal(player.stays.length, 1);
});
