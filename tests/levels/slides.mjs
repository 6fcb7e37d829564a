// Slides every shape, without friction, over the flat parts of a level, and counts those that are knocked off course.
//
//   node tests/levels/slides.mjs LEVEL.obj [SCALE] [SLIDES]

import { Kernel } from "twinstep";
import { readObj } from "../../examples/room/level.mjs";
import { pick, seeded } from "../../examples/room/random.mjs";

const SPEED = 4;
const TICKS = 8;
const LENGTH = (SPEED * TICKS) / 20;
/** Half the width of the lane that must be flat and clear, in metres. */
const HALF_WIDTH = 0.45;
/** A floor counts as flat where its height varies by less than this, in metres. */
const FLAT = 2e-4;

const LYING = [Math.SQRT1_2, 0, 0, Math.SQRT1_2];
const PRISM = [0, 1, 2, 3, 4, 5].flatMap((i) => [-0.1, 0.1].flatMap((y) => [0.3 * Math.cos(i), y, 0.3 * Math.sin(i)]));
const SHAPES = {
  crate: { height: 0.25, collider: { shape: "box", size: [0.5, 0.5, 0.5] } },
  ball: { height: 0.2, collider: { shape: "sphere", size: [0.4, 0.4, 0.4] } },
  puck: { height: 0.02, collider: { shape: "disc", size: [0.3, 0.04, 0.3] } },
  barrel: { height: 0.2, rotation: LYING, collider: { shape: "disc", size: [0.4, 0.6, 0.4] } },
  log: { height: 0.15, rotation: LYING, collider: { shape: "capsule", size: [0.3, 0.8, 0.3] } },
  hull: { height: 0.1, collider: { shape: { type: "convex", vertices: PRISM } } },
};

const [path, scale = 1, count = 300] = process.argv.slice(2);
if (path === undefined) {
  console.error("Usage: node tests/levels/slides.mjs LEVEL.obj [SCALE] [SLIDES]");
  process.exit(2);
}
const triangles = readObj(path).map((corners) => corners.map((corner) => corner.map((value) => value * scale)));
const collider = { shape: { type: "mesh", vertices: triangles.flat(2) }, friction: 0 };
const level = new Kernel({ entities: [{ id: "level", collider }] });
const floors = triangles.filter(([a, b, c]) => Math.abs(a[1] - b[1]) < FLAT && Math.abs(a[1] - c[1]) < FLAT);
const random = seeded(16);

/** A start and a heading, if the lane from there is flat and nothing stands in it. */
function findLane() {
  const [corners, angle] = [pick(floors, random), 2 * Math.PI * random()];
  const [x, y, z] = [0, 1, 2].map((axis) => corners.reduce((sum, corner) => sum + corner[axis] / 3, 0));
  const [dx, dz] = [Math.cos(angle), Math.sin(angle)];
  for (let along = -HALF_WIDTH; along <= LENGTH + HALF_WIDTH; along += 0.05) {
    for (let across = -HALF_WIDTH; across <= HALF_WIDTH + 0.01; across += 0.15) {
      const origin = [x + along * dx - across * dz, y + 0.7, z + along * dz + across * dx];
      const hit = level.raycast({ origin, direction: [0, -1, 0], maxDistance: 1 });
      if (!hit || Math.abs(hit.point.y - y) > FLAT) return undefined;
    }
  }
  const lane = {
    shape: { type: "box", halfExtents: [LENGTH / 2 + HALF_WIDTH, 0.3, HALF_WIDTH] },
    position: [x + (dx * LENGTH) / 2, y + 0.3 + 5 * FLAT, z + (dz * LENGTH) / 2],
    rotation: [0, -Math.sin(angle / 2), 0, Math.cos(angle / 2)],
  };
  return level.overlap(lane).length === 0 ? { x, y, z, velocity: [SPEED * dx, 0, SPEED * dz] } : undefined;
}

/** Whether its velocity changed by 2%, or its height by 3 mm. */
function isKnocked({ height, rotation, collider }, { x, y, z, velocity }) {
  const room = level.fork();
  const [transform, rigidBody] = [
    { position: [x, y + height, z], rotation },
    { linearVelocity: velocity, inertia: "shape" },
  ];
  room.step({ set: [{ id: 0, transform, rigidBody, collider: { ...collider, friction: 0 } }] });
  let hop = 0;
  for (let tick = 1; tick < TICKS; tick++) hop = Math.max(hop, Math.abs(room.step().moved.positions[1] - y - height));
  const now = room.get(0).rigidBody.linearVelocity;
  room.dispose();
  return hop > 0.003 || Math.hypot(now.x - velocity[0], now.y, now.z - velocity[2]) > 0.02 * SPEED;
}

const lanes = [];
for (let tries = 0; floors.length > 0 && lanes.length < count && tries < 200 * count; tries++) {
  const lane = findLane();
  if (lane) lanes.push(lane);
}
const knocked = Object.entries(SHAPES).map(([name, shape]) => [
  name,
  lanes.filter((it) => isKnocked(shape, it)).length,
]);
console.log(`Knocked off course in ${lanes.length} slides each: ${knocked.map((row) => row.join(" ")).join(", ")}`);
process.exitCode = lanes.length > 0 && knocked.every(([, total]) => total === 0) ? 0 : 1;
