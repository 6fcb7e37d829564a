// KHR_physics_rigid_bodies and OMI_physics_body, but for joints.

import assert from "node:assert/strict";
import { test } from "node:test";
import { KCC_WALKER } from "twinstep";
import { assertWarns, cuboid, G, near, open, SQUARE, terrain, turn } from "./support.mjs";

const [X, Y, Z] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const shapeOf = (level, id) => level.entity(id).collider.shape;

test("implicit shapes have the draft's defaults, and take the size of their scale", async () => {
  const level = await open((m) => {
    for (const name of ["box", "sphere", "capsule", "cylinder"]) m.node({ name, khr: { collider: m.volume(name) } });
    m.node({ name: "scaled", scale: [1, -2, 3], khr: { collider: m.volume("box") } });
    m.node({ name: "tall", scale: [2, 8, -2], khr: { collider: m.volume("cylinder") } });
    m.node({ name: "off", scale: [0, 0, 0], khr: { collider: m.volume("box") } });
    m.node({ name: "drawn", mesh: m.mesh(SQUARE) });
  });
  assert.deepEqual(
    level.scene.entities.map(({ collider }) => collider.shape),
    [
      { type: "box", halfExtents: [0.5, 0.5, 0.5] },
      { type: "sphere", radius: 0.5 },
      { type: "capsule", radius: 0.25, halfHeight: 0.25 },
      { type: "disc", radius: 0.25, halfHeight: 0.25 },
      { type: "box", halfExtents: [0.5, 1, 1.5] },
      { type: "disc", radius: 0.5, halfHeight: 2 },
    ],
  );
  assertWarns(level);
});

test("what has no primitive is a hull of the same extent, with a warning that names the node", async () => {
  const level = await open((m) => {
    const place = (name, x, collider, scale) => m.node({ name, scale, translation: [x, 0, 0], khr: { collider } });
    place("pear", 0, m.volume("capsule", { height: 2, radiusBottom: 1, radiusTop: 0.5 }));
    place("cone", 10, m.volume("cylinder", { height: 2, radiusBottom: 1, radiusTop: 0 }));
    place("egg", 20, m.volume("sphere", { radius: 1 }), [1, 3, 1]);
    place("torus", 30, m.volume("torus"));
    m.node({ translation: [0, -9, 0], name: "sea", khr: { collider: m.volume("plane") } });
  });
  near(
    [0, 10, 10.5, 20, 3000].map((x) => level.under(x, 0).point.y),
    [1.5, 1, 0, 3, -9],
    1e-4,
  );
  near(level.kernel.raycast({ origin: [0, -5, 0], direction: Y }).point.y, -2, 1e-4);
  near(level.under(20.6, 0).point.y, 3 * 0.8, 0.04);
  assertWarns(
    level,
    /"torus".*unknown type/,
    /"sea".*infinite/,
    /"sea".*both sides/,
    /"pear": its capsule is tapered/,
    /"cone".*tapered/,
    /"egg".*out of round/,
  );
});

test("a character meets a turned box as a ramp", async () => {
  const level = await open((m) =>
    m.node({ rotation: turn(Z, 0.3), khr: { collider: m.volume("box", { size: [20, 1, 4] }) } }),
  );
  level.kernel.step({
    set: [
      { id: "hero", transform: { position: [5, 4, 0] }, characterMovement: { ...KCC_WALKER, stepWithoutIntent: true } },
    ],
  });
  level.run(1);
  near(level.at("hero").y, 0.5 / Math.cos(0.3) + 5.35 * Math.tan(0.3) + 0.9, 0.02);
});

