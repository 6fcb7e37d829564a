// A broken file is an error that names the cause.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Kernel, PhysicsError } from "twinstep";
import { loadGltf } from "twinstep/gltf";
import { seeded } from "../../examples/room/random.mjs";
import { ROOT } from "../../scripts/tools/support.mjs";
import { sample } from "./sample.mjs";
import { compressed, glbOf, KHR, model, refuses, SQUARE, terrain } from "./support.mjs";

/** One square, after `spoil` has had its way with it. */
const spoiled = (spoil) =>
  model((m) => {
    m.node({ name: "tile", mesh: m.mesh(SQUARE) });
    spoil(m.json, m);
  });
const whole = spoiled(() => {}).glb();

for (const [what, bytes, code, message] of [
  ["an empty file", "", "corrupt_data", /the file is empty/],
  ["another format", "v 0 0 0\n", "corrupt_data", /this is not glTF/],
  ["a Git LFS pointer", "version https://git-lfs.github.com/spec/v1\n", "corrupt_data", /git lfs pull/],
  ["broken JSON", '{"asset": ', "corrupt_data", /JSON is broken/],
  ["a scene file", '{"entities": []}', "invalid_argument", /^asset: it is missing/],
  ["glTF 1", '{"asset": {"version": "1.0"}}', "unsupported", /^asset\.version: only glTF 2/],
  ["a GLB without its end", whole.subarray(0, -8), "corrupt_data", /cut short: it has \d+ of its \d+ bytes/],
  ["a GLB without its header", whole.subarray(0, 7), "corrupt_data", /cut short/],
  ["a GLB of version 1", Uint8Array.from(whole).with(4, 1), "unsupported", /version 1/],
  ["a chunk beyond the GLB", Uint8Array.from(whole).with(15, 9), "corrupt_data", /a chunk of the GLB ends at/],
]) {
  test(`${what} is refused`, () => refuses(loadGltf(Buffer.from(bytes)), code, message));
}

const joint = (m, description) =>
  m.node({ khr: { motion: {}, joint: { connectedNode: 0, joint: m.add(KHR, "physicsJoints", description) } } });

for (const [spoil, message, code = "invalid_argument"] of [
  [(j) => Object.assign(j, { nodes: {} }), /^nodes: expected a list, got an object/],
  [(j) => Object.assign(j.nodes[0], { mesh: 4 }), /^nodes\[0\]\.mesh: there is no meshes\[4\]; the file has 1/],
  [(j) => Object.assign(j.nodes[0], { children: [0] }), /^nodes\[0\]: its ancestors form a cycle/],
  [
    (j) => j.nodes.push({ children: [0] }, { children: [0] }),
    /^nodes\[2\]\.children\[0\]: .* already a child of node 1/,
  ],
  [
    (j) => Object.assign(j.nodes[0], { translation: [1, "2", 3] }),
    /translation\[1\]: expected a finite number, got "2"/,
  ],
  [(j) => Object.assign(j.nodes[0], { rotation: [0, 0, 0, 0] }), /rotation: expected a unit quaternion/],
  [(j) => Object.assign(j.nodes[0], { scale: [1e7, 1, 1] }), /"tile" reaches 10000000 m, over the limit of 1000000/],
  [(j) => Object.assign(j.accessors[0], { count: 5 }), /^accessors\[0\]: it ends at byte 60 of a view that has 48/],
  [
    (j) => Object.assign(j.accessors[0], { count: 3 }),
    /^accessors\[1\]: index 3 is beyond the 3 vertices/,
    "corrupt_data",
  ],
  [(j) => Object.assign(j.accessors[0], { type: "VEC2" }), /^accessors\[0\]\.type: expected "VEC3", got "VEC2"/],
  [
    (j) => Object.assign(j.bufferViews[0], { byteOffset: 40 }),
    /^bufferViews\[0\]: it ends at byte 88 of a buffer that has 72/,
  ],
  [(_, m) => m.binary.writeFloatLE(Number.NaN, 12), /^accessors\[0\]: vertex 1 is not finite/, "corrupt_data"],
  [
    (j) => Object.assign(j, { extensionsRequired: ["ACME_voxels"] }),
    /needs the extension "ACME_voxels"/,
    "unsupported",
  ],
  [(_, m) => m.node({ khr: { collider: { geometry: {} } } }), /collider\.geometry: expected a geometry with a shape/],
  [
    (_, m) => m.node({ khr: { collider: m.volume("sphere", { radius: -1 }) } }),
    /shapes\[0\]\.sphere\.radius: expected at least 0/,
  ],
  [(_, m) => m.node({ khr: { motion: { mass: 1e13 } } }), /motion\.mass: expected at most 1000000000000/],
  [
    (_, m) => m.floor({ material: { frictionCombine: "max" } }),
    /frictionCombine: expected one of "average", "minimum"/,
  ],
  [(_, m) => joint(m, { limits: [{ linearAxes: [3] }] }), /limits\[0\]\.linearAxes\[0\]: expected at most 2, got 3/],
  [(_, m) => joint(m, { limits: [{ linearAxes: [0], min: 1, max: 0 }] }), /its min of 1 is above its max of 0/],
]) {
  test(`the error is ${message}`, () => refuses(loadGltf(spoiled(spoil).glb()), code, message));
}

