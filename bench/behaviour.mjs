// Drops the same props in Twinstep and in Rapier's JavaScript build, and prints what became of them in each.
//
//   npm ci --prefix bench && node bench/behaviour.mjs

import { createRequire } from "node:module";
import R from "@dimforge/rapier3d-simd-compat";
import { SUBSTEPS, TICK_SECONDS } from "./scenes.mjs";

const { Kernel } = createRequire(new URL("../package.json", import.meta.url))("twinstep");
await R.init();

const vector = ([x, y, z]) => ({ x, y, z });
const range = (count) => Array.from({ length: count }, (_, i) => i);
const box = (...size) => ({ type: "box", halfExtents: size.map((side) => side / 2) });
const FLOOR = { id: "floor", position: [0, -0.5, 0], shape: box(100, 1, 100) };

/** Each engine makes a world that ticks, says whether anything is awake, and reads a position. */
const ENGINES = {
  Twinstep(props) {
    const entities = props.map(({ id, position, shape, mass, velocity, joint }) => ({
      id,
      transform: { position },
      collider: { shape },
      rigidBody: mass && { mass, linearVelocity: velocity },
      joint: joint && { ...joint, bodyB: id },
    }));
    const kernel = new Kernel({ config: { inertia: "shape" }, entities });
    return { tick: () => kernel.step().moved.ids.length > 0, at: (id) => kernel.get(id).transform.position };
  },
  "Rapier JS"(props) {
    const world = new R.World(vector([0, -9.81, 0]));
    world.timestep = TICK_SECONDS / SUBSTEPS;
    const bodies = new Map();
    for (const { id, position, shape, mass, velocity = [0, 0, 0], joint } of props) {
      const kind = mass ? R.RigidBodyDesc.dynamic().setCcdEnabled(true) : R.RigidBodyDesc.fixed();
      const body = world.createRigidBody(kind.setTranslation(...position).setLinvel(...velocity));
      world.createCollider(rapierShape(shape).setMass(mass ?? 0), body);
      bodies.set(id, body);
      if (!joint) continue;
      const anchors = [joint.anchorA, joint.anchorB].map(vector);
      const data = joint.limits
        ? R.JointData.revolute(...anchors, vector([1, 0, 0]))
        : R.JointData.spherical(...anchors);
      const made = world.createImpulseJoint(data, bodies.get(joint.bodyA), body, true);
      made.setContactsEnabled(false);
      if (joint.limits) made.setLimits(joint.limits.min, joint.limits.max);
    }
    return {
      tick() {
        for (let i = 0; i < SUBSTEPS; i++) world.step();
        return [...bodies.values()].some((body) => body.isDynamic() && !body.isSleeping());
      },
      at: (id) => bodies.get(id).translation(),
    };
  },
};

function rapierShape(shape) {
  if (shape.type === "box") return R.ColliderDesc.cuboid(...shape.halfExtents);
  if (shape.type === "sphere") return R.ColliderDesc.ball(shape.radius);
  if (shape.type === "capsule") return R.ColliderDesc.capsule(shape.halfHeight, shape.radius);
  if (shape.type === "convex") return R.ColliderDesc.convexHull(Float32Array.from(shape.vertices));
  const { rows, columns, spacing, heights } = shape;
  const byColumn = Float32Array.from(heights, (_, i) => heights[(i % rows) * columns + Math.floor(i / rows)]);
  const extents = vector([(columns - 1) * spacing, 1, (rows - 1) * spacing]);
  return R.ColliderDesc.heightfield(rows - 1, columns - 1, byColumn, extents);
}

/** Rapier JS has no cone joint, so shoulders, hips and the spine are spherical in both. */
function ragdoll(height) {
  const props = [{ id: "pelvis", position: [0, height + 1, 0], shape: box(0.3, 0.2, 0.2), mass: 11 }];
  const add = (id, bodyA, mass, x, y, reach, limits) => {
    const parent = props.find((prop) => prop.id === bodyA).position;
    const radius = reach > 0 ? 0.11 : 0.06;
    const anchors = { anchorA: [x - parent[0], height + y - parent[1], 0], anchorB: [0, -reach, 0] };
    props.push({
      id,
      position: [x, height + y + reach, 0],
      shape: { type: "capsule", radius, halfHeight: Math.abs(reach) - radius },
      mass,
      velocity: id === "chest" ? [0.3, 0, 2] : undefined,
      joint: { type: limits ? "revolute" : "spherical", bodyA, limits, ...anchors },
    });
  };
  add("chest", "pelvis", 22, 0, 1.1, 0.22);
  add("head", "chest", 5, 0, 1.55, 0.13);
  for (const side of [-1, 1]) {
    add(`arm ${side}`, "chest", 2.5, 0.24 * side, 1.5, -0.15);
    add(`forearm ${side}`, `arm ${side}`, 1.8, 0.24 * side, 1.2, -0.15, { min: 0, max: 2.4 });
    add(`thigh ${side}`, "pelvis", 8, 0.1 * side, 0.9, -0.225);
    add(`shin ${side}`, `thigh ${side}`, 4.5, 0.1 * side, 0.45, -0.225, { min: 0, max: 2.4 });
  }
  return [FLOOR, ...props];
}

/** The seconds until `isDone(isAwake)`, or Infinity after a minute. */
function until(world, isDone) {
  for (let tick = 1; tick * TICK_SECONDS <= 60; tick++) if (isDone(world.tick())) return tick * TICK_SECONDS;
  return Infinity;
}

const dominoes = range(20).map((id) => ({
  id,
  position: [id * 0.12, 0.1, 0],
  shape: box(0.03, 0.2, 0.1),
  mass: 0.2,
}));
const finger = { id: "ball", position: [-0.1, 0.19, 0], shape: { type: "sphere", radius: 0.03 }, mass: 0.1 };
const rock = { type: "convex", vertices: range(60).map((i) => 0.3 * Math.sin(i * i)) };
const hill = {
  type: "heightfield",
  rows: 9,
  columns: 81,
  spacing: 1,
  heights: range(729).map((i) => 8 - (i % 81) / 5),
};
const headLands = (world) => until(world, () => world.at("head").y < 0.4);
const sleeps = (world) => until(world, (isAwake) => !isAwake);

const TRIALS = {
  "A standing ragdoll's head lands, s": [ragdoll(0), headLands],
  "The same from 3 m up, s": [ragdoll(3), headLands],
  "The last of 20 dominoes falls, s": [
    [FLOOR, ...dominoes, { ...finger, velocity: [1.5, 0, 0] }],
    (world) => until(world, () => world.at(19).y < 0.05),
  ],
  "A thrown rock sleeps, s": [
    [FLOOR, { id: 1, position: [0, 1, 0], shape: rock, mass: 9, velocity: [3, 0, 0] }],
    sleeps,
  ],
  "A ball rolls 10 m along a heightfield, s": [
    [
      { id: "hill", position: [0, 0, 0], shape: hill },
      { id: 1, position: [0, 0.306, 0.3], shape: { type: "sphere", radius: 0.3 }, mass: 1 },
    ],
    (world) => until(world, () => world.at(1).x > 10),
  ],
};

const results = Object.entries(TRIALS).map(([name, [props, measure]]) => {
  const figures = Object.entries(ENGINES).map(([engine, make]) => [engine, Number(measure(make(props)).toFixed(2))]);
  return [name, Object.fromEntries(figures)];
});
console.table(Object.fromEntries(results));