test("a mesh collider is named by node or by mesh, and takes in the nodes below", async () => {
  const level = await open((m) => {
    const mesh = m.mesh(SQUARE);
    const collider = (geometry) => ({ collider: { geometry } });
    const data = m.node({ mesh, children: [m.node({ mesh, translation: [0, 1, 5] })] });
    const nodes = [
      m.node({ name: "byNode", translation: [0, 1, 0], khr: collider({ node: data }) }),
      m.node({ name: "byMesh", translation: [10, 2, 0], khr: collider({ mesh }) }),
      m.node({ name: "own", translation: [20, 3, 0], mesh, khr: collider({ node: 4 }) }),
      m.node({ name: "borrowed", translation: [30, 4, 0], khr: collider({ node: 4 }) }),
      m.node({ name: "parent", translation: [40, 4, 0], children: [7], khr: collider({ node: 7 }) }),
    ];
    m.node({ mesh, translation: [0, 1, 0] });
    m.json.scenes = [{ nodes }];
  });
  near(
    [
      [0, 0],
      [0, 5],
      [10, 0],
      [20, 0],
      [30, 0],
      [40, 0],
    ].map(([x, z]) => level.under(x, z).point.y),
    [1, 2, 2, 3, 4, 5],
    1e-9,
  );
  assert.equal(level.ids.length, 5);
});

test("a dynamic mesh is its hull, a flat one is thickened, and a kinematic one stays a mesh", async () => {
  const level = await open((m) => {
    const valley = m.mesh(terrain(2, (x) => Math.abs(x - 1)));
    const place = (name, x, mesh, motion) =>
      m.node({ name, translation: [x, 0, 0], khr: { motion, collider: { geometry: { mesh } } } });
    place("bowl", 0, valley, {});
    place("deck", 10, valley, { isKinematic: true });
    place("sheet", 20, m.mesh(SQUARE), {});
    place("hair", 30, m.mesh({ positions: [0, 0, 0, 1, 0, 0, 2, 0, 0] }), {});
  });
  near(
    [1, 11, 20].map((x) => level.under(x, 0.5).point.y),
    [1, 0, 0.005 * Math.sqrt(8)],
    1e-5,
  );
  assertWarns(level, /"bowl".*convex hull/, /"sheet".*hull/, /"sheet".*flat/, /"hair".*hull/, /"hair".*only a line/);
  assert.deepEqual(level.kernel.step().corrections, []);
});

test("a hull of more points than the kernel takes keeps its extent", async () => {
  const dome = terrain(320, (x, z) => 50 - ((x - 160) ** 2 + (z - 160) ** 2) / 1000);
  const level = await open((m) =>
    m.node({ khr: { collider: { geometry: { mesh: m.mesh(dome), convexHull: true } } } }),
  );
  near(
    [
      [160, 160],
      [60, 160],
    ].map(([x, z]) => level.under(x, z).point.y),
    [50, 40],
    0.5,
  );
});

test("colliders below a motion are its parts, and a motion below another is a body of its own", async () => {
  const level = await open((m) => {
    m.floor();
    const leg = (x, friction) =>
      m.node({
        translation: [x, -1, 0],
        khr: { collider: m.volume("box", {}, { material: { dynamicFriction: friction } }) },
      });
    const rider = m.node({ name: "rider", translation: [0, 0, 3], khr: { motion: {}, collider: m.volume("sphere") } });
    const children = [m.node({ children: [leg(-1, 0.1), leg(1, 0.9)] }), rider];
    m.node({ name: "table", translation: [0, 5, 0], scale: [2, 2, 2], children, khr: { motion: {} } });
  });
  assert.deepEqual(level.ids, ["floor", "table", "rider"]);
  assert.deepEqual(
    shapeOf(level, "table").parts.map(({ friction }) => friction),
    [0.1, 0.9],
  );
  level.run(2);
  near(level.at("table"), [0, 3, 0], 0.02);
  near(level.at("rider"), [0, 1, 6], 0.02);
});

