// Each thing in the level, in virtual time, with a predicting client.

import assert from "node:assert/strict";
import test, { type TestContext } from "node:test";
import { Line3, Vector3 } from "three";
import { newsOf } from "../client/news.ts";
import { CAMERA_DISTANCE, ChaseCamera, LENS } from "../client/view/camera.ts";
import { STANDING } from "../shared/level.ts";
import { DELAY_TICKS, playerIn, Solo } from "./solo.ts";
import { openMatch } from "./support.ts";

const start = async (t: TestContext) => Solo.join((await openMatch(t)).match);
const SOUTH = { move: { x: 0, z: 1 } };
const NORTH = { move: { x: 0, z: -1 } };

async function assertExact(solo: Solo): Promise<void> {
  await solo.wait(2 * DELAY_TICKS);
  assert.equal(solo.prediction.mispredictions, 0);
  assert.deepEqual(playerIn(solo.frame).position, solo.prediction.predictor.state.position);
}

test("stairs, the ramp and the lift both ways are predicted bit for bit", async (t) => {
  const solo = await start(t);
  await solo.go([-7, 0, 5], [-7, 3, -14.5], [7, 3, -14.5], [7, 0, -2], [0, 0, -5]);
  await solo.go([0, 0.1, -9.5], [0, 3, -9.5], [0, 0.1, -9.5], [0, 0, -5]);
  await assertExact(solo);
});

test("a sprint over the terrain is faster than a walk, and is predicted bit for bit", async (t) => {
  const solo = await start(t);
  solo.holds = { sprint: true };
  await solo.wait(15, { move: { x: -1, z: 0 } });
  assert.ok(playerIn(solo.frame).velocity.x < -8.9);
  await solo.go([-14, 1.6, 12]);
  assert.equal(playerIn(solo.frame).ground?.entity, "terrain");
  await solo.go([-14, 0, 5]);
  await assertExact(solo);
});

test("only a crouching player passes the gap in the turned wall", async (t) => {
  const solo = await start(t);
  await solo.go([7, 0, 16], [13, 0, 18.5], [16, 0, 16.73]);
  await solo.wait(40, { move: { x: -0.5, z: -0.866 } });
  assert.ok(solo.position.z > 15.3, "stopped at the lintel");
  solo.holds = { crouch: true };
  await solo.go([15, 0, 15]);
  await solo.wait(10, { crouch: false });
  assert.ok(playerIn(solo.frame).crouched, "no room to stand up");
  await solo.go([14, 0, 13.27]);
  await assertExact(solo);
});

test("the camera stays out of a turned wall, whichever way the player looks", async (t) => {
  const solo = await start(t);
  await solo.go([7, 0, 16], [13, 0, 18.5], [14, 0, 16.6]);
  const camera = new ChaseCamera();
  const distances = Array.from({ length: 64 }, (_, i) => {
    const aim = { yaw: i / 10, pitch: i % 2 ? 0.6 : 0 };
    camera.follow({ ...playerIn(solo.frame), ...aim }, solo.prediction.snapshot, 1);
    const lens = { shape: { ...LENS, radius: LENS.radius - 0.02 }, position: camera.position };
    assert.deepEqual(
      solo.match.kernel.overlap({ ...lens, exclude: ["me"] }).filter((id) => /^(cover|floor)/.test(`${id}`)),
      [],
    );
    return camera.position.distanceTo(camera.eye);
  });
  assert.ok(Math.min(...distances) < 1 && Math.max(...distances) > CAMERA_DISTANCE - 0.1, distances.join());
});

test("the pad throws a player onto the tower, with one correction", async (t) => {
  const solo = await start(t);
  await solo.go([8, 0, 6], [8, 0, -1], [15.5, 0, -2], [15.5, 5.5, -15]);
  assert.equal(solo.prediction.mispredictions, 1);
});

test("the door swings open for a player, and shuts again", async (t) => {
  const solo = await start(t);
  const angle = () => Math.abs(2 * Math.asin(solo.match.kernel.get("door")?.transform.rotation.y ?? 0));
  await solo.go([-7, 0, 5], [-14.2, 0, 3], [-14.2, 0, -1]);
  assert.ok(angle() > 0.7, `open by ${angle()}`);
  await solo.go([-14.2, 0, -5]);
  await solo.wait(120);
  assert.ok(angle() < 0.1, `open by ${angle()}`);
});

