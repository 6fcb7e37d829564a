import assert from "node:assert/strict";
import test from "node:test";
import { refuses, solid, T } from "../support.mjs";

const range = () =>
  new T.Kernel({
    entities: [
      solid("zone", [0, 0, 2], { collision: "trigger" }),
      solid("near", [0, 0, 4], { layers: ["glass"] }),
      solid(8, [0, 0, 8], { layers: ["stone"] }),
    ],
  });
const AHEAD = { origin: [0, 0, 0], direction: [0, 0, 2] };

test("a ray reports where it hit, and takes every field of a filter", () => {
  const kernel = range();
  const { normal, ...hit } = kernel.raycast(AHEAD);
  assert.deepEqual(hit, { entity: "near", distance: 3.5, point: { x: 0, y: 0, z: 3.5 } });
  assert.equal(normal.z, -1);
  kernel.step({ remove: [8] });
  const filters = [
    { maxDistance: 3 },
    { includeTriggers: true },
    { exclude: ["near"] },
    { atTick: 0, layers: ["stone"] },
  ];
  assert.deepEqual(
    filters.map((filter) => kernel.raycast({ ...AHEAD, ...filter })?.entity),
    [undefined, "zone", undefined, 8],
  );
  refuses(() => kernel.raycast({ ...AHEAD, maxDist: 3 }), "invalid_argument", "maxDist", /"maxDistance"/);
});

test("the oldest tick is as far as a ray rewinds", () => {
  const kernel = range();
  for (let i = 0; i < 30; i++) kernel.step();
  assert.equal(kernel.oldestTick, 10);
  assert.equal(kernel.raycast({ ...AHEAD, atTick: 10 }).entity, "near");
  refuses(() => kernel.raycast({ ...AHEAD, atTick: 9.9 }), "tick_not_retained", "atTick");
});

test("shapes take their size, rotation and filter", () => {
  const kernel = range();
  const rod = { shape: "box", size: [7, 0.2, 0.2], position: [0, 0, 6] };
  assert.deepEqual(kernel.overlap(rod), []);
  assert.deepEqual(kernel.overlap({ ...rod, rotation: [0, 1, 0, 1] }), [8, "near"]);
  assert.ok(Math.abs(kernel.shapecast({ ...rod, direction: [0, 0, 1] }).distance - 1.4) < 1e-3);
  assert.equal(kernel.shapecast({ ...rod, direction: [0, 0, 1], maxDistance: 1 }), null);
  assert.equal(kernel.shapecast({ ...rod, direction: [0, 0, 1], exclude: [8] }), null);
});

test("a batch gives what its rays give one by one", () => {
  const kernel = range();
  const rays = Array.from({ length: 3000 }, (_, i) => ({ origin: [0, 0, i % 11], direction: [Math.sin(i) / 3, 0, 1] }));
  const [origins, directions] = ["origin", "direction"].map((key) => Float64Array.from(rays.flatMap((r) => r[key])));
  const filter = { maxDistance: 3, includeTriggers: true };
  const { entities, distances, points, normals } = kernel.raycastMany({ origins, directions, ...filter });
  const vector = (list, i) => ({ x: list[3 * i], y: list[3 * i + 1], z: list[3 * i + 2] });
  const zero = { x: 0, y: 0, z: 0 };
  for (const [i, ray] of rays.entries()) {
    const hit = { entity: entities[i], distance: distances[i], point: vector(points, i), normal: vector(normals, i) };
    const miss = { entity: null, distance: Infinity, point: zero, normal: zero };
    assert.deepEqual(hit, kernel.raycast({ ...ray, ...filter }) ?? miss);
  }
  assert.deepEqual(new Set(entities), new Set([null, "zone", "near", 8]));
});

test("a batch's error names the number at fault", () => {
  const cast = (origins, directions) => () => range().raycastMany({ origins, directions });
  refuses(cast([0, 0], [0, 0]), "invalid_argument", "origins");
  refuses(cast([0, 0, 0], []), "invalid_argument", "directions");
  refuses(cast([0, 0, 0, 0, NaN, 0], [1, 0, 0, 1, 0, 0]), "invalid_argument", "origins[4]");
  refuses(cast([0, 0, 0, 0, 0, 0], [1, 0, 0, 0, 0, 0]), "invalid_argument", "directions[3]");
  assert.deepEqual(cast([], [])().entities, []);
});