test("without a mass, a body weighs as much as its volume of water", async () => {
  const level = await open((m) => {
    const body = (name, collider, scale) => m.node({ name, scale, khr: { motion: {}, collider } });
    body("box", m.volume("box"), [1, 2, 3]);
    body("ball", m.volume("sphere", { radius: 2 }));
    body("pill", m.volume("capsule", { height: 2, radiusBottom: 1, radiusTop: 1 }));
    body("hull", { geometry: { mesh: m.mesh(cuboid([1, 1, 1], [2, 3, 5])), convexHull: true } });
    body("nothing");
  });
  near(
    level.ids.map((id) => level.body(id).mass),
    [6000, (32_000 * Math.PI) / 3, (10_000 * Math.PI) / 3, 8000, 1],
    1e-6,
  );
});

test("velocities and the centre of mass are in the node's frame, also in a mirror", async () => {
  const level = await open((m) => {
    const motion = {
      linearVelocity: [1, 0, 0],
      angularVelocity: [0, 2, 0],
      centerOfMass: [0.1, 0, 0],
      gravityFactor: -0.5,
    };
    m.node({ name: "turned", rotation: turn(Y, Math.PI / 2), scale: [3, 3, 3], khr: { motion } });
    m.node({ scale: [-1, 1, 1], children: [m.node({ name: "mirrored", khr: { motion } })] });
  });
  const [turned, mirrored] = [level.body("turned"), level.body("mirrored")];
  near(turned.linearVelocity, [0, 0, -1], 1e-9);
  near(turned.centerOfMass, [0.3, 0, 0], 1e-9);
  near(mirrored.linearVelocity, [-1, 0, 0], 1e-9);
  near(mirrored.angularVelocity, [0, -2, 0], 1e-9);
  near(mirrored.centerOfMass, [-0.1, 0, 0], 1e-9);
  level.run(1);
  near(level.body("turned").linearVelocity.y, G / 2, 1e-3);
});

test("given moments act about their own axes and the shape's centroid, and 0 is infinite", async () => {
  const level = await open((m) => {
    const body = (name, motion, node) => m.node({ name, khr: { motion: { gravityFactor: 0, ...motion } }, ...node });
    const children = [m.node({ translation: [0, 9, 0], khr: { collider: m.volume("box") } })];
    body("given", { mass: 2, inertiaDiagonal: [1, 2, 4], inertiaOrientation: turn(Y, Math.PI / 2) }, { children });
    body("upright", { mass: 2, inertiaDiagonal: [0, 0, 0] });
    body("wheel", { mass: 0, inertiaDiagonal: [0, 2, 0] }, { rotation: turn(X, Math.PI / 2) });
    body("skew", { mass: 2, inertiaDiagonal: [0, 2, 2] });
  });
  level.kernel.step({
    commands: level.ids.map((entity) => ({
      entity,
      impulse: [1, 0, 0],
      torqueImpulse: entity === "wheel" ? [1, 1, 1] : X,
    })),
  });
  near(level.body("given").centerOfMass, [0, 9, 0], 1e-9);
  near(level.body("given").angularVelocity, [0.25, 0, 0], 1e-4);
  near(level.body("upright").angularVelocity, [0, 0, 0], 0);
  near(level.body("wheel").angularVelocity, [0, 0, 0.5], 1e-4);
  near(level.body("skew").angularVelocity, [0, 0, 0], 1e-4);
  near(
    level.ids.map((id) => level.body(id).linearVelocity.x),
    [0.5, 0.5, 0, 0.5],
    1e-4,
  );
  assertWarns(level, /"skew": its infinite moments/);
});

test("posesAt moves a kinematic body at its velocity, about its centre of mass", async () => {
  const level = await open((m) => {
    const motion = {
      isKinematic: true,
      linearVelocity: [0, 1, 0],
      angularVelocity: [0, Math.PI / 2, 0],
      centerOfMass: [-1, 0, 0],
    };
    m.node({ name: "lift", translation: [1, 0, 0], khr: { motion, collider: m.volume("box") } });
    m.node({ name: "still", khr: { motion: { isKinematic: true } } });
  });
  level.run(1);
  near(level.at("lift"), [0, 1, -1], 1e-9);
  near(level.posesAt(4001)[0].transform.rotation, turn(Y, Math.PI / 2), 1e-9);
  assert.equal(level.posesAt(0).length, 1);
  assert.throws(() => level.posesAt("1"), /seconds: expected a finite number/);
  assertWarns(level, /"lift": it is kinematic.*posesAt/);
});

