// Shots, deaths and the replay of them, in virtual time.

import assert from "node:assert/strict";
import test, { type TestContext } from "node:test";
import { Vector3 } from "three";
import { newsOf } from "../client/news.ts";
import { STILL } from "../client/session.ts";
import { Timeline } from "../client/timeline.ts";
import { WALL_MENDS_AFTER_TICKS } from "../server/actions.ts";
import { RAGDOLL_TICKS } from "../server/death.ts";
import { HEAD } from "../shared/character.ts";
import { kindOf, STANDING, TICK_RATE_HZ, WALL_CELLS } from "../shared/level.ts";
import { type Frame, MAX_HEALTH, RELOAD_TICKS } from "../shared/protocol.ts";
import { limbOf } from "../shared/ragdoll.ts";
import { DELAY_TICKS, orders, playerIn, Solo } from "./solo.ts";
import { openMatch } from "./support.ts";

const HEAD_HEIGHT = STANDING + HEAD.height;
const limbsIn = ({ bodies }: Pick<Frame, "bodies">) => bodies.filter(({ id }) => kindOf(id) === "limb");

/** Bo stands at the second spawn point, seven metres away. */
async function duel(t: TestContext) {
  const solo = await Solo.join((await openMatch(t)).match, "bo");
  const bo = { ...STILL };
  solo.others = (tick) => [orders("bo", false, { ...bo, tick, sequence: tick })];
  await solo.go([-1.5, 0, 6]);
  async function shoot(height: number): Promise<Frame> {
    await solo.wait(RELOAD_TICKS);
    return solo.act("fire", solo.at("bo").setY(height));
  }
  return { solo, bo, shoot };
}

test("four shots to the body kill, and both players are told", async (t) => {
  const { solo, shoot } = await duel(t);
  for (const health of [3, 2, 1, MAX_HEALTH]) assert.equal(playerIn(await shoot(0.8), "bo").health, health);
  assert.equal(playerIn(solo.frame).score, 1);
  assert.deepEqual([newsOf(solo.frame, "me"), newsOf(solo.frame, "bo")], [["You killed BO."], ["ME killed you."]]);
});

test("one shot to the head kills, and a crouch takes the head down with it", async (t) => {
  const { bo, shoot } = await duel(t);
  bo.crouch = true;
  assert.notEqual((await shoot(HEAD_HEIGHT)).shots[0]?.hit, "bo");
  assert.deepEqual(newsOf(await shoot(HEAD_HEIGHT - 0.7), "me"), ["You killed BO with a headshot."]);
  bo.crouch = false;
  assert.deepEqual(newsOf(await shoot(HEAD_HEIGHT), "cy"), ["ME killed BO with a headshot."]);
});

test("a death leaves a ragdoll that falls along the shot, holds together, blocks nobody, and goes", async (t) => {
  const { solo, bo, shoot } = await duel(t);
  bo.move = { x: 0, z: -1 };
  await solo.wait(12);
  bo.move = STILL.move;
  await solo.wait(10);
  const place = solo.at("bo").setY(0);
  const { tick } = await shoot(HEAD_HEIGHT);
  await solo.wait(60);

  const limbs = limbsIn(solo.timeline.latest);
  assert.equal(limbs.length, 11);
  const limb = (name: string) => solo.at(limbs.find(({ id }) => id.endsWith(name))?.id ?? "");
  assert.ok(limb("head").z > place.z + 0.5, "away from the shooter");
  for (const { id, position } of limbs) {
    assert.ok(limbOf(id), "the client can draw it");
    assert.ok(position.y > 0 && position.y < 0.6 && limb("hips").distanceTo(position) < 1.1, id);
  }
  const hips = limb("hips");
  await solo.go([hips.x, 0, hips.z]);
  await solo.wait(DELAY_TICKS);
  assert.equal(solo.prediction.mispredictions, 0);

  await solo.wait(tick + RAGDOLL_TICKS + DELAY_TICKS - solo.frame.tick);
  assert.deepEqual(limbsIn(solo.timeline.latest), []);
  assert.deepEqual(limbsIn(solo.match.welcome(solo.frame).frame), []);
});

test("shots make a hole in the wall that a player can walk through, and it mends with a word", async (t) => {
  const solo = await Solo.join((await openMatch(t)).match);
  await solo.go([8, 0, 6], [13.5, 0, 6]);
  let mendsAt = 0;
  for (const y of [0.45, 1.55]) {
    const { wall, tick } = await solo.act("fire", new Vector3(13.5, y, 2.5));
    assert.ok(wall && wall.length < WALL_CELLS.length);
    mendsAt = tick + WALL_MENDS_AFTER_TICKS;
    await solo.wait(10);
  }
  await solo.go([13.5, 0, 0]);
  await solo.wait(mendsAt - solo.frame.tick);
  assert.equal(solo.prediction.mispredictions, 0);
  assert.equal(solo.frame.wall?.length, WALL_CELLS.length);
  assert.deepEqual(newsOf(solo.frame, "me"), ["The brick wall has mended itself."]);
});

test("bots climb and shoot each other", async (t) => {
  const { match } = await openMatch(t, 3);
  const climbed = new Set<string>();
  let hits = 0;
  while ((climbed.size < 3 || hits === 0) && match.kernel.tick < 6000) {
    const { players, shots } = await match.advance([]);
    for (const { id, position, onFloor } of players) if (onFloor && position.y > 3.5) climbed.add(id);
    hits += shots.filter(({ hit }) => hit?.startsWith("bot:")).length;
  }
  assert.deepEqual([climbed.size, hits > 0], [3, true]);
});

test("just after a full minute, a replay has the whole last minute as it looked", async (t) => {
  const { solo, shoot } = await duel(t);
  const death = await shoot(HEAD_HEIGHT);
  await solo.wait(61 * TICK_RATE_HZ + DELAY_TICKS - solo.frame.tick);
  const replay = solo.timeline.copy();
  await solo.wait(TICK_RATE_HZ);

  assert.deepEqual([replay.oldestTick, replay.latest.tick], [TICK_RATE_HZ, 61 * TICK_RATE_HZ]);
  const [before, after] = [replay.at(death.tick - 1), replay.at(death.tick)];
  assert.deepEqual(after.players.map(({ name, slot, score }) => [name, slot, score]).sort(), [
    ["BO", 1, 0],
    ["ME", 0, 1],
  ]);
  assert.deepEqual([limbsIn(before).length, limbsIn(after).length], [0, 11]);
  assert.deepEqual(replay.between(death.tick - 1, death.tick)[0]?.shots, death.shots);

  const rejoined = new Timeline(solo.match.welcome(solo.frame).frame, solo.timeline);
  assert.equal(rejoined.oldestTick, solo.frame.tick - 60 * TICK_RATE_HZ, "a new connection keeps it");
});
