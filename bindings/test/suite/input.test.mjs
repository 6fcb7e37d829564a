// What passes for input, and what careless input gets.

import assert from "node:assert/strict";
import test from "node:test";
import { runInNewContext } from "node:vm";
import { busyScene, crate, floor, play, refuses, standing, T } from "../support.mjs";

const hashOf = (entity) => new T.Kernel({ entities: [entity] }).stateHash();
const meshOf = (vertices) => ({ id: 1, collider: { shape: { type: "mesh", vertices } } });
const TRIANGLE = [0, 0, 0, 0, 0, 1, 1, 0, 0];

/** Like a three.js quaternion or a Colyseus schema: accessors over private state, and fields of its own. */
class Tracked {
  constructor(values) {
    Object.assign(this, { _values: values, parent: this, onChange() {} });
  }
  get x() {
    return this._values[0];
  }
  get y() {
    return this._values[1];
  }
  get z() {
    return this._values[2];
  }
  get w() {
    return this._values[3];
  }
}

/** Checks that an input is refused, and that the kernel goes on as if it had never been offered. */
function refusesTick(makeInput, ...expected) {
  const [kernel, twin] = [new T.Kernel(busyScene(2)), new T.Kernel(busyScene(2))];
  refuses(() => kernel.step(makeInput(kernel)), ...expected);
  assert.equal(play(kernel, 3), play(twin, 3));
}

test("vectors, entities and lists may come from any library or realm", () => {
  const plain = { id: 1, transform: { position: [1, 2, 3], rotation: [0, 1, 0, 0] } };
  class Actor {
    id = 1;
    get transform() {
      return plain.transform;
    }
    update() {}
  }
  const forms = [
    { id: 1, transform: { position: new Tracked([1, 2, 3, 9]), rotation: new Tracked([0, 1, 0, 0]) } },
    { id: 1, transform: { position: Float32Array.of(1, 2, 3), rotation: { length: 4, ...[0, 1, 0, 0] } } },
    { ...plain, rigidBody: undefined, misspeltButUndefined: undefined },
    new Actor(),
    new Proxy(plain, {}),
    Object.create(plain),
    Object.assign(Object.create(null), plain),
    runInNewContext(`(${JSON.stringify(plain)})`),
  ];
  for (const form of forms) assert.equal(hashOf(form), hashOf(plain));
  assert.equal(hashOf(meshOf(runInNewContext(`Uint8Array.of(${TRIANGLE})`))), hashOf(meshOf(TRIANGLE)));
  assert.equal(new T.Kernel({ entities: new Set([plain]) }).stateHash(), hashOf(plain));
});

test("a character state may be a class with fields of its own", () => {
  const state = new (class {
    room = globalThis;
    x = 9;
    position = new Tracked([-5, 0.901, 0]);
    velocity = [0, 0, 0];
    get onFloor() {
      return true;
    }
  })();
  const step = (from) => T.stepCharacter(from, { lift: true }, T.KCC_DEFAULTS, T.deriveCollisionSnapshot([]), 0.05);
  assert.deepEqual(step(state), step(standing()));
});

test("a value that no field takes is described, with its path", () => {
  const cases = [
    [() => {}, /got a function/],
    [1n, /got a bigint/],
    [Symbol(), /got a symbol/],
    [new Map(), /got a Map/],
    [new Date(), /got a Date/],
    [Promise.resolve(), /got a Promise/],
    [new BigInt64Array(3), /got a BigInt64Array/],
    [new ArrayBuffer(3), /got an ArrayBuffer/],
    ["\uD800", /lone surrogate/],
    ["a".repeat(1e7), /got a string of 10000000 characters/],
    [-1, /got -1/],
    [2 ** 53, /whole number/],
  ];
  for (const [id, message] of cases) refusesTick(() => ({ remove: [0, id] }), "invalid_argument", "remove[1]", message);
  refusesTick(() => ({ comands: [] }), "invalid_argument", "comands", /did you mean "commands"/);
  refusesTick(() => new Map([["remove", [0]]]), "invalid_argument", "");
  for (const tick of [1.5, -1, NaN, "1", undefined])
    refuses(() => new T.Kernel().prepare(tick), "invalid_argument", "tick");
});

