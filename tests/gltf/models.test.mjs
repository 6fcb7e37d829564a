// Plain models, which become static levels.

import assert from "node:assert/strict";
import { test } from "node:test";
import { deriveCollisionSnapshot, KCC_PLAYER, KCC_WALKER, Kernel } from "twinstep";
import { loadGltf } from "twinstep/gltf";
import { assertWarns, compressed, cuboid, glbOf, model, near, open, SQUARE, terrain, turn } from "./support.mjs";

const Y = [0, 1, 0];

test("nested, turned, mirrored and uneven transforms put a mesh where glTF draws it", async () => {
  const level = await open((m) => {
    // The box spans x 1..2, y 0..1 and z 0..1. A quarter turn about Y takes (x, z) to (z, -x).
    const mesh = m.mesh(cuboid([1, 0, 0], [2, 1, 1]));
    const child = m.node({ name: "child", mesh, rotation: turn(Y, Math.PI / 2) });
    m.node({ children: [child], translation: [10, 1, 0], scale: [-2, 3, 4] });
    m.node({ name: "matrix", mesh, matrix: [0, 0, 1, 0, 0, 2, 0, 0, 1, 0, 0, 0, -10, 0, 0, 1] });
  });
  for (const [x, z, id, y] of [
    [8.1, -4.1, "child", 4],
    [9.9, -7.9, "child", 4],
    [-9.5, 1.5, "matrix", 2],
  ]) {
    assert.equal(level.under(x, z).entity, id);
    near(level.under(x, z).point.y, y, 1e-6);
  }
  for (const [x, z] of [
    [10.1, -6],
    [7.9, -6],
    [9, -3.9],
    [9, -8.1],
    [-9.5, -1.5],
  ])
    assert.equal(level.under(x, z), null);
  assertWarns(level);
});

test("a child that is turned under an uneven scale is sheared", async () => {
  const level = await open((m) => {
    m.node({ scale: [3, 1, 1], children: [m.node({ mesh: m.mesh(SQUARE), rotation: turn(Y, Math.PI / 4) })] });
  });
  // It is the rhombus |x| / 3 + |z| <= √2.
  for (const [x, z] of [
    [4.2, 0],
    [0, 1.4],
    [2.1, 0.7],
  ])
    assert.ok(level.under(x, z));
  for (const [x, z] of [
    [4.3, 0],
    [0, 1.43],
    [2.2, 0.72],
  ])
    assert.equal(level.under(x, z), null);
});

/** The y of each triangle's normal, by its winding. */
function facings({ vertices, indices }) {
  return Array.from({ length: indices.length / 3 }, (_, i) => {
    const [a, b, c] = indices.slice(3 * i, 3 * i + 3).map((index) => vertices.slice(3 * index, 3 * index + 3));
    return Math.sign((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2]));
  });
}

test("lists, strips and fans, with and without indices or a mirror, all face up", async () => {
  const level = await open((m) => {
    const { positions } = SQUARE;
    const unindexed = (order) => order.flatMap((index) => positions.slice(3 * index, 3 * index + 3));
    m.node({ mesh: m.mesh({ positions: unindexed(SQUARE.indices) }) });
    m.node({ mesh: m.mesh({ positions: unindexed([0, 1, 3, 2]), mode: 5 }) });
    m.node({ mesh: m.mesh({ positions, indices: [0, 1, 3, 2, 2, 2], mode: 5 }) });
    m.node({ mesh: m.mesh({ positions, mode: 6 }) });
    m.node({ mesh: m.mesh(SQUARE), scale: [-1, 1, 1] });
    m.node({ name: "wire", mesh: m.mesh({ positions, mode: 1 }) });
  });
  assert.deepEqual(
    level.scene.entities.map(({ collider }) => facings(collider.shape)),
    Array(5).fill([1, 1]),
  );
  for (const [x, z] of [
    [0.9, 0],
    [-0.9, 0],
    [0, 0.9],
    [0, -0.9],
  ]) {
    assert.equal(level.kernel.raycastAll({ origin: [x, 1, z], direction: [0, -1, 0] }).length, 5);
  }
  assertWarns(level, /^node 5 "wire": its collider has no triangles/);
});

