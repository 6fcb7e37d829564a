import assert from "node:assert/strict";
import test from "node:test";
import { busyInput, busyScene, crate, ENTRY, floor, hero, play, refuses, solid, T } from "../support.mjs";

const xyz = ({ x, y, z }) => [x, y, z];

test("the entry point runs on the backend that it names", () => {
  assert.equal(T.backendKind, ENTRY === "twinstep" ? "native" : "wasm");
});

test("a tick's output agrees with the entities, field by field", () => {
  const kernel = new T.Kernel(busyScene());
  play(kernel, 12);
  const { tick, epochRestarted, moved, characters } = kernel.step(busyInput(13));
  assert.deepEqual([tick, epochRestarted], [13, false]);
  const bodies = moved.ids.filter((id) => id !== "hero");
  assert.equal(bodies.length, 8);
  for (const id of bodies) {
    const { transform, rigidBody } = kernel.get(id);
    const of = (list, width) => [...list.subarray(moved.ids.indexOf(id) * width).subarray(0, width)];
    assert.deepEqual(of(moved.positions, 3), xyz(transform.position));
    assert.deepEqual(of(moved.rotations, 4), [...xyz(transform.rotation), transform.rotation.w]);
    assert.deepEqual(of(moved.linearVelocities, 3), xyz(rigidBody.linearVelocity));
    assert.deepEqual(of(moved.angularVelocities, 3), xyz(rigidBody.angularVelocity));
  }
  const { transform, velocity, characterMovement } = kernel.get("hero");
  const state = { position: transform.position, velocity, onFloor: characterMovement.onFloor };
  assert.deepEqual(characters, [{ entity: "hero", ...state, sequence: 13 }]);
});

test("events, effects and corrections cross, and a character without input has no sequence", () => {
  const kernel = new T.Kernel({ entities: [floor(), hero(), solid(7, [-5, 1, 0], { collision: "trigger" })] });
  const { characters, events, effects, corrections } = kernel.step({
    commands: [
      { entity: "hero", launch: [1, 2, 3] },
      { entity: "gone", reset: true },
    ],
  });
  assert.ok(!("sequence" in characters[0]));
  assert.deepEqual(
    events.filter(({ a }) => a === 7),
    [{ type: "triggerEnter", a: 7, b: "hero" }],
  );
  assert.deepEqual(effects, [{ type: "RuntimeCharacterLaunched", entity: "hero", velocity: { x: 1, y: 2, z: 3 } }]);
  assert.deepEqual(Object.keys(corrections[0]), ["code", "entity", "message"]);
  assert.equal(corrections[0].entity, "gone");
});

test("an output is its caller's own, whatever happens later", () => {
  const kernel = new T.Kernel(busyScene());
  const output = kernel.step();
  const copy = structuredClone(output);
  play(kernel, 3);
  play(new T.Kernel(busyScene(900)), 1);
  kernel.dispose();
  assert.deepEqual(output, copy);
  assert.equal(output.moved.positions.buffer.byteLength, output.moved.positions.byteLength);
});

test("every kind of id comes back as it went in", () => {
  const names = ["", "7", "é", "船", "🚀", "\0", "\uFEFFmark", "__proto__", "x", "a".repeat(1024), "#8000000000000001"];
  const ids = [0, 7, 2 ** 31, 2 ** 53 - 1, ...names];
  const kernel = new T.Kernel({ entities: ids.map((id, i) => crate(id, [3 * i, 0, 0])) });
  for (let tick = 0; tick < 2; tick++) assert.deepEqual(new Set(kernel.step().moved.ids), new Set(ids));
  for (const id of ids) assert.equal(kernel.get(id).id, id);
  assert.equal(kernel.get("missing"), undefined);
});

test("names stay right when more pass through than are kept", () => {
  const kernel = new T.Kernel({ config: { historyTicks: 0 } });
  const probe = { shape: "box", size: [9000, 9, 9], position: [0, 0, 0] };
  let remove = [];
  for (let round = 0; round < 70; round++) {
    const ids = Array.from({ length: 1000 }, (_, i) => `${round}/${i}`);
    kernel.step({ remove, set: ids.map((id, i) => solid(id, [3 * i, 0, 0])) });
    assert.deepEqual(kernel.overlap(probe).sort(), ids.toSorted());
    remove = ids;
  }
});

test("the transaction shows the pending tick only where asked", () => {
  const kernel = new T.Kernel({ tick: 40, entities: [floor()] });
  const before = kernel.scene();
  kernel.prepare(50, { set: [crate(1, [0, 3, 0])], config: { tickRateHz: 10 } });
  assert.deepEqual([kernel.tick, kernel.pendingTick, kernel.get(1), kernel.scene()], [40, 50, undefined, before]);
  const pending = kernel.scene({ pending: true });
  assert.deepEqual(T.applyChanges(before, kernel.pendingChanges()), pending);
  kernel.commit();
  assert.deepEqual([kernel.tick, kernel.pendingTick, kernel.scene()], [50, undefined, pending]);
  assert.deepEqual(kernel.timestep, { tickInterval: 0.1, substepsPerTick: 5, dt: 0.02 });
  assert.deepEqual([kernel.epoch.index, kernel.config], [1, pending.config]);
  assert.match(kernel.epoch.key, /^[0-9a-f]{64}$/);
  refuses(() => kernel.commit(), "tick_order");
});

test("a patch keeps what is undefined, resets what is null, and edits cells", () => {
  const grid = { id: "grid", instanceSet: { layout: "grid", cellSize: [1, 1, 1], cells: Int32Array.of(0, 0, 0) } };
  const kernel = new T.Kernel({ entities: [grid, solid(1, [9, 0, 0], { friction: 0.9, restitution: 0.8 })] });
  kernel.step({
    set: [
      { id: 1, collider: { friction: undefined, restitution: null } },
      { id: "grid", instanceSet: { addCells: [1, 2, 3], removeCells: Int8Array.of(0, 0, 0) } },
    ],
  });
  const { friction, restitution } = kernel.get(1).collider;
  assert.deepEqual([friction, restitution, kernel.get("grid").instanceSet.cells], [0.9, 0, [1, 2, 3]]);
});

test("a fingerprint follows the body's type and not its pose", () => {
  const fingerprint = T.bodyFingerprint(crate(1, [0, 0, 0]));
  assert.equal(T.bodyFingerprint(crate(1, [5, 0, 0])), fingerprint);
  assert.notEqual(T.bodyFingerprint(solid(1, [0, 0, 0])), fingerprint);
});

test("debug lines are pairs of points on the colliders", () => {
  const kernel = new T.Kernel({ entities: [solid(1, [0, 0, 0])] });
  for (const lines of [kernel.debugLines(), kernel.collisionSnapshot().debugLines()]) {
    assert.ok(lines instanceof Float32Array && lines.length >= 12 * 6 && lines.length % 6 === 0);
    assert.deepEqual(new Set(lines), new Set([-0.5, 0.5]));
  }
  assert.ok(new T.Kernel(busyScene(50)).memoryBytes() > kernel.memoryBytes());
});
