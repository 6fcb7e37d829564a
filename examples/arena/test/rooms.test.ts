// A room's seats, inputs and storage, in virtual time.

import assert from "node:assert/strict";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import test from "node:test";
import { type Entity, KCC_WALKER, Kernel } from "twinstep";
import { defer, scratch } from "../../common/test/support.ts";
import { STILL } from "../client/session.ts";
import { InputQueue } from "../server/inputs.ts";
import { Match } from "../server/match.ts";
import { MAX_PEOPLE, WAITS_TICKS } from "../server/rules.ts";
import { SqliteStore } from "../server/sqlite.ts";
import { HEAD } from "../shared/character.ts";
import { lift, STANDING, WALL_CELLS, wall } from "../shared/level.ts";
import { MAX_INPUTS_IN_FLIGHT } from "../shared/protocol.ts";
import { orders, playerIn, Solo } from "./solo.ts";
import { checkStore } from "./store-contract.ts";
import { openMatch } from "./support.ts";

test("SQLite", async (t) => checkStore(t, (await openMatch(t)).store));

test("a tick whose write fails has not happened", async (t) => {
  const { match, store } = await openMatch(t);
  const { hash, tick } = await match.advance([]);
  t.mock.method(store, "write").mock.mockImplementationOnce(() => assert.fail("the disk is full"));
  await assert.rejects(match.advance([orders("me", true)]), /the disk is full/);
  assert.deepEqual([match.kernel.tick, match.kernel.stateHash()], [tick, hash]);
  assert.equal(playerIn(await match.advance([orders("me", true)])).slot, 0);
});

test("a full room keeps the seat of a player who is away, until the wait is over", async (t) => {
  const { match } = await openMatch(t, 1);
  const people = Array.from({ length: MAX_PEOPLE }, (_, i) => `p${i}`);
  const joining = match.advance(people.map((id) => orders(id, true)));
  assert.equal(match.hasSeatsFor(["ninth"]), false, "while their first tick is being stored");
  await joining;

  const staying = people.filter((id) => id !== "p3").map((id) => orders(id, false));
  for (let i = 0; i < WAITS_TICKS; i++) await match.advance(staying);
  assert.deepEqual([match.hasSeatsFor(["ninth"]), match.hasSeatsFor(["p3"])], [false, true]);
  await match.advance(staying);
  assert.deepEqual([match.hasSeatsFor(["ninth"]), match.hasSeatsFor(["ninth", "tenth"])], [true, false]);
  assert.equal(playerIn(await match.advance([...staying, orders("ninth", true)]), "ninth").slot, 3);
});

/** As the first release wrote it: no column for binary changes, boxes for characters, and a held crate that is solid. */
function writeFirstRelease(path: string): string {
  const box = (id: string, position: number[], size: number[]): Entity => ({
    id,
    transform: { position },
    collider: { shape: "box", size },
  });
  const walker = (id: string, x: number): Entity => ({
    id,
    transform: { position: [x, STANDING, 13] },
    characterMovement: { ...KCC_WALKER, gravity: 20, maxSpeed: 6, lastSequence: 40 },
  });
  const held = {
    ...box("crate:0", [-1.5, 1.4, 11], [0.9, 0.9, 0.9]),
    rigidBody: { bodyType: "kinematic", mass: 8 },
    velocity: [0, 0, 0],
  } as const;
  const entities = [
    box("floor", [0, -2, 0], [40, 4, 40]),
    held,
    wall(WALL_CELLS.slice(3)),
    lift(0),
    walker("me", -1.5),
    walker("bo", 1.5),
  ];
  const kernel = new Kernel({ config: { tickRateHz: 30, gravity: [0, -20, 0], historyTicks: 30 }, entities });
  const player = { health: 4, yaw: 0, pitch: 0, seenAt: 2 };
  const players = {
    me: { ...player, name: "Me", slot: 0, score: 7, holding: "crate:0" },
    bo: { ...player, name: "Bo", slot: 1, score: 0 },
  };

  const old = new DatabaseSync(path);
  old.exec(`CREATE TABLE ticks (
    room TEXT, tick INTEGER, whole INTEGER NOT NULL, entry TEXT NOT NULL, save BLOB, PRIMARY KEY (room, tick))`);
  for (const tick of [1, 2]) {
    kernel.prepare(tick, { set: [lift(tick)], intents: [{ entity: "bo", move: { x: 1, z: 0 } }] });
    const physics = tick === 1 ? { scene: kernel.scene({ pending: true }) } : { changes: kernel.pendingChanges() };
    const entry = JSON.stringify({ game: { players, onPad: [], fallen: [] }, ...physics });
    old.prepare("INSERT INTO ticks VALUES ('old', ?, ?, ?, NULL)").run(tick, Number(tick === 1), entry);
    kernel.commit();
  }
  old.close();
  return kernel.stateHash();
}

test("a room of the first release opens with its own level, and plays by today's rules", async (t) => {
  const settings = { bots: 0, rewind: 1, data: scratch(t) };
  const hash = writeFirstRelease(join(settings.data, "old.sqlite"));
  const store = new SqliteStore(join(settings.data, "old.sqlite"));
  defer(t, () => store.close());
  const match = await Match.open("old", store, settings);
  assert.deepEqual(match.origin, { from: "changes", tick: 2, hash });

  const solo = await Solo.join(match);
  assert.deepEqual([playerIn(solo.frame).score, solo.frame.wall?.length], [7, WALL_CELLS.length - 3]);
  await solo.act("grab", solo.at("crate:0"));
  solo.holds = { crouch: true };
  // Today's level has a hill here.
  await solo.go([-14, 0, 12]);
  assert.ok(playerIn(solo.frame).crouched);
  assert.ok(solo.at("crate:0").y < 0.5, "dropped");
  solo.holds = {};
  await solo.go([-8, 0, 15]);
  assert.equal(solo.prediction.mispredictions, 0);
  const { news } = await solo.act("fire", solo.at("bo").setY(STANDING + HEAD.height));
  assert.deepEqual(news, [{ kind: "kill", by: "me", victim: "bo", isHeadshot: true }]);
  assert.equal((await Match.open("old", store, settings)).origin.hash, solo.frame.hash, "from both kinds of row");
});

test("an input waits for its tick, late ones catch up, and a flood gains nothing", () => {
  const queue = new InputQueue();
  const take = (tick: number) => {
    const { length } = queue.due(tick);
    queue.committed(length);
    return length;
  };
  for (const sequence of [1, 2, 3]) queue.push({ ...STILL, sequence, tick: 4 });
  assert.deepEqual([1, 2, 3, 4].map(take), [0, 0, 0, 3]);
  for (let i = 0; i < 2 * MAX_INPUTS_IN_FLIGHT; i++) queue.push({ ...STILL, sequence: 4 + i, tick: 0 });
  assert.deepEqual([5, 6, 7].map(take), [2, 1, 1]);
});