test("quantised, interleaved, sparse and morphed positions are decoded", async () => {
  const level = await open((m) => {
    m.json.extensionsRequired = ["KHR_mesh_quantization"];
    const indices = m.accessor(Uint8Array.from(SQUARE.indices), "SCALAR");
    const place = (name, x, POSITION, fields) =>
      m.node({
        name,
        translation: [x, 0, 0],
        mesh: m.primitive({ attributes: { POSITION }, indices, targets: fields?.targets }),
        ...fields?.node,
      });
    const shorts = (one, y) =>
      Int16Array.from([0, 3, 6, 9].flatMap((i) => [SQUARE.positions[i] * one, y, SQUARE.positions[i + 2] * one, 77]));
    const strided = (array, normalized) =>
      m.json.accessors.push({
        bufferView: m.view(array, { byteStride: 8 }),
        type: "VEC3",
        componentType: 5122,
        count: 4,
        normalized,
      }) - 1;
    place("normalised", 0, strided(shorts(32767, -32768), true));
    place("whole", 10, strided(shorts(100, 300)), { node: { scale: [0.01, 0.01, 0.01] } });
    const raised = Float32Array.from(SQUARE.positions, (value, i) => (i % 3 === 1 ? 5 : value));
    const sparse = {
      count: 4,
      indices: { bufferView: m.view(Uint8Array.of(0, 1, 2, 3)), componentType: 5121 },
      values: { bufferView: m.view(raised) },
    };
    place("sparse", 20, m.json.accessors.push({ type: "VEC3", componentType: 5126, count: 4, sparse }) - 1);
    const targets = [
      {
        POSITION: m.accessor(
          Float32Array.from(raised, (_, i) => (i % 3 === 1 ? 8 : 0)),
          "VEC3",
        ),
      },
    ];
    place("morphed", 30, m.accessor(Float32Array.from(SQUARE.positions), "VEC3"), {
      targets,
      node: { weights: [0.25] },
    });
  });
  near(
    [0, 10, 20, 30].map((x) => level.under(x + 0.9, 0.9).point.y),
    [-1, 3, 5, 2],
    1e-6,
  );
});

const hills = model((m) => m.node({ name: "hills", mesh: m.mesh(terrain(12, (x, z) => (x * z) / 20)) }));

for (const method of ["draco", "meshopt"]) {
  test(`geometry that ${method} compressed has the same heights`, async () => {
    const glb = await compressed(hills, method);
    assert.match(glb.toString("latin1"), new RegExp(`"extensionsRequired":\\["\\w+${method}`));
    const level = await open(glb);
    assert.equal(level.entity("hills").collider.shape.indices.length, 3 * 2 * 12 * 12);
    for (const [x, z] of [
      [1, 1],
      [3, 7],
      [11, 10],
    ])
      near(level.under(x, z).point.y, (x * z) / 20, 0.005);
  });
}

test("Khronos's name for meshopt is read too", async () => {
  const glb = await compressed(hills, "meshopt");
  const renamed = Buffer.from(glb.toString("latin1").replaceAll("EXT_meshopt", "KHR_meshopt"), "latin1");
  assert.deepEqual((await loadGltf(renamed)).scene, (await loadGltf(glb)).scene);
});

function forest(m, scales, node) {
  const attributes = {
    TRANSLATION: m.accessor(Float32Array.of(0, 0, 0, 5, 0, 0, 0, 0, 5), "VEC3"),
    ROTATION: m.accessor(
      Int16Array.from([turn(Y, 0), turn(Y, Math.PI / 2), turn(Y, 0)].flat(), (x) => Math.round(x * 32767)),
      "VEC4",
      { normalized: true },
    ),
    SCALE: m.accessor(Float32Array.from(scales), "VEC3"),
  };
  const mesh = m.mesh(cuboid([0, 0, -0.5], [2, 1, 0.5]));
  m.node({
    name: "forest",
    mesh,
    translation: [0, 1, 0],
    ...node,
    extensions: { EXT_mesh_gpu_instancing: { attributes } },
  });
}

