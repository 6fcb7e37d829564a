// The shapes, impacts and queries whose data crosses the boundary in a form of its own.

import assert from "node:assert/strict";
import test from "node:test";
import * as C from "twinstep/character";
import { crate, floor, refuses, solid, T } from "../support.mjs";

const near = (actual, expected, tolerance) => assert.ok(Math.abs(actual - expected) <= tolerance, `${actual}`);
const down = (x, z, more) => ({ origin: [x, 20, z], direction: [0, -1, 0], ...more });
const TETRAHEDRON = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1];

const level = (list = (numbers) => numbers) => [
  solid("hill", [0, 0, 0], {
    shape: {
      type: "heightfield",
      rows: 2,
      columns: 3,
      spacing: 4,
      heights: list([0, 1, 2, 0, 1, 2]),
      holes: list([0, 1]),
    },
  }),
  solid("shelf", [-3, 5, 0], {
    shape: {
      type: "compound",
      parts: [
        { shape: { type: "convex", vertices: list(TETRAHEDRON) }, position: { x: 0, y: 0, z: 5 } },
        { shape: "sphere", layers: ["glass"] },
      ],
    },
  }),
  { id: "blocks", instanceSet: { layout: "grid", cellSize: [1, 1, 1], cells: [-3, -4, 0] } },
];

test("heights, holes and hull points are read from any typed array, and come back as plain lists", () => {
  const plain = new T.Kernel({ entities: level() });
  for (const Type of [Float32Array, Float64Array, Uint8Array]) {
    const kernel = new T.Kernel({ entities: level((numbers) => Type.from(numbers)) });
    assert.equal(kernel.stateHash(), plain.stateHash());
    assert.deepEqual(kernel.get("hill").collider.shape, level()[0].collider.shape);
  }
  const [hill] = level((numbers) => Float32Array.from(numbers, (value) => (value === 2 ? Number.NaN : value)));
  refuses(() => plain.step({ set: [hill] }), "invalid_argument", "set[0].collider.shape.heights[2]");
});

test("a hit has only the indices that its shape has", () => {
  const kernel = new T.Kernel({ entities: level() });
  const named = ({ distance, point, normal, ...rest }) => rest;
  assert.deepEqual(kernel.raycastAll(down(-2.9, 0.1)).map(named), [
    { entity: "shelf", part: 1 },
    { entity: "hill", triangle: 0 },
    { entity: "blocks", cell: { x: -3, y: -4, z: 0 } },
  ]);
  assert.deepEqual(kernel.raycastAll(down(2, 0)), []);
  near(kernel.closestPoint({ position: [-3, 0, 0], onlyLayers: ["glass"] }).distance, 4.5, 1e-5);
  assert.equal(kernel.closestPoint({ position: [0, 50, 0], maxDistance: 3 }), null);
});

test("a client's snapshot answers queries about true shapes", () => {
  const bytes = new T.Kernel({ entities: level() }).collisionSnapshot().toBytes();
  const snapshot = C.CollisionSnapshot.fromBytes(bytes);
  const hit = snapshot.raycast(down(-2.7, 0));
  assert.deepEqual([hit.entity, hit.part], ["shelf", 1]);
  near(hit.point.y, 5.4, 1e-9);
  assert.equal(snapshot.raycast(down(-2.7, 0, { exclude: ["shelf"] })).entity, "hill");
  near(snapshot.shapecast({ shape: "sphere", position: [-3, 9, 0], direction: [0, -1, 0] }).distance, 3, 1e-4);
  const pea = { shape: "sphere", size: [0.1, 0.1, 0.1] };
  assert.deepEqual(snapshot.overlap({ ...pea, position: [-2.55, 5.45, 0] }), []);
  assert.deepEqual(snapshot.overlap({ ...pea, position: [-2.55, 5, 0] }), ["shelf"]);
});

test("a tick carries its impacts, also from another thread, and a body knows its contacts", async () => {
  const shape = { type: "compound", parts: [{ shape: "box" }] };
  const kernel = new T.Kernel({
    entities: [floor(), { ...crate(7, [0, 1.5, 0]), collider: { shape, impactSpeed: 1 } }],
  });
  const impacts = [];
  for (let tick = 1; tick <= 20; tick++) {
    impacts.push(...(await kernel.prepareAsync(tick)).impacts);
    kernel.commit();
  }
  assert.deepEqual(
    impacts.map(({ point, normal, speed, impulse, ...rest }) => rest),
    [{ a: 7, b: "floor", partA: 0 }],
  );
  near(impacts[0].speed, Math.sqrt(2 * 9.81), 0.2);
  const [contact] = kernel.contacts(7);
  assert.equal(contact.entity, "floor");
  near(contact.impulse, 9.81 / 20, 0.02);
});

test("get reads the pending tick or an earlier one", () => {
  const kernel = new T.Kernel({ entities: [solid(1, [0, 0, 0])] });
  const moveTo = (x) => ({ set: [{ id: 1, transform: { position: [x, 0, 0] } }] });
  kernel.step(moveTo(1));
  kernel.prepare(2, moveTo(2));
  const xs = [{ atTick: 0 }, {}, { pending: true }].map((options) => kernel.get(1, options).transform.position.x);
  assert.deepEqual(xs, [0, 1, 2]);
  assert.equal([1].map(kernel.get, kernel)[0].id, 1);
  refuses(() => kernel.get(1, { atTick: 5 }), "tick_not_retained");
  refuses(() => kernel.get(1, { pending: true, atTick: 0 }), "invalid_argument");
});

test("a generic joint's axes come back as they were given", () => {
  const axes = { x: "free", turnZ: { limits: { min: -1, max: 1 } } };
  const joint = { type: "generic", bodyB: 2, axes };
  const kernel = new T.Kernel({ entities: [{ ...crate(1, [0, 0, 0]), joint }, crate(2, [2, 0, 0])] });
  assert.deepEqual(kernel.get(1).joint.axes, axes);
});