test("a getter that throws is an error with its path and cause", () => {
  const cause = new RangeError("no");
  const impulse = Object.defineProperty({ x: 0, z: 0 }, "y", { get: () => assert.fail(cause) });
  const input = { remove: [0], commands: [{ entity: 0 }, { entity: 0, impulse }] };
  refusesTick(() => input, "invalid_argument", "commands[1].impulse.y", /threw: no/);
  assert.throws(() => new T.Kernel().step(input), { cause });
  const { proxy, revoke } = Proxy.revocable({}, {});
  revoke();
  refusesTick(() => ({ set: [proxy] }), "invalid_argument", "set[0]");
  refuses(() => new T.Kernel(proxy), "invalid_argument");
  refuses(() => new T.CharacterPredictor(proxy), "invalid_argument");
  refuses(() => T.deriveCollisionSnapshot(proxy), "invalid_argument");
  refuses(() => T.stepCharacter(proxy, {}, T.KCC_DEFAULTS, T.deriveCollisionSnapshot([]), 1), "invalid_argument");
});

test("a getter may not call back in", () => {
  for (const method of ["step", "dispose", "stateHash"]) {
    const calling = (kernel) => Object.defineProperty({}, "set", { enumerable: true, get: () => kernel[method]() });
    refusesTick(calling, "invalid_argument", "set", /may not call Twinstep/);
  }
});

test("cyclic, deep, sparse, endless and huge input is refused", () => {
  const cyclic = crate(1, [0, 0, 0]);
  Object.assign(cyclic, { transform: cyclic, rigidBody: cyclic, collider: cyclic });
  refusesTick(() => ({ set: [cyclic] }), "invalid_argument", "set[0].transform", /circular/);
  let deep = [];
  for (let i = 0; i < 1e5; i++) deep = [deep];
  refusesTick(() => ({ remove: deep }), "invalid_argument", "remove[0]");
  refusesTick(() => ({ remove: new Array(1e7) }), "invalid_argument", "remove[0]", /got undefined/);
  refusesTick(() => ({ remove: new Array(2 ** 32 - 1) }), "budget_exceeded", "remove");
  refusesTick(() => ({ set: [meshOf(new Uint8Array(2e7))] }), "budget_exceeded", "set[0].collider.shape.vertices");
  refusesTick(() => ({ remove: new Array(1e5).fill("a".repeat(6e4)) }), "budget_exceeded", undefined, /512 MiB/);
  const endless = { [Symbol.iterator]: () => ({ next: () => ({ value: 0 }) }) };
  refusesTick(() => ({ remove: endless }), "budget_exceeded", "remove");
  refuses(() => T.deriveCollisionSnapshot(endless), "budget_exceeded", "entities");
});

test("detached and shared buffers are refused", () => {
  const detached = Int32Array.of(0, 0, 0);
  structuredClone(detached.buffer, { transfer: [detached.buffer] });
  const shared = new Int32Array(new SharedArrayBuffer(12));
  for (const [cells, message] of [
    [detached, /detached/],
    [shared, /shared memory/],
  ]) {
    const grid = { id: 9, instanceSet: { layout: "grid", cellSize: [1, 1, 1], cells } };
    refusesTick(() => ({ set: [grid] }), "invalid_argument", "set[0].instanceSet.cells", message);
    for (const bytes of [cells, cells.buffer]) {
      refuses(() => T.CollisionSnapshot.fromBytes(bytes), "invalid_argument", "bytes", message);
    }
  }
  refuses(() => T.CollisionSnapshot.fromBytes("bytes"), "invalid_argument", "bytes", /got a string/);
});

test("a message far larger than the usual ones crosses both ways, and small ones go on", () => {
  const vertices = Array.from({ length: 9 * 80_000 }, (_, i) => TRIANGLE[i % 9] + Math.floor(i / 9) / 7);
  const scene = T.applyChanges({ entities: [meshOf(vertices)] }, { version: 1, fromTick: 0, tick: 1 });
  assert.deepEqual(scene.entities[0].collider.shape.vertices, vertices);
  assert.equal(new T.Kernel({ entities: [floor()] }).get("floor").collider.size.x, 200);
});
