import assert from "node:assert/strict";
import test from "node:test";
import { car, floor, refuses, T } from "../support.mjs";

const near = (actual, expected, tolerance) => assert.ok(Math.abs(actual - expected) <= tolerance, `${actual}`);
const ball = (more) => ({
  id: "ball",
  transform: { position: [9, 1, 0] },
  rigidBody: {},
  collider: { shape: { type: "sphere", radius: 0.5 }, ...more },
});

function game(entities, options) {
  const server = new T.Kernel({ config: { tickRateHz: 60, inertia: "shape" }, entities });
  const feed = new T.RoomFeed(server);
  return { server, feed, client: new T.RoomPredictor(feed.welcome(), options) };
}

test("a vehicle reports its speed and each wheel, on the ground and in the air", () => {
  const kernel = new T.Kernel({ entities: [floor(), car("car", [0, 0.79, 0]), car(7, [0, 90, 0])] });
  let output;
  for (let i = 0; i < 20; i++) output = kernel.step({ controls: [{ entity: "car", throttle: 0.5 }] });
  const [flying, driving] = output.vehicles;
  const hanging = { ground: null, suspensionLength: 0.35, rotation: 0, steer: 0, slip: 0 };
  assert.deepEqual(flying, { entity: 7, speed: 0, wheels: Array(4).fill(hanging) });
  near(driving.speed, 0.3 * 9.81, 0.02);
  assert.deepEqual([driving.entity, driving.wheels[3].ground], ["car", "floor"]);
  near(driving.wheels[3].rotation, (0.3 * 9.81) / 2 / 0.35, 0.1);
  assert.equal(kernel.get("car").vehicle.wheelRotations[3], driving.wheels[3].rotation);
});

test("whatever a client puts in its controls is at worst a correction", () => {
  const kernel = new T.Kernel({ entities: [car(0, [0, 0, 0])] });
  for (const steer of [Number.NaN, Infinity, "1", true, {}, [1], () => 1, Symbol("steer"), 1n]) {
    const { corrections } = kernel.step({ controls: [{ entity: 0, steer }] });
    assert.deepEqual(
      corrections.map(({ code }) => code),
      ["physics.control_invalid"],
    );
  }
  const flat = { id: 0, vehicle: { wheels: [{ position: [0, 0, 0], radius: 0 }] } };
  refuses(() => kernel.step({ set: [flat] }), "invalid_argument", "set[0].vehicle.wheels[0].radius", /0\.001/);
});

test("the character lane alone passes over a vehicle", async () => {
  const lane = await import("twinstep/character");
  const hashes = [[floor(), car(0, [0, 1, 0])], [floor()]].map((all) => lane.deriveCollisionSnapshot(all).hash);
  assert.equal(hashes[0], hashes[1]);
});

test("reads and queries see the predicted present, and confirmed events and impacts come once", () => {
  const { server, feed, client } = game([floor(), ball({ impactSpeed: 1 })]);
  for (let i = 0; i < 40; i++) client.predict();
  assert.deepEqual([client.tick, client.confirmedTick, client.desyncedTick], [40, 0, undefined]);
  near(client.raycast({ origin: [9, 5, 0], direction: [0, -1, 0] }).distance, 4, 0.01);

  const outputs = Array.from({ length: 30 }, () => server.step());
  const [events, impacts] = ["events", "impacts"].map((list) => outputs.flatMap((output) => output[list]));
  assert.deepEqual([events.length, impacts.length], [1, 1]);
  assert.deepEqual(client.confirm(feed.take()), { replayed: 0, desynced: false, events, impacts });
  server.step({ commands: [{ entity: "ball", impulse: [1, 0, 0] }] });
  assert.deepEqual(client.confirm(feed.take()), { replayed: 9, desynced: false, events: [], impacts: [] });
});

test("a correction leaves the drawn pose where it was, and is eased out", () => {
  const { server, feed, client } = game([{ ...ball(), rigidBody: { gravityScale: 0 } }]);
  for (let i = 0; i < 30; i++) client.predict();
  server.step({ commands: [{ entity: "ball", impulse: [2, 0, 0] }] });
  client.setEasing(0.25, 2);
  client.confirm(feed.take());
  near(client.drawPose("ball", 1).position.x, 9, 1e-9);
  client.ease(0.25);
  near(client.drawPose("ball", 1).position.x, 9.5, 1e-4);
  assert.deepEqual(client.drawPose("ball", 1).rotation, { x: 0, y: 0, z: 0, w: 1 });
  assert.equal(client.drawPose("nobody", 1), undefined);
  refuses(() => client.drawPose("ball", Number.NaN), "invalid_argument", "alpha");
  refuses(() => client.ease(-1), "invalid_argument", "elapsedSeconds");
});

test("a client that is too far ahead waits", () => {
  const { server, feed, client } = game([floor(), ball()], { maxTicksAhead: 3 });
  assert.deepEqual(
    Array.from({ length: 5 }, () => client.predict().tick),
    [1, 2, 3, 3, 3],
  );
  assert.equal(client.waiting, true);
  server.step();
  client.confirm(feed.take());
  assert.deepEqual([client.waiting, client.predict().tick], [false, 4]);
  refuses(() => new T.RoomPredictor(feed.welcome(), { maxTicksAhead: 0 }), "invalid_argument", "options.maxTicksAhead");
});

test("a welcome leaves out the meshes that the client has", () => {
  const vertices = Array.from({ length: 9000 }, (_, i) => Math.fround((i * 7919) % 101) / 8);
  const level = { entities: [{ id: "level", collider: { shape: { type: "mesh", vertices } } }] };
  const { server, feed } = game([...level.entities, car(0, [0, 90, 0])]);
  const small = feed.welcome({ omitMeshes: T.meshHashes(level) });
  assert.ok(feed.welcome().length - small.length > 4 * 9000 - 32);
  refuses(() => new T.RoomPredictor(small), "invalid_argument", "level", /leaves out the mesh/);
  const client = new T.RoomPredictor(small, { level });
  server.step();
  client.rejoin(feed.welcome({ omitMeshes: T.meshHashes(client.scene()) }));
  assert.equal(client.stateHash(), server.stateHash());
});

test("misuse is refused by name", () => {
  const { server, feed, client } = game([floor()]);
  refuses(() => new T.RoomFeed(client), "invalid_argument", "kernel", /RoomPredictor/);
  refuses(() => new T.RoomPredictor(server.save()), "corrupt_data", "bytes");
  refuses(() => client.confirm("ticks"), "invalid_argument", "taken");
  refuses(() => feed.welcome({ meshes: [] }), "invalid_argument", "options.meshes");
  server.prepare(1);
  refuses(() => feed.welcome(), "tick_order");
  server.commit();
  server.dispose();
  refuses(() => feed.welcome(), "disposed", "kernel");
  client.confirm(feed.take());
  assert.equal(client.tick, 1);
  for (const each of [feed, client]) each.dispose();
  refuses(() => feed.take(), "disposed");
  refuses(() => client.predict(), "disposed");
});