test("wrong arguments are refused by name", async () => {
  for (const [source, options, message] of [
    [undefined, {}, /^source: expected a path, a URL or bytes, got undefined/],
    [whole, { nodes: () => {} }, /^options\.nodes: unknown field; expected node,/],
    [whole, { node: "tile" }, /^options\.node: expected a function/],
    [whole, { node: () => ({ shape: "box" }) }, /^options\.node\(nodes\[0\]\)\.shape: expected one of "mesh"/],
    [whole, { node: () => ({ friction: 1 }) }, /^options\.node\(nodes\[0\]\)\.friction: unknown field/],
    [whole, { node: async () => false }, /got a Promise/],
  ]) {
    await refuses(loadGltf(source, options), "invalid_argument", message);
  }
});

test("what is too large is refused before any buffer is read", async () => {
  const zeros = (j, count) => j.accessors.push({ type: "VEC3", componentType: 5126, count }) - 1;
  const meshopt = { buffer: 0, byteLength: 8, byteStride: 12, count: 2 ** 30, mode: "ATTRIBUTES" };
  const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));
  for (const [spoil, message] of [
    [
      (j, m) => m.node({ mesh: m.primitive({ attributes: { POSITION: zeros(j, 2 ** 31) } }) }),
      /bytes of decoded geometry/,
    ],
    [
      (j) => Object.assign(j.bufferViews[0], { extensions: { EXT_meshopt_compression: meshopt } }),
      /bytes of decoded geometry/,
    ],
    [
      (j, m) => {
        const mesh = m.primitive({ attributes: { POSITION: zeros(j, 3e6) } });
        many(4, () => m.node({ mesh }));
      },
      /4000002 triangles in meshes are over the limit of 4000000/,
    ],
    [
      (j, m) => m.node({ mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: { SCALE: zeros(j, 3e6) } } } }),
      /triangles in meshes/,
    ],
    [(j) => Object.assign(j, { nodes: many(250_001, () => ({})) }), /250001 nodes are over the limit of 250000/],
    [(_, m) => many(1000, (i) => m.node({ children: [i] })), /1001 nodes inside one another/],
    [
      (_, m) => {
        const node = m.node({ children: many(1000, () => m.node({})) });
        many(600, () => m.node({ khr: { collider: { geometry: { node } } } }));
      },
      /nodes and primitives in colliders/,
    ],
    [
      (_, m) => m.node({ name: "train", khr: { motion: {} }, children: many(257, () => m.floor()) }),
      /257 colliders on the body node 258 "train"/,
    ],
  ]) {
    const loading = loadGltf(Buffer.from(spoiled(spoil).gltf("a.bin")), {
      readBuffer: () => assert.fail("it was read"),
    });
    await refuses(loading, "budget_exceeded", message);
  }
});

/** A GLB's JSON and its buffer. */
function unpack(glb) {
  const end = 20 + glb.readUInt32LE(12);
  return [JSON.parse(glb.subarray(20, end)), Buffer.from(glb.subarray(end + 8))];
}

const hills = model((m) => m.node({ mesh: m.mesh(terrain(6, (x, z) => (x * z) / 9)) }));

test("Draco data may not hold more than its accessors say", async () => {
  const [json, binary] = unpack(await compressed(hills, "draco"));
  for (const accessor of json.accessors) accessor.count = 3;
  await refuses(
    loadGltf(glbOf(json, binary)),
    "corrupt_data",
    /has 72 triangles and 49 vertices, more than its accessors say/,
  );
});

/** Loads a file. It must be refused with a PhysicsError, or else give a scene that a kernel takes. */
async function outcomeOf(bytes, what) {
  const level = await loadGltf(bytes).catch((error) =>
    assert.ok(error instanceof PhysicsError, `${what}: ${error.stack}`),
  );
  if (level) assert.doesNotThrow(() => new Kernel(level.scene).dispose(), what);
  return level ? "loaded" : "refused";
}

test("no value in any field crashes the loader, or gives a scene that the kernel refuses", async () => {
  const file = sample();
  const json = JSON.parse(JSON.stringify(file.document()));
  const outcomes = new Set();
  async function spoilEach(owner, path) {
    for (const [key, original] of Object.entries(owner)) {
      const numbers = typeof original === "number" ? [0, -1, 1, 1e-9, 9e5, 1e300] : [];
      for (const value of [undefined, "x", [], ...numbers]) {
        owner[key] = value;
        outcomes.add(await outcomeOf(glbOf(json, file.binary), `${path}.${key} = ${JSON.stringify(value)}`));
      }
      owner[key] = original;
      if (typeof original === "object") await spoilEach(original, `${path}.${key}`);
    }
  }
  await spoilEach(json, "");
  assert.equal(outcomes.size, 2);
});

for (const method of ["draco", "meshopt"]) {
  test(`damaged ${method} data is refused, or gives a scene that the kernel takes`, async () => {
    const [json, binary] = unpack(await compressed(hills, method));
    const [random, outcomes] = [seeded(1), new Set()];
    for (let i = 0; i < 40; i++) {
      const [at, value] = [Math.floor(random() * binary.length), Math.floor(random() * 256)];
      outcomes.add(await outcomeOf(glbOf(json, Uint8Array.from(binary).with(at, value)), `byte ${at} = ${value}`));
    }
    assert.ok(outcomes.has("refused"));
  });
}

test("the loader's copies of the kernel's limits are right", () => {
  const read = (path) => readFileSync(join(ROOT, path), "utf8");
  const copies = [...read("bindings/ts/gltf/limits.ts").matchAll(/^ {2}([A-Z_]+): (.*),$/gm)];
  const number = (text) => Number(text.replaceAll("_", ""));
  assert.ok(copies.length > 10);
  for (const [, name, value] of copies) {
    assert.equal(
      number(value),
      number(new RegExp(`const ${name}: \\w+ = (.*);`).exec(read("src/base/limits.rs"))[1]),
      name,
    );
  }
});
