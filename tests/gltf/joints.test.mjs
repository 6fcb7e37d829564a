// Each expectation is the draft's definition of the limit or the drive.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertWarns, G, KHR, near, open, turn } from "./support.mjs";

const slides = (linearAxes, min = 0, max = min, more = {}) => ({ linearAxes, min, max, ...more });
const turns = (angularAxes, min = 0, max = min, more = {}) => ({ angularAxes, min, max, ...more });
const [PINNED, UNTURNED] = [slides([0, 1, 2]), turns([0, 1, 2])];

/** A cube of 1 m and 3 kg at `offset` from a pivot that is fixed at the origin. */
function hang(description, { offset = [0, 0, 0], motion, rotation, scale, frame } = {}) {
  return open((m) => {
    const socket = m.node({ translation: offset.map((x) => -x), rotation: frame ?? rotation });
    const cube = m.node({
      name: "cube",
      translation: offset,
      children: [socket],
      khr: { motion: { mass: 3, ...motion }, collider: m.volume("box") },
    });
    const joint = { connectedNode: socket, joint: m.add(KHR, "physicsJoints", description) };
    m.node({ scale, children: [cube, m.node({ name: "pivot", rotation, khr: { joint } })] });
  });
}

/** Runs with enough damping to come to rest, and returns where. */
function settled(level) {
  level.kernel.step({ set: [{ id: "cube", rigidBody: { linearDamping: 3, angularDamping: 3 } }] });
  level.run(6);
  return level.at("cube");
}

const typesOf = (level) => level.scene.entities.flatMap(({ joint }) => joint?.type ?? []);

test("the common sets of limits become the kernel's own joints", async () => {
  for (const [limits, types] of [
    [[PINNED, UNTURNED], ["fixed"]],
    [[slides([0]), slides([2]), slides([1])], ["spherical"]],
    [[PINNED, turns([0, 2])], ["revolute"]],
    [[slides([0, 1]), UNTURNED], ["prismatic"]],
    [[slides([0, 1, 2], 0, 2)], ["rope"]],
    [[PINNED, turns([0, 1], 0, 0.5), turns([2], -0.1, 0.1)], ["cone"]],
    [[slides([1]), turns([0, 2])], ["generic"]],
    [
      [slides([0, 1, 2], 0, 2), UNTURNED],
      ["generic", "rope"],
    ],
  ]) {
    const level = await hang({ limits });
    assert.deepEqual(typesOf(level), types);
    assert.deepEqual(level.kernel.step().corrections, []);
    assertWarns(level);
  }
});

test("a hinge stops at its limit, about the axis of its frame, also in a mirror", async () => {
  const hinge = (axis, others) => ({ limits: [PINNED, turns(others), turns([axis], -0.5, 0.2)] });
  const [x, y] = [2 * Math.cos(0.5), -2 * Math.sin(0.5)];
  near(settled(await hang(hinge(2, [0, 1]), { offset: [2, 0, 0] })), [x, y, 0], 0.02);
  // This frame's x is the world's z.
  near(
    settled(await hang(hinge(0, [1, 2]), { offset: [2, 0, 0], rotation: turn([0, 1, 0], -Math.PI / 2) })),
    [x, y, 0],
    0.02,
  );
  near(settled(await hang(hinge(2, [0, 1]), { offset: [2, 0, 0], scale: [-1, 1, 1] })), [-x, y, 0], 0.02);
});

test("a fixed joint brings its two frames together", async () => {
  const level = await hang({ limits: [PINNED, UNTURNED] }, { offset: [2, 0, 0], frame: turn([0, 0, 1], 0.4) });
  near(settled(level), [2 * Math.cos(0.4), -2 * Math.sin(0.4), 0], 0.02);
});

test("slides stop at a signed distance, which may be open at one end or fixed", async () => {
  const rail = (limit) => ({ limits: [slides([0, 2]), UNTURNED, limit] });
  near(settled(await hang(rail(slides([1], -1.5, 0.5)))), [0, -1.5, 0], 0.01);
  near(settled(await hang(rail(slides([1], -1.5, 0.5)), { scale: [1, -1, 1] })), [0, -0.5, 0], 0.01);
  near(settled(await hang(rail({ linearAxes: [1], min: -1 }))), [0, -1, 0], 0.01);
  near(settled(await hang(rail(slides([1], 0.75)))), [0, 0.75, 0], 0.01);
});