/** The share of its speed with which a ball of restitution 0.8 leaves a floor of 0.4. */
async function bounce(ballRule, floorRule) {
  const level = await open((m) => {
    m.floor({ material: { restitution: 0.4, restitutionCombine: floorRule } });
    const collider = m.volume("sphere", {}, { material: { restitution: 0.8, restitutionCombine: ballRule } });
    m.node({
      name: "ball",
      translation: [0, 1, 0],
      khr: { motion: { gravityFactor: 0, linearVelocity: [0, -2, 0] }, collider },
    });
  });
  level.run(0.5);
  assertWarns(level);
  return level.body("ball").linearVelocity.y / 2;
}

test("of two combine rules the draft's earlier one holds, and none yields to any", async () => {
  const results = { average: 0.6, minimum: 0.4, maximum: 0.8, multiply: 0.32 };
  const rules = [...Object.keys(results), undefined];
  for (const [i, ball] of rules.entries()) {
    for (const [k, floor] of rules.entries()) {
      near(await bounce(ball, floor), results[rules[Math.min(i, k)] ?? "average"], 0.01, `${ball} on ${floor}`);
    }
  }
});

test("rules that the kernel's order cannot give, and values above 1, are warnings", async () => {
  const level = await open((m) => {
    m.floor({ material: { frictionCombine: "average", staticFriction: 3, dynamicFriction: 2, restitution: 1.5 } });
    const collider = m.volume("box", {}, { material: { frictionCombine: "maximum" } });
    for (const name of ["a", "b"]) m.node({ name, khr: { motion: {}, collider } });
  });
  const [floor, a] = ["floor", "a"].map((id) => level.kernel.get(id).collider);
  assert.deepEqual([floor.friction, floor.restitution, a.friction, a.frictionCombine], [1, 1, 0.6, undefined]);
  assertWarns(
    level,
    /"floor": its static friction of 3/,
    /"floor": its friction of 2 is cut to 1/,
    /"floor": its restitution/,
    /"a": its friction with node 2 "b".*"average", not "maximum"/,
  );
});

test("filters decide what rests on the floor, from both sides", async () => {
  const cases = {
    unfiltered: [undefined, true],
    listed: [{ collisionSystems: ["prop"], collideWithSystems: ["ground"] }, true],
    unlisted: [{ collisionSystems: ["prop"], collideWithSystems: ["prop"] }, false],
    excluding: [{ collisionSystems: ["prop"], notCollideWithSystems: ["ground"] }, false],
    excludingOthers: [{ collisionSystems: ["prop"], notCollideWithSystems: ["prop"] }, true],
    excludingAll: [{ collisionSystems: ["prop"], notCollideWithSystems: ["prop", "ground", "ghost"] }, false],
    listingNone: [{ collisionSystems: ["prop"], collideWithSystems: [] }, false],
    excludedByFloor: [{ collisionSystems: ["ghost"] }, false],
  };
  const level = await open((m) => {
    m.floor({ filter: { collisionSystems: ["ground"], notCollideWithSystems: ["ghost"] } });
    for (const [i, [name, [filter]]] of Object.entries(cases).entries()) {
      m.node({ name, translation: [2 * i, 1, 0], khr: { motion: {}, collider: m.volume("box", {}, { filter }) } });
    }
  });
  level.run(1.5);
  for (const [name, [, rests]] of Object.entries(cases)) assert.equal(level.at(name).y > 0, rests, name);
});

