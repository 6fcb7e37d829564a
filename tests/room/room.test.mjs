import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { deriveCollisionSnapshot, KCC_WALKER, Kernel } from "twinstep";
import { Bot } from "../../examples/room/bot.mjs";
import { readObj } from "../../examples/room/level.mjs";
import { seeded } from "../../examples/room/random.mjs";
import { Server } from "../../examples/room/server.mjs";
import { Store } from "../../examples/room/store.mjs";
import { start } from "../../scripts/tools/process.mjs";
import { cuboid, KHR, model, terrain } from "../support/gltf.mjs";
import { scratch } from "../support/scratch.mjs";

/** Runs the room as npm does for a user who stands in a folder with these files. */
const play = (args, files) =>
  start(process.execPath, ["examples/room/main.mjs", ...args], { env: { INIT_CWD: scratch(files) } }).ended;

function assertClean({ status, stdout, stderr }) {
  assert.equal(status, 0, stdout + stderr);
  assert.match(stdout, /^room +300 bodies, 16 bots 150 ms from the server, native backend$/m);
  assert.equal(stdout.match(/^aborted +tick 100:/gm).length, 1);
  assert.match(stdout, /^time per tick +\d+\.\d+ ms/m);
  assert.match(stdout, /^intents +6400 of 6400 acknowledged$/m);
  assert.match(stdout, /^mispredictions +0$/m);
  assert.match(stdout, /^store +rebuilds the same state$/m);
  return /^state hash +([0-9a-f]{64})$/m.exec(stdout)[1];
}

const RAMP = "# a ramp\r\nv 0 0 0\r\nv 0 0 4\r\nvn 0 1 0\r\nv 4 1 4\r\nv 4 1 0\r\nf 1/1/1 2//1 -2 -1 # a quad\r\n";

test("the room ends on one hash for each level, with no misprediction and no input lost", async () => {
  const runs = [play([]), play([]), play(["ramp.obj"], { "ramp.obj": RAMP })];
  const [first, again, other] = (await Promise.all(runs)).map(assertClean);
  assert.equal(again, first);
  assert.notEqual(other, first);
});

test("the room runs in a glTF level, with its bodies, its joints and more than 50,000 triangles", async () => {
  const level = model((m) => {
    m.node({ name: "ground", khr: { collider: { geometry: { mesh: m.mesh(terrain(160)) } } } });
    const collider = { geometry: { mesh: m.mesh(cuboid()) } };
    const joint = {
      connectedNode: 0,
      joint: m.add(KHR, "physicsJoints", { limits: [{ linearAxes: [0, 1, 2], max: 9 }] }),
    };
    m.node({ name: "bot0", translation: [3, 1, 3], khr: { motion: {}, collider, joint } });
  });
  const [played, broken] = await Promise.all([
    play(["LEVEL.GLB"], { "LEVEL.GLB": level.glb() }),
    play(["a.gltf"], { "a.gltf": "{" }),
  ]);
  assertClean(played);
  assert.match(played.stdout, /^level +LEVEL\.GLB, 2 entities\nwarning +node 1 "bot0": .*convex hull$/m);
  assert.equal(broken.status, 2);
  assert.match(broken.stderr, /^Cannot use a\.gltf: the file's JSON is broken.*\n$/);
});

test("an OBJ file's polygons become triangles, whichever way it writes their corners", () => {
  const triangles = readObj(join(scratch({ "ramp.obj": RAMP }), "ramp.obj"));
  assert.deepEqual(triangles.map(String), ["0,0,0,0,0,4,4,1,4", "0,0,0,4,1,4,4,1,0"]);
});

for (const [what, text, message] of [
  ["a missing file", undefined, /no such file/],
  ["a file of another kind", '{"entities": []}', /no faces found/],
  ["a bad vertex", "v 0 0 0\nv 1 x 0", /line 2: a vertex needs three finite numbers/],
  ["a short face", "v 0 0 0\nf 1 1", /line 2: a face needs at least three corners/],
  ["a corner that does not exist", "v 0 0 0\nv 1 0 0\nf 1 2 3", /line 3: "3" is not one of the 2 vertices/],
  ["a level beyond the limits", "v 0 0 0\nv 0 0 1\nv 1e9 0 0\nf 1 2 3", /entities\[\d\]/],
]) {
  test(`${what} is refused in one line`, async () => {
    const { status, stderr } = await play(["level.obj"], text && { "level.obj": text });
    assert.equal(status, 2);
    assert.match(stderr, /^Cannot use level\.obj: .*\n$/);
    assert.match(stderr, message);
  });
}

const hero = { id: "hero", transform: { position: [0, 1, 0] }, characterMovement: KCC_WALKER };

test("a failed write commits nothing, and the retry applies its input once", async () => {
  const scene = { config: { gravity: [0, 0, 0] }, entities: [hero, { id: "crate", rigidBody: {} }] };
  const server = new Server(scene, new Store({ failingWrite: 1 }));
  server.addCommand({ entity: "crate", impulse: [2, 0, 0] });
  server.addIntent({ entity: "hero", sequence: 1 });
  assert.ok((await server.tick()).failure);
  assert.equal(server.kernel.stateHash(), new Kernel(scene).stateHash());

  assert.equal((await server.tick()).output.characters[0].sequence, 1);
  await server.tick();
  assert.equal(server.kernel.get("crate").rigidBody.linearVelocity.x, 2);
});

test("a bot counts a misprediction when the server knows of a floor and it does not", () => {
  const kernel = new Kernel({ entities: [hero, { id: "floor", collider: { shape: "box", size: [50, 0.1, 50] } }] });
  const snapshot = deriveCollisionSnapshot([]);
  const bot = new Bot({ entity: kernel.get("hero"), snapshot, tickRateHz: 20, places: [[9, 0, 0]], random: seeded(1) });
  for (let tick = 0; tick < 10; tick++) bot.receive(kernel.step({ intents: [bot.act()] }).characters[0]);
  assert.ok(bot.mispredictions > 0);
});