test("GPU instances are an instance set, or one mesh where a set cannot hold them", async () => {
  const set = await open((m) => forest(m, [1, 1, 1, 1, 2, 1, -1, 3, 1], { scale: [2, 1, 1] }));
  const merged = await open((m) => forest(m, [0, 0, 0, 1, 2, 1, -1, 3, 1], { scale: [2, 1, 1] }));
  const spots = [
    [10.9, -1.9],
    [-3.9, 5],
  ];
  for (const level of [set, merged])
    near(
      spots.map(([x, z]) => level.under(x, z).point.y),
      [3, 4],
      1e-4,
    );
  assert.deepEqual(
    [[3.9, 0], ...spots].map(([x, z]) => set.under(x, z).instance),
    [0, 1, 2],
  );
  assert.equal(merged.under(1, 0), null);
});

test("textures, materials and buffers that no collider needs are never read", async () => {
  const file = model((m) => {
    m.node({ mesh: m.mesh({ ...SQUARE, material: 7 }) });
    Object.assign(m.json, { images: [{ uri: "../missing.png" }, {}], textures: "nonsense" });
    m.json.extensionsRequired = ["KHR_texture_basisu", "KHR_materials_unlit", "KHR_lights_punctual"];
  });
  const json = file.document();
  json.buffers.push({ uri: "animations.bin", byteLength: 100 });
  const level = await open(glbOf(json, file.binary), { readBuffer: (path) => assert.fail(path) });
  assert.ok(level.under(0, 0));
});

test("ids are unique names, else stable, and each maps to its node", async () => {
  const names = ["rock", "twin", "twin", undefined, "twin#1", "__proto__", "x".repeat(2000), "\ud800"];
  const file = model((m) => {
    const mesh = m.mesh(SQUARE);
    for (const name of names) m.node({ name, mesh });
  });
  const { ids, nodes } = await open(file.glb());
  assert.deepEqual(ids, ["rock", "twin#1~1", "twin#2", "node#3", "twin#1", "__proto__", "node#6", "node#7"]);
  assert.deepEqual(
    [...nodes],
    ids.map((id, index) => [id, index]),
  );
  assert.deepEqual((await open(file.glb(), { node: ({ index }) => index !== 1 })).ids, ids.toSpliced(1, 1));
});

test("only the file's scene is loaded", async () => {
  const level = await open((m) => {
    const [first, second] = ["first", "second"].map((name) => m.node({ name, mesh: m.mesh(SQUARE) }));
    Object.assign(m.json, { scenes: [{ nodes: [first] }, { nodes: [second] }], scene: 1 });
  });
  assert.deepEqual(level.ids, ["second"]);
  assertWarns(await open(() => {}), /nothing to collide with/);
});