test("a player jumps onto a crate and stands there", async (t) => {
  const solo = await start(t);
  await solo.go([8, 0, 6], [8, 0, -1], [12, 0, -4.3]);
  await solo.wait(10);
  await solo.step({ lift: true });
  await solo.wait(3);
  await solo.go([12, 0.9, -6]);
  await solo.wait(30);
  const { ground, position } = playerIn(solo.frame);
  assert.equal(ground?.entity, "crate:12");
  assert.ok(Math.abs(position.y - STANDING - 0.9) < 0.05);
  assert.ok(solo.position.distanceTo(position) < 0.01, "the client has it there too");
});

test("the see-saw tips under a player who walks across", async (t) => {
  const solo = await start(t);
  const tilt = () => 2 * Math.asin(solo.match.kernel.get("seesaw")?.transform.rotation.z ?? 0);
  await solo.go([8, 0, 6], [13, 0, 6.3]);
  await solo.step({ lift: true });
  await solo.go([13, 0.35, 8]);
  await solo.wait(30);
  assert.ok(tilt() > 0.15, `tilted by ${tilt()}`);
  await solo.go([17, 0.35, 8]);
  await solo.wait(30);
  assert.ok(tilt() < -0.15, `tilted by ${tilt()}`);
  assert.equal(playerIn(solo.frame).ground?.entity, "seesaw");
});

test("a barrel that is walked into rolls on", async (t) => {
  const solo = await start(t);
  await solo.go([8, 0, 8], [10.5, 0, 8.5]);
  await solo.wait(25, SOUTH);
  await solo.wait(5, NORTH);
  const { linearVelocity, angularVelocity } = solo.match.kernel.get("barrel:2")?.rigidBody ?? assert.fail();
  assert.ok(linearVelocity.z > 0.3, `at ${linearVelocity.z} m/s`);
  assert.ok(Math.abs((0.45 * angularVelocity.x) / linearVelocity.z - 1) < 0.2, "without sliding");
});

test("a crate is pushed, grabbed, carried and thrown, and carrying spoils no prediction", async (t) => {
  const solo = await start(t);
  await solo.go([8, 0, 6], [8, 0, -1], [12, 0, -2], [12, 0, -7]);
  await solo.wait(20);
  assert.ok(solo.at("crate:12").z < -7.4, "pushed");
  await solo.go([12, 0, -5.5]);
  await solo.wait(2 * DELAY_TICKS);
  const { mispredictions } = solo.prediction;
  assert.equal(playerIn(await solo.act("grab", solo.at("crate:12"))).holding, "crate:12");
  await solo.go([10.5, 0, -1], [8, 0, 0], [8, 0, 9]);
  solo.holds = { yaw: Math.PI / 2 };
  await solo.wait(10);
  assert.ok(solo.at("crate:12").distanceTo(solo.position) < 2.5, "carried");
  assert.equal(playerIn(await solo.act("fire", new Vector3(-20, 3, 9))).holding, null);
  await solo.wait(20);
  assert.ok(solo.at("crate:12").x < 0, "thrown");
  assert.equal(solo.prediction.mispredictions, mispredictions);
});

for (const [x, z] of [
  [-4, 4],
  [-4, 2.3],
  [-0.8, 1],
] as const) {
  test(`from ${x}, ${z} the pyramid's top crate comes into view, and the rest stay`, async (t) => {
    const solo = await start(t);
    await solo.go([x, 0, 6], [x, 0, z]);
    await solo.wait(10);
    const rest = Array.from({ length: 9 }, (_, i) => `crate:${i}`);
    const before = rest.map((id) => solo.at(id));
    assert.equal(playerIn(await solo.act("grab", solo.at("crate:9").add({ x: 0, y: 0.3, z: 0 }))).holding, "crate:9");
    solo.holds.pitch = 0;
    await solo.wait(60);
    for (const [i, id] of rest.entries()) assert.ok(solo.at(id).distanceTo(before[i] ?? assert.fail()) < 0.02, id);
    assert.ok(solo.at("crate:9").distanceTo(solo.position) < 2.5);

    const camera = new ChaseCamera();
    camera.follow(playerIn(solo.frame), solo.prediction.snapshot, 1);
    const nearest = new Line3(camera.position, solo.at("crate:9")).closestPointToPoint(
      solo.position,
      true,
      new Vector3(),
    );
    assert.ok(nearest.sub(solo.position).setY(0).length() > 0.35, "the line of sight passes beside the character");
  });
}

test("whoever jumps off the edge comes back, and is told", async (t) => {
  const solo = await start(t);
  const spawn = solo.position;
  while (solo.frame.teleported.length === 0 && solo.frame.tick < 300) await solo.step({ ...SOUTH, lift: true });
  assert.deepEqual(solo.frame.teleported, ["me"]);
  assert.ok(spawn.distanceTo(playerIn(solo.frame).position) < 0.5);
  assert.deepEqual(newsOf(solo.frame, "me"), ["You fell out of the arena."]);
});