test("a seventeenth collision system is a warning", async () => {
  const level = await open((m) => {
    for (let i = 1; i <= 17; i++)
      m.node({ name: `n${i}`, khr: { collider: m.volume("box", {}, { filter: { collisionSystems: [`s${i}`] } }) } });
  });
  assertWarns(level, /"n17": its collision system "s17" is one more than the 16/);
});

test("triggers report and do not block: alone, as a compound, and on a body", async () => {
  const level = await open((m) => {
    const zone = (y, name) => m.node({ name, translation: [0, y, 0], khr: { trigger: m.volume("box") } });
    const [upper, lower, apart] = [zone(-2), zone(-3), zone(-6, "apart")];
    m.node({ name: "pair", children: [upper, lower, apart], khr: { trigger: { nodes: [upper, lower] } } });
    m.node({ name: "ball", khr: { motion: {}, collider: m.volume("sphere", { radius: 0.1 }) } });
    m.node({ name: "post", translation: [9, -9, 0], khr: { collider: m.volume("box") } });
    const feeler = m.node({ translation: [2, 0, 0], khr: { trigger: m.volume("box") } });
    m.node({
      name: "drone",
      translation: [7, 0, 0],
      children: [feeler],
      khr: { motion: {}, collider: m.volume("box") },
    });
  });
  const entered = level.run(2).flatMap(({ type, a, b }) => (type === "triggerEnter" ? [`${a} ${b}`] : []));
  assert.deepEqual(entered, ["pair ball", "apart ball", "drone post"]);
  near([level.at("ball").y, level.at("drone").y], [-2 * G, -2 * G], 0.1);
});

test("Godot's bodies, areas and shapes are read, in both forms of the capsule", async () => {
  const level = await open((m) => {
    const shape = (type, sizes) => ({ shape: m.add("OMI_physics_shape", "shapes", { type, [type]: sizes }) });
    const body = (name, x, motion, collider) =>
      m.node({ name, translation: [x, 2, 0], children: [m.node({ omi: { collider } })], omi: { motion } });
    const ground = m.node({ scale: [50, 1, 50], omi: { collider: shape("trimesh", { mesh: m.mesh(SQUARE) }) } });
    const area = m.node({
      name: "area",
      translation: [0, 0.2, 0],
      children: [m.node({ omi: { trigger: shape("box", { size: [1, 0.1, 1] }) } })],
      omi: { trigger: {} },
    });
    m.node({ name: "ground", children: [ground, area], omi: { motion: { type: "static" } } });
    const dynamic = { type: "dynamic", inertiaDiagonal: [0, 0, 0] };
    body("godot", 0, dynamic, shape("capsule", { radius: 0.25, height: 3 }));
    body("omi", 3, dynamic, shape("capsule", { radiusBottom: 0.25, radiusTop: 0.25, height: 3 }));
    body("capsule", 6, dynamic, shape("capsule"));
    body("cylinder", 9, dynamic, {
      ...shape("cylinder"),
      physicsMaterial: -1,
      collisionFilter: m.add("OMI_physics_body", "collisionFilters", {
        collisionSystems: ["a"],
        collideWithSystems: [],
      }),
    });
    body("hull", 12, { ...dynamic, mass: 5 }, shape("convex", { mesh: m.mesh(cuboid()) }));
    body("lift", 15, { type: "kinematic" }, shape("sphere"));
  });
  const entered = level.run(1.2).flatMap(({ type, a, b }) => (type === "triggerEnter" ? [`${a} ${b}`] : []));
  assert.deepEqual(entered, ["area godot"]);
  near(
    ["godot", "omi", "capsule", "cylinder", "hull", "lift"].map((id) => level.at(id).y),
    [1.5, 1.75, 1, 1, 0.5, 2],
    0.02,
  );
  assert.deepEqual(
    [level.body("godot").mass, level.body("godot").lockRotations, level.body("hull").mass],
    [1, false, 5],
  );
  assert.equal(level.under(20, 20).entity, "ground");
  assertWarns(level);
});