test("a distance is a rope, a rod or a spring", async () => {
  near(settled(await hang({ limits: [slides([0, 1, 2], 0, 2)] })), [0, -2, 0], 0.01);
  const spring = await hang({ limits: [slides([0, 1, 2], 1, 1, { stiffness: 60, damping: 5 })] });
  near(settled(spring), [0, -1 - (3 * G) / 60, 0], 0.02);
  const rod = await hang(
    { limits: [slides([0, 1, 2], 2, 2)] },
    { motion: { linearVelocity: [0, -1, 0], gravityFactor: 0 } },
  );
  near(settled(rod), [0, -2, 0], 0.01);
  assertWarns(rod, /"pivot": .*stiff spring/);
});

test("a cone bounds the lean in every direction", async () => {
  const level = await hang(
    { limits: [PINNED, turns([0, 2], 0, 0.5)] },
    { offset: [0, 2, 0], motion: { linearVelocity: [0.5, 0, 0.5] } },
  );
  const { x, y, z } = settled(level);
  near([Math.hypot(x, z), y], [2 * Math.sin(0.5), 2 * Math.cos(0.5)], 0.02);
});

test("a soft limit without play is a spring, and what cannot be kept is a warning", async () => {
  const soft = { stiffness: 100, damping: 10 };
  const level = await hang({ limits: [slides([0, 2]), UNTURNED, slides([1], 0, 0, soft)] });
  near(settled(level).y, (-3 * G) / 100, 0.01);
  assertWarns(level);
  assertWarns(await hang({ limits: [slides([1], -1, 1, soft)] }), /"pivot": a soft limit .* is hard/);
  assertWarns(
    await hang({ limits: [slides([1], -0.01, 0.01, soft)] }),
    /"pivot": a soft limit .* a spring to its middle/,
  );
  assertWarns(await hang({ limits: [slides([0, 1], 0, 1)] }), /"pivot": a round limit/);
  assertWarns(await hang({ limits: [slides([0, 1, 2], 1, 2)] }), /"pivot": .*loses its minimum/);
});

test("a drive's gains are forces, or accelerations whatever the mass", async () => {
  const lift = (mode, more) => ({
    limits: [slides([0, 2]), UNTURNED],
    drives: [{ type: "linear", mode, axis: 1, positionTarget: 2, stiffness: 50, damping: 5, ...more }],
  });
  near(settled(await hang(lift("force"))).y, 2 - (3 * G) / 50, 0.01);
  near(settled(await hang(lift("acceleration"))).y, 2 - G / 50, 0.01);
  const weak = await hang(lift("force", { maxForce: 6 }));
  weak.run(1);
  near(weak.body("cube").linearVelocity.y, 6 / 3 - G, 0.05);

  // The speed nears its target as 1 - e^(-damping · t), with the moment about the pivot.
  const drives = [{ type: "angular", mode: "acceleration", axis: 1, velocityTarget: 2, damping: 1 }];
  const arm = await hang({ limits: [PINNED, turns([0, 2])], drives }, { offset: [1, 0, 0] });
  arm.run(1);
  near(arm.body("cube").angularVelocity, [0, 2 * (1 - Math.exp(-1)), 0], 0.03);
});

test("jointed bodies pass through each other unless the joint lets them collide", async () => {
  for (const [enableCollision, height] of [
    [undefined, -2],
    [true, 1],
  ]) {
    const level = await open((m) => {
      const cube = m.node({ name: "cube", translation: [0, 2, 0], khr: { motion: {}, collider: m.volume("box") } });
      const description = m.add(KHR, "physicsJoints", { limits: [slides([0, 2]), UNTURNED, slides([1], -2, 2)] });
      const pivot = m.node({ khr: { joint: { connectedNode: cube, joint: description, enableCollision } } });
      m.node({ name: "block", children: [pivot], khr: { collider: m.volume("box") } });
    });
    near(settled(level).y, height, 0.02);
  }
});

test("a joint that holds nothing, or leads to a node that was left out, is a warning", async () => {
  const level = await open(
    (m) => {
      const joint = m.add(KHR, "physicsJoints", { limits: [PINNED] });
      m.node({ name: "wall", khr: { collider: m.volume("box"), joint: { connectedNode: 1, joint } } });
      m.node({ name: "hook" });
      m.node({ name: "lamp", khr: { motion: {}, joint: { connectedNode: 3, joint } } });
      m.node({ name: "gone" });
    },
    { node: ({ name }) => name !== "gone" },
  );
  assert.deepEqual(typesOf(level), []);
  assertWarns(level, /"wall": its joint has no two bodies/, /"lamp": its joint leads to node 3 "gone"/);
});