test("the host skips and changes nodes by their names and extras", async () => {
  const seen = [];
  const level = await open(
    (m) => {
      const [square, box] = [m.mesh(SQUARE), m.mesh(cuboid())];
      m.node({ name: "ice", mesh: square, scale: [9, 1, 9], extras: { friction: 0.02 } });
      m.node({ name: "decor", mesh: box, children: [m.node({ name: "leaf", mesh: box })] });
      m.node({ name: "ghost", mesh: box, children: [m.node({ name: "door", mesh: box, translation: [5, 0, 0] })] });
      m.node({ name: "crate", mesh: box, translation: [0, 3, 0] });
      m.node({ translation: [1, 0, 0], children: [m.node({ name: "spawn", translation: [0, 2, 3] })] });
    },
    {
      node(node) {
        seen.push(node);
        return {
          ice: { collider: { friction: node.extras.friction } },
          decor: false,
          ghost: { shape: "none" },
          door: { shape: "convex", collider: { collision: "trigger" } },
          crate: { shape: "convex", rigidBody: { mass: 7 } },
        }[node.name];
      },
    },
  );
  assert.deepEqual(level.ids, ["ice", "door", "crate"]);
  assert.deepEqual(
    seen.map(({ name }) => name),
    ["ice", "decor", "ghost", "door", "crate", "", "spawn"],
  );
  const spawn = { index: 6, name: "spawn", extras: {}, hasMesh: false, position: { x: 1, y: 2, z: 3 } };
  assert.deepEqual(seen.at(-1), { ...spawn, rotation: { x: 0, y: 0, z: 0, w: 1 } });
  level.run(2);
  near(level.at("crate").y, 0.5, 0.02);
  const [ice, door] = ["ice", "door"].map((id) => level.kernel.get(id).collider);
  assert.deepEqual([ice.friction, door.collision, level.body("crate").mass], [0.02, "trigger", 7]);
  assertWarns(level);
});

test("skins, animations and other physics extensions are warnings", async () => {
  const level = await open((m) => {
    const mesh = m.mesh(SQUARE);
    m.node({ name: "flag", mesh, skin: 0 });
    const lift = m.node({ name: "lift", children: [m.node({ mesh })] });
    const camera = m.node({ name: "camera" });
    m.node({ name: "pin", extensions: { OMI_physics_joint: {} } });
    m.json.animations = [{ channels: [lift, camera].map((node) => ({ target: { node, path: "translation" } })) }];
  });
  assertWarns(
    level,
    /"flag": its mesh is skinned/,
    /"pin": .*"OMI_physics_joint" is not read/,
    /"lift": its animation/,
  );
});

test("a level of more than 50,000 triangles and 1,000 nodes lets characters and more bodies in", async () => {
  const level = await open((m) => {
    m.node({ mesh: m.mesh(terrain(170)) });
    const mesh = m.mesh(SQUARE);
    for (let i = 0; i < 1100; i++) m.node({ mesh, translation: [-5, -i, 0] });
  });
  const heroes = [KCC_WALKER, KCC_PLAYER].map((characterMovement, i) => ({
    id: `hero${i}`,
    transform: { position: [9, 0.95, 9 + 3 * i] },
    characterMovement,
  }));
  const props = Array.from({ length: 900 }, (_, id) => ({
    id,
    transform: { position: [id, -9, 0] },
    rigidBody: { bodyType: "static" },
    collider: { shape: "box" },
  }));
  const { characters } = level.kernel.step({
    set: [...heroes, ...props],
    intents: heroes.map(({ id }) => ({ entity: id })),
  });
  assert.deepEqual(
    characters.map(({ onFloor }) => onFloor),
    [true, true],
  );
  const { entities, config } = level.scene;
  const snapshot = deriveCollisionSnapshot(entities, { maxTriangles: config.maxSnapshotTriangles });
  assert.equal(snapshot.hash, new Kernel(level.scene).collisionSnapshot().hash);
});

test("a mesh of more than a million triangles is split into parts", async () => {
  const count = 1_000_002;
  const file = model((m) => {
    const indices = Uint8Array.from({ length: 3 * count }, (_, i) =>
      i < 3 * count - 3 ? i % 3 : SQUARE.indices[3 + (i % 3)],
    );
    const attributes = { POSITION: m.accessor(Float32Array.from(SQUARE.positions), "VEC3") };
    m.node({ mesh: m.primitive({ attributes, indices: m.accessor(indices, "SCALAR") }) });
  });
  const { parts } = (await loadGltf(file.glb())).scene.entities[0].collider.shape;
  assert.deepEqual(
    parts.map(({ shape }) => shape.indices.length / 3),
    [1_000_000, 2],
  );
  assert.deepEqual(parts[1].shape, { type: "mesh", vertices: SQUARE.positions, indices: SQUARE.indices });
});
