// Real server processes: killed, moved, and sent nonsense.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { Client } from "@colyseus/sdk";
import { Kernel, Replay, simulationVersion } from "twinstep";
import { REFUSED, REPLACED } from "../../common/protocol.ts";
import { sit } from "../../common/test/seats.ts";
import { defer, scratch, startServer, stop, until } from "../../common/test/support.ts";
import { STILL } from "../client/session.ts";
import { MAX_PEOPLE } from "../server/rules.ts";
import { SqliteStore } from "../server/sqlite.ts";
import { WALL_CELLS } from "../shared/level.ts";
import { play, startRedis } from "./support.ts";

test("a killed server comes back at its last committed tick", async (t) => {
  const data = scratch(t);
  const first = await startServer(t, "arena", { data });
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
  const store = new SqliteStore(join(data, "arena.sqlite"));
  defer(t, () => store.close());
  const [sent, stored] = [await store.read("durable", seen.tick), await store.read("durable")];
  assert.ok(sent && stored);
  assert.equal(Kernel.recover(sent.base, sent.log).stateHash(), seen.hash, "the last tick that was sent");
  const last = Kernel.recover(stored.base, stored.log);

  const second = await startServer(t, "arena", { data, port: first.port });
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
  const servers = [await startServer(t, "arena", options), await startServer(t, "arena", options)];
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
  assert.deepEqual([ending.verified, ending.stateHash()], [true, hash]);
  const futures = [ending.fork(), start.fork()].map((kernel) => {
    for (let i = 0; i < 30; i++) kernel.step({ commands: [{ entity: `crate:${i % 4}`, impulse: [9, 20, 5] }] });
    return [kernel.tick, kernel.stateHash()];
  });
  assert.deepEqual(futures[0], futures[1]);
  assert.equal(servers.map(({ log }) => log.errors).join(""), "");
});

test("one server", async (t) => {
  const server = await startServer(t, "arena", { data: scratch(t), bots: 0 });
  const { url } = server;
  const player = play(t, url, "main", "Ada");
  const { session, frames } = await player.stay(0);
  async function goesOn(): Promise<void> {
    const { length } = frames;
    await until("the room goes on", () => frames.length > length + 5);
  }

  await t.test("refuses a bad join in plain words", async (t) => {
    for (const [bad, message] of [
      [{ room: "../elsewhere" }, /^A room's name has 1 to 32 small letters/],
      [{ name: " " }, /^Your name must have 1 to 24 characters/],
      [{ name: "x".repeat(25) }, /^Your name must have 1 to 24 characters/],
      [{ simulationVersion: -1 }, /Reload it\.$/],
    ] as const) {
      await assert.rejects(sit(t, url, "arena", "Bo", bad), { code: REFUSED, message });
    }
    const copy = { room: "main", name: "Bo", token: "secret-of-Bo", simulationVersion };
    await assert.rejects(new Client(url).create("arena", copy), /invalid method/);
  });

  await t.test("ends only the connection that sent bad input", async (t) => {
    const seat = await sit(t, url, "arena", "Bo", { room: "other" });
    const bystander = await play(t, url, "other", "Cy").stay(0);
    seat.room.send("input", { ...STILL, sequence: 1, tick: 0, move: { x: Number.NaN, z: 0 } });
    await until("the sender is gone", () => seat.closedWith);
    const { length } = bystander.frames;
    await until("the room goes on", () => bystander.frames.length > length + 5);
  });

  await t.test("says that there is no other process to move to", async () => {
    session.link.send("move", null);
    await until("it is explained", () => player.notices.some((text) => /no other/.test(text)));
  });

  await t.test("tells a ninth player that the room is full, and gives a seated one their seat again", async (t) => {
    const seated = await sit(t, url, "arena", "Twice");
    for (let i = 2; i < MAX_PEOPLE; i++) await sit(t, url, "arena", `Guest ${i}`);
    const ninth = play(t, url, "main", "Ninth");
    await until("the ninth is told", () => ninth.notices.some((text) => text.startsWith("This room is full.")));
    await ninth.connection.ended;

    const again = await play(t, url, "main", "Twice").stay(0);
    assert.equal(await until("the older connection is closed", () => seated.closedWith), REPLACED);
    assert.deepEqual(again.session.origin, session.origin, "no copy of the room was opened");
    assert.deepEqual([again.session.prediction.authority.slot, again.frames[0]?.players.length], [1, MAX_PEOPLE]);
    await goesOn();
    assert.doesNotMatch(server.log.errors, /taken over|is full/);
  });

  await t.test("is said not to answer while it hangs", async () => {
    server.child.kill("SIGSTOP");
    await until("the silence is noticed", () => /not answering/.test(player.notices.at(-1) ?? ""));
    server.child.kill("SIGCONT");
    await until("the notice is taken back", () => player.notices.at(-1) === "");
    await goesOn();
  });

  assert.equal(player.stays.length, 1);
});
